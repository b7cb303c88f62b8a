#pragma once

#include "common/encoding.hpp"
#include "common/files.hpp"

namespace populace::tools {

/// Counted from 1, in characters.
struct Position {
    std::size_t line = 1;
    std::size_t column = 1;

    void pass(char32_t character) { *this = character == '\n' ? Position{line + 1, 1} : Position{line, column + 1}; }
};

/// Throws a Failure that reads `file:line:column: message`.
[[noreturn]] void refuse(const std::string& file, Position where, std::string_view message);

struct SheetText {
    std::u32string characters; ///< Lines end in '\n', and spaces, minus signs and quotes are those of ASCII.
    std::string encoding;
};

/// What a file is read as. The default is an import, which takes whatever is not a map for a task table.
struct SheetKind {
    std::size_t most_mib = 1;
    std::string_view mend = "give a task table as CSV in UTF-8, or a map as .osm, .osm.pbf, .tmx or .tmj";
    bool has_encoding_option = true; ///< Whether the command that reads it takes --encoding.
};

/// `encoding` is as for `decode_text`. Throws Failure for what is not text in that encoding, or is too long.
SheetText decode_sheet(const File& file, const SheetKind& kind, const std::string& encoding);

/// A name as a key, in lower case with underscores between its words: "Look Out" and "LookOut" give "look_out".
std::string key_of(std::string_view name);
/// What all spellings of a name have in common: its key without the underscores.
std::string letters_of(std::string_view name);

} // namespace populace::tools
