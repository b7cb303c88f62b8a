/* What happened in a step. Include <populace/populace.h>. */
#ifndef POPULACE_EVENTS_H
#define POPULACE_EVENTS_H

#include "control.h"
#include "host.h"
#include "senses.h"

POPULACE_BEGIN

typedef int32_t populace_event_kind;
enum {
    POPULACE_ACTIVITY_STARTED,
    /* Unless it is DONE: `text` is the cause, such as "closed"; `name` is the stage, and `amount` its number from 1;
     * `place` is the one that refused them, if any did. ACTIVITY_STALLED has the same. */
    POPULACE_ACTIVITY_ENDED,
    POPULACE_ACTIVITY_PAUSED,
    POPULACE_ACTIVITY_RESUMED,
    POPULACE_STAGE_STARTED, /* a `do` or `contest` stage, or a wait for company; `partner` is whom they visit */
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
    POPULACE_ORDER_ENDED,   /* DONE; FAILED if the place is unreachable or the activity failed; ABORTED if released */
    POPULACE_STAGE_ENDED,   /* follows each STAGE_STARTED, however the stage ends */
    POPULACE_APPEARED,      /* they have a body, at `position` */
    POPULACE_VANISHED,
    POPULACE_DIED, /* `name` is the cause */
    POPULACE_REVIVED,
    POPULACE_REQUESTED, /* these three name the kind of request */
    POPULACE_REQUEST_CANCELLED,
    POPULACE_REQUEST_EXPIRED, /* after a walk, move the body to `position` */
    POPULACE_ACTION_STARTED,  /* by the scene's rule `name`, or by populace_perform */
    POPULACE_GROUP_JOINED,    /* `partner` leads */
    POPULACE_GROUP_LEFT,
    POPULACE_GROUP_LED,       /* they have taken over from `partner` */
    POPULACE_STIMULUS_RAISED, /* by `person`, if anyone; `amount` is its range */
    POPULACE_NOTICED,         /* they have sensed the stimulus `name`; `text` is what they made of it */
    POPULACE_DROPPED,         /* these three are of a `thing`; `position` is where it lies, or will */
    POPULACE_LANDED,
    POPULACE_PICKED_UP,
    POPULACE_BORN, /* at `place`, to `partner` */
    POPULACE_BUILT,
    POPULACE_WED,
    POPULACE_GOAL_REACHED,
    POPULACE_LEARNED,      /* that `from` caused the stimulus `name`; `partner` told them, if anyone did */
    POPULACE_DOOR_PASSED,  /* a body has come through the door or link `name`, at `position` */
    POPULACE_QUEUE_JOINED, /* at `place`, with `amount` people ahead */
    /* after `amount` game seconds; `text` is "served", "out_of_patience", "too_long", "closed" or "called_away" */
    POPULACE_QUEUE_LEFT,
    /* by a body: the door `name` or, with no name, the one at `position` in the building of `place` */
    POPULACE_DOOR_OPENED,
    POPULACE_DOOR_SHUT,
    POPULACE_SAID,   /* `text`, whose stable id is `name`; `partner` listens, if anyone does; it is about `from` */
    POPULACE_BURIED, /* at `position`, by `partner` if by anyone */
    POPULACE_FINED,  /* `amount` by `partner`, of which they had `paid` */
    POPULACE_JAILED, /* at `place` for `amount` game seconds, by `partner`; release `order` to free them */
    POPULACE_STANDING_CHANGED, /* with the faction `name`, to `amount`; between villages, `place` and `from` */
    POPULACE_VISIT_BEGAN,      /* a visitor has come into the world at `place` */
    POPULACE_VISIT_ENDED,      /* a visitor has left it at `place`, and is away */
    POPULACE_STAKED,           /* a new `place` of the kind `name` at `position`, which `person` chose, if anyone did */
    POPULACE_CLEARED,          /* a deed has removed `place`, which was of the kind `name` and at `position` */
    /* A step of a bargain in which `person` is to get `amount` of `name` from `partner`, for `paid` of `item`. `text`
     * is "offered", "countered", "accepted" or "refused". */
    POPULACE_OFFERED
};

/* "activity_started" and so on; null past the last kind. */
const char* populace_event_name(populace_event_kind kind);

typedef struct populace_event {
    populace_event_kind kind;
    int32_t activity;
    double time;
    populace_person person;
    populace_place place;
    populace_person partner; /* in a scene; for CONTEST_SETTLED, one of the other side */
    const char* name;        /* the stage, weather, item, post, variable, story, cue or part; else null */
    double length;           /* TRIP_STARTED */
    int32_t role;
    populace_outcome outcome; /* ACTIVITY_ENDED and ACTIVITY_STALLED. CONTEST_SETTLED: DONE if `person` won. */
    const char* animation;    /* of a stage, trip, cue or action; for STAGE_ENDED, the exit if it was cut short */
    const char* held;         /* STAGE_STARTED and TRIP_STARTED; null for nothing */
    const char* text;         /* a line to say, a variable's word or the scene of a part; null for none */
    double amount;        /* how many of the item; the odds that `person` had in a contest; a variable's new number */
    double paid;          /* TRADED: the money that went the other way */
    populace_holder from; /* of the item */
    populace_holder to;   /* of the item, or whose variable it is */
    populace_order order;
    populace_request request;
    populace_point position; /* APPEARED, VANISHED, the end of a walk that expired, a stimulus or a thing */
    populace_thing thing;
    const char* item; /* ACTIVITY_ENDED and ACTIVITY_STALLED: the item that was short; OFFERED: the payment */
} populace_event;

/* Only events that you listen to are kept. With no person, it is everyone's. Listeners are not saved. */
populace_status populace_listen(populace_world* world, populace_event_kind kind, populace_person person, bool once);
populace_status populace_stop_listening(populace_world* world, populace_event_kind kind, populace_person person);
/* The events of the last step or skip, in order, starting with those that your calls before it raised. */
populace_status populace_get_events(populace_world* world, populace_array* events);

POPULACE_END

#endif
