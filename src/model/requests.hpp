#pragma once

#include "features/goods/data.hpp"

/// The questions that wait for an answer from the game.
namespace populace::inline model {

struct Request {
    /// In the order of the API's `populace_request_kind`.
    enum class Kind : std::uint8_t { choice, stage, walk, transfer, death, body };

    Kind kind = Kind::choice;
    PersonId person{};
    GameTime expires{};
    std::uint8_t task = 0;  ///< Their present stage waits for it, and takes it along when it ends.
    std::uint8_t quiet = 0; ///< The game is not asked. It only puts a death off to the end of the tick.
    PlaceId place{};
    PlayTime limit{};         ///< A walk expires by this instead.
    std::uint32_t detail = 0; ///< A death's cause among `Census::causes`, or which of a stage's transfers it is.
    goods::Transfer transfer{};
    std::uint32_t id = 0;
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
    }
};

constexpr const char* saved_name(Request::Kind value) {
    switch (value) {
    case Request::Kind::choice: return "choice";
    case Request::Kind::stage: return "stage";
    case Request::Kind::walk: return "walk";
    case Request::Kind::transfer: return "transfer";
    case Request::Kind::death: return "death";
    case Request::Kind::body: return "body";
    }
    return nullptr;
}

/// In the order of the API's bits.
enum class Owned : std::uint8_t { bodies, movement, transfers, deaths };

struct Requests {
    Array<Request> rows; ///< By person, and then in the order in which they were made.
    std::uint32_t last_id = 0;
    std::uint8_t owned = 0;

    bool owns(Owned what) const { return (owned & bit(static_cast<std::size_t>(what))) != 0; }
    void fields(auto& visit) {
        visit("rows", visit.growing(rows));
        visit("last_id", last_id);
        visit("owned", owned);
    }
};

} // namespace populace::inline model
