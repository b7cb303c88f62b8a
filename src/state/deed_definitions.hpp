#pragma once

#include "core/ids.hpp"
#include "core/time.hpp"
#include "expr/compiler.hpp"

#include <optional>

/// Goods and variables, and what stages and rules do to them.
namespace populace {

/// Of an item, held by one person or place.
using Count = std::int32_t;
constexpr Count most_count = 2'000'000'000;

struct Item {
    std::string name;
    Expression price; ///< In the world's money.
    bool priced = false;
    bool in_hand = false;             ///< It is carried in view, and picking up another puts it down.
    Seconds lies = 0;                 ///< How long it lasts on the ground; 0 for ever.
    std::optional<std::size_t> lands; ///< The stimulus of its landing.
    std::int16_t look = -1;
};

enum class Owner : std::uint8_t { world, person, place };

/// Its value is a number, 1 or 0, or a position among its words.
struct Var {
    std::string name;
    Owner owner = Owner::world;
    std::size_t column = 0; ///< Among those of the same owner.
    Type type = Type::number;
    Vocabulary::Words words;
    double start = 0;
    bool built_in = false; ///< A grade, skill, goal or a plot's progress, under the name that expressions have for it.
};

/// What people and places alike may have. The lists of pairs hold only what differs from the default.
struct Belongings {
    std::vector<std::pair<std::size_t, Count>> items;
    std::vector<std::pair<std::size_t, Count>> room;
    std::vector<std::pair<std::size_t, Count>> prices;
    std::vector<std::pair<std::size_t, double>> vars;
    std::vector<std::uint16_t> tags; ///< Sorted.
};

/// An expression for one need, item or variable.
struct Amount {
    std::size_t of = 0;
    Expression value;
};

/// Whose goods a deed works on. By default, their pockets and the place that they are in if it is their own.
enum class Stock : std::uint8_t { usual, self, place, home, work };

struct SocialDeeds;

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
    std::shared_ptr<const SocialDeeds> social;
    std::optional<std::size_t> story;
    std::optional<std::size_t> stimulus;
    std::string death; ///< Its cause; empty for none.

    bool any = false; ///< Whether any of the above is given.
};

struct Contest {
    Expression strength{1};
    Expression against;
    Expression allies;
    Expression foes;
    std::vector<Amount> harm;
    Deeds won;
    Deeds lost;
};

/// One leaf of a `user` table.
struct UserValue {
    std::string key; ///< Dotted, with list items counted from 1.
    Type type = Type::number;
    double number = 0;
    std::string text;
};

/// What a definition carries for the game.
struct Labels {
    std::vector<std::string> tags; ///< Sorted.
    std::vector<UserValue> user;   ///< Sorted by key.
};

} // namespace populace
