// The C++ wrapper, linked with the static library, and the guide that quotes the examples.
#include "core/assert.hpp"
#include "support.hpp"

#include <filesystem>
#include <gmock/gmock.h>
#include <populace/populace.hpp>
#include <ranges>
#include <regex>
#include <set>
#include <sstream>
#include <unordered_set>

namespace populace::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::StrEq;

static_assert(std::ranges::forward_range<View<int>> && std::ranges::sized_range<View<int>>);
static_assert(!std::is_copy_constructible_v<World> && std::is_nothrow_move_assignable_v<World>);
static_assert(std::is_same_v<World, wrapper::World>, "the static library has a populace::World of its own");
static_assert(!std::is_reference_v<decltype(*std::declval<World>().get_bodies())>, "a loop over it would dangle");

constexpr std::string_view hamlet = R"(
activities.fetch_water = { at = "well", lasts = "10h" }
items.coin = {}
kinds.shed = {}
needs.food = { start = 0 }
places.well.position = [70, 0]
places.hut.position = [0, 0]
roles.maid = {}
people.ann = { home = "hut" }
)";

Result<World> make(std::string_view text, populace_world_def def = sized<populace_world_def>()) {
    const populace_file file{"world.toml", text.data(), text.size()};
    def.files = &file;
    def.file_count = 1;
    return create_world(def);
}

/// The first group of each match.
std::set<std::string> matches(const std::string& text, const char* pattern) {
    const std::regex expression(pattern);
    std::set<std::string> found;
    for (auto at = std::sregex_iterator(text.begin(), text.end(), expression); at != std::sregex_iterator(); ++at) {
        found.insert((*at)[1]);
    }
    return found;
}

std::vector<std::string> sources_in(const std::string& folder, const std::set<std::string>& extensions) {
    std::vector<std::string> texts;
    for (const auto& entry : std::filesystem::directory_iterator(POPULACE_SOURCE "/" + folder)) {
        if (extensions.contains(entry.path().extension().string())) {
            texts.push_back(source_file(folder + "/" + entry.path().filename().string()));
        }
    }
    return texts;
}

std::string without_indents(const std::string& text) {
    std::istringstream lines(text);
    std::string flush = "\n";
    for (std::string line; std::getline(lines >> std::ws, line);) {
        flush += line + '\n';
    }
    return flush;
}

TEST(Wrapper, CoversEachFunctionOfTheCApi) {
    const std::string code = std::regex_replace(source_file("include/populace/populace.hpp"), std::regex("//.*"), "");
    const std::set<std::string> used = matches(code, R"(\b(populace_\w+)[(,)])");
    std::size_t functions = 0;
    for (const std::string& header : sources_in("include/populace", {".h"})) {
        // As in cmake/read_header.cmake, a declaration starts in the first column.
        for (const std::string& name : matches(header, R"(\n(?:[a-z][\w *]*[ *])?(populace_\w+)\()")) {
            EXPECT_TRUE(used.contains(name)) << "add " << name << " to include/populace/populace.hpp";
            ++functions;
        }
    }
    EXPECT_GE(functions, 70U);
}

TEST(Wrapper, AViewGoesByTheStrideAndCopiesNothing) {
    struct Grown {
        int known;
        int added;
    };
    const std::array<Grown, 3> items{{{1, -1}, {2, -2}, {3, -3}}};
    const View<int> view({items.data(), items.size(), sizeof(Grown)});
    EXPECT_THAT(std::vector(view.begin(), view.end()), ElementsAre(1, 2, 3));
    EXPECT_EQ(&view[2], &items[2].known);
    auto at = view.begin();
    EXPECT_EQ(*at++, 1);
    EXPECT_EQ(*at, 2);
}

