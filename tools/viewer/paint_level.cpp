// Draws a level as a plan, with the floors above the shown one taken off, and the solids of any map.
#include "viewer/painting.hpp"

namespace populace::viewer {
namespace {

constexpr Colour masonry = rgb(0x4A4644);

Colour colour_of(const Easel& easel, const Slab& slab) {
    const Level& level = easel.chart.level;
    if (slab.wet || !slab.walkable) {
        return slab.wet ? easel.sky.colour_of(Look::water) : masonry * 1.25F;
    }
    // Higher ground is paler, and a slope is lit from the north-west.
    const float rise = (slab.z - level.lowest) / std::max(level.highest - level.lowest, 8.0F);
    const float light = 0.95F + std::clamp(0.1F * (slab.slope.x + slab.slope.y), -0.08F, 0.08F);
    if (slab.area != "outdoors") {
        return rgb(0xC9A878) * light;
    }
    return mix(easel.sky.colour_of(easel.chart.ground), easel.sky.colour_of(Look::paving), 0.15F + (0.7F * rise)) *
           light;
}

/// Draws the slabs of one floor or, with -1, of those that are taken off.
void paint_layer(Easel& easel, std::span<const Slab* const> slabs, int layer) {
    for (const Slab* slab : layer >= 0 && easel.scale > 1.5F ? slabs : slabs.first(0)) {
        for (const auto& [from, to] : slab->walls) {
            easel.scene.stroke(from, to, slab->area != "outdoors" && layer > 0 ? 1.0F : 0.4F, masonry * 0.8F);
        }
    }
    for (const Slab* slab : slabs) {
        const Colour colour = colour_of(easel, *slab);
        const bool indoors = slab->area != "outdoors";
        easel.scene.fill(slab->shape, layer >= 0 ? colour : mix(colour, masonry, indoors ? 0.85F : 0.45F));
        if (indoors && layer == easel.floor && easel.sky.dark > 0) {
            easel.lights.fill(slab->shape, flame.faded(0.4F * easel.sky.dark));
        }
    }
}

} // namespace

void paint_level(Easel& easel) {
    const Chart& chart = easel.chart;
    std::vector<const Slab*> slabs = chart.level.slabs.within(easel.view);
    // The floors that are taken off are drawn first and dimly, so they show only where nothing lies under them.
    const auto layer_of = [&easel](const Slab* slab) { return slab->floor > easel.floor ? -1 : slab->floor; };
    std::ranges::stable_sort(slabs, {}, layer_of);
    for (auto first = slabs.begin(); first != slabs.end();) {
        const int layer = layer_of(*first);
        const std::span own(first, std::ranges::upper_bound(slabs, layer, {}, layer_of));
        paint_layer(easel, own, layer);
        first += std::ssize(own);
    }
    for (const Solid* solid : chart.solids.within(easel.view)) {
        if (solid->drawn) {
            easel.scene.fill(solid->shape, easel.sky.colour_of(Look::wall));
            easel.scene.outline(solid->shape.points, 0.12F, masonry);
        }
    }
}

void paint_bedrock(Easel& easel) { easel.scene.box(easel.view, masonry); }

} // namespace populace::viewer
