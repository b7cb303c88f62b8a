#include "content/reading.hpp"
#include "core/text.hpp"

namespace populace {
namespace {

constexpr std::string_view announced_to_people =
    "a person is woken only by what announces a change, so this may read world. (but not world.hour), cycles., "
    "traits., self., items., tags. and the variables of the world and the person; for a time of day use hours, "
    "and for a need use below = { NEED = -0.5 }";

/// Without `at` or `on`, a rule is for people if its condition speaks of one.
Owner owner_of(const Reading& reading, Fields& keys) {
    if (keys["on"] || keys["below"]) {
        return Owner::person;
    }
    Report ignored;
    const Expression when = Field(keys["when"].raw(), ignored)
                                .expression(1, reading.vocabulary, {Type::condition, UINT32_MAX, ""}, any_number);
    const bool personal = (when.reads & sources(Source::self, Source::traits, Source::exposure, Source::needs)) != 0;
    if (keys["at"]) {
        return Owner::place;
    }
    return personal ? Owner::person : Owner::world;
}

void read_people_of(Reading& reading, Fields& keys, Rule& rule) {
    rule.people = reading.audience(keys["on"]);
    if (const Field at = keys["at"]) {
        at.fail_at_key(R"(a rule is for people or for places; remove "at", or "on" and "below")");
    }
    rule.column = reading.out.personal_rules++;
    if (rule.column == limits::personal_rules) {
        reading.report.error(rule.where, cat("at most ", limits::personal_rules, " rules are for people; join some"));
    }
    reading.out.has_thresholds = reading.out.has_thresholds || !rule.below.empty();
}

Rule read_rule(Reading& reading, const Field& entry) {
    Fields keys(entry);
    Rule rule;
    rule.name = entry.key();
    rule.where = entry.key_where();
    rule.again_after = 0;
    rule.owner = owner_of(reading, keys);
    std::uint32_t readable = person_sources;
    if (rule.owner == Owner::person) {
        read_trigger(reading, keys, rule);
        // Unlike an interrupt, it has no index of who meets it, so each person has to look.
        rule.personal = true;
        read_people_of(reading, keys, rule);
    } else {
        readable = world_sources | (rule.owner == Owner::place ? sources(Source::place) : 0);
        const Usage usage{Type::condition, readable, R"(this rule has no person, and a place only with at = "PLACE")"};
        rule.when = keys["when"].expression(1, reading.vocabulary, usage, any_number);
        rule.again_after = keys["again_after"].seconds(0);
        rule.at = reading.site(keys["at"]);
    }
    rule.hours = reading.hours(keys["hours"], any_time);
    rule.chance = keys["chance"].number(1, {0, 1});
    rule.every = keys["every"].seconds(0, rule.owner == Owner::person ? 1 : minute);
    rule.once = keys["once"].flag(false);
    rule.deeds = read_deeds(reading, keys, rule.owner, readable);
    rule.force = read_force(reading, keys["forces"], rule.owner == Owner::person);
    if (!rule.deeds.any && !rule.force) {
        rule.deeds.story = reading.out.stories.size();
        reading.out.stories.push_back(rule.name);
    }
    keys.finish();
    return rule;
}

Cue read_cue(Reading& reading, const Field& entry) {
    Fields keys(entry);
    Cue cue;
    cue.name = entry.key();
    cue.when = reading.condition(keys["when"]);
    cue.every = keys["every"].seconds(cue.every, minute);
    cue.chance = keys["chance"].number(1, {0, 1});
    cue.animation = keys["animation"].text(cue.name);
    for (const Field& line : keys["say"].list(limits::definitions)) {
        cue.lines.push_back(line.text());
    }
    keys.finish();
    return cue;
}

} // namespace

void read_trigger(Reading& reading, Fields& keys, Trigger& trigger) {
    const Field when = keys["when"];
    const Usage usage{Type::condition, announced_sources | sources(Source::self), announced_to_people};
    trigger.when = when.expression(1, reading.vocabulary, usage, any_number);
    trigger.personal = reads(trigger.when, Source::self);
    std::string crossings;
    for (const Field& entry : keys["below"].entries(limits::needs)) {
        if (const auto need = entry.key_choice(reading.needs, "need")) {
            const double level = entry.number(0, {-1, 1});
            trigger.below.push_back({*need, to_level(level)});
            crossings += cat(crossings.empty() ? "" : " or ", entry.key(), " is under ", level);
        }
    }
    trigger.text = cat(trigger.when.text, when && !crossings.empty() ? ", and " : "", crossings);
    trigger.again_after = keys["again_after"].seconds(trigger.again_after, 1);
}

void read_rules(Reading& reading) {
    for (const Field& entry : reading.root["rules"].entries(limits::definitions)) {
        reading.out.rules.push_back(read_rule(reading, entry));
    }
    for (const Field& entry : reading.root["cues"].entries(limits::influences)) {
        reading.out.cues.push_back(read_cue(reading, entry));
    }
}

} // namespace populace
