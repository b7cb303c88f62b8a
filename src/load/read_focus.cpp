// Reads a `faces` that is a point or a name, for a stay, a place or a kind. The name is that of a place, or else the
// look of some scenery, such as "water".

#include "load/reading.hpp"

namespace populace::load {

Focus read_focus(const toml::Field& field) {
    Focus focus;
    focus.where = field.where();
    if (field.is(toml::Value::Type::text)) {
        focus.name = field.text();
    } else {
        focus.point = field.point();
    }
    return focus;
}

void resolve_focus(Reading& reading, Focus& focus, std::span<const std::string> words) {
    if (focus.point) {
        return;
    }
    if (const auto place = reading.places.find(focus.name); place != reading.places.end()) {
        focus.place = place->second;
        return;
    }
    const Map& map = reading.map;
    const auto has_look = [&focus](const auto& each) { return each.look == focus.name; };
    if (std::ranges::any_of(map.scenery, has_look) ||
        (map.wilds && std::ranges::any_of(map.wilds->patches, has_look))) {
        return;
    }
    std::string others;
    for (const std::string& word : words) {
        others += cat(in_quotes(word), ", ");
    }
    reading.report.error(focus.where, cat("there is no thing to face called ", in_quotes(focus.name), "; give ", others,
                                          "a place, the look of some scenery, or a point such as [10, 20]"));
}

} // namespace populace::load
