// Caches which places are open and which options may start, so that choosers need not read schedules for each person.
// An option is an activity as one archetype may do it, and its window is the times at which it may start.

#pragma once

#include "model/facts.hpp"
#include "sim/open_options.hpp"

namespace populace::inline sim {

/// Returns true if the expression reads only the environment and traits. Its value is then the same for a whole
/// archetype until the next environment tick.
inline bool is_steady(const Expression& expression) {
    return (expression.reads & ~(environment_sources | sources(Source::traits))) == 0;
}

/// What the clock and the environment allow the people of one archetype at present.
struct Outlook {
    GameTime valid_until;      ///< When a window next opens or closes, or the day ends.
    std::uint64_t open = 0;    ///< One bit for each option whose window is open.
    bool goes_to_work = false; ///< Whether any open option goes to the person's workplace.
    std::uint16_t day = 0;     ///< The number of the archetype's present day, for daily counts.
    GameTime day_ends;
    /// For each option that has a daily minimum: the time of today's last chance to start it, or 0 if that has passed.
    std::vector<GameTime> deadlines;

    /// When `unwanted` and `votes` expire. They cover only the expressions for which `is_steady` is true.
    GameTime steady_until;
    std::uint64_t unwanted = 0; ///< One bit for each option whose steady condition is false.
    std::vector<float> votes;   ///< By option; 0 where the vote is not steady.
    OpenOptions open_options;   ///< Filled only if the chooser is `voters` or `host`.
};

/// Keeps the answers of schedules until they next change. It holds nothing that cannot be worked out from the state.
class AvailabilityCache {
public:
    AvailabilityCache(const Content& content, const Map& map);

    /// Brings the opening hours of places and locks up to date. The world calls this at every tick.
    void refresh_hours(GameTime now);
    /// Brings the archetype's outlook up to date, if any of it has expired.
    void refresh(ArchetypeId archetype, const State& state) {
        if (state.now() >= std::min(outlooks_[archetype].valid_until, outlooks_[archetype].steady_until)) {
            renew(archetype, state);
        }
    }

    /// Call this when the map has changed, since the list of open options depends on its locks and its ground.
    void expire_outlooks() {
        for (Outlook& outlook : outlooks_) {
            outlook.valid_until = outlook.steady_until = {};
        }
    }

    /// Returns whether the opening hours of a place or a lock are open, and until when. Other schedules are not cached.
    const Schedule::Status& hours(ScheduleId schedule) const { return hours_[schedule]; }
    /// Returns the next time at which the hours of any place or lock change.
    GameTime hours_change() const { return hours_change_; }
    /// Returns the latest closing time among the kind's places that are open, or 0 if none is open.
    GameTime last_closing(KindId kind) const { return last_closings_[kind]; }
    const Outlook& outlook(ArchetypeId archetype) const { return outlooks_[archetype]; }

private:
    void renew(ArchetypeId id, const State& state);
    void rebuild(ArchetypeId id, GameTime now);
    void evaluate_steady(ArchetypeId id, const State& state);

    const Content* content_;
    const Map* map_;
    std::vector<ScheduleId> place_schedules_; ///< Each schedule that a place or a lock uses, once.
    Table<ScheduleId, Schedule::Status> hours_;
    GameTime hours_change_;
    std::vector<std::pair<KindId, ScheduleId>> kind_schedules_; ///< Each pair of kind and hours in use, once.
    Table<KindId, GameTime> last_closings_;
    Table<ArchetypeId, Outlook> outlooks_;
};

} // namespace populace::inline sim
