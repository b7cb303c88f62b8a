/* Players, what people say to them, and what they are thought of. Include <populace/populace.h>. */

#ifndef POPULACE_PLAYERS_H
#define POPULACE_PLAYERS_H

#include "base.h"

POPULACE_BEGIN

/* ---- Players ---- */

typedef struct populace_player_def {
    uint32_t size;
    populace_person person; /* someone to take over; with nobody, it is the first free one of `entry`, or a new one */
    const char* entry;      /* a key of [people]; null for "player" */
    const char* name;       /* null to keep theirs */
    const char* area;       /* of `position`; null for outdoors */
    populace_point position;
    bool has_position;   /* without it they stay where they are */
    float radius;        /* of an observer that goes with them, which takes the highest free index; 0 for none */
    uint32_t interrupts; /* a will of their own: what may break in, as for an order */
} populace_player_def;

/* Makes a player, whom you move with populace_report_poses. It takes effect at once, and is saved. `person` may be
 * null. POPULACE_REFUSED if they are dead or a player already, or if no observer is free. */
populace_status populace_add_player(populace_world* world, const populace_player_def* def, populace_person* person);
/* Gives them back a life of their own. POPULACE_NOT_FOUND if they are no player. */
populace_status populace_release_player(populace_world* world, populace_person person);
/* An array of populace_person. */
populace_status populace_get_players(populace_world* world, populace_array* players);

/* As populace_perform, but by the activity's key and with a partner. With nobody as `partner`, an activity that has
 * `with` takes the nearest who fits. */
populace_status populace_perform_with(populace_world* world, populace_person person, const char* activity,
                                      populace_person partner);

/* ---- Speech ---- */

typedef struct populace_say_def {
    uint32_t size;
    populace_person person;
    const char* topic;       /* one of POPULACE_TOPICS */
    populace_person partner; /* the listener; with nobody, their company or else the nearest in earshot */
    populace_person subject; /* whom they are asked about, if anyone */
} populace_say_def;

/* Has them say the best line of the topic, which comes as a POPULACE_SAID event. POPULACE_REFUSED if none fits. */
populace_status populace_say(populace_world* world, const populace_say_def* def);

typedef struct populace_line {
    const char* id;
    const char* text;   /* with its blanks, such as {partner} */
    const char* topic;  /* null for the `say` of an activity, a cue or a scene */
    const char* when;   /* its condition; null for none */
    const char* reply;  /* the topic of the answer; null for none */
    bool needs_subject; /* it fits only with a `subject` from you, or as a reply */
} populace_line;

/* Everything that anyone may say, as populace_line: one for each wording. */
populace_status populace_get_lines(populace_world* world, populace_array* lines);

/* ---- Factions ---- */

/* What one of POPULACE_FACTIONS thinks of the person, from -100 to 100. */
populace_status populace_get_standing(populace_world* world, populace_person person, const char* faction,
                                      double* standing);
/* Adds from -200 to 200 to their reputation with it, which then fades. */
populace_status populace_change_standing(populace_world* world, populace_person person, const char* faction,
                                         double change);

typedef struct populace_price {
    uint32_t size;
    int32_t to_buy;  /* what the person would pay for one */
    int32_t to_sell; /* what they would get for one */
    bool refused;    /* the trader will not deal with them */
} populace_price;

/* `trader` is a place or a person. POPULACE_NOT_FOUND if the item has no price. */
populace_status populace_get_price(populace_world* world, populace_person person, populace_holder trader, int32_t item,
                                   populace_price* price);

POPULACE_END

#endif
