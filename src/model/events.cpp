// Keeps track of which events the game listens to, and queues the events that it will hear. The game can listen to a
// kind of event for everyone or for one person, and either once or until it stops. A queued event has serial numbers in
// place of the rows of people and places, since a row may be reused before the game reads the event.

#include "model/events.hpp"

namespace populace::inline model {

/// Returns true if the listener wants the kind, given as a bit mask, and uses up a request to hear that kind once.
bool Events::Listener::hears(std::uint64_t kind) {
    const bool heard = ((lasting | once) & kind) != 0;
    once &= ~kind;
    return heard;
}

void Events::listen(EventKind kind, PersonId person, bool once) {
    const std::uint64_t mask = bit(static_cast<std::size_t>(kind));
    Listener& listener = person ? by_person_[person] : everyone_;
    (once ? listener.once : listener.lasting) |= mask;
    wanted_ |= mask;
    wanted_of_all_ |= person ? 0 : mask;
    people_ |= person ? bit_of(person) : 0;
}

void Events::stop_listening(EventKind kind, PersonId person) {
    const std::uint64_t mask = bit(static_cast<std::size_t>(kind));
    Listener& listener = person ? by_person_[person] : everyone_;
    listener.once &= ~mask;
    listener.lasting &= ~mask;
}

void Events::deliver(const Event& event) {
    // A worker thread only stores its events. The main thread raises them again for real.
    if (keeps_) {
        heard_.push_back(event);
        return;
    }
    const std::uint64_t mask = bit(static_cast<std::size_t>(event.kind));
    bool heard = everyone_.hears(mask);
    if (const auto own = by_person_.find(event.person); own != by_person_.end()) {
        heard = own->second.hears(mask) || heard;
    }
    if (!heard) {
        return;
    }
    Event& kept = heard_.emplace_back(event);
    kept.archetype = event.person ? state_->people[event.person].archetype : ArchetypeId{};
    for (PersonId* person : {&kept.person, &kept.partner, &kept.from.person, &kept.to.person}) {
        if (*person) {
            *person = PersonId(state_->person_serials.number_of(*person));
        }
    }
    for (PlaceId* place : {&kept.place, &kept.from.place, &kept.to.place}) {
        if (*place) {
            *place = PlaceId(state_->place_serials.number_of(*place));
        }
    }
}

} // namespace populace::inline model
