#pragma once

#include "state/body_tables.hpp"
#include "state/side_tables.hpp"

#include <deque>
#include <utility>

/// What the game has changed, and what it has been asked.
namespace populace {

/// The rows of one person, in a table that is sorted by person.
auto rows_of(auto& rows, PersonId id) {
    return std::span(std::ranges::equal_range(rows, id, {}, [](const auto& row) { return row.person; }));
}

/// The first of them, or null.
auto* row_of(auto& rows, PersonId id) {
    const auto found = std::ranges::lower_bound(rows, id, {}, [](const auto& row) { return row.person; });
    return found != rows.end() && found->person == id ? &*found : nullptr;
}

inline const Body* row_of(const Array<Body>& bodies, PersonId id) {
    const auto found = std::ranges::lower_bound(bodies, id, {}, &Body::person);
    return found != bodies.end() && found->person == id && found->status != Body::Status::vacant ? &*found : nullptr;
}
inline Body* row_of(Array<Body>& bodies, PersonId id) {
    const Body* found = row_of(std::as_const(bodies), id);
    return found != nullptr ? &bodies[static_cast<std::size_t>(found - bodies.data())] : nullptr;
}

/// After any that the person has already.
template <class Rows> auto& insert_row(Rows& rows, const typename Rows::value_type& row) {
    return *rows.insert(std::ranges::upper_bound(rows, row.person, {}, &Rows::value_type::person), row);
}

template <class Rows> void erase_row(Rows& rows, const typename Rows::value_type& row) {
    rows.erase(rows.begin() + (&row - rows.data()));
}

/// Goods on their way from one holder to another.
struct Transfer {
    enum class Kind : std::uint8_t { plain, sale, wage };
    Kind kind = Kind::plain;
    std::uint32_t item = 0;
    Count count = 0;
    Count price = 0; ///< For one.
    Holder from{};
    Holder to{};
    void fields(auto& visit) {
        visit("kind", kind);
        visit("item", item);
        visit("count", count);
        visit("price", price);
        visit("from_person", from.person);
        visit("from_place", from.place);
        visit("to_person", to.person);
        visit("to_place", to.place);
    }
};

struct Request {
    /// In the order of the API's `populace_request_kind`.
    enum class Kind : std::uint8_t { choice, stage, walk, transfer, death, body };

    Kind kind = Kind::choice;
    PersonId person{};
    GameTime expires{};
    std::uint8_t task = 0;  ///< Their present stage waits for it, and takes it along when it ends.
    std::uint8_t quiet = 0; ///< The game is not asked. It only puts a death off to the end of the tick.
    PlaceId place{};
    PlayTime limit{};         ///< A walk expires by this instead.
    std::uint32_t detail = 0; ///< A death's cause among `Census::causes`, or which of a stage's transfers it is.
    Transfer transfer{};
    std::uint32_t id = 0;
    void fields(auto& visit) {
        visit("kind", kind);
        visit("person", person);
        visit("expires", expires);
        visit("task", task);
        visit("quiet", quiet);
        visit("place", place);
        visit("limit", limit);
        visit("detail", detail);
        visit("transfer", transfer);
        visit("id", id);
    }
};

/// In the order of the API's bits.
enum class Owned : std::uint8_t { bodies, movement, transfers, deaths };

struct Requests {
    Array<Request> rows; ///< By person, and then in the order in which they were made.
    std::uint32_t last_id = 0;
    std::uint8_t owned = 0;

    bool owns(Owned what) const { return (owned & bit(static_cast<std::size_t>(what))) != 0; }
    void fields(auto& visit) {
        visit("rows", visit.growing(rows));
        visit("last_id", last_id);
        visit("owned", owned);
    }
};

/// Someone whom the game has added or changed, or who has died.
struct Individual {
    PersonId person;
    CohortId origin{}; ///< These two make their key.
    std::uint32_t number = 0;
    std::string name{};
    std::uint8_t own_home = 0; ///< The game gave it, so it does not follow the files.
    std::uint8_t own_work = 0;
    std::uint32_t cause = 0; ///< Of their death, among `Census::causes`.
    GameTime died{};
    std::uint8_t moved_by = 0; ///< A `Mover` from 1, or 0 for whoever moves everyone else.
    std::uint8_t outlived = 0; ///< They were of the files, and were kept when their entry's count fell below them.

