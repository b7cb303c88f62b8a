#pragma once

#include "core/text.hpp"

namespace populace::inline serial {

/// Throws the TextError that tells the player which part of their save is damaged, such as "orders".
[[noreturn]] inline void refuse_damage(const char* part) {
    throw TextError{cat("this save is damaged, in its ", part, "; use another copy of it")};
}

/// Refuses the save unless it is `sound`.
inline void insist(bool sound, const char* part) {
    if (!sound) {
        refuse_damage(part);
    }
}

} // namespace populace::inline serial
