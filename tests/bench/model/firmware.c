// Counts the instructions of the loader's tip on a Cortex-M4F, beside the same by hand. Each count is the
// most over a grid of strokes, less that of an empty function.
#include "board.h"
#include "loader_by_stroke.h"
#include "model/by_hand.h"
#include "rigc_math.h"

// With -icount shift=0, QEMU's clock advances one nanosecond for each instruction.
#define INSTRUCTIONS_PER_CYCLE (1000000000u / BOARD_CLOCK_HZ)
enum { GRID = 8, CONTROLS = LOADER_BY_STROKE_CONTROL_COUNT, OUTPUTS = LOADER_BY_STROKE_OUTPUT_COUNT };

typedef rig_status Tip(const float *controls, float *outputs);

static rig_status nothing(const float *controls, float *outputs) { // NOLINT(readability-non-const-parameter)
    (void)controls, (void)outputs;
    return RIG_OK;
}

static rig_status with_jacobian(const float *controls, float *outputs) {
    static float jacobian[OUTPUTS * CONTROLS];
    return loader_by_stroke_jacobian(controls, outputs, jacobian);
}

static void set_strokes(int point, float *strokes) {
    for (int i = 0; i < CONTROLS; i++, point /= GRID) {
        const rig_control *control = &loader_by_stroke_rig.controls[i];
        strokes[i] = control->min + (control->max - control->min) * (float)(point % GRID) / (GRID - 1);
    }
}

static uint32_t count_instructions(Tip *volatile tip) {
    uint32_t most = 0;
    for (int point = 0; point < GRID * GRID; point++) {
        float strokes[CONTROLS], outputs[OUTPUTS];
        set_strokes(point, strokes);
        board_start_stopwatch();
        for (uint32_t i = 0; i < INSTRUCTIONS_PER_CYCLE; i++)
            tip(strokes, outputs);
        const uint32_t count = board_read_stopwatch();
        most = count > most ? count : most;
    }
    return most;
}

static bool both_agree(void) {
    for (int point = 0; point < GRID * GRID; point++) {
        float strokes[CONTROLS], generated[OUTPUTS], by_hand[OUTPUTS];
        set_strokes(point, strokes);
        if (loader_by_stroke_outputs(strokes, generated) || tip_by_hand(strokes, by_hand)) return false;
        for (int i = 0; i < OUTPUTS; i++)
            if (!(rig_abs(generated[i] - by_hand[i]) < 1e-4F)) return false;
    }
    return true;
}

int main(void) {
    if (!both_agree()) return 1;
    const uint32_t call = count_instructions(nothing);
    board_print_figure("instructions for the loader's tip",
                       count_instructions(loader_by_stroke_outputs) - call);
    board_print_figure("the same by hand", count_instructions(tip_by_hand) - call);
    board_print_figure("the tip with its Jacobian", count_instructions(with_jacobian) - call);
    return 0;
}
