/* Lives, relations and memories. Include <populace/populace.h>.
 *
 * Graded traits, skills and goals are variables, such as "traits.greed", "skills.fishing" and "goals.marry": use
 * populace_get_var and populace_set_var. Each function here gives POPULACE_NOT_FOUND in a world that has no society,
 * except that populace_get_life also answers for someone with an age from [households]. */
#ifndef POPULACE_SOCIETY_H
#define POPULACE_SOCIETY_H

#include "base.h"

POPULACE_BEGIN

typedef struct populace_tie {
    populace_person person;
    double met;     /* when they last had to do with each other */
    float opinion;  /* from -100 to 100 */
    float regard;   /* the other's opinion of them */
    int32_t circle; /* -1 until it has been worked out */
    bool kin;
} populace_tie;

typedef struct populace_news {
    const char* stimulus;
    populace_person culprit;
    populace_person teller; /* nobody for what they sensed themselves */
    double time;            /* of the deed */
} populace_news;

typedef struct populace_life {
    uint32_t size;
    uint32_t generation; /* 0 for those who were not born in the world */
    double born;         /* game time, which may be negative */
    double age;          /* in the world's years */
    populace_person spouse;
    populace_person mother; /* these two may have been removed since; their names stay */
    populace_person father;
    const char* mother_name; /* null for none */
    const char* father_name;
    populace_array children; /* of populace_person: those who have not been removed */
    populace_array ties;     /* of populace_tie: the living whom they know, best liked first */
    populace_array news;     /* of populace_news: what they have yet to act on or forget */
    int32_t circle;          /* the one that they lean toward; -1 for none */
    bool female;
    bool householder;
    populace_place village; /* none unless their faction has `each` */
    const char* surname;    /* null for none */
} populace_life;

populace_status populace_get_life(populace_world* world, populace_person person, populace_life* life);
/* From -100 to 100. It makes `other` known to them, in place of their weakest tie if need be.
 * POPULACE_REFUSED if that would mean forgetting family for someone less close; raise `memory.people`. */
populace_status populace_set_opinion(populace_world* world, populace_person person, populace_person other,
                                     double opinion);
/* It ends any marriage that either had, and moves nobody's home. `spouse` may be nobody. */
populace_status populace_set_spouse(populace_world* world, populace_person person, populace_person spouse);
/* As if they had just sensed `culprit` cause a stimulus that is `remembered` or, without `known`, had acted on it. */
populace_status populace_set_news(populace_world* world, populace_person person, const char* stimulus,
                                  populace_person culprit, bool known);

typedef struct populace_household {
    uint32_t size;
    int32_t number; /* stable; -1 for someone in none of [households] */
    populace_array
        members;           /* of populace_person: the living, with the person; without a number, who share their home */
    populace_person carer; /* who is responsible for its small children; nobody if it has none */
    populace_person minder; /* who has this person in their charge at present, if they are a small child */
    populace_person host;   /* one of the household whose guest they are; else nobody */
} populace_household;

/* This one works in every world. */
populace_status populace_get_household(populace_world* world, populace_person person, populace_household* household);

typedef struct populace_recollection {
    populace_place place;
    double seen;          /* when they, or whoever told them, saw it */
    populace_array items; /* of uint8_t: what it held then, by item and up to 255 */
    float built;          /* from 0 to 1 */
    bool told;
} populace_recollection;

typedef struct populace_memory {
    uint32_t size;
    uint32_t columns;      /* of `seen`, which has as many rows. It grows as they go further */
    populace_array places; /* of populace_recollection */
    populace_array seen;   /* of uint8_t, row by row: 1 for ground that they have seen */
    populace_point corner; /* of the first cell */
    float cell;            /* metres to a side */
} populace_memory;

/* These two also give POPULACE_NOT_FOUND for someone who does not explore, and so knows every place. */
populace_status populace_get_memory(populace_world* world, populace_person person, populace_memory* memory);
/* Has them know the place as it is now, or forget it. */
populace_status populace_set_memory(populace_world* world, populace_person person, populace_place place, bool known);

typedef struct populace_village {
    populace_place place; /* the one that it is named after */
    uint32_t people;
    uint32_t places; /* that belong to it, with plots */
} populace_village;

/* Of populace_village. It is empty in a world where no faction has `each`. */
populace_status populace_get_villages(populace_world* world, populace_array* villages);
/* What the villages to which two places belong think of each other, from -100 to 100. */
populace_status populace_get_relation(populace_world* world, populace_place one, populace_place other,
                                      double* standing);

/* `person` offers `paid` of the item `payment` for `count` of `item`, and `other` weighs it by their `wants`. If they
 * accept, the goods change hands. If not, the result is POPULACE_REFUSED, and `asked` is how many of `payment` they
 * would take, or 0 if no number that `person` can pay would do. The two must be within 5 m. `asked` may be null. */
populace_status populace_make_offer(populace_world* world, populace_person person, populace_person other, int32_t item,
                                    int32_t count, int32_t payment, int32_t paid, int32_t* asked);

typedef struct populace_worn_cell {
    populace_point middle; /* of a square of 2 m */
    float wear;            /* up to 1, for a finished path */
} populace_worn_cell;

/* Of populace_worn_cell: the ground within `radius` metres along x and y that has at least that much wear. */
populace_status populace_get_paths(populace_world* world, populace_point middle, float radius, float least,
                                   populace_array* cells);

POPULACE_END

#endif
