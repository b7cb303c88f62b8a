// Writes a town plan as the sections of a world file.
#include "import/osm/town_plan.hpp"
#include "import/shared/draft.hpp"

#include <fmt/format.h>

namespace populace::tools {
namespace {

std::string point_text(TownPlan::Point point) {
    return std::abs(point.z) < 0.005 ? fmt::format("[{:.2f}, {:.2f}]", point.x, point.y)
                                     : fmt::format("[{:.2f}, {:.2f}, {:.2f}]", point.x, point.y, point.z);
}

std::string points_text(const std::vector<TownPlan::Point>& points) {
    std::vector<std::string> texts;
    std::ranges::transform(points, std::back_inserter(texts), point_text);
    return fmt::format("[{}]", fmt::join(texts, ", "));
}

std::string entry_of(const TownPlan::Place& place) {
    const std::string kinds = fmt::format("\"{}\"", fmt::join(place.kinds, "\", \""));
    std::string text = fmt::format("kind = {}, position = {}", place.kinds.size() > 1 ? "[" + kinds + "]" : kinds,
                                   point_text(place.position));
    if (const std::optional<TownPlan::Point> reach = place.reach) {
        text += fmt::format(", bounds = [{:.2f}, {:.2f}, {:.2f}, {:.2f}]", place.position.x - reach->x,
                            place.position.y - reach->y, place.position.x + reach->x, place.position.y + reach->y);
    }
    text += place.name.empty() ? "" : ", name = " + toml_text(place.name);
    text += place.open ? ", open = " + toml_text(*place.open) : "";
    text += place.residents ? fmt::format(", residents = {:.1f}", std::min(*place.residents, 1e5)) : "";
    text += place.workers ? fmt::format(", workers = {:.1f}", std::min(*place.workers, 1e5)) : "";
    text += place.visitors ? fmt::format(", visitors = {}, space_per_visitor = 0", *place.visitors) : "";
    text += place.is_drawn ? "" : R"(, user.look = "none")";
    text += place.turn ? fmt::format(", turn = {}", *place.turn) : "";
    return text + (place.building.empty() ? "" : ", user.building = " + toml_text(place.building));
}

std::string entry_of(const TownPlan::Lane& lane) {
    return fmt::format("width = {:.3g}, {}{}points = {}", lane.width, lane.frontage ? "" : "frontage = false, ",
                       lane.length > 0 ? fmt::format("length = {:.1f}, ", lane.length) : "", points_text(lane.points));
}

std::string entry_of(const TownPlan::Road& road) {
    return fmt::format(
        "width = {:.3g}, lanes_forward = {}, lanes_backward = {}, speed = {:.1f}, {}{}points = {}",
        std::max(road.width, 1.0), road.lanes[0], road.lanes[1], road.speed, road.shared ? "shared = true, " : "",
        road.crossings.empty() ? "" : "crossings = " + points_text(road.crossings) + ", ", points_text(road.points));
}

std::string entry_of(const TownPlan::Light& light) {
    return fmt::format(R"(position = {}, radius = {:.3g}, offset = "{}s play")", point_text(light.position),
                       light.radius, light.offset);
}

std::string entry_of(const TownPlan::Solid& solid) {
    return fmt::format(R"(height = {:.3g}, user.look = "none", points = {})", solid.height, points_text(solid.points));
}

std::string entry_of(const TownPlan::Scenery& piece) {
    return fmt::format(R"(look = "{}", {}points = {})", piece.look,
                       piece.width > 0 ? fmt::format("width = {:.3g}, ", piece.width) : "", points_text(piece.points));
}

} // namespace

std::string map_text(const TownPlan& plan) {
    std::string text;
    const auto add = [&text](std::string_view section, const auto& entries) {
        text += entries.empty() ? "" : fmt::format("\n[{}]\n", section);
        for (const auto& entry : entries) {
            fmt::format_to(std::back_inserter(text), "{} = {{ {} }}\n", entry.key, entry_of(entry));
        }
    };
    add("places", plan.places);
    add("lanes", plan.lanes);
    add("roads", plan.roads);
    add("lights", plan.lights);
    add("solids", plan.solids);
    add("scenery", plan.scenery);
    return text;
}

} // namespace populace::tools
