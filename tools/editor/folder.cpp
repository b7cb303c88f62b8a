// The first file of a new world, and the folder of patches.
#include "editor/folder.hpp"

#include "common/worlds.hpp"

#include <algorithm>

namespace populace::editor {
namespace {

constexpr std::string_view first_text =
    R"(# A world that was begun in the viewer's editor. Edit it there or here: each keeps what the other wrote.
format = 1

[clock]
start = "08:00"

# Needs run from -1 to 1, and rates are per game hour.
[needs]
energy = { start = 0.8, drift = -0.06 }
food = { start = 0.3, drift = -0.1 }

# An activity is `at` someone's own home or work, or at a kind of place.
[activities]
sleep = { at = "home", lasts = "8h", hours = "21:00-02:00", best = "22:00", per_day = 1, priority = 2, furniture = "bed", effects = { energy = 0.2, food = 0.05 } }
eat = { at = "home", lasts = "40min", when = "needs.food < 0.4", priority = 1, effects.food = 1.5, interrupt.below.food = -0.5 }
work = { at = "work", lasts = "3h", vary = "30min", hours = "mon-sat 07:00-15:00", per_day = [0, 2], vote = 1 }
stroll = { at = "green", lasts = "45min", hours = "07:00-20:00" }
drink = { at = "inn", lasts = "1h", hours = "16:00-22:00", per_day = [0, 2] }
rest = { at = "home", lasts = "45min" }

[roles.villager] # with no list of activities, a role has them all

# A kind gives its places their defaults.
[kinds]
house.plan = "cottage"
workshop.plan = "workshop"
inn = { plan = "inn", open = "12:00-23:00" }
green.user.look = "park"

# A plan gives a building its inside. The rooms are fitted to its walls.
[plans]
cottage = { size = [8, 6], rooms = ["kitchen", "bedroom"], bed = "bed", for_residents = "table" }
workshop = { size = [7, 6], rooms = "workroom", for_workers = "workbench" }
inn = { rooms = "taproom", for_workers = "bar", for_visitors = "table" }

[rooms]
kitchen = { area = 20, furniture = ["stove", "table"] }
bedroom.beds = true
workroom.furniture = ["workbench", "workbench"]
taproom.furniture = ["bar", "table", "table"]

[furniture]
bed = { size = [1, 2], pose = "lie" }
stove.size = [1, 0.5]
workbench.size = [1.5, 1]
stool.slots = 0
table = { size = [1.5, 1], use = "around", slots = 2, pose = "sit", seat = "stool" }
bar = { size = [3, 0.5], use = "across", slots = 2 }
)";

bool has_world_files(const std::string& folder) {
    std::error_code ignored;
    return std::ranges::any_of(std::filesystem::directory_iterator(folder, ignored), tools::is_world_file);
}

} // namespace

bool is_empty_folder(const std::string& world) {
    std::error_code ignored;
    return std::filesystem::is_directory(world, ignored) && !has_world_files(world) && !is_built_in(world);
}

bool is_built_in(const std::string& world) { return !has_world_files(world) && !tools::built_in_world(world).empty(); }

tools::File first_file(const std::string& world) {
    return {(std::filesystem::path(world) / "world.toml").string(), std::string(first_text)};
}

bool is_generated(const std::string& path) { return path.ends_with(".generated.toml"); }

std::string patch_folder(const std::string& world) { return (std::filesystem::path(world) / "patches").string(); }

void add_patches(tools::Setup& setup, const std::string& world) {
    // A world with no generated file may have a folder of this name for mods that it does not always want.
    if (std::ranges::none_of(setup.files, is_generated, &tools::File::name) || !has_world_files(patch_folder(world))) {
        return;
    }
    std::vector<tools::File> patches = tools::read_folder(patch_folder(world));
    const auto is_listed = [&patches](const std::vector<tools::File>& pack) {
        return !pack.empty() && tools::same_file(pack.front().name, patches.front().name);
    };
    if (std::ranges::none_of(setup.packs, is_listed)) {
        setup.packs.insert(setup.packs.begin(), std::move(patches));
    }
}

} // namespace populace::editor
