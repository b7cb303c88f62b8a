#pragma once

#include "save/manifest.hpp"

namespace populace::save {

/// Where each thing in a save is in the present content: by its name, or by `renamed_from`.
class Matching {
public:
    using Rows = std::vector<std::optional<std::size_t>>;

    /// Reports what was renamed and what has gone.
    Matching(const Manifest& saved, const Content& content, const Map& map, Report& report);

    PlaceId place(PlaceId saved) const {
        return saved && places[saved.index] ? PlaceId(*places[saved.index]) : PlaceId{};
    }
    /// The activity of the same name, whatever has become of it.
    ActivityId base(ActivityId saved) const {
        return saved && activities[saved.index] ? ActivityId(*activities[saved.index]) : ActivityId{};
    }

    AreaId area(AreaId saved) const { return AreaId(saved ? areas[saved.index].value_or(AreaId::none) : AreaId::none); }
    ArchetypeId archetype(ArchetypeId saved) const {
        return ArchetypeId(saved ? archetypes[saved.index].value_or(ArchetypeId::none) : ArchetypeId::none);
    }
    PersonId person(PersonId saved) const { return saved ? people[saved] : PersonId{}; }
    /// Where one of a saved place's described slots is among that place's slots now.
    std::optional<std::size_t> slot(PlaceId saved, std::size_t position) const;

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
    Rows post_instances; ///< Only those of posts that have not changed.
    Rows archetypes;
    Rows extra_kinds;
    Rows scripts;                     ///< Only those that have not changed.
    Table<PersonId, PersonId> people; ///< Those of the files. `CarryOver` adds the game's.

private:
    const Manifest& saved_;
    const Map& map_;
    mutable std::map<std::pair<FittingId, FittingId>, Rows> slots_; ///< By a saved fitting and a present one.
};

} // namespace populace::save
