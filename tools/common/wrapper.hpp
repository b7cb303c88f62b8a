// Brings in the public C++ wrapper, and turns its failed results into exceptions.
//
// simulation.hpp does not include this header. Tests include simulation.hpp beside the library's internal headers,
// where a name such as `World` would be ambiguous with the wrapper's.
#pragma once

#include "common/simulation.hpp"

#include <populace/populace.hpp>

namespace populace::tools {

/// The wrapper's World, under a name that simulation.hpp can declare ahead.
struct WrappedWorld : World {};

/// Throws Failure unless the call succeeded.
inline void require(const Status& status) { require(status.code()); }

/// Returns the call's value, or throws Failure.
template <class Value> Value require(Result<Value> result) {
    require(result.code());
    return *std::move(result);
}

/// Returns a copy of the call's items, which stays valid through later calls, or throws Failure.
template <class Item> std::vector<Item> require(Result<View<Item>> result) {
    require(result.code());
    return {result->begin(), result->end()};
}

} // namespace populace::tools
