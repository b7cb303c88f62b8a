#pragma once

#include "activity/executor.hpp"
#include "core/tasks.hpp"

namespace populace {

/// Takes the turns of everyone who is awake in a tick, on as many threads as there are.
///
/// A turn is first drafted: it reads what others share as that was before any of them, and writes only its person's
/// rows. One pass then books the drafts in order of id. A turn that came to something shared, or whose slot has gone to
/// someone earlier, is undone and taken in earnest. None of that depends on who drafted what.
class Crew {
public:
    Crew(Executor& run, Agenda& agenda, Timers& timers, Journal& journal, std::span<Search> searches,
         const Tasks& tasks);
    Crew(const Crew&) = delete;
    Crew(Crew&&) = delete;
    Crew& operator=(const Crew&) = delete;
    Crew& operator=(Crew&&) = delete;
    ~Crew();

    /// After the executor's have been made.
    void copy_features();
    /// They are in order of id.
    void attend_all(std::span<const std::uint32_t> woken);
    /// For those whom that left with nothing to do: chooses, and starts what they chose.
    void choose_all();

private:
    struct Worker;

    /// What is left to do after a draft. It is all that the pass that books them has to read.
    struct alignas(cache_line) Turn {
        bool drafted = false;
        bool chooses = false;
        bool annexed = false;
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

    bool may_draft(PersonId id) const;
    void make_room(std::size_t turns);
    void share_out(std::span<const std::uint32_t> people, const auto& take_turns);
    void draft(Worker& worker, std::size_t position, PersonId id, const auto& act);
    void undo(std::size_t position, PersonId id);
    bool settle_claims(const Turn& turn, PersonId id);
    void book_draft(std::size_t position, PersonId id);
    void book_drafts(std::span<const std::uint32_t> people);
    void attend_round(std::span<const std::uint32_t> people);
    void choose_round(std::span<const std::uint32_t> people);
    Intent choose_for(PersonId id, Worker& worker);

    Executor& run_;
    State& state_;
    Agenda& agenda_;
    Timers& timers_;
    Journal& journal_;
    const Tasks& tasks_;
    bool drafts_; ///< False in a world where anyone's turn may read or change anyone else.
    std::vector<std::unique_ptr<Worker>> workers_;
    Array<std::uint32_t> choosing_;
    Array<PersonId> moved_;
    /// These are by position in a round.
    Array<Turn> turns_;
    Array<Intent> intents_;
    Array<Draft> marks_;
    Array<std::byte> originals_; ///< Their rows as they were.
    std::size_t stride_ = 0;
};

} // namespace populace
