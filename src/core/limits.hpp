#pragma once

#include <algorithm>
#include <cstddef>

/// Bounds on what a world may hold. docs/limits.md lists each of them.
namespace populace::limits {

constexpr std::size_t text_bytes = std::size_t{64} << 20U;
constexpr std::size_t files = 4096;
constexpr std::size_t values = 3'000'000;
constexpr std::size_t nesting = 16;
constexpr std::size_t name_bytes = 100;
constexpr std::size_t expression_bytes = 2000;
constexpr std::size_t expression_depth = 32;
constexpr std::size_t messages = 100;

constexpr std::size_t people = 20'000'000;
constexpr std::size_t archetypes = 20'000;
constexpr std::size_t places = 4'000'000;
constexpr std::size_t content = 4096;
constexpr std::size_t needs = 32;
constexpr std::size_t traits = 64;
constexpr std::size_t influences = 256;
constexpr std::size_t regions = 32;
constexpr std::size_t options = 64;
constexpr std::size_t interrupts = 64;
constexpr std::size_t stages = 32;
constexpr std::size_t per_day = 250;
constexpr std::size_t priority = 9;
constexpr std::size_t scene_members = 16;
constexpr std::size_t scene_rules = 64;
constexpr std::size_t tuples = 64;
constexpr std::size_t patterns = 8;
constexpr std::size_t variables = 8;
constexpr std::size_t group_members = 5;
constexpr std::size_t goals = 32;
constexpr std::size_t ties = 128;
constexpr std::size_t circles = 8;
constexpr std::size_t plan_steps = 7;
constexpr std::size_t planned_items = 32;
constexpr std::size_t weekdays = 14;
constexpr std::size_t schedules = 60'000;
constexpr std::size_t ranges = 4'000'000;
constexpr std::size_t packs = 256;
constexpr std::size_t generations = 32;
constexpr std::size_t variants = 50'000;
constexpr std::size_t items = 256;
constexpr std::size_t vars = 1024;
constexpr std::size_t tags = 4096;
constexpr std::size_t deed_entries = 32;
constexpr std::size_t described_slots = 1000;
constexpr std::size_t post_people = 64;
constexpr std::size_t personal_rules = 64;
constexpr std::size_t side_table_cells = 500'000'000;
constexpr std::size_t doors_per_open_area = 512;
constexpr std::size_t grid_cells = 1'100'000;
constexpr std::size_t outline_points = 2000;
constexpr std::size_t town_blocks = 1'000'000;
constexpr std::size_t rates_per_moment = 100'000;
constexpr std::size_t nearby_entries = 40'000'000;
constexpr std::size_t workers = 64;
constexpr std::size_t observers = 16;
constexpr std::size_t obstacles = 4096;
constexpr std::size_t extras = 100'000;
constexpr std::size_t causes = 4096;
constexpr std::size_t looks = 30'000;

constexpr double coordinate = 1'000'000; // metres
constexpr double rate = 1000;            // per game hour
constexpr double amount = 1e9;           // of an item, in one deed or at the start
constexpr double duration_days = 3650;
constexpr double slowest_clock = 0.1;
constexpr double fastest_clock = 10'000;
constexpr double play_ticks = 4e9;
constexpr double clock_days = 36'500;

/// The budget of one tick for work that goes through that many people or places. The rest waits for later ticks, and
/// all of it is done within 200.
constexpr std::size_t per_tick(std::size_t count) { return std::max<std::size_t>(256, (count / 200) + 1); }

} // namespace populace::limits
