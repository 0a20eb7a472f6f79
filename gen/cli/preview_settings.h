// What the viewer needs of the map that the generated C does not hold. gen/viewer/main.js describes it.
#ifndef CLI_PREVIEW_SETTINGS_H
#define CLI_PREVIEW_SETTINGS_H

#include <jansson.h>

#include "map/rig.h"

json_t *preview_settings(const Rig *rig);

#endif
