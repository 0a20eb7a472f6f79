/* Prints what must be the same in every build: self-test verdicts, and hashes of each rig's output.
 * RIGS(X) lists the rigs, and their batch headers come in through -include. It needs no libc on a board. */
#include <stdint.h>

#include "rigc.h"
#include "rigc_batch.h"

#if __STDC_HOSTED__
#include <stdio.h>
#define PRINT(text) fputs(text, stdout)
#else
#include "board.h"
#define PRINT(text) board_print(text)
#endif

enum { INSTANCES = 203, MAX_CONTROLS = 32, MAX_BONES = 128, RIGID_SIZE = 7 };
#define UNTOUCHED RIG_R(-12345.0)

typedef void EvaluateBatch(const rig_real *controls, rig_real *out, size_t count);
typedef bool ReadBone(const rig_batch_def *, const rig_real *, size_t, int, rig_rigid *);

typedef struct {
    const rig_poses *poses;
    const rig_batch_def *layout;
    EvaluateBatch *full, *packed;
} Subject;

#define SUBJECT(x) {&x##_test_poses, &x##_batch_layout, x##_evaluate_batch, x##_evaluate_packed},
static const Subject subjects[] = {RIGS(SUBJECT)};

static rig_real controls[INSTANCES][MAX_CONTROLS], batch_controls[RIG_BATCH_SIZE(MAX_CONTROLS, INSTANCES)];
static rig_real buffer[RIG_BATCH_SIZE(RIGID_SIZE * MAX_BONES, INSTANCES) + 1];
static rig_rigid deform[MAX_BONES];

/* FNV-1a. */
#define EMPTY_HASH 2166136261u
static uint32_t add_to_hash(uint32_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 16777619u;
    return hash;
}

static void print_line(const rig_def *rig, const char *what, uint32_t number) {
    static char digits[] = " 00000000\n";
    for (int i = 8; i > 0; i--, number /= 16)
        digits[i] = "0123456789abcdef"[number % 16];
    PRINT(rig->name);
    PRINT(" ");
    PRINT(what);
    PRINT(digits);
}

static void print_report(void *context, const char *text) {
    (void)context;
    PRINT(text);
}

/* Instance 0 is at rest. Most others reach half a range beyond each end; every tenth is far out. */
static void draw_controls(const Subject *subject) {
    const rig_def *rig = subject->poses->rig;
    uint32_t state = 1;
    rig_default_controls(rig, controls[0]);
    for (size_t instance = 1; instance < INSTANCES; instance++)
        for (int i = 0; i < rig->control_count; i++) {
            state = state * 1664525u + 1013904223u;
            rig_real along = (rig_real)(state >> 8) / (1 << 23) - RIG_R(0.5);
            rig_real value = rig->controls[i].min + along * (rig->controls[i].max - rig->controls[i].min);
            controls[instance][i] = instance % 10 ? value : value * 1000;
        }
    for (size_t instance = 0; instance < INSTANCES; instance++)
        rig_batch_set_controls(subject->layout, batch_controls, instance, controls[instance]);
}

static uint32_t hash_scalar(const rig_def *rig, size_t count) {
    uint32_t hash = EMPTY_HASH;
    for (size_t instance = 0; instance < count; instance++) {
        rig->evaluate(controls[instance], deform);
        hash = add_to_hash(hash, deform, (size_t)rig->bone_count * sizeof *deform);
    }
    return hash;
}

static uint32_t hash_matrices(const rig_def *rig) {
    uint32_t hash = EMPTY_HASH;
    for (size_t instance = 0; instance < INSTANCES; instance++) {
        rig_evaluate_matrices(rig, controls[instance], buffer);
        hash = add_to_hash(hash, buffer, (size_t)rig->bone_count * RIG_MATRIX_SIZE * sizeof *buffer);
    }
    return hash;
}

/* 0 if it writes past its blocks. The output starts one real into the buffer, so that it is misaligned. */
static uint32_t hash_batch(const Subject *subject, bool packed, size_t count) {
    const rig_batch_def *layout = subject->layout;
    ReadBone *read_bone = packed ? rig_batch_packed_bone : rig_batch_bone;
    const rig_real *end = buffer + sizeof buffer / sizeof *buffer;
    rig_real *out = buffer + 1;
    for (rig_real *value = out; value < end; value++)
        *value = UNTOUCHED;
    (packed ? subject->packed : subject->full)(batch_controls, out, count);

    size_t used = RIG_BATCH_SIZE(packed ? layout->packed_count : RIGID_SIZE * layout->bone_count, count);
    for (const rig_real *value = out + used; value < end; value++)
        if (*value != UNTOUCHED) return 0;

    uint32_t hash = EMPTY_HASH;
    for (size_t instance = 0; instance < count; instance++)
        for (int bone = 0; read_bone(layout, out, instance, bone, deform); bone++)
            hash = add_to_hash(hash, deform, sizeof *deform);
    return hash;
}

static uint32_t count_wrong_batches(const Subject *subject) {
    static const size_t counts[] = {0, 1, 3, 15, 16, 17, 41};
    uint32_t wrong = 0;
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        uint32_t expected = hash_scalar(subject->poses->rig, counts[i]);
        wrong += hash_batch(subject, false, counts[i]) != expected;
        wrong += hash_batch(subject, true, counts[i]) != expected;
    }
    return wrong;
}

int main(void) {
    for (size_t i = 0; i < sizeof subjects / sizeof *subjects; i++) {
        const Subject *subject = &subjects[i];
        const rig_def *rig = subject->poses->rig;
        if (rig->control_count > MAX_CONTROLS || rig->bone_count > MAX_BONES) return 1;
        rig_selftest(subject->poses, buffer, sizeof buffer / sizeof *buffer, print_report, NULL);
        draw_controls(subject);
        print_line(rig, "scalar", hash_scalar(rig, INSTANCES));
        print_line(rig, "full", hash_batch(subject, false, INSTANCES));
        print_line(rig, "packed", hash_batch(subject, true, INSTANCES));
        print_line(rig, "matrices", hash_matrices(rig));
        print_line(rig, "wrong_small_batches", count_wrong_batches(subject));
    }
    return 0;
}
