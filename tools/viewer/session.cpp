// Steps the world within a frame budget, turns events into bubbles and rings, and reloads changed files.
#include "viewer/session.hpp"

#include "common/failure.hpp"
#include "common/wrapper.hpp"
#include "viewer/phrases.hpp"

#include <algorithm>
#include <filesystem>
#include <fmt/format.h>

namespace populace::viewer {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds time_for_steps{20};
constexpr std::uint32_t most_followed = 10'000;
constexpr std::size_t most_bubbles = 200;

std::vector<std::string> remarks_of(const tools::Simulation& simulation) {
    std::vector<std::string> lines = simulation.warnings();
    for (const std::string& repair : simulation.repairs()) {
        lines.push_back("repaired: " + repair);
    }
    return lines;
}

} // namespace

Session::Session(Source source)
    : source_(std::move(source)), stamp_(stamp()), simulation(source_.read()),
      inspector(simulation.world(), most_followed), costs(simulation.world()), remarks(remarks_of(simulation)) {
    for (const populace_event_kind kind : {POPULACE_CUE, POPULACE_SAID, POPULACE_STIMULUS_RAISED, POPULACE_NOTICED,
                                           POPULACE_STORY, POPULACE_FINED, POPULACE_JAILED, POPULACE_BURIED}) {
        tools::require(simulation->listen(kind, tools::everyone));
    }
    if (!source_.record_path.empty()) {
        recording_.emplace(source_.record_path);
        tools::require(simulation->record_inputs(true));
    }
    if (!source_.inputs_path.empty()) {
        script_.emplace(simulation, source_.inputs_path);
    }
}

void Session::show(const populace_event& event, double play_time) {
    // A stimulus marked `quiet`, such as one that is only seen or that repeats, gets no ring.
    if (event.kind == POPULACE_STIMULUS_RAISED && ripples.size() < most_bubbles &&
        !style_of(simulation, "stimuli", event.name).quiet) {
        ripples.push_back({event.position, static_cast<float>(event.amount), play_time + Ripple::lasts});
    }
    if (const auto info = simulation->get_person(event.person); !info || !info->has_body) {
        return;
    }
    if (event.kind == POPULACE_SAID) {
        say(event.person, event.text, Bubble::Kind::speech);
    } else if (event.kind == POPULACE_CUE && event.text == nullptr) {
        say(event.person, caption_of_cue(simulation, event.name), Bubble::Kind::caption);
    } else if (event.kind == POPULACE_NOTICED && event.activity >= 0) {
        const std::string line =
            style_of(simulation, "activities", simulation.name(POPULACE_ACTIVITIES, event.activity)).say;
        say(event.person, line.empty() ? "!" : line, line.empty() ? Bubble::Kind::mark : Bubble::Kind::speech);
    } else if (event.kind == POPULACE_NOTICED && std::string_view(event.text) == "glanced") {
        say(event.person, "?", Bubble::Kind::mark);
    }
}

void Session::take_events() {
    inspector.after_step();
    const populace_environment now = simulation.environment();
    std::erase_if(bubbles, [&now](const Bubble& bubble) { return bubble.until < now.play_time; });
    std::erase_if(ripples, [&now](const Ripple& ripple) { return ripple.until < now.play_time; });
    const std::vector<populace_event> events = simulation.events();
    notices.update(events);
    for (const populace_event& event : events) {
        if (now.time - event.time < now.scale + 1) {
            show(event, now.play_time);
        }
    }
    follow_script();
}

void Session::follow_script() {
    if (!script_) {
        return;
    }
    try {
        std::ranges::copy(script_->take_warnings(), std::back_inserter(remarks));
    } catch (const tools::Failure& failure) {
        error = failure.what();
    }
    if (const populace_replay replay = script_->status(); replay.left == 0) {
        tell(replay.hashes_matched > 0 && replay.hashes_missed == 0 ? "The replay is over, and its hashes matched."
                                                                    : "The script is over.");
        script_.reset();
    }
}

void Session::end_recording() {
    if (recording_) {
        recording_->write(tools::recorded_inputs(simulation));
        recording_->commit();
        recording_.reset();
    }
}

const Bubble* Session::bubble_of(populace_person person) const {
    const auto found = std::ranges::find(bubbles, person.value, [](const Bubble& each) { return each.person.value; });
    return found == bubbles.end() ? nullptr : &*found;
}

void Session::hush(populace_person person) {
    std::erase_if(bubbles, [person](const Bubble& bubble) { return bubble.person.value == person.value; });
}

