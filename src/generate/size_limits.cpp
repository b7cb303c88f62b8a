// Checks that the tables whose size is a product, such as places times kinds or people times items, stay within
// `limits`. The loader and the town generator check before those tables are allocated, so that an oversized world gets
// an error instead of exhausting memory. Each feature's module counts the cells of its own tables.

#include "generate/size_limits.hpp"

#include "core/text.hpp"
#include "model/module.hpp"

namespace populace::generate {

bool has_room_for_places(const Content& content, const Map& map, std::size_t places, Report& report) {
    if (const std::uint64_t nearby =
            places * static_cast<std::uint64_t>(std::ranges::count_if(map.kinds, &Kind::sought));
        nearby > limits::nearby_entries) {
        report.error({0, 1, 1}, cat("places x kinds that activities go to comes to ", nearby, "; keep it within ",
                                    limits::nearby_entries));
        return false;
    }
    std::uint64_t cells = std::uint64_t{places} * (content.counts_roles ? content.roles.size() : 0);
    for (const PlaceId place : map.places.ids()) {
        cells += map.fitting_of(place).slots.size();
    }
    for (const Module* each : content.modules) {
        cells += each->count_cells != nullptr ? each->count_cells(content, map, places) : 0;
    }
    if (cells > limits::side_table_cells) {
        report.error({0, 1, 1},
                     cat("people and places x their items, variables, rules, memories, slots and posts comes to ",
                         cells, "; keep it within ", limits::side_table_cells));
    }
    return cells <= limits::side_table_cells;
}

} // namespace populace::generate
