#include "board.h"

#define COPROCESSOR_ACCESS (*(volatile uint32_t *)0xE000ED88u)
#define FPU_FULL_ACCESS (0xFu << 20)

#define SYSTICK_CONTROL (*(volatile uint32_t *)0xE000E010u)
#define SYSTICK_RELOAD (*(volatile uint32_t *)0xE000E014u)
#define SYSTICK_VALUE (*(volatile uint32_t *)0xE000E018u)
enum { SYSTICK_ENABLE = 1, SYSTICK_INTERRUPT = 2, SYSTICK_CPU_CLOCK = 4, SYSTICK_LARGEST = 0xFFFFFF };

enum { SEMIHOST_WRITE = 0x04, SEMIHOST_EXIT = 0x18, EXIT_SUCCEEDED = 0x20026, EXIT_FAILED = 0x20023 };

/* Defined by board.ld. */
extern uint32_t data_in_flash[], data_start[], data_end[], bss_start[], bss_end[], stack_top[], image_end[];

int main(void);
void reset(void);

static void (*volatile on_tick)(void);

static void semihost(uint32_t operation, uintptr_t argument) {
    __asm__ volatile("mov r0, %0; mov r1, %1; bkpt 0xAB"
                     :
                     : "r"(operation), "r"(argument)
                     : "r0", "r1", "memory");
}

void board_print(const char *text) {
    semihost(SEMIHOST_WRITE, (uintptr_t)text);
}

void board_print_figure(const char *label, uint32_t number) {
    char digits[12], *first = digits + sizeof digits;
    *--first = '\0';
    *--first = '\n';
    do {
        *--first = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    board_print(label);
    board_print(": ");
    board_print(first);
}

static void start_systick(uint32_t reload, uint32_t options) {
    SYSTICK_CONTROL = 0;
    SYSTICK_RELOAD = reload;
    SYSTICK_VALUE = 0;
    SYSTICK_CONTROL = SYSTICK_ENABLE | SYSTICK_CPU_CLOCK | options;
}

void board_start_timer(uint32_t hertz, void (*tick)(void)) {
    on_tick = tick;
    start_systick(BOARD_CLOCK_HZ / hertz - 1, SYSTICK_INTERRUPT);
}

void board_stop_timer(void) {
    SYSTICK_CONTROL = 0;
}

void board_sleep(void) {
    __asm__ volatile("wfi" ::: "memory");
}

void board_start_stopwatch(void) {
    start_systick(SYSTICK_LARGEST, 0);
}

uint32_t board_read_stopwatch(void) {
    return (0 - SYSTICK_VALUE) & SYSTICK_LARGEST;
}

uint32_t board_image_bytes(void) {
    return (uint32_t)(uintptr_t)image_end;
}

void reset(void) {
    COPROCESSOR_ACCESS |= FPU_FULL_ACCESS;
    __asm__ volatile("dsb; isb" ::: "memory");
    const uint32_t *initial = data_in_flash;
    for (volatile uint32_t *word = data_start; word != data_end; word++)
        *word = *initial++;
    for (volatile uint32_t *word = bss_start; word != bss_end; word++)
        *word = 0;
    semihost(SEMIHOST_EXIT, main() == 0 ? EXIT_SUCCEEDED : EXIT_FAILED);
}

static void fault(void) {
    board_print("processor fault\n");
    semihost(SEMIHOST_EXIT, EXIT_FAILED);
}

static void systick(void) {
    on_tick();
}

/* The faults that are not listed escalate to the hard fault. */
__attribute__((section(".vectors"), used)) static const struct {
    uint32_t *stack;
    void (*reset)(void), (*non_maskable)(void), (*hard_fault)(void), (*unused[11])(void), (*systick)(void);
} vectors = {stack_top, reset, fault, fault, {0}, systick};
