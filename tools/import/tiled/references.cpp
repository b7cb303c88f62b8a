// Resolves the paths in a Tiled map, including those written on Windows.
#include "import/tiled/references.hpp"

#include <algorithm>
#include <filesystem>
#include <fmt/core.h>

namespace populace::tools::tiled {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_files = 4096;
constexpr std::size_t most_referred_mib = 64;

/// Finds a folder's entry in any letter case, as Windows and macOS would. Of several matches, the first by name wins.
fs::path entry_of(const fs::path& folder, const fs::path& name) {
    std::error_code ignored;
    if (fs::exists(folder / name, ignored)) {
        return folder / name;
    }
    std::vector<fs::path> matches;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder.empty() ? "." : folder, ignored)) {
        if (small_letters(entry.path().filename().string()) == small_letters(name.string())) {
            matches.push_back(entry.path().filename());
        }
    }
    return folder / (matches.empty() ? name : std::ranges::min(matches));
}

fs::path locate(const File& from, std::string spelling) {
    std::ranges::replace(spelling, '\\', '/');
    fs::path path = fs::path(from.name).parent_path();
    for (const fs::path& part : fs::path(spelling).lexically_normal()) {
        path = entry_of(path, part);
    }
    return path;
}

} // namespace

const Node& References::follow(const Node& from, std::string_view attribute, std::string_view tag) {
    constexpr std::size_t longest_path = 1024;
    const std::string spelling = from.word(attribute);
    const Document*& document = by_spelling_[{from.file, spelling}];
    if (document == nullptr) {
        const fs::path path = locate(*from.file, spelling.substr(0, longest_path));
        std::error_code ignored;
        if (!fs::is_regular_file(path, ignored)) {
            from.fail(fmt::format("the {} {} is missing; put it at {}, or embed it in the map", tag, shown(spelling),
                                  path.lexically_normal().string()));
        }
        const std::string identity = fs::canonical(path).string();
        if (!by_path_.contains(identity)) {
            std::string bytes = read_file(path.string(), most_referred_mib, "split it");
            bytes_ += bytes.size();
            if (by_path_.size() == most_files || bytes_ > most_referred_mib << 20U) {
                from.fail(fmt::format("a map has at most {} tilesets and templates, of {} MiB in all; remove some",
                                      most_files, most_referred_mib));
            }
            by_path_.try_emplace(identity, File{path.string(), std::move(bytes)});
        }
        document = &by_path_.at(identity);
    }
    if (document->root().tag != tag) {
        from.fail(fmt::format("{} is not a Tiled {}; name a file that is", shown(spelling), tag));
    }
    return document->root();
}

} // namespace populace::tools::tiled
