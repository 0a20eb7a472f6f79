/* Poses an engine's skeleton from a rig. The skeleton may have another order, other local axes, extra
 * joints and other proportions. Its reference pose stands for the rig's rest pose, and its roots are placed
 * in rig space, in the engine's axes and unit. */
#ifndef RIGC_LINK_H
#define RIGC_LINK_H

#include "rigc_instance.h"
#include "rigc_skeleton.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Zeroes, or a NULL pointer, give the defaults. The lists hold names and end in NULL. */
typedef struct {
    bool strict;                        /* even a bone that never moves must have a joint */
    bool translate_all;                 /* turns "rotation only" off */
    const char *const *use_translation; /* take translation from the rig; NULL for the bones that slide */
    const char *const *from_mesh;       /* always keep the reference pose's translation */
    bool allow_missing;                 /* link although a moving bone has no joint */
    bool any_size;                      /* link although the skeleton is far larger or smaller than the rig */
} rig_link_options;

/* One for each joint. */
typedef struct {
    int track;       /* the rig's bone, or -1 for a joint that stays in its reference pose */
    int rider;       /* the socket of the rider that the joint stands for, whose bone is its track; or -1 */
    bool translates; /* its translation comes from the rig */

    /* Internal. */
    int in_order;        /* entry i has the ith joint of an order that puts parents first */
    int anchor;          /* the nearest joint above it that has a track, or -1 */
    rig_quat turn;       /* the reference pose in the skeleton's space: its rotation, */
    rig_real bind[12];   /* its matrix, */
    rig_real unbind[12]; /* and the inverse of that */
    rig_vec3 head;       /* where the rig has the bone or rider at rest, in the engine's coordinates */
} rig_link_entry;

typedef enum {
    RIG_LINK_OK,
    RIG_LINK_BAD_ARGUMENT,  /* a NULL pointer, or too few entries */
    RIG_LINK_BAD_JOINT,     /* names[0] has a bad parent, is in a cycle, or has a flat or non-finite pose */
    RIG_LINK_MISSING_JOINT, /* the skeleton lacks the bone names[0] */
    RIG_LINK_COLLISION,     /* names[0] cannot be told from names[1] */
    RIG_LINK_UNKNOWN_NAME,  /* names[0] is on one of the lists, but is no bone or rider */
    RIG_LINK_WRONG_SIZE     /* `size` is 3 or more, or a third or less; names[0] is the rig */
} rig_link_status;

typedef struct {
    const rig_def *rig; /* NULL after a failure */
    rig_skeleton skeleton;
    const rig_link_entry *entries;
    const char *names[2]; /* what a failure is about; NULL where unused */
    rig_real size;        /* of the skeleton, as a multiple of the rig's */
    bool is_rigid;        /* internal: neither the rig nor the skeleton shears or mirrors */
} rig_link;

#define rig_link_build RIG_LINK_NAME(rig_link_build)
#define rig_link_apply RIG_LINK_NAME(rig_link_apply)
#define rig_pin_error RIG_LINK_NAME(rig_pin_error)

/* The joints and `entries` must outlive the link. Any number of instances and threads may share it. */
rig_link_status rig_link_build(rig_link *link, const rig_def *rig, const rig_skeleton *skeleton,
                               const rig_link_options *options, rig_link_entry *entries, size_t entry_count);

/* Writes each joint's transform relative to its parent, as of the instance's last update. False, with
 * nothing written, for too few `locals`, a failed link, or an instance of another rig. */
bool rig_link_apply(const rig_link *link, const rig_instance *instance, rig_transform *locals,
                    size_t local_count);

/* The farthest that a tracked bone is from one of its pins when the engine composes `locals`, in metres.
 * Pins on bones that the skeleton lacks are left out. -1 for too few `locals`, a failed link, or a result
 * that is not finite. */
rig_real rig_pin_error(const rig_link *link, const rig_transform *locals, size_t local_count);

#ifdef __cplusplus
}
#endif

#endif
