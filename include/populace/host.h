/* What the library asks of the game, and who is near enough to need a body. Include <populace/populace.h>. */
#ifndef POPULACE_HOST_H
#define POPULACE_HOST_H

#include "base.h"

POPULACE_BEGIN

/* ---- Requests ---- */

/* What you want to be asked about. Choices and stages are yours where the world's files say `host`. */
enum {
    POPULACE_OWNS_BODIES = 1,   /* you may refuse to give someone a body */
    POPULACE_OWNS_MOVEMENT = 2, /* you walk those who have one, unless populace_set_mover says otherwise */
    POPULACE_OWNS_TRANSFERS = 4,
    POPULACE_OWNS_DEATHS = 8
};

/* A mask, which starts as 0 and is saved. Changing either of the first two takes back every body. */
populace_status populace_set_owned(populace_world* world, uint32_t owned);

typedef struct populace_request {
    uint64_t value;
} populace_request;

typedef int32_t populace_request_kind;
enum {
    POPULACE_ASK_CHOICE,   /* pick their next activity */
    POPULACE_ASK_STAGE,    /* play out the stage `name` */
    POPULACE_ASK_WALK,     /* walk them to `position` */
    POPULACE_ASK_TRANSFER, /* may `count` of the item `name` go `from` one holder `to` another? */
    POPULACE_ASK_DEATH,    /* may they die of `name`? */
    POPULACE_ASK_BODY,     /* will you show them, at `position`? */
    POPULACE_ASK_OFFER     /* will the player `partner` join them in `activity`? */
};

typedef struct populace_request_info {
    uint32_t size;
    populace_request_kind kind;
    populace_request request;
    populace_person person;
    populace_place place;
    double expires;          /* the game time at which the library goes on without an answer */
    const char* name;        /* null for a choice, a walk or a body */
    const char* area;        /* of `position` */
    populace_point position; /* a walk's goal, and else where the person is */
    int32_t activity;
    populace_holder from;
    populace_holder to;
    int32_t count;
    int32_t paid;            /* the money that would go the other way */
    populace_person partner; /* someone else in their scene; one stage request serves them all */
    float speed;             /* at which a walk is timed, in metres a second of play */

} populace_request_info;

/* All that wait for an answer, as populace_request_info. They are saved, so list them after a load. You may answer
 * while you go through the array. */
populace_status populace_get_requests(populace_world* world, populace_array* requests);
/* This and the three after it give POPULACE_NOT_FOUND, and change nothing, once a request has been answered, has
 * expired or has been cancelled. */
populace_status populace_get_request(populace_world* world, populace_request request, populace_request_info* info);
/* It takes effect at once.
 * DONE     The stage is over, they have arrived, or it is allowed. For a choice, the voters decide.
  * FAILED   Their activity fails and they choose again, or it is refused. For a choice, the voters decide. For a walk
 *          whose goal is out of sight, you are asked for one to the edge of sight, and they go on unseen after that.

 * ABORTED  As FAILED, but after a choice, a stage or a walk they drop everything and stand for some minutes. */
populace_status populace_answer(populace_world* world, populace_request request, populace_outcome outcome);
/* More time: it will not expire for this many game seconds from now. */
populace_status populace_extend(populace_world* world, populace_request request, double game_seconds);
/* Answers a choice. POPULACE_REFUSED if populace_get_options rules the activity out; the request then still waits. */
populace_status populace_choose(populace_world* world, populace_request request, int32_t activity);

/* ---- Observers and bodies ---- */

enum { POPULACE_MAX_OBSERVERS = 16 };

typedef struct populace_observer_def {
    uint32_t size;
    populace_point position;
    const char* area;    /* null for outdoors */
    float radius;        /* people within this get a body, whatever area they are in */
    float view;          /* under the radius: nobody appears this near and within the field of view, except at a door */
    float facing;        /* degrees from +x toward +y */
    float field_of_view; /* degrees; 0 for all round */
    float near_radius;   /* the outer edges of those two tiers; 0 for the radius */
    float middle_radius;
    bool reports_seen; /* you call populace_report_seen, in place of the view */
    bool everyone;     /* all have a body and are near, wherever they are and whatever the caps */
    /* People indoors get a body if their building is this near. 0 is 40 m, or the radius if that is less. If you own
     * movement, 0 gives none of them a body. */
    double indoor_radius;
} populace_observer_def;

/* Adds or moves the observer with that index or, with null, removes it. Observers are saved. */
populace_status populace_set_observer(populace_world* world, uint32_t index, const populace_observer_def* def);
/* After fast travel or a cut: gives and takes bodies at once, even in view. */
populace_status populace_fill_scene(populace_world* world);
/* Those whom you have just drawn. Anyone without a body is passed over. */
populace_status populace_report_seen(populace_world* world, const populace_person* people, size_t count);
/* Nobody has a body in an area that is not streamed in, though life there goes on. Each area starts streamed in. */
populace_status populace_set_streamed(populace_world* world, const char* area, bool streamed);

