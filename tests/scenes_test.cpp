#include "common/failure.hpp"
#include "common/worlds.hpp"
#include "support.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using tools::require;

tools::Setup stall(std::vector<std::string> settings = {}) { return manual_example("scenes", 0, std::move(settings)); }

std::optional<populace_scene> scene_at(const Town& town, const std::string& key) {
    auto scene = POPULACE_INIT(populace_scene);
    return populace_get_scene(town.world(), town.holder(key), &scene) == POPULACE_OK ? std::optional(scene)
                                                                                     : std::nullopt;
}

std::vector<std::string> tuples_at(const Town& town, const std::string& key) {
    const auto texts = tools::items_of<const char*>(scene_at(town, key).value().tuples);
    return {texts.begin(), texts.end()};
}

std::vector<std::string> actions_in(const Town& town) {
    std::vector<std::string> names;
    std::ranges::transform(town.all(POPULACE_ACTION_STARTED), std::back_inserter(names), &Happening::name);
    return names;
}

TEST(Scenes, TheManualsThreePartsAreCastAndTakeTheirTurns) {
    Town town(stall());
    EXPECT_EQ(town.warnings(), std::vector<std::string>{});
    town.observe({}, 30);
    require(populace_fill_scene(town.world()));
    town.step(10);
    EXPECT_THAT(tuples_at(town, "stall"),
                ::testing::IsSupersetOf(
                    {"trickster(sly)", "lookout(nipper)", "punter(marks#1)", "punter(marks#2)", "at(sly, table)"}));
    town.step(160);
    std::vector<std::string> game = actions_in(town);
    EXPECT_THAT(game, Contains("whistle"));
    std::erase_if(game, [](const std::string& name) { return name == "watch" || name == "whistle"; });
    ASSERT_GT(game.size(), 40U);
    for (std::size_t i = 0; i < game.size(); ++i) {
        ASSERT_EQ(game[i], (std::array{"shuffle", "guess", "reveal"}.at(i % 3))) << i;
    }
    std::uint64_t guesser = 0;
    for (const Happening& action : town.all(POPULACE_ACTION_STARTED)) {
        guesser = action.name == "guess" ? action.person : guesser;
        EXPECT_TRUE(action.name != "reveal" || action.partner == guesser);
        EXPECT_EQ(action.text.empty(), action.name != "guess");
    }
}

TEST(Scenes, ThatOnlyShowWaitToBeSeenButThoseWithDeedsGoOn) {
    Town show(stall());
    show.step(60);
    EXPECT_TRUE(actions_in(show).empty());
    EXPECT_FALSE(scene_at(show, "stall").value().playing);

    Town earnest(stall({"items.coin={}", "people.marks.items.coin=3", "scenes.stall.rules.guess.gives.coin=1",
                        "scenes.stall.rules.guess.when=items.coin > 0"}));
    earnest.step(170);
    EXPECT_EQ(earnest.has("sly", "coin"), 6);
    EXPECT_EQ(std::ranges::count(actions_in(earnest), "guess"), 6);
    EXPECT_EQ(earnest.leaks(), "");
}

TEST(Scenes, APartWaitsForThePartThatItNeedsAndLeavesWithIt) {
    Town town(stall({"activities.run_the_game.hours=06:10-06:11", "activities.run_the_game.lasts=10min",
                     "activities.try_their_luck.lasts=3h"}));
    town.run_to(at(6.1));
    EXPECT_EQ(scene_at(town, "stall").value().members.count, 1U);
    town.run_to(at(6.3));
    EXPECT_EQ(scene_at(town, "stall").value().members.count, 4U);
    town.run_to(at(6.5));
    EXPECT_EQ(scene_at(town, "stall").value().members.count, 1U);
    EXPECT_EQ(town.tally("try_their_luck").done, 2U);
}

class Cast : public ::testing::TestWithParam<const char*> {};

TEST_P(Cast, APartAndItsSlotAreFreeByTheNextStepAndNobodyAttendsToThinAir) {
    Town town(stall({"people.marks.count=3", "vars.ill={ of = 'person', start = false }",
                     "activities.faint={ priority = 5, interrupt = { when = 'vars.ill', only = true } }",
                     "roles.rogue.activities=faint"}));
    town.observe({}, 30);
    require(populace_fill_scene(town.world()));
    const populace_person first = town.find_person("marks#1");
    ASSERT_TRUE(town.step_until([&] {
        return scene_at(town, "stall") && std::ranges::count(tuples_at(town, "stall"), "guessed(marks#1)") > 0;
    }));
    EXPECT_EQ(town.taken("stall"), 2U);
    EXPECT_FALSE(scene_at(town, "marks#3"));
    town.script(fmt::format("0 {} person=marks#1", GetParam()));
    town.step(0.1);
    EXPECT_EQ(town.taken("stall"), 1U);
    EXPECT_THAT(tuples_at(town, "stall"), ::testing::Each(::testing::Not(HasSubstr("marks#1"))));
    town.step(0.9);
    for (const populace_body& body : town.bodies()) {
        EXPECT_NE(body.toward.value, first.value);
    }
    EXPECT_TRUE(town.step_until([&] { return scene_at(town, "marks#3").has_value(); }));
    EXPECT_EQ(town.leaks(), "");
}

