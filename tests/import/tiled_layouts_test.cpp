// Isometric, staggered, hexagonal and oblique maps, and .world files.
#include "import/tiled_support.hpp"

#include <cmath>
#include <numbers>
#include <random>

namespace populace::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

/// A map with tiles of 32 by 16 pixels.
std::string slanted(const std::string& attributes, int width, int height, const std::string& body) {
    return fmt::format("<map {} width='{}' height='{}' tilewidth='32' tileheight='16'>{}</map>", attributes, width,
                       height, body);
}

TEST_F(Tiled, AnIsometricMapIsASquareGrid) {
    const std::string objects = R"(<object id="1" name="Inn" x="24" y="8"><point/></object>
<object id="2" name="Park" x="0" y="16" width="32" height="32"/><object id="3" name="Shop" gid="1" x="64" y="48"/>
<object id="4" type="solid" gid="1" x="64" y="16" width="32" height="64"/>)";
    const std::string text = import(slanted(
        "orientation='isometric'", 4, 3,
        "<tileset firstgid='1'/>" + csv_layer("Collision", "0,0,1,0, 0,0,0,0, 0,0,0,0") + object_layer("", objects)));
    EXPECT_EQ(rows_in(text), (Rows{"..##", "....", "...."}));
    EXPECT_THAT(text, AllOf(HasSubstr(R"(inn = { kind = "tavern", position = [1.5, 0.5])"),
                            HasSubstr(R"(park = { kind = "green", bounds = [0, 1, 2, 3])"),
                            HasSubstr(R"(shop = { kind = "shop", position = [3.5, 2.5])")));
}

TEST_F(Tiled, ATallIsometricTilesShapeLiesAtItsFoot) {
    for (const char* tile : {"<tile id='0'><objectgroup><object y='40'><polygon points='0,0 16,-8 32,0 "
                             "16,8'/></object></objectgroup></tile>",
                             "<grid orientation='isometric' width='32' height='16'/>"
                             "<tile id='0'><objectgroup><object width='16' height='16'/></objectgroup></tile>"}) {
        const std::string set = fmt::format("<tileset firstgid='1' tilewidth='32' tileheight='48'>{}</tileset>", tile);
        EXPECT_EQ(rows_in(import(slanted("orientation='isometric'", 3, 2, set + csv_layer("A", "0,0,0,0,1,0")))),
                  (Rows{"...", ".#."}));
    }
}

TEST_F(Tiled, AnObliqueMapsObjectsAreSkewedWithItsTiles) {
    const std::string body =
        csv_layer("Walls", "0,0,0,1,0,0") + object_layer("Collision", "<object x='64' y='16' width='32' height='16'/>");
    EXPECT_EQ(rows_in(import(slanted("orientation='oblique' skewx='20'", 3, 2, body))), (Rows{"...", "#.#"}));
}

/// A staggered or hexagonal map with random walls, and a place in the middle of each tile by Tiled's own rules.
struct Maze {
    static constexpr int side = 7;

    bool hexagonal;
    bool along_x;
    bool even;
    std::vector<int> walls{};

    bool is_shifted(int tile) const { return ((along_x ? tile % side : tile / side) % 2 == 0) == even; }

    /// Returns the tile's middle pixel.
    populace_point pixel(int tile) const {
        const int column = tile % side;
        const int row = tile / side;
        const int flat = hexagonal ? 8 : 0;
        const int x = along_x ? column * (32 + flat) / 2 : (column * 32) + (is_shifted(tile) ? 16 : 0);
        const int y = along_x ? (row * 16) + (is_shifted(tile) ? 8 : 0) : row * (16 + flat) / 2;
        return {static_cast<float>(x + 16), static_cast<float>(y + 8), 0};
    }

    /// Returns where the manual says that the tile's middle is.
    populace_point metres(int tile) const {
        constexpr float root = std::numbers::sqrt3_v<float>;
        const populace_point at = pixel(tile);
        if (hexagonal) {
            return along_x ? populace_point{at.x * root / 40, at.y / 16, 0}
                           : populace_point{at.x / 32, at.y * root / 24, 0};
        }
        const float u = (at.x - pixel(0).x) / 32;
        const float v = (at.y - pixel(0).y + 8) / 16;
        return {v + u, v - u, 0};
    }

    std::vector<bool> reached_from(int first) const {
        std::vector<bool> reached(walls.size());
        reached.at(static_cast<std::size_t>(first)) = true;
        for (std::vector<int> open{first}; !open.empty();) {
            const int from = open.back();
            open.pop_back();
            for (std::size_t to = 0; to < walls.size(); ++to) {
                if (!reached[to] && walls[to] == 0 && apart(metres(from), metres(static_cast<int>(to))) < 1.01) {
                    reached[to] = true;
                    open.push_back(static_cast<int>(to));
                }
            }
        }
        return reached;
    }
};

