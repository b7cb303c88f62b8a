// Defines the `Module` of the extras feature, which fills the streets round an observer with ambient NPCs. The loader,
// the world and the save code call its hooks. Those that are not defined here are declared in module.hpp.

#include "features/extras/module.hpp"

namespace populace::extras {
namespace {

constexpr std::array<std::string_view, 1> sections{"extras"};

void person_removed(Simulation& sim, PersonId id) {
    if (const Extra* extra = row_of(sim.state.extras.rows, id)) {
        erase_row(sim.state.extras.rows, *extra);
    }
}

} // namespace

constexpr Module module{
    .sections = sections,
    .read_after_people = read_spawning,
    .size_people_tables = nullptr,
    .size_place_tables = nullptr,
    .add_systems = add_systems,
    .person_added = nullptr,
    .person_changing = person_changing,
    .person_removed = person_removed,
    .place_removed = nullptr,
    .map_changed = nullptr,
    .audit = audit,
    .audit_with_content = audit_with_content,
    .carry_over = carry_over,
    .stage_carried = stage_carried,
    .finish_carry = finish_carry,
};

} // namespace populace::extras
