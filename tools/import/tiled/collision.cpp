// Lays the layers on the grid from the bottom up, so that what is drawn later can open what lies beneath it.
#include "import/tiled/collision.hpp"

#include "import/shared/words.hpp"
#include "import/tiled/marks.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <span>
#include <unordered_map>

namespace populace::tools::tiled {
namespace {

/// What a layer's name and extent say about its tiles and objects.
struct LayerTraits {
    Verdict verdict;
    std::string title;
    double cover = 0; ///< The share of the map's cells that have a tile in it.
    bool is_dressing = false;
    bool is_floor = false;
    bool may_be_floor = false;
    bool covers_water = false;
    bool holds_doors = false;
};

struct TileTraits {
    Verdict verdict;
    bool is_bridge = false;
    std::vector<const Object*> shapes; ///< Those that block.
    std::size_t uses = 0;
};

double cover_of(const Map& map, const Layer& layer) {
    std::size_t painted = 0;
    std::size_t cells = 0;
    for (const Chunk& chunk : layer.chunks) {
        painted += static_cast<std::size_t>(std::ranges::count_if(chunk.gids, is_painted));
        cells += chunk.gids.size();
    }
    return static_cast<double>(painted) /
           static_cast<double>(std::max({cells, static_cast<std::size_t>(map.width * map.height), std::size_t{1}}));
}

class Painter {
public:
    /// With `obstacles_block`, so does what is only named like a tree or a rock.
    Painter(const Names& names, const Rules& rules, Grid& grid, bool obstacles_block)
        : names_(&names), rules_(&rules), grid_(&grid), marks_(grid), obstacles_block_(obstacles_block) {}

    void paint(const Source& source, std::span<Thing> things) {
        for (const Map& map : source.maps) {
            map_ = &map;
            over_sea_ = false;
            for (const Layer& layer : map.layers) {
                paint_layer(layer, things.first(layer.objects.size()));
                things = things.subspan(layer.objects.size());
            }
            if (!marks_.has_floor(map) && marks_.fill(map)) {
                result.lacks_floor = true;
            }
        }
        marks_.settle(source);
        std::erase_if(result.open_layers, [this](const std::string& name) { return heeded_layers_.contains(name); });
        for (std::size_t cell = 0; cell < grid_->size(); ++cell) {
            result.cluttered.push_back(marks_.has(cell, Marks::clutter));
        }
        for (const auto& [tile, traits] : tiles_) {
            note_unheeded(traits.verdict, traits.uses);
        }
    }

    Collision result;
    bool has_stated_collision = false;
    bool has_obstacles = false;

private:
    void note_unheeded(const Verdict& verdict, std::size_t times) {
        for (const std::string& what : std::set(verdict.unheeded.begin(), verdict.unheeded.end())) {
            result.passed_over[what] += times;
        }
    }

    LayerTraits traits_of(const Layer& layer) const {
        const Names::Tiled& lists = names_->tiled;
        const auto is = [&layer](const Names::Words& words) { return mentions(layer.labels.name, words); };
        LayerTraits traits{rules_->for_layer(layer), "layer " + shown(layer.labels.name), cover_of(*map_, layer)};
        // "Building floor" is no wall, and nor is "Ground and water" if it covers the map.
        if (const std::vector<std::string> words = words_in(layer.labels.name);
            traits.verdict.effect == Effect::wall && is(lists.floor) &&
            (traits.cover > 0.5 || among(words.back(), lists.floor))) {
            traits.verdict = {.unheeded = {traits.title + ", which is taken for ground"}};
        }
        const bool is_dressing = is(lists.overhead) || is(lists.decoration) || is(lists.obstacle) || layer.parallax;
        traits.is_dressing = is_dressing;
        traits.is_floor = !is_dressing && !is(lists.bridge) && (is(lists.floor) || traits.cover > 0.5);
        traits.may_be_floor = traits.is_floor || (!is_dressing && !is(lists.bridge));
        // If a layer without gaps hid the water, there would be no point in drawing any.
        traits.covers_water = !is_dressing && traits.cover < 1 && (is(lists.floor) || is(lists.bridge) || over_sea_);
        traits.holds_doors = !is_dressing && is(names_->doors);
        return traits;
    }

    TileTraits& traits_of(const Tile* tile) {
        const auto [known, fresh] = tiles_.try_emplace(tile);
        TileTraits& traits = known->second;
        if (fresh && tile != nullptr) {
            traits.verdict = rules_->for_tile(*tile);
            traits.is_bridge = mentions(tile->labels.type, names_->tiled.bridge);
            for (const Object& shape : tile->shapes) {
                const Effect effect = rules_->for_object(shape.labels).effect;
                // A point only marks a spot for the game.
                if (shape.points.empty() && shape.size == Point{}) {
                    continue;
                }
                if (effect == Effect::harmless || effect == Effect::opens ||
                    traits.verdict.effect == Effect::harmless) {
                    traits.verdict.unheeded.emplace_back(
                        "collision shapes that are triggers, or say that they do not collide");
                } else if (!rules_->counts_shapes()) {
                    traits.verdict.unheeded.emplace_back("the tiles' collision shapes, which no option names");
                } else {
                    traits.shapes.push_back(&shape);
                }
            }
        }
        return traits;
    }

