#pragma once

#include "nav/navigator.hpp"

namespace populace::inline sim {

class AvailabilityCache;

/// Read-only access to the world, for code that chooses, searches or reports. Each thread has its own view, because
/// `query` is the scratch memory that route searches write to.
struct View {
    const Content& content;
    const Map& map;
    const nav::Navigator& navigator;
    const State& state;
    const AvailabilityCache& availability;
    nav::Query& query;
    /// On a worker thread, the counts of places stay as they were before the speculative turn. This points to the place
    /// whose counts include the person, which may be none. It is null on the main thread.
    const PlaceId* counted_at = nullptr;

    /// Returns the person as the navigator sees them, with doors locked as they are at that time.
    nav::Walker walker(PersonId id, GameTime time) const { return {content, map, state, id, time}; }
    /// Returns whether the person's routes may differ from other people's, because of locks or of their width.
    bool has_own_routes(PersonId id) const {
        return !state.set_out.empty() ||
               (navigator.ground().has_surface && navigator.router().is_wide(walker(id, {}).radius()));
    }
};

} // namespace populace::inline sim
