/* The buildings that plans give to places, and what is inside them. Include <populace/populace.h>. */
#ifndef POPULACE_BUILDINGS_H
#define POPULACE_BUILDINGS_H

#include "people.h"

POPULACE_BEGIN

/* A level rectangle. */
typedef struct populace_rectangle {
    populace_point centre;
    float width;  /* across its front */
    float depth;  /* from its front to its back */
    float facing; /* the way that its front faces, in degrees from +x toward +y */
} populace_rectangle;

/* The floors that a place has under one plan. */
typedef struct populace_tenant {
    populace_place place;
    const char* plan;
    uint32_t first_floor; /* the ground floor is 0 */
    uint32_t floors;
} populace_tenant;

typedef struct populace_building {
    populace_point door;       /* the position of its places, just outside the front door */
    populace_rectangle ground; /* the ground floor, which faces the street */
    populace_rectangle upper;  /* the other floors, which may reach over the neighbours' ground floors */
    uint32_t floors;
    float floor_height;
    populace_array tenants; /* of populace_tenant, from the bottom up; there is at least one */
    bool in_solid;          /* it is fitted within an entry of [solids], such as an imported outline */
} populace_building;

/* The buildings that reach into the box between two corners, whose z is not read. */
populace_status populace_get_buildings(populace_world* world, populace_point low, populace_point high,
                                       populace_array* buildings);

typedef struct populace_room {
    const char* name;         /* a key of [rooms]; null for a stair hall or a corridor, which lies over earlier rooms */
    populace_rectangle shape; /* it faces as the building does */
    int32_t flat;             /* its flat's number on this floor, or -1 */
} populace_room;

typedef struct populace_wall {
    populace_point from;
    populace_point to;
} populace_wall;

/* A gap in the walls. */
typedef struct populace_doorway {
    populace_point from;
    populace_point to;
    bool open;
    bool front; /* it leads to the street */
} populace_doorway;

typedef struct populace_furniture {
    const char* name;         /* a key of [furniture] */
    populace_rectangle shape; /* its back is to the wall, if it stands at one; a bed's head is at its back */
} populace_furniture;

/* Where one person can be. */
typedef struct populace_spot {
    const char* furniture;   /* null for mere standing room */
    const char* pose;        /* such as "stand", "sit" or "lie" */
    populace_point position; /* on the floor, under the middle of their body */
    populace_point approach; /* where they step into it from */
    float facing;            /* for someone who lies down, from their head toward their feet */
    populace_person holder;  /* the body that is in it or on its way */
} populace_spot;

typedef struct populace_floor {
    uint32_t size;
    populace_tenant tenant;
    populace_rectangle shape;
    populace_array rooms;      /* of populace_room */
    populace_array walls;      /* of populace_wall: lines with no thickness, the outer ones too */
    populace_array doorways;   /* of populace_doorway */
    populace_array furniture;  /* of populace_furniture */
    populace_array spots;      /* of populace_spot; indoors, a body's `slot` is an index into these */
    populace_rectangle stairs; /* two flights side by side, entered from the front; the width is 0 if there are none */
    populace_rectangle lift;   /* likewise */
} populace_floor;

/* One floor of the building that the place is in, whoever's floor it is. POPULACE_NOT_FOUND if the place has no
 * building, or the building no such floor. */
populace_status populace_get_floor(populace_world* world, populace_place place, uint32_t floor, populace_floor* info);

POPULACE_END

#endif
