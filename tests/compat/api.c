/* Uses the whole public API of release 1, on api_gate.json, as C or as C++. Every later release must build
 * and pass it unchanged: test new API in a new file. The expected values are worked out from the map's
 * geometry. */
#include <stdio.h>
#include <string.h>

#include "gate.batch.h"
#include "gate.h"

#define HALF ((rig_real)0.5)

static int failures;

static void check(bool holds, int line) {
    if (!holds) (void)printf("api.c:%d failed\n", line);
    failures += !holds;
}
#define CHECK(condition) check(condition, __LINE__)

static bool is_near(rig_real actual, double expected) {
    return (double)actual - expected < 1e-4 && expected - (double)actual < 1e-4;
}

static bool is_at(rig_vec3 point, double x, double y, double z) {
    return is_near(point.x, x) && is_near(point.y, y) && is_near(point.z, z);
}

static bool is_text(const char *actual, const char *expected) {
    return actual && strcmp(actual, expected) == 0;
}

static void tables(void) {
    const rig_def *const rigs[] = {&gate_rig, NULL};
    const rig_def *rig = rig_find_asset(rigs, "gate");
    CHECK(RIG_RUNTIME_VERSION >= 1 && rig == &gate_rig && is_text(rig->name, "gate") &&
          is_text(rig->mesh, "Gate"));
    CHECK(rig->control_count == GATE_CONTROL_COUNT && rig->bone_count == GATE_BONE_COUNT &&
          rig->socket_count == GATE_SOCKET_COUNT);
    CHECK(rig_find_control(rig, "latch_m") == GATE_CONTROL_LATCH_M &&
          rig_find_bone(rig, "leaf.L") == GATE_BONE_LEAF_L);
    CHECK(rig_find_socket(rig, "eye") == GATE_SOCKET_EYE && rig_find_bone(rig, "hinge") == -1);

    const rig_control *control = &rig->controls[GATE_CONTROL_OPEN_DEG];
    CHECK(is_text(control->name, "open_deg") && is_text(control->unit, "deg"));
    CHECK(is_near(control->min, 0) && is_near(control->max, 90) && is_near(control->default_value, 0));
    const rig_bone *bone = &rig->bones[GATE_BONE_LATCH];
    CHECK(is_text(bone->name, "latch") && bone->parent == GATE_BONE_LEAF_L && bone->slides);
    CHECK(is_at(bone->rest.t, 2, 0, 0) && is_near(bone->length, 1) && is_near(bone->ik_reach, 0));
    const rig_socket *socket = &rig->sockets[GATE_SOCKET_EYE];
    CHECK(is_text(socket->name, "eye") && socket->bone == GATE_BONE_LEAF_L &&
          is_at(socket->rest.t, 2.25, 0, 0));
    const rig_pin *pin = &rig->pins[rig->pin_count - 1];
    CHECK(pin->bone == GATE_BONE_STRUT && pin->carrier == GATE_BONE_LEAF_L);
    CHECK(is_at(pin->point, 2.25, 0, 0) && is_at(pin->axis, 0, -1, 0));
}

static void evaluation(void) {
    rig_real controls[GATE_CONTROL_COUNT], matrices[GATE_BONE_COUNT * RIG_MATRIX_SIZE];
    rig_rigid deform[GATE_BONE_COUNT];
    rig_default_controls(&gate_rig, controls);
    controls[GATE_CONTROL_OPEN_DEG] = 90;
    gate_evaluate(controls, deform);
    CHECK(is_at(rig_rigid_apply(deform[GATE_BONE_LEAF_L], rig_vec3_make(3, 0, 0)), 1.25, 1.75, 0));
    rig_evaluate_matrices(&gate_rig, controls, matrices);
    CHECK(is_near(matrices[12 * GATE_BONE_LEAF_L + 1], -1) &&
          is_near(matrices[12 * GATE_BONE_LEAF_L + 7], -1.25));
    gate_rig.evaluate(controls, deform);
    CHECK(is_at(deform[GATE_BONE_STRUT].t, 1.25, 3.25, 0) && !gate_rig.evaluate_scaled);
}

static void geometry(void) {
    const rig_vec3 a = {1, 2, 3}, b = rig_vec3_make(0, 1, 0);
    const rig_quat third = rig_quat_make(HALF, HALF, HALF, HALF); /* X to Y, Y to Z, Z to X */
    const rig_rigid move = rig_rigid_make(third, a);
    CHECK(is_at(rig_vec3_sub(rig_vec3_add(a, b), rig_vec3_scale(b, 3)), 1, 0, 3));
    CHECK(is_near(rig_vec3_dot(a, b), 2) && is_at(rig_vec3_cross(a, b), -3, 0, 1));
    CHECK(is_at(rig_quat_rotate(third, a), 3, 1, 2) &&
          is_near(rig_quat_mul(third, rig_quat_inverse(third)).w, 1));
    CHECK(is_at(rig_rigid_mul(move, move).t, 4, 3, 5) && is_at(rig_rigid_inverse(move).t, -2, -3, -1));
}

