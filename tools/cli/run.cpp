// The `run` command, which simulates a world and writes its summary, log, save and report.
#include "cli/arguments.hpp"
#include "cli/chronicle.hpp"
#include "cli/event_log.hpp"
#include "cli/hints.hpp"
#include "cli/json.hpp"
#include "cli/watchers.hpp"
#include "common/ending.hpp"
#include "common/failure.hpp"
#include "common/script.hpp"
#include "common/wording.hpp"
#include "common/wrapper.hpp"
#include "report/diary.hpp"
#include "report/page.hpp"
#include "report/summary.hpp"

#include <chrono>
#include <ctime>
#include <fmt/core.h>
#include <numeric>
#include <unistd.h>

namespace populace::tools {
namespace {

double wall_seconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

double cpu_seconds() {
    timespec now{};
    if (clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now) != 0) {
        throw Failure("this system has no CPU clock; run without --fps");
    }
    return static_cast<double>(now.tv_sec) + (static_cast<double>(now.tv_nsec) * 1e-9);
}

/// Shows the progress of a slow run, if stderr is a terminal.
class Progress {
public:
    void show(double time, double share) {
        if (on_terminal_ && wall_seconds() > next_) {
            next_ = wall_seconds() + 0.2;
            shown_ = true;
            fmt::print(stderr, "\r{} ({:.0f}%)\033[K", moment_text(std::floor(time / 60) * 60), share * 100);
        }
    }
    void clear() const { fmt::print(stderr, "{}", shown_ ? "\r\033[K" : ""); }

private:
    bool on_terminal_ = isatty(STDERR_FILENO) != 0;
    bool shown_ = false;
    double next_ = wall_seconds() + 0.5;
};

struct Run {
    const Simulation& simulation;
    Summary summary;
    Chronicle chronicle;
    std::optional<EventLog> log{};
    std::optional<Diary> diary{};
    std::string unborn{}; ///< Whose diary is asked for, for as long as there is no such person.
    double diary_from = 0;
    std::optional<Watchers> watchers{};
    std::optional<Script> script{};
    std::optional<report::Survey> survey{};
    std::optional<report::Unsurveyed> unsurveyed{};
    std::optional<report::Recorder> recorder{};
    std::vector<float> frame_ms{};

    /// Returns the comparison with the survey, if there is one. Call it once the run is over.
    std::optional<report::Comparison> compare() {
        if (!survey || !unsurveyed) {
            return std::nullopt;
        }
        unsurveyed->finish();
        return report::compare(*survey, simulation, summary, *unsurveyed);
    }

    void read_events() {
        const std::vector<populace_event> events = simulation.events();
        print_warnings(script);
        chronicle.read(events);
        if (log) {
            log->write(events);
        }
        if (diary) {
            diary->read(events);
        } else if (!unborn.empty() && std::ranges::count(events, POPULACE_BORN, &populace_event::kind) > 0) {
            if (const auto person = simulation->find_person(unborn.c_str())) {
                diary.emplace(simulation, *person, diary_from);
                unborn.clear();
            }
        }
        if (unsurveyed) {
            unsurveyed->read(events);
        }
        if (recorder) {
            recorder->read(events);
        }
        for (const populace_event& event : events) {
            if (event.kind == POPULACE_ACTIVITY_STALLED) {
                fmt::print(
                    stderr,
                    "warning: at {}, \"{}\" {} as soon as {} began it{}; people now pause before trying it again\n",
                    moment_text(event.time), simulation.name(POPULACE_ACTIVITIES, event.activity),
                    event.outcome == POPULACE_FAILED ? "failed" : "was over",
                    holder_key(simulation, {event.person, {}}),
                    event.outcome == POPULACE_FAILED ? fmt::format(" ({})", failure_text(simulation, event)) : "");
            }
        }
    }

