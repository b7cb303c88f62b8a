// Decodes the text of tables, and normalises the names in imported files.
#pragma once

#include "common/encoding.hpp"
#include "common/files.hpp"

namespace populace::tools {

/// A position in a file. Lines and columns count from 1, in characters.
struct Position {
    std::size_t line = 1;
    std::size_t column = 1;

    void pass(char32_t character) { *this = character == '\n' ? Position{line + 1, 1} : Position{line, column + 1}; }
};

/// Throws a Failure that reads `file:line:column: message`.
[[noreturn]] void refuse(const std::string& file, Position where, std::string_view message);

struct SheetText {
    std::u32string characters; ///< Lines end in '\n'. Unicode spaces, dashes and quotes are changed to ASCII.
    std::string encoding;
};

/// The size limit and the advice in messages for one kind of table. The defaults suit `import`, which reads any file
/// that is not a map as a task table.
struct SheetKind {
    std::size_t most_mib = 1;
    std::string_view mend = "give a task table as CSV in UTF-8, a map as .osm, .osm.pbf, .tmx or .tmj, or a level as "
                            ".obj, .gltf or .glb";
    bool has_encoding_option = true; ///< Whether the command that reads it takes --encoding.
};

/// Decodes a file, with `encoding` as for `decode_text`. Throws Failure if the file is too large, or is not text in
/// that encoding.
SheetText decode_sheet(const File& file, const SheetKind& kind, const std::string& encoding);

/// Converts a name to a key, in lower case with underscores between words: "Look Out" and "LookOut" give "look_out".
std::string key_of(std::string_view name);
/// Returns the name's key without underscores, so that different spellings of a name compare equal.
std::string letters_of(std::string_view name);

} // namespace populace::tools
