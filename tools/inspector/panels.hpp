// The inspector's panels. Each reports a clicked link, through its result or through `clicked`.
#pragma once

#include "history.hpp"
#include "past.hpp"

namespace populace::inspector {

populace_holder draw_person(World& world, populace_person person, const History& history, const Past& past);
populace_holder draw_place(World& world, populace_place place);
/// Draws a section for the scene that a person is in or that plays at a place, and one for a person's group.
void draw_company(World& world, populace_holder holder, populace_holder& clicked);
/// Draws sections for the person's goals, skills, relations, family and graded traits, if the world has those.
void draw_life(World& world, populace_person person, populace_holder& clicked);
/// Draws the decision behind each frame of the person's activity stack.
void draw_reasons(World& world, populace_person person);

} // namespace populace::inspector
