#include "map/reader.h"

const ChannelSpec channel_specs[CHANNEL_COUNT] = {
    [CHANNEL_LOCATION] = {"location", 3, {0, 0, 0}, false},
    [CHANNEL_ROTATION_EULER] = {"rotation_euler", 3, {0, 0, 0}, false},
    [CHANNEL_ROTATION_QUATERNION] = {"rotation_quaternion", 4, {1, 0, 0, 0}, false},
    [CHANNEL_ROTATION_AXIS_ANGLE] = {"rotation_axis_angle", 4, {0, 0, 1, 0}, false},
    [CHANNEL_SCALE] = {"scale", 3, {1, 1, 1}, false},
    [CHANNEL_DELTA_LOCATION] = {"delta_location", 3, {0, 0, 0}, true},
    [CHANNEL_DELTA_ROTATION_EULER] = {"delta_rotation_euler", 3, {0, 0, 0}, true},
    [CHANNEL_DELTA_ROTATION_QUATERNION] = {"delta_rotation_quaternion", 4, {1, 0, 0, 0}, true},
    [CHANNEL_DELTA_SCALE] = {"delta_scale", 3, {1, 1, 1}, true},
};
