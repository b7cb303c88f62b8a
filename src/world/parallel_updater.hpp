#pragma once

#include "sim/claim.hpp"
#include "sim/decision.hpp"
#include "sim/simulation.hpp"
#include "sim/timers.hpp"

namespace populace::world {

/// Takes the turns of everyone who is awake in a tick, on all worker threads. `World::run_tick` calls it.
///
/// A worker takes a turn as a speculation: it reads shared data as that was before the round of turns, and writes only
/// the person's own rows. The main thread then commits the speculations in order of id. A turn that needed to touch
/// something shared, or whose slot has gone to someone earlier, is undone and taken for real on the main thread. The
/// result does not depend on which worker took which turn.
class ParallelUpdater {
public:
    /// `sim` is the main thread's simulation. One worker is made for each of `queries`.
    ParallelUpdater(Simulation& sim, Timers& timers, std::span<nav::Query> queries);
    ParallelUpdater(const ParallelUpdater&) = delete;
    ParallelUpdater(ParallelUpdater&&) = delete;
    ParallelUpdater& operator=(const ParallelUpdater&) = delete;
    ParallelUpdater& operator=(ParallelUpdater&&) = delete;
    ~ParallelUpdater();

    /// Gives each worker its own copies of the main thread's systems. Call this whenever the systems are rebuilt.
    void copy_systems();
    /// Takes the first half of each turn, which moves the person on through their activity. `woken` holds the rows of
    /// the people, in ascending order.
    void update_all(std::span<const std::uint32_t> woken);
    /// Takes the second half: everyone whom `update_all` left with nothing to do chooses an activity and starts it.
    void choose_all();

private:
    struct Worker;

    /// The changes to shared data that one speculation leaves for the main thread. The commit pass reads this one cache
    /// line instead of the person's rows.
    struct alignas(cache_line) Turn {
        bool speculated = false;           ///< The speculation stands. If false, the main thread has to take the turn.
        bool chooses = false;              ///< The update left the person with a choice to make.
        bool has_cold_row = false;         ///< The person has a row of rarely used data, which may be due to be freed.
        bool moved = false;                ///< The person began a stay or a walk, which the body LOD must hear of.
        bool contested = false;            ///< The slot in `took` is limited, so someone earlier may have taken it.
        bool turned_away = false;          ///< In choosing, the person wanted some option and found no slot for it.
        std::optional<bool> exposed;       ///< Whether the person is out of shelter; empty if that has not changed.
        GameTime wake = GameTime::never(); ///< This and `play_wake` are the timers to add; never if unchanged.
        PlayTime play_wake = PlayTime::never();
        Claim gave_up; ///< The slot that the person left, if any.
        Claim took;    ///< The slot that the person took, if any.
        std::uint32_t worker = 0;
        std::array<std::uint32_t, 2> events{}; ///< The turn's events, as a range of that worker's pending events.
    };

    bool may_speculate(PersonId id) const;
    void make_room(std::size_t turns);
    void share_out(std::span<const std::uint32_t> people, const auto& take_turns);
    void speculate(Worker& worker, std::size_t position, PersonId id, const auto& act);
    void undo(std::size_t position, PersonId id);
    bool settle_claims(const Turn& turn, PersonId id);
    void commit_speculation(std::size_t position, PersonId id);
    void commit_speculations(std::span<const std::uint32_t> people);
    void list_serial_turns(std::size_t turns);
    void update_round(std::span<const std::uint32_t> people);
    void choose_round(std::span<const std::uint32_t> people);
    Intent choose_for(PersonId id, Worker& worker);

    Simulation& sim_;
    State& state_;
    AvailabilityCache& availability_;
    Timers& timers_;
    DecisionLog& decision_log_;
    const Tasks& tasks_;
    bool speculates_ = false; ///< False in a world where anyone's turn may read or change anyone else.
    std::vector<std::unique_ptr<Worker>> workers_;
    Array<std::uint32_t> choosing_; ///< The people who have a choice to make in this tick.
    Array<PersonId> moved_;         ///< Scratch list for the body LOD.
    Array<std::uint16_t> serial_;   ///< The positions in the round of the turns that are left to the main thread.
    // These four are indexed by a person's position in the round.
    Array<Turn> turns_;
    Array<Intent> intents_;      ///< What each person chose.
    Array<Speculation> marks_;   ///< The tallies of each contested turn, to take back if it is undone.
    Array<std::byte> originals_; ///< Each person's rows from before the turn, for undoing it.
    std::size_t stride_ = 0;     ///< Bytes of `originals_` for each person.
};

} // namespace populace::world
