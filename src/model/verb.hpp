#pragma once

#include "core/ids.hpp"

namespace populace::inline sim {
struct Simulation;
} // namespace populace::inline sim

namespace populace::inline model {

struct Stage;

/// How a stage stands after it has begun or been checked.
enum class Progress : std::uint8_t { running, finished, failed };

/// What a stage does, such as `go` or `do`. A feature defines each of its verbs as a constant, and points a stage at it
/// when it reads that stage. The stage runner knows a verb only by what is here.
struct Verb {
    using Step = Progress (*)(Simulation&, PersonId, const Stage&);

    enum class Kind : std::uint8_t {
        go,       ///< Walks to a place, and takes a slot there.
        approach, ///< Walks within the place that the person is at.
        roam,     ///< Walks to somewhere that need not be a place, such as a noise or a thing on the ground.
        wait,     ///< Stands until other people are ready.
        stay,     ///< Spends time. It has `lasts` and `effects`, and may be paused and resumed.
    };

    Kind kind = Kind::stay;
    /// Called as the stage begins or resumes. To take time, it calls `StageRunner::hold` or starts a walk.
    Step begin = nullptr;
    /// Called whenever the person wakes in the stage and is not walking, which may be before it is due to end.
    Step check = nullptr;
    /// Called as the stage is paused. It may be null.
    void (*pause)(Simulation&, PersonId) = nullptr;
    /// It reads and writes nothing but the person's own rows, so a worker thread may run it.
    bool is_self_contained = false;
    /// It counts as done if a commitment or an order ends it early, and it stretches to fill a commitment's hours.
    bool can_be_cut_short = false;
    /// Nobody can tell beforehand where it leaves the person or what they then hold, so choosers do not test the deeds
    /// of later stages.
    bool is_unpredictable = false;
    /// It finds partners, and the stages after it are done together with them.
    bool finds_company = false;
};

} // namespace populace::inline model
