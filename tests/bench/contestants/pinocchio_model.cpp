#include "pinocchio_model.h"

#include <pinocchio/algorithm/frames.hpp>
#include <pinocchio/algorithm/kinematics.hpp>
#include <string>

using namespace pinocchio;

static Model model;
static Data data;

static SE3 placement_of(const double *n) {
    return SE3(Eigen::Quaterniond(n + 3), Eigen::Vector3d(n));
}

static void write_placement(const SE3 &placement, double *n) {
    Eigen::Vector3d::Map(n) = placement.translation();
    Eigen::Vector4d::Map(n + 3) = Eigen::Quaterniond(placement.rotation()).coeffs();
}

void model_begin(void) {
    model = Model();
}

size_t model_add_joint(size_t parent, int kind, const double *placement) {
    const JointModel joints[] = {JointModelPX(), JointModelPY(), JointModelPZ(),       JointModelRX(),
                                 JointModelRY(), JointModelRZ(), JointModelSpherical()};
    return model.addJoint(parent, joints[kind], placement_of(placement), std::to_string(model.njoints));
}

size_t model_add_frame(size_t joint, const double *placement) {
    return model.addFrame(Frame(std::to_string(model.nframes), joint, placement_of(placement), OP_FRAME));
}

size_t model_finish(void) {
    data = Data(model);
    return static_cast<size_t>(model.nq);
}

void model_compute(const double *positions) {
    forwardKinematics(model, data, Eigen::VectorXd::Map(positions, model.nq));
    updateFramePlacements(model, data);
}

void model_read_joint(size_t joint, double *placement) {
    write_placement(data.oMi[joint], placement);
}

void model_read_frame(size_t frame, double *placement) {
    write_placement(data.oMf[frame], placement);
}
