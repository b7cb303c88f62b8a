// Writes a town plan as a world with the built-in city's people, and chooses its clock scale.
#include "import/osm/import_map.hpp"

#include "common/failure.hpp"
#include "common/worlds.hpp"
#include "common/wrapper.hpp"
#include "import/osm/town_plan.hpp"
#include "import/shared/draft.hpp"

#include <algorithm>
#include <array>
#include <fast_float/fast_float.h>
#include <filesystem>
#include <fmt/format.h>

namespace populace::tools {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view generated_name = "map.generated.toml";
/// The built-in city's file that describes its own streets. The imported map replaces that file.
constexpr std::string_view city_streets = "town.toml";
constexpr std::string_view credit =
    "Map data \u00a9 OpenStreetMap contributors, ODbL 1.0: https://www.openstreetmap.org/copyright";

constexpr double longest_commute = 28; // game minutes; a little under 30, as the median comes from a sample
constexpr double most_walking = 0.095; // as a fraction of the day
constexpr double little_walking = 0.047;
constexpr double fewest_trips = 4.5;
/// A town of this many people has as many passers-by as `city`.
constexpr double bustling_population = 20'000;

/// Returns the median commute in seconds of play, over a sample of people with both a home and a workplace.
double median_commute(const Simulation& simulation) {
    const std::vector<populace_person> people = simulation.people();
    std::vector<double> times;
    for (std::size_t i = 0; i < people.size(); i += (people.size() / 3000) + 1) {
        const populace_person_info person = simulation.person(people[i]);
        if (person.home.value != 0 && person.work.value != 0) {
            const auto route =
                simulation.route(simulation.place(person.home).position, simulation.place(person.work).position);
            times.push_back(route ? route->length / person.speed : 0);
        }
    }
    std::ranges::sort(times);
    return times.empty() ? 0 : times[times.size() / 2];
}

struct TrialDay {
    double walking = 0; ///< The fraction of the day spent walking.
    double trips = 0;   ///< Trips per person.
};

TrialDay try_scale(Setup setup, double scale, std::uint32_t people) {
    setup.settings = {fmt::format("clock.scale={}", scale)};
    setup.people = std::clamp(people, 1U, 10'000U);
    const Simulation trial(setup);
    require(trial->skip(day));
    TrialDay result;
    for (const populace_tally& tally : trial.tallies()) {
        result.walking += tally.walking_seconds / (day * setup.people);
        result.trips += static_cast<double>(tally.trips) / setup.people;
    }
    return result;
}

/// Returns the fastest clock scale that keeps the commute short and passes a trial day, on which people must neither
/// walk too long nor stay in because everything is too far.
double choose_scale(const Setup& setup, double commute, std::uint32_t people) {
    constexpr std::array scales{30.0, 24.0, 20.0, 15.0, 12.0, 10.0, 8.0,  7.0, 6.0,  5.0, 4.0,
                                3.5,  3.0,  2.5,  2.0,  1.5,  1.0,  0.75, 0.5, 0.25, 0.1};
    const auto fastest = std::find_if(scales.begin(), scales.end() - 1,
                                      [commute](double scale) { return commute * scale / 60 < longest_commute; });
    return *std::find_if(fastest, scales.end() - 1, [&](double scale) {
        const TrialDay trial = try_scale(setup, scale, people);
        return trial.walking < most_walking && (trial.trips >= fewest_trips || trial.walking < little_walking);
    });
}

std::string describe(const TownPlan& plan) {
    std::map<std::string, std::size_t> kinds;
    for (const TownPlan::Place& place : plan.places) {
        for (const std::string& kind : place.kinds) {
            ++kinds[kind];
        }
    }
    std::vector<std::pair<std::string, std::size_t>> ranked(kinds.begin(), kinds.end());
    std::ranges::stable_sort(ranked, std::greater{}, [](const auto& kind) { return kind.second; });
    constexpr std::size_t shown = 14;
    std::string text = fmt::format(
        "  {} lanes, {} roads, {} lights and {} solids\n  {} places, {} of them with opening hours from the map\n ",
        plan.lanes.size(), plan.roads.size(), plan.lights.size(), plan.solids.size(), plan.places.size(),
        plan.hours_read);
    for (std::size_t i = 0; i < std::min(shown, ranked.size()); ++i) {
        text += fmt::format("{} {} {}", i > 0 ? "," : "", ranked[i].first, ranked[i].second);
    }
    text += ranked.size() > shown ? fmt::format(", and {} more kinds\n", ranked.size() - shown) : "\n";
    for (const std::string& line : plan.stand_ins) {
        text += fmt::format("  {}\n", line);
    }
    for (const auto& [heading, counts] : {std::pair{"Supplied\n", &plan.supplied}, {"Skipped\n", &plan.skipped}}) {
        text += counts->empty() ? "" : heading;
        for (const auto& [what, count] : *counts) {
            const auto keys = plan.examples.find(what);
            text += fmt::format("  {:>6} {}{}\n", count, what,
                                keys == plan.examples.end() ? ""
                                                            : fmt::format(" ({}{})", fmt::join(keys->second, ", "),
                                                                          count > keys->second.size() ? ", ..." : ""));
        }
    }
    return text;
}

/// Returns the origin that the head of an earlier generated file gives, if any.
std::optional<OsmData::Location> origin_in(const std::string& text) {
    const auto number_after = [&text](std::string_view words) -> std::optional<double> {
        const std::size_t at = text.find(words);
        double number = 0;
        const bool is_read =
            at != std::string::npos &&
            fast_float::from_chars(&text[at + words.size()], text.data() + text.size(), number).ec == std::errc{};
        return is_read ? std::optional(number) : std::nullopt;
    };
    const std::optional<double> latitude = number_after("north of latitude ");
    const std::optional<double> longitude = number_after(", longitude ");
    return latitude && longitude ? std::optional(OsmData::Location{*longitude, *latitude}) : std::nullopt;
}

} // namespace

std::string import_map(File map, const std::string& folder, std::uint32_t people) {
    const std::string file = map.name;
    const OsmData data = read_osm(std::move(map));
    std::vector<File> city = built_in_world("city");
    std::erase_if(city, [](const File& each) { return each.name == city_streets; });
    Draft draft = open_folder(folder, generated_name, std::move(city));
    TownPlan plan = plan_town(data, file, origin_in(draft.earlier_text));
    double room = 0;
    for (const TownPlan::Place& place : plan.places) {
        room += place.residents.value_or(0);
    }
    const std::uint32_t asked_for = people;
    people = people > 0 ? people : draft.earlier_people;
    people = people > 0 ? people : static_cast<std::uint32_t>(std::clamp(room, 1.0, 1e6));
    const std::string name = fs::path(file).filename().string();
    draft.remarks = fmt::format("# {}\n# x is metres east and y metres north of latitude {:.7f}, longitude {:.7f}.\n",
                                credit, plan.origin.latitude, plan.origin.longitude);
    draft.keys = {{"name", toml_text(name.substr(0, name.find('.', 1)))},
                  {"credit", toml_text(credit)},
                  {"population", std::to_string(people)},
                  {"vars.bustle", fmt::format("{:.2f}", std::clamp(people / bustling_population, 0.05, 1.0))},
                  {"clock.scale", "1"}};
    if (people > 2 * room) {
        enlarge_venues(plan, people);
    }
    draft.rest = map_text(plan);
    yield_to_designer(draft);
    people = check_draft(draft, asked_for);

    const Simulation town(draft.setup());
    const double commute = median_commute(town);
    double scale = town.environment().scale;
    const bool ours = draft.keys.contains("clock.scale");
    if (ours) {
        scale = choose_scale(draft.setup(), commute, people);
        draft.keys["clock.scale"] = fmt::format("{}", scale);
    }
    const std::string ending = write_draft(draft);

    return fmt::format("Imported {} into {}\n{}Chose\n  {} people; by floor area the homes have room for {:.0f}\n"
                       "  clock scale {}{}, at which the median commute takes {:.0f} game minutes\n{}\n{}",
                       file, folder, describe(plan), people, room, scale, ours ? "" : " (set in your files)",
                       commute * scale / 60, credit, ending);
}

} // namespace populace::tools
