// Importing levels, and living on them.
#include "common/wrapper.hpp"
#include "core/random.hpp"
#include "levels.hpp"
#include "support.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace populace::testing {
namespace {

using ::testing::HasSubstr;
using tools::require;

workloads::Verdict expect_a_solid_day(const tools::File& level, std::uint32_t people) {
    const workloads::Verdict verdict =
        workloads::live_on(workloads::imported(level, people), workloads::Triangles(level), day);
    EXPECT_EQ(verdict.first_fault, "");
    EXPECT_GT(verdict.steps, 50'000);
    EXPECT_GT(verdict.witnesses, 20);
    EXPECT_LT(verdict.off_the_floor, 0.01 * verdict.positions);
    EXPECT_LT(verdict.failed, 0.01 * verdict.activities);
    return verdict;
}

TEST(HillyTown, HoldsItsPeopleForADayWithItsNamesOrWithout) {
    expect_a_solid_day({"town.obj", workloads::hilly_town(4, true)}, 100);
    EXPECT_GT(expect_a_solid_day({"town.obj", workloads::hilly_town(4, false)}, 100).upstairs, 1000);
}

class ReferenceLevel : public ::testing::TestWithParam<const char*> {};

TEST_P(ReferenceLevel, HoldsItsPeopleForADay) {
    const std::string path = reference_file(fmt::format("levels/{}", GetParam()));
    if (path.empty()) {
        GTEST_SKIP() << "there is no levels/ in POPULACE_REFERENCE_DATA";
    }
    expect_a_solid_day({path, tools::read_file(path, 64, "")}, 100);
}

INSTANTIATE_TEST_SUITE_P(Levels, ReferenceLevel, ::testing::ValuesIn(workloads::reference_levels));

/// Returns a script that watches the town, streams its tiles out and edits it.
std::string upheaval_of(const Town& town) {
    const std::vector<populace_polygon_info> polygons = require(town->get_polygons({-99, -99, 0}, {99, 99, 0}));
    const std::vector<populace_door_info> doors = require(town->get_doors());
    Random random(5, Purpose::choice, 0);
    const auto point = [&] {
        const populace_point corner = POPULACE_AT(populace_point, polygons[random.below(polygons.size())].corners, 0);
        return fmt::format("{},{},{}", corner.x, corner.y, corner.z);
    };
    std::string script = "0 set_observer position=20,0 radius=45\n";
    for (int turn = 1; turn < 60; ++turn) {
        const std::string from = point();
        const std::array calls{
            fmt::format("remove_tile key={}", polygons[random.below(polygons.size())].tile),
            fmt::format("put_tiles key=raft vertices=2,-4,{0};6,-4,{0};6,4,{0};2,4,{0} corners=0,1,2,0,2,3",
                        3 + (turn % 2)),
            fmt::format("lock_door key={} lock={}", doors[random.below(doors.size())].key,
                        turn % 4 == 0 ? "locked" : "unlocked"),
            fmt::format("put_links key=rope from={} to={}", from, point()),
            fmt::format("put_places key=stall kind=shop position={}", from),
            fmt::format("put_lanes key=plank points={};{}", from, point())};
        script += fmt::format("{} try {}\n", turn * 17.3, calls.at(random.below(calls.size())));
    }
    return script;
}

TEST(HillyTown, RepeatsThroughStreamingEditsThreadsAndSaves) {
    tools::Setup setup = workloads::imported(tools::File{"town.obj", workloads::hilly_town(2, true)}, 60);
    Town first(setup);
    const std::string script = upheaval_of(first);
    first.script(script);
    setup.threads = 3;
    Town second(setup);
    second.script(script);
    while (first.environment().play_time < 1100) {
        first.step(6.5);
        setup.save = {"save", first.save()};
        const double until = first.time();
        second.sample(0.7, until, [&second] { second.position(second.people().front()); });
        second.run_to(until);
        ASSERT_EQ(second.hash(), first.hash()) << until;
        ASSERT_EQ(first.leaks(), "");
    }
    Town loaded(setup);
    first.run_for(6 * hour);
    loaded.run_for(6 * hour);
    EXPECT_EQ(loaded.hash(), first.hash());
}

/// A glTF scene of boxes.
class Scene {
public:
    using Json = nlohmann::json;

    /// Adds a box between two corners, in the file's own axes.
    int box(const std::string& name, std::array<double, 3> low, std::array<double, 3> high,
            Json node = Json::object()) {
        node["mesh"] = 0;
        node["scale"] = {high[0] - low[0], high[1] - low[1], high[2] - low[2]};
        return empty(name, low, std::move(node));
    }
    int empty(const std::string& name, std::array<double, 3> at, Json node = Json::object()) {
        node["name"] = name;
        node["translation"] = at;
        json["nodes"].push_back(std::move(node));
        return static_cast<int>(json["nodes"].size()) - 1;
    }

    static std::string buffer() {
        std::string bytes;
        for (int corner = 0; corner < 8; ++corner) {
            bytes +=
                {static_cast<char>(corner % 2), static_cast<char>(corner / 2 % 2), static_cast<char>(corner / 4), 0};
        }
        return bytes + std::string{2, 6, 7, 2, 7, 3, 0, 1, 5, 0, 5, 4, 0, 2, 3, 0, 3, 1,
                                   4, 5, 7, 4, 7, 6, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
    }
    std::string binary() const {
        Json own = json;
        own["buffers"][0].erase("uri");
        std::string text = own.dump();
        text.resize((text.size() + 3) / 4 * 4, ' ');
        const auto word = [](std::size_t value) {
            return std::string{static_cast<char>(value & 255U), static_cast<char>(value >> 8U), 0, 0};
        };
        return fmt::format("glTF{}{}{}JSON{}{}BIN{}{}", word(2), word(28 + text.size() + buffer().size()),
                           word(text.size()), text, word(buffer().size()), '\0', buffer());
    }

    Json json = Json::parse(R"({"asset": {"version": "2.0"}, "images": [{"uri": "missing.png"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [{"bufferView": 0, "componentType": 5121, "count": 8, "type": "VEC3"}, {"bufferView": 1, "componentType": 5121, "count": 36, "type": "SCALAR"}],
        "bufferViews": [{"buffer": 0, "byteLength": 32, "byteStride": 4}, {"buffer": 0, "byteOffset": 32, "byteLength": 36}],
        "buffers": [{"byteLength": 68, "uri": "my%20boxes.bin"}]})");
};

class Level : public ::testing::Test {
protected:
    using Json = nlohmann::json;

    Level() {
        scene.box("Ground", {0, -1, 0}, {40, 0, 30});
        shop.write("my boxes.bin", Scene::buffer());
    }

    Workshop::Result import(const std::string& name, const std::string& bytes, const std::string& options = "") const {
        shop.write(name, bytes);
        return shop.run(fmt::format("import {} -o out {}", name, options));
    }
    /// Returns the message about a file that is refused.
    std::string refusal(const std::string& name, const std::string& bytes) const {
        const Workshop::Result result = import(name, bytes);
        EXPECT_EQ(result.status, 1) << result.out;
        EXPECT_FALSE(tools::is_taken(shop.path("out")));
        return result.err;
    }
    std::string generated() const { return shop.read("out/level.generated.toml"); }

    Workshop shop;
    Scene scene;
};

TEST_F(Level, NodesBecomePlacesSlotsDoorsLinksAndPeople) {
    const Json parts{
        scene.box("Wall", {5, 0, 5}, {13, 3, 5.2}),
        scene.box("Wall", {5, 0, 5}, {5.2, 3, 11}),
        scene.box("Wall", {12.8, 0, 5}, {13, 3, 11}),
        scene.box("Wall", {5, 0, 10.8}, {8, 3, 11}),
        scene.box("Wall", {9, 0, 10.8}, {13, 3, 11}),
        scene.box("Roof", {4.5, 3, 4.5}, {13.5, 3.2, 11.5}),
        scene.box("Door", {8, 0, 10.85}, {9, 2, 10.95}, {{"extras", {{"locked", "23:30-06:00"}}}}),
        scene.empty("Taps", {11, 0, 7}, {{"extras", {{"slot", "bar"}}}, {"rotation", {0, 0.7071068, 0, 0.7071068}}})};
    scene.empty("Red Lion", {0, 0, 0},
                {{"children", parts}, {"extras", {{"kind", "inn"}, {"visitors", 9}, {"ale", "mild"}}}});
    scene.box("Ladder", {13.5, 0, 7}, {13.6, 3.2, 7.5});
    scene.empty("Lookout", {9, 3.2, 8}, {{"extras", {{"populace", {{"kind", "lookout"}}}}}});
    scene.empty("npc_ann", {20, 0, 20}, {{"extras", {{"role", "innkeeper"}, {"work", "Red Lion"}, {"name", "Ann"}}}});
    scene.empty("Shop", {20, 50, 20});
    const Workshop::Result result = import("inn.gltf", scene.json.dump(), "--people 40");
    EXPECT_THAT(result.out, HasSubstr("1 building to walk in, 1 door, 1 link, 1 slot and 1 person")) << result.err;
    EXPECT_THAT(result.out, HasSubstr(R"("Shop", as people can reach no ground)"));

    Town town(tools::Setup{tools::read_folder(shop.path("out"))});
    EXPECT_EQ(town.info().people, 40U);
    EXPECT_LT(apart(town.position_of("npc_ann"), {20, -20, 0}), 0.1);
    const populace_place inn = town.holder("red_lion").place;
    EXPECT_EQ(town.person(town.find_person("Ann")).work.value, inn.value);
    EXPECT_STREQ(town.place(inn).area, "red_lion");
    EXPECT_THAT(generated(),
                HasSubstr(R"(slots = { bar = [{ anchor = "Taps", facing = 0, position = [11, -7, 0] }] })"));
    EXPECT_THAT(generated(), HasSubstr(R"(user = { ale = "mild" }, visitors = 9)"));
    EXPECT_THAT(generated(), HasSubstr(R"(red_lion_door = { locked = "23:30-06:00")"));
    EXPECT_NEAR(town.route({20, -7, 0}, {9, -8, 3.2F}).value().length, 14, 1.5);
    town.observe({}, 99);
    town.run_to(at(17));
    EXPECT_TRUE(town.is_at("Ann", "red_lion"));
    EXPECT_THAT(town.all(POPULACE_DOOR_PASSED),
                ::testing::Contains(::testing::Field(&Happening::name, "red_lion_door")));

    const std::string first = generated();
    EXPECT_EQ(import("inn.glb", scene.binary()).status, 0);
    EXPECT_EQ(generated(), first);
}

TEST_F(Level, ThePartsOfAHouseMakeOneHouseInAnyOrderAndNoStandInIsWithinIt) {
    scene.box("House_Wall", {5, 0, 5}, {5.2, 3, 20});
    scene.box("House_Wall.001", {20, 0, 5}, {20.2, 3, 20});
    scene.box("House_Wall.002", {5, 0, 5}, {20.2, 3, 5.2});
    scene.box("House_Roof", {5, 3, 5}, {20.2, 3.2, 20});
    EXPECT_THAT(import("a.gltf", scene.json.dump()).out, HasSubstr("places from nodes: 1 (house 1)"));
    const std::string places = generated().substr(0, generated().find("[tiles"));
    EXPECT_EQ(places.find(R"(area = "house")"), places.rfind(R"(area = "house")"));
}

TEST_F(Level, AGateInAFenceCanBeLocked) {
    scene.box("Fence", {20, 0, 0}, {20.1, 2, 14});
    scene.box("Fence", {20, 0, 15.2}, {20.1, 2, 30});
    scene.box("Gate", {20, 0, 14}, {20.1, 2, 15.2}, {{"extras", {{"door", 1}}}});
    scene.empty("House", {5, 0, 5});
    scene.empty("Shop", {35, 0, 5});
    ASSERT_EQ(import("farm.gltf", scene.json.dump(), "--people 20").status, 0);
    for (const bool locked : {false, true}) {
        Town town(tools::Setup{tools::read_folder(shop.path("out"))});
        town.script(locked ? "0 lock_door key=gate lock=locked" : "");
        town.run_to(at(18));
        EXPECT_EQ(town.all(POPULACE_ACTIVITY_STARTED, "shopping").empty(), locked);
    }
}

TEST_F(Level, ALadderStartsOutsideAThickWallOnAnySide) {
    scene.box("Rampart", {4, 0, 4}, {8, 5, 12});
    const Json bare = scene.json;
    for (const double x : {3.9, 8.0}) {
        scene.json = bare;
        scene.box("Ladder", {x, 0, 8}, {x + 0.1, 5, 8.6});
        ASSERT_EQ(import("keep.gltf", scene.json.dump()).status, 0);
        const Town town(tools::Setup{tools::read_folder(shop.path("out"))});
        EXPECT_TRUE(town.route({1, -1, 0}, {6, -8, 5})) << x;
        EXPECT_STREQ(require(town->get_doors())[0].terrain, "ladder");
    }
}

TEST_F(Level, WhatNodesNameIsFoundDefinedOrListed) {
    scene.box("House01_Wall", {4, 0, 4}, {8, 3, 8});
    scene.empty("Lookout", {9, 20, 8}, {{"extras", {{"kind", "workplace"}}}});
    scene.empty("npc_ann", {20, 0, 20}, {{"extras", {{"role", "archer"}, {"home", "House01"}, {"work", "Lookout"}}}});
    scene.empty("Gate", {15, 0, 15}, {{"extras", {{"door", true}, {"key", "archer, brass_key"}, {"lokced", true}}}});
    const Workshop::Result result = import("keep.gltf", scene.json.dump());
    for (const char* part :
         {"[roles.archer]", "[items.brass_key]", R"(since "Lookout" is left out)", "lokced", "an open way round it"}) {
        EXPECT_THAT(result.out, HasSubstr(part)) << result.err;
    }
    EXPECT_THAT(generated(),
                ::testing::AllOf(HasSubstr(R"(home = "house_01")"), ::testing::Not(HasSubstr("items.archer"))));
}

TEST_F(Level, RoutesTakeHeightsAndARadius) {
    scene.box("Wall", {20, 0, 0}, {21, 3, 10});
    scene.box("Wall", {20, 0, 11}, {21, 3, 25});
    ASSERT_EQ(import("yard.gltf", scene.json.dump()).status, 0);
    const Json narrow = Json::parse(shop.run("route out 10,-10.5,0 30,-10.5,0 --json").out);
    EXPECT_NEAR(narrow["length"], 20, 0.1);
    EXPECT_EQ(narrow["points"][0].size(), 3U);
    EXPECT_GT(Json::parse(shop.run("route out 10,-10.5 30,-10.5 --radius 0.7 --json").out)["length"], 35);
}

/// Returns the OBJ text of a rectangle that rises along x from one height to the other.
std::string sheet(double x0, double x1, double y0, double y1, bool faces_up) {
    return fmt::format("v {0} {2} 0\nv {0} {2} -20\nv {1} {3} -20\nv {1} {3} 0\nf {4}\n", x0, x1, y0, y1,
                       faces_up ? "-1 -2 -3 -4" : "-4 -3 -2 -1");
}

TEST_F(Level, FloorsThatFaceDownAreWalkedOn) {
    const std::string roof = sheet(2, 8, 3, 3, true);
    ASSERT_EQ(
        import("a.obj", roof + sheet(0, 20, 0, 0, true) + sheet(20, 30, 0, 4, true) + sheet(30, 40, 4, 4, true)).status,
        0);
    const auto places = [this] {
        const std::string text = generated();
        return text.substr(text.find("[places]"), text.find("[tiles") - text.find("[places]"));
    };
    const std::string clean = places();
    const Workshop::Result flipped =
        import("a.obj", roof + sheet(0, 20, 0, 0, false) + sheet(20, 30, 0, 4, false) + sheet(30, 40, 4, 4, true));
    EXPECT_THAT(flipped.out, HasSubstr("square metres of the floors face down"));
    EXPECT_EQ(places(), clean);
    EXPECT_NEAR(Json::parse(shop.run("route out 5,10,0 35,10,4 --json").out)["length"], 30.5, 0.5);
}

TEST_F(Level, NobodyLivesOnACeilingOrWithinTheGround) {
    // Each is larger than the floor, which a wall takes a part of.
    const std::string floor =
        "o Well\nv 5 0 -5\nv 6 0 -5\nv 5 0 -6\nf 1 2 3\no All\n" + sheet(0, 20, 0, 0, true) + sheet(15, 15, 0, 3, true);
    for (const std::string& other : {sheet(0, 20, 3, 3, false), sheet(0, 20, -3, -3, false)}) {
        const Workshop::Result result = import("a.obj", floor + other);
        EXPECT_THAT(result.out, ::testing::ContainsRegex("2[78]. square metres to walk on, and 8. in 1 part"));
    }
}

constexpr const char* floor_obj = "v 0 0 0\nv 0 0 2000\nv 2000 0 2000\nv 2000 0 0\nf 1 2 3 4\n";

TEST_F(Level, AnObjFileGivesTheSameHoweverItWasSavedAndKeepsItsUnit) {
    ASSERT_EQ(import("a.obj", floor_obj, "--unit 0.01").status, 0);
    const std::string first = generated();
    for (const char* text :
         {"\xEF\xBB\xBFv 0 0 0\r\nv 0 0 2e3\r\nv 2000 0 2000\r\nv +2000 0 0\r\nf 1/1/1 2/1/1 3/1/1 4/1/1",
          "# \xA9 C:\\\nmtllib none.mtl\nv\t0 0 0 1 1 1\nv 0 0 2000 # far\rv 2000 0 \\\n2000\n v 2000 0 0\nf -4 -3 -2 "
          "-1 \n"}) {
        EXPECT_EQ(import("a.obj", text).err, "");
        EXPECT_EQ(generated(), first);
    }
}

TEST_F(Level, ABadObjFileIsRefusedWithTheCause) {
    EXPECT_THAT(refusal("a.obj", ""), HasSubstr("a.obj: this file is empty"));
    EXPECT_THAT(refusal("a.obj", "v 0 0 0\n"), HasSubstr("no triangles"));
    EXPECT_THAT(refusal("a.obj", "v 0 0 0\nv 1,5 0 0\n"), HasSubstr(R"(a.obj:2:1: "1,5" is not a number)"));
    EXPECT_THAT(refusal("a.obj", "v 0 nan 0\n"), HasSubstr("not a number"));
    EXPECT_THAT(refusal("a.obj", "v 0 0 0\nf 1 2 3\n"), HasSubstr("a.obj:2:1: this face names vertex 2"));
    EXPECT_THAT(refusal("a.obj", "v 0 0 0\nv 0 0 1e30\nv 9 0 0\nf 1 2 3\n"), HasSubstr("--unit"));
    EXPECT_THAT(refusal("a.obj", "v 0 0 0\nv 0 0 0.1\nv 0.1 0 0\nf 1 2 3\n"), HasSubstr("0.1 m wide"));
    EXPECT_THAT(refusal("a.obj", "v 0 0 0\nv 0 20 0\nv 20 0 0\nf 1 2 3\n"), HasSubstr("no ground to walk on"));
    EXPECT_THAT(refusal("a.obj", floor_obj + sheet(90, 90, 0, 100, true)), HasSubstr("0.0254 for inches"));
    std::string many = floor_obj;
    for (std::size_t face = 0; face < tools::level::most_triangles; ++face) {
        many += "f 1 2 3\n";
    }
    EXPECT_THAT(refusal("a.obj", many), HasSubstr("at most 400000 triangles"));
}

TEST_F(Level, ABadGltfFileIsRefusedWithTheCause) {
    const auto with = [this](const char* pointer, const Json& value) {
        Json changed = scene.json;
        changed[Json::json_pointer(pointer)] = value;
        return refusal("a.gltf", changed.dump());
    };
    EXPECT_THAT(refusal("a.gltf", "{\n\"asset\": {"), HasSubstr("a.gltf:2:11: the JSON stops here"));
    EXPECT_THAT(refusal("a.glb", scene.binary().substr(0, 300)), HasSubstr("cut short"));
    EXPECT_THAT(refusal("a.gltf", std::string(100'000, '[')), HasSubstr("nested"));
    EXPECT_THAT(with("/buffers/0/uri", "gone.bin"), HasSubstr(R"(the buffer "gone.bin" is missing)"));
    EXPECT_THAT(with("/accessors/0/count", 9), HasSubstr("buffer view 0 is too short"));
    EXPECT_THAT(with("/accessors/0/count", 7), HasSubstr("names vertex 7"));
    EXPECT_THAT(with("/nodes/0/mesh", 3), HasSubstr("there is no mesh 3"));
    EXPECT_THAT(with("/scenes", Json::parse(R"([{"nodes": [0, 0]}])")), HasSubstr("node 0"));
    EXPECT_THAT(with("/extensionsRequired", {"KHR_draco_mesh_compression"}), HasSubstr("without mesh compression"));
    EXPECT_THAT(with("/asset/version", "1.0"), HasSubstr("glTF 2.0"));
}

} // namespace
} // namespace populace::testing
