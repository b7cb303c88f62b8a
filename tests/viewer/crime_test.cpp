// Stepping in as the world's player: talk, offers, gifts, trade, theft, pursuit and penalties, all by the keys.
#include "common/failure.hpp"
#include "desk.hpp"

#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr const char* market = R"toml(
clock = { start = "10:00", scale = 10 }
items = { coin.money = true, bread = { price = 10, user = { label = "loaf", plural = "loaves" } } }
factions.town_folk = { members = ["baker", "guard"], at = "bread_stall" }
vars.lonely = false
households = {}
deaths.buried_after = "10min"

[places]
bread_stall = { position = [0, 0], items.bread = 50 }
gate.position = [25, 0]
cottage.position = [0, 40]

[stimuli]
gift.range = 4
theft = { sense = "sight", wanted = "1d", standing = -40 }
hue_and_cry = { range = 50, accuses = "theft" }

[lines]
hello = { topic = "hello", say = "Good day, {partner}." }
never = { topic = "any_news", when = "vars.lonely", say = "None." }
where = { topic = "where_is", say = "Try {subject.place}." }

[activities]
give = { for_players = true, with = true, gives.coin = 5, emits = "gift", user = { key = "G", label = "give alms" } }
pilfer = { for_players = true, takes.bread = 2, emits = "theft", user.key = "X" }
buy_bread = { for_players = true, buys.bread = 1, user.key = "B" }
mind_the_stall = { at = "bread_stall", lasts = "8h" }
keep_the_gate = { at = "gate", lasts = "8h" }
thank = { reacts = { to = "gift", when = "stimulus.victim" }, priority = 1, lasts = "2s play", say = "For me?" }
cry_out = { reacts = { to = "theft" }, priority = 1, lasts = "1s play", say = "Thief!", emits = "hue_and_cry" }

[activities.share_a_joke]
among = "players"
priority = 1
interrupt = { when = "vars.lonely", only = true, again_after = "1h" }
stages = [{ pick = "partner" }, { do = "talk", lasts = "3s play", say = "Knock, knock." }]

[activities.arrest]
reacts = { to = ["theft", "hue_and_cry"], when = "partner.wanted" }
priority = 2
stages = [
  { go = "source", pace = 3, lasts = "40s play" },
  { do = "fine", lasts = "2s play", restores = true, fines = 15, jails = { at = "gate", lasts = "if(partner.items.coin < 15, 10min, 0s)" } },
]

[roles.anyone]
activities = []
senses.angle = 360

[people]
baker = { start = "bread_stall", home = "cottage", family = "reed", age = 40, activities = ["mind_the_stall", "cry_out", "thank", "share_a_joke"] }
guard = { name = "Hal Reed", start = "gate", home = "cottage", family = "reed", age = 41, activities = ["keep_the_gate", "arrest"] }
player = { name = "Robin", count = 0, start = "bread_stall", items.coin = 30, user.asks = ["hello", "any_news", "where_is"] }
)toml";

class AtTheMarket : public ::testing::Test {
protected:
    AtTheMarket() {
        desk.wait(1);
        desk.press(SDL_SCANCODE_RETURN);
        desk.wait(2);
    }

