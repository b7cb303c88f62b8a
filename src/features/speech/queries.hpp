// The blanks of a line, such as `{partner}`, and the filling in of those. Any code may use these.

#pragma once

#include "features/speech/data.hpp"

#include <array>
#include <string_view>

namespace populace::speech {

enum class Blank : std::uint8_t {
    self,
    self_first,
    partner,
    partner_first,
    subject,
    subject_first,
    subject_place,
    teller,
    teller_first,
    place,
    activity,
    need,
    cause
};
constexpr std::array<std::string_view, 13> blank_names{
    "self",   "self.first",   "partner", "partner.first", "subject", "subject.first", "subject.place",
    "teller", "teller.first", "place",   "activity",      "need",    "cause"};

template <class... Blanks> constexpr std::uint32_t blanks(Blanks... each) {
    return ((1U << static_cast<unsigned>(each)) | ...);
}

/// Returns the text with each `{NAME}` replaced by `fill(NAME)`, unless that returns nothing.
std::string fill_blanks(std::string_view text, const auto& fill) {
    std::string filled;
    for (std::size_t close = text.find('}'); close != std::string_view::npos; close = text.find('}')) {
        const std::size_t open = text.rfind('{', close);
        const std::optional<std::string> value =
            open == std::string_view::npos ? std::nullopt : fill(text.substr(open + 1, close - open - 1));
        filled += value ? std::string(text.substr(0, open)) + *value : std::string(text.substr(0, close + 1));
        text.remove_prefix(close + 1);
    }
    return filled += text;
}

inline std::optional<Blank> blank_named(std::string_view name) {
    const auto* const found = std::find(blank_names.data(), blank_names.data() + blank_names.size(), name);
    const auto position = static_cast<std::size_t>(found - blank_names.data());
    return position < blank_names.size() ? std::optional(static_cast<Blank>(position)) : std::nullopt;
}

} // namespace populace::speech
