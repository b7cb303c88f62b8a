// Staking, clearing and spreading.
#include "settling.hpp"

namespace populace::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;

tools::Setup huts(std::vector<std::string> settings = {}) { return manual_example("settling", 0, std::move(settings)); }
tools::Setup fire(std::vector<std::string> settings = {}) { return manual_example("settling", 1, std::move(settings)); }

TEST(Sites, EachSettlerStakesOneHutWhereItIsAllowedAndPreferredAndBuildsIt) {
    Town town(huts());
    town.run_for(2 * day);
    const std::vector<populace_place_info> all = places_of_kind(town, "hut");
    ASSERT_EQ(all.size(), 3U);
    for (const populace_place_info& hut : all) {
        EXPECT_NEAR(apart(hut.position, {0, 0, 0}), 25, 15.01);
        EXPECT_GT(apart(hut.position, {30, 0, 0}), 8);
        EXPECT_LT(apart(hut.position, {30, 0, 0}), 25) << "a random point would be further off";
        EXPECT_EQ(hut.built, 1);
        const auto is_close = [&hut](const populace_place_info& other) {
            return apart(hut.position, other.position) < 5;
        };
        EXPECT_EQ(std::ranges::count_if(all, is_close), 1);
    }
    ASSERT_EQ(town.all(POPULACE_STAKED).size(), 3U);
    for (const Happening& event : town.all(POPULACE_STAKED)) {
        EXPECT_EQ(event.name, "hut");
        EXPECT_EQ(town.place(town.person({event.person}).home).key, event.place);
    }
}

TEST(Sites, WhyTellsASiteThatIsNotWantedFromOneThatCannotBeFound) {
    for (const auto& [setting, reason] : {std::pair{"sites.hut.wanted=world.day > 5", "no such site is wanted"},
                                          {"sites.hut.when=site.to.well > 500", "no open ground that will do"}}) {
        Town town(huts({setting}));
        town.watch_everyone();
        town.run_for(hour);
        EXPECT_THAT(town.ruled_out("settlers#1", "choose_a_plot"), HasSubstr(reason));
        EXPECT_THAT(town.all(POPULACE_STAKED), IsEmpty());
    }
}

TEST(Sites, AnExplorerStakesOnlyGroundThatTheyHaveSeen) {
    const std::vector<std::string> far{"sites.hut.distance=[60, 90]", "roles.settler.explores=true"};
    Town blind(huts(far));
    blind.run_for(day);
    EXPECT_THAT(blind.all(POPULACE_STAKED), IsEmpty());
    Town keen(huts({far[0], far[1], "roles.settler.senses.sight=100"}));
    keen.run_for(day);
    EXPECT_EQ(keen.all(POPULACE_STAKED).size(), 3U);
}

TEST(Sites, APlayerStakesWhereTheyStandWhateverTheSiteAsks) {
    Town town(huts({"sites.hut.when=site.to.well > 500", "activities.mark={ for_players = true, stakes = 'hut' }"}));
    town.script("0 add_player person=settlers#1\n0 teleport person=settlers#1 position=-70,5");
    town.step(1);
    town.script("0 perform person=settlers#1 activity=mark");
    town.step(5);
    ASSERT_EQ(places_of_kind(town, "hut").size(), 1U);
    EXPECT_LT(apart(places_of_kind(town, "hut").front().position, {-70, 5, 0}), 1);
}

TEST(Sites, BuildingsKeepOffWallsAndOutOfReachAndShutNobodyIn) {
    std::string rows = "map.rows = [";
    for (int y = 0; y < 30; ++y) {
        rows += "'" + std::string(20, '.') + "#" + std::string(19, '.') + "',";
    }
    Town town(rows + R"(]
        places.camp.position = [15.5, 15.5]
        kinds.barn = { built = 0, footprint = [3, 3] }
        sites.barn = { distance = [0, 25], apart = 0, tries = 200 }
        activities.plan = { at = "camp", lasts = "10min", stakes = "barn" }
        activities.build = { at = "barn", lasts = "10min", builds = 1 }
        roles.any = {}
        people.ann.start = "camp")");
    town.run_for(4 * day);
    const std::vector<populace_place_info> barns = places_of_kind(town, "barn");
    EXPECT_GT(barns.size(), 8U);
    for (const populace_place_info& barn : barns) {
        EXPECT_EQ(barn.built, 1) << barn.key;
        EXPECT_LE(barn.footprint_high.x, 19) << barn.key;
        EXPECT_TRUE(town.route({15.5, 15.5, 0}, barn.position)) << barn.key;
    }
}

