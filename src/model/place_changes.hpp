#pragma once

#include "core/ids.hpp"

namespace populace::inline model {

/// The places whose goods, variables or staff have lately changed, or where a slot has come free. Searches for a place
/// remember which ones were of no use, and read this to learn which to look at again. It is not saved, since a loaded
/// world remembers none.
struct PlaceChanges {
    static constexpr std::size_t length = 4096;

    Array<PlaceId> ring = Array<PlaceId>(length);
    std::uint64_t count = 0; ///< Ever noted; change `i` is at `i % length`.

    /// It must not be called on a worker thread. It ignores none.
    void note(PlaceId place) {
        if (place) {
            ring[count++ % length] = place;
        }
    }
};

} // namespace populace::inline model
