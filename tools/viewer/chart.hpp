#pragma once

#include "viewer/box_index.hpp"
#include "viewer/looks.hpp"

#include <set>

namespace populace::viewer {

struct Plot;

struct Road {
    Vec from;
    Vec to;
    float width = 0;
    bool path = false; ///< It only leads to a door.
};

/// A piece of ground: a field, a lake, a square.
struct Patch {
    Shape shape;
    Look look = Look::none;
    float width = 0; ///< If it has one, it is a line through the shape's points.
    populace_place place{};
};

struct Building {
    Shape shape;
    std::optional<Colour> colour{};
    std::optional<Vec> door{};
    std::vector<std::size_t> sites{}; ///< Rows of the places in it.
};

struct Site {
    populace_place place{};
    Vec at;
    Vec label;            ///< Where its name goes.
    bool marked = false;  ///< It has no patch or building, so a signpost stands for it.
    bool notable = false; ///< Its kind is not the common run, as homes are.
    Prop prop = Prop::none;
    bool unbuilt = false;
};

struct Tree {
    Vec at;
    float size = 0;
    bool conifer = false;
};

struct Cells {
    std::int64_t columns = 0;
    std::int64_t rows = 0;
    float side = 1;
    Vec origin;
    std::vector<std::uint8_t> blocked;

    /// So is all past its edge. With `high`, only what cannot be seen over counts.
    bool is_blocked(std::int64_t column, std::int64_t row, bool high = false) const {
        const auto bars = [high](std::uint8_t cell) { return high ? cell == 1 : cell != 0; };
        return column < 0 || row < 0 || column >= columns || row >= rows ||
               bars(blocked[static_cast<std::size_t>((row * columns) + column)]);
    }
    Box box() const { return {origin, origin + corner_of(columns, rows, side)}; }
};

/// All that stands still in one area of a world, ready to be drawn.
class Chart {
public:
    Chart(const tools::Simulation& simulation, std::string area_name);

    /// North is up, except on a grid, whose first row is at the top.
    Vec from_world(populace_point point) const { return {point.x, point.y * down_}; }
    populace_point to_world(Vec point, float z = 0) const { return {point.x, point.y * down_, z}; }

    /// Whether a plot has been finished or ruined since.
    bool is_stale(const tools::Simulation& simulation) const;

    const Building* building_at(Vec point) const;
    /// The place that a click there means, if any.
    populace_place place_at(Vec point, float reach) const;
    const Site* site_of(populace_place place) const;
    /// Whether no wall or water stops the player from taking that step.
    bool may_step(Vec from, Vec to, bool swims = false) const;
    bool is_wet(Vec point) const;
    /// Just outside the building that a place is in.
    Vec doorstep(populace_place place) const;
    /// Of an area indoors.
    Box floor() const { return extent.grown(3); }
    /// They are worked out as they come into view.
    std::vector<Tree> trees_within(const Box& box) const;

    std::string area;
    bool indoors = false;
    Look ground = Look::country;
    Box extent;
    Vec heart; ///< A street among the places.
    Cells cells;
    BoxIndex<Road> roads;
    BoxIndex<Patch> patches;
    BoxIndex<Building> buildings;
    BoxIndex<Site> sites;
    std::set<std::string> mistakes; ///< In what the files ask of the viewer.

private:
    void add_scenery(const tools::Simulation& simulation);
    void add_lanes(const tools::Simulation& simulation);
    void add_places(const tools::Simulation& simulation);
    void build_on(std::span<Plot> plots, std::span<const std::pair<std::size_t, Style>> owners);
    void add_bounded(const populace_place_info& info, populace_place place, const Style& style);
    /// False if it is to be drawn as any other place.
    bool add_plot(const populace_place_info& info, populace_place place, const Style& style);
    /// Likewise, for one that has bounds or a prop.
    bool add_shaped(const populace_place_info& info, populace_place place, const Style& style);
    Style read_style(const tools::Simulation& simulation, const char* section, const char* key);
    bool is_drawn_as(Look look, Vec at) const;
    bool house(Vec at, std::size_t site);
    bool is_solid(Vec point, bool swims = false) const;
    void find_heart();
    void stack_patches();
    std::optional<Tree> tree_at(Vec at, float luck) const;

    float down_ = -1;
    std::vector<std::size_t> building_sites_; ///< Rows of the places that are plots.
    mutable std::unordered_map<std::int64_t, std::vector<Tree>> groves_;
};

} // namespace populace::viewer