void expect_tiles_joined_by_their_sides(Tiled& test, Maze maze, unsigned seed) {
    constexpr int middle = 24;
    std::minstd_rand random(seed);
    for (int tile = 0; tile < Maze::side * Maze::side; ++tile) {
        maze.walls.push_back(tile != middle && random() % 100 < (maze.hexagonal ? 45U : 30U) ? 1 : 0);
    }
    const std::vector<bool> reached = maze.reached_from(middle);
    // The many posts make the middle tile's part of the map the one that is lived on.
    std::string posts;
    for (int id = 1; id < 50; ++id) {
        posts +=
            fmt::format("<object id='{}' type='post' x='{}' y='{}'/>", id, maze.pixel(middle).x, maze.pixel(middle).y);
    }
    test.import(slanted(fmt::format("orientation='{}' staggeraxis='{}' staggerindex='{}' hexsidelength='8'",
                                    maze.hexagonal ? "hexagonal" : "staggered", maze.along_x ? 'x' : 'y',
                                    maze.even ? "even" : "odd"),
                        Maze::side, Maze::side,
                        csv_layer("Walls", fmt::format("{}", fmt::join(maze.walls, ","))) + object_layer("", posts)));
    const Town town(test.world());
    EXPECT_LT(apart(town.place(town.holder("post_1").place).position, maze.metres(middle)), 0.002);
    for (std::size_t tile = 0; tile < reached.size(); ++tile) {
        for (const float radius : {0.0F, 0.25F}) {
            EXPECT_EQ(town.route(maze.metres(middle), maze.metres(static_cast<int>(tile)), radius).has_value(),
                      reached[tile])
                << "tile " << tile << ", radius " << radius;
        }
    }
}

TEST_F(Tiled, StaggeredAndHexagonalTilesAreJoinedByTheirSidesAlone) {
    for (unsigned seed = 0; seed < 32; ++seed) {
        SCOPED_TRACE(seed);
        expect_tiles_joined_by_their_sides(*this, {(seed & 1U) != 0, (seed & 2U) != 0, (seed & 4U) != 0},
                                           (seed * 7919) + 1);
    }
}

TEST_F(Tiled, AWorldsMapsBecomeOneGround) {
    shop.write("a.tmx",
               tmx(2, 2, csv_layer("Walls", "1,0,0,0") + object_layer("", "<object id='1' name='Inn' x='15' y='5'/>")));
    const std::string text =
        import(R"({"maps": [{"fileName": "a.tmx", "x": -20, "y": 0}, {"fileName": "a.tmx", "x": 0, "y": 10}]})", "",
               "two.world");
    EXPECT_EQ(rows_in(text), (Rows{"#.##", "..#.", "##.."}));
    EXPECT_THAT(text, AllOf(HasSubstr("origin = [-2, 0]"), HasSubstr("position = [-0.5, 0.5]")));

    shop.write("map_0_0.tmx", tmx(2, 1, csv_layer("Water", "1,0")));
    shop.write("map_0_0.tmx.bak", tmx(2, 1, csv_layer("Walls", "1,1")));
    shop.write("map_1_0.tmx", tmx(2, 1, ""));
    shop.write("big.tmx", "<map width='1' height='1' tilewidth='20' tileheight='20'/>");
    EXPECT_EQ(rows_in(import(R"({"type": "world", "maps": [{"fileName": "big.tmx", "x": 20, "y": 0}], "patterns": [
{"regexp": "map_(\\d+)_(\\d+)\\.tmx", "multiplierX": 20, "multiplierY": 10, "offsetY": -10}]})",
                             "", "many.world")),
              (Rows{"~...", "##..", "##.."}));
}

TEST_F(Tiled, IsometricMapsOfAWorldMeetAtTheirEdges) {
    shop.write("a.tmx", slanted("orientation='isometric'", 2, 2, csv_layer("Walls", "1,0,0,0")));
    EXPECT_EQ(
        rows_in(import(R"({"maps": [{"fileName": "a.tmx"}, {"fileName": "a.tmx", "x": 32, "y": 16}]})", "", "a.world")),
        (Rows{"#.#.", "...."}));
}

TEST_F(Tiled, RefusesABadWorldWithThePlaceAndTheCause) {
    shop.write("a.tmx", tmx(2, 2, ""));
    shop.write("b.tmx", slanted("orientation='isometric'", 2, 2, ""));
    for (const auto& [world, message] :
         {std::pair{R"({"type": "world"})", "1:1: this world has no maps"},
          {R"({"maps": [{"fileName": "gone.tmx"}]})", R"(1:11: the map "gone.tmx" is missing)"},
          {R"({"maps": [{"fileName": "bad.tmx"}]})", "is not a Tiled map"},
          {R"({"maps": [{"fileName": "a.tmx"}, {"fileName": "b.tmx"}]})", "has another orientation"},
          {R"({"maps": [{"fileName": "a.tmx"}, {"fileName": "a.tmx", "x": 1e9}]})", "a grid has at most"},
          {R"({"patterns": [{"regexp": "(a"}]})", "is not a regular expression"},
          {R"-({"patterns": [{"regexp": "(a*)*(b)"}]})-", "repeats no group"},
          {R"({"patterns": [{"regexp": "(a).tmx"}]})", "must capture two numbers"}}) {
        EXPECT_THAT(refusal(world), HasSubstr(message));
    }
}

} // namespace
} // namespace populace::testing
