// The report's sections on places: the table of occupancy and the map of foot traffic.
#include "report/page.hpp"
#include "report/plot.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

namespace populace::tools::report {
namespace {

constexpr std::size_t most_kinds = 24;
constexpr std::size_t most_sites = 12;
constexpr std::size_t most_labels = 24;
constexpr std::size_t heat_levels = 6;

using Use = Occupancy::Use;

std::vector<std::size_t> busiest_first(const std::vector<Use>& uses) {
    std::vector<double> spent;
    std::ranges::transform(uses, std::back_inserter(spent), &Use::person_seconds);
    std::vector<std::size_t> order = ranked(spent);
    std::erase_if(order, [&spent](std::size_t index) { return spent[index] <= 0; });
    return order;
}

std::vector<Use> uses_of(const std::vector<Occupancy::Site>& sites) {
    std::vector<Use> uses;
    std::ranges::transform(sites, std::back_inserter(uses), &Occupancy::Site::use);
    return uses;
}

std::string occupancy_row(const Use& use, const std::array<double, 24>& seconds) {
    std::array<double, 24> people{};
    for (std::size_t i = 0; i < people.size(); ++i) {
        people.at(i) = seconds.at(i) > 0 ? use.people.at(i) / seconds.at(i) / use.places : 0;
    }
    const double most = std::ranges::max(people);
    std::string html = fmt::format("<tr><td>{}</td>", escaped(shortened(use.name, 28)));
    for (const double mean : people) {
        html += mean < 0.05 ? R"(<td class="h"></td>)"
                            : fmt::format(R"(<td class="h" style="--v:{:.2f}">{:.{}f}</td>)", mean / most, mean,
                                          mean < 9.95 ? 1 : 0);
    }
    const bool limited = std::isfinite(use.slots);
    return html + fmt::format("<td>{}</td><td>{}</td><td>{}</td><td>{}</td></tr>\n", whole_text(use.places),
                              limited ? whole_text(use.slots / use.places) : "any", whole_text(use.peak),
                              limited && use.open > 0 ? escaped(percent_text(use.full / use.open)) : "");
}

std::string occupancy_rows(std::string_view heading, const std::vector<Use>& uses, std::size_t most,
                           const Occupancy& occupancy) {
    std::string html = fmt::format("<tr><th>{}</th>", heading);
    for (int i = 0; i < 24; ++i) {
        html += fmt::format(R"(<th class="h">{:02}</th>)", i);
    }
    html += "<th>places</th><th>slots</th><th>peak</th><th>full</th></tr>\n";
    const std::vector<std::size_t> order = busiest_first(uses);
    for (std::size_t i = 0; i < std::min(order.size(), most); ++i) {
        html += occupancy_row(uses[order[i]], occupancy.seconds());
    }
    return html;
}

/// Returns an SVG path over the cells whose value is from `low` up to `high`, as horizontal runs.
std::string cells_path(const std::vector<float>& cells, std::size_t columns, double low, double high,
                       std::string_view style) {
    const auto is_in = [&](std::size_t i) { return cells[i] > 0 && cells[i] >= low && cells[i] < high; };
    std::string path;
    for (std::size_t row = 0; row < cells.size() / columns; ++row) {
        const std::size_t begins = row * columns;
        std::size_t pen = 0;
        for (std::size_t from = 0, to = 0; from < columns; from = to + 1) {
            for (to = from; to < columns && is_in(begins + to);) {
                ++to;
            }
            if (to > from) {
                path += pen == 0 ? fmt::format("M{} {}.5h{}", from, row, to - from)
                                 : fmt::format("m{} 0h{}", from - pen, to - from);
                pen = to;
            }
        }
    }
    return path.empty() ? "" : fmt::format(R"(<path class="cells {}" d="{}"/>)", style, path);
}

/// Returns labels for the busiest places, skipping any label that would overlap another.
std::string place_labels(const Evidence& run, double zoom) {
    const Footfall& map = *run.recorder.footfall;
    const std::vector<Occupancy::Site>& sites = run.recorder.occupancy.sites();
    std::vector<std::array<double, 3>> taken; // The left, right and y of each label.
    std::map<std::size_t, int> of_kind;
    std::string svg;
    for (const std::size_t index : busiest_first(uses_of(sites))) {
        const auto [column, row] = map.on_page(sites[index].position);
        const double x = column * zoom;
        const double y = row * zoom;
        const std::string name = shortened(sites[index].use.name, 24);
        const double width = (static_cast<double>(characters_in(name)) * 6.8) + 8;
        const bool leftward = x + width > static_cast<double>(map.columns()) * zoom;
        const std::array box{leftward ? x - width : x - 6, leftward ? x + 6 : x + width, y};
        const auto collides = [&box](const std::array<double, 3>& other) {
            return box[0] < other[1] + 6 && other[0] < box[1] + 6 && std::abs(box[2] - other[2]) < 18;
        };
        if (taken.size() < most_labels && std::ranges::none_of(taken, collides) && ++of_kind[sites[index].kind] <= 2) {
            taken.push_back(box);
            svg += fmt::format(
                R"(<circle cx="{:.0f}" cy="{:.0f}" r="3"/><text class="name{}" x="{:.0f}" y="{:.0f}">{}</text>)", x, y,
                leftward ? " y" : "", leftward ? x - 7 : x + 7, y + 4, escaped(name));
        }
    }
    return svg;
}

} // namespace

std::string occupancy_section(const Evidence& run) {
    const Occupancy& occupancy = run.recorder.occupancy;
    const std::vector<Use> kinds = occupancy.kinds();
    const std::size_t used = busiest_first(kinds).size();
    if (used == 0) {
        return {};
    }
    const bool sampled = occupancy.sites().size() < run.simulation.info().places;
    return note(fmt::format(
               "The mean number of people in a place at each hour, with those on their way. Each row is shaded up to "
               "its own busiest hour. Peak is the most in one place at once, and full is a share of its open time.{}{}",
               sampled ? fmt::format(" It is from a sample of {} places.", occupancy.sites().size()) : "",
               used > most_kinds ? fmt::format(" These are the {} busiest of {} kinds.", most_kinds, used) : "")) +
           R"(<div class="wide"><table class="heat">)" + occupancy_rows("By kind", kinds, most_kinds, occupancy) +
           (kinds.size() < occupancy.sites().size()
                ? occupancy_rows("The busiest", uses_of(occupancy.sites()), most_sites, occupancy)
                : "") +
           "</table></div>\n";
}

std::string traffic_section(const Evidence& run) {
    const Footfall& map = *run.recorder.footfall;
    std::vector<float> trodden = map.passes();
    std::erase(trodden, 0.0F);
    if (trodden.empty()) {
        return {};
    }
    std::ranges::sort(trodden);
    const double days = run.length() / day;
    // The top heat level starts near the busiest 2% of the walked cells. Each lower level starts at a round number that
    // is 2 to 5 times smaller.
    std::array<double, heat_levels + 1> floors{};
    floors.back() = HUGE_VAL;
    floors[heat_levels - 1] = round_step(trodden[trodden.size() * 49 / 50] / days / 1.6);
    for (std::size_t level = heat_levels - 2; level > 0; --level) {
        floors.at(level) = round_step(floors.at(level + 1) / 2.6);
    }
    std::string cells = cells_path(map.walls(), map.columns(), 0, HUGE_VAL, "wall");
    const std::string lanes = cells_path(map.lanes(), map.columns(), 0, HUGE_VAL, "lane");
    std::vector<Key> keys;
    keys.reserve(heat_levels);
    for (std::size_t level = 0; level < heat_levels; ++level) {
        keys.push_back({level == 0 ? fmt::format("under {:g}", floors[1]) : fmt::format("{:g}+", floors.at(level)),
                        fmt::format("t{}", level)});
    }
    for (const auto& [drawn, key] : {std::pair{!cells.empty(), Key{"blocked", "wall"}},
                                     {!lanes.empty(), Key{"a lane where nobody was seen", "lane"}}}) {
        if (drawn) {
            keys.push_back(key);
        }
    }
    cells += lanes;
    for (std::size_t level = 0; level < heat_levels; ++level) {
        cells += cells_path(map.passes(), map.columns(), floors.at(level) * days, floors.at(level + 1) * days,
                            keys[level].colour);
    }
    constexpr double zoom = 4;
    const double width = static_cast<double>(map.columns()) * zoom;
    const double height = static_cast<double>(map.rows()) * zoom;
    const double metres = round_step(map.cell() * 12);
    const double bar = metres / map.cell() * zoom;
    return note(fmt::format("How many people a day cross each square of {:.1f} m, seen from above with all floors "
                            "together. The dots are the busiest places.",
                            map.cell())) +
           legend(keys) +
           fmt::format(
               R"svg(<svg class="map" style="max-width:{0:.0f}px" viewBox="0 0 {0:.0f} {1:.0f}" role="img" aria-label="Foot traffic">)svg"
               R"svg(<g transform="scale({2})">{3}</g>{4}<path class="bar" d="M12 {5:.0f}v5h{6:.0f}v-5"/>)svg"
               R"svg(<text x="{7:.0f}" y="{8:.0f}">{9:g} m</text></svg>)svg",
               std::max(width, 240.0), height + 24, zoom, cells, place_labels(run, zoom), height + 7, bar, bar + 18,
               height + 14, metres);
}

} // namespace populace::tools::report