INSTANTIATE_TEST_SUITE_P(Blows, Cast,
                         ::testing::Values("kill cause=fall", "remove_person", "set_var name=ill number=1",
                                           "give_order kind=hold"));

TEST(Scenes, EndWithTheirPlace) {
    Town town(stall());
    town.observe({}, 30);
    town.step(20);
    town.script("0 remove_place place=stall");
    town.step(0.1);
    EXPECT_EQ(town.all(POPULACE_SCENE_LEFT).size(), 4U);
    EXPECT_FALSE(scene_at(town, "sly"));
    town.step(60);
    EXPECT_EQ(town.leaks(), "");
}

TEST(Scenes, GoOnFromASaveInMidActionAndAreCastAgainAfterAChange) {
    tools::Setup setup = stall();
    Town town(setup);
    town.observe({}, 30);
    require(populace_fill_scene(town.world()));
    town.step(14.33);
    setup.save = {"save", town.save()};
    Town loaded(setup);
    EXPECT_EQ(tuples_at(loaded, "stall"), tuples_at(town, "stall"));
    town.log.clear();
    town.step(60);
    loaded.step(60);
    EXPECT_EQ(loaded.log, town.log);
    EXPECT_EQ(loaded.hash(), town.hash());

    setup.settings = {"scenes.stall.rules.shuffle.lasts=1s play"};
    Town changed(setup);
    changed.step(20);
    EXPECT_EQ(scene_at(changed, "stall").value().members.count, 4U);
    EXPECT_THAT(actions_in(changed), Contains("reveal"));
}

/// The city's own tables, with one waiter and so many guests.
Town terrace(int guests) {
    tools::Setup setup = from_text(fmt::format(R"(
        clock.start = "12:00"
        weather = {{ rain.chance = 0, snow.chance = 0 }}
        needs = {{ food = {{}}, fun = {{}}, company = {{}}, energy = {{}} }}
        kinds = {{ shop = {{}}, store = {{}}, park = {{}}, school = {{}}, service = {{}}, culture = {{}}, restaurant = {{}} }}
        places.tables = {{ kind = "terrace", position = [0, 0] }}
        cycles = {{ midday.value = 1, wet.value = 0 }}
        roles = {{ tourist.activities = [], waiter.activities = ["wait_tables"], pensioner = {{}}, student = {{}} }}
        people.waiter = {{ role = "waiter", start = "tables" }}
        people.guests = {{ role = "tourist", count = {}, start = "tables" }}
    )",
                                               guests),
                                   {"activities.take_a_table.lasts=1h", "scenes.terrace.rules.come_round.chance=0.05"});
    setup.files.push_back({"street.toml", source_file("worlds/city/street.toml")});
    return Town(setup);
}

TEST(Restaurant, TwoTalkAndListenAndOfThreeOneOrdersAndAllAreServed) {
    for (const int guests : {2, 3}) {
        Town town = terrace(guests);
        town.observe({}, 30);
        require(populace_fill_scene(town.world()));
        town.step(5);
        for (int guest = 1; guest <= guests; ++guest) {
            town.script(fmt::format("0 give_order kind=do person=guests#{} place=tables activity=take_a_table", guest));
        }
        town.sample(3, at(12.9), [&] {
            const std::vector<populace_body> bodies = town.bodies();
            ASSERT_LE(std::ranges::count_if(bodies,
                                            [](const populace_body& body) {
                                                return body.gesture != nullptr && body.gesture == std::string("talk");
                                            }),
                      1);
        });
        const std::vector<std::string> actions = actions_in(town);
        EXPECT_THAT(actions, ::testing::IsSupersetOf({"talk", "listen", "eat"}));
        EXPECT_EQ(std::ranges::count(actions, "order"), guests == 3 ? 1 : 0);
        EXPECT_EQ(std::ranges::count(actions, "serve"), guests);
    }
}

TEST(Village, PlaysDiceAndPutsOnAShow) {
    Town town(tools::Setup{tools::built_in_world("village")});
    town.script("0 set_weather weather=sun\n0 set_observer everyone=true");
    town.run_to(7 * day);
    EXPECT_THAT(actions_in(town), ::testing::IsSupersetOf({"throw", "cheer", "riddle", "answer", "bow", "clap"}));
}

TEST(Scenes, MistakesAreNamed) {
    const auto told = [](const char* setting) { return complaints(stall().files.front().bytes, {setting}); };
    EXPECT_THAT(told("scenes.stall.rules.whistle.if=shufled"), HasSubstr(R"(did you mean "shuffled")"));
    EXPECT_THAT(told("scenes.stall.rules.watch.part=puntr"), HasSubstr(R"(did you mean "punter")"));
    EXPECT_THAT(told("scenes.stall.rules.watch.with=?nobody"), HasSubstr("?nobody"));
    EXPECT_THAT(told("scenes.stall.rules.watch.add=seen"), HasSubstr("add lasts"));
    EXPECT_THAT(told("scenes.stall.rules.shuffle.go=tabel"), HasSubstr(R"(did you mean "table")"));
    EXPECT_THAT(told("scenes.stall.rules.shuffle.add=a(b, c, d, e)"), HasSubstr("terms"));
    EXPECT_THAT(told("scenes.other={ at = 'stall', parts.a = {} }"), HasSubstr("a place has one scene"));
}

} // namespace
} // namespace populace::testing
