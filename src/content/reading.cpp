#include "content/reading.hpp"

#include "core/text.hpp"

#include <set>

namespace populace {
namespace {

constexpr std::string_view announced_only =
    "this is worked out only when something announces a change, so it may read world. (but not world.hour), "
    "cycles., traits., the world's vars., self.sheltered and self.walking; for a time of day use a cycle, and for a "
    "need use "
    "interrupt.below";

} // namespace

std::int64_t play_ticks(const Field& field, std::int64_t fallback) {
    if (!field) {
        field.noted(static_cast<double>(fallback) / play_ticks_per_second);
        return fallback;
    }
    const double seconds = field.duration().seconds;
    if (seconds > hour) {
        field.fail(cat(in_quotes(field.key()), R"( is at most "1h play")"));
    }
    return static_cast<std::int64_t>(std::ceil(seconds * play_ticks_per_second));
}

ScheduleId Reading::intern(const Schedule& schedule, Where where) {
    if (const auto found = schedules.find(schedule); found != schedules.end()) {
        return found->second;
    }
    if (ranges += schedule.size(); schedules.size() == limits::schedules || ranges > limits::ranges) {
        report.error(where, cat("a world has at most ", limits::schedules, " different sets of hours, with ",
                                limits::ranges, " ranges in all; share some"));
        return any_time;
    }
    return schedules[schedule] = out.schedules.add(schedule);
}

ScheduleId Reading::hours(const Field& field, ScheduleId fallback) {
    const std::optional<Schedule> schedule = field.schedule(calendar);
    return schedule ? intern(*schedule, field.where()) : fallback;
}

Expression Reading::rate(const Field& field) const {
    return field.expression(0, vocabulary, {Type::number, announced_sources, announced_only},
                            {-limits::rate, limits::rate});
}

std::vector<Effect> Reading::effects(const Field& table) const {
    std::vector<Effect> result;
    for (const Field& entry : table.entries(limits::needs)) {
        if (const auto need = entry.key_choice(needs, "need")) {
            result.push_back({*need, rate(entry)});
        }
    }
    return result;
}

Target Reading::target(const Field& field) {
    const std::string name = field.is(Value::Type::text) ? field.text() : "";
    if (const std::string word = lower_case(name); word == "home" || word == "work") {
        return {word == "home" ? Goal::home : Goal::work, {}};
    }
    if (const auto place = places.find(name); place != places.end() && !find_name(name, kinds)) {
        return {Goal::place, {}, ordinary, place->second};
    }
    std::vector<std::string> known = kinds;
    known.insert(known.end(), {"home", "work"});
    const std::size_t first_place = known.size();
    if (!find_name(name, kinds) && !report.full()) {
        const std::vector<std::string> all = names_of(out.map.places);
        known.insert(known.end(), all.begin(), all.end());
    }
    const auto position = field.choice(known, "place of kind");
    if (!position) {
        return {};
    }
    if (*position >= first_place) {
        return {Goal::place, {}, ordinary, PlaceId(*position - first_place)};
    }
    const KindId kind(*position);
    out.map.kinds[kind].sought = true;
    return {kind == out.map.shelter ? Goal::shelter : Goal::kind, kind};
}

Target Reading::site(const Field& field) {
    // Whoever is sent to a site is told which place, so nobody has to search for the nearest.
    const std::optional<std::size_t> kind = field.is(Value::Type::text) ? find_name(field.text(), kinds) : std::nullopt;
    const bool sought = kind && out.map.kinds[KindId(*kind)].sought;
    const Target found = field ? target(field) : Target{};
    if (found.kind) {
        out.map.kinds[found.kind].sought = sought;
    }
    if (found.goal != Goal::here && found.goal != Goal::kind && found.goal != Goal::place) {
        field.fail("this is not any one person's; name a place, or a kind to mean each place of it");
        return {};
    }
    return found;
}

std::vector<CohortId> Reading::cohorts(const Field& field) {
    std::vector<CohortId> all;
    std::set<CohortId> seen;
    for (const Field& item : field.list(limits::cohorts)) {
        auto found = item.is(Value::Type::text) ? members.find(item.text()) : members.end();
        if (found == members.end() && !report.full()) {
            std::vector<std::string> known;
            known.reserve(members.size());
            for (const auto& [name, entries] : members) {
                known.push_back(name);
            }
            const auto position = item.choice(known, "people, role or family called");
            found = position ? members.find(known[*position]) : found;
        }
        if (found != members.end()) {
            std::ranges::copy_if(found->second, std::back_inserter(all),
                                 [&seen](CohortId id) { return seen.insert(id).second; });
        }
    }
    return all;
}

std::optional<std::vector<CohortId>> Reading::audience(const Field& field) {
    if (!field || (field.is(Value::Type::text) && lower_case(field.text()) == "everyone")) {
        return std::nullopt;
    }
    std::vector<CohortId> all = cohorts(field);
    std::ranges::sort(all);
    return all;
}

CohortId Reading::entry_of_people(const Field& field) {
    const Field people = root["people"];
    const bool listed = field && people.is(Value::Type::table);
    return CohortId(field.choice(listed ? people.raw()->keys() : std::vector<std::string>{}, "entry in [people] called")
                        .value_or(CohortId::none));
}

std::vector<KindId> read_kinds(const Reading& reading, const Field& field) {
    std::vector<KindId> kinds;
    for (const Field& item : field.list(limits::options)) {
        if (const auto kind = item.choice(reading.kinds, "kind of place")) {
            kinds.emplace_back(*kind);
        }
    }
    return kinds;
}

std::optional<ActivityId> Reading::activity(const Field& field) const {
    const std::optional<std::size_t> position = field.choice(activities, "activity");
    return position ? std::optional(ActivityId(*position)) : std::nullopt;
}

Expression Reading::condition(const Field& field, double fallback) const {
    return field.expression(fallback, vocabulary, {Type::condition, person_sources, no_partner}, any_number);
}

Expression Reading::standing_rule(const Field& field) const {
    return field.expression(1, vocabulary, {Type::condition, announced_sources, announced_only}, any_number);
}

} // namespace populace
