#include "import/tiled_support.hpp"

#include <set>

namespace populace::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

Rows shapes(Tiled& test, int width, int height, const std::string& objects) {
    return rows_in(test.import(tmx(width, height, object_layer("Collisions", objects))));
}

TEST_F(Tiled, ShapesBlockTheCellsWhoseCentresTheyCover) {
    EXPECT_EQ(shapes(*this, 4, 3, "<object x='7' y='-30' width='26' height='53'/>"), (Rows{".##.", ".##.", "...."}));
    EXPECT_EQ(shapes(*this, 5, 4, "<object width='40' height='40'><ellipse/></object>"),
              (Rows{".##..", "####.", "####.", ".##.."}));
    EXPECT_EQ(shapes(*this, 6, 4, "<object width='50' height='40'><capsule/></object>"),
              (Rows{".###..", "#####.", "#####.", ".###.."}));
    EXPECT_EQ(shapes(*this, 4, 3, "<object x='10'><polygon points='0,0 30,0 30,20 20,20 20,10 0,10'/></object>"),
              (Rows{".###", "...#", "...."}));
    EXPECT_EQ(shapes(*this, 4, 3, "<object x='20' width='20' height='10' rotation='90'/>"),
              (Rows{".#..", ".#..", "...."}));
}

TEST_F(Tiled, NobodyStepsOverALineOrAThinWall) {
    EXPECT_EQ(shapes(*this, 4, 2, "<object x='21' width='2' height='20'/><object x='1' y='1' width='2' height='2'/>"),
              (Rows{"#.#.", "..#."}));
    EXPECT_EQ(shapes(*this, 4, 3, "<object y='12'><polyline points='0,0 22,0 22,18'/></object>"),
              (Rows{"....", "###.", "..#."}));
    for (const char* wall : {"<object><polyline points='13,0 71,80'/></object>",
                             "<object x='12' y='-5' width='120' height='1' rotation='57'/>"}) {
        shapes(*this, 8, 8, wall);
        const Town town(tools::Setup{tools::find_world(shop.path("town"))});
        EXPECT_TRUE(town.route({0.5F, 7.5F, 0}, {0.5F, 3.5F, 0})) << wall;
        EXPECT_FALSE(town.route({0.5F, 7.5F, 0}, {7.5F, 0.5F, 0})) << wall;
    }
}

/// A tile of two cells by two, with a shape on its top right quarter, and a point.
std::string quarter_tileset(const std::string& attributes = "", const std::string& more = "") {
    return fmt::format(R"(<tileset firstgid="1" tilewidth="20" tileheight="20" {}>{}<tile id="0"><objectgroup>
<object x="10" width="10" height="10"/><object x="3" y="3"><point/></object></objectgroup></tile></tileset>)",
                       attributes, more);
}

TEST_F(Tiled, ATilesShapesFlipAndTurnWithIt) {
    for (const auto& [flags, rows] : {std::pair{0x0U, Rows{".#.", "..."}},
                                      {0x8U, {"#..", "..."}},
                                      {0x4U, {"...", ".#."}},
                                      {0x2U, {"...", "#.."}},
                                      {0xAU, {"...", ".#."}},
                                      {0x6U, {"#..", "..."}}}) {
        const std::string layer = csv_layer("Trees", fmt::format("0,0,0,{},0,0", (flags << 28U) + 1));
        EXPECT_EQ(rows_in(import(tmx(3, 2, quarter_tileset() + layer))), rows) << flags;
    }
    EXPECT_THAT(account, HasSubstr("the tiles' collision shapes, once"));
    const std::string layer = csv_layer("Trees", "0,0,0,1,0,0");
    EXPECT_EQ(rows_in(import(tmx(3, 2, quarter_tileset("", "<tileoffset x='10' y='10'/>") + layer))),
              (Rows{"...", "..#"}));
    EXPECT_EQ(rows_in(import(tmx(3, 2, quarter_tileset("tilerendersize='grid'") + layer))), (Rows{"...", "#.."}));
}

