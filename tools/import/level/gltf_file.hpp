// Loads a glTF or GLB file with tinygltf, and reads the numbers of its accessors.
#pragma once

#include "import/level/level.hpp"

#include <tiny_gltf.h>

namespace populace::tools::level {

/// Loads the file and its buffers, but no images. Throws Failure if it is malformed, or its meshes are compressed.
tinygltf::Model load_gltf(const File& file, const Level& level);

/// Returns the numbers of an accessor whose elements have `width` of them, one element after another.
std::vector<double> numbers_of(const tinygltf::Model& model, int accessor, std::size_t width, const Level& level);

/// Returns the entry of one of the model's lists, or throws a Failure that names `what` it is.
template <class Entry>
const Entry& entry_at(const std::vector<Entry>& list, int index, const char* what, const Level& level) {
    if (index < 0 || static_cast<std::size_t>(index) >= list.size()) {
        level.fail(std::string("there is no ") + what + " " + std::to_string(index) +
                   ", though the file names it; export the level again");
    }
    return list[static_cast<std::size_t>(index)];
}

} // namespace populace::tools::level
