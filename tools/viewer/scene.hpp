#pragma once

#include "viewer/density.hpp"

#include <map>

namespace populace::viewer {

struct ViewOptions {
    bool lift_roofs = true;
    bool names = true;
    std::uint32_t overlays = 0;
    bool fog = true;
};

/// A sound that spreads.
struct Ripple {
    static constexpr double lasts = 0.7;

    populace_point position;
    float range;
    double until; ///< In play time.
};

/// What the person at the screen is attending to.
struct Focus {
    populace_holder selected{};
    std::optional<Vec> pointer; ///< On the chart.
    bool played = false;        ///< Whoever is selected has been taken over.
    std::span<const Ripple> ripples{};
};

/// Whether the camera is near enough for everyone in view to have a body.
bool shows_bodies(const Camera& camera);

/// Puts together the picture of one area. It only reads the world, and is made anew after a reload.
class Scene {
public:
    Scene(const tools::Simulation& simulation, const std::string& area);

    /// `seconds` have passed for the roofs that are lifting.
    Picture paint(const Camera& camera, const ViewOptions& options, const Focus& focus, float seconds);

    const Chart& chart() const { return chart_; }
    const Density& density() const { return density_; }
    /// Those in the last picture.
    const std::vector<Figure>& figures() const { return figures_; }
    const Figure* figure_of(populace_person person) const;
    /// The person or place at a point of the last picture.
    populace_holder pick(Vec point, float scale) const;

private:
    struct Roof {
        float lift = 0;
        float age = 1e9F; ///< Seconds since it was last looked under.
        std::vector<Figure> inside;
    };

    void lift_roofs(const Easel& easel, std::span<const Building* const> buildings, const ViewOptions& options,
                    const Focus& focus, float seconds);
    float lift_of(const Building* building) const;
    std::vector<Figure> look_inside(const Building& building);
    Figure dress(populace_person person);
    void gather_figures(const Easel& easel);
    void paint_props(Easel& easel) const;
    void paint_senses(Easel& easel, const Focus& focus) const;
    void paint_standing(Easel& easel);
    void paint_selection(Easel& easel, populace_holder selected) const;
    void paint_overlays(Easel& easel, std::uint32_t layers) const;

    const tools::Simulation& simulation_;
    Chart chart_;
    Density density_;
    bool was_far_ = false;
    std::map<const Building*, Roof> roofs_; ///< Those that are not fully on.
    std::map<std::int32_t, Style> roles_;
    std::vector<Figure> figures_;
};

} // namespace populace::viewer
