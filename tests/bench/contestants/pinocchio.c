// Pinocchio's forward kinematics. A bone that does not move in its parent is a frame, and not a joint.
#include <string.h>

#include "joints.h"
#include "pinocchio_model.h"

typedef struct {
    size_t joint; // the last one that carries it
    size_t frame; // 0 for a bone that is that joint
    Rigid offset; // from that joint
} Seat;

static const Rig *rig;
static Seat *seats;
static double *positions; // position_count for each pose
static size_t position_count;

#define PLACEMENT(a) ((const double[]){(a).t.x, (a).t.y, (a).t.z, (a).q.v.x, (a).q.v.y, (a).q.v.z, (a).q.w})

static void add_joint(Seat *seat, int kind) {
    *seat = (Seat){model_add_joint(seat->joint, kind, PLACEMENT(seat->offset)), .offset.q.w = 1};
}

static Seat add_bone(int bone, Freedom freedom) {
    int parent = rig->bones[bone].parent;
    Seat seat = parent == NO_INDEX ? (Seat){.offset.q.w = 1} : seats[parent];
    seat.offset = rigid_mul(seat.offset, rest_in_parent(rig, bone));
    for (int axis = 0; axis < 3; axis++)
        if (freedom.slides >> axis & 1) add_joint(&seat, JOINT_SLIDE + axis);
    for (int axis = 0; axis < 3; axis++)
        if (freedom.turns == 1U << axis) add_joint(&seat, JOINT_HINGE + axis);
    if (is_ball(freedom)) add_joint(&seat, JOINT_BALL);
    if (!freedom.slides && !freedom.turns) seat.frame = model_add_frame(seat.joint, PLACEMENT(seat.offset));
    return seat;
}

static bool load(const Workload *work) {
    rig = work->rig;
    Joints joints;
    if (!find_joints(work, &joints)) return false;
    seats = ARENA_NEW(work->arena, Seat, rig->bone_count);
    model_begin();
    for (int bone = 0; bone < (int)rig->bone_count; bone++)
        seats[bone] = add_bone(bone, joints.freedoms[bone]);
    position_count = model_finish();

    double *next = positions = ARENA_NEW(work->arena, double, position_count *WORKLOAD_POSES);
    for (size_t i = 0; i < WORKLOAD_POSES * rig->bone_count; i++) {
        Freedom freedom = joints.freedoms[i % rig->bone_count];
        next = put_positions(next, freedom, joints.motions[i]);
        if (!is_ball(freedom)) continue;
        memcpy(next, PLACEMENT(joints.motions[i]) + 3, 4 * sizeof *next);
        next += 4;
    }
    return true;
}

static void run(void) {
    for (size_t pose = 0; pose < WORKLOAD_POSES; pose++)
        model_compute(positions + pose * position_count);
}

static void read_pose(size_t pose, Rigid *deform) {
    model_compute(positions + pose * position_count);
    for (size_t i = 0; i < rig->bone_count; i++) {
        double n[7];
        if (seats[i].frame)
            model_read_frame(seats[i].frame, n);
        else
            model_read_joint(seats[i].joint, n);
        Rigid frame = {{point_of(n + 3), n[6]}, point_of(n)};
        deform[i] = rigid_mul(frame, rigid_inverse(rigid_of_frame(&rig->bones[i].rest)));
    }
}

const Contestant contestant = {"double; forward kinematics alone, from given joint positions", load, run,
                               read_pose};
