// Draws buildings: walls, windows, roofs, floors and shadows.
#include "viewer/painting.hpp"

namespace populace::viewer {
namespace {

constexpr std::array<std::uint32_t, 5> country_roofs{0xB5583C, 0xC7A254, 0xA04E3A, 0xB89250, 0x96604A};
constexpr std::array<std::uint32_t, 6> town_roofs{0xB0634C, 0x9A5E50, 0x7A8088, 0xB87A5A, 0x8C7468, 0xA8574A};
constexpr std::array<std::uint32_t, 4> plasters{0xEADFC6, 0xE2D0B0, 0xD9D2C4, 0xE8D4B8};

/// Returns a random number from the building's position, so that its look survives a rebuild of the chart.
float luck_of(const Building& building, std::int64_t salt) {
    const Vec at = building.door.value_or(building.shape.box.low);
    return chance(std::llround(at.x * 4), std::llround(at.y * 4), salt);
}

/// Returns the fraction of the building's windows that are lit.
float share_lit(const Easel& easel, const Building& building) {
    const auto is_used = [&easel](std::size_t row) {
        return easel.simulation.place(easel.chart.sites.items[row].place).taken > 0;
    };
    if (easel.sky.dark < 0.3F || std::ranges::none_of(building.sites, is_used)) {
        return 0;
    }
    const float since_noon = std::fmod(easel.sky.hour + 12, 24.0F);
    return since_noon > 10.5F + (2 * luck_of(building, 3)) && since_noon < 17.5F ? 0.2F : 0.8F;
}

void paint_wall(Easel& easel, const Building& building, Vec from, Vec to, float opacity, float lit) {
    const Vec along = unit(to - from);
    const Vec outward = right_of(along) * -1;
    const bool seen = outward.y > 0.25F;
    if (outward.y > 0) {
        const Colour plaster = pick(plasters, luck_of(building, 1)) * (0.72F + (0.2F * outward.y));
        easel.scene.quad(from + eaves, to + eaves, to + footing, from + footing, plaster.faded(opacity));
    }
    const auto pane = [&](Vec at, float half, float top, float bottom, Colour colour) {
        easel.scene.quad(at - along * half + Vec{0, top}, at + along * half + Vec{0, top},
                         at + along * half + Vec{0, bottom}, at - along * half + Vec{0, bottom}, colour.faded(opacity));
    };
    const Vec door = building.door.value_or(Vec{1e9F, 0});
    const int windows = static_cast<int>(length(to - from) / 2.1F);
    for (int i = 0; i < windows && easel.scale > 3; ++i) {
        const Vec at = mix(from, to, (static_cast<float>(i) + 0.5F) / static_cast<float>(windows));
        const bool glows = chance(std::llround(at.x * 4), std::llround(at.y * 4), 7) < lit;
        if (seen && length(at - door) > 1) {
            pane(at, 0.36F, -0.3F, 0.4F, glows ? flame : rgb(0x4C6478));
        }
        if (glows && length(at - door) > 1) {
            easel.spill.glow(at + outward * 1.2F, 3.4F, flame.faded(easel.sky.dark * 0.4F));
            easel.spill.glow(at, seen ? 1.1F : 0, white.faded(easel.sky.dark));
        }
    }
    if (seen && easel.scale > 3 && length(nearest_on(door, from, to) - door) < 0.1F) {
        pane(door, 0.42F, -0.35F, footing.y, timber);
    }
}

/// Draws a hipped roof, with its ridge along the longer side.
void paint_pitched_roof(Easel& easel, const Shape& shape, Colour colour) {
    std::array<Vec, 4> corner{};
    const std::size_t first =
        length(shape.after(0) - shape.points[0]) < length(shape.after(1) - shape.points[1]) ? 1 : 0;
    for (std::size_t i = 0; i < corner.size(); ++i) {
        const Vec point = shape.points[(first + i) % 4];
        corner.at(i) = point + unit(point - shape.box.middle()) * 0.3F + eaves;
    }
    const Vec along = unit(corner[1] - corner[0]);
    const float hip = length(corner[2] - corner[1]) * 0.36F;
    const Vec rise{0, -std::min(hip * 0.3F, 0.8F)};
    const Vec left = mix(corner[3], corner[0], 0.5F) + along * hip + rise;
    const Vec right = mix(corner[1], corner[2], 0.5F) - along * hip + rise;
    const std::array<std::array<Vec, 2>, 4> tops{{{left, right}, {right, right}, {right, left}, {left, left}}};
    const Vec sun = unit(easel.sky.shadow) * (easel.sky.shade.a > 0 ? -1.0F : 0.0F) + Vec{0.2F, 0.5F};
    for (std::size_t i = 0; i < corner.size(); ++i) {
        const Vec a = corner.at(i);
        const Vec b = corner.at((i + 1) % 4);
        const Colour slope = colour * (0.93F - (0.11F * dot(right_of(unit(b - a)), sun)));
        easel.scene.quad(a, b, tops.at(i)[1], tops.at(i)[0], slope);
        if (easel.sky.dark > 0) {
            easel.roofs.quad(a, b, tops.at(i)[1], tops.at(i)[0], easel.sky.ambient);
        }
        for (int row = 0; row < 5 && easel.scale > 9; ++row) {
            const float up = static_cast<float>(row) / 5;
            easel.scene.line(mix(a, tops.at(i)[0], up), mix(b, tops.at(i)[1], up), 0.07F, slope * 0.88F);
        }
    }
    easel.scene.line(left, right, 0.2F, colour * 1.1F);
}

/// Draws a flat roof with a parapet, skylights and vents.
void paint_flat_roof(Easel& easel, const Shape& shape, Colour colour) {
    const Colour felt = mix(colour, rgb(0x9A9894).faded(colour.a), 0.35F);
    easel.scene.fill(shape, felt, eaves);
    easel.scene.outline(shape.points, 0.7F, colour * 0.85F, eaves);
    if (easel.sky.dark > 0) {
        easel.roofs.fill(shape, easel.sky.ambient, eaves);
    }
    if (easel.scale < 3) {
        return;
    }
    const Vec along = unit(shape.after(0) - shape.points[0]);
    scatter(shape.box.within(easel.view), 7, 50, [&](Vec at, float luck) {
        const auto is_on = [&shape](Vec corner) { return shape.holds(corner); };
        if (luck < 0.5F && std::ranges::all_of(Box::round(at, 2.6F).corners(), is_on)) {
            const Vec half = along * (0.6F + (luck * 2));
            const Vec top = at + eaves - Vec{0, 0.3F};
            easel.scene.line(at + eaves - half, at + eaves + half, 1.2F, felt * 0.72F);
            easel.scene.line(top - half, top + half, 1.2F, luck < 0.25F ? felt * 1.15F : rgb(0xA0BCCC).faded(felt.a));
        }
    });
}

void paint_floor(Easel& easel, const Building& building, float lift) {
    easel.scene.fill(building.shape, rgb(0xC9A878));
    const std::vector<Vec>& corner = building.shape.points;
    const int boards = corner.size() == 4 && easel.scale > 10 ? static_cast<int>(length(corner[1] - corner[0]) * 2) : 0;
    for (int i = 1; i < boards; ++i) {
        const float share = static_cast<float>(i) / static_cast<float>(boards);
        easel.scene.line(mix(corner[0], corner[1], share), mix(corner[3], corner[2], share), 0.04F, rgb(0xB8966A));
    }
    easel.scene.outline(building.shape.points, 0.32F, rgb(0x5A4A40));
    if (building.door) {
        easel.scene.disc(*building.door, 0.42F, rgb(0xC9A878));
    }
    easel.lights.fill(building.shape, flame.faded(0.62F * lift * easel.sky.dark));
}

} // namespace

void paint_shell(Easel& easel, const Building& building, float lift) {
    if (building.is_one_room) {
        paint_floor(easel, building, lift);
        return;
    }
    // The parts of an outline of the scenery that no plan fills are drawn as solid.
    if (!building.door) {
        easel.scene.fill(building.shape, rgb(0x7C746C));
        easel.roofs.fill(building.shape, easel.sky.ambient);
        easel.scene.outline(building.shape.points, 0.3F, rgb(0x5A4E48));
    }
}

void paint_shadow(Easel& easel, const Building& building, float lift) {
    const Shape& shape = building.shape;
    const Vec cast = easel.sky.shadow * (3.6F - (3 * lift));
    for (std::size_t i = 0; i < shape.points.size() && easel.sky.shade.a > 0; ++i) {
        const Vec from = shape.points[i] + footing * (1 - lift);
        const Vec to = shape.after(i) + footing * (1 - lift);
        if (dot(right_of(to - from), cast) < 0) {
            easel.scene.quad(from, to, to + cast, from + cast, easel.sky.shade);
        }
    }
}

void paint_building(Easel& easel, const Building& building, float lift) {
    const Shape& shape = building.shape;
    const float luck = luck_of(building, 0);
    const Colour own = easel.chart.ground == Look::town ? pick(town_roofs, luck) : pick(country_roofs, luck);
    const Colour roof =
        easel.sky.dusted(building.colour.value_or(own) * (0.94F + (0.12F * luck_of(building, 2))), 0.9F);
    const float lit = share_lit(easel, building);
    if (easel.scale <= 3 && lit > 0) {
        easel.lights.disc(shape.box.middle(), std::max(3.0F, 1.5F / easel.scale), flame.faded(lit * easel.sky.dark));
    }
    if (easel.scale < 1.6F) {
        easel.scene.fill(shape, roof);
        return;
    }
    if (lift >= 1) {
        return;
    }
    for (std::size_t i = 0; i < shape.points.size(); ++i) {
        paint_wall(easel, building, shape.points[i], shape.after(i), 1 - lift, lit);
    }
    if (shape.points.size() == 4 &&
        std::min(length(shape.after(0) - shape.points[0]), length(shape.after(1) - shape.points[1])) < 16) {
        paint_pitched_roof(easel, shape, roof.faded(1 - lift));
    } else {
        paint_flat_roof(easel, shape, roof.faded(1 - lift));
    }
}

} // namespace populace::viewer
