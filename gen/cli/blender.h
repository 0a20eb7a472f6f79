// Runs the exporter in Blender.
#ifndef CLI_BLENDER_H
#define CLI_BLENDER_H

#include "cli/command.h"

// The shared options of every command that opens a .blend.
extern const Option blender_options[];

// A count or a seed that is left to the exporter.
enum { EXPORTER_DEFAULT = -1 };

typedef struct {
    const char *blend;
    const char *map;       // where to write it, in a scratch folder
    const char *mesh;      // likewise: the .glb that model_read takes
    bool keeps_scenery;    // in that mesh
    long most_vertices;    // likewise; 0 for any number
    bool decimates;        // rather than refuse a mesh with more
    const char *replacing; // the map that the new one will replace, or NULL
    long poses, seed;      // --poses and --seed override these
    bool replaces_edits;   // set by the export: `replacing` was edited after it was written
} ExportJob;

// Shows the exporter's messages, or else why Blender failed. Updates `job` with the options given.
Status blender_export(const Arguments *arguments, ExportJob *job);

// After the compiler has refused a job's map: runs Blender again, and shows any options that would pass.
void blender_offer_way_out(const Arguments *arguments, const ExportJob *job);

#endif
