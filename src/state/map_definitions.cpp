#include "state/map_definitions.hpp"

#include <algorithm>

namespace populace {

PlaceId Map::add_place(Place place, const Kind& keys, std::vector<KindId> its_kinds) {
    const Admission& admission = keys.admission;
    const float room = admission.slots == unlimited ? 1 : static_cast<float>(admission.slots);
    place.residents = keys.residents.value_or(room);
    place.workers = keys.workers.value_or(room);
    const PlaceId id = places.add(std::move(place));
    admissions.add(admission);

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

} // namespace populace
