// Generates street furniture, such as benches and stalls, after all other places have been made. A kind with `beside`
// names host kinds, and a share of those kinds' outdoor places each get one piece to the left or right of their door. A
// piece is itself a place, whose slots are turned to suit the street. It is left out if it has no room.

#include "generate/furniture.hpp"

#include "core/text.hpp"
#include "nav/ground_builder.hpp"
#include "nav/walls.hpp"

#include <functional>
#include <unordered_map>

namespace populace::generate {
namespace {

/// The number of directions that a piece can face. Turning in steps lets a kind's places share a few fittings, which
/// are the layouts of their slots.
constexpr std::size_t bearings = 24;
constexpr float cell_size = 20; // metres; twice the largest `clear`

class Furnisher {
public:
    Furnisher(Content& content, Map& map, const nav::Ground& ground)
        : seed_(content.seed), map_(map), ground_(ground), surface_(ground), walls_(ground) {}

    /// Adds the kind's pieces beside its hosts. With `at_least_one`, it ignores the share, and adds one piece at the
    /// first host that has room.
    void add(KindId kind, bool at_least_one) {
        const Beside beside = *map_.kinds[kind].beside;
        std::array<FittingId, bearings> fittings;
        std::size_t made = 0;
        for (const KindId host_kind : beside.hosts) {
            for (const PlaceId host : std::vector(map_.kinds[host_kind].places)) {
                Random random(seed_, Purpose::furniture, kind.index, host.index);
                const Place& by = map_.places[host];
                const bool drawn = random.unit() < beside.share;
                if (!(at_least_one ? made == 0 : drawn) || by.area != outdoors ||
                    map_.places.size() >= limits::places) {
                    continue;
                }
                const NavPoint door = surface_.snap_place(by.position, by.area);
                const std::size_t turn = turn_at(host, door);
                const Vector inward = direction(turn);
                Place place;
                place.name = cat(map_.kinds[kind].name, "#", made + 1);
                place.kind = kind;
                place.where = map_.kinds[kind].where;
                const float side = random.below(2) == 0 ? 1 : -1;
                const auto fits = [&](Vector share) {
                    place.position = by.position + right_of(inward) * (side * share.x * beside.offset.x) +
                                     inward * (share.y * beside.offset.y);
                    return is_in_the_open(kind, door.point, place.position, inward) &&
                           claim(place.position, beside.clear);
                };
                // Between a wall and a kerb, a piece that has no room backs toward the wall.
                constexpr std::array<Vector, 4> shares{{{1, 1}, {-1, 1}, {1, 0.3F}, {-1, 0.3F}}};
                if (std::ranges::any_of(std::span(shares).first(map_.solids.empty() ? 2 : 4), fits)) {
                    Kind keys = without_places(map_.kinds[kind]);
                    FittingId& fitting = fittings.at(turn);
                    keys.fitting = fitting = fitting ? fitting : map_.turned(keys.fitting, degrees(turn) - 90);
                    map_.add_place(std::move(place), keys, {kind});
                    ++made;
                }
            }
        }
    }

private:
    static double degrees(std::size_t turn) { return 360.0 * static_cast<double>(turn) / bearings; }
    static Vector direction(std::size_t turn) { return toward_degrees(degrees(turn)); }

    /// Returns a copy of only those settings of the kind that `Map::add_place` reads.
    static Kind without_places(const Kind& kind) {
        Kind keys;
        keys.admission = kind.admission;
        keys.residents = kind.residents;
        keys.workers = kind.workers;
        keys.fitting = kind.fitting;
        return keys;
    }

    /// Returns which of the `bearings` points most nearly from the street to the host's door.
    std::size_t turn_at(PlaceId host, const NavPoint& door) const {
        const Buildings& all = map_.buildings;
        const BuildingId building = host.index < all.of_place.size() ? all.of_place[host] : BuildingId{};
        // At a corner, the nearest lane may be the one along a building's side.
        const Vector inward =
            building ? all.rows[building].inward : surface_.direction_from_lane(door).value_or(Vector{0, 1});
        std::size_t best = 0;
        for (std::size_t turn = 1; turn < bearings; ++turn) {
            if (dot(direction(turn), inward) > dot(direction(best), inward)) {
                best = turn;
            }
        }
        return best;
    }

