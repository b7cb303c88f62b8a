// A request is a question that the simulation has put to the game, such as "what does this person do next?" or "may
// these goods change hands?". It waits in the state, and is saved with it, until the game answers, its time runs out or
// it is cancelled.

#pragma once

#include "features/goods/data.hpp"

namespace populace::inline model {

struct Request {
    /// What the game is asked to do: choose an activity, play a stage out, walk a body, allow a transfer of goods,
    /// allow a death, supply a body, or accept an offer of company to a player. The values are in the order of the
    /// API's `populace_request_kind`.
    enum class Kind : std::uint8_t { choice, stage, walk, transfer, death, body, offer };

    Kind kind = Kind::choice;
    PersonId person{};
    GameTime expires{};     ///< When the wait ends. `never` if the request lasts as long as its stage.
    std::uint8_t task = 0;  ///< 1 if the person's stage waits for the answer. Ending the stage cancels the request.
    std::uint8_t quiet = 0; ///< 1 if the game is not told. Such a request only delays a death to the end of the tick.
    PlaceId place{};
    PlayTime limit{}; ///< For a walk: when the request expires, in place of `expires`.
    /// For a death, an index into `Census::causes`. For a transfer, which of the stage's it is.
    std::uint32_t detail = 0;
    goods::Transfer transfer{};
    std::uint32_t id = 0; ///< Unique together with `person`, and never 0.
    /// If `short_area` is set, the walk is only as far as the edge of sight, and goes on unseen from there.
    Point short_end{};
    AreaId short_area{};

    void fields(auto& visit) {
        visit("kind", kind);
        visit("person", person);
        visit("expires", expires);
        visit("task", task);
        visit("quiet", quiet);
        visit("place", place);
        visit("limit", limit);
        visit("detail", detail);
        visit("transfer", transfer);
        visit("id", id);
        visit("short_end", short_end);
        visit("short_area", short_area);
    }
};

/// Returns the name by which saves know the value, or null past the last value.
constexpr const char* saved_name(Request::Kind value) {
    switch (value) {
    case Request::Kind::choice: return "choice";
    case Request::Kind::stage: return "stage";
    case Request::Kind::walk: return "walk";
    case Request::Kind::transfer: return "transfer";
    case Request::Kind::death: return "death";
    case Request::Kind::body: return "body";
    case Request::Kind::offer: return "offer";
    }
    return nullptr;
}

/// What the game can take charge of, so that the library asks before acting. The values are in the order of the API's
/// bits.
enum class Owned : std::uint8_t { bodies, movement, transfers, deaths };

struct Requests {
    Array<Request> rows; ///< Sorted by person, and then in the order in which the requests were made.
    std::uint32_t last_id = 0;
    std::uint8_t owned = 0; ///< One bit for each `Owned` that the game has taken charge of.

    bool owns(Owned what) const { return (owned & bit(static_cast<std::size_t>(what))) != 0; }
    void fields(auto& visit) {
        visit("rows", visit.growing(rows));
        visit("last_id", last_id);
        visit("owned", owned);
    }
};

} // namespace populace::inline model
