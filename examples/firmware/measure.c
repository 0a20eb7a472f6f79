#include "measure.h"

#include "board.h"

/* With -icount shift=0, QEMU's clock advances one nanosecond for each instruction. */
#define INSTRUCTIONS_PER_CYCLE (1000000000u / BOARD_CLOCK_HZ)
#define STACK_PAINT 0xC0FFEE11u
enum { MAX_BONES = 128, MAX_CONTROLS = 64, WILD_POSES = 200, PAINTED_WORDS = 2048 };

/* The linker is given this address: the size of an image that holds only _evaluate and what it calls. */
extern const char evaluate_flash_bytes[];

static rig_real scratch[RIG_SELFTEST_SCRATCH(MAX_BONES)];
static rig_rigid deform[MAX_BONES];

static void print_report(void *context, const char *text) {
    (void)context;
    board_print(text);
}

/* One cycle of the stopwatch is many instructions, so the pose is run that many times. The
 * count includes the few instructions of the loop and the call. */
static uint32_t count_one_pose(const rig_def *rig, const rig_real *controls) {
    board_start_stopwatch();
    for (uint32_t i = 0; i < INSTRUCTIONS_PER_CYCLE; i++)
        rig->evaluate(controls, deform);
    return board_read_stopwatch();
}

static uint32_t count_mean_pose(const rig_poses *poses) {
    uint32_t total = 0;
    for (int i = 0; i < poses->count; i++)
        total += count_one_pose(poses->rig, poses->controls + i * poses->rig->control_count);
    return total / (uint32_t)poses->count;
}

/* Over the test poses, and random ones that reach from a little to 1,000 times beyond the controls' ranges.
 */
static uint32_t count_worst_pose(const rig_poses *poses) {
    const rig_def *rig = poses->rig;
    uint32_t worst = 0, dice = 1;
    for (int pose = 0; pose < poses->count + WILD_POSES; pose++) {
        rig_real controls[MAX_CONTROLS];
        const rig_real reach = pose % 4 ? (rig_real)(pose % 4) : 1000;
        for (int i = 0; i < rig->control_count && i < MAX_CONTROLS; i++) {
            const rig_control *control = &rig->controls[i];
            dice = dice * 1664525U + 1013904223U;
            const rig_real share = RIG_R(0.5) + reach * ((rig_real)(dice >> 8) / (1 << 24) - RIG_R(0.5));
            controls[i] = pose < poses->count ? poses->controls[pose * rig->control_count + i]
                                              : control->min + share * (control->max - control->min);
        }
        const uint32_t count = count_one_pose(rig, controls);
        if (count > worst) worst = count;
    }
    return worst;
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
    board_print_figure("instructions a pose", count_mean_pose(poses));
    board_print_figure("instructions in the worst pose", count_worst_pose(poses));
    board_print_figure("flash for evaluate, bytes", (uint32_t)(uintptr_t)evaluate_flash_bytes);
    board_print_figure("stack for evaluate, bytes", measure_stack(poses));
    return true;
}
