// Matches layers, classes and properties against the collision rules, and blocks the grid's cells.
#include "import/tiled/collision.hpp"

#include "common/failure.hpp"
#include "import/shared/sheet_text.hpp"
#include "import/tiled/document.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <unordered_map>

namespace populace::tools::tiled {
namespace {

/// Normalises a value: "1" and "yes" become "true", "0" and "no" become "false", and the rest goes to lower case.
std::string meaning_of(std::string_view value) {
    const std::string word = small_letters(std::string(trimmed(value)));
    if (word == "1" || word == "yes") {
        return "true";
    }
    return word == "0" || word == "no" ? "false" : word;
}

/// Compares names, ignoring case and punctuation. A name with no usable letters is compared exactly.
bool same_name(std::string_view a, std::string_view b) {
    return letters_of(a).empty() ? a == b : letters_of(a) == letters_of(b);
}

std::string property_name(const std::string& rule) { return rule.substr(0, rule.find('=')); }

/// The collision rules. Each `for_` function returns why something blocks, for the import's summary, or empty text if
/// it does not block.
class Rules {
public:
    Rules(Options options, bool usual) : options_(std::move(options)), usual_(usual) {
        for (const std::string& rule : options_.properties) {
            const std::size_t mark = rule.find('=');
            values_.emplace(letters_of(property_name(rule)),
                            mark == std::string::npos ? "true" : meaning_of(rule.substr(mark + 1)));
        }
    }

    bool shapes() const { return options_.shapes; }

    std::string for_layer(const Layer& layer) const {
        const bool blocks = listed(layer.labels.name, options_.layers) || !for_labels(layer.labels).empty();
        if (blocks) {
            return "layer " + shown(layer.labels.name);
        }
        return layer.group != nullptr ? for_layer(*layer.group) : "";
    }

    std::string for_class(const std::string& type) const {
        return listed(type, options_.classes) ? "class " + shown(type) : "";
    }

    std::string for_labels(const Labels& labels) const {
        for (const auto& [name, property] : labels.properties) {
            const auto [first, end] = values_.equal_range(letters_of(name));
            const std::string value = first != end ? meaning_of(property.value) : "";
            if (std::any_of(first, end,
                            [&value](const auto& rule) { return rule.second == value || rule.second == "*"; })) {
                return fmt::format("property {}{}", shown(name), value == "true" ? "" : " = " + shown(property.value));
            }
        }
        return for_class(labels.type);
    }

private:
    bool listed(const std::string& name, const std::vector<std::string>& list) const {
        const std::string plain = usual_ ? stem_of(name) : name;
        return !plain.empty() &&
               std::ranges::any_of(list, [&](const std::string& each) { return same_name(plain, each); });
    }

    Options options_;
    bool usual_;
    std::multimap<std::string, std::string> values_;
};

class Painter {
public:
    Painter(const Map& map, Rules rules, Grid& grid) : map_(&map), rules_(std::move(rules)), grid_(&grid) {}

    Collision paint() {
        for (const Layer& layer : map_->layers) {
            const std::string whole = rules_.for_layer(layer);
            std::size_t* const tally = whole.empty() ? nullptr : &result_.sources[whole];
            for_each_tile(layer, [&](std::uint32_t gid, std::int64_t x, std::int64_t y) {
                paint_tile(layer, tally, stamp_of(gid, map_->tilesets),
                           {static_cast<double>(x), static_cast<double>(y)});
            });
            for (const Object& object : layer.objects) {
                paint_object(layer, whole, object);
            }
        }
        std::erase_if(result_.sources, [](const auto& source) { return source.second == 0; });
        return std::move(result_);
    }

private:
    /// Returns the counter of the source that makes the whole tile block, or null if the tile does not block.
    std::size_t* tally_for(const Tile* tile) {
        const auto [known, fresh] = tallies_.try_emplace(tile);
        if (fresh && tile != nullptr) {
            const std::string reason = rules_.for_labels(tile->labels);
            known->second = reason.empty() ? nullptr : &result_.sources[reason];
        }
        return known->second;
    }

    bool counts_shapes(const Tile* tile) {
        const bool counts = rules_.shapes() && tile != nullptr && !tile->shapes.empty();
        if (counts) {
            ++result_.sources["the tiles' collision shapes"];
        }
        return counts;
    }

