#pragma once

#include "viewer/brush.hpp"
#include "viewer/chart.hpp"
#include "viewer/sky.hpp"

namespace populace::viewer {

/// One frame of the world. The lights are added to the ambient colour, and the scene is multiplied by the sum.
struct Picture {
    Mesh scene;
    Mesh spill; ///< Light that falls on the ground alone.
    Mesh roofs; ///< Which hide that.
    Mesh lights;
    Mesh over; ///< What darkness does not dim.
    Colour ambient = white;
};

/// What the painters of one frame share.
struct Easel {
    const tools::Simulation& simulation;
    const Chart& chart;
    Sky sky;
    Box view;    ///< With a rim for what is tall.
    float scale; ///< Points for each metre.
    float time;  ///< Seconds of play, for what waves and falls.
    Brush scene;
    Brush spill;
    Brush roofs;
    Brush lights;
    Brush over;
};

/// Someone to be drawn.
struct Figure {
    populace_person person{};
    Vec at{};
    Vec facing{0, 1};
    float speed = 0;
    float size = 1;
    std::string_view animation{};
    std::string_view held{};
    std::string_view gesture{};
    Build build = Build::person;
    Colour clothes{};
    bool dead = false;
    bool sheltered = false;
};

/// Buildings are drawn from a little to the south: the roof this far above the outline, and the walls' foot below it.
constexpr Vec eaves{0, -0.9F};
constexpr Vec footing{0, 0.9F};

void paint_ground(Easel& easel);
void paint_roads(Easel& easel);
void paint_shadow(Easel& easel, const Building& building);
/// `lift` is from 0, with its roof on, to 1.
void paint_building(Easel& easel, const Building& building, float lift);
void paint_courtyards(Easel& easel);
/// Signposts, stalls, doors, lamps and lights.
void paint_fittings(Easel& easel);
void paint_prop(Easel& easel, const Site& site);
/// For the props from `tree` on, some of which show how much their place holds.
void paint_country_prop(Easel& easel, const Site& site);
/// A plot that is not built yet.
void paint_building_site(Easel& easel, const Site& site);
/// Darkens the ground that someone has not seen, and marks the places that they remember.
void paint_fog(Easel& easel, populace_person person);
void paint_things(Easel& easel);
/// Something small, by the name of its item.
void paint_item(Easel& easel, std::string_view name, Vec at, float size);
/// For a figure whose build is not a person's.
void paint_animal(Easel& easel, const Figure& figure);
void paint_tree(Easel& easel, const Tree& tree);
void paint_figure(Easel& easel, const Figure& figure);
/// From their feet to the top of their head, in metres. Far out they are drawn larger than life.
float height_of(const Figure& figure, float scale);
/// Rain and snow, which keep out of the open rooms, and the glow of regions.
void paint_air(Easel& easel, std::span<const Shape* const> rooms);

} // namespace populace::viewer