typedef int32_t populace_mover;
enum {
    POPULACE_AS_OWNED, /* the game if it owns movement, and else the library */
    POPULACE_LIBRARY_MOVES,
    POPULACE_LIBRARY_ADVISES, /* it suggests a velocity, and you report where they really are */
    POPULACE_GAME_MOVES
};

/* Who moves this person's body, now and whenever they have one. */
populace_status populace_set_mover(populace_world* world, populace_person person, populace_mover mover);

typedef int32_t populace_tier;
enum { POPULACE_NEAR, POPULACE_MIDDLE, POPULACE_FAR };

/* Something of yours that does not give way, such as the player. Make a cart of several. */
typedef struct populace_obstacle_def {
    uint32_t size;
    populace_point position;
    const char* area;        /* null for outdoors */
    float radius;            /* up to 0.75 */
    populace_point velocity; /* for people to foresee; it moves only when you move it */
} populace_obstacle_def;

/* Adds or moves the obstacle with that key or, with null, removes it. Obstacles are saved. */
populace_status populace_set_obstacle(populace_world* world, uint32_t key, const populace_obstacle_def* def);

/* How far someone is with a slot. */
typedef int32_t populace_phase;
enum {
    POPULACE_NO_PHASE,
    POPULACE_APPROACHING, /* walking to its approach point */
    POPULACE_ENTERING,    /* turning and settling from there onto the slot */
    POPULACE_USING,
    POPULACE_LEAVING /* going back to the approach point; a walk of yours should wait for this */
};

typedef struct populace_body {
    populace_person person;
    populace_request request; /* the walk, stage or choice that waits for you, if any */
    populace_point position;
    float facing; /* degrees from +x toward +y, from -180 to 180 */
    const char* area;
    const char* animation; /* null while they idle, enter a slot or leave one */
    const char* held;      /* null for nothing */
    int32_t activity;
    float progress; /* through their stay or walk, from 0 to 1 */
    bool walking;
    bool dead;
    populace_point velocity; /* metres a second of play; the advice, if it is advised */
    populace_tier tier;
    populace_mover mover;
    bool extra;
    const char* gesture;    /* to play over the animation: a scene's action, talk in a group, a deed; null for none */
    populace_person toward; /* whom to turn the head to */
    populace_person leader; /* of their group, perhaps themselves; none if they are alone */
    populace_phase phase;
    float phase_progress;         /* through entering or leaving, from 0 to 1; else 0 */
    populace_place place;         /* of the slot, or else where they stay; none for other walkers */
    const char* anchor;           /* the slot's; null for none */
    const char* pose;             /* the slot's, such as "sit"; null for none */
    int32_t slot;                 /* an index into the place's populace_get_slots, or -1 */
    populace_point slot_position; /* these two are 0 without a phase */
    float slot_facing;            /* as `facing`, which it equals if the slot has none */
} populace_body;

/* Everyone who has a body. */
populace_status populace_get_bodies(populace_world* world, populace_array* bodies);
/* Gives a body back. They are not offered one again for a few seconds. POPULACE_NOT_FOUND if they have none. */
populace_status populace_release_body(populace_world* world, populace_person person);

typedef struct populace_pose {
    uint32_t size;
    float facing;
    populace_person person;
    populace_point position;
    const char* area;        /* such as "outdoors"; null for the one that they were last in */
    populace_point velocity; /* for others to foresee; an advised body's facing and velocity are not read */
} populace_pose;

/* Where the bodies that you move or are advised on are, as often as you like. Anyone who no longer has such a body is
 * passed over. */
populace_status populace_report_poses(populace_world* world, const populace_pose* poses, size_t count);

/* ---- Replication ---- */

enum {
    POPULACE_IS_WALKING = 1,
    POPULACE_IS_SHELTERED = 2,
    POPULACE_IS_DEAD = 4,
    POPULACE_HAS_BODY = 8,
    POPULACE_IS_EXTRA = 16,
    POPULACE_IS_AWAY = 32 /* a visitor between visits, who is not to be shown */
};

/* 32 bytes without pointers or padding. Its indices are into populace_get_names, with -1 for none. */
typedef struct populace_record {
    populace_person person; /* none if the id was stale */
    populace_point position;
    int16_t area;
    int16_t activity;
    int16_t animation; /* these two are of POPULACE_LOOKS */
    int16_t held;
    uint8_t stage;
    uint8_t progress; /* in 255ths */
    uint8_t facing;   /* in 256ths of a turn */
    uint8_t flags;
} populace_record;

/* One for each of `people`. */
populace_status populace_get_records(populace_world* world, const populace_person* people, size_t count,
                                     populace_array* records);

POPULACE_END

#endif
