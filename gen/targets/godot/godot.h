// What the files of the Godot target share.
#ifndef TARGETS_GODOT_GODOT_H
#define TARGETS_GODOT_GODOT_H

#include "support/text.h"
#include "targets/target.h"

#define GODOT_MARK "; " BUILD_MARK " Do not edit.\n"

// Names as Godot takes them, each unique in its list.
typedef struct {
    const char *stem; // of the scenes, and the name of the folder beside them
    const char *root; // the scene's node
    const char *native_class;
    const char **controls; // properties
    const char **bones;    // joints
    const char **sockets;  // nodes; NULL for a rider
    const char **pieces;   // nodes; those that are skinned are the skeleton's children
} GodotNames;

GodotNames godot_names(const Build *build);

// In quotes, as Godot's text resources spell it.
void add_godot_string(Text *out, const char *string);

void add_godot_transform(Text *out, const rig_affine *matrix);

// asset.tres, for asset.gd.
void write_godot_asset(Text *out, const Build *build, const GodotNames *names);

void write_godot_machine(Text *out, const Build *build, const GodotNames *names);
void write_godot_fleet(Text *out, const GodotNames *names);

#endif
