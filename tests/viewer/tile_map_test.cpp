// The viewer on imported tile maps and on grids that are written by hand.
#include "desk.hpp"
#include "import/tiled_support.hpp"

#include <stb_image.h>
#include <stb_image_write.h>

namespace populace::testing {
namespace {

using ::testing::HasSubstr;

/// Returns the strongest colour at a point of a screenshot, as 'r', 'g' or 'b', or '-' for a grey.
char hue_at(const std::string& file, int x, int y) {
    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load(file.c_str(), &width, &height, nullptr, 3), stbi_image_free);
    if (!pixels || x >= width || y >= height) {
        return '?';
    }
    const std::span<const stbi_uc> colour(pixels.get() + (std::ptrdiff_t{3} * ((y * width) + x)), 3);
    const auto [least, most] = std::ranges::minmax_element(colour);
    return *most - *least < 30 ? '-' : std::string_view("rgb").at(static_cast<std::size_t>(most - colour.begin()));
}

/// Returns the hue that is drawn at a point of the world.
char hue_drawn(const Workshop& shop, const std::string& world, double x, double y) {
    const Workshop::Result result = shop.run(fmt::format(
        "play {} --at 12:00 --weather sun --zoom 10 --size 320x200 --no-panels --centre {},{} --screenshot shot.png",
        world, x, y));
    EXPECT_EQ(result.status, 0) << result.err;
    return hue_at(shop.path("shot.png"), 160, 100);
}

/// Writes a tileset of two tiles of 32 by 16 pixels. The first is red, with a blue top left quarter; the second is
/// green.
std::string two_tiles(const Workshop& shop) {
    std::vector<std::uint8_t> pixels(std::size_t{64} * 16 * 3);
    for (std::size_t i = 0; i < pixels.size() / 3; ++i) {
        const std::size_t first = i % 64 < 16 && i / 64 < 8 ? 2 : 0;
        pixels[(3 * i) + (i % 64 < 32 ? first : 1)] = 255;
    }
    stbi_write_png(shop.path("tiles.png").c_str(), 64, 16, 3, pixels.data(), 64 * 3);
    return "<tileset firstgid='1' tilewidth='32' tileheight='16'><image source='tiles.png'/></tileset>";
}

/// The tiles are in the far corner of a floor that has room for all the places and their signs.
std::string corner_map(const std::string& orientation, const std::string& tileset, std::uint32_t gid) {
    std::vector<std::uint32_t> tiles(std::size_t{20} * 20);
    tiles.back() = gid;
    return fmt::format("<map orientation='{}' width='20' height='20' tilewidth='32' tileheight='16'>{}{}{}</map>",
                       orientation, tileset, csv_layer("Walls", fmt::format("{}", fmt::join(tiles, ","))),
                       object_layer("", "<object id='1' name='Ann' type='npc' x='100' y='100'/>"));
}

TEST_F(Tiled, TheViewerDrawsAMapsOwnTilesFromAFolderThatWasMoved) {
    for (const auto& [flags, x, y] :
         {std::tuple{0x0U, 19.25, 19.25}, {0x8U, 19.75, 19.25}, {0x4U, 19.25, 19.75}, {0xAU, 19.4, 18.3}}) {
        import(corner_map("orthogonal", two_tiles(shop), (flags << 28U) + 1));
        std::filesystem::remove(shop.path("tiles.png"));
        std::filesystem::remove_all(shop.path("moved"));
        std::filesystem::rename(shop.path("town"), shop.path("moved"));
        EXPECT_EQ(hue_drawn(shop, "moved", x, y), 'b') << flags;
        EXPECT_EQ(hue_drawn(shop, "moved", flags == 0 ? 19.75 : 19.25, flags == 0x4U ? 19.25 : 19.75), 'r') << flags;
    }
}

TEST_F(Tiled, TheViewerShowsAnIsometricMapAtItsSlant) {
    import(corner_map("isometric", two_tiles(shop), 1));
    EXPECT_EQ(hue_drawn(shop, "town", 19.1, 19.4), 'b');
    EXPECT_EQ(hue_drawn(shop, "town", 19.8, 19.8), 'r');

    Desk desk(shop.path("town"));
    const viewer::Vec along = desk.on_screen({1, 0, 0}) - desk.on_screen({0, 0, 0});
    EXPECT_NEAR(along.y / along.x, 0.5, 1e-3);
    const populace_person ann = desk.world().find_person("Ann");
    desk.app.show({ann, {}});
    desk.press(SDL_SCANCODE_RETURN);
    desk.wait(1);
    const populace_point before = desk.world().position(ann);
    desk.press(SDL_SCANCODE_S, 1);
    const populace_point after = desk.world().position(ann);
    EXPECT_NEAR(after.x - before.x, after.y - before.y, 0.01);
    EXPECT_NEAR(apart(before, after), 2, 0.4);
}

TEST_F(Tiled, TheViewerDrawsPlainCellsWithoutImagesOrWithADamagedPicture) {
    import(corner_map("orthogonal", "<tileset firstgid='1'><image source='gone.png'/></tileset>", 1));
    EXPECT_THAT(account, HasSubstr(R"("gone.png", which is missing)"));
    EXPECT_EQ(hue_drawn(shop, "town", 19.5, 19.4), '-');
    EXPECT_EQ(hue_drawn(shop, "town", 19.5, 18.5), 'g');
    const std::string picture = shop.read("town/tiled.generated.picture");
    shop.write("town/tiled.generated.picture", picture.substr(0, picture.size() - 1));
    const Workshop::Result result = shop.run("play town --screenshot shot.png");
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.err, HasSubstr("this picture is damaged"));
}

TEST(ViewerOnAGrid, TellsWaterWallsAndGroundApart) {
    const Workshop shop;
    shop.write("shore.toml", R"(map = { cell = 3, low = "~", rows = ["...#~"] }
        places.hut.position = [1, 1]
        activities.rest = {}
        roles.anyone = {}
        people.ann.start = "hut")");
    EXPECT_EQ(hue_drawn(shop, "shore.toml", 7.5, 1.2), 'g');
    EXPECT_EQ(hue_drawn(shop, "shore.toml", 10.5, 1.2), '-');
    EXPECT_EQ(hue_drawn(shop, "shore.toml", 13.5, 1.2), 'b');
}

} // namespace
} // namespace populace::testing
