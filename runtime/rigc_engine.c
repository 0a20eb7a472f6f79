#include "rigc_engine.h"

#include "rigc_geometry.h"
#include "rigc_text.h"

static bool is_left_handed(rig_engine engine) {
    return engine == RIG_ENGINE_UNREAL || engine == RIG_ENGINE_UNITY;
}

static rig_real units_per_metre(rig_engine engine) {
    return engine == RIG_ENGINE_UNREAL ? 100 : 1;
}

static rig_vec3 axes_to_engine(rig_engine engine, rig_vec3 v) {
    switch (engine) {
    case RIG_ENGINE_BLENDER: return v;
    case RIG_ENGINE_UNREAL: return rig_vec3_make(v.x, -v.y, v.z);
    case RIG_ENGINE_UNITY: return rig_vec3_make(-v.x, v.z, -v.y);
    default: return rig_vec3_make(v.x, v.z, -v.y);
    }
}

static rig_vec3 axes_from_engine(rig_engine engine, rig_vec3 v) {
    switch (engine) {
    case RIG_ENGINE_BLENDER: return v;
    case RIG_ENGINE_UNREAL: return rig_vec3_make(v.x, -v.y, v.z);
    case RIG_ENGINE_UNITY: return rig_vec3_make(-v.x, -v.z, v.y);
    default: return rig_vec3_make(v.x, -v.z, v.y);
    }
}

/* A mirror reverses the sense of a turn. */
static rig_quat convert_turn(rig_engine engine, rig_quat q, rig_vec3 (*convert)(rig_engine, rig_vec3)) {
    const rig_vec3 axis = convert(engine, rig_vec3_make(q.x, q.y, q.z));
    return is_left_handed(engine) ? rig_quat_make(-axis.x, -axis.y, -axis.z, q.w)
                                  : rig_quat_make(axis.x, axis.y, axis.z, q.w);
}

rig_vec3 rig_point_to_engine(rig_engine engine, rig_vec3 point) {
    return rig_vec3_scale(axes_to_engine(engine, point), units_per_metre(engine));
}

rig_vec3 rig_point_from_engine(rig_engine engine, rig_vec3 point) {
    const rig_real units = units_per_metre(engine);
    return axes_from_engine(engine, rig_vec3_make(point.x / units, point.y / units, point.z / units));
}

rig_quat rig_quat_to_engine(rig_engine engine, rig_quat rotation) {
    return convert_turn(engine, rotation, axes_to_engine);
}

rig_rigid rig_to_engine(rig_engine engine, rig_rigid transform) {
    return rig_rigid_make(rig_quat_to_engine(engine, transform.q), rig_point_to_engine(engine, transform.t));
}

rig_rigid rig_from_engine(rig_engine engine, rig_rigid transform) {
    return rig_rigid_make(convert_turn(engine, transform.q, axes_from_engine),
                          rig_point_from_engine(engine, transform.t));
}

rig_rigid rig_to_unreal(rig_rigid transform) {
    /* handing `transform` on whole would call memcpy on some targets */
    return rig_rigid_make(rig_quat_to_engine(RIG_ENGINE_UNREAL, transform.q),
                          rig_point_to_engine(RIG_ENGINE_UNREAL, transform.t));
}

rig_rigid rig_frame_to_engine(rig_engine engine, rig_rigid frame) {
    rig_quat q = rig_quat_to_engine(engine, frame.q);
    if (engine != RIG_ENGINE_BLENDER && engine != RIG_ENGINE_UNREAL) {
        /* a quarter turn back about X undoes the change of the local axes */
        const rig_real half = RIG_R(0.70710678118654752);
        q = rig_quat_mul(q, rig_quat_make(-half, 0, 0, half));
    }
    return rig_rigid_make(q, rig_point_to_engine(engine, frame.t));
}

/* JavaScript's \s. */
static bool is_white_space(uint32_t c) {
    return rig_text_is_among(c, " \t\n\v\f\r") || c == 0xA0 || c == 0x1680 || (c >= 0x2000 && c <= 0x200A) ||
           c == 0x2028 || c == 0x2029 || c == 0x202F || c == 0x205F || c == 0x3000 || c == 0xFEFF;
}

/* 0 for a character that is dropped. */
static uint32_t imported(rig_engine engine, uint32_t c) {
    switch (engine) {
    case RIG_ENGINE_UNREAL:
        return c == ' ' ? '-' : rig_text_is_among(c, ".\t\r\n\"',/:|&!~@#(){}[]=;^%$`+") ? '_' : c;
    case RIG_ENGINE_GODOT: return rig_text_is_among(c, ":/") ? '_' : c;
    case RIG_ENGINE_THREE: return rig_text_is_among(c, "[].:/") ? 0 : is_white_space(c) ? '_' : c;
    default: return c;
    }
}

uint32_t rig_engine_letter(rig_engine engine, uint32_t character) {
    const uint32_t c = imported(engine, character);
    return engine == RIG_ENGINE_UNREAL ? rig_text_lower(c) : c;
}

/* The next character of the imported name; 0 at its end. */
static uint32_t next_imported(rig_engine engine, const char **name) {
    uint32_t c = 0;
    while (!c && **name)
        c = imported(engine, rig_text_next(name));
    return c;
}

size_t rig_engine_bone_name(rig_engine engine, const char *name, char *out, size_t size) {
    rig_text_buffer buffer = {out, size, 0};
    for (uint32_t c; name && (c = next_imported(engine, &name)) != 0;)
        rig_text_add(&buffer, c);
    return rig_text_finish(&buffer);
}

size_t rig_unreal_bone_name(const char *name, char *out, size_t size) {
    return rig_engine_bone_name(RIG_ENGINE_UNREAL, name, out, size);
}

bool rig_engine_same_bone(rig_engine engine, const char *a, const char *b) {
    while (a && b) {
        const uint32_t left = next_imported(engine, &a), right = next_imported(engine, &b);
        if (left != right && (engine != RIG_ENGINE_UNREAL || rig_text_lower(left) != rig_text_lower(right)))
            break;
        if (left == 0) return true;
    }
    return false;
}
