#pragma once

#include "sim/watcher.hpp"

namespace populace::inline sim {

/// Passes changes to goods, variables and needs on to the world's `Watcher`, so that rules and interrupts see a
/// condition even if it holds only for a moment. Code that makes such a change wraps it in `change`. Without a watcher,
/// nothing is passed on.
class Changes {
public:
    /// Runs `make` as one change, whose conditions are tested only at its end. `make` must call `touch` for each holder
    /// (a person or a place) before it changes that holder.
    void change(const auto& make) const {
        if (watcher != nullptr) {
            watcher->begin_change();
        }
        make();
        if (watcher != nullptr) {
            watcher->end_change();
        }
    }
    /// Reports that the holder's goods, variables or needs are about to change. An empty holder stands for the world's
    /// variables or the dropped items.
    void touch(Holder holder) const {
        if (watcher != nullptr) {
            watcher->touch(holder);
        }
    }
    /// Reports that someone has come to the place or left it.
    void presence_changed(PlaceId place) const {
        if (watcher != nullptr && place) {
            watcher->presence_changed(place);
        }
    }

    Watcher* watcher = nullptr; ///< Null on worker threads, and in a world that has no conditions to watch.
};

} // namespace populace::inline sim
