#pragma once

#include "state/state.hpp"

#include <numeric>

namespace populace {

/// Who lives, or works, at each place. An index that can be rebuilt from the people.
class Roster {
public:
    Roster() = default;
    Roster(const State& state, PlaceId Person::*address) : starts_(state.occupancy.size() + 2) {
        for (const Person& person : state.people) {
            if (const PlaceId place = person.*address) {
                ++starts_[place.index + 2];
            }
        }
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        people_.resize(starts_.back());
        for (const PersonId id : state.people.ids()) {
            if (const PlaceId place = state.people[id].*address) {
                people_[starts_[place.index + 1]++] = id;
            }
        }
    }

    /// In order of id.
    std::span<const PersonId> at(PlaceId place) const {
        return place ? std::span(people_).subspan(starts_[place.index], starts_[place.index + 1] - starts_[place.index])
                     : std::span<const PersonId>{};
    }

private:
    Array<std::uint32_t> starts_;
    Array<PersonId> people_;
};

} // namespace populace
