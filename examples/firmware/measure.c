#include "measure.h"

#include "board.h"

/* With -icount shift=0, QEMU's clock advances one nanosecond for each instruction. */
#define INSTRUCTIONS_PER_CYCLE (1000000000u / BOARD_CLOCK_HZ)
#define STACK_PAINT 0xC0FFEE11u
enum { MAX_BONES = 128, PAINTED_WORDS = 2048 };

/* The linker is given this address: the size of an image that holds only _evaluate and what it calls. */
extern const char evaluate_flash_bytes[];

static rig_real scratch[RIG_SELFTEST_SCRATCH(MAX_BONES)];
static rig_rigid deform[MAX_BONES];

static void print_report(void *context, const char *text) {
    (void)context;
    board_print(text);
}

/* The average over the test poses, with the dozen or so instructions of the loop and the call. */
static uint32_t count_instructions(const rig_poses *poses) {
    const rig_def *rig = poses->rig;
    board_start_stopwatch();
    for (int i = 0; i < poses->count; i++)
        rig->evaluate(poses->controls + i * rig->control_count, deform);
    return board_read_stopwatch() * INSTRUCTIONS_PER_CYCLE / (uint32_t)poses->count;
}

/* Paints the free stack, runs every test pose, and finds the deepest word that changed. */
static uint32_t measure_stack(const rig_poses *poses) {
    volatile uint32_t *top;
    __asm__ volatile("mov %0, sp" : "=r"(top));
    for (int depth = 1; depth <= PAINTED_WORDS; depth++)
        top[-depth] = STACK_PAINT;
    for (int i = 0; i < poses->count; i++)
        poses->rig->evaluate(poses->controls + i * poses->rig->control_count, deform);

    int used = PAINTED_WORDS;
    while (used > 0 && top[-used] == STACK_PAINT)
        used--;
    return (uint32_t)used * sizeof *top;
}

bool test_and_measure(const rig_poses *poses) {
    const rig_poses *const list[] = {poses, NULL};
    if (!rig_selftest_all(list, scratch, sizeof scratch / sizeof *scratch, print_report, NULL)) return false;
    board_print_figure("instructions a pose", count_instructions(poses));
    board_print_figure("flash for evaluate, bytes", (uint32_t)(uintptr_t)evaluate_flash_bytes);
    board_print_figure("stack for evaluate, bytes", measure_stack(poses));
    return true;
}