    /// Returns whether a building stands on the point, or between it and its lane.
    bool is_built_over(Point point) const {
        return !map_.buildings.rows.empty() &&
               (map_.buildings.at(point) ||
                map_.buildings.is_wall_between(point,
                                               surface_.onto_ground(surface_.snap_place(point, outdoors)).point));
    }

    /// Returns whether a piece and all its slots are off the roads and out of the buildings and, among solids, can be
    /// walked to from the door.
    bool is_in_the_open(KindId kind, Point door, Point position, Vector inward) const {
        const auto is_free = [&](Point point) {
            return !ground_.carriageways.meets(point, point, 0.5F, true) && !is_built_over(point) &&
                   (!ground_.sources[outdoors].fillers ||
                    (walls_.foothold_at(point, outdoors) && walls_.is_clear(door, point, outdoors, 0) &&
                     surface_.has_open_spur(surface_.snap_place(point, outdoors))));
        };
        return is_free(position) &&
               std::ranges::all_of(map_.fittings[map_.kinds[kind].fitting].slots, [&](const Slot& slot) {
                   const Point offset = slot.offset.value_or(Point{});
                   return is_free(position + right_of(inward) * offset.x + inward * offset.y);
               });
    }

    /// Takes a circle of ground for a piece. Returns false if the piece would be in a wall, in the middle of a lane or
    /// on other furniture.
    bool claim(Point point, float radius) {
        const auto key_of = [point](float right, float up) {
            const auto cell = [](float metres) { return static_cast<std::int64_t>(std::floor(metres / cell_size)); };
            return (cell(point.y + (up * cell_size)) * (std::int64_t{1} << 24U)) + cell(point.x + (right * cell_size));
        };
        const NavPoint nav_point = surface_.snap_place(point, outdoors);
        const double middle = map_.solids.empty() ? 1 : 0.6;
        if (walls_.is_in_wall(point, outdoors) || (nav_point.has_lane() && metres(nav_point.spur) < middle)) {
            return false;
        }
        for (const float up : {-1.0F, 0.0F, 1.0F}) {
            for (const float right : {-1.0F, 0.0F, 1.0F}) {
                const auto [first, last] = taken_.equal_range(key_of(right, up));
                if (std::any_of(first, last, [&](const auto& other) {
                        return norm(other.second.first - point) < other.second.second + radius;
                    })) {
                    return false;
                }
            }
        }
        taken_.emplace(key_of(0, 0), std::pair(point, radius));
        return true;
    }

    std::uint64_t seed_;
    Map& map_;
    const nav::Ground& ground_;
    nav::Surface surface_;
    nav::Walls walls_;
    /// A spatial hash of the position and radius of each piece so far. It is only asked whether any piece is in the
    /// way, so its order cannot affect determinism.
    std::unordered_multimap<std::int64_t, std::pair<Point, float>> taken_;
};

} // namespace

void furnish_streets(Content& content, Map& map, Report& report) {
    std::vector<KindId> kinds;
    for (const KindId kind : map.kinds.ids()) {
        if (map.kinds[kind].beside) {
            kinds.push_back(kind);
        }
    }
    if (kinds.empty() || report.failed()) {
        return;
    }
    // Faults in the lanes are ignored here, because they are reported when the navigator is built.
    Report unheard;
    const nav::GroundBuilder builder(map, unheard);
    // The largest kinds go first, while there is room.
    std::ranges::stable_sort(kinds, std::greater{}, [&map](KindId kind) { return map.kinds[kind].beside->clear; });
    Furnisher furnisher(content, map, builder.ground());
    for (const KindId kind : unheard.failed() ? std::vector<KindId>{} : kinds) {
        furnisher.add(kind, false);
        if (map.kinds[kind].places.empty() && map.kinds[kind].beside->share > 0) {
            furnisher.add(kind, true);
        }
    }
}

} // namespace populace::generate
