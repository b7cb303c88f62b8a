// Defaults for importing a task table.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace populace::tools {

/// Supplies the keys of the world format that a task table cannot express. templates/tasks/recipes.txt explains the
/// form.
class Recipes {
public:
    explicit Recipes(std::string_view text);

    /// Returns TOML lines: the general recipe for `kind`, overridden by any recipe for `name`, with `need` filled in.
    std::string lines(std::string_view kind, std::string_view name, std::string_view need = {}) const;
    /// Returns each kind that starts with the prefix, once.
    std::vector<std::string> kinds(std::string_view prefix) const;
    /// Returns a known name as the recipes spell it, since a name in capitals may not show where its words divide. An
    /// unknown name is returned unchanged.
    std::string spelling(const std::string& key) const;

private:
    struct Recipe {
        std::string kind;
        std::vector<std::string> names; ///< Empty if the recipe applies to every name.
        std::vector<std::string> lines{};
    };

    std::vector<Recipe> recipes_;
};

/// Returns the key of a line `key = value`.
std::string_view key_on(std::string_view line);
bool is_ascii(std::string_view text);

} // namespace populace::tools