TEST_F(Tiled, ATileObjectsShapesAreScaledTurnedAndAligned) {
    const auto rows = [this](const std::string& object, const std::string& alignment = "unspecified") {
        return rows_in(import(tmx(4, 3,
                                  quarter_tileset("objectalignment='" + alignment + "'") +
                                      object_layer("Trees", "<object " + object + "/>"))));
    };
    EXPECT_EQ(rows("gid='1' y='30' width='40' height='20'"), (Rows{"....", "..##", "...."}));
    EXPECT_EQ(rows("gid='2147483649' y='30' width='40' height='20'"), (Rows{"....", "##..", "...."}));
    EXPECT_EQ(rows("gid='1' x='10' rotation='90'"), (Rows{"....", "..#.", "...."}));
    EXPECT_EQ(rows("gid='1' x='30' y='10'", "center"), (Rows{"...#", "....", "...."}));
}

TEST_F(Tiled, AGroupHandsOnItsOffsetAndItsCollision) {
    const std::string inner =
        csv_layer("Rocks", "1,0,0,0,0,0,0,0") + object_layer("", "<object y='-10' width='10' height='10'/>");
    EXPECT_EQ(
        rows_in(import(tmx(4, 2,
                           "<group name='COLLISION 2' offsetx='10' visible='0'><group offsetx='10' offsety='10'>" +
                               inner + "</group></group>"))),
        (Rows{"..#.", "..#."}));
    EXPECT_THAT(account, HasSubstr(R"(layer "COLLISION 2", 2 times)"));
}

TEST_F(Tiled, OptionsNameTheCollisionInsteadOfTheUsualNames) {
    const std::string tileset = R"(<tileset firstgid="1"><tile id="1" class="Lava"/>
<tile id="2"><properties><property name="terrain" value="Swamp"/></properties></tile>
<tile id="3"><properties><property name="walkable" type="bool" value="false"/></properties></tile></tileset>)";
    const std::string walls = csv_layer("Walls", "1,0,0,0,0,0");
    const std::string map = tmx(6, 1, tileset + walls + csv_layer("Ground", "1,2,3,4,1,1"));
    EXPECT_EQ(rows_in(import(map)), Rows{"#~.#.."});
    EXPECT_THAT(account, HasSubstr(R"(property "walkable" = "false", once)"));
    EXPECT_EQ(rows_in(import(tmx(6, 1, walls))), Rows{"#....."});
    EXPECT_EQ(rows_in(import(map, "--collision-layer walls --collision-class lava")), Rows{"#~...."});
    EXPECT_EQ(rows_in(import(map, "--collision-property terrain=swamp")), Rows{"..#..."});
    EXPECT_EQ(rows_in(import(map, "--collision-shapes")), Rows{"......"});
    EXPECT_THAT(account, AllOf(HasSubstr("Found no collision"), HasSubstr(R"(layer "Walls", which no option names)")));

    EXPECT_THAT(refusal(map, "--collision-layer wals"), HasSubstr(R"(no layer "wals"; use one of "Ground", "Walls")"));
    EXPECT_THAT(refusal(map, "--collision-class ice"), HasSubstr(R"(no class "ice")"));
    EXPECT_THAT(refusal(map, "--collision-property hard=1"), HasSubstr(R"(no property "hard")"));
    EXPECT_THAT(refusal(map, "--tile-size 1,5", 2), HasSubstr("--tile-size"));
    shop.write("tasks.csv", "Eat, Food, 1");
    EXPECT_THAT(shop.run("import tasks.csv -o other --tile-size 2").err, HasSubstr("not a Tiled map"));
}

