#include "support.hpp"

#include <cstdlib>
#include <gmock/gmock.h>
#include <numeric>
#include <stb_image.h>

namespace populace::testing {
namespace {

using ::testing::HasSubstr;

class Play : public ::testing::Test {
protected:
    void SetUp() override {
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"}) {
            unsetenv(name);
        }
    }

    /// The mean of its bytes.
    double brightness(const std::string& options) const {
        const Workshop::Result result = shop.run("play --size 480x270 --screenshot shot.png " + options);
        EXPECT_EQ(result.status, 0) << result.err;
        int width = 0;
        int height = 0;
        const std::unique_ptr<stbi_uc, void (*)(void*)> bytes(
            stbi_load(shop.path("shot.png").c_str(), &width, &height, nullptr, 3), stbi_image_free);
        EXPECT_EQ(std::pair(width, height), std::pair(480, 270));
        return std::accumulate(bytes.get(), bytes.get() + (std::ptrdiff_t{3} * width * height), 0.0) / (3 * 480 * 270);
    }

    Workshop shop;
};

TEST_F(Play, WithoutADisplaySaysSoAndNamesTheScreenshot) {
    const Workshop::Result result = shop.run("play");
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, ::testing::AllOf(HasSubstr("no display"), HasSubstr("--screenshot")));
}

TEST_F(Play, ScreenshotsRepeatAndShowTheHourAndTheWeather) {
    const double noon = brightness("--at 12:00 --weather sun --no-panels");
    const std::string first = shop.read("shot.png");
    brightness("--at 12:00 --weather sun --no-panels");
    EXPECT_EQ(shop.read("shot.png"), first);
    EXPECT_LT(brightness("--at 23:00 --weather sun --no-panels"), 0.6 * noon);
    EXPECT_LT(brightness("--at 12:00 --weather rain --no-panels"), 0.9 * noon);
    EXPECT_GT(brightness("--at 12:00 --weather snow --no-panels"), 1.05 * noon);
}

TEST_F(Play, DrawsEachZoomOfACityAndWorldsWithLittleInThem) {
    shop.write("grid.toml", R"(map.rows = [".#.", "..."])");
    shop.write("bare.toml", R"(name = "100%s")");
    for (const char* world : {"city --people 2000 --select 7", "grid.toml", "bare.toml", "village --select vats"}) {
        for (const char* zoom : {"world", "village", "street"}) {
            EXPECT_GT(brightness(std::string(world) + " --at 09:00 --zoom " + zoom), 25) << world << " " << zoom;
        }
    }
}

TEST_F(Play, NamesEachMistakeInAWorldsLook) {
    shop.write("odd.toml", R"(
        scenery.ground.look = "contry"
        places.farm = { position = [0, 0], user = { look = "feild", colour = "red", size = "big" } }
        roles.any.user = { player = true, asks = ["helo"], todo = [{ var = "fed", txt = "Eat" }], meters = ["luck"] }
        people.ann = {}
    )");
    const Workshop::Result result = shop.run("play odd.toml --size 320x200 --screenshot shot.png");
    EXPECT_EQ(result.status, 0);
    for (const char* key : {"scenery.ground.look", "country", "places.farm.user.look", "user.colour", "user.size",
                            "helo", "fed", "todo.1.txt", "luck"}) {
        EXPECT_THAT(result.err, HasSubstr(key));
    }
}

TEST_F(Play, NamesAWrongOptionAndWritesNothing) {
    shop.write("bare.toml", R"(name = "bare")");
    for (const auto& [options, cause] : {std::pair{"--zoom close", "use world, village or street"},
                                         {"--size 9x9", "--size"},
                                         {"--at noonish", "--at"},
                                         {"--select nobody", "nobody is called"},
                                         {"--weather hail", "it has rain, snow, sun"}}) {
        const Workshop::Result result = shop.run(std::string("play --screenshot shot.png ") + options);
        EXPECT_NE(result.status, 0);
        EXPECT_THAT(result.err, HasSubstr(cause));
    }
    EXPECT_THAT(shop.run("play bare.toml --screenshot bare.toml").err, HasSubstr("would overwrite"));
    EXPECT_THAT(shop.files(), ::testing::ElementsAre("bare.toml"));
}

} // namespace
} // namespace populace::testing
