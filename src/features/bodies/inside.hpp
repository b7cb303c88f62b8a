// What is saved of a body that is in a building, and of the doors that bodies have opened.

#pragma once

#include "core/time.hpp"
#include "features/buildings/data.hpp"

namespace populace::bodies {

/// A body in a building. Positions and directions are in the building's cells.
struct Inside {
    PersonId person;
    BuildingId building;
    PlaceId place{}; ///< The place that it is visiting or leaving.
    Vector at{};
    Vector corner{}; ///< What it walks straight toward. It needs another once it is there.
    std::uint8_t floor = 0;
    std::uint8_t next_floor = 0; ///< If it differs from `floor`, the body is on the stairs or in the lift.
    std::uint8_t is_moving = 0;  ///< 1 unless a step would change nothing.
    std::uint8_t is_leaving = 0; ///< 1 if it is bound for the street.
    float climbed = 0;           ///< How far it has got on the way to `next_floor`, in cells.
    buildings::SpotId goal{}; ///< The spot that it holds. Without an index, it is bound for a mere cell of that floor.
    Vector goal_cell{};       ///< The middle of that cell, or of the spot's approach.
    Vector goal_facing{};
    buildings::SpotId seat{}; ///< The spot that it is entering, using or leaving, which the next four describe.
    Vector seat_point{};
    Vector seat_approach{};
    Vector seat_facing{};
    buildings::FurnitureId furniture{};
    std::uint32_t turn = 0; ///< What `buildings::turn_of` was when it took its goal.

    void take_seat(Vector position, buildings::FurnitureId kind) {
        seat = goal;
        seat_point = position;
        seat_approach = goal_cell;
        seat_facing = goal_facing;
        furniture = kind;
    }

    void fields(auto& visit) {
        visit("person", person);
        visit("building", building);
        visit("place", place);
        visit("at", at);
        visit("corner", corner);
        visit("floor", floor);
        visit("next_floor", next_floor);
        visit("is_moving", is_moving);
        visit("is_leaving", is_leaving);
        visit("climbed", climbed);
        visit("goal", goal);
        visit("goal_cell", goal_cell);
        visit("goal_facing", goal_facing);
        visit("seat", seat);
        visit("seat_point", seat_point);
        visit("seat_approach", seat_approach);
        visit("seat_facing", seat_facing);
        visit("furniture", furniture);
        visit("turn", turn);
    }
};

/// A door that stands open. It is known by its position, since the rows of doors depend on the order of edits.
struct OpenDoor {
    Point position;
    PlaceId place; ///< The place whose building it is in, or none for an entry of `[doors]`.
    PlayTime shuts;
    void fields(auto& visit) {
        visit("position", position);
        visit("place", place);
        visit("shuts", shuts);
    }
};

} // namespace populace::bodies
