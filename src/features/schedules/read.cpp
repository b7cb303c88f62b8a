// Reads `schedule`, `appointments` and `forces` from the world files. Each commits people to be at an activity by a
// time. An engagement is an entry of a schedule, or an appointment. A force lets an activity or a rule draw other
// people in. The last two functions run as each archetype is compiled, and give it an option (its own version of an
// activity) for everything that it may be committed to.

#include "features/schedules/read.hpp"

#include "features/schedules/module.hpp"

namespace populace::schedules {
namespace {

/// Calls `visit` with each entry of a schedule and each appointment, of every role and person.
void each_engagement(const toml::Value& document, const auto& visit) {
    for (const char* section : {"roles", "people"}) {
        const toml::Value* table = document.find(section);
        for (const toml::Value& entry : table != nullptr ? std::span(table->items) : std::span<const toml::Value>{}) {
            const toml::Value* schedule = entry.find("schedule");
            const toml::Value* appointments = entry.find("appointments");
            if (schedule != nullptr) {
                std::ranges::for_each(schedule->items, visit);
            }
            if (appointments != nullptr) {
                std::ranges::for_each(appointments->is_table() ? std::span(appointments, 1) : appointments->items,
                                      visit);
            }
        }
    }
}

/// Reads an entry of a schedule (an activity's name, or a table) or an appointment. Returns nothing if its activity or
/// its hours are wrong.
std::optional<load::WrittenEngagement> read_commitment(load::Reading& reading, const toml::Field& item,
                                                       CommitmentKind kind) {
    load::WrittenEngagement own;
    own.engagement.kind = kind;
    const bool detailed = item.is(toml::Value::Type::table) || kind == CommitmentKind::appointment;
    toml::Fields keys(detailed ? item : toml::Field(nullptr, reading.report));
    const toml::Field act = detailed ? keys["do"] : item;
    if (!act) {
        keys.required("at", R"("tavern")");
    }
    const auto implied = position_of(load::implied_activity, reading.activities);
    const std::optional<ActivityId> activity = act || !implied ? reading.activity(act) : ActivityId(*implied);
    own.overrides = activity_overrides(keys, item.where());
    own.engagement.when = reading.condition(keys["when"]);

    // An entry of a schedule has its hours as its key.
    toml::Value key;
    key.type = toml::Value::Type::text;
    key.text = key.key = item.key();
    key.where = item.key_where();
    toml::Field hours(&key, reading.report);
    own.engagement.once = is_times(key.text, reading.calendar);
    if (kind == CommitmentKind::appointment) {
        own.engagement.once = static_cast<bool>(keys["by"]);
        hours = own.engagement.once ? keys["by"] : keys.required("hours", R"("18:00-19:00", or by = "18:00")");
        if (own.engagement.once && keys["hours"]) {
            hours.fail_at_key(R"(an appointment has "hours" or "by"; remove one)");
        }
    }
    const std::optional<Schedule> schedule =
        hours.schedule(reading.calendar, own.engagement.once ? parse_times : parse_schedule);
    for (const toml::Field& part : hours.list(limits::options)) {
        own.engagement.text +=
            cat(own.engagement.text.empty() ? "" : "; ", part.is(toml::Value::Type::text) ? part.text() : "");
    }
    keys.finish();
    if (!activity || !schedule) {
        return std::nullopt;
    }
    own.activity = *activity;
    own.engagement.hours = reading.intern(*schedule, hours.where());
    return own;
}

/// Returns true if the force could draw in people of the archetype that is being compiled.
bool may_be_forced(const load::Reading& reading, const Force& force, const Archetype& archetype) {
    const auto has = [](const Archetype::Address& address) { return address.place || !address.kinds.empty(); };
    // In the order of `Force::Circle`. The archetype is not in the table yet, so its id is the table's size.
    const std::array within{std::ranges::count(force.listed, ArchetypeId(reading.out.archetypes.size())) > 0,
                            archetype.family.has_value(), has(archetype.home), has(archetype.work)};
    return within.at(static_cast<std::size_t>(force.circle));
}

} // namespace

void add_implied_activity(toml::Value& document) {
    const toml::Value* first = nullptr;
    each_engagement(document, [&first](const toml::Value& each) {
        if (first == nullptr && each.is_table() && each.find("do") == nullptr) {
            first = &each;
        }
    });
    if (first == nullptr) {
        return;
    }
    toml::Value activity;
    activity.where = activity.key_where = first->where;
    if (document.find("activities") == nullptr) {
        document.put("activities", activity);
    }
    if (toml::Value& all = *document.find("activities");
        all.is_table() && all.find(load::implied_activity) == nullptr) {
        toml::Value lasts = activity;
        lasts.type = toml::Value::Type::text;
        lasts.text = "15min";
        activity.put("lasts", std::move(lasts));
        all.put(load::implied_activity, std::move(activity));
    }
}

std::optional<Force> read_force(load::Reading& reading, const toml::Field& field, bool has_summoner) {
    if (!field) {
        return std::nullopt;
    }
    toml::Fields keys(field);
    Force force;
    const std::optional<ActivityId> activity = reading.activity(keys.required("do", R"("ACTIVITY")"));
    const toml::Field on = keys.required("on", R"("family", "household", "colleagues" or some names)");
    const std::array<std::string, 3> circles{"family", "household", "colleagues"};
    const auto circle = on.is(toml::Value::Type::text) ? find_name(on.text(), circles) : std::nullopt;
    force.circle = circle ? static_cast<Force::Circle>(*circle + 1) : Force::Circle::listed;
    if (!circle) {
        force.listed = reading.archetypes(on);
    } else if (!has_summoner) {
        on.fail(cat("this rule has no person whose ", on.text(), " it could be; name people, roles or families"));
    }
    const Usage usage{Type::condition,
                      has_summoner ? load::pair_sources : load::world_sources | sources(Source::partner),
                      "this may read the world, partner. and the person who forces it, if there is one"};
    force.with = keys["with"].expression(1, reading.vocabulary, usage, load::any_number);
    keys.finish();
    reading.out.has_commitments = true;
    force.activity = activity.value_or(ActivityId{});
    return activity ? std::optional(force) : std::nullopt;
}

toml::Value activity_overrides(toml::Fields& keys, Where where) {
    toml::Value overrides;
    overrides.where = overrides.key_where = where;
    for (const char* key : {"at", "slot", "priority"}) {
        if (const toml::Field field = keys[key]) {
            overrides.put(key, *field.raw());
        }
    }
    return overrides;
}

void read_activity_keys(load::Reading& reading, toml::Fields& keys, Activity& activity) {
    activity.force = read_force(reading, keys["forces"], true);
    activity.gathers = activity.force.has_value();
    if (activity.gathers) {
        Stage gather;
        gather.verb = &gather_verb;
        gather.name = "gather";
        gather.animation = "wait";
        activity.stages.insert(activity.stages.begin(), std::move(gather));
    }
}

void read_role_keys(load::Reading& reading, toml::Fields& keys, Archetype& /*archetype*/, load::ArchetypeSpec& spec) {
    for (const toml::Field& entry : keys["schedule"].entries(limits::options)) {
        // An entry replaces an inherited one that has the same hours, and `false` only removes that one.
        spec.schedule.erase(entry.key());
        if (entry.is(toml::Value::Type::boolean) && !entry.flag(true)) {
            continue;
        }
        if (std::optional<load::WrittenEngagement> written =
                read_commitment(reading, entry, CommitmentKind::schedule)) {
            spec.schedule[entry.key()] = std::move(*written);
        }
    }
    for (const toml::Field& item : keys["appointments"].list(limits::options)) {
        if (std::optional<load::WrittenEngagement> written =
                read_commitment(reading, item, CommitmentKind::appointment)) {
            spec.appointments.push_back(std::move(*written));
        }
    }
}

void list_forces(load::Reading& reading) {
    for (const Activity& activity : reading.out.activities) {
        if (activity.force) {
            reading.forces.emplace_back(*activity.force, activity.base);
        }
    }
    for (const rules::Rule& rule : reading.out.rules) {
        if (rule.force) {
            reading.forces.emplace_back(*rule.force, ActivityId{});
        }
    }
}

void list_started_activities(const load::Reading& reading, const load::ArchetypeSpec& spec, const Archetype& archetype,
                             std::set<ActivityId>& started) {
    for (const auto& [hours, written] : spec.schedule) {
        started.insert(written.activity);
    }
    for (const load::WrittenEngagement& written : spec.appointments) {
        started.insert(written.activity);
    }
    for (const auto& [force, by] : reading.forces) {
        if (force.activity != by && may_be_forced(reading, force, archetype)) {
            started.insert(force.activity);
        }
    }
}

void add_personal_options(load::Reading& reading, load::ArchetypeCompiler& compiler, const load::ArchetypeSpec& spec,
                          Archetype& archetype) {
    for (const auto& [force, by] : reading.forces) {
        if (may_be_forced(reading, force, archetype) && !spec.without.contains(force.activity)) {
            compiler.option_for_commitment(compiler.variant_for(spec, force.activity), archetype);
        }
    }
    const auto add = [&](const load::WrittenEngagement& written) {
        archetype.engagements.push_back(written.engagement);
        archetype.engagements.back().option =
            compiler.option_for_commitment(compiler.variant_for(spec, written.activity, written.overrides), archetype);
        reading.out.has_commitments = true;
    };
    for (const auto& [hours, written] : spec.schedule) {
        add(written);
    }
    std::ranges::for_each(spec.appointments, add);
}

} // namespace populace::schedules
