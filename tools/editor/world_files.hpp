// All the files of a world, read and changed as if they were one.
#pragma once

#include "common/simulation.hpp"
#include "editor/document.hpp"

namespace populace::editor {

/// Sends each change to the file that the value comes from. A change to a generated file goes to the world's patches.
/// Nothing here touches the disk. A path has two keys or more, and its first two name an entry, such as `places.inn`.
class WorldFiles {
public:
    /// `world` is the file or folder that the base of `setup` was read from. Throws Failure for a syntax error.
    WorldFiles(tools::Setup setup, std::string world);

    /// Returns the value that the files give, after each pack's `[remove]` and `[set]`.
    std::optional<Value> get(const Path& path) const;
    /// Returns a key of an entry, or else that of an entry that it extends or of a place's kind.
    std::optional<Value> inherited(const Path& entry, const std::string& key) const;
    /// Returns the text at the path, with commas between the items of a list. A number or a boolean is spelt out.
    std::string text(const Path& path) const;
    /// Returns the keys of a section's entries. Those that packs remove are left out.
    std::vector<std::string> keys(const std::string& section) const;
    /// Returns `stem` with the lowest number that no entry of the section has, such as "house_3".
    std::string free_key(const std::string& section, const std::string& stem) const;
    /// Returns the name of the file that defines an entry, or an empty text if none does.
    std::string file_of(const Path& entry) const;
    /// Returns whether any file has `name` as the value of one of `keys`, or in a list that is.
    bool has_reference(const std::vector<std::string>& keys, const std::string& name) const;
    /// Returns whether a population is given, by which the counts of people are scaled.
    bool scales_people() const;

    /// These three throw Failure.
    void set(const Path& path, const Value& value);
    void erase(const Path& path);
    void rename(const Path& path, const std::string& key);
    /// Changes the text `from` to `to` wherever it is the value of one of `keys`, or in a list that is.
    void replace_references(const std::vector<std::string>& keys, const std::string& from, const std::string& to);

    /// Returns the world as it is after the changes.
    tools::Setup setup() const;

private:
    using Layer = std::vector<Document>;
    /// Where a value is written: a file, and the path within it.
    struct Home {
        Document* file;
        Path path;
    };

    std::optional<Value> entry(const Path& path) const;
    const Document* definer(const Path& entry) const;
    Home home_of(const Path& path);
    Document& file_for_new(const std::string& section);
    Document& patch_file();
    /// Copies a key of a generated entry into the patches, where it can be changed.
    void take_over(const Path& path);

    tools::Setup setup_; ///< Its files and packs have been moved to `layers_`.
    std::string world_;
    std::vector<Layer> layers_; ///< The base, and then each pack.
};

} // namespace populace::editor
