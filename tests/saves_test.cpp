// Saves that are damaged, that are old, or whose content has changed since; and hot reload, which is the same.
#include "common/failure.hpp"
#include "common/worlds.hpp"
#include "support.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using tools::require;

tools::Setup fixture() { return from_text(source_file("tests/saves/world.toml")); }

std::string repairs_of(const Town& town) { return fmt::format("{}", fmt::join(town.repairs(), "\n")); }

TEST(Saves, OfEachFormatOpenWhole) {
    tools::Setup setup = fixture();
    setup.save = {"format-1.save", source_file("tests/saves/format-1.save")};
    // With a setting it is read by name, as it will be by any other version of the library.
    for (const std::vector<std::string>& settings : {std::vector<std::string>{}, {"credit=changed"}}) {
        setup.settings = settings;
        Town town(setup);
        EXPECT_EQ(repairs_of(town), "");
        EXPECT_EQ(town.time(), day + at(11) + (13 * minute));
        EXPECT_EQ(town.value("", "loaves"), 36);
        EXPECT_EQ(town.has("bakery", "grain"), 37);
        EXPECT_EQ(town.doing("ann"), "bake");
        EXPECT_STREQ(town.var(town.holder("lodgers#3"), "mood")->word, "glad");
        town.run_to(day + at(16));
        EXPECT_EQ(town.value("", "loaves"), 48);
        EXPECT_TRUE(town.all(POPULACE_STORY).empty());
        EXPECT_EQ(town.leaks(), "");
    }
}

TEST(Saves, CutOrFlippedAtAnyByteAreRefusedAndLeaveTheWorldAsItWas) {
    tools::Setup setup = fixture();
    Town town(setup);
    const std::string whole = town.save();
    town.run_for(hour);
    const std::uint64_t hash = town.hash();
    for (std::size_t at = 0; at < whole.size(); ++at) {
        setup.save = {"cut", whole.substr(0, at)};
        ASSERT_THROW(town.reload(setup), tools::Failure) << at;
        setup.save = {"flipped", whole};
        setup.save->bytes[at] = static_cast<char>(whole[at] ^ (1 << (at % 8)));
        ASSERT_THROW(town.reload(setup), tools::Failure) << at;
    }
    EXPECT_EQ(town.hash(), hash);
    setup.save = {"whole", whole};
    town.reload(setup);
    EXPECT_EQ(town.time(), at(6));
}

TEST(Saves, BringTheirSeedAndPopulationAndRefuseAnotherWorld) {
    tools::Setup setup = fixture();
    setup.seed = 9;
    setup.people = 20;
    const Town saved(setup);

    tools::Setup again = fixture();
    again.save = {"save", saved.save()};
    EXPECT_EQ(Town(again).hash(), saved.hash());
    const auto load = [&again] { const Town town(again); };
    again.seed = 1;
    EXPECT_THAT(load, ThrowsMessage<tools::Failure>(HasSubstr("seed 9")));
    again.seed.reset();
    again.files = tools::built_in_world("village");
    EXPECT_THAT(load, ThrowsMessage<tools::Failure>(HasSubstr("nobody in this save")));
}

constexpr const char* old_content = R"(
    needs.rest = { start = 0, drift = -0.1 }
    items = { log = {}, plank = {}, junk = {} }
    vars.luck = { of = "person", start = 0 }
    activities.saw = { at = "mill", lasts = "2h", uses.log = 2, makes.plank = 1, set.luck = 7 }
    activities.sit = { at = "bench", lasts = "5h" }
    activities.hum = { lasts = "5h", uses.log = 1 }
    places = { bench = { position = [10, 0], slots = 1, items.log = 4 }, mill.position = [20, 0], well.position = [5, 5] }
    roles.any.activities = []
    people.bob = { activities = "saw", items = { log = 9, junk = 1 } }
    people.cat = { activities = "sit" }
    people.dan = { activities = "hum", items.log = 3 }
    people.eve = { activities = "hum", items.log = 3 }
)";

// Things are added in front, renamed and deleted.
constexpr const char* after = R"(
    needs = { awe.start = 0.25, vigour = { start = 0, drift = -0.1, renamed_from = "rest" } }
    items = { axe = {}, log = {}, plank = {}, timber.renamed_from = "junk" }
    vars.luck = { of = "person", start = 0 }
    activities.amble = { at = "well" }
    activities.cut = { renamed_from = "saw", at = "mill", lasts = "2h", uses.log = 2, makes.plank = 1, set.luck = 7 }
    places = { arch.position = [0, 9], mill.position = [20, 0], well.position = [5, 5] }
    roles.any.activities = []
    people.abe = { activities = "amble", items.log = 10 }
    people.robert = { renamed_from = "bob", activities = "cut" }
    people.cat = { activities = "amble" }
    people.dan = { activities = "amble" }
)";

