// Defines the `Module` of the host feature, which handles the game's answers to requests and its direct commands. The
// loader, the world and the save code call its hooks. Those here read `[host]`, clean up after a removed person or
// place, and audit and carry over user data, the numbers that the game stores with people, places and slots.

#include "features/host/module.hpp"

#include "features/host/commands.hpp"
#include "load/reading.hpp"
#include "save/audit.hpp"
#include "save/carry_over.hpp"
#include "sim/requests.hpp"
#include "sim/scheduler.hpp"

namespace populace::host {
namespace {

void read_after_people(load::Reading& reading) {
    HostSettings& out = reading.out.host;
    toml::Fields keys(reading.root["host"]);
    out.wait = load::play_ticks(keys["wait"], out.wait);
    out.patience = load::play_ticks(keys["patience"], out.patience);
    keys.finish();
}

/// Cancels the person's requests and any transfer to or from them, and wakes whoever was waiting for such a transfer.
void person_removed(Simulation& sim, PersonId id) {
    cancel_requests(sim, [&sim, id](const Request& request) {
        const bool involved = request.transfer.from.person == id || request.transfer.to.person == id;
        if (involved && request.task != 0) {
            sim.scheduler.wake_next_tick(request.person);
        }
        return involved || request.person == id;
    });
    forget_user_data(sim.state, {id});
}

void place_removed(Simulation& sim, PlaceId place) { forget_user_data(sim.state, {{}, place}); }

void audit(const save::Manifest& /*manifest*/, const State& state) {
    insist(save::ascends(state.user_data, &UserData::key), "order of rows");
}

/// Copies user data from a save of other content. Serial numbers stay the same, so only the slot of a key needs
/// translating. An entry is dropped if its person, place or slot has gone.
void carry_over(save::CarryOver& carry) {
    for (UserData entry : carry.old.user_data) {
        auto& [person, place, slot] = entry.key;
        const PersonId who = carry.old.person_serials.row_of(person - std::uint64_t{1}, carry.old.people.size());
        const PlaceId where = carry.old.place_serials.row_of(place - std::uint64_t{1}, carry.manifest.places.size());
        const std::optional<std::size_t> position =
            where && slot > 0 ? carry.match.slot(where, slot - 1) : std::nullopt;
        if ((person > 0 && !carry.match.person(who)) || (place > 0 && !carry.match.place(where)) ||
            (slot > 0 && !position)) {
            carry.note("game's values have gone with their person, place or slot");
            continue;
        }
        if (position && carry.manifest.slot_names.empty()) {
            carry.note("game's values are matched to slots by their order, as a save of format 1 does not name slots");
        }
        slot = position ? static_cast<std::uint32_t>(*position + 1) : 0;
        carry.state.user_data.push_back(entry);
    }
    std::ranges::sort(carry.state.user_data, {}, &UserData::key);
}

} // namespace

constexpr Module module{
    .read_after_people = read_after_people,
    .size_people_tables = nullptr,
    .size_place_tables = nullptr,
    .add_systems = add_systems,
    .person_added = nullptr,
    .person_removed = person_removed,
    .place_removed = place_removed,
    .map_changed = nullptr,
    .audit = audit,
    .carry_over = carry_over,
};

} // namespace populace::host
