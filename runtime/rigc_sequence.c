#include "rigc_sequence.h"

#include "rigc_curve.h"
#include "rigc_math.h"

#define FARTHEST_FRAME RIG_R(1e30)
#define TIME_ROUNDING RIG_R(2.5e-7) /* two steps of a float, in which callers often keep time */

static bool can_play(const rig_def *rig, rig_playhead at, const rig_real *controls, size_t control_count) {
    return rig && at.sequence >= 0 && at.sequence < rig->sequence_count && rig_is_finite(at.seconds) &&
           controls && control_count >= (size_t)rig->control_count;
}

/* A time that is a whole frame but for rounding gives that frame, on which a curve may jump. */
static rig_real frame_at(const rig_sequence *sequence, rig_playhead at) {
    rig_real seconds = at.seconds;
    if (at.loops) {
        seconds = rig_fmod(seconds, sequence->duration); /* 0 for a duration of 0 */
        if (seconds < 0) seconds += sequence->duration;
    }
    const rig_real elapsed = rig_min(rig_max(seconds * sequence->fps, -FARTHEST_FRAME), FARTHEST_FRAME);
    const rig_real frame = sequence->first_frame + elapsed, whole = rig_floor(frame + RIG_R(0.5));
    return rig_abs(frame - whole) <= rig_abs(elapsed) * TIME_ROUNDING ? whole : frame;
}

static rig_real rounded_if_whole(const rig_track *track, rig_real value) {
    return track->rounding == RIG_ROUND_NEVER ? value : rig_floor(value + RIG_R(0.5));
}

static rig_real track_value(const rig_track *track, rig_real frame) {
    rig_real value = rig_curve_value(track->curve, frame);
    if (track->rounding == RIG_ROUND_TOWARD_ZERO) value = value < 0 ? -rig_floor(-value) : rig_floor(value);
    value = rounded_if_whole(track, value);
    return track->is_limited ? rig_min(rig_max(value, track->min), track->max) : value;
}

rig_real rig_track_sample(const rig_sequence *sequence, int track, rig_real seconds) {
    const rig_playhead at = {0, seconds, false};
    return track_value(&sequence->tracks[track], frame_at(sequence, at));
}

bool rig_sequence_sample(const rig_def *rig, rig_playhead at, rig_real *controls, size_t control_count) {
    if (!can_play(rig, at, controls, control_count)) return false;
    const rig_sequence *sequence = &rig->sequences[at.sequence];
    const rig_real frame = frame_at(sequence, at);
    for (int i = 0; i < sequence->track_count; i++)
        controls[sequence->tracks[i].control] = track_value(&sequence->tracks[i], frame);
    return true;
}

static const rig_track *find_track(const rig_sequence *sequence, int control) {
    for (int i = 0; i < sequence->track_count; i++)
        if (sequence->tracks[i].control == control) return &sequence->tracks[i];
    return NULL;
}

bool rig_sequence_blend(const rig_def *rig, rig_playhead from, rig_playhead to, rig_real weight,
                        rig_real *controls, size_t control_count) {
    if (!can_play(rig, from, controls, control_count) || !can_play(rig, to, controls, control_count) ||
        !rig_is_finite(weight))
        return false;
    const rig_sequence *first = &rig->sequences[from.sequence], *second = &rig->sequences[to.sequence];
    const rig_real first_frame = frame_at(first, from), second_frame = frame_at(second, to);
    weight = rig_min(rig_max(weight, 0), 1);

    for (int control = 0; control < rig->control_count; control++) {
        const rig_track *a = find_track(first, control), *b = find_track(second, control);
        if (!a && !b) continue;
        const rig_real resting = rig->controls[control].default_value;
        const rig_real start = a ? track_value(a, first_frame) : resting;
        const rig_real end = b ? track_value(b, second_frame) : resting;
        controls[control] = rounded_if_whole(a ? a : b, start * (1 - weight) + end * weight);
    }
    return true;
}
