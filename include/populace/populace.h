/* Populace: the background population of an open world.
 *
 * Units    Metres (x and y on the ground, z up). Game time is seconds since day 1, 00:00. Rates are per game hour.
 * Errors   Every function checks its arguments and returns a status. None prints, exits or throws.
 * Structs  A struct that you pass in or have filled starts with its size: begin with POPULACE_INIT(type).
 * Arrays   Read them with POPULACE_AT. They, and the text in any result, belong to the world, and stay valid
 *          until you call the same function again or step the world.
 * Threads  Use a world from one thread at a time. Worlds share nothing.
 */
#ifndef POPULACE_POPULACE_H
#define POPULACE_POPULACE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The shared library exports the functions declared here and no others. On Windows the build lists them for the DLL. */
#if defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility push(default)
#endif

#ifdef __cplusplus
extern "C" {
#define POPULACE_INIT(type)                                                                                            \
    ([] {                                                                                                              \
        type populace_value{};                                                                                         \
        populace_value.size = sizeof(type);                                                                            \
        return populace_value;                                                                                         \
    }())
#define POPULACE_AT(type, array, i)                                                                                    \
    (*static_cast<type const*>(                                                                                        \
        static_cast<const void*>(static_cast<const char*>((array).items) + ((i) * (array).stride))))
#else
#define POPULACE_INIT(type) ((type){.size = sizeof(type)})
#define POPULACE_AT(type, array, i) (*(type const*)(const void*)((const char*)(array).items + ((i) * (array).stride)))
#endif

/* major x 10000 + minor x 100 + patch */
#define POPULACE_VERSION 100

typedef int32_t populace_status;
enum {
    POPULACE_OK,
    POPULACE_BAD_ARGUMENT, /* a null pointer, a NaN, a value out of range or a struct without its size */
    POPULACE_BAD_WORLD,    /* the log hook has been told what is wrong with the files */
    POPULACE_BAD_SAVE,     /* likewise for the save */
    POPULACE_BAD_VERSION,  /* the header is newer than the library */
    POPULACE_NOT_FOUND,
    POPULACE_TOO_SMALL,
    POPULACE_OUT_OF_MEMORY,
    POPULACE_END_OF_TIME /* the step would run a clock past its limit */
};

uint32_t populace_version(void);
const char* populace_status_text(populace_status status);

typedef struct populace_world populace_world;

/* Ids are zero for none, are never reused, and survive a save; drop any made after a save that you go back to.
 * Activities, roles and needs are indices into populace_get_names, with -1 for none. */
typedef struct populace_person {
    uint64_t value;
} populace_person;

typedef struct populace_place {
    uint64_t value;
} populace_place;

typedef struct populace_point {
    float x, y, z;
} populace_point;

typedef struct populace_array {
    const void* items;
    size_t count;
    size_t stride;
} populace_array;

/* ---- Making a world ---- */

typedef struct populace_file {
    const char* name; /* for messages */
    const void* bytes;
    size_t size;
} populace_file;

/* An add-on or a mod: files that add to, and may patch, the base and the packs before them. */
typedef struct populace_pack {
    const populace_file* files;
    size_t file_count;
} populace_pack;

typedef int32_t populace_severity;
enum { POPULACE_ERROR, POPULACE_WARNING, POPULACE_REPAIR /* how a save was fitted to changed content */ };

typedef struct populace_message {
    populace_severity severity;
    const char* file; /* empty if it concerns no file */
    uint32_t line;    /* from 1; 0 if it concerns no line */
    uint32_t column;
    const char* text; /* what is wrong and how to mend it */
} populace_message;

typedef void (*populace_log_hook)(void* context, const populace_message* message);
typedef void (*populace_task)(void* work, uint32_t index);
/* Must call task(work, i) once for each i below count, on any threads, and return when all have finished. */
typedef void (*populace_task_hook)(void* context, populace_task task, void* work, uint32_t count);

/* Only `size`, `version` and the files are required. Nothing here needs to outlive the call but `task_context`. */
typedef struct populace_world_def {
    uint32_t size;
    uint32_t version; /* POPULACE_VERSION */
    const populace_file* files;
    size_t file_count;
    const char* const* settings; /* each "KEY=VALUE" */
    size_t setting_count;
    uint64_t seed;
    bool has_seed;    /* else the seed is the save's or the world's */
    uint32_t people;  /* scales the population; 0 leaves it as saved or written */
    const void* save; /* a save to carry on from, or null; the content may have changed since */
    size_t save_size;
    populace_log_hook log;
    void* log_context;
    populace_task_hook run_tasks;
    void* task_context;
    uint32_t workers;           /* the most tasks to run at once, up to 64; results never depend on it */
    const populace_pack* packs; /* applied in order, after `files` */
    size_t pack_count;
} populace_world_def;

populace_status populace_create_world(const populace_world_def* def, populace_world** world);
/* Hot reload: gives a running world other content, as if it had been saved and loaded. With `save` set it loads that
 * instead. Ids, listeners and who is watched are kept, but indices into populace_get_names may change. If it fails,
 * nothing has changed. */
populace_status populace_reload(populace_world* world, const populace_world_def* def);
void populace_destroy_world(populace_world* world);

typedef struct populace_world_info {
    uint32_t size;
    const char* name;
    const char* credit; /* the attribution that the map's licence asks you to show */
    uint64_t seed;
    uint32_t people;
    uint32_t places;
} populace_world_info;

populace_status populace_get_world(const populace_world* world, populace_world_info* info);

typedef int32_t populace_table;
enum { POPULACE_ACTIVITIES, POPULACE_ROLES, POPULACE_NEEDS, POPULACE_CYCLES, POPULACE_ITEMS, POPULACE_VARS };

/* An array of const char*, valid until the world is reloaded. */
populace_status populace_get_names(const populace_world* world, populace_table table, populace_array* names);

typedef int32_t populace_value_type;
enum { POPULACE_NUMBER, POPULACE_BOOLEAN, POPULACE_TEXT };

typedef struct populace_user_value {
    const char* key; /* dotted, with list items counted from 1: "voice.lines.2" */
    populace_value_type type;
    double number;    /* a boolean is 1 or 0 */
    const char* text; /* null unless it is text */
} populace_user_value;

typedef struct populace_labels {
    uint32_t size;
    populace_array tags; /* of const char*, sorted */
    populace_array user; /* of populace_user_value, sorted by key */
} populace_labels;

/* The `tags` and `user` table of a definition, such as ("people", "guards#3") or ("items", "bread"). A person has their
 * role's too, and a place its first kind's. POPULACE_NOT_FOUND if it has neither. */
populace_status populace_get_labels(populace_world* world, const char* section, const char* key,
                                    populace_labels* labels);

/* ---- Time ---- */

/* All three run the same ticks, so how you divide the time changes nothing. Each rounds to a microsecond. */
populace_status populace_step(populace_world* world, double play_seconds);
populace_status populace_skip(populace_world* world, double game_seconds);
populace_status populace_skip_to(populace_world* world, double game_time);

/* Part of a skip, for spreading one over frames: it stops once it has woken about `budget` people. Call it again until
 * `reached` is true. The result is that of one populace_skip_to. */
populace_status populace_skip_toward(populace_world* world, double game_time, uint32_t budget, bool* reached);

/* Game seconds per second of play, from 0.1 to 10000. Walks under way keep their speed in play time. It is saved. */
populace_status populace_set_scale(populace_world* world, double scale);
/* From the next tick of the environment the weather is this one, until you set another or, with null, hand it back. It
 * is saved. POPULACE_NOT_FOUND for an unknown name. */
populace_status populace_set_weather(populace_world* world, const char* weather);

typedef struct populace_environment {
    uint32_t size;
    double time;
    double play_time; /* seconds of play since the world began */
    double scale;     /* game seconds per second of play */
    uint32_t day;     /* these three count from 1 */
    uint32_t day_of_season;
    uint32_t year;
    const char* weekday;
    const char* season;
    const char* phase; /* "dawn", "day", "dusk" or "night" */
    const char* weather;
    const char* moon;
    double moon_progress;  /* 0 to 1, from one new moon to the next */
    double light;          /* 0 to 1 */
    double sun_angle;      /* degrees above the horizon */
    double temperature;    /* degrees Celsius */
    populace_array cycles; /* of double */
} populace_environment;

populace_status populace_get_environment(const populace_world* world, populace_environment* environment);

/* The grammar of world files: "1h30min", and "day 2 18:30". On failure the hook, if any, is told why. */
populace_status populace_parse_duration(const char* text, double* game_seconds, populace_log_hook log, void* context);
populace_status populace_parse_time(const char* text, double* game_time, populace_log_hook log, void* context);

/* ---- People and places ---- */

/* By key ("ann", "guards#3"), or by name in any letter case. */
populace_status populace_find_person(const populace_world* world, const char* name, populace_person* person);
populace_status populace_find_place(const populace_world* world, const char* key, populace_place* place);
/* Arrays of populace_person and populace_place. */
populace_status populace_get_people(populace_world* world, populace_array* people);
populace_status populace_get_places(populace_world* world, populace_array* places);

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
    float speed; /* metres per second of play */
    float radius;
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
    populace_place place;  /* the top frame holds a slot there */
    double ends;           /* when the top frame's present stay or walk is due to end; else 0 */
    bool guest;            /* they are taking part in someone else's activity */
    const char* animation; /* "walk" on the way back to a stay */
    const char* held;      /* null for nothing */
    const char* slot;      /* the name of the slot, or null for an ordinary one */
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
} populace_place_info;

