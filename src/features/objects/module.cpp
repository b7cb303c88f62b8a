// Defines the `Module` of smart objects (places that offer activities to people who walk past): the table of hooks
// through which the loader and the simulation call this feature. The hooks are declared in module.hpp. The feature has
// no state, so those for tables and saves are null.

#include "features/objects/module.hpp"

namespace populace::objects {
namespace {

constexpr std::array<std::string_view, 1> sections{"objects"};

} // namespace

constexpr Module module{
    .sections = sections,
    .read_before_people = read_objects,
    .list_started_activities = list_started_activities,
    .add_place_options = add_place_options,
    .size_people_tables = nullptr,
    .size_place_tables = nullptr,
    .add_systems = add_systems,
    .person_added = nullptr,
    .person_removed = nullptr,
    .place_removed = nullptr,
    .map_changed = nullptr,
    .audit = nullptr,
    .carry_over = nullptr,
};

} // namespace populace::objects
