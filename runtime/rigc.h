/* The runtime's public API. A generated header includes it. */
#ifndef RIGC_H
#define RIGC_H

#include "rigc_def.h"
#include "rigc_engine.h"
#include "rigc_geometry.h"
#include "rigc_instance.h"
#include "rigc_link.h"
#include "rigc_parts.h"
#include "rigc_selftest.h"
#include "rigc_sequence.h"
#include "rigc_types.h"
#include "rigc_variant.h"

#endif
