// What JavaScript calls in a rig's WebAssembly module; rig.js and state.js are the other side. The rig is
// described through calls, so that they need no struct's layout.
#include "glue.h"

#include "rigc_affine.h"

IMPORT(add_control)(const char *name, const char *unit, rig_real min, rig_real max, rig_real initial);
IMPORT(add_output)(const char *name, const char *unit);
IMPORT(add_bone)(const char *name, const rig_rigid *rest, rig_real length);
IMPORT(add_socket)(const char *name, int bone, const rig_rigid *rest, bool is_rider);
IMPORT(add_probe)(int bone, rig_real reach, bool looks_behind);
IMPORT(add_variant)(const char *name, bool is_default);
IMPORT(add_sequence)(const char *name, rig_real duration);
IMPORT(add_part)(const char *name, int group, int control);

enum { PAGE_SIZE = 65536, ALIGNMENT = 16 };

typedef struct {
    rig_instance instance;
    rig_real *opacities;
} State;

static const rig_def *const rig = &THE_RIG(rig);
static size_t control_count, part_count;
static rig_real *matrices, *settled; // results, which last until the next call

// Tells a later build that it may replace this file.
void EXPORT(rigc_built_this_library)(void) {}

void *allocate(size_t size) {
    static size_t next, end;
    size = (size / ALIGNMENT + 1) * ALIGNMENT;
    if (size > end - next) {
        size_t pages = size / PAGE_SIZE + 1, first = __builtin_wasm_memory_grow(0, pages);
        if (first == (size_t)-1) __builtin_trap();
        next = first * PAGE_SIZE;
        end = next + pages * PAGE_SIZE;
    }
    next += size;
    return (void *)(next - size); // NOLINT(performance-no-int-to-ptr): memory starts at 0
}

static rig_real *new_reals(size_t count) {
    return allocate(count * sizeof(rig_real));
}

static void describe(void) {
    for (const rig_control *each = rig->controls; each != rig->controls + rig->control_count; each++)
        add_control(each->name, each->unit, each->min, each->max, each->default_value);
    for (int i = 0; i < rig->output_count; i++)
        add_output(rig->outputs[i].name, rig->outputs[i].unit);
    for (int i = 0; i < rig->bone_count; i++)
        add_bone(rig->bones[i].name, &rig->bones[i].rest, rig->bones[i].length);
    for (const rig_socket *each = rig->sockets; each != rig->sockets + rig->socket_count; each++)
        add_socket(each->name, each->bone, &each->rest, each->is_rider);
    for (int i = 0; i < rig->probe_count; i++)
        add_probe(rig->probes[i].bone, rig->probes[i].reach, rig->probes[i].looks_behind);
    for (int i = 0; i < rig->variant_count; i++)
        add_variant(rig->variants[i].name, i == rig->default_variant);
    for (int i = 0; i < rig->sequence_count; i++)
        add_sequence(rig->sequences[i].name, rig->sequences[i].duration);
    for (int i = 0; i < rig->part_count; i++)
        add_part(rig->parts[i].name, rig->parts[i].group, rig->parts[i].control);
}

// Comes before any other call.
void EXPORT(start)(void) {
    control_count = (size_t)rig->control_count;
    part_count = (size_t)rig->part_count;
    matrices = new_reals((size_t)rig->bone_count * RIG_MATRIX_SIZE);
    settled = new_reals(part_count);
    describe();
}

// Makes a state at the default controls, in the memory of `spare` unless that is NULL.
State *EXPORT(create)(State *spare) {
    State *state = spare ? spare : allocate(sizeof *state);
    size_t size = rig_instance_size(rig);
    if (!spare) state->opacities = new_reals(part_count + size);
    if (!rig_instance_init(&state->instance, rig, NULL, state->opacities + part_count, size)) return NULL;
    rig_parts_reset(rig, state->opacities, part_count);
    rig_parts_step(rig, state->instance.controls, control_count, rig->fade_time, state->opacities,
                   part_count);
    return state;
}

rig_real *EXPORT(controls_of)(State *state) {
    return state->instance.controls;
}

const rig_real *EXPORT(outputs_of)(const State *state) {
    return state->instance.outputs;
}

const rig_real *EXPORT(opacities_of)(const State *state) {
    return state->opacities;
}

bool EXPORT(update)(State *state) {
    return rig_instance_update(&state->instance);
}

