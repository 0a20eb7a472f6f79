// The extension's class: it poses any number of machines of one rig, and moves the nodes and joints that
// follow their bones. The scripts own the controls, outputs and opacities, machine after machine.
// ASSET is the rig's prefix, and CLASS_NAME a string.
#include <stdlib.h>

#include "rigc_ground.h"
#include "transforms.h"

#define JOIN(a, b) a##b
#define EXPANDED_JOIN(a, b) JOIN(a, b)
#define OF_ASSET(suffix) EXPANDED_JOIN(ASSET, suffix)

static const rig_def *const rig = &OF_ASSET(_rig);
static const rig_batch_def *const layout = &OF_ASSET(_batch_layout);
static const rig_affine identity = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};

typedef enum { FOLLOWS_AS_MESH, FOLLOWS_AS_FRAME, FOLLOWS_AS_JOINT } FollowerKind;

typedef struct {
    FollowerKind kind;
    int64_t object, joint, machine, bone;
    rig_affine rest;
    double last[RIG_MATRIX_SIZE]; // where it was put
    bool is_put;
} Follower;

typedef struct {
    size_t count;
    rig_affine placement; // from rig space to a machine's own
    rig_affine *places;   // from rig space to the fleet's, for each machine
    double *batch, *pose; // the controls and the packed pose; or, without the batch code, only matrices
    bool is_batched;
    rig_ray *rays; // room for the probes'
    Follower *followers;
    size_t follower_count, follower_capacity;
} Poser;

static GodotValue flag(bool value) {
    return (GodotValue){.flag = value};
}

static bool is_below(int64_t index, size_t count) {
    return index >= 0 && (uint64_t)index < count;
}

static void release(void *self) {
    Poser *poser = self;
    free(poser->places);
    free(poser->batch);
    free(poser->pose);
    free(poser->rays);
    free(poser->followers);
    *poser = (Poser){0};
}

// (count, placement): forgets all else. False without the memory.
static GodotValue start(void *self, const GodotValue *given) {
    Poser *poser = self;
    release(poser);
    size_t count = is_below(given[0].whole, INT32_MAX) ? (size_t)given[0].whole : 0;
    poser->placement = affine_from_godot(&given[1].frame);
    poser->is_batched = count > 1 && !rig->evaluate_scaled; // the batch code is rigid
    size_t each = poser->is_batched ? layout->packed_count : RIG_MATRIX_SIZE * (size_t)rig->bone_count;
    poser->places = calloc(count + 1, sizeof *poser->places);
    poser->batch = calloc(RIG_BATCH_SIZE(layout->control_count, count) + 1, sizeof(double));
    poser->pose =
        calloc((poser->is_batched ? RIG_BATCH_SIZE(each, count) : each * count) + 1, sizeof(double));
    poser->rays = calloc((size_t)rig->probe_count + 1, sizeof *poser->rays);
    if (!poser->places || !poser->batch || !poser->pose || !poser->rays) return flag(false);
    poser->count = count;
    for (size_t i = 0; i < count; i++)
        poser->places[i] = poser->placement;
    return flag(true);
}

static GodotValue scales(void *self, const GodotValue *given) {
    (void)self, (void)given;
    return flag(rig->evaluate_scaled);
}

// (machine, transform)
static GodotValue place(void *self, const GodotValue *given) {
    Poser *poser = self;
    if (!is_below(given[0].whole, poser->count)) return flag(false);
    rig_affine transform = affine_from_godot(&given[1].frame);
    rig_affine_mul(&poser->places[given[0].whole], &transform, &poser->placement);
    return flag(true);
}

// (kind, instance ID, joint, machine, bone, rest). If the rig scales, a joint's parent is the joint before
// it, which takes the scale.
static GodotValue follow(void *self, const GodotValue *given) {
    Poser *poser = self;
    if (!is_below(given[3].whole, poser->count)) return flag(false);
    if (poser->follower_count == poser->follower_capacity) {
        size_t capacity = 2 * poser->follower_capacity + 16;
        Follower *grown = realloc(poser->followers, capacity * sizeof *grown);
        if (!grown) return flag(false);
        poser->followers = grown;
        poser->follower_capacity = capacity;
    }
    poser->followers[poser->follower_count++] = (Follower){.kind = (FollowerKind)given[0].whole,
                                                           .object = given[1].whole,
                                                           .joint = given[2].whole,
                                                           .machine = given[3].whole,
                                                           .bone = given[4].whole,
                                                           .rest = affine_from_godot(&given[5].frame)};
    return flag(true);
}

