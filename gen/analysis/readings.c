#include "analysis/readings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "rigc_math.h"
#include "rigc_verdict.h"

// Shares of an output's size. One that reads what IK moves is allowed what that chain's angles are.
static const double SHARE = 1e-4, IK_SHARE = RIG_IK_ANGLE_TOLERANCE;

// A few steps of a float, in which Blender keeps every property.
static const double STORAGE_SHARE = 1e-6;

static int compare_numbers(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

// The median, so that a pole in one pose loosens no other. At least 1.
static double usual_size(PoseList poses, size_t output, double *sizes) {
    size_t count = 0;
    for (size_t i = 0; i < poses.count; i++)
        if (!isnan(poses.at[i].outputs[output])) sizes[count++] = fabs(poses.at[i].outputs[output]);
    if (count == 0) return 1;
    qsort(sizes, count, sizeof *sizes, compare_numbers);
    return fmax(sizes[count / 2], 1);
}

static double tolerance_of(const Program *program, size_t output, double value, double usual) {
    const char *unit = program->rig->outputs[output].unit;
    double reach = program->output_ik_reaches[output];
    if (strcmp(unit, "1") == 0) return (reach > 0 ? IK_SHARE : SHARE) * fmax(usual, fabs(value));

    double allowed = reach > 0 ? RIG_IK_ANGLE_TOLERANCE : RIG_ANGLE_TOLERANCE;
    if (strcmp(unit, "deg") == 0) allowed *= 180 / M_PI;
    if (strcmp(unit, "m") == 0)
        allowed = fmax(RIG_POSITION_TOLERANCE, reach * (double)RIG_IK_POSITION_TOLERANCE_PER_METRE) +
                  program->rig->blender_rounding;
    return fmax(allowed, STORAGE_SHARE * fabs(value));
}

void add_readings(rig_poses *poses, const Program *program, PoseList list, Arena *arena) {
    const Rig *rig = program->rig;
    PoseList all = rig->pose_count ? (PoseList){rig->poses, rig->pose_count} : list;
    double *usual = ARENA_NEW(arena, double, rig->output_count), *sizes = ARENA_NEW(arena, double, all.count);
    for (size_t output = 0; output < rig->output_count; output++)
        usual[output] = usual_size(all, output, sizes);

    rig_reading *next =
        ARENA_NEW(arena, rig_reading, (list.count * rig->output_count + rig->output_check_count));
    poses->readings = next;
    for (size_t i = 0; i < list.count * rig->output_count; i++) {
        size_t pose = i / rig->output_count, output = i % rig->output_count;
        double value = list.at[pose].outputs[output];
        if (isnan(value)) continue;
        *next++ =
            (rig_reading){NULL, poses->controls + pose * rig->control_count, (int)output, (rig_real)value,
                          (rig_real)tolerance_of(program, output, value, usual[output])};
    }
    for (size_t i = 0; i < rig->output_check_count; i++) {
        const OutputCheck *check = &rig->output_checks[i];
        size_t output = (size_t)check->output;
        rig_real *controls = ARENA_NEW(arena, rig_real, rig->control_count);
        for (size_t k = 0; k < rig->control_count; k++)
            controls[k] = (rig_real)check->controls[k];
        double tolerance = check->tolerance > 0 ? check->tolerance
                                                : tolerance_of(program, output, check->value, usual[output]);
        *next++ =
            (rig_reading){check->name, controls, check->output, (rig_real)check->value, (rig_real)tolerance};
    }
    poses->reading_count = (size_t)(next - poses->readings);
}
