#pragma once

#include <string>
#include <string_view>

/// From bytes to characters and back, by iconv. Nothing here guesses an encoding.
namespace populace::tools {

struct DecodedText {
    std::string text;      ///< In UTF-8, without a byte-order mark.
    std::string encoding;  ///< What it was read as.
    bool complete = true;  ///< If false, `text` stops before the first bytes that are no character of that encoding.
    bool declared = false; ///< A byte-order mark or the caller named the encoding.
};

/// Reads by the byte-order mark if there is one, else as `encoding`, and if that is empty as UTF-8. Throws WrongUsage
/// if iconv does not know `encoding`.
DecodedText decode_text(std::string_view bytes, const std::string& encoding = {});

/// Each byte that belongs to no character becomes '?'.
std::u32string from_utf8(std::string_view bytes);
std::string to_utf8(std::u32string_view characters);

/// With lines that end in '\n' alone.
std::string with_plain_line_ends(std::string text);

} // namespace populace::tools
