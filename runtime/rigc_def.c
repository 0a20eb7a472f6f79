#include "rigc_def.h"

#include "rigc_affine.h"
#include "rigc_text.h"

const rig_def *rig_find_asset(const rig_def *const *rigs, const char *name) {
    for (; rigs && *rigs; rigs++)
        if (rig_text_equal((*rigs)->name, name)) return *rigs;
    return NULL;
}

int rig_find_control(const rig_def *rig, const char *name) {
    for (int i = 0; rig && i < rig->control_count; i++)
        if (rig_text_equal(rig->controls[i].name, name)) return i;
    return -1;
}

int rig_find_output(const rig_def *rig, const char *name) {
    for (int i = 0; rig && i < rig->output_count; i++)
        if (rig_text_equal(rig->outputs[i].name, name)) return i;
    return -1;
}

int rig_find_bone(const rig_def *rig, const char *name) {
    if (!rig) return -1;
    for (int i = 0; i < rig->bone_count; i++)
        if (rig_text_equal(rig->bones[i].name, name)) return i;
    const int socket = rig_find_socket(rig, name);
    return socket >= 0 && rig->sockets[socket].is_rider ? rig->sockets[socket].bone : -1;
}

int rig_find_socket(const rig_def *rig, const char *name) {
    for (int i = 0; rig && i < rig->socket_count; i++)
        if (rig_text_equal(rig->sockets[i].name, name)) return i;
    return -1;
}

int rig_find_sequence(const rig_def *rig, const char *name) {
    for (int i = 0; rig && i < rig->sequence_count; i++)
        if (rig_text_equal(rig->sequences[i].name, name)) return i;
    return -1;
}

int rig_find_variant(const rig_def *rig, const char *name) {
    for (int i = 0; rig && i < rig->variant_count; i++)
        if (rig_text_equal(rig->variants[i].name, name)) return i;
    return -1;
}

void rig_default_controls(const rig_def *rig, rig_real *controls) {
    for (int i = 0; i < rig->control_count; i++)
        controls[i] = rig->controls[i].default_value;
}

void rig_evaluate_matrices(const rig_def *rig, const rig_real *controls, rig_real *matrices) {
    if (rig->evaluate_scaled) {
        rig->evaluate_scaled(controls, matrices);
        return;
    }

    /* the rigid pose goes at the end of the buffer, so that each matrix only covers what has been read */
    const size_t count = (size_t)rig->bone_count;
    rig_rigid *deform = (rig_rigid *)(matrices + count * RIG_MATRIX_SIZE) - count;
    rig->evaluate(controls, deform);
    for (size_t i = 0; i < count; i++) {
        rig_affine affine;
        rig_affine_set(&affine, deform[i].q, deform[i].t);
        rig_affine_store(matrices + i * RIG_MATRIX_SIZE, &affine);
    }
}
