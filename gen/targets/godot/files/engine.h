// The little of Godot that the extension uses: one class of its own, and the setters of poses.
#ifndef GODOT_ENGINE_H
#define GODOT_ENGINE_H

#include <stdint.h>

#include "rigc_affine.h"

// Godot's Transform3D, in a build of single precision.
typedef struct {
    float rows[3][3], origin[3];
} GodotTransform;

// An argument or a result. A signature has a letter for each.
typedef union {
    bool flag;            // b
    int64_t whole;        // i
    double real;          // r
    GodotTransform frame; // t
    void *array;          // B, F or D: a packed array of bytes, floats or doubles, to change in place
} GodotValue;

enum { GODOT_MOST_ARGUMENTS = 8 };

typedef struct {
    const char *name, *signature;
    char result; // 'b', 't' or 0
    GodotValue (*call)(void *self, const GodotValue *arguments);
} GodotMethod;

// A RefCounted. Its state starts as zeros.
typedef struct {
    const char *name;
    size_t state_size;
    void (*release)(void *self);
    const GodotMethod *methods; // a NULL name ends them
} GodotClass;

// The library registers this when Godot loads it.
extern const GodotClass godot_class;

// The items of an array, or NULL if it has fewer than `count`.
double *godot_doubles(void *array, size_t count);
uint8_t *godot_bytes(void *array, size_t count);
float *godot_floats(void *array, size_t count);

// Both take an object's instance ID, and do nothing once that is freed.
void godot_place_node(int64_t node, const GodotTransform *transform);
void godot_pose_joint(int64_t skeleton, int64_t joint, rig_rigid pose, const rig_vec3 *scale);

#endif
