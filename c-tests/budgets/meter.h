/* Counts a call's instructions and stack, on an MPS2 board under `qemu-system-arm -icount
 * shift=10`. */
#ifndef METER_H
#define METER_H

#include <stdint.h>

typedef struct {
    volatile uint32_t control, value, reload;
} Timer;
#define TIMER ((Timer *)0x40000000)
#define PAINT 0xC5AC5AC5u

extern uint32_t stack_bottom[];

typedef struct {
    uint32_t instructions, stack;
} Cost;

/* Both halves are inlined, so that the only frames below the stack pointer are those of the call
 * between them. */
__attribute__((always_inline)) static inline uint32_t *meter_start(void) {
    uint32_t *stack_pointer;
    __asm__ volatile("mov %0, sp" : "=r"(stack_pointer));
    for (volatile uint32_t *word = stack_bottom; word < stack_pointer; word++) *word = PAINT;
    TIMER->reload = UINT32_MAX;
    TIMER->control = 1;
    TIMER->value = UINT32_MAX;
    return stack_pointer;
}

__attribute__((always_inline)) static inline Cost meter_stop(const uint32_t *stack_pointer) {
    uint32_t ticks = UINT32_MAX - TIMER->value;
    const volatile uint32_t *word = stack_bottom;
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
