// Draws rain, snow and the glow of regions.
#include "common/wrapper.hpp"
#include "viewer/painting.hpp"

namespace populace::viewer {
namespace {

float wrapped(float value) { return value - std::floor(value); }

/// Draws rain or snow in screen space, so that its density is the same at any zoom.
void paint_fall(Easel& easel, std::span<const Shape* const> rooms) {
    const float point = 1 / easel.scale;
    const Vec size = easel.view.size();
    const auto count = static_cast<std::int64_t>(size.x * size.y / (point * point) / 1500);
    for (std::int64_t i = 0; i < std::min<std::int64_t>(count, 3000); ++i) {
        const float near = 0.5F + chance(i, 0, 61);
        const float fallen = easel.time * near * (easel.sky.rain ? 1.1F : 0.09F);
        const float drift = easel.sky.rain ? fallen * -0.12F : 0.008F * std::sin(easel.time + (near * 50));
        const Vec at = easel.view.low +
                       Vec{size.x * wrapped(chance(i, 1, 61) + drift), size.y * wrapped(chance(i, 2, 61) + fallen)};
        if (std::ranges::any_of(rooms, [at](const Shape* room) { return room->holds(at); })) {
            continue;
        }
        if (easel.sky.rain) {
            easel.over.line(at, at + Vec{-2.6F, 12} * (near * point), point, rgb(0xD0DEF0).faded(0.3F * near));
        } else {
            easel.over.disc(at, 1.7F * near * point, white.faded(0.85F));
        }
    }
    if (easel.sky.rain && easel.scale > 14) {
        scatter(easel.view, 3, 64, [&easel](Vec at, float luck) {
            const float age = wrapped((easel.time * 1.3F) + luck);
            if (easel.chart.building_at(at) == nullptr) {
                easel.scene.ring(at, 0.3F * age, 0.04F, white.faded(0.45F * (1 - age)), 0.5F);
            }
        });
    }
}

void paint_region(Easel& easel, Vec centre, float radius, Colour colour) {
    easel.lights.glow(centre, radius, colour.faded(0.25F + (0.55F * easel.sky.dark)));
    const float side = std::max(4.0F, std::exp2(std::ceil(std::log2(22 / easel.scale))));
    scatter(easel.view, side, 70, [&](Vec home, float luck) {
        if (length(home - centre) < radius * (1 - luck)) {
            const float phase = (easel.time * 0.7F) + (luck * 90);
            const Vec at = home + Vec{std::sin(phase), std::cos(phase * 1.3F)} * 0.8F;
            const float bright = (0.6F + (0.4F * std::sin(phase * 3))) * (0.4F + (0.6F * easel.sky.dark));
            easel.over.glow(at, std::max(0.5F, 6 / easel.scale), colour.faded(bright));
            easel.over.disc(at, std::max(0.06F, 1 / easel.scale), white.faded(bright));
        }
    });
}

} // namespace

void paint_air(Easel& easel, std::span<const Shape* const> rooms) {
    if (easel.chart.indoors) {
        return;
    }
    for (const populace_region& region : tools::require(easel.simulation->get_regions())) {
        const std::optional<Colour> colour = style_of(easel.simulation, "regions", region.key).colour;
        if (region.active && colour) {
            paint_region(easel, easel.chart.from_world(region.position), region.radius, *colour);
        }
    }
    if (easel.sky.rain || easel.sky.snow) {
        paint_fall(easel, rooms);
    }
}

} // namespace populace::viewer
