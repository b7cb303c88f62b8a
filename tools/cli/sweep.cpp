// The `sweep` command, which runs a world for many seeds and settings in parallel.
#include "cli/arguments.hpp"
#include "cli/hints.hpp"
#include "cli/sweep_table.hpp"
#include "common/failure.hpp"
#include "common/thread_pool.hpp"
#include "common/wording.hpp"

#include <algorithm>
#include <atomic>
#include <fmt/format.h>
#include <future>
#include <set>
#include <unistd.h>

namespace populace::tools {
namespace {

/// Runs long jobs on worker threads, while the calling thread shows their progress on a terminal.
class Batch {
public:
    Batch(std::size_t jobs, std::size_t threads) : jobs_(jobs), threads_(threads), shares_(jobs), failed_(jobs) {}

    /// Runs every job. If any throw, this rethrows the exception of the lowest-numbered job, whichever failed first.
    void run(std::string_view noun, const std::function<void(std::size_t)>& job) {
        std::vector<std::future<void>> workers(std::min(threads_, jobs_));
        try {
            for (std::future<void>& worker : workers) {
                worker = std::async(std::launch::async, [&] { work(job); });
            }
        } catch (const std::system_error& error) {
            const std::scoped_lock lock(mutex_);
            failed_ = 0;
            fail_to_start_thread(error);
        }
        const bool on_terminal = isatty(STDERR_FILENO) != 0;
        bool shown = false;
        for (const std::future<void>& worker : workers) {
            while (worker.wait_for(std::chrono::milliseconds(250)) == std::future_status::timeout && on_terminal) {
                show(noun);
                shown = true;
            }
        }
        workers.clear();
        fmt::print(stderr, "{}", shown ? "\r\033[K" : "");
        if (failure_) {
            std::rethrow_exception(failure_);
        }
    }

    /// Records a job's progress. Returns false if the job should stop, because an earlier job has failed.
    bool note(std::size_t job, double share) {
        shares_[job] = share;
        return job < failed_;
    }

private:
    void work(const std::function<void(std::size_t)>& job) {
        for (std::size_t own = next_++; own < failed_; own = next_++) {
            try {
                job(own);
                shares_[own] = 1;
            } catch (...) {
                const std::scoped_lock lock(mutex_);
                if (own < failed_) {
                    failed_ = own;
                    failure_ = std::current_exception();
                }
            }
        }
    }

    void show(std::string_view noun) const {
        double done = 0;
        for (const std::atomic<double>& share : shares_) {
            done += share;
        }
        const double share = done / static_cast<double>(jobs_);
        const double spent = std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
        fmt::print(stderr, "\r{} of {} {} ({:.0f}%){}\033[K", std::count(shares_.begin(), shares_.end(), 1.0), jobs_,
                   noun, share * 100,
                   spent > 2 && share > 0 ? fmt::format(", {} left", duration_text(std::ceil((spent / share) - spent)))
                                          : "");
    }

