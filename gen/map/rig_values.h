// Part of rig.h: frames, curves, and the values that drivers compute.
#ifndef MAP_RIG_VALUES_H
#define MAP_RIG_VALUES_H

#include "expr/expr.h"

enum { NO_INDEX = -1 };

// A 3x4 matrix by columns.
typedef struct {
    double axis[3][3]; // axis[1] is Y
    double origin[3];
} Frame;

typedef enum {
    INTERPOLATION_BEZIER,
    INTERPOLATION_LINEAR,
    INTERPOLATION_CONSTANT,
    INTERPOLATION_SINE, // this and the rest are eased
    INTERPOLATION_QUAD,
    INTERPOLATION_CUBIC,
    INTERPOLATION_QUART,
    INTERPOLATION_QUINT,
    INTERPOLATION_EXPO,
    INTERPOLATION_CIRC,
    INTERPOLATION_BACK,
    INTERPOLATION_BOUNCE,
    INTERPOLATION_ELASTIC,
} Interpolation;

typedef enum { EASING_AUTO, EASING_IN, EASING_OUT, EASING_IN_OUT } Easing;

typedef struct {
    double at[2], left[2], right[2];
    Interpolation interpolation;
    Easing easing;
    double back, amplitude, period;
} CurveKey;

typedef enum { CYCLE_NONE, CYCLE_REPEAT, CYCLE_REPEAT_OFFSET, CYCLE_MIRROR } CycleMode;

typedef struct {
    CycleMode mode;
    double count; // 0 for no end
} Cycle;

typedef enum { CURVE_KEYS, CURVE_POLYNOMIAL, CURVE_WAVE, CURVE_SAMPLES } CurveForm;
enum { WAVE_AMPLITUDE, WAVE_RATE, WAVE_PHASE, WAVE_OFFSET, WAVE_SIZE };

typedef struct {
    CurveForm form;
    double *numbers; // the coefficients, the wave's four, or the samples
    size_t number_count;
    double start, step; // the x of the samples
    bool holds_samples; // each until the next

    CurveKey *keys; // in order of x
    size_t key_count;
    bool extrapolates;
    Cycle before, after;
} Curve;

typedef enum {
    CHANNEL_LOCATION,
    CHANNEL_ROTATION_EULER,
    CHANNEL_ROTATION_QUATERNION, // w, x, y, z
    CHANNEL_ROTATION_AXIS_ANGLE, // angle, x, y, z
    CHANNEL_SCALE,
    CHANNEL_DELTA_LOCATION,
    CHANNEL_DELTA_ROTATION_EULER,
    CHANNEL_DELTA_ROTATION_QUATERNION,
    CHANNEL_DELTA_SCALE,
    CHANNEL_COUNT
} Channel;

typedef enum {
    ROTATION_XYZ,
    ROTATION_XZY,
    ROTATION_YXZ,
    ROTATION_YZX,
    ROTATION_ZXY,
    ROTATION_ZYX,
    ROTATION_QUATERNION,
    ROTATION_AXIS_ANGLE, // bones only
    ROTATION_AUTO,       // this and the rest: transform variables only
    ROTATION_SWING_TWIST_X,
    ROTATION_SWING_TWIST_Y,
    ROTATION_SWING_TWIST_Z,
} RotationMode;

typedef enum {
    COMPONENT_LOC_X,
    COMPONENT_LOC_Y,
    COMPONENT_LOC_Z,
    COMPONENT_ROT_X,
    COMPONENT_ROT_Y,
    COMPONENT_ROT_Z,
    COMPONENT_ROT_W,
    COMPONENT_SCALE_X,
    COMPONENT_SCALE_Y,
    COMPONENT_SCALE_Z,
    COMPONENT_SCALE_AVG,
    COMPONENT_FIRST_ELEMENT, // of the 3x3 part, whose nine go by columns
} Component;

typedef enum {
    VARIABLE_WORLD_SPACE,
    VARIABLE_TRANSFORM_SPACE,
    VARIABLE_LOCAL_SPACE,
    VARIABLE_POSE_SPACE,
    VARIABLE_RIG_SPACE
} VariableSpace;

typedef struct Value Value;
typedef struct Vertices Vertices;

// A bone's own frame, or a frame that rides on one (a socket), or on none (a fixed frame, or vertices).
typedef struct {
    int bone;                 // or NO_INDEX
    const Frame *rest;        // in rig space; NULL for the bone's own frame
    const Value *head_tail;   // NULL for the head
    bool follows_curve;       // of a B-Bone; then it has a head_tail
    const Vertices *vertices; // if set, `rest` means nothing
    VariableSpace space;      // in driver variables
} Target;

typedef enum {
    VALUE_NUMBER,
    VALUE_CONTROL,
    VALUE_PROPERTY,
    VALUE_CHANNEL,
    VALUE_TRANSFORM,
    VALUE_DISTANCE,
    VALUE_ROTATION_DIFFERENCE,
    VALUE_EXPRESSION, // this and the rest are drivers
    VALUE_SUM,
    VALUE_AVERAGE,
    VALUE_MIN,
    VALUE_MAX,
} ValueKind;

struct Value {
    ValueKind kind;
    const char *place; // for messages and comments: bone "plunger", location[1]. Set for drivers.
    double number;
    int index; // of the control, the property, or the bone whose channel is read

    Channel channel;
    int channel_index;

    Target targets[2];
    Component component;
    RotationMode rotation_mode;

    const Expression *expression;
    const Value **operands;      // a driver's variables; an expression's are sorted by name
    const char **variable_names; // an expression's
    size_t operand_count;
    const Curve *curve; // may be NULL
    bool integer, has_range;
    double range[2];
};

#endif
