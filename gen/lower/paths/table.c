#include "lower/paths/table.h"

#include <math.h>

#include "rigc_math.h"
#include "rigc_shape_table.h"

enum { MOST_CELLS_A_KNOT = 4 };

// A segment with less of the length than this could not be told from none in float.
#define LEAST_SHARE 1e-7

void table_add(PathTable *table, const char *label, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t label_count = table->count;
        ARENA_PUSH(table->arena, table->labels, label_count, i == 0 ? label : NULL);
        ARENA_PUSH(table->arena, table->numbers, table->count, numbers[i]);
    }
}

static size_t segment_count(const Path *path) {
    return path->point_count - !path->is_closed;
}

static const PathPoint *segment_end(const Path *path, size_t segment) {
    return &path->points[(segment + 1) % path->point_count];
}

static double segment_length(const Path *path, size_t segment) {
    const double *a = path->points[segment].at, *b = segment_end(path, segment)->at;
    return sqrt((b[0] - a[0]) * (b[0] - a[0]) + (b[1] - a[1]) * (b[1] - a[1]) +
                (b[2] - a[2]) * (b[2] - a[2]));
}

double path_length(const Path *path) {
    double length = 0;
    for (size_t i = 0; i < segment_count(path); i++)
        length += segment_length(path, i);
    return length;
}

// The angle between two unit quaternions, once `to` is negated if that brings it nearer.
static double align(const double *from, double *to) {
    double dot = 0, apart = 0, together = 0;
    for (int i = 0; i < 4; i++)
        dot += from[i] * to[i];
    for (int i = 0; i < 4; i++) {
        if (dot < 0) to[i] = -to[i];
        apart += (to[i] - from[i]) * (to[i] - from[i]);
        together += (to[i] + from[i]) * (to[i] + from[i]);
    }
    return 2 * rig_atan2(sqrt(apart), sqrt(together));
}

typedef struct {
    PathPoint from, to;
    double angle, start, width; // the last two are fractions of the length
} Segment;

static void add_knot(PathTable *table, const Segment *segment, double share, double pieces, double scale) {
    double angle = segment->angle, row[RIG_KNOT_SIZE];
    double from = angle > 1e-9 ? rig_sin((1 - share) * angle) / rig_sin(angle) : 1 - share;
    double to = angle > 1e-9 ? rig_sin(share * angle) / rig_sin(angle) : share;
    row[RIG_KNOT_FRACTION] = segment->start + share * segment->width;
    row[RIG_KNOT_RATE] = pieces / segment->width;
    row[RIG_KNOT_BEND] = angle * angle / (6 * pieces * pieces);
    for (int i = 0; i < 4; i++)
        row[RIG_KNOT_SPOT + i] = from * segment->from.rotation[i] + to * segment->to.rotation[i];
    for (int i = 0; i < 3; i++)
        row[RIG_KNOT_SPOT + RIG_SPOT_PLACE + i] =
            scale * ((1 - share) * segment->from.at[i] + share * segment->to.at[i]);
    row[RIG_KNOT_SPOT + RIG_SPOT_RADIUS] = (1 - share) * segment->from.radius + share * segment->to.radius;
    table_add(table, "knot", row, RIG_KNOT_SIZE);
}

// A segment that turns far is cut into pieces. Returns the least width of any.
static double add_knots(PathTable *table, const Path *path, double scale) {
    double length = path_length(path), narrowest = 1;
    Segment segment = {.to = path->points[0]};
    for (size_t i = 0; i < segment_count(path); i++) {
        double width = segment_length(path, i) / length;
        if (width < LEAST_SHARE) continue;
        segment = (Segment){segment.to, *segment_end(path, i), 0, segment.start + segment.width, width};
        segment.angle = align(segment.from.rotation, segment.to.rotation);
        int pieces = 1 + (int)(segment.angle / RIG_PATH_WIDEST_BEND);
        for (int piece = 0; piece < pieces; piece++)
            add_knot(table, &segment, (double)piece / pieces, pieces, scale);
        narrowest = fmin(narrowest, width / pieces);
    }
    add_knot(table, &segment, 1, 1, scale);
    table->numbers[table->count - RIG_KNOT_SIZE + RIG_KNOT_FRACTION] = 2;
    return narrowest;
}

PathTable path_table(const Path *path, double scale, Arena *arena) {
    PathTable table = {.arena = arena};
    double heading[RIG_PATH_HEADING_SIZE] = {[RIG_PATH_IS_CLOSED] = path->is_closed};
    table_add(&table, NULL, heading, COUNT_OF(heading));
    double narrowest = add_knots(&table, path, scale);

    size_t first_cell = table.count, knot = RIG_PATH_HEADING_SIZE, knots = first_cell / RIG_KNOT_SIZE;
    size_t cells = (size_t)fmin(ceil(1 / narrowest), (double)(MOST_CELLS_A_KNOT * knots));
    for (size_t cell = 0; cell <= cells; cell++) { // the last is for a fraction of exactly 1
        while (table.numbers[knot + RIG_KNOT_SIZE + RIG_KNOT_FRACTION] <= (double)cell / (double)cells)
            knot += RIG_KNOT_SIZE;
        table_add(&table, cell == 0 ? "cells" : NULL, &(double){(double)knot}, 1);
    }
    table.numbers[RIG_PATH_CELL_COUNT] = (double)cells;
    table.numbers[RIG_PATH_FIRST_CELL] = (double)first_cell;
    table.numbers[RIG_PATH_SIZE] = (double)table.count;
    return table;
}

size_t shape_control_count(const Path *path) {
    return path->control_count ? path->control_count : path->point_count;
}

PathTable shape_table(const Path *path, Arena *arena) {
    static const double twists[] = {[TWIST_UNKNOWN] = RIG_TWIST_UNKNOWN,
                                    [TWIST_Z_UP] = RIG_TWIST_LEVEL,
                                    [TWIST_MINIMUM] = RIG_TWIST_LEAST,
                                    [TWIST_MINIMUM_CLOSED] = RIG_TWIST_CLOSING};
    PathTable table = {.arena = arena};
    double heading[RIG_SHAPE_HEADING_SIZE] = {[RIG_PATH_IS_CLOSED] = path->is_closed,
                                              [RIG_PATH_IS_SHAPE] = 1,
                                              [RIG_SHAPE_CONTROLS] = (double)shape_control_count(path),
                                              [RIG_SHAPE_POINT_COUNT] = (double)path->point_count,
                                              [RIG_SHAPE_TWIST] = twists[path->twist]};
    for (size_t i = 0; i < COUNT_OF(path->ends); i++)
        heading[RIG_SHAPE_ENDS + i] = path->ends[i];
    table_add(&table, NULL, heading, COUNT_OF(heading));
    for (size_t i = 0; i < path->point_count; i++) {
        const PathPoint *point = &path->points[i];
        size_t terms = path->control_count ? point->weight_count : 1;
        double row[] = {point->radius, rig_sin(point->tilt / 2), rig_cos(point->tilt / 2), (double)terms};
        table_add(&table, "point", row, COUNT_OF(row));
        for (size_t k = 0; k < terms; k++) {
            PathWeight term = path->control_count ? point->weights[k] : (PathWeight){(int)i, 1};
            table_add(&table, NULL, (double[]){term.control, term.weight}, 2);
        }
    }
    table.numbers[RIG_PATH_SIZE] = (double)table.count;
    return table;
}
