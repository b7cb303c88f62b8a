// The library as a guest in someone else's process.
#include "common/failure.hpp"
#include "common/worlds.hpp"
#include "core/tasks.hpp"
#include "failing_new.hpp"
#include "forking.hpp"
#include "support.hpp"

#include <cstdlib>
#include <cstring>
#include <gmock/gmock.h>
#include <stdexcept>
#include <thread>

namespace populace::testing {
namespace {

using tools::require;

/// All that a game lends to one world.
struct Hooks {
    std::vector<tools::File> files;
    std::vector<populace_file> names;
    std::string reading;
    std::string messages;
    std::map<void*, std::size_t> blocks;
    std::size_t bytes = 0;
    std::size_t requests = 0;
    /// Is given the number of each request, from 0, and returns whether to refuse it.
    std::function<bool(std::size_t)> refuses = [](std::size_t /*request*/) { return false; };

    explicit Hooks(const std::string& world) : files(tools::built_in_world(world)) {
        for (const tools::File& file : files) {
            names.push_back({file.name.c_str(), nullptr, 0});
        }
    }

    populace_world_def def() {
        auto def = POPULACE_INIT(populace_world_def);
        def.version = POPULACE_VERSION;
        def.files = names.data();
        def.file_count = names.size();
        def.people = 300;
        def.log_context = def.file_context = def.memory_context = this;
        def.log = [](void* context, const populace_message* message) {
            static_cast<Hooks*>(context)->messages += std::string(message->file) + ": " + message->text;
        };
        def.read_file = [](void* context, populace_file* file) {
            Hooks& self = *static_cast<Hooks*>(context);
            const auto found = std::ranges::find(self.files, file->name, &tools::File::name);
            self.reading = found != self.files.end() ? found->bytes : "";
            *file = {file->name, self.reading.data(), self.reading.size()};
            return found != self.files.end();
        };
        def.allocate = [](void* context, std::size_t size, std::size_t alignment) -> void* {
            Hooks& self = *static_cast<Hooks*>(context);
            void* block = self.refuses(self.requests++)
                              ? nullptr
                              : std::aligned_alloc(alignment, ((size / alignment) + 1) * alignment);
            if (block != nullptr) {
                self.bytes += self.blocks[block] = size;
            }
            return block;
        };
        def.deallocate = [](void* context, void* block, std::size_t size) {
            Hooks& self = *static_cast<Hooks*>(context);
            EXPECT_EQ(self.blocks.at(block), size);
            self.blocks.erase(block);
            self.bytes -= size;
            std::free(block);
        };
        return def;
    }
};

/// Makes, uses, reloads and destroys a world. Gives its hash, or 0 if memory ran out.
std::uint64_t visit(const populace_world_def& def) {
    populace_world* world = nullptr;
    const populace_observer_def eye = observer_at({}, 60);
    const std::array points{populace_point{0, 0, 0}, populace_point{3, 4, 0}};
    const populace_lane_def lane{sizeof(lane), "short_cut", nullptr, points.data(), 2, 0, 0};
    auto order = POPULACE_INIT(populace_order_def);
    order.person = {1};
    const char* setting = "name=Changed";
    populace_world_def changed = def;
    changed.settings = &setting;
    changed.setting_count = 1;
    populace_array bodies{};
    std::size_t size = 0;
    std::uint64_t before = 0;
    std::uint64_t hash = 0;
    populace_status status = populace_create_world(&def, &world);
    const auto then = [&](auto* function, auto... arguments) {
        status = status == POPULACE_OK ? function(world, arguments...) : status;
    };
    then(populace_set_observer, 0U, &eye);
    then(populace_listen, POPULACE_APPEARED, populace_person{}, false);
    then(populace_skip, 2 * hour);
    then(populace_remove_place, populace_place{1});
    then(populace_put_lanes, &lane, std::size_t{1});
    then(populace_give_order, &order, nullptr);
    then(populace_step, 1.0);
    then(populace_save, nullptr, std::size_t{0}, &size);
    status = status == POPULACE_TOO_SMALL ? POPULACE_OK : status;
    then(populace_get_hash, &before);
    if (status == POPULACE_OK) {
        then(populace_reload, &changed);
        EXPECT_TRUE(status == POPULACE_OK ||
                    (populace_get_hash(world, &hash) == POPULACE_OK && std::exchange(hash, 0) == before));
    }
    then(populace_get_bodies, &bodies);
    then(populace_get_hash, &hash);
    populace_destroy_world(world);
    EXPECT_TRUE(status == POPULACE_OK || status == POPULACE_OUT_OF_MEMORY) << populace_status_text(status);
    return hash;
}

class Guest : public ::testing::TestWithParam<std::string> {};

TEST_P(Guest, WorldsOnTwoThreadsShareNothingAndEachKeepsToItsOwnHooks) {
    Hooks first(GetParam());
    Hooks second(GetParam());
    populace_world_def plain = first.def();
    plain.allocate = nullptr;
    plain.deallocate = nullptr;
    const std::uint64_t expected = visit(plain);
    std::thread other([&] { EXPECT_EQ(visit(second.def()), expected); });
    EXPECT_EQ(visit(first.def()), expected);
    other.join();
    EXPECT_GT(first.requests, 0U);
    EXPECT_EQ(first.requests, second.requests);
    EXPECT_EQ(first.bytes + second.bytes, 0U);
}

TEST_P(Guest, AnAllocatorThatFailsGivesAStatusAndGetsEveryBlockBack) {
    Hooks counted(GetParam());
    const std::uint64_t expected = visit(counted.def());
    const std::size_t stride = (counted.requests / 40) + 1;

    // At about 40 requests a copy of the process is refused its memory, while the original goes on to the next.
    Hooks hooks(GetParam());
    std::optional<std::size_t> refused;
    hooks.refuses = [&](std::size_t request) {
        if (!refused && request % stride == 0 && continue_in_copy()) {
            refused = request;
        }
        return refused == request;
    };
    const std::uint64_t hash = visit(hooks.def());
    if (refused) {
        EXPECT_EQ(hash, 0U) << "request " << *refused;
        EXPECT_EQ(hooks.bytes, 0U) << "request " << *refused;
        end_copy();
    }
    EXPECT_EQ(hash, expected);
    EXPECT_EQ(hooks.requests, counted.requests);
}

INSTANTIATE_TEST_SUITE_P(BuiltIn, Guest, ::testing::ValuesIn(tools::built_in_names()),
                         [](const ::testing::TestParamInfo<std::string>& world) { return world.param; });

TEST(Hooks, WithoutAnAllocatorAFailingOperatorNewGivesAStatusAndLeaksNothing) {
    const std::string text = source_file("tests/saves/world.toml") + "[lanes.street]\npoints = [[0, 0], [60.5, 0]]";
    const populace_file file{"world.toml", text.data(), text.size()};
    auto def = POPULACE_INIT(populace_world_def);
    def.version = POPULACE_VERSION;
    def.files = &file;
    def.file_count = 1;
    def.people = 80;
    def.workers = 2;
    def.run_tasks = [](void* /*context*/, populace_task task, void* work, std::uint32_t count) noexcept {
        for (std::uint32_t i = 0; i < count; ++i) {
            task(work, i);
        }
    };
    const std::size_t first = allocations();
    const std::uint64_t expected = visit(def);
    const std::size_t all = allocations() - first;
    const std::size_t held = bytes_in_use();
    // Set POPULACE_SEEDS to fail each one in turn.
    const std::size_t stride =
        std::getenv("POPULACE_SEEDS") != nullptr ? 1 : (all / 300) + 1; // NOLINT(concurrency-mt-unsafe)
    for (std::size_t number = 1; number <= all; number += stride) {
        fail_allocation(allocations() + number);
        const std::uint64_t hash = visit(def);
        fail_allocation(0);
        // A stable sort does without the room that it asked for.
        ASSERT_TRUE(hash == 0 || hash == expected) << number;
        ASSERT_EQ(bytes_in_use(), held) << number;
    }
}

TEST(Hooks, NearlyAllThatALargeWorldHoldsComesFromTheGamesAllocator) {
    Hooks hooks("city");
    populace_world_def def = hooks.def();
    def.people = 100'000;
    populace_world* world = nullptr;
    const std::size_t before = bytes_in_use();
    require(populace_create_world(&def, &world));
    EXPECT_LT(bytes_in_use() - before, hooks.bytes / 20);
    populace_destroy_world(world);
}

TEST(Hooks, ACallThatMakesATableTakesItFromTheGamesAllocator) {
    Hooks hooks("village");
    const populace_world_def def = hooks.def();
    populace_world* world = nullptr;
    require(populace_create_world(&def, &world));
    require(populace_skip(world, hour));
    auto hold = POPULACE_INIT(populace_order_def);
    hold.person = {1};
    populace_order order{};
    require(populace_give_order(world, &hold, &order));

    // After a change of address, the next call that acts on anyone lists again who lives where.
    const std::size_t before = aligned_allocations();
    auto evicted = POPULACE_INIT(populace_person_def);
    evicted.homeless = true;
    require(populace_change_person(world, {2}, &evicted));
    require(populace_release_order(world, order));
    require(populace_set_scale(world, 10));
    require(populace_skip(world, hour));
    EXPECT_EQ(aligned_allocations(), before);
    populace_destroy_world(world);
}

/// Runs each task on a new thread.
Tasks on_new_threads() {
    const auto run = [](void* /*context*/, Tasks::Task task, void* work, std::uint32_t count) {
        for (std::uint32_t i = 0; i < count; ++i) {
            std::thread(task, work, i).join();
        }
    };
    return {run, nullptr, 2};
}

TEST(Hooks, ATableMadeOnAWorkerThreadComesFromTheGamesAllocator) {
    Hooks hooks("village");
    const populace_world_def def = hooks.def();
    const Memory memory{def.allocate, def.deallocate, def.memory_context};
    const MemoryScope scope(&memory);
    on_new_threads().run_each(2, [&hooks](std::uint32_t /*share*/) {
        const Array<char> table(1000);
        EXPECT_EQ(hooks.bytes, 1000U);
    });
}

TEST(Hooks, AnExceptionOnAWorkerThreadKeepsItsType) {
    EXPECT_THROW(on_new_threads().run_each(2, [](std::uint32_t /*share*/) { throw std::out_of_range("a bug"); }),
                 std::out_of_range);
}

TEST(Hooks, OneThatThrowsIsNotTakenForALackOfMemory) {
    Hooks hooks("village");
    populace_world_def def = hooks.def();
    populace_world* world = nullptr;
    require(populace_create_world(&def, &world));
    const auto profiler = [](void* /*context*/, const char* /*phase*/) { throw std::runtime_error("the game's"); };
    require(populace_set_profiler(world, profiler, nullptr));
    EXPECT_EQ(populace_skip(world, hour), POPULACE_EXCEPTION);
    EXPECT_THAT(populace_status_text(POPULACE_EXCEPTION), ::testing::StartsWith("a hook threw"));
    populace_destroy_world(world);
    EXPECT_EQ(hooks.bytes, 0U);

    def.read_file = [](void* /*context*/, populace_file* /*file*/) -> bool { throw std::runtime_error("the game's"); };
    EXPECT_EQ(populace_create_world(&def, &world), POPULACE_EXCEPTION);
    def.read_file = [](void* /*context*/, populace_file* /*file*/) -> bool { throw std::bad_alloc(); };
    EXPECT_EQ(populace_create_world(&def, &world), POPULACE_OUT_OF_MEMORY);
}

TEST(Hooks, AFileThatCannotBeReadIsNamed) {
    Hooks hooks("village");
    hooks.names.push_back({"lost.toml", nullptr, 0});
    const populace_world_def def = hooks.def();
    populace_world* world = nullptr;
    EXPECT_EQ(populace_create_world(&def, &world), POPULACE_BAD_WORLD);
    EXPECT_THAT(hooks.messages, ::testing::StartsWith("lost.toml: the file hook cannot read this"));
}

/// Past each struct lie bytes that would be refused, as they might in a program that knows no more.
TEST(OlderPrograms, WithSmallerStructsStillWork) {
    struct OldWorldDef {
        std::uint32_t size, version;
        const populace_file* files;
        std::size_t file_count;
    };
    struct OldPlaceDef {
        std::uint32_t size;
        const char *key, *kind;
    };
    struct OldPersonInfo {
        std::uint32_t size;
        const char* key;
    };
    const auto among_junk = []<class Old, class New>(std::initializer_list<Old> olds, New* room) {
        std::memset(room, 0xAB, sizeof(New));
        std::memcpy(room, olds.begin(), olds.size() * sizeof(Old));
        return room;
    };
    constexpr std::string_view text = "kinds.bench = {}\nactivities.sit.at = 'bench'\nroles.any = {}\npeople.ann = {}";
    const populace_file file{"world.toml", text.data(), text.size()};
    populace_world_def def{};
    populace_world* world = nullptr;
    require(populace_create_world(among_junk({OldWorldDef{sizeof(OldWorldDef), POPULACE_VERSION, &file, 1}}, &def),
                                  &world));

    std::array<populace_place_def, 2> defs{};
    std::array<populace_place, 2> places{};
    among_junk({OldPlaceDef{sizeof(OldPlaceDef), "a", "bench"}, OldPlaceDef{sizeof(OldPlaceDef), "b", "bench"}}, &defs);
    require(populace_put_places(world, defs.data(), 2, places.data()));
    EXPECT_EQ(places[1].value, 2U);

    populace_person_info info{};
    require(populace_get_person(world, {1}, among_junk({OldPersonInfo{sizeof(OldPersonInfo), nullptr}}, &info)));
    EXPECT_STREQ(info.key, "ann");
    EXPECT_EQ(info.home.value, 0xABAB'ABAB'ABAB'ABABU);
    populace_destroy_world(world);
}

} // namespace
} // namespace populace::testing