// In rig space. What has no bone stands still.
static rig_affine posed(const Poser *poser, size_t machine, int64_t bone, const rig_affine *rest) {
    rig_affine matrix = identity;
    rig_rigid rigid;
    if (!is_below(bone, (size_t)rig->bone_count)) return *rest;
    if (!poser->is_batched)
        rig_affine_load(&matrix,
                        poser->pose + RIG_MATRIX_SIZE * (machine * (size_t)rig->bone_count + (size_t)bone));
    else if (rig_batch_packed_bone(layout, poser->pose, machine, (int)bone, &rigid))
        rig_affine_set(&matrix, rigid.q, rigid.t);
    rig_affine_mul(&matrix, &matrix, rest);
    return matrix;
}

static GodotTransform in_machine(const Poser *poser, rig_affine matrix, bool is_frame) {
    rig_affine_mul(&matrix, &poser->placement, &matrix);
    if (is_frame) matrix = affine_as_frame(&matrix);
    return affine_to_godot(&matrix);
}

// Godot's setters cost more than posing, and most of a machine stands still.
static bool has_moved(Follower *follower, const rig_affine *matrix) {
    double rows[RIG_MATRIX_SIZE];
    rig_affine_store(rows, matrix);
    bool moved = !follower->is_put;
    for (size_t i = 0; i < RIG_MATRIX_SIZE; i++) {
        moved |= rows[i] != follower->last[i];
        follower->last[i] = rows[i];
    }
    follower->is_put = true;
    return moved;
}

static void move_follower(const Poser *poser, Follower *follower) {
    rig_affine matrix = posed(poser, (size_t)follower->machine, follower->bone, &follower->rest);
    if (!has_moved(follower, &matrix)) return;
    if (follower->kind != FOLLOWS_AS_JOINT) {
        GodotTransform transform = in_machine(poser, matrix, follower->kind == FOLLOWS_AS_FRAME);
        godot_place_node(follower->object, &transform);
    } else if (rig->evaluate_scaled) {
        rig_rigid outer, inner = {.t = {0, 0, 0}};
        rig_vec3 scale;
        affine_split(matrix, &outer, &scale, &inner.q);
        godot_pose_joint(follower->object, follower->joint - 1, outer, &scale);
        godot_pose_joint(follower->object, follower->joint, inner, NULL);
    } else {
        rig_rigid pose = {rig_affine_orientation(&matrix), matrix.origin};
        godot_pose_joint(follower->object, follower->joint, pose, NULL);
    }
}

// (controls, outputs)
static GodotValue pose(void *self, const GodotValue *given) {
    Poser *poser = self;
    size_t control_count = (size_t)rig->control_count, output_count = (size_t)rig->output_count;
    const double *controls = godot_doubles(given[0].array, poser->count * control_count);
    double *outputs = godot_doubles(given[1].array, poser->count * output_count);
    if (!controls || !outputs) return flag(false);
    for (size_t i = 0; i < poser->count; i++) {
        const double *own = controls + i * control_count;
        if (poser->is_batched)
            rig_batch_set_controls(layout, poser->batch, i, own);
        else
            rig_evaluate_matrices(rig, own, poser->pose + i * RIG_MATRIX_SIZE * (size_t)rig->bone_count);
        if (rig->evaluate_outputs) rig->evaluate_outputs(own, outputs + i * output_count);
    }
    if (poser->is_batched) OF_ASSET(_evaluate_packed)(poser->batch, poser->pose, poser->count);
    for (size_t i = 0; i < poser->follower_count; i++)
        move_follower(poser, &poser->followers[i]);
    return flag(true);
}

