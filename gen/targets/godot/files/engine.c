// Godot's C interface for extensions is stable from release to release. This declares the part that is used,
// as of 4.4, so that building needs no Godot.
#include "engine.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

enum { LEVEL_SCENE = 2, METHOD_NORMAL = 1, METHOD_VARARG = 16, POSTINITIALIZE = 0 };
enum { CALL_INVALID_ARGUMENT = 2, CALL_TOO_MANY_ARGUMENTS = 3, CALL_TOO_FEW_ARGUMENTS = 4 };
enum { TYPE_BOOL = 1, TYPE_INT, TYPE_FLOAT, TYPE_TRANSFORM = 18, TYPE_STRING_NAME = 21 };
enum { TYPE_BYTES = 29, TYPE_FLOATS = 32, TYPE_DOUBLES };

typedef void (*Function)(void);
typedef Function (*Finder)(const char *name);
typedef void *Name; // a StringName

typedef struct {
    int32_t error, argument, expected;
} CallError;

typedef struct {
    int32_t lowest_level;
    void *userdata;
    void (*enter)(void *userdata, int32_t level), (*leave)(void *userdata, int32_t level);
} Initialization;

typedef struct {
    uint8_t is_virtual, is_abstract, is_exposed, is_runtime;
    const void *icon_path;
    Function property_and_reference_hooks[11];
    void *(*create)(void *userdata, uint8_t notifies);
    void (*destroy)(void *userdata, void *self);
    Function reload_and_virtual_hooks[4];
    void *userdata;
} ClassInfo;

typedef struct {
    Name *name;
    const void *userdata;
    void (*call)(void *userdata, void *self, void *const *variants, int64_t count, void *result, CallError *);
    Function pointer_call;
    uint32_t flags;
    uint8_t has_result;
    void *result_info;
    int32_t result_metadata;
    uint32_t argument_count;
    void *argument_info, *argument_metadata;
    uint32_t default_count;
    void *defaults;
} MethodInfo;

// Godot's functions, by their own names.
#define FUNCTIONS(X)                                                                                         \
    X(void, string_name_new_with_latin1_chars, (Name *, const char *, uint8_t))                              \
    X(void *, classdb_get_class_tag, (const Name *))                                                         \
    X(void *, classdb_construct_object2, (const Name *))                                                     \
    X(void *, classdb_get_method_bind, (const Name *, const Name *, int64_t))                                \
    X(void, classdb_register_extension_class4, (void *, const Name *, const Name *, const ClassInfo *))      \
    X(void, classdb_register_extension_class_method, (void *, const Name *, const MethodInfo *))             \
    X(void, classdb_unregister_extension_class, (void *, const Name *))                                      \
    X(void, object_set_instance, (void *, const Name *, void *))                                             \
    X(void *, object_get_instance_from_id, (uint64_t))                                                       \
    X(void, object_method_bind_ptrcall, (void *, void *, const void *const *, void *))                       \
    X(int32_t, variant_get_type, (const void *))                                                             \
    X(Function, variant_get_ptr_internal_getter, (int32_t))                                                  \
    X(Function, variant_get_ptr_destructor, (int32_t))                                                       \
    X(Function, get_variant_from_type_constructor, (int32_t))                                                \
    X(uint8_t *, packed_byte_array_operator_index, (void *, int64_t))                                        \
    X(float *, packed_float32_array_operator_index, (void *, int64_t))                                       \
    X(double *, packed_float64_array_operator_index, (void *, int64_t))

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define DECLARE(Result, name, parameters) Result(*name) parameters;
static struct {
    FUNCTIONS(DECLARE)
    void *library;
    void *notification, *set_transform, *set_position, *set_rotation, *set_scale; // methods
    bool is_registered;
} godot;

static Name name_of(const char *text) {
    Name name = NULL;
    godot.string_name_new_with_latin1_chars(&name, text, false);
    return name;
}

static void name_free(Name *name) {
    ((void (*)(Name *))godot.variant_get_ptr_destructor(TYPE_STRING_NAME))(name);
}

// The hash stands for its signature.
static void *find_method(const char *owner, const char *method, int64_t hash) {
    Name names[] = {name_of(owner), name_of(method)};
    void *found = godot.classdb_get_method_bind(&names[0], &names[1], hash);
    name_free(&names[0]);
    name_free(&names[1]);
    return found;
}

double *godot_doubles(void *array, size_t count) {
    static double none;
    if (count == 0) return &none;
    double *last = godot.packed_float64_array_operator_index(array, (int64_t)count - 1);
    return last ? last - (count - 1) : NULL;
}

uint8_t *godot_bytes(void *array, size_t count) {
    uint8_t *last = count ? godot.packed_byte_array_operator_index(array, (int64_t)count - 1) : NULL;
    return last ? last - (count - 1) : NULL;
}

float *godot_floats(void *array, size_t count) {
    float *last = count ? godot.packed_float32_array_operator_index(array, (int64_t)count - 1) : NULL;
    return last ? last - (count - 1) : NULL;
}

void godot_place_node(int64_t node, const GodotTransform *transform) {
    void *object = godot.object_get_instance_from_id((uint64_t)node);
    if (object)
        godot.object_method_bind_ptrcall(godot.set_transform, object, (const void *[]){transform}, NULL);
}

static void set_joint(void *method, void *skeleton, int64_t joint, const float *numbers) {
    godot.object_method_bind_ptrcall(method, skeleton, (const void *[]){&joint, numbers}, NULL);
}

