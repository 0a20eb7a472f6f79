/* Finishes of one mesh: a material for each of its slots. */
#ifndef RIGC_VARIANT_H
#define RIGC_VARIANT_H

#include "rigc_instance.h"

#ifdef __cplusplus
extern "C" {
#endif

#define rig_slot_key RIG_LINK_NAME(rig_slot_key)
#define rig_variant_material RIG_LINK_NAME(rig_variant_material)
#define rig_instance_dress RIG_LINK_NAME(rig_instance_dress)

/* A slot's key: its name's letters and digits, in lower case. Cuts and counts as snprintf does. */
size_t rig_slot_key(const char *name, char *out, size_t size);

/* The material's name for the slot with this name or, failing that, this key. NULL if there is none. */
const char *rig_variant_material(const rig_def *rig, int variant, const char *slot);

/* Changes the finish, and writes a material for each of the engine's `slots`.
 * A NULL or empty `variant` is the default one. False, with nothing changed, if the variant is unknown or
 * lacks a material for one of these slots or of the rig's. */
bool rig_instance_dress(rig_instance *instance, const char *variant, const char *const *slots,
                        const char **materials, size_t slot_count);

#ifdef __cplusplus
}
#endif

#endif
