// Turns a map's buildings and venues into places, and estimates their capacity from floor area.
#include "import/osm/approaches.hpp"
#include "import/osm/opening_hours.hpp"
#include "import/osm/tags.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

namespace populace::tools::osm {
namespace {

constexpr double floor_per_resident = 40; // square metres
constexpr double floor_per_worker = 25;
constexpr double mixed_home_share = 0.65;
constexpr double smallest_building = 20;
/// The footprint, in square metres, that is assumed for a building mapped as a point.
constexpr double point_footprint = 100;
/// The share of its bounds that a building is assumed to cover, if the file gives no outline.
constexpr double share_of_bounds = 0.7;
/// A shop's building is assumed to be as high as its neighbours only up to this footprint. Larger ones are halls.
constexpr double largest_town_house = 400;

/// A node, way or multipolygon, reduced to its position and its area.
struct Feature {
    std::string id;
    const OsmData::Tags* tags;
    Point centre;
    double footprint;
    Point size{}; ///< The size of the bounding box.
};

/// Accumulates the area and bounding box of a polygon's rings.
class Outline {
public:
    Outline(const OsmData& data, const TownPlan& plan) : data_(&data), plan_(&plan) {}

    void add(const std::vector<std::int64_t>& ways, double sign) {
        const auto is_known = [this](std::int64_t node) { return data_->locations.contains(node); };
        for (const std::int64_t id : ways) {
            const auto way = data_->ways.find(id);
            whole_ = whole_ && way != data_->ways.end() && std::ranges::all_of(way->second.nodes, is_known);
        }
        for (const std::vector<Point>& ring : rings_of(*data_, *plan_, ways)) {
            add_ring(ring, sign);
        }
    }

    void add_ring(const std::vector<Point>& ring, double sign) {
        double twice = 0;
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Point next = ring[(i + 1) % ring.size()];
            twice += (ring[i].x * next.y) - (next.x * ring[i].y);
            low_ = {std::min(low_.x, next.x), std::min(low_.y, next.y)};
            high_ = {std::max(high_.x, next.x), std::max(high_.y, next.y)};
        }
        area_ += sign * std::abs(twice) / 2;
    }