populace_status populace_get_place(const populace_world* world, populace_place place, populace_place_info* info);

typedef struct populace_slot {
    const char* name;        /* null for an ordinary one */
    const char* anchor;      /* null for none */
    populace_person holder;  /* who is in it or on their way */
    populace_point position; /* the place's if it has none of its own */
    float facing;            /* degrees from +x toward +y */
    bool has_facing;
} populace_slot;

/* Those of a place's slots that are named or placed. */
populace_status populace_get_slots(populace_world* world, populace_place place, populace_array* slots);

typedef struct populace_route {
    uint32_t size;
    double length;
    populace_array points; /* of populace_point, from the start to the goal */
} populace_route;

/* The shortest walk. A null area means outdoors. POPULACE_NOT_FOUND if there is none. */
populace_status populace_find_route(populace_world* world, populace_point from, const char* from_area,
                                    populace_point to, const char* to_area, populace_route* route);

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

/* A person or a place. With neither, it is the world. */
typedef struct populace_holder {
    populace_person person;
    populace_place place;
} populace_holder;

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
    int64_t set_aside; /* for work that is under way */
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

/* ---- Orders ---- */

typedef struct populace_order {
    uint64_t value;
} populace_order;

typedef int32_t populace_order_kind;
enum {
    POPULACE_HOLD,  /* stop and stay, as for your own dialogue or combat */
    POPULACE_GO,    /* go to `place` and wait there */
    POPULACE_DO,    /* do `activity` once, after going to `place` if there is one */
    POPULACE_FOLLOW /* go to whichever place `leader` is at or is going to */
};

