// A rig's pose for given controls, and the forms in which `rigc eval` prints it.
#ifndef CLI_POSE_H
#define CLI_POSE_H

#include "lower/program.h"

// A bone, or a rider with the bone that it rides on.
typedef struct {
    const char *name;
    size_t bone;
    const Frame *rest;
    double length;
} PoseRow;

typedef struct {
    const Program *program;
    PoseRow *rows;
    size_t row_count;
    double *controls; // the defaults at first
    double *values;   // of the IR
} PoseNumbers;

PoseNumbers pose_new(const Program *program, Arena *arena);
void pose_evaluate(PoseNumbers *pose);

void pose_print_table(const PoseNumbers *pose, Arena *arena);
void pose_print_json(const PoseNumbers *pose, Arena *arena);

// The first column is one control's value.
void pose_print_csv_header(const PoseNumbers *pose, size_t control, Arena *arena);
void pose_print_csv_row(const PoseNumbers *pose, size_t control);

#endif
