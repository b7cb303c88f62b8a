// Lists what is fixed in a person's future: orders, schedules, appointments, posts and summonses. The forecast plays a
// day out round these entries, and the profile tells the next of them.

#pragma once

#include "sim/view.hpp"

namespace populace::predict {

/// Why someone is expected to be somewhere. Of two diary entries whose activities have the same priority, the one with
/// the later basis wins.
enum class Basis : std::uint8_t {
    free_choice,
    best_time,
    minimum,
    duty,
    under_way, ///< They are doing it already.
    company,   ///< They go wherever their minder or their leader does.
    summons,
    schedule,
    post,
    appointment,
    order
};

/// Something that the person has to be at by `from`.
struct Entry {
    static constexpr Seconds endless = GameTime::never().count;

    Basis basis = Basis::schedule;
    ActivityId activity; ///< None for an order to hold, go or follow.
    PlaceId place;       ///< None for wherever the activity goes.
    Seconds from = 0;
    Seconds until = endless;
    bool once = false; ///< The activity runs once, rather than fill the time to `until`.
    /// The higher entry wins. Any order outranks any commitment.
    std::int64_t rank = 0;
    std::uint8_t option = Option::none;
    const Expression* when = nullptr;                  ///< A condition that must hold at the time, or null.
    const schedules::Engagement* engagement = nullptr; ///< If not null, the entry counts only while this applies.
    double chance = 1;                                 ///< Under 1 for a shift that may go to someone else.
    PersonId leader{};                                 ///< For an order to follow.
    bool is_under_way = false;                         ///< The person's present activity is for this entry.
};

/// Returns the entries that are not over, and that begin by `to`. Repeating hours that end before `from` are left out.
std::vector<Entry> diary_of(const View& view, PersonId id, Seconds from, Seconds to);

/// Returns the number of the archetype's day at that time, as `Person::day` counts them.
std::uint16_t day_number(const Content& content, const Archetype& archetype, Seconds time);

/// Returns the person's count for the option today. The stored counts are stale if their day has turned unnoticed.
DailyCount count_today(const View& view, PersonId id, const Option& option);

/// Returns the first diary entry, duty or daily minimum that lies ahead within a day, or nothing.
std::optional<Entry> next_due(const View& view, PersonId id);

} // namespace populace::predict
