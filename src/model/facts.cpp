#include "model/facts.hpp"

#include "features/society/queries.hpp"

namespace populace::inline model {

Holder WorldFacts::subject_of(Fact fact) const {
    const auto source = static_cast<Source>(fact.source);
    if (fact.subject != 0 && source == Source::place) {
        return {{}, PlaceId(fact.subject - 1)};
    }
    if (fact.subject != 0) {
        const Archetype& archetype = content->archetypes[ArchetypeId(fact.subject - 1)];
        return {archetype.count > 0 ? PersonId(archetype.first) : PersonId{}};
    }
    switch (source) {
    case Source::self: return {self};
    case Source::partner: return {partner};
    case Source::home: return {{}, state->people[self].home};
    case Source::work: return {{}, state->people[self].work};
    default: return {{}, place};
    }
}

bool is_open(const Content& content, const Map& map, const State& state, PlaceId place) {
    const Admission& admission = map.admissions[place];
    return !admission.gone && content.schedules[admission.hours].at(state.now()).open &&
           (!admission.staffed || state.posts.staff[place] > 0);
}

double WorldFacts::progress_of(PlaceId of) const {
    const society::Recollection* memory = memory_of(of);
    return memory != nullptr ? memory->built / 100.0 : society::progress_at(*content, *state, of);
}

goods::Count WorldFacts::supposed_count(Holder holder, std::size_t item) const {
    if (const society::Recollection* memory = memory_of(holder.place)) {
        return society::believed_stock(*content, *map, *state, *memory, item);
    }
    return pockets != nullptr && holder.person == self ? pockets[item] : state->goods.held[holder][item];
}

} // namespace populace::inline model
