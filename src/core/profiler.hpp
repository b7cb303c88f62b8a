// Lets the game time the phases of a tick in its own profiler.

#pragma once

namespace populace::inline core {

/// The game's profiling callback, which may be null.
struct Profiler {
    void (*hook)(void* context, const char* phase) = nullptr;
    void* context = nullptr;

    /// Tells the game that the named phase begins, which ends the phase before. Null ends a phase without beginning
    /// another.
    void enter(const char* phase) const {
        if (hook != nullptr) {
            hook(context, phase);
        }
    }
};

} // namespace populace::inline core
