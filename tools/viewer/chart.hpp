// The chart: the static geometry that the viewer draws for one area of a world.
#pragma once

#include "viewer/carriageways.hpp"
#include "viewer/level.hpp"
#include "viewer/looks.hpp"
#include "viewer/map_art.hpp"

#include <set>

namespace populace::viewer {

/// A piece of ground, such as a field, a lake or a square.
struct Patch {
    Shape shape;
    Look look = Look::none;
    float width = 0; ///< If above 0, the patch is a line of this width through the shape's points.
    populace_place place{};
};

inline bool is_region(Look look) { return look == Look::hills || look == Look::woodland || look == Look::heath; }

struct Solid {
    Shape shape;
    bool drawn = true;    ///< False if scenery shows it.
    bool is_flat = false; ///< It has no height, as water has none.
};

/// The floors behind one front door, which a plan lays out.
struct Interior {
    populace_place place{}; ///< Any of its places.
    std::vector<populace_tenant> tenants;
    Shape ground;
    Shape upper;
    int floors = 1;
    float z = 0; ///< Of the ground floor.
    float floor_height = 1;
    Vec doorstep;  ///< The position of its places.
    Vec threshold; ///< The middle of the front doorway.

    int floor_at(float height) const { return static_cast<int>(std::lround((height - z) / floor_height)); }
};

/// Whatever is under one roof.
struct Building {
    Shape shape;
    std::optional<Colour> colour{};
    std::optional<Vec> door{};
    std::vector<std::size_t> sites{};  ///< Indices into `Chart::sites` of the places inside.
    std::vector<Interior> interiors{}; ///< An outline of the scenery may have several.
    bool is_one_room = false;          ///< It is an indoor place with bounds and no plan, whose people stand within.
    bool overhangs = false; ///< Its upper floors are larger than its ground floor, and may lie over its neighbours.

    int floors() const;
};

struct Site {
    populace_place place{};
    Vec at;
    Vec label;            ///< Where the place's name is drawn.
    bool marked = false;  ///< The place has no patch or building, so it is drawn as a signpost.
    bool notable = false; ///< The place's kind is uncommon on this map, unlike homes.
    Prop prop = Prop::none;
    bool unbuilt = false;
    bool is_plain = false;     ///< It has no look of its own, so only a `name` gets it a label.
    bool is_door = false;      ///< It lies just outside the wall of a building of the scenery.
    populace_point position{}; ///< The place's own, in the world.
};

/// The names of the variables of places that have `user.shows`. Each is empty if the world has none.
struct ShownVars {
    std::string fire;
    std::string crop;
    std::string growth;
    float full_growth = 1;
};

struct Tree {
    Vec at;
    float size = 0;
    bool conifer = false;
};

/// The streets, ground, buildings and places of one area of a world, ready to be drawn. The areas that have tiles run
/// into each other, so they share a chart.
class Chart {
public:
    Chart(const tools::Simulation& simulation, std::string area_name, std::shared_ptr<const MapArt> map_art);

    /// Converts a world position to the chart. North is up, except on a grid, whose first row is at the top, and
    /// an imported tile map lies as its editor shows it.
    Vec from_world(populace_point point) const { return axes.to_chart({point.x, point.y}); }
    populace_point to_world(Vec point, float z = 0) const {
        const Vec flat = axes.from_chart(point);
        return {flat.x, flat.y, z};
    }

    /// Returns whether the name of a body's area is that of a place, as it is within a building that has a plan.
    bool is_interior(std::string_view other) const { return !area_names_.contains(other); }
    bool spans(std::string_view other) const {
        return other == area || level.areas.contains(other) || (!indoors && is_interior(other));
    }
    /// Returns whether something in that area and at that position is in view when `floor` is shown.
    bool shows(std::string_view other, populace_point point, int floor) const {
        return spans(other) && (is_interior(other) || level.shows(from_world(point), point.z, floor, other));
    }

    /// Returns whether, since the chart was made, any plot has been built or ruined, or a place within `near` has been
    /// moved or removed.
    bool is_stale(const tools::Simulation& simulation, const std::optional<Box>& near) const;

