// Turns the conditions that the simulation has logged for a watched person into the API's arrays of clauses.

#include "api/clause_lists.hpp"

#include "api/handle.hpp"

namespace populace::api {
namespace {

/// Returns the name of whom or what the condition was tested for, or an empty string.
std::string subject_of_test(const world::World& world, const TestedCondition& condition) {
    if (condition.reaction) {
        return world.content.activities[condition.reaction].name;
    }
    if (condition.about.person) {
        return title_of(world, condition.about.person);
    }
    return condition.about.place ? world.map.places[condition.about.place].name : "";
}

} // namespace

populace_array ClauseLists::add(const world::World& world, std::span<const TestedCondition> conditions,
                                std::span<const Clause> more) {
    std::vector<populace_clause> list;
    const auto add_all = [&](std::span<const Clause> clauses, const char* about) {
        for (const Clause& clause : clauses) {
            list.push_back({keep(clause.text), clause.holds, keep(clause.values), about});
        }
    };
    for (const TestedCondition& condition : conditions) {
        add_all(clauses_of(condition.snapshot, world.content.vocabulary), keep(subject_of_test(world, condition)));
    }
    add_all(more, nullptr);
    return array_of(list.empty() ? list : lists_.emplace_back(std::move(list)));
}

populace_array ClauseLists::add_copy(const populace_array& clauses) {
    std::vector<populace_clause>& list = lists_.emplace_back();
    list.reserve(clauses.count);
    for (std::size_t i = 0; i < clauses.count; ++i) {
        populace_clause& clause = list.emplace_back(POPULACE_AT(populace_clause, clauses, i));
        for (const char** text : {&clause.text, &clause.values, &clause.about}) {
            *text = *text != nullptr ? keep(*text) : nullptr;
        }
    }
    return array_of(list);
}

const char* ClauseLists::keep(std::string text) {
    return text.empty() ? nullptr : texts_.emplace_back(std::move(text)).c_str();
}

void ClauseLists::clear() {
    lists_.clear();
    texts_.clear();
}

} // namespace populace::api
