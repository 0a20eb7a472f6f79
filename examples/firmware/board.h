/* The little that the firmware needs of an MPS2 AN386 board (Cortex-M4F), as QEMU emulates it. */
#ifndef BOARD_H
#define BOARD_H

#include <stddef.h>
#include <stdint.h>

#define BOARD_CLOCK_HZ 25000000u

/* Writes to the debugger's console. */
void board_print(const char *text);
void board_print_figure(const char *label, uint32_t number);

/* Calls `tick` from the SysTick interrupt, until board_stop_timer. */
void board_start_timer(uint32_t hertz, void (*tick)(void));
void board_stop_timer(void);
void board_sleep(void);

/* Counts clock cycles with SysTick, up to 2^24, while the timer is not running. */
void board_start_stopwatch(void);
uint32_t board_read_stopwatch(void);

uint32_t board_image_bytes(void);

#endif