constexpr const char* seeding_wood = R"(
    vars.age = { of = "place", start = 0 }
    kinds = { tree.names = ["Oak", "Elm"], pond = {} }
    places.first = { kind = "tree", position = [0, 0] }
    sites = { pond.wanted = "world.day > 99", tree = { distance = [5, 15], size = 2 } }
    rules.grows = { at = "tree", every = "6h", set.age = "place.vars.age + 1" }
    rules.seeds = { at = "tree", when = "place.vars.age == 2", stakes = ["pond", "tree"] }
    rules.falls = { at = "tree", when = "place.vars.age == 4", clears = true }
    activities.climb = { at = "tree", lasts = "5h" }
    roles.any.explores = true
    people.ann.start = "first"
)";

TEST(Sites, RulesStakeTheFirstKindThatIsWantedAndANewPlaceStartsAfresh) {
    Town town(seeding_wood);
    town.run_for(5 * day);
    // Each tree seeds once, six hours after it appears, and falls twelve hours after that.
    EXPECT_NEAR(static_cast<double>(town.all(POPULACE_STAKED).size()), 19, 1);
    EXPECT_EQ(town.all(POPULACE_STAKED).size() - town.all(POPULACE_CLEARED).size() + 1, town.places().size());
    EXPECT_NEAR(static_cast<double>(town.places().size()), 3, 1);
    EXPECT_THAT(places_of_kind(town, "pond"), IsEmpty());
    for (const populace_place_info& tree : places_of_kind(town, "tree")) {
        EXPECT_THAT(std::string(tree.name), ::testing::AnyOf("Oak", "Elm"));
    }
}

TEST(Sites, SavesAndThreadsChangeNothing) {
    expect_one_outcome(huts(), 8 * hour, 10 * minute);
    expect_one_outcome(from_text(seeding_wood), 3 * day, 3 * hour);
    expect_one_outcome(fire(), 6 * hour, 25 * minute);
}

TEST(Sites, StakedHomesOutliveAChangeOfContent) {
    Town town(huts());
    town.run_for(day);
    const std::string home = town.place(town.person(town.find_person("settlers#2")).home).key;
    town.reload(huts({"sites.hut.tries=9"}));
    EXPECT_THAT(town.repairs(), IsEmpty());
    EXPECT_EQ(town.place(town.person(town.find_person("settlers#2")).home).key, home);
    town.run_for(day);
    EXPECT_EQ(places_of_kind(town, "hut").size(), 3U);
}

TEST(Spreading, ReachesNeighboursThatListTheVariableAndClearingRemovesThem) {
    Town town(fire({"places.rock={ position = [5, 0] }"}));
    town.run_to(at(10));
    EXPECT_EQ(town.value("elm", "burning"), 1);
    EXPECT_EQ(town.value("rock", "burning") + town.value("yew", "burning"), 0);
    town.run_to(at(12));
    ASSERT_EQ(places_of_kind(town, "tree").size(), 1U);
    EXPECT_STREQ(places_of_kind(town, "tree").front().key, "yew");
    ASSERT_EQ(town.all(POPULACE_CLEARED).size(), 3U);
    EXPECT_EQ(town.all(POPULACE_CLEARED).front().name, "tree");

    Town damp(fire({"rules.fire_spreads.spreads.burning=0"}));
    damp.run_to(at(12));
    EXPECT_EQ(damp.all(POPULACE_CLEARED).size(), 1U);
}

