// Reads CSV and similar tables, as spreadsheets save them.
#pragma once

#include "import/shared/sheet_text.hpp"

#include <optional>

namespace populace::tools {

struct Cell {
    std::string text; ///< The cell's text, without its quotes or surrounding spaces.
    Position where;
};

struct Row {
    std::vector<Cell> cells;
    std::string text;  ///< The whole line, as it was typed.
    bool ended = true; ///< False if the file ends without a line break after this row.

    Position where() const { return cells.front().where; }
};

/// A table that was read from a text file.
struct Sheet {
    std::string file;
    std::string encoding;
    char separator = ',';
    std::vector<Row> rows; ///< Blank rows are left out.
};

/// Reads a table, detecting its separator. `encoding` is the value of --encoding, if any. Throws Failure.
Sheet read_sheet(const File& file, const SheetKind& kind = {}, const std::string& encoding = {});

struct Number {
    double value = 0;
    char mark = 0;                ///< The decimal mark, '.' or ',', or 0 if there is none.
    bool maybe_thousands = false; ///< The mark could separate thousands, as in "1,000" and "1.000".
};

std::optional<Number> cell_number(std::string_view text);

/// Splits at any of the `separators`, trims each part, and drops the empty ones.
std::vector<std::string> pieces_of(std::string_view text, std::string_view separators);
/// Formats text for a message: in quotes, on one line, and shortened if it is long.
std::string in_quotes(std::string_view text);

} // namespace populace::tools
