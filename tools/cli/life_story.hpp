// The part of `why` that covers a person's age, family, ties and memory.
#pragma once

#include "cli/json.hpp"
#include "common/simulation.hpp"

/// In a world without lives, the first of these prints nothing and the second returns null.
namespace populace::tools {

/// Prints nothing for someone who is in none of `[households]`.
void print_household(const Simulation& simulation, populace_person person);
/// Returns the numbers of the people in the household, or of those who share the home of someone who is in none.
Json household_json(const Simulation& simulation, populace_person person);

void print_life(const Simulation& simulation, populace_person person);
Json life_json(const Simulation& simulation, populace_person person);

/// Prints their faction, what each faction thinks of them, and whether they are wanted or in jail.
void print_standing(const Simulation& simulation, populace_person person);
/// By faction.
Json standing_json(const Simulation& simulation, populace_person person);

} // namespace populace::tools
