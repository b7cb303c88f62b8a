// How code that reads or audits a save refuses a damaged one. The error names the damaged part, and the load fails with
// it.

#pragma once

#include "core/text.hpp"

namespace populace::inline serial {

/// Throws the `TextError` that tells the player which part of their save is damaged, such as "orders".
[[noreturn]] inline void refuse_damage(const char* part) {
    throw TextError{cat("this save is damaged, in its ", part, "; use another copy of it")};
}

/// Refuses the save as damaged in `part`, unless `sound` is true.
inline void insist(bool sound, const char* part) {
    if (!sound) {
        refuse_damage(part);
    }
}

} // namespace populace::inline serial
