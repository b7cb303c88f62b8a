// The data of crime. A crime is a stimulus that has `wanted`. Its source is wanted from when someone witnesses it until
// they are fined or jailed, or that time has passed. What a crime took is "loot", and can be given back meanwhile.

#pragma once

#include "core/tables.hpp"
#include "core/time.hpp"
#include "expr/expression.hpp"

#include <optional>

namespace populace::crime {

/// The deeds by which someone deals with a partner who is wanted.
struct Penalty {
    std::optional<Expression> fine;     ///< In the world's money.
    std::optional<Expression> sentence; ///< Game seconds in `jail`.
    PlaceId jail;
    bool restores = false; ///< The partner's loot goes back.
};

/// The last crime of one kind that someone was seen to commit.
struct Offence {
    PersonId person;
    std::uint16_t kind = 0; ///< An index into `Content::stimuli`.
    GameTime time;
    std::uint8_t is_paid = 0; ///< 1 once it has been punished. The row stays, so that late witnesses change nothing.

    void fields(auto& visit) {
        visit("person", person);
        visit("kind", kind);
        visit("time", time);
        visit("is_paid", is_paid);
    }
};

struct Loot {
    PersonId person; ///< The thief.
    std::uint32_t item = 0;
    std::int32_t count = 0;
    Holder from;
    GameTime until; ///< When it is no longer asked for.

    void fields(auto& visit) {
        visit("person", person);
        visit("item", item);
        visit("count", count);
        visit("from_person", from.person);
        visit("from_place", from.place);
        visit("until", until);
    }
};

struct Crimes {
    Array<Offence> offences; ///< Sorted by person.
    Array<Loot> loot;        ///< Sorted by person.

    void fields(auto& visit) {
        visit("offences", visit.growing(offences));
        visit("loot", visit.growing(loot));
    }
};

} // namespace populace::crime
