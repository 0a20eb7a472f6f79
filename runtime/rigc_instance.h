/* One machine in a game: its controls, its pose and its place in the world, in storage that the caller owns.
 * Instances share nothing that changes, so each may live on a thread of its own. A function that returns
 * false has changed nothing. */
#ifndef RIGC_INSTANCE_H
#define RIGC_INSTANCE_H

#include "rigc_def.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Read any field. Write only controls[i], as sequences do, and keep it finite. */
typedef struct {
    const rig_def *rig;
    rig_real *controls;
    rig_rigid *deform;   /* each bone's, as of the last update */
    rig_real *matrices;  /* the same with scale; NULL if the rig has none */
    rig_real *outputs;   /* rig->output_count of them, as of the last update */
    rig_rigid placement; /* takes rig space to the world, which has the same axes and unit */
    int variant;         /* an index into rig->variants, or -1 if there are none */
    rig_real *evaluated; /* internal: the controls at the last update */
    rig_ray *rays;       /* internal: room for the probes' */
} rig_instance;

typedef enum { RIG_SPACE_REST, RIG_SPACE_POSED, RIG_SPACE_WORLD } rig_space;

/* Where a hitch takes hold of a rig: at a socket, a bone or the origin of rig space. */
typedef enum { RIG_AT_ORIGIN, RIG_AT_SOCKET, RIG_AT_BONE } rig_mount_kind;
typedef struct {
    rig_mount_kind kind;
    int index;
} rig_mount;

/* Internal: what <ASSET>_INSTANCE_SIZE and rig_instance_size give. */
#define RIG_INSTANCE_REALS(controls, outputs, probes, bones, scaled)                                         \
    (2 * (controls) + (outputs) + 6 * (probes) + (bones) * ((scaled) ? 19 : 7))

#define rig_instance_size RIG_LINK_NAME(rig_instance_size)
#define rig_instance_init RIG_LINK_NAME(rig_instance_init)
#define rig_instance_set RIG_LINK_NAME(rig_instance_set)
#define rig_instance_set_named RIG_LINK_NAME(rig_instance_set_named)
#define rig_instance_update RIG_LINK_NAME(rig_instance_update)
#define rig_instance_set_variant RIG_LINK_NAME(rig_instance_set_variant)
#define rig_instance_place RIG_LINK_NAME(rig_instance_place)
#define rig_instance_bone RIG_LINK_NAME(rig_instance_bone)
#define rig_instance_socket RIG_LINK_NAME(rig_instance_socket)
#define rig_instance_hitch RIG_LINK_NAME(rig_instance_hitch)
#define rig_find_mount RIG_LINK_NAME(rig_find_mount)
#define rig_instance_tow RIG_LINK_NAME(rig_instance_tow)

/* The reals of storage that an instance needs; 0 for a NULL rig. */
size_t rig_instance_size(const rig_def *rig);

/* Starts at the origin, posed by the default controls. A NULL or empty `variant` is the default one. False
 * for a NULL rig, short storage, or a variant that is unknown or lacks a material. */
bool rig_instance_init(rig_instance *instance, const rig_def *rig, const char *variant, rig_real *storage,
                       size_t storage_count);

/* False for an unknown control or a value that is not finite. */
bool rig_instance_set(rig_instance *instance, int control, rig_real value);
bool rig_instance_set_named(rig_instance *instance, const char *control, rig_real value);

/* Evaluates the rig if a control has changed, and returns whether it did. */
bool rig_instance_update(rig_instance *instance);

/* Takes a name as rig_instance_init does. rig_instance_dress also gives the materials. */
bool rig_instance_set_variant(rig_instance *instance, const char *variant);

/* Normalises the rotation. False if that is zero, or if a number is not finite. */
bool rig_instance_place(rig_instance *instance, rig_rigid placement);

/* A frame as of the last update, without its scale. False for a bad index. */
bool rig_instance_bone(const rig_instance *instance, int bone, rig_space space, rig_rigid *frame);
bool rig_instance_socket(const rig_instance *instance, int socket, rig_space space, rig_rigid *frame);

/* Places `implement` so that the frame of its `coupling` lies on the frame of the carrier's `mount`. Each
 * names a socket or, failing that, a bone. With a NULL coupling the implement's origin goes on the mount,
 * and it faces as the carrier does while the mount is at rest. Call it again after each update. */
bool rig_instance_hitch(rig_instance *implement, const char *coupling, const rig_instance *carrier,
                        const char *mount);

/* The socket of this name or, failing that, the bone; for NULL, the origin. With neither, its index is -1. */
rig_mount rig_find_mount(const rig_def *rig, const char *name);

/* Hitches likewise, and then turns the implement about the mount by `swing`, which is normalised. That is in
 * the carrier's axes as the mount carries them, so a turn about Z is a yaw, whatever the mount's own axes.
 * False for a bad index, or a swing that is zero or not finite. */
bool rig_instance_tow(rig_instance *implement, rig_mount coupling, const rig_instance *carrier,
                      rig_mount mount, rig_quat swing);

#ifdef __cplusplus
}
#endif

#endif
