#include "content/loader.hpp"

#include "content/reading.hpp"
#include "content/room.hpp"
#include "core/text.hpp"

namespace populace {
namespace {

/// Scales the counts to `wanted` by largest remainder, and numbers the people.
void count_people(Reading& reading, std::optional<std::uint32_t> wanted) {
    Definitions& out = reading.out;
    std::uint64_t written = 0;
    for (const Cohort& cohort : out.cohorts) {
        written += cohort.count;
    }
    const std::uint64_t total = wanted.value_or(written);
    if (total > limits::people || written > limits::people) {
        reading.report.error(wanted ? Where{} : reading.root["people"].where(),
                             cat("a world has at most ", limits::people, " people; use fewer"));
        return;
    }
    if (written == 0) {
        if (total > 0) {
            reading.report.error({0, 1, 1}, "the world has no people to scale; add [people.NAME] with a role");
        }
        return;
    }
    std::vector<std::pair<std::uint64_t, Cohort*>> remainders;
    std::uint64_t given = 0;
    for (Cohort& cohort : out.cohorts) {
        remainders.emplace_back(cohort.count * total % written, &cohort);
        cohort.count = static_cast<std::uint32_t>(cohort.count * total / written);
        given += cohort.count;
    }
    std::stable_sort(remainders.begin(), remainders.end(),
                     [](const auto& a, const auto& b) { return a.first > b.first; });
    for (std::size_t i = 0; i < total - given; ++i) {
        ++remainders[i].second->count;
    }
    for (Cohort& cohort : out.cohorts) {
        cohort.first = out.population;
        out.population += cohort.count;
    }
}

} // namespace

Definitions read_definitions(const Sources& input, Report& report) {
    std::optional<Value> document = read_document(input.packs, input.settings, report);
    return document ? read_definitions(std::move(*document), input, report) : Definitions{};
}

Definitions read_definitions(Value document, const Sources& input, Report& report) {
    Definitions out;
    out.fingerprint = fingerprint(document);
    take_labels(document, report, out);
    add_implied_activity(document);
    Reading reading{Fields(Field(&document, report)), report, out};
    Fields& root = reading.root;
    if (const Field format = root["format"]; format.whole(1, any_number) != 1) {
        format.fail("this version of Populace reads format = 1; write that, or use a newer Populace");
        return out;
    }
    out.name = root["name"].text();
    out.credit = root["credit"].text();
    out.seed = input.seed.value_or(root["seed"].whole(1, {0, 9e15}));

    name_climate(reading);
    name_needs(reading);
    name_goods(reading);
    name_society(reading);
    name_people(reading);
    name_stimuli(reading);
    name_parts(reading);
    const auto keys_of = [&document](std::string_view section) {
        const Value* table = document.find(section);
        return table != nullptr && table->is_table() ? table->keys() : std::vector<std::string>{};
    };
    reading.vocabulary = make_vocabulary(out, reading.activities, keys_of("people"), keys_of("places"));
    reading.intern(Schedule::always(out.climate.week()), {});

    read_climate(reading);
    read_needs(reading);
    read_prices(reading);
    read_map(reading);
    read_wilds(reading);
    add_kind_names(out.map, reading.vocabulary);
    read_goals(reading);
    read_activities(reading);
    read_posts(reading);
    read_rules(reading);
    read_objects(reading);
    read_scenes(reading);
    read_people(reading);
    read_stimuli(reading);
    read_host(reading);
    finish_society(reading);
    out.reads_named = reading.vocabulary.subjects_read;
    out.counts_roles = counts_roles(reading.vocabulary);

    out.scaled_to = input.people.value_or(0);
    std::optional<std::uint32_t> people = input.people;
    if (const Field population = root["population"]) {
        people = people.value_or(population.whole(0, {0, limits::people}));
    }
    count_people(reading, people);
    root.finish();

    const std::size_t rates =
        out.natures.size() * exposure_count * out.channels * std::max<std::size_t>(out.needs.size(), 1);
    if (rates > limits::rates_per_moment) {
        report.error(root["people"].where(),
                     cat("sets of traits x 3 x (1 + regions + stages with varying effects) x needs comes to ", rates,
                         "; keep it within ", limits::rates_per_moment));
    }
    return out;
}

void complete_places(Definitions& definitions, Report& report) {
    if (!report.failed() && has_room_for_places(definitions, definitions.map.places.size(), report)) {
        definitions.map.index_places();
    }
}

} // namespace populace