/* What may break in: interrupts with `below`, and those without. */
enum { POPULACE_BY_NEEDS = 1, POPULACE_BY_CONDITIONS = 2 };

typedef struct populace_order_def {
    uint32_t size;
    populace_order_kind kind;
    populace_person person;
    populace_place place;
    populace_person leader;
    int32_t activity;
    int32_t priority;    /* the highest that has begun is in charge, and of equals the latest */
    uint32_t interrupts; /* a mask; 0 for nothing */
    double by;           /* game time at which to be at the place, or else to begin; 0 for at once */
    double until;        /* game time at which it ends by itself; 0 for never */
} populace_order_def;

/* It takes effect from the next game second, and is saved. `order` may be null. */
populace_status populace_give_order(populace_world* world, const populace_order_def* def, populace_order* order);
/* In any order. POPULACE_NOT_FOUND if it has ended already. */
populace_status populace_release_order(populace_world* world, populace_order order);

typedef struct populace_order_info {
    populace_order order;
    populace_person person;
    populace_order_kind kind;
    bool in_charge;
} populace_order_info;

/* The orders that have not ended, of one person or, with none, of everyone. */
populace_status populace_get_orders(populace_world* world, populace_person person, populace_array* orders);

/* ---- Events ---- */

typedef int32_t populace_event_kind;
enum {
    POPULACE_ACTIVITY_STARTED,
    POPULACE_ACTIVITY_ENDED,
    POPULACE_ACTIVITY_PAUSED,
    POPULACE_ACTIVITY_RESUMED,
    POPULACE_STAGE_STARTED, /* a `do` or `contest` stage, or a wait for company */
    POPULACE_TRIP_STARTED,
    POPULACE_TRIP_ENDED, /* they arrived; a trip that is broken off ends with a pause or an abort instead */
    POPULACE_SLOT_TAKEN,
    POPULACE_SLOT_FREED,
    POPULACE_SCENE_JOINED,
    POPULACE_SCENE_LEFT,
    POPULACE_IDLE_STARTED,
    POPULACE_WEATHER_CHANGED,
    POPULACE_ACTIVITY_STALLED, /* once for each activity: it ended the moment it began, which suggests a mistake */
    POPULACE_MADE,
    POPULACE_USED,
    POPULACE_LOST,
    POPULACE_TRADED,
    POPULACE_TRANSFERRED, /* taken, given or earned */
    POPULACE_CONTEST_SETTLED,
    POPULACE_POST_TAKEN,
    POPULACE_POST_LEFT,
    POPULACE_VAR_CHANGED,
    POPULACE_STORY,
    POPULACE_CUE,
    POPULACE_ORDER_ARRIVED, /* `amount` is the game seconds by which they are late */
    POPULACE_ORDER_ENDED    /* DONE; FAILED if the place is unreachable or the activity failed; ABORTED if released */
};

