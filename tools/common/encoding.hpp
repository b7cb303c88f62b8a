// Converts text between encodings with iconv. Nothing here guesses an encoding.
#pragma once

#include <string>
#include <string_view>

namespace populace::tools {

struct DecodedText {
    std::string text;      ///< In UTF-8, without a byte-order mark.
    std::string encoding;  ///< The encoding that the bytes were read as.
    bool complete = true;  ///< If false, `text` stops before the first invalid byte sequence.
    bool declared = false; ///< A byte-order mark or the caller named the encoding.
};

/// Decodes by the byte-order mark if there is one, otherwise as `encoding`, or as UTF-8 if `encoding` is empty. Throws
/// WrongUsage if iconv does not know `encoding`.
DecodedText decode_text(std::string_view bytes, const std::string& encoding = {});

/// Decodes UTF-8. Each invalid byte becomes '?'.
std::u32string from_utf8(std::string_view bytes);
std::string to_utf8(std::u32string_view characters);

/// Returns the text with each "\r\n" and '\r' replaced by '\n'.
std::string with_plain_line_ends(std::string text);

} // namespace populace::tools
