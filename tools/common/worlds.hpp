// Finds a world's files, on disk or among those embedded in the program.
#pragma once

#include "common/files.hpp"

#include <span>

namespace populace::tools {

struct EmbeddedFile {
    std::string_view world;
    std::string_view name;
    std::string_view text;
};

/// These return the files of worlds/, templates/ and schema/. cmake/embed_files.cmake generates their definitions.
std::span<const EmbeddedFile> embedded_worlds();
std::span<const EmbeddedFile> embedded_templates();
std::span<const EmbeddedFile> embedded_schema();

/// Returns a file of templates/FOLDER. A template holds parts for an import, and is not a complete world.
File template_file(std::string_view folder, std::string_view name);

/// Returns the files of an embedded world, named without their folder, or none if there is no such world.
std::vector<File> built_in_world(std::string_view name);
std::vector<std::string> built_in_names();

/// Reads the world that `name` refers to: a .toml file, a folder of them, or else a built-in world. Throws Failure.
std::vector<File> find_world(const std::string& name);

} // namespace populace::tools
