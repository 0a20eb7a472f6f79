// Runs tasks in the order that their reads demand, without recursion, however deep the rig.
#include "lower/lowering.h"

typedef enum { TASK_UNSEEN, TASK_WAITING, TASK_DONE } TaskState;

typedef struct {
    TaskState state;
    TaskResult result;
} Task;

// A stack that keeps its storage when it shrinks.
typedef struct {
    struct Pending {
        TaskId id;
        bool tried; // tried entries form the path of waiting tasks
    } * items;
    size_t count, room;
} Agenda;

typedef struct Tasks {
    TaskRunner *runner;
    Task ***by_owner[TASK_KIND_COUNT]; // [kind][owner][step], each level made when first needed
    Agenda agenda;

    // of the running task
    bool running;
    double ik_reach;
    struct Refusal {
        const char *place, *cause;
    } * refusals;
    size_t refusal_count;
} Tasks;

void tasks_begin(Lowering *lowering, TaskRunner *runner) {
    const Rig *rig = lowering->rig;
    Tasks *tasks = lowering->tasks = ARENA_NEW(lowering->arena, Tasks, 1);
    tasks->runner = runner;
    for (int kind = 0; kind < TASK_KIND_COUNT; kind++)
        tasks->by_owner[kind] = ARENA_NEW(lowering->arena, Task **,
                                          kind == TASK_PROPERTY ? rig->property_count : rig->bone_count);
}

static size_t step_count(const Rig *rig, TaskId id) {
    if (id.kind == TASK_CHANNEL) return (size_t)CHANNEL_COUNT * 4;
    return id.kind == TASK_STAGE ? rig->bones[id.owner].constraint_count + 1 : 1;
}

static Task *find(Lowering *lowering, TaskId id) {
    Task ***steps = &lowering->tasks->by_owner[id.kind][id.owner];
    if (!*steps) *steps = ARENA_NEW(lowering->arena, Task *, step_count(lowering->rig, id));
    Task **task = &(*steps)[id.step];
    if (!*task) *task = ARENA_NEW(lowering->arena, Task, 1);
    return *task;
}

static void push(Lowering *lowering, TaskId id) {
    Agenda *agenda = &lowering->tasks->agenda;
    if (agenda->count == agenda->room)
        ARENA_PUSH(lowering->arena, agenda->items, agenda->room, (struct Pending){0});
    agenda->items[agenda->count++] = (struct Pending){.id = id};
}

const TaskResult *task_read(Lowering *lowering, TaskId task) {
    Tasks *tasks = lowering->tasks;
    const Task *found = find(lowering, task);
    if (found->state != TASK_DONE) {
        push(lowering, task);
        return NULL;
    }
    if (found->result.ik_reach > tasks->ik_reach) tasks->ik_reach = found->result.ik_reach;
    return &found->result;
}

void refuse(Lowering *lowering, const char *place, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const char *cause = arena_vformat(lowering->arena, format, args);
    va_end(args);
    Tasks *tasks = lowering->tasks;
    if (tasks->running) {
        ARENA_PUSH(lowering->arena, tasks->refusals, tasks->refusal_count, (struct Refusal){place, cause});
    } else {
        diag_error(lowering->diag, place, "%s", cause);
    }
}

static const char *describe(const Lowering *lowering, TaskId id) {
    if (id.kind == TASK_PROPERTY)
        return arena_format(lowering->arena, "property \"%s\"", lowering->rig->properties[id.owner].name);
    const Bone *bone = &lowering->rig->bones[id.owner];
    if (id.kind == TASK_CURVE) return arena_format(lowering->arena, "the curve of bone \"%s\"", bone->name);
    if (id.kind == TASK_STAGE && id.step > 0) return bone->constraints[id.step - 1].place;
    const char *place = id.kind == TASK_CHANNEL ? bone->channels[id.step / 4][id.step % 4]->place : NULL;
    return place ? place : arena_format(lowering->arena, "bone \"%s\"", bone->name);
}

// Lists the waiting tasks from the one that `closing` repeats, each bone's own steps as its last.
static void report_cycle(Lowering *lowering, TaskId closing) {
    const Agenda *agenda = &lowering->tasks->agenda;
    size_t first = agenda->count - 1;
    while (!agenda->items[first].tried || find(lowering, agenda->items[first].id) != find(lowering, closing))
        first--;

    diag_error(lowering->diag, describe(lowering, closing),
               "dependency cycle, so the pose would depend on the pose before it");
    TaskId held = closing;
    for (size_t i = first + 1; i < agenda->count; i++) {
        TaskId id = agenda->items[i].id;
        bool is_last = i + 1 == agenda->count;
        if (!agenda->items[i].tried && !is_last) continue;
        bool same_bone = id.owner == held.owner && id.kind != TASK_PROPERTY && held.kind != TASK_PROPERTY;
        if (!same_bone || held.kind == TASK_CHANNEL || is_last)
            diag_note(lowering->diag, "%s, which reads", describe(lowering, held));
        held = id;
    }
    diag_note(lowering->diag, "%s", describe(lowering, closing));
    diag_note(lowering->diag,
              "If two cylinder halves aim at each other, aim each at a pin instead: a bone or an "
              "Empty that is parented to the part at the far end. If a driver reads its own bone, "
              "set that variable to Transform Space.");
}

