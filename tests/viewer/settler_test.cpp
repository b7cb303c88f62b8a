#include "common/failure.hpp"
#include "common/wrapper.hpp"
#include "desk.hpp"

#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::Contains;
using ::testing::Field;
using ::testing::HasSubstr;

/// A desk at which the entry `player` has been taken over.
class SettlerDesk : public Desk {
public:
    explicit SettlerDesk(const std::string& name) : Desk(name) {
        press(SDL_SCANCODE_RETURN);
        wait(0.5);
    }

    populace_person own() const { return app.player.person(); }
    std::int32_t has(const char* item) const {
        return world().items({own(), {}}).at(position_among(world().names(POPULACE_ITEMS), item));
    }
    std::string told_after(SDL_Scancode key) {
        press(key);
        return app.session.notice;
    }
    std::string first_reply() { return app.player.conversation.replies().at(0).text; }

    /// Sends the player to a place at a high speed, and lets them walk on from there with the keys.
    void go_to(populace_place place) {
        app.player.send(-1, place);
        app.session.speed = 16;
        for (int tries = 0; tries < 200 && (tries < 2 || world().person(own()).walking); ++tries) {
            wait(0.2);
        }
        app.session.speed = 1;
        step_up_to(world().place(place).position);
    }

    void step_up_to(populace_point point) {
        for (int steps = 0; steps < 100 && apart(world().position(own()), point) > 0.8; ++steps) {
            const viewer::Vec way = on_screen(point) - on_screen(world().position(own()));
            const SDL_Scancode across = way.x > 0 ? SDL_SCANCODE_D : SDL_SCANCODE_A;
            const SDL_Scancode down = way.y > 0 ? SDL_SCANCODE_S : SDL_SCANCODE_W;
            press(std::abs(way.x) > std::abs(way.y) ? across : down, 0.3);
        }
    }

    /// Gathers at the nearest groves until the player has that much.
    void gather_wood(std::int32_t wanted) {
        const std::size_t wood = position_among(world().names(POPULACE_ITEMS), "wood");
        for (int groves = 0; groves < 10 && has("wood") < wanted; ++groves) {
            go_to(std::ranges::min(world().places(), {}, [&](populace_place place) {
                return std::pair(world().items({{}, place})[wood] < 4,
                                 apart(world().place(place).position, world().position(own())));
            }));
            for (int presses = 0; presses < 5 && has("wood") < wanted; ++presses) {
                press(SDL_SCANCODE_G);
            }
        }
    }
};

auto has_notice(const std::string& words) { return Contains(Field(&viewer::Notice::text, HasSubstr(words))); }

TEST(Settler, GoesFromNothingToAHouseAndATradeAndIsToldWhatEachStepNeeds) {
    SettlerDesk desk("frontier");
    const tools::Simulation& world = desk.world();
    ASSERT_THAT(world.items({desk.own(), {}}), ::testing::Each(0));
    EXPECT_THAT(desk.told_after(SDL_SCANCODE_G), HasSubstr("Stand at a grove"));
    EXPECT_THAT(desk.told_after(SDL_SCANCODE_B), HasSubstr("Stand at the flag of a plot"));

    desk.press(SDL_SCANCODE_S, 5);
    desk.press(SDL_SCANCODE_P);
    desk.wait(1);
    const populace_place home = world.person(desk.own()).home;
    ASSERT_NE(home.value, 0);
    EXPECT_LT(apart(world.place(home).position, world.position(desk.own())), 14);
    EXPECT_THAT(desk.app.session.notices.all(), has_notice("You staked out the house"));
    EXPECT_THAT(desk.told_after(SDL_SCANCODE_P), HasSubstr("a plot already"));
    desk.step_up_to(world.place(home).position);
    EXPECT_EQ(desk.told_after(SDL_SCANCODE_B), "To build you need 3 wood.");

    for (const int batches : {3, 2}) {
        EXPECT_TRUE(desk.app.scene().chart().site_of(home)->unbuilt);
        desk.gather_wood((3 * batches) + 4);
        desk.go_to(home);
        for (int batch = 0; batch < batches; ++batch) {
            desk.press(SDL_SCANCODE_B);
        }
        EXPECT_EQ(desk.app.player.progress_of_home(), batches == 3 ? "Your home is 60% built." : "");
    }
    EXPECT_FALSE(desk.app.scene().chart().site_of(home)->unbuilt);
    EXPECT_THAT(desk.app.session.notices.all(), has_notice("The house is finished"));

    desk.press(SDL_SCANCODE_S, 1.5);
    populace_point beside = world.position(desk.own());
    beside.x += 1;
    tools::require(world->teleport(world.find_person("settlers#1"), beside, "outdoors"));
    desk.wait(0.1);
    desk.press(SDL_SCANCODE_T);
    ASSERT_EQ(desk.first_reply(), "Trade");
    desk.press(SDL_SCANCODE_1);
    desk.press(SDL_SCANCODE_2);
    ASSERT_EQ(desk.first_reply(), "Offer 1 wood for 1 gold");
    for (int offers = 0; offers < 2 && desk.has("gold") == 0; ++offers) {
        desk.press(SDL_SCANCODE_1);
    }
    EXPECT_EQ(desk.has("gold"), 1);
    EXPECT_LT(desk.has("wood"), 4);
}

