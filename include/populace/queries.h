/* Forecasts and profiles of one person. Include <populace/populace.h>.
 *
 * Both work in every world, change nothing, and cost the same whatever the population. See docs/queries.md. */
#ifndef POPULACE_QUERIES_H
#define POPULACE_QUERIES_H

#include "base.h"

POPULACE_BEGIN

typedef struct populace_forecast {
    uint32_t size;
    int32_t activity;     /* the likeliest at that place; -1 for none */
    populace_place place; /* where they will be or be walking to, as populace_person_info will say; may be none */
    double certainty;     /* from 0 to 1: the chance that `place` is right, unless the game steps in */
    const char* reason;   /* one sentence */
} populace_forecast;

/* Where someone is likely to be at a game time, which must not be in the past. */
populace_status populace_get_forecast(populace_world* world, populace_person person, double time,
                                      populace_forecast* forecast);

typedef struct populace_profile_tie {
    populace_person person;
    const char* name;
    /* What they are to the person: "partner", "parent", "child", "relative", "housemate", "friend", "acquaintance" or
     * "enemy". */
    const char* relation;
    float opinion; /* from -100 to 100 */
} populace_profile_tie;

typedef struct populace_daily_count {
    int32_t activity;
    uint32_t times;
} populace_daily_count;

typedef struct populace_profile {
    uint32_t size;
    int32_t role;
    const char* name; /* the key if they have no other */
    const char* text; /* a short paragraph in English, fit to show to a player */
    populace_place home;
    populace_place work;
    int32_t age; /* in years; -1 if it is not known */

    int32_t need;           /* their lowest; -1 in a world without needs, and for the dead */
    double level;           /* of that need, from -1 to 1 */
    const char* lowered_by; /* the influence or the activity that lowers that need fastest; null for none */

    populace_array ties; /* of populace_profile_tie: up to five, the strongest feeling first, whether good or bad */
    populace_array news; /* of populace_news: what they have yet to act on or forget, the latest first */

    populace_place place;      /* where they are, or are walking to */
    int32_t activity;          /* -1 for none */
    int32_t last_activity;     /* the one that ended last; -1 for none */
    populace_array done_today; /* of populace_daily_count: what they have finished, of activities with `per_day` */
    double due_time;           /* the game time of `due_activity` or `due_place`; 0 if nothing is due within a day */
    populace_place due_place;  /* none if it is not known yet */
    int32_t due_activity;      /* their next order, commitment, duty or daily minimum; -1 for none */
    bool walking;
    bool lowered_by_activity; /* `lowered_by` is the name of `activity`, and not of an influence */
} populace_profile;

/* Who someone is, how they feel, whom they know and how their day is going, for a dialogue system. */
populace_status populace_get_profile(populace_world* world, populace_person person, populace_profile* profile);

POPULACE_END

#endif
