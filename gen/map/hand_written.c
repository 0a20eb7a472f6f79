// Slips that make a valid map move otherwise than its writer meant. An exported map may hold any of them,
// since it follows Blender.
#include <string.h>

#include "map/reader.h"

typedef struct {
    const Reader *reader;
    const Control **degrees_of_property; // what degrees_in gives for each, once `property_seen`
    bool *property_seen;
} Review;

// Of the operands that the expression passes on unscaled, the first that is in degrees.
static const Control *degrees_through(const Expr *expr, const Control *const *operands) {
    if (expr->kind == EXPR_VARIABLE) return operands[expr->variable];
    Function f = expr->function;
    bool picks = expr->kind == EXPR_CALL && (f == FUNCTION_MIN || f == FUNCTION_MAX || f == FUNCTION_CLAMP ||
                                             f == FUNCTION_ABS || f == FUNCTION_FABS || f == FUNCTION_SUM);
    bool shifts = expr->kind == EXPR_NEGATE || expr->kind == EXPR_ADD || expr->kind == EXPR_SUBTRACT;
    size_t end = picks || shifts || expr->kind == EXPR_IF ? expr->arg_count : expr->kind == EXPR_MODULO;
    const Control *found = NULL;
    for (size_t i = expr->kind == EXPR_IF; i < end && !found; i++)
        found = degrees_through(expr->args[i], operands);
    return found;
}

// The control in degrees that reaches the value with no factor or curve that could make radians of it, or
// NULL.
static const Control *degrees_in(Review *review, const Value *value, int depth) {
    const Rig *rig = review->reader->rig;
    if (value->kind == VALUE_CONTROL)
        return strcmp(rig->controls[value->index].unit, "deg") == 0 ? &rig->controls[value->index] : NULL;
    if (depth > MAP_MAX_VALUE_DEPTH) return NULL;
    if (value->kind == VALUE_PROPERTY) {
        if (!review->property_seen[value->index]) {
            review->property_seen[value->index] = true;
            review->degrees_of_property[value->index] =
                degrees_in(review, rig->properties[value->index].value, depth + 1);
        }
        return review->degrees_of_property[value->index];
    }
    if (value->kind < VALUE_EXPRESSION || value->curve) return NULL;

    const Control **operands = ARENA_NEW(review->reader->arena, const Control *, value->operand_count);
    const Control *any = NULL;
    for (size_t i = 0; i < value->operand_count; i++) {
        operands[i] = degrees_in(review, value->operands[i], depth + 1);
        if (!any) any = operands[i];
    }
    return any && value->expression ? degrees_through(value->expression->root, operands) : any;
}

static void check_angle(Review *review, const Value *value, Node place) {
    const Control *control = degrees_in(review, value, 0);
    if (control)
        node_error(
            place,
            "control \"%s\" is in degrees, but a rotation is in radians; pass it through radians() in an "
            "\"expression\", or give it the \"unit\" rad",
            control->name);
}

static size_t angle_count(Channel channel) {
    bool is_euler = channel == CHANNEL_ROTATION_EULER || channel == CHANNEL_DELTA_ROTATION_EULER;
    return is_euler ? 3 : channel == CHANNEL_ROTATION_AXIS_ANGLE;
}

// Why the bone's pose does not depend on the channel, or NULL if it does.
static const char *why_unused(const Bone *bone, Channel channel) {
    RotationMode mode = bone->rotation_mode;
    switch (channel) {
    case CHANNEL_LOCATION: return bone->connected ? "\"use_connect\" is false" : NULL;
    case CHANNEL_ROTATION_EULER:
    case CHANNEL_DELTA_ROTATION_EULER:
        return mode < ROTATION_QUATERNION
                   ? NULL
                   : "\"rotation_mode\" is an Euler order such as XYZ, and not QUATERNION or AXIS_ANGLE";
    case CHANNEL_ROTATION_QUATERNION:
    case CHANNEL_DELTA_ROTATION_QUATERNION:
        return mode == ROTATION_QUATERNION ? NULL : "\"rotation_mode\" is QUATERNION";
    case CHANNEL_ROTATION_AXIS_ANGLE:
        return mode == ROTATION_AXIS_ANGLE ? NULL : "\"rotation_mode\" is AXIS_ANGLE";
    default: return NULL;
    }
}

static bool leaves_rest(const Bone *bone, Channel channel) {
    for (size_t i = 0; i < channel_specs[channel].size; i++) {
        const Value *value = bone->channels[channel][i];
        if (value->kind != VALUE_NUMBER || value->number != channel_specs[channel].rest[i]) return true;
    }
    return false;
}

static void check_channel(Review *review, size_t index, Channel channel, const Node *place) {
    const Bone *bone = &review->reader->rig->bones[index];
    Node list = node_member(place, channel_specs[channel].key);
    const char *condition = why_unused(bone, channel);
    if (condition && leaves_rest(bone, channel) && !(review->reader->channels_read[index] >> channel & 1))
        node_error(list, "it moves nothing, since it counts only where %s", condition);
    for (size_t i = 0; !condition && i < angle_count(channel); i++)
        check_angle(review, bone->channels[channel][i], node_item(&list, i));
}

static void check_constraint(Review *review, const Constraint *constraint, const Node *owner) {
    const ConstraintSpec *spec = constraint->spec;
    Node place = *owner;
    place.parent = owner;
    place.noun = "constraint";
    place.name = constraint->name;
    if (constraint->target && !spec->needs_target && !spec->may_take_target)
        node_error(node_member(&place, "target"), "%s takes no target", spec->type);
    if (constraint->pole_target && !spec->takes_pole)
        node_error(node_member(&place, "pole_target"), "%s takes no pole", spec->type);
    if ((constraint->owner_space == SPACE_CUSTOM || constraint->target_space == SPACE_CUSTOM) !=
        (constraint->space_target != NULL))
        node_error(place, "a CUSTOM space and a \"space_target\" count only together");
    for (size_t i = 0; spec->angle_mark && i < spec->setting_count; i++) {
        const SettingSpec *setting = &spec->settings[i];
        if (setting->kind == SETTING_VALUE && strstr(setting->name, spec->angle_mark))
            check_angle(review, constraint->settings[i].value, node_member(&place, setting->name));
    }
}

void check_hand_written(const Reader *reader, Diag *diag) {
    const Rig *rig = reader->rig;
    Review review = {reader, ARENA_NEW(reader->arena, const Control *, rig->property_count),
                     ARENA_NEW(reader->arena, bool, rig->property_count)};
    for (size_t i = 0; i < rig->bone_count; i++) {
        const Bone *bone = &rig->bones[i];
        Node place = {.arena = reader->arena, .diag = diag, .noun = "bone", .name = bone->name};
        for (Channel channel = 0; channel < CHANNEL_COUNT; channel++)
            check_channel(&review, i, channel, &place);
        for (size_t k = 0; k < bone->constraint_count; k++)
            check_constraint(&review, &bone->constraints[k], &place);
    }
}
