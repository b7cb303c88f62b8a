// Implements `populace_get_overlay`, the debug drawing of the C API. It lists coloured lines and circles, called
// strokes, for the game's own renderer to draw. The game picks an area, a rectangle and the layers that it wants.
// Nothing here changes the world.

#include "api/handle.hpp"
#include "features/bodies/queries.hpp"

using namespace populace;
using namespace populace::api;

namespace {

constexpr std::uint32_t all_layers = (2 * POPULACE_DRAW_OBSTACLES) - 1;
// Colours are 0xRRGGBBAA.
constexpr std::uint32_t green = 0x50E070FF;
constexpr std::uint32_t yellow = 0xF5D040FF;
constexpr std::uint32_t red = 0xF55A48FF;
constexpr std::uint32_t blue = 0x50C8FFFF;
constexpr std::uint32_t violet = 0xD880FFFF;
constexpr std::uint32_t white = 0xFFFFFFFF;
constexpr std::array tier_colours{green, yellow, red}; ///< For the near, middle and far levels of detail.

/// Adds the strokes that may be in view to `handle.strokes`. Each public function draws one layer.
class Overlay {
public:
    Overlay(populace_world& handle, const Bounds& view, AreaId area)
        : handle_(handle), world_(*handle.world), view_(view), area_(area) {}

    /// Draws the lines that routes can follow, both sides of each door, and each traffic light in its present colour.
    void lanes() {
        world_.navigator.surface().each_line(
            view_, [this](AreaId area, Point from, Point to) { add(area, from, to, 0, blue); });
        for (const Door& door : world_.map.doors) {
            for (std::size_t side = 0; side < 2 && !door.gone; ++side) {
                circle(door.areas.at(side), door.sides.at(side), 0.5F, white);
            }
        }
        for (const Light& light : world_.map.lights) {
            circle(light.area, light.position, light.radius,
                   light.signal.is_red(world_.state.clock.play) ? red : green);
        }
    }

    /// Draws each observer's radii, and a ring round each body in the colour of its level of detail.
    void tiers() {
        for (const bodies::Observer& observer : world_.state.sight.observers) {
            circle(observer.area, observer.position, observer.radius, red);
            circle(observer.area, observer.position, observer.middle, yellow);
            circle(observer.area, observer.position, observer.near, green);
            circle(observer.area, observer.position, observer.view, white);
        }
        each_body([this](const bodies::Body& body, Point at) {
            circle(body.area, at, 2 * body.radius, tier_colours.at(static_cast<std::size_t>(body.tier)));
        });
    }

    /// Draws each block of 3 by 3 cells in which extras (ambient NPCs) are spawned, and a ring round each extra's body.
    void spawn_grid() {
        const float cell = world_.content.spawning.cell;
        for (const extras::Extras::Centre& centre : world_.state.extras.centres) {
            const Point low{static_cast<float>(centre.tile[0] - 1) * cell,
                            static_cast<float>(centre.tile[1] - 1) * cell};
            for (int i = 0; i < 4 && centre.set != 0; ++i) {
                const float along = static_cast<float>(i) * cell;
                add(outdoors, low + Vector{along, 0}, low + Vector{along, 3 * cell}, 0, violet);
                add(outdoors, low + Vector{0, along}, low + Vector{3 * cell, along}, 0, violet);
            }
        }
        each_body([this](const bodies::Body& body, Point at) {
            if (world_.state.people[body.person].flags.has(PersonFlag::extra)) {
                circle(body.area, at, 3 * body.radius, violet);
            }
        });
    }

    /// Draws one second of each body's motion.
    void velocities() {
        each_body([this](const bodies::Body& body, Point at) { add(body.area, at, at + body.velocity, 0, white); });
    }

    void obstacles() {
        for (const bodies::Obstacle& obstacle : world_.state.sight.obstacles) {
            circle(obstacle.area, obstacle.position, obstacle.radius, red);
        }
    }

private:
    /// Calls `visit(body, position)` for each body that is lent to a person.
    void each_body(const auto& visit) const {
        for (const bodies::Body& body : world_.state.sight.bodies) {
            if (body.status == bodies::Body::Status::lent) {
                visit(body, bodies::drawn_at(world_.view(), body.person, &body).point);
            }
        }
    }

    void circle(AreaId area, Point centre, float radius, std::uint32_t colour) {
        add(area, centre, centre, radius, colour);
    }

    /// Adds a line or, with a radius, a circle, unless it has no size, is in another area or lies outside the
    /// rectangle.
    void add(AreaId area, Point from, Point to, float radius, std::uint32_t colour) {
        const bool has_extent = radius > 0 || from.x != to.x || from.y != to.y;
        const nav::Walls walls = world_.navigator.walls();
        const bool is_here = area == area_ || (area && walls.is_tiled(area) && walls.is_tiled(area_));
        if (is_here && has_extent && std::max(from.x, to.x) + radius >= view_.x0 &&
            std::min(from.x, to.x) - radius <= view_.x1 && std::max(from.y, to.y) + radius >= view_.y0 &&
            std::min(from.y, to.y) - radius <= view_.y1) {
            handle_.strokes.push_back({outer(from), outer(to), radius, colour});
        }
    }

    populace_world& handle_;
    const world::World& world_;
    Bounds view_;
    AreaId area_;
};

} // namespace

populace_status populace_get_overlay(populace_world* world, const populace_overlay_def* def, populace_array* strokes) {
    const populace_overlay_def known = has_size(def) ? receive(def) : populace_overlay_def{};
    const Bounds view{known.low.x, known.low.y, known.high.x, known.high.y};
    const bool sound = view.x0 <= view.x1 && view.y0 <= view.y1 && known.layers <= all_layers;
    if (world == nullptr || !has_size(def) || strokes == nullptr || !sound) {
        return POPULACE_BAD_ARGUMENT;
    }
    const AreaId area = area_named(*world->world, known.area);
    return !area ? POPULACE_NOT_FOUND : guarded(*world, [&] {
        const auto cut = [](float value) {
            return static_cast<float>(std::clamp<double>(value, -2 * limits::coordinate, 2 * limits::coordinate));
        };
        world->strokes.clear();
        Overlay overlay(*world, {cut(view.x0), cut(view.y0), cut(view.x1), cut(view.y1)}, area);
        // The layers are listed in the order of their POPULACE_DRAW_ bits.
        std::uint32_t layer = 1;
        for (const auto draw :
             {&Overlay::lanes, &Overlay::tiers, &Overlay::spawn_grid, &Overlay::velocities, &Overlay::obstacles}) {
            if ((known.layers & std::exchange(layer, 2 * layer)) != 0) {
                (overlay.*draw)();
            }
        }
        *strokes = array_of(world->strokes);
        return POPULACE_OK;
    });
}