    /// Steps the world, pausing at each beat to update the observers. Returns the CPU seconds spent in the library.
    double step(double play_seconds) {
        double spent = 0;
        for (double left = play_seconds; left > 5e-7;) {
            const double part = watchers ? std::min(left, watchers->until_beat()) : left;
            const double before = cpu_seconds();
            require(simulation->step(part));
            spent += cpu_seconds() - before;
            left -= part;
            read_events();
            if (watchers) {
                watchers->update();
            }
        }
        return spent;
    }

    /// Advances by one frame or, without --fps, by one skip. The skip is short enough that few events pile up, and that
    /// the bodies of a loaded save keep walking.
    void advance(double fps, double limit, double end) {
        const populace_environment now = simulation.environment();
        const auto fits = [&](double play_seconds) { return now.time + (now.scale * (play_seconds + 1e-6)) < end; };
        if (fps > 0 && fits(1 / fps)) {
            frame_ms.push_back(static_cast<float>(step(1 / fps) * 1000));
        } else if (watchers && fits(watchers->until_beat())) {
            step(watchers->until_beat());
        } else {
            const double stretch = simulation.info().people > 10'000 ? 60 : longest_watched_skip;
            require(simulation->skip_to(fps > 0 || watchers ? end : std::min({now.time + stretch, limit, end})));
            read_events();
            if (watchers) {
                watchers->update();
            }
        }
    }

