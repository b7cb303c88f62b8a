// Steers walking bodies round groups of things that do not give way, such as a fence made of the game's obstacles or a
// row of people on seats. Crowd avoidance considers one disc at a time, and so stalls in the notch between two.
// `Walking` therefore asks this class for a direction past the whole group before it runs avoidance.

#pragma once

#include "model/state.hpp"
#include "nav/walls.hpp"

namespace populace::bodies {

/// Returns whether others can push the body aside. They cannot if it is seated, or the game moves it or holds it still.
inline bool yields(const State& state, const Body& body) {
    if (body.posture == Body::Posture::standing && !state.orders.rows.empty()) {
        if (const orders::Order* order = state.orders.in_charge_of(body.person);
            order != nullptr && order->kind == orders::Order::Kind::hold) {
            return false;
        }
    }
    return body.mover != Mover::game && body.posture != Body::Posture::seated;
}

class Detours {
public:
    /// A group of obstacles with no gap between them that a body fits through. Each thread has one as scratch memory.
    struct Clump {
        Array<std::uint32_t> members; ///< Indexes into `standing_`.
        Array<std::uint8_t> taken;    ///< By standing obstacle: 1 if it is a member. All are 0 between uses.
    };

    /// Rebuilds the list of the obstacles and the bodies that stand still and cannot be pushed. Call it before each
    /// step.
    void file(const State& state);
    /// Returns what `file` has listed.
    std::span<const Obstacle> standing() const { return standing_; }
    /// Sizes a clump after `file`, so that worker threads need not allocate.
    void make_room(Clump& clump) const;
    /// Returns the direction that passes the clump in the body's way by its shorter side. `ahead` is the offset to
    /// where the body is heading. It is returned as it is if fewer than two obstacles block it, or if neither side is
    /// clear. Whatever stands right by the body's goal is not in its way.
    Vector way_round(const Body& body, Vector ahead, nav::Walls walls, Clump& clump) const;

private:
    /// A direction that just clears a clump on one side.
    struct Tangent {
        Vector direction;
        float length = 0; ///< Metres by that side to the point that the body is heading for.
    };

    /// Adds to the clump each obstacle within `range` of the point that `belongs` accepts. `range` only narrows the
    /// search, so `belongs` has to test the distance itself.
    void add_near(Point point, const Body& body, float range, const auto& belongs, Clump& clump) const;
    std::optional<Tangent> tangent_of(const Clump& clump, const Body& body, Vector ahead, float side) const;

    Array<Obstacle> standing_; ///< Sorted by position along a slanting axis, for range searches.
};

} // namespace populace::bodies
