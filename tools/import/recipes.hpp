#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace populace::tools {

/// What a task table does not say, as keys of the world format. templates/tasks/recipes.txt explains the form.
class Recipes {
public:
    explicit Recipes(std::string_view text);

    /// TOML lines: the recipe for all of a kind, overridden by any for this name, with `need` filled in.
    std::string lines(std::string_view kind, std::string_view name, std::string_view need = {}) const;
    /// The kinds that start so, each once.
    std::vector<std::string> kinds(std::string_view prefix) const;
    /// A known name as the recipes spell it, for capitals hide where its words part. Any other stays as it is.
    std::string spelling(const std::string& key) const;

private:
    struct Recipe {
        std::string kind;
        std::vector<std::string> names; ///< None if it is for all.
        std::vector<std::string> lines{};
    };

    std::vector<Recipe> recipes_;
};

/// The key of a line `key = value`.
std::string_view key_on(std::string_view line);
bool is_ascii(std::string_view text);

} // namespace populace::tools
