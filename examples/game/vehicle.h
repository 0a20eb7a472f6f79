/* Stands in for a game's physics: a tractor on level ground, in metres and radians. */
#ifndef VEHICLE_H
#define VEHICLE_H

typedef enum { FRONT_LEFT, FRONT_RIGHT, REAR_LEFT, REAR_RIGHT, WHEEL_COUNT } Wheel;

typedef struct {
    double x, y, heading; /* of the middle of the rear axle */
    double steering;      /* positive to the left */
    double wheel_angles[WHEEL_COUNT];
} Vehicle;

/* The steering moves toward `wanted_steering` at the pace of its hydraulics. */
void vehicle_step(Vehicle *vehicle, double speed, double wanted_steering, double seconds);

#endif
