// Records everyone's activities through two runs of a day, and compares them person by person.
#include "viewer/day_changes.hpp"

#include "common/failure.hpp"
#include "common/script.hpp"
#include "inspector/reading.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <map>

namespace populace::viewer {

/// Everyone's day in one run. Activities and places are kept as numbers, since a city has millions of spells.
struct DayComparison::Run {
    struct Start {
        double time;
        std::int32_t activity;
        populace_place place;
    };
    struct Day {
        populace_person person{};
        std::string name;
        std::vector<Start> starts;
    };

    std::map<std::string, Day> days; ///< By each person's key, since newcomers may have other ids in the other run.
    std::unordered_map<std::uint64_t, Day*> days_by_id;
    std::vector<std::string> activities;
    std::unordered_map<std::uint64_t, std::string> places;
    std::string inputs;

    void meet(const tools::Simulation& world, populace_person person) {
        // Extras are made for whoever watches, and have no day of their own.
        if (const auto info = world->get_person(person); info && !info->extra) {
            days_by_id[person.value] = &(days[info->key] = {person, info->name, {}});
            note(world, person, {std::floor(world.time()), info->activity, info->place});
        }
    }

    void note(const tools::Simulation& world, populace_person person, Start start) {
        const auto found = days_by_id.find(person.value);
        if (found == days_by_id.end()) {
            return;
        }
        std::vector<Start>& starts = found->second->starts;
        while (!starts.empty() && starts.back().time >= start.time) {
            starts.pop_back();
        }
        // Choosing the same again, at the same place, is no change to their day.
        if (!starts.empty() && starts.back().activity == start.activity &&
            starts.back().place.value == start.place.value) {
            return;
        }
        starts.push_back(start);
        if (start.place.value != 0 && !places.contains(start.place.value)) {
            places[start.place.value] = tools::holder_name(world, {{}, start.place});
        }
    }

    void note(const tools::Simulation& world, const populace_event& event) {
        if (event.kind == POPULACE_BORN) {
            meet(world, event.person);
        }
        const bool is_busy = event.kind == POPULACE_ACTIVITY_STARTED || event.kind == POPULACE_ACTIVITY_RESUMED;
        note(world, event.person, {event.time, is_busy ? event.activity : -1, event.place});
    }

