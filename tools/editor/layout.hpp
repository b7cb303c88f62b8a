// Finds the lines and keys of a TOML file, from the positions of its values.
#pragma once

#include "editor/value.hpp"

namespace populace::editor {

/// A header, or a `key = value` on a line or in an inline table.
struct Statement {
    Path path;
    std::size_t begin = 0; ///< The offset of its first key, or of a header's bracket.
    std::size_t end = 0;   ///< The offset after its value. For a header it is `begin`.
    /// How many keys of the path it leaves out, since they come from the header or inline table that it is in.
    std::size_t scope = 0;
    bool is_header = false;
};

/// The bytes of a file from `begin` up to `end`.
struct Extent {
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// Returns the headers and the lines with keys that give the value at `path`, in the order of the file.
std::vector<Statement> lines_of(std::string_view text, const Value& root, const Path& path);
/// Returns the members of the inline table at `path`, in the order of the file.
std::vector<Statement> members_of(std::string_view text, const Value& root, const Path& path);
/// Returns the path of the innermost inline table that is at `path` or holds it.
std::optional<Path> inline_table_round(const Value& root, const Path& path);
/// Returns the keys that a header spells for a path, which are all but the indices into lists.
Path header_keys(const Value& root, const Path& path);
/// Returns where the statement spells one of its keys, counting from 0.
Extent key_of(std::string_view text, const Statement& statement, std::size_t index);

/// Returns the start of the line that holds the offset, which is after any byte order mark.
std::size_t line_start(std::string_view text, std::size_t at);
/// Returns the start of the next line, or the end of the text.
std::size_t next_line(std::string_view text, std::size_t at);
/// Returns the offset of the first character from `at` on that is neither a space nor a tab.
std::size_t skip_spaces(std::string_view text, std::size_t at);
/// Returns the same, but skips line ends and comments too.
std::size_t skip_blanks(std::string_view text, std::size_t at);
/// Returns whether the line has nothing but spaces from `at` on.
bool is_blank_from(std::string_view text, std::size_t at);
/// Returns whether the line has nothing but spaces and a comment from `at` on.
bool is_over_from(std::string_view text, std::size_t at);
/// Returns the spaces and tabs with which the line that holds the offset begins.
std::string indent_at(std::string_view text, std::size_t at);

} // namespace populace::editor
