#include "map/document.h"

#include <string.h>

#include "map/capacity.h"
#include "map/syntax_error.h"

enum { DECODING = JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL | JSON_DECODE_ANY };

// What one pass over the brackets and quotes tells, before any memory is spent. Jansson judges the syntax.
typedef struct {
    Span poses;
    size_t most_values; // outside the poses or in one of them
    size_t longest_token;
} Outline;

static void raise_to(size_t *most, size_t count) {
    if (count > *most) *most = count;
}

static const char *closing_quote(const char *opening, const char *end) {
    const char *at = opening + 1;
    while (at < end && *at != '"')
        at += *at == '\\' && at + 1 < end ? 2 : 1;
    return at;
}

// The first byte of the list, if the string at `at` is the key of the test poses.
static const char *poses_after(const char *at, const char *end) {
    static const char key[] = "\"test_poses\"";
    if ((size_t)(end - at) < sizeof key || memcmp(at, key, sizeof key - 1) != 0) return NULL;
    at = skip_json_space(at + sizeof key - 1, end);
    if (at == end || *at != ':') return NULL;
    at = skip_json_space(at + 1, end);
    return at < end && *at == '[' ? at + 1 : NULL;
}

static Outline outline_of(Span text) {
    Outline outline = {.poses = {text.end, text.end}};
    size_t counts[2] = {0}; // outside the poses, and in the current one
    bool in_poses = false;
    long depth = 0;
    size_t run = 0;
    for (const char *at = text.start; at < text.end; at++) {
        in_poses |= at == outline.poses.start;
        switch (*at) {
        case '"': {
            const char *poses =
                depth == 1 && outline.poses.start == text.end ? poses_after(at, text.end) : NULL;
            if (poses) outline.poses.start = poses;
            const char *quote = closing_quote(at, text.end);
            raise_to(&outline.longest_token, (size_t)(quote - at - 1));
            at = quote < text.end ? quote : text.end - 1;
            break;
        }
        case '[':
        case '{':
            depth++;
            counts[in_poses]++;
            break;
        case ']':
        case '}':
            if (--depth == 1 && in_poses) outline.poses.end = at;
            in_poses &= depth > 1;
            break;
        case ',': counts[in_poses] = in_poses && depth == 2 ? 0 : counts[in_poses] + 1; break;
        default:
            run = *at > ' ' ? run + 1 : 0;
            raise_to(&outline.longest_token, run);
            continue;
        }
        run = 0;
        raise_to(&outline.most_values, counts[in_poses]);
    }
    return outline;
}

static bool within_limits(Outline outline, Diag *diag) {
    if (outline.most_values > MAP_MAX_JSON_VALUES)
        diag_error(diag, NULL,
                   "too many values; the limit is %d outside the test poses, and as many in one pose",
                   MAP_MAX_JSON_VALUES);
    else if (outline.longest_token > MAP_MAX_STRING_BYTES)
        diag_error(diag, NULL, "a string or number is too long, or a quote is missing; the limit is %d bytes",
                   MAP_MAX_STRING_BYTES);
    else
        return true;
    return false;
}

// Feeds Jansson two spans, one after the other.
static size_t feed(void *buffer, size_t size, void *spans) {
    Span *span = spans;
    if (span->start == span->end) span++;
    size_t left = (size_t)(span->end - span->start);
    size_t count = left < size ? left : size;
    memcpy(buffer, span->start, count);
    span->start += count;
    return count;
}

// Reports the first syntax error of the file, given one in the part outside the poses.
static void report_first_error(Document *document, const json_error_t *error) {
    const char *stop = document->text.start + error->position;
    if (stop >= document->poses.start) {
        stop += document->poses.end - document->poses.start;
        size_t errors_before = document->diag->error_count;
        for (json_t *pose = document_next_pose(document); pose; pose = document_next_pose(document))
            json_decref(pose);
        if (document->diag->error_count > errors_before) return;
    }
    report_syntax_error(document->text, stop, error, document->diag);
}

bool document_open(Document *document, const char *bytes, size_t size, Diag *diag) {
    *document = (Document){.text = {bytes, bytes + size}, .diag = diag};
    if (!decode_text(&document->text, &document->converted, diag)) return false;
    Outline outline = outline_of(document->text);
    if (!within_limits(outline, diag)) return false;

    document->poses = outline.poses;
    Span around[] = {{document->text.start, outline.poses.start}, {outline.poses.end, document->text.end}};
    json_error_t error = {0};
    document->root = json_load_callback(feed, around, DECODING, &error);
    if (!document->root) report_first_error(document, &error);
    return document->root != NULL;
}

void document_close(Document *document) {
    json_decref(document->root);
    text_free(&document->converted);
}

json_t *document_next_pose(Document *document) {
    // only a key spelled with escapes leaves the poses in the tree
    json_t *in_tree = json_array_get(json_object_get(document->root, "test_poses"), document->poses_read);
    bool is_first = document->poses_read++ == 0;
    if (in_tree) return json_incref(in_tree);

    Span *poses = &document->poses;
    const char *at = skip_json_space(poses->start, poses->end);
    if (at == poses->end) return NULL;
    poses->start = poses->end;
    json_error_t error = {.text = "',' or ']' expected"};
    json_t *pose = NULL;
    if (is_first || *at++ == ',') {
        pose = json_loadb(at, (size_t)(document->text.end - at), DECODING | JSON_DISABLE_EOF_CHECK, &error);
        at += error.position;
    }
    if (!pose)
        report_syntax_error(document->text, at, &error, document->diag);
    else if (at < poses->end)
        poses->start = at;
    return pose;
}
