// Sorts a Tiled map's objects by what they stand for.
#pragma once

#include "import/tiled/outline.hpp"
#include "import/tiled/rules.hpp"

#include <memory>

namespace populace::tools::tiled {

/// An object, with what the import takes it for.
struct Thing {
    enum class Type : std::uint8_t {
        plain, ///< A place if it has a name or a class, and otherwise only a picture or a shape that may block.
        text,
        person,
        patrol,
        door,
        doorway, ///< A trigger that leads into a building, and so stands for that building.
        slot,
        trigger ///< The game's own affair, such as an event, a camera or the player's start.
    };

    const Map* map;
    const Layer* layer;
    const Object* object;
    Type type = Type::plain;
    Verdict verdict{};  ///< Its own, without that of its layer.
    bool solid = false; ///< It blocks as a whole. Only `add_collision` sets this.
    /// The letters of each name on its map, with the type of what has it. All that may be a place is `plain` here.
    std::shared_ptr<const std::set<std::pair<Type, std::string>>> names_on_map{};

    const Labels& labels() const { return object->labels; }
    const Property* property(std::string_view letters) const;
    Outline outline() const { return outline_of(*map, *layer, *object); }
    /// Returns where it stands: at the start of a line, at the feet of a picture, or else in its middle.
    Point spot() const;
    /// Returns how the summary names it, so that it can be found in the editor.
    std::string title() const;
    /// Returns whether a property of `from` means this thing, by its id or its name. A name reaches into another
    /// map only if nothing of this sort has it on the map of `from`.
    bool is_meant_by(const Thing& from, const Property& property) const;
};

/// Returns all objects, in the order of their layers.
std::vector<Thing> find_things(const Source& source, const Names& names, const Rules& rules);
/// Returns a name without the words of a way in: "Go to Ann's house" gives "Ann's house", and "Bakery door" "Bakery".
std::string destination_of(const std::string& name, const Names& names);

} // namespace populace::tools::tiled