    void play(double end, double fps) {
        const double start = simulation.time();
        Progress progress;
        const double every = survey || recorder ? Summary::slot : hour;
        const auto next_sample = [&] { return (std::floor(simulation.time() / every) + 1) * every; };
        double sample_at = next_sample();
        for (bool over = false; !over;) {
            advance(fps, sample_at, end);
            over = simulation.time() > end - 5e-7;
            if (over || simulation.time() >= sample_at) {
                summary.sample();
                if (recorder) {
                    recorder->look();
                }
                sample_at = next_sample();
            }
            progress.show(simulation.time(), (simulation.time() - start) / (end - start));
        }
        progress.clear();
    }
};

Json frame_figures(std::vector<float> frames) {
    if (frames.empty()) {
        frames.push_back(0);
    }
    std::ranges::sort(frames);
    return {{"mean", std::accumulate(frames.begin(), frames.end(), 0.0) / static_cast<double>(frames.size())},
            {"p99", frames[frames.size() * 99 / 100]},
            {"max", frames.back()}};
}

Json result_of(const Run& run) {
    const Simulation& simulation = run.simulation;
    const populace_world_info info = simulation.info();
    Json activities = Json::object();
    populace_tally sum{};
    const std::vector<populace_tally> totals = run.summary.totals();
    for (const populace_tally& tally : totals) {
        if (tally.activity >= 0) {
            activities[simulation.name(POPULACE_ACTIVITIES, tally.activity)] = {
                {"started", tally.started}, {"done", tally.done},       {"failed", tally.failed},
                {"aborted", tally.aborted}, {"seconds", tally.seconds}, {"walking_seconds", tally.walking_seconds}};
            sum.started += tally.started;
            sum.failed += tally.failed;
            sum.trips += tally.trips;
            sum.walking_seconds += tally.walking_seconds;
        }
    }
    const double whole = std::max(run.summary.person_seconds(), 1.0);
    Json result{{"name", info.name},
                {"credit", info.credit},
                {"seed", info.seed},
                {"people", info.people},
                {"time", simulation.time()},
                {"hash", fmt::format("{:016x}", simulation.hash())},
                {"activities_started", sum.started},
                {"activities_failed", sum.failed},
                {"trips", sum.trips},
                {"walking_share", sum.walking_seconds / whole},
                {"idle_share", totals.back().seconds / whole},
                {"activities", activities},
                {"goods", run.chronicle.goods()}};
    run.chronicle.add_counts(result);
    return result;
}

report::Invocation invocation_of(const Arguments& arguments) {
    return {.world = arguments.world,
            .why_line = [&arguments](const report::Sighting& seen) { return why_line(arguments, seen.who, seen.time); },
            .has_unrecorded_observers =
                (!arguments.observers.empty() || !arguments.bodies.empty()) && arguments.record.empty(),
            .replaced_its_save = !arguments.load.empty() && same_file(arguments.load, arguments.save)};
}

Json comparison_json(const report::Comparison& comparison) {
    Json rows = Json::object();
    for (const report::Comparison::Row& row : comparison.rows) {
        rows[clock_text(row.time)] = row.difference;
    }
    Json categories = Json::object();
    for (const report::Comparison::Category& category : comparison.categories) {
        categories[category.name] = {{"minutes", category.minutes}, {"survey_minutes", category.survey_minutes}};
    }
    const bool any = !comparison.rows.empty();
    return {{"mean", any ? Json(comparison.mean()) : Json()},
            {"worst", any ? Json(comparison.worst().difference) : Json()},
            {"differences", rows},
            {"categories", categories}};
}

void commit_together(std::initializer_list<std::optional<Output>*> outputs) {
    for (std::optional<Output>* output : outputs) {
        if (*output) {
            (*output)->close();
        }
    }
    const auto held = put_off_signals();
    for (std::optional<Output>* output : outputs) {
        if (*output) {
            (*output)->commit();
        }
    }
}

void add_measures(const Run& run, bool framed, Json& result) {
    if (run.watchers) {
        result["bodies_mean"] = run.watchers->mean_bodies();
    }
    if (framed) {
        result["frame_ms"] = frame_figures(run.frame_ms);
    }
    if (const populace_replay replay = run.script ? run.script->status() : populace_replay{};
        replay.hashes_matched + replay.hashes_missed > 0) {
        result["hashes_matched"] = replay.hashes_matched;
        result["hashes_missed"] = replay.hashes_missed;
    }
}

void print_result(const Run& run, const std::optional<report::Comparison>& comparison, const Json& result) {
    run.summary.print_heading();
    if (run.summary.person_seconds() > 0) {
        run.summary.print_hours();
        if (run.diary) {
            run.diary->print();
        }
        run.summary.print_totals();
    }
    run.chronicle.print();
    if (comparison) {
        comparison->print();
    }
    fmt::print("\nSet up in {:.2f} s, ran in {:.2f} s. State hash {}\n", result["setup_seconds"].get<double>(),
               result["run_seconds"].get<double>(), result["hash"].get<std::string>());
    if (result.contains("hashes_matched")) {
        fmt::print("The script's hashes: {} matched, {} missed\n", result["hashes_matched"].get<int>(),
                   result["hashes_missed"].get<int>());
    }
    if (run.watchers) {
        fmt::print("Bodies: {:.1f} on average\n", run.watchers->mean_bodies());
    }
    if (const auto frames = result.find("frame_ms"); frames != result.end()) {
        fmt::print("Frames: mean {:.3f} ms, 99th percentile {:.3f} ms, worst {:.3f} ms\n",
                   (*frames)["mean"].get<double>(), (*frames)["p99"].get<double>(), (*frames)["max"].get<double>());
    }
}

/// Begins the diary that is asked for or, unless the output is JSON, a typical person's.
void open_diary(const Arguments& arguments, Run& run) {
    const Simulation& simulation = run.simulation;
    run.diary_from = arguments.at.empty() ? 0 : moment_of(arguments, simulation);
    if (arguments.person.empty()) {
        if (!arguments.json && simulation.info().people > 0) {
            run.diary.emplace(simulation, typical_person(simulation), run.diary_from);
        }
        return;
    }
    try {
        run.diary.emplace(simulation, simulation.find_person(arguments.person), run.diary_from);
    } catch (const Failure&) {
        if (!simulation.has_lives()) {
            throw;
        }
        run.unborn = arguments.person;
    }
}

} // namespace

