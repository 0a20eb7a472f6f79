// Maps written in C strings, lowered and posed.
#ifndef TESTS_SUPPORT_POSING_H
#define TESTS_SUPPORT_POSING_H

#include "lower/lower.h"
#include "support/quoted_map.h"

// Takes the members of a map, as read_clean_map does. The caller frees the program's graph.
const Program *lower_quoted(Messages *messages, const char *members, bool optimise);

size_t operation_count(const Program *program);

// Where a bone's rigid deformation takes a point.
void pose_point(const Program *program, const double *controls, size_t bone, const double point[3],
                double out[3]);

#endif
