// Lists a sprite for each visible tile, tile object and image, in the order in which Tiled draws them.
#include "import/tiled/picture.hpp"

#include "import/shared/sheet_text.hpp"
#include "import/tiled/images.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <fmt/core.h>

namespace populace::tools::tiled {
namespace {

using Material = Artwork::Material;

constexpr std::size_t most_sprites = 8'000'000;

/// A part of an image.
struct Cutout {
    std::uint32_t image = 0;
    Point corner;
    Point size;
};

/// What is known of a tile, wherever it is placed.
struct TileLook {
    std::optional<Cutout> cutout;
    std::optional<Material> material;
    bool is_marker = false; ///< It only shows collision in the editor.
};

struct Placement {
    std::uint32_t gid;
    std::int32_t column;
    std::int32_t row;
    Point foot;
};

class Illustrator {
public:
    Illustrator(const Source& source, const Names& names, Grid& grid, double tile_size, Artwork& artwork)
        : images(artwork), names_(&names), grid_(&grid), artwork_(&artwork), view_(source.layout.view()),
          scale_(tile_size / std::max(length_of({view_.x.x, view_.y.x}), length_of({view_.x.y, view_.y.y}))) {
        const auto [xx, xy] = floats(view_.x * (scale_ / tile_size));
        const auto [yx, yy] = floats(view_.y * (scale_ / tile_size));
        artwork.axes = {xx, xy, yx, yy};
        artwork.background = source.maps.front().background;
        artwork.cells.resize(grid.size());
    }

    void add_layer(const Map& map, const Layer& layer) {
        if (!layer.visible || layer.opacity == 0) {
            return;
        }
        map_ = &map;
        layer_ = &layer;
        overhead_ = false;
        layer_material_.reset();
        for (const Layer* each = &layer; each != nullptr; each = each->group) {
            overhead_ = overhead_ || mentions(each->labels.name, names_->tiled.overhead);
            layer_material_ = layer_material_ ? layer_material_ : material_called(each->labels.name);
        }
        add_image();
        add_tiles();
        add_objects();
    }

    /// Has the cells that no tile shows drawn plainly, unless the map's own picture is whole.
    void finish(bool has_floor) {
        const bool is_whole = has_floor && !artwork_->sprites.empty() && images.missing.empty() && !overflows;
        for (std::size_t cell = 0; cell < grid_->size(); ++cell) {
            Artwork::Cell& look = artwork_->cells[cell];
            if (grid_->at(cell) == Cell::outside) {
                look = {};
            } else if (look.material == Material::outside && (!is_whole || look.drawn != 0)) {
                look.material = Material::plain;
            }
            look.drawn = overflows ? 0 : look.drawn;
        }
        if (overflows) {
            artwork_->sprites.clear();
        }
    }

    Images images;
    std::set<const Object*> hidden; ///< The objects that have become people, whom the viewer draws itself.
    bool overflows = false;

private:
    static std::array<float, 2> floats(Point point) {
        // Anything this far away is out of sight, and adding 0 turns -0 into 0.
        const auto tidy = [](double value) { return static_cast<float>(std::clamp(value, -1e7, 1e7)) + 0.0F; };
        return {tidy(point.x), tidy(point.y)};
    }

    std::optional<Material> material_called(std::string_view name) const {
        for (const auto& [look, words] : names_->tiled.looks) {
            if (mentions(name, words)) {
                return static_cast<Material>(std::ranges::find(Artwork::material_names, look) -
                                             Artwork::material_names.begin());
            }
        }
        return std::nullopt;
    }

    std::optional<Cutout> cutout_of(const Stamp& stamp) {
        const Tileset& set = *stamp.tileset;
        if (const Tile* tile = tile_of(stamp); tile != nullptr && !tile->image.path.empty()) {
            const std::optional<Images::Found> found = images.find(tile->image);
            return found ? std::optional(Cutout{found->row, tile->corner, tile->size}) : std::nullopt;
        }
        const std::optional<Images::Found> found = images.find(set.image);
        if (!found) {
            return std::nullopt;
        }
        const Point step{std::max(set.tile_size.x + set.spacing, 1.0), std::max(set.tile_size.y + set.spacing, 1.0)};
        const double width = found->size.x > 0 ? found->size.x : set.image.size.x;
        const double columns =
            std::max(set.columns > 0 ? set.columns : std::floor((width - set.margin + set.spacing) / step.x), 1.0);
        const Point cell{std::fmod(stamp.id, columns), std::floor(stamp.id / columns)};
        return Cutout{found->row, {set.margin + (cell.x * step.x), set.margin + (cell.y * step.y)}, image_size(stamp)};
    }

