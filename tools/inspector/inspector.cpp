// Keeps the selection, and passes each draw call on to its panel.
#include "inspector.hpp"

#include "panels.hpp"
#include "widgets.hpp"

namespace populace::inspector {

Inspector::Inspector(populace_world* world, std::uint32_t most_followed)
    : world_(world), history_(world, most_followed), search_(world) {}

void Inspector::after_reload() {
    history_.restart();
    search_.restart();
    select(selected_);
}

void Inspector::after_rewind(const std::string& snapshot) {
    history_.restore(snapshot);
    search_.restart();
    select(selected_);
}

std::optional<double> Inspector::time_of_choice(populace_person person) const {
    const std::deque<History::Stretch>* day = history_.day_of(person);
    return day != nullptr ? day->back().chosen : std::nullopt;
}

void Inspector::select(populace_holder holder) {
    if (holder.person.value != selected_.person.value) {
        past_.witness = nullptr;
    }
    selected_ = holder;
    if (holder.person.value != 0) {
        history_.follow(holder.person);
    }
}

void Inspector::follow_link(const populace_holder& link) {
    if (link.person.value != 0 || link.place.value != 0) {
        select(link);
    }
}

void Inspector::draw_search() { follow_link(search_.draw()); }

void Inspector::draw_log() { follow_link(history_.draw_log(selected_)); }

void Inspector::draw_selection() {
    if (selected_.person.value != 0) {
        follow_link(draw_person(world_, selected_.person, history_, past_));
    } else if (selected_.place.value != 0) {
        follow_link(draw_place(world_, selected_.place));
    } else {
        note("Select a person or a place.");
    }
}

} // namespace populace::inspector
