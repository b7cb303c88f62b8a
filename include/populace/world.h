/* Making a world, running its clock and saving it. Include <populace/populace.h>. */
#ifndef POPULACE_WORLD_H
#define POPULACE_WORLD_H

#include "base.h"

POPULACE_BEGIN

/* ---- Making a world ---- */

typedef struct populace_file {
    const char* name;  /* for messages and for the file hook */
    const void* bytes; /* null to have the file hook read it */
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
/* Sets `bytes` and `size`, which must last until the next call of the hook, or returns false if it cannot. */
typedef bool (*populace_file_hook)(void* context, populace_file* file);
/* Returns null if there is no memory. `alignment` is a power of two, up to 64. */
typedef void* (*populace_allocate_hook)(void* context, size_t size, size_t alignment);
typedef void (*populace_free_hook)(void* context, void* block, size_t size);
typedef void (*populace_task)(void* work, uint32_t index);
/* Must call task(work, i) once for each i below count, on any threads, and return when all have finished. */
typedef void (*populace_task_hook)(void* context, populace_task task, void* work, uint32_t count);

/* Only `size`, `version` and the files are required. Only the contexts of tasks and memory must outlive the call. */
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
    populace_file_hook read_file;
    void* file_context;
    populace_allocate_hook allocate; /* both or neither, for the world's tables; a reload keeps the first pair */
    populace_free_hook deallocate;
    void* memory_context;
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
    uint32_t people; /* who are alive */
    uint32_t places;
} populace_world_info;

populace_status populace_get_world(const populace_world* world, populace_world_info* info);

typedef int32_t populace_table;
enum {
    POPULACE_ACTIVITIES,
    POPULACE_ROLES,
    POPULACE_NEEDS,
    POPULACE_CYCLES,
    POPULACE_ITEMS,
    POPULACE_VARS,
    POPULACE_AREAS,
    POPULACE_LOOKS, /* what stages give as their animation or held item */
    POPULACE_WEATHERS,
    POPULACE_STIMULI,
    POPULACE_CATEGORIES, /* one for each activity, so names repeat; empty for one that has none */
    POPULACE_TERRAINS,
    POPULACE_FACTIONS,
    POPULACE_TOPICS

};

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

/* All three run the same ticks, so how you divide the time changes nothing, except that a long skip runs without
 * bodies. That is one of over ten game minutes and five seconds of play. It takes every body back as it begins, and
 * ends with populace_fill_scene. Each call rounds to a microsecond. */
populace_status populace_step(populace_world* world, double play_seconds);
populace_status populace_skip(populace_world* world, double game_seconds);
populace_status populace_skip_to(populace_world* world, double game_time);

/* Part of a skip, for spreading one over frames: it stops once it has woken about `budget` people. Call it again until
 * `reached` is true. The result is that of one populace_skip_to. A step gives the rest of it up. */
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
/* As populace_parse_time, and also a date of this world's calendar: "year 2 autumn 3 10:00", or "autumn 3 10:00" for
   the next time that it comes. */
populace_status populace_parse_date(const populace_world* world, const char* text, double* game_time,
                                    populace_log_hook log, void* context);

/* ---- Saves ---- */

/* Equal for equal states, on any platform, within one version of the library. */
populace_status populace_get_hash(const populace_world* world, uint64_t* hash);
/* Sets `size` to that of the save. Returns POPULACE_TOO_SMALL if it exceeds `capacity`, so ask with none first. */
populace_status populace_save(const populace_world* world, void* buffer, size_t capacity, size_t* size);

POPULACE_END

#endif
