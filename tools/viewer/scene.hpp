// Composes each frame's picture from the chart and the world's current state.
#pragma once

#include "viewer/density.hpp"
#include "viewer/roofs.hpp"

#include <map>

namespace populace::viewer {

struct ViewOptions {
    bool lift_roofs = true;
    bool names = true;
    std::uint32_t overlays = 0;
    bool fog = true;
    int floor = 0;               ///< The floors of a level above this one are taken off.
    std::optional<int> storey{}; ///< The floor to show in buildings, in place of each one's busiest.
    bool steady_light = false;   ///< The hour, the weather and the season are not shown.
    bool stand_ins = false;      ///< People in the open are drawn even if they have no body.
};

/// An expanding ring that shows a stimulus, such as a sound.
struct Ripple {
    static constexpr double lasts = 0.7;

    populace_point position;
    float range;
    double until; ///< The play time at which the ring ends.
};

/// What the user has selected or is pointing at.
struct Focus {
    populace_holder selected{};
    std::optional<Vec> pointer; ///< The mouse's position on the chart.
    bool played = false;        ///< The selected person is the one that the player controls.
    std::span<const Ripple> ripples{};
};

/// Returns whether the camera is close enough for everyone in view to have a body.
bool shows_bodies(const Camera& camera);

/// Composes the picture of one area. A scene only reads the world, and must be created again after a reload.
class Scene {
public:
    Scene(const tools::Simulation& simulation, const std::string& area, std::shared_ptr<const MapArt> art);

    /// Paints a frame. `seconds` is the time since the last frame, for fading roofs.
    Picture paint(const Camera& camera, const ViewOptions& options, const Focus& focus, float seconds);

    /// Makes the chart again. Call it once the world has gained or lost places.
    void renew_chart();

    const Chart& chart() const { return chart_; }
    const Roofs& roofs() const { return roofs_; }
    const Density& density() const { return density_; }
    /// Returns the figures in the last picture.
    const std::vector<Figure>& figures() const { return figures_; }
    const Figure* figure_of(populace_person person) const;
    /// Returns the person or place at a point of the last picture.
    populace_holder pick(Vec point, float scale, int floor) const;

private:
    Figure dress(populace_person person);
    void gather_figures(const Easel& easel, std::span<const populace_body> bodies);
    /// Puts each figure with the animation "carried" in the arms of their minder, if the minder is up and about.
    void lift_infants();
    void paint_buildings(Easel& easel, std::span<const Building* const> buildings) const;
    void paint_props(Easel& easel) const;
    void paint_senses(Easel& easel, const Focus& focus) const;
    void paint_standing(Easel& easel);
    void paint_selection(Easel& easel, populace_holder selected) const;
    void paint_overlays(Easel& easel, std::uint32_t layers) const;

    const tools::Simulation& simulation_;
    Chart chart_;
    Density density_;
    bool was_far_ = false;
    Roofs roofs_;
    std::map<std::string, Style> styles_; ///< By entry of `[people]`.
    std::vector<Figure> figures_;
};

} // namespace populace::viewer
