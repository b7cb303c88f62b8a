// Writes a sweep's results as CSV or JSON, and writes and merges shards.
#pragma once

#include "cli/sweep_measures.hpp"
#include "cli/sweep_plan.hpp"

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

/// The limit on a shard's runs times its measures. A larger shard could not be read back.
constexpr std::size_t most_shard_figures = 2'000'000;

/// Writes one shard. `results` holds only that shard's runs.
void write_shard(const SweepPlan& plan, Shard shard, const SweepResults& results, Output& output);
/// Throws Failure unless the files are all the shards of one sweep, each given once and with unchanged figures.
Sweep merge_shards(const std::vector<std::string>& paths);

} // namespace populace::tools
