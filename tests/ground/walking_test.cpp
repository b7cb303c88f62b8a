// Bodies among walls, corners, slopes and each other.
#include "common/wrapper.hpp"
#include "support.hpp"

#include <cmath>
#include <fmt/format.h>
#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using tools::require;

/// A world in which everyone has a body.
class Stage : public Town {
public:
    explicit Stage(const std::string& text, std::vector<std::string> settings = {})
        : Town(text + "\n[roles.local]\n", std::move(settings)) {
        observe(place(places().front()).position, 400);
        require(populace_fill_scene(world()));
    }

    /// Shows each body to `look` after each frame.
    void play(double seconds, const std::function<void(const populace_body&)>& look = {}, double frame = 0.1) {
        for (int frames = 0; frames < std::lround(seconds / frame); ++frames) {
            step(frame);
            for (const populace_body& body : look ? bodies() : std::vector<populace_body>{}) {
                look(body);
            }
        }
    }
    std::size_t failures() const {
        return static_cast<std::size_t>(
            std::ranges::count(all(POPULACE_ACTIVITY_ENDED), POPULACE_FAILED, &Happening::outcome));
    }
    /// Returns the seconds of play until the person stands at the place, or 1000 if they never do.
    double seconds_to(const std::string& who, const std::string& place_key) {
        return step_until([&] { return is_at(who, place_key); }) ? environment().play_time : 1000;
    }
};

/// Returns `map.rows` with a wall down the middle that is open in those rows.
std::string walled(std::size_t columns, std::size_t rows, const std::vector<std::size_t>& gaps) {
    std::string text = "map.rows = [";
    for (std::size_t row = 0; row < rows; ++row) {
        text += fmt::format(R"("{0}{1}{0}",)", std::string(columns / 2, '.'),
                            std::ranges::count(gaps, row) > 0 ? '.' : '#');
    }
    return text + "]\n";
}

TEST(Walking, LeavesTheLaneByTheirOwnSpotInAPlace) {
    Stage town(R"(lanes.street.points = [[-10, 0], [60, 0]]
        places = { gate.position = [-10, 0], market.bounds = [20, -3, 60, 3] }
        activities.browse = { at = "market", lasts = "5h" }
        people.folk = { count = 10, start = "gate" })");
    std::map<std::uint64_t, float> furthest;
    town.play(90, [&](const populace_body& body) {
        furthest[body.person.value] = std::max(furthest[body.person.value], body.position.x);
    });
    for (const populace_body& body : town.bodies()) {
        EXPECT_GT(body.position.x, 19);
        EXPECT_LT(furthest[body.person.value] - body.position.x, 1);
    }
}

TEST(Walking, WorksAsFarOutAsCoordinatesMayGo) {
    for (const double far : {586'500.0, -999'900.0}) {
        Stage town(fmt::format(R"(places = {{ camp.position = [{0}, {0}], well.position = [{1}, {2}] }}
            activities.fetch = {{ at = "well", lasts = "5h" }}
            people.ann.start = "camp")",
                               far, far + 40, far + 10));
        EXPECT_NEAR(town.seconds_to("ann", "well"), 31, 1.5) << far;
    }
}

TEST(Walking, OneBacksOutOfANarrowWayAndBothArrive) {
    for (const double cell : {0.6, 0.7, 0.8}) {
        for (int seed = 1; seed <= 10; ++seed) {
            Stage town(fmt::format(R"(seed = {1}
                map.cell = {0}
                map.rows = [".....##########.....", ".....##########.....", "....................", ".....##########.....", ".....##########....."]
                places = {{ west.position = [1.2, 1.75], east.position = [{2}, 1.75] }}
                activities = {{ east = {{ at = "east", lasts = "5h" }}, west = {{ at = "west", lasts = "5h" }} }}
                people.ann = {{ start = "west", without = "west" }}
                people.bob = {{ start = "east", without = "east" }})",
                                   cell, seed, 18.5 * cell));
            town.play(30);
            EXPECT_TRUE(town.is_at("ann", "east") && town.is_at("bob", "west")) << cell << " " << seed;
            EXPECT_EQ(town.failures(), 0U);
        }
    }
}

