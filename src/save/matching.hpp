#pragma once

#include "save/manifest.hpp"

namespace populace {

/// Where each thing in a save is in the present content: by its name, or by `renamed_from`.
class Matching {
public:
    using Rows = std::vector<std::optional<std::size_t>>;

    /// Reports what was renamed and what has gone.
    Matching(const Manifest& saved, const Definitions& definitions, Report& report);

    PlaceId place(PlaceId saved) const {
        return saved && places[saved.index] ? PlaceId(*places[saved.index]) : PlaceId{};
    }
    /// The activity of the same name, whatever has become of it.
    ActivityId base(ActivityId saved) const {
        return saved && activities[saved.index] ? ActivityId(*activities[saved.index]) : ActivityId{};
    }

    /// For the sites of posts or of rules, given where those are.
    Rows sites(const std::vector<Site>& saved, const Rows& owners, const std::vector<Site>& present) const;

    Rows needs;
    Rows items;
    Rows vars; ///< Only where the owner and the type are the same.
    Rows weathers;
    Rows stimuli;
    Rows areas;
    Rows places;
    Rows rules;
    Rows activities;
    Rows posts;
    Rows cohorts;
    Table<PersonId, PersonId> people; ///< Those of the files. `CarryOver` adds the game's.
};

} // namespace populace
