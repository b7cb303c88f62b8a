// The data of items and variables: what the world files say of them (`Item`, `Var`, `Belongings`), and the part of the
// saved state that records what each holder has (`Goods`, `Vars`). A holder is a person or a place.

#pragma once

#include "core/tables.hpp"
#include "core/time.hpp"
#include "expr/compiler.hpp"

#include <optional>
#include <utility>

namespace populace::goods {

/// How many of an item one holder has.
using Count = std::int32_t;

/// The room that a holder has for an item unless the files give it less.
constexpr Count most_count = 2'000'000'000;

struct Item {
    std::string name;
    Expression price;                 ///< Of one, in the world's money.
    bool priced = false;              ///< Whether the files give it a price.
    bool in_hand = false;             ///< It is carried in view, and picking up another puts it down.
    Seconds lies = 0;                 ///< Game seconds that it lasts as a dropped item; 0 for ever.
    std::optional<std::size_t> lands; ///< The kind of stimulus that it raises as it lands.
    std::int16_t look = -1;           ///< Its position among `Content::looks` if it is `in_hand`.
};

/// Whom a variable or a rule belongs to: the world, each person or each place.
enum class Owner : std::uint8_t { world, person, place };

constexpr const char* saved_name(Owner value) {
    switch (value) {
    case Owner::world: return "world";
    case Owner::person: return "person";
    case Owner::place: return "place";
    }
    return nullptr;
}

/// A variable. Its value is stored as a double: a number, 1 or 0 for true or false, or a position among `words`.
struct Var {
    std::string name;
    Owner owner = Owner::world;
    std::size_t column = 0; ///< Its position among the variables that have the same owner.
    Type type = Type::number;
    Vocabulary::Words words;
    double start = 0;
    /// True for a grade, a skill, a goal or a plot's progress. `name` is then the whole name that expressions use for
    /// it.
    bool built_in = false;
};

/// What the files give a person or a place. Each pair is the row of an item or a variable, with its value. The lists
/// hold only what the files set.
struct Belongings {
    std::vector<std::pair<std::size_t, Count>> items;  ///< What the holder starts with.
    std::vector<std::pair<std::size_t, Count>> room;   ///< The most that the holder accepts.
    std::vector<std::pair<std::size_t, Count>> prices; ///< What the holder charges and pays.
    std::vector<std::pair<std::size_t, double>> vars;  ///< Starting values.
    std::vector<std::uint16_t> tags;                   ///< Sorted.
};

/// Goods on their way from one holder to another.
struct Transfer {
    enum class Kind : std::uint8_t { plain, sale, wage };
    Kind kind = Kind::plain;
    std::uint32_t item = 0;
    Count count = 0;
    Count price = 0; ///< Of one item; 0 unless this is a sale.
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

/// The running totals of one item. All holders together always have `start + made - used - lost - set_aside`.
struct Account {
    std::int64_t start = 0;
    std::int64_t made = 0;
    std::int64_t used = 0;
    std::int64_t lost = 0;
    std::int64_t set_aside = 0; ///< Taken from holders for work that is under way.
    std::int64_t sold = 0;
    std::int64_t paid = 0;   ///< The money that was given for those sold.
    std::int64_t earned = 0; ///< Paid out as wages.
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

/// Goods that a stage has taken from their holder as it began, to hand over as it ends, such as the ore that a miner is
/// digging. The accounts count them as set aside. The hauls of one batch (one run of a stage's deeds) form a linked
/// list.
struct Haul {
    static constexpr std::uint32_t none = UINT32_MAX;

    std::uint32_t item = 0;
    Count count = 0;
    Holder from;
    Holder to;
    std::uint8_t given = 0;    ///< 1 if the person gives this in return for what they take.
    std::uint32_t next = none; ///< The next row of the same batch, or the next spare row.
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
    std::vector<Account> accounts; ///< By item.
    Array<Haul> hauls;
    std::uint32_t spare_haul = Haul::none; ///< The first of the linked list of unused rows in `hauls`.
    void fields(auto& visit) {
        visit("held", held);
        visit("accounts", accounts);
        visit("hauls", visit.growing(hauls));
        visit("spare_haul", spare_haul);
    }
};

/// The present values of the variables, by `Var::column`.
struct Vars {
    std::vector<double> world;
    Holdings<double> own; ///< Those of each person and each place.
    /// 1 if a variable of the world or of a place has changed since such changes were last announced.
    std::uint8_t changed = 0;
    void fields(auto& visit) {
        visit("world", world);
        visit("own", own);
        visit("changed", changed);
    }
};

} // namespace populace::goods
