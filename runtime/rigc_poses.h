/* What a rig is tested against, and how it did. Lengths are metres in rig space, and angles radians. */
#ifndef RIGC_POSES_H
#define RIGC_POSES_H

#include "rigc_def.h"

/* Internal. A person's own check: at these controls, a point that rides on a bone is at a place. */
typedef struct {
    const char *name;
    const rig_real *controls;
    int bone;
    rig_vec3 rest, place;
    bool is_measured[3]; /* by axis */
    rig_real tolerance;
} rig_check;

/* Internal. The value that Blender gives a control at one moment of a sequence. */
typedef struct {
    int sequence, track;
    rig_real seconds, value, tolerance;
} rig_sample;

/* Internal. The value that an output has at these controls, by a test pose or by a person's own check. */
typedef struct {
    const char *check; /* its name, or NULL for a test pose */
    const rig_real *controls;
    int output;
    rig_real value, tolerance;
} rig_reading;

struct rig_verdict;

/* <asset>_test_poses, defined in <asset>.poses.c. */
typedef struct rig_poses {
    const rig_def *rig;
    int count;
    const rig_real *controls; /* rig->control_count a pose */

    /* Internal. For each pose and bone, the deformation's quaternion (7 floats in all) or its 3x3 by rows
     * (12), and then the posed head. */
    const float *expected;
    int floats_per_bone;

    const rig_check *checks;
    int check_count;
    rig_real rounding; /* Blender's own, in a very large machine; it adds to every position tolerance */

    const rig_sample *samples;
    size_t sample_count;
    /* rig_track_sample, which a rig without samples need not link */
    rig_real (*play)(const rig_sequence *sequence, int track, rig_real seconds);

    const rig_reading *readings;
    size_t reading_count;
    /* rig_verdict_outputs with room for this rig's outputs; NULL without readings */
    void (*judge_outputs)(struct rig_verdict *verdict, const struct rig_poses *poses);
} rig_poses;

/* An error that is not a number is given as the largest rig_real. */
typedef struct {
    rig_real position, angle;
} rig_deviation;

typedef struct rig_verdict {
    rig_deviation error;        /* the worst against Blender's poses, but for the bones that IK moves */
    rig_deviation ik_error;     /* the worst of those */
    rig_real check_error;       /* the farthest that one of the map's own checks is from its place */
    int worst_bone, worst_pose; /* where the error is largest for its tolerance; -1 if there is none */
    int failed_checks;
    size_t failed_samples; /* of the sequences */
    size_t failed_outputs; /* their values in the poses and in the checks */

    /* Internal. The largest errors over their tolerances, which pass below 1, and that of the check itself.
     */
    rig_real excess, check_excess, worst_check_error;
    int worst_check;
    const rig_sample *worst_sample;   /* NULL unless one fails */
    const rig_reading *worst_reading; /* likewise */
    rig_real output_excess, worst_output_value;
} rig_verdict;

#endif
