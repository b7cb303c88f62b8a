#pragma once

#include "common/simulation.hpp"

#include <span>

/// What the fuzzers call. Bad input may be refused, but whatever else is thrown is a finding.
namespace populace::testing {

struct FuzzTarget {
    std::string_view name;
    /// Tells if the input was accepted.
    bool (*run)(std::string_view input);
};

std::span<const FuzzTarget> fuzz_targets();

/// A random world, with the save that an unruly game left it in.
tools::Setup played_world(std::uint64_t seed);
/// Loads the save, into other content if `changed`, and then reads, plays and saves the world. False if it is refused.
bool try_save(tools::Setup setup, bool changed);

} // namespace populace::testing
