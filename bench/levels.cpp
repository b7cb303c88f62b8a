// Imports a level, and judges a day on it by lines through its triangles.
#include "levels.hpp"

#include "common/watching.hpp"
#include "common/wrapper.hpp"
#include "import/import.hpp"

#include <fmt/core.h>
#include <unistd.h>

namespace populace::workloads {
namespace {

using tools::level::Vec;

Vec cross(Vec a, Vec b) { return {(a.y * b.z) - (a.z * b.y), (a.z * b.x) - (a.x * b.z), (a.x * b.y) - (a.y * b.x)}; }
double volume(Vec a, Vec b, Vec c) {
    const Vec normal = cross(a, b);
    return (normal.x * c.x) + (normal.y * c.y) + (normal.z * c.z);
}

/// The ends are on opposite sides of the triangle, and the line passes all its sides the same way round.
bool passes_through(Vec from, Vec to, const tools::level::Corners& triangle) {
    const auto& [a, b, c] = triangle;
    if (volume(b - a, c - a, from - a) * volume(b - a, c - a, to - a) >= 0) {
        return false;
    }
    const auto [least, most] =
        std::minmax({volume(a - from, b - from, to - from), volume(b - from, c - from, to - from),
                     volume(c - from, a - from, to - from)});
    return least >= 0 || most <= 0;
}

void each_square(const tools::level::Box& box, const auto& visit) {
    for (auto x = static_cast<int>(std::floor(box.low.x)); x <= box.high.x; ++x) {
        for (auto y = static_cast<int>(std::floor(box.low.y)); y <= box.high.y; ++y) {
            visit(std::pair(x, y));
        }
    }
}

tools::Setup imported_by(const auto& import) {
    const std::filesystem::path folder =
        std::filesystem::temp_directory_path() / fmt::format("populace_import_{}", getpid());
    import(folder.string());
    tools::Setup setup{tools::read_folder(folder.string())};
    std::filesystem::remove_all(folder);
    return setup;
}

class Watch {
public:
    Watch(const tools::Simulation& town, const Triangles& triangles) : town_(town), triangles_(triangles) {}

    void look_at(const populace_body& body) {
        const populace_point at = body.position;
        const auto [known, fresh] = tracks_.try_emplace(body.person.value);
        Track& track = known->second;
        if (fresh || at.x != track.at.x || at.y != track.at.y || at.z != track.at.z) {
            verdict.steps += fresh ? 0 : 1;
            if (!fresh &&
                (triangles_.is_blocked(track.at, 0.6, at, 0.6) || triangles_.is_blocked(track.at, 1.5, at, 1.5))) {
                blame(verdict.through_walls, "a step through a wall", body.person, at);
            }
            track.is_on_floor = triangles_.is_blocked(at, -0.3, at, 0.3);
            verdict.upstairs += triangles_.is_blocked(at, -3, at, -2.4) ? 1 : 0;
        }
        track.at = at;
        verdict.off_the_floor += track.is_on_floor ? 0 : 1;
        ++verdict.positions;
    }

    /// Call this before looking at the bodies, since people notice things before they take their next step.
    void hear(const populace_event& event) {
        if (event.kind == POPULACE_VANISHED) {
            tracks_.erase(event.person.value);
        } else if (event.kind == POPULACE_ACTIVITY_ENDED && event.activity != stare()) {
            ++verdict.activities;
            verdict.failed += event.outcome == POPULACE_FAILED ? 1 : 0;
        } else if (event.kind == POPULACE_NOTICED) {
            const populace_point eye = town_.position(event.person);
            ++verdict.witnesses;
            const auto is_blind_at = [&](populace_point point) {
                return triangles_.is_blocked(point, 1.6, event.position, 1);
            };
            if (is_blind_at(eye) &&
                (!tracks_.contains(event.person.value) || is_blind_at(tracks_[event.person.value].at))) {
                blame(verdict.blind_witnesses, "a witness without a line of sight", event.person, eye);
            }
        }
    }

