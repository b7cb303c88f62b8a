// Writes out the embedded schema, and links world files to it.
#include "common/schema.hpp"

namespace populace::tools {

std::string add_schema(const std::string& folder, std::vector<File>& files) {
    const EmbeddedFile& schema = embedded_schema().front();
    const std::filesystem::path path = std::filesystem::path(folder) / schema.name;
    if (!is_taken(path)) {
        files.push_back({std::string(schema.name), std::string(schema.text)});
        return {};
    }
    std::error_code unknown;
    if (std::filesystem::file_size(path, unknown) == schema.text.size() &&
        read_file(path.string(), 64, "remove it") == schema.text) {
        return {};
    }
    return path.string() +
           " is not this release's schema, and was left alone. An import writes one if it is missing.\n";
}

File naming_schema(File file) {
    if (file.name.ends_with(".toml")) {
        file.bytes.insert(0, "#:schema ./" + std::string(embedded_schema().front().name) + "\n");
    }
    return file;
}

} // namespace populace::tools
