#pragma once

#include "nav/navigator.hpp"
#include "save/matching.hpp"

namespace populace::save {

/// Fits a save to content that has changed. It holds the saved state and the new one, and translates between the two.
///
/// The new state begins as that of a fresh world, and the steps in save/carry_steps.hpp fill it in, with each module's
/// help. All that still has a meaning is kept. Whatever is not kept is named by `Matching` or counted by `note`.
/// Throughout, `was` is a row of the save and `id` is the same person's row now.
class CarryOver {
public:
    /// Where a saved archetype's options and daily counts are in a present one.
    struct Pairing {
        std::vector<std::uint8_t> options; ///< By saved option. `Option::none` where the activity has changed.
        std::vector<std::pair<std::size_t, std::size_t>> counters; ///< Each saved column, with its present one.
    };

    /// Throws TextError if the save has nobody in common with the content.
    CarryOver(Snapshot saved, const Content& present, const nav::Navigator& navigator, State& fresh, Report& repairs);

    /// A person's row of a saved table. A save does not record a table's width.
    template <class Value> std::span<const Value> row(const Columns<Value>& table, PersonId was) const {
        return saved_row(table, was.index, old.people.size());
    }
    template <class Value> std::span<const Value> row(const Holdings<Value>& table, Holder was) const {
        return was.person ? row(table.people, was.person)
                          : saved_row(table.places, was.place.index, manifest.places.size());
    }

    /// No holder if the saved one has gone.
    Holder holder_for(Holder was) const { return {match.person(was.person), match.place(was.place)}; }
    /// For a saved position at a place. Nothing if that place has gone.
    std::optional<Location> location_for(Location location) const;
    /// The present activity that runs just as the saved one did. None if it has changed or gone.
    ActivityId unchanged_activity(ActivityId saved) const;
    /// The person's present option for a saved one. `Option::none` if its activity has changed or gone.
    std::uint8_t option_for(PersonId was, PersonId id, std::uint8_t option) const;
    const Pairing& pairing_for(ArchetypeId was, ArchetypeId id) const;
    /// The present kind of a saved extra. A save of format 1 does not name the kinds, so there it is the first kind
    /// that has the extra's archetype.
    std::optional<std::size_t> extra_kind_for(PersonId was) const;
    /// Whether the person held a described slot that the present content lacks.
    bool has_lost_slot(PersonId was) const;

    /// Counts toward the repair "N of the ...", which `report_notes` gives once.
    void note(std::string_view repair, std::size_t count = 1);
    /// Notes that someone could not go on with a saved activity.
    void note_stopped(ActivityId was);
    void report_notes() const;

    State old;
    const Manifest manifest;
    const DerivedState derived;
    Matching match;
    const Content& content;
    const Map& map;
    const nav::Navigator& navigator;
    State& state;
    Report& report;
    /// The saved stacks that could not go on, each by its person and by the order for which it was suspended, or by
    /// `DerivedState::ReservedGoods::on_stack`. What their work had set aside is given back.
    std::set<std::pair<PersonId, std::uint32_t>> dropped;

private:
    bool is_unchanged(ActivityId saved, const Activity& activity) const;

    mutable std::map<std::pair<ArchetypeId, ArchetypeId>, Pairing> pairings_;
    std::map<std::string, std::size_t, std::less<>> notes_;
};

} // namespace populace::save
