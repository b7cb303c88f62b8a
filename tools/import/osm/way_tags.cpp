// The tables and defaults by which the tags of ways, barriers and crossings are read.
#include "import/osm/way_tags.hpp"

#include "import/osm/tags.hpp"

#include <algorithm>
#include <cmath>
#include <fast_float/fast_float.h>

namespace populace::tools::osm {
namespace {

constexpr std::string_view main_roads =
    "motorway motorway_link trunk trunk_link primary primary_link secondary secondary_link tertiary tertiary_link";

bool says(const Tags& tags, std::string_view key) { return !tags[key].empty() && tags[key] != "no"; }

std::optional<double> first_number(std::string_view text) {
    double value = 0;
    const bool read = fast_float::from_chars(text.data(), text.data() + text.size(), value).ec == std::errc{};
    return read && std::abs(value) < 1000 ? std::optional(value) : std::nullopt;
}

/// Returns whether a value of `foot` or `access` lets a passer-by through, or nothing if it does not say.
std::optional<bool> opens(std::string_view values) {
    std::optional<bool> open;
    for (std::size_t at = 0; at < values.size(); at = std::min(values.find(';', at), values.size()) + 1) {
        std::string_view value = values.substr(at, values.find(';', at) - at);
        value.remove_prefix(std::min(value.find_first_not_of(' '), value.size()));
        if (among(value, "yes designated permissive official public destination customers")) {
            return true;
        }
        if (among(value, "no private permit military restricted emergency delivery agricultural forestry")) {
            open = false;
        }
    }
    return open;
}

Sidewalk sidewalk_on(const Tags& tags, const std::string& side) {
    std::string_view value = tags["sidewalk:" + side];
    value = value.empty() ? tags["sidewalk:both"] : value;
    value = value.empty() ? tags["sidewalk"] : value;
    if (value == side || among(value, "yes both lane")) {
        return Sidewalk::yes;
    }
    if (among(value, "no none left right")) {
        return Sidewalk::no;
    }
    return value == "separate" || tags["foot"] == "use_sidepath" ? Sidewalk::separate : Sidewalk::unknown;
}

bool has_sidewalk(const Tags& tags) {
    return sidewalk_on(tags, "left") == Sidewalk::yes || sidewalk_on(tags, "right") == Sidewalk::yes;
}

/// Returns 1 for a road that leads only the way that it is drawn, -1 for one that leads only back, and otherwise 0.
int direction_of(const Tags& tags) {
    if (among(tags["oneway"], "-1 reverse")) {
        return -1;
    }
    const bool is_implied = among(tags["junction"], "roundabout circular") || tags["highway"] == "motorway";
    return among(tags["oneway"], "yes true 1") || (is_implied && tags["oneway"].empty()) ? 1 : 0;
}

std::array<int, 2> lanes_of(const Tags& tags, bool is_main) {
    const auto count = [&tags](std::string_view key, double otherwise) {
        return static_cast<int>(std::clamp(first_number(tags[key]).value_or(otherwise), 1.0, 20.0));
    };
    if (const int direction = direction_of(tags); direction != 0) {
        const int lanes = count("lanes", is_main && !tags["highway"].ends_with("_link") ? 2 : 1);
        return direction > 0 ? std::array{lanes, 0} : std::array{0, lanes};
    }
    const int all = count("lanes", 2);
    const int backward = count("lanes:backward", all - count("lanes:forward", std::ceil(all / 2.0)));
    return {count("lanes:forward", all - backward), backward};
}

/// Returns the limit in kilometres an hour.
double limit_of(const Tags& tags) {
    const std::string_view text = tags["maxspeed"].empty() ? tags["maxspeed:forward"] : tags["maxspeed"];
    if (const double number = first_number(text).value_or(0); number >= 1 && number <= 200) {
        return number * (text.ends_with("mph") ? 1.609344 : 1);
    }
    const std::string_view highway = tags["highway"];
    if (text == "walk" || text.ends_with(":living_street") || highway == "living_street") {
        return 7;
    }
    if (text == "none" || highway == "motorway") {
        return 120;
    }
    if (text.ends_with(":rural") || (highway == "trunk" && !text.ends_with(":urban"))) {
        return 90;
    }
    if (among(highway, "service track")) {
        return 20;
    }
    return text.ends_with("30") || (highway == "residential" && !text.ends_with(":urban")) ? 30 : 50;
}

/// Returns the metres that parked cars take up of the carriageway.
double parking_width(const Tags& tags) {
    double width = 0;
    for (const auto& [side, count] : {std::pair{"both", 2}, {"left", 1}, {"right", 1}}) {
        if (tags[std::string("parking:") + side] == "lane" ||
            among(tags[std::string("parking:lane:") + side], "parallel diagonal perpendicular")) {
            width += 2 * count;
        }
    }
    return std::min(width, 4.0);
}

bool is_underground(const Tags& tags) {
    return among(tags["location"], "underground underwater") || among(tags["tunnel"], "yes culvert flooded");
}

} // namespace

WayClass class_of(const Tags& tags) {
    const std::string_view highway = tags["highway"];
    if (among(highway, main_roads) || among(highway, "residential unclassified road busway bus_guideway")) {
        return WayClass::road;
    }
    if (among(highway, "service living_street track")) {
        return has_sidewalk(tags) ? WayClass::road : WayClass::shared;
    }
    const bool is_a_way = !highway.empty() || tags["railway"] == "platform" || tags["public_transport"] == "platform" ||
                          tags["man_made"] == "pier" || (opens(tags["foot"]) == true && tags["leisure"] == "track");
    return is_a_way && !says(tags, "building") ? WayClass::footway : WayClass::none;
}

std::string why_barred(const Tags& tags) {
    const std::string_view highway = tags["highway"];
    if (among(highway, "construction proposed planned abandoned razed disused no") || tags["impassable"] == "yes") {
        return "ways that are planned, being built or gone";
    }
    const std::optional<bool> foot = opens(tags["foot"]);
    const std::optional<bool> access = opens(tags["access"]);
    // On a road, `foot=no` and `access=no` may be about the carriageway alone.
    if (class_of(tags) == WayClass::road && has_sidewalk(tags) && tags["foot"] != "private" &&
        (foot == true || tags["access"] != "private")) {
        return "";
    }
    if (foot == false || (!foot && access == false)) {
        return "ways that are private, or closed to walkers";
    }
    if (among(tags["sac_scale"], "alpine_hiking demanding_alpine_hiking difficult_alpine_hiking")) {
        return "mountain paths that need climbing";
    }
    const bool is_usual = among(highway, "footway path steps pedestrian corridor platform elevator crossing") ||
                          highway.empty() || class_of(tags) != WayClass::footway;
    const bool is_for_vehicles =
        among(highway, "motorway motorway_link busway bus_guideway") || tags["motorroad"] == "yes";
    if (foot == true || (is_usual && !is_for_vehicles) || (highway == "cycleway" && !tags["segregated"].empty())) {
        return "";
    }
    return "ways of highway=" + std::string(tags["motorroad"] == "yes" ? "motorway" : highway.substr(0, 30)) +
           " that no tag opens to walkers";
}

std::string_view what_is_ignored(const Tags& tags) {
    if (says(tags, "foot:conditional") || says(tags, "access:conditional") || says(tags, "opening_hours")) {
        return "limits on when a way is open (it always is)";
    }
    return says(tags, "oneway:foot") || among(tags["conveying"], "forward backward")
               ? "limits on which way people walk, as on escalators"
               : "";
}

bool is_square(const Tags& tags) {
    if (class_of(tags) == WayClass::none) {
        return tags["place"] == "square" && tags["leisure"].empty() && !says(tags, "building");
    }
    return tags["area"] == "yes" || tags["type"] == "multipolygon" ||
           ((tags["highway"].empty() || tags["highway"] == "platform") && tags["area"] != "no");
}

bool bars_walkers(const Tags& node) {
    if (!says(node, "barrier") || node["barrier"] == "kerb") {
        return false;
    }
    if (const std::optional<bool> foot = opens(node["foot"])) {
        return !*foot;
    }
    return node["locked"] == "yes" || !opens(node["access"]).value_or(!among(node["barrier"], "fence wall hedge"));
}

int layer_of(const Tags& tags) {
    const double written = first_number(tags["layer"]).value_or(first_number(tags["level"]).value_or(0));
    const int layer = static_cast<int>(std::clamp(std::trunc(written), -9.0, 9.0));
    if (says(tags, "bridge")) {
        return std::max(layer, 1);
    }
    if (tags["tunnel"] == "building_passage") {
        return 0;
    }
    if (is_underground(tags)) {
        return std::min(layer, -1);
    }
    // Mappers also put a street on the ground in layer 1, to say that it lies over something else.
    return class_of(tags) == WayClass::footway || layer < 0 ? layer : 0;
}

bool is_passage(const Tags& tags) { return says(tags, "tunnel") || says(tags, "covered"); }

double walking_width(const Tags& tags) {
    double usual = 2;
    if (tags["highway"] == "pedestrian") {
        usual = 7;
    } else if (class_of(tags) == WayClass::shared) {
        usual = tags["highway"] == "living_street" ? 5 : 3.5;
    } else if (!tags["footway"].empty() || tags["highway"] == "cycleway") {
        usual = 2.5;
    }
    return metres_of(tags["width"], 0.5, 50).value_or(usual);
}

RoadTags road_tags(const Tags& tags) {
    RoadTags road;
    road.is_main = among(tags["highway"], main_roads);
    road.is_roundabout = tags["junction"] == "roundabout";
    road.lanes = lanes_of(tags, road.is_main);
    road.speed = limit_of(tags) / 3.6;
    road.sidewalks = {sidewalk_on(tags, "left"), sidewalk_on(tags, "right")};
    const std::optional<double> width =
        metres_of(tags[tags["width:carriageway"].empty() ? "width" : "width:carriageway"], 2, 60);
    road.has_width = width.has_value();
    const double lanes = std::clamp(first_number(tags["lanes"]).value_or(road.lanes[0] + road.lanes[1]), 1.0, 12.0);
    road.width = width.value_or(class_of(tags) == WayClass::shared ? walking_width(tags)
                                                                   : std::max((3 * lanes) + parking_width(tags), 4.5));
    return road;
}

Crossing crossing_of(const Tags& tags) {
    const std::string_view type = tags["crossing"];
    const bool is_one = tags["highway"].find("crossing") != std::string_view::npos || tags["footway"] == "crossing" ||
                        tags["cycleway"] == "crossing" || tags["path"] == "crossing";
    if (type == "no" || (is_one && opens(tags["foot"]) == false)) {
        return Crossing::forbidden;
    }
    // The signals for traffic at a stop line often have `crossing=traffic_signals` too, though nobody crosses there.
    if (!is_one && (type.empty() || tags["highway"] == "traffic_signals")) {
        return Crossing::none;
    }
    if (tags["crossing:signals"] == "yes" || among(type, "traffic_signals pelican toucan puffin")) {
        return Crossing::signalled;
    }
    if (among(type, "unmarked informal") || tags["crossing:markings"] == "no") {
        return Crossing::unpainted;
    }
    return type.empty() && tags["crossing:signals"].empty() ? Crossing::unknown : Crossing::painted;
}

bool has_signals(const Tags& node) {
    return node["highway"].find("traffic_signals") != std::string_view::npos &&
           !among(node["traffic_signals"], "blinker emergency ramp_meter");
}

std::optional<Barrier> barrier_of(const Tags& tags) {
    const std::string_view type = tags["barrier"];
    if (layer_of(tags) < 0 || says(tags, "bridge") || is_solid_building(tags)) {
        return std::nullopt;
    }
    const std::optional<double> height = metres_of(tags["height"], 0.1, 50);
    if (among(type, "wall city_wall")) {
        return Barrier{"wall", type == "wall" ? 0.3 : 1.5, height.value_or(type == "wall" ? 2 : 6), type == "wall"};
    }
    if (among(type, "retaining_wall jersey_barrier") || tags["natural"] == "cliff") {
        return Barrier{"wall", 0.3, 0.5, tags["natural"] != "cliff"};
    }
    if (among(tags["railway"], "rail light_rail subway narrow_gauge") && !says(tags, "embedded")) {
        return Barrier{"rails", 1, 0, false};
    }
    if (type == "hedge") {
        return Barrier{"hedge", 0.7, height.value_or(1.2)};
    }
    if (among(type, "fence guard_rail handrail railing cable_barrier")) {
        // Most fences can be seen through.
        return Barrier{"fence", 0.2, among(tags["fence_type"], "wood concrete panel") ? height.value_or(1.8) : 0.5};
    }
    if (tags["intermittent"] == "yes" || !among(tags["waterway"], "river canal stream ditch drain")) {
        return std::nullopt;
    }
    return Barrier{"water",
                   metres_of(tags["width"], 0.3, 500).value_or(among(tags["waterway"], "river canal") ? 12 : 1.5), 0,
                   false};
}

bool is_water(const Tags& tags) {
    return !is_underground(tags) && tags["intermittent"] != "yes" && !says(tags, "building") &&
           (tags["natural"] == "water" || tags["landuse"] == "reservoir" || tags["amenity"] == "fountain" ||
            among(tags["waterway"], "riverbank dock") || (tags["leisure"] == "swimming_pool" && !says(tags, "indoor")));
}

bool is_solid_building(const Tags& tags) {
    const bool is_raised =
        first_number(tags["building:min_level"]).value_or(0) >= 1 || metres_of(tags["min_height"], 2, 900).has_value();
    const bool is_sunk = is_underground(tags) ||
                         (tags["layer"].starts_with('-') && first_number(tags["building:levels"]).value_or(0) < 1);
    return says(tags, "building") && !is_raised && !is_sunk && tags["wall"] != "no" &&
           !among(tags["building"], "roof carport bridge entrance proposed demolished razed destroyed");
}

int rank_of_entrance(const Tags& node) {
    const std::string_view type = node["building"] == "entrance" && node["entrance"].empty() ? "yes" : node["entrance"];
    if (type.empty() || among(type, "no exit emergency garage service parking") || layer_of(node) != 0) {
        return 0;
    }
    if (type == "main") {
        return 3;
    }
    return among(type, "yes home staircase entrance") ? 2 : 1;
}

} // namespace populace::tools::osm
