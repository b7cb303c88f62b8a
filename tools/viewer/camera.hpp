// The viewer's top-down camera.
#pragma once

#include "viewer/geometry.hpp"

namespace populace::viewer {

/// Maps the chart to the screen. The camera eases toward its target position and zoom.
class Camera {
public:
    Vec size{1280, 720}; ///< The screen's size in points.

    Vec centre() const { return centre_; }
    /// Returns the screen points per metre.
    float scale() const { return scale_; }
    Vec to_screen(Vec point) const { return (point - centre_) * scale_ + size * 0.5F; }
    Vec to_chart(Vec point) const { return (point - size * 0.5F) * (1 / scale_) + centre_; }
    Box view() const { return {to_chart({}), to_chart(size)}; }

    void go_to(Vec centre) { goal_ = centre; }
    void zoom_to(float scale) { goal_scale_ = std::clamp(scale, 1e-3F, 120.0F); }
    /// Zooms so that the given screen point stays over the same ground.
    void zoom_about(Vec point, float factor) {
        const Vec off = point - size * 0.5F;
        const Vec ground = goal_ + off * (1 / goal_scale_);
        zoom_to(goal_scale_ * factor);
        goal_ = ground - off * (1 / goal_scale_);
    }
    /// Pans by a distance in screen points, without easing.
    void drag(Vec by) {
        centre_ = centre_ - by * (1 / scale_);
        goal_ = goal_ - by * (1 / scale_);
    }

    void glide(float seconds) {
        // Interpolating metres per point, rather than its inverse, keeps the ground under the mouse still while
        // zooming.
        const float share = 1 - std::exp(-10 * seconds);
        centre_ = mix(centre_, goal_, share);
        scale_ = 1 / std::lerp(1 / scale_, 1 / goal_scale_, share);
    }
    void arrive() {
        centre_ = goal_;
        scale_ = goal_scale_;
    }

private:
    Vec centre_;
    Vec goal_;
    float scale_ = 1;
    float goal_scale_ = 1;
};

} // namespace populace::viewer
