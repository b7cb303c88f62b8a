// String helpers for reading world files and writing messages about them. None depends on the locale, and letter case
// means ASCII letters only.

#pragma once

#include <concepts>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace populace::inline core {

void append(std::string& out, std::string_view text);
/// Appends a whole number in full (below 1e15), and any other number to six significant digits.
void append(std::string& out, double number);
void append(std::string& out, std::integral auto number) { out += std::to_string(number); }

/// Joins text and numbers into one string.
template <class... Parts> std::string cat(const Parts&... parts) {
    std::string out;
    (append(out, parts), ...);
    return out;
}

/// Returns the text in double quotes, for a message. It is cut off after 120 bytes, and control characters become `?`.
std::string in_quotes(std::string_view text);
std::string lower_case(std::string_view text);
std::string_view trim(std::string_view text);
/// Returns the index of the first name that matches exactly, or nothing.
std::optional<std::size_t> position_of(std::string_view name, std::span<const std::string> names);

/// Returns the index of an exact match or, failing that, of the only name that differs just in letter case.
std::optional<std::size_t> find_name(std::string_view name, std::span<const std::string> names);

/// Returns the end of a message about an unknown name: `; did you mean "tavern"?`, or else a list of known names.
std::string suggest(std::string_view wrong, std::span<const std::string> known);

/// Returns the `name` of each row.
template <class Rows> std::vector<std::string> names_of(const Rows& rows) {
    std::vector<std::string> names;
    names.reserve(rows.size());
    for (const auto& row : rows) {
        names.push_back(row.name);
    }
    return names;
}

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
/// Returns true for a byte that may be part of a name: a letter, a digit, an underscore or any non-ASCII byte.
constexpr bool is_word(char c) {
    return is_letter(c) || is_digit(c) || c == '_' || static_cast<unsigned char>(c) >= 0x80;
}

/// Thrown for input that cannot be read, such as a bad duration or a damaged save. The message says why, and how to
/// mend it.
struct TextError {
    std::string message;
};

} // namespace populace::inline core
