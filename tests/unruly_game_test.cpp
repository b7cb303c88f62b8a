// A game that does anything at any time, and answers late, twice or never, breaks no promise.
#include "random_worlds.hpp"

#include <cmath>
#include <fmt/core.h>
#include <gtest/gtest.h>

namespace populace::testing {
namespace {

/// Its ids are drawn from all that it has ever seen, so many are stale.
class UnrulyGame {
public:
    UnrulyGame(Town& town, std::uint64_t seed) : town_(town), random_(seed, Purpose::choice, 4) {}

    void act() {
        for (const populace_request_info& request : town_.requests()) {
            requests_.push_back(request.request);
            if (random_.below(3) == 0) {
                answer(request.request);
            }
        }
        if (!requests_.empty()) {
            answer(requests_[random_.below(requests_.size())]);
        }
        for (const populace_body& body : town_.bodies()) {
            const populace_point to = point();
            const populace_pose pose = pose_at(body.person, to, area());
            expect_known(populace_report_poses(town_.world(), &pose, random_.below(2)));
        }
        expect_known(change_sight());
        expect_known(change_people());
        expect_known(random_.below(3) == 0 ? change_map() : POPULACE_OK);
    }

private:
    static void expect_known(populace_status status) { ASSERT_NE(status, POPULACE_OUT_OF_MEMORY); }
    const char* pick(std::initializer_list<const char*> names) {
        return *(names.begin() + random_.below(names.size()));
    }
    const char* area() { return pick({nullptr, nullptr, nullptr, "vault"}); }
    populace_point point() {
        return {static_cast<float>(random_.below(12) * 10) - 40, static_cast<float>(random_.below(3) * 10), 0};
    }
    populace_person person() {
        std::vector<populace_person> people = town_.people();
        std::ranges::transform(town_.bodies(), std::back_inserter(people), &populace_body::person);
        return people.empty() || random_.below(9) == 0 ? populace_person{random_.below(20)}
                                                       : people[random_.below(people.size())];
    }
    populace_place place() {
        const std::vector<populace_place> places = town_.places();
        return places.empty() || random_.below(4) == 0 ? populace_place{} : places[random_.below(places.size())];
    }

    void answer(populace_request request) {
        const std::uint64_t how = random_.below(7);
        if (how == 5) {
            expect_known(populace_extend(town_.world(), request, random_.between(0, 600)));
        } else if (how == 6) {
            expect_known(populace_choose(town_.world(), request, static_cast<std::int32_t>(random_.below(5))));
        } else {
            expect_known(populace_answer(town_.world(), request, static_cast<populace_outcome>(how < 3 ? how : 0)));
            EXPECT_EQ(populace_answer(town_.world(), request, POPULACE_DONE), POPULACE_NOT_FOUND);
        }
    }

    populace_status change_sight() {
        populace_world* world = town_.world();
        populace_observer_def eye = observer_at(point(), 90);
        eye.area = area();
        eye.radius = static_cast<float>(random_.between(5, 90));
        eye.view = eye.near_radius = eye.radius / 3;
        const populace_obstacle_def cart{sizeof(cart), point(), nullptr, 0.5, {}};
        const auto mover = static_cast<populace_mover>(random_.below(4));
        const auto index = static_cast<std::uint32_t>(random_.below(2));
        switch (random_.below(16)) {
        case 0: return populace_set_owned(world, static_cast<std::uint32_t>(random_.below(16)));
        case 1: return populace_set_observer(world, index, nullptr);
        case 2: return populace_set_streamed(world, "vault", index == 0);
        case 3: return populace_release_body(world, person());
        case 4: return populace_set_scale(world, random_.between(1, 20));
        case 8: return populace_set_mover(world, person(), mover);
        case 9: return populace_set_obstacle(world, 0, index == 0 ? &cart : nullptr);
        case 10: return populace_fill_scene(world);
        case 5:
        case 6:
        case 7: return populace_set_observer(world, index, &eye);
        default: return POPULACE_OK;
        }
    }

    populace_status change_people() {
        populace_world* world = town_.world();
        const populace_person who = person();
        const populace_person_def def{sizeof(def), pick({"ann", "miners", "smiths"}), nullptr, place(), place(), false,
                                      false};
        const populace_point to = point();
        auto order = POPULACE_INIT(populace_order_def);
        order.person = who;
        order.kind = static_cast<populace_order_kind>(random_.below(4));
        order.place = order.kind == POPULACE_GO || order.kind == POPULACE_DO ? place() : populace_place{};
        order.leader = order.kind == POPULACE_FOLLOW ? person() : populace_person{};
        order.activity = static_cast<std::int32_t>(random_.below(5));
        order.interrupts = static_cast<std::uint32_t>(random_.below(4));
        order.until = town_.time() + random_.between(0, 2 * hour);
        switch (random_.below(18)) {
        case 0: return populace_add_person(world, &def, nullptr);
        case 1: return populace_change_person(world, who, &def);
        case 2: return populace_remove_person(world, who);
        case 3: return populace_kill(world, who, nullptr);
        case 4:
        case 5:
        case 6: return populace_revive(world, who);
        case 7: return populace_teleport(world, who, to, area());
        case 8: return populace_set_need(world, who, 0, random_.between(-1, 1));
        case 9:
        case 10: return populace_give_order(world, &order, nullptr);
        default: return POPULACE_OK;
        }
    }

