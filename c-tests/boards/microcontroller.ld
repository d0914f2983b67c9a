/* The four capitalised symbols come from --defsym. */
MEMORY {
    flash (rx) : ORIGIN = FLASH_AT, LENGTH = FLASH_BYTES
    ram (rw) : ORIGIN = RAM_AT, LENGTH = RAM_BYTES
}

ENTRY(reset)

SECTIONS {
    .text : { KEEP(*(.boot)) *(.text .text.* .rodata .rodata.* .srodata .srodata.*) } > flash

    /* The stack lies lowest, so that overflowing it faults and cannot corrupt data. */
    .stack (NOLOAD) : { stack_bottom = .; . += 3K; stack_top = .; } > ram
    .data : { data_start = .; *(.data .data.* .sdata .sdata.*) data_end = .; } > ram AT > flash
    .bss (NOLOAD) : { bss_start = .; *(.bss .bss.* .sbss .sbss.*) bss_end = .; } > ram
    data_image = LOADADDR(.data);

    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.* .eh_frame) }
}
