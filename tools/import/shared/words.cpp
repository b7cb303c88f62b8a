// Trims, splits, parses and shortens text.
#include "import/shared/words.hpp"

#include "import/shared/draft.hpp"

#include <algorithm>
#include <cmath>
#include <fast_float/fast_float.h>
#include <fmt/core.h>

namespace populace::tools {

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blank = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blank);
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(blank) + 1 - first);
}

std::string small_letters(std::string text) {
    std::ranges::transform(text, text.begin(),
                           [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; });
    return text;
}

std::optional<double> number_in(std::string_view text) {
    text = trimmed(text);
    const char* const end = std::to_address(text.end());
    double value = 0;
    const auto parsed = fast_float::from_chars(std::to_address(text.begin()), end, value);
    return parsed.ec == std::errc{} && parsed.ptr == end && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::string shown(std::string_view text) {
    constexpr std::size_t most = 60;
    return toml_text(text.size() > most ? std::string(text.substr(0, most)) + "..." : text);
}

std::string short_name(std::string name) {
    std::size_t size = 80;
    while (size < name.size() && (static_cast<unsigned char>(name[size]) & 0xC0U) == 0x80U) {
        --size;
    }
    name.resize(std::min(size, name.size()));
    return name;
}

std::string unique_key(const std::string& key, std::set<std::string>& taken) {
    std::string free = key;
    for (int number = 2; !taken.insert(free).second; ++number) {
        free = fmt::format("{}_{}", key, number);
    }
    return free;
}

std::vector<std::string> split(std::string_view text, std::string_view marks) {
    std::vector<std::string> parts;
    for (std::size_t at = text.find_first_not_of(marks); at != std::string_view::npos;) {
        const std::size_t end = text.find_first_of(marks, at);
        parts.emplace_back(text.substr(at, end - at));
        at = text.find_first_not_of(marks, end);
    }
    return parts;
}

std::string under_heading(std::string_view heading, const std::vector<std::string>& lines) {
    constexpr std::size_t most = 25;
    std::string text = lines.empty() ? "" : fmt::format("{}\n", heading);
    for (std::size_t i = 0; i < std::min(lines.size(), most); ++i) {
        text += fmt::format("  {}\n", lines[i]);
    }
    return text + (lines.size() > most ? fmt::format("  and {} more\n", lines.size() - most) : "");
}

std::string remarked(std::string_view what, const std::vector<std::string>& objects) {
    std::string text;
    for (const std::string& object : objects) {
        text += fmt::format("# {}: {}\n", what, object);
    }
    return text;
}

} // namespace populace::tools
