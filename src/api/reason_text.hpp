// Phrases about places and times, which the explanations of decisions, failures and rules share.

#pragma once

#include "model/content.hpp"
#include "model/failure.hpp"
#include "sim/decision.hpp"

namespace populace::api {

/// Returns a phrase for where an activity takes place, such as "their home" or "each tavern nearby".
std::string places_for(const Map& map, const Target& target);
/// Returns a phrase that says that the target has no place, such as "they have no home".
std::string nowhere_for(const Map& map, const Target& target);
/// Returns the time of day, such as "08:30".
std::string clock_text(GameTime time);
/// Returns when a closed schedule next opens, such as " until 08:00", or an empty string if it never does. The day is
/// included if the wait is a day or more.
std::string until_open(const Schedule& schedule, GameTime time);
/// Returns why none of the target's places would do, such as "the mill is out of reach", or an empty string if the
/// cause does not lie in a place.
std::string objection_text(const Content& content, const Map& map, FailureCause cause, const Target& target);
/// Returns why an option was ruled out at that time, or an empty string if it was allowed. `need` is the one that
/// `lowest_need` set out to raise.
std::string refusal_text(const Content& content, const Map& map, const Candidate& candidate, const Option& option,
                         GameTime time, std::size_t need);
/// Returns a day and a time, such as "day 2 08:30".
std::string moment_text(GameTime time);

} // namespace populace::api
