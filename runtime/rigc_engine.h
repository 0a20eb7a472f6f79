/* Engines' axes, units and bone names. */
#ifndef RIGC_ENGINE_H
#define RIGC_ENGINE_H

#include <stdint.h>

#include "rigc_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What becomes of the point (x, y, z), in metres, and of a bone's name. */
typedef enum {
    RIG_ENGINE_BLENDER, /* nothing */
    RIG_ENGINE_UNREAL,  /* 100 (x, -y, z); a space becomes -, most punctuation _, and case does not count */
    RIG_ENGINE_GLTF,    /* (x, z, -y) */
    RIG_ENGINE_THREE,   /* as glTF; white space becomes _, and [ ] . : / are dropped */
    RIG_ENGINE_GODOT,   /* as glTF; : and / become _ */
    RIG_ENGINE_UNITY    /* (-x, z, -y), imported through glTF */
} rig_engine;

#define rig_point_to_engine RIG_LINK_NAME(rig_point_to_engine)
#define rig_point_from_engine RIG_LINK_NAME(rig_point_from_engine)
#define rig_quat_to_engine RIG_LINK_NAME(rig_quat_to_engine)
#define rig_to_engine RIG_LINK_NAME(rig_to_engine)
#define rig_from_engine RIG_LINK_NAME(rig_from_engine)
#define rig_frame_to_engine RIG_LINK_NAME(rig_frame_to_engine)
#define rig_to_unreal RIG_LINK_NAME(rig_to_unreal)
#define rig_engine_bone_name RIG_LINK_NAME(rig_engine_bone_name)
#define rig_unreal_bone_name RIG_LINK_NAME(rig_unreal_bone_name)
#define rig_engine_same_bone RIG_LINK_NAME(rig_engine_same_bone)
#define rig_engine_letter RIG_LINK_NAME(rig_engine_letter)

rig_vec3 rig_point_to_engine(rig_engine engine, rig_vec3 point);
rig_vec3 rig_point_from_engine(rig_engine engine, rig_vec3 point);

/* The same turn, in the engine's coordinates. */
rig_quat rig_quat_to_engine(rig_engine engine, rig_quat rotation);

/* A deformation or a placement: the same movement, in the other's coordinates. */
rig_rigid rig_to_engine(rig_engine engine, rig_rigid transform);
rig_rigid rig_from_engine(rig_engine engine, rig_rigid transform);
rig_rigid rig_to_unreal(rig_rigid transform);

/* A bone's frame, as its joint has it. A glTF joint keeps Blender's local axes, with Y along the bone. */
rig_rigid rig_frame_to_engine(rig_engine engine, rig_rigid frame);

/* The name that a bone has after import. Both cut and count as snprintf does. */
size_t rig_engine_bone_name(rig_engine engine, const char *name, char *out, size_t size);
size_t rig_unreal_bone_name(const char *name, char *out, size_t size);

/* Whether the engine takes two names, each from before or after import, for the same bone. */
bool rig_engine_same_bone(rig_engine engine, const char *a, const char *b);

/* Internal. What the engine compares in place of a character of a name; 0 for one that it drops. */
uint32_t rig_engine_letter(rig_engine engine, uint32_t character);

#ifdef __cplusplus
}
#endif

#endif
