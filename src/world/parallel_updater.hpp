#pragma once

#include "sim/claim.hpp"
#include "sim/decision.hpp"
#include "sim/simulation.hpp"
#include "sim/timers.hpp"

namespace populace::world {

/// Takes the turns of everyone who is awake in a tick, on as many threads as there are.
///
/// A turn is first drafted: it reads what others share as that was before any of them, and writes only its person's
/// rows. One pass then books the drafts in order of id. A turn that came to something shared, or whose slot has gone to
/// someone earlier, is undone and taken in earnest. None of that depends on who drafted what.
class ParallelUpdater {
public:
    /// `sim` is the main thread's. There is one worker for each of `queries`.
    ParallelUpdater(Simulation& sim, Timers& timers, std::span<nav::Query> queries);
    ParallelUpdater(const ParallelUpdater&) = delete;
    ParallelUpdater(ParallelUpdater&&) = delete;
    ParallelUpdater& operator=(const ParallelUpdater&) = delete;
    ParallelUpdater& operator=(ParallelUpdater&&) = delete;
    ~ParallelUpdater();

    /// Gives each worker its copies of the main thread's systems. Call it whenever those have been made again.
    void copy_systems();
    /// They are in order of id.
    void update_all(std::span<const std::uint32_t> woken);
    /// For those whom that left with nothing to do: chooses, and starts what they chose.
    void choose_all();

private:
    struct Worker;

    /// What is left to do after a draft. It is all that the pass that books them has to read.
    struct alignas(cache_line) Turn {
        bool speculated = false;
        bool chooses = false;
        bool has_cold_row = false;
        bool moved = false;
        bool contested = false;   ///< What they took may have run out.
        bool turned_away = false; ///< From some option, in choosing.
        std::optional<bool> exposed;
        GameTime wake = GameTime::never(); ///< The timers to file.
        PlayTime play_wake = PlayTime::never();
        Claim gave_up;
        Claim took;
        std::uint32_t worker = 0;
        std::array<std::uint32_t, 2> events{}; ///< A range of that worker's.
    };

    bool may_speculate(PersonId id) const;
    void make_room(std::size_t turns);
    void share_out(std::span<const std::uint32_t> people, const auto& take_turns);
    void speculate(Worker& worker, std::size_t position, PersonId id, const auto& act);
    void undo(std::size_t position, PersonId id);
    bool settle_claims(const Turn& turn, PersonId id);
    void commit_speculation(std::size_t position, PersonId id);
    void commit_speculations(std::span<const std::uint32_t> people);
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
    Array<std::uint32_t> choosing_;
    Array<PersonId> moved_;
    /// These are by position in a round.
    Array<Turn> turns_;
    Array<Intent> intents_;
    Array<Speculation> marks_;
    Array<std::byte> originals_; ///< Their rows as they were.
    std::size_t stride_ = 0;
};

} // namespace populace::world
