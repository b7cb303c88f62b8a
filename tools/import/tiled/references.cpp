// Reads the files that a Tiled map or world names, each once.
#include "import/tiled/references.hpp"

#include "import/shared/paths.hpp"

#include <filesystem>
#include <fmt/core.h>

namespace populace::tools::tiled {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_files = 4096;
constexpr std::size_t most_referred_mib = 64;

fs::path path_from(const Node& from, const std::string& spelling) {
    constexpr std::size_t longest_path = 1024;
    return locate(*from.file, spelling.substr(0, longest_path));
}

} // namespace

bool References::is_there(const Node& from, const std::string& spelling) {
    std::error_code ignored;
    return fs::is_regular_file(path_from(from, spelling), ignored);
}

const Node& References::open(const Node& from, const std::string& spelling, std::string_view tag,
                             std::string_view mend) {
    const Document*& document = by_spelling_[{from.file, spelling}];
    if (document == nullptr) {
        const fs::path path = path_from(from, spelling);
        if (!is_there(from, spelling)) {
            from.fail(fmt::format("the {} {} is missing; put it at {}, {}", tag, shown(spelling),
                                  path.lexically_normal().string(), mend));
        }
        const std::string identity = fs::canonical(path).string();
        if (!by_path_.contains(identity)) {
            std::string bytes = read_file(path.string(), most_referred_mib, "split it");
            bytes_ += bytes.size();
            if (by_path_.size() == most_files || bytes_ > most_referred_mib << 20U) {
                from.fail(fmt::format(
                    "an import reads at most {} maps, tilesets and templates, of {} MiB in all; remove some",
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
