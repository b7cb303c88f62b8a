/* Objects, scenes and groups. Include <populace/populace.h>. */
#ifndef POPULACE_SCENES_H
#define POPULACE_SCENES_H

#include "base.h"

POPULACE_BEGIN

/* An array of int32_t: the activities that a place's objects offer to that person or, with none, to anyone. To have a
 * player take one up, give a POPULACE_DO order with the place. */
populace_status populace_get_offers(populace_world* world, populace_place place, populace_person person,
                                    populace_array* activities);

typedef struct populace_member {
    populace_person person;
    const char* part;       /* "leader" or "follower" in a group; null at a meeting */
    const char* prop;       /* the anchor of their slot; null for none */
    const char* rule;       /* the one that they act on; null for none */
    const char* gesture;    /* null for none */
    populace_person toward; /* whom they attend to */
} populace_member;

typedef struct populace_scene {
    uint32_t size;
    const char* name; /* its key in [scenes]; null for a group, and for a meeting that a `pick` formed */
    populace_place place;
    populace_array members; /* of populace_member */
    populace_array tuples;  /* of const char*, such as "at(ann, table1)" */
    const char* fired;      /* the last rule to start an action that has a length; null for none */
    double fired_at;        /* in seconds of play */
    bool playing;           /* false while its rules wait for someone to see it */
} populace_scene;

/* The scene that a person is in, or that is played at a place. POPULACE_NOT_FOUND if there is none. */
populace_status populace_get_scene(populace_world* world, populace_holder holder, populace_scene* scene);
/* Its first member leads. POPULACE_NOT_FOUND for someone who is alone. */
populace_status populace_get_group(populace_world* world, populace_person person, populace_scene* group);

POPULACE_END

#endif
