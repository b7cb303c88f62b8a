#include "targets.hpp"

#include "common/failure.hpp"
#include "common/watching.hpp"
#include "common/worlds.hpp"
#include "core/text.hpp"
#include "core/time_text.hpp"
#include "damage.hpp"
#include "import/import_tasks.hpp"
#include "import/level/passages.hpp"
#include "import/osm/opening_hours.hpp"
#include "import/tiled/document.hpp"
#include "import/tiled/grid.hpp"
#include "import/tiled/import_tiled.hpp"
#include "load/loader.hpp"
#include "model/names.hpp"
#include "random_worlds.hpp"
#include "unruly_game.hpp"
#include "world/modules.hpp"

#include <cmath>
#include <cstring>
#include <unistd.h>

namespace populace::testing {
namespace {

void expect(bool holds, const std::string& finding) {
    if (!holds) {
        throw std::logic_error(finding);
    }
}

template <class Refusal> bool accepts(const auto& read) {
    try {
        read();
        return true;
    } catch (const Refusal& refusal) {
        if constexpr (std::is_same_v<Refusal, tools::Failure>) {
            for (const populace_status thrown : {POPULACE_OUT_OF_MEMORY, POPULACE_EXCEPTION}) {
                expect(std::strcmp(refusal.what(), populace_status_text(thrown)) != 0, refusal.what());
            }
        }
        return false;
    }
}

/// The budget keeps it short, whatever the clock.
void play(const tools::Simulation& town, std::uint64_t seed, int turns) {
    UnrulyGame game(town, seed);
    listen_to_all(town, tools::everyone);
    for (int turn = 0; turn < turns; ++turn) {
        bool reached = false;
        const populace_status status =
            populace_skip_toward(town.world(), town.time() + (turn % 3 == 1 ? 1800 : 7), 60, &reached);
        expect(status != POPULACE_OUT_OF_MEMORY && status != POPULACE_EXCEPTION, "a step threw within the library");
        town.events();
        game.act();
    }
}

Content content_of(const std::vector<tools::File>& files, Report& report) {
    load::Pack pack;
    for (const tools::File& file : files) {
        pack.push_back({file.name, file.bytes});
    }
    return load::read_content({{&pack, 1}, {}, {}, {}, world::all_modules()}, report).content;
}

/// A large world is rightly slow to make, so it is only read.
bool is_small(const load::LoadedWorld& loaded) {
    const auto& [content, map] = loaded;
    const auto blocks = map.town ? content.population / map.town->people_per_block : 0;
    const auto camps = map.wilds ? 1 + (content.population / map.wilds->people_per_camp) : 0;
    return content.population <= 60 && content.spawning.most <= 300 && map.grid.blocked.size() <= 2000 &&
           blocks <= 100 && (!map.wilds || camps * std::pow(map.wilds->size / map.wilds->cell, 2) <= 2000);
}

bool fuzz_world(std::string_view input) {
    // A form feed, which TOML forbids, begins a pack.
    const std::size_t split = std::min(input.find('\f'), input.size());
    tools::Setup setup{{{"world.toml", std::string(input.substr(0, split))}}};
    std::vector<load::Pack> packs{{{"world.toml", input.substr(0, split)}}};
    if (split < input.size()) {
        setup.packs = {{{"pack.toml", std::string(input.substr(split + 1))}}};
        packs.push_back({{"pack.toml", input.substr(split + 1)}});
    }
    Report report;
    const load::LoadedWorld loaded = load::read_content({packs, {}, {}, {}, world::all_modules()}, report);
    std::optional<tools::Simulation> town;
    if (report.failed() || !is_small(loaded) || !accepts<tools::Failure>([&] { town.emplace(setup); })) {
        return false;
    }
    play(*town, input.size(), 3);
    read_everything(*town);
    const std::uint64_t hash = town->hash();
    town->reload(setup);
    expect(town->hash() == hash, "a save changed the world");
    return true;
}

bool fuzz_expression(std::string_view input) {
    struct AnyFacts final : Facts {
        double read(Fact fact) const override { return std::array{0.0, 1.0, -1e12, 0.3}.at(fact.index % 4U); }
    };
    static const Vocabulary vocabulary = [] {
        Random random(0, Purpose::choice, 0);
        Report report;
        return make_vocabulary(content_of(draw_lively_world(random), report), {"dig", "eat"}, {"ann"}, {"inn"});
    }();
    constexpr std::array usages{Usage{Type::number, UINT32_MAX, ""}, Usage{Type::condition, UINT32_MAX, ""},
                                Usage{Type::duration, environment_sources, "it is personal"}};
    return accepts<TextError>([&] {
        const Expression expression = compile(input, vocabulary, usages.at(input.size() % usages.size()));
        expect(std::isfinite(expression.value(AnyFacts())), "a value is not finite");
    });
}

bool fuzz_hours(std::string_view input) {
    const Calendar calendar{{"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"},
                            {8 * hour, 23 * hour, hour}};
    if (const std::optional<std::string> hours = tools::translate_opening_hours(input)) {
        expect(accepts<TextError>([&] { parse_schedule(*hours, calendar); }), "a world would refuse " + *hours);
    }
    bool accepted = accepts<TextError>([&] { parse_duration(input); });
    accepted |= accepts<TextError>([&] { parse_moment(input); });
    for (auto* parse : {parse_schedule, parse_times}) {
        accepted |= accepts<TextError>([&] {
            const Schedule schedule = parse(input, calendar);
            const GameTime now{9 * day};
            expect(schedule.at(now).until > now, "hours change in the past");
            schedule.stretch_from(now.count);
        });
    }
    return accepted;
}

/// Runs an import into a folder of its own, which it then removes.
bool imports(const auto& import) {
    const std::filesystem::path folder =
        std::filesystem::temp_directory_path() / ("populace-fuzz-" + std::to_string(getpid()));
    const bool accepted = accepts<tools::Failure>([&] { import(folder.string()); });
    std::filesystem::remove_all(folder);
    return accepted;
}

bool fuzz_tasks(std::string_view input) {
    return imports([input](const std::string& folder) {
        tools::import_tasks({"tasks.csv", std::string(input)}, folder, 0);
    });
}

bool names_a_file(const tools::tiled::Node& node) {
    return node.tag == "world" || node.find("template") != nullptr || node.find("source") != nullptr ||
           node.find("image") != nullptr || std::ranges::any_of(node.children, names_a_file);
}

bool fuzz_tiled(std::string_view input) {
    const tools::File file{"map.tmx", std::string(input)};
    return imports([&file](const std::string& folder) {
        // Made-up paths are kept away from the disk.
        if (names_a_file(tools::tiled::Document(file).root())) {
            throw tools::Failure("it names another file");
        }
        if (tools::tiled::Grid(tools::tiled::read_source(file, false)).size() > 2000) {
            throw tools::Failure("it is rightly slow to import");
        }
        tools::import_tiled(file, folder, 3, {});
    });
}

/// A tile for `populace_put_tiles`, with one byte to a number. Its six counts come first, and then its lists. People
/// then walk on whatever is accepted.
bool fuzz_surface(std::string_view input) {
    const auto take = [&input] {
        const auto value = static_cast<unsigned char>(input.empty() ? 0 : input.front());
        input.remove_prefix(input.empty() ? 0 : 1);
        return value;
    };
    const auto coordinate = [&take] {
        constexpr std::array odd{NAN, INFINITY, 1e6F, -1e6F, 1e-6F, 0.01F};
        const std::size_t value = take();
        return value < 250 ? static_cast<float>(value) / 4 : odd.at(value - 250);
    };
    const tools::Simulation town(tools::Setup{{{"world.toml", R"(areas.hall = {}
        terrains = { mud.cost = 3, water.walkable = false }
        solids.rock.bounds = [20, 20, 23, 24]
        places = { a.bounds = [0, 0, 9, 9], b.position = [40, 30] }
        stimuli.bang.range = 50
        activities.x = { at = "a", lasts = "1min" }
        activities.y = { at = "b", lasts = "1min" }
        activities.flee = { reacts.to = "bang", priority = 1, stages = [{ go = "away" }] }
        roles.any = {}
        people = { folk.count = 6, ox.radius = 0.7 })"}}});
    bool accepted = false;
    for (int tiles = 0; tiles < 4 && !input.empty(); ++tiles) {
        std::vector<populace_point> vertices(take());
        std::vector<populace_polygon> polygons(take());
        std::array<std::vector<std::uint32_t>, 3> lists;
        std::ranges::for_each(lists, [&take](std::vector<std::uint32_t>& list) { list.resize(take()); });
        const unsigned flags = take();
        std::ranges::generate(vertices, [&] { return populace_point{coordinate(), coordinate(), coordinate()}; });
        std::ranges::generate(polygons, [&] { return populace_polygon{take(), take(), take(), take()}; });
        std::ranges::for_each(lists, [&take](std::vector<std::uint32_t>& list) { std::ranges::generate(list, take); });
        const populace_tile_def tile{sizeof(tile),
                                     (flags & 1U) != 0 ? "a" : "b",
                                     vertices.data(),
                                     vertices.size(),
                                     polygons.data(),
                                     polygons.size(),
                                     lists[0].data(),
                                     lists[0].size(),
                                     lists[1].data(),
                                     lists[1].size(),
                                     lists[2].data(),
                                     lists[2].size(),
                                     (flags & 2U) != 0 ? 0.3F : 0,
                                     {},
                                     {static_cast<float>(flags >> 2U), 32, 0}};
        const populace_status status = populace_put_tiles(town.world(), &tile, 1);
        expect(status != POPULACE_OUT_OF_MEMORY && status != POPULACE_EXCEPTION,
               "putting a tile threw within the library");
        accepted = accepted || status == POPULACE_OK;
        tools::place_observer(town, 0, {20, 20, 0});
        tools::require(populace_step(town.world(), 5));
    }
    play(town, input.size(), 6);
    read_everything(town);
    return accepted;
}

/// Reads a level and its tags. The baking is Recast's, and too slow to fuzz.
bool fuzz_level(std::string_view input) {
    // Made-up paths are kept away from the disk.
    const tools::File file{input.starts_with('{') ? "/dev/null/level.gltf" : "/dev/null/level.obj", std::string(input)};
    static const tools::Names names(tools::template_file("map", "names.txt").bytes);
    return accepts<tools::Failure>(
        [&file] { tools::level::marks_of(tools::level::find_tags(tools::level::read_level(file, 1), names)); });
}

/// The first byte picks a save, and each 10 after it are a damage. Bytes changed at random would mostly hit the same
/// few large tables, but a last damage may be that too.
bool fuzz_save(std::string_view input) {
    constexpr std::size_t saves = 24;
    constexpr std::size_t damage_size = 10;
    static std::array<std::optional<tools::Setup>, saves> played;
    const auto take = [&input](std::size_t bytes) {
        std::uint32_t value = 0;
        for (; bytes > 0 && !input.empty(); --bytes, input.remove_prefix(1)) {
            value = (value << 8U) | static_cast<unsigned char>(input.front());
        }
        return value;
    };
    const std::uint32_t choice = take(1);
    std::optional<tools::Setup>& known = played.at(choice % saves);
    tools::Setup setup = known ? *known : known.emplace(played_world(choice % saves));
    const std::string sound = setup.save->bytes;
    OpenSave save(sound);
    while (input.size() >= damage_size) {
        inflict({static_cast<std::uint16_t>(take(2)), static_cast<std::uint16_t>(take(2)),
                 static_cast<std::uint8_t>(take(2)), take(4)},
                save);
    }
    std::string& bytes = setup.save->bytes = save.sealed();
    if (input.size() > 4) {
        const std::size_t at = take(4) % (bytes.size() - damage_size);
        bytes.replace(at, input.size(), input);
        save::seal_save(std::as_writable_bytes(std::span(bytes)));
    }
    const bool accepted = try_save(setup, choice >= 192);
    expect(accepted || bytes != sound, "a sound save was refused");
    return accepted;
}

} // namespace

std::span<const FuzzTarget> fuzz_targets() {
    static constexpr std::array<FuzzTarget, 8> targets{{{"world", fuzz_world},
                                                        {"expression", fuzz_expression},
                                                        {"hours", fuzz_hours},
                                                        {"tasks", fuzz_tasks},
                                                        {"tiled", fuzz_tiled},
                                                        {"surface", fuzz_surface},
                                                        {"level", fuzz_level},
                                                        {"save", fuzz_save}}};
    return targets;
}

tools::Setup played_world(std::uint64_t seed) {
    Random random(seed, Purpose::choice, 6);
    tools::Setup setup{draw_lively_world(random)};
    const tools::Simulation town(setup);
    play(town, seed, 60);
    setup.save = {"save", town.save()};
    return setup;
}

bool try_save(tools::Setup setup, bool changed) {
    if (changed) {
        setup.settings = {"people.miners.count=3"};
    }
    std::optional<tools::Simulation> town;
    if (!accepts<tools::Failure>([&] { town.emplace(setup); })) {
        return false;
    }
    read_everything(*town);
    play(*town, setup.save->bytes.size(), 4);
    town->save();
    return true;
}

} // namespace populace::testing
