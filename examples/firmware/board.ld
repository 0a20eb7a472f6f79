MEMORY {
    FLASH (rx) : ORIGIN = 0x00000000, LENGTH = 4M
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 4M
}
ENTRY(reset)

SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) . = ALIGN(4); } >FLASH
    .data : { data_start = .; *(.data*) . = ALIGN(4); data_end = .; } >RAM AT>FLASH
    .bss : { bss_start = .; *(.bss*) *(COMMON) . = ALIGN(4); bss_end = .; } >RAM
    /DISCARD/ : { *(.ARM.exidx*) }
}

data_in_flash = LOADADDR(.data);
image_end = data_in_flash + SIZEOF(.data);
stack_top = ORIGIN(RAM) + LENGTH(RAM);
