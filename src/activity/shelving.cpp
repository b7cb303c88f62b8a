#include "activity/executor.hpp"

#include <utility>

/// The part of `Executor` that lets an order take someone over and give them back.
namespace populace {

void Executor::shelve(PersonId id, std::uint32_t owner, std::vector<Shelved>& shelf) {
    Person& person = state.people[id];
    note_progress(id);
    break_off(id);
    if (person.top.activity && !can_pause(id)) {
        end_activity(id, Outcome::aborted);
    }
    const auto add = [&](std::size_t depth, const Frame& frame) {
        const Batch batch = definitions.has_work ? std::exchange(state.annex(id).batches[depth], {}) : Batch{};
        shelf.push_back({id, owner, state.now(), frame, batch});
    };
    for (std::size_t depth = 0; depth < person.depth; ++depth) {
        add(depth, std::exchange(state.annex(id).paused[depth], {}));
    }
    if (person.top.activity) {
        add(person.depth, person.top);
        raise(EventKind::activity_paused, id);
        release(id);
        person.top = {};
    }
    person.depth = 0;
}

void Executor::unshelve(PersonId id, std::span<const Shelved> frames, bool resumes) {
    if (frames.empty()) {
        return;
    }
    break_off(id);
    for (std::size_t depth = 0; depth < frames.size(); ++depth) {
        if (definitions.has_work) {
            state.annex(id).batches[depth] = frames[depth].batch;
        }
        if (depth + 1 < frames.size()) {
            state.annex(id).paused[depth] = frames[depth].frame;
        }
        // An interrupt meanwhile has written over the decision behind it.
        if (Decision* record = journal_.record(id, depth); record != nullptr && record->time > frames[depth].since) {
            record->begin(state.now(), Cause::unrecorded);
        }
    }
    state.people[id].depth = static_cast<std::uint8_t>(frames.size() - 1);
    std::optional<Progress> progress = take_up(id, frames.back().frame, resumes);
    progress = progress ? progress : resume(id, resumes);
    proceed(id, progress.value_or(Progress::finished));
}

bool Executor::head_for(PersonId id, PlaceId place) {
    break_off(id);
    const Random random(definitions.seed, Purpose::standing, id.index, state.people[id].draws++);
    return walk(id, spread_over(place, random), std::nullopt) != Progress::failed;
}

ActivityId Executor::own_way(PersonId id, ActivityId activity) const {
    const std::vector<Option>& options = definitions.cohorts[state.people[id].cohort].options;
    const auto own = std::ranges::find_if(options, [&](const Option& option) {
        return !option.only_called && definitions.activities[option.activity].base == activity;
    });
    return own == options.end() ? activity : own->activity;
}

void Executor::start_ordered(PersonId id, ActivityId activity) {
    break_off(id);
    Person& person = state.people[id];
    const Cohort& cohort = definitions.cohorts[person.cohort];
    const auto offer = std::ranges::find_if(cohort.offers, [&](const Cohort::Offer& each) {
        return definitions.activities[cohort.options[each.option].activity].base == activity &&
               definitions.map.is_among(definitions.objects[each.object].at, person.at.place);
    });
    const bool offered = offer != cohort.offers.end();
    person.top = {};
    person.top.activity = offered ? cohort.options[offer->option].activity : own_way(id, activity);
    person.top.flags.set(FrameFlag::ordered);
    tally(person, Tallied::started);
    raise(EventKind::activity_started, id);
    if (!offered || definitions.activities[person.top.activity].gathers) {
        proceed(id, begin_stage(id));
        return;
    }
    const Reach here{person.at.place, 0};
    const SlotName slot = definitions.activities[person.top.activity].target.slot;
    const bool admitted = Survey(view, id).admits(here, true, slot) == Refusal::none;
    proceed(id, admitted ? set_out(id, here, true, slot) : Progress::failed);
}

} // namespace populace
