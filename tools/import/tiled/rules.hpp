// Decides from names, classes and properties what stops people, and what lets them pass.
#pragma once

#include "import/shared/names.hpp"
#include "import/tiled/options.hpp"
#include "import/tiled/source.hpp"

namespace populace::tools::tiled {

/// What a layer, tile or object does to the ground under it. A later one of these outweighs an earlier one.
enum class Effect : std::uint8_t {
    none,
    obstacle, ///< It is named like a tree or a rock, which blocks only in a map with no stated collision.
    wall,     ///< It is named like a wall or water.
    harmless, ///< It says that it does not collide.
    opens,    ///< It says that it can be walked on.
    blocks    ///< It says that it collides, or an option names it.
};

struct Verdict {
    Effect effect = Effect::none;
    bool wet = false;     ///< If it blocks, it does so as water.
    std::string reason{}; ///< For the summary, such as `layer "Walls"`.
    /// What it says about walking that has no effect, for the summary.
    std::vector<std::string> unheeded{};

    /// Keeps the weightier effect of the two.
    void add(const Verdict& other);
};

class Rules {
public:
    Rules(const Names& names, Options options);

    bool has_options() const { return options_.name_collision(); }
    bool counts_shapes() const { return options_.shapes || !options_.name_collision(); }

    /// Includes the verdicts of the layer's groups.
    Verdict for_layer(const Layer& layer) const;
    Verdict for_tile(const Tile& tile) const;
    /// Also serves for a tile's collision shape.
    Verdict for_object(const Labels& labels) const;
    /// Returns whether a class or a name says no more than that an object blocks.
    bool only_blocks(const std::string& type) const;

private:
    Verdict for_words(std::string_view name, std::string reason) const;
    Verdict for_property(const std::string& name, const Property& property) const;
    Verdict for_labels(const Labels& labels) const;
    Verdict for_terrains(const Corners& corners) const;
    /// Returns what holds of the usual verdict once the options have had their say.
    Verdict overruled(Verdict usual, const Labels& labels) const;

    const Names* names_;
    Options options_;
};

/// Throws Failure if an option names what no map has. `hint` is added to the message.
void check_options(const Source& source, const Options& options, std::string_view hint);

} // namespace populace::tools::tiled
