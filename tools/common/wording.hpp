#pragma once

#include "common/script.hpp"

/// How the program words times, places and people.
namespace populace::tools {

/// "18:30".
std::string clock_text(double time);
/// "day 2 18:30", with the seconds if there are any.
std::string moment_text(double time);
/// "3d", "1h30min", "45s".
std::string duration_text(double seconds);
/// "1 person", "12 people".
std::string counted(std::uint64_t count, std::string_view one, std::string_view many);
/// Tells on stderr how a save was fitted to a world that has changed.
void print_repairs(const Simulation& simulation, const std::string& save);
/// "home", or the place's name.
std::string place_text(const Simulation& simulation, populace_place place, populace_person person);
/// "Ann Weaver (ann; baker, nocturnal)".
std::string person_text(const Simulation& simulation, populace_person person);

/// Those that a script, if there is one, has newly given.
void print_warnings(std::optional<Script>& script);

} // namespace populace::tools