static void engines(void) {
    const rig_rigid move = {{0, 0, 0, 1}, {1, 2, 3}};
    char name[16];
    CHECK(is_at(rig_to_unreal(move).t, 100, -200, 300) &&
          is_at(rig_to_engine(RIG_ENGINE_UNITY, move).t, -1, 3, -2));
    CHECK(is_at(rig_from_engine(RIG_ENGINE_GODOT, move).t, 1, -3, 2));
    CHECK(is_at(rig_point_to_engine(RIG_ENGINE_BLENDER, move.t), 1, 2, 3));
    CHECK(is_at(rig_point_from_engine(RIG_ENGINE_GLTF, move.t), 1, -3, 2));
    CHECK(is_at(rig_quat_rotate(rig_frame_to_engine(RIG_ENGINE_GLTF, move).q, rig_vec3_make(0, 1, 0)), 0, 0,
                -1));
    CHECK(is_near(rig_quat_to_engine(RIG_ENGINE_UNREAL, rig_quat_make(1, 0, 0, 0)).x, -1));
    CHECK(rig_unreal_bone_name("a b.c", name, sizeof name) == 5 && is_text(name, "a-b_c"));
    CHECK(rig_engine_bone_name(RIG_ENGINE_THREE, "a b.c", name, sizeof name) == 4 && is_text(name, "a_bc"));
    CHECK(rig_engine_same_bone(RIG_ENGINE_UNREAL, "A.b", "a_B"));
}

static void instances(rig_instance *gate) {
    static rig_real storage[GATE_INSTANCE_SIZE];
    const rig_rigid raised = {{0, 0, 0, 1}, {0, 0, 5}};
    const rig_space rest = RIG_SPACE_REST;
    rig_instance other;
    rig_rigid frame;
    CHECK(rig_instance_size(&gate_rig) == GATE_INSTANCE_SIZE);
    CHECK(rig_instance_set(gate, GATE_CONTROL_OPEN_DEG, 90) && rig_instance_set_named(gate, "latch_m", HALF));
    CHECK(rig_instance_update(gate) && !rig_instance_update(gate) && rig_instance_place(gate, raised));
    CHECK(is_at(gate->deform[GATE_BONE_LATCH].t, 1.25, -1.25, 0.9375) && !gate->matrices);
    CHECK(rig_instance_bone(gate, GATE_BONE_LATCH, rest, &frame) && is_at(frame.t, 2, 0, 0));
    CHECK(rig_instance_socket(gate, GATE_SOCKET_EYE, RIG_SPACE_POSED, &frame) && is_at(frame.t, 1.25, 1, 0));
    CHECK(rig_instance_socket(gate, GATE_SOCKET_EYE, RIG_SPACE_WORLD, &frame) && is_at(frame.t, 1.25, 1, 5));
    CHECK(rig_instance_init(&other, gate->rig, "blue", storage, GATE_INSTANCE_SIZE));
    CHECK(rig_instance_hitch(&other, NULL, gate, "eye") && is_at(other.placement.t, 1.25, 1, 5));
}

static void links(const rig_instance *gate) {
    const rig_joint joints[] = {{"leaf_L", -1, {{0, 0, 0, 1}, {125, 0, 0}, {1, 1, 1}}},
                                {"latch", 0, {{0, 0, 0, 1}, {75, 0, 0}, {1, 1, 1}}},
                                {"strut", -1, {{0, 0, 1, 0}, {225, -100, 0}, {1, 1, 1}}}};
    const rig_skeleton skeleton = {RIG_ENGINE_UNREAL, joints, 3};
    const rig_link_status others[] = {RIG_LINK_BAD_ARGUMENT, RIG_LINK_BAD_JOINT, RIG_LINK_COLLISION,
                                      RIG_LINK_UNKNOWN_NAME};
    const char *const latch[] = {"latch", NULL};
    rig_link_options options;
    rig_link_entry entries[3];
    rig_transform locals[3];
    rig_link link;
    memset(&options, 0, sizeof options);
    options.strict = true;
    CHECK(rig_link_build(&link, &gate_rig, &skeleton, &options, entries, 2) == others[0]);
    CHECK(rig_link_build(&link, &gate_rig, &skeleton, &options, entries, 3) == RIG_LINK_MISSING_JOINT);
    CHECK(!link.rig && is_text(link.names[0], "post"));

    options.strict = options.translate_all = false;
    options.use_translation = latch;
    options.from_mesh = NULL;
    CHECK(rig_link_build(&link, &gate_rig, &skeleton, &options, entries, 3) == RIG_LINK_OK);
    CHECK(entries[1].track == GATE_BONE_LATCH && entries[1].translates);
    CHECK(rig_link_apply(&link, gate, locals, 3) && is_near(rig_pin_error(&link, locals, 3), 0));
    CHECK(is_at(locals[1].t, 75, 0, 93.75) && is_at(locals[1].scale, 1, 1, 1) && is_near(locals[1].q.z, 0));
}

