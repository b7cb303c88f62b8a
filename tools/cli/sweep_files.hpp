#pragma once

#include "cli/sweep_measures.hpp"
#include "cli/sweep_plan.hpp"

/// A sweep as CSV and JSON, and the shards that it is merged from.
namespace populace::tools {

struct Sweep {
    SweepPlan plan;
    SweepResults results;

    Spread spread(const std::string& name, std::size_t setting) const {
        return results.spread(name, setting * plan.seeds, plan.seeds);
    }
};

void write_sweep_csv(const Sweep& sweep, Output& output);
void print_sweep_json(const Sweep& sweep);

/// More runs times measures than this would make a shard too large to read back.
constexpr std::size_t most_shard_figures = 2'000'000;

/// `results` holds the shard's runs alone.
void write_shard(const SweepPlan& plan, Shard shard, const SweepResults& results, Output& output);
/// Throws Failure unless the files are all the shards of one sweep, each once and with the figures that it was given.
Sweep merge_shards(const std::vector<std::string>& paths);

} // namespace populace::tools