    std::optional<Mover> mover() const {
        return moved_by == 0 ? std::nullopt : std::optional(static_cast<Mover>(moved_by - 1));
    }
    void fields(auto& visit) {
        visit("person", person);
        visit("origin", origin);
        visit("number", number);
        visit("name", visit.growing(name));
        visit("own_home", own_home);
        visit("own_work", own_work);
        visit("cause", cause);
        visit("died", died);
        visit("moved_by", moved_by);
        visit("outlived", outlived);
    }
};

struct Text {
    std::string text;
    void fields(auto& visit) { visit(visit.growing(text)); }
};

struct Census {
    Array<Individual> individuals;     ///< By person.
    std::vector<PersonId> vacant;      ///< Rows for newcomers to use again.
    std::vector<std::uint32_t> issued; ///< By cohort: the highest number that a newcomer has had. It may be empty.
    std::uint32_t absent = 0;          ///< The rows that are dead or gone.
    std::deque<Text> causes;           ///< The game holds pointers into these.
    /// One bit for each row whose person the game has changed. Such a person outlives a smaller count.
    Array<std::uint8_t> changed;

    bool is_changed(PersonId id) const {
        return id.index / 8 < changed.size() && (changed[id.index / 8] & bit(id.index % 8)) != 0;
    }
    /// Does nothing for nobody.
    void mark_changed(PersonId id) {
        if (id) {
            changed.resize(std::max<std::size_t>(changed.size(), (id.index / 8) + 1));
            changed[id.index / 8] |= static_cast<std::uint8_t>(bit(id.index % 8));
        }
    }
    void fields(auto& visit) {
        visit("individuals", visit.growing(individuals));
        visit("vacant", visit.growing(vacant));
        visit("issued", visit.growing(issued));
        visit("absent", absent);
        visit("causes", visit.growing(causes));
        visit("changed", visit.growing(changed));
    }
};

/// A number of the game's own. It is filed by serial numbers, which a change of content leaves alone.
struct Keepsake {
    std::array<std::uint32_t, 3> key{}; ///< A person, a place and a slot, each from 1, or 0.
    std::uint64_t value = 0;
    void fields(auto& visit) {
        visit("key", key);
        visit("value", value);
    }
};

// Each edit holds all that the game has done to one thing, by name, so it can be made again in other content.

struct PlaceEdit {
    std::string name;
    std::string kind{}; ///< These two are empty for a place of the files.
    std::string area{};
    std::string title{};
    std::uint8_t moved = 0;
    Point position{};
    std::uint8_t resized = 0;
    std::uint32_t slots = 0;
    std::uint8_t gone = 0;
    std::array<float, 4> bounds{}; ///< Once it has moved.
    void fields(auto& visit) {
        visit("name", visit.growing(name));
        visit("kind", visit.growing(kind));
        visit("area", visit.growing(area));
        visit("title", visit.growing(title));
        visit("moved", moved);
        visit("position", position);
        visit("resized", resized);
        visit("slots", slots);
        visit("gone", gone);
        visit("bounds", bounds);
    }
};

struct LaneEdit {
    std::string name;
    std::string area{};
    std::vector<Point> points{}; ///< None if it has been removed.
    float width = 0;
    float length = 0;
    void fields(auto& visit) {
        visit("name", visit.growing(name));
        visit("area", visit.growing(area));
        visit("points", visit.growing(points));
        visit("width", width);
        visit("length", length);
    }
};

struct DoorEdit {
    std::string name;
    std::string from{}; ///< These two are empty unless the game has put it.
    std::string to{};
    std::array<Point, 2> sides{};
    Bolt bolt = Bolt::as_written;
    std::uint8_t bolted = 0; ///< Whether it has ever had a bolt.
    std::uint8_t gone = 0;
    void fields(auto& visit) {
        visit("name", visit.growing(name));
        visit("from", visit.growing(from));
        visit("to", visit.growing(to));
        visit("sides", sides);
        visit("bolt", bolt);
        visit("bolted", bolted);
        visit("gone", gone);
    }
};

/// By the ground that the cell covers, so that it outlasts a change of the grid.
struct CellEdit {
    Point point; ///< Any within the cell.
    std::uint8_t blocked = 0;
    Vector corner{};
    float side = 0; ///< 0 for the one cell that has the point, whatever its size.
    void fields(auto& visit) {
        visit("point", point);
        visit("blocked", blocked);
        visit("corner", corner);
        visit("side", side);
    }
};

/// What has to be known before the other tables can be sized. Each list is in the order of first edits.
struct Edits {
    std::uint32_t added_rows = 0; ///< Of people.
    std::vector<PlaceEdit> places;
    std::vector<LaneEdit> lanes;
    std::vector<DoorEdit> doors;
    std::vector<CellEdit> cells;
    /// The content has ceased to use lives and ties, but people had some, and so the world keeps its society.
    std::uint8_t keeps_society = 0;
    void fields(auto& visit) {
        visit("added_rows", added_rows);
        visit("places", visit.growing(places));
        visit("lanes", visit.growing(lanes));
        visit("doors", visit.growing(doors));
        visit("cells", visit.growing(cells));
        visit("keeps_society", keeps_society);
    }
};

} // namespace populace
