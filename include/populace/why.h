/* Why activities failed, why rules did or did not fire, and which plan and call won.
 * Include <populace/populace.h>. */
#ifndef POPULACE_WHY_H
#define POPULACE_WHY_H

#include "control.h"
#include "host.h"

POPULACE_BEGIN

/* An activity that failed or was aborted. Repeats with the same stage, place and cause are counted in one. */
typedef struct populace_failure {
    int32_t activity;
    populace_outcome outcome; /* FAILED or ABORTED */
    const char* stage;        /* its name */
    uint32_t stage_number;    /* from 1; 0, with a `stage` of "", for a call that they missed altogether */
    uint32_t count;
    double first_time;
    double time;            /* of the last repeat, which the rest describes */
    populace_place place;   /* the one that refused them, or else where they were; none if there was no place to try */
    const char* cause;      /* one word, as in the event: "closed", "locked", "no_partner" and so on */
    const char* reason;     /* a phrase: "bakery is closed until 06:00" */
    populace_array clauses; /* of populace_clause, if a condition was the cause */
} populace_failure;

/* An array of populace_failure: the last 8 since they were watched or the world was reloaded, the latest first. */
populace_status populace_get_failures(populace_world* world, populace_person person, populace_array* failures);

typedef int32_t populace_rule_state;
enum {
    POPULACE_RULE_NOT_THEIRS, /* its `on` or `at` leaves them out, or they are an extra or dead */
    POPULACE_RULE_SPENT,      /* it has `once`, and has fired */
    POPULACE_RULE_OUTSIDE_HOURS,
    POPULACE_RULE_UNMET,   /* its `when` or `below` is false */
    POPULACE_RULE_DUE,     /* it has just come true, and has yet to get its chance */
    POPULACE_RULE_FIRED,   /* this and the rest: it still holds, and this is what came of its last chance */
    POPULACE_RULE_RESTING, /* that came within `again_after` of its last firing */
    POPULACE_RULE_UNLUCKY, /* it lost the draw of its `chance` */
    POPULACE_RULE_SHORT    /* there was too little of what it `uses` */
};

/* How one rule stands at present for a person, a place or the world. */
typedef struct populace_rule_info {
    const char* name;
    populace_holder holder;
    populace_rule_state state;
    double fired;           /* when it last fired, or -1 */
    const char* reason;     /* one or two sentences */
    populace_array clauses; /* of populace_clause: its `when` and `below` */
} populace_rule_info;

/* An array of populace_rule_info. With a null `rule`, it has every rule of the holder: a person, a place or, with both
 * zero, the world. With a key of [rules], it has that rule for the holder if the rule is for that sort of holder, and
 * otherwise for each that it is for. Nobody need be watched. */
populace_status populace_explain_rules(populace_world* world, const char* rule, populace_holder holder,
                                       populace_array* rules);

/* How one of a person's day plans stands at present. */
typedef struct populace_day_plan_info {
    const char* name;
    bool chosen;            /* it is the first that fits */
    const char* reason;     /* one sentence */
    populace_array clauses; /* of populace_clause: its `when`, if today is among its days */
} populace_day_plan_info;

/* An array of populace_day_plan_info, in the order in which they are tried. Nobody need be watched. */
populace_status populace_explain_day_plans(populace_world* world, populace_person person, populace_array* plans);

typedef int32_t populace_call_state;
enum {
    POPULACE_CALL_KEPT,
    POPULACE_CALL_AHEAD,     /* it is not yet time to set out */
    POPULACE_CALL_UNMET,     /* its `when` is false */
    POPULACE_CALL_OUTRANKED, /* another call has won, or someone else has the shift */
    POPULACE_CALL_BLOCKED    /* they cannot do it, as when its place is closed */
};

/* How one call on a person stands at present: an entry of a schedule or day plan, an appointment, a post or forcing. */
typedef struct populace_call_info {
    int32_t activity;
    populace_call_state state;
    populace_place place;   /* none if no place will do, or it needs none */
    double from;            /* when it begins, or began */
    const char* source;     /* a phrase: "the day plan market_day at 08:00-13:00" */
    const char* reason;     /* one sentence, which for a loser names the winner and the rule by which it won */
    populace_array clauses; /* of populace_clause, if a condition is false */
} populace_call_info;

/* An array of populace_call_info: the call that they are keeping, and then by time the others that are running or that
 * begin within 12 hours. Entries of day plans that do not fit are left out. Nobody need be watched. */
populace_status populace_explain_calls(populace_world* world, populace_person person, populace_array* calls);

POPULACE_END

#endif
