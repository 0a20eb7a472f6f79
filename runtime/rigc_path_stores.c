#include "rigc_affine.h"
#include "rigc_path_lookup.h"

/* Without rig_opaque, a compiler may call memmove. */
void rig_put_links(rig_rigid *deform, size_t first, size_t count, const rig_real *links) {
    rig_real *out = (rig_real *)(void *)(deform + first);
    for (size_t i = 0; i < count * RIG_PATH_RIGID_SIZE; i++)
        out[i] = rig_opaque(links[i]);
}

void rig_put_link_matrices(rig_real *matrices, size_t first, size_t count, const rig_real *links) {
    for (size_t bone = first; bone < first + count; bone++, links += RIG_PATH_RIGID_SIZE) {
        rig_affine affine;
        rig_affine_set(&affine, rig_path_quat(links), rig_path_vec3(links + 4));
        rig_affine_store(matrices + 12 * bone, &affine);
    }
}
