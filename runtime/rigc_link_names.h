/* Internal. Whether a joint's name is what an importer may have made of a name in Blender. */
#ifndef RIGC_LINK_NAMES_H
#define RIGC_LINK_NAMES_H

#include "rigc_engine.h"

/* From the weakest to the strongest. */
typedef enum {
    RIG_FIT_NONE,
    RIG_FIT_NUMBERED,  /* with a number added, as importers do to a name that is taken */
    RIG_FIT_RESPELLED, /* as only some of the engine's importers, or its plain nodes, have it */
    RIG_FIT_EXACT      /* as rig_engine_bone_name gives it */
} rig_fit;

#define rig_name_fit RIG_LINK_NAME(rig_name_fit)

rig_fit rig_name_fit(rig_engine engine, const char *name, const char *joint);

#endif
