// The most that a world may hold of each thing. The loader and the API refuse input that is past a limit, so other code
// may size fixed arrays and bit masks by these numbers. docs/limits.md lists them for users.

#pragma once

#include <algorithm>
#include <cstddef>

namespace populace::limits {

// The world files, and the messages about them.
constexpr std::size_t text_bytes = std::size_t{64} << 20U;
constexpr std::size_t files = 4096;
constexpr std::size_t values = 3'000'000; ///< TOML values in all the files.
constexpr std::size_t nesting = 16;       ///< Depth of lists and tables, and dots in a key.
constexpr std::size_t name_bytes = 100;
constexpr std::size_t expression_bytes = 2000; ///< Also bounds the text of a duration or of hours.
constexpr std::size_t expression_depth = 32;
constexpr std::size_t messages = 100; ///< Errors from one load, and as many warnings.

// What a world contains.
constexpr std::size_t people = 20'000'000;
constexpr std::size_t archetypes = 20'000;
constexpr std::size_t places = 4'000'000;
constexpr std::size_t content = 4096; ///< Entries of a section such as `[activities]` or `[roles]`.
constexpr std::size_t needs = 32;
constexpr std::size_t traits = 64;
constexpr std::size_t influences = 256;
constexpr std::size_t regions = 32;
constexpr std::size_t options = 64; ///< Activities open to one person. Also bounds weathers and seasons.
constexpr std::size_t interrupts = 64;
constexpr std::size_t stages = 32;   ///< Of one activity.
constexpr std::size_t per_day = 250; ///< An activity's daily minimum or maximum.
constexpr std::size_t priority = 9;
constexpr std::size_t scene_members = 16;
constexpr std::size_t scene_rules = 64;
constexpr std::size_t tuples = 64;   ///< In one list of a scene, such as `add`.
constexpr std::size_t patterns = 8;  ///< Of one rule of a scene.
constexpr std::size_t variables = 8; ///< Of one rule of a scene. `vars` is for `[vars]`.
constexpr std::size_t group_members = 5;
constexpr std::size_t goals = 32;
constexpr std::size_t factions = 256;
constexpr std::size_t lines = 20'000; ///< Entries of `[lines]`.
constexpr std::size_t ties = 128;     ///< People whom one person remembers.
constexpr std::size_t circles = 8;    ///< Social circles of one person.
constexpr std::size_t plan_steps = 7;
constexpr std::size_t planned_items = 32; ///< Items in a world whose choosers plan ahead.
constexpr std::size_t weekdays = 14;
constexpr std::size_t schedules = 60'000; ///< Different sets of hours.
constexpr std::size_t ranges = 4'000'000; ///< Ranges of time in all those sets.
constexpr std::size_t packs = 256;
constexpr std::size_t generations = 32;  ///< Steps in a chain of `extends`.
constexpr std::size_t variants = 50'000; ///< Activities, counting each different override.
constexpr std::size_t items = 256;
constexpr std::size_t vars = 1024;
constexpr std::size_t tags = 4096;
constexpr std::size_t deed_entries = 32;
constexpr std::size_t described_slots = 1000; ///< Named or positioned slots of one place.
constexpr std::size_t post_people = 64;       ///< A post's `count`.
constexpr std::size_t personal_rules = 64;
constexpr std::size_t side_table_cells = 500'000'000; ///< People and places, times their items, variables and so on.
constexpr std::size_t doors_per_open_area = 512;
constexpr std::size_t grid_side = 10'000;
constexpr std::size_t grid_cells = std::size_t{4096} * 4096;
constexpr std::size_t areas = 32'000; ///< With those that the game adds.
constexpr std::size_t tiles = 100'000;
constexpr std::size_t tile_vertices = 1'000'000;
constexpr std::size_t tile_polygons = 250'000;
constexpr std::size_t tile_indexes = 6'000'000; ///< In each of a tile's lists.
constexpr std::size_t polygon_corners = 64;
constexpr std::size_t polygon_portals = 256; ///< Other polygons that meet one polygon.
constexpr std::size_t outline_points = 2000;
constexpr std::size_t town_blocks = 1'000'000;
constexpr std::size_t rates_per_moment = 100'000;  ///< Trait sets x exposures x channels x needs.
constexpr std::size_t nearby_entries = 40'000'000; ///< Places x the kinds that activities go to.
constexpr std::size_t workers = 64;                ///< Threads of one world.
constexpr std::size_t observers = 16;
constexpr std::size_t obstacles = 4096;
constexpr std::size_t extras = 100'000;
constexpr std::size_t causes = 4096;  ///< Different causes of death.
constexpr std::size_t looks = 30'000; ///< Different animations and held items.

constexpr double coordinate = 1'000'000; ///< Metres from the origin, along each axis.
constexpr double rate = 1000;            ///< Change in a need per game hour.
constexpr double amount = 1e9;           ///< Of an item, in one deed or at the start.
constexpr double duration_days = 3650;
constexpr double slowest_clock = 0.1; ///< Game seconds per second of play.
constexpr double fastest_clock = 10'000;
constexpr double play_ticks = 4e9;    ///< A world's life, in tenths of a second of play.
constexpr double clock_days = 36'500; ///< A world's life, in game days.

/// Returns how many of `count` people or places one tick may deal with, for work that is spread over ticks. The rest
/// wait for later ticks, and all are reached within 200 ticks.
constexpr std::size_t per_tick(std::size_t count) { return std::max<std::size_t>(256, (count / 200) + 1); }

} // namespace populace::limits
