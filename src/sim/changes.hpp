#pragma once

#include "sim/watcher.hpp"

namespace populace::inline sim {

/// Passes changes to goods, variables and needs on to the world's `Watcher`, so that rules and interrupts see a
/// condition even if it holds only for a moment.
class Changes {
public:
    /// Runs `make` as one change. Within it, `touch` must be called for each holder before that holder is changed.
    void change(const auto& make) const {
        if (watcher != nullptr) {
            watcher->begin_change();
        }
        make();
        if (watcher != nullptr) {
            watcher->end_change();
        }
    }
    /// The holder's goods, variables or needs are about to change. No holder means the world's variables, or the
    /// things on the ground.
    void touch(Holder holder) const {
        if (watcher != nullptr) {
            watcher->touch(holder);
        }
    }
    /// Someone has come to the place or left it.
    void presence_changed(PlaceId place) const {
        if (watcher != nullptr && place) {
            watcher->presence_changed(place);
        }
    }

    Watcher* watcher = nullptr; ///< Null in a world that has no such conditions, and on worker threads.
};

} // namespace populace::inline sim