    Verdict verdict;

private:
    struct Track {
        populace_point at{};
        bool is_on_floor = false;
    };

    std::int32_t stare() const {
        const std::vector<const char*> names = town_.names(POPULACE_ACTIVITIES);
        return static_cast<std::int32_t>(std::ranges::find(names, std::string_view("stare")) - names.begin());
    }

    void blame(double& count, const char* fault, populace_person person, populace_point at) {
        if (++count; verdict.first_fault.empty()) {
            verdict.first_fault =
                fmt::format("{} by {} at {:.2f},{:.2f},{:.2f} at {:.1f} s", fault, town_.person(person).key, at.x, at.y,
                            at.z, town_.environment().play_time);
        }
    }

    const tools::Simulation& town_;
    const Triangles& triangles_;
    std::map<std::uint64_t, Track> tracks_;
};

} // namespace

tools::Setup imported(const std::string& path, std::uint32_t people) {
    return imported_by([&](const std::string& folder) { tools::import_file(path, folder, {people}); });
}

tools::Setup imported(const tools::File& level, std::uint32_t people) {
    return imported_by([&](const std::string& folder) { tools::import_level(level, folder, people, {}); });
}

Triangles::Triangles(const tools::File& level) : triangles_(tools::level::read_level(level, 1).triangles) {
    for (std::size_t row = 0; row < triangles_.size(); ++row) {
        if (const tools::level::Box box = tools::level::box_of(triangles_[row].corners); box.width() > 100) {
            large_.push_back(row);
        } else {
            each_square(box, [&](std::pair<int, int> square) { squares_[square].push_back(row); });
        }
    }
}

bool Triangles::is_blocked(populace_point from, double above_from, populace_point to, double above_to) const {
    const std::array ends{Vec{from.x, from.y, from.z + above_from}, Vec{to.x, to.y, to.z + above_to}};
    const auto blocks = [&](std::size_t row) { return passes_through(ends[0], ends[1], triangles_[row].corners); };
    bool found = std::ranges::any_of(large_, blocks);
    each_square(tools::level::box_of(ends), [&](std::pair<int, int> square) {
        const auto rows = squares_.find(square);
        found = found || (rows != squares_.end() && std::ranges::any_of(rows->second, blocks));
    });
    return found;
}

Verdict live_on(tools::Setup setup, const Triangles& triangles, double seconds) {
    setup.files.push_back({"theft.toml", R"(stimuli.theft = { sense = "sight", range = 25 }
        activities.stare = { reacts.to = "theft", glances = true, lasts = "1s play" })"});
    setup.packs.push_back({{"all.toml", R"(append.roles.resident.activities = ["stare"])"}});
    const tools::Simulation town(setup);
    auto eye = sized<populace_observer_def>();
    eye.everyone = true;
    tools::require(town->set_observer(0, eye));
    tools::require(town->fill_scene());
    for (const populace_event_kind kind : {POPULACE_VANISHED, POPULACE_ACTIVITY_ENDED, POPULACE_NOTICED}) {
        tools::require(town->listen(kind));
    }
    Watch watch(town, triangles);
    std::size_t ticks = 0;
    for (const double end = town.time() + seconds; town.time() < end; ++ticks) {
        tools::require(town->step(0.1));
        std::ranges::for_each(town.events(), [&watch](const populace_event& event) { watch.hear(event); });
        const std::vector<populace_body> bodies = town.bodies();
        std::ranges::for_each(bodies, [&watch](const populace_body& body) { watch.look_at(body); });
        if (ticks % 300 == 0 && !bodies.empty()) {
            const populace_body& thief = bodies[ticks / 300 * 7 % bodies.size()];
            auto theft = sized<populace_stimulus_def>();
            theft.kind = "theft";
            theft.position = thief.position;
            theft.area = thief.area;
            theft.source = thief.person;
            tools::require(town->raise_stimulus(theft));
        }
    }
    watch.verdict.bodies = watch.verdict.positions / static_cast<double>(ticks);
    return watch.verdict;
}

} // namespace populace::workloads
