#include "common/schema.hpp"

namespace populace::tools {

File schema_file() {
    const EmbeddedFile& schema = embedded_schema().front();
    return {std::string(schema.name), std::string(schema.text)};
}

File naming_schema(File file) {
    if (file.name.ends_with(".toml")) {
        file.bytes.insert(0, "#:schema ./" + std::string(embedded_schema().front().name) + "\n");
    }
    return file;
}

} // namespace populace::tools
