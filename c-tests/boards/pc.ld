/* One 2 MiB ROM below 4 GiB holds everything. Its last 64 KiB also shows at 0xF0000. RAM starts zeroed. */
ENTRY(start)

program_in_rom = 0xFFE00000;
program_in_ram = 1M;

SECTIONS {
    .boot 0xF0000 : AT(0xFFFF0000) { KEEP(*(.boot)) }
    .text program_in_ram : AT(program_in_rom) { *(.text .text.* .rodata .rodata.*) }
    .data ALIGN(4K) : { *(.data .data.* .got .got.*) }
    program_bytes = . - program_in_ram;
    .bss : { *(.bss .bss.*) . = ALIGN(64) + 64K; stack_top = .; }

    /DISCARD/ : { *(.eh_frame .note.*) }
}