    populace_status change_map() {
        populace_world* world = town_.world();
        const char* kind = pick({"hut", "mine", "inn"});
        const std::string key = fmt::format("{}{}", kind, pick({"", "", "2", "3"}));
        const populace_place_def put{sizeof(put),
                                     key.c_str(),
                                     kind,
                                     nullptr,
                                     nullptr,
                                     point(),
                                     static_cast<std::uint32_t>(random_.below(4)),
                                     random_.below(2) == 0};
        const std::array points{point(), point(), point()};
        const populace_lane_def lane{
            sizeof(lane), pick({"a", "b"}), nullptr, points.data(), 3, 0, static_cast<float>(random_.below(200))};
        const populace_door_def door{sizeof(door), pick({"hatch", "gate"}), nullptr, "vault", point(), point()};
        switch (random_.below(10)) {
        case 0: return populace_remove_place(world, place());
        case 1: return populace_put_lanes(world, &lane, 1);
        case 2:
        case 3: return populace_remove_lane(world, lane.key);
        case 4: return populace_put_doors(world, &door, 1);
        case 5: return populace_remove_door(world, door.key);
        case 6: return populace_lock_door(world, door.key, static_cast<populace_lock>(random_.below(3)));
        default: return populace_put_places(world, &put, 1, nullptr);
        }
    }

    Town& town_;
    Random random_;
    std::vector<populace_request> requests_;
};

/// Once the game has gone, every request runs out and everyone goes back to their life.
void expect_life_goes_on(Town& town) {
    for (const std::uint32_t index : {0U, 1U}) {
        tools::require(populace_set_observer(town.world(), index, nullptr));
    }
    const double left = town.time();
    town.sample(hour, std::floor(left) + (8 * hour), [&] { expect_sound(town); });
    EXPECT_TRUE(town.bodies().empty());
    for (const populace_request_info& request : town.requests()) {
        EXPECT_GE(request.expires, town.time());
        EXPECT_LT(request.expires, town.time() + day);
    }
    for (const populace_person id : town.people()) {
        const populace_person_info info = town.person(id);
        EXPECT_NE(town.explain(id, 0).cause, POPULACE_ORDERED);
        auto options = POPULACE_INIT(populace_explanation);
        EXPECT_EQ(populace_get_options(town.world(), id, &options),
                  info.died_of == nullptr ? POPULACE_OK : POPULACE_REFUSED);
    }
}

std::string mortal_world(Random& random) {
    const std::string world = draw_world(random);
    return world + "[rules.perish]\nbelow.food = -0.95\nchance = 0.2\ndies = 'hunger'\n" +
           (random.below(2) == 0 ? "" : "[extras.crowd]\nentry = 'miners'\nper_tile = 4\nmost = 3\n");
}

TEST(UnrulyGame, LeavesNobodyStuckAndNothingLeakedAndSavesChangeNothing) {
    // Set POPULACE_SEEDS for a longer hunt.
    const char* more = std::getenv("POPULACE_SEEDS"); // NOLINT(concurrency-mt-unsafe)
    for (std::uint64_t seed = 0; seed < (more != nullptr ? std::stoull(more) : 25) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed, Purpose::choice, 3);
        tools::Setup setup = from_text(mortal_world(random));
        Town town(setup);
        Town twin(setup);
        Town edited(setup);
        std::array games{UnrulyGame(town, seed), UnrulyGame(twin, seed), UnrulyGame(edited, seed)};
        town.watch_everyone();
        for (int turn = 0; turn < 200 && !HasFailure(); ++turn) {
            SCOPED_TRACE(turn);
            if (turn % 3 == 0) {
                setup.save = {"save", twin.save()};
                twin.reload(setup);
                edited.reload(from_text(turn % 20 == 0 ? mortal_world(random) : setup.files[0].bytes,
                                        {fmt::format("name=v{}", turn)}));
            }
            std::ranges::for_each(games, &UnrulyGame::act);
            const double seconds = random.between(0, random.below(3) == 0 ? 200 : 2);
            for (Town* each : {&town, &twin, &edited}) {
                each->step(seconds);
            }
            expect_sound(town);
            expect_sound(edited);
            ASSERT_EQ(town.hash(), twin.hash());
            ASSERT_EQ(std::exchange(town.log, {}), std::exchange(twin.log, {}));
        }
        expect_life_goes_on(town);
        expect_life_goes_on(edited);
    }
}

} // namespace
} // namespace populace::testing
