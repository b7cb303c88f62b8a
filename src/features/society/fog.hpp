// An explorer's fog of war: which cells of the ground they have seen. It is kept in square sheets. Each person has one
// round where their life began, and gains others as they go further.
#pragma once

#include "model/content.hpp"
#include "model/state.hpp"

namespace populace::society {

/// Returns the next of a person's sheets, or null after the last.
auto* next_sheet(auto& society, const Fog& sheet) {
    return sheet.next == Fog::none ? nullptr : &society.far_fogs[sheet.next];
}

/// Gives the person a blank fog, whose first sheet is centred on `middle`.
void start_fog(const Content& content, const Map& map, State& state, PersonId id, Point middle);

/// Marks as seen each cell whose middle is within `sight` metres of the line between two points.
void lift_fog(const Content& content, const Map& map, State& state, PersonId id, Point from, Point to, float sight);

/// Returns the middle of an unseen cell that is near `from` and about `distance` metres from the person's home, or
/// nothing if they have seen the whole map.
std::optional<Point> somewhere_unseen(const Content& content, const Map& map, const State& state, PersonId id,
                                      Point from, double distance, Random random);

/// Returns the person's home, or else their village, or else where their life began.
Point base_of(const Content& content, const Map& map, const State& state, PersonId id);

} // namespace populace::society
