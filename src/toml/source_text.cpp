// Prepares the raw bytes of a world file for the TOML parser. `clean_text` checks the encoding and normalises the line
// ends. `within_limits` then estimates the nesting and the number of values from the punctuation alone, so that a bad
// file is refused before the parser can overflow the stack or use too much memory.

#include "toml/source_text.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"
#include "toml/toml_reader.hpp"

namespace populace::toml {
namespace {

/// Returns true for a UTF-8 continuation byte, which is any byte of a character but its first.
bool continues(char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U; }

/// Converts a byte offset to a line and a column. Both start at 1, and the column counts characters.
Where locate(std::string_view text, std::size_t offset, std::uint32_t file) {
    Where where{file, 1, 1};
    for (const char c : text.substr(0, offset)) {
        if (c == '\n') {
            where = {file, where.line + 1, 1};
        } else if (!continues(c)) {
            ++where.column;
        }
    }
    return where;
}

/// Returns the offset of the last character of the string or comment that starts at `at`.
std::size_t skip_literal(std::string_view text, std::size_t at) {
    const char opener = text[at];
    const bool multi_line = opener != '#' && text.substr(at, 3) == std::string(3, opener);
    const std::string closer(multi_line ? 3 : 1, opener == '#' ? '\n' : opener);
    for (at += closer.size(); at < text.size(); ++at) {
        if (text[at] == '\n' && !multi_line) {
            return at - 1;
        }
        if (opener == '"' && text[at] == '\\') {
            ++at;
        } else if (text[at] == closer[0] && text.substr(at, closer.size()) == closer) {
            // A multi-line string may end in quotes of its own.
            return multi_line ? std::min(text.find_first_not_of(opener, at), text.size()) - 1 : at;
        }
    }
    return text.size();
}

} // namespace

std::optional<std::string> clean_text(std::string_view bytes, std::uint32_t file, Report& report) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        report.error({file, 1, 1}, "this file is in UTF-16; save it as UTF-8");
        return std::nullopt;
    }
    // Skip UTF-8 byte order marks.
    while (bytes.starts_with("\xEF\xBB\xBF")) {
        bytes.remove_prefix(3);
    }
    std::string text;
    text.reserve(bytes.size());
    // Turn CR LF, and a CR by itself, into LF.
    for (std::size_t end = bytes.find('\r'); end != std::string_view::npos; end = bytes.find('\r')) {
        text += bytes.substr(0, end);
        bytes.remove_prefix(end + 1);
        text += bytes.starts_with('\n') || bytes.starts_with('\r') ? "" : "\n";
    }
    text += bytes;
    if (const std::size_t at = std::min(text.find('\0'), valid_utf8_size(text)); at < text.size()) {
        report.error(locate(text, at, file),
                     text[at] == 0 ? "this is not a text file, or it is in UTF-16; save it as text in UTF-8"
                                   : "this character is not UTF-8 (the file may be in Windows-1252 or Latin-1); "
                                     "save the file as UTF-8");
        return std::nullopt;
    }
    return text;
}

bool within_limits(std::string_view text, std::uint32_t file, std::size_t& values, Report& report) {
    std::size_t brackets = 0;
    std::size_t dots = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '"' || c == '\'' || c == '#') {
            at = skip_literal(text, at);
        } else if (c == '.') {
            // A number has at most one dot, so any further dot is in a dotted key, where it makes a table.
            values += ++dots > 1 ? 1U : 0U;
        } else if (c == '[' || c == '{') {
            ++brackets;
            ++values;
            dots = 0;
        } else if (c == ']' || c == '}') {
            brackets -= brackets > 0 ? 1U : 0U;
        } else if (c == ',' || c == '=' || c == '\n') {
            values += c == '\n' ? 0U : 1U;
            dots = 0;
        }
        if (std::max(brackets, dots) > limits::nesting) {
            report.error(locate(text, at, file),
                         cat("keys, lists and tables nest at most ", limits::nesting, " deep; flatten this one"));
            return false;
        }
        if (values > limits::values) {
            report.error(locate(text, at, file),
                         cat("a world holds at most ", limits::values, " values; use a smaller map or [town]"));
            return false;
        }
    }
    return true;
}

} // namespace populace::toml
