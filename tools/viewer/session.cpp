// Steps the world within a frame budget, turns events into bubbles and rings, and reloads changed files.
#include "viewer/session.hpp"

#include "common/failure.hpp"
#include "common/wording.hpp"
#include "common/wrapper.hpp"
#include "inspector/reading.hpp"
#include "viewer/phrases.hpp"

#include <algorithm>
#include <filesystem>
#include <fmt/format.h>

namespace populace::viewer {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds time_for_steps{20};
constexpr std::chrono::milliseconds time_for_skips{50};
/// A rewind that takes no longer than this is done within one frame, so the moments on the way are never drawn.
constexpr std::chrono::milliseconds time_for_rewinds{300};
constexpr double lapsed_days_a_second = 8;
constexpr std::uint32_t wakes_a_slice = 500;
/// Edits that are closer together than these seconds are compared as one.
constexpr double pause_between_edits = 1;
constexpr double longest_bubble = 7; ///< In seconds of play.
constexpr std::size_t most_bubbles = 200;

std::vector<std::string> remarks_of(const tools::Simulation& simulation) {
    std::vector<std::string> lines = simulation.warnings();
    for (const std::string& repair : simulation.repairs()) {
        lines.push_back("repaired: " + repair);
    }
    return lines;
}

/// Returns a fingerprint that changes whenever a world file is written, added or removed.
std::string stamp_of(const Source& source) {
    std::vector<fs::path> files(source.paths.begin(), source.paths.end());
    std::error_code ignored;
    for (const std::string& path : source.paths) {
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

} // namespace

Session::Session(Source source) : Session(source, {stamp_of(source), source.read()}) {}

Session::Session(Source& source, Opening opening)
    : source_(std::move(source)), stamp_(std::move(opening.stamp)), simulation(opening.setup),
      inspector(simulation.world(), most_followed), costs(simulation.world()),
      rewinder(simulation, inspector, std::move(opening.setup), source_.rewind_bytes), remarks(remarks_of(simulation)) {
    for (const populace_event_kind kind :
         {POPULACE_CUE, POPULACE_SAID, POPULACE_STIMULUS_RAISED, POPULACE_NOTICED, POPULACE_STORY, POPULACE_FINED,
          POPULACE_JAILED, POPULACE_BURIED, POPULACE_STAKED, POPULACE_CLEARED, POPULACE_BUILT, POPULACE_DIED}) {
        tools::require(simulation->listen(kind, tools::everyone));
    }
    if (!source_.record_path.empty()) {
        recording_ = std::make_unique<tools::Output>(source_.record_path);
        const std::string empty = tools::recorded_inputs(simulation);
        recording_->write(empty.substr(0, empty.rfind('@')));
        rewinder.on_drop([this](const Packed& inputs) { recording_->write(tools::without_checks(inputs.unpack())); });
    }
    inspector.on_activity_clicked([this](double time) {
        skip_to(std::min(time, simulation.time()));
        paused = true;
    });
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
    if (!rewinder.is_in_past()) {
        chronicle.update(events);
    }
    for (const populace_event& event : events) {
        has_new_places = has_new_places || event.kind == POPULACE_STAKED || event.kind == POPULACE_CLEARED;
        if (now.time - event.time < now.scale + 1) {
            show(event, now.play_time);
        }
    }
    follow_script();
}

void Session::follow_script() {
    if (!script_ || rewinder.is_in_past()) {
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
        write_recording(rewinder.cut_at_present());
    }
}

void Session::write_recording(const Rewinder::Cut& cut) {
    rewinder.on_drop({});
    const std::unique_ptr<tools::Output> file = std::move(recording_);
    file->write(rewinder.inputs_until(cut));
    file->commit();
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
    const double reading = std::min(2 + (static_cast<double>(text.size()) / 16), longest_bubble);
    const double until = simulation.environment().play_time + (kind == Bubble::Kind::mark ? 1.5 : reading);
    bubbles.push_back({person, std::move(text), until, kind});
}

void Session::guarded(const std::function<void()>& work) {
    try {
        work();
    } catch (const tools::Failure& failure) {
        error = failure.what();
        paused = true;
        skip_goal_.reset();
    }
}

void Session::clear_effects() {
    bubbles.clear();
    ripples.clear();
    notices.clear();
    notices.update({});
    chronicle.after_reload();
}

void Session::after_advance() {
    take_events();
    if (rewinder.has_strayed()) {
        start_new_future();
        skip_goal_.reset();
        error = "The replay did not reach the hash that was recorded, so the timeline now ends here.";
    } else if (rewinder.after_advance()) {
        clear_effects();
        on_rewind();
    }
}

void Session::step(double play_seconds) {
    guarded([&] {
        leave_past_if_caught_up();
        rewinder.step(play_seconds);
        after_advance();
    });
}

void Session::skip_to(double time) {
    if (time < rewinder.earliest()) {
        tell(rewinder.can_rewind() ? "The timeline begins at " + tools::moment_text(rewinder.earliest()) + "."
                                   : "This world is too large to rewind.");
    }
    skip_goal_ = std::max(time, rewinder.earliest());
    skip_from_ = simulation.time();
    is_goal_new_ = true;
    paused = paused || *skip_goal_ < simulation.time();
}

void Session::give_bodies_back() {
    // The shortest of steps makes the library give up a long skip.
    if (!rewinder.is_in_past()) {
        step(1e-6);
    }
}

void Session::cancel_skip() {
    if (std::exchange(skip_goal_, std::nullopt)) {
        give_bodies_back();
    }
}

float Session::skip_progress() const {
    const double length = skip_goal_.value_or(skip_from_) - skip_from_;
    return length > 0 ? static_cast<float>((simulation.time() - skip_from_) / length) : 0;
}

void Session::load_for_skip() {
    if (script_ && !rewinder.is_in_past()) {
        script_->suspend();
    }
    if (rewinder.load_for(skip_goal_.value_or(simulation.time()))) {
        skip_from_ = simulation.time();
        clear_effects();
        remarks.clear();
        on_rewind();
    }
}

void Session::skip_a_little() {
    const populace_environment now = simulation.environment();
    const double goal = skip_goal_.value_or(now.time);
    double stop = chronicle.next_stop(goal);
    if (rewinder.is_in_past()) {
        // The last seconds are replayed in short parts, so that the bubbles of that moment come back.
        stop = std::min(goal, std::max(goal - (longest_bubble * now.scale), now.time + (now.scale / 2)));
    }
    if (rewinder.skip_toward(std::max(stop, now.time), wakes_a_slice) && stop == goal) {
        skip_goal_.reset();
    }
    after_advance();
    if (rewinder.is_in_past() && goal - simulation.time() >= longest_bubble * now.scale) {
        notices.clear();
    }
}

void Session::lapse(double seconds, Clock::time_point deadline) {
    const double goal = simulation.time() + (seconds * lapsed_days_a_second * tools::day);
    for (bool goes_on = true; goes_on;) {
        const double stop = chronicle.next_stop(goal);
        const bool is_there = rewinder.skip_toward(stop, wakes_a_slice) && stop == goal;
        after_advance();
        goes_on = !is_there && !rewinder.has_caught_up() && Clock::now() < deadline;
    }
}

void Session::leave_past_if_caught_up() {
    if (!rewinder.has_caught_up()) {
        return;
    }
    rewinder.branch();
    chronicle.after_reload();
    on_rewind();
    if (script_) {
        script_->resume();
    }
}

void Session::start_new_future() {
    guarded([this] {
        leave_past_if_caught_up();
        if (!rewinder.is_in_past()) {
            return;
        }
        if (rewinder.has_old_files()) {
            // The next look at the files takes them for changed, so the new future runs under the files on disk.
            stamp_.clear();
        }
        if (comparison && simulation.time() < comparison->begins()) {
            comparison.reset();
        }
        is_watching_changes_ = false;
        script_.reset();
        skip_goal_.reset();
        rewinder.branch();
        chronicle.forget_after(simulation.time());
        chronicle.after_reload();
        witness.forget();
        tell("A new future begins at " + tools::moment_text(simulation.time()) + ".");
        on_rewind();
    });
}

void Session::stop_script() {
    if (script_ && !rewinder.is_in_past()) {
        script_.reset();
        tools::require(simulation->play_inputs("", 0));
    }
}

void Session::watch(const DayChange& change) {
    const DayChanges* changes = comparison ? comparison->changes() : nullptr;
    if (changes == nullptr) {
        return;
    }
    guarded([&] {
        if (!is_watching_changes_) {
            script_.reset();
            rewinder.replace_from(changes->opening);
            chronicle.forget_after(simulation.time());
            is_watching_changes_ = true;
            witness.forget();
            clear_effects();
            on_rewind();
            script_.emplace(simulation, tools::File{"the day's inputs", changes->inputs});
        }
        inspector.select({change.person, {}});
        skip_to(inspector::end_of_second(change.time));
        paused = true;
    });
}

void Session::advance(double seconds) {
    notice_left -= seconds;
    since_edit_ += seconds;
    if (comparison && since_edit_ >= pause_between_edits && rewinder.is_light()) {
        comparison->start();
    }
    const Clock::time_point began = Clock::now();
    // The frame in which a replay catches up shows the present as it was. The camera acts on it from the next.
    guarded([this] { leave_past_if_caught_up(); });
    if (std::exchange(was_lapsing_, is_lapsing()) && !is_lapsing() && !skip_goal_) {
        give_bodies_back();
    }
    if (skip_goal_) {
        guarded([&] {
            const bool is_new = std::exchange(is_goal_new_, false);
            if (is_new) {
                load_for_skip();
            }
            const auto deadline = began + (is_new && rewinder.is_in_past() ? time_for_rewinds : time_for_skips);
            for (bool goes_on = true; goes_on;) {
                skip_a_little();
                goes_on = skip_goal_ && !rewinder.has_caught_up() && Clock::now() < deadline;
            }
        });
    } else if (is_lapsing()) {
        guarded([&] { lapse(seconds, began + time_for_skips); });
    } else {
        for (double left = paused ? 0 : seconds * speed; left > 0;) {
            step(std::min(left, 0.2));
            left = Clock::now() < began + time_for_steps && !rewinder.has_caught_up() ? left - 0.2 : 0;
        }
    }
    if (skip_goal_ || is_lapsing()) {
        inspector.explain_from(nullptr);
    } else {
        witness.update(simulation, rewinder, inspector);
    }
}

void Session::set_weather(const std::string& name) {
    start_new_future();
    if (!simulation->set_weather(name.empty() ? nullptr : name.c_str())) {
        throw tools::Failure(fmt::format(R"(this world has no weather "{}"; it has {})", name,
                                         fmt::join(simulation.names(POPULACE_WEATHERS), ", ")));
    }
}

void Session::tell(std::string text) {
    notice = std::move(text);
    notice_left = 3;
}

bool Session::reload(const std::function<tools::Setup()>& read, const std::string& done) {
    std::string told = done;
    try {
        tools::Setup setup = read();
        Rewinder::Cut cut = rewinder.cut();
        const std::shared_ptr<const tools::Setup> old_files = rewinder.checkpoints().all().back().files;
        const bool was_in_past = rewinder.is_in_past();
        simulation.reload(setup);
        error.clear();
        script_.reset();
        inspector.after_reload();
        if (recording_) {
            // A recording cannot continue across a reload, so it is written out and ended.
            guarded([&] { write_recording(cut); });
            told += fmt::format("; the recording up to here is in {}", source_.record_path);
        }
        if (setup.save) {
            comparison.reset();
            chronicle.forget_after(-1);
            rewinder.after_load(std::move(setup));
        } else {
            rewinder.after_edit(std::move(cut), std::move(setup));
            chronicle.forget_after(simulation.time());
            compare_days(old_files);
            told += was_in_past ? "; a new future begins here" : "";
        }
    } catch (const tools::Failure& failure) {
        error = failure.what();
        return false;
    }
    witness.forget();
    clear_effects();
    remarks = remarks_of(simulation);
    tell(told);
    return true;
}

void Session::compare_days(std::shared_ptr<const tools::Setup> old_files) {
    if (comparison && since_edit_ < pause_between_edits) {
        old_files = comparison->old_files();
    }
    comparison.reset();
    since_edit_ = 0;
    is_watching_changes_ = false;
    if (rewinder.can_rewind()) {
        comparison.emplace(rewinder.checkpoints(), std::move(old_files));
    }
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
    const std::string before = std::exchange(stamp_, stamp_of(source_));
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

bool Session::begin_again() {
    skip_goal_.reset();
    const auto read = [this] {
        tools::Setup setup = source_.read();
        setup.save.reset();
        setup.save = {"the edited world", tools::Simulation(setup).save()};
        return setup;
    };
    return reload(read, "Begun again");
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
