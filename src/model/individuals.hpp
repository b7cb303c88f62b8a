// Records for the people who differ from their entry in the world files: those who have been added, born or renamed, or
// have died. Everyone else is described by their row and their archetype alone, and has no record here.

#pragma once

#include "features/bodies/data.hpp"

#include <deque>
#include <optional>
#include <string>

namespace populace::inline model {

/// The identity of someone who has been added, born or changed, or who has died.
struct Individual {
    PersonId person;
    ArchetypeId origin{}; ///< With `number`, makes the person's key, such as "guards#3".
    std::uint32_t number = 0;
    std::string name{};        ///< The name to display, or empty to use the archetype's.
    std::uint8_t own_home = 0; ///< 1 if the home was given during play, and so does not follow the files.
    std::uint8_t own_work = 0; ///< 1 if the workplace was given during play.
    std::uint32_t cause = 0;   ///< The cause of death, as an index into `Census::causes`.
    GameTime died{};
    std::uint8_t moved_by = 0; ///< A `bodies::Mover` plus 1, or 0 if the body is moved as everyone else's is.
    /// 1 if the person came from the files, and has been kept although their entry's `count` has fallen below their
    /// number.
    std::uint8_t outlived = 0;
    std::uint8_t away = 0; ///< 1 for a visitor between visits. They have `PersonFlag::dead`, though they have not died.

    std::optional<bodies::Mover> mover() const {
        return moved_by == 0 ? std::nullopt : std::optional(static_cast<bodies::Mover>(moved_by - 1));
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
        visit("away", away);
    }
};

/// A string that can be saved as a row of a list.
struct Text {
    std::string text;
    void fields(auto& visit) { visit(visit.growing(text)); }
};

/// The part of the state that tracks who has come, changed and gone.
struct Census {
    Array<Individual> individuals;     ///< Sorted by person.
    std::vector<PersonId> vacant;      ///< The rows of removed people, for newcomers to reuse.
    std::vector<std::uint32_t> issued; ///< By archetype: the highest number that a newcomer has had. May be empty.
    std::uint32_t absent = 0;          ///< How many rows belong to people who are dead, away or removed.
    std::deque<Text> causes;           ///< Causes of death. A deque, since the game holds pointers into them.
    /// One bit for each person whom the game has changed. Such a person is kept when a save is loaded into content that
    /// gives their entry a smaller `count`.
    Array<std::uint8_t> changed;

    bool is_changed(PersonId id) const {
        return id.index / 8 < changed.size() && (changed[id.index / 8] & bit(id.index % 8)) != 0;
    }
    /// Sets the person's bit in `changed`. It does nothing if `id` is none.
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

} // namespace populace::inline model
