#pragma once

#include "nav/patches.hpp"
#include "sim/simulation.hpp"

namespace populace::world {

/// Sees to those who lose the ground under them in an edit, because a wall is put on them or a bridge or a link goes.
///
/// The nearest open ground may lie beyond a wall that was there all along. So before the edit, this measures how far
/// each could walk in several directions, and afterwards it looks for ground along those lines.
class Footholds {
public:
    explicit Footholds(Simulation& sim) : sim_(sim) {}

    /// Call this just before an edit within the patches, for each person who may stand there. `moves_walls` is true for
    /// an edit of cells or tiles.
    void note(PersonId id, const NavPoint& nav_point, const nav::Patches& patches, bool moves_walls);
    /// Call this just after it. It puts people back on the ground, unless that is near and on their own side of the
    /// walls, so that they can step onto it. For unseen walkers it changes the points that they are to go on from.
    void regain(std::span<std::pair<PersonId, NavPoint>> walkers);

private:
    static constexpr std::size_t directions = 16;

    struct Noted {
        PersonId person;
        Point point;
        AreaId area;
        /// The metres that they could walk in each direction, if that was measured.
        std::optional<std::array<float, directions>> room{};
    };

    static Vector direction(std::size_t row) { return toward_degrees(360.0 * static_cast<double>(row) / directions); }
    /// Returns whether the person could have walked straight to about that point before the edit.
    static bool was_open_to(const Noted& noted, Point point);
    /// Returns the nearest point of the new ground along the lines that were open, if there is any.
    std::optional<NavPoint> ground_in_reach(const Noted& noted) const;
    /// Returns whether the body is passing a door or a link. If that has gone, the body gives up its path.
    bool keeps_to_a_link(const bodies::Body& body);
    void drop_path(const bodies::Body& body);

    Simulation& sim_;
    std::vector<Noted> noted_;
};

} // namespace populace::world
