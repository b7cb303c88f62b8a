// Reads `[activities]`, after the needs and the map and before the people. This file reads the keys that say when an
// activity is chosen or interrupts, and read_stages.cpp reads what it then does. It also makes variants. A variant is
// an activity that is read again with some keys overridden, as by a role, and its `base` is the original.

#include "load/reading.hpp"
#include "model/module.hpp"

namespace populace::load {
namespace {

/// Reads `per_day`, which is `[at least, at most]` or one number for both.
void read_counts(const toml::Field& field, Activity& activity) {
    if (field) {
        const std::array<double, 2> counts = field.interval({0, 0}, {0, limits::per_day});
        activity.at_least = static_cast<std::uint32_t>(counts[0]);
        activity.at_most = static_cast<std::uint32_t>(counts[1]);
        if (activity.at_least != counts[0] || activity.at_most != counts[1]) {
            field.fail("\"per_day\" takes whole numbers, like [1, 3]");
        }
    }
}

void read_interrupt(Reading& reading, const toml::Field& table, Activity& activity) {
    if (!table) {
        return;
    }
    toml::Fields keys(table);
    Interrupt interrupt;
    interrupt.activity = activity.base;
    read_trigger(reading, keys, interrupt);
    activity.only_interrupts = keys["only"].flag(false);
    activity.odds = static_cast<float>(keys["weight"].number(0, {0, 1e6}));
    if (activity.reaction) {
        table.fail_at_key(R"(an activity "reacts" or has an "interrupt"; make it two, and let one extend the other)");
    }
    keys.finish();
    if (table.is(toml::Value::Type::table) && !keys["when"] && !keys["below"]) {
        table.fail(R"(an interrupt needs a cause; add when = "..." or below = { NEED = -0.5 })");
    }
    // Variants of an activity that have the same trigger share one interrupt.
    std::vector<Interrupt>& all = reading.out.interrupts;
    const auto same = std::ranges::find_if(all, [&interrupt](const Interrupt& other) {
        return other.activity == interrupt.activity && other.text == interrupt.text &&
               other.again_after == interrupt.again_after;
    });
    if (same == all.end() && all.size() == limits::interrupts) {
        table.fail(cat("a world has at most ", limits::interrupts, " different interrupts; remove some"));
        return;
    }
    activity.interrupt = static_cast<std::size_t>(same - all.begin());
    if (same == all.end()) {
        all.push_back(std::move(interrupt));
    }
}

/// Returns a hash of the keys on which a run that is under way depends, leaving out those that only a chooser or the
/// game reads. After a load into changed content, a person goes on with the activity only if this hash is the same.
std::uint64_t fingerprint_of_run(toml::Value activity) {
    for (const char* key : {"hours", "per_day", "best", "spread", "follows", "vote", "when", "usually", "animation",
                            "holds", "exit", "glances", "prefer", "category", "say", "topic"}) {
        activity.take(key);
    }
    if (toml::Value* stages = activity.find("stages")) {
        for (toml::Value& stage : stages->items) {
            stage.take("animation");
            stage.take("holds");
            stage.take("exit");
            stage.take("say");
            stage.take("topic");
        }
    }
    return toml::fingerprint(activity);
}

/// Reads an activity or a variant. For an activity of the files, `base` is the id that it is about to get.
Activity read_activity(Reading& reading, const toml::Field& entry, ActivityId base) {
    Activity activity;
    activity.base = base;
    activity.fingerprint = fingerprint_of_run(*entry.raw());
    activity.name = entry.key();
    activity.where = entry.key_where();
    toml::Fields keys(entry);
    activity.category = keys["category"].text();
    activity.when = reading.condition(keys["when"]);
    activity.for_players = keys["for_players"].flag(false);
    // Who is where is tracked from when there is a player, so a button is no reason to do so from the start.
    const bool emitted = reading.out.emits;
    call_modules(reading.out.modules, &Module::read_activity_keys, reading, keys, activity);
    read_stages(reading, keys, activity);
    reading.out.emits = activity.for_players ? emitted : reading.out.emits;

    read_counts(keys["per_day"], activity);
    activity.hours = reading.hours(keys["hours"], any_time);
    for (const toml::Field& item : keys["best"].list(limits::stages)) {
        activity.best.push_back(item.time_of_day(0));
    }
    activity.spread = keys["spread"].seconds(activity.spread, 1);
    activity.vote = keys["vote"].expression(
        0, reading.vocabulary, {Type::number, activity.choosing ? pair_sources : person_sources, no_partner},
        any_number);
    for (const toml::Field& item : keys["follows"].list(limits::options)) {
        if (const auto other = item.choice(reading.activities, "activity")) {
            activity.follows.emplace_back(*other);
        }
    }
    for (const toml::Field& item : keys["periods"].list(limits::options)) {
        activity.periods.emplace_back(item.text(), item.where());
    }
    activity.for_orders = keys["for_orders"].flag(false) || activity.for_players;
    activity.duty = keys["duty"].flag(false);
    if (const toml::Field threshold = keys["threshold"]) {
        activity.threshold = threshold.number(0, {-1, 1});
    }
    activity.priority = static_cast<std::uint8_t>(keys["priority"].whole(0, {0, limits::priority}));
    read_interrupt(reading, keys["interrupt"], activity);
    activity.only_interrupts = activity.only_interrupts || activity.for_players;
    keys.finish();
    return activity;
}

} // namespace

void read_activities(Reading& reading) {
    Content& out = reading.out;
    for (const toml::Field& entry : reading.root["activities"].entries(limits::content)) {
        out.activities.add(read_activity(reading, entry, ActivityId(out.activities.size())));
    }
    out.named_activities = out.activities.size();
}

ActivityId variant_of(Reading& reading, ActivityId base, const toml::Value& overrides) {
    Table<ActivityId, Activity>& activities = reading.out.activities;
    const std::pair key(base, toml::fingerprint(overrides));
    if (const auto known = reading.variants.find(key); known != reading.variants.end()) {
        return known->second;
    }
    if (overrides.items.empty()) {
        return base;
    }
    if (const toml::Value* category = overrides.find("category")) {
        reading.report.error(category->key_where,
                             R"(an activity has one "category" for everyone; make another that "extends" it)");
    }
    if (activities.size() >= limits::variants) {
        reading.report.error(overrides.key_where, cat("a world has at most ", limits::variants,
                                                      " activities, counting each different override; share some"));
        return base;
    }
    const toml::Value& original = *reading.root["activities"].raw()->find(activities[base].name);
    toml::Value changed = overrides;
    changed.key = original.key;
    toml::inherit(changed, original);
    return reading.variants[key] = activities.add(read_activity(reading, toml::Field(&changed, reading.report), base));
}

} // namespace populace::load
