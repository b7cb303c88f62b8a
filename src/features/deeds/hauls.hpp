#pragma once

#include "features/deeds/data.hpp"

/// What a stay has earned of the goods that it set aside.
namespace populace::deeds {

inline bool has_begun(const Batch& batch) {
    return batch.status == Batch::Status::open || batch.status == Batch::Status::waiting;
}

/// The seconds of the batch that they have spent at it. Time for which it was paused does not count.
inline Seconds time_worked(const Batch& batch, bool paused, GameTime now) {
    const Seconds left = paused ? batch.left : batch.lands - now;
    return has_begun(batch) ? std::clamp<Seconds>(batch.length - left, 0, batch.length) : 0;
}

} // namespace populace::deeds
