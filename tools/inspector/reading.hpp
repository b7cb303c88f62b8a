// Names, times and numbers as text for the panels. A failed lookup gives empty text or zero.
#pragma once

#include <populace/populace.hpp>
#include <string>

namespace populace::inspector {

constexpr double seconds_a_day = 86'400;

double time_of(const World& world);
/// Events give their time in whole seconds. Returns a time by which everything in that second has happened.
constexpr double end_of_second(double time) { return time + 0.999; }
/// Returns a key as words: "buy bread" for "buy_bread".
std::string words(std::string key);
/// Returns the name at an index of a table, as words, or `none` for an index of -1.
std::string name_in(const World& world, populace_table table, std::int32_t index, const char* none = "");
std::string name_of(World& world, populace_holder holder);
/// Returns text such as "18:30".
std::string clock_text(double time);
/// Returns the number with its sign and two decimals, such as "+0.25".
std::string signed_text(double number);

} // namespace populace::inspector
