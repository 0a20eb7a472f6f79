// The state of one run of lower_rig, and the values and poses that its tasks read.
//
// Order is found per value read. Work is cut into tasks, and a task just reads what it needs. If something
// is not ready, the read returns a stand-in; the task's result is then thrown away, and the task runs again
// once the missing ones are done. So a task changes nothing but through its result and the functions here.
#ifndef LOWER_LOWERING_H
#define LOWER_LOWERING_H

#include "geometry/anchor.h"
#include "geometry/snap.h"
#include "lower/frames.h"
#include "lower/program.h"
#include "support/diag.h"

// Lengths and scales are held within these, so that finite controls give finite output in float.
#define LARGEST_LENGTH 1e9
#define LARGEST_SCALE 1e6

typedef enum {
    TASK_PROPERTY,  // owner: the property
    TASK_CHANNEL,   // owner: the bone; step: channel * 4 + index
    TASK_STAGE,     // owner: the bone; step: how many of its constraints have applied
    TASK_BEFORE_IK, // owner: a bone that IK moves
    TASK_IK,        // owner: the first bone of an IK group
    TASK_FINAL,     // owner: the bone
    TASK_CURVE,     // owner: a B-Bone
    TASK_KIND_COUNT
} TaskKind;

typedef struct {
    TaskKind kind;
    int owner, step;
} TaskId;

typedef struct {
    IrValue value;
    Pose pose;
    bool knows_local; // whether `local` is the pose in local space, which saves working back to it
    Transform local;
    const struct IkLinks *links;
    const struct BBoneCurve *curve;
    const Pose *chain_poses; // of a Spline IK chain
    double ik_reach;         // the largest of what it read, unless the task raises it
} TaskResult;

typedef struct Lowering Lowering;
typedef void TaskRunner(Lowering *lowering, TaskId task, TaskResult *result);

struct Lowering {
    const Rig *rig;
    Ir *ir;
    Arena *arena;
    Diag *diag;
    Program *program;
    Snapper snapper;
    Transform *rests; // each bone's, in rig space
    Transform world;  // rig space to Blender's world
    int *head_stages; // each bone's: the stage that settles its head, or NO_INDEX if only its final pose does

    // For a vertex parent, as targets are read from frames.
    Pose (*read_target)(Lowering *lowering, const Target *target);

    // For a target's head_tail, which may be a driver, as a driver's variables may have targets.
    IrValue (*lower_value)(Lowering *lowering, const Value *value);

    struct Tasks *tasks;
    struct IkGroup **ik_groups;        // each bone's, or NULL
    const struct IkGroup *ik_unsolved; // the group whose own constraints are at work, or NULL
    const Program *ik_trial;           // has each chain's method; NULL while that trial is lowered

    const Constraint **splines; // each bone's Spline IK, or NULL
    struct Wagon *wagons;       // by bone
};

void tasks_begin(Lowering *lowering, TaskRunner *runner);

// Runs a task and all that it reads, reporting any cycle.
void task_run(Lowering *lowering, TaskId task);

// A finished task's result, or NULL if it is not ready.
const TaskResult *task_read(Lowering *lowering, TaskId task);

// An error, reported once if the running task's result is kept.
void refuse(Lowering *lowering, const char *place, const char *format, ...) PRINTF_LIKE(3, 4);

IrValue read_property(Lowering *lowering, int property);
IrValue read_channel(Lowering *lowering, int bone, Channel channel, int index);
Vec3 read_channels(Lowering *lowering, int bone, Channel channel, int first_index);

// A bone's frame after its channels and its first `constraint_count` constraints.
Pose read_stage(Lowering *lowering, int bone, size_t constraint_count);

// A bone's final frame. Its anchor is the bone's own motion, so its local transform is the rest frame, but
// for any scale. The constraints of an IK group's bones see those bones as they are before IK.
Pose read_pose(Lowering *lowering, int bone);
Pose read_pose_before_ik(Lowering *lowering, int bone);

#endif
