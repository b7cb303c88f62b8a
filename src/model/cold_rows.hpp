// A cold row holds what only a few people need at any one time: paused activities, a position away from any place,
// options to avoid, and deeds in progress. Rows are lent from a pool, which keeps `Person` down to one cache line. A
// "frame" is one activity on a person's stack, and a "batch" is the deeds (such as making or buying) that a frame has
// under way.

#pragma once

#include "model/person.hpp"

namespace populace::inline model {

/// How long a person avoids an activity that failed or took no time.
constexpr Seconds backoff_time = 15 * minute;

/// The options that a person avoids for a while, so that they do not repeat one endlessly.
struct Backoff {
    std::uint64_t options = 0;           ///< One bit for each option that has failed or taken no time.
    GameTime until;                      ///< When `options` may be tried again.
    GameTime rest_until;                 ///< When `resting` may interrupt again.
    std::uint8_t resting = Option::none; ///< The option that last interrupted the person. They may still choose it.
    std::uint8_t gave_up = Option::none; ///< The option for which they last gave up queueing, which explanations tell.
    GameTime gave_up_at{};
    /// One bit for each interrupt whose `when` a change to the person has made true since they last woke.
    std::uint64_t set_off = 0;
    void fields(auto& visit) {
        visit("options", options);
        visit("until", until);
        visit("rest_until", rest_until);
        visit("resting", resting);
        visit("set_off", set_off);
        visit("gave_up", gave_up);
        visit("gave_up_at", gave_up_at);
    }
};

using ColdRowId = Id<struct ColdRowTag, std::uint32_t>;

/// The pool of cold rows. A person keeps a row until they are next between activities and have no use for it.
struct ColdRows {
    static constexpr ColdRowId blank{0}; ///< Read for anyone who has no row. It is never written.

    Table<PersonId, std::uint32_t> rows; ///< Each person's cold row, or 0 for none.
    Array<std::uint32_t> spare;          ///< The rows that are not lent.
    Table<ColdRowId, FreePosition> free_positions;
    Table<ColdRowId, Backoff> backoffs;
    Columns<Frame, ColdRowId> paused;         ///< The paused frames, from the bottom of the stack up.
    Columns<deeds::Batch, ColdRowId> batches; ///< A batch for each depth of the stack, with the top frame's.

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

/// References to the parts of one cold row, for writing.
struct ColdRow {
    FreePosition& free_position;
    Backoff& backoff;
    std::span<Frame> paused;
    std::span<deeds::Batch> batches;
};

/// A frame that has been taken off a person's stack, usually while an order is in charge of them, to be put back later.
struct SuspendedFrame {
    PersonId person;
    std::uint32_t owner = 0; ///< The order that the frame belongs to, or 0 if it is the person's own activity.
    GameTime since;          ///< When the frame was suspended.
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
