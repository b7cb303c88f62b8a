// The `tags` and the `user` table that an entry of a world file may have, such as an activity or a place. The loader
// keeps them in `Content::labels`, and the game reads them through the API.

#pragma once

#include "expr/compiler.hpp"

namespace populace::inline model {

/// One value of a `user` table, which is flattened into a list of these.
struct UserValue {
    std::string key; ///< The dotted path, with list items counted from 1, such as "loot.1.name".
    Type type = Type::number;
    double number = 0;
    std::string text;
};

/// The tags and the user data of one entry.
struct Labels {
    std::vector<std::string> tags; ///< Sorted.
    std::vector<UserValue> user;   ///< Sorted by key.
};

} // namespace populace::inline model
