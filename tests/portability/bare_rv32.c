/* What probe.c needs of a board, as a Linux program for RV32 with no C library. */
#include "board.h"

enum { SYSTEM_WRITE = 64, SYSTEM_EXIT = 93 };

int main(void);
void _start(void);

static void call_system(long number, long first, long second, long third) {
    register long a7 __asm__("a7") = number, a0 __asm__("a0") = first;
    register long a1 __asm__("a1") = second, a2 __asm__("a2") = third;
    __asm__ volatile("ecall" : "+r"(a0) : "r"(a7), "r"(a1), "r"(a2) : "memory");
}

void board_print(const char *text) {
    for (; *text; text++)
        call_system(SYSTEM_WRITE, 1, (long)text, 1);
}

void _start(void) {
    call_system(SYSTEM_EXIT, main(), 0, 0);
}
