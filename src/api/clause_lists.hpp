#pragma once

#include "sim/decision.hpp"

#include <list>
#include <populace/populace.h>

namespace populace::world {
class World;
} // namespace populace::world

namespace populace::api {

/// Makes the arrays of `populace_clause` that a result points to, and owns them and their text until `clear`.
class ClauseLists {
public:
    /// Returns an array with the clauses of all the conditions, followed by `more`.
    populace_array add(const world::World& world, std::span<const TestedCondition> conditions,
                       std::span<const Clause> more = {});
    /// Returns a copy of an array that something else owns.
    populace_array add_copy(const populace_array& clauses);
    /// Returns a copy of the text that lasts as long as the arrays, or null if the text is empty.
    const char* keep(std::string text);
    void clear();

private:
    std::list<std::vector<populace_clause>> lists_;
    std::list<std::string> texts_;
};

} // namespace populace::api
