// The people, patrols, doors, slots and triggers among a Tiled map's objects.
#include "import/tiled_support.hpp"

namespace populace::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

std::string thing(int id, const std::string& attributes, int x, int y, const std::string& children = "") {
    return fmt::format("<object id='{}' {} x='{}' y='{}'>{}</object>", id, attributes, x, y, children);
}

TEST_F(Tiled, TheGamesOwnMarkersAreLeftOutAndListed) {
    const std::vector<std::string> markers{"name='Health bar' type='ui'",
                                           "name='Health bar'",
                                           "name='effects/forge.xml' type='particle_effect'",
                                           "name='effects/forge.xml'",
                                           "name='Play Music' type='init'",
                                           "name='Teleport to Route 1'",
                                           "name='Player start'",
                                           "name='Shop' type='camera'",
                                           "name='Iron bar' type='item'",
                                           "name='Inn' type='spawn'",
                                           "name='Player' type='character'",
                                           "name='Exit house' type='event'"};
    for (const std::string& marker : markers) {
        import(tmx(9, 9, object_layer("", thing(1, marker, 5, 5))));
        EXPECT_THAT(account, AllOf(HasSubstr("places from objects: 0"), HasSubstr("triggers and markers\n"))) << marker;
    }
    for (const char* place :
         {"name='Player house'", "name='Item shop'", "name='Guard house'", "name='Health clinic'", "name='Water mill'",
          "name='Flower bed'", "name='Enter mart' type='event'", "name='Bakery door'", "name='North gate'"}) {
        import(tmx(9, 9, object_layer("", thing(1, place, 5, 5))));
        EXPECT_THAT(account, AllOf(HasSubstr("places from objects: 1"), HasSubstr(" 0 blocked"))) << place;
    }
}