void run_command(const Arguments& arguments) {
    const double duration = duration_of("--for", arguments.duration.value_or("1d"));
    const auto fps = static_cast<double>(arguments.fps ? whole_number("--fps", *arguments.fps, 1, 10'000) : 0);
    const std::uint64_t kinds = event_kinds_of(arguments.log_only);

    const double began = wall_seconds();
    Setup setup = setup_of(arguments);
    refuse_overwriting(arguments, setup);
    std::optional<report::Survey> survey =
        arguments.against.empty() ? std::nullopt
                                  : std::optional(report::read_survey(arguments.against, arguments.encoding));
    const Simulation simulation(setup);
    setup = {};
    print_repairs(simulation, arguments.load);
    if (const std::size_t count = simulation.warnings().size(); count > 0 && !arguments.json) {
        fmt::print(stderr, "{}; see: {}\n", counted(count, "warning", "warnings"), check_line(arguments));
    }
    Run run{simulation, Summary(simulation), Chronicle(simulation)};
    run.survey = std::move(survey);
    if (run.survey) {
        run.unsurveyed.emplace(simulation);
    }
    for (const std::string& warning :
         run.survey ? report::unmatched(*run.survey, simulation) : std::vector<std::string>{}) {
        fmt::print(stderr, "{}: warning: {}\n", arguments.against, warning);
    }
    open_diary(arguments, run);
    require(simulation->listen(POPULACE_ACTIVITY_STALLED, everyone));

    std::optional<Output> log;
    std::optional<Output> save;
    std::optional<Output> trace;
    std::optional<Output> record;
    std::optional<Output> page;
    if (!arguments.record.empty()) {
        record.emplace(arguments.record);
        require(simulation->record_inputs(true));
    }
    if (!arguments.inputs.empty()) {
        run.script.emplace(simulation, arguments.inputs);
    }
    if (!arguments.log.empty()) {
        run.log.emplace(simulation, log.emplace(arguments.log), kinds);
    }
    if (!arguments.save.empty()) {
        save.emplace(arguments.save);
    }
    if (Watchers::are_wanted(arguments)) {
        run.watchers.emplace(simulation, arguments);
    }
    if (!arguments.trace.empty()) {
        run.watchers->trace_to(trace.emplace(arguments.trace));
    }
    if (!arguments.report.empty()) {
        page.emplace(arguments.report);
        run.recorder.emplace(simulation);
    }
    const double started = wall_seconds();
    const bool replays = run.script && run.script->status().ends_with_check && !arguments.duration;
    run.play(replays ? run.script->status().ends : simulation.time() + duration, fps);
    const double finished = wall_seconds();
    if (const populace_replay replay = run.script ? run.script->status() : populace_replay{}; replay.left > 0) {
        fmt::print(stderr, "{}: warning: the run ended with {} still to play, the last at {}; give a longer --for\n",
                   arguments.inputs, counted(replay.left, "line", "lines"), moment_text(replay.ends));
    }

    const std::optional<report::Comparison> comparison = run.compare();
    if (page) {
        page->write(report::page_of({invocation_of(arguments), simulation, run.summary, *run.recorder, comparison}));
    }
    if (save) {
        save->write(simulation.save());
    }
    if (record) {
        record->write(recorded_inputs(simulation));
    }
    commit_together({&log, &trace, &save, &record, &page});
    Json result = result_of(run);
    if (comparison) {
        result["against"] = comparison_json(*comparison);
    }
    result["setup_seconds"] = started - began;
    result["run_seconds"] = finished - started;
    add_measures(run, fps > 0, result);
    if (arguments.json) {
        fmt::print("{}\n", json_text(result));
    } else {
        print_result(run, comparison, result);
    }
    if (!run.unborn.empty()) {
        throw Failure(fmt::format(
            R"(--diary: nobody was called "{}" during the run; check the key, or give a longer --for)", run.unborn));
    }
}

} // namespace populace::tools
