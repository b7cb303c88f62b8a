// Writes text as a field of CSV.

#pragma once

#include <string>
#include <string_view>

namespace populace::tools {

/// Quotes the text if it needs that. Text that a spreadsheet would take for a formula gets an apostrophe before it.
inline std::string csv_text(std::string_view text) {
    const bool formula = text.find_first_of("=+-@\t\r") == 0;
    if (!formula && text.find_first_of(",\";\n\r") == std::string_view::npos) {
        return std::string(text);
    }
    std::string quoted = formula ? "\"'" : "\"";
    for (const char c : text) {
        quoted.append(c == '"' ? 2 : 1, c);
    }
    return quoted + '"';
}

} // namespace populace::tools
