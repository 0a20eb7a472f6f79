#include "vehicle.h"

#include <math.h>

static const double wheelbase = 2.6416, half_track = 0.975, front_radius = 0.68, rear_radius = 0.92;
static const double steering_rate = 0.6;

void vehicle_step(Vehicle *vehicle, double speed, double wanted_steering, double seconds) {
    const double most = steering_rate * seconds, distance = speed * seconds;
    vehicle->steering += fmax(-most, fmin(wanted_steering - vehicle->steering, most));

    const double curvature = tan(vehicle->steering) / wheelbase;
    vehicle->x += distance * cos(vehicle->heading);
    vehicle->y += distance * sin(vehicle->heading);
    vehicle->heading += distance * curvature;

    /* each wheel rolls round its own circle */
    const double left = 1 - half_track * curvature, right = 1 + half_track * curvature;
    vehicle->wheel_angles[FRONT_LEFT] += distance * hypot(left, wheelbase * curvature) / front_radius;
    vehicle->wheel_angles[FRONT_RIGHT] += distance * hypot(right, wheelbase * curvature) / front_radius;
    vehicle->wheel_angles[REAR_LEFT] += distance * left / rear_radius;
    vehicle->wheel_angles[REAR_RIGHT] += distance * right / rear_radius;
}
