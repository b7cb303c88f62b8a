// Households: their sizes, kin, shared meals and chores, visits, and that no small child is ever alone.
#include "common/worlds.hpp"
#include "common/wrapper.hpp"
#include "support.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <map>
#include <populace/populace.hpp>
#include <set>

namespace populace::testing {
namespace {

using ::testing::HasSubstr;
using tools::items_of;
using tools::require;

tools::Setup city_of(std::uint32_t people, std::vector<std::string> settings = {}) {
    tools::Setup setup;
    setup.files = tools::built_in_world("city");
    setup.people = people;
    setup.settings = std::move(settings);
    return setup;
}

populace_household household_of(const tools::Simulation& world, populace_person person) {
    return require(world->get_household(person));
}

std::vector<populace_person> housemates(const tools::Simulation& world, populace_person person) {
    return items_of<populace_person>(household_of(world, person).members);
}

void give_everyone_a_body(const tools::Simulation& world) {
    populace_observer_def all = observer_at({}, 1000);
    all.everyone = true;
    require(world->set_observer(0, all));
}

/// Checks the sizes against table HH-4 of the U.S. Census Bureau for 2023, and that each child lives with an adult.
void expect_census_households(const tools::Simulation& city) {
    constexpr std::array thousands{38'097.0, 45'959.0, 19'771.0, 16'038.0, 7'192.0, 2'721.0, 1'656.0};
    std::array<double, thousands.size()> counts{};
    double households = 0;
    for (const populace_person person : city.people()) {
        const std::vector<populace_person> members = housemates(city, person);
        ASSERT_GE(household_of(city, person).number, 0);
        if (members.front() == person) {
            ++counts.at(std::min(members.size(), counts.size()) - 1);
            ++households;
        }
        const populace_person_info own = city.person(person);
        const populace_person_info head = city.person(members.front());
        ASSERT_GE(head.age, 18) << person.value;
        ASSERT_EQ(own.home.value, head.home.value) << person.value;
        ASSERT_EQ(own.age < 15, std::string(city.name(POPULACE_ROLES, own.role)) == "child") << person.value;
    }
    for (std::size_t i = 0; i < counts.size(); ++i) {
        EXPECT_NEAR(100 * counts.at(i) / households, 100 * thousands.at(i) / 131'434, 3) << "of size " << i + 1;
    }
}

/// Samples the children under 8 each minute, and fails at the first who has no living adult with them. It goes by
/// places and positions, and asks the library only where to look.
class Nursery {
public:
    explicit Nursery(const tools::Simulation& world) : world_(world) {
        std::ranges::copy_if(world.people(), std::back_inserter(children_),
                             [&](populace_person id) { return world.person(id).age < 8; });
    }

    /// Returns what is wrong, or nothing.
    std::string watch_until(double until) {
        std::string wrong;
        while (world_.time() < until && wrong.empty()) {
            tools::watch_until(world_, world_.time() + minute);
            for (const populace_person child : children_) {
                wrong += is_minded(child) ? "" : plight_of(child);
            }
        }
        return wrong;
    }

    const std::vector<populace_person>& children() const { return children_; }

    std::size_t walks = 0;
    std::set<std::uint64_t> schooled;

private:
    std::string plight_of(populace_person child) const {
        const populace_person minder = household_of(world_, child).minder;
        const auto where = [this](populace_person id) {
            const auto shown = require(world_->get_position(id));
            return fmt::format("{} is at {}, {} in {}", id.value, shown.position.x, shown.position.y, shown.area);
        };
        return fmt::format("at {}, {}, and {}; ", world_.time(), where(child),
                           minder.value != 0 ? where(minder) : "has no minder");
    }

    bool is_minded(populace_person child) {
        const populace_person minder = household_of(world_, child).minder;
        if (minder.value == 0) {
            return false;
        }
        const populace_person_info own = world_.person(child);
        const populace_person_info adult = world_.person(minder);
        const bool is_family = std::ranges::count(housemates(world_, child), minder) > 0;
        if (adult.age < 18 || adult.died_of != nullptr || (!is_family && adult.work != own.work)) {
            return false;
        }
        if (!is_family) {
            schooled.insert(child.value);
        }
        walks += own.walking ? 1 : 0;
        has_bodies_ = has_bodies_ || own.has_body;
        const bool stand_together = !own.walking && !adult.walking && own.place.value != 0 && own.place == adult.place;
        // On their way in or out they may be on different flights of one building's stairs.
        const std::string area = require(world_->get_position(child)).area;
        const bool share_a_roof = area != "outdoors" && area == require(world_->get_position(minder)).area;
        // Whichever has just gone in out of sight is at once wherever they are bound for, so the door stands for them.
        const auto point_of = [this](populace_person id, const auto& info, const auto& other) {
            const bool has_gone_in = other.has_body && !info.has_body && !info.walking && info.place.value != 0;
            return has_gone_in ? world_.place(info.place).position : world_.position(id);
        };
        return stand_together || share_a_roof ||
               apart(point_of(child, own, adult), point_of(minder, adult, own)) < (has_bodies_ ? 15 : 5);
    }

    const tools::Simulation& world_;
    std::vector<populace_person> children_;
    bool has_bodies_ = false; ///< Bodies stray further apart, and stay so for the rest of a walk when they are lost.
};

TEST(Households, TheCityHasTheCensusSizesAtAnyPopulation) {
    for (const std::uint32_t people : {1'000U, 10'000U, 100'000U}) {
        SCOPED_TRACE(people);
        expect_census_households(tools::Simulation(city_of(people)));
    }
}

TEST(Households, AnImportedTownHasThemTooAndMindsItsChildren) {
    const std::string map = reference_file("osm/helsinki.osm.pbf");
    if (map.empty()) {
        GTEST_SKIP() << "POPULACE_REFERENCE_DATA has no map of Helsinki";
    }
    const Workshop shop;
    ASSERT_EQ(shop.run("import '" + map + "' -o town --people 1500").status, 0);
    tools::Setup setup;
    setup.files = tools::read_folder(shop.path("town"));
    const tools::Simulation town(setup);
    expect_census_households(town);
    Nursery nursery(town);
    EXPECT_EQ(nursery.watch_until(at(31.5)), "");
    give_everyone_a_body(town);
    EXPECT_EQ(nursery.watch_until(at(39.5)), "");
}

TEST(Households, NoSmallChildIsAloneInAStormyWeek) {
    const tools::Simulation city(city_of(1000, {"weather.storm.chance=0.3"}));
    Nursery nursery(city);
    EXPECT_EQ(nursery.watch_until(at(6 + (7 * 24))), "");
    EXPECT_GT(nursery.children().size(), 70U);
    EXPECT_GT(nursery.walks, 1000U);
    const auto has_school = [&city](populace_person id) { return city.person(id).work.value != 0; };
    EXPECT_EQ(std::ssize(nursery.schooled), std::ranges::count_if(nursery.children(), has_school));
}

TEST(Households, NoSmallChildIsAloneInAWeekWithBodies) {
    const tools::Simulation city(city_of(250, {"weather.storm.chance=0.3"}));
    give_everyone_a_body(city);
    Nursery nursery(city);
    EXPECT_EQ(nursery.watch_until(at(6 + (7 * 24))), "");
    EXPECT_GT(nursery.walks, 200U);
}

TEST(Households, NoSmallChildIsAloneAmongCrowdsOrAtTheEdgeOfSight) {
    const tools::Simulation crowded(city_of(800));
    give_everyone_a_body(crowded);
    EXPECT_EQ(Nursery(crowded).watch_until(at(19)), "");
    const tools::Simulation half_seen(city_of(800));
    require(half_seen->set_observer(0, observer_at(half_seen.position(half_seen.people().front()), 60)));
    EXPECT_EQ(Nursery(half_seen).watch_until(at(43)), "");
}

TEST(Households, NoSmallChildIsAloneAtTheEdgeOfSightInOtherTowns) {
    for (const std::uint64_t seed : {2U, 6U, 12U}) {
        tools::Setup setup = city_of(800);
        setup.seed = seed;
        const tools::Simulation city(setup);
        require(city->set_observer(0, observer_at(city.position(city.people().front()), 60)));
        EXPECT_EQ(Nursery(city).watch_until(at(17.5)), "") << seed;
    }
}

/// Returns the small children who are walking in the street, as are their minders.
std::vector<populace_person> children_out_walking(const tools::Simulation& city) {
    const auto is_out = [&city](populace_person id) {
        return city.person(id).walking && std::string(require(city->get_position(id)).area) == "outdoors";
    };
    std::vector<populace_person> children = Nursery(city).children();
    std::erase_if(children, [&](populace_person id) { return !is_out(id) || !is_out(household_of(city, id).minder); });
    return children;
}

double gap_to_minder(const tools::Simulation& city, populace_person child) {
    return apart(city.position(child), city.position(household_of(city, child).minder));
}

TEST(Households, ASmallChildWhoLosesTheirBodyGoesOnByTheMindersRoute) {
    Town city(city_of(800));
    city.run_to(at(7.5));
    show_everyone(city);
    city.run_to(at(8.2));
    require(city->remove_observer(0));
    ASSERT_TRUE(city.step_until([&city] { return city.bodies().empty(); }));
    city.step(0.2);
    const std::vector<populace_person> children = children_out_walking(city);
    ASSERT_GT(children.size(), 5U);
    for (const populace_person child : children) {
        EXPECT_LT(gap_to_minder(city, child), 0.01) << child.value;
    }
}

TEST(Households, ASmallChildWhoGetsAheadComesBackWhileTheMinderWaits) {
    Town city(city_of(400));
    city.run_to(at(7.5));
    show_everyone(city);
    const auto has_far_to_go = [&city](populace_person id) {
        return apart(city.position(id), city.place(city.person(id).place).position) > 40;
    };
    populace_person child{};
    ASSERT_TRUE(city.step_until(
        [&] {
            const std::vector<populace_person> children = children_out_walking(city);
            const auto found = std::ranges::find_if(children, has_far_to_go);
            child = found != children.end() ? *found : child;
            return found != children.end();
        },
        300));
    const populace_person minder = household_of(city, child).minder;
    const auto walk = items_of<populace_point>(require(city->get_walk(minder)).points);
    const auto ahead = std::ranges::find_if(walk, [&](populace_point point) { return apart(point, walk[0]) > 10; });
    ASSERT_NE(ahead, walk.end());
    require(city->set_mover(child, POPULACE_GAME_MOVES));
    const populace_pose pose = pose_at(child, *ahead);
    require(city->report_poses(&pose, 1));
    require(city->set_mover(child, POPULACE_LIBRARY_MOVES));
    const populace_point waits_at = city.position(minder);
    ASSERT_GT(gap_to_minder(city, child), 10);
    ASSERT_TRUE(city.step_until([&] { return gap_to_minder(city, child) < 4; }, 60));
    EXPECT_LT(apart(city.position(minder), waits_at), 2);
}

TEST(Households, WhyDoesNotCallAChildTooYoungToGoAlong) {
    Town city(city_of(400));
    const std::string child = city.person(Nursery(city).children().front()).name;
    city.watch_everyone();
    city.run_to(at(18));
    EXPECT_THAT(city.ruled_out(child, "go_along"), HasSubstr("it only starts when"));
}

TEST(Households, NoSmallChildIsAloneWhenCarersWorkByNight) {
    const tools::Simulation city(city_of(600, {"households.carers=\"night_staff\"", "people.night_staff.count=900"}));
    EXPECT_EQ(Nursery(city).watch_until(at(6 + (3 * 24))), "");
}

/// Returns a small child whose household has that many adults.
populace_person child_with_adults(const tools::Simulation& city, std::ptrdiff_t adults) {
    const auto is_adult = [&city](populace_person id) { return city.person(id).age >= 18; };
    const Nursery nursery(city);
    const auto found = std::ranges::find_if(nursery.children(), [&](populace_person id) {
        return std::ranges::count_if(housemates(city, id), is_adult) == adults;
    });
    return found == nursery.children().end() ? populace_person{} : *found;
}

TEST(Households, TheOtherParentTakesOverFromACarerWhoDies) {
    Town city(city_of(1000));
    city.run_to(at(26));
    const populace_person child = child_with_adults(city, 2);
    const populace_household before = household_of(city, child);
    require(city->kill(before.carer));
    const populace_household after = household_of(city, child);
    EXPECT_EQ(after.number, before.number);
    EXPECT_NE(after.carer, before.carer);
    EXPECT_EQ(Nursery(city).watch_until(at(50)), "");
    require(city->revive(before.carer));
    EXPECT_EQ(household_of(city, child).carer, before.carer);
}

/// Returns a small child who is in a teacher's charge.
populace_person child_at_school(const tools::Simulation& city) {
    const Nursery nursery(city);
    const auto found = std::ranges::find_if(nursery.children(), [&](populace_person id) {
        return std::ranges::count(housemates(city, id), household_of(city, id).minder) == 0;
    });
    return found == nursery.children().end() ? populace_person{} : *found;
}

TEST(Households, AnotherTeacherTakesOverFromOneWhoDies) {
    Town city(city_of(1000));
    city.run_to(at(10));
    require(city->kill(household_of(city, child_at_school(city)).minder));
    EXPECT_EQ(Nursery(city).watch_until(at(20)), "");
}

TEST(Households, ASmallChildWhoIsTeleportedWaitsToBeFetched) {
    Town city(city_of(1000));
    city.run_to(at(10));
    const populace_person child = child_at_school(city);
    const populace_point away = city.position(household_of(city, child).carer);
    const populace_point far_off{away.x > 100 ? 0.0F : 200.0F, 4, 0};
    require(populace_teleport(city.world(), child, far_off, nullptr));
    const populace_point left_at = city.position(child);
    city.run_for(2 * minute);
    EXPECT_LT(apart(city.position(child), left_at), 1);
    city.run_to(at(14));
    EXPECT_EQ(Nursery(city).watch_until(at(20)), "");
}

TEST(Households, AnOrphanIsFetchedAndTakenIn) {
    Town city(city_of(1000));
    city.run_to(at(17));
    const populace_person child = child_with_adults(city, 1);
    const populace_household before = household_of(city, child);
    require(city->remove_person(before.carer));
    const populace_household after = household_of(city, child);
    EXPECT_NE(after.number, before.number);
    EXPECT_EQ(city.person(child).home, city.person(after.carer).home);
    city.run_for(1.5 * hour);
    EXPECT_EQ(Nursery(city).watch_until(at(30)), "");
    EXPECT_EQ(city.leaks(), "");
}

TEST(Households, ACarerWhoIsOrderedAwayLeavesTheChildWithAnAdultOrTakesThemAlong) {
    for (const std::ptrdiff_t adults : {1, 2}) {
        Town city(city_of(1000));
        city.run_to(at(27));
        const populace_person child = child_with_adults(city, adults);
        const populace_person carer = household_of(city, child).carer;
        auto def = POPULACE_INIT(populace_order_def);
        def.kind = POPULACE_GO;
        def.person = carer;
        def.place = require(city->find_place("park#1"));
        def.until = at(28.5);
        require(city->give_order(def));
        Nursery nursery(city);
        EXPECT_EQ(nursery.watch_until(at(28)), "");
        EXPECT_EQ(city.person(child).place, adults == 1 ? def.place : city.person(child).home);
        EXPECT_EQ(nursery.watch_until(at(31)), "");
        EXPECT_EQ(household_of(city, child).minder, carer);
    }
}

TEST(Households, KinAreTiesAndFamiliesShareASurname) {
    const tools::Simulation city(city_of(1000));
    const populace_person child = child_with_adults(city, 2);
    const populace_life life = require(city->get_life(child));
    const auto ties = items_of<populace_tie>(life.ties);
    const auto surname = [&city](populace_person id) {
        const std::string name = city.person(id).name;
        return name.substr(name.find(' '));
    };
    for (const populace_person parent : {life.mother, life.father}) {
        EXPECT_GE(city.person(parent).age, life.age + 16);
        EXPECT_EQ(surname(parent), surname(child));
        EXPECT_TRUE(
            std::ranges::any_of(ties, [&](const populace_tie& tie) { return tie.person == parent && tie.kin; }));
        EXPECT_EQ(std::ranges::count(items_of<populace_person>(require(city->get_life(parent)).children), child), 1);
    }
    EXPECT_EQ(require(city->get_life(life.mother)).spouse, life.father);
    const std::string name = city.person(child).name;
    EXPECT_EQ(city.person(city.find_person(name)).name, name);
}

/// Two families in one building, and someone across the road.
const std::string tenement = R"(
    households = {}
    clock.start = "08:00"
    places = { block.position = [0, 0], lodge.position = [30, 0], market.position = [60, 0] }
    activities.rest = { at = "home", lasts = "5h" }
    roles.any.activities = ["rest"]
    [people]
    ann = { family = "ash", home = "block", age = 35 }
    bob = { family = "ash", home = "block", age = 36 }
    cat = { family = "ash", home = "block", age = 10 }
    dan = { family = "dale", home = "block", age = 50 }
)";

TEST(Households, AMealDrawsInTheHouseholdAndNotTheBuilding) {
    Town town(tenement + R"(
        [activities.dinner]
        at = "home"
        lasts = "40min"
        vary = "20min"
        per_day = [0, 1]
        priority = 1
        when = "self.age == 35 and world.hour > 12"
        vote = 1000
        household_joins = "dinner"
    )",
              {R"(roles.any.activities=["rest", "dinner"])"});
    town.run_to(at(20));
    const std::vector<Happening> ends = town.all(POPULACE_ACTIVITY_ENDED, "dinner");
    ASSERT_EQ(ends.size(), 3U);
    for (const Happening& end : ends) {
        EXPECT_EQ(end.time, ends.front().time);
        EXPECT_NE(end.person, town.find_person("dan").value);
    }
}

TEST(Households, ForcingCallsTheHouseholdAndNotTheBuilding) {
    Town town(tenement + R"(
        [activities.outing]
        at = "market"
        per_day = [0, 1]
        priority = 1
        forces = { do = "come", on = "household", with = "partner.child or partner.spouse or not partner.kin" }
        vote = 1000
        [activities.come]
        at = "market"
        priority = 1
    )",
              {"people.ann.activities=[\"outing\"]"});
    town.run_to(at(12));
    std::set<std::uint64_t> came;
    for (const Happening& start : town.all(POPULACE_ACTIVITY_STARTED, "come")) {
        came.insert(start.person);
    }
    EXPECT_EQ(came, (std::set{town.find_person("bob").value, town.find_person("cat").value}));
}

TEST(Households, OnePersonShopsForAllOfThem) {
    Town city(city_of(600));
    city.run_to(at(6 + 48));
    std::map<std::int32_t, Happening> last;
    for (const Happening& trip : city.all(POPULACE_ACTIVITY_STARTED, "groceries")) {
        const auto [earlier, is_first] = last.emplace(household_of(city, {trip.person}).number, trip);
        // Two who set out in the same second have both chosen before either left.
        EXPECT_TRUE(is_first || earlier->second.person == trip.person || trip.time == earlier->second.time ||
                    trip.time >= earlier->second.time + (18 * hour));
        earlier->second = trip;
    }
    EXPECT_GT(last.size(), 100U);
}

TEST(Households, PeopleVisitThoseTheyKnowAndAreReceived) {
    for (const char* name : {"city", "village"}) {
        tools::Setup setup;
        setup.files = tools::built_in_world(name);
        setup.people = std::string(name) == "city" ? 600 : 0;
        Town world(setup);
        std::size_t received = 0;
        world.sample(30 * minute, at(4 * 24), [&] {
            for (const populace_person person : world.people()) {
                const populace_household own = household_of(world, person);
                if (own.host.value != 0 && !world.person(person).walking) {
                    EXPECT_NE(household_of(world, own.host).number, own.number);
                    const auto is_in = [&](populace_person host) {
                        return !world.person(host).walking && world.person(host).place == world.person(person).place;
                    };
                    ++received;
                    EXPECT_TRUE(own.minder.value != 0 || std::ranges::any_of(housemates(world, own.host), is_in))
                        << name << " " << person.value << " at " << world.time();
                }
            }
        });
        EXPECT_GT(received, 20U) << name;
    }
}

TEST(Households, HouseholdsAndSeedsLastThroughASaveAndAChangeOfContent) {
    Town before(city_of(500));
    before.run_to(at(8.2));
    tools::Setup setup = city_of(560, {"activities.read.lasts=\"50min\""});
    setup.save = {"save", before.save()};
    const tools::Simulation after(setup);
    std::set<std::uint64_t> seeds;
    for (const populace_person person : before.people()) {
        EXPECT_EQ(housemates(after, person).front(), housemates(before, person).front());
        EXPECT_STREQ(after.person(person).name, before.person(person).name);
        EXPECT_EQ(after.person(person).seed, before.person(person).seed);
        seeds.insert(after.person(person).seed);
    }
    EXPECT_EQ(seeds.size(), 500U);
    tools::watch_until(after, at(11));
    EXPECT_EQ(Nursery(after).watch_until(at(30)), "");
}

TEST(Households, WithoutThemAHouseholdIsThoseWhoShareAHome) {
    const Town town(R"(
        places = { hut.position = [0, 0], barn.position = [9, 0] }
        activities.rest = {}
        roles.any = {}
        people = { ann.home = "hut", bob.home = "hut", cat.home = "barn" }
    )");
    EXPECT_EQ(housemates(town, town.find_person("bob")),
              (std::vector{town.find_person("ann"), town.find_person("bob")}));
    EXPECT_EQ(household_of(town, town.find_person("bob")).number, -1);
    EXPECT_EQ(town.person(town.find_person("bob")).age, -1);
}

TEST(Households, TheSurveyLeavesOutARoleThatSaysSo) {
    const Workshop shop;
    shop.write("world.toml", R"(
        places.hut.position = [0, 0]
        activities = { toil = { category = "work", lasts = "1h" }, nap = { category = "rest", lasts = "50min" } }
        roles = { adult.activities = ["toil"], child = { activities = ["toil", "nap"], user.surveyed = false } }
        people = { adults = { role = "adult", count = 3, home = "hut" }, children = { role = "child", count = 9, home = "hut" } }
    )");
    shop.write("survey.csv", "hour,work,rest\n3,100,0\n15,100,0\n");
    const std::string run = "run world.toml --for 2d --against survey.csv";
    EXPECT_THAT(shop.run(run).out, HasSubstr("The difference is 0.0 points on average"));
    EXPECT_THAT(shop.run(run + " --set roles.child.user.surveyed=true").out,
                ::testing::ContainsRegex("The difference is [2-5][0-9][.][0-9] points on average"));
}

constexpr const char* hut_and_school = R"(
    households = {}
    places = { hut.position = [0, 0], barn.position = [0, 30], school.position = [30, 0] }
    [activities]
    rest = { at = "home", lasts = "1h" }
    learn = { at = "work", hours = "09:00-10:00", lasts = "3h", per_day = [1, 1] }
    go_along = { priority = 2, stages = [{ go = "minder" }] }
    take = { priority = 2, stages = [{ go = "childs_school" }] }
    fetch = { priority = 2, stages = [{ go = "child" }] }
    [roles]
    any.activities = ["rest", "learn"]
    [people]
    ann = { home = "hut", age = 30, without = "learn" }
    tom = { home = "barn", work = "school", age = 50 }
    kit = { home = "hut", work = "school", age = 6 })";

TEST(Households, AChildWhoseHomeIsNamedBelongsWithTheAdultsThere) {
    const Town town(hut_and_school);
    EXPECT_EQ(household_of(town, town.find_person("kit")).carer, town.find_person("ann"));
    EXPECT_EQ(household_of(town, town.find_person("tom")).number, -1);
    Nursery nursery(town);
    EXPECT_EQ(nursery.watch_until(at(30)), "");
    EXPECT_EQ(nursery.schooled.size(), 1U);
    const Town with_family(hut_and_school, {"people.ann.family='marsh'"});
    EXPECT_EQ(household_of(with_family, with_family.find_person("kit")).carer, with_family.find_person("ann"));
}

TEST(Households, ChildrenWhomNobodyLooksAfterOrTeachesAreWarnedOf) {
    EXPECT_EQ(complaints(hut_and_school), "");
    EXPECT_THAT(complaints(hut_and_school, {"people.ann.home='barn'"}), HasSubstr("lives with no adult"));
    EXPECT_THAT(complaints(hut_and_school, {"people.tom.work='barn'"}), HasSubstr("school has no staff"));
    EXPECT_THAT(complaints(hut_and_school, {"people.kit.without='learn'"}), HasSubstr("nobody takes to school"));
    EXPECT_THAT(complaints(hut_and_school, {"households.carers='kit'"}), HasSubstr("has no adults"));
}

TEST(Households, MistakesAreReported) {
    EXPECT_THAT(complaints(tenement, {"people.cat.age=3"}), HasSubstr(R"(add one with stages = [{ go = "minder" }])"));
    EXPECT_THAT(complaints(tenement, {"people.cat.age=9.5"}), HasSubstr("whole years"));
    EXPECT_THAT(complaints(tenement, {"households.minded_under=30"}), HasSubstr(R"(at most "adult_at")"));
    EXPECT_THAT(complaints("households.make_up.pair = { share = 1, couple = true }"), HasSubstr("two adults"));
    EXPECT_THAT(complaints("roles.any = {}\npeople.ann.age = 30"), HasSubstr("add [households]"));
}

} // namespace
} // namespace populace::testing
