#include <math.h>
#include <string.h>

#include "map/reader.h"

const char *const key_interpolations[] = {"BEZIER", "LINEAR", "CONSTANT", "SINE", "QUAD",
                                          "CUBIC",  "QUART",  "QUINT",    "EXPO", "CIRC",
                                          "BACK",   "BOUNCE", "ELASTIC",  NULL};
const char *const key_easings[] = {"AUTO", "EASE_IN", "EASE_OUT", "EASE_IN_OUT", NULL};
const char *const curve_extrapolations[] = {"CONSTANT", "LINEAR", NULL};
const char *const cycle_modes[] = {"NONE", "REPEAT", "REPEAT_OFFSET", "MIRROR", NULL};

static CurveKey read_key(Node node) {
    CurveKey key = {0};
    Object object;
    if (!object_open(&object, node)) return key;
    node_numbers(object_required(&object, "at"), key.at, 2);
    memcpy(key.left, key.at, sizeof key.at);
    memcpy(key.right, key.at, sizeof key.at);
    node_numbers(object_optional(&object, "left"), key.left, 2);
    node_numbers(object_optional(&object, "right"), key.right, 2);
    key.interpolation =
        (Interpolation)node_choice(object_optional(&object, "interpolation"), key_interpolations, 0);
    key.easing = (Easing)node_choice(object_optional(&object, "easing"), key_easings, 0);
    key.back = node_number(object_optional(&object, "back"), 1.70158);
    key.amplitude = node_number(object_optional(&object, "amplitude"), 0.8);
    key.period = node_number(object_optional(&object, "period"), 4.1);
    object_close(&object);
    return key;
}

static size_t filled_list_size(Node list, size_t limit) {
    if (json_is_array(list.json) && !json_array_size(list.json)) node_error(list, "the list cannot be empty");
    return node_list_size(list, limit);
}

static void read_keys(Node list, Curve *curve) {
    curve->key_count = filled_list_size(list, MAP_MAX_CURVE_KEYS);
    curve->keys = ARENA_NEW(list.arena, CurveKey, curve->key_count);
    for (size_t i = 0; i < curve->key_count; i++) {
        size_t errors_before = list.diag->error_count;
        curve->keys[i] = read_key(node_item(&list, i));
        if (i && list.diag->error_count == errors_before && curve->keys[i].at[0] < curve->keys[i - 1].at[0])
            node_error(node_item(&list, i), "keys must be in order of x, but this one lies before the last");
    }
}

static Cycle read_cycle(Object *cycles, const char *mode_key, const char *count_key) {
    CycleMode mode = (CycleMode)node_choice(object_optional(cycles, mode_key), cycle_modes, CYCLE_NONE);
    Node count = object_optional(cycles, count_key);
    Cycle cycle = {.mode = mode, .count = node_number(count, 0)};
    if (cycle.count < 0 || cycle.count != floor(cycle.count))
        node_error(count, "expected a whole number, 0 or more");
    return cycle;
}

static void read_keyframed(Object *object, Curve *curve) {
    read_keys(object_required(object, "keys"), curve);
    curve->extrapolates = node_choice(object_optional(object, "extrapolation"), curve_extrapolations, 0) == 1;
    Object cycles;
    if (!object_open(&cycles, object_optional(object, "cycles"))) return;
    curve->before = read_cycle(&cycles, "mode_before", "cycles_before");
    curve->after = read_cycle(&cycles, "mode_after", "cycles_after");
    object_close(&cycles);
}

static void read_numbers(Node list, size_t limit, Curve *curve) {
    curve->number_count = filled_list_size(list, limit);
    curve->numbers = ARENA_NEW(list.arena, double, curve->number_count);
    for (size_t i = 0; i < curve->number_count; i++)
        curve->numbers[i] = node_number(node_item(&list, i), 0);
}

static void read_wave(Node node, Curve *curve) {
    static const char *const keys[WAVE_SIZE] = {"amplitude", "rate", "phase", "offset"};
    Object wave;
    curve->number_count = WAVE_SIZE;
    curve->numbers = ARENA_NEW(node.arena, double, WAVE_SIZE);
    if (!object_open(&wave, node)) return;
    for (int i = 0; i < WAVE_SIZE; i++)
        curve->numbers[i] = node_number(object_optional(&wave, keys[i]), i <= WAVE_RATE);
    object_close(&wave);
}

static void read_samples(Object *object, Node list, Curve *curve) {
    static const char *const between[] = {"LINEAR", "CONSTANT", NULL};
    read_numbers(list, MAP_MAX_CURVE_KEYS, curve);
    curve->start = node_number(object_required(object, "start"), 0);
    Node step = object_optional(object, "step");
    curve->step = node_number(step, 1);
    if (curve->step < 1e-6) node_error(step, "expected at least 0.000001");
    curve->holds_samples = node_choice(object_optional(object, "interpolation"), between, 0) == 1;
}

const Curve *read_curve(Node node) {
    Object object;
    if (!object_open(&object, node)) return NULL;
    Curve *curve = ARENA_NEW(node.arena, Curve, 1);
    Node polynomial = object_optional(&object, "polynomial"), wave = object_optional(&object, "wave"),
         samples = object_optional(&object, "samples");
    curve->form = polynomial.json ? CURVE_POLYNOMIAL
                  : wave.json     ? CURVE_WAVE
                  : samples.json  ? CURVE_SAMPLES
                                  : CURVE_KEYS;
    if (!!polynomial.json + !!wave.json + !!samples.json > 1)
        node_error(node, "a curve has only one of \"polynomial\", \"wave\" and \"samples\"");
    switch (curve->form) {
    case CURVE_KEYS: read_keyframed(&object, curve); break;
    case CURVE_POLYNOMIAL: read_numbers(polynomial, MAP_MAX_OPERANDS, curve); break;
    case CURVE_WAVE: read_wave(wave, curve); break;
    case CURVE_SAMPLES: read_samples(&object, samples, curve); break;
    }
    object_close(&object);
    return curve;
}
