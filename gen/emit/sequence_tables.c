// The tables of a rig's sequences.
#include "analysis/sequences.h"
#include "emit/declarations.h"
#include "lower/drivers/curve.h"
#include "rigc_curve.h"

// The heading on one line, and then a key on each. Returns the table's name.
static const char *add_curve(TableWriter *writer, const Rig *rig, const Sequence *sequence,
                             const Track *track) {
    CurveTable table = curve_table(track->curve, writer->arena);
    const char *name =
        table_open(writer, "rig_real",
                   arena_format(writer->arena, "curve_%td_%d", sequence - rig->sequences, track->control),
                   arena_format(writer->arena, "\"%s\" in \"%s\": a heading, then %s, as in rigc_curve.h.",
                                rig->controls[track->control].name, sequence->name,
                                track->curve->form == CURVE_KEYS ? "a key a line" : "its numbers"));
    for (size_t at = 0, width = RIG_CURVE_HEADING_SIZE; at < table.count; at += width, width = RIG_KEY_SIZE)
        table_reals(writer, table.numbers + at, width < table.count - at ? width : table.count - at);
    table_close(writer);
    return name;
}

static void add_track(TableWriter *writer, const rig_track *track, const char *curve) {
    static const char *const roundings[] = {"RIG_ROUND_NEVER", "RIG_ROUND_NEAREST", "RIG_ROUND_TOWARD_ZERO"};
    row_open(writer, NULL);
    row_field(writer, "control", "%s", writer->names->controls[track->control].constant);
    row_field(writer, "curve", "%s", curve);
    row_field(writer, "rounding", "%s", roundings[track->rounding]);
    if (track->is_limited) {
        row_field(writer, "is_limited", "true");
        row_real(writer, "min", track->min);
        row_real(writer, "max", track->max);
    }
    row_close(writer);
}

// Returns what refers to the table.
static const char *add_tracks(TableWriter *writer, const Rig *rig, size_t index, const rig_track *tracks) {
    const Sequence *sequence = &rig->sequences[index];
    if (sequence->track_count == 0) return "NULL";
    const char **curves = ARENA_NEW(writer->arena, const char *, sequence->track_count);
    for (size_t i = 0; i < sequence->track_count; i++)
        curves[i] = add_curve(writer, rig, sequence, &sequence->tracks[i]);
    const char *name =
        table_open(writer, "rig_track", arena_format(writer->arena, "tracks_%zu", index),
                   arena_format(writer->arena, "The controls that \"%s\" keys.", sequence->name));
    for (size_t i = 0; i < sequence->track_count; i++)
        add_track(writer, &tracks[i], curves[i]);
    table_close(writer);
    return name;
}

void add_sequence_tables(TableWriter *writer, const Rig *rig) {
    if (rig->sequence_count == 0) return;
    const rig_sequence *sequences = build_sequences(rig, writer->arena);
    const char **tracks = ARENA_NEW(writer->arena, const char *, rig->sequence_count);
    for (size_t i = 0; i < rig->sequence_count; i++)
        tracks[i] = add_tracks(writer, rig, i, sequences[i].tracks);
    table_open(writer, "rig_sequence", "sequences", "Sequences, with their durations in seconds.");
    for (size_t i = 0; i < rig->sequence_count; i++) {
        const rig_sequence *sequence = &sequences[i];
        row_open(writer, NULL);
        row_string(writer, "name", sequence->name);
        row_real(writer, "duration", sequence->duration);
        row_real(writer, "fps", sequence->fps);
        row_real(writer, "first_frame", sequence->first_frame);
        row_field(writer, "tracks", "%s", tracks[i]);
        row_field(writer, "track_count", "%d", sequence->track_count);
        row_close(writer);
    }
    table_close(writer);
}
