// What blocks in a Tiled map, what opens it again, and what the import says that it passed over.
#include "import/tiled_support.hpp"

namespace populace::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

/// A tileset in which gid 2 has those children.
std::string second_tile(const std::string& children, const std::string& attributes = "") {
    return fmt::format("<tileset firstgid='1'><tile id='1' {}>{}</tile></tileset>", attributes, children);
}

constexpr const char* whole_shape = "<objectgroup><object width='10' height='10'/></objectgroup>";

std::string row_of(Tiled& test, int width, const std::string& body, const std::string& options = "") {
    const Rows rows = rows_in(test.import(tmx(width, 1, body), options + " --forget-options"));
    return rows.empty() ? "" : rows.front();
}

TEST_F(Tiled, WallsAndWaterBlockBesideOtherCollision) {
    const std::string drawn = csv_layer("Walls", "1,0,0,0") + csv_layer("Water", "0,1,0,0");
    EXPECT_EQ(row_of(*this, 4, drawn), "#~..");
    EXPECT_EQ(row_of(*this, 4, drawn + csv_layer("Collision", "0,1,1,0")), "#~#.");
    EXPECT_EQ(row_of(*this, 4, second_tile(whole_shape) + drawn + csv_layer("Decor", "0,0,2,0")), "#~#.");
    EXPECT_THAT(shop.read("town/tiled.generated.toml"), HasSubstr("low = \"~\"\n"));
}

TEST_F(Tiled, TreesBlockOnlyWhereNoCollisionIsStated) {
    const std::string trees = csv_layer("Trees", "1,0,0");
    EXPECT_EQ(row_of(*this, 3, trees), "#..");
    EXPECT_EQ(row_of(*this, 3, trees + csv_layer("Solid", "0,1,0")), ".#.");
    EXPECT_THAT(account, HasSubstr(R"(layer "Trees", as the map states its collision elsewhere, once)"));
}

TEST_F(Tiled, CollisionIsKnownByAWordWithinAName) {
    for (const char* name :
         {"trees_blocking", "CollisionLayer", "mapcollisions2", "Not walkable", "Impassable rocks", "Back walls"}) {
        EXPECT_EQ(row_of(*this, 2, csv_layer(name, "1,0")), "#.") << name;
    }
    for (const char* name :
         {"no_collision", "NonBlocking", "Wall shadows", "Wallpaper", "Building floor", "Light blockers", "Seats"}) {
        EXPECT_EQ(row_of(*this, 2, csv_layer(name, "1,0")), "..") << name;
    }
    for (const auto& [name, value, row] : {std::tuple{"isSolid", "true", "#."},
                                           {"ge_collide", "1", "#."},
                                           {"blocked", "", "#."},
                                           {"canWalk", "false", "#."},
                                           {"Passable", "F", "#."},
                                           {"terrain", "deep water", "~."},
                                           {"collision", "wall", "#."},
                                           {"has_collision", "false", ".."},
                                           {"noCollision", "true", ".."},
                                           {"solid_colour", "true", ".."},
                                           {"collide_left", "true", ".."}}) {
        EXPECT_EQ(row_of(*this, 2, second_tile(property(name, value)) + csv_layer("A", "2,1")), row) << name;
    }
    EXPECT_THAT(
        account,
        HasSubstr(
            "where people walk\n  tile layers in which nothing blocks: \"A\"\n  property \"collide_left\", once"));
}

TEST_F(Tiled, AWalkableTileOpensWhatIsBeneathIt) {
    for (const char* name : {"walkable", "Passable"}) {
        const std::string set = second_tile(property(name, "true"));
        const std::string plank = csv_layer("Things", "0,2,0,0");
        for (const auto& [below, row] : {std::pair{"Water", "~.~."}, {"Walls", "#.#."}, {"Collision", "#.#."}}) {
            const std::string layer = csv_layer(below, "1,1,1,0");
            EXPECT_EQ(row_of(*this, 4, fmt::format("{}{}{}", set, layer, plank)), row) << below;
            EXPECT_NE(row_of(*this, 4, fmt::format("{}{}{}", set, plank, layer)).at(1), '.') << below;
        }
        // A floor does not undo a collision layer that is listed before it.
        EXPECT_EQ(row_of(*this, 3, set + csv_layer("Collision", "1,0,0") + csv_layer("A", "2,2,2")), "#..");
    }
}

