#include "state/census.hpp"

#include "core/text.hpp"

#include <charconv>

namespace populace {
namespace {

PersonId member_with(const Definitions& definitions, const State& state, CohortId id, std::uint32_t number) {
    const Cohort& cohort = definitions.cohorts[id];
    PersonId person = number >= 1 && number <= cohort.count ? PersonId(cohort.first + number - 1) : PersonId{};
    for (const Individual& other : person ? std::span<const Individual>{} : state.census.individuals) {
        person = other.origin == id && other.number == number ? other.person : person;
    }
    return person && !state.people[person].flags.has(PersonFlag::gone) ? person : PersonId{};
}

} // namespace

Individual individual_of(const Definitions& definitions, const State& state, PersonId id) {
    if (const Individual* own = row_of(state.census.individuals, id)) {
        return *own;
    }
    const CohortId cohort = state.people[id].cohort;
    return {id, cohort, id.index - definitions.cohorts[cohort].first + 1};
}

Individual& single_out(const Definitions& definitions, State& state, PersonId id) {
    Individual* own = row_of(state.census.individuals, id);
    return own != nullptr ? *own : insert_row(state.census.individuals, individual_of(definitions, state, id));
}

std::string key_of(const Definitions& definitions, const State& state, PersonId id) {
    const Individual own = individual_of(definitions, state, id);
    const Cohort& cohort = definitions.cohorts[own.origin];
    return cohort.numbered || own.number > 1 ? cat(cohort.name, "#", own.number) : cohort.name;
}

const std::string& name_of(const Definitions& definitions, const State& state, PersonId id) {
    const Individual* own = row_of(state.census.individuals, id);
    if (own != nullptr && !own->name.empty()) {
        return own->name;
    }
    return definitions.cohorts[own != nullptr ? own->origin : state.people[id].cohort].title;
}

PersonId find_person(const Definitions& definitions, const State& state, std::string_view wanted) {
    const std::size_t mark = std::min(wanted.find('#'), wanted.size());
    std::uint32_t number = 1;
    if (mark < wanted.size()) {
        const char* end = wanted.data() + wanted.size();
        const auto parsed = std::from_chars(wanted.data() + mark + 1, end, number);
        number = parsed.ec == std::errc{} && parsed.ptr == end ? number : 0;
    }
    const auto member_of = [&](CohortId id) { return member_with(definitions, state, id, number); };
    const std::string_view key = wanted.substr(0, mark);
    const std::string lowered = lower_case(key);
    PersonId found;
    for (const CohortId id : definitions.cohorts.ids()) {
        const Cohort& cohort = definitions.cohorts[id];
        if (cohort.name == key && member_of(id)) {
            return member_of(id);
        }
        if (!found && !key.empty() && (lower_case(cohort.name) == lowered || lower_case(cohort.title) == lowered)) {
            found = member_of(id);
        }
    }
    const std::string whole = lower_case(wanted);
    for (const Individual& other : state.census.individuals) {
        if (!found && !whole.empty() && lower_case(other.name) == whole) {
            found = other.person;
        }
    }
    return found;
}

std::uint32_t cause_called(Census& census, std::string_view cause) {
    const auto known = std::ranges::find(census.causes, cause, &Text::text);
    if (known != census.causes.end()) {
        return static_cast<std::uint32_t>(known - census.causes.begin());
    }
    census.causes.push_back({std::string(cause)});
    return static_cast<std::uint32_t>(census.causes.size() - 1);
}

} // namespace populace
