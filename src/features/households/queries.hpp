// Read-only questions about households, kin and who is minding whom. Each works in any world. No tie is stored: all of
// them follow from each person's household and their part in it.

#pragma once

#include "model/content.hpp"
#include "model/state.hpp"

namespace populace::households {

/// Returns the number of the person's household, or `none`. Numbers start at 0, and households with nearby numbers
/// live near each other.
inline std::uint32_t household_of(const State& state, PersonId id) {
    return state.households.members.empty() ? none : state.households.members[id].household;
}

/// Calls `visit(person)` for each living member of the household: a couple first, and then the rest from the oldest.
void each_of(const State& state, std::uint32_t household, const auto& visit) {
    const Households& all = state.households;
    for (PersonId id = household == none ? PersonId{} : all.first_members[household]; id;) {
        const PersonId member = std::exchange(id, all.links[id].next_member);
        if (!state.people[member].flags.has(PersonFlag::dead)) {
            visit(member);
        }
    }
}

/// Does as `each_of` for the person's own household. It visits nobody if they are in none.
void each_member(const State& state, PersonId id, const auto& visit) { each_of(state, household_of(state, id), visit); }

/// Returns the living person with whom they share a bed, or none.
inline PersonId partner_of(const State& state, PersonId id) {
    const auto is_of_couple = [&state](PersonId who) { return state.households.members[who].part <= Part::partner; };
    PersonId found;
    each_member(state, id, [&](PersonId other) {
        if (other != id && is_of_couple(id) && is_of_couple(other)) {
            found = other;
        }
    });
    return found;
}

/// Returns who has the child in their charge, or none for anyone who is not a ward.
inline PersonId minder_of(const State& state, PersonId id) {
    return state.households.members.empty() ? PersonId{} : state.households.members[id].minder;
}

/// Returns true if the person has a child in their charge.
inline bool is_minding(const State& state, PersonId id) {
    return !state.households.links.empty() && state.households.links[id].first_ward;
}

/// Calls `visit(ward)` for each child in the person's charge, in order of id. `visit` may hand that child over.
void each_ward(const State& state, PersonId id, const auto& visit) {
    const Table<PersonId, Links>& links = state.households.links;
    for (PersonId ward = links.empty() ? PersonId{} : links[id].first_ward; ward;) {
        visit(std::exchange(ward, links[ward].next_ward));
    }
}

/// If the person is at, or walking to, someone else's home as a guest or to be minded, returns a member of the
/// household whose home it is. Otherwise returns none.
PersonId host_of(const Content& content, const State& state, PersonId id);

/// Returns the person's age in years, or nothing if their entry gives none.
inline std::optional<int> age_of(const State& state, PersonId id) {
    const std::uint8_t age = state.households.members.empty() ? Member::ageless : state.households.members[id].age;
    return age == Member::ageless ? std::nullopt : std::optional<int>(age);
}

/// Returns the name that the person has from the lists in `[households]`, or an empty string.
std::string generated_name(const Content& content, const State& state, PersonId id);

/// Returns true if a ward may not start the activity with that first goal, since it would take them from their minder.
bool would_stray(const State& state, PersonId id, const Activity& activity, PlaceId goal);
/// Returns true if someone else of the household has lately begun this activity, which has `one_per_household`.
bool is_seen_to(const Content& content, const State& state, PersonId id, const Activity& activity);

/// Calls `visit(household)` for the household of the head's parents, and for those of their grown children.
void each_kin_household(const State& state, std::uint32_t household, const auto& visit) {
    const Array<Household>& rows = state.households.rows;
    if (rows[household].parents != none) {
        visit(rows[household].parents);
    }
    const auto end = static_cast<std::uint32_t>(std::min<std::size_t>(household + kin_reach + 1, rows.size()));
    for (std::uint32_t other = household - std::min(household, kin_reach); other < end; ++other) {
        if (rows[other].parents == household) {
            visit(other);
        }
    }
}

/// Two households are friends if their numbers differ in just the bits of one of these, which makes friendship mutual.
constexpr std::array<std::uint32_t, 5> friendships{3, 6, 13, 26, 53};

/// Calls `visit(household)` for each household that is friends with this one.
void each_friend_household(const State& state, std::uint32_t household, const auto& visit) {
    for (const std::uint32_t bits : friendships) {
        if ((household ^ bits) < state.households.rows.size()) {
            visit(household ^ bits);
        }
    }
}

/// What one person is to another. Each value is closer than those before it.
enum class Bond : std::uint8_t { stranger, friendly, housemate, relative, parent, child, partner };

/// Returns what `other` is to the person.
Bond bond_of(const State& state, PersonId id, PersonId other);
/// Returns true for a parent, a child or another relative, but not for a partner.
constexpr bool is_kin(Bond bond) { return bond >= Bond::relative && bond != Bond::partner; }
/// Returns the opinion, from -100 to 100, that goes with a bond.
constexpr float opinion_for(Bond bond) {
    if (bond == Bond::stranger) {
        return 0;
    }
    return bond >= Bond::relative ? 60 : 40;
}

/// Calls `visit(other, bond)` once for each living person whom the person knows: their household, kin and friends.
void each_tie(const State& state, PersonId id, const auto& visit) {
    const std::uint32_t own = household_of(state, id);
    if (own == none) {
        return;
    }
    const auto go_through = [&](std::uint32_t household) {
        each_of(state, household, [&](PersonId other) {
            if (other != id) {
                visit(other, bond_of(state, id, other));
            }
        });
    };
    const Array<Household>& rows = state.households.rows;
    go_through(own);
    each_kin_household(state, own, go_through);
    each_friend_household(state, own, [&](std::uint32_t other) {
        if (rows[own].parents != other && rows[other].parents != own) {
            go_through(other);
        }
    });
}

} // namespace populace::households