TEST_F(Tiled, ObjectsBecomePlacesWithTheirProperties) {
    const std::string text = import(tmx(9, 9,
                                        object_layer("Things", R"(
<object id="5" name="The Boar" type="Inn" x="10" y="10" width="20" height="15"><properties>
<property name="Slots" value="6"/><property name="open" value="05:00-06:30"/><property name="tags" value="loud, old"/>
<property name="quest#" type="bool" value="true"/></properties></object>
<object id="9" name="Chest" x="50" y="5"><point/><properties><property name="open" type="bool" value="true"/>
<property name="slots" value="many"/><property name="indoors" type="bool" value="true"/></properties></object>
<object id="2" name="Chest" x="60" y="5"/>
<object id="3" name="Go to Ann's house2" type="event" x="70" y="70" width="10" height="10"/>
<object id="4" name="House sign" type="event" x="60" y="70"/>
<object id="6" x="1" y="1"/><object id="7" name="Title"><text>Hello</text></object>)") +
                                            object_layer("Gardens", "<object id='8' y='80' width='20' height='10'/>")),
                                    "--tile-size 2");
    EXPECT_THAT(
        text,
        AllOf(HasSubstr(R"(the_boar = { kind = ["inn", "tavern"], bounds = [2, 2, 6, 5], name = "The Boar", )"
                        R"(open = "05:00-06:30", slots = 6, tags = ["loud", "old"], user = { quest_ = true } })"),
              HasSubstr(R"(chest_9 = { kind = "chest", position = [10, 1], indoors = true, name = "Chest", )"
                        R"(user = { open = true, slots = "many" } })"),
              HasSubstr(R"(chest_2 = { kind = "chest", position = [12, 1])"),
              HasSubstr(R"(anns_house2 = { kind = "house", position = [15, 15])"), Not(HasSubstr("house_sign")),
              HasSubstr(R"(green_8 = { kind = "green", bounds = [0, 16, 4, 18], slots = 2 })"),
              Not(HasSubstr(R"(name = "Title")")), Not(HasSubstr("stand_in_house")), HasSubstr("stand_in_shop_1")));
    EXPECT_THAT(account, AllOf(HasSubstr(R"("slots" of "Chest" (id 9))"),
                               HasSubstr("no name or class\n  an object of \"Things\" (id 6)\n  \"Title\" (id 7)\n")));

    Town town(tools::Setup{tools::find_world(shop.path("town")), {"kinds.tavern.staffed=false"}});
    EXPECT_EQ(town.info().people, 3U);
    EXPECT_TRUE(town.place(town.holder("the_boar").place).indoors);
    EXPECT_TRUE(town.is_open("the_boar"));
    town.run_for(hour);
    EXPECT_FALSE(town.is_open("the_boar"));
}

