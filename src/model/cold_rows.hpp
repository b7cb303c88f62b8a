#pragma once

#include "model/person.hpp"

/// What only a few people need at any one time, such as paused activities. It is kept apart so that `Person` is small.
namespace populace::inline model {

/// What a person leaves alone for a while.
struct Backoff {
    std::uint64_t options = 0; ///< These failed or took no time.
    GameTime until;
    GameTime rest_until;
    std::uint8_t resting = Option::none; ///< This has just interrupted them, and may be chosen but not interrupt again.
    std::uint64_t set_off = 0; ///< The interrupts whose `when` a change to them has made true since they last woke.
    void fields(auto& visit) {
        visit("options", options);
        visit("until", until);
        visit("rest_until", rest_until);
        visit("resting", resting);
        visit("set_off", set_off);
    }
};

using ColdRowId = Id<struct ColdRowTag, std::uint32_t>;

/// What few people need at any one time. A row is lent to someone until they next have nothing to do and no use for it.
struct ColdRows {
    static constexpr ColdRowId blank{0}; ///< It stands in for those who have none, and is never written.

    Table<PersonId, std::uint32_t> rows;
    Array<std::uint32_t> spare;
    Table<ColdRowId, FreePosition> free_positions;
    Table<ColdRowId, Backoff> backoffs;
    Columns<Frame, ColdRowId> paused;
    Columns<deeds::Batch, ColdRowId> batches; ///< By depth of frame.

    void resize(std::size_t count) {
        free_positions.resize(count);
        backoffs.resize(count);
        paused.resize(count, paused.width);
        batches.resize(count, batches.width);
    }
    void fields(auto& visit) {
        visit("rows", rows);
        visit("spare", visit.growing(spare));
        visit("free_positions", visit.growing(free_positions));
        visit("backoffs", visit.growing(backoffs));
        visit("paused", visit.growing(paused.values));
        visit("batches", visit.growing(batches.values));
    }
};

/// One row of those, for writing.
struct ColdRow {
    FreePosition& free_position;
    Backoff& backoff;
    std::span<Frame> paused;
    std::span<deeds::Batch> batches;
};

/// A frame that is off someone's stack while an order has them.
struct SuspendedFrame {
    PersonId person;
    std::uint32_t owner = 0; ///< The order that it belongs to, or 0 for their own life.
    GameTime since;
    Frame frame;
    deeds::Batch batch;
    void fields(auto& visit) {
        visit("person", person);
        visit("owner", owner);
        visit("since", since);
        visit("frame", frame);
        visit("batch", batch);
    }
};

} // namespace populace::inline model
