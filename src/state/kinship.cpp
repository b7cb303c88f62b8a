#include "state/kinship.hpp"

namespace populace {

float sight_of(const Definitions& definitions, const State& state, PersonId id) {
    double factor = 1;
    for (const Grade& grade : definitions.society.grades) {
        factor += grade.sight * state.vars.own.people[id][grade.column] / 100;
    }
    return definitions.cohorts[state.people[id].cohort].senses.sight * static_cast<float>(std::max(factor, 0.0));
}

const Tie* tie_to(const State& state, PersonId id, PersonId other) {
    const Known wanted = known_as(state, other);
    const std::span<const Tie> ties = state.society.ties[id];
    const auto found = std::ranges::find_if(ties, [wanted](const Tie& tie) { return tie.who.is(wanted); });
    return found == ties.end() ? nullptr : &*found;
}

bool is_parent(const State& state, PersonId parent, PersonId child) {
    const auto& [mother, father] = state.society.lives[child].parents;
    return mother.is(known_as(state, parent)) || father.is(known_as(state, parent));
}

bool are_kin(const State& state, PersonId id, PersonId other) {
    const std::array<Known, 2>& own = state.society.lives[id].parents;
    const std::array<Known, 2>& theirs = state.society.lives[other].parents;
    return own[0].is(theirs[0]) || own[1].is(theirs[1]) || is_parent(state, id, other) || is_parent(state, other, id);
}

double likeness(const Definitions& definitions, const State& state, PersonId id, PersonId other) {
    const std::vector<Grade>& grades = definitions.society.grades;
    double apart = 0;
    for (const Grade& grade : grades) {
        apart += std::abs(state.vars.own.people[id][grade.column] - state.vars.own.people[other][grade.column]);
    }
    // Two even draws lie a third of their range apart.
    return grades.empty() ? 0 : std::max(1 - (3 * apart / (100 * static_cast<double>(grades.size()))), -1.0);
}

bool is_fresh(const Definitions& definitions, const State& state, const News& news) {
    return news.settled == 0 && living(state, news.culprit) &&
           state.now() - news.time < definitions.stimuli[news.kind].remembered;
}

double spare_beds(const Definitions& definitions, const State& state, PlaceId place) {
    return std::max(
        std::floor(double{definitions.map.places[place].residents}) - state.society.households[place].residents, 0.0);
}

Count believed_stock(const Definitions& definitions, const State& state, const Recollection& memory, std::size_t item) {
    const Count seen = stock_of(definitions, state, memory)[item];
    if (seen == UINT8_MAX) {
        // A memory counts no further, so they judge such plenty as it is now.
        return std::max(seen, state.goods.held.places[memory.place][item]);
    }
    if (seen > 0 || state.now() - memory.seen < definitions.society.stale) {
        return seen;
    }
    const auto& room = definitions.map.fitting_of(memory.place).belongings.room;
    const auto listed = std::ranges::find(room, item, &std::pair<std::size_t, Count>::first);
    return listed == room.end() ? 0 : listed->second / 2;
}

} // namespace populace
