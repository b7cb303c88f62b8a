#pragma once

#include "import/shared/sheet_text.hpp"

#include <optional>

namespace populace::tools {

struct Cell {
    std::string text; ///< Without its quotes, or the spaces around it.
    Position where;
};

struct Row {
    std::vector<Cell> cells;
    std::string text;  ///< As it was typed.
    bool ended = true; ///< False if the file stops before the line does.

    Position where() const { return cells.front().where; }
};

/// What a spreadsheet saves as text.
struct Sheet {
    std::string file;
    std::string encoding;
    char separator = ',';
    std::vector<Row> rows; ///< Those with something in them.
};

/// Works out the separator. `encoding` is the value of --encoding, if any. Throws Failure.
Sheet read_sheet(const File& file, const SheetKind& kind = {}, const std::string& encoding = {});

struct Number {
    double value = 0;
    char mark = 0;                ///< '.' or ',', if it has one.
    bool maybe_thousands = false; ///< As in "1,000" and "1.000".
};

std::optional<Number> number_in(std::string_view text);

/// The parts between any of the `separators`, without the spaces around them, and without empty ones.
std::vector<std::string> pieces_of(std::string_view text, std::string_view separators);
/// For a message: in quotes, on one line, and shortened if long.
std::string in_quotes(std::string_view text);

} // namespace populace::tools
