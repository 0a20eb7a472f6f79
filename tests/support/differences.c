#include "support/differences.h"

#include <math.h>
#include <stdio.h>

#include "rigc_geometry.h"
#include "support/dice.h"

enum { MOST_CONTROLS = 256, MOST_OUTPUTS = 64, MOST_BONES = 512, TWIST_SIZE = 6 };
enum { BEFORE, NOW, AFTER, MOMENTS };
static const double STEP = 1e-6, KINK = 1e-4;
static const double FASTEST = 60; // a control's rate, which is otherwise up to its range

typedef struct {
    double controls[MOST_CONTROLS], outputs[MOST_OUTPUTS];
    rig_rigid deform[MOST_BONES];
} Moment;

// A kink shows as a gap between the differences on the two sides.
static void compare(Agreement *agreement, const char *name, double exact, const double changes[2]) {
    double left = changes[0] / STEP, right = changes[1] / STEP;
    double central = (left + right) / 2, size = fmax(fabs(central), 1), error = fabs(exact - central) / size;
    if (fabs(left - right) > KINK * size) {
        agreement->kinks++;
        return;
    }
    agreement->compared++;
    if (error <= agreement->worst) return;
    agreement->worst = isfinite(error) ? error : 1e30;
    agreement->name = name;
}

static void spread(rig_vec3 linear, rig_vec3 angular, double *twist) {
    const double parts[TWIST_SIZE] = {linear.x, linear.y, linear.z, angular.x, angular.y, angular.z};
    for (int i = 0; i < TWIST_SIZE; i++)
        twist[i] = parts[i];
}

static void difference(rig_rigid from, rig_rigid to, rig_vec3 head, double *twist) {
    rig_quat turn = rig_quat_mul(to.q, rig_quat_inverse(from.q));
    spread(rig_vec3_sub(rig_rigid_apply(to, head), rig_rigid_apply(from, head)),
           rig_vec3_scale(rig_vec3_make(turn.x, turn.y, turn.z), copysign(2, turn.w)), twist);
}

static bool disowns(rig_status status) {
    return status & (RIG_NO_DERIVATIVE | RIG_SINGULAR);
}

static bool has_ik(const rig_def *rig) {
    for (int i = 0; i < rig->bone_count; i++)
        if (rig->bones[i].ik_reach > 0) return true;
    return false;
}

// Returns whether the status stands by them all.
static bool compare_bones(Differentiable subject, const Moment *at, const double *rates, Agreements *found) {
    static rig_twist twists[MOST_BONES];
    rig_status status = subject.velocities(at[NOW].controls, rates, twists);
    bool blames_ik = !(status & RIG_SINGULAR) && has_ik(subject.rig);
    for (int index = 0; index < subject.rig->bone_count; index++) {
        const rig_bone *bone = &subject.rig->bones[index];
        if (disowns(status) && (bone->ik_reach > 0 || !blames_ik)) continue;
        double exact[TWIST_SIZE], left[TWIST_SIZE], right[TWIST_SIZE];
        spread(twists[index].linear, twists[index].angular, exact);
        difference(at[BEFORE].deform[index], at[NOW].deform[index], bone->rest.t, left);
        difference(at[NOW].deform[index], at[AFTER].deform[index], bone->rest.t, right);
        for (int i = 0; i < TWIST_SIZE; i++)
            compare(bone->ik_reach > 0 ? &found->by_ik : &found->plain, bone->name, exact[i],
                    (double[]){left[i], right[i]});
    }
    return !disowns(status);
}

static void compare_outputs(Differentiable subject, const Moment *at, const double *rates,
                            Agreements *found) {
    static double outputs[MOST_OUTPUTS], jacobian[MOST_OUTPUTS * MOST_CONTROLS];
    const rig_def *rig = subject.rig;
    if (!subject.jacobian || disowns(subject.jacobian(at[NOW].controls, outputs, jacobian))) return;
    for (int row = 0; row < rig->output_count; row++) {
        double exact = 0, now = at[NOW].outputs[row];
        for (int i = 0; i < rig->control_count; i++)
            exact += jacobian[row * rig->control_count + i] * rates[i];
        if (fabs(outputs[row] - now) > 1e-9 * fmax(fabs(now), 1)) exact = (double)NAN;
        compare(&found->outputs, rig->outputs[row].name, exact,
                (double[]){now - at[BEFORE].outputs[row], at[AFTER].outputs[row] - now});
    }
}

Agreements compare_with_differences(Differentiable subject, int poses) {
    static Moment at[MOMENTS];
    const rig_def *rig = subject.rig;
    Agreements found = {.poses = poses};
    Dice dice = {1};
    if (rig->control_count > MOST_CONTROLS || rig->output_count > MOST_OUTPUTS ||
        rig->bone_count > MOST_BONES)
        return (Agreements){.plain = {.worst = 1e30, .name = "the rig is too large"}};
    for (int pose = 0; pose < poses; pose++) {
        double rates[MOST_CONTROLS] = {0};
        for (int i = 0; i < rig->control_count; i++) {
            const rig_control *control = &rig->controls[i];
            double value = dice_between(&dice, control->min, control->max);
            rates[i] = dice_between(&dice, -1, 1) * fmin(control->max - control->min, FASTEST);
            for (int moment = 0; moment < MOMENTS; moment++)
                at[moment].controls[i] = value + (moment - NOW) * STEP * rates[i];
        }
        for (Moment *moment = at; moment < at + MOMENTS; moment++) {
            rig->evaluate(moment->controls, moment->deform);
            if (rig->evaluate_outputs) rig->evaluate_outputs(moment->controls, moment->outputs);
        }
        found.flagged += !compare_bones(subject, at, rates, &found);
        compare_outputs(subject, at, rates, &found);
    }
    return found;
}

static void print_agreement(const char *key, Agreement agreement) {
    printf(", \"%s\": {\"compared\": %d, \"kinks\": %d, \"worst\": %g, \"name\": \"", key, agreement.compared,
           agreement.kinks, agreement.worst);
    for (const char *at = agreement.name; at && *at; at++)
        putchar(*at < ' ' || *at == '"' || *at == '\\' ? '?' : *at);
    printf("\"}");
}

void print_agreements(const char *asset, Agreements found) {
    printf("{\"asset\": \"%s\", \"poses\": %d, \"flagged\": %d", asset, found.poses, found.flagged);
    print_agreement("plain", found.plain);
    print_agreement("by_ik", found.by_ik);
    print_agreement("outputs", found.outputs);
    printf("}\n");
}