TEST(Walking, HeedsADoorThatIsLockedOnTheWay) {
    for (const bool seen : {true, false}) {
        Stage town(R"(areas.vault = {}
            doors.vault = { to = "vault", position = [30, 0] }
            places = { street.position = [0, 0], chest = { area = "vault", position = [35, 0] } }
            activities.visit = { at = "chest", lasts = "5h" }
            people.ann.start = "street")");
        town.observe({seen ? 0.0F : 5000.0F, 0, 0}, 100);
        town.script("3 lock_door key=vault lock=locked");
        town.play(60);
        EXPECT_LT(town.position_of("ann").x, 30) << seen;
        EXPECT_EQ(town.failures(), 1U);
    }
}

TEST(Walking, GetsOutOfTheWayOfASprintingPlayer) {
    double nearest = 9;
    for (int seed = 1; seed <= 8; ++seed) {
        Stage town(fmt::format("seed = {}\n", seed) +
                   R"(places = { west.bounds = [-25, -2, -10, 2], east.bounds = [10, -2, 25, 2] }
            activities.go = { at = "east", lasts = "5h" }
            people.folk = { count = 30, start = "west" })");
        for (int tick = 0; tick < 140; ++tick) {
            auto player = sized<populace_obstacle_def>();
            player.position = {40 - (0.5F * static_cast<float>(tick)), 0, 0};
            player.velocity = {-5, 0, 0};
            player.radius = 0.3F;
            require(town->set_obstacle(1, player));
            town.play(0.1, [&](const populace_body& body) {
                nearest = std::min(nearest, apart(body.position, {player.position.x - 0.5F, 0, 0}));
            });
        }
    }
    EXPECT_GT(nearest, 0.5);
}

TEST(Walking, ARunnerTakesADoorwaySoonerThanAWalker) {
    for (const char* speed : {"2", "2.7", "4", "5", "8"}) {
        Stage town(walled(11, 9, {4}) + R"(places = { here.position = [4.5, 0.5], there.position = [9.5, 4.5] }
            activities.dash = { at = "there", lasts = "5h" }
            people.ann.start = "here")",
                   {fmt::format("people.ann.speed={}", speed)});
        EXPECT_LT(town.seconds_to("ann", "there"), 6.5) << speed;
    }
}

TEST(Walking, ARunnerBrakesForTheCornerOfALane) {
    Stage town(R"(lanes.l = { points = [[0, 0], [20, 0], [20, 20]], width = 1 }
        places = { a.position = [0, 0], b.position = [20, 20] }
        activities.go = { at = "b", pace = 3 }
        people.ann.start = "a")");
    town.play(14, [](const populace_body& body) { EXPECT_LT(body.position.x, 20.5); });
    EXPECT_TRUE(town.is_at("ann", "b"));
}

TEST(Walking, GoesRoundARowOfPeopleWhoStand) {
    for (const int count : {3, 9}) {
        std::string row;
        for (int i = 0; i < count; ++i) {
            row += fmt::format("{{ offset = [-2, {}] }},", (i - std::floor(count / 2.0)) * (count == 3 ? 0.8 : 0.6));
        }
        Stage town(fmt::format(R"(places.gate.position = [-15, 0]
            places.show = {{ position = [0, 0], slots = {{ row = [{}], front = {{ offset = [0, 0] }} }} }}
            activities.stand = {{ at = "show", slot = "row", lasts = "5h" }}
            activities.join = {{ at = "show", slot = "front", lasts = "5h" }}
            people.late = {{ start = "gate", without = "stand" }}
            people.row = {{ count = {}, start = "show", without = "join" }})",
                               row, count));
        EXPECT_LT(town.seconds_to("late", "show"), count == 3 ? 13 : 16);
    }
}

TEST(Walking, NobodyStartsOrStandsInAWall) {
    Stage town(
        R"(map.rows = ["............", "............", "..########..", "..########..", "..########..", "..########..", "............"]
        places = { gate.position = [0.5, 0.5], square = { position = [1, 5], bounds = [0, 0, 12, 7] } }
        activities.loaf = { at = "square", lasts = "5h" }
        people = { walkers = { count = 15, start = "gate" }, starters = { count = 15, start = "square" } })");
    town.play(60, [](const populace_body& body) {
        ASSERT_FALSE(body.position.x > 2 && body.position.x < 10 && body.position.y > 2 && body.position.y < 6);
    });
    EXPECT_EQ(town.failures(), 0U);
}

