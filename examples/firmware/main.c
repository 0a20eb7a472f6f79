/* Bare-metal firmware: tests the tractor, then poses it from a 120 Hz interrupt for one second. */
#include "board.h"
#include "maxxum_150.h"
#include "measure.h"

enum { UPDATE_HZ = 120 };

static rig_real controls[MAXXUM_150_CONTROL_COUNT];
static rig_rigid deform[MAXXUM_150_BONE_COUNT];
static volatile uint32_t updates;

/* Steers to the left and lifts the hitch. A real machine would read its sensors here. */
static void update(void) {
    if (updates == UPDATE_HZ) return;
    rig_real seconds = (rig_real)++updates / UPDATE_HZ;
    controls[MAXXUM_150_CONTROL_STEERING_DEG] = 30 * seconds;
    controls[MAXXUM_150_CONTROL_REAR_HITCH_LIFT_DEG] = 20 * seconds;
    maxxum_150_evaluate(controls, deform);
}

int main(void) {
    if (!test_and_measure(&maxxum_150_test_poses)) return 1;
    board_print_figure("flash for the image with its test poses, bytes", board_image_bytes());

    for (int i = 0; i < MAXXUM_150_CONTROL_COUNT; i++)
        controls[i] = maxxum_150_defaults[i];
    board_start_timer(UPDATE_HZ, update);
    while (updates < UPDATE_HZ)
        board_sleep();
    board_stop_timer();

    /* The attachment stays level, so its deformation is a plain shift. */
    rig_real lift = deform[MAXXUM_150_BONE_REAR_ATTACHMENT].t.z;
    board_print_figure("updates at 120 Hz", updates);
    board_print_figure("hitch lifted, mm", lift > 0 ? (uint32_t)(1000 * lift) : 0);
    return lift > 0 ? 0 : 1;
}