void Session::say(populace_person person, std::string text, Bubble::Kind kind) {
    const Bubble* before = bubble_of(person);
    if (text.empty() || (kind != Bubble::Kind::speech && before != nullptr && before->kind == Bubble::Kind::speech)) {
        return;
    }
    hush(person);
    if (bubbles.size() >= most_bubbles) {
        bubbles.erase(bubbles.begin());
    }
    const double reading = std::min(2 + (static_cast<double>(text.size()) / 16), 7.0);
    const double until = simulation.environment().play_time + (kind == Bubble::Kind::mark ? 1.5 : reading);
    bubbles.push_back({person, std::move(text), until, kind});
}

void Session::step(double play_seconds) {
    if (const Status status = simulation->step(play_seconds); !status) {
        error = status.text();
        paused = true;
    }
    take_events();
}

void Session::advance(double seconds) {
    notice_left -= seconds;
    const Clock::time_point deadline = Clock::now() + time_for_steps;
    if (skip_goal_) {
        while (skip_goal_ && Clock::now() < deadline) {
            if (const Result<bool> reached = simulation->skip_toward(*skip_goal_, 2000); !reached || *reached) {
                skip_goal_.reset();
            }
            take_events();
        }
        return;
    }
    double left = paused ? 0 : seconds * speed;
    while (left > 0) {
        step(std::min(left, 0.2));
        left = Clock::now() < deadline ? left - 0.2 : 0;
    }
}

void Session::set_weather(const std::string& name) const {
    if (!simulation->set_weather(name.empty() ? nullptr : name.c_str())) {
        throw tools::Failure(fmt::format(R"(this world has no weather "{}"; it has {})", name,
                                         fmt::join(simulation.names(POPULACE_WEATHERS), ", ")));
    }
}

void Session::tell(std::string text) {
    notice = std::move(text);
    notice_left = 3;
}

/// Returns a fingerprint that changes whenever a world file is written, added or removed.
std::string Session::stamp() const {
    std::vector<fs::path> files(source_.paths.begin(), source_.paths.end());
    std::error_code ignored;
    for (const std::string& path : source_.paths) {
        for (fs::directory_iterator entry(path, ignored); entry != fs::directory_iterator(); entry.increment(ignored)) {
            if (tools::is_world_file(*entry)) {
                files.push_back(entry->path());
            }
        }
    }
    std::ranges::sort(files);
    std::string text;
    for (const fs::path& file : files) {
        if (fs::is_regular_file(file, ignored)) {
            text += fmt::format("{} {} {}\n", file.string(), fs::file_size(file, ignored),
                                fs::last_write_time(file, ignored).time_since_epoch().count());
        }
    }
    return text;
}

bool Session::reload(const std::function<tools::Setup()>& read, const std::string& done) {
    // A recording cannot continue across a reload, so it is written out and ended.
    std::string told = done;
    try {
        const std::string recorded = recording_ ? tools::recorded_inputs(simulation) : "";
        simulation.reload(read());
        script_.reset();
        if (recording_) {
            recording_->write(recorded);
            recording_->commit();
            recording_.reset();
            told += fmt::format("; the recording up to here is in {}", source_.record_path);
        }
    } catch (const tools::Failure& failure) {
        error = failure.what();
        return false;
    }
    inspector.after_reload();
    error.clear();
    bubbles.clear();
    notices.clear();
    notices.update({});
    ripples.clear();
    remarks = remarks_of(simulation);
    tell(told);
    return true;
}

bool Session::reload_if_changed(double seconds) {
    if (since_look_ += seconds; since_look_ < 0.25) {
        return false;
    }
    since_look_ = 0;
    const auto read = [this] {
        tools::Setup setup = source_.read();
        setup.save.reset();
        return setup;
    };
    const std::string before = std::exchange(stamp_, stamp());
    return before != stamp_ && reload(read, "Reloaded");
}

bool Session::quick_load() {
    skip_goal_.reset();
    const auto read = [this] {
        tools::Setup setup = source_.read();
        setup.save = {source_.save_path, tools::read_file(source_.save_path, 16'384, "give a file that F5 wrote")};
        return setup;
    };
    return reload(read, "Loaded " + source_.save_path);
}

void Session::quick_save() {
    try {
        tools::Output file(source_.save_path);
        file.write(simulation.save());
        file.commit();
        tell("Saved " + source_.save_path);
    } catch (const tools::Failure& failure) {
        error = failure.what();
    }
}

} // namespace populace::viewer
