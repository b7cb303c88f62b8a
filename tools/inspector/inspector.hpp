// Dear ImGui panels that show why people act. They need only imgui.h, C++17 and the public API, and change nothing.
#pragma once

#include "costs.hpp"
#include "history.hpp"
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
};

} // namespace populace::inspector
