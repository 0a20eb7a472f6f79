// The parts of the map reader, one file a section of docs/map-format.md.
#ifndef MAP_READER_H
#define MAP_READER_H

#include "map/capacity.h"
#include "map/json_node.h"
#include "map/map.h"
#include "support/text.h"

typedef struct {
    Rig *rig;
    Arena *arena;
    ConstraintCatalog *catalog;
    NameTable controls, properties, bones, sockets, outputs; // numbered as in the Rig
    NameTable paths;
    unsigned *channels_read; // for each bone, a bit for each Channel that a driver variable reads
    int value_depth;
    size_t term_count; // of the expressions so far
} Reader;

// Each of these takes an absent node for its default.
Frame read_frame(Node node);
Frame read_rotation_frame(Node node);
const Curve *read_curve(Node node);               // NULL if absent
bool read_hard_range(Node node, double range[2]); // false, with nothing written, if absent
const Value *read_value(Reader *reader, Node node, double fallback);
const Target *read_constraint_target(Reader *reader, Node node); // NULL if absent
const TargetList *read_target_list(Reader *reader, Node node);
const Vertices *read_vertices(Reader *reader, Object *target, Node points);
const BBone *read_bbone(Reader *reader, Node node); // NULL if absent
void read_constraints(Reader *reader, Node list, Bone *bone);

// Numbers the bones parents first, and sets their names and parents. Returns each one's place in `list`.
const size_t *declare_bones(Reader *reader, const Node *list);
void read_bones(Reader *reader, const Node *list, const size_t *places);

void read_paths(Reader *reader, Node list);
void read_constraint_path(Reader *reader, Object *object, Constraint *constraint);

void read_sockets(Reader *reader, Node list);
void read_riders(Reader *reader, Node list);  // adds them to the sockets
void read_outputs(Reader *reader, Node list); // adds a property for each
void read_checks(Reader *reader, Node list);

const char *read_unit(Node node, const char *name); // if absent, the one that the name implies
void read_controls(Reader *reader, Node list);
int find_or_add_control(Reader *reader, const char *name);
void read_variants(Reader *reader, Node node);
void read_sequences(Reader *reader, Node list);
void read_part_groups(Reader *reader, Node node);
void read_pose3(Reader *reader, Node root);
TestPose *read_poses(Reader *reader, Node list, size_t *read_count);

// Reports what a person cannot have meant, though Blender allows it.
void check_hand_written(const Reader *reader, Diag *diag);

// The key of each channel, and its components at rest.
typedef struct {
    const char *key;
    size_t size;
    double rest[4];
    bool objects_only;
} ChannelSpec;
extern const ChannelSpec channel_specs[CHANNEL_COUNT];
extern const SettingSpec bbone_settings[BBONE_SETTING_COUNT];

// The names of choices, in the order of their enumerations.
extern const char *const bone_kinds[], *const bone_rotation_modes[], *const inherit_scales[];
extern const char *const key_interpolations[], *const key_easings[], *const curve_extrapolations[];
extern const char *const cycle_modes[], *const bbone_handle_types[];

// The start of a list of choices in the order of RotationMode.
#define ROTATION_MODE_NAMES "XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX", "QUATERNION"

#endif
