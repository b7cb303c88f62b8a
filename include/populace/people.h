/* Reading people and places, their goods, and why people act as they do. Include <populace/populace.h>. */
#ifndef POPULACE_PEOPLE_H
#define POPULACE_PEOPLE_H

#include "world.h"

POPULACE_BEGIN

/* ---- People and places ---- */

/* By key ("ann", "guards#3"), or by name, where A to Z match a to z. */
populace_status populace_find_person(const populace_world* world, const char* name, populace_person* person);
populace_status populace_find_place(const populace_world* world, const char* key, populace_place* place);
/* Arrays of populace_person, with the dead but without extras, and of populace_place. */
populace_status populace_get_people(populace_world* world, populace_array* people);
populace_status populace_get_places(populace_world* world, populace_array* places);
/* An array of populace_person. Their ids go stale when they leave. */
populace_status populace_get_extras(populace_world* world, populace_array* extras);

typedef struct populace_person_info {
    uint32_t size;
    const char* key;
    const char* name; /* the key if they have no other */
    int32_t role;
    populace_array traits; /* of const char* */
    populace_place home;
    populace_place work;
    populace_place place; /* where they are or are walking to */
    int32_t activity;     /* none while they idle */
    bool walking;
    bool sheltered;
    float speed; /* metres per second of play; while they walk, with the stage's `pace` */
    float radius;
    const char* entry;   /* the key of [people] whose role, traits and habits they have */
    const char* died_of; /* null while they live */
    const char* family;  /* their entry's; null for none */
    bool has_body;
    bool extra;
    uint64_t seed; /* for varying their looks; it stays the same for life, through saves and changes of content */
    int32_t age;   /* in whole years; -1 if they have none */
    bool female;   /* false too if the world gives them no sex */
    bool player;
    bool wanted; /* for a crime that someone has witnessed */
    bool jailed;
    bool buried;
    int32_t faction;  /* -1 for none */
    bool away;        /* a visitor between visits */
    int32_t birthday; /* the day of the year, from 1 */
} populace_person_info;

populace_status populace_get_person(populace_world* world, populace_person person, populace_person_info* info);
/* At this very instant. `area`, which may be null, receives the name of the area. */
populace_status populace_get_position(populace_world* world, populace_person person, populace_point* position,
                                      const char** area);

typedef struct populace_need {
    double level; /* -1 to 1 */
    double rate;
} populace_need;

typedef struct populace_influence {
    const char* source; /* an activity, an influence, a region or a need's drift */
    int32_t need;
    double rate;
} populace_influence;

populace_status populace_get_needs(populace_world* world, populace_person person, populace_array* needs);
/* Everything that acts on their needs now. The rates add up to those of populace_get_needs. */
populace_status populace_get_influences(populace_world* world, populace_person person, populace_array* influences);

typedef struct populace_frame {
    int32_t activity;
    uint32_t stage; /* from 0 */
    const char* stage_name;
    populace_place place;  /* the top frame holds a slot there; none while it has yet to be given one */
    double ends;           /* when the top frame's present stay or walk is due to end; else 0 */
    bool guest;            /* they are taking part in someone else's activity */
    const char* animation; /* "walk" on the way back to a stay */
    const char* held;      /* null for nothing */
    const char* slot;      /* the name of the slot, or null for an ordinary one */
    double progress;       /* through the top frame's present stay or walk, since it last began or resumed; 0 to 1 */
} populace_frame;

/* Their activities, paused ones first and the present one last. Empty while they idle. */
populace_status populace_get_stack(populace_world* world, populace_person person, populace_array* frames);

