#pragma once

#include <populace/populace.hpp>
#include <string>

/// Questions to a world that someone else owns. What cannot be answered is empty.
namespace populace::inspector {

constexpr double seconds_a_day = 86'400;

double time_of(const World& world);
/// A key as words: "buy bread" for "buy_bread".
std::string words(std::string key);
/// In words, and `none` for an index of -1.
std::string name_in(const World& world, populace_table table, std::int32_t index, const char* none = "");
std::string name_of(World& world, populace_holder holder);
/// "18:30".
std::string clock_text(double time);
/// With its sign, to two decimals.
std::string signed_text(double number);

} // namespace populace::inspector