TEST_F(Tiled, NoPlaceHidesTheKindThatItIsNamedAfter) {
    import(tmx(9, 1, object_layer("", R"(<object id="1" name="House" x="5"/><object id="2" name="House" x="45"/>
<object id="3" name="Shop" type="sign" x="85"/>)")));
    const Town town(tools::Setup{tools::find_world(shop.path("town"))});
    std::set<std::string> homes;
    for (const populace_person id : town.people()) {
        homes.insert(town.place(town.person(id).home).key);
    }
    EXPECT_THAT(homes, ::testing::ElementsAre("house_1", "house_2"));
    EXPECT_STREQ(town.place(town.person(town.find_person("shopkeepers#1")).work).key, "stand_in_shop_1");
}

TEST_F(Tiled, ALargerMapGetsASlowerClock) {
    const std::string map = tmx(30, 30, "");
    EXPECT_THAT(import(map), HasSubstr("clock.scale = 30\n"));
    EXPECT_THAT(import(map, "--tile-size 20"), HasSubstr("clock.scale = 2\n"));
}

TEST_F(Tiled, APlaceIsReachableOrReported) {
    const std::string walls = object_layer("Collision", R"(<object x="100" width="10" height="80"/>
<object id="1" name="Mill" x="10" y="10" width="30" height="30"/><object x="70" y="50" width="30" height="10"/>)");
    const std::string text = import(tmx(24, 8, walls + object_layer("Things", R"(
<object id="2" name="Yard" x="50" y="40" width="40" height="40"/><object id="3" name="Pen" x="115" y="15"/>
<object id="4" name="Vault" x="195" y="15"/><object id="5" name="Moon" x="-500" y="0"/>
<object id="6" name="Post" x="5" y="75"/><object id="7" name="Pump" x="15" y="75"/>
<object id="8" name="Tub" x="5" y="5"/>)")));
    EXPECT_THAT(text, AllOf(HasSubstr(R"(mill = { kind = "workplace", position = [2.5, 4.5])"),
                            HasSubstr(R"(yard = { kind = "yard", bounds = [5, 4, 7, 8])"),
                            HasSubstr(R"(pen = { kind = "pen", position = [9.5, 1.5])"), Not(HasSubstr("vault ="))));
    EXPECT_THAT(account, AllOf(HasSubstr("can reach\n  \"Mill\" (id 1)\n  \"Pen\" (id 3)\n"),
                               HasSubstr("near them\n  \"Vault\" (id 4)\n  \"Moon\" (id 5)\n")));
    const Town town(tools::Setup{tools::find_world(shop.path("town"))});
    for (const populace_place place : town.places()) {
        EXPECT_TRUE(town.route({0.5F, 0.5F, 0}, town.place(place).position)) << town.place(place).key;
    }
}

TEST_F(Tiled, RunAgainRenewsTheMapAndLeavesTheDesignersFiles) {
    const std::string inn = object_layer("", "<object id='1' type='inn' x='5' y='5'/>");
    import(tmx(3, 1, inn), "--people 12");
    const std::string edited = shop.read("town/life.toml") + "# mine\n";
    shop.write("town/life.toml", edited);
    shop.write("town/mine.toml", "clock.scale = 7\n[kinds.inn]\nslots = 2\n");

    const std::string credit = "<properties><property name='Copyright' value='Ann'/></properties>";
    EXPECT_EQ(rows_in(import(tmx(4, 1, credit + inn + csv_layer("Solid", "0,0,0,1")))), Rows{"...#"});
    EXPECT_EQ(shop.read("town/life.toml"), edited);
    const Town town(tools::Setup{tools::find_world(shop.path("town"))});
    EXPECT_EQ(town.info().people, 12U);
    EXPECT_STREQ(town.info().credit, "Ann");
    EXPECT_EQ(town.environment().scale, 7);
    EXPECT_EQ(town.place(town.holder("inn_1").place).slots, 2U);
}

/// Over two days everyone sleeps and eats at home, goes out, and never stands in a wall.
void expect_a_plausible_life(const std::string& folder, const Rows& rows) {
    Town town(tools::Setup{tools::find_world(folder)});
    EXPECT_THAT(town.warnings(), ::testing::IsEmpty());
    std::set<std::uint64_t> went_out;
    town.sample(10 * minute, at(54), [&] {
        for (const populace_person id : town.people()) {
            const populace_point point = town.position(id);
            EXPECT_EQ(rows.at(static_cast<std::size_t>(point.y)).at(static_cast<std::size_t>(point.x)), '.');
            if (apart(point, town.place(town.person(id).home).position) > 1) {
                went_out.insert(id.value);
            }
        }
    });
    const double people = town.info().people;
    EXPECT_EQ(went_out.size(), town.info().people);
    EXPECT_NEAR(town.tally("sleep").seconds / people / 2, 8.5 * hour, 1.5 * hour);
    for (const char* meal : {"breakfast", "lunch"}) {
        EXPECT_GE(static_cast<double>(town.tally(meal).done), 1.9 * people) << meal;
    }
    for (const char* activity : {"morning_work", "afternoon_work", "shopping", "drink", "stroll"}) {
        EXPECT_GT(town.tally(activity).done, 0U) << activity;
    }
    EXPECT_THAT(town.all(POPULACE_IDLE_STARTED), ::testing::IsEmpty());
}

TEST_F(Tiled, PeopleLiveOnAMapWithoutPlaces) {
    const Rows rows = shapes(*this, 40, 30, R"(<object x="50" y="50" width="300" height="40"/>
<object x="50" y="180" width="300" height="40"/>)");
    EXPECT_THAT(account, HasSubstr("house 6, workplace 2, green 1, shop 1, tavern 1"));
    expect_a_plausible_life(shop.path("town"), rows);
}

TEST_F(Tiled, PeopleLiveInTheTuxemonTown) {
    const std::string path = reference_file("tiled/tuxemon/mods/tuxemon/maps/taba_town.tmx");
    if (path.empty()) {
        GTEST_SKIP() << "POPULACE_REFERENCE_DATA has no Tiled maps";
    }
    EXPECT_THAT(shop.run("import '" + path + "' -o town").out,
                AllOf(HasSubstr(R"(layer "Collisions", 73 times)"), HasSubstr("house 6")));
    expect_a_plausible_life(shop.path("town"), rows_in(shop.read("town/tiled.generated.toml")));
}

TEST_F(Tiled, EachRealMapLivesADayOnItsOpenGround) {
    if (reference_file("tiled/SOURCES.md").empty()) {
        GTEST_SKIP() << "POPULACE_REFERENCE_DATA has no Tiled maps";
    }
    for (const auto& [name, said] :
         {std::pair{"phaser/examples/post-1/assets/tilemaps/tuxemon-town.json", "691 blocked"},
          {"phaser/examples/post-1/assets/tilemaps/tuxemon-town.tmx", "691 blocked"},
          {"tuxemon/mods/tuxemon/maps/taba_town.tmx", "markers\n  \"Play Music\""},
          {"workadventure/office.tmj", "285 blocked"},
          {"rs-tiled/assets/tiled_base64.tmx", "100 by 100"},
          {"rs-tiled/assets/tiled_base64_gzip.tmx", "100 by 100"},
          {"rs-tiled/assets/tiled_base64_zstandard.tmx", "100 by 100"},
          {"tileson/content/test-maps/infinite.json", "32 by 32"},
          {"tileson/content/test-maps/ultimate_test_v1.5.tmj", "collision shapes"},
          {"tiled-examples/examples/orthogonal-outside.tmx", "2 people, 2 patrols"},
          {"tiled-examples/examples/isometric_grass_and_water.tmx", R"(terrain "Water")"},
          {"tiled-examples/examples/isometric_staggered_grass_and_water.tmx", R"(terrain "Water")"},
          {"tiled-examples/examples/test_hexagonal_tile_60x60x30.tmx", "20 by 20 hexagonal"},
          {"tiled-examples/examples/sticker-knight/map/sandbox.tmx", "bodyType"}}) {
        SCOPED_TRACE(name);
        std::filesystem::remove_all(shop.path("town"));
        ASSERT_THAT(shop.run("import '" + reference_file(std::string("tiled/") + name) + "' -o town").out,
                    HasSubstr(said));
        Town town(world());
        EXPECT_THAT(town.warnings(), ::testing::IsEmpty());
        const populace_point home = town.place(town.person(town.people().front()).home).position;
        town.sample(20 * minute, at(32), [&] {
            for (const populace_person id : town.people()) {
                EXPECT_TRUE(town.route(home, town.position(id)));
            }
        });
        EXPECT_NEAR(town.tally("sleep").seconds / town.info().people, 8.5 * hour, 2 * hour);
        EXPECT_GE(town.tally("lunch").done, town.info().people);
        // A guard may wait a few minutes for the next patrol.
        EXPECT_LE(town.all(POPULACE_IDLE_STARTED).size(), 2U);
    }
}

} // namespace
} // namespace populace::testing
