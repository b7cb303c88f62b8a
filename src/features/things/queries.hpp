// Read-only searches for things (dropped or thrown items), which any code may use. They go through a spatial hash of
// square cells, which has a linked list of rows for each hash of item and cell.

#pragma once

#include "features/things/data.hpp"
#include "model/activity.hpp"

namespace populace::things {

/// Returns the thing with that id, or null if it has gone.
const Thing* find_thing(const Things& things, std::uint32_t id);

/// Returns the cell of the index that holds the point.
std::array<std::int32_t, 2> thing_cell_at(Point point);

/// Returns the first row of a list that holds every thing of that item in the cell, and perhaps others. The list goes
/// on through `Index::next`, and ends with `Index::none`.
std::uint32_t first_thing_in(const Things& things, std::size_t item, std::array<std::int32_t, 2> cell);

/// Returns the nearest thing of any of `items` that has landed in the area, is at most `within` metres from the point,
/// and passes `accepts`. The latest of equally near things wins. Returns null if there is none.
const Thing* nearest_thing(const Things& things, const auto& items, Point point, AreaId area, float within,
                           const auto& accepts) {
    const Thing* nearest = nullptr;
    const auto consider = [&](const Thing& thing, std::size_t item) {
        if (thing.item != item || thing.count == 0 || thing.lands != PlayTime::never() || thing.area != area) {
            return;
        }
        const float away = norm(thing.point - point);
        if ((away < within || (away == within && (nearest == nullptr || thing.id > nearest->id))) && accepts(thing)) {
            nearest = &thing;
            within = away;
        }
    };
    const auto search_ring = [&, middle = thing_cell_at(point)](std::int32_t ring, std::size_t item) {
        for (std::int32_t y = -ring; y <= ring; ++y) {
            for (std::int32_t x = -ring; x <= ring; x += std::abs(y) == ring ? 1 : 2 * ring) {
                for (std::uint32_t row = first_thing_in(things, item, {middle[0] + x, middle[1] + y});
                     row != Things::Index::none; row = things.index.next[row]) {
                    consider(things.rows[row], item);
                }
            }
        }
    };
    // Search ever wider square rings of cells. `within` shrinks to the best distance so far, which ends the search.
    for (const std::size_t item : items) {
        for (std::int32_t ring = 0;
             things.index.lying[item] > 0 && static_cast<float>(ring - 1) * Things::Index::cell <= within; ++ring) {
            // The rings have grown so large that it is quicker to look at every row.
            if (std::cmp_greater(8 * ring * ring, things.rows.size())) {
                std::ranges::for_each(things.rows, [&](const Thing& thing) { consider(thing, item); });
                break;
            }
            search_ring(ring, item);
        }
    }
    return nearest;
}

/// Returns the stage's settings if it is a `fetch`, and otherwise null.
inline const Fetch* fetch_of(const Stage& stage) {
    return stage.verb == &fetch_verb ? &stage.settings_as<Fetch>() : nullptr;
}

} // namespace populace::things
