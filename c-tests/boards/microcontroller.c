/* Start-up and semihosting for Cortex-M and RISC-V under QEMU. */
#include "board.h"

extern char stack_top[], data_start[], data_end[], data_image[], bss_start[], bss_end[];

int main(void);

_Noreturn void reset(void) {
#ifdef __ARM_FP
    volatile uint32_t *coprocessor_access = (volatile uint32_t *)0xE000ED88;
    *coprocessor_access |= 0xF << 20;
    __asm__ volatile("dsb; isb" ::: "memory");
#endif
    __builtin_memcpy(data_start, data_image, (size_t)(data_end - data_start));
    __builtin_memset(bss_start, 0, (size_t)(bss_end - bss_start));
    board_exit(main());
}

__attribute__((aligned(4))) _Noreturn void fault(void) {
    board_write("the processor faulted\n");
    board_exit(1);
}

#ifdef __arm__

__attribute__((section(".boot"), used)) static const struct {
    char *stack;
    void (*handlers[3])(void);
} vectors = {stack_top, {reset, fault, fault}};

static void semihost(uint32_t operation, const void *argument) {
    register uint32_t r0 __asm__("r0") = operation;
    register const void *r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xAB" : "+r"(r0) : "r"(r1) : "memory");
}

#else

__asm__(".pushsection .boot, \"ax\"\n"
        ".option push; .option arch, +zicsr\n"
        "la sp, stack_top; la t0, fault; csrw mtvec, t0; j reset\n"
        ".option pop; .popsection");

static void semihost(uint32_t operation, const void *argument) {
    register uint32_t a0 __asm__("a0") = operation;
    register const void *a1 __asm__("a1") = argument;
    /* The debugger knows the call by these three uncompressed instructions, all in one page. */
    __asm__ volatile(".balign 16; .option push; .option norvc\n"
                     "slli zero, zero, 31; ebreak; srai zero, zero, 7\n"
                     ".option pop"
                     : "+r"(a0)
                     : "r"(a1)
                     : "memory");
}

#endif

enum { SYS_WRITE0 = 0x04, SYS_EXIT_EXTENDED = 0x20, APPLICATION_EXIT = 0x20026 };

void board_write(const char *text) { semihost(SYS_WRITE0, text); }

_Noreturn void board_exit(int status) {
    const uint32_t reason[] = {APPLICATION_EXIT, (uint32_t)status};
    for (;;) semihost(SYS_EXIT_EXTENDED, reason);
}
