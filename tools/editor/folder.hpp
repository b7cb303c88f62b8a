// What the editor adds to a world's folder: the first file of an empty one, and the patches of generated files.
#pragma once

#include "common/simulation.hpp"

namespace populace::editor {

/// Returns whether `world` is a folder that has no world files yet, and does not stand for a built-in world.
bool is_empty_folder(const std::string& world);
/// Returns whether `world` stands for a built-in world, which has no files to edit.
bool is_built_in(const std::string& world);
/// Returns the file that an empty folder stands for, until the first edit writes it.
tools::File first_file(const std::string& world);

/// Returns whether an import wrote the file, and so will replace it.
bool is_generated(const std::string& path);
/// Returns the folder whose files patch the generated files of a world.
std::string patch_folder(const std::string& world);
/// Makes the world's patch folder the first pack, if it has any files and is not among the packs already.
void add_patches(tools::Setup& setup, const std::string& world);

} // namespace populace::editor
