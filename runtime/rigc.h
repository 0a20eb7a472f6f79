/* The runtime's public API. A generated header includes it. */
#ifndef RIGC_H
#define RIGC_H

#include "rigc_def.h"
#include "rigc_geometry.h"
#include "rigc_instance.h"
#include "rigc_selftest.h"
#include "rigc_types.h"

#endif
