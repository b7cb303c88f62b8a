// The timetable of people who are in the world only for some hours, such as the passengers of a ferry.

#pragma once

#include "core/ids.hpp"
#include "expr/expression.hpp"

namespace populace::visitors {

/// The key `visits` of a role or an entry of `[people]`.
struct Timetable {
    ScheduleId hours; ///< They arrive as these begin, and leave as they end.
    PlaceId via;      ///< Where they do both.
    Expression when{1};
    double chance = 1;
    std::string text;        ///< The hours as the files give them, for messages.
    std::uint8_t option = 0; ///< The position in `Archetype::options` of the activity by which they leave.
};

} // namespace populace::visitors
