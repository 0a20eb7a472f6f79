// For rigs/excavator.json. The arm is solved in its own plane, and the house's turn comes last.
#include "excavator.h"

#include "by_hand.h"

#define BONE(name) deform[EXCAVATOR_BONE_##name]
#define CONTROL(name) controls[EXCAVATOR_CONTROL_##name]
#define DEGREES(angle) ((float)((angle)*M_PI / 180))

typedef struct {
    Motion barrel, rod;
} Cylinder;

INLINE Cylinder cylinder_between(Flat base, Flat posed_base, Flat eye, Flat posed_eye) {
    Turn turn = aim_turn(minus(eye, base), minus(posed_eye, posed_base));
    return (Cylinder){pinned(turn, base, posed_base), pinned(turn, eye, posed_eye)};
}

INLINE Motion hinged(Motion parent, Flat pivot, float angle) {
    return pinned(after(parent.turn, turn_of_angle(angle)), pivot, moved(parent, pivot));
}

INLINE void pose_blade(float lift, rig_rigid *deform) {
    const Flat pivot = {0.65F, 0.36F}, base = {0.7F, 0.62F}, eye = {1.58F, 0.44F};
    Motion blade = pinned(aim_turn((Flat){1.15F, 0}, (Flat){1.15F, lift}), pivot, pivot);
    Cylinder cylinder = cylinder_between(base, base, eye, moved(blade, eye));
    BONE(BLADE_HANDLE) = rigid_of((Motion){STILL.turn, {0, lift}});
    BONE(BLADE) = rigid_of(blade);
    BONE(BLADE_LIFT_BARREL) = rigid_of(cylinder.barrel);
    BONE(BLADE_LIFT_ROD) = rigid_of(cylinder.rod);
}

INLINE void pose_linkage(Turn yaw, Motion stick, Motion bucket, rig_rigid *deform) {
    const Flat pivot = {4.21F, 1.47F}, knee = {4.66F, 1.52F}, ear = {4.6F, 1.08F}, base = {4.25F, 3.05F};
    const Flat idler = minus(knee, pivot), link = minus(ear, knee);
    Flat posed_pivot = moved(stick, pivot), posed_ear = moved(bucket, ear);
    Flat posed_knee = knee_between(posed_pivot, posed_ear, dot(idler, idler), dot(link, link), -1);
    Cylinder curl = cylinder_between(base, moved(stick, base), knee, posed_knee);
    BONE(BUCKET_IDLER) =
        yawed(yaw, pinned(bar_turn(idler, minus(posed_knee, posed_pivot)), knee, posed_knee));
    BONE(BUCKET_LINK) = yawed(yaw, pinned(bar_turn(link, minus(posed_ear, posed_knee)), knee, posed_knee));
    BONE(BUCKET_CURL_BARREL) = yawed(yaw, curl.barrel);
    BONE(BUCKET_CURL_ROD) = yawed(yaw, curl.rod);
}

void pose_by_hand(const float *controls, rig_rigid *deform) {
    const Flat foot = {0.55F, 1.35F}, lift_base = {0.95F, 1}, lift_eye = {1.75F, 2.85F};
    const Flat crowd_base = {1.96F, 3.47F}, heel = {3.78F, 3.64F}, hose = {3.2F, 3.26F},
               hose_end = {4.08F, 2.72F};
    float slew = CONTROL(HOUSE_ROTATION_EULER_Y);
    if (fabsf(slew) > DEGREES(180)) slew -= copysignf(DEGREES(360), slew);
    Turn yaw = turn_of_angle(clamped(slew, DEGREES(-150), DEGREES(150)));
    Turn raised = turn_of_angle(clamped(CONTROL(BOOM_ROTATION_EULER_X), DEGREES(-28), DEGREES(22)));
    Motion boom = pinned(raised, foot, foot);
    Motion stick = hinged(boom, (Flat){3.75F, 3.1F},
                          clamped(CONTROL(STICK_ROTATION_EULER_X), DEGREES(-50), DEGREES(28)));
    Motion bucket = hinged(stick, (Flat){4.3F, 1.15F},
                           clamped(CONTROL(BUCKET_ROTATION_EULER_X), DEGREES(-60), DEGREES(40)));
    Cylinder lift = cylinder_between(lift_base, lift_base, lift_eye, moved(boom, lift_eye));
    Cylinder crowd = cylinder_between(crowd_base, moved(boom, crowd_base), heel, moved(stick, heel));

    BONE(UNDERCARRIAGE) = rigid_of(STILL);
    BONE(HOUSE) = (rig_rigid){{0, 0, yaw.half_s, yaw.half_c}, {0, 0, 0}};
    BONE(BOOM) = yawed(yaw, boom);
    BONE(STICK) = yawed(yaw, stick);
    BONE(BUCKET) = yawed(yaw, bucket);
    BONE(BOOM_LIFT_L_BARREL) = BONE(BOOM_LIFT_R_BARREL) = yawed(yaw, lift.barrel);
    BONE(BOOM_LIFT_L_ROD) = BONE(BOOM_LIFT_R_ROD) = yawed(yaw, lift.rod);
    BONE(STICK_CROWD_BARREL) = yawed(yaw, crowd.barrel);
    BONE(STICK_CROWD_ROD) = yawed(yaw, crowd.rod);
    BONE(HOSE) =
        yawed(yaw, cylinder_between(hose, moved(boom, hose), hose_end, moved(stick, hose_end)).barrel);
    pose_linkage(yaw, stick, bucket, deform);
    pose_blade(clamped(CONTROL(BLADE_HANDLE_LOCATION_Y), -0.1F, 0.3F), deform);
}
