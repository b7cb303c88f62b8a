#pragma once

#include "content/field.hpp"
#include "state/facts.hpp"

#include <map>

/// What the readers of the world's sections share. `read_definitions` calls them in the order declared here.
namespace populace {

struct Reading {
    Fields root;
    Report& report;
    Definitions& out;

    Calendar calendar{};
    Vocabulary vocabulary{};
    std::vector<std::string> needs{};
    std::vector<std::string> kinds{};
    std::vector<std::string> activities{};
    std::map<std::string, PlaceId, std::less<>> places{};
    std::vector<std::pair<PlaceId, Field>> owners{};
    std::map<Schedule, ScheduleId> schedules{};
    std::size_t ranges = 0; ///< In all of `schedules`.

    /// Equal schedules share one row.
    ScheduleId intern(const Schedule& schedule, Where where);
    ScheduleId hours(const Field& field, ScheduleId fallback);
    /// A change per game hour, which may follow the environment.
    Expression rate(const Field& field) const;
    /// `{ need = rate }`.
    std::vector<Effect> effects(const Field& table) const;
    /// "home", "work", "shelter" or a kind of place.
    Target target(const Field& field);

    /// A condition that must never be polled.
    Expression standing_rule(const Field& field) const;
};

constexpr Span any_number{-1e6, 1e6};
constexpr std::uint32_t announced_sources = environment_sources | sources(Source::exposure, Source::traits);
constexpr std::uint32_t person_sources =
    announced_sources | sources(Source::clock, Source::self, Source::needs, Source::place);

/// Only the names, so that the vocabulary can be made before any expression is read.
void name_climate(Reading& reading);
void name_needs(Reading& reading);
void name_people(Reading& reading);

void read_climate(Reading& reading);
void read_needs(Reading& reading);
void read_map(Reading& reading);
void read_activities(Reading& reading);
void read_people(Reading& reading);

} // namespace populace
