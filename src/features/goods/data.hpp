#pragma once

#include "core/tables.hpp"
#include "core/time.hpp"
#include "expr/compiler.hpp"

#include <optional>
#include <utility>

/// Items and variables: what the world files say of them, and how many each person and place holds.
namespace populace::goods {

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

constexpr const char* saved_name(Owner value) {
    switch (value) {
    case Owner::world: return "world";
    case Owner::person: return "person";
    case Owner::place: return "place";
    }
    return nullptr;
}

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

/// Goods on their way from one holder to another.
struct Transfer {
    enum class Kind : std::uint8_t { plain, sale, wage };
    Kind kind = Kind::plain;
    std::uint32_t item = 0;
    Count count = 0;
    Count price = 0; ///< For one.
    Holder from{};
    Holder to{};
    void fields(auto& visit) {
        visit("kind", kind);
        visit("item", item);
        visit("count", count);
        visit("price", price);
        visit("from_person", from.person);
        visit("from_place", from.place);
        visit("to_person", to.person);
        visit("to_place", to.place);
    }
};

constexpr const char* saved_name(Transfer::Kind value) {
    switch (value) {
    case Transfer::Kind::plain: return "plain";
    case Transfer::Kind::sale: return "sale";
    case Transfer::Kind::wage: return "wage";
    }
    return nullptr;
}

/// The history of one item. What is held is always `start + made - used - lost - set_aside`.
struct Account {
    std::int64_t start = 0;
    std::int64_t made = 0;
    std::int64_t used = 0;
    std::int64_t lost = 0;
    std::int64_t set_aside = 0;
    std::int64_t sold = 0;
    std::int64_t paid = 0; ///< The money given for those that were sold.
    std::int64_t earned = 0;
    void fields(auto& visit) {
        visit("start", start);
        visit("made", made);
        visit("used", used);
        visit("lost", lost);
        visit("set_aside", set_aside);
        visit("sold", sold);
        visit("paid", paid);
        visit("earned", earned);
    }
};

/// Goods that a stay has set aside from their holder, to hand over as it ends. The accounts have them as set aside.
struct Haul {
    static constexpr std::uint32_t none = UINT32_MAX;

    std::uint32_t item = 0;
    Count count = 0;
    Holder from;
    Holder to;
    std::uint8_t given = 0;    ///< It is what they give in return for what they take.
    std::uint32_t next = none; ///< The next row of the same batch, or the next spare one.
    void fields(auto& visit) {
        visit("item", item);
        visit("count", count);
        visit("from_person", from.person);
        visit("from_place", from.place);
        visit("to_person", to.person);
        visit("to_place", to.place);
        visit("given", given);
        visit("next", next);
    }
};

struct Goods {
    Holdings<Count> held;
    std::vector<Account> accounts;
    Array<Haul> hauls;
    std::uint32_t spare_haul = Haul::none;
    void fields(auto& visit) {
        visit("held", held);
        visit("accounts", accounts);
        visit("hauls", visit.growing(hauls));
        visit("spare_haul", spare_haul);
    }
};

struct Vars {
    std::vector<double> world;
    Holdings<double> own;
    std::uint8_t changed =
        0; ///< Whether a variable of the world or of a place has changed since that was last announced.
    void fields(auto& visit) {
        visit("world", world);
        visit("own", own);
        visit("changed", changed);
    }
};

} // namespace populace::goods
