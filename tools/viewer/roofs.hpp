// Decides which roofs are lifted, and which floor is shown under each.
#pragma once

#include "viewer/painting.hpp"

#include <map>

namespace populace::viewer {

/// Returns the metres from the camera's centre within which people indoors have bodies, and so roofs may lift.
float indoor_reach(const Camera& camera, const tools::Simulation& simulation);

/// Which roofs and floors the user has asked for.
struct RoofWishes {
    bool all = false;         ///< Every roof within `reach` lifts.
    float reach = 0;          ///< From `indoor_reach`.
    std::optional<int> floor; ///< The floor that the user has chosen, in place of the busiest.
    populace_holder selected{};
    std::optional<Vec> pointer;
};

class Roofs {
public:
    /// A building whose roof is partly or fully lifted.
    struct Opening {
        float lift = 0; ///< From 0 for a solid roof to 1 for none.
        int floor = -1;
        std::vector<Cutaway> cutaways; ///< That floor of each of its interiors that has one.
    };

    /// `seconds` is the time since the last frame, for fading roofs and swinging doors.
    void update(const Easel& easel, std::span<const Building* const> buildings, std::span<const populace_body> bodies,
                const RoofWishes& wishes, float seconds);
    void clear() { open_.clear(); }

    const std::map<const Building*, Opening>& all() const { return open_; }
    /// Returns null if the roof is on.
    const Opening* opening_of(const Building* building) const;
    float lift_of(const Building* building) const;
    /// Returns whether someone at that position within a building's rooms is on a floor that is shown.
    bool shows(const Chart& chart, populace_point position) const;

private:
    std::map<const Building*, Opening> open_;
};

} // namespace populace::viewer
