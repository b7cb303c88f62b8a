// The settings and saved state of extras. An extra is an ambient NPC with no lasting life, who fills the streets near
// an observer (a player or a camera) and is removed once left behind. The world is cut into square tiles, and the three
// by three tiles round each observer, called its grid, are kept filled.

#pragma once

#include "core/ids.hpp"
#include "core/limits.hpp"
#include "core/maths.hpp"
#include "expr/expression.hpp"
#include "model/tally.hpp"

#include <optional>

namespace populace::extras {

/// One `[extras.NAME]` entry of a world file.
struct ExtraKind {
    std::string name;
    ArchetypeId archetype;
    ArchetypeId becomes;            ///< The archetype that an extra takes on if the game keeps them.
    Expression per_tile;            ///< People outdoors in a tile, residents included, that this kind tops up to.
    std::optional<Bounds> bounds;   ///< The kind fills only the tiles whose middle is in here.
    std::size_t most = SIZE_MAX;    ///< The cap on extras of this kind.
    std::vector<KindId> from;       ///< Kinds of place that these extras may step out of.
    std::vector<KindId> to;         ///< Kinds of place that they roam to. If empty, any that takes visitors.
    std::vector<std::string> names; ///< An extra whom the game keeps is given one of these.
    std::vector<double> groups; ///< The shares of walkers who are alone, in pairs and so on. Empty if all are alone.
};

/// The `[spawning]` section of a world file, and all the kinds of extra.
struct SpawnSettings {
    float cell = 100;       ///< The width of a tile, in metres.
    float view = 60;        ///< Metres from an observer within which a spawn could be seen.
    std::size_t most = 300; ///< The cap on extras of all kinds together.
    std::vector<ExtraKind> kinds;
};

struct Extra {
    PersonId person;
    std::uint8_t kind = 0; ///< An index into `SpawnSettings::kinds`.
    void fields(auto& visit) {
        visit("person", person);
        visit("kind", kind);
    }
};

/// All of this feature's state.
struct Extras {
    /// The middle tile of one observer's grid.
    struct Centre {
        std::uint8_t set = 0; ///< 0 if that observer has no grid.
        std::array<std::int32_t, 2> tile{};
        void fields(auto& visit) {
            visit("set", set);
            visit("tile", tile);
        }
    };
    Array<Extra> rows;                             ///< Sorted by person.
    std::array<Centre, limits::observers> centres; ///< By observer.
    std::uint32_t turn = 0;                        ///< Which of a grid's nine tiles was topped up last.
    std::uint32_t draws = 0;                       ///< The counter of the spawner's random stream.
    PlayTime due;                                  ///< When the next tile is to be topped up.
    Tally tally; ///< Counts the extras' activities, to keep them out of the residents' totals.
    void fields(auto& visit) {
        visit("rows", visit.growing(rows));
        visit("centres", centres);
        visit("turn", turn);
        visit("draws", draws);
        visit("due", due);
        visit("tally", tally);
    }
};

} // namespace populace::extras
