#include "joints.h"

#include "baseline.h"

static const double STILL = 1e-6; // a component that never exceeds this needs no joint

static double component(Point p, int axis) {
    return axis == 0 ? p.x : axis == 1 ? p.y : p.z;
}

bool find_joints(const Workload *work, Joints *joints) {
    const Rig *rig = work->rig;
    const Baseline *baseline = baseline_new(rig, work->arena);
    if (!baseline) return false;
    Freedom *freedoms = ARENA_NEW(work->arena, Freedom, rig->bone_count);
    Rigid *motions = ARENA_NEW(work->arena, Rigid, WORKLOAD_POSES * rig->bone_count);
    Rigid *deform = ARENA_NEW(work->arena, Rigid, rig->bone_count);
    for (size_t pose = 0; pose < WORKLOAD_POSES; pose++) {
        baseline_evaluate(baseline, work->controls + pose * rig->control_count, deform);
        for (size_t i = 0; i < rig->bone_count; i++) {
            int parent = rig->bones[i].parent;
            Rigid rest = rigid_of_frame(&rig->bones[i].rest);
            Rigid carried = parent == NO_INDEX ? rest : rigid_mul(deform[parent], rest);
            Rigid motion = rigid_mul(rigid_inverse(carried), rigid_mul(deform[i], rest));
            for (int axis = 0; axis < 3; axis++) {
                if (fabs(component(motion.t, axis)) > STILL) freedoms[i].slides |= 1U << axis;
                if (fabs(component(motion.q.v, axis)) > STILL) freedoms[i].turns |= 1U << axis;
            }
            motions[pose * rig->bone_count + i] = motion;
        }
    }
    *joints = (Joints){freedoms, motions};
    return true;
}

Rigid rest_in_parent(const Rig *rig, int bone) {
    Rigid rest = rigid_of_frame(&rig->bones[bone].rest);
    int parent = rig->bones[bone].parent;
    return parent == NO_INDEX ? rest
                              : rigid_mul(rigid_inverse(rigid_of_frame(&rig->bones[parent].rest)), rest);
}

double *put_positions(double *next, Freedom freedom, Rigid motion) {
    for (int axis = 0; axis < 3; axis++)
        if (freedom.slides >> axis & 1) *next++ = component(motion.t, axis);
    for (int axis = 0; axis < 3; axis++)
        if (freedom.turns == 1U << axis) *next++ = 2 * atan2(component(motion.q.v, axis), motion.q.w);
    return next;
}