    const TileLook& look_of(const Stamp& stamp) {
        const auto [known, fresh] = looks_.try_emplace({stamp.tileset, stamp.id});
        TileLook& look = known->second;
        if (fresh && stamp.tileset != nullptr) {
            look.is_marker = mentions(stamp.tileset->name, names_->tiled.collision);
            look.cutout = look.is_marker ? std::nullopt : cutout_of(stamp);
            if (const Tile* tile = tile_of(stamp)) {
                look.material = material_called(tile->labels.type);
                if (!look.material && !tile->terrains.empty() && tile->terrains.front().front() != nullptr) {
                    look.material = material_called(tile->terrains.front().front()->name);
                }
            }
            look.material = look.material ? look.material : material_called(stamp.tileset->name);
        }
        return look;
    }

    /// `picture` takes the pixels of something of `size` to the screen.
    void add_sprite(const Cutout& cutout, const Affine& picture, Point size, double opacity) {
        if (overflows = overflows || artwork_->sprites.size() == most_sprites; overflows) {
            return;
        }
        std::uint32_t tint = 0;
        for (const double part : {opacity * layer_->opacity, layer_->tint[0], layer_->tint[1], layer_->tint[2]}) {
            tint = (tint << 8U) | static_cast<std::uint32_t>(std::lround(255 * part));
        }
        const auto [x, y] = floats(cutout.corner);
        const auto [width, height] = floats(cutout.size);
        const Artwork::Tile tile{cutout.image,
                                 {x, y, width, height},
                                 floats(picture.x * (size.x * scale_)),
                                 floats(picture.y * (size.y * scale_)),
                                 tint,
                                 overhead_ ? 1U : 0U};
        const auto [known, fresh] = rows_.try_emplace(std::bit_cast<TileBits>(tile), artwork_->tiles.size());
        if (fresh) {
            artwork_->tiles.push_back(tile);
        }
        artwork_->sprites.push_back(
            {static_cast<std::uint32_t>(known->second), floats((picture.origin - view_.origin) * scale_)});
    }

    void add_image() {
        const std::optional<Images::Found> found = images.find(layer_->image);
        const Point size = found && found->size.x > 0 ? found->size : layer_->image.size;
        const std::optional<Box> extent = found ? extent_of(*map_) : std::nullopt;
        if (!found || !extent || size.x < 1 || size.y < 1) {
            return;
        }
        const Point corner = map_->layout.corner + layer_->offset;
        const Box screen = Outline{{view_(extent->low), view_(extent->high), view_({extent->low.x, extent->high.y}),
                                    view_({extent->high.x, extent->low.y})}}
                               .box();
        const auto range = [](bool repeats, double from, double to) {
            constexpr double most = 300;
            const double first = repeats ? std::floor(from) : 0;
            return std::pair(std::llround(first), std::llround(repeats ? std::min(std::ceil(to), first + most) : 1));
        };
        const auto [left, right] =
            range(layer_->repeats_x, (screen.low.x - corner.x) / size.x, (screen.high.x - corner.x) / size.x);
        const auto [top, bottom] =
            range(layer_->repeats_y, (screen.low.y - corner.y) / size.y, (screen.high.y - corner.y) / size.y);
        for (auto y = top; y < bottom; ++y) {
            for (auto x = left; x < right; ++x) {
                const Affine picture{.origin = corner +
                                               Point{static_cast<double>(x) * size.x, static_cast<double>(y) * size.y}};
                add_sprite({found->row, {}, {}}, picture, size, 1);
                mark_drawn(grid_->cells_in(outline_of_picture(*map_, picture, size)));
            }
        }
    }

    void mark_drawn(const std::vector<std::size_t>& cells) {
        for (const std::size_t cell : cells) {
            artwork_->cells[cell].drawn = 1;
        }
    }