    void paint_tile(const Layer& layer, std::size_t* tally, const Stamp& stamp, Point cell) {
        const Tile* tile = tile_of(stamp);
        tally = tally != nullptr ? tally : tally_for(tile);
        if (tally != nullptr) {
            ++*tally;
            grid_->block({cell.x + 0.5 + (layer.offset.x / map_->tile_size.x),
                          cell.y + 0.5 + (layer.offset.y / map_->tile_size.y)});
        }
        if (counts_shapes(tile)) {
            for (const Object& shape : tile->shapes) {
                paint_shape(outline_on_cell(*map_, layer, stamp, cell, shape));
            }
        }
    }

    void paint_object(const Layer& layer, const std::string& whole, const Object& object) {
        const std::string reason = whole.empty() ? rules_.for_labels(object.labels) : whole;
        const Tile* tile = tile_of(object.stamp);
        const bool solid = !reason.empty() && object.shape != Object::Shape::text;
        if (solid) {
            ++result_.sources[reason];
            result_.solids.insert(&object);
            if (!rules_.for_class(object.labels.type).empty()) {
                result_.by_class.insert(&object);
            }
        }
        if (counts_shapes(tile)) {
            for (const Object& shape : tile->shapes) {
                paint_shape(outline_on_object(*map_, layer, object, shape));
            }
        } else if (solid) {
            grid_->block(outline_of(*map_, layer, object));
        }
    }

    /// Blocks a tile's collision shape. A point only marks a spot for the game, and blocks nothing.
    void paint_shape(const Outline& outline) {
        grid_->spend(outline.points.size());
        if (const auto [low, high] = outline.box(); low.x != high.x || low.y != high.y) {
            grid_->block(outline);
        }
    }

    const Map* map_;
    Rules rules_;
    Grid* grid_;
    Collision result_;
    std::unordered_map<const Tile*, std::size_t*> tallies_;
};

void expect_among(const Map& map, std::string_view what, const std::string& name, std::set<std::string> known) {
    constexpr std::size_t most_shown = 20;
    known.erase("");
    if (std::ranges::any_of(known, [&name](const std::string& each) { return same_name(each, name); })) {
        return;
    }
    std::vector<std::string> list;
    for (auto each = known.begin(); each != known.end() && list.size() < most_shown; ++each) {
        list.push_back(shown(*each));
    }
    throw Failure(fmt::format("{0}: --collision-{1}: this map has no {1} {2}; {3}{4}{5}", map.file, what, shown(name),
                              list.empty() ? "leave the option out" : "use one of ", fmt::join(list, ", "),
                              known.size() > most_shown ? ", ..." : ""));
}

void check_options(const Map& map, const Options& options) {
    std::set<std::string> layers;
    std::set<std::string> classes;
    std::set<std::string> properties;
    const auto note = [&](const Labels& labels) {
        classes.insert(labels.type);
        for (const auto& property : labels.properties) {
            properties.insert(property.first);
        }
    };
    for (const Layer& layer : map.layers) {
        layers.insert(layer.labels.name);
        note(layer.labels);
        std::ranges::for_each(layer.objects, note, &Object::labels);
    }
    for (const Tileset& tileset : map.owned_tilesets) {
        for (const auto& tile : tileset.tiles) {
            note(tile.second.labels);
        }
    }
    for (const std::string& name : options.layers) {
        expect_among(map, "layer", name, layers);
    }
    for (const std::string& name : options.classes) {
        expect_among(map, "class", name, classes);
    }
    for (const std::string& rule : options.properties) {
        expect_among(map, "property", property_name(rule), properties);
    }
}

} // namespace

Collision add_collision(const Map& map, const Options& options, const Names& names, Grid& grid) {
    if (options.name_collision()) {
        check_options(map, options);
        return Painter(map, {options, false}, grid).paint();
    }
    const Options usual{{}, names.collision, names.collision, names.collision_properties, true};
    Collision collision = Painter(map, {usual, true}, grid).paint();
    if (collision.sources.empty()) {
        const Options likely{{}, names.likely_collision, names.likely_collision, {}, false};
        collision = Painter(map, {likely, true}, grid).paint();
    }
    return collision;
}

} // namespace populace::tools::tiled
