// One TOML file, which is changed by splices so that its comments and layout stay.
#pragma once

#include "editor/layout.hpp"

namespace populace::editor {

/// The text of a file and its values. Each change parses the text again, so it ends the life of any `Value` that `find`
/// gave. All of them throw Failure if they cannot be made.
class Document {
public:
    Document(std::string name, std::string bytes);

    const std::string& name() const { return name_; }
    std::string bytes() const;
    const Value& root() const { return root_; }
    const Value* find(const Path& path) const { return root_.find(path); }

    /// Gives the path a value, and rewrites only the parts that differ. A new key goes after its siblings, in their
    /// style.
    void set(const Path& path, const Value& value);
    /// Removes a key or an item of a list, if it is there. A comment goes only if the line that it ends goes.
    void erase(const Path& path);
    /// Changes the last key of the path, wherever the file spells it.
    void rename(const Path& path, const std::string& key);

private:
    struct Splice {
        Extent old;
        std::string text;
    };

    void apply(std::vector<Splice> splices);
    /// Returns the splice that puts whole lines at the start of a line, or at the end of the file.
    Splice lines_at(std::size_t at, const std::string& lines) const;
    Splice respell(const Value& old, const Value& value) const;
    /// Adds a splice for each scalar that differs. Returns false if the values differ in shape.
    bool respell_scalars(const Value& old, const Value& value, std::vector<Splice>& splices) const;
    void set_list(const Path& path, const Value& value);
    void set_table(const Path& path, const Value& value);

    // These are defined in document_add.cpp.
    void add(const Path& path, const Value& value);
    void add_member(const Path& table, const Path& parent, const Path& path, const Value& value);
    void add_section(std::size_t at, const Path& path, const Value& value, bool is_item = false);
    void add_item(const Path& path, std::size_t index, const Value& value);
    /// Returns where a section can go after a statement, which is below any comments that trail it.
    std::size_t after_section(const Statement& last) const;

    void erase_item(const Value& list, const Value& item);
    void erase_members(const Path& table, const Path& path);
    void erase_lines(const Path& path);

    std::string name_;
    bool is_cr_; ///< Its lines end in CR alone, which TOML forbids and the loader allows. `text_` then has LF instead.
    std::string text_;
    Value root_;
};

} // namespace populace::editor
