/* Giving orders, and changing people and the map while the world runs. Include <populace/populace.h>. */
#ifndef POPULACE_CONTROL_H
#define POPULACE_CONTROL_H

#include "base.h"

POPULACE_BEGIN

/* ---- Orders ---- */

typedef struct populace_order {
    uint64_t value;
} populace_order;

typedef int32_t populace_order_kind;
enum {
    POPULACE_HOLD,   /* stop and stay, as for your own dialogue or combat */
    POPULACE_GO,     /* go to `place` and wait there */
    POPULACE_DO,     /* do `activity` once, after going to `place` if there is one */
    POPULACE_FOLLOW, /* keep near `leader`, or `position` */
    POPULACE_ESCORT, /* lead `leader` to `place`, and wait whenever they fall behind */
    POPULACE_CHASE,  /* catch `leader`, or reach `position` */
    POPULACE_FLEE,   /* keep away from `leader`, or `position` */
    POPULACE_TALK,   /* attend to `leader`, without leaving a seat or a post */
    POPULACE_JAIL    /* a sentence, which only the library gives */
};

/* What may break in: interrupts with `below`, those without, and reactions. */
enum { POPULACE_BY_NEEDS = 1, POPULACE_BY_CONDITIONS = 2, POPULACE_BY_STIMULI = 4 };

typedef struct populace_order_def {
    uint32_t size;
    populace_order_kind kind;
    populace_person person;
    populace_place place;
    populace_person leader;
    int32_t activity;
    int32_t priority;        /* the highest that has begun is in charge, and of equals the latest */
    uint32_t interrupts;     /* a mask; 0 for nothing */
    double by;               /* game time at which to be at the place, or else to begin; 0 for at once */
    double until;            /* game time at which it ends by itself; 0 for never */
    populace_point position; /* to follow, chase or flee from, if `has_position` */
    bool has_position;
    const char* area; /* of `position`; null for outdoors */
    float distance;   /* metres to keep, to catch within or to wait at; 0 for the usual */
    float pace;       /* a factor on their speed, from 0.1 to 10; 0 for the usual */
} populace_order_def;

/* It takes effect from the next game second, and is saved. `order` may be null. */
populace_status populace_give_order(populace_world* world, const populace_order_def* def, populace_order* order);
/* In any order. POPULACE_NOT_FOUND if it has ended already. */
populace_status populace_release_order(populace_world* world, populace_order order);

/* Moves the `position` of an order that has one. */
populace_status populace_aim_order(populace_world* world, populace_order order, populace_point position,
                                   const char* area);

typedef struct populace_order_info {
    populace_order order;
    populace_person person;
    populace_order_kind kind;
    bool in_charge;
} populace_order_info;

/* The orders that have not ended, of one person or, with none, of everyone. */
populace_status populace_get_orders(populace_world* world, populace_person person, populace_array* orders);

/* ---- Changing people ---- */

/* Each of these changes takes effect at once, is saved, and outlasts a change of content. */

/* Why the last call that adds or changes a person, or sets an observer, an obstacle or a part of the map, or raises,
 * drops, picks up or performs something, failed. Empty if it did not. */
const char* populace_get_problem(const populace_world* world);

/* A field that is zero is as their entry says for someone new, and stays as it is for someone who is changed. */
typedef struct populace_person_def {
    uint32_t size;
    const char* entry; /* a key of [people], whose role, family and habits they take; required for someone new */
    const char* name;  /* up to 100 bytes, like every key and name */
    populace_place home;
    populace_place work;
    bool homeless;
    bool jobless;
} populace_person_def;

/* Their key is the entry's next: "guards#4". They start where the entry's people do. `person` may be null. */
populace_status populace_add_person(populace_world* world, const populace_person_def* def, populace_person* person);
/* They keep their id, key, needs and goods. With another entry, home or workplace they choose afresh what to do.
 * An extra who is changed, even in nothing, is kept: they gain a name, a home and a lasting life. */