const rig_real *EXPORT(deformations)(const State *state) {
    if (state->instance.matrices) return state->instance.matrices;
    for (size_t i = 0; i < (size_t)rig->bone_count; i++) {
        rig_affine deformation;
        rig_affine_set(&deformation, state->instance.deform[i].q, state->instance.deform[i].t);
        rig_affine_store(matrices + i * RIG_MATRIX_SIZE, &deformation);
    }
    return matrices;
}

const rig_rigid *EXPORT(posed_frame)(const State *state, bool is_socket, int index) {
    static rig_rigid frame;
    (is_socket ? rig_instance_socket : rig_instance_bone)(&state->instance, index, RIG_SPACE_POSED, &frame);
    return &frame;
}

// What is wrong with the pose that the controls ask for: its rig_status, and the first bone at fault or -1.
const rig_real *EXPORT(find_fault)(const State *state) {
    static rig_real fault[2];
    int bone = -1;
    fault[0] = THE_RIG(find_fault)(state->instance.controls, &bone);
    fault[1] = bone;
    return fault;
}

// No instance is ever placed, so these two work in rig space.
const rig_ray *EXPORT(probe)(State *state, int index) {
    static rig_ray ray;
    rig_instance_probe(&state->instance, index, &ray);
    return &ray;
}

bool EXPORT(set_ground)(State *state, int index, bool is_hit, rig_real x, rig_real y, rig_real z,
                        rig_real normal_x, rig_real normal_y, rig_real normal_z) {
    const rig_vec3 point = {x, y, z}, normal = {normal_x, normal_y, normal_z};
    return rig_instance_set_ground(&state->instance, index, is_hit ? &point : NULL, &normal);
}

bool EXPORT(sample)(State *state, int sequence, rig_real seconds, bool loops) {
    const rig_playhead at = {sequence, seconds, loops};
    return rig_sequence_sample(rig, at, state->instance.controls, control_count);
}

bool EXPORT(blend)(State *state, int from, rig_real from_seconds, bool from_loops, int to,
                   rig_real to_seconds, bool to_loops, rig_real weight) {
    const rig_playhead first = {from, from_seconds, from_loops}, second = {to, to_seconds, to_loops};
    return rig_sequence_blend(rig, first, second, weight, state->instance.controls, control_count);
}

bool EXPORT(choose_part)(State *state, int part) {
    return rig_parts_choose(rig, rig->parts[part].name, state->instance.controls, control_count);
}

void EXPORT(fade_parts)(State *state, rig_real seconds) {
    rig_parts_step(rig, state->instance.controls, control_count, seconds, state->opacities, part_count);
}

// The opacities that the fades will end at.
const rig_real *EXPORT(settled_opacities)(const State *state) {
    for (size_t i = 0; i < part_count; i++)
        settled[i] = state->opacities[i];
    rig_parts_step(rig, state->instance.controls, control_count, rig->fade_time, settled, part_count);
    return settled;
}

// What `tow` reads. The carrier may be a rig of another module, so a hitch is worked out from frames alone.
static struct {
    rig_rigid coupling, mount_at_rest, mount;
    rig_quat swing;
} hitch;

void *EXPORT(hitch_frames)(void) {
    return &hitch;
}

// Each machine stands in as a rig of one socket. Gives the implement's placement, or NULL for a bad swing.
const rig_rigid *EXPORT(tow)(bool has_coupling) {
    static rig_instance implement;
    const rig_socket coupling = {.name = "", .bone = -1, .rest = hitch.coupling};
    const rig_socket mount = {.name = "", .bone = -1, .rest = hitch.mount_at_rest};
    const rig_def implement_rig = {.sockets = &coupling, .socket_count = 1};
    const rig_def carrier_rig = {.sockets = &mount, .socket_count = 1};
    const rig_instance carrier = {.rig = &carrier_rig,
                                  .placement = rig_rigid_mul(hitch.mount, rig_rigid_inverse(mount.rest))};
    implement.rig = &implement_rig;
    bool towed = rig_instance_tow(&implement, (rig_mount){has_coupling ? RIG_AT_SOCKET : RIG_AT_ORIGIN, 0},
                                  &carrier, (rig_mount){RIG_AT_SOCKET, 0}, hitch.swing);
    implement.rig = NULL;
    return towed ? &implement.placement : NULL;
}
