// The timeline above the control bar, and the keys that move along it.
#pragma once

#include "viewer/session.hpp"

#include <array>

namespace populace::viewer {

class Viewer;

/// Lets the user drag through the world's past, go to a date, and open the comparison of the last edit.
class Timeline {
public:
    /// Call this each frame, before the viewer reads its own keys. Returns true if it took the keys of this frame.
    bool read_keys(Viewer& viewer);
    /// Draws the timeline's windows above `bottom`, and returns the y of the top edge of the timeline itself.
    float draw(Viewer& viewer, float bottom);
    /// Returns where a time was on the track when it was last drawn.
    Vec point_of(double time) const;

private:
    void draw_state(Viewer& viewer);
    void draw_track(Session& session, float width);
    /// Chooses the times at the two ends of the track.
    void fit_track(const Session& session);
    void draw_marks() const;
    void drag(Session& session);
    void draw_date_field(Session& session);

    Box track_;
    double from_ = 0;
    double to_ = 1;
    double widest_ = 8 * tools::day;   ///< The most time that the track shows, which the wheel changes.
    std::optional<double> dragged_to_; ///< The time under the mouse while the track is held.
    std::array<char, 48> date_{};
    bool wants_date_ = false; ///< The date field takes the keyboard when it is next drawn.
    bool shows_changes_ = false;
};

/// Fills a window with the list of those whose day the last edit changed. It is defined in day_changes_panel.cpp.
void draw_day_changes(Session& session);

} // namespace populace::viewer
