#pragma once

#include <concepts>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace populace::inline core {

void append(std::string& out, std::string_view text);
void append(std::string& out, double number);
void append(std::string& out, std::integral auto number) { out += std::to_string(number); }

/// Joins text and numbers, the same in any locale.
template <class... Parts> std::string cat(const Parts&... parts) {
    std::string out;
    (append(out, parts), ...);
    return out;
}

/// In double quotes, shortened if long, with control characters made visible.
std::string in_quotes(std::string_view text);
std::string lower_case(std::string_view text);
std::string_view trim(std::string_view text);
std::optional<std::size_t> position_of(std::string_view name, std::span<const std::string> names);

/// Like `position_of`, but failing that, the one name that differs only in letter case.
std::optional<std::size_t> find_name(std::string_view name, std::span<const std::string> names);

/// How to mend an unknown name: `; did you mean "tavern"?`, or else a few of the known ones.
std::string suggest(std::string_view wrong, std::span<const std::string> known);

/// The `name` of each row.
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
/// Letters of any script, digits and the underscore.
constexpr bool is_word(char c) {
    return is_letter(c) || is_digit(c) || c == '_' || static_cast<unsigned char>(c) >= 0x80;
}

/// Text that cannot be read as what was asked for. The message says why and how to mend it.
struct TextError {
    std::string message;
};

} // namespace populace::inline core
