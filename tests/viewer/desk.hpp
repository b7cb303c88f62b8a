#pragma once

#include "support.hpp"
#include "viewer/viewer.hpp"

#include <SDL_scancode.h>

namespace populace::testing {

/// The real viewer in a window that nobody sees, driven through SDL's queue of events.
class Desk {
public:
    /// `world` is a path or a built-in name.
    explicit Desk(const std::string& world, const std::string& save = "", std::uint32_t people = 0,
                  const std::string& recording = "");

    /// Frames, at 20 a second.
    void wait(double seconds);
    /// `modifiers` are SDL's, such as KMOD_CTRL.
    void press(SDL_Scancode key, double seconds = 0, int modifiers = 0);
    void type(const std::string& text);
    /// At a point of the screen.
    void click(viewer::Vec at, bool right = false);
    void drag(viewer::Vec from, viewer::Vec to);
    /// Drags through each of the points.
    void stroke(const std::vector<viewer::Vec>& points);
    void scroll(viewer::Vec at, int notches);

    viewer::Vec on_screen(populace_point point) const {
        return app.camera.to_screen(app.scene().chart().from_world(point));
    }
    const tools::Simulation& world() const { return app.session.simulation; }
    populace_holder selected() const { return app.session.inspector.selected(); }

    viewer::Screen screen;
    viewer::Viewer app;

private:
    void point_at(viewer::Vec at);
    void button(viewer::Vec at, bool right, bool down);
};

} // namespace populace::testing