    void mark_cells(const TileLook& look, const Stamp& stamp, Point centre) {
        for (const std::size_t index : grid_->cells_of_tile(*map_, centre)) {
            Artwork::Cell& cell = artwork_->cells[index];
            const bool is_open = grid_->at(index) == Cell::open;
            // What hangs over open ground says nothing about that ground.
            if (is_open && cell.material != Material::outside && (overhead_ || (!look.cutout && cell.drawn != 0))) {
                continue;
            }
            const Material below = cell.material == Material::outside ? Material::plain : cell.material;
            cell = {look.material.value_or(layer_material_.value_or(below)), static_cast<std::uint8_t>(stamp.id),
                    look.cutout ? std::uint8_t{1} : std::uint8_t{0}};
        }
    }

    void add_tiles() {
        const Layout& layout = map_->layout;
        std::vector<Placement> drawn;
        for_each_tile(*layer_, [&](std::uint32_t gid, std::int64_t x, std::int64_t y) {
            const Stamp stamp = stamp_of(gid, map_->tilesets);
            const TileLook& look = look_of(stamp);
            if (!look.is_marker) {
                mark_cells(look, stamp, layout.centre_of(x, y) + layer_->offset);
            }
            if (look.cutout && drawn.size() <= most_sprites) {
                drawn.push_back(
                    {gid, static_cast<std::int32_t>(x), static_cast<std::int32_t>(y), layout.foot_of(x, y)});
            }
        });
        std::ranges::sort(drawn, {}, [&](const Placement& each) {
            if (layout.orientation > Layout::Orientation::oblique) {
                return std::pair(each.foot.y, each.foot.x);
            }
            return std::pair<double, double>(map_->draws_upward ? -each.row : each.row,
                                             map_->draws_leftward ? -each.column : each.column);
        });
        for (const Placement& each : drawn) {
            const Stamp stamp = stamp_of(each.gid, map_->tilesets);
            if (const std::optional<Cutout>& cutout = look_of(stamp).cutout) {
                add_sprite(*cutout, picture_on_cell(*map_, *layer_, stamp, each.column, each.row), image_size(stamp),
                           1);
            }
        }
    }

    void add_objects() {
        std::vector<const Object*> objects;
        for (const Object& object : layer_->objects) {
            if (object.visible && object.stamp.tileset != nullptr && !hidden.contains(&object)) {
                objects.push_back(&object);
            }
        }
        if (!layer_->in_file_order) {
            std::ranges::stable_sort(objects, {},
                                     [this](const Object* each) { return map_->layout.to_screen(each->position).y; });
        }
        for (const Object* object : objects) {
            if (const std::optional<Cutout>& cutout = look_of(object->stamp).cutout) {
                const Affine picture = picture_of(*map_, *layer_, *object);
                add_sprite(*cutout, picture, image_size(object->stamp), object->opacity);
                mark_drawn(grid_->cells_under(outline_of_picture(*map_, picture, image_size(object->stamp))));
            }
        }
    }

    using TileBits = std::array<std::uint32_t, sizeof(Artwork::Tile) / sizeof(std::uint32_t)>;

    const Names* names_;
    Grid* grid_;
    Artwork* artwork_;
    Affine view_;
    double scale_; ///< Metres of the drawing to a pixel.
    const Map* map_ = nullptr;
    const Layer* layer_ = nullptr;
    bool overhead_ = false;
    std::optional<Material> layer_material_;
    std::map<std::pair<const Tileset*, std::uint32_t>, TileLook> looks_;
    std::map<TileBits, std::size_t> rows_;
};

} // namespace

Picture picture_for(const Source& source, const Names& names, const Plan& plan, Grid& grid, double tile_size,
                    bool has_floor) {
    Picture picture;
    Illustrator illustrator(source, names, grid, tile_size, picture.artwork);
    for (const Person& person : plan.people) {
        illustrator.hidden.insert(person.thing->object);
    }
    for_each_layer(source, [&](const Map& map, const Layer& layer) { illustrator.add_layer(map, layer); });
    illustrator.finish(has_floor);
    picture.undrawn.assign(illustrator.images.missing.begin(), illustrator.images.missing.end());
    if (illustrator.overflows) {
        picture.undrawn.push_back(fmt::format("all tiles, as there are more than {}", most_sprites));
    }
    return picture;
}

} // namespace populace::tools::tiled
