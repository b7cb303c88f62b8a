#pragma once

#include "common/simulation.hpp"
#include "import/level/level.hpp"

#include <map>

/// Levels to live on, and a judge that knows only their triangles. The tests and the benchmark share them.
namespace populace::workloads {

/// Returns an OBJ file of a hilly town with a river, a bridge, and furnished houses of two storeys in 4 rows. With
/// `named`, its groups are called as the importer likes them; without, nothing in it has a name.
std::string hilly_town(int columns, bool named);

/// The files in POPULACE_REFERENCE_DATA/levels.
inline constexpr std::array reference_levels{"dungeon.obj", "nav_test.obj", "undulating.obj", "zdm2.glb",
                                             "truck_town/town_model.gltf"};

/// Returns the world that `populace import` makes of a map or a level. 0 people leaves their number to it.
tools::Setup imported(const std::string& path, std::uint32_t people = 0);
tools::Setup imported(const tools::File& level, std::uint32_t people);

class Triangles {
public:
    explicit Triangles(const tools::File& level);

    const std::vector<tools::level::Triangle>& all() const { return triangles_; }
    /// Returns whether a triangle lies between the two points, each raised by its own metres.
    bool is_blocked(populace_point from, double above_from, populace_point to, double above_to) const;

private:
    std::vector<tools::level::Triangle> triangles_;
    std::map<std::pair<int, int>, std::vector<std::size_t>> squares_;
    std::vector<std::size_t> large_; ///< Those that are in no square.
};

struct Verdict {
    double positions = 0; ///< Of all bodies, ten times a second of play.
    double bodies = 0;    ///< The mean.
    double steps = 0;
    double through_walls = 0;
    double off_the_floor = 0; ///< Positions over 0.3 m from it.
    double witnesses = 0;
    double blind_witnesses = 0;
    double activities = 0; ///< Those that ended.
    double failed = 0;
    double upstairs = 0; ///< Steps that were a storey above another floor.
    std::string first_fault;
};

/// Has everyone live through those game seconds with a body, while thefts happen among them.
Verdict live_on(tools::Setup setup, const Triangles& triangles, double seconds);

} // namespace populace::workloads
