// Tells the player what has just happened to them.
#pragma once

#include "viewer/looks.hpp"

#include <span>

namespace populace::viewer {

struct Notice {
    std::string text;
    bool is_bad = false;
    double until = 0; ///< The play time at which the notice disappears.
};

/// What someone has offered the player: `paid` of the item `payment`, for `count` of `item`.
struct Bid {
    populace_person person{};
    std::string item{};
    std::int32_t count = 0;
    std::string payment{};
    std::int32_t paid = 0;
};

/// Returns the first of the world's players who is alive, or an id of 0 if there is none.
populace_person played_person(const tools::Simulation& simulation);
/// Returns the style of the played person's entry and role. Where that has no `asks` or `trades`, it has those of the
/// entry `player`.
Style played_style(const tools::Simulation& simulation);
/// Returns whether the task's variable is true, or nothing if neither the player nor the world has that variable.
std::optional<bool> is_done(const tools::Simulation& simulation, const Task& task);

/// The latest notices for the player: of gifts, thefts, trades, penalties, burials and finished tasks.
class Notices {
public:
    explicit Notices(const tools::Simulation& simulation) : simulation_(simulation) {}

    /// Call this after each step, with its events.
    void update(std::span<const populace_event> events);
    /// Call this after a reload.
    void clear();
    const std::vector<Notice>& all() const { return notices_; }

    Bid bid;            ///< The latest, until the player trades with anyone.
    std::string ending; ///< Set when the story `won` is raised, until the player dismisses it.

private:
    void add(std::string text, bool is_bad = false);
    void note_event(const populace_event& event);
    void note_transfer(const populace_event& event);
    void note_offer(const populace_event& event);
    void note_plot(const populace_event& event);
    void note_fine(const populace_event& event);
    void note_changes();

    const tools::Simulation& simulation_;
    std::vector<Notice> notices_;
    double just_taken_ = 0;    ///< How many the latest notice says were taken from the player, if it says that.
    int bargained_ = 0;        ///< How many of the coming transfers belong to a bargain that has its notice.
    populace_person player_{}; ///< Whom the fields below describe, as of the last step.
    std::vector<Task> open_tasks_;
    bool was_wanted_ = false;
    bool was_jailed_ = false;
};

} // namespace populace::viewer
