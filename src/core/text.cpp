// String helpers for reading world files and writing messages: formatting numbers in any locale, quoting a user's text
// safely, looking names up, and suggesting the nearest name to a misspelt one.

#include "core/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace populace::inline core {
namespace {

/// Returns the edit distance from `a` to `b`. Inserting, deleting or replacing a character is one edit, and so is
/// swapping two neighbours.
std::size_t edits_between(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> last(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    for (std::size_t j = 0; j <= b.size(); ++j) {
        last[j] = j;
    }
    for (std::size_t i = 1; i <= a.size(); ++i) {
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], older[j - 2] + 1);
            }
        }
        older.swap(last);
        last.swap(row);
    }
    return last[b.size()];
}

} // namespace

void append(std::string& out, std::string_view text) { out += text; }

void append(std::string& out, double number) {
    std::array<char, 40> digits{};
    const bool whole = std::abs(number) < 1e15 && number == std::floor(number);
    char* const first = digits.data();
    char* const last = first + digits.size();
    out.append(first, whole ? std::to_chars(first, last, number, std::chars_format::fixed).ptr
                            : std::to_chars(first, last, number, std::chars_format::general, 6).ptr);
}

std::string in_quotes(std::string_view text) {
    std::size_t shown = std::min<std::size_t>(text.size(), 120);
    // Do not cut a UTF-8 character in two.
    while (shown > 0 && shown < text.size() && (static_cast<unsigned char>(text[shown]) & 0xC0U) == 0x80U) {
        --shown;
    }
    std::string out = "\"";
    for (const char c : text.substr(0, shown)) {
        out += static_cast<unsigned char>(c) < 0x20 ? '?' : c;
    }
    return out + (shown < text.size() ? "...\"" : "\"");
}

std::string lower_case(std::string_view text) {
    std::string out(text);
    for (char& c : out) {
        if (c >= 'A' && c <= 'Z') {
            c = static_cast<char>(c - 'A' + 'a');
        }
    }
    return out;
}

std::string_view trim(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    if (first == std::string_view::npos) {
        return {};
    }
    return text.substr(first, text.find_last_not_of(" \t\r\n") - first + 1);
}

std::optional<std::size_t> position_of(std::string_view name, std::span<const std::string> names) {
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) {
        return std::nullopt;
    }
    return static_cast<std::size_t>(found - names.begin());
}

std::optional<std::size_t> find_name(std::string_view name, std::span<const std::string> names) {
    if (const std::optional<std::size_t> exact = position_of(name, names)) {
        return exact;
    }
    const std::string lowered = lower_case(name);
    const auto alike = [&lowered](const std::string& other) {
        return other.size() == lowered.size() && lower_case(other) == lowered;
    };
    if (std::ranges::count_if(names, alike) != 1) {
        return std::nullopt;
    }
    return static_cast<std::size_t>(std::ranges::find_if(names, alike) - names.begin());
}

std::string suggest(std::string_view wrong, std::span<const std::string> known) {
    if (known.empty()) {
        return "; the world defines none yet";
    }
    const std::string typed = lower_case(wrong.substr(0, 120));
    const std::string* nearest = nullptr;
    // Allow two edits, or one for every three characters of a longer name.
    std::size_t fewest = std::max<std::size_t>(2, (typed.size() + 2) / 3) + 1;
    for (const std::string& name : known.first(std::min<std::size_t>(known.size(), 20'000))) {
        const std::size_t edits = edits_between(typed, lower_case(name));
        if (edits < fewest && edits < std::max(typed.size(), name.size())) {
            fewest = edits;
            nearest = &name;
        }
    }
    if (nearest != nullptr) {
        return cat("; did you mean ", in_quotes(*nearest), "?");
    }
    constexpr std::size_t shown = 24;
    std::string out = "; use one of: ";
    std::size_t listed = 0;
    for (std::size_t i = 0; i < known.size(); ++i) {
        // List a repeated name only once.
        if (position_of(known[i], known) != i) {
            continue;
        }
        if (listed == shown) {
            return out + ", ...";
        }
        out += cat(listed++ > 0 ? ", " : "", known[i]);
    }
    return out;
}

} // namespace populace::inline core
