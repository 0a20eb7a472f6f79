// What a map may hold at most. docs/map-format.md lists these; together they keep reading within 1 GB.
#ifndef MAP_CAPACITY_H
#define MAP_CAPACITY_H

enum {
    MAP_FORMAT_VERSION = 2,
    MAP_MAX_MEBIBYTES = 64,
    MAP_MAX_BYTES = MAP_MAX_MEBIBYTES << 20,
    MAP_MAX_TREE_BYTES = 640 << 20, // the memory that Jansson may take
    MAP_MAX_ITEMS = 30000,          // in a list of named things: bones, controls, sockets and so on
    MAP_MAX_CURVE_KEYS = 1000000,
    MAP_MAX_POSE_NUMBERS = 50000000, // over all poses: twelve a bone and one a control
    MAP_MAX_CHECK_NUMBERS = 5000000, // checks times controls
    MAP_MAX_NAME_BYTES = 1024,
    MAP_MAX_OPERANDS = 1000, // a driver's variables, or a polynomial's coefficients
    MAP_MAX_SEGMENTS = 32,   // of a B-Bone
    MAP_MAX_VALUE_DEPTH = 64,
    MAP_MAX_TERMS = 1000000,     // numbers, names and operations, over all expressions
    MAP_MAX_MATERIALS = 1000000, // slots times finishes
};

#endif
