// The questions about households that are not inline: hosts, names, bonds, and what rules an activity out.

#include "features/households/queries.hpp"

namespace populace::households {
namespace {

/// Returns what `other` is to someone of the same household.
Bond bond_within(Part own, Part other) {
    if (own == Part::sharer || other == Part::sharer) {
        return Bond::housemate;
    }
    if (own <= Part::partner && other <= Part::partner) {
        return Bond::partner;
    }
    const auto is_parent_of = [](Part elder, Part younger) {
        return (elder <= Part::partner && younger == Part::child) || (elder == Part::parent && younger == Part::head);
    };
    if (is_parent_of(other, own)) {
        return Bond::parent;
    }
    return is_parent_of(own, other) ? Bond::child : Bond::relative;
}

} // namespace

PersonId host_of(const Content& content, const State& state, PersonId id) {
    if (state.households.members.empty()) {
        return {};
    }
    const Member& member = state.households.members[id];
    const PlaceId here = state.people[id].at.place;
    // A ward is a guest wherever their minder is one.
    const PersonId adult = member.minder && member.care == Care::together ? member.minder : id;
    const Person& person = state.people[adult];
    const auto is_visit = [&content](const Frame& frame) {
        return frame.activity && content.activities[frame.activity].sharing.visits();
    };
    const bool visits = is_visit(person.top) || std::ranges::any_of(state.paused_of(adult), is_visit);
    const std::uint32_t hosts = visits ? state.households.members[adult].visiting : household_of(state, adult);
    PersonId host;
    each_of(state, hosts == member.household ? none : hosts, [&](PersonId other) {
        if (!host && here && state.people[other].home == here) {
            host = other;
        }
    });
    return host;
}

std::string generated_name(const Content& content, const State& state, PersonId id) {
    if (!age_of(state, id)) {
        return {};
    }
    const Member& member = state.households.members[id];
    const std::vector<std::string>& names = content.households.names.at(member.female != 0 ? 0 : 1);
    const std::vector<std::string>& surnames = content.households.surnames;
    std::string name = names.empty() ? "" : names[member.name % names.size()];
    if (!surnames.empty()) {
        name += name.empty() ? "" : " ";
        name += surnames[member.surname % surnames.size()];
    }
    return name;
}

bool would_stray(const State& state, PersonId id, const Activity& activity, PlaceId goal) {
    const Member& member = state.households.members[id];
    const Person& person = state.people[id];
    if (!member.minder || person.flags.has(PersonFlag::ordered)) {
        return false;
    }
    const auto leaves = [](const Stage& stage) { return stage.goes() || stage.roams(); };
    return person.flags.has(PersonFlag::walking) || (goal && goal != person.at.place) ||
           std::ranges::count_if(activity.stages, leaves) > (goal ? 1 : 0) ||
           (activity.target.goal == Goal::work && member.care != Care::at_school);
}

bool is_seen_to(const Content& content, const State& state, PersonId id, const Activity& activity) {
    const std::uint32_t household = household_of(state, id);
    if (household == none) {
        return false;
    }
    const Chore& chore = state.households.chores[(household * content.households.chores) + activity.sharing.chore];
    return chore.by != id && chore.until > state.now();
}

Bond bond_of(const State& state, PersonId id, PersonId other) {
    if (id == other || household_of(state, id) == none || household_of(state, other) == none) {
        return Bond::stranger;
    }
    const Member& own = state.households.members[id];
    const Member& theirs = state.households.members[other];
    if (own.household == theirs.household) {
        return bond_within(own.part, theirs.part);
    }
    const bool descends = state.households.rows[own.household].parents == theirs.household;
    if (!descends && state.households.rows[theirs.household].parents != own.household) {
        return std::ranges::count(friendships, own.household ^ theirs.household) > 0 ? Bond::friendly : Bond::stranger;
    }
    if (own.part == Part::sharer || theirs.part == Part::sharer) {
        return Bond::friendly;
    }
    if (descends) {
        return own.part == Part::head && theirs.part <= Part::partner ? Bond::parent : Bond::relative;
    }
    return theirs.part == Part::head && own.part <= Part::partner ? Bond::child : Bond::relative;
}

} // namespace populace::households