// (machine, bone, rest): in the machine's own space, without scale. With no bone it is the frame at rest.
static GodotValue frame(void *self, const GodotValue *given) {
    Poser *poser = self;
    rig_affine matrix = affine_from_godot(&given[2].frame);
    if (is_below(given[0].whole, poser->count))
        matrix = posed(poser, (size_t)given[0].whole, given[1].whole, &matrix);
    return (GodotValue){.frame = in_machine(poser, matrix, true)};
}

// (buffer, first, bone, rest, shown, sign): writes one piece of every machine to a MultiMesh's buffer, from
// its instance `first` on. `shown` has a number for each machine, and 0 shrinks the piece to nothing. A sign
// of -1 mirrors x, for a MultiMesh whose node mirrors it back.
static GodotValue fill(void *self, const GodotValue *given) {
    const Poser *poser = self;
    if (!is_below(given[1].whole, INT32_MAX)) return flag(false);
    size_t first = (size_t)given[1].whole;
    float *buffer = godot_floats(given[0].array, RIG_MATRIX_SIZE * (first + poser->count));
    const double *shown = godot_doubles(given[4].array, poser->count);
    if (!buffer || !shown) return flag(false);
    const rig_affine rest = affine_from_godot(&given[3].frame);
    for (size_t i = 0; i < poser->count; i++) {
        double rows[RIG_MATRIX_SIZE];
        rig_affine matrix = posed(poser, i, given[2].whole, &rest);
        rig_affine_mul(&matrix, &poser->places[i], &matrix);
        if (shown[i] == 0) matrix.x = matrix.y = matrix.z = identity.origin;
        rig_affine_store(rows, &matrix);
        for (size_t k = 0; k < RIG_MATRIX_SIZE; k++)
            buffer[RIG_MATRIX_SIZE * (first + i) + k] = (float)(k < 4 ? given[5].real * rows[k] : rows[k]);
    }
    return flag(true);
}

// (controls, opacities, seconds): whether any opacity changed.
static GodotValue fade(void *self, const GodotValue *given) {
    const Poser *poser = self;
    size_t control_count = (size_t)rig->control_count, part_count = (size_t)rig->part_count;
    const double *controls = godot_doubles(given[0].array, poser->count * control_count);
    double *opacities = godot_doubles(given[1].array, poser->count * part_count);
    double *before = malloc((part_count + 1) * sizeof *before);
    bool changed = false;
    for (size_t i = 0; controls && opacities && before && i < poser->count; i++) {
        double *own = opacities + i * part_count;
        for (size_t k = 0; k < part_count; k++)
            before[k] = own[k];
        rig_parts_step(rig, controls + i * control_count, control_count, given[2].real, own, part_count);
        for (size_t k = 0; k < part_count; k++)
            changed |= own[k] != before[k];
    }
    free(before);
    return flag(changed);
}

// (controls, control, values): gives each machine its value. False, with nothing set, if one is not finite.
static GodotValue spread(void *self, const GodotValue *given) {
    const Poser *poser = self;
    size_t control_count = (size_t)rig->control_count;
    double *controls = godot_doubles(given[0].array, poser->count * control_count);
    const double *values = godot_doubles(given[2].array, poser->count);
    bool is_sound = controls && values && is_below(given[1].whole, control_count);
    for (size_t i = 0; is_sound && i < poser->count; i++)
        is_sound = rig_is_finite(values[i]);
    for (size_t i = 0; is_sound && i < poser->count; i++)
        controls[i * control_count + (size_t)given[1].whole] = values[i];
    return flag(is_sound);
}

// The controls of the machine `given[1]`, in the array `given[0]`. NULL if there is none.
static double *controls_of(const Poser *poser, const GodotValue *given) {
    double *all = godot_doubles(given[0].array, poser->count * (size_t)rig->control_count);
    return all && is_below(given[1].whole, poser->count) ? all + given[1].whole * rig->control_count : NULL;
}

// (controls, machine, part)
static GodotValue choose(void *self, const GodotValue *given) {
    double *controls = controls_of(self, given);
    return flag(controls && is_below(given[2].whole, (size_t)rig->part_count) &&
                rig_parts_choose(rig, rig->parts[given[2].whole].name, controls, (size_t)rig->control_count));
}

