ENTRY(reset)
SECTIONS {
    /* The stack starts at the top of 16 KiB of RAM. */
    .text 0 : { LONG(0x20004000) LONG(reset | 1) *(.text .text.* .rodata .rodata.*) }
    /* Nothing at start-up sets static variables, so there must be none. */
    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.* .data .data.* .bss .bss.*) }
}
