// Draws a grid: the tiles of an imported map, and plain ground, water and walls where it has none.
#include "viewer/painting.hpp"

namespace populace::viewer {
namespace {

using tools::Artwork;
using Material = Artwork::Material;

/// Returns false if so many sprites are in view that plain cells must stand in for them.
bool shows_sprites(const Easel& easel) {
    constexpr float most = 150'000;
    const MapArt& art = *easel.chart.art;
    const auto area = [](const Box& box) { return std::max(box.size().x, 0.0F) * std::max(box.size().y, 0.0F); };
    return static_cast<float>(art.sprites.items.size()) * area(art.box.within(easel.view)) <= most * area(art.box);
}

/// Draws the cells in view. When zoomed out, one cell stands for a square of `stride_` by `stride_`.
class CellPainter {
public:
    explicit CellPainter(Easel& easel)
        : easel_(&easel), cells_(&easel.chart.cells), art_(easel.chart.art.get()),
          stride_(static_cast<std::int64_t>(std::ceil(3 / (cells_->side * easel.scale)))),
          sprites_(art_ != nullptr && shows_sprites(easel)) {}

    void paint() {
        const Box seen = cells_->axes.under({easel_->view.low - cells_->origin, easel_->view.high - cells_->origin})
                             .within({{}, corner_of(cells_->columns, cells_->rows, 1) - Vec{0.5F, 0.5F}});
        // Walls stand on the ground, so they come after all of it.
        for (const bool walls : {false, true}) {
            each_square(seen, static_cast<float>(stride_), [&](std::int64_t column, std::int64_t row) {
                const std::int64_t x = column * stride_;
                const std::int64_t y = row * stride_;
                if (const Artwork::Cell cell = cell_at(x, y);
                    cell.material != Material::outside && (cell.drawn == 0 || !sprites_) && is_wall(x, y) == walls) {
                    walls ? paint_wall(x, y, cell) : paint_flat(x, y, cell);
                }
            });
        }
    }

private:
    Artwork::Cell cell_at(std::int64_t x, std::int64_t y) const {
        if (!cells_->has(x, y)) {
            return {};
        }
        return art_ != nullptr ? art_->cells[cells_->index_of(x, y)] : Artwork::Cell{Material::plain};
    }

    bool is_wall(std::int64_t x, std::int64_t y) const {
        return cells_->is_blocked(x, y, true) && (art_ == nullptr || cell_at(x, y).material != Material::outside);
    }

    /// Fills a part of a cell, whose whole runs from 0 to 1 each way.
    void fill(std::int64_t x, std::int64_t y, const Box& part, Colour colour, Vec lift = {}) const {
        const auto at = [&](float across, float down) {
            return cells_->corner(x, y) + cells_->axes.to_chart(Vec{across, down} * static_cast<float>(stride_)) + lift;
        };
        Brush& brush = cells_->is_blocked(x, y) ? easel_->scene : easel_->base;
        if (cells_->axes.is_upright()) {
            brush.box({at(part.low.x, part.low.y), at(part.high.x, part.high.y)}, colour);
        } else {
            brush.quad(at(part.low.x, part.low.y), at(part.high.x, part.low.y), at(part.high.x, part.high.y),
                       at(part.low.x, part.high.y), colour);
        }
    }

    Colour colour_of(Material material) const {
        switch (material) {
        case Material::earth: return easel_->sky.colour_of(Look::earth);
        case Material::sand: return easel_->sky.colour_of(Look::sand);
        case Material::building:
        case Material::paving: return easel_->sky.colour_of(Look::paving);
        case Material::planks: return easel_->sky.colour_of(Look::planks);
        default: return easel_->sky.colour_of(Look::country);
        }
    }

    /// Returns whether scenery of one of the looks covers any of the cell, and so shows what it is.
    bool has_scenery(std::int64_t x, std::int64_t y, std::initializer_list<Look> looks) const {
        const std::array points{mix(cells_->corner(x, y), cells_->corner(x + 1, y + 1), 0.5F), cells_->corner(x, y),
                                cells_->corner(x + 1, y), cells_->corner(x, y + 1), cells_->corner(x + 1, y + 1)};
        // Generated cells are blocked wherever an outline touches them. Those of a small map are placed by hand.
        const auto tested = std::span(points).first(cells_->is_wide() ? points.size() : 1);
        return std::ranges::any_of(easel_->chart.patches.within(Box::of(tested)), [&](const Patch* patch) {
            return std::ranges::count(looks, patch->look) > 0 && patch->width == 0 &&
                   std::ranges::any_of(tested, [patch](Vec at) { return patch->shape.holds(at); });
        });
    }

