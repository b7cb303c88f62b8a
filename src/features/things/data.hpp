// The data of the things feature. A thing is a quantity of one item that nobody holds: it has been dropped and lies in
// the world, or has been thrown and is in the air. It stays until someone picks it up or it rots.

#pragma once

#include "features/goods/data.hpp"
#include "map/nav_point.hpp"
#include "model/verb.hpp"

namespace populace::things {

/// Metres within which a thing is picked up.
constexpr float arms_length = 1.2F;

/// The settings of a `fetch` stage.
struct Fetch {
    std::vector<std::size_t> items; ///< The indexes of the items to look for.
    float within = 1;               ///< Metres. Things that lie further off are left.
};

/// The verb `fetch`: the person walks to the nearest thing of some items, and picks it up. Its settings are a `Fetch`.
extern const Verb fetch_verb;

/// One dropped or thrown pile of an item. The item's account counts these goods as set aside.
struct Thing {
    static constexpr std::int64_t longest_flight = 10 * play_ticks_per_second; ///< Play ticks.

    std::uint32_t id = 0;
    std::uint16_t item = 0;
    goods::Count count = 0; ///< 0 once the thing has gone, until its row is erased.
    Point point;            ///< Where it lies, or will land.
    AreaId area = outdoors;
    PersonId thrower;                     ///< Set only while it is in the air.
    Point from;                           ///< Where it was thrown from.
    PlayTime thrown;                      ///< When it was thrown or dropped.
    PlayTime lands = PlayTime::never();   ///< Never, unless it is in the air.
    GameTime expires = GameTime::never(); ///< When it rots.
    void fields(auto& visit) {
        visit("id", id);
        visit("item", item);
        visit("count", count);
        visit("point", point);
        visit("area", area);
        visit("thrower", thrower);
        visit("from", from);
        visit("thrown", thrown);
        visit("lands", lands);
        visit("expires", expires);
    }
};

/// All of this feature's state.
struct Things {
    /// A spatial hash of the things, with their totals and their order of expiry. It is not saved, and the functions of
    /// index.hpp keep it up to date.
    struct Index {
        static constexpr std::uint32_t none = UINT32_MAX;
        static constexpr float cell = 8; ///< The width of a cell, in metres.

        std::vector<std::int64_t> lying; ///< By item: the total count, in the air or not.
        Array<std::uint32_t> firsts;     ///< The first row of each list, by a hash of item and cell.
        Array<std::uint32_t> next;       ///< By row: the next row of the same list, or `none`.
        /// A min-heap of times and ids. Some of those things have gone.
        Array<std::pair<GameTime, std::uint32_t>> expiries;
        std::size_t gaps = 0; ///< The number of rows whose thing has gone.
    };

    Array<Thing> rows; ///< Sorted by id, and so oldest first.
    std::uint32_t last_id = 0;
    /// No thing lands before `next_landing`, and none is cleared away before `next_expiry`. Either may be too early, if
    /// the thing that set it has gone.
    PlayTime next_landing = PlayTime::never();
    GameTime next_expiry = GameTime::never();
    Index index;
    void fields(auto& visit) {
        visit("rows", visit.growing(rows));
        visit("last_id", last_id);
        visit("next_landing", next_landing);
        visit("next_expiry", next_expiry);
    }
};

} // namespace populace::things
