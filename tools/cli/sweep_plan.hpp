#pragma once

#include "cli/commands.hpp"

namespace populace::tools {

/// One `--set KEY=A,B,C`.
struct Axis {
    std::string key;
    std::vector<std::string> values;
    bool operator==(const Axis&) const = default;
};

/// All that decides a sweep's result. A setting is one value of each axis, the last axis changing fastest, and the
/// runs go through the seeds of one setting after another.
struct SweepPlan {
    static constexpr std::size_t most_runs = 100'000;

    std::uint32_t version = 0; ///< Of the program.
    std::string content;       ///< A digest of the world's and the packs' text, wherever they are kept.
    std::string name;
    std::string credit;
    double seconds = 0;
    std::uint32_t people = 0;
    std::uint64_t first_seed = 1;
    std::size_t seeds = 0;
    std::vector<Axis> axes;

    std::size_t settings() const;
    std::size_t runs() const { return settings() * seeds; }
    std::uint64_t seed_of(std::size_t run) const { return first_seed + (run % seeds); }
    /// One for each axis.
    std::vector<std::string> values_of(std::size_t setting) const;
    /// As KEY=VALUE.
    std::vector<std::string> changes_of(std::size_t setting) const;
    /// "seeds 1-10", "seed 4".
    std::string seeds_text() const;
};

/// Every `count`th run, from run `index`. Both count from 0.
struct Shard {
    std::size_t index = 0;
    std::size_t count = 1;

    std::vector<std::size_t> runs_of(const SweepPlan& plan) const;
};

// These throw WrongUsage.
/// Without the name and the credit, which are known once the world has loaded.
SweepPlan plan_of(const Arguments& arguments, const Setup& setup);
Shard shard_of(const std::string& text);
/// The parts between commas that are outside brackets and quotes.
std::vector<std::string> list_in(std::string_view option, std::string_view text);

/// Tells texts apart, though not against forgery. It begins with a letter, so that no spreadsheet takes it for a
/// number.
std::string digest_of(std::string_view text);

} // namespace populace::tools
