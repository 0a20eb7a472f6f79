// The engine layer on the compiled machines.
#include <pthread.h>
#include <string.h>

#include "rigc_all_rigs.h"
#include "toy_crane.h"

enum { MAX_JOINTS = RIGC_ALL_RIGS_MAX_BONES, MAX_STORAGE = 4096, THREADS = 4 };

static const double most_pin_error_m = 1e-4;

typedef struct {
    rig_joint joints[MAX_JOINTS];
    rig_link_entry entries[MAX_JOINTS];
    rig_link link;
} Mesh;

typedef struct {
    const Mesh *mesh;
    rig_instance instance;
    rig_real storage[MAX_STORAGE];
    rig_transform locals[MAX_JOINTS];
} Machine;

// The rig's own skeleton, in Unreal's coordinates.
static void link_mesh(Mesh *mesh, const rig_def *rig) {
    for (int i = 0; i < rig->bone_count; i++) {
        const rig_bone *bone = &rig->bones[i];
        rig_rigid local = bone->parent < 0
                              ? bone->rest
                              : rig_rigid_mul(rig_rigid_inverse(rig->bones[bone->parent].rest), bone->rest);
        local = rig_to_unreal(local);
        mesh->joints[i] = (rig_joint){bone->name, bone->parent, {local.q, local.t, {1, 1, 1}}};
    }
    rig_skeleton skeleton = {RIG_ENGINE_UNREAL, mesh->joints, (size_t)rig->bone_count};
    assert_int_equal(rig_link_build(&mesh->link, rig, &skeleton, NULL, mesh->entries, MAX_JOINTS),
                     RIG_LINK_OK);
}

static void spawn(Machine *machine, const Mesh *mesh) {
    machine->mesh = mesh;
    assert_true(rig_instance_init(&machine->instance, mesh->link.rig, NULL, machine->storage, MAX_STORAGE));
}

static double present(Machine *machine) {
    rig_instance_update(&machine->instance);
    if (!rig_link_apply(&machine->mesh->link, &machine->instance, machine->locals, MAX_JOINTS))
        return INFINITY;
    double error = rig_pin_error(&machine->mesh->link, machine->locals, MAX_JOINTS);
    return error < 0 ? INFINITY : error;
}

static void every_machine_stays_on_its_pins_in_its_test_poses(void **state) {
    (void)state;
    static Mesh mesh;
    static Machine machine;
    const rig_poses *const machines[] = {&maxxum_150_test_poses, &square_baler_test_poses,
                                         &polaris_test_poses, &boom_sprayer_test_poses};
    for (size_t i = 0; i < sizeof machines / sizeof *machines; i++) {
        const rig_poses *poses = machines[i];
        size_t count = (size_t)poses->rig->control_count;
        link_mesh(&mesh, poses->rig);
        spawn(&machine, &mesh);
        assert_true(poses->rig->pin_count >= 4);
        for (size_t pose = 0; pose < (size_t)poses->count; pose++) {
            memcpy(machine.instance.controls, poses->controls + pose * count, count * sizeof(rig_real));
            assert_true(present(&machine) < most_pin_error_m / 10);
        }
    }
}

static rig_playhead playing(const char *name, double seconds) {
    return (rig_playhead){rig_find_sequence(&boom_sprayer_rig, name), (rig_real)seconds, true};
}

static void play_blend(Machine *sprayer, double seconds, rig_real weight) {
    rig_sequence_blend(&boom_sprayer_rig, playing("fold", seconds), playing("follow_ground", seconds), weight,
                       sprayer->instance.controls, BOOM_SPRAYER_CONTROL_COUNT);
}

static void a_half_and_half_blend_keeps_the_cylinders_on_their_pins(void **state) {
    (void)state;
    static Mesh mesh;
    static Machine sprayer;
    link_mesh(&mesh, &boom_sprayer_rig);
    spawn(&sprayer, &mesh);
    double most_folded = 0;
    for (int tick = 0; tick < 200; tick++) {
        play_blend(&sprayer, tick * 0.031, RIG_R(0.5));
        assert_true(present(&sprayer) < most_pin_error_m);
        most_folded = fmax(most_folded, sprayer.instance.controls[BOOM_SPRAYER_CONTROL_BOOM_DEG]);
    }
    assert_true(most_folded > 40 && most_folded < 50);
}

