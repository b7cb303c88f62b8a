#include "content/reading.hpp"

#include "core/text.hpp"

namespace populace {
namespace {

constexpr std::string_view announced_only =
    "this is worked out only when something announces a change, so it may read world. (but not world.hour), "
    "cycles., traits., self.sheltered and self.walking; for a time of day use a cycle, and for a need use "
    "interrupt.below";

} // namespace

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
        field.fail(cat(in_quotes(name), " is a place, but this takes a kind of place; did you mean ",
                       in_quotes(out.map.kinds[out.map.places[place->second].kind].name), "?"));
        return {};
    }
    std::vector<std::string> known = kinds;
    known.insert(known.end(), {"home", "work"});
    const auto position = field.choice(known, "place of kind");
    if (!position) {
        return {};
    }
    const KindId kind(*position);
    out.map.kinds[kind].sought = true;
    return {kind == out.map.shelter ? Goal::shelter : Goal::kind, kind};
}

Expression Reading::standing_rule(const Field& field) const {
    return field.expression(1, vocabulary, {Type::condition, announced_sources, announced_only}, any_number);
}

} // namespace populace