static TaskResult stand_in(const Lowering *lowering, TaskId id) {
    return (TaskResult){.pose.local =
                            id.kind == TASK_PROPERTY ? TRANSFORM_IDENTITY : lowering->rests[id.owner]};
}

// Runs the task on top of the agenda. It is done unless it put others there.
static void attempt(Lowering *lowering, TaskId id) {
    Tasks *tasks = lowering->tasks;
    Program before = *lowering->program;
    size_t waiting = tasks->agenda.count;
    Task *task = find(lowering, id);
    task->state = TASK_WAITING;
    tasks->agenda.items[waiting - 1].tried = true;
    tasks->ik_reach = 0;
    tasks->refusal_count = 0;

    TaskResult result = stand_in(lowering, id);
    ir_enter_scope(lowering->ir,
                   (size_t)id.owner + (id.kind == TASK_PROPERTY ? lowering->rig->bone_count : 0));
    tasks->running = true;
    tasks->runner(lowering, id, &result);
    tasks->running = false;
    if (tasks->agenda.count > waiting) {
        lowering->program->aim_count = before.aim_count;
        lowering->program->probe_count = before.probe_count;
        lowering->program->driver_count = before.driver_count;
        lowering->program->hazard_count = before.hazard_count;
        lowering->program->chain_count = before.chain_count;
        return;
    }

    if (tasks->ik_reach > result.ik_reach) result.ik_reach = tasks->ik_reach;
    *task = (Task){TASK_DONE, result};
    for (size_t i = 0; i < tasks->refusal_count; i++)
        diag_error(lowering->diag, tasks->refusals[i].place, "%s", tasks->refusals[i].cause);
}

void task_run(Lowering *lowering, TaskId task) {
    Agenda *agenda = &lowering->tasks->agenda;
    push(lowering, task);
    while (agenda->count > 0) {
        struct Pending top = agenda->items[agenda->count - 1];
        Task *found = find(lowering, top.id);
        if (found->state == TASK_DONE) {
            agenda->count--;
        } else if (found->state == TASK_WAITING && !top.tried) {
            // carry on with a stand-in, to find the rig's other faults in the same run
            report_cycle(lowering, top.id);
            *found = (Task){TASK_DONE, stand_in(lowering, top.id)};
        } else {
            attempt(lowering, top.id);
        }
    }
}

static IrValue read_number(Lowering *lowering, TaskId id) {
    const TaskResult *result = task_read(lowering, id);
    return result ? result->value : IR_ZERO;
}

IrValue read_property(Lowering *lowering, int property) {
    return read_number(lowering, (TaskId){TASK_PROPERTY, property, 0});
}

IrValue read_channel(Lowering *lowering, int bone, Channel channel, int index) {
    const Value *value = lowering->rig->bones[bone].channels[channel][index];
    if (value->kind == VALUE_NUMBER) return ir_const(lowering->ir, value->number);
    return read_number(lowering, (TaskId){TASK_CHANNEL, bone, (int)channel * 4 + index});
}

Vec3 read_channels(Lowering *lowering, int bone, Channel channel, int first_index) {
    Vec3 values;
    for (int i = 0; i < 3; i++)
        values.e[i] = read_channel(lowering, bone, channel, first_index + i);
    return values;
}

static Pose read_frame(Lowering *lowering, TaskId id) {
    const TaskResult *result = task_read(lowering, id);
    return result ? result->pose : stand_in(lowering, id).pose;
}

Pose read_stage(Lowering *lowering, int bone, size_t constraint_count) {
    return read_frame(lowering, (TaskId){TASK_STAGE, bone, (int)constraint_count});
}

Pose read_pose_before_ik(Lowering *lowering, int bone) {
    return read_frame(lowering, (TaskId){TASK_BEFORE_IK, bone, 0});
}

Pose read_pose(Lowering *lowering, int bone) {
    if (lowering->ik_unsolved && lowering->ik_unsolved == lowering->ik_groups[bone])
        return read_pose_before_ik(lowering, bone);
    return read_frame(lowering, (TaskId){TASK_FINAL, bone, 0});
}
