// What the commands share of running the pipeline, and of reporting its check.
#ifndef CLI_COMPILATION_H
#define CLI_COMPILATION_H

#include "pipeline.h"

// Reads, lowers and polishes the map at `path`, which messages call `shown_as`. Free it whatever the result.
bool compile_map(Compilation *compilation, const char *path, const char *shown_as);

// Runs the stages that are left, and hands the files over.
Emitted compilation_emit(Compilation *compilation);

// Runs the self-test on the IR. A map with nothing to test passes with a warning. A failure is reported with
// the self-test's lines, and as a warning if it is `tolerated`; only otherwise is the result false.
bool compilation_check(Compilation *compilation, bool tolerated);

// Says how far the rig is from the poses that the exporter drew again, if there are any.
void report_redrawn_poses(Compilation *compilation);

// Says why a self-test failed.
void report_mismatch(Compilation *compilation, bool tolerated);

// Says so if the check found that the rig holds only in double.
void report_float_fault(Compilation *compilation, bool tolerated);

// Prints the self-test's lines, with a question mark for each byte that could steer a terminal.
void print_lines(const char *lines);

// Adds each line of `lines` to the last message.
void note_lines(Diag *diag, const char *lines);

// One value for each control.
double *default_controls(const Rig *rig, Arena *arena);

#endif
