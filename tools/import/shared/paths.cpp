// Resolves the paths that one file gives to another, including those written on Windows.
#include "import/shared/paths.hpp"

#include "import/shared/words.hpp"

#include <algorithm>

namespace populace::tools {
namespace {

namespace fs = std::filesystem;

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

} // namespace

fs::path locate(const File& from, std::string spelling) {
    std::ranges::replace(spelling, '\\', '/');
    fs::path path = fs::path(from.name).parent_path();
    for (const fs::path& part : fs::path(spelling).lexically_normal()) {
        path = entry_of(path, part);
    }
    return path;
}

} // namespace populace::tools
