// MuJoCo's forward kinematics. It has no drivers or aims, so it is handed every joint's position, which
// the baseline works out beforehand. Each bone gets the fewest joints that its motion needs.
#include <mujoco/mujoco.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "baseline.h"
#include "contestant.h"

static const double STILL = 1e-6; // a component that never exceeds this needs no joint

// Bit i is set where the bone moves along, or turns about, axis i of its rest frame.
typedef struct {
    unsigned slides, turns;
} Freedom;

static const Rig *rig;
static mjModel *model;
static mjData *data;
static double *positions; // model->nq for each pose

static double component(Point p, int axis) {
    return axis == 0 ? p.x : axis == 1 ? p.y : p.z;
}

static bool is_ball(Freedom freedom) {
    return (freedom.turns & (freedom.turns - 1)) != 0;
}

// For each pose and bone, the motion in the bone's rest frame, relative to its parent.
static Rigid *local_motions(const Baseline *baseline, const Workload *work, Freedom *freedoms) {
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
    return motions;
}

static void write_joints(FILE *xml, const char *type, unsigned axes) {
    for (int axis = 0; axis < 3; axis++)
        if (axes >> axis & 1)
            fprintf(xml, "<joint type='%s' axis='%d %d %d'/>", type, axis == 0, axis == 1, axis == 2);
}

static void write_children(FILE *xml, int parent, const Freedom *freedoms) {
    for (int i = 0; i < (int)rig->bone_count; i++) {
        if (rig->bones[i].parent != parent) continue;
        Rigid at = rigid_of_frame(&rig->bones[i].rest);
        if (parent != NO_INDEX) at = rigid_mul(rigid_inverse(rigid_of_frame(&rig->bones[parent].rest)), at);
        fprintf(xml, "<body name='%d' pos='%.17g %.17g %.17g' quat='%.17g %.17g %.17g %.17g'>", i, at.t.x,
                at.t.y, at.t.z, at.q.w, at.q.v.x, at.q.v.y, at.q.v.z);
        fputs("<inertial pos='0 0 0' mass='1' diaginertia='1 1 1'/>", xml);
        write_joints(xml, "slide", freedoms[i].slides);
        if (is_ball(freedoms[i]))
            fputs("<joint type='ball'/>", xml);
        else
            write_joints(xml, "hinge", freedoms[i].turns);
        write_children(xml, i, freedoms);
        fputs("</body>", xml);
    }
}

static mjModel *build_model(const Freedom *freedoms) {
    char path[] = "/tmp/rigc-bench-XXXXXX", error[256];
    FILE *xml = fdopen(mkstemp(path), "w");
    if (!xml) return NULL;
    fputs("<mujoco><worldbody>", xml);
    write_children(xml, NO_INDEX, freedoms);
    fputs("</worldbody></mujoco>", xml);
    fclose(xml);
    mjModel *built = mj_loadXML(path, NULL, error, sizeof error);
    if (!built) fprintf(stderr, "mujoco: %s\n", error);
    unlink(path);
    return built;
}

static size_t body_of(size_t bone) {
    char name[32];
    snprintf(name, sizeof name, "%zu", bone);
    return (size_t)mj_name2id(model, mjOBJ_BODY, name);
}

static void set_joints(double *qpos, size_t bone, Freedom freedom, Rigid motion) {
    if (!freedom.slides && !freedom.turns) return;
    double *next = qpos + model->jnt_qposadr[model->body_jntadr[body_of(bone)]];
    for (int axis = 0; axis < 3; axis++)
        if (freedom.slides >> axis & 1) *next++ = component(motion.t, axis);
    if (is_ball(freedom))
        memcpy(next, (double[]){motion.q.w, motion.q.v.x, motion.q.v.y, motion.q.v.z}, 4 * sizeof *next);
    for (int axis = 0; axis < 3; axis++)
        if (freedom.turns == 1U << axis) *next = 2 * atan2(component(motion.q.v, axis), motion.q.w);
}

static bool load(const Workload *work) {
    rig = work->rig;
    const Baseline *baseline = baseline_new(rig, work->arena);
    if (!baseline) return false;
    Freedom *freedoms = ARENA_NEW(work->arena, Freedom, rig->bone_count);
    const Rigid *motions = local_motions(baseline, work, freedoms);

    mj_deleteData(data);
    mj_deleteModel(model);
    model = build_model(freedoms);
    data = model ? mj_makeData(model) : NULL;
    if (!data) return false;

    positions = ARENA_NEW(work->arena, double, (size_t)model->nq *WORKLOAD_POSES);
    for (size_t pose = 0; pose < WORKLOAD_POSES; pose++)
        for (size_t i = 0; i < rig->bone_count; i++)
            set_joints(positions + pose * (size_t)model->nq, i, freedoms[i],
                       motions[pose * rig->bone_count + i]);
    return true;
}

static void compute(size_t pose) {
    mju_copy(data->qpos, positions + pose * (size_t)model->nq, model->nq);
    mj_kinematics(model, data);
}

static void run(void) {
    for (size_t pose = 0; pose < WORKLOAD_POSES; pose++)
        compute(pose);
}

static void read_pose(size_t pose, Rigid *deform) {
    compute(pose);
    for (size_t i = 0; i < rig->bone_count; i++) {
        const double *q = data->xquat + 4 * body_of(i);
        Rigid frame = {{point_of(q + 1), q[0]}, point_of(data->xpos + 3 * body_of(i))};
        deform[i] = rigid_mul(frame, rigid_inverse(rigid_of_frame(&rig->bones[i].rest)));
    }
}

const Contestant contestant = {"double; mj_kinematics alone, from given joint positions", load, run,
                               read_pose};
