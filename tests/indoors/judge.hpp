// Watches bodies against the walls and furniture that the API reports, and keeps count of what a player would notice.
#pragma once

#include "support.hpp"

#include <set>

namespace populace::testing {

/// Returns the metres by which the point lies within the rectangle, as seen from above; negative outside it.
double depth_within(const populace_rectangle& shape, populace_point point);

bool is_outdoors(const tools::Simulation& world, populace_person person);

std::vector<populace_building> buildings_of(const tools::Simulation& world);

/// A copy of what `populace_get_floor` gives.
struct FloorCopy {
    populace_rectangle shape;
    populace_rectangle stairs;
    std::vector<populace_room> rooms;
    std::vector<populace_wall> walls;
    std::vector<populace_doorway> doorways;
    std::vector<populace_furniture> furniture;
    std::vector<populace_spot> spots;

    std::size_t count(std::string_view name) const;
};

FloorCopy floor_of(const tools::Simulation& world, populace_place place, std::uint32_t number);

class IndoorJudge {
public:
    explicit IndoorJudge(const tools::Simulation& world);

    /// Steps the world by tenths of a second until that game time, and judges each step of each body.
    void watch_until(double time);

    std::map<std::string, std::size_t> faults; ///< How often each kind of fault was seen.
    std::string first_faults;                  ///< The first of each kind, with who and where.
    std::size_t indoor_steps = 0;
    std::size_t steps_on_stairs = 0;
    std::size_t entries = 0;
    std::set<std::string> used; ///< Each "activity at furniture" that was seen.

private:
    struct Seen {
        populace_point position{};
        populace_phase phase = POPULACE_NO_PHASE;
        bool is_indoors = false;
        std::size_t step = 0;
    };

    bool is_indoors(const populace_body& body) const;
    void judge(const populace_body& body, const Seen& last);
    void judge_indoors(const populace_body& body, const Seen& last);
    void note(const std::string& fault, const populace_body& body);
    const FloorCopy& floor_under(const populace_body& body);

    const tools::Simulation& world_;
    std::vector<const char*> areas_;
    std::map<std::pair<int, int>, std::vector<populace_rectangle>> grounds_; ///< By square of 16 m.
    std::map<std::pair<std::uint64_t, long>, FloorCopy> floors_;
    std::vector<Seen> seen_; ///< By person.
    std::size_t step_ = 2;
};

/// Returns the share of those asleep at home at both times, of whom there must be some, who lie in the same bed.
double share_in_the_same_bed(Town& town, double first_night, double second_night);

} // namespace populace::testing
