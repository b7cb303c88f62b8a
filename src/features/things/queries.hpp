#pragma once

#include "features/things/data.hpp"
#include "model/activity.hpp"

/// Finds things on the ground. Any code may ask these.
namespace populace::things {

/// Null if it has gone.
const Thing* find_thing(const Things& things, std::uint32_t id);

/// The square of the index that holds a point.
std::array<std::int32_t, 2> thing_cell_at(Point point);

/// The first row of a list that has every thing of that item in the square, among others.
std::uint32_t first_thing_in(const Things& things, std::size_t item, std::array<std::int32_t, 2> cell);

/// The nearest that lies within that many metres and that `accepts`, and of equals the latest. Null if there is none.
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
    for (const std::size_t item : items) {
        for (std::int32_t ring = 0;
             things.index.lying[item] > 0 && static_cast<float>(ring - 1) * Things::Index::cell <= within; ++ring) {
            // By now it is quicker to look at every row.
            if (std::cmp_greater(8 * ring * ring, things.rows.size())) {
                std::ranges::for_each(things.rows, [&](const Thing& thing) { consider(thing, item); });
                break;
            }
            search_ring(ring, item);
        }
    }
    return nearest;
}

/// Null unless the stage is a `fetch`.
inline const Fetch* fetch_of(const Stage& stage) {
    return stage.verb == &fetch_verb ? &stage.settings_as<Fetch>() : nullptr;
}

} // namespace populace::things
