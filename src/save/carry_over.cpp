// Implements `CarryOver`, which fits a save to content that has changed, as after a patch or a hot reload. This file
// has its translations from saved rows to present ones, and its count of repairs. The other carry_ files do the
// copying. `was` is a row of the save, and `id` is its present row. An archetype is one entry of `[people]`, and its
// options are its activities. An activity is unchanged if it has the same fingerprint, a hash of the keys that a run
// depends on.

#include "save/carry_over.hpp"

#include "core/text.hpp"

namespace populace::save {

CarryOver::CarryOver(Snapshot saved, const Content& present, const nav::Navigator& routes, State& fresh,
                     Report& repairs)
    : old(std::move(saved.state)), manifest(std::move(saved.manifest)), derived(std::move(saved.derived)),
      match(manifest, present, routes.map(), repairs), content(present), map(routes.map()), navigator(routes),
      state(fresh), report(repairs) {
    // Refuse a save from which nobody would be kept, since it must be of another world.
    const auto lasts = [this](const Individual& each) {
        return match.archetype(each.origin) || match.archetype(old.people[each.person].archetype);
    };
    const auto has_entry = [](const std::optional<std::size_t>& row) { return row.has_value(); };
    const bool has_changed = !old.census.changed.empty() && std::ranges::any_of(match.archetypes, has_entry);
    if (!old.people.empty() && std::ranges::count(match.people, PersonId{}) == std::ssize(match.people) &&
        std::ranges::none_of(old.census.individuals, lasts) && !has_changed) {
        throw TextError{
            "nobody in this save is in this world; name the world that it is of, or give its people \"renamed_from\""};
    }
}

void CarryOver::note(std::string_view repair, std::size_t count) {
    if (const auto known = notes_.find(repair); known != notes_.end()) {
        known->second += count;
    } else if (count > 0) {
        notes_.emplace(repair, count);
    }
}

std::optional<Location> CarryOver::location_for(Location location) const {
    const PlaceId place = match.place(location.place);
    if (!place || location.y != Location::on_slot) {
        return place ? std::optional(Location{place, location.x, location.y}) : std::nullopt;
    }
    const std::optional<std::size_t> slot = match.slot(location.place, location.x);
    // If the slot has gone or has no position any more, INT16_MAX puts the person in the middle of the place.
    return slot && map.fitting_of(place).slots[*slot].offset
               ? Location{place, static_cast<std::uint16_t>(*slot), Location::on_slot}
               : Location{place, INT16_MAX, INT16_MAX};
}

const CarryOver::Pairing& CarryOver::pairing_for(ArchetypeId was, ArchetypeId id) const {
    const auto [known, fresh] = pairings_.try_emplace({was, id});
    Pairing& pairing = known->second;
    if (!fresh) {
        return pairing;
    }
    const Manifest::SavedArchetype& saved = manifest.archetypes[was.index];
    const std::vector<Option>& options = content.archetypes[id].options;
    for (const ActivityId activity : saved.options) {
        const auto found = std::ranges::find_if(
            options, [&](const Option& each) { return is_unchanged(activity, content.activities[each.activity]); });
        pairing.options.push_back(found == options.end() ? Option::none
                                                         : static_cast<std::uint8_t>(found - options.begin()));
    }
    for (std::size_t column = 0; column < saved.counted.size(); ++column) {
        for (const Option& option : options) {
            if (option.counter != Option::none &&
                content.activities[option.activity].base == match.base(saved.counted[column])) {
                pairing.counters.emplace_back(column, option.counter);
            }
        }
    }
    return pairing;
}

bool CarryOver::is_unchanged(ActivityId saved, const Activity& activity) const {
    return activity.base == match.base(saved) && activity.fingerprint == manifest.activities[saved.index].fingerprint;
}

ActivityId CarryOver::unchanged_activity(ActivityId saved) const {
    const auto same =
        std::ranges::find_if(content.activities, [&](const Activity& each) { return is_unchanged(saved, each); });
    return same != content.activities.end() ? ActivityId(static_cast<std::size_t>(same - content.activities.begin()))
                                            : ActivityId{};
}

std::uint8_t CarryOver::option_for(PersonId was, PersonId id, std::uint8_t option) const {
    return option == Option::none ? option
                                  : pairing_for(old.people[was].archetype, state.people[id].archetype).options[option];
}

void CarryOver::note_stopped(ActivityId was) {
    note(cat("people could not go on with ", in_quotes(manifest.activities[was.index].name), ", and choose again"));
}

bool CarryOver::has_lost_slot(PersonId was) const {
    const std::uint16_t slot = seat_of(old, was).slot;
    const PlaceId place = old.people[was].top.place;
    return slot != Seat::none && place && !match.slot(place, slot);
}

std::optional<std::size_t> CarryOver::extra_kind_for(PersonId was) const {
    const std::size_t saved = row_of(old.extras.rows, was)->kind;
    if (saved < match.extra_kinds.size()) {
        return match.extra_kinds[saved];
    }
    const std::vector<extras::ExtraKind>& kinds = content.spawning.kinds;
    const auto found =
        std::ranges::find(kinds, match.archetype(old.people[was].archetype), &extras::ExtraKind::archetype);
    return found == kinds.end() ? std::nullopt : std::optional(static_cast<std::size_t>(found - kinds.begin()));
}

void CarryOver::report_notes() const {
    for (const auto& [repair, count] : notes_) {
        report.repair(cat(count, " of the ", repair));
    }
}

} // namespace populace::save
