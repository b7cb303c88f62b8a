#include "activity/agenda.hpp"

namespace populace {

Agenda::Agenda(const Definitions& definitions)
    : definitions_(&definitions), hours_(definitions.schedules.size(), {true, GameTime{}}),
      last_closings_(definitions.map.kinds.size()), outlooks_(definitions.cohorts.size()) {
    Table<ScheduleId, std::uint8_t> seen(definitions.schedules.size());
    const auto follow = [&](ScheduleId hours) {
        if (std::exchange(seen[hours], 1) == 0) {
            place_schedules_.push_back(hours);
        }
    };
    std::ranges::for_each(definitions.map.admissions, follow, &Admission::hours);
    for (const Door& door : definitions.map.doors) {
        if (door.lock) {
            follow(door.lock->hours);
        }
    }
    Table<ScheduleId, KindId> last_kinds(definitions.schedules.size());
    for (const KindId kind : definitions.map.kinds.ids()) {
        for (const PlaceId place : definitions.map.kinds[kind].places) {
            if (const ScheduleId hours = definitions.map.admissions[place].hours;
                std::exchange(last_kinds[hours], kind) != kind) {
                kind_schedules_.emplace_back(kind, hours);
            }
        }
    }
    for (const CohortId id : definitions.cohorts.ids()) {
        outlooks_[id].deadlines.resize(definitions.cohorts[id].options.size());
        outlooks_[id].prospects.reserve(definitions, definitions.cohorts[id]);
        outlooks_[id].votes.resize(definitions.cohorts[id].options.size());
    }
}

void Agenda::refresh_hours(GameTime now) {
    if (now < hours_change_) {
        return;
    }
    hours_change_ = GameTime::never();
    for (const ScheduleId schedule : place_schedules_) {
        if (hours_[schedule].until <= now) {
            hours_[schedule] = definitions_->schedules[schedule].at(now);
        }
        hours_change_ = std::min(hours_change_, hours_[schedule].until);
    }
    std::ranges::fill(last_closings_, GameTime{});
    for (const auto& [kind, schedule] : kind_schedules_) {
        if (schedule == any_time) {
            last_closings_[kind] = GameTime::never();
        } else if (hours_[schedule].open) {
            last_closings_[kind] = std::max(last_closings_[kind], hours_[schedule].until);
        }
    }
}

void Agenda::renew(CohortId id, const State& state) {
    Outlook& outlook = outlooks_[id];
    if (state.now() >= outlook.valid_until) {
        rebuild(id, state.now());
    }
    if (state.now() >= outlook.steady_until) {
        evaluate_steady(id, state);
    }
    if (const Cohort& cohort = definitions_->cohorts[id];
        cohort.chooser == Chooser::voters || cohort.chooser == Chooser::host) {
        outlook.prospects.list(*definitions_, cohort, outlook);
    }
}

void Agenda::rebuild(CohortId id, GameTime now) {
    const Cohort& cohort = definitions_->cohorts[id];
    Outlook& outlook = outlooks_[id];
    const Seconds since_first_turn = now.count + day - wrap(definitions_->day_starts + cohort.shift, day);
    outlook.day = static_cast<std::uint16_t>(since_first_turn / day);
    outlook.day_ends = now + (day - (since_first_turn % day));
    outlook.valid_until = outlook.day_ends;
    outlook.open = 0;
    outlook.goes_to_work = false;
    for (std::size_t i = 0; i < cohort.options.size(); ++i) {
        const Schedule::Status status = definitions_->schedules[cohort.options[i].window].at(now);
        if (status.open) {
            const Activity& activity = definitions_->activities[cohort.options[i].activity];
            outlook.open |= bit(i);
            outlook.goes_to_work = outlook.goes_to_work || activity.target.goal == Goal::work;
        }
        outlook.valid_until = std::min(outlook.valid_until, status.until);
    }
    for (const std::uint8_t i : cohort.minimums) {
        const Schedule& window = definitions_->schedules[cohort.options[i].window];
        outlook.deadlines[i] = window.last_closing(now, outlook.day_ends).value_or(GameTime{});
    }
}

void Agenda::evaluate_steady(CohortId id, const State& state) {
    const Cohort& cohort = definitions_->cohorts[id];
    Outlook& outlook = outlooks_[id];
    WorldFacts facts(*definitions_, state);
    facts.traits = definitions_->natures[cohort.nature].traits;
    outlook.steady_until = state.environment.next_tick;
    outlook.unwanted = 0;
    for (std::size_t i = 0; i < cohort.options.size(); ++i) {
        const Activity& activity = definitions_->activities[cohort.options[i].activity];
        outlook.unwanted |= is_steady(activity.when) && !activity.when.holds(facts) ? bit(i) : 0;
        outlook.votes[i] = is_steady(activity.vote) ? static_cast<float>(activity.vote.value(facts)) : 0;
    }
}

} // namespace populace
