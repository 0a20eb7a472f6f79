#include "cli/preview_settings.h"

static json_t *matrix_json(const Frame *frame) {
    json_t *numbers = json_array();
    for (int column = 0; column < 4; column++) {
        for (int row = 0; row < 3; row++)
            json_array_append_new(numbers,
                                  json_real(column < 3 ? frame->axis[column][row] : frame->origin[row]));
        json_array_append_new(numbers, json_real(column == 3));
    }
    return numbers;
}

static json_t *whole_controls(const Rig *rig) {
    json_t *indices = json_array();
    for (size_t i = 0; i < rig->control_count; i++)
        if (rig->controls[i].type != CONTROL_FLOAT)
            json_array_append_new(indices, json_integer((json_int_t)i));
    return indices;
}

// Only one whose parts are controls and numbers can be shown as angles.
static void add_quaternion(json_t *list, const Value *const parts[4]) {
    int controls = 0, numbers = 0;
    for (int i = 0; i < 4; i++) {
        controls += parts[i]->kind == VALUE_CONTROL;
        numbers += parts[i]->kind == VALUE_NUMBER;
    }
    if (controls == 0 || controls + numbers < 4) return;
    json_t *quaternion = json_array();
    for (int i = 0; i < 4; i++) {
        bool is_control = parts[i]->kind == VALUE_CONTROL;
        json_array_append_new(quaternion,
                              json_pack("{si sf}", "control", is_control ? parts[i]->index : NO_INDEX,
                                        "value", is_control ? 0 : parts[i]->number));
    }
    json_array_append_new(list, quaternion);
}

json_t *preview_settings(const Rig *rig) {
    json_t *quaternions = json_array();
    for (size_t i = 0; i < rig->bone_count; i++) {
        add_quaternion(quaternions, rig->bones[i].channels[CHANNEL_ROTATION_QUATERNION]);
        add_quaternion(quaternions, rig->bones[i].channels[CHANNEL_DELTA_ROTATION_QUATERNION]);
    }
    return json_pack("{sI so so so}", "poses", (json_int_t)rig->pose_count, "world", matrix_json(&rig->world),
                     "wholeControls", whole_controls(rig), "quaternions", quaternions);
}
