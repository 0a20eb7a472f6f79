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

static void check_angles(Review *review, const Bone *bone, Channel channel, const Node *list) {
    bool is_euler = channel == CHANNEL_ROTATION_EULER || channel == CHANNEL_DELTA_ROTATION_EULER;
    size_t count = is_euler ? 3 : channel == CHANNEL_ROTATION_AXIS_ANGLE;
    for (size_t i = 0; i < count; i++) {
        const Control *control = degrees_in(review, bone->channels[channel][i], 0);
        if (control)
            node_error(
                node_item(list, i),
                "control \"%s\" is in degrees, but a rotation is in radians; pass it through radians() in an "
                "\"expression\", or give it the \"unit\" rad",
                control->name);
    }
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

void check_hand_written(const Reader *reader, Diag *diag) {
    const Rig *rig = reader->rig;
    Review review = {reader, ARENA_NEW(reader->arena, const Control *, rig->property_count),
                     ARENA_NEW(reader->arena, bool, rig->property_count)};
    for (size_t i = 0; i < rig->bone_count; i++) {
        const Bone *bone = &rig->bones[i];
        Node place = {.arena = reader->arena, .diag = diag, .noun = "bone", .name = bone->name};
        for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
            Node list = node_member(&place, channel_specs[channel].key);
            const char *condition = why_unused(bone, channel);
            if (!condition)
                check_angles(&review, bone, channel, &list);
            else if (leaves_rest(bone, channel) && !(reader->channels_read[i] >> channel & 1))
                node_error(list, "it moves nothing, since it counts only where %s", condition);
        }
    }
}
