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
