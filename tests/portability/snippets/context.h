/* What the manual's fragments of C take for granted: the rigs, and the reader's own variables and functions.
 */
#include <math.h>
#include <string.h>

#include "boom_sprayer.h"
#include "loader.h"
#include "maxxum_150.h"
#include "rigc_all_rigs.h"
#include "square_baler.h"

extern const rig_def *rig;
extern rig_instance tractor, sprayer, baler, polaris, cart;
extern rig_real controls[], its_controls[], seconds, dt, yaw;
extern rig_rigid deform;
extern rig_playhead other;
extern size_t instance, joint_count;
extern rig_joint joints[];
extern rig_link link;
extern rig_link_entry entries[];
extern rig_transform locals[];
extern const char *mesh_name;
extern void *context;

void write(void *context, const char *text);
void report(const char *name, const char *other_name);
void raise_fault(int bone, rig_real metres, rig_real radians);
void show_height(rig_real metres);
bool cast_ray(rig_ray ray, rig_vec3 *point, rig_vec3 *normal);
