// Writes an imported world into a folder, without overwriting the designer's own work.
#pragma once

#include "common/simulation.hpp"
#include "import/shared/kept_options.hpp"

#include <map>

namespace populace::tools {

/// Quotes text as a TOML string. Invalid UTF-8, which names in a PBF file may contain, is replaced.
std::string toml_text(std::string_view text);
/// Returns a TOML key, in quotes only if TOML needs them.
std::string toml_key(const std::string& key);

/// An imported world before it is written: one generated file, beside the designer's files.
struct Draft {
    struct Entry {
        std::string name; ///< In the form `section.key`.
        std::string lines;
    };

    std::string folder;
    std::string generated_name;
    std::vector<File> own{};    ///< The designer's files, which are never changed.
    std::vector<File> fresh{};  ///< Starter files for the designer, written only by the first import.
    std::string earlier_text{}; ///< The generated file that this import replaces, if there is one.
    std::uint32_t earlier_people = 0;
    KeptOptions options{};
    std::vector<File> attachments{}; ///< Generated files that are not TOML, which each import replaces too.

    // The parts of the generated file, in order. The designer's files may override any of `keys` and `entries`.
    std::string remarks{};
    std::map<std::string, std::string> keys{};
    std::vector<Entry> entries{};
    std::string rest{};

    File generated() const;
    Setup setup() const;
};

/// Reads the folder's existing files. Throws Failure if a file called `generated_name` was not written by an import.
Draft open_folder(const std::string& folder, std::string_view generated_name, std::vector<File> starters);
/// Returns whether the designer's files already define what `toml` defines, by trying to load them together.
bool designer_has(const Draft& draft, const std::string& toml);
/// Loads `toml` with the folder's other files, and returns the loader's first error in `toml`, or empty text.
std::string objection(const Draft& draft, const std::string& toml);
/// Adds the entry `section.name` with those lines, if the loader objects to `probe = "name"` without it. Returns a
/// line for the summary that ends in `meaning`, or nothing.
std::optional<std::string> define_if_missing(Draft& draft, std::string_view section, const std::string& name,
                                             std::string_view probe, std::string lines, std::string_view meaning);
/// Drops the keys and entries that the designer's files define. Returns the names of the dropped entries.
std::vector<std::string> yield_to_designer(Draft& draft);
/// Returns the draft's population. Throws Failure if the world does not load, or if `asked_for` is neither 0 nor that
/// population.
std::uint32_t check_draft(const Draft& draft, std::uint32_t asked_for);
/// Writes the files, keeping a copy of an earlier generated file that was edited. Returns the last lines of the
/// import's summary.
std::string write_draft(const Draft& draft);

} // namespace populace::tools