    const Building* building_at(Vec point) const;
    struct Within {
        const Building* building = nullptr;
        const Interior* interior = nullptr;
    };
    /// Returns the interior that has the point on one of its floors, or nulls.
    Within interior_at(populace_point point) const;
    /// Returns the place that a click at the point selects, if any.
    populace_place place_at(Vec point, float reach, int floor) const;
    const Site* site_of(populace_place place) const;
    /// Returns where the player ends up after a step, or nothing if a wall or water stops them.
    std::optional<populace_point> step(populace_point from, Vec by, bool swims) const;
    bool is_wet(Vec point) const;
    /// Returns whether someone at that position is in a tunnel.
    bool is_underground(populace_point point) const;
    /// Returns a point just outside the building that holds the place.
    Vec doorstep(populace_place place) const;
    /// Returns the floor of an indoor area that has no tiles.
    Box room() const { return extent.grown(3); }
    /// Returns the trees in the box. Trees are generated and cached as they come into view.
    std::vector<Tree> trees_within(const Box& box) const;

    std::string area;
    bool indoors = false;
    Look ground = Look::country;
    Box extent;
    Vec heart; ///< A point on a street amid the places, where the camera starts.
    Axes axes;
    std::shared_ptr<const MapArt> art; ///< Null unless this is the outdoors of an imported tile map.
    Cells cells;
    Level level;
    bool is_all_level = false; ///< There are neither lanes nor cells, so all that is off the level is solid.
    BoxIndex<Solid> solids;
    BoxIndex<Walkway> walkways;
    Carriageways carriageways;
    BoxIndex<Patch> patches;
    BoxIndex<Building> buildings;
    BoxIndex<Site> sites;
    ShownVars shown;
    std::set<std::string> mistakes; ///< Errors in the viewer's keys in the world files.

private:
    void find_shown_vars(const tools::Simulation& simulation);
    void add_cells(const populace_grid& grid);
    void add_scenery(const tools::Simulation& simulation);
    void add_lanes(const tools::Simulation& simulation);
    void add_level(const tools::Simulation& simulation);
    /// Adds a place that lies on the level or on a map's picture, which have their own floors and walls.
    void add_on_level(const populace_place_info& info, populace_place place, const Style& style);
    bool may_step(Vec from, Vec to, bool swims) const;
    void add_places(const tools::Simulation& simulation);
    void rank_sites(const tools::Simulation& simulation);
    /// Adds the buildings that have plans. Returns the index into `buildings` of each of their places, by its id.
    std::unordered_map<std::uint64_t, std::size_t> add_interiors(const tools::Simulation& simulation);
    void add_tenant(const populace_place_info& info, populace_place place, Building& building);
    /// Adds a plain house or a patch of ground behind a place that is only a point.
    void add_stand_in(std::size_t site, const Style& style);
    Style style_of_place(const tools::Simulation& simulation, const populace_place_info& info);
    void add_bounded(const populace_place_info& info, populace_place place, const Style& style);
    /// Adds a plot that is unbuilt or has a footprint. Returns false if the place should be drawn like any other.
    bool add_plot(const populace_place_info& info, populace_place place, const Style& style);
    /// Adds a place that has bounds or a prop. Returns false if it has neither.
    bool add_shaped(const populace_place_info& info, populace_place place, const Style& style);
    Style read_style(const tools::Simulation& simulation, const char* section, const char* key);
    /// Returns the look of the topmost patch that covers the point, or `Look::none`.
    Look look_at(Vec point) const;
    bool is_drawn_as(Look look, Vec at) const;
    bool house(Vec at, std::size_t site);
    bool is_solid(Vec point, bool swims = false) const;
    void find_heart();
    void stack_patches();
    std::optional<Tree> tree_at(Vec at, float luck) const;

    std::set<std::string, std::less<>> area_names_;
    std::vector<std::size_t> building_sites_; ///< Indices into `sites` of the places that are plots.
    mutable std::unordered_map<std::int64_t, std::vector<Tree>> groves_;
};

} // namespace populace::viewer
