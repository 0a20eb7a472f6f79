#include <math.h>

#include "map/reader.h"

const SettingSpec bbone_settings[BBONE_SETTING_COUNT] = {
    {"ease", SETTING_VALUE, 1, NULL},    {"roll", SETTING_VALUE, 0, NULL},
    {"curve_x", SETTING_VALUE, 0, NULL}, {"curve_z", SETTING_VALUE, 0, NULL},
    {"scale_x", SETTING_VALUE, 1, NULL}, {"scale_y", SETTING_VALUE, 1, NULL},
    {"scale_z", SETTING_VALUE, 1, NULL},
};

const char *const bbone_handle_types[] = {"ABSOLUTE", "RELATIVE", "TANGENT", NULL};

// What is left out is as in `fallbacks`, or without those, at its default.
static void read_shape(Reader *reader, Node node, const Value *const *fallbacks, const Value **shape) {
    Object object;
    object_open(&object, node);
    for (int i = 0; i < BBONE_SETTING_COUNT; i++) {
        Node value = object_optional(&object, bbone_settings[i].name);
        shape[i] = fallbacks && !value.json ? fallbacks[i]
                                            : read_value(reader, value, bbone_settings[i].default_value);
    }
    object_close(&object);
}

static void read_end(Reader *reader, Node node, BBoneEnd *end) {
    Object object;
    object_open(&object, node);
    end->handle = node_reference(object_optional(&object, "handle"), "bone", &reader->bones);
    end->handle_type =
        (BBoneHandle)node_choice(object_optional(&object, "handle_type"), bbone_handle_types, 0);
    end->handle_is_bbone =
        node_flag(object_optional(&object, "handle_is_bbone"), false) && end->handle_type == BBONE_ABSOLUTE;
    Node scales = object_optional(&object, "handle_use_scale");
    if (!node_is_list_of(scales, 3)) scales.json = NULL;
    for (size_t i = 0; i < 3; i++)
        end->takes_scale[i] = node_flag(node_item(&scales, i), false);
    end->takes_ease = node_flag(object_optional(&object, "handle_use_ease"), false);
    read_shape(reader, object_optional(&object, "rest"), NULL, end->rest);
    read_shape(reader, object_optional(&object, "pose"), end->rest, end->pose);
    object_close(&object);
}

const BBone *read_bbone(Reader *reader, Node node) {
    Object object;
    if (!object_open(&object, node)) return NULL;
    BBone *bbone = ARENA_NEW(reader->arena, BBone, 1);
    Node segments = object_required(&object, "segments");
    double count = node_number(segments, 2);
    if (count < 2 || count > MAP_MAX_SEGMENTS || count != floor(count))
        node_error(segments, "expected a whole number from 2 to %d", MAP_MAX_SEGMENTS);
    else
        bbone->segments = (int)count;
    bbone->scales_easing = node_flag(object_optional(&object, "use_scale_easing"), false);
    read_end(reader, object_optional(&object, "start"), &bbone->ends[0]);
    read_end(reader, object_optional(&object, "end"), &bbone->ends[1]);
    object_close(&object);
    return bbone;
}
