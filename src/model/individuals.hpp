#pragma once

#include "features/bodies/data.hpp"

#include <deque>
#include <optional>
#include <string>

/// The people who differ from their entry in the files: those who were added, born, renamed or have died.
namespace populace::inline model {

/// Someone whom the game has added or changed, or who has died.
struct Individual {
    PersonId person;
    ArchetypeId origin{}; ///< These two make their key.
    std::uint32_t number = 0;
    std::string name{};
    std::uint8_t own_home = 0; ///< The game gave it, so it does not follow the files.
    std::uint8_t own_work = 0;
    std::uint32_t cause = 0; ///< Of their death, among `Census::causes`.
    GameTime died{};
    std::uint8_t moved_by = 0; ///< A `Mover` from 1, or 0 for whoever moves everyone else.
    std::uint8_t outlived = 0; ///< They were of the files, and were kept when their entry's count fell below them.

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
    }
};

struct Text {
    std::string text;
    void fields(auto& visit) { visit(visit.growing(text)); }
};

struct Census {
    Array<Individual> individuals;     ///< By person.
    std::vector<PersonId> vacant;      ///< Rows for newcomers to use again.
    std::vector<std::uint32_t> issued; ///< By archetype: the highest number that a newcomer has had. It may be empty.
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

} // namespace populace::inline model
