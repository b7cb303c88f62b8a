// Looks up embedded files, and resolves the WORLD argument of a command.
#include "common/worlds.hpp"

#include "common/failure.hpp"

#include <filesystem>
#include <fmt/format.h>

namespace populace::tools {

File template_file(std::string_view folder, std::string_view name) {
    for (const EmbeddedFile& file : embedded_templates()) {
        if (file.world == folder && file.name == name) {
            return {std::string(file.name), std::string(file.text)};
        }
    }
    throw Failure(fmt::format("this program was built without templates/{}/{}; build it again", folder, name));
}

std::vector<File> built_in_world(std::string_view name) {
    std::vector<File> files;
    for (const EmbeddedFile& file : embedded_worlds()) {
        if (file.world == name) {
            files.push_back({std::string(file.name), std::string(file.text)});
        }
    }
    return files;
}

std::vector<std::string> built_in_names() {
    std::vector<std::string> names;
    for (const EmbeddedFile& file : embedded_worlds()) {
        if (names.empty() || names.back() != file.world) {
            names.emplace_back(file.world);
        }
    }
    return names;
}

std::vector<File> find_world(const std::string& name) {
    std::error_code ignored;
    const bool folder = std::filesystem::is_directory(name, ignored);
    std::vector<File> files = folder ? read_folder(name) : std::vector<File>{};
    if (!files.empty()) {
        return files;
    }
    files = built_in_world(name);
    for (File& file : files) {
        file.name = fmt::format("{}/{}", name, file.name);
    }
    if (!files.empty()) {
        return files;
    }
    if (folder) {
        throw Failure(
            fmt::format("{}: this folder has no .toml files; make a world with: populace new {}", name, name));
    }
    if (!std::filesystem::exists(name, ignored)) {
        throw Failure(fmt::format("{}: no such file, folder or built-in world; the built-in ones are {}", name,
                                  fmt::join(built_in_names(), ", ")));
    }
    if (name.ends_with(".osm") || name.ends_with(".pbf") || name.ends_with(".tmx") || name.ends_with(".tmj") ||
        name.ends_with(".world")) {
        throw Failure(fmt::format("{}: this is a map; make a world of it with: populace import {} -o DIR", name, name));
    }
    if (name.ends_with(".csv") || name.ends_with(".tsv")) {
        throw Failure(
            fmt::format("{}: this is a table; make a world of it with: populace import {} -o DIR", name, name));
    }
    return {{name, read_file(name, 64, "use a smaller map")}};
}

} // namespace populace::tools
