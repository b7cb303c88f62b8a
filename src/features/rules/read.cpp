// Reads `[rules]` from the world files. A rule does some deeds when its condition comes true. Its owner (the world,
// each of some places, or each person) is worked out first, since that decides which keys it may have and what its
// expressions may read.

#include "features/deeds/read.hpp"

#include "features/rules/module.hpp"
#include "features/schedules/read.hpp"

namespace populace::rules {
namespace {

/// Returns whom the rule is for. `on` or `below` makes it a rule for people, and `at` one for places. Without those, it
/// is for people if its `when` reads anything of a person, and otherwise for the world.
goods::Owner owner_of(const load::Reading& reading, toml::Fields& keys) {
    if (keys["on"] || keys["below"]) {
        return goods::Owner::person;
    }
    // This trial compilation only finds out what `when` reads. Any errors are reported when it is read for real.
    Report ignored;
    const Expression when = toml::Field(keys["when"].raw(), ignored)
                                .expression(1, reading.vocabulary, {Type::condition, UINT32_MAX, ""}, load::any_number);
    const bool personal = (when.reads & sources(Source::self, Source::traits, Source::exposure, Source::needs)) != 0;
    if (keys["at"]) {
        return goods::Owner::place;
    }
    return personal ? goods::Owner::person : goods::Owner::world;
}

/// Reads `on` for a rule for people, and gives the rule its column in `Rules::people`.
void read_people_of(load::Reading& reading, toml::Fields& keys, Rule& rule) {
    rule.people = reading.audience(keys["on"]);
    if (const toml::Field at = keys["at"]) {
        at.fail_at_key(R"(a rule is for people or for places; remove "at", or "on" and "below")");
    }
    rule.column = reading.out.personal_rules++;
    if (rule.column == limits::personal_rules) {
        reading.report.error(rule.where, cat("at most ", limits::personal_rules, " rules are for people; join some"));
    }
    reading.out.has_thresholds = reading.out.has_thresholds || !rule.below.empty();
}

Rule read_rule(load::Reading& reading, const toml::Field& entry) {
    toml::Fields keys(entry);
    Rule rule;
    rule.name = entry.key();
    rule.where = entry.key_where();
    rule.again_after = 0;
    rule.owner = owner_of(reading, keys);
    std::uint32_t readable = load::person_sources;
    if (rule.owner == goods::Owner::person) {
        load::read_trigger(reading, keys, rule);
        // Unlike an interrupt, a rule has no index of who meets its condition, so each person has to test it.
        rule.personal = true;
        read_people_of(reading, keys, rule);
    } else {
        readable =
            load::world_sources | (rule.owner == goods::Owner::place ? sources(Source::place, Source::village) : 0);
        const Usage usage{Type::condition, readable, R"(this rule has no person, and a place only with at = "PLACE")"};
        rule.when = keys["when"].expression(1, reading.vocabulary, usage, load::any_number);
        rule.again_after = keys["again_after"].seconds(0);
        rule.at = reading.site(keys["at"]);
    }
    rule.hours = reading.hours(keys["hours"], any_time);
    rule.chance = keys["chance"].number(1, {0, 1});
    rule.every = keys["every"].seconds(0, rule.owner == goods::Owner::person ? 1 : minute);
    rule.once = keys["once"].flag(false);
    rule.deeds = deeds::read_deeds(reading, keys, rule.owner, readable);
    rule.force = schedules::read_force(reading, keys["forces"], rule.owner == goods::Owner::person);
    // A rule that does nothing else raises a story event of its own name.
    if (!rule.deeds.any && !rule.force) {
        rule.deeds.story = reading.out.stories.size();
        reading.out.stories.push_back(rule.name);
    }
    keys.finish();
    return rule;
}

} // namespace

void read_rules(load::Reading& reading) {
    for (const toml::Field& entry : reading.root["rules"].entries(limits::content)) {
        reading.out.rules.push_back(read_rule(reading, entry));
    }
}

void list_personal_rules(load::Reading& reading) {
    Content& out = reading.out;
    for (std::size_t i = 0; i < out.rules.size(); ++i) {
        const Rule& rule = out.rules[i];
        for (const ArchetypeId id : out.archetypes.ids()) {
            if (rule.owner == goods::Owner::person && (!rule.people || std::ranges::binary_search(*rule.people, id))) {
                out.archetypes[id].rules.push_back(i);
            }
        }
    }
}

} // namespace populace::rules
