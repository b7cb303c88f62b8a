// Draws what the variables of places show: the crop on a field, and fire.
#include "viewer/painting.hpp"

namespace populace::viewer {
namespace {

/// Returns the place's value of a variable, or 0 if there is no such variable.
float value_at(const Easel& easel, populace_place place, const std::string& name) {
    const std::optional<populace_var> var = easel.simulation.var({{}, place}, name.c_str());
    return var ? static_cast<float>(var->number) : 0;
}

/// Draws furrows, with plants on them that are `grown` from 0 to 1. With a `grown` of 0 the furrows are bare.
void paint_rows(Easel& easel, const Box& field, float grown, Colour plants) {
    const Colour soil = easel.sky.dusted(rgb(0x8C6C48));
    easel.scene.box(field.grown(0.5F), mix(soil, plants, easel.scale > 3 ? 0 : grown));
    const int rows = easel.scale > 3 ? static_cast<int>(field.size().y / 1.1F) : 0;
    for (int row = 0; row < rows; ++row) {
        const float y =
            std::lerp(field.low.y, field.high.y, (static_cast<float>(row) + 0.5F) / static_cast<float>(rows));
        easel.scene.line({field.low.x, y + 0.2F}, {field.high.x, y + 0.2F}, 0.3F, soil * 0.8F);
        const int stalks = grown > 0 ? static_cast<int>(field.size().x * 2) : 0;
        for (int stalk = 0; stalk < stalks; ++stalk) {
            const Vec foot{field.low.x + 0.25F + (0.5F * static_cast<float>(stalk)), y + 0.2F};
            const float luck = chance(row, stalk, 80);
            easel.scene.line(foot, foot - Vec{0, grown * (0.7F + (0.3F * luck))}, 0.2F + (0.24F * grown),
                             plants * (0.9F + (0.2F * luck)));
        }
    }
}

void paint_blaze(Easel& easel, Vec at, std::int64_t seed) {
    // From afar a fire is larger than life, so that it can be found.
    const float size = std::max(1.0F, 2.5F / easel.scale);
    for (std::int64_t puff = 0; puff < 6; ++puff) {
        const float rise = std::fmod((easel.time * 0.2F) + (static_cast<float>(puff) / 6), 1.0F);
        easel.scene.disc(at + Vec{(3 * rise) + chance(seed, puff), -3 - (8 * rise)} * size, (1 + (1.5F * rise)) * size,
                         rgb(0x48464C).faded(0.55F * (1 - rise)));
    }
    for (std::int64_t tongue = 0; tongue < 7; ++tongue) {
        const float luck = chance(seed, tongue, 81);
        const float flicker = std::sin((easel.time * 9) + (luck * 40));
        const Vec foot = at + Vec{0.7F * static_cast<float>(tongue - 3), (1.6F * luck) - 0.8F} * size;
        const Vec tip = Vec{0.25F * flicker, -2.2F - (1.4F * chance(seed, tongue, 82)) - (0.4F * flicker)} * size;
        easel.over.triangle(foot - Vec{0.7F * size, 0}, foot + Vec{0.7F * size, 0}, foot + tip, rgb(0xE86824));
        easel.over.triangle(foot - Vec{0.35F * size, 0}, foot + Vec{0.35F * size, 0}, foot + tip * 0.55F,
                            rgb(0xF8D050));
    }
    easel.lights.glow(at, 20, rgb(0xFFA050));
}

} // namespace

void paint_crops(Easel& easel) {
    const ShownVars& shown = easel.chart.shown;
    if (shown.crop.empty()) {
        return;
    }
    for (const Patch* patch : easel.chart.patches.within(easel.view)) {
        if (patch->look != Look::field || patch->place.value == 0) {
            continue;
        }
        const float stage = value_at(easel, patch->place, shown.crop);
        const float growth =
            shown.growth.empty() ? 0.5F : value_at(easel, patch->place, shown.growth) / shown.full_growth;
        if (stage >= 2) {
            paint_rows(easel, patch->shape.box, 1, rgb(0xE0BC50));
        } else {
            paint_rows(easel, patch->shape.box, stage * std::clamp(growth, 0.2F, 0.9F), rgb(0x6CA844));
        }
    }
}

void paint_fires(Easel& easel) {
    if (easel.chart.shown.fire.empty()) {
        return;
    }
    for (const Site* site : easel.chart.sites.within(easel.view)) {
        if (value_at(easel, site->place, easel.chart.shown.fire) == 0) {
            continue;
        }
        const populace_place_info info = easel.simulation.place(site->place);
        const Vec middle =
            mix(easel.chart.from_world(info.footprint_low), easel.chart.from_world(info.footprint_high), 0.5F);
        paint_blaze(easel, middle, static_cast<std::int64_t>(site->place.value));
    }
}

} // namespace populace::viewer