    /// Returns the verdict that counts for a tile or an object of the layer. Its own is the more particular.
    const Verdict& weigh(const auto& holder) {
        const Verdict& own = holder.verdict;
        const Verdict& outer = layer_.verdict;
        const bool is_forced =
            own.effect == Effect::harmless && outer.effect == Effect::blocks && rules_->has_options();
        if (is_forced || (own.effect < Effect::harmless && outer.effect >= own.effect) ||
            (own.effect == Effect::blocks && outer.effect == Effect::blocks)) {
            return outer;
        }
        if (own.effect == Effect::harmless && (outer.effect == Effect::blocks || outer.effect == Effect::wall)) {
            ++result.passed_over[fmt::format("what has the {} in {}", own.reason, layer_.title)];
        }
        return own;
    }

    bool stops(const Verdict& verdict) {
        if (verdict.effect == Effect::obstacle) {
            has_obstacles = true;
            if (!obstacles_block_) {
                ++result.passed_over[verdict.reason + ", as the map states its collision elsewhere"];
            }
            return obstacles_block_;
        }
        return verdict.effect == Effect::wall || verdict.effect == Effect::blocks;
    }

    void mark(const std::vector<std::size_t>& cells, unsigned flags) {
        for (const std::size_t cell : cells) {
            marks_.set(cell, flags);
        }
    }

    unsigned flags_for(const Verdict& own) const {
        const bool wet = own.wet || layer_.verdict.wet;
        if (layer_.verdict.effect == Effect::blocks) {
            return Marks::barrier | (wet ? unsigned{Marks::water} : 0U);
        }
        return wet ? Marks::water : Marks::wall;
    }

    void count_source(const Verdict& verdict) {
        ++result.sources[verdict.reason];
        has_stated_collision = has_stated_collision || verdict.effect == Effect::blocks;
        layer_is_heeded_ = true;
    }

    /// Makes the cells ground, and takes off what blocks them of `flags`.
    void lay(const std::vector<std::size_t>& cells, unsigned flags, const std::string& reason, bool as_floor) {
        bool opened = false;
        bool wet = false;
        for (const std::size_t cell : cells) {
            const bool is_free = !marks_.has(cell, Marks::blocked);
            marks_.clear(cell, flags);
            opened = opened || (!is_free && !marks_.has(cell, Marks::blocked));
            wet = wet || marks_.has(cell, Marks::water);
            marks_.set(cell, Marks::ground | (as_floor && (is_free || layer_.is_floor) ? unsigned{Marks::floor} : 0U));
        }
        if (opened) {
            ++result.openings[reason];
            layer_is_heeded_ = true;
        } else if (wet) {
            ++result.passed_over[fmt::format("tiles of {} over water, which still blocks", layer_.title)];
        }
    }

    void paint_shapes(const TileTraits& traits, const Stamp& stamp, const Affine& picture, unsigned flags) {
        ++result.sources["the tiles' collision shapes"];
        has_stated_collision = layer_is_heeded_ = true;
        for (const Object* shape : traits.shapes) {
            mark(grid_->cells_under(outline_of_shape(*map_, picture, stamp, *shape)), flags | Marks::shape);
        }
    }

    /// Returns what a walkable tile or object takes off. A floor lies under a collision layer, wherever that is listed.
    unsigned opened_flags() const { return Marks::blocked & ~(layer_.is_floor ? unsigned{Marks::barrier} : 0U); }

    void paint_tile(const Layer& layer, const Stamp& stamp, std::int64_t x, std::int64_t y) {
        TileTraits& traits = traits_of(tile_of(stamp));
        ++traits.uses;
        const Verdict& verdict = weigh(traits);
        const bool shaped = !traits.shapes.empty() && layer_.verdict.effect != Effect::harmless;
        const std::vector<std::size_t>& cells =
            grid_->cells_of_tile(*map_, map_->layout.centre_of(x, y) + layer.offset);
        if (cells.empty()) {
            ++result.passed_over[fmt::format("tiles of {} that lie off the map", layer_.title)];
        } else if (verdict.effect == Effect::opens) {
            lay(cells, opened_flags(), verdict.reason, layer_.may_be_floor);
        } else if ((!shaped || verdict.effect == Effect::blocks) && stops(verdict)) {
            count_source(verdict);
            mark(cells, flags_for(traits.verdict));
        } else {
            const unsigned water = layer_.covers_water || traits.is_bridge ? unsigned{Marks::water} : 0U;
            lay(cells, water | (layer_.holds_doors ? unsigned{Marks::wall} : 0U), layer_.title,
                layer_.may_be_floor && !shaped && verdict.effect != Effect::wall);
        }
        if (layer_.is_dressing) {
            mark(cells, Marks::clutter);
        }
        if (shaped) {
            paint_shapes(traits, stamp, picture_on_cell(*map_, layer, stamp, x, y), flags_for(traits.verdict));
        }
    }

