/* A machine in the game: a rig's instance, linked to a skeleton such as Unreal imports. */
#ifndef ACTOR_H
#define ACTOR_H

#include "rigc.h"

enum { MAX_JOINTS = 128, MAX_NAME = 64, MAX_STORAGE = 2048 };

typedef struct {
    rig_instance instance;
    rig_real storage[MAX_STORAGE];

    /* A game reads these from its mesh. */
    rig_joint joints[MAX_JOINTS];
    char names[MAX_JOINTS][MAX_NAME];

    rig_link link;
    rig_link_entry entries[MAX_JOINTS];

    /* What the engine is handed, in centimetres. */
    rig_rigid world;
    rig_transform locals[MAX_JOINTS];
} Actor;

/* Says why on standard error, if it fails. */
bool actor_spawn(Actor *actor, const char *asset);

/* Fills `world` and `locals`, and returns the pin error in metres. */
rig_real actor_present(Actor *actor);

#endif
