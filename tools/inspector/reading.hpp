#pragma once

#include <optional>
#include <populace/populace.hpp>
#include <string>

/// Questions to a world that someone else owns. What cannot be answered is empty.
namespace populace::inspector {

constexpr double seconds_a_day = 86'400;

template <class Item, class Function, class... Arguments> View<Item> list(Function function, Arguments... arguments) {
    populace_array array{};
    return function(arguments..., &array) == POPULACE_OK ? View<Item>(array) : View<Item>();
}

template <class Info, class Function, class... Arguments>
std::optional<Info> read(Function function, Arguments... arguments) {
    auto info = sized<Info>();
    return function(arguments..., &info) == POPULACE_OK ? std::optional(info) : std::nullopt;
}

double time_of(const populace_world* world);
/// A key as words: "buy bread" for "buy_bread".
std::string words(std::string key);
/// In words, and `none` for an index of -1.
std::string name_in(const populace_world* world, populace_table table, std::int32_t index, const char* none = "");
std::string name_of(populace_world* world, populace_holder holder);
/// "18:30".
std::string clock_text(double time);
/// With its sign, to two decimals.
std::string signed_text(double number);

} // namespace populace::inspector
