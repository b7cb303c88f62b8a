#include "content.hpp"

#include "require.hpp"

#include <filesystem>
#include <fstream>
#include <map>
#include <string>

namespace {

void show(void* /*context*/, const populace_message* message) {
    std::cerr << message->file << ':' << message->line << ": " << message->text << '\n';
}

/// The text of each world file, by name.
std::map<std::string, std::string> read_folder(const char* folder) {
    std::map<std::string, std::string> texts;
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
        if (entry.path().extension() == ".toml") {
            std::ifstream file(entry.path(), std::ios::binary);
            require(file.is_open(), "open a world file");
            texts[entry.path().filename().string()].assign(std::istreambuf_iterator<char>(file), {});
        }
    }
    require(!texts.empty(), "find a .toml file in that folder");
    return texts;
}

} // namespace

populace::World load_world(const char* folder, const std::vector<char>& save) {
    const std::map<std::string, std::string> texts = read_folder(folder);
    std::vector<populace_file> files;
    files.reserve(texts.size());
    for (const auto& [name, text] : texts) {
        files.push_back({name.c_str(), text.data(), text.size()});
    }
    auto def = populace::sized<populace_world_def>();
    def.files = files.data();
    def.file_count = files.size();
    def.save = save.empty() ? nullptr : save.data();
    def.save_size = save.size();
    def.log = show;
    populace::Result<populace::World> world = populace::create_world(def);
    require(world, "load the world");
    return std::move(*world);
}

std::vector<char> save_world(const populace::World& world) {
    std::vector<char> save(*world.save(nullptr, 0));
    require(world.save(save.data(), save.size()), "save");
    return save;
}
