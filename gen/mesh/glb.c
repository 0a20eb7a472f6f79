#include "mesh/glb.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "host/files.h"
#include "support/rigid.h"

enum { WORD = 4, FILE_HEADER = 12, CHUNK_HEADER = 8, GLTF_FLOAT = 5126, MATRIX_NUMBERS = 16 };

static uint32_t word_at(const char *bytes) {
    uint32_t word = 0;
    for (int i = WORD - 1; i >= 0; i--)
        word = word << 8 | (unsigned char)bytes[i];
    return word;
}

static void add_word(Text *out, size_t word) {
    for (int i = 0; i < WORD; i++)
        text_add_bytes(out, &(char){(char)(word >> 8 * i)}, 1);
}

// The contents of the chunk at `*at`, which moves past it. NULL if no whole chunk of that type is there.
static const char *take_chunk(const Text *file, size_t *at, const char *type, size_t *size) {
    if (file->length - *at < CHUNK_HEADER || memcmp(file->bytes + *at + WORD, type, WORD) != 0) return NULL;
    size_t start = *at + CHUNK_HEADER, length = word_at(file->bytes + *at);
    if (length > file->length - start) return NULL;
    *size = length;
    *at = start + length;
    return file->bytes + start;
}

bool glb_read(Glb *glb, const char *path, Diag *diag) {
    *glb = (Glb){0};
    int error = file_read(path, UINT32_MAX, &glb->file);
    const Text *file = &glb->file;
    if (error) {
        diag_error(diag, NULL, "cannot read the file: %s", strerror(error));
    } else if (file->length < FILE_HEADER || memcmp(file->bytes, "glTF\2\0\0", CHUNK_HEADER) != 0) {
        diag_error(diag, NULL,
                   "this is no binary glTF 2 file; export the mesh in the format \"glTF Binary\"");
    } else {
        size_t at = FILE_HEADER, size = 0;
        const char *text = take_chunk(file, &at, "JSON", &size);
        glb->binary = take_chunk(file, &at, "BIN", &glb->binary_size);
        glb->json = text ? json_loadb(text, size, 0, NULL) : NULL;
        if (json_is_object(glb->json) && word_at(file->bytes + CHUNK_HEADER) == file->length) return true;
        diag_error(diag, NULL, "the file is damaged or cut short");
    }
    return false;
}

void glb_free(Glb *glb) {
    json_decref(glb->json);
    text_free(&glb->file);
}

static size_t padded(size_t size) {
    return (size + WORD - 1) / WORD * WORD;
}

static void add_chunk(Text *out, const char *type, const char *bytes, size_t size, const char *padding) {
    add_word(out, padded(size));
    text_add_bytes(out, type, WORD);
    text_add_bytes(out, bytes, size);
    text_add_bytes(out, padding, padded(size) - size);
}

static int add_dumped(const char *bytes, size_t size, void *text) {
    text_add_bytes(text, bytes, size);
    return 0;
}

void glb_write(const Glb *glb, Text *out) {
    json_t *ordered = json_pack("{sO}", "asset", json_object_get(glb->json, "asset"));
    json_object_update(ordered, glb->json);
    Text json = {0};
    json_dump_callback(ordered, add_dumped, &json, JSON_COMPACT);
    json_decref(ordered);

    text_add(out, "glTF");
    add_word(out, 2);
    add_word(out, FILE_HEADER + CHUNK_HEADER + padded(json.length) +
                      (glb->binary ? CHUNK_HEADER + padded(glb->binary_size) : 0));
    add_chunk(out, "JSON", json.bytes, json.length, "   ");
    if (glb->binary) add_chunk(out, "BIN", glb->binary, glb->binary_size, "\0\0");
    text_free(&json);
}

json_t *glb_list(const Glb *glb, const char *list) {
    return json_object_get(glb->json, list);
}

int glb_index(const Glb *glb, const char *list, const json_t *index) {
    json_int_t at = json_is_integer(index) ? json_integer_value(index) : -1;
    return at >= 0 && at < (json_int_t)json_array_size(glb_list(glb, list)) ? (int)at : -1;
}

json_t *glb_item(const Glb *glb, const char *list, const json_t *index) {
    int at = glb_index(glb, list, index);
    return at < 0 ? NULL : json_array_get(glb_list(glb, list), (size_t)at);
}

const json_t *glb_main_scene(const Glb *glb) {
    const json_t *scene = glb_item(glb, "scenes", json_object_get(glb->json, "scene"));
    return scene ? scene : json_array_get(glb_list(glb, "scenes"), 0);
}

const char *glb_name(const json_t *item) {
    const char *name = json_string_value(json_object_get(item, "name"));
    return name ? name : "";
}

void glb_numbers(const json_t *list, double *numbers, size_t count) {
    for (size_t i = 0; i < count && i < json_array_size(list); i++)
        numbers[i] = json_number_value(json_array_get(list, i));
}

static rig_affine from_columns(const double *n) {
    return (rig_affine){{n[0], n[1], n[2]}, {n[4], n[5], n[6]}, {n[8], n[9], n[10]}, {n[12], n[13], n[14]}};
}

rig_affine glb_matrix(const json_t *list) {
    double numbers[MATRIX_NUMBERS] = {[0] = 1, [5] = 1, [10] = 1};
    if (json_array_size(list) == MATRIX_NUMBERS) glb_numbers(list, numbers, MATRIX_NUMBERS);
    return from_columns(numbers);
}

json_t *glb_matrix_json(const rig_affine *matrix) {
    const rig_vec3 columns[] = {matrix->x, matrix->y, matrix->z, matrix->origin};
    json_t *list = json_array();
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        const double numbers[] = {columns[i].x, columns[i].y, columns[i].z, i == 3};
        for (size_t k = 0; k < COUNT_OF(numbers); k++)
            json_array_append_new(list, json_real(numbers[k]));
    }
    return list;
}

rig_affine glb_node_matrix(const json_t *node) {
    double rigid[7] = {[3] = 1}, scale[3] = {1, 1, 1}, rows[12];
    glb_numbers(json_object_get(node, "rotation"), rigid, 4);
    glb_numbers(json_object_get(node, "translation"), rigid + 4, 3);
    glb_numbers(json_object_get(node, "scale"), scale, 3);
    const json_t *whole = json_object_get(node, "matrix");
    if (whole || !rigid_to_matrix(rigid, rows)) return glb_matrix(whole);
    rig_affine matrix;
    rig_affine_load(&matrix, rows);
    return (rig_affine){rig_vec3_scale(matrix.x, scale[0]), rig_vec3_scale(matrix.y, scale[1]),
                        rig_vec3_scale(matrix.z, scale[2]), matrix.origin};
}

static double number_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

bool glb_stored_matrix(const Glb *glb, const json_t *accessor, size_t index, rig_affine *matrix) {
    const json_t *view = glb_item(glb, "bufferViews", json_object_get(accessor, "bufferView"));
    const double size = WORD * MATRIX_NUMBERS;
    double start = number_at(view, "byteOffset") + number_at(accessor, "byteOffset") + (double)index * size;
    if (!view || number_at(accessor, "componentType") != GLTF_FLOAT ||
        (double)index >= number_at(accessor, "count") || start < 0 || start + size > (double)glb->binary_size)
        return false;
    double numbers[MATRIX_NUMBERS];
    for (size_t i = 0; i < MATRIX_NUMBERS; i++) {
        uint32_t bits = word_at(glb->binary + (size_t)start + WORD * i);
        float number = 0;
        memcpy(&number, &bits, sizeof number);
        numbers[i] = number;
    }
    *matrix = from_columns(numbers);
    return true;
}
