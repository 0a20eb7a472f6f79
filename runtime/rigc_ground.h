/* The game's own ground under a rig. Each probe is a ray for the game to cast, and controls for what it
 * meets. */
#ifndef RIGC_GROUND_H
#define RIGC_GROUND_H

#include "rigc_instance.h"

#ifdef __cplusplus
extern "C" {
#endif

#define rig_instance_probe RIG_LINK_NAME(rig_instance_probe)
#define rig_instance_set_ground RIG_LINK_NAME(rig_instance_set_ground)

/* The ray in the world, by the controls and the placement as they are now. A probe may hang on earlier ones,
 * so set each one's ground before asking for the next. False for a bad index. */
bool rig_instance_probe(rig_instance *instance, int probe, rig_ray *ray);

/* Sets the probe's controls from a point of that ray in the world, or from NULL if it meets nothing. `normal`
 * is the ground's there; with NULL the ground is level. False for a bad index, or a number that is not
 * finite. */
bool rig_instance_set_ground(rig_instance *instance, int probe, const rig_vec3 *point,
                             const rig_vec3 *normal);

#ifdef __cplusplus
}
#endif

#endif
