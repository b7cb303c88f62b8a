#include "state/map_definitions.hpp"

#include <algorithm>

namespace populace {

PlaceId Map::add_place(Place place, const Kind& keys, std::vector<KindId> its_kinds) {
    const Admission& admission = keys.admission;
    const float room = admission.slots == unlimited ? 1 : static_cast<float>(admission.slots);
    place.residents = keys.residents.value_or(room);
    place.workers = keys.workers.value_or(room);
    place.fitting = keys.fitting;
    const std::vector<Slot>& slots = fittings[place.fitting].slots;
    Admission own = admission;
    own.fitted = !slots.empty();
    if (!own.bounded && std::ranges::any_of(slots, [](const Slot& slot) { return slot.offset.has_value(); })) {
        // Only at a place with bounds does it matter where someone stands.
        own.bounded = true;
        place.bounds = {place.position.x, place.position.y, place.position.x, place.position.y};
    }
    const PlaceId id = places.add(std::move(place));
    admissions.add(own);

    if (admission.shelters && admission.visitors > 0) {
        its_kinds.push_back(shelter);
    }
    for (const KindId kind : its_kinds) {
        std::vector<PlaceId>& members = kinds[kind].places;
        if (members.empty() || members.back() != id) {
            members.push_back(id);
        }
    }
    return id;
}

std::span<const PlaceId> Map::places_of(const Target& target) const {
    if (target.goal == Goal::kind) {
        return kinds[target.kind].places;
    }
    return {&target.place, target.goal == Goal::place ? 1U : 0U};
}

void Map::index_slots() {
    if (std::ranges::all_of(fittings, [](const Fitting& fitting) { return fitting.slots.empty(); })) {
        return;
    }
    first_slots.assign(1, 0);
    for (const PlaceId place : places.ids()) {
        first_slots.push_back(first_slots.back() + static_cast<std::uint32_t>(fitting_of(place).slots.size()));
    }
}

} // namespace populace
