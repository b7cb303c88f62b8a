// Reads a tileset's geometry, images, tiles and terrains, in their old and new forms.
#include "import/tiled/tileset.hpp"

#include <charconv>

namespace populace::tools::tiled {
namespace {

Point anchor_of(const Node& tileset, const Layout& layout) {
    const std::string alignment = small_letters(tileset.word("objectalignment", "unspecified"));
    if (alignment == "unspecified") {
        return {layout.orientation == Layout::Orientation::isometric ? 0.5 : 0, 1};
    }
    const auto share = [](bool low, bool high) { return 0.5 + (high ? 0.5 : 0) - (low ? 0.5 : 0); };
    return {share(alignment.ends_with("left"), alignment.ends_with("right")),
            share(alignment.starts_with("top"), alignment.starts_with("bottom"))};
}

/// Returns the terrain for each of the numbers between commas, where `first` stands for the first of `terrains`.
std::vector<const Labels*> terrains_in(const std::string& list, const std::vector<const Labels*>& terrains, int first) {
    std::vector<const Labels*> found;
    for (std::size_t at = 0; at <= list.size();) {
        const std::size_t end = std::min(list.find(',', at), list.size());
        const double row = number_in(std::string_view(list).substr(at, end - at)).value_or(-1) - first;
        const bool known = row >= 0 && row < static_cast<double>(terrains.size());
        found.push_back(known ? terrains[static_cast<std::size_t>(row)] : nullptr);
        at = end + 1;
    }
    return found;
}

std::vector<const Labels*> add_terrains(const Node& owner, std::string_view tag, Tileset& into) {
    std::vector<const Labels*> terrains;
    for (const Node& node : owner.children) {
        if (node.tag == tag) {
            add_labels(node, into.terrains.emplace_back());
            terrains.push_back(&into.terrains.back());
        }
    }
    return terrains;
}

void add_wang_set(const Node& set, Tileset& into) {
    const std::vector<const Labels*> colours = add_terrains(set, "wangcolor", into);
    for (const Node& node : set.children) {
        // The list runs clockwise from the top edge, so edges and corners alternate.
        const std::vector<const Labels*> all = terrains_in(node.word("wangid"), colours, 1);
        if (node.tag == "wangtile" && all.size() == 8) {
            const Corners corners{all[1], all[3], all[5], all[7]};
            into.tiles[static_cast<std::uint32_t>(node.whole("tileid", 0, id_bits))].terrains.push_back(
                corners != Corners{} ? corners : Corners{all[0], all[2], all[4], all[6]});
        }
    }
}

void add_tile(const Node& node, const std::vector<const Labels*>& terrains, Tile& into) {
    add_labels(node, into.labels);
    if (Image image = image_of(node); !image.path.empty() || image.size != Point{}) {
        into.corner = {node.number("x", 0), node.number("y", 0)};
        into.size = image.size;
        into.image = std::move(image);
    }
    into.size = {node.number("width", into.size.x), node.number("height", into.size.y)};
    if (const std::vector<const Labels*> all = terrains_in(node.word("terrain"), terrains, 0); all.size() == 4) {
        into.terrains.push_back({all[0], all[1], all[2], all[3]});
    }
}

} // namespace

void read_tileset(const Node& node, const Layout& layout, Tileset& into) {
    into.name = node.word("name");
    into.tile_size = {node.number("tilewidth", layout.tile.x), node.number("tileheight", layout.tile.y)};
    into.anchor = anchor_of(node, layout);
    into.fits_grid = small_letters(node.word("tilerendersize")) == "grid";
    into.keeps_aspect = small_letters(node.word("fillmode")) == "preserve-aspect-fit";
    into.image = image_of(node);
    into.columns = node.number("columns", 0);
    into.margin = node.number("margin", 0);
    into.spacing = node.number("spacing", 0);
    if (const Node* offset = node.child("tileoffset")) {
        into.offset = {offset->number("x", 0), offset->number("y", 0)};
    }
    if (const Node* grid = node.child("grid");
        grid != nullptr && small_letters(grid->word("orientation")) == "isometric") {
        const Point size{std::max(grid->number("width", 1), 1.0), std::max(grid->number("height", 1), 1.0)};
        into.shape_layout = {.orientation = Layout::Orientation::isometric, .tile = size, .origin = {size.x / 2, 0}};
    }
    // Before Tiled 1.5, terrains were a list of their own.
    const Node* old = node.child("terraintypes");
    const std::vector<const Labels*> terrains = add_terrains(old != nullptr ? *old : node, "terrain", into);
    const Node* sets = node.child("wangsets");
    for (const Node& set : (sets != nullptr ? *sets : node).children) {
        if (set.tag == "wangset") {
            add_wang_set(set, into);
        }
    }
    for (const Node& each : node.children) {
        if (each.tag == "tile") {
            add_tile(each, terrains, into.tiles[static_cast<std::uint32_t>(each.whole("id", 0, id_bits))]);
        }
    }
}

Image image_of(const Node& owner) {
    if (const Node* image = owner.child("image")) {
        return {owner.file->name,
                image->word("source"),
                {image->number("width", 0), image->number("height", 0)},
                colour_in(*image, "trans").value_or(0)};
    }
    return {owner.file->name,
            owner.word("image"),
            {owner.number("imagewidth", 0), owner.number("imageheight", 0)},
            colour_in(owner, "transparentcolor").value_or(0)};
}

std::optional<std::uint32_t> colour_in(const Node& node, std::string_view attribute) {
    const std::string text = node.word(attribute);
    const std::string_view digits = std::string_view(text).substr(text.starts_with('#') ? 1 : 0);
    std::uint32_t colour = 0;
    const char* const end = std::to_address(digits.end());
    if ((digits.size() != 6 && digits.size() != 8) ||
        std::from_chars(std::to_address(digits.begin()), end, colour, 16).ptr != end) {
        return std::nullopt;
    }
    return digits.size() == 6 ? colour | 0xFF00'0000U : colour;
}

} // namespace populace::tools::tiled
