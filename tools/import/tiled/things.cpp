// Reads an object's class, then its name, its properties, its layer's name and its shape, until one says what it is.
#include "import/tiled/things.hpp"

#include "import/shared/sheet_text.hpp"
#include "import/shared/words.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace populace::tools::tiled {
namespace {

using Type = Thing::Type;

/// Returns what the words of a class or a name say, if anything. The last word names the thing, so a "guard house" is
/// no guard.
std::optional<Type> type_called(std::string_view name, bool is_line, const Names& names) {
    const Names::Tiled& lists = names.tiled;
    const std::vector<std::string> words = words_in(name);
    if (words.empty()) {
        return std::nullopt;
    }
    const std::string& last = words.back();
    const bool is_person = mentions(name, names.people) || among(last, lists.townsfolk) || among(last, lists.guard);
    if (mentions(name, lists.trigger)) {
        return Type::trigger;
    }
    if (mentions(name, lists.spawn)) {
        const bool of_person = is_person || mentions(name, lists.townsfolk) || mentions(name, lists.guard);
        return of_person && !mentions(name, lists.player) ? Type::person : Type::trigger;
    }
    if (is_line && mentions(name, lists.patrol)) {
        return Type::patrol;
    }
    if (names.use_for(last) != nullptr) {
        return Type::plain;
    }
    if (among(last, names.doors) || among(last, lists.gate)) {
        return Type::door;
    }
    if ((among(last, names.slots) || among(last, names.furniture)) && !mentions(name, lists.not_furniture)) {
        return Type::slot;
    }
    if (is_person && !mentions(name, lists.player)) {
        return Type::person;
    }
    if (mentions(name, lists.trigger_alone) || mentions(name, lists.player)) {
        return Type::trigger;
    }
    return names.use_for(name) != nullptr ? std::optional(Type::plain) : std::nullopt;
}

/// Returns whether a polygon is a round to walk. One that is merely called a path is a paved area.
bool is_a_round(const Thing& thing, const Names& names) {
    const Names::Tiled& lists = names.tiled;
    const std::string all = fmt::format("{} {} {}", thing.labels().type, thing.labels().name, thing.layer->labels.name);
    return mentions(all, lists.guard) || mentions(all, names.people) ||
           std::ranges::any_of(words_in(all), [&](const std::string& word) {
               return among(word, lists.patrol) && !among(word, lists.bridge);
           });
}

Type type_of(const Thing& thing, const Names& names) {
    using enum Object::Shape;
    const Labels& labels = thing.labels();
    const bool is_line = thing.object->shape == polyline || thing.object->shape == polygon;
    const bool is_file =
        labels.name.find_first_of("/\\") != std::string::npos && labels.name.find('.') != std::string::npos;
    if (thing.object->shape == text) {
        return Type::text;
    }
    std::optional<Type> type = type_called(labels.type, is_line, names);
    if (!type) {
        type = is_file ? Type::trigger : type_called(labels.name, is_line, names);
    }
    // The classes "spawn" and "character" serve for the player and for others alike.
    const std::vector<std::string> words = words_in(labels.name);
    if (type == Type::person && words.size() == 1 && among(words.front(), names.tiled.player)) {
        type = Type::trigger;
    } else if (among(key_of(labels.type), names.tiled.spawn) &&
               type_called(labels.name, false, names) == Type::person) {
        type = Type::person;
    }
    if (!type && thing.property("role") != nullptr) {
        type = Type::person;
    }
    if (!type && std::ranges::any_of(labels.properties, [&names](const auto& property) {
            return mentions(property.first, names.tiled.trigger_property);
        })) {
        type = Type::trigger;
    }
    for (const Layer* layer = thing.layer; !type && layer != nullptr; layer = layer->group) {
        type = type_called(layer->labels.name, is_line, names);
        // A layer called "Items" or "NPCs" may hold others too, which say so by their class.
        if (!labels.type.empty() && (type != Type::trigger || !mentions(layer->labels.name, names.tiled.trigger))) {
            type.reset();
        }
    }
    if (type == Type::patrol && thing.object->shape == polygon && !is_a_round(thing, names)) {
        return Type::plain;
    }
    if (thing.object->shape == polyline && type.value_or(Type::plain) == Type::plain && labels.type.empty()) {
        return Type::patrol;
    }
    return type.value_or(Type::plain);
}

bool leads_indoors(const Thing& thing, const Names& names) {
    const Labels& labels = thing.labels();
    const std::string destination = destination_of(labels.name, names);
    const Names::Use* use = names.use_for(destination);
    return use != nullptr && use->indoors && type_called(destination, false, names) == Type::plain &&
           (destination != labels.name || mentions(labels.type, names.tiled.way_in));
}

std::pair<Type, std::string> sort_and_name(const Thing& thing) {
    const bool is_way_in = thing.type == Type::door || thing.type == Type::doorway;
    return {is_way_in ? Type::plain : thing.type, letters_of(thing.labels().name)};
}

} // namespace

