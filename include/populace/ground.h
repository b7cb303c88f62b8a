/* Handing over your level: polygons, links and areas, and lines of sight. Include <populace/populace.h>. */
#ifndef POPULACE_GROUND_H
#define POPULACE_GROUND_H

#include "people.h"

POPULACE_BEGIN

/* As in control.h, a `put` adds each thing or changes the one that has its key, and does all of them or none.
 * populace_get_problem says why not. */

/* ---- Tiles ---- */

typedef struct populace_polygon {
    uint32_t corners; /* how many of the tile's `corners` are this polygon's, from 3 to 64 */
    uint32_t heights; /* how many of the triangles in the tile's `heights` are; 0 if its corners give its height */
    int32_t area;     /* an index into POPULACE_AREAS, of which 0 is the outdoors */
    int32_t terrain;  /* an index into POPULACE_TERRAINS, of which 0 is plain ground */
} populace_polygon;

/* A piece of your navmesh. `corners`, `heights` and `occluders` hold indices into `vertices`. All of it is copied. */
typedef struct populace_tile_def {
    uint32_t size;
    const char* key;
    const populace_point* vertices;
    size_t vertex_count;
    const populace_polygon* polygons; /* none if they are all triangles, outdoors and plain */
    size_t polygon_count;
    const uint32_t* corners; /* of one polygon after another, in either order round each */
    size_t corner_count;
    const uint32_t* heights; /* three to a triangle, as in Detour's detail mesh */
    size_t height_count;
    const uint32_t* occluders; /* three to a triangle. They block sight; with none, the polygons' edges do */
    size_t occluder_count;
    float clearance;    /* the agent radius that the navmesh was baked with; 0 if its edges are the walls themselves */
    populace_point low; /* if you stream tiles, the corners of the square that this one stands for; z is not read */
    populace_point high;
} populace_tile_def;

/* Polygons join wherever their sides meet, within a tile or between two. A tile with nothing in it is erased. */
populace_status populace_put_tiles(populace_world* world, const populace_tile_def* defs, size_t count);
/* For a tile that you stream out. Nobody has a body there until you put it again, but people go on crossing it unseen.
 */
populace_status populace_remove_tile(populace_world* world, const char* key);

/* ---- Links and areas ---- */

/* A ladder, a jump or any other way between two points. It shares its keys with the doors, so populace_remove_door and
 * populace_lock_door work on it too. */
typedef struct populace_link_def {
    uint32_t size;
    const char* key;
    const char* area; /* null for outdoors; on polygons each end is in the area of the one that it lies on */
    populace_point from;
    populace_point to;
    const char* terrain; /* a key of [terrains], for its cost, its animation and who may use it; null for plain */
    bool one_way;
} populace_link_def;

populace_status populace_put_links(populace_world* world, const populace_link_def* defs, size_t count);

typedef struct populace_area_def {
    uint32_t size;
    const char* key;
    float z;   /* the height of its floor, while it has no polygons */
    bool open; /* it has no roof */
} populace_area_def;

/* A new area comes last in POPULACE_AREAS. One that has places, lanes, doors or polygons cannot be changed. */
populace_status populace_put_areas(populace_world* world, const populace_area_def* defs, size_t count);
/* POPULACE_REFUSED while it has places, lanes, doors or polygons. It keeps its index, for when you put it again. */
populace_status populace_remove_area(populace_world* world, const char* key);

/* ---- Reading the ground ---- */

typedef struct populace_route_def {
    uint32_t size;
    populace_point from;
    const char* from_area; /* null for outdoors */
    populace_point to;
    const char* to_area;
    float radius; /* of the body, up to 10; 0 for the world's narrowest */
} populace_route_def;

/* As populace_find_route, for a body of any width. */
populace_status populace_find_route_for(populace_world* world, const populace_route_def* def, populace_route* route);

/* A convex piece of the ground, as the library has cut it. */
typedef struct populace_polygon_info {
    const char* tile; /* null for the open floor between solids */
    const char* area;
    const char* terrain;
    populace_array corners; /* of populace_point, anticlockwise */
    bool walkable;
    bool streamed_in;
} populace_polygon_info;

/* The polygons that reach into the box between two corners, whose z is not read. */
populace_status populace_get_polygons(populace_world* world, populace_point low, populace_point high,
                                      populace_array* polygons);

typedef struct populace_solid {
    const char* key;
    const char* area;
    populace_array points; /* of populace_point, at its foot */
    float height;
} populace_solid;

/* The entries of [solids]. */
populace_status populace_get_solids(populace_world* world, populace_array* solids);

/* ---- Roads ---- */

typedef struct populace_road {
    const char* key;          /* "road#1" and so on for those of [town] */
    populace_array points;    /* of populace_point, along its middle */
    populace_array crossings; /* of populace_point: the middles of its painted crossings */
    float width;              /* from kerb to kerb */
    float speed;              /* the limit, in metres a second */
    uint32_t lanes_forward;   /* for traffic in the order of the points */
    uint32_t lanes_backward;
    bool shared; /* it has no kerbs */
} populace_road;

/* The entries of [roads], and the avenues of [town]. */
populace_status populace_get_roads(populace_world* world, populace_array* roads);

/* ---- Sight ---- */

/* Returns whether nothing of yours stands between `eye` and `target`. It must not call the library. */
typedef bool (*populace_sight_hook)(void* context, populace_person person, const populace_point* eye,
                                    const populace_point* target);

/* Null to leave sight to the library's own walls. The hook is called on the thread that steps, once for each person who
 * has a stimulus within their range and field of view. It outlasts a reload, and a recording keeps its answers. */
populace_status populace_set_sight(populace_world* world, populace_sight_hook hook, void* context);

POPULACE_END

#endif