TEST(Walking, SomeoneWhoIsBuiltOverStepsOutOnTheirOwnSide) {
    Stage town(walled(21, 3, {0, 1, 2}) + R"(places = { west.position = [0.5, 1.5], east.position = [20.5, 1.5] }
        activities.cross = { at = "east", lasts = "5h" }
        people.ann.start = "west")");
    ASSERT_TRUE(town.step_until([&] { return town.position_of("ann").x > 6.4; }));
    town.script(
        "0 set_cells position=6.5,1.5 and position=7.5,0.5 and position=7.5,1.5 and position=7.5,2.5 blocked=true");
    town.play(10);
    const populace_point at = town.position_of("ann");
    EXPECT_TRUE(at.x < 6 || (at.x < 7 && std::abs(at.y - 1.5) > 0.5)) << at.x << " " << at.y;
    EXPECT_EQ(town.failures(), 1U);
}

TEST(Walking, SomeoneWhoIsBuiltOverDoesNotLeaveByAnOlderWall) {
    for (const bool seen : {true, false}) {
        for (const char* order : {"", "1 give_order kind=hold person=ann\n"}) {
            Town town(walled(21, 5, {}) + R"(places.cell.position = [9.5, 2.5]
                activities.sit = { at = "cell", lasts = "5h" }
                roles.r = {}
                people.ann.start = "cell")");
            town.observe({seen ? 0.0F : 5000.0F, 0, 0}, 100);
            std::string script = std::string(order) + "2 set_cells";
            for (int cell = 0; cell < 10; ++cell) {
                script += fmt::format(" {}position={}.5,{}.5", cell > 0 ? "and " : "", 8 + (cell % 2), cell / 2);
            }
            town.script(script + " blocked=true");
            town.step(20);
            EXPECT_NEAR(town.position_of("ann").x, 7.5, 0.5) << seen << order;
        }
    }
}

TEST(Walking, NobodyWalksOnWhereALinkHasGone) {
    for (const double seconds : {14.0, 19.0}) {
        Stage town(R"(tiles.banks.vertices = [[0, 0], [20, 0], [20, 9], [0, 9], [40, 0], [60, 0], [60, 9], [40, 9]]
            tiles.banks.polygons = [[0, 1, 2, 3], [4, 5, 6, 7]]
            links.rope = { from = [19, 5], to = [41, 5] }
            places = { west.position = [2, 5], east.position = [58, 5] }
            activities.cross = { at = "east", lasts = "5h" }
            people.ann.start = "west")");
        town.play(seconds);
        ASSERT_GT(town.position_of("ann").x, 20);
        town.script("0 remove_door key=rope");
        town.play(2);
        town.play(30, [](const populace_body& body) { ASSERT_LT(body.position.x, 20.05); });
        EXPECT_EQ(town.failures(), 1U);
    }
}

TEST(Walking, GoesAnotherWayRoundSomeoneWhomTheGameMovesOrHolds) {
    for (const char* call : {"0 give_order kind=hold person=bob", "0 set_mover person=bob mover=game_moves"}) {
        Stage town(R"(map.cell = 0.8
            map.rows = ["....#########....", ".................", "....#########....", "....#########....", "................."]
            places = { west.position = [0.4, 1.2], middle.position = [6.8, 1.2], east.position = [13.2, 1.2] }
            activities = { cross = { at = "east", lasts = "5h" }, wait = { at = "middle", lasts = "5h" } }
            people = { ann = { start = "west", without = "wait" }, bob = { start = "middle", without = "cross" } })");
        town.script(call);
        EXPECT_LT(town.seconds_to("ann", "east"), 30) << call;
        EXPECT_NEAR(town.position_of("bob").x, 6.8, 0.05) << call;
    }
}

TEST(Walking, AWideBodyTakesTheWideGap) {
    Stage town(walled(15, 9, {1, 5, 6, 7}) + R"(places = { west.position = [1.5, 1.5], east.position = [13.5, 1.5] }
        activities.cross = { at = "east", lasts = "5h" }
        people.ox = { start = "west", radius = 0.7 })");
    town.play(20, [](const populace_body& body) {
        EXPECT_TRUE(std::abs(body.position.x - 7.5) > 0.5 || body.position.y > 5.6);
    });
    EXPECT_TRUE(town.is_at("ox", "east"));
}

constexpr const char* mine = R"(places = { barracks.bounds = [1, 1, 25, 29], pit.bounds = [36, 1, 60, 29] }
    activities = { dig = { at = "pit", lasts = "1h" }, rest = { at = "home", lasts = "1h" } }
    people.miners.count = 200
    people.miners.home = "barracks"
)";

