// What a frame of the viewer costs as the population grows, and how long a rewind takes. docs/performance.md and
// docs/rewinding.md give the methods. An argument of `frames` or `rewind` runs that part alone.
#include "viewer/viewer.hpp"

#include "common/failure.hpp"
#include "common/worlds.hpp"

#include <ctime>
#include <fmt/core.h>
#include <random>

namespace {

using namespace populace;

void time_frames() {
    constexpr int frames = 200;
    fmt::print("   people    zoom  triangles  ms a frame\n");
    for (const std::uint32_t people : {10'000U, 100'000U, 1'000'000U}) {
        viewer::Screen screen(viewer::Screen::Kind::picture, 1280, 720, "");
        const auto read = [people] { return tools::Setup{tools::find_world("city"), {}, {}, people}; };
        viewer::Viewer app({read, {}, {}}, screen);
        app.session.paused = true;
        for (const auto& [name, zoom] : {std::pair{"street", viewer::Zoom::street},
                                         {"village", viewer::Zoom::village},
                                         {"world", viewer::Zoom::world}}) {
            app.zoom_to(zoom);
            app.run_to(8 * tools::hour);
            app.frame(0.5F);
            const std::clock_t before = std::clock();
            for (int frame = 0; frame < frames; ++frame) {
                app.frame(1.0F / 60);
            }
            fmt::print("{:>9} {:>7} {:>10} {:>11.2f}\n", people, name,
                       (app.picture().scene.indices.size() + app.picture().over.indices.size()) / 3,
                       1000 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC / frames);
        }
    }
}

/// A way of spending time in the viewer before the rewinds.
struct Sitting {
    const char* name;
    const char* world;
    std::uint32_t people;
    int days;
    double frame_seconds; ///< The seconds of play between two moves of the camera, or 0 to skip.
    std::size_t rewinds;
};

using Hashes = std::vector<std::pair<double, std::uint64_t>>;

/// Runs through the sitting, and returns the hash at evenly spread moments.
Hashes sit_through(viewer::Viewer& app, const Sitting& sitting) {
    const tools::Simulation& world = app.session.simulation;
    const double start = world.time();
    const double frame = sitting.frame_seconds * world.environment().scale;
    Hashes hashes;
    hashes.reserve(sitting.rewinds);
    for (std::size_t i = 1; i <= sitting.rewinds; ++i) {
        const double moment =
            start + (sitting.days * tools::day * static_cast<double>(i) / static_cast<double>(sitting.rewinds));
        if (frame == 0) {
            app.session.skip_to(moment);
        }
        while (app.session.skip_goal()) {
            app.session.advance(0);
        }
        while (frame > 0 && world.time() < moment) {
            app.run_to(world.time() + frame);
        }
        hashes.emplace_back(world.time(), world.hash());
    }
    return hashes;
}

void time_rewinds(const Sitting& sitting) {
    using Clock = std::chrono::steady_clock;
    viewer::Screen screen(viewer::Screen::Kind::picture, 1280, 720, "");
    const auto read = [&sitting] { return tools::Setup{tools::find_world(sitting.world), {}, {}, sitting.people}; };
    viewer::Viewer app({read, {}, {}}, screen);
    app.show({{1}, {}});
    app.zoom_to(viewer::Zoom::street);
    app.session.paused = true;
    app.frame(1);
    // With no observer, a skip gives the world no input at the moment whose hash has just been noted.
    tools::require(app.session.simulation->remove_observer(0));
    Hashes hashes = sit_through(app, sitting);
    hashes.pop_back();
    std::ranges::shuffle(hashes, std::mt19937(app.session.simulation.hash() % 1000));
    double total = 0;
    double worst = 0;
    double worst_cpu = 0;
    for (const auto& [time, hash] : hashes) {
        const Clock::time_point began = Clock::now();
        const std::clock_t cpu_began = std::clock();
        for (app.session.skip_to(time); app.session.skip_goal();) {
            app.frame(1.0F / 60);
        }
        const double took = std::chrono::duration<double, std::milli>(Clock::now() - began).count();
        total += took;
        worst = std::max(worst, took);
        worst_cpu = std::max(worst_cpu, 1000 * static_cast<double>(std::clock() - cpu_began) / CLOCKS_PER_SEC);
        if (app.session.simulation.hash() != hash) {
            throw tools::Failure(fmt::format("the rewind to {} gave another hash {}\n", time, app.session.error));
        }
        while (app.session.witness.is_working()) {
            app.frame(1.0F / 60);
        }
    }
    const viewer::Checkpoints& checkpoints = app.session.rewinder.checkpoints();
    fmt::print("{:<42} {:>8.0f} {:>9.0f} {:>10.0f} {:>12} {:>6.1f}\n", sitting.name,
               total / static_cast<double>(hashes.size()), worst, worst_cpu, checkpoints.all().size(),
               static_cast<double>(checkpoints.bytes()) / (1U << 20U));
}

void time_rewinds() {
    fmt::print("{:<42}  mean ms  worst ms  worst CPU  checkpoints    MiB\n", "rewinds after");
    for (const Sitting& sitting : {Sitting{"village, a week skipped", "village", 0, 7, 0, 101},
                                   {"village, a week followed at street zoom", "village", 0, 7, 0.25, 101},
                                   {"village, a day followed at 60 frames/s", "village", 0, 1, 1.0 / 60, 51},
                                   {"city of 100,000, a day skipped", "city", 100'000, 1, 0, 7}}) {
        time_rewinds(sitting);
    }
}

} // namespace

int main(int count, char** arguments) {
    const std::string_view part = count > 1 ? arguments[1] : "";
    try {
        if (part != "rewind") {
            time_frames();
        }
        if (part != "frames") {
            time_rewinds();
        }
        return 0;
    } catch (const std::exception& error) {
        static_cast<void>(std::fputs(error.what(), stderr));
        return 1;
    }
}