TEST(Spreading, AReactionWithinNoDistanceActsOnThePlaceThatRaisedTheStimulus) {
    Town town(R"(
        vars.burning = { of = "place", start = false }
        places = { hut.position = [0, 0], barn = { position = [20, 0], vars.burning = true } }
        stimuli.fire.range = 50
        rules.burns = { at = "barn", when = "place.vars.burning", every = "10min", emits = "fire" }
        activities.rest = {}
        activities.douse.reacts.to = "fire"
        activities.douse.priority = 5
        activities.douse.stages = [{ go = "stimulus", within = 0 }, { do = "pour", lasts = "5min", set.burning = false }]
        roles.any = {}
        people.ann.start = "hut")");
    town.run_for(hour);
    EXPECT_EQ(town.value("barn", "burning"), 0);
}

TEST(Clearing, AHomeLeavesItsPeopleWithoutOneAndTheyStakeAnother) {
    Town town(huts({"rules.flood={ at = 'hut', hours = 'day 2 03:00-03:05', clears = true }"}));
    town.run_for(3 * day);
    EXPECT_EQ(town.all(POPULACE_CLEARED).size(), 3U);
    EXPECT_EQ(town.all(POPULACE_STAKED).size(), 6U);
    EXPECT_EQ(town.leaks(), "");
}

TEST(Sites, ShowInTheLogAndTheDiary) {
    const Workshop shop;
    shop.write("huts.toml", huts().files.front().bytes);
    shop.write("fire.toml", fire().files.front().bytes);
    EXPECT_THAT(shop.run("run huts.toml --for 1d").out, HasSubstr("chose a site for a new hut"));
    ASSERT_EQ(shop.run("run fire.toml --for 1d --log log --log-only cleared").status, 0);
    EXPECT_THAT(shop.read("log"), HasSubstr(R"("kind":"tree","position":[15.00,0.00,0.00])"));
}

TEST(Sites, TheLogAndTheSummaryTellAClearedPlaceFromItsSuccessor) {
    const Workshop shop;
    shop.write("huts.toml", huts().files.front().bytes +
                                "[rules]\nflood = { at = 'hut', hours = 'day 2 03:00-03:05', clears = true }");
    EXPECT_THAT(shop.run("run huts.toml --for 3d --log log --log-only staked").out,
                HasSubstr("Cleared\n  hut: 3 times"));
    EXPECT_THAT(shop.read("log"), ::testing::AllOf(HasSubstr("hut#1"), HasSubstr("hut#4"), HasSubstr("hut#6")));
}

TEST(Sites, MistakesAreNamed) {
    const std::string world = "kinds.hut = {}\nplaces.hut.position = [0, 0]\nvars.wet = 0\n";
    for (const auto& [text, message] :
         {std::pair{"sites.hat = {}", R"(no entry in [kinds] called "hat")"},
          {"sites.hut.tries = 0", R"("tries" is )"},
          {"sites.hut.wanted = 'site.worn > 0'", "site. in a site's when and prefer"},
          {"sites.hut.prefer = 'site.to.well'", "site.to.well"},
          {"activities.a.stakes = 'hut'", R"(no entry in [sites] called "hut")"},
          {"sites.hut.when = 'self.female'\nrules.a = { at = 'hut', stakes = 'hut' }", "this rule has none"},
          {"rules.a.clears = true", R"("clears")"},
          {"rules.a = { at = 'hut', spreads.wet = 0.5 }", R"(give it of = "place")"},
          {"activities.a.claims = 'castle'", R"(no thing to claim called "castle")"},
          {"vars.hot = { of = 'place', start = 0 }\nrules.a = { at = 'hut', spreads.hot = 1 }",
           "no other place can catch it"},
          {"kinds.tent.residents = 0\nsites.tent = {}\nactivities.a = { stakes = 'tent', claims = 'home' }",
           "which holds nobody"},
          {"paths.pace = 3", R"("pace" is )"}}) {
        EXPECT_THAT(complaints(world + text), HasSubstr(message));
    }
}

} // namespace
} // namespace populace::testing
