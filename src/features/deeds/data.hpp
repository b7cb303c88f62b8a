// The data of deeds, which are what a stage or a rule does to goods, variables and needs: `makes`, `buys`, `set` and
// the like. `Deeds` is what the world files say, and `Batch` is one run of those deeds by one person. In a stay (a
// stage that passes time), some deeds happen as it begins. The rest "land", or take effect, as it ends.

#pragma once

#include "features/crime/data.hpp"
#include "features/goods/data.hpp"

namespace populace::society {
struct SocialDeeds;
} // namespace populace::society

namespace populace::deeds {

/// One entry of a deed, such as `bread = 4` in `makes = { bread = 4 }`.
struct Amount {
    std::size_t of = 0; ///< The row of the item, need or variable.
    Expression value;
};

/// Whose goods the deeds work on (the key `stock`). `usual` means the person's pockets, and also the place that the
/// person is in if it is their home or workplace.
enum class Stock : std::uint8_t { usual, self, place, home, work };

/// The deeds of one stage, rule, goal or contest outcome. The lists are named after their keys in the world files.
struct Deeds {
    Stock stock = Stock::usual;
    // These happen as the deeds begin, in this order.
    std::vector<Amount> takes;
    std::vector<Amount> sells;
    std::vector<Amount> buys;
    std::vector<Amount> gives;
    std::vector<Amount> uses; ///< Constant amounts. They are set aside, and go back if the deeds do not land.
    // These happen as the deeds land, in this order.
    std::vector<Amount> seeks;     ///< From `bargains.for`: the most of each item that the person may ask for.
    std::vector<std::size_t> pays; ///< From `bargains.with`: the items that they may offer, the likeliest first.
    std::vector<Amount> makes;
    std::vector<Amount> drops; ///< From `drops` or `throws`.
    Expression thrown;         ///< How many metres the items of `drops` fly.
    std::vector<Amount> loses;
    std::vector<Amount> earns;
    std::vector<Amount> changes; ///< Added to needs.
    std::vector<Amount> sets;    ///< Assigned to variables.
    /// `builds`, `trains`, `weds` and the like. Null if there are none.
    std::shared_ptr<const society::SocialDeeds> social;
    std::shared_ptr<const crime::Penalty> penalty; ///< `fines`, `jails` and `restores`. Null if there are none.
    std::vector<Amount> standing;                  ///< Added to the person's reputation with factions.
    bool carries = false;                          ///< The person picks up their partner, who is dead.
    bool buries = false;
    std::optional<std::size_t> story;    ///< From `raise`: a row of `Content::stories`.
    std::optional<std::size_t> stimulus; ///< From `emits`: the kind of stimulus.
    std::string death;                   ///< From `dies`: the cause of death, or empty for none.

    bool any = false; ///< Whether the files give any of the keys above.
};

/// The terms of a bargain: `count` of `item` for `paid` of `payment`. With a `count` of 0 there are none.
struct Offer {
    std::size_t item = 0;
    goods::Count count = 0;
    std::size_t payment = 0;
    goods::Count paid = 0;
};

/// A step of a bargain.
enum class Reply : std::uint8_t { offered, countered, accepted, refused };

/// One run of a stage's deeds, from when they begin until they land. Each frame (an activity on a person's stack) has
/// one. A stage with `every` runs several batches, one after another.
struct Batch {
    /// `open`: the deeds have begun. `waiting`: they could not begin, so the batch only passes the time.
    ///
    /// `won` and `lost` hold the result of a contest until the person's stage ends.
    ///
    /// `allowed` and `refused` hold the game's answer about the stage's transfers, before the batch begins.
    /// `from_place` then holds the number of the next transfer to ask about.
    enum class Status : std::uint8_t { none, open, waiting, won, lost, allowed, refused };

    Status status = Status::none;
    std::uint8_t follows = 0;     ///< 1 if another member of the scene does the deeds that happen once for all.
    PersonId partner;             ///< The other side of the transfers; none to deal with the place.
    PlaceId place;                ///< Where the batch began.
    std::uint32_t from_place = 0; ///< One bit for each entry of `uses` that the place supplied.
    std::uint32_t length = 0;     ///< In game seconds.
    std::uint32_t left = 0;       ///< Game seconds that remained when the batch was last paused or begun.
    GameTime lands;               ///< When the batch is due to land. Out of date while it is paused.
    /// The first row in `Goods::hauls` of the goods that the batch hands over as it ends. `Haul::none` if there are
    /// none.
    std::uint32_t haul = goods::Haul::none;
    void fields(auto& visit) {
        visit("status", status);
        visit("follows", follows);
        visit("partner", partner);
        visit("place", place);
        visit("from_place", from_place);
        visit("length", length);
        visit("left", left);
        visit("lands", lands);
        visit("haul", haul);
    }
};

constexpr const char* saved_name(Batch::Status value) {
    switch (value) {
    case Batch::Status::none: return "none";
    case Batch::Status::open: return "open";
    case Batch::Status::waiting: return "waiting";
    case Batch::Status::won: return "won";
    case Batch::Status::lost: return "lost";
    case Batch::Status::allowed: return "allowed";
    case Batch::Status::refused: return "refused";
    }
    return nullptr;
}

} // namespace populace::deeds