    std::size_t jobs_;
    std::size_t threads_;
    std::vector<std::atomic<double>> shares_;
    std::atomic<std::size_t> next_ = 0;
    std::atomic<std::size_t> failed_; ///< The first job that failed, or else the number of jobs.
    std::mutex mutex_;
    std::exception_ptr failure_;
    std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

/// Creates the world of one run and passes it to `use`. Any Failure is rethrown with the run's seed and settings.
void with_world(Setup setup, const SweepPlan& plan, std::size_t run,
                const std::function<void(const Simulation&)>& use) {
    setup.seed = plan.seed_of(run);
    setup.settings = plan.changes_of(run / plan.seeds);
    try {
        use(Simulation(setup));
    } catch (const Failure& failure) {
        throw Failure(fmt::format("{}\nThat was with seed {}{}{}", failure.what(), *setup.seed,
                                  setup.settings.empty() ? "" : " and ", fmt::join(setup.settings, ", ")));
    }
}

/// Loads the world with every setting, so that a mistake in the last one shows before any run starts. Stores the
/// world's name in the plan, and returns the names of the measures that every run will have.
std::vector<std::string> check_settings(const Arguments& arguments, const Setup& setup, std::size_t threads,
                                        SweepPlan& plan) {
    std::mutex mutex;
    SweepResults blank(1);
    std::set<std::size_t> warned;
    Batch(plan.settings(), threads).run("settings checked", [&](std::size_t setting) {
        with_world(setup, plan, setting * plan.seeds, [&](const Simulation& simulation) {
            const Measures measures = measure_run(simulation, 0, {});
            const std::scoped_lock lock(mutex);
            blank.set(0, measures);
            if (!simulation.warnings().empty()) {
                warned.insert(setting);
            }
            if (setting == 0) {
                plan.name = simulation.info().name;
                plan.credit = simulation.info().credit;
            }
        });
    });
    if (!warned.empty() && !arguments.json) {
        Arguments first = arguments;
        first.settings = plan.changes_of(*warned.begin());
        fmt::print(stderr, "{} warnings; see: {}\n", counted(warned.size(), "setting has", "settings have"),
                   check_line(first));
    }
    return blank.names();
}

SweepResults run_all(Setup setup, const SweepPlan& plan, const std::vector<std::size_t>& runs, std::size_t threads) {
    // With fewer runs than threads, each world puts the spare ones to use.
    setup.threads =
        static_cast<std::uint32_t>(std::clamp<std::size_t>(threads / std::max<std::size_t>(runs.size(), 1), 1, 64));
    SweepResults results(runs.size());
    std::mutex mutex;
    Batch batch(runs.size(), threads);
    batch.run("runs", [&](std::size_t job) {
        with_world(setup, plan, runs[job], [&](const Simulation& simulation) {
            const Measures measures =
                measure_run(simulation, plan.seconds, [&](double share) { return batch.note(job, share); });
            const std::scoped_lock lock(mutex);
            results.set(job, measures);
        });
    });
    return results;
}

void deliver(const Sweep& sweep, const Arguments& arguments, const std::vector<std::string>& patterns,
             std::optional<Output>& csv) {
    if (csv) {
        write_sweep_csv(sweep, *csv);
        csv->commit();
    }
    if (arguments.json) {
        print_sweep_json(sweep);
    } else {
        print_sweep_table(sweep, patterns);
    }
}

} // namespace

void sweep_command(const Arguments& arguments) {
    std::vector<std::string> patterns;
    for (const std::string& list : arguments.show) {
        std::ranges::move(list_in("--show", list), std::back_inserter(patterns));
    }
    const Shard shard = arguments.shard ? shard_of(*arguments.shard) : Shard{};
    if (arguments.shard && arguments.csv.empty()) {
        throw WrongUsage("--shard: a shard is written to a file; give --csv FILE");
    }
    const std::size_t threads =
        arguments.sweep_threads ? static_cast<std::size_t>(whole_number("--threads", *arguments.sweep_threads, 1, 1024))
                                : std::max(std::thread::hardware_concurrency(), 1U);
    const Setup setup = arguments.merge.empty() ? setup_of(arguments) : Setup{};
    refuse_overwriting(arguments, setup);
    // Open the output first, so that a wrong path is reported before the work is done.
    std::optional<Output> csv;
    if (!arguments.csv.empty()) {
        csv.emplace(arguments.csv);
    }
    if (!arguments.merge.empty()) {
        const Sweep sweep = merge_shards(arguments.merge);
        measures_matching(patterns, sweep.results.names());
        deliver(sweep, arguments, patterns, csv);
        return;
    }

    SweepPlan plan = plan_of(arguments, setup);
    const std::vector<std::string> names = check_settings(arguments, setup, threads, plan);
    measures_matching(patterns, names);
    const std::vector<std::size_t> runs = shard.runs_of(plan);
    if (!arguments.shard) {
        deliver({plan, run_all(setup, plan, runs, threads)}, arguments, patterns, csv);
        return;
    }
    if (const std::size_t most = std::max<std::size_t>(most_shard_figures / names.size(), 1); runs.size() > most) {
        throw WrongUsage(fmt::format("--shard: a shard of this world holds at most {} runs; use {} shards or more",
                                     most, (plan.runs() + most - 1) / most));
    }
    write_shard(plan, shard, run_all(setup, plan, runs, threads), *csv);
    csv->commit();
    fmt::print(stderr, "Wrote shard {} of {}, with {}, to {}\n", shard.index + 1, shard.count,
               counted(runs.size(), "run", "runs"), arguments.csv);
}

} // namespace populace::tools
