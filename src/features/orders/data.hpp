// The saved state of orders, which are the game's commands to people: hold still, go to a place, do an activity or
// follow someone. A person may have several, of which one is in charge. The frames (activities on the person's stack)
// that an order displaces are suspended, and wait here until the order that started them, or else the person's own
// life, is in charge again.

#pragma once

#include "model/cold_rows.hpp"

namespace populace::orders {

/// The game's command to one person.
struct Order {
    /// In the order of the API's `populace_order_kind`.
    enum class Kind : std::uint8_t { hold, go, act, follow };
    /// `waiting` lasts until it is time to set out, and `under_way` until the person is at the place, if there is one.
    /// `acting` means that the activity of an `act` order has started.
    enum class Status : std::uint8_t { waiting, under_way, arrived, acting };
    // The bits of `interrupts`: interrupts that have `below`, all other interrupts, and reactions to stimuli.
    static constexpr std::uint8_t by_needs = 1;
    static constexpr std::uint8_t by_conditions = 2;
    static constexpr std::uint8_t by_stimuli = 4;

    PersonId person;
    std::uint32_t id = 0;
    Kind kind = Kind::hold;
    Status status = Status::waiting;
    std::uint8_t in_charge = 0;         ///< 1 for the order that the person's stack belongs to.
    std::uint8_t interrupts = 0;        ///< What may break in on the order.
    std::int32_t priority = 0;          ///< Of the orders that have begun, the highest is in charge.
    ActivityId activity;                ///< What an `act` order does.
    PlaceId place;                      ///< Where to go first, if anywhere.
    PersonId leader;                    ///< Whom a `follow` order follows.
    GameTime by = GameTime::never();    ///< When to be at `place`, or to begin without one. Never means at once.
    GameTime until = GameTime::never(); ///< When the order ends by itself.
    void fields(auto& visit) {
        visit("person", person);
        visit("id", id);
        visit("kind", kind);
        visit("status", status);
        visit("in_charge", in_charge);
        visit("interrupts", interrupts);
        visit("priority", priority);
        visit("activity", activity);
        visit("place", place);
        visit("leader", leader);
        visit("by", by);
        visit("until", until);
    }
};

constexpr const char* saved_name(Order::Kind value) {
    switch (value) {
    case Order::Kind::hold: return "hold";
    case Order::Kind::go: return "go";
    case Order::Kind::act: return "act";
    case Order::Kind::follow: return "follow";
    }
    return nullptr;
}

constexpr const char* saved_name(Order::Status value) {
    switch (value) {
    case Order::Status::waiting: return "waiting";
    case Order::Status::under_way: return "under_way";
    case Order::Status::arrived: return "arrived";
    case Order::Status::acting: return "acting";
    }
    return nullptr;
}

struct Orders {
    std::vector<Order> rows;               ///< Sorted by person, and then by id.
    std::vector<SuspendedFrame> suspended; ///< Sorted by person. Each owner's frames run from the bottom up.
    std::uint32_t last_id = 0;             ///< The id of the latest order; 0 if none has ever been given.

    std::span<Order> of(PersonId id) { return rows_of(rows, id); }
    /// Returns the order that is in charge of the person, or null if none is.
    const Order* in_charge_of(PersonId id) const {
        const auto own = rows_of(rows, id);
        const auto found = std::ranges::find(own, 1, &Order::in_charge);
        return found == own.end() ? nullptr : &*found;
    }
    void fields(auto& visit) {
        visit("rows", visit.growing(rows));
        visit("suspended", visit.growing(suspended));
        visit("last_id", last_id);
    }
};

} // namespace populace::orders