const Property* Thing::property(std::string_view letters) const {
    return property_called(labels().properties, letters);
}

Point Thing::spot() const {
    const Outline shape = outline();
    const Box box = shape.box();
    if (!object->points.empty() && (!shape.closed || type == Type::person || type == Type::patrol)) {
        return shape.points.front();
    }
    const bool upright = object->stamp.tileset != nullptr && !map->layout.has_diamonds();
    return {box.middle().x, upright ? std::max(box.middle().y, box.high.y - 0.5) : box.middle().y};
}

std::string Thing::title() const {
    const std::string& name = labels().name.empty() ? labels().type : labels().name;
    return fmt::format("{} (id {}{}{})", name.empty() ? "an object of " + shown(layer->labels.name) : shown(name),
                       object->id, map->title.empty() ? "" : " in ", map->title);
}

bool Thing::is_meant_by(const Thing& from, const Property& property) const {
    if (const std::optional<double> id = number_in(property.value)) {
        return from.map == map && *id > 0 && *id == static_cast<double>(object->id);
    }
    return !labels().name.empty() && letters_of(property.value) == letters_of(labels().name) &&
           (from.map == map || !from.names_on_map->contains(sort_and_name(*this)));
}

std::vector<Thing> find_things(const Source& source, const Names& names, const Rules& rules) {
    std::vector<Thing> things;
    std::map<const Map*, std::shared_ptr<std::set<std::pair<Type, std::string>>>> names_by_map;
    for (const Map& map : source.maps) {
        names_by_map[&map] = std::make_shared<std::set<std::pair<Type, std::string>>>();
    }
    for_each_layer(source, [&](const Map& map, const Layer& layer) {
        for (const Object& object : layer.objects) {
            Thing& thing = things.emplace_back(Thing{&map, &layer, &object});
            thing.verdict = rules.for_object(object.labels);
            thing.type = type_of(thing, names);
            if (thing.type != Type::text && rules.only_blocks(object.labels.type)) {
                thing.type = Type::plain;
            } else if (thing.type == Type::trigger && leads_indoors(thing, names)) {
                thing.type = Type::doorway;
            }
            names_by_map[&map]->insert(sort_and_name(thing));
            thing.names_on_map = names_by_map[&map];
        }
    });
    return things;
}

std::string destination_of(const std::string& name, const Names& names) {
    const auto is_way_in = [&names](const std::string& word) { return among(key_of(word), names.tiled.way_in); };
    const std::vector<std::string> words =
        split(name.find_first_of(" _-") == std::string::npos ? key_of(name) : name, " _-");
    const auto first = std::ranges::find_if_not(words, is_way_in);
    const auto end = std::find_if_not(words.rbegin(), std::make_reverse_iterator(first), is_way_in).base();
    return first == words.begin() && end == words.end() ? name : fmt::format("{}", fmt::join(first, end, " "));
}

} // namespace populace::tools::tiled
