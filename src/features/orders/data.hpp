// The saved state of orders, which are the game's commands to people: hold still, go to a place, do an activity,
// follow someone and so on. A person may have several, of which one is in charge. The frames (activities on the
// person's stack) that an order displaces are suspended, and wait here until the order that started them, or else the
// person's own life, is in charge again.

#pragma once

#include "model/cold_rows.hpp"

namespace populace::orders {

/// The game's command to one person.
struct Order {
    /// In the order of the API's `populace_order_kind`.
    /// The library gives `jail` for a sentence. Whoever has a `play` order is a player.
    enum class Kind : std::uint8_t { hold, go, act, follow, escort, chase, flee, talk, jail, play };
    /// `waiting` lasts until it is time to set out, and `under_way` until the person is at the place, if there is one.
    /// `acting` means that the activity of an `act` order has started. A `talk` order is `waiting` while the person can
    /// attend from the stay that they are in.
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
    PersonId leader;                    ///< Whom they follow, escort, chase, flee from or talk to.
    GameTime by = GameTime::never();    ///< When to be at `place`, or to begin without one. Never means at once.
    GameTime until = GameTime::never(); ///< When the order ends by itself.
    Point point{};                      ///< What they follow, chase or flee from if there is no `leader`.
    AreaId area{0};
    float distance = 0; ///< In metres. This and `pace` are 0 for the kind's usual one.
    float pace = 0;
    std::uint8_t is_quiet = 0; ///< 1 for an order of the library's own, which raises no events and is not listed.
    std::uint8_t observer = 0; ///< For `play`: the observer that goes with the player, plus 1; 0 for none.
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
        visit("point", point);
        visit("area", area);
        visit("distance", distance);
        visit("pace", pace);
        visit("is_quiet", is_quiet);
        visit("observer", observer);
    }
};

constexpr const char* saved_name(Order::Kind value) {
    switch (value) {
    case Order::Kind::hold: return "hold";
    case Order::Kind::go: return "go";
    case Order::Kind::act: return "act";
    case Order::Kind::follow: return "follow";
    case Order::Kind::escort: return "escort";
    case Order::Kind::chase: return "chase";
    case Order::Kind::flee: return "flee";
    case Order::Kind::talk: return "talk";
    case Order::Kind::jail: return "jail";
    case Order::Kind::play: return "play";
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
    /// Returns the person's latest order of that kind, or null.
    const Order* find(PersonId id, Order::Kind kind) const {
        const Order* found = nullptr;
        for (const Order& order : rows_of(rows, id)) {
            found = order.kind == kind ? &order : found;
        }
        return found;
    }
    bool is_player(PersonId id) const { return !rows.empty() && find(id, Order::Kind::play) != nullptr; }
    /// Returns the `talk` order that the person is attending to, or null.
    const Order* talk_of(PersonId id, GameTime now) const {
        const Order* talk = rows.empty() ? nullptr : find(id, Order::Kind::talk);
        return talk != nullptr && (talk->by == GameTime::never() || talk->by <= now) ? talk : nullptr;
    }
    /// Returns the order that is in charge of the person, or null if none is.
    const Order* in_charge_of(PersonId id) const {
        const auto own = rows_of(rows, id);
        const auto found = std::ranges::find(own, 1, &Order::in_charge);
        return found == own.end() ? nullptr : &*found;
    }
    /// Returns the order that says what may break in on the person: the one in charge, or else a talk. It may be null.
    const Order* binding(PersonId id, GameTime now) const {
        const Order* order = rows.empty() ? nullptr : in_charge_of(id);
        return order != nullptr ? order : talk_of(id, now);
    }
    void fields(auto& visit) {
        visit("rows", visit.growing(rows));
        visit("suspended", visit.growing(suspended));
        visit("last_id", last_id);
    }
};

} // namespace populace::orders
