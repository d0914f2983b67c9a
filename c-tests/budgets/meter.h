/* Counts a call's instructions and stack, on an MPS2 board under `qemu-system-arm -icount
 * shift=10`. On a desktop it counts only the stack. */
#ifndef METER_H
#define METER_H

#include <stdint.h>

#define PAINT 0xC5AC5AC5u

typedef struct {
    uint32_t instructions, stack;
} Cost;

#if __STDC_HOSTED__
/* A called function's frame begins where the caller's ends. */
__attribute__((noinline)) static uint32_t *read_stack_pointer(void) {
    return (uint32_t *)__builtin_frame_address(0) + 2 * sizeof(void *) / sizeof(uint32_t);
}
#define STACK_BOTTOM(stack_pointer) (stack_pointer - 8192)
#define start_clock()
#define read_clock() 0
#else
typedef struct {
    volatile uint32_t control, value, reload;
} Timer;
#define TIMER ((Timer *)0x40000000)

extern uint32_t stack_bottom[];
#define STACK_BOTTOM(stack_pointer) stack_bottom

__attribute__((always_inline)) static inline uint32_t *read_stack_pointer(void) {
    uint32_t *stack_pointer;
    __asm__ volatile("mov %0, sp" : "=r"(stack_pointer));
    return stack_pointer;
}
#define start_clock() (TIMER->reload = UINT32_MAX, TIMER->control = 1, TIMER->value = UINT32_MAX)
#define read_clock() (UINT32_MAX - TIMER->value)
#endif

/* Both halves are inlined, so that the only frames below the stack pointer are those of the call
 * between them. */
__attribute__((always_inline)) static inline uint32_t *meter_start(void) {
    uint32_t *stack_pointer = read_stack_pointer();
    for (volatile uint32_t *word = STACK_BOTTOM(stack_pointer); word < stack_pointer; word++)
        *word = PAINT;
    start_clock();
    return stack_pointer;
}

__attribute__((always_inline)) static inline Cost meter_stop(const uint32_t *stack_pointer) {
    uint32_t ticks = read_clock();
    const volatile uint32_t *word = STACK_BOTTOM(stack_pointer);
    while (word < stack_pointer && *word == PAINT) word++;
    /* An instruction takes 1,024 ns, and the timer ticks every 40. */
    return (Cost){(uint32_t)(((uint64_t)ticks * 40 + 512) / 1024),
                  (uint32_t)(stack_pointer - word) * sizeof *word};
}

#define METER(cost, statement)                   \
    do {                                         \
        uint32_t *stack_pointer = meter_start(); \
        statement;                               \
        cost = meter_stop(stack_pointer);        \
    } while (0)

#endif
