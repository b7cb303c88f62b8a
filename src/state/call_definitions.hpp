#pragma once

#include "state/map_definitions.hpp"

/// Schedules, appointments, posts and forcing: the ways in which someone is called to an activity.
namespace populace {

/// Among calls of the same priority, a later kind outranks an earlier one.
enum class CallKind : std::uint8_t { none, forced, schedule, post, appointment };

/// An entry of someone's schedule, or an appointment.
struct Engagement {
    CallKind kind = CallKind::schedule;
    std::uint8_t option = 0;
    bool once = false; ///< Its hours are single times, at each of which the activity runs once.
    ScheduleId hours;
    Expression when{1};
    std::string text; ///< Its hours as written.
};

/// Whom an activity or a rule draws in.
struct Force {
    enum class Circle : std::uint8_t { listed, family, household, colleagues };

    ActivityId activity;
    Circle circle = Circle::family;
    std::vector<CohortId> listed;
    Expression with{1};
};

struct Post {
    std::string name;
    Where where;
    std::uint64_t fingerprint = 0;
    Target at;
    ScheduleId hours = any_time;
    ScheduleId handovers; ///< None if each opening is one shift.
    std::uint32_t count = 1;
    std::vector<CohortId> staff; ///< In order.
    bool listed = false;         ///< Else the staff are those who work there.
    bool rota = false;
    bool opens = false;
    Seconds overtime = hour;
    Expression when{1};
};

} // namespace populace