typedef struct populace_place_info {
    uint32_t size;
    const char* key;
    const char* name; /* the key if it has no other */
    const char* kind;
    const char* area;
    populace_point position;
    uint32_t slots; /* ordinary ones; UINT32_MAX if there is room for everyone */
    uint32_t taken;
    bool open; /* by its hours and, if a post opens it, its staff */
    bool indoors;
    bool only_a_door;   /* it has no inside, so nobody in it has a body */
    populace_point low; /* the corners of its bounds; both are its position if it has none */
    populace_point high;
    uint32_t visitors; /* how many of its slots are open to those who neither live nor work there; UINT32_MAX for all */
    bool plot;         /* it has to be built, or had to be */
    float built;       /* from 0 to 1 */
    populace_point footprint_low; /* the cells that it bars once it is built; both are its position if there are none */
    populace_point footprint_high;
    populace_place village; /* that it belongs to; else none */
} populace_place_info;

populace_status populace_get_place(const populace_world* world, populace_place place, populace_place_info* info);

typedef struct populace_slot {
    const char* name;        /* null for an ordinary one */
    const char* anchor;      /* null for none */
    populace_person holder;  /* who is in it or on their way */
    populace_point position; /* the place's if it has none of its own */
    float facing;            /* degrees from +x toward +y */
    bool has_facing;
    const char* pose;        /* such as "sit"; null for none */
    populace_point approach; /* where its holder gets in and out */
} populace_slot;

/* Those of a place's slots that are named or placed. */
populace_status populace_get_slots(populace_world* world, populace_place place, populace_array* slots);
/* Of populace_person: those who wait in line there for a slot, the head first. */
populace_status populace_get_queue(populace_world* world, populace_place place, populace_array* people);

typedef struct populace_lane_info {
    const char* key; /* "street#1" and so on for those of [town] */
    const char* area;
    populace_array points; /* of populace_point */
    float width;
    float length;  /* 0 unless it has been given one */
    bool frontage; /* false for a bridge, a tunnel or a crossing */
} populace_lane_info;

typedef struct populace_door_info {
    const char* key;
    const char* from; /* areas */
    const char* to;
    populace_point position;
    populace_point other_side;
    bool locked; /* now, for someone without a key */
    const char* terrain;
    bool link; /* a link, rather than a door */
    bool one_way;
} populace_door_info;

typedef struct populace_light_info {
    const char* key;
    const char* area;
    populace_point position;
    float radius;
    bool red;
} populace_light_info;

populace_status populace_get_lights(populace_world* world, populace_array* lights);
populace_status populace_get_lanes(populace_world* world, populace_array* lanes);
populace_status populace_get_doors(populace_world* world, populace_array* doors);

typedef struct populace_route {
    uint32_t size;
    double length;
    populace_array points; /* of populace_point, from the start to the goal */
    populace_array areas;  /* of const char*, one for each point; where it changes there is a door */
} populace_route;

/* The shortest walk with every door open. A null area means outdoors. POPULACE_NOT_FOUND if there is none, and so
 * POPULACE_BAD_ARGUMENT for an unknown area. */
populace_status populace_find_route(populace_world* world, populace_point from, const char* from_area,
                                    populace_point to, const char* to_area, populace_route* route);

/* The rest of their present walk, through the doors that they may use. POPULACE_NOT_FOUND if they are not walking or
 * have no way from where they are. */
populace_status populace_get_walk(populace_world* world, populace_person person, populace_route* route);

/* Totals since the world began. */
typedef struct populace_tally {
    int32_t activity; /* none for idling */
    uint32_t people;  /* in it now */
    uint64_t started;
    uint64_t done;
    uint64_t failed;
    uint64_t aborted;
    uint64_t trips;
    double seconds; /* summed over people, without walking */
    double walking_seconds;
} populace_tally;

/* One for each activity, then one for idling. */
populace_status populace_get_tallies(populace_world* world, populace_array* tallies);

/* ---- Goods and variables ---- */

/* An array of int32_t, one for each of POPULACE_ITEMS. */
populace_status populace_get_items(populace_world* world, populace_holder holder, populace_array* counts);

/* Gives them some of an item or, with a negative change, takes it: as many as they have, or have room for. The accounts
 * and events count these as made or lost. `changed`, which may be null, receives the change that was made. */
populace_status populace_change_items(populace_world* world, populace_holder holder, int32_t item, int32_t change,
                                      int32_t* changed);