TEST_F(Tiled, AListKeepsEachItemInXmlAndJson) {
    const std::string text = import(tmx(3, 3, object_layer("", thing(1, "name='Inn'", 5, 5, R"(<properties>
<property name="tags" type="list"><item value="warm"/><item value="cheap"/></property>
<property name="menu" type="list"><item value="soup, hot"/><item type="int" value="2"/><item type="list"><item type="bool" value="true"/></item>
<item type="class"><properties><property name="a" value="b"/></properties></item></property></properties>)"))));
    EXPECT_THAT(text,
                HasSubstr(R"(tags = ["warm", "cheap"], user = { menu = ["soup, hot", 2, [true], { a = "b" }] })"));
    EXPECT_EQ(
        import(R"({"orientation": "orthogonal", "width": 3, "height": 3, "tilewidth": 10, "tileheight": 10, "layers": [
{"type": "objectgroup", "objects": [{"id": 1, "name": "Inn", "x": 5, "y": 5, "properties": [
{"name": "tags", "type": "list", "value": [{"type": "string", "value": "warm"}, {"type": "string", "value": "cheap"}]},
{"name": "menu", "type": "list", "value": [{"type": "string", "value": "soup, hot"}, {"type": "int", "value": 2},
{"type": "list", "value": [{"type": "bool", "value": true}]}, {"type": "class", "value": {"a": "b"}}]}]}]}]})"),
        text);
}

TEST_F(Tiled, AnNpcIsAPersonAndALineIsAPatrol) {
    const std::string map = tmx(
        20, 20,
        object_layer(
            "",
            thing(1, "name='Marrow house' type='house'", 15, 15) + thing(2, "name='Far house' type='house'", 185, 15) +
                thing(3, "name='Abby' type='npc'", 55, 55, property("home", "Far house")) +
                thing(4, "name='Guard route' type='patrol'", 5, 105, "<polyline points='0,0 150,0 150,80'/>") +
                thing(5, "name='Store'", 105, 15) + thing(6, "name='Tom' type='npc'", 105, 35, property("work", "5"))));
    import(map);
    EXPECT_THAT(account, HasSubstr("3 people, 1 patrol"));
    Town town(world());
    EXPECT_THAT(town.warnings(), ::testing::IsEmpty());
    EXPECT_EQ(town.info().people, 6U);
    EXPECT_LT(apart(town.position_of("Abby"), {5.5F, 5.5F, 0}), 0.01);
    EXPECT_STREQ(town.place(town.person(town.find_person("Abby")).home).key, "far_house");
    town.run_to(at(9.5));
    EXPECT_TRUE(town.is_at("Abby", "abby_3_spot") && town.is_at("Tom", "store"));
    std::vector<double> nearest(3, 99);
    int astray = 0;
    town.sample(10, at(11.5), [&] {
        const populace_point guard = town.position_of("guard_4");
        astray += std::abs(guard.y - 10.5) < 0.1 || std::abs(guard.x - 15.5) < 0.1 ? 0 : 1;
        nearest = {std::min(nearest[0], apart(guard, {0.5F, 10.5F, 0})),
                   std::min(nearest[1], apart(guard, {15.5F, 10.5F, 0})),
                   std::min(nearest[2], apart(guard, {15.5F, 18.5F, 0}))};
    });
    EXPECT_EQ(astray, 0);
    EXPECT_THAT(nearest, ::testing::Each(::testing::Lt(0.5)));
    town.run_to(at(26));
    EXPECT_EQ(town.doing("guard_4"), "sleep");
    EXPECT_THAT(refusal(map, "--people 2"), HasSubstr("this map has 3 people of its own"));
}

TEST_F(Tiled, APatrolIsWalkedByItsOwnPerson) {
    const std::string line = "<polyline points='0,0 50,0'/>";
    for (const std::string& objects :
         {thing(1, "name='Ann' type='npc'", 5, 5, line),
          thing(1, "", 5, 5, line) + thing(2, "name='Ann' type='npc'", 55, 55, property("path", "1")),
          thing(1, "", 5, 5, property("npc", "Ann") + line) + thing(2, "name='Ann' type='npc'", 55, 55),
          thing(1, "name=\"Ann's round\"", 5, 5, line) + thing(2, "name='Ann' type='npc'", 55, 55),
          thing(1, "", 5, 5, line) + thing(2, "name='Ann' type='guard'", 55, 55)}) {
        import(tmx(9, 9, object_layer("", objects)));
        EXPECT_THAT(account, HasSubstr("1 person, 1 patrol")) << objects;
        Town town(world());
        town.run_to(at(10));
        EXPECT_EQ(town.doing("Ann"), "patrol_1") << objects;
    }
    std::string points;
    for (int i = 0; i < 5000; ++i) {
        points += fmt::format("{},{} ", i / 70.0, i % 7);
    }
    import(tmx(9, 9, object_layer("", thing(1, "", 5, 5, "<polyline points='" + points + "'/>"))));
    EXPECT_THAT(account, HasSubstr("all but 30 points"));
}

TEST_F(Tiled, ADoorOpensItsWallAndALockedOneAdmitsItsKeyHolder) {
    const auto map = [](const std::string& lock) {
        return tmx(9, 3,
                   csv_layer("Walls", "0,0,0,0,0,0,1,0,0, 0,0,0,0,0,0,1,0,0, 0,0,0,0,0,0,1,0,0") +
                       object_layer("", thing(1, "name='Back door' width='10' height='10'", 60, 10, lock) +
                                            thing(2, "name='Store'", 85, 15) +
                                            thing(3, "name='Ann' type='npc'", 5, 5, property("work", "Store")) +
                                            thing(4, "name='Bob' type='npc'", 5, 25, property("work", "Store"))));
    };
    EXPECT_EQ(rows_in(import(map(""))).at(1), ".........");
    EXPECT_EQ(rows_in(import(map(property("key", "Ann")))).at(1), "......#..");
    Town town(world());
    town.run_to(at(10));
    EXPECT_TRUE(town.is_at("Ann", "store"));
    EXPECT_LT(town.position_of("Bob").x, 6);
    std::string smith = map(property("key", "Brass key, smith"));
    smith.insert(smith.find("</objectgroup>"), thing(5, "", 15, 5, property("role", "Smith")));
    EXPECT_THAT(import(smith), AllOf(HasSubstr(R"(key = ["brass_key", "smith"])"), Not(HasSubstr("[items.smith]"))));
    EXPECT_THAT(account, HasSubstr("[items.brass_key], a key that nobody has yet"));
}

/// Returns a map of 12 by 5 tiles, with a room on the right that is entered by a door with these properties.
std::string vault(const std::string& lock, const std::string& objects) {
    std::string tiles;
    for (int cell = 0; cell < 60; ++cell) {
        tiles += fmt::format("{}{}", cell > 0 ? "," : "", cell % 12 == 8 ? 1 : 0);
    }
    return tmx(12, 5,
               csv_layer("Walls", tiles) +
                   object_layer("", thing(1, "type='door' width='10' height='10'", 80, 20, lock) + objects));
}

TEST_F(Tiled, OnlyThoseWithTheKeyLiveBehindALockAndAnyoneCanLeave) {
    const std::string objects = thing(2, "name='Vault' type='house' width='30' height='50'", 90, 0) +
                                thing(3, "name='Bob' type='npc'", 5, 5, property("home", "Vault")) +
                                thing(4, "name='Cid' type='npc'", 105, 25) +
                                thing(5, "name='Dee' type='npc'", 5, 45, property("home", "Vault"));
    import(vault(property("key", "Bob"), objects), "--people 20");
    EXPECT_THAT(account, AllOf(HasSubstr("nobody without a key\n  \"Vault\" (id 2)\n  the post of \"Cid\""),
                               HasSubstr(R"(the home of "Dee" (id 5), as they have no key to "Vault")"),
                               HasSubstr("the homes have room for 3\n")));
    Town town(world());
    town.run_to(at(26));
    EXPECT_EQ(town.taken("vault"), 1U);
    EXPECT_TRUE(town.is_at("Bob", "vault"));
    for (const char* keyless : {"Cid", "Dee"}) {
        EXPECT_EQ(town.doing(keyless), "sleep") << keyless;
        EXPECT_LT(town.position_of(keyless).x, 8) << keyless;
    }
}

TEST_F(Tiled, ALockWithHoursSetsAsideHomesOnlyAndAnOpenOneNothing) {
    const std::string objects =
        thing(2, "name='Hut'", 105, 5) + thing(3, "name='Forge'", 105, 45) + thing(4, "name='Well'", 5, 5);
    const auto kinds = [](const char* hut, const char* forge) {
        return AllOf(HasSubstr(fmt::format("hut = {{ kind = \"{}\"", hut)),
                     HasSubstr(fmt::format("forge = {{ kind = \"{}\"", forge)));
    };
    EXPECT_THAT(import(vault(property("locked", "true"), objects)), kinds("locked_house", "locked_workplace"));
    EXPECT_THAT(import(vault(property("locked", "20:00-06:00"), objects)), kinds("locked_house", "workplace"));
    EXPECT_THAT(import(vault(property("locked", "false"), objects)), kinds("house", "workplace"));
}

TEST_F(Tiled, ANameMeansTheObjectOfItsOwnMapFirst) {
    const std::string objects = thing(2, "name='beat'", 5, 5, "<polyline points='0,0 50,0'/>") +
                                thing(3, "name='Bob' type='guard'", 5, 25, property("patrol", "beat")) +
                                thing(4, "name='Inn'", 55, 45) +
                                thing(5, "type='seat'", 45, 45, property("place", "Inn")) +
                                thing(6, "name='Ann' type='npc'", 5, 45, property("work", "Mill"));
    shop.write("a.tmx", vault(property("key", "Bob"), objects + thing(7, "name='Mill'", 35, 25)));
    shop.write("b.tmx", vault(property("key", "Bob"), objects));
    const std::string text =
        import(R"({"maps": [{"fileName": "a.tmx"}, {"fileName": "b.tmx", "y": 50}]})", "", "two.world");
    EXPECT_THAT(account, HasSubstr("4 people, 2 patrols"));
    EXPECT_THAT(
        text, AllOf(HasSubstr("from = [7.5, 2.5]\nkey = [\"bob\"]"), HasSubstr("from = [7.5, 7.5]\nkey = [\"bob_3\"]"),
                    HasSubstr("any = [{ position = [4.5, 4.5] }]"), HasSubstr("any = [{ position = [4.5, 9.5] }]")));
    Town town(world());
    EXPECT_STREQ(town.place(town.person(town.find_person("ann_6")).work).key, "mill");
    town.run_to(at(10));
    EXPECT_NEAR(town.position_of("bob").y, 0.5, 0.3);
    EXPECT_NEAR(town.position_of("bob_3").y, 5.5, 0.3);
}

TEST_F(Tiled, AStripAlongABuildingsBackWallIsNotItsInside) {
    std::string tiles;
    for (int cell = 0; cell < 100; ++cell) {
        tiles += fmt::format("{}{}", cell > 0 ? "," : "",
                             cell / 10 >= 2 && cell / 10 <= 5 && cell % 10 >= 2 && cell % 10 <= 6 ? 1 : 0);
    }
    const std::string walls = csv_layer("Walls", tiles);
    EXPECT_THAT(import(tmx(10, 10,
                           walls + object_layer("", thing(1, "name='Hut' width='50' height='50'", 20, 10) +
                                                        thing(2, "type='door' width='10' height='10'", 30, 50)))),
                HasSubstr(R"(hut = { kind = "house", position = [3.5, 6.5])"));
    import("<map orientation='hexagonal' width='10' height='10' tilewidth='28' tileheight='32' hexsidelength='16' "
           "staggeraxis='y' staggerindex='odd'>" +
           walls +
           object_layer("", thing(1, "name='Hut' width='140' height='100'", 56, 44) +
                                thing(2, "type='door' width='28' height='24'", 112, 120) +
                                thing(3, "name='Ann' type='npc'", 14, 16, property("home", "Hut"))) +
           "</map>");
    Town town(world());
    town.run_to(at(26));
    EXPECT_LT(apart(town.position_of("Ann"), {4.5F, 5.5F, 0}), 1);
}

TEST_F(Tiled, StandInsKeepOutOfOtherPlaces) {
    const std::string forge = thing(1, "name='Forge' width='160' height='200'", 0, 0);
    for (const std::string& objects : {forge, forge + thing(2, "name='Valley' width='200' height='200'", 0, 0)}) {
        const std::string text = import(tmx(20, 20, object_layer("", objects)));
        int count = 0;
        for (std::size_t at = text.find("\nstand_in_"); at != std::string::npos;
             at = text.find("\nstand_in_", at + 1)) {
            EXPECT_GE(std::stod(text.substr(text.find('[', at) + 1)), 16) << text.substr(at, 70);
            ++count;
        }
        EXPECT_EQ(count, 6);
    }
}

TEST_F(Tiled, AFacingIsDegreesOrADirectionOnTheScreen) {
    const auto map = [](const std::string& facing) {
        return tmx(4, 4,
                   object_layer("", thing(1, "name='Inn'", 5, 5) +
                                        thing(2, "type='seat'", 15, 15, property("facing", facing))));
    };
    for (const auto& [word, degrees] :
         {std::pair{"south", 90}, {"Up", 270}, {"left", 180}, {"E", 0}, {"north-east", 315}}) {
        EXPECT_THAT(import(map(word)), HasSubstr(fmt::format("facing = {},", degrees))) << word;
    }
    std::string slanted = map("down");
    EXPECT_THAT(import(slanted.replace(slanted.find("orthogonal"), 10, "isometric")), HasSubstr("facing = 45,"));
    EXPECT_THAT(import(map("the fire")), Not(HasSubstr("facing =")));
    EXPECT_THAT(account, HasSubstr(R"(the facing of "seat" (id 2), as "the fire" is not degrees)"));
}

TEST_F(Tiled, EachObjectThatIsLeftOutIsListed) {
    const std::string house =
        thing(1, "name='Hut' width='20' height='20'", 0, 0) + thing(2, "name='Go to Bakery' type='trigger'", 5, 25);
    import(tmx(9, 9, object_layer("", house)));
    EXPECT_THAT(account, HasSubstr(R"("Go to Bakery" (id 2), into "Hut" (id 1))"));
    import(tmx(9, 9,
               object_layer("Bits", house + thing(3, "type='door'", 15, 25) + thing(4, "type='door'", 25, 15) +
                                        thing(5, "", 75, 75) + thing(6, "name='Note'", 55, 55, "<text>Hi</text>"))));
    EXPECT_THAT(account, AllOf(HasSubstr(R"("Go to Bakery" (id 2), as "Hut" (id 1) has a door already)"),
                               HasSubstr(R"("door" (id 4), as "Hut" (id 1) has a door already)"),
                               HasSubstr("no name or class\n  an object of \"Bits\" (id 5)\n  \"Note\" (id 6)\n")));
}

TEST_F(Tiled, ALayerThatOpensWaterIsNotPassedOver) {
    import(tmx(3, 2,
               csv_layer("Ground", "1,1,1,1,1,1") + csv_layer("Water", "0,1,0,0,1,0") +
                   csv_layer("Bridge", "0,1,0,0,0,0")));
    EXPECT_THAT(account,
                AllOf(HasSubstr("beneath\n  layer \"Bridge\", once"), HasSubstr("nothing blocks: \"Ground\"\n")));
}

TEST_F(Tiled, ABuildingIsEnteredByItsDoor) {
    const std::string text =
        import(tmx(9, 9,
                   object_layer("Buildings", thing(1, "name='Mill' width='40' height='40'", 20, 20)) +
                       object_layer("Doors", thing(2, "width='10' height='10'", 20, 30))));
    EXPECT_THAT(text, HasSubstr(R"(mill = { kind = "workplace", position = [1.5, 3.5])"));
    EXPECT_EQ(rows_in(text).at(3), "..####...");
}

TEST_F(Tiled, SeatsAndFurnitureBecomeTheSlotsOfTheirPlace) {
    const std::string text =
        import(tmx(20, 4,
                   object_layer("", thing(1, "name='Inn' width='40' height='40'", 0, 0, property("slots", "2")) +
                                        thing(2, "name='By the fire' type='seat'", 15, 15, property("facing", "90")) +
                                        thing(3, "type='bed'", 25, 15) + thing(4, "type='chair'", 195, 15))));
    EXPECT_THAT(
        text,
        HasSubstr(
            R"(slots = { any = [{ anchor = "By the fire", facing = 90, position = [1.5, 1.5] }, {}], bed = [{ position = [2.5, 1.5] }] })"));
    EXPECT_THAT(account, AllOf(HasSubstr(R"("chair" (id 4) as a slot)"), Not(HasSubstr("Kept in"))));
}

TEST_F(Tiled, APersonMovedToTheDesignersFileIsTheirs) {
    const std::string map = tmx(9, 9, object_layer("NPCs", thing(1, "name='Ann'", 5, 5, property("role", "Smith"))));
    EXPECT_THAT(import(map), HasSubstr("[roles.smith]\nextends = \"resident\""));
    shop.write("town/mine.toml", "[people.ann]\nname = 'Annie'\nrole = 'child'\nhome = 'house'\nunique = true\n");
    EXPECT_THAT(import(map), Not(HasSubstr("[people.ann]")));
}

} // namespace
} // namespace populace::testing
