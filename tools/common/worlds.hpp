#pragma once

#include "common/files.hpp"

#include <span>

namespace populace::tools {

struct EmbeddedFile {
    std::string_view world;
    std::string_view name;
    std::string_view text;
};

/// Everything under worlds/, templates/ and schema/. The build generates the definitions.
std::span<const EmbeddedFile> embedded_worlds();
std::span<const EmbeddedFile> embedded_templates();
std::span<const EmbeddedFile> embedded_schema();

/// A file of templates/FOLDER, which holds parts for an import rather than a world that runs.
File template_file(std::string_view folder, std::string_view name);

/// The files of an embedded world, under their bare names; none if there is no such world.
std::vector<File> built_in_world(std::string_view name);
std::vector<std::string> built_in_names();

/// A .toml file, a folder of them, or else a built-in name. Throws Failure.
std::vector<File> find_world(const std::string& name);

} // namespace populace::tools
