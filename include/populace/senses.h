/* Stimuli, things on the ground, and a player's deeds. Include <populace/populace.h>. */
#ifndef POPULACE_SENSES_H
#define POPULACE_SENSES_H

#include "base.h"

POPULACE_BEGIN

/* ---- Stimuli ---- */

typedef struct populace_stimulus_def {
    uint32_t size;
    const char* kind; /* a key of [stimuli] */
    populace_point position;
    const char* area;               /* null for outdoors */
    float range;                    /* 0 for that of its kind */
    populace_person source;         /* who made it, if they are one of the world's people */
    populace_point source_position; /* where else it came from, if `has_source_position` */
    bool has_source_position;
    populace_person target; /* to whom it was done, if to anyone */
} populace_stimulus_def;

/* People sense it from the next tenth of a second of play. */
populace_status populace_raise_stimulus(populace_world* world, const populace_stimulus_def* def);

typedef struct populace_perception {
    uint32_t size;
    populace_array view;  /* of populace_point: the outline of what they could see now, walls aside */
    const char* stimulus; /* the last that had them in range; null, like the rest, if there has been none lately */
    populace_point position;
    populace_person source;
    double time;
    int32_t reaction;   /* the activity that it started, or -1 */
    const char* reason; /* one sentence: why they reacted, or did not */
    /* Of populace_clause: the `unless` or `when` that kept them from reacting. Empty unless they were watched. */
    populace_array clauses;
} populace_perception;

populace_status populace_get_perception(populace_world* world, populace_person person, populace_perception* perception);

/* ---- Things ---- */

typedef struct populace_thing {
    uint64_t value;
} populace_thing;

typedef struct populace_thing_info {
    populace_thing thing;
    int32_t item;
    int32_t count;
    populace_point position; /* at this instant, along its arc if it is flying */
    const char* area;
    bool flying;
} populace_thing_info;

/* All that lies on the ground or is flying there. */
populace_status populace_get_things(populace_world* world, populace_array* things);

typedef struct populace_drop_def {
    uint32_t size;
    populace_person person; /* whose it was; with none, it is made */
    int32_t item;
    int32_t count;           /* 0 for one */
    populace_point position; /* where it comes to lie */
    const char* area;        /* null for outdoors */
    bool thrown;             /* it flies there from the person, and raises its item's stimulus as it lands */
} populace_drop_def;

/* POPULACE_REFUSED if they have too few. `thing` may be null. */
populace_status populace_drop(populace_world* world, const populace_drop_def* def, populace_thing* thing);
/* From any distance. With no person it is destroyed. POPULACE_REFUSED if they have no room for it. */
populace_status populace_pick_up(populace_world* world, populace_person person, populace_thing thing);

/* ---- A player's deeds ---- */

/* Does all the deeds of an activity at once and on the spot, beside whatever else they are doing: a button's worth.
 * POPULACE_REFUSED if its `when` is false or it lacks something; populace_get_problem tells which. */
populace_status populace_perform(populace_world* world, populace_person person, int32_t activity);

POPULACE_END

#endif
