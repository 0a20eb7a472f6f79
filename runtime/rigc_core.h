/* The core of the public API: all that it takes to pose a rig, read its tables and test it. */
#ifndef RIGC_CORE_H
#define RIGC_CORE_H

#include "rigc_def.h"
#include "rigc_geometry.h"
#include "rigc_poses.h"
#include "rigc_selftest.h"
#include "rigc_status.h"
#include "rigc_types.h"

#endif
