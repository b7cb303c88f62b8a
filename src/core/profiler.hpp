#pragma once

namespace populace::inline core {

/// Tells the game's hook, if there is one, which phase of a tick begins.
struct Profiler {
    void (*hook)(void* context, const char* phase) = nullptr;
    void* context = nullptr;

    void enter(const char* phase) const {
        if (hook != nullptr) {
            hook(context, phase);
        }
    }
};

} // namespace populace::inline core