TEST_F(Tiled, LandAndBridgesCoverWaterButDecorationDoesNot) {
    const std::string sea = csv_layer("Sea", "1,1,1,1");
    EXPECT_EQ(row_of(*this, 4, sea + csv_layer("Tile Layer 2", "0,1,1,0") + csv_layer("Decor", "1,0,0,0")), "~..~");
    EXPECT_THAT(account, HasSubstr(R"(tiles of layer "Decor" over water, which still blocks, once)"));
    EXPECT_EQ(row_of(*this, 4, csv_layer("River", "1,1,1,0") + csv_layer("Bridge", "0,1,0,0")), "~.~.");
}

TEST_F(Tiled, ATerrainCalledWaterBlocksInEachFormOfFile) {
    const std::string ground = csv_layer("A", "1,2,3");
    EXPECT_EQ(row_of(*this, 3,
                     R"(<tileset firstgid="1"><wangsets><wangset><wangcolor name="Grass"/><wangcolor name="Water"/>
<wangtile tileid="1" wangid="0,2,0,1,0,1,0,1"/><wangtile tileid="2" wangid="0,2,0,2,0,2,0,1"/></wangset></wangsets></tileset>)" +
                         ground),
              "..~");
    EXPECT_EQ(row_of(*this, 3,
                     R"(<tileset firstgid="1"><terraintypes><terrain name="Water"/></terraintypes>
<tile id="1" terrain=",,,0"/><tile id="2" terrain="0,0,,0"/></tileset>)" +
                         ground),
              "..~");
    EXPECT_EQ(rows_in(import(R"({"width": 3, "height": 1, "tilewidth": 8, "tileheight": 8, "orientation": "orthogonal",
"tilesets": [{"firstgid": 1, "wangsets": [{"colors": [{"name": "Water"}], "wangtiles": [{"tileid": 2, "wangid": [0,1,0,1,0,1,0,1]}]}]}],
"layers": [{"type": "tilelayer", "data": [1, 2, 3]}]})")),
              Rows{"..~"});
}

TEST_F(Tiled, NobodyIsPlacedWhereThereAreNoTiles) {
    const std::string floor = csv_layer("Floor", "1,1,0,0,0,0, 1,1,0,0,0,0");
    EXPECT_EQ(rows_in(import(tmx(6, 2, floor))), (Rows{"..####", "..####"}));
    const Town town(world());
    for (const populace_place place : town.places()) {
        EXPECT_LT(town.place(place).position.x, 2);
    }
    EXPECT_EQ(rows_in(import(tmx(6, 2, csv_layer("Decor", "1,1,0,0,0,0, 1,1,0,0,0,0")))), (Rows{"......", "......"}));
    const std::string image = "<imagelayer name='Painting'><image source='a.png' width='50' height='20'/></imagelayer>";
    EXPECT_EQ(rows_in(import(tmx(6, 2, image + csv_layer("A", "1,1,0,0,0,0, 1,1,0,0,0,0")))),
              (Rows{".....#", ".....#"}));
}

TEST_F(Tiled, WhatSaysThatItDoesNotCollideDoesNotBlock) {
    const std::string harmless = property("collides", "false");
    for (const std::string& tile :
         {fmt::format("<objectgroup><object width='10' height='10'>{}</object></objectgroup>", harmless),
          std::string("<objectgroup><object type='trigger' width='10' height='10'/></objectgroup>"),
          harmless + whole_shape}) {
        EXPECT_EQ(row_of(*this, 2, second_tile(tile) + csv_layer("ground", "2,0")), "..") << tile;
        EXPECT_THAT(account, HasSubstr("say that they do not collide, once"));
    }
    EXPECT_EQ(row_of(*this, 3, second_tile(harmless) + csv_layer("Walls", "1,2,0") + csv_layer("Rug", "2,0,0")), "#..");
}