TEST(Wrapper, AFailureHasItsStatusAndAnEmptyValue) {
    Result<World> broken = make("people.ann.role = 'nobody'");
    EXPECT_EQ(broken.code(), POPULACE_BAD_WORLD);
    EXPECT_STREQ(broken.text(), populace_status_text(POPULACE_BAD_WORLD));
    EXPECT_FALSE(*broken);
    EXPECT_EQ(broken->step(1).code(), POPULACE_BAD_ARGUMENT);

    World world = *make(hamlet);
    EXPECT_FALSE(world.find_person("bob"));
    EXPECT_EQ(*world.find_person("bob"), populace_person{});
    EXPECT_EQ(world.get_needs({99}).code(), POPULACE_NOT_FOUND);
    EXPECT_TRUE(world.get_needs({99})->empty());
    EXPECT_EQ(world.get_person({99})->key, nullptr);
    EXPECT_FALSE(parse_time("teatime"));
}

TEST(Wrapper, AWorldIsDestroyedOnceByItsLastOwner) {
    int blocks = 0;
    auto def = sized<populace_world_def>();
    def.memory_context = &blocks;
    def.allocate = [](void* count, size_t size, size_t /*alignment*/) {
        ++*static_cast<int*>(count);
        return operator new(size, std::align_val_t(64));
    };
    def.deallocate = [](void* count, void* block, size_t /*size*/) {
        --*static_cast<int*>(count);
        operator delete(block, std::align_val_t(64));
    };
    {
        World world = *make(hamlet, def);
        const int of_one = blocks;
        EXPECT_GT(of_one, 0);
        world = *make(hamlet, def);
        EXPECT_EQ(blocks, of_one);

        World& same = world;
        world = std::move(same);
        const World heir(world.release());
        EXPECT_FALSE(world);
        EXPECT_EQ(heir.get_world()->people, 1U);
    }
    EXPECT_EQ(blocks, 0);
}

TEST(Wrapper, IdsAreKeys) {
    World world = *make(hamlet);
    const View<populace_place> places = *world.get_places();
    const populace_place well = *world.find_place("well");
    EXPECT_TRUE(std::set(places.begin(), places.end()).contains(well));
    EXPECT_TRUE(std::unordered_set(places.begin(), places.end()).contains(well));
    EXPECT_NE(well, *world.find_place("hut"));
    EXPECT_LT(populace_order{1}, populace_order{2});
}

TEST(Wrapper, ReadsWhatItHasChanged) {
    World world = *make(hamlet);
    const populace_person ann = *world.find_person("ann");
    EXPECT_THAT((*world.get_names(POPULACE_ITEMS))[0], StrEq("coin"));
    EXPECT_EQ(*world.change_items({ann, {}}, 0, 5), 5);
    EXPECT_EQ((*world.get_items({ann, {}}))[0], 5);
    EXPECT_EQ((*world.get_accounts())[0].made, 5);
    EXPECT_TRUE(world.set_need(ann, 0, 0.5));
    EXPECT_NEAR((*world.get_needs(ann))[0].level, 0.5, 1e-3);
    EXPECT_TRUE(world.set_value({ann, {}}, -1, 42));
    EXPECT_EQ(*world.get_value({ann, {}}, -1), 42U);

    auto shed = sized<populace_place_def>();
    shed.key = shed.kind = "shed";
    shed.position = {3, 4, 0};
    EXPECT_TRUE(world.put_places(&shed, 1));
    EXPECT_EQ(world.get_place(*world.find_place("shed"))->position.y, 4);
    const populace_route route = *world.find_route({}, nullptr, shed.position, nullptr);
    EXPECT_EQ(route.length, 5);
    EXPECT_EQ(View<populace_point>(route.points)[1].x, 3);

    auto hold = sized<populace_order_def>();
    hold.person = ann;
    const populace_order order = *world.give_order(hold);
    EXPECT_EQ((*world.get_orders())[0].order, order);
    EXPECT_TRUE(world.release_order(order));
    EXPECT_TRUE(world.kill(ann, "a fall"));
    EXPECT_STREQ(world.get_person(ann)->died_of, "a fall");
    EXPECT_EQ(world.kill(ann).code(), POPULACE_REFUSED);
    EXPECT_TRUE(world.revive(ann));

    EXPECT_TRUE(*world.skip_toward(*parse_time("day 2 06:00"), 1000));
    EXPECT_EQ(world.get_environment()->time, day + *parse_duration("6h"));
}

