// Registers the visitors feature. The hooks here read `visits`, and give each visitor an appointment that takes them
// to their way out as a visit ends.

#include "features/visitors/module.hpp"

#include "check/review.hpp"
#include "load/archetype_compiler.hpp"
#include "model/census.hpp"
#include "model/names.hpp"

namespace populace::visitors {
namespace {

/// The activity by which a visitor leaves. A world may define it, to give it an animation or a line.
constexpr std::string_view departure = "depart";

bool has_visitors(const toml::Value& document) {
    return std::ranges::any_of(std::array{"roles", "people"}, [&document](const char* section) {
        const toml::Value* table = document.find(section);
        return table != nullptr && std::ranges::any_of(table->items, [](const toml::Value& entry) {
                   return entry.is_table() && entry.find("visits") != nullptr;
               });
    });
}

toml::Value value_at(Where where, toml::Value::Type type) {
    toml::Value value;
    value.type = type;
    value.where = value.key_where = where;
    return value;
}

void add_departure(toml::Value& document) {
    if (!has_visitors(document)) {
        return;
    }
    const toml::Value empty = value_at(document.where, toml::Value::Type::table);
    if (document.find("activities") == nullptr) {
        document.put("activities", empty);
    }
    if (toml::Value& all = *document.find("activities"); all.is_table() && all.find(departure) == nullptr) {
        toml::Value activity = empty;
        toml::Value animation = value_at(document.where, toml::Value::Type::text);
        animation.text = "wait";
        activity.put("animation", std::move(animation));
        all.put(departure, std::move(activity));
    }
}

double is_absent(const WorldFacts& facts, Holder subject, std::size_t /*index*/) {
    return truth(is_away(*facts.state, subject.person));
}

void add_names(const Content& /*content*/, Vocabulary& vocabulary) {
    add_name(vocabulary, person_scopes, "away", {read_fact_of<is_absent>, Type::condition});
}

PlaceId read_way_in(load::Reading& reading, const toml::Field& via) {
    const Target target = reading.site(via);
    const std::span<const PlaceId> places = reading.map.places_of(target);
    if (target.goal == Goal::kind && places.size() != 1) {
        via.fail("visitors come and go at one place; name it");
    }
    return places.empty() ? PlaceId{} : places.front();
}

void read_role_keys(load::Reading& reading, toml::Fields& keys, Archetype& archetype, load::ArchetypeSpec& /*spec*/) {
    const toml::Field visits = keys["visits"];
    if (!visits) {
        return;
    }
    toml::Fields own(visits);
    const bool inherits = archetype.visits.has_value();
    Timetable& timetable = inherits ? *archetype.visits : archetype.visits.emplace();
    if (const toml::Field hours = inherits ? own["hours"] : own.required("hours", R"("10:00-17:00")")) {
        timetable.hours = reading.hours(hours, any_time);
        timetable.text = load::hours_as_written(hours);
    }
    if (const toml::Field via = inherits ? own["via"] : own.required("via", R"("PLACE")")) {
        timetable.via = read_way_in(reading, via);
    }
    if (const toml::Field when = own["when"]) {
        timetable.when = reading.condition(when);
    }
    timetable.chance = own["chance"].number(timetable.chance, {0, 1});
    own.finish();
    reading.out.has_visitors = true;
}

/// Nobody chooses to depart, whether or not they are a visitor.
void list_started_activities(const load::Reading& reading, const load::ArchetypeSpec& /*spec*/,
                             const Archetype& /*archetype*/, std::set<ActivityId>& started) {
    if (const auto row = position_of(departure, reading.activities); row && reading.out.has_visitors) {
        started.emplace(*row);
    }
}

void add_personal_options(load::Reading& reading, load::ArchetypeCompiler& compiler, const load::ArchetypeSpec& spec,
                          Archetype& archetype) {
    const auto row = position_of(departure, reading.activities);
    if (!archetype.visits || !archetype.visits->via || !archetype.visits->hours || !row) {
        return;
    }
    Timetable& timetable = *archetype.visits;
    const households::Settings& households = reading.out.households;
    if (households.used && archetype.profile.age && archetype.profile.age->front() < households.adult_at) {
        reading.report.error(archetype.where, cat(in_quotes(archetype.name), " would be taken in by a household each ",
                                                  R"(time that they came; give a child who visits no "age")"));
    }
    toml::Value overrides = value_at(archetype.where, toml::Value::Type::table);
    toml::Value at = value_at(archetype.where, toml::Value::Type::text);
    at.text = reading.map.places[timetable.via].name;
    overrides.put("at", std::move(at));
    toml::Value priority = value_at(archetype.where, toml::Value::Type::number);
    priority.number = limits::priority - 1;
    overrides.put("priority", std::move(priority));
    timetable.option =
        compiler.option_for_commitment(compiler.variant_for(spec, ActivityId(*row), std::move(overrides)), archetype);

    schedules::Engagement& leaving = archetype.engagements.emplace_back();
    leaving.kind = schedules::CommitmentKind::appointment;
    leaving.option = timetable.option;
    leaving.where = archetype.where;
    leaving.hours = reading.intern(reading.out.schedules[timetable.hours].opposite(), archetype.where);
    leaving.text = "the end of their visit, " + timetable.text;
    reading.out.has_commitments = true;
    if (!archetype.start.place && archetype.start.kinds.empty()) {
        archetype.start.place = timetable.via;
    }
}

/// Warns of an entry of a schedule, or an appointment, that only visitors have and that falls outside all their visits.
void warn(const check::Review& review) {
    const Content& content = review.content;
    if (!content.has_visitors) {
        return;
    }
    const auto key_of = [](const schedules::Engagement& each) {
        return std::tuple(each.where.file, each.where.line, each.where.column);
    };
    std::set<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>> settled;
    std::vector<std::pair<const Archetype*, const schedules::Engagement*>> outside;
    for (const Archetype& archetype : content.archetypes) {
        for (const schedules::Engagement& each : archetype.engagements) {
            const Schedule& hours = content.schedules[each.hours];
            if (archetype.visits && each.option != archetype.visits->option && !hours.never_open() &&
                hours.both(content.schedules[archetype.visits->hours]).never_open()) {
                outside.emplace_back(&archetype, &each);
            } else {
                settled.insert(key_of(each));
            }
        }
    }
    for (const auto& [archetype, each] : outside) {
        if (settled.insert(key_of(*each)).second) {
            review.report.warn(each->where, cat(in_quotes(archetype->name), " cannot keep ",
                                                in_quotes(review.activity_of(archetype->options[each->option]).name),
                                                " at ", each->text, ", as they visit only at ", archetype->visits->text,
                                                "; change one of the two"));
        }
    }
}

} // namespace

constexpr Module module{
    .prepare_document = add_departure,
    .add_names = add_names,
    .read_role_keys = read_role_keys,
    .list_started_activities = list_started_activities,
    .add_personal_options = add_personal_options,
    .warn = warn,
    .size_people_tables = nullptr,
    .size_place_tables = nullptr,
    .add_systems = add_systems,
    .person_added = nullptr,
    .person_removed = nullptr,
    .place_removed = nullptr,
    .map_changed = nullptr,
    .audit = nullptr,
    .carry_over = nullptr,
};

} // namespace populace::visitors
