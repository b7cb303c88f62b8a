// The streets of a map while they are planned, and the stages that plan them. `plan_town` runs these in order.
#pragma once

#include "import/osm/network.hpp"
#include "import/osm/obstacles.hpp"

namespace populace::tools::osm {

/// A way of the map, or a part of one whose nodes are all in the file.
struct Way {
    std::string key;
    const Tags* tags = nullptr;
    std::vector<std::int64_t> nodes;
    WayClass type = WayClass::none;
    bool is_open = false; ///< People may walk on it or, if it is a road, beside it.
    bool is_square = false;
    int layer = 0;
    std::size_t network = 0; ///< Equal for the open ways that the map joins to each other.
    RoadTags road{};
    double pavement = 0; ///< The width of those that are supplied beside it.

    double to_kerb() const { return road.width / 2; }
    double to_pavement() const { return (road.width + pavement) / 2; }
};

/// Gives a key as it is the first time, and then with `_2` and so on.
class KeyCounter {
public:
    std::string next(const std::string& key) {
        const std::size_t count = ++counts_[key];
        return count == 1 ? key : key + "_" + std::to_string(count);
    }

private:
    std::map<std::string, std::size_t> counts_;
};

struct Streets {
    /// The nearest road to some point.
    struct Kerb {
        std::size_t edge = 0; ///< Of `roads`.
        const Way* way = nullptr;
        Point middle;   ///< The nearest point of its middle line.
        double gap = 0; ///< Metres from its kerb; negative on the carriageway.
    };
    /// An end of a pavement, which is to be joined to whatever goes on from there.
    struct LooseEnd {
        std::size_t node = 0;
        bool changes_layer = false;
    };
    /// A crossing that is painted or has lights.
    struct Marked {
        std::size_t node = 0; ///< Of `walks`, in the middle of the road.
        std::size_t way = 0;
        Point direction; ///< Of the road.
        bool has_light = false;
    };

    const OsmData* data = nullptr;
    TownPlan* plan = nullptr;
    std::vector<Way> ways{};
    Obstacles obstacles{};
    Network walks{};
    Network roads{};                                  ///< The middle lines of the roads and the shared streets.
    std::map<std::int64_t, std::size_t> walk_nodes{}; ///< By the id of a node of the map.
    std::map<std::int64_t, std::size_t> road_nodes{};
    /// The ways through buildings, private ones too, by which those who live behind them get home.
    std::vector<Line> passages{};
    std::vector<LooseEnd> loose_ends{};
    std::vector<Marked> marked{};
    double widest = 0; ///< The most that any road's `to_pavement` can be.

    Point point_of(std::int64_t node) const { return plan->project(data->locations.at(node)); }
    const Tags& tags_of(std::int64_t node) const;
    Line line_of(const Way& way) const;
    const Way& way_of_road(std::size_t edge) const { return ways[roads.edges[edge].style.way]; }
    const Style& style_of(const Network::Hit& hit) const { return walks.edges[hit.edge].style; }

    /// Returns the road of that layer whose kerb is nearest, if that is within `reach` metres.
    std::optional<Kerb> kerb_near(Point point, int layer, double reach) const;
    /// Returns where the segment crosses the middle lines of the roads of that layer.
    std::vector<Network::Hit> roads_across(const Segment& segment, int layer) const;
    /// Returns whether a straight walk meets no obstacle and crosses no road.
    bool is_open_walk(const Segment& segment, int layer) const {
        return (layer != 0 || obstacles.is_clear(segment)) && roads_across(segment, layer).empty();
    }
};

/// Returns the ways that people or traffic use, and counts those that are closed to walkers.
std::vector<Way> read_ways(const OsmData& data, TownPlan& plan);
/// Lays the footways and the shared streets as the map has them, and the middle lines of the roads.
void lay_mapped_ways(Streets& streets);
/// Makes a road a shared street if the walls beside it leave no room for pavements.
void share_if_narrow(const Streets& streets, Way& way);
/// Sets each road's width so that it fits between the mapped sidewalks or the walls beside it.
void fit_roads(Streets& streets);
void lay_squares(Streets& streets);
/// Supplies a pavement wherever a road has no mapped sidewalk.
void lay_pavements(Streets& streets);
void join_loose_ends(Streets& streets);
/// Completes the mapped crossings, and supplies others at junctions and along the roads.
void lay_crossings(Streets& streets);
/// Closes the gaps that part ways which the map joins, and drops all but the largest network.
void keep_one_network(Streets& streets);
/// Takes the frontage from whatever lies in a building, in water or on a carriageway, and makes people avoid it.
void review_walkways(Streets& streets);
/// Adds the buildings and venues that are near the walkways.
void plan_places(const Streets& streets);
/// Adds any kind of place that the city's people need and the map lacks.
void add_stand_ins(Streets& streets);
/// Moves each place to its door, or onto open ground.
void plan_doors(Streets& streets);
/// Writes the lanes, roads and lights into the plan.
void plan_lanes(Streets& streets);
/// Writes the solids, and the outlines that are drawn round the places.
void plan_scenery(Streets& streets);

} // namespace populace::tools::osm