TEST(Wrapper, AnEmptyListOfPeopleHasNoRecords) {
    World world = *make(hamlet);
    const std::vector<populace_person> nobody;
    EXPECT_TRUE(world.get_records(nobody.data(), nobody.size()));
    EXPECT_TRUE(world.get_records(nobody.data(), nobody.size())->empty());
}

/// Ann has a body, and waits to be walked to the well.
World with_a_walker() {
    World world = *make(hamlet);
    auto observer = sized<populace_observer_def>();
    observer.radius = 100;
    EXPECT_TRUE(world.set_owned(POPULACE_OWNS_MOVEMENT) && world.set_observer(0, observer) && world.step(1));
    return world;
}

TEST(Wrapper, AWalkIsAnsweredAfterALoad) {
    const World before = with_a_walker();
    EXPECT_EQ(before.save(nullptr, 0).code(), POPULACE_TOO_SMALL);
    std::vector<char> save(*before.save(nullptr, 0));
    ASSERT_TRUE(before.save(save.data(), save.size()));
    auto def = sized<populace_world_def>();
    def.save = save.data();
    def.save_size = save.size();
    World world = *make(hamlet, def);
    EXPECT_EQ(*world.get_hash(), *before.get_hash());

    ASSERT_EQ(world.get_requests()->size(), 1U);
    const populace_request_info walk = (*world.get_requests())[0];
    EXPECT_EQ((*world.get_bodies())[0].request, walk.request);
    EXPECT_TRUE(world.listen(POPULACE_TRIP_ENDED) && world.answer(walk.request, POPULACE_DONE) && world.step(0.1));
    ASSERT_EQ(world.get_events()->size(), 1U);
    EXPECT_STREQ(event_name(world.get_events()->begin()->kind), "trip_ended");
    EXPECT_EQ(world.get_position(walk.person)->position.x, 70);
    EXPECT_STREQ(world.get_position(walk.person)->area, "outdoors");
    EXPECT_EQ(world.get_request(walk.request).code(), POPULACE_NOT_FOUND);
    EXPECT_TRUE(world.remove_observer(0) && world.get_bodies()->empty());
}

TEST(Wrapper, AFrameAllocatesNothing) {
    if (has_asserts) {
        GTEST_SKIP() << "The audit after a step allocates.";
    }
    World world = with_a_walker();
    std::size_t seen = 0;
    const auto frame = [&] {
        world.step(1.0 / 60);
        for (const populace_body& body : *world.get_bodies()) {
            auto pose = sized<populace_pose>();
            pose.person = body.person;
            pose.position = {body.position.x + 0.02F, 0, 0};
            world.report_poses(&pose, 1);
        }
        seen += world.get_requests()->size() + world.get_events()->size();
    };
    for (int i = 0; i < 60; ++i) {
        frame();
    }
    const std::size_t before = allocations();
    for (int i = 0; i < 600; ++i) {
        frame();
    }
    EXPECT_EQ(allocations(), before);
    EXPECT_EQ(seen, 660U);
}

TEST(Manual, EachSnippetOfTheIntegrationGuideIsInAnExample) {
    std::string examples;
    for (const char* folder : {"examples/c", "examples/recast"}) {
        for (const std::string& text : sources_in(folder, {".c", ".cpp", ".hpp", ".txt"})) {
            examples += without_indents(text) + "(end of file)";
        }
    }
    const std::string page = source_file("docs/integration.md");
    int snippets = 0;
    for (std::size_t at = page.find("\n```c"); at != std::string::npos; at = page.find("\n```c", at)) {
        const std::size_t start = page.find('\n', at + 1);
        at = page.find("\n```", start);
        const std::string snippet = page.substr(start, at - start);
        EXPECT_NE(examples.find(without_indents(snippet)), std::string::npos) << "no example has:" << snippet;
        ++snippets;
    }
    EXPECT_GE(snippets, 10);
}

} // namespace
} // namespace populace::testing
