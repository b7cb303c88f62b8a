// The plan of a sweep: its settings and seeds, and how its runs are split into shards.
#pragma once

#include "cli/commands.hpp"

namespace populace::tools {

/// One `--set KEY=A,B,C` option: a key and the values to try for it.
struct Axis {
    std::string key;
    std::vector<std::string> values;
    bool operator==(const Axis&) const = default;
};

/// Everything that decides a sweep's result. A setting is one value from each axis, and the last axis changes fastest.
/// Runs are numbered through all the seeds of one setting, then those of the next.
struct SweepPlan {
    static constexpr std::size_t most_runs = 100'000;

    std::uint32_t version = 0; ///< The program's version.
    std::string content;       ///< A digest of the text of the world and its packs, without their paths.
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
    /// Returns the setting's value for each axis.
    std::vector<std::string> values_of(std::size_t setting) const;
    /// Returns the setting as a KEY=VALUE for each axis.
    std::vector<std::string> changes_of(std::size_t setting) const;
    /// Returns text such as "seeds 1-10" or "seed 4".
    std::string seeds_text() const;
};

/// A part of a sweep: every `count`th run, starting from run `index`. Runs and shards are numbered from 0.
struct Shard {
    std::size_t index = 0;
    std::size_t count = 1;

    std::vector<std::size_t> runs_of(const SweepPlan& plan) const;
};

// These three throw WrongUsage. The plan lacks its name and credit, which are known only once the world has loaded.
SweepPlan plan_of(const Arguments& arguments, const Setup& setup);
Shard shard_of(const std::string& text);
/// Splits a list at the commas that are outside brackets and quotes.
std::vector<std::string> list_in(std::string_view option, std::string_view text);

/// Returns a non-cryptographic hash. The hash begins with a letter, so that no spreadsheet takes it for a number.
std::string digest_of(std::string_view text);

} // namespace populace::tools
