// Plays each built-in world the same way and prints its hash. scripts/check-platforms runs it on each platform.
//
// Usage: populace_hashes WORLDS SAVES [load]. It saves halfway through, or with `load` plays the rest from those saves.
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <memory>
#include <populace/populace.h>
#include <sstream>
#include <vector>

namespace {

namespace fs = std::filesystem;
using World = std::unique_ptr<populace_world, decltype(&populace_destroy_world)>;

constexpr double hour = 3600;

void require(populace_status status) {
    if (status != POPULACE_OK) {
        throw std::runtime_error("a call failed with status " + std::to_string(status));
    }
}

std::string bytes_of(const fs::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

std::vector<fs::path> entries_of(const fs::path& folder) {
    std::vector<fs::path> paths(fs::directory_iterator(folder), fs::directory_iterator{});
    std::ranges::sort(paths);
    return paths;
}

World open_world(const fs::path& folder, const std::string* save) {
    std::vector<std::pair<std::string, std::string>> texts;
    for (const fs::path& path : entries_of(folder)) {
        texts.emplace_back(path.filename().string(), bytes_of(path));
    }
    std::vector<populace_file> files;
    files.reserve(texts.size());
    for (const auto& [name, text] : texts) {
        files.push_back({name.c_str(), text.data(), text.size()});
    }
    auto def = POPULACE_INIT(populace_world_def);
    def.version = POPULACE_VERSION;
    def.files = files.data();
    def.file_count = files.size();
    def.people = folder.filename() == "city" ? 3000 : 0;
    def.save = save != nullptr ? save->data() : nullptr;
    def.save_size = save != nullptr ? save->size() : 0;
    populace_world* world = nullptr;
    require(populace_create_world(&def, &world));
    return {world, populace_destroy_world};
}

/// Unseen until the next noon, and then with bodies round the first person. Gives a save of that.
std::string play_first_half(populace_world* world) {
    require(populace_skip_to(world, 36 * hour));
    populace_array people{};
    require(populace_get_people(world, &people));
    auto eye = POPULACE_INIT(populace_observer_def);
    eye.radius = 150;
    require(populace_get_position(world, POPULACE_AT(populace_person, people, 0), &eye.position, nullptr));
    require(populace_set_observer(world, 0, &eye));
    require(populace_fill_scene(world));
    require(populace_step(world, 20.03));

    std::size_t size = 0;
    populace_save(world, nullptr, 0, &size);
    std::string save(size, '\0');
    require(populace_save(world, save.data(), size, &size));
    return save;
}

std::uint64_t play_second_half(populace_world* world) {
    require(populace_step(world, 20));
    require(populace_set_observer(world, 0, nullptr));
    require(populace_skip(world, 12 * hour));
    std::uint64_t hash = 0;
    require(populace_get_hash(world, &hash));
    return hash;
}

void play_all(const fs::path& worlds, const fs::path& saves, bool loads) {
    for (const fs::path& folder : entries_of(worlds)) {
        const fs::path file = saves / folder.filename();
        const std::string save = loads ? bytes_of(file) : "";
        const World world = open_world(folder, loads ? &save : nullptr);
        if (!loads) {
            fs::create_directories(saves);
            std::ofstream(file, std::ios::binary) << play_first_half(world.get());
        }
        std::cout << std::hex << std::setfill('0') << std::setw(16) << play_second_half(world.get()) << ' '
                  << folder.filename().string() << '\n';
    }
}

} // namespace

int main(int argc, char** argv) {
    try {
        const std::vector<std::string> arguments(argv, argv + argc);
        play_all(arguments.at(1), arguments.at(2), arguments.size() > 3);
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
