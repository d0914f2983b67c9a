/* A PC with no BIOS and no operating system, for Bochs: from reset to main() with AVX-512 turned on. */

#define CR0_PE_MP_PG 0x80000003
#define CR4_PAE_OSFXSR_OSXSAVE 0x40220
#define EFER 0xC0000080
#define EFER_LME 0x100
#define XCR0_X87_TO_ZMM 0xE7
#define PAGE_TABLES 0x1000
#define PRESENT_WRITABLE 0x03
#define HUGE_PAGE 0x80
#define CONSOLE_PORT 0xE9
#define SHUTDOWN_PORT 0x8900

    .section .boot, "ax"
    .code16
boot:
    /* Huge pages map two GiB to themselves: the first for RAM, and the fourth for the ROM. */
    movl $PAGE_TABLES + 0x1000 + PRESENT_WRITABLE, PAGE_TABLES
    movl $HUGE_PAGE + PRESENT_WRITABLE, PAGE_TABLES + 0x1000
    movl $0xC0000000 + HUGE_PAGE + PRESENT_WRITABLE, PAGE_TABLES + 0x1018
    mov $PAGE_TABLES, %eax
    mov %eax, %cr3
    mov $CR4_PAE_OSFXSR_OSXSAVE, %eax
    mov %eax, %cr4
    mov $EFER, %ecx
    rdmsr
    or $EFER_LME, %eax
    wrmsr
    lgdtl %cs:gdt_pointer - boot
    mov $CR0_PE_MP_PG, %eax
    mov %eax, %cr0
    ljmpl $code_segment - gdt, $copy_to_ram

    .code64
copy_to_ram:
    mov $program_in_rom, %esi
    mov $program_in_ram, %edi
    mov $program_bytes, %ecx
    rep movsb
    jmp start

gdt:
    .quad 0
code_segment:
    .quad 0x00209B0000000000
gdt_pointer:
    .word gdt_pointer - gdt - 1
    .long gdt

    .code16
    .org 0xFFF0
    ljmp $0xF000, $0
    .org 0x10000

    .text
    .code64
    .globl start, board_write, board_exit
start:
    mov $stack_top, %esp
    xor %ecx, %ecx
    xor %edx, %edx
    mov $XCR0_X87_TO_ZMM, %eax
    xsetbv
    call main
/* Bochs has no exit status to give, so the program's last line of output tells how it went. */
board_exit:
    mov $shutdown, %edi
    mov $SHUTDOWN_PORT, %dx
    call write_port
    hlt

board_write:
    mov $CONSOLE_PORT, %dx
write_port:
    mov (%rdi), %al
    test %al, %al
    jz 1f
    out %al, %dx
    inc %rdi
    jmp write_port
1:  ret

    .section .rodata
shutdown:
    .asciz "Shutdown"

    .section .note.GNU-stack, "", @progbits
