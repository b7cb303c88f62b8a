/* Populace: the background population of an open world.
 *
 * Units    Metres (x and y on the ground, z up). Game time is seconds since day 1, 00:00. Rates are per game hour.
 * Errors   Every function checks its arguments and returns a status. None prints, exits or throws.
 * Structs  A struct that you pass in or have filled starts with its size: begin with POPULACE_INIT(type).
 * Arrays   Read them with POPULACE_AT. They, and the text in any result, belong to the world, and stay valid
 *          until you call the same function again, step the world, reload it or change its map.
 * Threads  Use a world from one thread at a time. Worlds share nothing.
 */
#ifndef POPULACE_POPULACE_H
#define POPULACE_POPULACE_H

#include "base.h"
#include "buildings.h"
#include "control.h"
#include "display.h"
#include "events.h"
#include "ground.h"
#include "host.h"
#include "inputs.h"
#include "people.h"
#include "players.h"
#include "queries.h"
#include "scenes.h"
#include "senses.h"
#include "society.h"
#include "why.h"
#include "world.h"

#endif
