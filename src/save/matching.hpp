// Maps the numbers in a save to those of content that has changed, for `CarryOver`.

#pragma once

#include "save/manifest.hpp"

namespace populace::save {

/// Where each thing in a save is in the present content, found by its name or by `renamed_from`. Each look-up takes a
/// saved id, and returns the present one, or none if the thing has gone.
class Matching {
public:
    /// The present row for each saved row, or nothing if it has gone.
    using Rows = std::vector<std::optional<std::size_t>>;

    /// Reports, as repairs, what was renamed, what has gone and which counts of people have changed.
    Matching(const Manifest& saved, const Content& content, const Map& map, Report& report);

    PlaceId place(PlaceId saved) const {
        return saved && places[saved.index] ? PlaceId(*places[saved.index]) : PlaceId{};
    }
    /// Returns the present activity of the same name, without overrides, even if its keys have changed.
    ActivityId base(ActivityId saved) const {
        return saved && activities[saved.index] ? ActivityId(*activities[saved.index]) : ActivityId{};
    }

    AreaId area(AreaId saved) const { return AreaId(saved ? areas[saved.index].value_or(AreaId::none) : AreaId::none); }
    ArchetypeId archetype(ArchetypeId saved) const {
        return ArchetypeId(saved ? archetypes[saved.index].value_or(ArchetypeId::none) : ArchetypeId::none);
    }
    PersonId person(PersonId saved) const { return saved ? people[saved] : PersonId{}; }
    /// Returns the present position of one of a saved place's described slots, or nothing if it has gone.
    std::optional<std::size_t> slot(PlaceId saved, std::size_t position) const;

    /// Matches sites, each of which is a post or a rule at one place. `owners` maps the posts or the rules themselves,
    /// and `present` must be sorted.
    Rows sites(const std::vector<Site>& saved, const Rows& owners, const std::vector<Site>& present) const;

    Rows needs;
    Rows items;
    Rows vars; ///< Only where the owner and the type are the same.
    Rows weathers;
    Rows stimuli;
    Rows factions;
    Rows areas;
    Rows places;
    Rows rules;
    Rows activities;
    Rows posts;
    Rows post_instances; ///< Only those of posts that have not changed.
    Rows archetypes;
    Rows extra_kinds;
    Rows scripts;                     ///< Only those that have not changed.
    Table<PersonId, PersonId> people; ///< At first only the people of the files. `carry_census` adds the rest.

private:
    void match_people(const Content& content, Report& report);

    const Manifest& saved_;
    const Map& map_;
    mutable std::map<std::pair<FittingId, FittingId>, Rows>
        slots_; ///< A cache for `slot`, by saved and present fitting.
};

} // namespace populace::save
