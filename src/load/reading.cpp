// Readers for the kinds of value that many sections of the world files share: hours, rates, conditions, triggers, and
// references to places, people and activities. The loader and the features call them through `Reading`, which holds the
// state of one load. Each reports a bad value and returns a fallback, so that the load goes on.

#include "load/reading.hpp"

#include <iterator>

namespace populace::load {
namespace {

/// These two explain why an expression may not read a name. Rates and triggers are not polled. They are worked out
/// again only when a change is announced, so they cannot read what changes all the time, such as the hour.
constexpr std::string_view announced_only =
    "this is worked out only when something announces a change, so it may read world. (but not world.hour), "
    "cycles., traits., the world's vars., self.sheltered and self.walking; for a time of day use a cycle, and for a "
    "need use "
    "interrupt.below";

constexpr std::string_view announced_to_people =
    "a person is woken only by what announces a change, so this may read world. (but not world.hour), cycles., "
    "traits., self., items., tags. and the variables of the world and the person; for a time of day use hours, "
    "and for a need use below = { NEED = -0.5 }";

} // namespace

std::int64_t play_ticks(const toml::Field& field, std::int64_t fallback) {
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

std::string hours_as_written(const toml::Field& hours) {
    std::string text;
    for (const toml::Field& part : hours.list(limits::options)) {
        text += cat(text.empty() ? "" : "; ", part.is(toml::Value::Type::text) ? part.text() : "");
    }
    return text;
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

ScheduleId Reading::hours(const toml::Field& field, ScheduleId fallback) {
    const std::optional<Schedule> schedule = field.schedule(calendar);
    return schedule ? intern(*schedule, field.where()) : fallback;
}

Expression Reading::rate(const toml::Field& field) const {
    return field.expression(0, vocabulary, {Type::number, announced_sources, announced_only},
                            {-limits::rate, limits::rate});
}

std::vector<Effect> Reading::effects(const toml::Field& table) const {
    std::vector<Effect> result;
    for (const toml::Field& entry : table.entries(limits::needs)) {
        if (const auto need = entry.key_choice(needs, "need")) {
            result.push_back({*need, rate(entry)});
        }
    }
    return result;
}

Target Reading::target(const toml::Field& field) {
    if (field.is(toml::Value::Type::list)) {
        std::vector<Target> all;
        for (const toml::Field& item : field.list(limits::stages)) {
            if (item.is(toml::Value::Type::list)) {
                item.fail(R"(a list of places holds names, like ["inn", "home"])");
            } else {
                all.push_back(target(item));
            }
        }
        if (field.raw()->items.empty()) {
            field.fail("this list needs at least one place");
        }
        if (all.size() < 2) {
            return all.empty() ? Target{} : all.front();
        }
        map.target_lists.push_back(std::move(all));
        return {
            Goal::first_of, {}, ordinary, {}, false, false, static_cast<std::uint32_t>(map.target_lists.size() - 1)};
    }
    const std::string name = field.is(toml::Value::Type::text) ? field.text() : "";
    if (const std::string word = lower_case(name); word == "home" || word == "work") {
        return {word == "home" ? Goal::home : Goal::work, {}};
    }
    // A kind wins over a place of the same name.
    if (const auto place = places.find(name); place != places.end() && !find_name(name, kinds)) {
        return {Goal::place, {}, ordinary, place->second};
    }
    std::vector<std::string> known = kinds;
    known.insert(known.end(), {"home", "work"});
    const std::size_t first_place = known.size();
    // There may be very many places, so list them only to match another letter case or to suggest a name.
    if (!find_name(name, kinds) && !report.full()) {
        const std::vector<std::string> all = names_of(map.places);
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
    map.kinds[kind].sought = true;
    return {kind == map.shelter ? Goal::shelter : Goal::kind, kind};
}

Target Reading::site(const toml::Field& field) {
    // `target` marks a kind as `sought`, which has the navigator list its nearest places. Whoever is sent to a site is
    // told which place to go to, so that mark is put back as it was.
    const std::optional<std::size_t> kind =
        field.is(toml::Value::Type::text) ? find_name(field.text(), kinds) : std::nullopt;
    const bool sought = kind && map.kinds[KindId(*kind)].sought;
    const Target found = field ? target(field) : Target{};
    if (found.kind) {
        map.kinds[found.kind].sought = sought;
    }
    if (found.goal == Goal::first_of) {
        field.fail("this takes one place or one kind; write an entry for each, which \"extends\" the first, or "
                   R"(give these places a kind in common, as in kind = ["inn", "noisy"])");
        return {};
    }
    if (found.goal != Goal::here && found.goal != Goal::kind && found.goal != Goal::place) {
        field.fail("this is not any one person's; name a place, or a kind to mean each place of it");
        return {};
    }
    return found;
}

std::vector<ArchetypeId> Reading::archetypes(const toml::Field& field) {
    std::vector<ArchetypeId> all;
    std::set<ArchetypeId> seen;
    for (const toml::Field& item : field.list(limits::archetypes)) {
        auto found = item.is(toml::Value::Type::text) ? members.find(item.text()) : members.end();
        if (found == members.end() && !report.full()) {
            std::vector<std::string> known;
            known.reserve(members.size());
            for (const auto& [name, entries] : members) {
                known.push_back(name);
            }
            const auto position = item.choice(known, "people, role or family called");
            if (position) {
                found = members.find(known[*position]);
            }
        }
        if (found != members.end()) {
            std::ranges::copy_if(found->second, std::back_inserter(all),
                                 [&seen](ArchetypeId id) { return seen.insert(id).second; });
        }
    }
    return all;
}

std::optional<std::vector<ArchetypeId>> Reading::audience(const toml::Field& field) {
    if (!field || (field.is(toml::Value::Type::text) && lower_case(field.text()) == "everyone")) {
        return std::nullopt;
    }
    std::vector<ArchetypeId> all = archetypes(field);
    std::ranges::sort(all);
    return all;
}

ArchetypeId Reading::entry_of_people(const toml::Field& field) {
    const toml::Field people = root["people"];
    const bool listed = field && people.is(toml::Value::Type::table);
    for (const toml::Value& entry : listed ? std::span(people.raw()->items) : std::span<const toml::Value>{}) {
        const toml::Value* name = entry.is_table() ? entry.find("name") : nullptr;
        if (name != nullptr && field.is(toml::Value::Type::text) && name->text == field.raw()->text &&
            !find_name(name->text, people.raw()->keys())) {
            field.fail(cat("people are named by their key here; write ", in_quotes(entry.key)));
            return {};
        }
    }
    return ArchetypeId(
        field.choice(listed ? people.raw()->keys() : std::vector<std::string>{}, "entry in [people] called")
            .value_or(ArchetypeId::none));
}

std::vector<KindId> read_kinds(const Reading& reading, const toml::Field& field) {
    std::vector<KindId> kinds;
    for (const toml::Field& item : field.list(limits::options)) {
        if (const auto kind = item.choice(reading.kinds, "kind of place")) {
            kinds.emplace_back(*kind);
        }
    }
    return kinds;
}

std::optional<ActivityId> Reading::activity(const toml::Field& field) const {
    const std::optional<std::size_t> position = field.choice(activities, "activity");
    return position ? std::optional(ActivityId(*position)) : std::nullopt;
}

Expression Reading::condition(const toml::Field& field, double fallback) const {
    return field.expression(fallback, vocabulary, {Type::condition, person_sources, no_partner}, any_number);
}

Expression Reading::announced_condition(const toml::Field& field) const {
    return field.expression(1, vocabulary, {Type::condition, announced_sources, announced_only}, any_number);
}

void read_trigger(Reading& reading, toml::Fields& keys, Trigger& trigger) {
    const toml::Field when = keys["when"];
    const Usage usage{Type::condition, announced_sources | sources(Source::self), announced_to_people};
    trigger.when = when.expression(1, reading.vocabulary, usage, any_number);
    trigger.personal = reads(trigger.when, Source::self);
    std::string crossings;
    for (const toml::Field& entry : keys["below"].entries(limits::needs)) {
        if (const auto need = entry.key_choice(reading.needs, "need")) {
            const double level = entry.number(0, {-1, 1});
            trigger.below.push_back({*need, to_level(level)});
            crossings += cat(crossings.empty() ? "" : " or ", entry.key(), " is under ", level);
        }
    }
    trigger.text = cat(trigger.when.text, when && !crossings.empty() ? ", and " : "", crossings);
    trigger.again_after = keys["again_after"].seconds(trigger.again_after, 1);
}

toml::Value site_or_name(const toml::Field& entry, toml::Fields& keys) {
    if (const toml::Field at = keys["at"]) {
        return *at.raw();
    }
    toml::Value name;
    name.type = toml::Value::Type::text;
    name.key = "at";
    name.text = entry.key();
    name.where = name.key_where = entry.key_where();
    return name;
}

std::optional<std::size_t> Reading::go_word(const toml::Field& go, std::span<const std::string> words) const {
    const std::string name = go.is(toml::Value::Type::text) ? go.text() : "";
    return find_name(name, kinds) || places.contains(name) ? std::nullopt : find_name(name, words);
}

} // namespace populace::load
