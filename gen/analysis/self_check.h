// The self-test without a C compiler: the runtime's own comparison, on the tables that would be emitted
// and on poses computed from the IR. self_check.c is compiled in both precisions.
#ifndef ANALYSIS_SELF_CHECK_H
#define ANALYSIS_SELF_CHECK_H

#include "analysis/expected.h"
#include "support/text.h"

typedef struct {
    bool passes;
    const char *lines;              // this rig's lines of the self-test, each with its newline
    double position_gap, angle_gap; // the worst of any bone in any pose; metres and radians

    // What is to blame for a failure. There is no bone if an output or a sequence is, or if there was nothing
    // to test.
    int bone;
    const Output *output;
    const Sequence *sequence;
    const OwnCheck *own_check; // NULL if a pose is
    const double *controls;
    double position_error, angle_error; // metres and radians
    double output_value, output_expected, output_tolerance;
} CheckResult;

static inline bool check_has_culprit(const CheckResult *result) {
    return result->bone != NO_INDEX || result->output || result->sequence;
}

static inline const char *culprit_noun(const CheckResult *result) {
    return result->output ? "output" : result->sequence ? "sequence" : "bone";
}

static inline const char *culprit_name(const CheckResult *result, const Rig *rig) {
    if (result->output) return result->output->name;
    return result->sequence ? result->sequence->name : rig->bones[result->bone].name;
}

// Against these poses and the map's own checks.
CheckResult check_program(const Program *program, PoseList poses, Arena *arena);
CheckResult check_program_f32(const Program *program, PoseList poses, Arena *arena);

#endif