TEST(Saves, LoadIntoChangedContentKeepingIdentitiesAndReportingEachRepair) {
    Town old(old_content);
    old.run_to(at(9));
    tools::Setup setup = from_text(after);
    setup.save = {"save", old.save()};
    Town town(setup);

    EXPECT_EQ(repairs_of(town), R"(the need "rest" is now "vigour"
the item "junk" is now "timber"
the activity "hum" has gone
the activity "saw" is now "cut"
the activity "sit" has gone
the entry of people "bob" is now "robert"
the entry of people "eve" has gone
the place "bench" has gone
the entry of people "abe" is new
7 of the goods of kind "log" are lost, as their holder has gone
1 of the people could not go on with "hum", and choose again
1 of the people could not go on with "sit", and choose again)");
    EXPECT_EQ(town.find_person("robert").value, old.find_person("bob").value);
    EXPECT_EQ(town.find_person("abe").value, 5U);
    EXPECT_EQ(town.holder("mill").place.value, old.holder("mill").place.value);
    auto info = POPULACE_INIT(populace_person_info);
    EXPECT_EQ(populace_get_person(town.world(), old.find_person("eve"), &info), POPULACE_NOT_FOUND);

    EXPECT_NEAR(town.need("robert", "vigour").level, -0.3, 1e-6);
    EXPECT_EQ(town.need("robert", "awe").level, 0.25);
    EXPECT_EQ(town.value("robert", "luck"), 7);
    EXPECT_EQ(town.has("robert", "timber"), 1);
    EXPECT_EQ(town.has("dan", "log"), 3);
    EXPECT_EQ(town.account("log").lost, 4 + 3);
    EXPECT_EQ(apart(town.position(town.find_person("cat")), {10, 0, 0}), 0);
    EXPECT_EQ(town.stack(town.find_person("robert")).back().ends, old.stack(old.find_person("bob")).back().ends);
    EXPECT_EQ(town.leaks(), "");

    town.run_to(at(10.5));
    EXPECT_EQ(town.doing("cat"), "amble");
    EXPECT_EQ(town.has("robert", "plank"), 2);
    EXPECT_EQ(town.has("robert", "log"), 3);

    // The new numbers are saved in their turn, and those of the gone are not given out again.
    setup.save = {"save", town.save()};
    EXPECT_EQ(Town(setup).hash(), town.hash());
    setup.settings = {"people.abe.count=2"};
    EXPECT_EQ(Town(setup).find_person("abe#2").value, 6U);
}

TEST(Saves, LetTwoSwapNamesAndRenameOnlyOnce) {
    Town town(old_content);
    const populace_person bob = town.find_person("bob");
    for (const char* name : {"name=First", "name=Second"}) {
        town.reload(from_text(old_content, {"people.bob.renamed_from=cat", "people.cat.renamed_from=bob", name}));
        EXPECT_EQ(town.find_person("cat").value, bob.value);
        EXPECT_EQ(town.has("cat", "log"), 9);
    }
}

TEST(Saves, TellTheirRepairsOnTheCommandLine) {
    const Workshop shop;
    shop.write("before.toml", old_content);
    shop.write("after.toml", after);
    ASSERT_EQ(shop.run("run before.toml --for 3h --save s").status, 0);
    const Workshop::Result result = shop.run("run after.toml --load s --json");
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.err, HasSubstr("s: repaired: the place \"bench\" has gone\n"));
}

TEST(Reload, KeepsListenersAndWithErrorsChangesNothing) {
    tools::Simulation town(from_text(old_content));
    const populace_person dan = town.find_person("dan");
    require(populace_listen(town.world(), POPULACE_ACTIVITY_STARTED, dan, false));
    require(populace_watch(town.world(), dan, true));
    require(populace_skip(town.world(), hour));
    const std::uint64_t hash = town.hash();
    EXPECT_THAT([&] { town.reload(from_text(after, {"activities.amble.at=wel"})); },
                ThrowsMessage<tools::Failure>(AllOf(HasSubstr("wel"), HasSubstr("did you mean"))));
    town.reload(from_text(old_content));
    EXPECT_EQ(town.hash(), hash);

    town.reload(from_text(after));
    require(populace_skip(town.world(), minute));
    ASSERT_EQ(town.events().size(), 1U);
    EXPECT_EQ(town.events()[0].person.value, dan.value);
    EXPECT_EQ(town.explain(dan, 0).cause, POPULACE_DRAWN);
}

/// Everyone but those in a scene goes on from where they are, and ends when they would have.
void expect_undisturbed(const Town& old, const Town& town) {
    for (const populace_person id : old.people()) {
        const std::vector<populace_frame> was = old.stack(id);
        const std::vector<populace_frame> now = town.stack(id);
        ASSERT_LT(apart(old.position(id), town.position(id)), 0.1) << old.person(id).key << " at " << old.time();
        ASSERT_EQ(old.needs(id)[0].level, town.needs(id)[0].level);
        const std::string activity = old.doing(old.person(id).key);
        if (!was.empty() && activity != "chat" && activity != "family_talk") {
            ASSERT_EQ(now.size(), was.size()) << old.person(id).key << " at " << activity;
            ASSERT_EQ(now.back().activity, was.back().activity);
        }
    }
}

TEST(Reload, OfAChangeThatTouchesNobodyDisturbsNobody) {
    const tools::Setup setup{tools::built_in_world("village")};
    Town old(setup);
    old.sample(107 * minute, 8 * day, [&] {
        tools::Setup changed = setup;
        changed.settings = {"name=Changed"};
        changed.save = {"save", old.save()};
        const Town town(changed);
        expect_undisturbed(old, town);
        ASSERT_EQ(town.leaks(), "");
        ASSERT_EQ(town.account("coin").start, old.account("coin").start);
        ASSERT_EQ(town.is_open("market"), old.is_open("market"));
    });
}

} // namespace
} // namespace populace::testing
