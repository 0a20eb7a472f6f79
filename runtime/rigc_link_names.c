#include "rigc_link_names.h"

#include "rigc_text.h"

/* A piece of a name. */
typedef struct {
    const char *start, *end;
} name_span;

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* Unreal's Interchange has _ for a space, and Godot's plain nodes lose more characters than its bones. */
static bool may_become_underscore(rig_engine engine, uint32_t c) {
    if (engine == RIG_ENGINE_GODOT) return rig_text_is_among(c, ".@\"%");
    return engine == RIG_ENGINE_UNREAL && c == ' ';
}

/* What follows the span in `joint`, or NULL if `joint` does not start with it. */
static const char *skip_span(rig_engine engine, name_span span, const char *joint) {
    while (joint && span.start < span.end) {
        const uint32_t own = rig_text_next(&span.start), wanted = rig_engine_letter(engine, own);
        if (!wanted) continue;
        const uint32_t found = rig_engine_letter(engine, rig_text_next(&joint));
        if (found != wanted && (found != '_' || !may_become_underscore(engine, own))) return NULL;
    }
    return joint;
}

static rig_fit fit_of_rest(const char *rest) {
    if (!rest) return RIG_FIT_NONE;
    if (!*rest) return RIG_FIT_RESPELLED;
    if (*rest == '_' || *rest == ' ') rest++;
    if (!is_digit(*rest) || *rest == '0') return RIG_FIT_NONE;
    while (is_digit(*rest))
        rest++;
    return *rest ? RIG_FIT_NONE : RIG_FIT_NUMBERED;
}

static name_span without_namespace(name_span name) {
    for (const char *at = name.start; at < name.end; at++)
        if (*at == ':') name.start = at + 1;
    return name;
}

static name_span without_outer_spaces(name_span name) {
    while (name.start < name.end && name.start[0] == ' ')
        name.start++;
    while (name.start < name.end && name.end[-1] == ' ')
        name.end--;
    return name;
}

static bool spells(name_span span, const char *lower) {
    for (; span.start < span.end; span.start++, lower++)
        if (rig_text_lower((unsigned char)*span.start) != (uint32_t)*lower) return false;
    return !*lower;
}

/* The hint that Godot cuts from a node's name, such as the _wheel of front_wheel.001. Empty if none. */
static name_span import_hint(name_span name) {
    static const char hints[][8] = {"col", "convcol", "occ", "rigid", "vehicle", "wheel"};
    name_span word = name;
    while (word.end > name.start && rig_text_is_among((unsigned char)word.end[-1], "0123456789_. "))
        word.end--;
    word.start = word.end;
    while (word.start > name.start && !rig_text_is_among((unsigned char)word.start[-1], "-_.$"))
        word.start--;
    for (size_t i = 0; i < sizeof hints / sizeof *hints && word.start > name.start; i++) {
        if (!spells(word, hints[i])) continue;
        word.start--;
        return word;
    }
    word.start = word.end;
    return word;
}

/* What follows the name in `joint`, where the importer has cut something out of it. */
static const char *skip_shortened(rig_engine engine, name_span name, const char *joint) {
    if (engine == RIG_ENGINE_UNREAL)
        return skip_span(engine, without_outer_spaces(without_namespace(name)), joint);
    if (engine != RIG_ENGINE_GODOT) return NULL;
    const name_span hint = import_hint(name), before = {name.start, hint.start}, after = {hint.end, name.end};
    return skip_span(engine, after, skip_span(engine, before, joint));
}

rig_fit rig_name_fit(rig_engine engine, const char *name, const char *joint) {
    if (rig_engine_same_bone(engine, name, joint)) return RIG_FIT_EXACT;
    if (!name || !joint || engine == RIG_ENGINE_BLENDER || engine == RIG_ENGINE_GLTF) return RIG_FIT_NONE;
    name_span span = {name, name};
    while (*span.end)
        span.end++;
    const rig_fit whole = fit_of_rest(skip_span(engine, span, joint));
    const rig_fit shortened = fit_of_rest(skip_shortened(engine, span, joint));
    return whole > shortened ? whole : shortened;
}
