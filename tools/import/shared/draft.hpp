#pragma once

#include "common/simulation.hpp"

#include <map>

namespace populace::tools {

/// As a TOML string. Names in a PBF file are not checked for being UTF-8, so stray bytes are replaced.
std::string toml_text(std::string_view text);
/// In quotes only where TOML needs them.
std::string toml_key(const std::string& key);

/// An imported world as it will stand in its folder: one generated file among the designer's.
struct Draft {
    struct Entry {
        std::string name; ///< As `section.key`.
        std::string lines;
    };

    std::string folder;
    std::string generated_name;
    std::vector<File> own{};    ///< The designer's files, which stay as they are.
    std::vector<File> fresh{};  ///< Files for the designer to start from, on the first import only.
    std::string earlier_text{}; ///< The generated file that this import replaces, if there is one.
    std::uint32_t earlier_people = 0;

    // The generated file, from the top down. The designer may take over any of `keys` and `entries`.
    std::string remarks{};
    std::map<std::string, std::string> keys{};
    std::vector<Entry> entries{};
    std::string rest{};

    File generated() const;
    Setup setup() const;
};

/// Throws Failure if something that no import wrote has the generated file's name.
Draft open_folder(const std::string& folder, std::string_view generated_name, std::vector<File> starters);
/// Whether the designer's files define what `toml` does. The loader knows best, so it is asked.
bool designer_has(const Draft& draft, const std::string& toml);
/// What the loader says against `toml` beside the folder's other files, or nothing.
std::string objection(const Draft& draft, const std::string& toml);
/// What the designer has taken into a file of their own stays theirs. Gives the names of such entries.
std::vector<std::string> yield_to_designer(Draft& draft);
/// Gives the number of people. Throws Failure unless the world loads, with `asked_for` people if that is not 0.
std::uint32_t check_draft(const Draft& draft, std::uint32_t asked_for);
/// Keeps a copy of a generated file that was edited. Gives the last lines of the import's account.
std::string write_draft(const Draft& draft);

} // namespace populace::tools
