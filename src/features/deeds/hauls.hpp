// Measures the progress of a batch, which is one run of a stage's deeds. A batch that stops early hands over a share of
// its hauls (the goods that it set aside) in proportion to the time worked. work.cpp and saves.cpp use these functions.

#pragma once

#include "features/deeds/data.hpp"

namespace populace::deeds {

/// Returns true if the batch's time has started, whether or not its deeds could begin.
inline bool has_begun(const Batch& batch) {
    return batch.status == Batch::Status::open || batch.status == Batch::Status::waiting;
}

/// Returns the game seconds that the person has spent on the batch, not counting pauses. `paused` says whether the
/// batch is paused at present.
inline Seconds time_worked(const Batch& batch, bool paused, GameTime now) {
    const Seconds left = paused ? batch.left : batch.lands - now;
    return has_begun(batch) ? std::clamp<Seconds>(batch.length - left, 0, batch.length) : 0;
}

} // namespace populace::deeds
