#include "content/room.hpp"

#include "core/text.hpp"

namespace populace {

bool has_room_for_places(const Definitions& definitions, std::size_t places, Report& report) {
    const Map& map = definitions.map;
    if (const std::size_t nearby = places * static_cast<std::size_t>(std::ranges::count_if(map.kinds, &Kind::sought));
        nearby > limits::nearby_entries) {
        report.error({0, 1, 1}, cat("places x kinds that activities go to comes to ", nearby, "; keep it within ",
                                    limits::nearby_entries));
        return false;
    }
    const auto columns = [&definitions](Owner owner) {
        return definitions.items.size() + definitions.var_columns[static_cast<std::size_t>(owner)];
    };
    std::size_t cells = (definitions.population * (columns(Owner::person) + definitions.personal_rules)) +
                        (places * (columns(Owner::place) + (definitions.counts_roles ? definitions.roles.size() : 0)));
    if (const SocietySettings& society = definitions.society; society.used) {
        cells += definitions.population *
                 (society.people + (society.kinds.size() * society.places * (definitions.items.size() + 1)));
    }
    for (const PlaceId place : map.places.ids()) {
        cells += map.fitting_of(place).slots.size();
    }
    for (const Rule& rule : definitions.rules) {
        cells += map.places_of(rule.at).size();
    }
    for (const Post& post : definitions.posts) {
        cells += map.places_of(post.at).size() * (post.count + 10);
    }
    if (cells > limits::side_table_cells) {
        report.error({0, 1, 1},
                     cat("people and places x their items, variables, rules, memories, slots and posts comes to ",
                         cells, "; keep it within ", limits::side_table_cells));
    }
    return cells <= limits::side_table_cells;
}

} // namespace populace
