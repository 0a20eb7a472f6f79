// What binding.py calls. Each array holds `count` rows, one after another. The compiler's options define
// ASSET and HAS_JACOBIAN, and include the rig's batch header.
#include <stdlib.h>

#define JOIN(a, b) a##b
#define NAMED(asset, suffix) JOIN(asset, suffix)
#define RIG NAMED(ASSET, _rig)
#define EXPORTED __attribute__((visibility("default")))

enum { CONTROLS, OUTPUTS, BONES, RIGID_SIZE = 7 };

EXPORTED const char rigc_built_this_library = 0;

// NULL past the last.
EXPORTED const char *name_of(int list, int index) {
    if (list == CONTROLS) return index < RIG.control_count ? RIG.controls[index].name : NULL;
    if (list == OUTPUTS) return index < RIG.output_count ? RIG.outputs[index].name : NULL;
    return index < RIG.bone_count ? RIG.bones[index].name : NULL;
}

EXPORTED void describe_controls(double *rows) {
    for (int i = 0; i < RIG.control_count; i++) {
        *rows++ = RIG.controls[i].default_value;
        *rows++ = RIG.controls[i].min;
        *rows++ = RIG.controls[i].max;
    }
}

// A block at a time, so that turning its lanes into rows stays in the cache. False if memory ran out.
EXPORTED bool evaluate(const double *controls, size_t count, double *deforms) {
    const size_t inputs = (size_t)RIG.control_count, values = (size_t)RIG.bone_count * RIGID_SIZE;
    double *in = calloc(RIG_BATCH_SIZE(inputs + values, 1), sizeof *in);
    if (!in) return false;
    double *out = in + RIG_BATCH_SIZE(inputs, 1);
    for (size_t first = 0; first < count; first += RIG_BATCH_BLOCK) {
        const size_t lanes = count - first < RIG_BATCH_BLOCK ? count - first : RIG_BATCH_BLOCK;
        for (size_t lane = 0; lane < lanes; lane++)
            for (size_t i = 0; i < inputs; i++)
                in[i * RIG_BATCH_BLOCK + lane] = *controls++;
        NAMED(ASSET, _evaluate_batch)(in, out, lanes);
        for (size_t lane = 0; lane < lanes; lane++)
            for (size_t i = 0; i < values; i++)
                *deforms++ = out[i * RIG_BATCH_BLOCK + lane];
    }
    free(in);
    return true;
}

EXPORTED void matrices(const double *controls, size_t count, double *out) {
    for (; count--; controls += RIG.control_count, out += (size_t)RIG.bone_count * RIG_MATRIX_SIZE)
        rig_evaluate_matrices(&RIG, controls, out);
}

EXPORTED void status(const double *controls, size_t count, rig_status *statuses) {
    for (int bone = 0; count--; controls += RIG.control_count)
        *statuses++ = NAMED(ASSET, _find_fault)(controls, &bone);
}

EXPORTED void outputs(const double *controls, size_t count, double *values, rig_status *statuses) {
    for (; count-- && RIG.evaluate_outputs; controls += RIG.control_count, values += RIG.output_count)
        *statuses++ = RIG.evaluate_outputs(controls, values);
}

#if HAS_JACOBIAN
// `values` has room for one row of outputs.
EXPORTED void jacobian(const double *controls, size_t count, double *out, double *values,
                       rig_status *statuses) {
    for (; count--;
         controls += RIG.control_count, out += (size_t)RIG.output_count * (size_t)RIG.control_count)
        *statuses++ = NAMED(ASSET, _jacobian)(controls, values, out);
}

EXPORTED void solve(double *controls, size_t count, const rig_goal *goals, size_t goal_count,
                    const bool *is_free, rig_status *statuses) {
    for (; count--; controls += RIG.control_count, goals += goal_count)
        *statuses++ = NAMED(ASSET, _solve)(goals, goal_count, is_free, controls);
}
#endif