    std::string folder() const {
        shop.write("world.toml", market);
        return shop.path("");
    }
    populace_person_info own() const { return desk.world().person(desk.app.player.person()); }
    populace_point where() const { return desk.world().position(desk.app.player.person()); }
    std::int32_t has(const char* item) const {
        return desk.world()
            .items({desk.app.player.person(), {}})
            .at(position_among(desk.world().names(POPULACE_ITEMS), item));
    }
    std::vector<std::string> replies() {
        std::vector<std::string> texts;
        std::ranges::transform(desk.app.player.conversation.replies(), std::back_inserter(texts), &viewer::Reply::text);
        return texts;
    }
    std::vector<std::string> notices() const {
        std::vector<std::string> texts;
        std::ranges::transform(desk.app.session.notices.all(), std::back_inserter(texts), &viewer::Notice::text);
        return texts;
    }
    std::string bubble_of_baker() const {
        const viewer::Bubble* bubble = desk.app.session.bubble_of(baker);
        return bubble != nullptr ? bubble->text : "";
    }
    std::size_t orders_of_baker() const {
        populace_array orders{};
        tools::require(populace_get_orders(desk.world().world(), baker, &orders));
        return orders.count;
    }
    bool wait_until(const std::function<bool()>& done) {
        for (int turn = 0; turn < 400 && !done(); ++turn) {
            desk.wait(0.25);
        }
        return done();
    }
    void have_the_baker_offer() {
        tools::require(populace_set_var(desk.world().world(), {}, "lonely", 1, nullptr));
        ASSERT_TRUE(wait_until([this] { return !replies().empty(); }));
    }

    Workshop shop;
    Desk desk{folder(), shop.path("quick.save")};
    populace_person baker = desk.world().find_person("baker");
};

TEST_F(AtTheMarket, EnterStepsInAsThePlayerWhoIsTheSameOneAfterLettingGo) {
    EXPECT_STREQ(own().name, "Robin");
    const populace_person first = desk.app.player.person();
    desk.press(SDL_SCANCODE_ESCAPE);
    EXPECT_EQ(desk.app.player.person().value, 0U);
    desk.press(SDL_SCANCODE_ESCAPE);
    desk.press(SDL_SCANCODE_RETURN);
    EXPECT_EQ(desk.app.player.person().value, first.value);
    EXPECT_THAT(desk.app.session.remarks, ::testing::IsEmpty());
}

TEST_F(AtTheMarket, ATalkOffersTheTopicsOutlastsALoadAndEndsWhenThePlayerWalksOff) {
    desk.press(SDL_SCANCODE_T);
    EXPECT_THAT(replies(), ElementsAre("Hello", "Any news?", "Where is\u2026?", "Goodbye"));
    desk.press(SDL_SCANCODE_1);
    EXPECT_EQ(bubble_of_baker(), "Good day, Robin.");
    EXPECT_THAT(desk.app.player.conversation.prompt(), HasSubstr("Good day, Robin."));
    desk.press(SDL_SCANCODE_2);
    EXPECT_EQ(desk.app.player.conversation.prompt(), "You get no answer.");
    desk.press(SDL_SCANCODE_3);
    EXPECT_THAT(replies(), ElementsAre("Where is Hal Reed?", "Never mind"));
    desk.press(SDL_SCANCODE_1);
    EXPECT_THAT(bubble_of_baker(), ::testing::MatchesRegex("Try .*gate."));
    desk.press(SDL_SCANCODE_F5);
    desk.press(SDL_SCANCODE_F9);
    desk.wait(5);
    EXPECT_EQ(desk.app.player.conversation.partner().value, baker.value);
    EXPECT_EQ(orders_of_baker(), 1U);
    desk.press(SDL_SCANCODE_A, 4);
    EXPECT_THAT(replies(), ::testing::IsEmpty());
    EXPECT_EQ(orders_of_baker(), 0U);
}

TEST_F(AtTheMarket, AnOfferThatIsAcceptedGoesOn) {
    have_the_baker_offer();
    EXPECT_EQ(desk.app.player.conversation.prompt(), "Baker would like your company: share a joke.");
    EXPECT_THAT(replies(), ElementsAre("Accept", "Decline"));
    desk.press(SDL_SCANCODE_1);
    desk.wait(0.5);
    EXPECT_EQ(bubble_of_baker(), "Knock, knock.");
}

TEST_F(AtTheMarket, AnOfferThatIsDeclinedDoesNot) {
    have_the_baker_offer();
    desk.press(SDL_SCANCODE_2);
    desk.wait(0.5);
    EXPECT_EQ(bubble_of_baker(), "");
    EXPECT_THAT(replies(), ::testing::IsEmpty());
}

