// A checked rig map. docs/map-format.md gives the meaning of each field. Names are resolved to indices.
#ifndef MAP_RIG_H
#define MAP_RIG_H

#include "map/rig_bones.h"

typedef enum { CONTROL_FLOAT, CONTROL_INT, CONTROL_BOOL } ControlType;

typedef struct {
    const char *name, *unit;
    const char *source; // may be NULL
    ControlType type;
    double min, max, default_value;
} Control;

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