/* "activity_started" and so on; null past the last kind. */
const char* populace_event_name(populace_event_kind kind);

typedef int32_t populace_outcome;
enum { POPULACE_DONE, POPULACE_FAILED, POPULACE_ABORTED };

typedef struct populace_event {
    populace_event_kind kind;
    int32_t activity;
    double time;
    populace_person person;
    populace_place place;
    populace_person partner; /* in a scene; for CONTEST_SETTLED, one of the other side */
    const char* name;        /* the stage, weather, item, post, variable, story or cue; else null */
    double length;           /* TRIP_STARTED */
    int32_t role;
    populace_outcome outcome; /* ACTIVITY_ENDED and ACTIVITY_STALLED. CONTEST_SETTLED: DONE if `person` won. */
    const char* animation;    /* STAGE_STARTED, TRIP_STARTED and CUE */
    const char* held;         /* STAGE_STARTED and TRIP_STARTED; null for nothing */
    const char* text;         /* CUE: the line to say. VAR_CHANGED: the word. Null if there is none. */
    double amount;        /* how many of the item; the odds that `person` had in a contest; a variable's new number */
    double paid;          /* TRADED: the money that went the other way */
    populace_holder from; /* of the item */
    populace_holder to;   /* of the item, or whose variable it is */
    populace_order order;
} populace_event;

/* Only events that you listen to are kept. With no person, it is everyone's. Listeners are not saved. */
populace_status populace_listen(populace_world* world, populace_event_kind kind, populace_person person, bool once);
populace_status populace_stop_listening(populace_world* world, populace_event_kind kind, populace_person person);
/* The events of the last step or skip, in order, starting with those that your calls before it raised. */
populace_status populace_get_events(populace_world* world, populace_array* events);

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
    POPULACE_ORDERED
};

typedef struct populace_option {
    int32_t activity;
    populace_place place;
    double distance;
    const char* ruled_out; /* why, or null if it was allowed */
    const float* votes;    /* weighted; one for each of the explanation's voters */
    double total;
    double share;  /* positive totals make up 1, and negative ones -1 */
    double chance; /* the odds of its being picked */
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
} populace_explanation;

/* Decisions are recorded only for people who are watched. Watching changes nothing. */
populace_status populace_watch(populace_world* world, populace_person person, bool watched);
/* The decision behind a frame of their stack. Frame 0 also explains idling. */
populace_status populace_explain(populace_world* world, populace_person person, uint32_t frame,
                                 populace_explanation* explanation);

/* ---- Saves ---- */

/* Equal for equal states, on any platform, within one version of the library. */
populace_status populace_get_hash(const populace_world* world, uint64_t* hash);
/* Sets `size` to that of the save. Returns POPULACE_TOO_SMALL if it exceeds `capacity`, so ask with none first. */
populace_status populace_save(const populace_world* world, void* buffer, size_t capacity, size_t* size);

#ifdef __cplusplus
}
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility pop
#endif

#endif
