#pragma once

#include "viewer/player.hpp"
#include "viewer/screen.hpp"

namespace populace::viewer {

enum class Zoom : std::uint8_t { world, village, street };
/// What the window on the left shows.
enum class Tool : std::uint8_t { none, find, log, cost, view, keys };

/// The whole of `populace play`, a frame at a time.
class Viewer {
public:
    Viewer(Source source, Screen& screen);

    /// Takes input, runs the world and composes the picture and the panels. False once the window is closed.
    bool frame(float seconds);
    /// Runs to the game time at once. The last half minute of play is watched, so that the streets are settled.
    void run_to(double time);
    /// Frames until the window is closed.
    void run();

    void zoom_to(Zoom zoom);
    /// Selects them or it, and looks there.
    void show(populace_holder holder);
    void show_area(const std::string& area);
    /// Takes over whoever is selected, or lets go.
    void toggle_control();
    /// Takes over whoever the files name as the player, unless a script has them. False if they name nobody.
    bool play_own_part();
    void quick_load();
    const Scene& scene() const { return *scene_; }
    const Picture& picture() const { return picture_; }

    Session session;
    Player player{session};
    Camera camera;
    ViewOptions options;
    Tool tool = Tool::none;
    bool following = false;
    bool panels = true;

private:
    void read_players_keys();
    void read_keys();
    void read_pointer();
    void steer(float seconds);
    void after_reload();
    void follow();
    void observe();

    Screen& screen_;
    std::optional<Scene> scene_;
    Picture picture_;
    Box filled_; ///< What was in view when the scene was last filled.
};

/// hud.cpp: the windows.
void draw_panels(Viewer& viewer);
/// play_card.cpp: the window of whoever is taken over.
void draw_play_card(Viewer& viewer);
/// captions.cpp: names and bubbles on the picture.
void draw_captions(const Viewer& viewer);

} // namespace populace::viewer
