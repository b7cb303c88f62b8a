/* What a viewer or a debug overlay needs. None of it changes the world. Include <populace/populace.h>. */
#ifndef POPULACE_DISPLAY_H
#define POPULACE_DISPLAY_H

#include "base.h"

POPULACE_BEGIN

/* ---- The look of the map ---- */

typedef struct populace_scenery {
    const char* key;
    const char* look;
    populace_array points; /* of populace_point: an outline, or a line if it has a width. None covers everything. */
    float width;
} populace_scenery;

/* The entries of [scenery]. */
populace_status populace_get_scenery(populace_world* world, populace_array* scenery);

typedef struct populace_grid {
    uint32_t size;
    uint32_t columns; /* 0 if the world has no grid */
    uint32_t rows;
    float cell;
    populace_point origin;  /* the low corner of the first cell */
    populace_array blocked; /* of uint8_t, row by row: 0 is free, 1 a wall, and 2 blocked but low */
} populace_grid;

populace_status populace_get_grid(populace_world* world, populace_grid* grid);

typedef struct populace_region {
    const char* key;
    populace_point position;
    float radius;
    bool active; /* it would act on someone who stood in it now, in the open */
} populace_region;

populace_status populace_get_regions(populace_world* world, populace_array* regions);

typedef struct populace_opening {
    double opens; /* game times */
    double closes;
} populace_opening;

/* When a place is open by its hours between two game times, cut to those. They may be up to 366 days apart. */
populace_status populace_get_hours(populace_world* world, populace_place place, double from, double to,
                                   populace_array* openings);

/* An array of populace_person: those whose populace_get_position is within the radius, in any area. Height counts. Once
 * there has been an observer it costs by the people nearby and the bodies, and until then by the population. */
populace_status populace_get_people_near(populace_world* world, populace_point point, float radius,
                                         populace_array* people);
/* An array of populace_person: those who are at the place or are walking to it. It costs as the function above does. */
populace_status populace_get_people_at(populace_world* world, populace_place place, populace_array* people);

/* ---- Debug drawing ---- */

enum {
    POPULACE_DRAW_LANES = 1, /* lanes, the walls of polygons, doors and lights */
    POPULACE_DRAW_TIERS = 2, /* the observers' rings, and a ring round each body in its tier's colour */
    POPULACE_DRAW_SPAWN_GRID = 4,
    POPULACE_DRAW_VELOCITIES = 8, /* a second of each body's motion */
    POPULACE_DRAW_OBSTACLES = 16
};

typedef struct populace_overlay_def {
    uint32_t size;
    uint32_t layers;    /* a mask */
    const char* area;   /* null for outdoors */
    populace_point low; /* the corners of what is in view; z is not read */
    populace_point high;
} populace_overlay_def;

/* A line or, with a radius, a level circle round `from`. */
typedef struct populace_stroke {
    populace_point from;
    populace_point to;
    float radius;
    uint32_t colour; /* 0xRRGGBBAA */
} populace_stroke;

/* The strokes that may reach into view, for any renderer to draw. */
populace_status populace_get_overlay(populace_world* world, const populace_overlay_def* def, populace_array* strokes);

/* ---- Profiling ---- */

/* Told as each phase of a tick begins, and with null when the tick ends. It must not call the library. The names are
 * static text, and later versions may have others. */
typedef void (*populace_phase_hook)(void* context, const char* phase);

/* Null for none. It is called on the thread that steps, and outlasts a reload. */
populace_status populace_set_profiler(populace_world* world, populace_phase_hook hook, void* context);

POPULACE_END

#endif
