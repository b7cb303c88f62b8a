// The object that is passed to every step, and every feature's hook, when a save is loaded into content other than that
// which it was made with. An archetype is one entry of `[people]`, and an option is an activity as one archetype may do
// it.

#pragma once

#include "nav/navigator.hpp"
#include "save/matching.hpp"

namespace populace::save {

/// Fits a save to content that has changed. It holds the saved state and the present one, and translates between them.
///
/// The present state begins as that of a fresh world, and the steps in save/carry_steps.hpp fill it in, with each
/// module's help. All that still has a meaning is kept. Whatever is lost is reported as a repair, either named by
/// `Matching` or counted by `note`. Throughout, `was` is a row of the save and `id` is the same person's present row.
class CarryOver {
public:
    /// Where a saved archetype's options and daily counts are in a present one.
    struct Pairing {
        std::vector<std::uint8_t> options; ///< By saved option. `Option::none` where the activity has changed.
        std::vector<std::pair<std::size_t, std::size_t>> counters; ///< Each saved column, with its present one.
    };

    /// Throws TextError if the save has nobody in common with the content.
    CarryOver(Snapshot saved, const Content& present, const nav::Navigator& routes, State& fresh, Report& repairs);

    /// Returns a person's row of a saved table. Use it instead of indexing, since a save does not record a table's
    /// width.
    template <class Value> std::span<const Value> row(const Columns<Value>& table, PersonId was) const {
        return saved_row(table, was.index, old.people.size());
    }
    template <class Value> std::span<const Value> row(const Holdings<Value>& table, Holder was) const {
        return was.person ? row(table.people, was.person)
                          : saved_row(table.places, was.place.index, manifest.places.size());
    }

    /// Returns the present person or place for a saved holder of goods, or no holder if that has gone.
    Holder holder_for(Holder was) const { return {match.person(was.person), match.place(was.place)}; }
    /// Translates a saved location at a place. Returns nothing if that place has gone, and the middle of the place if
    /// only the slot has.
    std::optional<Location> location_for(Location location) const;
    /// Returns the present activity that runs just as the saved one did, or none if it has changed or gone.
    ActivityId unchanged_activity(ActivityId saved) const;
    /// Returns the person's present option for a saved one, or `Option::none` if its activity has changed or gone.
    std::uint8_t option_for(PersonId was, PersonId id, std::uint8_t option) const;
    const Pairing& pairing_for(ArchetypeId was, ArchetypeId id) const;
    /// Returns the present kind of a saved extra (an ambient NPC), or nothing if it has gone. A save of format 1 does
    /// not name the kinds, so there it is the first kind that has the extra's archetype.
    std::optional<std::size_t> extra_kind_for(PersonId was) const;
    /// Returns true if the person held a described slot, such as a bed, that the present content lacks.
    bool has_lost_slot(PersonId was) const;

    /// Adds `count` to a repair. `note("places have moved", 3)` leads to the message "3 of the places have moved".
    void note(std::string_view repair, std::size_t count = 1);
    /// Notes that someone could not go on with a saved activity.
    void note_stopped(ActivityId was);
    /// Reports each noted repair once, with its total.
    void report_notes() const;

    State old; ///< The saved state. Its ids are those of `manifest`.
    const Manifest manifest;
    const DerivedState derived;
    Matching match;
    const Content& content;
    const Map& map;
    const nav::Navigator& navigator;
    State& state; ///< The present state, which is being filled in.
    Report& report;
    /// The saved stacks of activities that could not go on. Each is its saved person, with the owner of its suspended
    /// frames or else `DerivedState::ReservedGoods::on_stack`. The goods that their work had reserved are given back.
    std::set<std::pair<PersonId, std::uint32_t>> dropped;

private:
    bool is_unchanged(ActivityId saved, const Activity& activity) const;

    mutable std::map<std::pair<ArchetypeId, ArchetypeId>, Pairing> pairings_; ///< A cache for `pairing_for`.
    std::map<std::string, std::size_t, std::less<>> notes_;
};

} // namespace populace::save
