/* Bare-metal firmware that uses a loader's rig as its model. It reads the two strokes, reports the tip's
 * height and speed, and holds the bucket level while the arm rises. The hydraulics are simulated. */
#include "board.h"
#include "loader.h"

enum {
    UPDATE_HZ = 100,
    UPDATES = 200,
    REPORT_EVERY = 50,
    LIFT = LOADER_CONTROL_LIFT_STROKE,
    TILT = LOADER_CONTROL_TILT_STROKE
};

/* With -icount shift=0, QEMU's clock advances one nanosecond for each instruction. */
#define INSTRUCTIONS_PER_CYCLE (1000000000u / BOARD_CLOCK_HZ)

static rig_real strokes[LOADER_CONTROL_COUNT], speeds[LOADER_CONTROL_COUNT]; /* what the sensors give */
static rig_real outputs[LOADER_OUTPUT_COUNT], jacobian[LOADER_OUTPUT_COUNT][LOADER_CONTROL_COUNT];

static uint32_t thousandths(rig_real value) {
    return (uint32_t)(1000 * (value < 0 ? -value : value));
}

/* Sets the tilt cylinder's speed so that the bucket is level at the next update. */
static rig_status hold_level(void) {
    static const rig_goal level = {LOADER_OUTPUT_BUCKET_DEG, 0};
    static const bool is_free[LOADER_CONTROL_COUNT] = {[TILT] = true};
    rig_real wanted[LOADER_CONTROL_COUNT] = {
        [LIFT] = strokes[LIFT] + speeds[LIFT] / UPDATE_HZ, [TILT] = strokes[TILT]};
    const rig_status status = loader_solve(&level, 1, is_free, wanted);
    speeds[TILT] = status == RIG_OK ? (wanted[TILT] - strokes[TILT]) * UPDATE_HZ : 0;
    return status;
}

static void report_tip(rig_real last_height) {
    const rig_real *rise = jacobian[LOADER_OUTPUT_TIP_Z];
    board_print_figure("tip height, mm", thousandths(outputs[LOADER_OUTPUT_TIP_Z]));
    board_print_figure("tip speed, mm/s", thousandths(rise[LIFT] * speeds[LIFT] + rise[TILT] * speeds[TILT]));
    board_print_figure("rise in the last update, um",
                       thousandths(1000 * (outputs[LOADER_OUTPUT_TIP_Z] - last_height)));
}

static void report_cost(void) {
    enum { CALLS = 40 };
    board_start_stopwatch();
    for (int i = 0; i < CALLS; i++)
        hold_level();
    board_print_figure("instructions to hold level", board_read_stopwatch() * INSTRUCTIONS_PER_CYCLE / CALLS);
}

int main(void) {
    uint32_t worst_tilt = 0;
    speeds[LIFT] = RIG_R(0.25);
    for (int update = 1; update <= UPDATES; update++) {
        if (hold_level() != RIG_OK) return 1;
        for (int i = 0; i < LOADER_CONTROL_COUNT; i++)
            strokes[i] += speeds[i] / UPDATE_HZ;

        const rig_real height = outputs[LOADER_OUTPUT_TIP_Z];
        if (loader_jacobian(strokes, outputs, jacobian[0]) != RIG_OK) return 1;
        if (update % REPORT_EVERY == 0) report_tip(height);
        const uint32_t tilt = thousandths(outputs[LOADER_OUTPUT_BUCKET_DEG]);
        worst_tilt = tilt > worst_tilt ? tilt : worst_tilt;
    }
    board_print_figure("worst tilt, thousandths of a degree", worst_tilt);
    report_cost();
    board_print_figure("flash for the image, bytes", board_image_bytes());
    return 0;
}
