// Part of rig.h: bones, their constraints, and the paths and vertices that those read.
#ifndef MAP_RIG_BONES_H
#define MAP_RIG_BONES_H

#include "map/rig_values.h"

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

#endif
