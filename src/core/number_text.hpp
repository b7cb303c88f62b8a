// Parses decimal numbers from text, with the same result in any locale.

#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace populace::inline core {

/// Reads a number from the start of the text, and returns how many characters it took. Returns 0 if no number is there
/// or the number is too large for its type.
std::size_t read_number(std::string_view text, double& value);
std::size_t read_number(std::string_view text, float& value);
template <std::integral Whole> std::size_t read_number(std::string_view text, Whole& value) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc{} ? static_cast<std::size_t>(end - text.data()) : 0;
}

/// Returns the number that the whole text spells, or nothing if any of the text is not part of a number.
template <class Number> std::optional<Number> number_in(std::string_view text) {
    Number value{};
    return !text.empty() && read_number(text, value) == text.size() ? std::optional(value) : std::nullopt;
}

} // namespace populace::inline core
