// Formats times, places and people for the program's output.
#pragma once

#include "common/script.hpp"

namespace populace::tools {

/// Returns text such as "18:30".
std::string clock_text(double time);
/// Returns text such as "day 2 18:30", with the seconds if there are any.
std::string moment_text(double time);
/// Returns text such as "3d", "1h30min" or "45s".
std::string duration_text(double seconds);
/// Returns text such as "1 person" or "12 people".
std::string counted(std::uint64_t count, std::string_view one, std::string_view many);
/// Prints to stderr the repairs that fitted a save to a changed world.
void print_repairs(const Simulation& simulation, const std::string& save);
/// Returns "home" for the person's own home, and otherwise the place's name.
std::string place_text(const Simulation& simulation, populace_place place, populace_person person);
/// Returns text such as "Ann Weaver (ann; baker, nocturnal)".
std::string person_text(const Simulation& simulation, populace_person person);
/// Returns text such as "stage 3, bakery: closed", for an event that ends an activity other than as done.
std::string failure_text(const Simulation& simulation, const populace_event& event);

/// Prints the script's new warnings to stderr, if there is a script.
void print_warnings(std::optional<Script>& script);

} // namespace populace::tools
