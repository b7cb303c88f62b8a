// A short log of the places that have changed. A search for a place remembers which places were of no use, and reads
// this log to learn which of them to look at again.

#pragma once

#include "core/ids.hpp"

namespace populace::inline model {

/// A ring of the latest places whose goods, variables or staff have changed, or where a slot has come free. It is not
/// saved, since the searches of a loaded world remember nothing.
struct PlaceChanges {
    static constexpr std::size_t length = 4096;

    Array<PlaceId> ring = Array<PlaceId>(length);
    std::uint64_t count = 0; ///< How many changes have ever been noted. Change `i` is at `i % length`.

    /// Logs a change to the place, and does nothing if `place` is none. It must not be called on a worker thread.
    void note(PlaceId place) {
        if (place) {
            ring[count++ % length] = place;
        }
    }
};

} // namespace populace::inline model