    /// Returns whether the thing is of a sort that its verdict may make solid.
    static bool may_block(const Thing& thing, const Verdict& verdict) {
        using enum Thing::Type;
        if (thing.type == plain || thing.type == patrol) {
            return true;
        }
        const bool is_stated = verdict.effect == Effect::blocks;
        const bool by_name_alone = &verdict == &thing.verdict && verdict.reason.starts_with("objects");
        return is_stated && !by_name_alone && (thing.type == slot || thing.type == trigger);
    }

    void paint_thing(Thing& thing) {
        const Verdict& verdict = weigh(thing);
        note_unheeded(thing.verdict, 1);
        const bool is_plain = thing.type == Thing::Type::plain;
        const TileTraits& tile = traits_of(tile_of(thing.object->stamp));
        thing.solid = may_block(thing, verdict) && stops(verdict);
        if (thing.solid) {
            count_source(verdict);
        }
        if (!tile.shapes.empty() && (thing.solid || (is_plain && verdict.effect < Effect::harmless))) {
            paint_shapes(tile, thing.object->stamp, picture_of(*map_, *thing.layer, *thing.object),
                         flags_for(thing.verdict));
        } else if (thing.solid) {
            mark(grid_->cells_under(thing.outline()), flags_for(thing.verdict) | Marks::shape);
        }
    }

    void open_under(const Thing& thing) {
        if (thing.solid || thing.type != Thing::Type::plain) {
            return;
        }
        const auto is_bridge = [this](const std::string& name) { return mentions(name, names_->tiled.bridge); };
        const Verdict& verdict = thing.verdict.effect == Effect::none ? layer_.verdict : thing.verdict;
        if (verdict.effect == Effect::opens) {
            lay(grid_->cells_under(thing.outline()), opened_flags(), verdict.reason, false);
        } else if (is_bridge(thing.labels().type) || is_bridge(thing.labels().name) ||
                   is_bridge(thing.layer->labels.name)) {
            lay(grid_->cells_under(thing.outline()), Marks::water, thing.title(), false);
        }
    }

    /// An image under all the tiles is the map's ground, unless it is a distant backdrop.
    void paint_image(const Layer& layer) {
        if (layer_.verdict.effect != Effect::none || !layer_.may_be_floor || !layer.visible || layer.repeats_x ||
            layer.repeats_y || std::ranges::any_of(map_->layers, [this](const Layer& each) {
                return !each.chunks.empty() && mentions(each.labels.name, names_->tiled.floor);
            })) {
            ++result.passed_over[fmt::format("the image of {}", layer_.title)];
        } else if (layer.image.size == Point{}) {
            marks_.fill(*map_);
        } else {
            const Affine picture{.origin = map_->layout.corner + layer.offset};
            mark(grid_->cells_in(outline_of_picture(*map_, picture, layer.image.size)), Marks::ground);
        }
    }

    void paint_layer(const Layer& layer, std::span<Thing> things) {
        layer_ = traits_of(layer);
        layer_is_heeded_ = false;
        std::size_t tiles = 0;
        for_each_tile(layer, [&](std::uint32_t gid, std::int64_t x, std::int64_t y) {
            ++tiles;
            paint_tile(layer, stamp_of(gid, map_->tilesets), x, y);
        });
        std::ranges::for_each(things, [this](Thing& thing) { paint_thing(thing); });
        std::ranges::for_each(things, [this](const Thing& thing) { open_under(thing); });
        if (!layer.image.path.empty()) {
            paint_image(layer);
        }
        if (tiles + things.size() > 0) {
            note_unheeded(layer_.verdict, tiles + things.size());
        }
        if (tiles > 0) {
            (layer_is_heeded_ ? heeded_layers_ : result.open_layers).insert(shown(layer.labels.name));
        }
        over_sea_ = over_sea_ || (layer_.verdict.wet && layer_.cover > 0.9);
    }

    const Names* names_;
    const Rules* rules_;
    Grid* grid_;
    Marks marks_;
    bool obstacles_block_;
    const Map* map_ = nullptr;
    bool over_sea_ = false; ///< A lower layer is water nearly everywhere, so the land must be drawn on it.
    LayerTraits layer_;
    bool layer_is_heeded_ = false; ///< It has blocked or opened something.
    std::set<std::string> heeded_layers_;
    std::unordered_map<const Tile*, TileTraits> tiles_;
};

} // namespace

Collision add_collision(const Source& source, const Names& names, const Rules& rules, std::vector<Thing>& things,
                        Grid& grid) {
    Painter painter(names, rules, grid, false);
    painter.paint(source, things);
    if (painter.has_obstacles && !painter.has_stated_collision) {
        painter = Painter(names, rules, grid, true);
        painter.paint(source, things);
    }
    std::erase_if(painter.result.passed_over, [](const auto& each) { return each.second == 0; });
    return std::move(painter.result);
}

} // namespace populace::tools::tiled