void godot_pose_joint(int64_t skeleton, int64_t joint, rig_rigid pose, const rig_vec3 *scale) {
    void *object = godot.object_get_instance_from_id((uint64_t)skeleton);
    if (!object) return;
    const rig_quat q = pose.q;
    set_joint(godot.set_position, object, joint,
              (float[]){(float)pose.t.x, (float)pose.t.y, (float)pose.t.z});
    set_joint(godot.set_rotation, object, joint, (float[]){(float)q.x, (float)q.y, (float)q.z, (float)q.w});
    if (scale)
        set_joint(godot.set_scale, object, joint,
                  (float[]){(float)scale->x, (float)scale->y, (float)scale->z});
}

static int32_t type_of(char letter) {
    static const char letters[] = "birtBFD";
    static const int32_t types[] = {TYPE_BOOL,  TYPE_INT,    TYPE_FLOAT,  TYPE_TRANSFORM,
                                    TYPE_BYTES, TYPE_FLOATS, TYPE_DOUBLES};
    return types[strchr(letters, letter) - letters];
}

static GodotValue value_of(void *variant, int32_t type) {
    void *inside = ((void *(*)(void *))godot.variant_get_ptr_internal_getter(type))(variant);
    GodotValue value = {.array = inside};
    if (type == TYPE_BOOL) value.flag = *(const bool *)inside;
    if (type == TYPE_INT) value.whole = *(const int64_t *)inside;
    if (type == TYPE_FLOAT) value.real = *(const double *)inside;
    if (type == TYPE_TRANSFORM) value.frame = *(const GodotTransform *)inside;
    return value;
}

static void call(void *userdata, void *self, void *const *variants, int64_t count, void *result,
                 CallError *error) {
    const GodotMethod *method = userdata;
    int32_t wanted = (int32_t)strlen(method->signature);
    if (count != wanted) {
        *error = (CallError){count < wanted ? CALL_TOO_FEW_ARGUMENTS : CALL_TOO_MANY_ARGUMENTS, 0, wanted};
        return;
    }
    GodotValue arguments[GODOT_MOST_ARGUMENTS];
    for (int32_t i = 0; i < wanted; i++) {
        int32_t type = type_of(method->signature[i]);
        if (godot.variant_get_type(variants[i]) != type) {
            *error = (CallError){CALL_INVALID_ARGUMENT, i, type};
            return;
        }
        arguments[i] = value_of(variants[i], type);
    }
    GodotValue value = method->call(self, arguments);
    if (method->result)
        ((void (*)(void *, void *))godot.get_variant_from_type_constructor(type_of(method->result)))(result,
                                                                                                     &value);
}

static void *create(void *userdata, uint8_t notifies) {
    (void)userdata;
    void *self = calloc(1, godot_class.state_size);
    if (!self) return NULL;
    Name base = name_of("RefCounted"), own = name_of(godot_class.name);
    void *object = godot.classdb_construct_object2(&base);
    godot.object_set_instance(object, &own, self);
    if (notifies)
        godot.object_method_bind_ptrcall(godot.notification, object,
                                         (const void *[]){&(int64_t){POSTINITIALIZE}, &(uint8_t){0}}, NULL);
    name_free(&base);
    name_free(&own);
    return object;
}

static void destroy(void *userdata, void *self) {
    (void)userdata;
    godot_class.release(self);
    free(self);
}

static void register_class(const Name *own) {
    godot.notification = find_method("Object", "notification", 4023243586);
    godot.set_transform = find_method("Node3D", "set_transform", 2952846383);
    godot.set_position = find_method("Skeleton3D", "set_bone_pose_position", 1530502735);
    godot.set_rotation = find_method("Skeleton3D", "set_bone_pose_rotation", 2823819782);
    godot.set_scale = find_method("Skeleton3D", "set_bone_pose_scale", 1530502735);
    Name base = name_of("RefCounted");
    godot.classdb_register_extension_class4(
        godot.library, own, &base, &(ClassInfo){.is_exposed = true, .create = create, .destroy = destroy});
    name_free(&base);
    for (const GodotMethod *method = godot_class.methods; method->name; method++) {
        Name name = name_of(method->name);
        MethodInfo info = {&name, method, call, .flags = METHOD_NORMAL | METHOD_VARARG};
        godot.classdb_register_extension_class_method(godot.library, own, &info);
        name_free(&name);
    }
    godot.is_registered = true;
}

// The name holds a hash of the code, so a class that has it already is a copy of this one.
static void enter(void *userdata, int32_t level) {
    (void)userdata;
    if (level != LEVEL_SCENE) return;
    Name own = name_of(godot_class.name);
    if (!godot.classdb_get_class_tag(&own)) register_class(&own);
    name_free(&own);
}

static void leave(void *userdata, int32_t level) {
    (void)userdata;
    if (level != LEVEL_SCENE || !godot.is_registered) return;
    Name own = name_of(godot_class.name);
    godot.classdb_unregister_extension_class(godot.library, &own);
    godot.is_registered = false;
    name_free(&own);
}

// The entry point, whose name also tells rigc that it may replace this library.
EXPORTED uint8_t rigc_built_this_library(Finder find, void *library, Initialization *initialization) {
    bool has_all = true;
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define FIND(Result, name, parameters) has_all &= (godot.name = (Result(*) parameters)find(#name)) != NULL;
    FUNCTIONS(FIND)
    godot.library = library;
    *initialization = (Initialization){LEVEL_SCENE, NULL, enter, leave};
    return has_all;
}
