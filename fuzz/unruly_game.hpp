#pragma once

#include "common/simulation.hpp"
#include "core/random.hpp"

namespace populace::testing {

/// A game that does anything to any world at any time, and answers late, twice or never. Many of its ids are stale.
/// It throws std::logic_error at a status that no call should give.
class UnrulyGame {
public:
    UnrulyGame(const tools::Simulation& town, std::uint64_t seed);
    void act();

private:
    bool one_in(std::uint64_t count) { return random_.below(count) == 0; }
    /// Null if there are none.
    const char* pick(const std::vector<std::string>& names);
    const char* name_in(populace_table table);
    std::int32_t row_in(populace_table table);
    const char* area();
    populace_point point();
    populace_person person();
    populace_place place();
    populace_holder holder();

    void answer(populace_request request);
    populace_status change_sight();
    populace_status change_people();
    populace_status change_belongings();
    populace_status change_senses();
    populace_status change_players();
    populace_status change_map();
    populace_status change_tiles();

    const tools::Simulation& town_;
    Random random_;
    std::vector<populace_request> requests_;
    populace_order last_order_{};
    // As the world was at first.
    std::vector<std::string> entries_;
    std::vector<std::string> kinds_;
    std::vector<std::string> doors_{"gate"};
    std::vector<populace_point> landmarks_{{}};
};

/// Asks every question that the API has, of everyone and everywhere. Throws as `UnrulyGame` does.
void read_everything(const tools::Simulation& town);

} // namespace populace::testing
