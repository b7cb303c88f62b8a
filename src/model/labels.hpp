#pragma once

#include "expr/compiler.hpp"

namespace populace::inline model {

/// One leaf of a `user` table.
struct UserValue {
    std::string key; ///< Dotted, with list items counted from 1.
    Type type = Type::number;
    double number = 0;
    std::string text;
};

/// What a definition carries for the game.
struct Labels {
    std::vector<std::string> tags; ///< Sorted.
    std::vector<UserValue> user;   ///< Sorted by key.
};

} // namespace populace::inline model
