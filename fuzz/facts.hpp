#pragma once

#include "common/simulation.hpp"

#include <map>
#include <set>

namespace populace::testing {

/// One thing that a game can read of a world, and would miss if a load lost it.
struct ShownFact {
    std::string value;
    /// Whatever it has no meaning without: the item "coin", say, and "person 3" who has it.
    std::set<std::string> names;
};

/// By what each is about, such as "goods person 3 coin". The first word is its kind, and people and places go by id.
using FactList = std::map<std::string, ShownFact>;

/// It reads through the API alone, so that it can be built with any release.
FactList facts_of(const tools::Simulation& town);
/// A line for each.
std::string facts_text(const FactList& facts);

} // namespace populace::testing
