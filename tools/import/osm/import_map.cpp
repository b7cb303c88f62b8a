// Writes a town plan as a world with the built-in city's people, and chooses its clock scale.
#include "import/osm/import_map.hpp"

#include "common/failure.hpp"
#include "common/worlds.hpp"
#include "common/wrapper.hpp"
#include "import/osm/town_plan.hpp"
#include "import/shared/draft.hpp"

#include <algorithm>
#include <array>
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

std::string map_text(const TownPlan& plan) {
    std::string text = "\n[places]\n";
    const auto out = std::back_inserter(text);
    for (const TownPlan::Place& place : plan.places) {
        const std::string kinds = fmt::format("\"{}\"", fmt::join(place.kinds, "\", \""));
        fmt::format_to(out, "{} = {{ kind = {}, position = [{:.2f}, {:.2f}]", place.key,
                       place.kinds.size() > 1 ? "[" + kinds + "]" : kinds, place.position.x, place.position.y);
        if (const std::optional<TownPlan::Point> reach = place.reach) {
            fmt::format_to(out, ", bounds = [{:.2f}, {:.2f}, {:.2f}, {:.2f}]", place.position.x - reach->x,
                           place.position.y - reach->y, place.position.x + reach->x, place.position.y + reach->y);
        }
        text += place.name.empty() ? "" : ", name = " + toml_text(place.name);
        text += place.open ? ", open = " + toml_text(*place.open) : "";
        text += place.residents ? fmt::format(", residents = {:.1f}", std::min(*place.residents, 1e5)) : "";
        text += place.workers ? fmt::format(", workers = {:.1f}", std::min(*place.workers, 1e5)) : "";
        text += place.visitors ? fmt::format(", visitors = {}", *place.visitors) : "";
        text += " }\n";
    }
    const auto end_with = [&](const std::vector<TownPlan::Point>& points) {
        text += "points = [";
        for (const TownPlan::Point& point : points) {
            fmt::format_to(out, "{}[{:.2f}, {:.2f}]", &point == points.data() ? "" : ", ", point.x, point.y);
        }
        text += "] }\n";
    };
    text += "\n[lanes]\n";
    for (const TownPlan::Lane& lane : plan.lanes) {
        fmt::format_to(out, "{} = {{ width = {}, {}", lane.key, lane.width, lane.frontage ? "" : "frontage = false, ");
        end_with(lane.points);
    }
    text += "\n[scenery]\n";
    for (const TownPlan::Scenery& piece : plan.scenery) {
        fmt::format_to(out, "{} = {{ look = \"{}\", {}", piece.key, piece.look,
                       piece.width > 0 ? fmt::format("width = {}, ", piece.width) : "");
        end_with(piece.points);
    }
    return text;
}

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
    std::string text = fmt::format("  {} lanes and {} places, {} of them with opening hours from the map\n ",
                                   plan.lanes.size(), plan.places.size(), plan.hours_read);
    for (std::size_t i = 0; i < std::min(shown, ranked.size()); ++i) {
        text += fmt::format("{} {} {}", i > 0 ? "," : "", ranked[i].first, ranked[i].second);
    }
    text += ranked.size() > shown ? fmt::format(", and {} more kinds\n", ranked.size() - shown) : "\n";
    for (const std::string& line : plan.stand_ins) {
        text += fmt::format("  {}\n", line);
    }
    text += plan.skipped.empty() ? "" : "Skipped\n";
    for (const auto& [what, count] : plan.skipped) {
        text += fmt::format("  {:>6} {}\n", count, what);
    }
    return text;
}

TownPlan plan_town(File map) {
    const std::string file = map.name;
    const OsmData data = read_osm(std::move(map));
    TownPlan plan;
    plan.skipped = data.skipped;
    plan_lanes(data, plan);
    if (!data.server_error.empty()) {
        const std::string partial = fmt::format("The map is partial: the server stopped with \"{}\". Download it "
                                                "again, with a longer timeout or a smaller area.",
                                                data.server_error);
        if (plan.lanes.empty()) {
            throw Failure(fmt::format("{}: no street arrived. {}", file, partial));
        }
        plan.stand_ins.push_back(partial);
    }
    if (plan.lanes.empty()) {
        throw Failure(fmt::format("{}: this map has no way that people can walk, or is cut off; export an area with "
                                  "streets, together with their nodes",
                                  file));
    }
    for (const TownPlan::Lane& lane : plan.lanes) {
        if (std::ranges::any_of(lane.points,
                                [](TownPlan::Point point) { return std::hypot(point.x, point.y) > 900'000; })) {
            throw Failure(fmt::format("{}: way {} reaches more than 900 km from the middle; cut out a town first", file,
                                      lane.key));
        }
    }
    plan_places(data, plan);
    plan_scenery(data, plan);
    return plan;
}

} // namespace

std::string import_map(File map, const std::string& folder, std::uint32_t people) {
    const std::string file = map.name;
    TownPlan plan = plan_town(std::move(map));
    double room = 0;
    for (const TownPlan::Place& place : plan.places) {
        room += place.residents.value_or(0);
    }
    std::vector<File> city = built_in_world("city");
    std::erase_if(city, [](const File& each) { return each.name == city_streets; });
    Draft draft = open_folder(folder, generated_name, std::move(city));
    const std::uint32_t asked_for = people;
    people = people > 0 ? people : draft.earlier_people;
    people = people > 0 ? people : static_cast<std::uint32_t>(std::clamp(room, 1.0, 1e6));
    const std::string name = fs::path(file).filename().string();
    draft.remarks = fmt::format("# {}\n# x is metres east and y metres north of latitude {:.7f}, longitude {:.7f}.\n",
                                credit, plan.origin.latitude, plan.origin.longitude);
    draft.keys = {{"name", toml_text(name.substr(0, name.find('.', 1)))},
                  {"credit", toml_text(credit)},
                  {"population", std::to_string(people)},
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
