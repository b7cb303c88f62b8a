#include "features/objects/module.hpp"

/// This feature's hooks. Those that are not defined here are declared in module.hpp.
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
    .ground_changed = nullptr,
    .audit = nullptr,
    .carry_over = nullptr,
};

} // namespace populace::objects
