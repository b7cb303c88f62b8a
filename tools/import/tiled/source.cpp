// Finds the maps of a .world file by name and by pattern, and lays them on one ground.
#include "import/tiled/source.hpp"

#include "import/shared/paths.hpp"
#include "import/tiled/document.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <regex>

namespace populace::tools::tiled {
namespace {

constexpr std::size_t most_maps = 4096;

struct WorldEntry {
    const Node* node;
    std::string name;
    Point position;
};

std::vector<std::string> names_beside(const File& file) {
    const std::filesystem::path folder = std::filesystem::path(file.name).parent_path();
    std::vector<std::string> names;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder.empty() ? "." : folder, ignored)) {
        if (entry.is_regular_file(ignored)) {
            names.push_back(entry.path().filename().string());
        }
    }
    std::ranges::sort(names);
    return names;
}

std::regex expression_of(const Node& pattern) {
    constexpr std::size_t longest = 200;
    const std::string text = pattern.word("regexp");
    // Matching backtracks, so a repeat within a repeat could take years.
    if (text.size() > longest || std::ranges::count_if(text, [](char c) { return c == '*' || c == '+'; }) > 8 ||
        std::regex_search(text, std::regex(R"(\)[*+{]|\{\d*,?\d{3})"))) {
        pattern.fail(fmt::format("a regexp has at most {} characters and 8 repeats, and repeats no group; simplify it",
                                 longest));
    }
    try {
        if (std::regex expression(text); expression.mark_count() == 2) {
            return expression;
        }
    } catch (const std::regex_error&) {
        pattern.fail(fmt::format("the regexp {} is not a regular expression; mend it", shown(text)));
    }
    pattern.fail(fmt::format("the regexp {} must capture two numbers, x and y; give it two groups", shown(text)));
}

void add_matches(const Node& pattern, std::vector<WorldEntry>& entries, Source& source) {
    const std::regex expression = expression_of(pattern);
    const std::size_t before = entries.size();
    for (const std::string& name : names_beside(*pattern.file)) {
        if (std::smatch match; std::regex_search(name, match, expression)) {
            const std::string suffix = match.suffix().str();
            // Editors leave copies such as "0-0.tmx.bak" and "0-0.tmx~" beside a map.
            if (!suffix.empty() && std::filesystem::path(match.str()).has_extension()) {
                source.passed_over.push_back(
                    fmt::format("the file {}, whose name goes on after the pattern", shown(name)));
                continue;
            }
            const auto place = [&](std::size_t group, const char* multiplier, const char* offset) {
                return (number_in(match.str(group)).value_or(0) * pattern.number(multiplier, 1)) +
                       pattern.number(offset, 0);
            };
            entries.push_back(
                {&pattern, name, {place(1, "multiplierx", "offsetx"), place(2, "multipliery", "offsety")}});
        }
    }
    if (entries.size() == before) {
        source.passed_over.push_back(
            fmt::format("the pattern {}, which no file matches", shown(pattern.word("regexp"))));
    }
}

std::vector<WorldEntry> entries_of(const Node& world, Source& source) {
    std::vector<WorldEntry> entries;
    std::size_t patterns = 0;
    for (const Node& node : world.children) {
        if (node.tag == "pattern") {
            ++patterns;
            add_matches(node, entries, source);
        } else if (node.tag == "map") {
            entries.push_back({&node, node.word("filename"), {node.number("x", 0), node.number("y", 0)}});
        }
        if (std::max(entries.size(), patterns) > most_maps) {
            node.fail(fmt::format("a world has at most {} maps and patterns; split it", most_maps));
        }
    }
    if (entries.empty()) {
        world.fail(R"(this world has no maps; list them under "maps", or put files that match its patterns beside it)");
    }
    return entries;
}

void add_world_map(const WorldEntry& entry, Reading& reading, Source& source) {
    const Node& root = reading.references.open(*entry.node, entry.name, "map", "or take it out of the world");
    Map& map = source.maps.emplace_back(read_map(root, reading));
    map.layout.origin = map.layout.origin + entry.position;
    map.layout.corner = entry.position;
    const Map& first = source.maps.front();
    if (map.layout.orientation != first.layout.orientation ||
        (map.layout.is_hexagonal() && map.layout.staggers_x != first.layout.staggers_x)) {
        entry.node->fail(fmt::format("{} has another orientation than {}; import them apart", map.file, first.file));
    }
}

} // namespace

Source read_source(File file, bool spares_tilesets) {
    Source source{file.name, {}, {}, {}};
    const Document document(std::move(file));
    Reading reading{spares_tilesets};
    if (document.root().tag == "world") {
        for (const WorldEntry& entry : entries_of(document.root(), source)) {
            add_world_map(entry, reading, source);
        }
    } else {
        source.maps.push_back(read_map(document.root(), reading));
    }
    source.layout = std::ranges::min_element(source.maps, {}, [](const Map& map) {
                        return map.layout.tile.x * map.layout.tile.y;
                    })->layout;
    for (Map& map : source.maps) {
        map.to_ground = source.layout.view().inverse();
        map.title = source.maps.size() > 1 ? std::filesystem::path(map.file).filename().string() : "";
    }
    for (const std::string& name : reading.missing_tilesets) {
        source.passed_over.push_back(fmt::format(
            "the tileset {}, which is missing, and so the properties and shapes of its tiles", shown(name)));
    }
    return source;
}

} // namespace populace::tools::tiled