/* One item since the world began. People and places hold start + made - used - lost - set_aside. */
typedef struct populace_account {
    int64_t start;
    int64_t made;
    int64_t used;
    int64_t lost;
    int64_t set_aside; /* for work that is under way, or lying on the ground */
    int64_t sold;
    int64_t paid;   /* the money given for those that were sold */
    int64_t earned; /* paid out as wages */
    bool money;
} populace_account;

/* One for each of POPULACE_ITEMS. */
populace_status populace_get_accounts(populace_world* world, populace_array* accounts);

typedef struct populace_var {
    uint32_t size;
    populace_value_type type;
    double number;    /* a boolean is 1 or 0, and a word its position among the variable's words */
    const char* word; /* null unless the type is POPULACE_TEXT */
} populace_var;

/* POPULACE_NOT_FOUND if there is no such variable, or it belongs to another kind of holder. */
populace_status populace_get_var(const populace_world* world, populace_holder holder, const char* name,
                                 populace_var* var);
/* Reads `word` for a variable of words, and else `number`. People react from the next game second. */
populace_status populace_set_var(populace_world* world, populace_holder holder, const char* name, double number,
                                 const char* word);

/* ---- Why ---- */

typedef int32_t populace_cause;
enum {
    POPULACE_UNRECORDED, /* they were not watched when they decided */
    POPULACE_DRAWN,
    POPULACE_LEAST_BAD,
    POPULACE_NOTHING_ALLOWED,
    POPULACE_INTERRUPT,
    POPULACE_INVITED,
    POPULACE_FORCED,
    POPULACE_SCHEDULED,
    POPULACE_POSTED,
    POPULACE_APPOINTED,
    POPULACE_ORDERED,
    POPULACE_HOSTED, /* the game chose it, or has been asked to choose */
    POPULACE_DEAD,
    POPULACE_ATTRACTED, /* by an object that they passed */
    POPULACE_REACTED,
    POPULACE_PLANNED
};

/* One of the parts that `and` and `or` join in a condition, as it stood when the condition was tested. */
typedef struct populace_clause {
    const char* text; /* as written: "world.weather == 'sun'" */
    bool holds;
    const char* values; /* what it read: "world.weather is 'rain'"; null if that would add nothing */
    const char* about;  /* the partner, place or reaction that it was tested for; null if there was none */
} populace_clause;

typedef struct populace_option {
    int32_t activity;
    populace_place place;
    double distance;
    const char* ruled_out; /* why, or null if it was allowed */
    const float* votes;    /* weighted; one for each of the explanation's voters */
    double total;
    double share;           /* positive totals make up 1, and negative ones -1 */
    double chance;          /* the odds of its being picked */
    populace_array clauses; /* of populace_clause: the `when` or `with` that ruled it out; else empty */
} populace_option;

typedef struct populace_explanation {
    uint32_t size;
    populace_cause cause;
    double time;
    const char* chooser;
    const char* reason;     /* one sentence */
    populace_array voters;  /* of const char* */
    populace_array options; /* of populace_option; their chances lie end to end from 0 to 1 */
    double roll;            /* where on that line the draw fell */
    int32_t chosen;         /* an index into options, or -1 */
    /* Of int32_t: activities, from the chosen one on. A planner means to do them in turn; under priorities each is a
     * means to the next. Empty for other choosers. */
    populace_array plan;
    double plan_value; /* of a planner's whole plan, when it was made */
} populace_explanation;

/* Decisions and failures are recorded only for people who are watched. Watching changes nothing. */
populace_status populace_watch(populace_world* world, populace_person person, bool watched);
/* The decision behind a frame of their stack. Frame 0 also explains idling. */
populace_status populace_explain(populace_world* world, populace_person person, uint32_t frame,
                                 populace_explanation* explanation);
/* What anyone could start now, with their chooser's scores. Nothing is chosen. */
populace_status populace_get_options(populace_world* world, populace_person person, populace_explanation* options);

POPULACE_END

#endif
