// Parses recipes.txt, and merges the recipes that apply to a name.
#include "import/recipes.hpp"

#include "import/sheet.hpp"

#include <algorithm>

namespace populace::tools {

std::string_view key_on(std::string_view line) { return line.substr(0, line.find_first_of(" =")); }

bool is_ascii(std::string_view text) {
    return std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; });
}

Recipes::Recipes(std::string_view text) {
    for (const std::string& line : pieces_of(text, "\r\n")) {
        if (line.starts_with('[')) {
            const std::vector<std::string> words = pieces_of(line, "[]: ");
            recipes_.push_back({words.front(), {words.begin() + 1, words.end()}});
        } else if (!line.starts_with('#')) {
            recipes_.back().lines.push_back(line);
        }
    }
}

std::string Recipes::lines(std::string_view kind, std::string_view name, std::string_view need) const {
    constexpr std::string_view placeholder = "$need";
    const bool readable = !need.empty() && need[0] >= 'a' && is_ascii(need);
    std::vector<std::string_view> chosen;
    for (const Recipe& recipe : recipes_) {
        if (recipe.kind == kind && (recipe.names.empty() || std::ranges::count(recipe.names, name) > 0)) {
            for (const std::string& line : recipe.lines) {
                if (!readable && line.find(placeholder) != std::string::npos) {
                    continue;
                }
                std::erase_if(chosen, [&line](std::string_view earlier) { return key_on(earlier) == key_on(line); });
                if (!line.ends_with('=')) {
                    chosen.emplace_back(line);
                }
            }
        }
    }
    std::string text;
    for (const std::string_view line : chosen) {
        text.append(line) += '\n';
    }
    for (std::size_t at = text.find(placeholder); at != std::string::npos; at = text.find(placeholder, at)) {
        text.replace(at, placeholder.size(), need);
    }
    return text;
}

std::vector<std::string> Recipes::kinds(std::string_view prefix) const {
    std::vector<std::string> found;
    for (const Recipe& recipe : recipes_) {
        if (recipe.kind.starts_with(prefix) && std::ranges::count(found, recipe.kind) == 0) {
            found.push_back(recipe.kind);
        }
    }
    return found;
}

std::string Recipes::spelling(const std::string& key) const {
    const std::string letters = letters_of(key);
    for (const Recipe& recipe : recipes_) {
        if (const auto name = std::ranges::find(recipe.names, letters, letters_of); name != recipe.names.end()) {
            return *name;
        }
    }
    return key;
}

} // namespace populace::tools
