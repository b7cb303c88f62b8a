// The viewer behind `populace play`.
#pragma once

#include "viewer/edit_mode.hpp"
#include "viewer/player.hpp"
#include "viewer/screen.hpp"
#include "viewer/timeline.hpp"

namespace populace::viewer {

enum class Zoom : std::uint8_t { world, village, street };
/// Which tool the window on the left shows.
enum class Tool : std::uint8_t { none, find, log, chronicle, cost, view, keys };

/// Ties the session, camera, player and panels together, one frame at a time.
class Viewer {
public:
    Viewer(const Source& source, Screen& screen);

    /// Reads input, runs the world, and composes the picture and the panels. Returns false once the window is closed.
    bool frame(float seconds);
    /// Runs to a game time without drawing. The last 30 seconds of play have an observer, so that the crowd has
    /// settled.
    void run_to(double time);
    /// Runs the main loop until the window is closed.
    void run();

    void zoom_to(Zoom zoom);
    /// Selects a person or a place, and moves the camera there.
    void show(populace_holder holder);
    void show_area(const std::string& area);
    /// Takes off the floors of a level above this one, of which the lowest is 0.
    void show_floor(int floor);
    /// Goes up or down, in a level and in the buildings whose roofs are lifted.
    void change_floor(int by);
    /// Returns the most floors that any building has whose roof is lifted.
    int storeys() const;
    /// Takes over the selected person or, with nobody selected, one of the entry `player`. If that person is controlled
    /// already, it releases them.
    void toggle_control();
    /// Takes over the person whom the files mark as the player, unless a script is playing. Returns false if the files
    /// mark nobody.
    bool play_own_part();
    void quick_load();
    /// Draws the world afresh. Call it once the world has been replaced.
    void after_reload();
    const Scene& scene() const { return *scene_; }
    const Picture& picture() const { return picture_; }

    Session session;
    Player player{session};
    EditMode editing;
    Camera camera;
    Timeline timeline;
    ViewOptions options;
    Tool tool = Tool::none;
    bool following = false;
    bool panels = true;

private:
    void read_players_keys();
    /// Has the number keys pick a reply. Returns false if there is nothing to reply to.
    bool read_replies();
    void read_keys();
    /// Closes, ends or lets go of one thing, as Esc does.
    void back_out();
    void read_pointer();
    void steer(float seconds);
    /// Moves the camera to a point, and changes the area and the floor if they hide it.
    void look_at(const char* area, populace_point point);
    void follow();
    void observe();

    Screen& screen_;
    std::shared_ptr<const MapArt> art_;
    std::optional<Scene> scene_;
    Picture picture_;
    populace_person played_{}; ///< The player as of the last call of `follow`.
    Box filled_;               ///< The view at the last call of `fill_scene`.
};

/// Draws the viewer's windows. It is defined in hud.cpp.
void draw_panels(Viewer& viewer);
/// These three fill the player's windows. They are defined in play_card.cpp.
void draw_play_card(Viewer& viewer);
void draw_todo(const Viewer& viewer);
void draw_ending(Viewer& viewer);
/// Fills the chronicle's window. It is defined in chronicle_panel.cpp.
void draw_chronicle(Viewer& viewer);
/// Draws names and speech bubbles on the picture. It is defined in captions.cpp.
void draw_captions(const Viewer& viewer);

} // namespace populace::viewer
