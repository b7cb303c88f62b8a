// Draws the ground: turf and patches.
#include "viewer/painting.hpp"

namespace populace::viewer {
namespace {

void paint_turf(Easel& easel) {
    const Colour base = easel.sky.colour_of(easel.chart.ground);
    // The cell size is a power of two, so that the pattern does not slide while zooming.
    const float side = std::exp2(std::ceil(std::log2(28 / easel.scale)));
    const auto tint = [&](std::int64_t column, std::int64_t row) {
        const Vec at = corner_of(column, row, side);
        const float fine = side <= 4 ? noise(at * (1.0F / 7), 2) : 0.5F;
        const float broad = side <= 16 ? noise(at * (1.0F / 38), 1) : 0.5F;
        return base * (0.91F + (0.11F * broad) + (0.05F * fine));
    };
    each_square(easel.view, side, [&](std::int64_t x, std::int64_t y) {
        easel.scene.box({corner_of(x, y, side), corner_of(x + 1, y + 1, side)},
                        {tint(x, y), tint(x + 1, y), tint(x + 1, y + 1), tint(x, y + 1)});
    });
    if (easel.scale < 9 || easel.chart.ground != Look::country) {
        return;
    }
    scatter(easel.view, 2.2F, 10, [&](Vec at, float luck) {
        if (luck < 0.45F) {
            easel.scene.line(at, at + Vec{-0.09F, -0.2F}, 0.05F, base * 0.82F);
            easel.scene.line(at, at + Vec{0.08F, -0.24F}, 0.05F, base * 0.82F);
        } else if (luck > 0.93F && easel.sky.season <= Sky::Season::summer && easel.sky.snow_cover == 0) {
            easel.scene.disc(at, 0.07F, luck > 0.965F ? rgb(0xF6F2E4) : rgb(0xF0D24E));
        }
    });
}

/// Draws a patch's surface detail: furrows, boards, ripples or stones.
void paint_grain(Easel& easel, const Patch& patch, Colour colour) {
    const Box seen = patch.shape.box.within(easel.view);
    const auto inside = [&patch](Vec at, float reach) {
        return patch.shape.holds(at - Vec{reach, 0}) && patch.shape.holds(at + Vec{reach, 0});
    };
    if (patch.look == Look::field || patch.look == Look::planks) {
        const bool sprouts = patch.look == Look::field && easel.sky.season == Sky::Season::spring && !easel.sky.snow;
        const float side = patch.look == Look::field ? 1.25F : 0.5F;
        each_square(seen, side, [&](std::int64_t column, std::int64_t row) {
            const Vec at = corner_of(column, row, side) + Vec{side / 2, side / 2};
            if (side * easel.scale > 4 && inside(at, side * 0.4F)) {
                easel.scene.line(at - Vec{side / 2, 0}, at + Vec{side / 2, 0}, side * side / 4,
                                 sprouts ? rgb(0x6C9C48) : colour * 0.84F);
            }
        });
    } else if (patch.look == Look::water && easel.sky.snow_cover < 0.7F) {
        scatter(seen, 4, 20, [&](Vec at, float luck) {
            const float swell = std::sin((easel.time * 0.9F) + (luck * 40));
            if (swell > 0 && inside(at, 1.2F)) {
                easel.scene.line(at - Vec{swell * 0.7F, 0}, at + Vec{swell * 0.7F, 0}, 0.1F, mix(colour, white, 0.3F));
            }
        });
    } else if (patch.look == Look::rock || patch.look == Look::ford) {
        scatter(seen, 1.6F, 30, [&](Vec at, float luck) {
            if (inside(at, 0.4F)) {
                easel.scene.disc(at, 0.2F + (luck * 0.4F), colour * (0.7F + (luck * 0.5F)), 0.7F);
            }
        });
    }
}

void paint_patch(Easel& easel, const Patch& patch) {
    const Colour colour = easel.sky.colour_of(patch.look);
    const std::vector<Vec>& points = patch.shape.points;
    if (patch.width > 0) {
        // Fences and the rails in a street are drawn later, over the streets.
        if (patch.look < Look::wall || (patch.look == Look::rails && patch.width > 2)) {
            paint_line(easel, patch);
        }
        return;
    }
    if (is_region(patch.look)) {
        paint_region(easel, patch);
        return;
    }
    const bool close = easel.scale > 2;
    if (close && patch.look == Look::water) {
        const bool has_a_quay = easel.chart.ground == Look::town;
        easel.scene.outline(points, has_a_quay ? 1.4F : 2.6F,
                            easel.sky.colour_of(has_a_quay ? Look::wall : Look::sand));
    }
    easel.scene.fill(patch.shape, colour);
    if (close) {
        const bool hard = patch.look == Look::planks || patch.look == Look::market || patch.look == Look::paving;
        easel.scene.outline(points, hard ? 0.2F : 0.9F,
                            patch.look == Look::water ? mix(colour, white, 0.22F) : colour * (hard ? 0.82F : 1));
    }
    if (const Cells& cells = easel.chart.cells;
        patch.look == Look::rock && cells.columns > 0 && cells.is_blocked(patch.shape.box.middle(), true)) {
        paint_crag(easel, patch);
    }
    if (easel.scale > 3.5F) {
        paint_grain(easel, patch, colour);
    }
}

} // namespace

void paint_ground(Easel& easel) {
    const Chart& chart = easel.chart;
    if (chart.is_all_level) {
        paint_bedrock(easel);
    } else if (chart.indoors) {
        easel.scene.box(easel.view, ink);
        const Shape floor(chart.room().corners());
        easel.scene.fill(floor, rgb(0x9A8468));
        easel.scene.outline(floor.points, 0.4F, rgb(0x55504C));
    } else if (!chart.art) {
        paint_turf(easel);
    }
    if (chart.art) {
        paint_cells(easel);
    }
    paint_aprons(easel);
    for (const Patch* patch : chart.patches.within(easel.view)) {
        if (patch->look != Look::none && (patch->width > 0 || length(patch->shape.box.size()) * easel.scale > 3)) {
            paint_patch(easel, *patch);
        }
    }
    if (!chart.indoors) {
        paint_worn_paths(easel);
    }
    paint_crops(easel);
    if (chart.cells.columns > 0 && !chart.art) {
        paint_cells(easel);
        paint_beyond(easel);
    }
}

void paint_line(Easel& easel, const Patch& patch) {
    const std::vector<Vec>& points = patch.shape.points;
    for (std::size_t i = 1; i < points.size(); ++i) {
        easel.scene.stroke(points[i - 1], points[i], patch.width, easel.sky.colour_of(patch.look));
    }
}

void paint_courtyards(Easel& easel, bool among_roofs) {
    for (const Patch* patch : easel.chart.patches.within(easel.view)) {
        if (patch->look == Look::courtyard) {
            easel.scene.fill(patch->shape, easel.sky.colour_of(Look::courtyard) * 0.8F, among_roofs ? eaves : Vec{});
        }
    }
}

} // namespace populace::viewer
