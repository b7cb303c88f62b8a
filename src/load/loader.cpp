// The top of the loader. `read_content` turns the world files into the `Content` and the `Map`, whenever a world is
// created or reloaded. It works in two passes: it first collects the names of things, so that any section or expression
// can refer to any other, and then reads the sections in the order in which they depend on each other. Each feature (a
// `Module`) reads its own keys through the hooks in between. Errors go to the `Report`, and reading goes on.

#include "load/loader.hpp"

#include "generate/size_limits.hpp"
#include "load/reading.hpp"
#include "model/names.hpp"

namespace populace::load {
namespace {

/// Scales the counts of the entries of `[people]` that are not unique, so that all total `wanted`, if that is given.
/// The people left over by rounding down go to the entries with the largest remainders. Each entry then gets its range
/// of person rows.
void count_people(Reading& reading, std::optional<std::uint32_t> wanted) {
    Content& out = reading.out;
    std::uint64_t written = 0;
    std::uint64_t unique = 0;
    for (const Archetype& archetype : out.archetypes) {
        (archetype.unique ? unique : written) += archetype.count;
    }
    const std::uint64_t total = std::max<std::uint64_t>(wanted.value_or(written + unique), unique) - unique;
    if (total + unique > limits::people || written > limits::people) {
        reading.report.error(wanted ? Where{} : reading.root["people"].where(),
                             cat("a world has at most ", limits::people, " people; use fewer"));
        return;
    }
    if (written == 0 && total > 0) {
        reading.report.error({0, 1, 1}, "the world has no people to scale; add [people.NAME] with a role");
        return;
    }
    std::vector<std::pair<std::uint64_t, Archetype*>> remainders;
    std::uint64_t given = 0;
    for (Archetype& archetype : out.archetypes) {
        if (archetype.unique || written == 0) {
            continue;
        }
        remainders.emplace_back(archetype.count * total % written, &archetype);
        archetype.count = static_cast<std::uint32_t>(archetype.count * total / written);
        given += archetype.count;
    }
    std::stable_sort(remainders.begin(), remainders.end(),
                     [](const auto& a, const auto& b) { return a.first > b.first; });
    for (std::size_t i = 0; i < total - given; ++i) {
        ++remainders[i].second->count;
    }
    for (Archetype& archetype : out.archetypes) {
        archetype.first = out.population;
        out.population += archetype.count;
    }
}

} // namespace

LoadedWorld read_content(const Sources& input, Report& report) {
    std::optional<toml::Value> document =
        read_document(input.packs, input.settings, sections_of(input.modules), report);
    return document ? read_content(std::move(*document), input, report) : LoadedWorld{};
}

LoadedWorld read_content(toml::Value document, const Sources& input, Report& report) {
    LoadedWorld world;
    Content& out = world.content;
    out.fingerprint = toml::fingerprint(document);
    out.modules = input.modules;
    take_labels(document, sections_of(out.modules), report, out);
    call_modules(out.modules, &Module::prepare_document, document);
    Reading reading{toml::Fields(toml::Field(&document, report)), report, out, world.map};
    toml::Fields& root = reading.root;
    if (const toml::Field format = root["format"]; format.whole(1, any_number) != 1) {
        format.fail("this version of Populace reads format = 1; write that, or use a newer Populace");
        return world;
    }
    out.name = root["name"].text();
    out.credit = root["credit"].text();
    out.seed = input.seed.value_or(root["seed"].whole(1, {0, 9e15}));

    name_climate(reading);
    name_needs(reading);
    name_people(reading);
    call_modules(out.modules, &Module::declare, reading);
    const auto keys_of = [&document](std::string_view section) {
        const toml::Value* table = document.find(section);
        return table != nullptr && table->is_table() ? table->keys() : std::vector<std::string>{};
    };
    reading.vocabulary = make_vocabulary(out, reading.activities, keys_of("people"), keys_of("places"));
    // The first schedule gets the id `any_time`.
    reading.intern(Schedule::always(out.climate.week()), {});

    read_climate(reading);
    read_needs(reading);
    read_map(reading);
    read_wilds(reading);
    call_modules(out.modules, &Module::read_before_activities, reading);
    read_activities(reading);
    call_modules(out.modules, &Module::read_before_people, reading);
    read_people(reading);
    call_modules(out.modules, &Module::read_after_people, reading);
    call_modules(out.modules, &Module::finish_reading, reading);
    list_looks(reading);
    out.reads_named = reading.vocabulary.subjects_read;
    out.counts_roles = was_read(reading.vocabulary, Aspect::role);

    out.scaled_to = input.people.value_or(0);
    std::optional<std::uint32_t> people = input.people;
    if (const toml::Field population = root["population"]) {
        people = people.value_or(population.whole(0, {0, limits::people}));
    }
    count_people(reading, people);
    root.finish();
    out.vocabulary = std::move(reading.vocabulary);

    // The simulation keeps a rate for each combination of these, so their product is limited.
    const std::size_t rates =
        out.trait_sets.size() * exposure_count * out.channels * std::max<std::size_t>(out.needs.size(), 1);
    if (rates > limits::rates_per_moment) {
        report.error(root["people"].where(),
                     cat("sets of traits x 3 x (1 + regions + stages with varying effects) x needs comes to ", rates,
                         "; keep it within ", limits::rates_per_moment));
    }
    return world;
}

void complete_places(Content& content, Map& map, Report& report) {
    if (!report.failed() && generate::has_room_for_places(content, map, map.places.size(), report)) {
        map.index_places();
    }
}

void prepare_for_new_places(Content& content, const Map& map) {
    Table<ScheduleId, Schedule>& schedules = content.schedules;
    Table<KindId, std::uint8_t> may_gain_hours;
    for (const KindId kind : map.kinds.ids()) {
        may_gain_hours.add(map.all_differ_in_hours(kind) ? 1 : 0);
    }
    // An option's window is when it can start, which needs some place of its kind to be open. If every place of the
    // kind has hours of its own, one that the game adds with the kind's usual hours may widen that window.
    std::map<std::array<ScheduleId, 4>, ScheduleId> widened;
    for (Archetype& archetype : content.archetypes) {
        for (Option& option : archetype.options) {
            const Target& target = content.activities[option.activity].target;
            if (target.goal != Goal::kind || target.even_if_shut || may_gain_hours[target.kind] == 0 ||
                option.only_committed) {
                continue;
            }
            const ScheduleId usual = map.kinds[target.kind].admission.hours;
            ScheduleId& wider = widened[{option.hours, option.period, option.window, usual}];
            if (!wider && schedules.size() < ScheduleId::none) {
                wider = schedules.add(schedules[option.hours]
                                          .both(schedules[option.period])
                                          .both(schedules[usual])
                                          .either(schedules[option.window]));
            }
            // If the table of schedules is full, fall back on the activity's hours, which contain any window.
            option.wider_window = wider ? wider : option.hours;
        }
    }
}

std::vector<std::string_view> sections_of(Modules modules) {
    std::vector<std::string_view> sections{"activities", "areas",  "cycles", "doors",   "influences", "kinds",
                                           "lanes",      "lights", "links",  "needs",   "people",     "places",
                                           "regions",    "roads",  "roles",  "scenery", "seasons",    "solids",
                                           "terrains",   "tiles",  "traits", "weather"};
    for (const Module* each : modules) {
        sections.insert(sections.end(), each->sections.begin(), each->sections.end());
    }
    return sections;
}

} // namespace populace::load
