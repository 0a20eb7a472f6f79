// A checked rig map. docs/map-format.md gives the meaning of each field. Names are resolved to indices.
#ifndef MAP_RIG_H
#define MAP_RIG_H

#include "expr/expr.h"

enum { NO_INDEX = -1 };

// A 3x4 matrix by columns.
typedef struct {
    double axis[3][3]; // axis[1] is Y
    double origin[3];
} Frame;

typedef enum { CONTROL_FLOAT, CONTROL_INT, CONTROL_BOOL } ControlType;

typedef struct {
    const char *name, *unit;
    const char *source; // may be NULL
    ControlType type;
    double min, max, default_value;
} Control;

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

typedef struct {
    const char *name;
    const Value *value;
} Property;

// In the order of rig_drives.
typedef enum {
    OUTPUT_NUMBER,
    OUTPUT_SHAPE_KEY,
    OUTPUT_HIDDEN,
    OUTPUT_MATERIAL,
    OUTPUT_LIGHT,
    OUTPUT_MODIFIER
} OutputKind;

typedef struct {
    const char *name, *unit;
    OutputKind kind;
    const char *owner, *item; // what it drives, by Blender's names; each may be NULL
    int property;             // that holds its value, and that nothing reads
} Output;

typedef enum { HANDLE_FREE, HANDLE_AUTO, HANDLE_VECTOR } Handle;

typedef struct {
    const Value *at[3];
    Handle handle; // free unless the path has Bezier points, and this is the first or last of one's three
} PathControl;

typedef struct {
    const Target *target;
    Frame inverse;
    const Value *strength;
    int *controls;
    size_t control_count;
} PathHook;

typedef struct {
    int control;
    double weight;
} PathWeight;

// A point of the tessellation. It has weights and a tilt if the path has control points, and else a place and
// a rotation.
typedef struct {
    double at[3], rotation[4], radius, tilt;
    PathWeight *weights;
    size_t weight_count;
} PathPoint;

typedef enum { TWIST_UNKNOWN, TWIST_Z_UP, TWIST_MINIMUM, TWIST_MINIMUM_CLOSED } Twist;

// A curve in its own space.
typedef struct {
    const char *name;
    bool is_closed;
    PathPoint *points;     // two or more, and not all in one place
    PathControl *controls; // none for a path that keeps its shape
    PathHook *hooks;
    Twist twist;
    int ends[4]; // two pairs of control points: an open path starts and ends heading from one to the other
    size_t point_count, control_count, hook_count;
} Path;

typedef enum {
    SETTING_FLAG,
    SETTING_CHOICE,
    SETTING_VALUE,
    SETTING_FRAME,
    SETTING_CURVE,
    SETTING_TARGETS
} SettingKind;

typedef struct {
    const char *name;
    SettingKind kind;
    double default_value;       // 0 or 1, an index into `choices`, or a number; frames default to identity
    const char *const *choices; // ends in NULL
} SettingSpec;

// What the reader must know of one type of constraint.
typedef struct {
    const char *type; // "DAMPED_TRACK"
    bool needs_target, may_take_target;
    bool needs_path, needs_corners;
    bool takes_pole;
    const char *angle_mark; // the numeric settings whose names hold this are in radians; NULL if none is
    const SettingSpec *settings;
    size_t setting_count;
} ConstraintSpec;

typedef struct {
    const Target *target;
    const Value *weight;
} WeightedTarget;

typedef struct {
    WeightedTarget *at;
    size_t count;
} TargetList;

// One vertex, a triangle, or with a normal a vertex group.
struct Vertices {
    const TargetList *points[3]; // each is the weighted mean of its targets' origins
    size_t point_count;          // 1 or 3
    const Target *mesh, *normal; // NULL where they do not count
};

typedef union {
    bool flag;
    int choice;
    const Value *value;
    const Frame *frame;
    const Curve *curve; // NULL if the map has none
    const TargetList *targets;
} Setting;

typedef enum {
    SPACE_WORLD,
    SPACE_POSE,
    SPACE_LOCAL,
    SPACE_LOCAL_WITH_PARENT,
    SPACE_LOCAL_OWNER_ORIENT,
    SPACE_CUSTOM,
} Space;

typedef struct {
    const ConstraintSpec *spec;
    const char *name;
    const char *place;                                 // bone "rod", constraint "Damped Track"
    const Target *target, *pole_target, *space_target; // each may be NULL
    Space owner_space, target_space;
    const Value *influence;
    const Setting *settings; // one for each of spec->settings, defaults filled in
    const Path *path;        // if the spec needs one; the target is then the curve's frame
    const double *corners;   // likewise: x, y and z of three or more
    size_t corner_count;
} Constraint;

typedef enum {
    INHERIT_FULL,
    INHERIT_FIX_SHEAR,
    INHERIT_ALIGNED,
    INHERIT_AVERAGE,
    INHERIT_NONE,
    INHERIT_NONE_LEGACY,
} InheritScale;