TEST_F(Tiled, ATileThatKeepsItsAspectBlocksOnlyWhereItIsDrawn) {
    const auto row = [this](const char* mode) {
        return row_of(*this, 6,
                      fmt::format("<tileset firstgid='1' fillmode='{}'><tile id='0'>{}</tile></tileset>{}", mode,
                                  whole_shape, object_layer("", "<object gid='1' y='10' width='50' height='10'/>")));
    };
    EXPECT_EQ(row("preserve-aspect-fit"), "..#...");
    EXPECT_EQ(row("stretch"), "#####.");
}

TEST_F(Tiled, AMissingTilesetIsPassedOverOnceTheCollisionLayerIsNamed) {
    const std::string body = "<tileset firstgid='1' source='../art/tiles.tsx'/>" + csv_layer("Collision", "1,0");
    EXPECT_THAT(refusal(tmx(2, 1, body)), HasSubstr("--collision-layer"));
    EXPECT_EQ(row_of(*this, 2, body, "--collision-layer Collision"), "#.");
    EXPECT_THAT(account, HasSubstr(R"(the tileset "../art/tiles.tsx", which is missing)"));
}

TEST_F(Tiled, ASecondImportKeepsTheOptionsOfTheFirstUntilTheyAreForgotten) {
    const std::string map = tmx(3, 1, csv_layer("My &quot;A&quot; --x", "1,0,0") + csv_layer("B", "0,1,0"));
    const std::string first = import(map, R"(--tile-size 2 --collision-layer 'My "A" --x')");
    EXPECT_THAT(account, Not(HasSubstr("Kept from")));
    EXPECT_EQ(import(map), first);
    EXPECT_THAT(account, HasSubstr(R"(Kept from the last import: --tile-size 2 --collision-layer "My \"A\" --x".)"));
    EXPECT_THAT(import(map, "--collision-layer B"), AllOf(HasSubstr("cell = 2\n"), HasSubstr("\".#.\"")));

    shop.write("other.tmx", tmx(3, 1, ""));
    EXPECT_THAT(shop.run("import other.tmx -o town").err,
                AllOf(HasSubstr(R"(no layer "B")"), HasSubstr("--forget-options")));
    import(map, "--forget-options");
    EXPECT_THAT(import(map), AllOf(HasSubstr("cell = 1\n"), HasSubstr("\"...\"")));
}

TEST(KeptOptions, ServeTablesAndLevelsToo) {
    const Workshop shop;
    shop.write("tasks.csv", "R\xEAver,Joy,1\n");
    ASSERT_EQ(shop.run("import tasks.csv -o a --encoding cp1252").status, 0);
    EXPECT_THAT(shop.run("import tasks.csv -o a").out, HasSubstr(R"(Kept from the last import: --encoding "cp1252")"));
    EXPECT_THAT(shop.run("import tasks.csv -o a --forget-options").err, HasSubstr("this is not UTF-8"));
    shop.write("tasks.csv", "Rêver,Joy,1\n");
    EXPECT_THAT(shop.run("import tasks.csv -o a").out, AllOf(HasSubstr("rêver"), Not(HasSubstr("Kept from"))));

    shop.write("floor.obj", "v 0 0 0\nv 0 0 20\nv 20 0 20\nv 20 0 0\nf 1 2 3 4\n");
    ASSERT_EQ(shop.run("import floor.obj -o b --unit 0.5 --step 0.3").status, 0);
    EXPECT_THAT(shop.run("import floor.obj -o b --step 0.2").out,
                AllOf(HasSubstr("10 by 10 m"), HasSubstr("import: --unit 0.5.")));
    EXPECT_THAT(shop.run("import floor.obj -o b --forget-options").out, HasSubstr("20 by 20 m"));
}

} // namespace
} // namespace populace::testing
