// Fits the limit on each place's visitors to its size. It runs once the buildings have been raised, since a generated
// or imported place has no size until then.

#include "generate/capacity.hpp"

namespace populace::generate {
namespace {

/// Returns the square metres of the floors that the place's visitors use, or else of its bounds. A point has none.
double area_of(const Content& content, const Map& map, PlaceId place) {
    const Buildings& all = map.buildings;
    const BuildingId id = place.index < all.of_place.size() ? all.of_place[place] : BuildingId{};
    if (!id) {
        const auto [x0, y0, x1, y1] = map.places[place].bounds;
        return map.admissions[place].bounded ? double{x1 - x0} * (y1 - y0) : 0;
    }
    // Homes are above everything else, so visitors use the lowest of the place's plans. They do not go `upstairs`.
    const std::span<const Tenant> tenants = all.tenants_of(id);
    const auto own = std::ranges::find(tenants, place, &Tenant::place);
    const buildings::Plan& plan = content.buildings.plans[own->plan];
    const double higher_floors = plan.upstairs.empty() ? plan.most_floors - 1 : 0;
    const Building& building = all.rows[id];
    return (building.extent_of(own == tenants.begin() ? 0 : 1).area() + (building.upper.area() * higher_floors)) *
           indoor_cell * indoor_cell;
}

} // namespace

void limit_visitors(const Content& content, Map& map) {
    for (const PlaceId place : map.places.ids()) {
        const float space = map.fitting_of(place).space_per_visitor;
        if (const double area = space > 0 ? area_of(content, map, place) : 0; area > 0) {
            std::uint32_t& visitors = map.admissions[place].visitors;
            visitors = static_cast<std::uint32_t>(std::min<double>(visitors, std::max(area / space, 1.0)));
        }
    }
}

} // namespace populace::generate
