#pragma once

#include "features/goods/data.hpp"

namespace populace::society {
struct SocialDeeds;
} // namespace populace::society

/// Deeds are what a stage or a rule does to goods, variables and needs: `makes`, `buys`, `set` and the like.
namespace populace::deeds {

/// An expression for one need, item or variable.
struct Amount {
    std::size_t of = 0;
    Expression value;
};

/// Whose goods a deed works on. By default, their pockets and the place that they are in if it is their own.
enum class Stock : std::uint8_t { usual, self, place, home, work };

struct Deeds {
    Stock stock = Stock::usual;
    // As it begins, in this order.
    std::vector<Amount> takes;
    std::vector<Amount> sells;
    std::vector<Amount> buys;
    std::vector<Amount> gives;
    std::vector<Amount> uses; ///< Constants. They are set aside, and go back if it does not land.
    // As it lands, in this order.
    std::vector<Amount> makes;
    std::vector<Amount> drops;
    Expression thrown; ///< The metres by which those fly.
    std::vector<Amount> loses;
    std::vector<Amount> earns;
    std::vector<Amount> changes;
    std::vector<Amount> sets;
    std::shared_ptr<const society::SocialDeeds> social;
    std::optional<std::size_t> story;
    std::optional<std::size_t> stimulus;
    std::string death; ///< Its cause; empty for none.

    bool any = false; ///< Whether any of the above is given.
};

/// The deeds of one frame's present stay, between their beginning and their landing.
struct Batch {
    /// `waiting` passes the time of a batch that could not begin. `won` and `lost` are of a contest.
    /// `allowed` and `refused` are the game's answer to its transfers, before it begins. `from_place` is then the next
    /// to ask about.
    enum class Status : std::uint8_t { none, open, waiting, won, lost, allowed, refused };

    Status status = Status::none;
    std::uint8_t follows = 0; ///< Someone else in their scene does what is to be done once for all.
    PersonId partner;
    PlaceId place;                ///< Where it began.
    std::uint32_t from_place = 0; ///< One bit for each of `uses` that was not set aside from their pockets.
    std::uint32_t length = 0;
    std::uint32_t left = 0; ///< Seconds that remained when it was last paused or begun.
    GameTime lands;
    std::uint32_t haul =
        goods::Haul::none; ///< The first of its rows in `Goods::hauls`. With none, nothing more is to move.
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