    std::optional<Feature> feature(std::string id, const OsmData::Tags& tags,
                                   const std::optional<OsmData::Box>& box) const {
        if (box && (!whole_ || low_.x > high_.x)) {
            const Point low = plan_->project(box->low);
            const Point high = plan_->project(box->high);
            const Point size{std::abs(high.x - low.x), std::abs(high.y - low.y)};
            const double footprint = size.x * size.y > 0 ? size.x * size.y * share_of_bounds : point_footprint;
            return Feature{std::move(id), &tags, {(low.x + high.x) / 2, (low.y + high.y) / 2}, footprint, size};
        }
        if (low_.x > high_.x) {
            return std::nullopt;
        }
        return Feature{std::move(id),
                       &tags,
                       {(low_.x + high_.x) / 2, (low_.y + high_.y) / 2},
                       std::max(area_, 0.0),
                       {high_.x - low_.x, high_.y - low_.y}};
    }

private:
    const OsmData* data_;
    const TownPlan* plan_;
    Point low_{1e300, 1e300};
    Point high_{-1e300, -1e300};
    double area_ = 0;
    bool whole_ = true; ///< Whether the file has every way and node of the outline.
};

bool is_open_venue(const OsmData::Tags& tags) {
    return !venue_kind(tags).empty() && !is_disused_venue(tags) && !is_private_venue(tags);
}

/// Returns whether the object may give a place, and counts the buildings and venues that cannot.
bool sift(const OsmData::Tags& tags, TownPlan& plan) {
    if (is_disused_venue(tags)) {
        ++plan.skipped["venues that are vacant, closed down or not yet open"];
    } else if (is_private_venue(tags)) {
        ++plan.skipped["private gardens and other venues that are closed to the public"];
    }
    const bool is_building = building_use(tags) != BuildingUse::none;
    if (is_absent_building(tags)) {
        ++plan.skipped["buildings that are planned or gone"];
    } else if (!is_building && !tags["building:part"].empty()) {
        ++plan.skipped["parts of buildings, which count with the whole"];
    }
    return is_building || is_open_venue(tags);
}

std::vector<Feature> find_features(const OsmData& data, TownPlan& plan) {
    std::vector<Feature> features;
    const auto keep = [&](std::optional<Feature> feature) {
        if (feature) {
            features.push_back(std::move(*feature));
        } else {
            ++plan.skipped["buildings and venues whose outline the file lacks"];
        }
    };
    for (const auto& [id, tags] : data.tagged_nodes) {
        if (sift(tags, plan) && tags["building"] != "entrance") {
            keep(Feature{fmt::format("n{}", id), &tags, plan.project(data.locations.at(id)), point_footprint});
        }
    }
    for (const auto& [id, way] : data.ways) {
        if (sift(way.tags, plan)) {
            Outline outline(data, plan);
            outline.add({id}, 1);
            keep(outline.feature(fmt::format("w{}", id), way.tags, way.box));
        }
    }
    for (const auto& [id, polygon] : data.multipolygons) {
        if (sift(polygon.tags, plan)) {
            Outline outline(data, plan);
            outline.add(polygon.outer, 1);
            outline.add(polygon.inner, -1);
            keep(outline.feature(fmt::format("r{}", id), polygon.tags, polygon.box));
        }
    }
    return features;
}

/// Drops farms and stations far out of town, whose people would spend the day walking.
void drop_outlying(std::vector<Feature>& features, TownPlan& plan) {
    if (features.empty()) {
        return;
    }
    const auto quantile = [&features](double share, const auto& measure) {
        std::vector<double> values(features.size());
        std::ranges::transform(features, values.begin(), measure);
        return quantile_of(std::move(values), share, 0);
    };
    const Point middle{quantile(0.5, [](const Feature& each) { return each.centre.x; }),
                       quantile(0.5, [](const Feature& each) { return each.centre.y; })};
    const auto out = [middle](const Feature& each) {
        return std::hypot(each.centre.x - middle.x, each.centre.y - middle.y);
    };
    const double edge = std::max(3 * quantile(0.8, out), 1500.0);
    if (const std::size_t dropped = std::erase_if(features, [&](const Feature& each) { return out(each) > edge; })) {
        plan.skipped["buildings and venues far out of town"] = dropped;
    }
}

/// Returns the median number of storeys among tagged buildings, which is assumed for the untagged ones.
double usual_levels(const std::vector<Feature>& features) {
    std::vector<double> levels;
    for (const Feature& feature : features) {
        if (const std::optional<double> own = building_levels(*feature.tags)) {
            levels.push_back(*own);
        }
    }
    return quantile_of(std::move(levels), 0.5, 1);
}

std::string title_of(const OsmData::Tags& tags) {
    if (!tags["name"].empty() || tags["addr:street"].empty()) {
        return std::string(tags["name"]);
    }
    return fmt::format("{}{}{}", tags["addr:street"], tags["addr:housenumber"].empty() ? "" : " ",
                       tags["addr:housenumber"]);
}

void add_venue(const Feature& feature, const std::string& kind, TownPlan& plan) {
    const OsmData::Tags& tags = *feature.tags;
    TownPlan::Place place{fmt::format("{}_{}", kind, feature.id), title_of(tags), {kind}, feature.centre};
    place.source = feature.id;
    if (const std::string_view hours = tags["opening_hours"]; !hours.empty()) {
        place.open = translate_opening_hours(hours);
        ++(place.open ? plan.hours_read
                      : plan.skipped["opening_hours in a form that is not understood (the kind's usual hours apply)"]);
    }
    if (kind == "park" && feature.size.x * feature.size.y > 100) {
        // Visitors spread over the park's middle. That area is smaller if the park fills little of its bounding box.
        const double share = 0.35 * feature.footprint / (feature.size.x * feature.size.y);
        place.reach = {std::min(feature.size.x * share, 60.0), std::min(feature.size.y * share, 60.0)};
    }
    plan.places.push_back(std::move(place));
}

void add_building(const Feature& feature, BuildingUse use, double storeys, TownPlan& plan) {
    if (use == BuildingUse::unused || feature.footprint < smallest_building) {
        ++plan.skipped["sheds, roofs, churches and other buildings without homes or desks"];
        return;
    }
    const double floor = feature.footprint * storeys;
    const double lived_in = use == BuildingUse::homes ? 1 : mixed_home_share;
    TownPlan::Place place{fmt::format("building_{}", feature.id), title_of(*feature.tags), {}, feature.centre};
    place.source = feature.id;
    if (use == BuildingUse::homes || use == BuildingUse::mixed) {
        place.kinds.emplace_back(home_kind);
        place.residents = floor * lived_in / floor_per_resident;
    }
    if (use != BuildingUse::homes) {
        place.kinds.emplace_back(use == BuildingUse::school ? school_kind : office_kind);
        place.workers = floor * (use == BuildingUse::mixed ? 1 - lived_in : 1) / floor_per_worker;
    }
    plan.places.push_back(std::move(place));
}

/// Adds the homes in a building that is itself a venue: all of a residential building, or the flats over a shop.
void add_homes_at_venue(const Feature& feature, BuildingUse use, double storeys, TownPlan& plan) {
    const bool has_floors_above = storeys >= 2 && fits_a_ground_floor(*feature.tags);
    const bool height_is_sure = building_levels(*feature.tags) || feature.footprint <= largest_town_house;
    if (use == BuildingUse::homes || (use == BuildingUse::mixed && has_floors_above && height_is_sure)) {
        add_building(feature, BuildingUse::homes, has_floors_above ? storeys - 1 : storeys, plan);
    }
}

} // namespace

void plan_places(const Streets& streets) {
    TownPlan& plan = *streets.plan;
    std::vector<Feature> features = find_features(*streets.data, plan);
    if (const std::size_t dropped = std::erase_if(
            features, [&streets](const Feature& feature) { return !nearest_frontage(streets, feature.centre); })) {
        plan.skipped["buildings and venues far from any lane"] = dropped;
    }
    drop_outlying(features, plan);
    const double levels = usual_levels(features);
    for (const Feature& feature : features) {
        const std::string kind = venue_kind(*feature.tags);
        const BuildingUse use = building_use(*feature.tags);
        const double storeys = building_levels(*feature.tags).value_or(levels);
        if (is_open_venue(*feature.tags)) {
            add_venue(feature, kind, plan);
        }
        if (kind.empty()) {
            add_building(feature, use, storeys, plan);
        } else {
            add_homes_at_venue(feature, use, storeys, plan);
        }
    }
}

} // namespace populace::tools::osm
