#pragma once

#include "core/ids.hpp"
#include "core/limits.hpp"
#include "core/maths.hpp"
#include "expr/expression.hpp"
#include "model/tally.hpp"

#include <optional>

/// Extras are ambient people with no lasting life, who fill the streets round an observer.
namespace populace::extras {

/// One `[extras.NAME]`: people with no lasting life, who fill the streets round an observer.
struct ExtraKind {
    std::string name;
    ArchetypeId archetype;
    ArchetypeId becomes; ///< Once the game keeps one.
    Expression per_tile;
    std::optional<Bounds> bounds;
    std::size_t most = SIZE_MAX;
    std::vector<KindId> from; ///< Places that they may step out of.
    std::vector<KindId> to;   ///< Places that they roam to; any that takes visitors if this is empty.
    std::vector<std::string> names;
    std::vector<double> groups; ///< The shares of walkers who are alone, in pairs and so on. Empty if all are alone.
};

struct SpawnSettings {
    float cell = 100;
    float view = 60;
    std::size_t most = 300;
    std::vector<ExtraKind> kinds;
};

struct Extra {
    PersonId person;
    std::uint8_t kind = 0;
    void fields(auto& visit) {
        visit("person", person);
        visit("kind", kind);
    }
};

struct Extras {
    /// The middle of the nine tiles that one observer has filled.
    struct Centre {
        std::uint8_t set = 0;
        std::array<std::int32_t, 2> tile{};
        void fields(auto& visit) {
            visit("set", set);
            visit("tile", tile);
        }
    };
    Array<Extra> rows; ///< By person.
    std::array<Centre, limits::observers> centres;
    std::uint32_t turn = 0; ///< Tiles are looked at one after another.
    std::uint32_t draws = 0;
    PlayTime due;
    Tally tally; ///< It keeps them out of everyone else's.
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