populace_status populace_change_person(populace_world* world, populace_person person, const populace_person_def* def);
/* Brings in one of [extras] from out of view, near a point outdoors, for you to give orders to. POPULACE_REFUSED if its
 * cap is reached, there has never been an observer, or there is nowhere to come from. */
populace_status populace_call_extra(populace_world* world, const char* kind, populace_point point,
                                    populace_person* person);
/* Living or dead. What they hold counts as lost, and their id goes stale. */
populace_status populace_remove_person(populace_world* world, populace_person person);
/* The dead keep their id, position and goods. POPULACE_REFUSED if they are dead already. `cause` may be null. */
populace_status populace_kill(populace_world* world, populace_person person, const char* cause);
/* With their needs as at the start. POPULACE_REFUSED if they are alive. */
populace_status populace_revive(populace_world* world, populace_person person);
/* `need` is an index into POPULACE_NEEDS, and `level` is from -1 to 1. */
populace_status populace_set_need(populace_world* world, populace_person person, int32_t need, double level);
/* They go on from there: back to what they were doing if it still makes sense. A null area means outdoors. */
populace_status populace_teleport(populace_world* world, populace_person person, populace_point position,
                                  const char* area);

/* A number of your own, such as an entity's id, kept for a person, a place or the world. It starts as 0. `slot` is -1,
 * or for a place an index into populace_get_slots. */
populace_status populace_set_value(populace_world* world, populace_holder holder, int32_t slot, uint64_t value);
populace_status populace_get_value(const populace_world* world, populace_holder holder, int32_t slot, uint64_t* value);

/* ---- Changing the map ---- */

/* A `put` adds each thing, or changes the one that has its key. It does all of them or none, and costs by
 * their size. In an array, each definition has the same `size`. A null area means outdoors. */

typedef struct populace_place_def {
    uint32_t size;
    const char* key;
    const char* kind; /* gives a new place its slots, hours, goods and tags */
    const char* name; /* null for none, or to keep the one that it has */
    const char* area;
    populace_point position;
    uint32_t slots; /* ordinary ones, if `has_slots` */
    bool has_slots;
} populace_place_def;

/* A place keeps its kind and area: POPULACE_REFUSED if you give others. `places` receives the ids, or is null. */
populace_status populace_put_places(populace_world* world, const populace_place_def* defs, size_t count,
                                    populace_place* places);
/* Whoever is there stays on the spot, and whoever lived or worked there no longer does. What it holds counts as lost.
 */
populace_status populace_remove_place(populace_world* world, populace_place place);

typedef struct populace_lane_def {
    uint32_t size;
    const char* key;
    const char* area;
    const populace_point* points; /* two or more, or none to remove it; lanes join where they share a point */
    size_t point_count;
    float width;  /* 0 for 2 m */
    float length; /* your own measure of it; never taken to be less than the line through its points */
} populace_lane_def;

populace_status populace_put_lanes(populace_world* world, const populace_lane_def* defs, size_t count);
populace_status populace_remove_lane(populace_world* world, const char* key);

/* Blocks or frees the cells of [map] that hold these points. POPULACE_NOT_FOUND if one is off the grid. */
populace_status populace_set_cells(populace_world* world, const populace_point* points, size_t count, bool blocked);

typedef struct populace_door_def {
    uint32_t size;
    const char* key;
    const char* from; /* areas */
    const char* to;
    populace_point position;   /* in `from` */
    populace_point other_side; /* in `to` */
} populace_door_def;

/* POPULACE_REFUSED if an area without lanes would have too many doors. */
populace_status populace_put_doors(populace_world* world, const populace_door_def* defs, size_t count);
populace_status populace_remove_door(populace_world* world, const char* key);

typedef int32_t populace_lock;
enum { POPULACE_AS_WRITTEN, POPULACE_LOCKED /* at all hours, though keys still open it */, POPULACE_UNLOCKED };

/* Whoever is on their way through it goes round, or gives up. */

populace_status populace_lock_door(populace_world* world, const char* key, populace_lock lock);

POPULACE_END

#endif
