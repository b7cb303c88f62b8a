// Converts between people's rows and their keys and names. A key such as "guards#3" is an entry of `[people]` and a
// number from 1. For most people it follows from the row, since each entry has a run of rows. Anyone who has been added
// or changed, or has died, has an `Individual` record, which holds the key instead.

#include "model/census.hpp"

#include "core/number_text.hpp"
#include "core/text.hpp"
#include "features/households/queries.hpp"

namespace populace::inline model {
namespace {

/// Returns the person whose key has this archetype and number, or none if there is no such person or they have been
/// removed.
PersonId member_with(const Content& content, const State& state, ArchetypeId id, std::uint32_t number) {
    const Archetype& archetype = content.archetypes[id];
    PersonId person = number >= 1 && number <= archetype.count ? PersonId(archetype.first + number - 1) : PersonId{};
    // A number past the entry's count can belong only to someone with an `Individual`.
    for (const Individual& other : person ? std::span<const Individual>{} : state.census.individuals) {
        if (other.origin == id && other.number == number) {
            person = other.person;
        }
    }
    return person && !state.people[person].flags.has(PersonFlag::gone) ? person : PersonId{};
}

} // namespace

Individual individual_of(const Content& content, const State& state, PersonId id) {
    if (const Individual* own = row_of(state.census.individuals, id)) {
        return *own;
    }
    const ArchetypeId archetype = state.people[id].archetype;
    return {id, archetype, id.index - content.archetypes[archetype].first + 1};
}

Individual& ensure_individual(const Content& content, State& state, PersonId id) {
    Individual* own = row_of(state.census.individuals, id);
    return own != nullptr ? *own : insert_row(state.census.individuals, individual_of(content, state, id));
}

std::string key_of(const Content& content, const State& state, PersonId id) {
    const Individual own = individual_of(content, state, id);
    const Archetype& archetype = content.archetypes[own.origin];
    return archetype.numbered || own.number > 1 ? cat(archetype.name, "#", own.number) : archetype.name;
}

std::string name_of(const Content& content, const State& state, PersonId id) {
    const Individual* own = row_of(state.census.individuals, id);
    if (own != nullptr && !own->name.empty()) {
        return own->name;
    }
    const std::string& title = content.archetypes[own != nullptr ? own->origin : state.people[id].archetype].title;
    return title.empty() ? households::generated_name(content, state, id) : title;
}

PersonId find_person(const Content& content, const State& state, std::string_view wanted) {
    const std::size_t mark = std::min(wanted.find('#'), wanted.size());
    const std::uint32_t number =
        mark < wanted.size() ? number_in<std::uint32_t>(wanted.substr(mark + 1)).value_or(0) : 1;
    const auto member_of = [&](ArchetypeId id) { return member_with(content, state, id, number); };
    const std::string_view key = wanted.substr(0, mark);
    const std::string lowered = lower_case(key);
    // An exact key wins. Next comes an entry's key or title in any letter case, and last a person's own name.
    PersonId found;
    for (const ArchetypeId id : content.archetypes.ids()) {
        const Archetype& archetype = content.archetypes[id];
        if (archetype.name == key && member_of(id)) {
            return member_of(id);
        }
        if (!found && !key.empty() &&
            (lower_case(archetype.name) == lowered || lower_case(archetype.title) == lowered)) {
            found = member_of(id);
        }
    }
    const std::string whole = lower_case(wanted);
    for (const Individual& other : state.census.individuals) {
        if (!found && !whole.empty() && lower_case(other.name) == whole) {
            found = other.person;
        }
    }
    // A name from the lists of `[households]` has no record, and is looked for only if it has two words.
    const std::size_t unlisted = whole.find(' ') != std::string::npos ? state.households.members.size() : 0;
    for (std::size_t row = 0; !found && row < unlisted; ++row) {
        if (lower_case(name_of(content, state, PersonId(row))) == whole) {
            found = PersonId(row);
        }
    }
    return found;
}

std::uint32_t cause_named(Census& census, std::string_view cause) {
    const auto known = std::ranges::find(census.causes, cause, &Text::text);
    if (known != census.causes.end()) {
        return static_cast<std::uint32_t>(known - census.causes.begin());
    }
    census.causes.push_back({std::string(cause)});
    return static_cast<std::uint32_t>(census.causes.size() - 1);
}

} // namespace populace::inline model
