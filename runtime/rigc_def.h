/* What a compiled rig says about itself. Generated code fills these constant tables.
 * Lengths are metres, and frames are in rig space. */
#ifndef RIGC_DEF_H
#define RIGC_DEF_H

#include "rigc_status.h"
#include "rigc_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Internal. A string in a section of its own, which the linker can drop. Unoptimised, gcc would put a plain
 * literal with the constants of the code. */
#define RIG_TEXT(literal) ((const char[]){literal})

/* The reals in a matrix: 3x4, by rows. */
enum { RIG_MATRIX_SIZE = 12 };

typedef struct {
    const char *name;
    const char *unit;  /* "deg", "m", "rad" or "1" */
    rig_real min, max; /* for sliders: controls are never clamped */
    rig_real default_value;
} rig_control;

/* What an output sets in Blender, and so what its `owner` and `item` name. */
typedef enum {
    RIG_DRIVES_NOTHING,   /* a measurement; either name may be NULL */
    RIG_DRIVES_SHAPE_KEY, /* an object, and its shape key */
    RIG_DRIVES_HIDDEN,    /* an object, and the setting that hides it unless the output is 0 */
    RIG_DRIVES_MATERIAL,  /* a material, and its setting */
    RIG_DRIVES_LIGHT,     /* a light's object, and its setting */
    RIG_DRIVES_MODIFIER   /* an object, and the setting of one of its modifiers */
} rig_drives;

typedef struct {
    const char *name;
    const char *unit; /* as a control's */
    rig_drives drives;
    const char *owner, *item;
} rig_output;

typedef struct {
    const char *name;
    int parent;  /* a lower index, or -1 */
    bool slides; /* its head can move in its parent's frame */
    rig_rigid rest;
    rig_real length;          /* from the head to the tail, along the rest frame's Y */
    rig_real ik_reach;        /* the length of the longest IK chain that moves it, or 0 */
    const char *blender_name; /* NULL if it is `name` */
    bool is_object;
    bool needs_joint; /* it moves, and nothing else in a skeleton would carry what hangs on it */
} rig_bone;

/* A frame that a bone carries. A rider is an object that moves with its bone, and so shares that bone's
 * deformation. Riders follow the other sockets. */
typedef struct {
    const char *name;
    int bone;
    rig_rigid rest;
    bool is_rider;
    const char *blender_name; /* NULL if it is `name` */
} rig_socket;

/* A point that moves with `carrier` and holds `bone`: by its head if `axis` is zero, otherwise on the
 * line from its head along that unit vector. Both are given as they stand at rest. */
typedef struct {
    int bone;
    int carrier; /* -1 for a point fixed in rig space */
    rig_vec3 point, axis;
} rig_pin;

typedef struct {
    rig_vec3 origin, direction; /* the second of unit length */
} rig_ray;

/* The height that says that a probe meets nothing. */
#define RIG_NO_GROUND (-RIG_R(1e9))

/* A ray that looks for the ground, and the controls that tell the rig what it meets. */
typedef struct {
    int bone;          /* the one that the ground holds */
    int height;        /* takes the hit's coordinate along `axis` */
    int axis;          /* of rig space: 2, which is Z, for a ray that points down */
    int normal[3];     /* take the ground's normal in rig space; -1 if the rig does not read it */
    rig_real reach;    /* a hit that is farther away does not count */
    bool looks_behind; /* the nearest hit counts, ahead or behind */
} rig_probe;

typedef struct {
    const char *name;
    const char *const *materials; /* one for each of the rig's slots; NULL where it has none */
} rig_variant;

/* Internal, as is rig_track. */
typedef enum { RIG_ROUND_NEVER, RIG_ROUND_NEAREST, RIG_ROUND_TOWARD_ZERO } rig_rounding;

typedef struct {
    int control;
    const rig_real *curve;
    rig_rounding rounding;
    bool is_limited;
    rig_real min, max;
} rig_track;

typedef struct {
    const char *name;
    rig_real duration; /* seconds */
    rig_real fps, first_frame;
    const rig_track *tracks;
    int track_count;
} rig_sequence;

/* A group's members stand together in the table, each followed by the parts linked to it. A name may
 * be in several rows, which then share one opacity. */
typedef struct {
    const char *name;
    int group;
    int owner;   /* the part whose opacity it copies, or -1 for a member of the group */
    int control; /* chooses a member; -1 for a linked part */
    int first;   /* the first row of this name */
} rig_part;

typedef struct {
    const char *name;
    const char *mesh; /* may be NULL */
    void (*evaluate)(const rig_real *controls, rig_rigid *deform);
    void (*evaluate_scaled)(const rig_real *controls, rig_real *matrices);       /* NULL if nothing scales */
    rig_status (*evaluate_outputs)(const rig_real *controls, rig_real *outputs); /* NULL if there are none */
    void (*evaluate_rays)(const rig_real *controls, rig_ray *rays);              /* NULL without probes */
    const rig_control *controls;
    const rig_output *outputs;
    const rig_bone *bones;
    const rig_socket *sockets;
    const rig_pin *pins;
    const rig_probe *probes;
    const char *const *slots;
    const rig_variant *variants;
    const rig_sequence *sequences;
    const rig_part *parts;
    int control_count, output_count, bone_count, socket_count, pin_count, probe_count;
    int slot_count, variant_count, sequence_count, part_count;
    int default_variant; /* -1 if there are none */
    rig_real fade_time;  /* seconds that a part takes to appear */
} rig_def;

#define rig_find_asset RIG_LINK_NAME(rig_find_asset)
#define rig_find_control RIG_LINK_NAME(rig_find_control)
#define rig_find_output RIG_LINK_NAME(rig_find_output)
#define rig_find_bone RIG_LINK_NAME(rig_find_bone)
#define rig_find_socket RIG_LINK_NAME(rig_find_socket)
#define rig_find_sequence RIG_LINK_NAME(rig_find_sequence)
#define rig_find_variant RIG_LINK_NAME(rig_find_variant)
#define rig_default_controls RIG_LINK_NAME(rig_default_controls)
#define rig_evaluate_matrices RIG_LINK_NAME(rig_evaluate_matrices)

/* Searches a list that ends in NULL, such as rigc_all_rigs. NULL if no rig has that name. */
const rig_def *rig_find_asset(const rig_def *const *rigs, const char *name);

/* The index of the one with exactly this name, or -1. For a rider, rig_find_bone gives the bone that it rides
 * on, which has its deformation, and rig_find_socket gives its own frame. */
int rig_find_control(const rig_def *rig, const char *name);
int rig_find_output(const rig_def *rig, const char *name);
int rig_find_bone(const rig_def *rig, const char *name);
int rig_find_socket(const rig_def *rig, const char *name);
int rig_find_sequence(const rig_def *rig, const char *name);
int rig_find_variant(const rig_def *rig, const char *name);

/* Writes rig->control_count values. */
void rig_default_controls(const rig_def *rig, rig_real *controls);

/* Writes each bone's deformation, scale included: RIG_MATRIX_SIZE reals a bone. */
void rig_evaluate_matrices(const rig_def *rig, const rig_real *controls, rig_real *matrices);

#ifdef __cplusplus
}
#endif

#endif
