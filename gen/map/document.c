#include "map/document.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "host/encoding.h"
#include "host/files.h"
#include "map/capacity.h"
#include "map/syntax_error.h"

// A tree takes 5 times the memory of a real map's text, but 80 times that of "{},{},{}".
static size_t tree_bytes;

static void *allocate_for_tree(size_t size) {
    enum { ALLOCATOR_OVERHEAD = 16 };
    tree_bytes += size + ALLOCATOR_OVERHEAD;
    return tree_bytes > MAP_MAX_TREE_BYTES ? NULL : malloc(size);
}

static json_t *parse_text(const Text *text, Diag *diag) {
    json_error_t error = {0};
    tree_bytes = 0;
    json_set_alloc_funcs(allocate_for_tree, free);
    json_t *root = json_loadb(text->bytes, text->length,
                              JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL | JSON_DECODE_ANY, &error);
    json_set_alloc_funcs(malloc, free);
    if (!root && tree_bytes > MAP_MAX_TREE_BYTES)
        diag_error(diag, NULL, "too many values; the limit is what fits in %d MiB of memory",
                   MAP_MAX_TREE_BYTES >> 20);
    else if (!root)
        report_syntax_error(text, &error, diag);
    return root;
}

json_t *document_parse(Text *bytes, Diag *diag) {
    const char *broken = text_decode(bytes);
    if (broken)
        diag_error(diag, NULL,
                   "the file starts as %.6s, but is cut short or damaged, or cannot be converted here; save "
                   "it as UTF-8",
                   broken);
    json_t *root = broken ? NULL : parse_text(bytes, diag);
    text_free(bytes);
    return root;
}

json_t *document_load(const char *path, Diag *diag) {
    Text bytes = {0};
    int error = file_read(path, MAP_MAX_BYTES, &bytes);
    if (!error) return document_parse(&bytes, diag);
    if (error == EFBIG)
        diag_error(diag, NULL, "the file is too large; the limit is %d MiB", MAP_MAX_MEBIBYTES);
    else
        diag_error(diag, NULL, "cannot read the file: %s", strerror(error));
    text_free(&bytes);
    return NULL;
}
