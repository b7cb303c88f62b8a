// Helpers for the tests and fuzzers, which call the C API directly. Each calls a function whose last argument is its
// result, and throws Failure on a bad status.
#pragma once

#include "common/simulation.hpp"

namespace populace::tools {

template <class Item, class... Arguments> std::vector<Item> ask(auto* function, Arguments... arguments) {
    populace_array array{};
    require(function(arguments..., &array));
    return items_of<Item>(array);
}

template <class Info, class... Arguments> Info fill(auto* function, Arguments... arguments) {
    Info info = POPULACE_INIT(Info);
    require(function(arguments..., &info));
    return info;
}

} // namespace populace::tools
