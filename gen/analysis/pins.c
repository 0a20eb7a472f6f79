#include "analysis/pins.h"

#include <string.h>

#include "rigc_affine.h"

static bool is_type(const Constraint *constraint, const char *type) {
    return strcmp(constraint->spec->type, type) == 0;
}

static bool is_track(const Constraint *constraint) {
    return is_type(constraint, "DAMPED_TRACK") || is_type(constraint, "STRETCH_TO") ||
           is_type(constraint, "TRACK_TO") || is_type(constraint, "LOCKED_TRACK");
}

static bool keeps_head(const Constraint *constraint) {
    return is_track(constraint) || is_type(constraint, "COPY_ROTATION") ||
           is_type(constraint, "LIMIT_ROTATION") || is_type(constraint, "COPY_SCALE") ||
           is_type(constraint, "LIMIT_SCALE");
}

// At full influence, in world space, on a point that stays put on its carrier.
static bool holds_fast(const Constraint *constraint) {
    const Target *target = constraint->target;
    return target && (!target->head_tail || target->head_tail->kind == VALUE_NUMBER) &&
           constraint->influence->kind == VALUE_NUMBER && constraint->influence->number >= 1 &&
           constraint->owner_space == SPACE_WORLD && constraint->target_space == SPACE_WORLD;
}

// Copy Location's flags have their defaults when it copies the whole position and nothing else.
static bool copies_position(const Constraint *constraint) {
    if (!is_type(constraint, "COPY_LOCATION") || !holds_fast(constraint)) return false;
    for (size_t i = 0; i < constraint->spec->setting_count; i++) {
        const SettingSpec *setting = &constraint->spec->settings[i];
        if (setting->kind == SETTING_FLAG && constraint->settings[i].flag != (setting->default_value != 0))
            return false;
    }
    return true;
}

// 0, 1 or 2, from the last letter of a name such as TRACK_NEGATIVE_Z.
static int track_axis(const Constraint *constraint) {
    for (size_t i = 0; i < constraint->spec->setting_count; i++) {
        const SettingSpec *setting = &constraint->spec->settings[i];
        if (strcmp(setting->name, "track_axis") != 0) continue;
        const char *name = setting->choices[constraint->settings[i].choice];
        return name[strlen(name) - 1] - 'X';
    }
    return 1;
}

static rig_vec3 vector(const double v[3]) {
    return rig_vec3_make(v[0], v[1], v[2]);
}

static rig_pin pin_on_target(const Rig *rig, int bone, const Target *target) {
    rig_pin pin = {.bone = bone, .carrier = target->bone};
    if (target->rest) {
        pin.point = vector(target->rest->origin);
    } else {
        const Bone *carrier = &rig->bones[target->bone];
        double along = target->head_tail ? target->head_tail->number * carrier->length : 0;
        pin.point =
            rig_vec3_add(vector(carrier->rest.origin), rig_vec3_scale(vector(carrier->rest.axis[1]), along));
    }
    return pin;
}

// A head is on the target of its Copy Location. Without one, a tracked bone is hinged on its parent.
static bool find_head_pin(const Program *program, int index, rig_pin *pin) {
    const Bone *bone = &program->rig->bones[index];
    bool tracks = false;
    for (size_t i = bone->constraint_count; i-- > 0;) {
        const Constraint *constraint = &bone->constraints[i];
        tracks |= is_track(constraint);
        if (keeps_head(constraint)) continue;
        if (bone->connected || !copies_position(constraint)) return false;
        *pin = pin_on_target(program->rig, index, constraint->target);
        return true;
    }
    *pin = (rig_pin){.bone = index, .carrier = bone->parent, .point = vector(bone->rest.origin)};
    return tracks && !program->bones[index].slides;
}

static bool find_aim_pin(const Rig *rig, int index, rig_pin *pin) {
    const Bone *bone = &rig->bones[index];
    const Constraint *last = &bone->constraints[bone->constraint_count - 1];
    if (!(is_type(last, "DAMPED_TRACK") || is_type(last, "STRETCH_TO")) || !holds_fast(last)) return false;

    // a connected bone aims from where its constraints took it, and then goes back
    for (size_t i = 0; bone->connected && i < bone->constraint_count; i++)
        if (!keeps_head(&bone->constraints[i])) return false;

    rig_vec3 axis = vector(bone->rest.axis[track_axis(last)]);
    *pin = pin_on_target(rig, index, last->target);
    pin->axis = rig_vec3_scale(axis, 1 / rig_vec3_length(axis));
    return true;
}

void find_pins(rig_def *def, const Program *program, Arena *arena) {
    const Rig *rig = program->rig;
    rig_pin *pins = ARENA_NEW(arena, rig_pin, 2 * rig->bone_count);
    int count = 0;
    for (int i = 0; i < (int)rig->bone_count; i++) {
        if (rig->bones[i].constraint_count == 0 || program->bones[i].ik_reach > 0) continue;
        count += find_head_pin(program, i, &pins[count]);
        count += find_aim_pin(rig, i, &pins[count]);
    }
    def->pins = pins;
    def->pin_count = count;
}
