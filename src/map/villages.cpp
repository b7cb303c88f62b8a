#include "map/villages.hpp"

#include "map/map.hpp"

namespace populace::inline map {

void Villages::index(const Map& map) {
    if (!kind) {
        return;
    }
    all_.clear();
    std::ranges::copy_if(map.kinds[kind].places, std::back_inserter(all_),
                         [&map](PlaceId place) { return !map.admissions[place].gone; });
    of_place_.assign(map.places.size(), {});
    for (const PlaceId village : all_) {
        const Point middle = map.places[village].position;
        map.each_landmark(middle, middle, reach, [&](const Landmark& other) {
            PlaceId& own = of_place_[other.place];
            if (!own || norm(other.point - middle) < norm(other.point - map.places[own].position)) {
                own = village;
            }
        });
    }
    counts_.assign(all_.size() * map.kinds.size(), 0);
    for (const Landmark& each : map.landmarks) {
        if (const PlaceId village = of_place_[each.place]) {
            const auto row = static_cast<std::size_t>(std::ranges::lower_bound(all_, village) - all_.begin());
            ++counts_[(row * map.kinds.size()) + each.kind.index];
        }
    }
}

PlaceId Villages::at(const Map& map, Point point) const {
    PlaceId found;
    float nearest = reach;
    for (const PlaceId village : all_) {
        if (const float away = norm(map.places[village].position - point); found ? away < nearest : away <= nearest) {
            nearest = away;
            found = village;
        }
    }
    return found;
}

std::uint32_t Villages::count_of(PlaceId village, KindId of_kind) const {
    const auto found = std::ranges::lower_bound(all_, village);
    if (found == all_.end() || *found != village) {
        return 0;
    }
    return counts_[(static_cast<std::size_t>(found - all_.begin()) * (counts_.size() / all_.size())) + of_kind.index];
}

std::uint32_t Villages::size_of(PlaceId village) const {
    return static_cast<std::uint32_t>(std::ranges::count(of_place_, village));
}

} // namespace populace::inline map
