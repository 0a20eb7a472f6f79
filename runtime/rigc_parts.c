#include "rigc_parts.h"

#include "rigc_math.h"
#include "rigc_text.h"

#define MOST_BACKGROUND RIG_R(0.15)

static bool is_enough(const rig_real *array, size_t count, int needed) {
    return needed == 0 || (array && count >= (size_t)needed);
}

static int find_row(const rig_def *rig, const char *name, bool linked) {
    for (int i = 0; rig && i < rig->part_count; i++)
        if ((rig->parts[i].owner >= 0) == linked && rig_text_equal(rig->parts[i].name, name)) return i;
    return -1;
}

/* A member of one group that is also linked to a part of another follows the link. */
int rig_find_part(const rig_def *rig, const char *name) {
    const int linked = find_row(rig, name, true);
    return linked >= 0 ? linked : find_row(rig, name, false);
}

bool rig_parts_reset(const rig_def *rig, rig_real *opacities, size_t opacity_count) {
    if (!rig || !is_enough(opacities, opacity_count, rig->part_count)) return false;
    for (int i = 0; i < rig->part_count; i++) {
        const rig_part *part = &rig->parts[i];
        const bool is_first = i == 0 || part[-1].group != part->group;
        opacities[i] = part->owner >= 0 ? opacities[part->owner] : is_first ? 1 : 0;
    }
    return true;
}

bool rig_parts_choose(const rig_def *rig, const char *part, rig_real *controls, size_t control_count) {
    const int chosen = find_row(rig, part, false);
    if (chosen < 0 || !is_enough(controls, control_count, rig->control_count)) return false;
    for (int i = 0; i < rig->part_count; i++)
        if (rig->parts[i].group == rig->parts[chosen].group && rig->parts[i].owner < 0)
            controls[rig->parts[i].control] = i == chosen ? 1 : 0;
    return true;
}

/* The two opacities cross at one half, and so add up to 1, unless too much background would show. */
rig_real rig_hidden_opacity(rig_real shown_opacity) {
    const rig_real shown = rig_min(rig_max(rig_finite(shown_opacity), 0), 1), clear = 1 - shown;
    return clear * shown > MOST_BACKGROUND ? 1 - MOST_BACKGROUND / clear : clear;
}

static int shown_part(const rig_def *rig, int first, int end, const rig_real *controls) {
    for (int i = first; i < end; i++)
        if (rig->parts[i].owner < 0 && controls[rig->parts[i].control] > 0) return i;
    return first;
}

static void fade_group(const rig_def *rig, int first, int end, int shown, rig_real seconds,
                       rig_real *opacities) {
    const rig_real gain = seconds < rig->fade_time ? seconds / rig->fade_time : 1;
    opacities[shown] = rig_min(opacities[shown] + gain, 1);
    const rig_real most = rig_hidden_opacity(opacities[shown]);
    for (int i = first; i < end; i++) {
        if (rig->parts[i].owner >= 0)
            opacities[i] = opacities[rig->parts[i].owner];
        else if (i != shown)
            opacities[i] = rig_min(opacities[i], most);
    }
}

bool rig_parts_step(const rig_def *rig, const rig_real *controls, size_t control_count, rig_real seconds,
                    rig_real *opacities, size_t opacity_count) {
    if (!rig || !rig_is_finite(seconds) || !is_enough(controls, control_count, rig->control_count) ||
        !is_enough(opacities, opacity_count, rig->part_count))
        return false;
    for (int first = 0, end = 0; first < rig->part_count; first = end) {
        while (end < rig->part_count && rig->parts[end].group == rig->parts[first].group)
            end++;
        fade_group(rig, first, end, shown_part(rig, first, end, controls), rig_max(seconds, 0), opacities);
    }
    return true;
}
