// Splits a table into rows and cells, and parses numbers with either decimal mark.
#include "import/sheet.hpp"

#include "import/shared/words.hpp"

#include <algorithm>
#include <cmath>
#include <fast_float/fast_float.h>

namespace populace::tools {
namespace {

/// The separators, in order of preference. The comma is last, since files with another separator may have decimal
/// commas.
constexpr std::string_view known_separators = "\t;|,";

bool is_filled(const Cell& cell) { return !cell.text.empty(); }

/// The result of splitting the text with one separator.
struct Division {
    char separator = ',';
    std::vector<Row> rows{};
    std::size_t numbers = 0;
    std::optional<Position> open_quote{};
};

class Divider {
public:
    Divider(std::u32string_view text, char separator)
        : text_(text), separator_(static_cast<char32_t>(separator)), division_{separator} {}

    Division divide() && {
        while (at_ < text_.size()) {
            const std::size_t start = at_;
            Row row{{cell()}, {}};
            while (at_ < text_.size() && text_[at_] == separator_) {
                move_to(at_ + 1);
                row.cells.push_back(cell());
            }
            row.text = trimmed(to_utf8(text_.substr(start, at_ - start)));
            row.ended = at_ < text_.size();
            move_to(at_ + 1);
            if (std::ranges::any_of(row.cells, is_filled)) {
                division_.rows.push_back(std::move(row));
            }
        }
        return std::move(division_);
    }

private:
    void move_to(std::size_t end) {
        for (; at_ < std::min(end, text_.size()); ++at_) {
            where_.pass(text_[at_]);
        }
    }
    bool ends_cell(std::size_t at) const { return at >= text_.size() || text_[at] == separator_ || text_[at] == '\n'; }
    std::size_t past_spaces(std::size_t at) const {
        while (!ends_cell(at) && (text_[at] == ' ' || text_[at] == '\t')) {
            ++at;
        }
        return at;
    }

    /// Reads a quoted cell. Returns nothing unless the quotes enclose the whole cell.
    std::optional<std::u32string> quoted() {
        std::u32string inside;
        std::size_t at = at_ + 1;
        for (; at < text_.size() && (text_[at] != '"' || text_.substr(at, 2) == U"\"\""); ++at) {
            inside += text_[at];
            at += text_[at] == '"' ? 1U : 0U;
        }
        if (at < text_.size() && ends_cell(past_spaces(at + 1))) {
            move_to(past_spaces(at + 1));
            return inside;
        }
        if (!division_.open_quote && (at == text_.size() || inside.find('\n') != std::u32string::npos)) {
            division_.open_quote = where_;
        }
        return std::nullopt;
    }

    Cell cell() {
        move_to(past_spaces(at_));
        const Position where = where_;
        const std::size_t start = at_;
        std::optional<std::u32string> inside = text_.substr(at_).starts_with('"') ? quoted() : std::nullopt;
        if (!inside) {
            while (!ends_cell(at_)) {
                move_to(at_ + 1);
            }
            inside = text_.substr(start, at_ - start);
        }
        Cell result{std::string(trimmed(to_utf8(*inside))), where};
        // A percentage counts as a number too.
        division_.numbers += cell_number(result.text.substr(0, result.text.find_last_not_of("% ") + 1)) ? 1U : 0U;
        return result;
    }

    std::u32string_view text_;
    char32_t separator_;
    Division division_;
    std::size_t at_ = 0;
    Position where_;
};

/// Splits the text with whichever separator yields the most numeric cells.
Division divide(std::u32string_view text, std::string_view separators) {
    Division best = Divider(text, separators.front()).divide();
    for (const char separator : separators.substr(1)) {
        if (Division other = Divider(text, separator).divide(); other.numbers > best.numbers) {
            best = std::move(other);
        }
    }
    return best;
}

/// Removes Excel's first line `sep=;`, if it is there, and returns the separator that it names.
std::string take_declared_separator(std::u32string& text) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    const std::string line = to_utf8(text.substr(0, end));
    const std::size_t equals = line.find('=');
    if (equals == std::string::npos || letters_of(line) != "sep" ||
        known_separators.find(line[equals + 1]) == std::string_view::npos) {
        return {};
    }
    text.erase(0, end);
    return {line[equals + 1]};
}

/// Replaces the quotes round whole lines with spaces. A spreadsheet adds those if it opened the file as a single
/// column.
std::u32string unwrapped(std::u32string text) {
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find('\n', start), text.size());
        if (end > start + 1 && text[start] == '"' && text[end - 1] == '"') {
            text[start] = text[end - 1] = ' ';
            for (std::size_t at = start + 1; at + 1 < end; ++at) {
                text[at] = text[at] == '"' && text[at + 1] == '"' ? U' ' : text[at];
            }
        }
        start = end + 1;
    }
    return text;
}

} // namespace

Sheet read_sheet(const File& file, const SheetKind& kind, const std::string& encoding) {
    auto [text, read_as] = decode_sheet(file, kind, encoding);
    const std::string declared = take_declared_separator(text);
    Division division = divide(text, declared.empty() ? known_separators : declared);
    if (division.numbers == 0) {
        division = divide(unwrapped(text), known_separators);
    }
    if (division.open_quote) {
        refuse(file.name, *division.open_quote,
               "this quote is not closed, so the file may be cut off; close it, or save the file again");
    }
    if (division.rows.empty()) {
        refuse(file.name, {}, "this file is empty; " + std::string(kind.mend));
    }
    return {file.name, read_as, division.separator, std::move(division.rows)};
}

std::optional<Number> cell_number(std::string_view text) {
    const bool negative = text.starts_with('-');
    std::string digits(trimmed(text.substr(negative || text.starts_with('+') ? 1 : 0)));
    if (digits.empty() || digits.find_first_of("0123456789.,") != 0 || digits.ends_with('.') || digits.ends_with(',')) {
        return std::nullopt;
    }
    Number number;
    if (const std::size_t mark = digits.find_first_of(".,"); mark != std::string::npos) {
        number.mark = digits[mark];
        number.maybe_thousands = mark >= 1 && mark <= 3 && digits[0] != '0' && digits.size() == mark + 4;
        digits[mark] = '.';
    }
    const char* end = digits.data() + digits.size();
    const auto read = fast_float::from_chars(digits.data(), end, number.value);
    if (read.ec != std::errc() || read.ptr != end || !std::isfinite(number.value)) {
        return std::nullopt;
    }
    number.value = negative ? -number.value : number.value;
    return number;
}

std::vector<std::string> pieces_of(std::string_view text, std::string_view separators) {
    std::vector<std::string> pieces;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
        if (std::string piece(trimmed(text.substr(start, end - start))); !piece.empty()) {
            pieces.push_back(std::move(piece));
        }
        start = end + 1;
    }
    return pieces;
}

std::string in_quotes(std::string_view text) {
    std::size_t size = std::min<std::size_t>(text.size(), 60);
    while (size < text.size() && (static_cast<unsigned char>(text[size]) & 0xC0U) == 0x80U) {
        ++size;
    }
    std::string shown(text.substr(0, size));
    std::ranges::replace_if(
        shown, [](char c) { return c == '\n' || c == '\t'; }, ' ');
    return '"' + shown + (size < text.size() ? "...\"" : "\"");
}

} // namespace populace::tools
