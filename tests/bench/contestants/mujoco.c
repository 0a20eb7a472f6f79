// MuJoCo's forward kinematics.
#include <mujoco/mujoco.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "joints.h"

static const Rig *rig;
static mjModel *model;
static mjData *data;
static double *positions; // model->nq for each pose

static void write_joints(FILE *xml, const char *type, unsigned axes) {
    for (int axis = 0; axis < 3; axis++)
        if (axes >> axis & 1)
            fprintf(xml, "<joint type='%s' axis='%d %d %d'/>", type, axis == 0, axis == 1, axis == 2);
}

static void write_children(FILE *xml, int parent, const Freedom *freedoms) {
    for (int i = 0; i < (int)rig->bone_count; i++) {
        if (rig->bones[i].parent != parent) continue;
        Rigid at = rest_in_parent(rig, i);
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
    next = put_positions(next, freedom, motion);
    if (is_ball(freedom))
        memcpy(next, (double[]){motion.q.w, motion.q.v.x, motion.q.v.y, motion.q.v.z}, 4 * sizeof *next);
}

static bool load(const Workload *work) {
    rig = work->rig;
    Joints joints;
    if (!find_joints(work, &joints)) return false;

    mj_deleteData(data);
    mj_deleteModel(model);
    model = build_model(joints.freedoms);
    data = model ? mj_makeData(model) : NULL;
    if (!data) return false;

    positions = ARENA_NEW(work->arena, double, (size_t)model->nq *WORKLOAD_POSES);
    for (size_t pose = 0; pose < WORKLOAD_POSES; pose++)
        for (size_t i = 0; i < rig->bone_count; i++)
            set_joints(positions + pose * (size_t)model->nq, i, joints.freedoms[i],
                       joints.motions[pose * rig->bone_count + i]);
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
