// Detects the input's format, and calls the importer for it.
#include "import/import.hpp"

#include "common/failure.hpp"
#include "import/import_tasks.hpp"
#include "import/osm/file.hpp"
#include "import/osm/import_map.hpp"
#include "import/shared/words.hpp"
#include "import/tiled/import_tiled.hpp"

namespace populace::tools {

std::string import_file(const std::string& path, const std::string& folder, const ImportOptions& options) {
    constexpr std::size_t most_mib = 512;
    // The input may be a pipe, so it is read once and identified by content. Its extension only ensures that a damaged
    // map gets the right error message.
    File file{path, read_file(path, most_mib, "cut a town out of a map, or keep only the tasks of a table")};
    const std::string name = small_letters(path);
    const bool has_osm = looks_like_osm(file);
    const bool is_level = !has_osm && looks_like_a_level(file);
    const bool is_tiled = !has_osm && !is_level &&
                          (looks_like_tiled(file.bytes) || name.ends_with(".tmx") || name.ends_with(".tmj") ||
                           name.ends_with(".json") || name.ends_with(".world"));
    const bool is_osm = has_osm || name.ends_with(".osm") || name.ends_with(".pbf") || name.ends_with(".xml") ||
                        name.ends_with(".geojson");
    if ((is_level || is_tiled || is_osm) && !options.encoding.empty()) {
        throw WrongUsage(path + ": this is a map, and --encoding is for tables; leave it out");
    }
    if (!is_tiled && (options.tiled.tile_size || options.tiled.name_collision())) {
        throw WrongUsage(path + ": this is not a Tiled map; leave out --tile-size and the --collision options");
    }
    if (!is_level && (options.level.unit || options.level.step)) {
        throw WrongUsage(path + ": this is not a level in OBJ, glTF or GLB; leave out --unit and --step");
    }
    if (is_level) {
        return import_level(file, folder, options.people, options.level, options.forgets);
    }
    if (is_tiled) {
        return import_tiled(std::move(file), folder, options.people, options.tiled, options.forgets);
    }
    if (is_osm) {
        return import_map(std::move(file), folder, options.people);
    }
    return import_tasks(file, folder, options.people, options.encoding, options.forgets);
}

} // namespace populace::tools
