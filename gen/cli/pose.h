// A rig's pose for given controls, and the forms in which `rigc eval` prints it.
#ifndef CLI_POSE_H
#define CLI_POSE_H

#include "lower/lower.h"

typedef struct {
    const Program *program;
    double *controls; // the defaults at first
    double *values;   // of the IR
} Pose;

Pose pose_new(const Program *program, Arena *arena);
void pose_evaluate(Pose *pose);

void pose_print_table(const Pose *pose, Arena *arena);
void pose_print_json(const Pose *pose, Arena *arena);

// The first column is one control's value.
void pose_print_csv_header(const Pose *pose, size_t control, Arena *arena);
void pose_print_csv_row(const Pose *pose, size_t control);

#endif