TEST(Walking, NobodyGivesUpAtAGateWhileTheQueueMoves) {
    Stage town(walled(61, 31, {15}) + mine + R"(people.miners.without = "dig"
        people.miners.schedule = { "07:00-09:00" = "dig", "10:00-12:00" = "dig" })",
               {});
    town.run_to(at(14));
    EXPECT_EQ(town.failures(), 0U);
    EXPECT_GE(town.all(POPULACE_ACTIVITY_STARTED, "dig").size(), 400U);
}

TEST(Walking, ALaneDoesNotTurnTheWallsOfAGridOff) {
    Stage town(walled(61, 31, {15}) + mine + "lanes.plank.points = [[0.5, 6.5], [1.5, 6.5]]");
    std::size_t beyond = 0;
    town.play(400, [&beyond](const populace_body& body) {
        ASSERT_TRUE(std::abs(body.position.x - 30.5) > 0.5 || std::abs(body.position.y - 15.5) < 0.5);
        beyond += body.position.x > 31 ? 1 : 0;
    });
    EXPECT_GT(beyond, 1000U);
    EXPECT_EQ(town.failures(), 0U);
}

TEST(Walking, APlaceBeyondABridgeThatHasGoneIsOutOfReach) {
    Town town(R"(lanes = { shore.points = [[0, -50], [0, 0], [0, 50]], bridge.points = [[0, 0], [200, 0]] }
        places = { hut.position = [0, 50], lighthouse.position = [200, 2] }
        activities.rest = { at = "home" }
        activities.visit = { at = "lighthouse", hours = "08:00-10:00", vote = 50, per_day = 1 }
        roles.r = {}
        people.ann.home = "hut")");
    town.script("1 remove_lane key=bridge");
    town.run_to(at(11));
    EXPECT_THAT(town.all(POPULACE_ACTIVITY_STARTED, "visit"), ::testing::IsEmpty());
    town.script("0 put_lanes key=bridge points=0,0;200,0");
    town.run_to(at(35));
    EXPECT_EQ(town.all(POPULACE_ACTIVITY_STARTED, "visit").size(), 1U);
}

TEST(Heights, PeopleOverheadAreInNobodysWay) {
    for (const int height : {3, 30}) {
        Stage town(fmt::format(R"(lanes.low = {{ points = [[0, 0, 0], [20, 0, 0]], width = 1 }}
            lanes.high = {{ points = [[20, 0, 0], [25, 0, 1], [20, 0, {0}], [0, 0, {0}]], width = 1 }}
            places.a.position = [0, 0, 0]
            places.b.position = [20, 0, 0]
            places.up.position = [0, 0, {0}]
            places.attic = {{ position = [10, 0, {0}], slots = [{{ offset = [0, -0.7] }}, {{ offset = [0, 0.7] }}] }}
            activities = {{ go.at = "b", sit.at = "attic", pass.at = "up" }}
            people.ann = {{ start = "a", without = ["sit", "pass"] }}
            people.sitters = {{ count = 2, start = "attic", without = ["go", "pass"] }}
            people.bob = {{ start = "attic", without = ["go", "sit"] }})",
                               height));
        town.play(14, [](const populace_body& body) {
            if (body.position.z < 1 && body.position.x > 2) {
                EXPECT_GT(body.velocity.x, 1.3);
                EXPECT_LT(std::abs(body.position.y), 0.3);
            }
        });
        EXPECT_LT(town.seconds_to("ann", "b"), 16);
    }
}

TEST(Heights, VelocityAndGoalsFollowASlope) {
    Stage town(R"(lanes.hill.points = [[0, 0, 0], [40, 0, 8]]
        places = { foot.position = [0, 0, 0], square = { position = [20, 0, 4], bounds = [0, -2, 40, 2] } }
        activities.go.at = "square"
        people.folk = { count = 5, start = "foot" })");
    std::size_t climbing = 0;
    town.play(50, [&](const populace_body& body) {
        EXPECT_NEAR(body.position.z, body.position.x / 5, 0.3);
        climbing += body.velocity.x > 1 && std::abs(body.velocity.z - (body.velocity.x / 5)) < 0.05 ? 1U : 0U;
    });
    EXPECT_GT(climbing, 300U);
}

