#pragma once

#include "history.hpp"

/// Each gives the link that has been clicked, if any.
namespace populace::inspector {

populace_holder draw_person(World& world, populace_person person, const History& history);
populace_holder draw_place(World& world, populace_place place);
/// A section for the scene that they are in or that is played there, and one for a person's group.
void draw_company(World& world, populace_holder holder, populace_holder& clicked);
/// Sections for their goals, skills, relations, family and graded traits, as far as the world has those.
void draw_life(World& world, populace_person person, populace_holder& clicked);
/// The decision behind each frame of their stack.
void draw_reasons(World& world, populace_person person);

} // namespace populace::inspector