    void paint_flat(std::int64_t x, std::int64_t y, Artwork::Cell cell) const {
        if (cells_->is_blocked(x, y)) {
            paint_water(x, y);
        } else if (art_ != nullptr) {
            fill(x, y, whole, colour_of(cell.material) * (0.84F + (0.3F * chance(cell.shade))));
        }
    }

    void paint_water(std::int64_t x, std::int64_t y) const {
        const Vec middle = mix(cells_->corner(x, y), cells_->corner(x + stride_, y + stride_), 0.5F);
        if (has_scenery(x, y, {Look::water, Look::rock, Look::forest})) {
            return;
        }
        const Colour water = easel_->sky.colour_of(Look::water);
        const Colour foam = mix(water, white, 0.3F);
        fill(x, y, whole, water);
        const float rim = std::min(0.2F / (cells_->side * static_cast<float>(stride_)), 0.5F);
        const auto shore = [&](std::int64_t across, std::int64_t down, const Box& part) {
            if (!cells_->is_blocked(x + (across * stride_), y + (down * stride_))) {
                fill(x, y, part, foam);
            }
        };
        shore(-1, 0, {{0, 0}, {rim, 1}});
        shore(1, 0, {{1 - rim, 0}, {1, 1}});
        shore(0, -1, {{0, 0}, {1, rim}});
        shore(0, 1, {{0, 1 - rim}, {1, 1}});
        if (const float swell = std::sin((easel_->time * 0.9F) + (chance(x, y) * 40));
            swell > 0 && stride_ == 1 && chance(x, y, 1) < 0.2F) {
            const Vec half{0.35F * swell * cells_->side, 0};
            easel_->scene.line(middle - half, middle + half, 0.08F, foam);
        }
    }

    void paint_wall(std::int64_t x, std::int64_t y, Artwork::Cell cell) const {
        if (art_ == nullptr && has_scenery(x, y, {Look::rock})) {
            return;
        }
        const Look ground = easel_->chart.ground;
        const bool hedge = ground == Look::park || ground == Look::grass || cell.material == Material::forest;
        const std::uint32_t built = cell.material == Material::building ? 0xB5644C : 0x8F9488;
        const Colour stuff = rgb(hedge ? 0x3E7440 : built);
        const float light = art_ != nullptr ? 0.9F + (0.2F * chance(cell.shade)) : 0.96F + (0.08F * chance(x, y));
        const Colour top = easel_->sky.dusted(stuff, 0.7F);
        const Colour front = stuff * 0.67F;
        if (cells_->axes.is_upright()) {
            fill(x, y, whole, top * light);
            if (!is_wall(x, y + stride_)) {
                fill(x, y, {{0, 0.6F}, {1, 1}}, front);
            }
            if (!is_wall(x, y - stride_)) {
                fill(x, y, {{0, 0}, {1, 0.12F}}, top * 1.18F);
            }
            return;
        }
        const Vec lift{0, -0.5F * cells_->side};
        const Vec nearest = cells_->corner(x + stride_, y + stride_);
        for (const auto& [other, colour] :
             {std::pair{cells_->corner(x, y + stride_), front}, {cells_->corner(x + stride_, y), stuff * 0.8F}}) {
            easel_->scene.quad(nearest, other, other + lift, nearest + lift, colour);
        }
        fill(x, y, whole, top * light, lift);
    }

    static constexpr Box whole{{0, 0}, {1, 1}};

    Easel* easel_;
    const Cells* cells_;
    const MapArt* art_;
    std::int64_t stride_;
    bool sprites_;
};

} // namespace

void paint_cells(Easel& easel) {
    CellPainter(easel).paint();
    if (!easel.chart.art) {
        easel.scene.outline(easel.chart.cells.outline(), easel.chart.cells.side / 5, rgb(0x5E6260));
    }
}

void paint_sprites(const Easel& easel, const Camera& camera, Picture& picture) {
    const MapArt& art = *easel.chart.art;
    picture.art = easel.chart.art;
    picture.backdrop = mix(ink, rgb(art.background), static_cast<float>(art.background >> 24U) / 255);
    if (!shows_sprites(easel)) {
        return;
    }
    for (const Artwork::Sprite* sprite : art.sprites.within(camera.view())) {
        const Artwork::Tile& tile = art.tiles[sprite->tile];
        const Vec at{sprite->at[0], sprite->at[1]};
        const Vec across{tile.across[0], tile.across[1]};
        const Vec down{tile.down[0], tile.down[1]};
        (tile.overhead != 0 ? picture.overhead : picture.underfoot)
            .push_back({&tile,
                        {camera.to_screen(at), camera.to_screen(at + across), camera.to_screen(at + across + down),
                         camera.to_screen(at + down)}});
    }
}

} // namespace populace::viewer
