#include "analysis/sequences.h"

#include <float.h>
#include <math.h>

#include "lower/drivers/curve.h"
#include "rigc_sequence.h"

// In the control's unit, plus a share of the largest value among a track's samples, for Blender's floats.
static const double SAMPLE_TOLERANCE = 1e-4, SAMPLE_TOLERANCE_SHARE = 1e-5;

static rig_track build_track(const Rig *rig, const Track *track, Arena *arena) {
    CurveTable table = curve_table(track->curve, arena);
    rig_real *curve = ARENA_NEW(arena, rig_real, table.count);
    for (size_t i = 0; i < table.count; i++)
        curve[i] = (rig_real)table.numbers[i];
    bool is_whole = rig->controls[track->control].type != CONTROL_FLOAT;
    return (rig_track){
        .control = track->control,
        .curve = curve,
        .rounding = track->integer ? RIG_ROUND_TOWARD_ZERO
                    : is_whole     ? RIG_ROUND_NEAREST
                                   : RIG_ROUND_NEVER,
        .is_limited = track->range[0] > -FLT_MAX || track->range[1] < FLT_MAX,
        .min = (rig_real)track->range[0],
        .max = (rig_real)track->range[1],
    };
}

const rig_sequence *build_sequences(const Rig *rig, Arena *arena) {
    rig_sequence *sequences = ARENA_NEW(arena, rig_sequence, rig->sequence_count);
    for (size_t i = 0; i < rig->sequence_count; i++) {
        const Sequence *sequence = &rig->sequences[i];
        rig_track *tracks = ARENA_NEW(arena, rig_track, sequence->track_count);
        for (size_t track = 0; track < sequence->track_count; track++)
            tracks[track] = build_track(rig, &sequence->tracks[track], arena);
        sequences[i] = (rig_sequence){
            .name = sequence->name,
            .duration = (rig_real)((sequence->end - sequence->start) / sequence->fps),
            .fps = (rig_real)sequence->fps,
            .first_frame = (rig_real)sequence->start,
            .tracks = tracks,
            .track_count = (int)sequence->track_count,
        };
    }
    return sequences;
}

static double tolerance_of(const Track *track) {
    double largest = 0;
    for (size_t i = 0; i < track->test_count; i++)
        largest = fmax(largest, fabs(track->test_values[i]));
    return SAMPLE_TOLERANCE + SAMPLE_TOLERANCE_SHARE * largest;
}

void add_samples(rig_poses *poses, const Rig *rig, bool few, Arena *arena) {
    rig_sample *samples = NULL;
    for (size_t i = 0; i < rig->sequence_count; i++) {
        const Sequence *sequence = &rig->sequences[i];
        for (size_t at = 0; at < sequence->track_count; at++) {
            const Track *track = &sequence->tracks[at];
            double tolerance = tolerance_of(track);
            for (size_t test = 0; test < track->test_count; test++) {
                double seconds = (track->test_frames[test] - sequence->start) / sequence->fps;
                rig_sample sample = {(int)i, (int)at, (rig_real)seconds, (rig_real)track->test_values[test],
                                     (rig_real)tolerance};
                if (!few || test == track->test_count / 2)
                    ARENA_PUSH(arena, samples, poses->sample_count, sample);
            }
        }
    }
    poses->samples = samples;
    poses->play = rig_track_sample;
}
