#pragma once

#include "features/buildings/floor.hpp"
#include "sim/simulation.hpp"

namespace populace::bodies {

/// Takes the bodies in buildings through one play tick.
class IndoorWalking {
public:
    explicit IndoorWalking(Simulation& sim);

    void step();

private:
    /// A body on its feet, as it was before this step.
    struct Neighbour {
        std::uint64_t floor = 0; ///< Equal for those on one floor of one building.
        std::uint32_t row = 0;   ///< In `Sight::insides`.
        Vector at;
        Vector way; ///< A unit vector, or zero if it stands still.
    };

    const buildings::Floor& floor_of(const Inside& inside) const;
    void step_one(Inside& inside, Body& body);
    /// Gets the body into or out of its seat. Returns false if it is on its feet and free to walk.
    bool use_seat(Inside& inside, Body& body) const;
    /// Returns the share of its speed that the body keeps for the others on its floor, and may move it aside.
    float give_way(Inside& inside) const;
    /// Returns whether the body is at the front door, and someone who is leaving with it has yet to come up.
    bool waits_for_company(const Inside& inside) const;
    /// Walks that many cells. Returns true once there is nowhere further to go.
    bool walk(Inside& inside, Body& body, float cells);
    /// Sets the next corner, or starts the body on the stairs or into its seat. Returns false if it has arrived.
    bool go_on(Inside& inside, Body& body) const;
    void open_doors(const Inside& inside, Vector way);
    void come_out(PersonId id);

    Simulation& sim_;
    Sight& sight_;
    Vector largest_turn_;
    Array<Neighbour> neighbours_; ///< Sorted by floor.
    Array<PersonId> out_;         ///< Those who have reached the street in this step.
};

} // namespace populace::bodies
