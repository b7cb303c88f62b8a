// A search finds a way that is wide enough, but keeps a body from the ends of a portal only along that portal. Here the
// corners are pushed out from the walls, a leg that passes too near the end of one is bent round it, and the corners
// that are then needless are dropped. Lengths are in metres.

#include "nav/berth.hpp"

namespace populace::nav {
namespace {

/// By how much a line may come too near to a wall.
constexpr float give = 0.01F;
/// A corner is this many times as far from the walls as the legs must be, so that a right angle takes two or three.
constexpr float spare = 1.08F;

struct Bend {
    Corner corner;
    PolygonId polygon{};  ///< The one that the next leg starts in, or none if that leg is not on polygons.
    bool is_free = false; ///< Nothing but the walls decides where it is.
};

/// What a straight line meets.
struct Leg {
    bool is_open = false; ///< It crosses no wall or door, and keeps to one area and terrain.
    float lack = 0;       ///< By how much it is too near to the end of a wall, where that is worst.
    Point nearest{};      ///< Its point there.
    Vector away{};        ///< The unit vector from the wall.
};

class Berth {
public:
    Berth(const Mesh& mesh, float radius) : mesh_(mesh), radius_(radius) {}

    void drop_needless(std::vector<Bend>& bends) const {
        std::size_t kept = 1;
        for (std::size_t i = 1; i < bends.size(); ++i) {
            const Leg leg = bends[i].is_free ? leg_between(bends[kept - 1], bends[i + 1].corner.point) : Leg{};
            if (!leg.is_open || leg.lack > give) {
                bends[kept++] = bends[i];
            }
        }
        bends.resize(kept);
    }

    void bend_legs(std::vector<Bend>& bends) const {
        std::vector<Bend> bent{bends.front()};
        for (const Bend& bend : std::span(bends).subspan(1)) {
            add_leg(bend, bent);
        }
        bends = std::move(bent);
    }

    void push_out_corners(std::span<Bend> bends) const {
        for (std::size_t i = 1; i < bends.size(); ++i) {
            if (Bend pushed = bends[i]; pushed.is_free) {
                push_out(pushed);
                bends[i] = eased(bends[i - 1], bends[i].corner.point, pushed, bends[i + 1]).value_or(bends[i]);
            }
        }
    }

    float berth_on(PolygonId polygon) const { return radius_ - mesh_[polygon].clearance; }

private:
    void push_out(Bend& bend) const {
        for (int round = 0; round < 4; ++round) {
            const Point point = bend.corner.point;
            const float wanted = spare * berth_on(bend.polygon);
            Vector push;
            const auto is_near = [&](const Portal& portal) {
                return is_within(point, portal.left, portal.right, wanted);
            };
            mesh_.each_wall_near(bend.polygon, is_near, [&](const Wall& wall) {
                const Vector off = point - blend(wall.from, wall.to, share_along(point, wall.from, wall.to));
                if (!wall.is_frontier && wanted - norm(off) > norm(push)) {
                    push = unit(norm(off) > give ? off : right_of(wall.from - wall.to)) * (wanted - norm(off));
                }
            });
            // Between two walls, ever smaller pushes leave it about midway.
            move(bend, push * (round < 3 ? 1 : 0.5F));
        }
    }

    /// Appends the bends that the leg from the last one to `to` needs, and then `to`.
    void add_leg(const Bend& to, std::vector<Bend>& bends, int depth = 3) const {
        const Leg leg = bends.back().polygon && depth > 0 ? leg_between(bends.back(), to.corner.point) : Leg{};
        if (leg.lack > give) {
            Bend middle{{bends.back().corner.point, to.corner.leg}, bends.back().polygon, true};
            move(middle, leg.nearest - middle.corner.point + leg.away * leg.lack);
            push_out(middle);
            if (const std::optional<Bend> bend = eased(bends.back(), leg.nearest, middle, to)) {
                add_leg(*bend, bends, depth - 1);
                add_leg(to, bends, depth - 1);
                return;
            }
        }
        bends.push_back(to);
    }

