// Dear ImGui panels that show why people act. They need only imgui.h, C++17 and the public API, and change nothing.
#pragma once

#include "costs.hpp"
#include "history.hpp"
#include "past.hpp"
#include "search.hpp"

namespace populace::inspector {

/// Each `draw_` function fills the ImGui window that you have begun. The world must outlive the inspector.
class Inspector {
public:
    /// In a world of up to `most_followed` people, everyone's day and decisions are recorded from now on, at about 12
    /// kB each. In a larger one, that begins when someone is selected.
    explicit Inspector(populace_world* world, std::uint32_t most_followed = 1000);

    /// Call this after each step or skip, since the next one discards the events.
    void after_step() { history_.read_events(); }
    /// Call this after populace_reload.
    void after_reload();

    /// Returns the log and the days as bytes. To rewind, keep one with each save.
    std::string snapshot() const { return history_.snapshot(); }
    /// Call this in place of `after_reload` when you have loaded such a save, with its snapshot.
    void after_rewind(const std::string& snapshot);
    /// Makes the activities of a person's day clickable. `go_to` is given the game time by which the one that was
    /// clicked had been chosen. It is called while the panel is drawn, so it must not change the world there and then.
    void on_activity_clicked(std::function<void(double time)> go_to) { past_.go_to = std::move(go_to); }
    /// Returns the second in which the person's present activity was chosen, if they were followed by then.
    std::optional<double> time_of_choice(populace_person person) const;
    /// Has the selected person's reasons read from another copy of the world, until you pass null.
    void explain_from(populace_world* world) { past_.witness = world; }
    const History& history() const { return history_; }

    /// Selects a person or a place. An empty holder clears the selection. Links in the panels change the selection too.
    void select(populace_holder holder);
    populace_holder selected() const { return selected_; }

    void draw_search();
    void draw_selection();
    void draw_log();

private:
    void follow_link(const populace_holder& link);

    BorrowedWorld world_;
    populace_holder selected_{};
    History history_;
    Search search_;
    Past past_;
};

} // namespace populace::inspector