constexpr const char* trading_post = R"(
items = { gold.money = true, fur = {} }
places.post.position = [0, 0]
activities.wait = { at = "post", lasts = "8h" }

[roles.trapper]
wants.margin = 0.1
wants.items = { fur = { worth = 3, plenty = 1000 }, gold = { worth = 1, plenty = 1000 } }

[people]
trapper = { role = "trapper", start = "post", items.fur = 5 }
player = { role = "trapper", count = 0, start = "post", items.gold = 6, user.trades = ["fur", "gold"] }
)";

TEST(Settler, IsShownTheCounterOfferAndMayAgreeToItAndIsToldWhenNoPriceWillDo) {
    const Workshop shop;
    shop.write("post.toml", trading_post);
    SettlerDesk desk(shop.path("post.toml"));
    const viewer::Conversation& talk = desk.app.player.conversation;
    desk.press(SDL_SCANCODE_T);
    desk.press(SDL_SCANCODE_1);
    EXPECT_EQ(talk.prompt(), "They have 5 fur.");
    ASSERT_EQ(desk.first_reply(), "Offer 1 gold for 1 fur");

    desk.press(SDL_SCANCODE_1);
    EXPECT_THAT(talk.prompt(), HasSubstr("They want 4 gold for 1 fur."));
    EXPECT_EQ(desk.first_reply(), "Agree to 4 gold for 1 fur");
    EXPECT_EQ(desk.has("fur"), 0);

    desk.press(SDL_SCANCODE_1);
    EXPECT_EQ(std::pair(desk.has("fur"), desk.has("gold")), std::pair(1, 2));
    EXPECT_THAT(desk.app.session.notices.all(),
                ::testing::ElementsAre(Field(&viewer::Notice::text, "You traded 4 gold for 1 fur.")));

    desk.press(SDL_SCANCODE_1);
    EXPECT_THAT(talk.prompt(), HasSubstr("You do not have 4 gold."));
    desk.press(SDL_SCANCODE_7);
    desk.press(SDL_SCANCODE_7);
    desk.press(SDL_SCANCODE_1);
    EXPECT_THAT(talk.prompt(), HasSubstr("No deal, even for all your gold."));
    EXPECT_EQ(desk.has("fur"), 1);
}

TEST(Settler, IsToldOfAnOfferAndMayAgreeToIt) {
    const Workshop shop;
    shop.write("post.toml", std::string(trading_post) + R"(
        [activities.sell]
        among = "players"
        lasts = "1s play"
        per_day = [0, 1]
        bargains = { for.gold = 5, with = "fur" }
        priority = 1
        interrupt.when = true)");
    SettlerDesk desk(shop.path("post.toml"));
    for (int waits = 0; waits < 300 && desk.app.session.notices.all().empty(); ++waits) {
        desk.wait(1);
    }
    ASSERT_THAT(desk.app.session.notices.all(), has_notice("offers you 1 fur for 5 gold"));
    desk.press(SDL_SCANCODE_T);
    desk.press(SDL_SCANCODE_1);
    ASSERT_EQ(desk.first_reply(), "Agree to 5 gold for 1 fur");
    desk.press(SDL_SCANCODE_1);
    EXPECT_EQ(std::pair(desk.has("fur"), desk.has("gold")), std::pair(1, 1));
}

} // namespace
} // namespace populace::testing
