#pragma once

#include "nav/navigator.hpp"

namespace populace::inline sim {

class AvailabilityCache;

/// The world, for reading only. Each thread has its own, for the sake of `query`.
struct View {
    const Content& content;
    const Map& map;
    const nav::Navigator& navigator;
    const State& state;
    const AvailabilityCache& availability;
    nav::Query& query;
    /// In a draft, the places' counts are as they were before it: this is where they have its person, if anywhere.
    const PlaceId* counted_at = nullptr;

    /// The person as the navigator sees them, with doors locked as they are at that time.
    nav::Walker walker(PersonId id, GameTime time) const { return {content, map, state, id, time}; }
};

} // namespace populace::inline sim
