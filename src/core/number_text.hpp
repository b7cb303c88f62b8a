#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace populace::inline core {

/// Reads a decimal number from the start of the text, the same way in any locale, and gives how many characters it
/// took. It gives 0 if no number is there or the number is too large for its type.
std::size_t read_number(std::string_view text, double& value);
std::size_t read_number(std::string_view text, float& value);
template <std::integral Whole> std::size_t read_number(std::string_view text, Whole& value) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc{} ? static_cast<std::size_t>(end - text.data()) : 0;
}

/// The number that the whole of the text spells, or nothing.
template <class Number> std::optional<Number> number_in(std::string_view text) {
    Number value{};
    return !text.empty() && read_number(text, value) == text.size() ? std::optional(value) : std::nullopt;
}

} // namespace populace::inline core
