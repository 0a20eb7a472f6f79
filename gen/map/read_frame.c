#include <math.h>

#include "map/reader.h"

// How far the axes' dot products may be from a rotation's. Blender's own are off by up to about 2e-4,
// and axes written with three decimals by 2e-3.
static const double rotation_tolerance = 3e-3;

// The least volume of the box of the three axes, once each has unit length.
static const double least_volume = 1e-6;

// Beyond these, products of frames leave the range of single precision.
static const double largest_entry = 1e9, shortest_axis = 1e-9;

static const Frame identity = {.axis = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

static double dot(const double *a, const double *b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void cross(const double *a, const double *b, double *out) {
    for (int i = 0; i < 3; i++)
        out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
}

static void normalise(double *v) {
    double length = sqrt(dot(v, v));
    for (int i = 0; i < 3; i++)
        v[i] /= length;
}

static double determinant(const Frame *frame) {
    double normal[3];
    cross(frame->axis[0], frame->axis[1], normal);
    return dot(normal, frame->axis[2]);
}

static void read_column(Node node, double *column) {
    node_numbers(node, column, 3);
    if (dot(column, column) > largest_entry * largest_entry)
        node_error(node, "too large; the limit is a length of %g", largest_entry);
}

// False if the node is absent or holds a mistake.
static bool read_columns(Node node, Frame *frame) {
    static const char *const keys[] = {"x", "y", "z"};
    *frame = identity;
    size_t errors_before = node.diag->error_count;
    Object object;
    if (!object_open(&object, node)) return false;
    read_column(object_optional(&object, "origin"), frame->origin);
    for (int i = 0; i < 3; i++)
        read_column(object_optional(&object, keys[i]), frame->axis[i]);
    object_close(&object);
    return node.diag->error_count == errors_before;
}

Frame read_frame(Node node) {
    Frame frame;
    if (!read_columns(node, &frame)) return frame;
    double volume = fabs(determinant(&frame));
    for (int i = 0; i < 3; i++) {
        double length = sqrt(dot(frame.axis[i], frame.axis[i]));
        volume = length < shortest_axis ? 0 : volume / length;
    }
    if (volume < least_volume)
        node_error(node, "the frame cannot be inverted: an axis is zero, or the three lie in one plane");
    return frame;
}

static bool check_rotation(Node node, const Frame *frame) {
    for (int i = 0; i < 3; i++) {
        double square = dot(frame->axis[i], frame->axis[i]);
        if (fabs(square - 1) <= rotation_tolerance) continue;
        node_error(node, "the frame is not a rotation: its %c axis has length %g, not 1", "xyz"[i],
                   sqrt(square));
        return false;
    }
    for (int i = 0; i < 3; i++) {
        int next = (i + 1) % 3;
        if (fabs(dot(frame->axis[i], frame->axis[next])) <= rotation_tolerance) continue;
        node_error(node, "the frame is not a rotation: its %c and %c axes are not perpendicular", "xyz"[i],
                   "xyz"[next]);
        return false;
    }
    if (determinant(frame) > 0) return true;
    node_error(node, "the frame is not a rotation: it is mirrored; reverse one axis");
    return false;
}

static bool has_few_decimals(const Frame *frame) {
    for (int i = 0; i < 9; i++) {
        double scaled = frame->axis[i / 3][i % 3] * 1e4;
        if (fabs(scaled - round(scaled)) > 1e-9) return false;
    }
    return true;
}

// Blender's frames are kept as they are, because Blender poses with their small errors. One written with
// at most four decimals was rounded by a person, and is squared up about its Y axis.
Frame read_rotation_frame(Node node) {
    Frame frame;
    if (!read_columns(node, &frame) || !check_rotation(node, &frame) || !has_few_decimals(&frame))
        return frame;
    normalise(frame.axis[1]);
    cross(frame.axis[0], frame.axis[1], frame.axis[2]);
    normalise(frame.axis[2]);
    cross(frame.axis[1], frame.axis[2], frame.axis[0]);
    for (int i = 0; i < 9; i++)
        frame.axis[i / 3][i % 3] += 0.0; // no negative zeros
    return frame;
}
