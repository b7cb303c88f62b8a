// A verb is the behaviour of a stage, which is one step of an activity: `go` walks to a place, `do` spends time there,
// and features add others such as `contest`. The stage runner starts, checks and pauses every stage through this
// interface.

#pragma once

#include "core/ids.hpp"

namespace populace::inline sim {
struct Simulation;
} // namespace populace::inline sim

namespace populace::inline model {

struct Stage;

/// The status of a stage after it has begun or been checked.
enum class Progress : std::uint8_t { running, finished, failed };

/// The callbacks and properties of one verb. A feature defines each of its verbs as a constant, and points a stage at
/// it when it reads that stage. The stage runner knows a verb only by what is here.
struct Verb {
    using Step = Progress (*)(Simulation&, PersonId, const Stage&);

    enum class Kind : std::uint8_t {
        go,       ///< Walks to a place, and takes a slot there.
        approach, ///< Walks within the place that the person is at.
        roam,     ///< Walks to somewhere that need not be a place, such as a noise or a dropped item.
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
    /// The verb reads and writes nothing but the person's own rows, so a worker thread may run it.
    bool is_self_contained = false;
    /// The stage counts as done if a commitment (such as a shift or an appointment) or an order ends it early. It can
    /// also stretch to fill a commitment's hours.
    bool can_be_cut_short = false;
    /// Nobody can tell beforehand where the stage leaves the person or what they then hold, so choosers do not test
    /// whether the deeds of later stages are possible.
    bool is_unpredictable = false;
    /// The stage finds partners, and the stages after it are done together with them.
    bool finds_company = false;
};

} // namespace populace::inline model
