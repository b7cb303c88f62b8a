// Writes text as a field of CSV.

#pragma once

#include "import/sheet.hpp"

#include <string>

namespace populace::tools {

/// Quotes the text if it needs that. Text that a spreadsheet would run as a formula gets an apostrophe before it.
inline std::string csv_text(std::string text) {
    const std::size_t first = text.find_first_not_of(' ');
    if (first != std::string::npos && text.find_first_of("=+-@\t\r") == first && !cell_number(text)) {
        text.insert(text.begin(), '\'');
    }
    if (text.find_first_of(",;|\"\t\n\r") == std::string::npos) {
        return text;
    }
    std::string quoted = "\"";
    for (const char c : text) {
        quoted.append(c == '"' ? 2 : 1, c);
    }
    return quoted + '"';
}

} // namespace populace::tools