    DayChange::Spells spells_of(const std::string& key) const {
        DayChange::Spells spells;
        if (const auto found = days.find(key); found != days.end()) {
            spells.reserve(found->second.starts.size());
            for (const Start& start : found->second.starts) {
                spells.push_back({start.time,
                                  start.activity < 0 ? "" : activities[static_cast<std::size_t>(start.activity)],
                                  start.place.value == 0 ? "" : places.at(start.place.value)});
            }
        }
        return spells;
    }
};

namespace {

/// Returns when two days first differ, or nothing if they are the same.
std::optional<double> first_difference(const DayChange::Spells& before, const DayChange::Spells& after) {
    const auto [old_spell, new_spell] = std::ranges::mismatch(before, after);
    if (old_spell == before.end()) {
        return new_spell == after.end() ? std::nullopt : std::optional(new_spell->from);
    }
    return new_spell == after.end() ? old_spell->from : std::min(old_spell->from, new_spell->from);
}

/// Counts the person, and lists them if their day is among the first to differ.
void consider_day(DayChanges& changes, DayChange change) {
    ++changes.people;
    const std::optional<double> time = first_difference(change.before, change.after);
    if (!time) {
        return;
    }
    ++changes.changed;
    change.time = *time;
    changes.listed.insert(std::ranges::upper_bound(changes.listed, *time, {}, &DayChange::time), std::move(change));
    if (changes.listed.size() > DayChanges::most_listed) {
        changes.listed.pop_back();
    }
}

} // namespace

DayComparison::DayComparison(const Checkpoints& checkpoints, std::shared_ptr<const tools::Setup> old_files)
    : old_files_(std::move(old_files)) {
    const std::deque<Checkpoint>& all = checkpoints.all();
    const double midnight = std::floor(all.back().time / tools::day) * tools::day;
    const std::size_t first = all.front().time >= midnight ? 0 : checkpoints.last_save_at(midnight);
    checkpoints_.assign(all.begin() + static_cast<std::ptrdiff_t>(first), all.end());
    eve_ = checkpoints.excerpt(first);
    begins_ = std::max(midnight, all.front().time);
    ends_ = midnight + tools::day;
}

void DayComparison::start() {
    if (!is_started()) {
        result_ = std::async(std::launch::async, [this] { return compare(); });
    }
}

const DayChanges* DayComparison::changes() const {
    const bool is_done = is_started() && result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    return is_done ? &result_.get() : nullptr;
}

void DayComparison::open_day(DayChanges& changes) const {
    for (const Checkpoint& each : checkpoints_) {
        changes.inputs += tools::without_checks(each.inputs.unpack());
    }
    changes.inputs += fmt::format("@{:.0f} set_observer index=0\n", std::ceil(checkpoints_.back().time));
    changes.opening = checkpoints_.front();
    if (changes.opening.time >= begins_) {
        return;
    }
    const tools::Simulation world(changes.opening.setup());
    inspector::History history(world.world(), most_followed);
    history.restore(changes.opening.history.unpack());
    Replay replay(world, eve_);
    history.read_events();
    for (bool reached = false; !reached && !replay.is_over() && !cancelled_;) {
        reached = replay.skip_toward(begins_, 2000);
        history.read_events();
    }
    changes.opening = {begins_, changes.opening.files, Packed(world.save()), Packed(history.snapshot()), {}};
    changes.inputs.erase(0, tools::length_until(changes.inputs, begins_));
}

DayComparison::Run DayComparison::run_day(const Checkpoint& opening, const std::string& inputs, float done) {
    // Fitting a save to changed files disturbs a run a little, whatever the change is. With another name the old files
    // count as changed too, so the two runs differ only by the edit itself.
    tools::Setup setup = opening.setup();
    setup.settings.emplace_back(R"(name="A day replayed for comparison")");
    const tools::Simulation world(setup);
    Run run;
    run.inputs = tools::play_what_fits(world, inputs);
    for (const char* name : world.names(POPULACE_ACTIVITIES)) {
        run.activities.push_back(inspector::words(name));
    }
    for (const populace_person person : world.people()) {
        run.meet(world, person);
    }
    for (const populace_event_kind kind :
         {POPULACE_ACTIVITY_STARTED, POPULACE_ACTIVITY_RESUMED, POPULACE_IDLE_STARTED, POPULACE_BORN, POPULACE_DIED}) {
        tools::require(world->listen(kind, tools::everyone));
    }
    // What begins on the stroke of midnight belongs to the next day.
    const double last = std::max(ends_ - 1e-3, begins_);
    for (bool reached = false; !reached && !cancelled_;) {
        reached = tools::require(world->skip_toward(last, 500));
        for (const populace_event& event : world.events()) {
            run.note(world, event);
        }
        progress_ = done + static_cast<float>((world.time() - begins_) / (ends_ - begins_) / 2);
    }
    return run;
}

DayChanges DayComparison::compare() {
    DayChanges changes;
    try {
        open_day(changes);
        changes.opening.files = old_files_;
        const Run before = run_day(changes.opening, changes.inputs, 0);
        changes.opening.files = checkpoints_.back().files;
        Run after = run_day(changes.opening, changes.inputs, 0.5F);
        changes.inputs = std::move(after.inputs);
        for (const auto& [key, day] : after.days) {
            consider_day(changes, {day.person, day.name, 0, before.spells_of(key), after.spells_of(key)});
        }
        for (const auto& [key, day] : before.days) {
            if (!after.days.contains(key)) {
                consider_day(changes, {{}, day.name, 0, before.spells_of(key), {}});
            }
        }
    } catch (const std::exception& failure) {
        changes.error = failure.what();
    }
    return changes;
}

} // namespace populace::viewer
