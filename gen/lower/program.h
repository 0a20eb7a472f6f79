// A lowered rig. Input i of the graph is control i. Scope i is bone i; the properties' scopes follow the
// bones'.
#ifndef LOWER_PROGRAM_H
#define LOWER_PROGRAM_H

#include "ir/ir.h"
#include "lower/ik/chain.h"
#include "map/rig.h"
#include "rigc_status.h"

enum { RIGID_SIZE = 7, MATRIX_SIZE = 12, RAY_SIZE = 6 };

typedef struct {
    bool slides;     // its head can move in its parent's frame
    double ik_reach; // metres: the longest IK chain that moves it, directly or not; otherwise 0
    Frame rest;      // without Blender's float noise
} BoneFacts;

// A point that rides on a carrier, and that a bone's head stays on or its axis passes through.
typedef struct {
    int bone, carrier; // the second may be NO_INDEX
    double point[3];   // at rest, in rig space
    double axis[3];    // likewise; of unit length, or zero for a head
} Pin;

// A ray that looks for the ground, as in rig_probe.
typedef struct {
    int bone, height, normal[3], axis;
    double reach;
    bool looks_behind;
} Probe;

// A bone that aims at a point.
typedef struct {
    int bone;
    const Constraint *constraint;
    IrValue distance;  // from its head to the point
    IrValue alignment; // a cosine that is -1 where the aim flips
    bool has_pivot;    // it flips on its up or lock axis, and not straight behind
} Aim;

typedef struct {
    const Value *driver;
    size_t scope;
    IrValue value;
} DriverResult;

// A driver that may leave its domain.
typedef struct {
    const Value *driver;
    IrValue fails, least_divisor; // as in LoweredExpression
} Hazard;

typedef struct {
    IrValue condition;
    rig_status bit;
    int bone; // or NO_INDEX
} Fault;

typedef struct {
    Fault *at;
    size_t count;
} Faults;

typedef struct {
    const Rig *rig;
    Ir *ir;
    IrValue *rigids;           // RIGID_SIZE a bone: quaternion x, y, z, w, then translation
    IrValue *matrices;         // MATRIX_SIZE a bone, 3x4 by rows; NULL when every deformation is rigid
    IrValue *outputs;          // one for each of the rig's
    double *output_ik_reaches; // as in BoneFacts
    Faults output_faults;

    // One array of all the sets above as they were lowered, when they still share values with the aims, the
    // drivers and the chains below.
    IrValue *unpolished_rigids, *unpolished_outputs;
    size_t unpolished_count;

    BoneFacts *bones;
    Frame *socket_rests; // without Blender's float noise
    Pin *pins;           // those that hold exactly in every pose
    Aim *aims;
    Probe *probes;         // each after those that it reads
    IrValue *rays;         // RAY_SIZE a probe: its origin and its direction, in rig space
    DriverResult *drivers; // the graph's notes are indices into these
    Hazard *hazards;
    IkChain *chains; // each after those that it reads
    size_t chain_count, pin_count, aim_count, probe_count, driver_count, hazard_count;
} Program;

// Values that are computed together, in rows.
typedef struct {
    const char *name;
    IrValue *values;
    size_t count, row_size;
    Faults faults; // that are computed with them
} OutputSet;

typedef struct {
    OutputSet at[4];
    size_t count;
} OutputSets;

// Those that the program has, for the stages that treat them all alike.
OutputSets program_output_sets(const Program *program);

#endif
