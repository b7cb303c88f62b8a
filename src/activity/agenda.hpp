#pragma once

#include "state/state.hpp"

namespace populace {

/// What the clock allows one cohort at present.
struct Outlook {
    GameTime valid_until;
    std::uint64_t open = 0; ///< One bit for each option whose window is open.
    std::uint16_t day = 0;  ///< Their day, for daily counts.
    GameTime day_ends;
    /// By option, for those with a minimum: when today's last chance to start passes. 0 if it has.
    std::vector<GameTime> deadlines;
};

/// Answers from schedules, kept until they next change. A cache: it holds nothing that the clock does not imply.
class Agenda {
public:
    explicit Agenda(const Definitions& definitions);

    void refresh_hours(GameTime now);
    void refresh(CohortId cohort, GameTime now) {
        if (now >= outlooks_[cohort].valid_until) {
            rebuild(cohort, now);
        }
    }

    /// For the hours of a place.
    const Schedule::Status& hours(ScheduleId schedule) const { return hours_[schedule]; }
    const Outlook& outlook(CohortId cohort) const { return outlooks_[cohort]; }

private:
    void rebuild(CohortId id, GameTime now);

    const Definitions* definitions_;
    std::vector<ScheduleId> place_schedules_;
    Table<ScheduleId, Schedule::Status> hours_;
    GameTime hours_change_;
    Table<CohortId, Outlook> outlooks_;
};

} // namespace populace
