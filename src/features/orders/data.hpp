#pragma once

#include "model/cold_rows.hpp"

/// The game's commands to people, and the activities that wait while those are carried out.
namespace populace::orders {

/// The game's command to one person.
struct Order {
    /// In the order of the API's `populace_order_kind`.
    enum class Kind : std::uint8_t { hold, go, act, follow };
    /// `waiting` is for the time to set out.
    enum class Status : std::uint8_t { waiting, under_way, arrived, acting };
    static constexpr std::uint8_t by_needs = 1;
    static constexpr std::uint8_t by_conditions = 2;
    static constexpr std::uint8_t by_stimuli = 4;

    PersonId person;
    std::uint32_t id = 0;
    Kind kind = Kind::hold;
    Status status = Status::waiting;
    std::uint8_t in_charge = 0;
    std::uint8_t interrupts = 0; ///< Which kinds may break in.
    std::int32_t priority = 0;
    ActivityId activity;
    PlaceId place;
    PersonId leader;
    GameTime by = GameTime::never();
    GameTime until = GameTime::never();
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
    std::vector<Order> rows;               ///< By person, then id.
    std::vector<SuspendedFrame> suspended; ///< By person, and each owner's from the bottom up.
    std::uint32_t last_id = 0;

    std::span<Order> of(PersonId id) { return rows_of(rows, id); }
    /// Null unless they are `ordered`.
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