TEST_F(AtTheMarket, AGiftIsThankedForAndNeedsSomeoneNear) {
    desk.press(SDL_SCANCODE_G);
    desk.wait(0.5);
    EXPECT_EQ(has("coin"), 25);
    EXPECT_THAT(notices(), ElementsAre("You gave 5 coins to Baker."));
    EXPECT_EQ(bubble_of_baker(), "For me?");
    desk.press(SDL_SCANCODE_A, 4);
    desk.press(SDL_SCANCODE_G);
    EXPECT_EQ(desk.app.session.notice, "There is nobody near enough for that.");
    desk.press(SDL_SCANCODE_B);
    EXPECT_EQ(desk.app.session.notice, "You cannot buy bread just now.");
}

TEST_F(AtTheMarket, AThiefIsChasedAndFinedAndThenPaysMore) {
    EXPECT_EQ(desk.app.player.prices_here(desk.app.scene().chart()), "Prices at the bread stall: loaf 10");
    desk.press(SDL_SCANCODE_X);
    desk.wait(0.3);
    EXPECT_THAT(notices(), ElementsAre("You took 2 loaves from the bread stall.", "You were seen."));
    EXPECT_EQ(bubble_of_baker(), "Thief!");
    EXPECT_TRUE(own().wanted);
    desk.press(SDL_SCANCODE_A, 4);
    ASSERT_TRUE(wait_until([this] { return !own().wanted; }));
    EXPECT_LT(apart(where(), desk.world().position(desk.world().find_person("guard"))), 2.5);
    EXPECT_THAT(notices(), ::testing::IsSupersetOf({"Hal Reed took 2 loaves from you.", "Hal Reed fined you 15."}));
    EXPECT_THAT(notices(), ::testing::Not(Contains(HasSubstr("coins"))));
    EXPECT_EQ(std::pair(has("coin"), has("bread")), std::pair(15, 0));
    desk.press(SDL_SCANCODE_D, 4);
    EXPECT_THAT(desk.app.player.prices_here(desk.app.scene().chart()), HasSubstr("loaf 14"));
    desk.press(SDL_SCANCODE_B);
    EXPECT_THAT(notices(), Contains("You bought 1 loaf for 14."));
    EXPECT_EQ(leaks_in(desk.world()), "");
}

TEST_F(AtTheMarket, AThiefWhoCannotPayIsJailedAndTheKeysDoNotFreeThem) {
    desk.press(SDL_SCANCODE_B);
    desk.press(SDL_SCANCODE_B);
    desk.press(SDL_SCANCODE_X);
    ASSERT_TRUE(wait_until([this] { return own().jailed; }));
    EXPECT_THAT(notices(), Contains("Hal Reed fined you 15. You could pay 10."));
    EXPECT_THAT(notices(), Contains(HasSubstr("You are held at the gate until 10:1")));
    desk.press(SDL_SCANCODE_E);
    desk.press(SDL_SCANCODE_A, 30);
    EXPECT_TRUE(own().jailed);
    EXPECT_GT(where().x, 20);
    ASSERT_TRUE(wait_until([this] { return !own().jailed; }));
    EXPECT_THAT(notices(), Contains("You are free to go."));
    const populace_point freed = where();
    desk.press(SDL_SCANCODE_A, 2);
    EXPECT_LT(where().x, freed.x - 2);
}

TEST_F(AtTheMarket, ADeathEndsTheTalkAndTheBurialIsNoticed) {
    desk.press(SDL_SCANCODE_T);
    tools::require(populace_kill(desk.world().world(), baker, nullptr));
    desk.wait(0.5);
    EXPECT_THAT(replies(), ::testing::IsEmpty());
    ASSERT_TRUE(wait_until([this] { return !notices().empty(); }));
    EXPECT_THAT(notices(), ElementsAre("Baker has been buried."));
}

} // namespace
} // namespace populace::testing
