// Caches what the schedules and the environment allow at present: which places are open, and which options (an
// archetype's activities) may start. Each answer is kept until the time at which it can next change. The world
// refreshes the opening hours at every tick, and an archetype's `Outlook` is refreshed when one of its people is
// brought up to date. A "steady" expression reads only the environment and traits, so one value serves a whole
// archetype.

#include "sim/availability_cache.hpp"

namespace populace::inline sim {

AvailabilityCache::AvailabilityCache(const Content& content, const Map& map)
    : content_(&content), map_(&map), hours_(content.schedules.size(), {true, GameTime{}}),
      last_closings_(map.kinds.size()), outlooks_(content.archetypes.size()) {
    Table<ScheduleId, std::uint8_t> seen(content.schedules.size());
    const auto follow = [&](ScheduleId hours) {
        if (std::exchange(seen[hours], 1) == 0) {
            place_schedules_.push_back(hours);
        }
    };
    std::ranges::for_each(map.admissions, follow, &Admission::hours);
    for (const Door& door : map.doors) {
        if (door.lock) {
            follow(door.lock->hours);
        }
    }
    for (const Terrain& terrain : map.terrains) {
        if (terrain.lock) {
            follow(terrain.lock->hours);
        }
    }
    Table<ScheduleId, KindId> last_kinds(content.schedules.size());
    for (const KindId kind : map.kinds.ids()) {
        for (const PlaceId place : map.kinds[kind].places) {
            if (const ScheduleId hours = map.admissions[place].hours; std::exchange(last_kinds[hours], kind) != kind) {
                kind_schedules_.emplace_back(kind, hours);
            }
        }
    }
    for (const ArchetypeId id : content.archetypes.ids()) {
        outlooks_[id].deadlines.resize(content.archetypes[id].options.size());
        outlooks_[id].open_options.reserve(content, content.archetypes[id]);
        outlooks_[id].votes.resize(content.archetypes[id].options.size());
    }
}

void AvailabilityCache::refresh_hours(GameTime now) {
    if (now < hours_change_) {
        return;
    }
    hours_change_ = GameTime::never();
    for (const ScheduleId schedule : place_schedules_) {
        if (hours_[schedule].until <= now) {
            hours_[schedule] = content_->schedules[schedule].at(now);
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

/// Rebuilds whichever parts of the archetype's outlook have expired, and then its packed list of open options.
void AvailabilityCache::renew(ArchetypeId id, const State& state) {
    Outlook& outlook = outlooks_[id];
    if (state.now() >= outlook.valid_until) {
        rebuild(id, state.now());
    }
    if (state.now() >= outlook.steady_until) {
        evaluate_steady(id, state);
    }
    if (const Archetype& archetype = content_->archetypes[id];
        archetype.chooser == Chooser::voters || archetype.chooser == Chooser::host) {
        outlook.open_options.list(*content_, *map_, archetype, outlook);
    }
}

/// Works out the part of the outlook that depends on the clock: the day, the open windows and the daily deadlines.
void AvailabilityCache::rebuild(ArchetypeId id, GameTime now) {
    const Archetype& archetype = content_->archetypes[id];
    Outlook& outlook = outlooks_[id];
    // The archetype's day turns at `day_starts` plus its shift. Adding a day keeps the count positive.
    const Seconds since_first_turn = now.count + day - wrap(content_->day_starts + archetype.shift, day);
    outlook.day = static_cast<std::uint16_t>(since_first_turn / day);
    outlook.day_ends = now + (day - (since_first_turn % day));
    outlook.valid_until = outlook.day_ends;
    outlook.open = 0;
    outlook.goes_to_work = false;
    for (std::size_t i = 0; i < archetype.options.size(); ++i) {
        const Schedule::Status status = window_of(*content_, *map_, archetype.options[i]).at(now);
        if (status.open) {
            const Activity& activity = content_->activities[archetype.options[i].activity];
            outlook.open |= bit(i);
            outlook.goes_to_work = outlook.goes_to_work || activity.target.goal == Goal::work;
        }
        outlook.valid_until = std::min(outlook.valid_until, status.until);
    }
    for (const std::uint8_t i : archetype.minimums) {
        const Schedule& window = window_of(*content_, *map_, archetype.options[i]);
        outlook.deadlines[i] = window.last_closing(now, outlook.day_ends).value_or(GameTime{});
    }
}

/// Evaluates the steady conditions and votes, which then hold until the next environment tick.
void AvailabilityCache::evaluate_steady(ArchetypeId id, const State& state) {
    const Archetype& archetype = content_->archetypes[id];
    Outlook& outlook = outlooks_[id];
    WorldFacts facts(*content_, *map_, state);
    facts.traits = content_->trait_sets[archetype.trait_set].traits;
    outlook.steady_until = state.environment.next_tick;
    outlook.unwanted = 0;
    for (std::size_t i = 0; i < archetype.options.size(); ++i) {
        const Activity& activity = content_->activities[archetype.options[i].activity];
        outlook.unwanted |= is_steady(activity.when) && !activity.when.holds(facts) ? bit(i) : 0;
        outlook.votes[i] = is_steady(activity.vote) ? static_cast<float>(activity.vote.value(facts)) : 0;
    }
}

} // namespace populace::inline sim
