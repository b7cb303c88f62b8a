// A game without graphics that walks the village's people on its own navmesh for a day, with a save on the way.
#include "bodies.hpp"
#include "content.hpp"
#include "ground.hpp"
#include "require.hpp"

#include <cmath>

namespace {

constexpr float frame_seconds = 1.0F / 20;

/// The player strolls up and down the high street.
void move_observer(populace::World& world) {
    auto player = populace::sized<populace_observer_def>();
    player.position = {static_cast<float>(30 * std::sin(world.get_environment()->play_time / 60)), 0, 0};
    player.radius = 70;
    require(world.set_observer(0, player), "move the observer");
}

void play_until(const char* time, populace::World& world, Navmesh& navmesh, Score& score) {
    const double end = *populace::parse_time(time);
    require(world.listen(POPULACE_TRIP_STARTED) && world.listen(POPULACE_TRIP_ENDED), "follow trips");
    Bodies bodies(world, navmesh, score);
    while (world.get_environment()->time < end) {
        move_observer(world);
        require(world.step(frame_seconds), "step");
        for (const populace_event& event : *world.get_events()) {
            score.follow(event);
        }
        bodies.update(frame_seconds);
    }
}

void report(const Score& score, int at_save) {
    std::cout << "walks: " << score.asked << " asked, " << score.arrived << " arrived (" << score.in_cellar
              << " in the cellar), " << score.failed << " failed, " << score.expired << " expired, "
              << score.under_way.size() << " under way\n"
              << "cancelled: " << score.cancelled << ", of which " << score.finished_later << " got there later\n"
              << "bodies: " << score.bodies_given << " given from a pool of " << Bodies::pool_size << ", "
              << score.bodies_refused << " refused\n"
              << "load: " << score.resumed << " of " << at_save << " walks picked up again\n";

    const int ended = score.arrived + score.failed + score.expired + score.cancelled;
    require(score.arrived + score.finished_later > 0.97 * ended, "bring nearly all walkers to their goal");
    require(score.arrived > 2 * score.cancelled, "finish most walks on the navmesh");
    require(score.in_cellar > 0, "get anyone down to the cellar");
    require(at_save > 0 && score.resumed == at_save, "pick up the walks after the load");
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "usage: village FOLDER, such as share/populace/worlds/village\n";
        return 2;
    }
    populace::World world = load_world(argv[1], {});
    Navmesh navmesh(build_level(world));
    hand_over(world, *navmesh.mesh());

    Score score;
    play_until("day 1 08:35", world, navmesh, score);
    const auto at_save = static_cast<int>(score.under_way.size());
    const std::vector<char> save = save_world(world);

    // Nothing of the crowd outlasts play_until, and the ground comes with the save.
    world = load_world(argv[1], save);
    play_until("day 1 20:00", world, navmesh, score);

    report(score, at_save);
}
