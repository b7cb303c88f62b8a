#pragma once

#include "model/facts.hpp"
#include "sim/open_options.hpp"

namespace populace::inline sim {

inline bool is_steady(const Expression& expression) {
    return (expression.reads & ~(environment_sources | sources(Source::traits))) == 0;
}

/// What the clock allows one archetype at present.
struct Outlook {
    GameTime valid_until;
    std::uint64_t open = 0;    ///< One bit for each option whose window is open.
    bool goes_to_work = false; ///< Whether any of those does.
    std::uint16_t day = 0;     ///< Their day, for daily counts.
    GameTime day_ends;
    /// By option, for those with a minimum: when today's last chance to start passes. 0 if it has.
    std::vector<GameTime> deadlines;

    /// Conditions and votes that read only the environment and traits are the same for all of them until this.
    GameTime steady_until;
    std::uint64_t unwanted = 0; ///< The options whose steady condition is false.
    std::vector<float> votes;   ///< By option; 0 where the vote is not steady.
    OpenOptions open_options;   ///< For those whom the voters choose for.
};

/// Answers from schedules, kept until they next change. A cache: it holds nothing that the state does not imply.
class AvailabilityCache {
public:
    AvailabilityCache(const Content& content, const Map& map);

    void refresh_hours(GameTime now);
    void refresh(ArchetypeId archetype, const State& state) {
        if (state.now() >= std::min(outlooks_[archetype].valid_until, outlooks_[archetype].steady_until)) {
            renew(archetype, state);
        }
    }

    /// For the hours of a place.
    const Schedule::Status& hours(ScheduleId schedule) const { return hours_[schedule]; }
    /// When any of those, or the hours of any lock, next change.
    GameTime hours_change() const { return hours_change_; }
    /// When the last of the kind's places that are open now will close; 0 if none is open.
    GameTime last_closing(KindId kind) const { return last_closings_[kind]; }
    const Outlook& outlook(ArchetypeId archetype) const { return outlooks_[archetype]; }

private:
    void renew(ArchetypeId id, const State& state);
    void rebuild(ArchetypeId id, GameTime now);
    void evaluate_steady(ArchetypeId id, const State& state);

    const Content* content_;
    const Map* map_;
    std::vector<ScheduleId> place_schedules_;
    Table<ScheduleId, Schedule::Status> hours_;
    GameTime hours_change_;
    std::vector<std::pair<KindId, ScheduleId>> kind_schedules_; ///< Each pair that some place has, once.
    Table<KindId, GameTime> last_closings_;
    Table<ArchetypeId, Outlook> outlooks_;
};

} // namespace populace::inline sim
