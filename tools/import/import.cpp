#include "import/import.hpp"

#include "import/import_map.hpp"
#include "import/import_tasks.hpp"
#include "import/osm_file.hpp"

namespace populace::tools {

std::string import_file(const std::string& path, const std::string& folder, std::uint32_t people) {
    constexpr std::size_t most_mib = 512;
    // Read once and judged by content, since it may be a pipe. The name only sends a damaged map to the right message.
    File file{path, read_file(path, most_mib, "cut a town out of a map, or keep only the tasks of a table")};
    if (looks_like_osm(file.bytes) || path.ends_with(".osm") || path.ends_with(".pbf") || path.ends_with(".xml")) {
        return import_map(std::move(file), folder, people);
    }
    return import_tasks(file, folder, people);
}

} // namespace populace::tools
