// What the page calls in the WebAssembly module, which also holds one generated rig and the runtime.
// rig.js is the other side. The rig is described through calls, so that it needs no struct's layout.
#include "rigc_all_rigs.h"

#define IMPORT(name) __attribute__((import_module("env"), import_name(#name))) void name
#define EXPORT(name) __attribute__((export_name(#name))) name

IMPORT(add_control)(const char *name, const char *unit, rig_real min, rig_real max, rig_real initial);
IMPORT(add_bone)(const char *name, const rig_rigid *rest, rig_real length);
IMPORT(add_socket)(const char *name, int bone, const rig_rigid *rest, bool is_rider);
IMPORT(add_pin)(int bone, int carrier, const rig_vec3 *point, const rig_vec3 *axis);
IMPORT(add_variant)(const char *name, bool is_default);
IMPORT(add_material)(const char *slot, const char *material);
IMPORT(add_sequence)(const char *name, rig_real duration);
IMPORT(add_part)(const char *name, int group, int control);
IMPORT(add_report)(void *context, const char *text);

static const rig_def *rig;
static rig_real *controls, *matrices, *opacities;

static rig_real *new_reals(size_t count) {
    const size_t page_size = 65536;
    size_t first_page = __builtin_wasm_memory_grow(0, count * sizeof(rig_real) / page_size + 1);
    return (rig_real *)(first_page * page_size); // NOLINT(performance-no-int-to-ptr): memory starts at 0
}

static void describe_mechanism(void) {
    for (int i = 0; i < rig->control_count; i++) {
        const rig_control *control = &rig->controls[i];
        add_control(control->name, control->unit, control->min, control->max, control->default_value);
    }
    for (int i = 0; i < rig->bone_count; i++)
        add_bone(rig->bones[i].name, &rig->bones[i].rest, rig->bones[i].length);
    for (int i = 0; i < rig->socket_count; i++)
        add_socket(rig->sockets[i].name, rig->sockets[i].bone, &rig->sockets[i].rest,
                   rig->sockets[i].is_rider);
    for (int i = 0; i < rig->pin_count; i++)
        add_pin(rig->pins[i].bone, rig->pins[i].carrier, &rig->pins[i].point, &rig->pins[i].axis);
}

static void describe_options(void) {
    for (int i = 0; i < rig->variant_count; i++) {
        const rig_variant *variant = &rig->variants[i];
        add_variant(variant->name, i == rig->default_variant);
        for (int slot = 0; slot < rig->slot_count; slot++)
            if (variant->materials[slot]) add_material(rig->slots[slot], variant->materials[slot]);
    }
    for (int i = 0; i < rig->sequence_count; i++)
        add_sequence(rig->sequences[i].name, rig->sequences[i].duration);
    for (int i = 0; i < rig->part_count; i++)
        add_part(rig->parts[i].name, rig->parts[i].group, rig->parts[i].control);
}

// Comes before any other call.
void EXPORT(start)(void) {
    rig = rigc_all_rigs[0];
    controls = new_reals((size_t)rig->control_count);
    matrices = new_reals((size_t)rig->bone_count * RIG_MATRIX_SIZE);
    opacities = new_reals((size_t)rig->part_count);
    rig_default_controls(rig, controls);
    rig_parts_reset(rig, opacities, (size_t)rig->part_count);
    describe_mechanism();
    describe_options();
}

bool EXPORT(selftest)(void) {
    size_t count = RIG_SELFTEST_SCRATCH(rig->bone_count);
    return rig_selftest_all(rigc_all_poses, new_reals(count), count, add_report, NULL);
}

rig_real *EXPORT(control_values)(void) {
    return controls;
}

rig_real *EXPORT(part_opacities)(void) {
    return opacities;
}

rig_real *EXPORT(evaluate)(void) {
    rig_evaluate_matrices(rig, controls, matrices);
    return matrices;
}

void EXPORT(sample)(int sequence, rig_real seconds) {
    rig_sequence_sample(rig, (rig_playhead){sequence, seconds, false}, controls, (size_t)rig->control_count);
}

void EXPORT(fade_parts)(rig_real seconds) {
    rig_parts_step(rig, controls, (size_t)rig->control_count, seconds, opacities, (size_t)rig->part_count);
}
