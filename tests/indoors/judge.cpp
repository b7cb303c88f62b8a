// Judges bodies in and among buildings by the public API alone.
#include "indoors/judge.hpp"

#include <cmath>
#include <fmt/format.h>
#include <gtest/gtest.h>
#include <numbers>
#include <span>

namespace populace::testing {
namespace {

constexpr double square_side = 16;

std::pair<int, int> square_of(populace_point point) {
    return {static_cast<int>(std::floor(point.x / square_side)), static_cast<int>(std::floor(point.y / square_side))};
}

double side_of(populace_point a, populace_point b, populace_point point) {
    return (double{b.x - a.x} * (point.y - a.y)) - (double{b.y - a.y} * (point.x - a.x));
}

bool crosses(const populace_wall& wall, populace_point from, populace_point to) {
    return side_of(wall.from, wall.to, from) * side_of(wall.from, wall.to, to) < 0 &&
           side_of(from, to, wall.from) * side_of(from, to, wall.to) <= 0;
}

} // namespace

double depth_within(const populace_rectangle& shape, populace_point point) {
    const double angle = shape.facing * std::numbers::pi / 180;
    const double x = point.x - shape.centre.x;
    const double y = point.y - shape.centre.y;
    return std::min((shape.depth / 2) - std::abs((x * std::cos(angle)) + (y * std::sin(angle))),
                    (shape.width / 2) - std::abs((y * std::cos(angle)) - (x * std::sin(angle))));
}

bool is_outdoors(const tools::Simulation& world, populace_person person) {
    populace_point position{};
    const char* area = nullptr;
    tools::require(populace_get_position(world.world(), person, &position, &area));
    return std::string_view(area) == "outdoors";
}

std::vector<populace_building> buildings_of(const tools::Simulation& world) {
    return tools::ask<populace_building>(populace_get_buildings, world.world(), populace_point{-1e6, -1e6, 0},
                                         populace_point{1e6, 1e6, 0});
}

std::size_t FloorCopy::count(std::string_view name) const {
    return static_cast<std::size_t>(
        std::ranges::count_if(furniture, [name](const populace_furniture& each) { return each.name == name; }));
}

FloorCopy floor_of(const tools::Simulation& world, populace_place place, std::uint32_t number) {
    populace_floor floor{};
    floor.size = sizeof(floor);
    tools::require(populace_get_floor(world.world(), place, number, &floor));
    return {floor.shape,
            floor.stairs,
            tools::items_of<populace_room>(floor.rooms),
            tools::items_of<populace_wall>(floor.walls),
            tools::items_of<populace_doorway>(floor.doorways),
            tools::items_of<populace_furniture>(floor.furniture),
            tools::items_of<populace_spot>(floor.spots)};
}

IndoorJudge::IndoorJudge(const tools::Simulation& world) : world_(world), areas_(world.names(POPULACE_AREAS)) {
    for (const populace_building& building : buildings_of(world)) {
        // An imported outline may have a passage through it, and has its own test.
        const auto [x, y] = square_of(building.ground.centre);
        for (int i = 0; i < 25 && !building.in_solid; ++i) {
            grounds_[{x - 2 + (i % 5), y - 2 + (i / 5)}].push_back(building.ground);
        }
    }
}

bool IndoorJudge::is_indoors(const populace_body& body) const {
    return std::ranges::find(areas_, std::string_view(body.area)) == areas_.end();
}

void IndoorJudge::note(const std::string& fault, const populace_body& body) {
    if (faults[fault]++ == 0) {
        first_faults += fmt::format("{}: {} in {} at {:.2f}, {:.2f}, {:.2f}, {:.2f} h, phase {}\n", fault,
                                    world_.person(body.person).key, body.area, body.position.x, body.position.y,
                                    body.position.z, world_.time() / hour, body.phase);
    }
}

const FloorCopy& IndoorJudge::floor_under(const populace_body& body) {
    const long number = std::lround((body.position.z - world_.place(body.place).position.z) / 3);
    const auto [found, is_new] = floors_.try_emplace({body.place.value, number});
    if (is_new) {
        found->second = floor_of(world_, body.place, static_cast<std::uint32_t>(number));
    }
    return found->second;
}

void IndoorJudge::judge_indoors(const populace_body& body, const Seen& last) {
    const FloorCopy& floor = floor_under(body);
    ++indoor_steps;
    steps_on_stairs += body.position.z != last.position.z ? 1U : 0U;
    if (std::ranges::any_of(floor.walls,
                            [&](const populace_wall& wall) { return crosses(wall, last.position, body.position); })) {
        note("through a wall", body);
    }
    const bool is_at_seat = body.phase >= POPULACE_ENTERING || last.phase >= POPULACE_ENTERING;
    for (const populace_furniture& piece : is_at_seat ? std::span<const populace_furniture>{} : floor.furniture) {
        if (depth_within(piece.shape, body.position) > -0.15) {
            note("through furniture", body);
        }
    }
}

void IndoorJudge::judge(const populace_body& body, const Seen& last) {
    const bool has_moved = apart(body.position, last.position) > 0;
    if (is_indoors(body) && body.phase == POPULACE_USING && last.phase != POPULACE_USING) {
        used.insert(fmt::format("{} at {}", world_.name(POPULACE_ACTIVITIES, body.activity),
                                body.anchor != nullptr ? body.anchor : "nothing"));
    }
    if (last.step + 1 != step_ || !has_moved) {
        return;
    }
    entries += is_indoors(body) && !last.is_indoors ? 1U : 0U;
    if (std::hypot(body.position.x - last.position.x, body.position.y - last.position.y) > 0.6) {
        note("jumped", body);
    }
    if (is_indoors(body)) {
        judge_indoors(body, last);
    } else if (const auto near = grounds_.find(square_of(body.position)); near != grounds_.end()) {
        const auto holds = [&body](const populace_rectangle& each) { return depth_within(each, body.position) > 0; };
        if (body.position.z > -0.5 && std::ranges::any_of(near->second, holds)) {
            note("outdoors within a building", body);
        }
    }
}

void IndoorJudge::watch_until(double time) {
    for (; world_.time() < time; ++step_) {
        tools::require(populace_step(world_.world(), 0.1));
        const bool counts_spots = step_ % 50 == 0;
        std::set<std::tuple<float, float, float>> spots;
        for (const populace_body& body : world_.bodies()) {
            seen_.resize(std::max<std::size_t>(seen_.size(), body.person.value + 1));
            Seen& last = seen_[body.person.value];
            judge(body, last);
            last = {body.position, body.phase, is_indoors(body), step_};
            if (counts_spots && is_indoors(body) && body.phase == POPULACE_USING &&
                !spots.emplace(body.slot_position.x, body.slot_position.y, body.slot_position.z).second) {
                note("two in one spot", body);
            }
        }
    }
}

double share_in_the_same_bed(Town& town, double first_night, double second_night) {
    // The scene is filled only for a moment, so nothing but the simulation remembers whose bed is whose.
    const auto beds_at = [&town](double time) {
        tools::require(populace_set_observer(town.world(), 0, nullptr));
        tools::require(populace_skip(town.world(), time - town.time()));
        populace_observer_def all = observer_at({}, 1);
        all.everyone = true;
        tools::require(populace_set_observer(town.world(), 0, &all));
        tools::require(populace_fill_scene(town.world()));
        std::map<std::uint64_t, std::optional<populace_point>> beds;
        for (const populace_body& body : town.bodies()) {
            if (body.animation != nullptr && body.animation == std::string_view("sleep") &&
                body.place.value == town.person(body.person).home.value) {
                const bool lies = body.pose != nullptr && body.pose == std::string_view("lie");
                beds[body.person.value] = lies ? std::optional(body.position) : std::nullopt;
            }
        }
        return beds;
    };
    const auto before = beds_at(first_night);
    double both = 0;
    double same = 0;
    for (const auto& [person, bed] : beds_at(second_night)) {
        if (const auto was = before.find(person); was != before.end()) {
            ++both;
            same += bed && was->second && apart(*bed, *was->second) == 0 ? 1 : 0;
        }
    }
    EXPECT_GT(both, 0.7 * static_cast<double>(town.people().size()));
    return same / both;
}

} // namespace populace::testing