TEST(Walking, FacingAndVelocityAreSmoothAtAnyFrameRate) {
    for (const double fps : {30.0, 60.0, 144.0}) {
        Stage town(R"(lanes.l.points = [[0, 0], [6, 0], [6, 6]]
            places = { a.position = [0, 0], b = { position = [6, 6], slots = [{ offset = [0, 0], facing = 270 }] } }
            activities.sit.at = "b"
            people.ann.start = "a")");
        town.play(0.5);
        populace_body before = town.bodies().at(0);
        town.play(
            15,
            [&](const populace_body& body) {
                EXPECT_LE(std::abs(std::remainder(body.facing - before.facing, 360)), 370 / fps);
                EXPECT_LE(apart(body.velocity, before.velocity), 6 / fps);
                before = body;
            },
            1 / fps);
        EXPECT_NEAR(std::remainder(before.facing - 270, 360), 0, 1);
    }
}

TEST(GameMoves, ARunnerIsToldTheirPace) {
    Town town(R"(places = { a.position = [0, 0], b.position = [250, 0] }
        activities.dash = { at = "b", pace = 3 }
        roles.r = {}
        people.ann.start = "a")");
    require(town->set_owned(POPULACE_OWNS_MOVEMENT));
    town.observe({}, 999);
    town.step(1);
    EXPECT_FLOAT_EQ(town.request().speed, 4.05F);
    for (float x = 0; x < 250; town.step(0.1)) {
        town.report("ann", {x += town.person(town.find_person("ann")).speed / 10, 0, 0});
    }
    town.answer(POPULACE_DONE);
    EXPECT_THAT(town.all(POPULACE_REQUEST_EXPIRED), ::testing::IsEmpty());
    EXPECT_TRUE(town.step_until([&] { return town.is_at("ann", "b"); }, 1));
}

TEST(GameMoves, AWalkBeyondTheLoadedGroundGoesOnUnseenFromTheEdge) {
    Town town(R"(lanes.road.points = [[0, 0], [3000, 0]]
        places = { a.position = [0, 0], b.position = [3000, 0] }
        activities.go = { at = "b", lasts = "9h" }
        roles.r = {}
        people.ann.start = "a")");
    require(town->set_owned(POPULACE_OWNS_MOVEMENT));
    town.observe({}, 60);
    town.step(1);
    town.answer(POPULACE_FAILED);
    EXPECT_NEAR(town.request().position.x, 60, 1);
    town.report("ann", town.request().position);
    town.answer(POPULACE_DONE);
    EXPECT_FALSE(town.has_body("ann"));
    town.run_for(7 * hour);
    EXPECT_TRUE(town.is_at("ann", "b"));
    EXPECT_THAT(town.all(POPULACE_ACTIVITY_ENDED), ::testing::IsEmpty());
}

TEST(Observers, SeeIntoEachAreaInReachAndAreToldOfDoors) {
    Stage town(R"(areas.inn = {}
        doors.front = { to = "inn", position = [10, 0] }
        places = { a.position = [0, 0], bar = { area = "inn", position = [13, 0] } }
        activities.go.at = "bar"
        people.ann.start = "a")");
    town.play(15);
    EXPECT_STREQ(town.bodies().at(0).area, "inn");
    EXPECT_THAT(town.all(POPULACE_VANISHED), ::testing::IsEmpty());
    ASSERT_EQ(town.all(POPULACE_DOOR_PASSED).size(), 1U);
    EXPECT_EQ(town.all(POPULACE_DOOR_PASSED)[0].name, "front");
}

/// Returns the keys of those who notice a stimulus there.
std::vector<std::string> noticing(Stage& town, const std::string& stimulus) {
    town.play(15);
    town.log.clear();
    town.script("0 raise_stimulus " + stimulus);
    town.play(1);
    std::vector<std::string> keys;
    for (const Happening& event : town.all(POPULACE_NOTICED)) {
        keys.emplace_back(town.person({event.person}).key);
    }
    return keys;
}

constexpr const char* alertness = R"(clock.start = "12:00"
    stimuli = { theft = { sense = "sight", range = 15 }, cough.range = 6 }
    activities.stay = { at = "home", lasts = "9h" }
    activities.shout = { reacts.to = ["theft", "cough"], priority = 1, lasts = "2s play" }
    kinds.post.slots = [{ offset = [0, 0], facing = 0 }]
)";

