// The layers of a frame, and the functions that paint into them.
#pragma once

#include "viewer/brush.hpp"
#include "viewer/cutaway.hpp"
#include "viewer/sky.hpp"

namespace populace::viewer {

/// A tile of a map's picture, with its corners on the screen from the tile's top left, clockwise.
struct Blit {
    const tools::Artwork::Tile* tile = nullptr;
    std::array<Vec, 4> corners;
};

/// One frame of the world. The lights are added to the ambient colour, and the scene is multiplied by the sum.
struct Picture {
    Colour backdrop;
    std::shared_ptr<const MapArt> art;
    Mesh base;                   ///< Plain ground under the map's tiles.
    std::vector<Blit> underfoot; ///< The map's tiles under `scene`.
    Mesh scene;
    std::vector<Blit> overhead;
    Mesh spill; ///< Light that falls only on the ground.
    Mesh roofs; ///< A mask that hides `spill` where there is a roof.
    Mesh lights;
    Mesh over; ///< Drawn after lighting, so darkness does not dim it.
    Colour ambient = white;
};

/// The context that every painting function of one frame receives.
struct Easel {
    const tools::Simulation& simulation;
    const Chart& chart;
    Sky sky;
    Box view;    ///< The visible area, with a margin for tall objects.
    float scale; ///< Screen points per metre.
    float time;  ///< Seconds of play, for animation.
    int floor;   ///< The highest floor of the level that is shown.
    Brush scene;
    Brush spill;
    Brush roofs;
    Brush lights;
    Brush over;
    Brush base;
};

/// A person or animal to be drawn.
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
    std::optional<Colour> skin{}; ///< `skin` and `hair` are drawn by the seed if the world gives none.
    std::optional<Colour> hair{};
    Feature feature = Feature::none;
    bool dead = false;
    bool sheltered = false;
    bool is_indoors = false; ///< They are within the rooms of a building that has a plan.
    std::string_view pose{}; ///< That of their slot.
    bool showers = false;    ///< They are in a shower, and so behind its screen.
    float settled = 0;       ///< How far they are into that pose, from 0 to 1.
    std::int64_t seed = 0;   ///< It decides their looks.
    int age = -1;            ///< In years; -1 if they have none.
    bool female = false;
    bool is_carried = false; ///< An infant, whose `at` and `facing` are those of whoever carries them.
};

bool is_lying(const Figure& figure);

/// Buildings are drawn as if seen from a little to the south. These offset the roof and the foot of the walls from the
/// outline.
constexpr Vec eaves{0, -0.9F};
constexpr Vec footing{0, 0.9F};

void paint_ground(Easel& easel);
/// Draws a patch of hills, woodland or heath, which fades into the ground round it.
void paint_region(Easel& easel, const Patch& patch);
/// Draws the ledges of a patch of rock that stands above the ground.
void paint_crag(Easel& easel, const Patch& patch);
void paint_worn_paths(Easel& easel);
/// Darkens what lies beyond a wide grid.
void paint_beyond(Easel& easel);
/// Draws the fields that show the state of their crop.
void paint_crops(Easel& easel);
/// Draws flames and smoke on the places that are burning.
void paint_fires(Easel& easel);
/// Draws the grid's water and walls, and all the cells of an imported map that its own tiles do not show.
void paint_cells(Easel& easel);
/// Adds the tiles of the chart's `art`, which must not be null.
void paint_sprites(const Easel& easel, const Camera& camera, Picture& picture);
/// Draws what lies round a level that is all the ground there is.
void paint_bedrock(Easel& easel);
/// Draws a patch that is a line, in the colour of its look.
void paint_line(Easel& easel, const Patch& patch);
/// Draws the paving along the kerbs and walls, on which parks and squares may lie.
void paint_aprons(Easel& easel);
void paint_streets(Easel& easel);
void paint_level(Easel& easel);
void paint_shadow(Easel& easel, const Building& building, float lift);
/// Draws what lies under a lifted roof, apart from the floors that plans lay out.
void paint_shell(Easel& easel, const Building& building, float lift);
/// Draws the walls and the roof. `lift` fades them out, from 0 for a solid roof to 1 for none.
void paint_building(Easel& easel, const Building& building, float lift);
/// Draws the inner faces of the far walls, against which those who stand by them are seen.
void paint_back_walls(Easel& easel, const Cutaway& floor);
/// `figures` are all in the picture. Those who are awake light their rooms.
void paint_cutaway(Easel& easel, const Cutaway& floor, std::span<const Figure> figures);
void paint_furniture(Easel& easel, const Cutaway::Piece& piece);
void paint_courtyards(Easel& easel, bool among_roofs);
/// Draws signposts, stalls, doors, lamps and traffic lights.
void paint_fittings(Easel& easel);
void paint_prop(Easel& easel, const Site& site);
/// Draws the props from `Prop::tree` on. Some of them show how much stock their place holds.
void paint_country_prop(Easel& easel, const Site& site);
/// Draws a plot that is not built yet.
void paint_building_site(Easel& easel, const Site& site);
/// Darkens the ground that the person has not seen, and marks the places that the person remembers.
void paint_fog(Easel& easel, populace_person person);
void paint_things(Easel& easel);
/// Draws a small item, choosing the art by the item's name.
void paint_item(Easel& easel, std::string_view name, Vec at, float size);
/// Draws a figure whose build is not `Build::person`.
void paint_animal(Easel& easel, const Figure& figure);
void paint_tree(Easel& easel, const Tree& tree);
void paint_figure(Easel& easel, const Figure& figure);
/// Returns the figure's drawn height in metres. When zoomed out, figures are larger than life.
float height_of(const Figure& figure, float scale);
/// Draws the glow of regions, and rain or snow except over `rooms`, whose roofs are lifted.
void paint_air(Easel& easel, std::span<const Shape* const> rooms);

} // namespace populace::viewer
