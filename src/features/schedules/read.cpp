// Reads `forces`, by which an activity or a rule draws other people in. The last two functions run as each archetype is
// compiled, and give it an option (its own version of an activity) for everything that it may be committed to.

#include "features/schedules/read.hpp"

#include "features/schedules/module.hpp"

namespace populace::schedules {
namespace {

/// Returns true if the force could draw in people of the archetype that is being compiled.
bool may_be_forced(const load::Reading& reading, const Force& force, const Archetype& archetype) {
    const auto has = [](const Archetype::Address& address) { return address.place || !address.kinds.empty(); };
    // In the order of `Force::Circle`. The archetype is not in the table yet, so its id is the table's size.
    const std::array within{std::ranges::count(force.listed, ArchetypeId(reading.out.archetypes.size())) > 0,
                            archetype.family.has_value(), has(archetype.home), has(archetype.work)};
    return within.at(static_cast<std::size_t>(force.circle));
}

} // namespace

std::optional<Force> read_force(load::Reading& reading, const toml::Field& field, bool has_summoner) {
    if (!field) {
        return std::nullopt;
    }
    toml::Fields keys(field);
    Force force;
    const std::optional<ActivityId> activity = reading.activity(keys.required("do", R"("ACTIVITY")"));
    const toml::Field on = keys.required("on", R"("family", "household", "colleagues", "everyone" or some names)");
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
    list_engaged_activities(reading, spec, archetype, started);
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
    add_engagements(reading, compiler, spec, archetype);
}

} // namespace populace::schedules
