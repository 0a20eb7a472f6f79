#include <float.h>

#include "map/reader.h"

static void read_test_samples(Node node, Track *track) {
    Object object;
    if (!object_open(&object, node)) return;
    Node frames = object_required(&object, "frames"), values = object_required(&object, "values");
    track->test_count = node_list_size(frames, MAP_MAX_ITEMS);
    track->test_frames = ARENA_NEW(node.arena, double, track->test_count);
    track->test_values = ARENA_NEW(node.arena, double, track->test_count);
    if (json_is_array(frames.json) && !json_array_size(frames.json))
        node_error(frames, "the list cannot be empty");
    node_numbers(frames, track->test_frames, track->test_count);
    node_numbers(values, track->test_values, track->test_count);
    object_close(&object);
}

// `players` holds, for each control, the last sequence that had a track for it.
static void read_track(Reader *reader, Node node, Sequence *sequence, const Sequence **players) {
    Object object;
    if (!object_open(&object, node)) return;
    Node control = object_required(&object, "control");
    Track track = {.control = node_reference(control, "control", &reader->controls),
                   .range = {-FLT_MAX, FLT_MAX}};
    track.curve = read_curve(object_required(&object, "curve"));
    track.integer = node_flag(object_optional(&object, "integer"), false);
    read_hard_range(object_optional(&object, "range"), track.range);
    read_test_samples(object_optional(&object, "test_samples"), &track);
    object_close(&object);
    if (track.control == NO_INDEX) return;
    if (players[track.control] == sequence)
        node_error(control, "duplicate track for control \"%s\"", reader->controls.names[track.control]);
    players[track.control] = sequence;
    ARENA_PUSH(reader->arena, sequence->tracks, sequence->track_count, track);
}

static void read_sequence(Reader *reader, Object *object, Sequence *sequence, const Sequence **players) {
    Node fps = object_optional(object, "fps");
    sequence->fps = node_number(fps, 24);
    if (sequence->fps < 1e-3) node_error(fps, "expected at least 0.001 frames a second");
    sequence->start = node_number(object_optional(object, "start"), 1);
    Node end = object_required(object, "end");
    sequence->end = node_number(end, sequence->start);
    if (sequence->end < sequence->start) node_error(end, "the sequence ends before its start");

    Node tracks = object_optional(object, "tracks");
    size_t count = node_list_size(tracks, MAP_MAX_ITEMS);
    for (size_t i = 0; i < count; i++)
        read_track(reader, node_item(&tracks, i), sequence, players);
    object_close(object);
}

void read_sequences(Reader *reader, Node list) {
    Rig *rig = reader->rig;
    NameTable names = {0};
    declare_names(&list, "sequence", &names);
    rig->sequence_count = names.count;
    rig->sequences = ARENA_NEW(reader->arena, Sequence, names.count);
    const Sequence **players = ARENA_NEW(reader->arena, const Sequence *, rig->control_count);
    for (size_t i = 0; i < names.count; i++) {
        rig->sequences[i].name = names.names[i];
        Object object;
        if (object_open_named(&object, &list, i, "sequence", names.names[i]))
            read_sequence(reader, &object, &rig->sequences[i], players);
    }
}
