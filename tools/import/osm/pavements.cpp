// Supplies pavements. The roads of each layer are widened by half a pavement and joined into one region. The outline of
// that region turns each corner and passes by each gap that is too narrow, so it is the middle line of the pavements.
// The parts of it that are not wanted are left out, as where the map has a sidewalk of its own.
#include "import/osm/regions.hpp"
#include "import/osm/streets.hpp"

#include <set>

namespace populace::tools::osm {
namespace {

constexpr double sample_step = 2; // metres

enum class Verdict : std::uint8_t {
    laid,
    mapped,     ///< The map has a walkway beside it.
    elsewhere,  ///< A bridge or a tunnel takes over.
    obstructed, ///< A building or water leaves no room.
    barred
};

struct Sample {
    Point point;
    Verdict verdict = Verdict::barred;
    Style style{};
};

class Paver {
public:
    explicit Paver(Streets& streets) : streets_(&streets) {
        for (const auto& [id, node] : streets.road_nodes) {
            const Network::Node& own = streets.roads.nodes[node];
            std::set<int> layers;
            for (const std::size_t edge : own.edges) {
                if (const Way& way = streets.way_of_road(edge); way.type == WayClass::road) {
                    layers.insert(way.layer);
                }
            }
            const bool is_gate = !layers.empty() && bars_walkers(streets.tags_of(id));
            if (is_gate || layers.size() > 1) {
                index_.add(Box::round(own.point, 20), joints_.size());
                Joint& joint = joints_.emplace_back(Joint{own.point, std::move(layers), is_gate});
                for (const auto& [near, distance] : streets.roads.distances_from(std::array{node}, 20)) {
                    joint.edges.insert(streets.roads.nodes[near].edges.begin(), streets.roads.nodes[near].edges.end());
                }
            }
        }
    }

    std::vector<Sample> judge(const Ring& ring, int layer) const {
        Line line = ring;
        line.push_back(ring.front());
        line = densified(line, sample_step);
        line.pop_back();
        std::vector<Sample> samples;
        for (const Point point : line) {
            samples.push_back(judge(point, layer));
        }
        // Nobody walks on the island of a roundabout.
        if (area_of(ring) < 0 && std::ranges::all_of(line, [&](Point point) {
                const std::optional<Streets::Kerb> kerb = streets_->kerb_near(point, layer, 2);
                return !kerb || kerb->way->road.is_roundabout;
            })) {
            std::ranges::for_each(samples, [](Sample& sample) { sample.verdict = Verdict::barred; });
        }
        return samples;
    }

private:
    /// A node of a road that has a shut gate, or where layers meet.
    struct Joint {
        Point point;
        std::set<int> layers;
        bool is_gate = false;
        std::set<std::size_t> edges{}; ///< The roads that lead to it, unlike one that passes under it.
    };

    std::optional<Verdict> verdict_of_joints(Point point, const Streets::Kerb& kerb) const {
        const Way& way = *kerb.way;
        for (const std::size_t row : index_.within({point, point})) {
            const Joint& joint = joints_[row];
            if (!joint.edges.contains(kerb.edge) || norm(joint.point - point) > 20) {
                continue;
            }
            if (joint.is_gate && norm(joint.point - point) < way.to_pavement() + 0.6) {
                return Verdict::barred;
            }
            for (const int layer : joint.layers) {
                const auto other = layer == way.layer ? std::nullopt : streets_->kerb_near(point, layer, 2);
                if (other && joint.edges.contains(other->edge) && other->gap < (other->way->pavement / 2) - 0.15) {
                    return Verdict::elsewhere;
                }
            }
        }
        return std::nullopt;
    }

    /// Returns whether a mapped walkway runs beside the road on the side that `outward` points to.
    bool is_mapped(const Streets::Kerb& kerb, Point outward, double reach) const {
        const Segment ray{kerb.middle + (outward * 0.5), kerb.middle + (outward * (kerb.way->to_kerb() + reach))};
        for (const Network::Hit& hit : streets_->walks.hits_of(ray)) {
            const Style& style = streets_->style_of(hit);
            if ((style.kind == Kind::footway || style.kind == Kind::rim) && style.layer == kerb.way->layer &&
                streets_->walks.segment(hit.edge).runs_along(left_of(outward))) {
                return hit.distance < kerb.way->to_pavement() + 1.5 ||
                       streets_->is_open_walk({ray.from, hit.point}, style.layer);
            }
        }
        return false;
    }

    /// Returns whether the pavement would lie between the two halves of a divided road.
    bool is_on_median(const Streets::Kerb& kerb, Point outward) const {
        const Segment ray{kerb.middle + outward, kerb.middle + (outward * (kerb.way->to_kerb() + 20))};
        const std::vector<Network::Hit> hits = streets_->roads_across(ray, kerb.way->layer);
        const auto is_one_way = [](const Way& way) { return way.road.lanes[0] * way.road.lanes[1] == 0; };
        return is_one_way(*kerb.way) && !hits.empty() && is_one_way(streets_->way_of_road(hits.front().edge)) &&
               streets_->roads.segment(hits.front().edge).runs_along(left_of(outward)) &&
               streets_->obstacles.masses_within(Box::round(ray.at(0.3), 2)).empty();
    }

