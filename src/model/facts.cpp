// The parts of `WorldFacts` that are not inline. `WorldFacts` gives an expression the values of its names (its
// "facts"). The code here finds which person or place a name is about, and answers from a person's memory or from
// imagined goods when the caller has supplied those in place of the true state.

#include "model/facts.hpp"

#include "features/society/queries.hpp"

namespace populace::inline model {

Holder WorldFacts::subject_of(Fact fact) const {
    const auto source = static_cast<Source>(fact.source);
    // A name such as `places.mill.open` or `people.ann.at_home` has its subject's row in it, plus 1. For people, that
    // is the row of an archetype, and the name is about its first person.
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
    case Source::village: return {{}, self ? society::village_of(*state, self) : map->villages.of(place)};
    default: return {{}, place};
    }
}

bool is_open(const Content& content, const Map& map, const State& state, PlaceId place) {
    const Admission& admission = map.admissions[place];
    return !admission.gone && content.schedules[admission.hours].at(state.now()).open &&
           (!admission.staffed || state.posts.lets_in(place));
}

double WorldFacts::progress_of(PlaceId of) const {
    const society::Recollection* memory = memory_of(of);
    return memory != nullptr ? memory->built / 100.0 : society::progress_at(*content, *state, of);
}

/// Returns how many of an item the holder is taken to have: by `recalled` for the remembered place, by `pockets` for
/// the person, and otherwise by the true state.
goods::Count WorldFacts::supposed_count(Holder holder, std::size_t item) const {
    if (const society::Recollection* memory = memory_of(holder.place)) {
        return society::believed_stock(*content, *map, *state, *memory, item);
    }
    return pockets != nullptr && holder.person == self ? pockets[item] : state->goods.held[holder][item];
}

} // namespace populace::inline model