// What an engine does with baked clips, which shows that the pin error can tell.
static void a_blend_of_the_joints_themselves_leaves_the_pins(void **state) {
    (void)state;
    static Mesh mesh;
    static Machine folded, spread;
    link_mesh(&mesh, &boom_sprayer_rig);
    spawn(&folded, &mesh);
    spawn(&spread, &mesh);
    play_blend(&folded, 5, 0);
    present(&folded);
    present(&spread);
    for (int i = 0; i < BOOM_SPRAYER_BONE_COUNT; i++) {
        rig_transform *a = &folded.locals[i], *b = &spread.locals[i];
        rig_real dot = a->q.x * b->q.x + a->q.y * b->q.y + a->q.z * b->q.z + a->q.w * b->q.w;
        rig_real own = (rig_real)(1 / sqrt(2 + 2 * fabs(dot))), other = dot < 0 ? -own : own;
        a->q = rig_quat_make(own * a->q.x + other * b->q.x, own * a->q.y + other * b->q.y,
                             own * a->q.z + other * b->q.z, own * a->q.w + other * b->q.w);
        a->t = rig_vec3_scale(rig_vec3_add(a->t, b->t), RIG_R(0.5));
    }
    assert_true(rig_pin_error(&mesh.link, folded.locals, MAX_JOINTS) > 0.01);
}

static void the_polaris_finishes_resolve_with_unreal_s_slot_names(void **state) {
    (void)state;
    const char *slots[] = {"Steel_grey_worn", "Paint___graphite", "Cast_iron"}, *materials[3];
    const char *finishes[][2] = {{"forest_green", "Paint — forest green"},
                                 {"graphite", "Paint — graphite"},
                                 {"desert_tan", "Paint — desert tan"},
                                 {"deep_blue", "Paint — deep blue"}};
    static rig_real storage[POLARIS_INSTANCE_SIZE];
    rig_instance polaris;
    assert_true(rig_instance_init(&polaris, rig_find_asset(rigc_all_rigs, "polaris"), NULL, storage,
                                  POLARIS_INSTANCE_SIZE));
    assert_string_equal(polaris_rig.variants[polaris.variant].name, "graphite");
    for (int i = 0; i < 4; i++) {
        assert_true(rig_instance_dress(&polaris, finishes[i][0], slots, materials, 3));
        assert_false(rig_instance_dress(&polaris, "chrome", slots, materials, 3));
        assert_string_equal(polaris_rig.variants[polaris.variant].name, finishes[i][0]);
        assert_string_equal(materials[0], "Steel grey — worn");
        assert_string_equal(materials[1], finishes[i][1]);
    }
}

static void the_tractor_s_mudguards_follow_its_dual_wheels(void **state) {
    (void)state;
    rig_real controls[MAXXUM_150_CONTROL_COUNT], opacities[MAXXUM_150_PART_COUNT];
    const rig_def *rig = &maxxum_150_rig;
    rig_default_controls(rig, controls);
    assert_true(rig_parts_reset(rig, opacities, MAXXUM_150_PART_COUNT));
    assert_true(rig_parts_choose(rig, "dual_wheels", controls, MAXXUM_150_CONTROL_COUNT));
    assert_true(rig_parts_step(rig, controls, MAXXUM_150_CONTROL_COUNT, rig->fade_time / 4, opacities,
                               MAXXUM_150_PART_COUNT));
    assert_near(opacities[rig_find_part(rig, "wide_mudguards")], 0.25);
    assert_near(opacities[rig_find_part(rig, "single_wheels")], 0.8);
    assert_near(opacities[rig_find_part(rig, "front_weights")], 1);
}

static void *play_for_a_while(void *sprayer) {
    for (int tick = 0; tick < 100; tick++) {
        play_blend(sprayer, tick * 0.04, RIG_R(0.3));
        present(sprayer);
    }
    return NULL;
}

// `make test-threads SANITIZE=thread` runs this under ThreadSanitizer.
static void instances_on_several_threads_share_a_link(void **state) {
    (void)state;
    static Mesh mesh;
    static Machine sprayers[THREADS + 1];
    pthread_t threads[THREADS];
    link_mesh(&mesh, &boom_sprayer_rig);
    for (int i = 0; i <= THREADS; i++)
        spawn(&sprayers[i], &mesh);
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, play_for_a_while, &sprayers[i]), 0);
    play_for_a_while(&sprayers[THREADS]);
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_memory_equal(sprayers[i].locals, sprayers[THREADS].locals, sizeof sprayers[i].locals);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_machine_stays_on_its_pins_in_its_test_poses),
        cmocka_unit_test(a_half_and_half_blend_keeps_the_cylinders_on_their_pins),
        cmocka_unit_test(a_blend_of_the_joints_themselves_leaves_the_pins),
        cmocka_unit_test(the_polaris_finishes_resolve_with_unreal_s_slot_names),
        cmocka_unit_test(the_tractor_s_mudguards_follow_its_dual_wheels),
        cmocka_unit_test(instances_on_several_threads_share_a_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