static void sequences(rig_real *controls) {
    const rig_playhead held = {rig_find_sequence(&gate_rig, "open"), 3, false}, looped = {0, 3, true};
    const rig_sequence *open = &gate_rig.sequences[gate_rig.sequence_count - 1];
    CHECK(is_text(open->name, "open") && is_near(open->duration, 2) && is_near(open->fps, 10) &&
          is_near(open->first_frame, 0));
    CHECK(rig_sequence_sample(&gate_rig, looped, controls, GATE_CONTROL_COUNT) &&
          is_near(controls[GATE_CONTROL_OPEN_DEG], 45));
    CHECK(rig_sequence_blend(&gate_rig, held, looped, HALF, controls, GATE_CONTROL_COUNT));
    CHECK(is_near(controls[GATE_CONTROL_OPEN_DEG], 67.5));
}

static void variants(rig_instance *gate) {
    const char *slots[] = {"Main_paint"}, *materials[1];
    const rig_variant *red = &gate_rig.variants[gate_rig.default_variant];
    char key[16];
    CHECK(gate_rig.variant_count == 2 && gate_rig.slot_count == 1 &&
          is_text(gate_rig.slots[0], "Main paint"));
    CHECK(is_text(red->name, "red") && is_text(red->materials[0], "Red"));
    CHECK(rig_instance_set_variant(gate, NULL) && !rig_instance_set_variant(gate, "pink"));
    CHECK(rig_slot_key("Main paint", key, sizeof key) == 9 && is_text(key, "mainpaint"));
    CHECK(rig_instance_dress(gate, "blue", slots, materials, 1) && is_text(materials[0], "Blue"));
    CHECK(gate->variant == rig_find_variant(&gate_rig, "blue") &&
          is_text(rig_variant_material(&gate_rig, 0, key), "Red"));
}

static void parts(rig_real *controls) {
    rig_real opacities[GATE_PART_COUNT];
    const int sign = rig_find_part(&gate_rig, "sign");
    const rig_part *boards = &gate_rig.parts[gate_rig.parts[sign].owner];
    CHECK(gate_rig.part_count == GATE_PART_COUNT && is_near(gate_rig.fade_time, 2));
    CHECK(is_text(boards->name, "boards") && boards->group == 0 && boards->control == GATE_CONTROL_BOARDS);
    CHECK(rig_parts_reset(&gate_rig, opacities, GATE_PART_COUNT) &&
          rig_parts_choose(&gate_rig, "boards", controls, GATE_CONTROL_COUNT));
    CHECK(rig_parts_step(&gate_rig, controls, GATE_CONTROL_COUNT, 1, opacities, GATE_PART_COUNT));
    CHECK(is_near(opacities[sign], 0.5) && is_near(rig_hidden_opacity(opacities[sign]), 0.7));
}

static void batches(void) {
    enum { COUNT = RIG_BATCH_BLOCK + 1, LAST = COUNT - 1 };
    static rig_real controls[RIG_BATCH_SIZE(GATE_CONTROL_COUNT, COUNT)],
        full[RIG_BATCH_SIZE(GATE_FULL_COUNT, COUNT)];
    static rig_real packed[RIG_BATCH_SIZE(GATE_PACKED_COUNT, COUNT)];
    const rig_batch_def *layout = &gate_batch_layout;
    const rig_real open[GATE_CONTROL_COUNT] = {90, 0, 0, 0};
    rig_rigid bone;
    rig_batch_set_controls(layout, controls, LAST, open);
    controls[RIG_BATCH_INDEX(GATE_CONTROL_COUNT, LAST, GATE_CONTROL_LATCH_M)] = HALF;
    gate_evaluate_batch(controls, full, COUNT);
    gate_evaluate_packed(controls, packed, COUNT);
    CHECK(rig_batch_bone(layout, full, LAST, GATE_BONE_LATCH, &bone) && is_at(bone.t, 1.25, -1.25, 0.9375));
    CHECK(rig_batch_packed_bone(layout, packed, LAST, GATE_BONE_STRUT, &bone) &&
          is_at(bone.t, 1.25, 3.25, 0));
}

static void print(void *file, const char *text) {
    (void)fputs(text, (FILE *)file);
}

static void selftest(void) {
    rig_real scratch[RIG_SELFTEST_SCRATCH(GATE_BONE_COUNT)];
    const rig_poses *const list[] = {&gate_test_poses, NULL};
    rig_writer *write = print;
    CHECK(gate_test_poses.rig == &gate_rig && gate_test_poses.count == 1 &&
          is_near(gate_test_poses.controls[0], 90));
    CHECK(rig_selftest(&gate_test_poses, scratch, RIG_SELFTEST_SCRATCH(GATE_BONE_COUNT), NULL, NULL));
    CHECK(rig_selftest_all(list, scratch, RIG_SELFTEST_SCRATCH(GATE_BONE_COUNT), write, stdout));
}

int main(void) {
    static rig_real storage[GATE_INSTANCE_SIZE];
    rig_instance gate;
    if (!rig_instance_init(&gate, &gate_rig, NULL, storage, GATE_INSTANCE_SIZE)) return 1;
    tables();
    evaluation();
    geometry();
    engines();
    instances(&gate);
    links(&gate);
    sequences(gate.controls);
    variants(&gate);
    parts(gate.controls);
    batches();
    selftest();
    return failures > 0;
}
