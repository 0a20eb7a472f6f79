#include "rigc_parts.h"

#include "rigc_math.h"
#include "rigc_text.h"

#define MOST_BACKGROUND RIG_R(0.15)
#define LEAST_CHOICE RIG_R(0.001)

static bool is_enough(const rig_real *array, size_t count, int needed) {
    return needed == 0 || (array && count >= (size_t)needed);
}

int rig_find_part(const rig_def *rig, const char *name) {
    for (int i = 0; rig && i < rig->part_count; i++)
        if (rig_text_equal(rig->parts[i].name, name)) return i;
    return -1;
}

static bool is_member(const rig_part *part) {
    return part->owner < 0;
}

/* The row after the last of the group that starts at `start`. */
static int group_end(const rig_def *rig, int start) {
    int end = start;
    while (end < rig->part_count && rig->parts[end].group == rig->parts[start].group)
        end++;
    return end;
}

/* An opacity is worked on in the first row of its name. The other rows get it last. */
static void share_among_rows(const rig_def *rig, rig_real *opacities) {
    for (int i = 0; i < rig->part_count; i++)
        opacities[i] = opacities[rig->parts[i].first];
}

static void copy_links(const rig_def *rig, rig_real *opacities) {
    for (int i = 0; i < rig->part_count; i++) {
        const rig_part *part = &rig->parts[i];
        if (!is_member(part)) opacities[part->first] = opacities[rig->parts[part->owner].first];
    }
}

static void start_members(const rig_def *rig, rig_real *opacities) {
    for (int i = 0; i < rig->part_count; i++) {
        const rig_part *part = &rig->parts[i];
        if (is_member(part)) opacities[part->first] = i == 0 || part[-1].group != part->group ? 1 : 0;
    }
}

bool rig_parts_reset(const rig_def *rig, rig_real *opacities, size_t opacity_count) {
    if (!rig || !is_enough(opacities, opacity_count, rig->part_count)) return false;
    start_members(rig, opacities);
    copy_links(rig, opacities);
    start_members(rig, opacities); /* one that is linked too follows its owner only from the first step */
    share_among_rows(rig, opacities);
    return true;
}

static bool has_member(const rig_def *rig, int start, int end, int part) {
    for (int i = start; i < end; i++)
        if (is_member(&rig->parts[i]) && rig->parts[i].first == part) return true;
    return false;
}

bool rig_parts_choose(const rig_def *rig, const char *part, rig_real *controls, size_t control_count) {
    const int chosen = rig_find_part(rig, part);
    if (chosen < 0 || !is_enough(controls, control_count, rig->control_count)) return false;
    for (int start = 0, end = 0; start < rig->part_count; start = end) {
        end = group_end(rig, start);
        if (!has_member(rig, start, end, chosen)) continue;
        for (const rig_part *each = rig->parts + start; each < rig->parts + end; each++)
            if (is_member(each)) controls[each->control] = each->first == chosen ? 1 : 0;
    }
    return has_member(rig, 0, rig->part_count, chosen);
}

/* The two opacities cross at one half, and so add up to 1, unless too much background would show. */
rig_real rig_hidden_opacity(rig_real shown_opacity) {
    const rig_real shown = rig_min(rig_max(rig_finite(shown_opacity), 0), 1), clear = 1 - shown;
    return clear * shown > MOST_BACKGROUND ? 1 - MOST_BACKGROUND / clear : clear;
}

static int chosen_row(const rig_def *rig, int start, int end, const rig_real *controls) {
    for (int i = start; i < end; i++)
        if (is_member(&rig->parts[i]) && controls[rig->parts[i].control] > LEAST_CHOICE) return i;
    return -1;
}

static void fade_group(const rig_def *rig, int start, int end, int chosen, rig_real seconds,
                       rig_real *opacities) {
    const int shown = rig->parts[chosen < 0 ? start : chosen].first;
    const rig_real gain = chosen >= 0 && seconds < rig->fade_time ? seconds / rig->fade_time : 1;
    opacities[shown] = rig_min(opacities[shown] + gain, 1);
    const rig_real most = rig_hidden_opacity(opacities[shown]);
    for (const rig_part *part = rig->parts + start; part < rig->parts + end; part++)
        if (is_member(part) && part->first != shown)
            opacities[part->first] = rig_min(opacities[part->first], most);
}

bool rig_parts_step(const rig_def *rig, const rig_real *controls, size_t control_count, rig_real seconds,
                    rig_real *opacities, size_t opacity_count) {
    if (!rig || !rig_is_finite(seconds) || !is_enough(controls, control_count, rig->control_count) ||
        !is_enough(opacities, opacity_count, rig->part_count))
        return false;
    for (int start = 0, end = 0; start < rig->part_count; start = end) {
        end = group_end(rig, start);
        fade_group(rig, start, end, chosen_row(rig, start, end, controls), rig_max(seconds, 0), opacities);
    }
    copy_links(rig, opacities);
    share_among_rows(rig, opacities);
    return true;
}