typedef struct {
    bool lock[3], limited[3];
    double limits[3][2], stiffness[3], stretch;
} IkJoint;

typedef enum { BBONE_ABSOLUTE, BBONE_RELATIVE, BBONE_TANGENT } BBoneHandle;

typedef enum {
    BBONE_EASE,
    BBONE_ROLL,
    BBONE_CURVE_X,
    BBONE_CURVE_Z,
    BBONE_SCALE_X, // and Y and Z
    BBONE_SETTING_COUNT = BBONE_SCALE_X + 3
} BBoneSetting;

typedef struct {
    int handle; // a bone, or NO_INDEX
    BBoneHandle handle_type;
    bool handle_is_bbone, takes_scale[3], takes_ease;
    const Value *rest[BBONE_SETTING_COUNT], *pose[BBONE_SETTING_COUNT];
} BBoneEnd;

typedef struct {
    int segments;
    bool scales_easing;
    BBoneEnd ends[2];
} BBone;

typedef struct {
    const char *name, *blender_name;
    bool is_object;
    bool is_unseen;       // nothing that is drawn hangs on it, other than through another bone
    int parent, armature; // each a lower index, or NO_INDEX
    Frame rest;
    double length;
    RotationMode rotation_mode;
    const Value *channels[CHANNEL_COUNT][4]; // defaults filled in; [3] is NULL where a channel has three
    Constraint *constraints;
    size_t constraint_count;

    bool connected, inherits_rotation, local_location;
    InheritScale inherit_scale;
    IkJoint ik;
    const BBone *bbone; // or NULL

    Frame parent_offset;
    const Target *parent_vertices; // NULL, or what stands in for the parent's frame
    bool parent_is_rig, use_relative_parent;
} Bone;

typedef struct {
    const char *name;
    int bone;
    Frame rest;
    bool is_rider; // an object, whose name also stands for its bone's deformation
    const char *blender_name;
} Socket;

typedef struct {
    const char *name;
    const char **materials; // one for each slot; NULL where this finish has none
} Finish;

typedef struct {
    const char **slots;
    Finish *finishes;
    size_t slot_count, finish_count;
    int default_finish; // NO_INDEX when there are no finishes
} Variants;

typedef struct {
    int control;
    const Curve *curve;                // x is the frame
    bool integer;                      // truncates toward zero
    double range[2];                   // as wide as float if the map gives none
    double *test_frames, *test_values; // what Blender shows
    size_t test_count;
} Track;

typedef struct {
    const char *name;
    double fps, start, end; // fps > 0; start <= end, in frames
    Track *tracks;          // at most one for each control
    size_t track_count;
} Sequence;

typedef struct {
    const char *name;
    int control;
    const char **links; // the parts that copy this one's opacity
    size_t link_count;
} Part;

typedef struct {
    Part *parts; // at least one, and none twice
    size_t part_count;
} PartGroup;

typedef struct {
    PartGroup *groups;
    size_t group_count;
    double fade_time; // seconds, never negative
    const char *file; // the .pose3.json that they came from, or NULL
} PartGroups;

typedef struct {
    const double *controls; // one for each control
    const double *deforms;  // twelve for each bone: 3x4 by rows
    const double *outputs;  // one for each output, NaN where the pose states none
} TestPose;

// A person's own check: at these controls, the bone takes the point `rest` to `place`. Metres, in rig space.
typedef struct {
    const char *name;
    const double *controls; // one for each control
    int bone;
    double rest[3], place[3];
    bool is_measured[3];
    double tolerance;
} OwnCheck;

// A person's own check of an output, in its unit.
typedef struct {
    const char *name;
    const double *controls; // one for each control
    int output;
    double value, tolerance; // the second is 0 for that of a test pose
} OutputCheck;

// A part of the Blender file that the export left out, so that the C does not move it.
typedef struct {
    const char *name, *reason;
} LeftOut;

typedef struct {
    const char *asset;
    const char *mesh; // may be NULL
    int blender_version[3];
    bool is_exported; // and not written by hand
    Frame world;
    Control *controls;
    Property *properties; // the map's, and then one for each output
    Output *outputs;
    Bone *bones;     // parents first, otherwise in the map's order
    Socket *sockets; // the map's, and then its riders
    Path *paths;
    size_t path_count;
    Variants variants;
    Sequence *sequences;
    PartGroups part_groups;
    TestPose *poses;
    TestPose *redrawn_poses; // where Blender did not repeat itself; they judge nothing
    size_t redrawn_count;
    OwnCheck *checks;
    OutputCheck *output_checks;
    size_t check_count, output_check_count, output_count;
    double blender_rounding; // metres that add to every position tolerance
    LeftOut *left_out;
    size_t left_out_count;
    size_t control_count, property_count, bone_count, socket_count, sequence_count, pose_count;
} Rig;

static inline bool is_blender_from(const Rig *rig, int major, int minor) {
    const int *version = rig->blender_version;
    return version[0] > major || (version[0] == major && version[1] >= minor);
}

#endif
