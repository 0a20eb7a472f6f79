/* A headland turn at a fixed 120 Hz. The tractor lifts its sprayer, folds the booms, swaps its front weights
 * for a linkage, turns about and lowers the sprayer again. */
#include <math.h>
#include <stdio.h>

#include "actor.h"
#include "boom_sprayer.h"
#include "maxxum_150.h"
#include "vehicle.h"

enum { TICKS_A_SECOND = 120, SECONDS = 20 };

static const double tick_seconds = 1.0 / TICKS_A_SECOND, pi = 3.14159265358979323846;

typedef struct {
    Vehicle vehicle;
    double lift_deg;
    rig_playhead fold;
    Actor tractor, sprayer;
    rig_real opacities[MAXXUM_150_PART_COUNT];
} Game;

static rig_real degrees(double radians) {
    return (rig_real)(radians * 180 / pi);
}

/* The driver eases off the steering as the tractor comes round, and lowers the hitch once it is straight. */
static void drive(Game *game, double time) {
    const double left_to_turn = pi - game->vehicle.heading;
    const double wanted_lift = time > 1 && left_to_turn > 0.05 ? 30 : 0, most = 15 * tick_seconds;
    vehicle_step(&game->vehicle, 2.5, time > 6 ? fmin(0.6, 2 * left_to_turn) : 0, tick_seconds);
    game->lift_deg += fmax(-most, fmin(wanted_lift - game->lift_deg, most));
    game->fold.seconds = (rig_real)(time - 1);
}

static void pose_tractor(Game *game, double time) {
    static const int spins[WHEEL_COUNT] = {MAXXUM_150_CONTROL_WHEEL_SPIN_FL, MAXXUM_150_CONTROL_WHEEL_SPIN_FR,
                                           MAXXUM_150_CONTROL_WHEEL_SPIN_RL,
                                           MAXXUM_150_CONTROL_WHEEL_SPIN_RR};
    const Vehicle *vehicle = &game->vehicle;
    rig_instance *tractor = &game->tractor.instance;
    rig_instance_set(tractor, MAXXUM_150_CONTROL_STEERING_DEG, degrees(vehicle->steering));
    rig_instance_set(tractor, MAXXUM_150_CONTROL_REAR_HITCH_LIFT_DEG, (rig_real)game->lift_deg);
    for (int wheel = 0; wheel < WHEEL_COUNT; wheel++)
        rig_instance_set(tractor, spins[wheel], degrees(vehicle->wheel_angles[wheel]));

    if (time > 7.75)
        rig_parts_choose(tractor->rig, "front_linkage", tractor->controls, MAXXUM_150_CONTROL_COUNT);
    rig_parts_step(tractor->rig, tractor->controls, MAXXUM_150_CONTROL_COUNT, (rig_real)tick_seconds,
                   game->opacities, MAXXUM_150_PART_COUNT);

    const rig_quat heading = {0, 0, (rig_real)sin(vehicle->heading / 2), (rig_real)cos(vehicle->heading / 2)};
    rig_instance_place(tractor,
                       rig_rigid_make(heading, rig_vec3_make((rig_real)vehicle->x, (rig_real)vehicle->y, 0)));
    rig_instance_update(tractor);
}

static void pose_sprayer(Game *game) {
    rig_instance *sprayer = &game->sprayer.instance;
    rig_sequence_sample(sprayer->rig, game->fold, sprayer->controls, BOOM_SPRAYER_CONTROL_COUNT);
    rig_instance_update(sprayer);
    rig_instance_hitch(sprayer, NULL, &game->tractor.instance, "rear_attachment");
}

static void print_row(const Game *game, double time) {
    const rig_vec3 at = game->sprayer.world.t;
    printf("%6.0f %11.0f %8.0f %8.0f %7.0f %7.0f %8.0f %8.2f %8.2f\n", time,
           (double)degrees(game->vehicle.heading), game->lift_deg, (double)at.x, (double)at.y, (double)at.z,
           (double)game->sprayer.instance.controls[BOOM_SPRAYER_CONTROL_BOOM_DEG],
           (double)game->opacities[rig_find_part(&maxxum_150_rig, "front_weights")],
           (double)game->opacities[rig_find_part(&maxxum_150_rig, "front_linkage")]);
}

int main(void) {
    static Game game;
    if (!actor_spawn(&game.tractor, "maxxum_150") || !actor_spawn(&game.sprayer, "boom_sprayer")) return 1;
    rig_parts_reset(&maxxum_150_rig, game.opacities, MAXXUM_150_PART_COUNT);
    game.fold.sequence = rig_find_sequence(&boom_sprayer_rig, "fold");

    double worst_cm = 0;
    printf("time_s heading_deg lift_deg    sprayer in Unreal, cm boom_deg  weights  linkage\n");
    for (int tick = 0; tick <= SECONDS * TICKS_A_SECOND; tick++) {
        const double time = tick * tick_seconds;
        drive(&game, time);
        pose_tractor(&game, time);
        pose_sprayer(&game);

        const double tractor_error = (double)actor_present(&game.tractor);
        const double sprayer_error = (double)actor_present(&game.sprayer);
        if (tractor_error < 0 || sprayer_error < 0) return 1;
        worst_cm = fmax(worst_cm, 100 * fmax(tractor_error, sprayer_error));
        if (tick % (2 * TICKS_A_SECOND) == 0) print_row(&game, time);
    }
    printf("worst pin error: %.6f cm\n", worst_cm);
    return worst_cm < 0.01 ? 0 : 1;
}