// (controls, machine, sequence, seconds, other sequence, its seconds, its weight, loops)
static GodotValue blend(void *self, const GodotValue *given) {
    double *controls = controls_of(self, given);
    rig_playhead from = {(int)given[2].whole, given[3].real, given[7].flag};
    rig_playhead to = {(int)given[4].whole, given[5].real, given[7].flag};
    return flag(controls &&
                rig_sequence_blend(rig, from, to, given[6].real, controls, (size_t)rig->control_count));
}

// Enough of an instance for its probes, which then work in rig space.
static rig_instance prober(const Poser *poser, const GodotValue *given) {
    return (rig_instance){
        .rig = rig, .controls = controls_of(poser, given), .placement = {.q = {.w = 1}}, .rays = poser->rays};
}

// (controls, machine, probe, numbers): writes the ray's origin and direction in rig space, its reach, whether
// it looks behind, and its bone. False after the last probe.
static GodotValue probe(void *self, const GodotValue *given) {
    rig_instance instance = prober(self, given);
    rig_ray ray;
    if (!instance.controls || !rig_instance_probe(&instance, (int)given[2].whole, &ray)) return flag(false);
    const rig_probe *own = &rig->probes[given[2].whole];
    const double told[] = {ray.origin.x,    ray.origin.y, ray.origin.z,      ray.direction.x, ray.direction.y,
                           ray.direction.z, own->reach,   own->looks_behind, own->bone};
    const size_t count = sizeof told / sizeof *told;
    double *numbers = godot_doubles(given[3].array, count);
    for (size_t i = 0; numbers && i < count; i++)
        numbers[i] = told[i];
    return flag(numbers);
}

// (controls, machine, probe, is hit, hit): the hit's origin is the point and its x the normal, in rig space.
static GodotValue set_ground(void *self, const GodotValue *given) {
    rig_instance instance = prober(self, given);
    const rig_affine hit = affine_from_godot(&given[4].frame);
    return flag(instance.controls && rig_instance_set_ground(&instance, (int)given[2].whole,
                                                             given[3].flag ? &hit.origin : NULL, &hit.x));
}

// (skin data, vertices, weights a vertex): gives the heaviest weight what the sum lacks. False if none does.
// A vertex has its joints and then its weights, in 16 bits each.
static GodotValue mend_weights(void *self, const GodotValue *given) {
    (void)self;
    enum { MOST_WEIGHTS = 8 };
    if (!is_below(given[1].whole, INT32_MAX) || !is_below(given[2].whole, MOST_WEIGHTS + 1))
        return flag(false);
    size_t vertex_count = (size_t)given[1].whole, each = (size_t)given[2].whole;
    uint16_t *data = (uint16_t *)godot_bytes(given[0].array, vertex_count * 2 * each * sizeof(uint16_t));
    bool changed = false;
    for (size_t i = 0; data && i < vertex_count; i++) {
        uint16_t *weights = data + (2 * i + 1) * each, *heaviest = weights;
        long lack = UINT16_MAX;
        for (size_t k = 0; k < each; k++) {
            lack -= weights[k];
            if (weights[k] > *heaviest) heaviest = &weights[k];
        }
        if (lack <= 0 || lack > MOST_WEIGHTS) continue;
        *heaviest = (uint16_t)(*heaviest + lack);
        changed = true;
    }
    return flag(changed);
}

const GodotClass godot_class = {
    .name = CLASS_NAME,
    .state_size = sizeof(Poser),
    .release = release,
    .methods = (const GodotMethod[]){{"start", "it", 'b', start},
                                     {"scales", "", 'b', scales},
                                     {"place", "it", 'b', place},
                                     {"follow", "iiiiit", 'b', follow},
                                     {"pose", "DD", 'b', pose},
                                     {"frame", "iit", 't', frame},
                                     {"fill", "FiitDr", 'b', fill},
                                     {"fade", "DDr", 'b', fade},
                                     {"spread", "DiD", 'b', spread},
                                     {"mend_weights", "Bii", 'b', mend_weights},
                                     {"choose", "Dii", 'b', choose},
                                     {"blend", "Diirirrb", 'b', blend},
                                     {"probe", "DiiD", 'b', probe},
                                     {"set_ground", "Diibt", 'b', set_ground},
                                     {0}},
};
