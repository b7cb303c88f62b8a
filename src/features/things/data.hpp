#pragma once

#include "features/goods/data.hpp"
#include "map/nav_point.hpp"
#include "model/verb.hpp"

/// Things are goods that lie on the ground, or have been thrown and are in the air.
namespace populace::things {

/// Metres within which a thing is picked up.
constexpr float arms_length = 1.2F;

/// The settings of a `fetch` stage.
struct Fetch {
    std::vector<std::size_t> items;
    float within = 1; ///< Metres. Things that lie further off are left.
};

/// `fetch`: the person walks to the nearest thing of some items and picks it up. Its settings are a `Fetch`.
extern const Verb fetch_verb;

/// Goods that lie on the ground, or are flying there. The accounts have them as set aside.
struct Thing {
    static constexpr std::int64_t longest_flight = 10 * play_ticks_per_second;

    std::uint32_t id = 0;
    std::uint16_t item = 0;
    goods::Count count = 0; ///< 0 once it has gone, until its row is cleared out.
    Point point;
    AreaId area = outdoors;
    PersonId thrower;
    Point from;
    PlayTime thrown;
    PlayTime lands = PlayTime::never(); ///< Never once it has.
    GameTime expires = GameTime::never();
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

struct Things {
    /// It is not saved. state/thing_index.hpp keeps it.
    struct Index {
        static constexpr std::uint32_t none = UINT32_MAX;
        static constexpr float cell = 8; ///< Metres.

        std::vector<std::int64_t> lying;                    ///< By item.
        Array<std::uint32_t> firsts;                        ///< Lists of rows, by a hash of their item and cell.
        Array<std::uint32_t> next;                          ///< By row.
        Array<std::pair<GameTime, std::uint32_t>> expiries; ///< A heap, with ids. Some of those things have gone.
        std::size_t gaps = 0;                               ///< Rows whose thing has gone.
    };

    Array<Thing> rows; ///< By id.
    std::uint32_t last_id = 0;
    PlayTime next_landing = PlayTime::never(); ///< These two may be early.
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