    void move(Bend& bend, Vector step) const {
        const Mesh::Cast cast = mesh_.cast(bend.polygon, bend.corner.point, {}, step);
        bend.polygon = cast.polygon;
        bend.corner.point =
            mesh_[cast.polygon].nearest_point(bend.corner.point + step * static_cast<float>(cast.share));
    }

    /// Returns the bend, drawn back toward where it `was` as far as it has to be for its legs to pass through no wall.
    std::optional<Bend> eased(const Bend& before, Point was, Bend bend, const Bend& after) const {
        const auto reaches = [this](const Bend& from, Point to) {
            const Mesh::Cast cast = mesh_.cast(from.polygon, from.corner.point, {}, to - from.corner.point);
            return (1 - cast.share) * norm(to - from.corner.point) <= tolerance_at(to);
        };
        for (int halvings = 0; halvings < 5; ++halvings) {
            if (reaches(before, bend.corner.point) && reaches(bend, after.corner.point)) {
                return bend;
            }
            move(bend, (was - bend.corner.point) * 0.5F);
        }
        return std::nullopt;
    }

    Leg leg_between(const Bend& start, Point to) const {
        const Point from = start.corner.point;
        const Polygon& first = mesh_[start.polygon];
        const float berth = berth_on(start.polygon);
        Leg leg;
        const auto look_at = [&](const Wall& wall) {
            for (const auto& [end, other] : {std::pair(wall.from, wall.to), std::pair(wall.to, wall.from)}) {
                const Point nearest = blend(from, to, share_along(end, from, to));
                const float lack = std::min({berth, norm(end - from), norm(end - to)}) - norm(end - nearest);
                if (lack > leg.lack) {
                    // The line may touch the wall, so its side is judged from a little way into it.
                    const Vector inward = (unit(other - end) + right_of(unit(wall.to - wall.from))) * give;
                    const Vector right = right_of(unit(to - from));
                    leg = {false, lack, nearest, right * (dot(end - from + inward, right) < 0 ? 1.0F : -1.0F)};
                }
            }
        };
        PolygonId last = start.polygon;
        mesh_.each_wall_beside(last, from, to, berth, look_at);
        const bool is_clear = mesh_.is_clear(last, from, to, [&](const Portal& portal) {
            const Polygon& next = mesh_[portal.to];
            if (!next.walkable || next.area != first.area || next.terrain != first.terrain || portal.door != no_door) {
                return false;
            }
            mesh_.each_wall_beside(last = portal.to, from, to, berth, look_at);
            return true;
        });
        leg.is_open = is_clear && std::abs(mesh_[last].at_height(to).z - to.z) < 1;
        return leg;
    }

    const Mesh& mesh_;
    float radius_;
};

} // namespace

void give_berth(const Ground& ground, Route route, float radius, Array<Corner>& corners) {
    const Berth berth(ground.mesh, radius);
    const auto is_tight = [&](const RoutePoint& end) {
        return end.way == Way::polygon && berth.berth_on(PolygonId(end.row)) > give;
    };
    if (radius - ground.least_clearance <= give || std::ranges::none_of(route, is_tight)) {
        return;
    }
    std::vector<Bend> bends;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        Bend& bend = bends.emplace_back(Bend{corners[i]});
        if (const RoutePoint& in = route[corners[i].leg]; i + 1 < corners.size() && is_tight(*(&in + 1))) {
            bend.polygon = PolygonId((&in + 1)->row);
            bend.is_free = is_tight(in) && in.area == (&in + 1)->area && corners[i].terrain == corners[i + 1].terrain;
        }
    }
    berth.drop_needless(bends);
    for (std::size_t round = 0, before = 0; round < 4 && std::exchange(before, bends.size()) != bends.size(); ++round) {
        berth.push_out_corners(bends);
        berth.bend_legs(bends);
    }
    berth.drop_needless(bends);
    corners.resize(bends.size());
    std::ranges::transform(bends, corners.begin(), &Bend::corner);
}

} // namespace populace::nav