    /// Moves the sample toward the road until it is clear of the walls. Returns false if there is no room.
    bool squeeze(Sample& sample, const Streets::Kerb& kerb) const {
        const Obstacles& obstacles = streets_->obstacles;
        const Point inward = unit(kerb.middle - sample.point);
        for (int step = 0; step * 0.2 < (kerb.way->to_pavement() / 2); ++step) {
            const Point point = sample.point + (inward * (step * 0.2));
            if (obstacles.mass_at(point) == nullptr && !obstacles.nearest_wall(point, 0.45)) {
                sample.point = point;
                return true;
            }
        }
        // Where the road itself leads through a building or over water, so does the pavement.
        return obstacles.mass_at(kerb.middle) != nullptr;
    }

    Sample judge(Point point, int layer) const {
        Sample sample{point};
        const std::optional<Streets::Kerb> kerb = streets_->kerb_near(point, layer, 2);
        if (!kerb) {
            return sample;
        }
        const Way& way = *kerb->way;
        const Point outward = unit(point - kerb->middle);
        const bool is_left = cross(streets_->roads.segment(kerb->edge).direction(), outward) > 0;
        const Sidewalk own = way.road.sidewalks.at(is_left ? 0 : 1);
        const Sidewalk other = way.road.sidewalks.at(is_left ? 1 : 0);
        if (const std::optional<Verdict> verdict = verdict_of_joints(point, *kerb)) {
            sample.verdict = *verdict;
        } else if (is_mapped(*kerb, outward, own == Sidewalk::separate ? 16 : 9)) {
            sample.verdict = Verdict::mapped;
        } else if (way.is_open && (own != Sidewalk::no || other != Sidewalk::separate)) {
            sample.verdict = layer != 0 || squeeze(sample, *kerb) ? Verdict::laid : Verdict::obstructed;
            sample.style = {streets_->roads.edges[kerb->edge].style.way, Kind::pavement, layer, way.pavement};
            if (own != Sidewalk::yes && is_on_median(*kerb, outward)) {
                sample.verdict = Verdict::barred;
            } else if (own == Sidewalk::no) {
                // There is only the verge, which people use where they must.
                sample.style.width = 1;
                sample.style.factor = way.road.is_main || other == Sidewalk::yes ? 1.5 : 1;
            }
        }
        return sample;
    }

    Streets* streets_;
    std::vector<Joint> joints_;
    Index index_;
};

/// Lays a run of samples, and returns its first and last nodes.
std::array<std::size_t, 2> lay_run(Streets& streets, std::span<const Sample> run, bool is_closed) {
    const std::size_t start = streets.walks.add_node(run.front().point);
    std::size_t node = start;
    for (std::size_t first = 0; first + 1 < run.size();) {
        Line line{run[first].point};
        std::size_t last = first;
        while (last + 1 < run.size() && run[last].style == run[first].style) {
            line.push_back(run[++last].point);
        }
        line = simplified(line, 0.25);
        for (std::size_t i = 1; i < line.size(); ++i) {
            const bool closes = is_closed && last + 1 == run.size() && i + 1 == line.size();
            const std::size_t next = closes ? start : streets.walks.add_node(line[i]);
            streets.walks.weave(std::exchange(node, next), next, run[first].style);
        }
        first = last;
    }
    return {start, node};
}

/// Lays the parts of a ring that are wanted, and returns their length.
double lay_ring(Streets& streets, std::vector<Sample> samples) {
    const auto is_laid = [](const Sample& sample) { return sample.verdict == Verdict::laid; };
    const auto gap = std::ranges::find_if_not(samples, is_laid);
    const bool is_closed = gap == samples.end();
    std::ranges::rotate(samples, gap);
    samples.push_back(samples.front());
    double laid = 0;
    for (auto first = std::ranges::find_if(samples, is_laid); first != samples.end();) {
        const auto last = std::find_if_not(first, samples.end(), is_laid);
        Line line;
        std::transform(first, last, std::back_inserter(line), [](const Sample& sample) { return sample.point; });
        const std::array beyond{is_closed ? Verdict::barred : first[-1].verdict,
                                is_closed ? Verdict::barred : last->verdict};
        // A scrap beside the map's own sidewalks is only a corner that they turn differently.
        if (length_of(line) > (std::ranges::count(beyond, Verdict::mapped) > 0 ? 16 : 0)) {
            laid += length_of(line);
            const std::array<std::size_t, 2> ends = lay_run(streets, {first, last}, is_closed);
            for (const std::size_t end : {0U, 1U}) {
                if (beyond.at(end) != Verdict::barred) {
                    streets.loose_ends.push_back({ends.at(end), beyond.at(end) == Verdict::elsewhere});
                }
            }
        }
        first = std::find_if(last, samples.end(), is_laid);
    }
    return laid;
}

} // namespace

void lay_pavements(Streets& streets) {
    constexpr double smallest_island = 12; // square metres
    std::map<int, Region> layers;
    for (const Way& way : streets.ways) {
        if (way.type == WayClass::road) {
            std::ranges::move(thickened(streets.line_of(way), 2 * way.to_pavement()),
                              std::back_inserter(layers[way.layer]));
        }
    }
    // All are judged before any is laid, so that one pavement is not taken for the sidewalk of another.
    const Paver paver(streets);
    std::vector<std::vector<Sample>> rings;
    for (const auto& [layer, roads] : layers) {
        for (const Ring& ring : united(roads)) {
            if (std::abs(area_of(ring)) > smallest_island) {
                rings.push_back(paver.judge(ring, layer));
            }
        }
    }
    double laid = 0;
    for (std::vector<Sample>& ring : rings) {
        laid += lay_ring(streets, std::move(ring));
    }
    if (laid > 0) {
        streets.plan->supplied["metres of pavement, where the map draws no sidewalk"] = static_cast<std::size_t>(laid);
    }
}

} // namespace populace::tools::osm