TEST(Heights, NeitherACellarNorAFarTowerSensesTheStreet) {
    Stage town(std::string(alertness) + R"(lanes.l.points = [[0, 0], [0, 20], [10, 20], [10, 0]]
        places.street = { kind = "post", position = [0, 0, 0] }
        places.roof = { kind = "post", position = [7, 0, 3] }
        places.tower = { kind = "post", position = [7, 0, 60] }
        places.cellar = { kind = "post", position = [7, 0, -4] }
        people = { street.home = "street", roof.home = "roof", tower.home = "tower", cellar.home = "cellar" })");
    EXPECT_THAT(noticing(town, "kind=theft position=10,0,0"), ::testing::UnorderedElementsAre("street", "roof"));
    EXPECT_THAT(noticing(town, "kind=cough position=10,0,0"), ::testing::ElementsAre("roof"));
}

TEST(Hearing, AWallMufflesWhatIsBehindItAndSaysSoButNotWhatStrikesItsFace) {
    for (const char* wall : {"solids.wall.bounds = [5, -9, 6, 9]\n", "map.rows = ['.....#...']\n"}) {
        Stage town(wall + std::string(alertness) + R"(places.gate = { kind = "post", position = [1.5, 0.5] }
            people.guard.home = "gate")");
        EXPECT_EQ(noticing(town, "kind=cough position=6.5,0.5").size(), 0U);
        EXPECT_THAT(require(town->get_perception(town.find_person("guard"))).reason, ::testing::HasSubstr("A wall"));
        EXPECT_EQ(noticing(town, "kind=cough position=5.01,0.5").size(), 1U);
    }
}

TEST(Sight, PassesADoorOnlyIfThatLiesBetween) {
    for (const int door : {3, 12}) {
        Stage town(alertness + fmt::format(R"(areas.house = {{}}
            doors.only = {{ to = "house", position = [{}, 0] }}
            places.gate = {{ kind = "post", position = [0, 0] }}
            people.guard.home = "gate")",
                                           door));
        EXPECT_EQ(noticing(town, "kind=theft position=5,0.5 area=house").size(), door == 3 ? 1U : 0U);
    }
}

TEST(Fleeing, LeavesARoomByItsDoor) {
    Stage town(R"(areas.inn = {}
        doors.front = { to = "inn", position = [0, 0] }
        places.bar = { area = "inn", bounds = [1, -3, 9, 3] }
        stimuli.boom.range = 20
        activities.drink.at = "bar"
        activities.flee = { reacts.to = "boom", priority = 5, stages = [{ go = "away", distance = 30, pace = 3 }, { do = "cower", lasts = "20s play" }] }
        people.folk = { count = 4, start = "bar" })");
    town.script("2 raise_stimulus kind=boom position=5,0 area=inn");
    town.play(17, [](const populace_body& body) {
        EXPECT_TRUE(body.area == std::string("outdoors") ||
                    (body.position.x > -1 && body.position.x < 10 && std::abs(body.position.y) < 4));
    });
    EXPECT_EQ(town.all(POPULACE_DOOR_PASSED).size(), 4U);
    for (const populace_body& body : town.bodies()) {
        EXPECT_LT(body.position.x, -5);
    }
}

TEST(Passages, CrowdsDoNotLockRoundAJunction) {
    Town town(R"(
        clock = { start = "12:00", scale = 1 }
        solids = { a.points = [[-12, -3], [-6, -3], [-6, 3], [-12, 3]], b.points = [[6, -3], [12, -3], [12, 3], [6, 3]] }
        lanes.west = { points = [[-160, 0], [0, 0]], width = 2 }
        lanes.east = { points = [[0, 0], [160, 4]], width = 2 }
        lanes.side = { points = [[0, 0], [0, 30]], width = 2 }
        places = { west.bounds = [-160, -5, -30, 5], east.bounds = [30, -1, 160, 9] }
        activities = { go_east = { at = "east", lasts = "9h" }, go_west = { at = "west", lasts = "9h" } }
        roles = { eastward.activities = "go_east", westward.activities = "go_west" }
        people.a = { role = "eastward", count = 150, start = "west" }
        people.b = { role = "westward", count = 150, start = "east" }
    )");
    show_everyone(town);
    town.step(300);
    EXPECT_EQ(std::ranges::count_if(town.bodies(), &populace_body::walking), 0);
    EXPECT_EQ(town.tally("go_east").failed + town.tally("go_west").failed, 0U);
}

} // namespace
} // namespace populace::testing
