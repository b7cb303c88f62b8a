// Moves a world back and forth along its own past.
#pragma once

#include "inspector/inspector.hpp"
#include "viewer/replay.hpp"

#include <chrono>

namespace populace::viewer {

/// In a world of up to this many people, the inspector records the day and the decisions of everyone.
constexpr std::uint32_t most_followed = 10'000;

/// Advances a world, and keeps what is needed to return to any moment of its run.
///
/// At the *present* the library records every input, and a checkpoint is taken now and then. In the *past* the world
/// replays those inputs, and must be given no others until `branch` has made that moment the present. Every function
/// that changes something may throw Failure.
class Rewinder {
public:
    /// Where the timeline would end if it were cut at the moment that the world is at.
    struct Cut {
        std::size_t index;  ///< The checkpoint that would be the last.
        std::string inputs; ///< That checkpoint's inputs up to the moment. The last line checks the hash.
    };

    /// `files` are those that the world was loaded from, and `budget` is the most bytes to keep.
    Rewinder(tools::Simulation& simulation, inspector::Inspector& inspector, tools::Setup files, std::size_t budget);

    /// These two act as the library's calls do. In the past they stop at the present, and at each edit.
    void step(double play_seconds);
    bool skip_toward(double time, std::uint32_t budget);
    /// Call this after each of those two, once the inspector has read the events. It takes a checkpoint if one is due.
    /// Returns true if it replaced the world, as it does when a replay comes to an edit.
    bool after_advance();
    /// Loads the last checkpoint before a time, unless running on from here is shorter. Returns true if it did.
    bool load_for(double time);

    bool is_in_past() const { return replay_.has_value(); }
    /// Returns whether a replay has come to the present, after which `branch` loses nothing.
    bool has_caught_up() const { return replay_ && simulation_.time() >= present(); }
    bool has_strayed() const { return replay_ && replay_->has_strayed(); }
    /// Returns whether the world is at a moment before the last edit.
    bool has_old_files() const { return files_ != checkpoints_.all().back().files; }
    /// Returns false if a save of this world does not fit in the budget.
    bool can_rewind() const { return !checkpoints_.all().front().save.empty(); }
    /// Returns whether the world is small enough to be saved within a frame and loaded within a few.
    bool is_light() const;
    double earliest() const { return can_rewind() ? checkpoints_.all().front().time : simulation_.time(); }
    double present() const { return replay_ ? checkpoints_.all().back().time : simulation_.time(); }
    const Checkpoints& checkpoints() const { return checkpoints_; }

    Cut cut() const;
    /// As `cut`, but at the present, wherever the world is.
    Cut cut_at_present() const;
    /// Returns the calls from the oldest checkpoint up to a cut, and a check of the hash there.
    std::string inputs_until(const Cut& cut) const;
    /// Sets what is given the inputs of each checkpoint that is dropped to make room.
    void on_drop(std::function<void(const Packed& inputs)> take) { checkpoints_.on_drop = std::move(take); }

    /// Makes this moment of the past the present, and forgets what came after it.
    void branch();
    /// Call this after a hot reload, with a cut from just before it.
    void after_edit(Cut cut, tools::Setup files);
    /// Call this after loading a save, which begins a new timeline.
    void after_load(tools::Setup files);
    /// Forgets everything from a checkpoint's time on, and goes on from that checkpoint as from an edit.
    void replace_from(const Checkpoint& checkpoint);

private:
    using Clock = std::chrono::steady_clock;

    /// Returns the seconds that a checkpoint takes, as estimated from the size of the last.
    double cost_of_checkpoint() const;
    bool is_checkpoint_due() const;
    /// Ends the timeline at a cut, and adds a checkpoint of the world as it is.
    void go_on_from(Cut cut);
    void take_checkpoint();
    void load(const Checkpoint& checkpoint);
    void replay_from(std::size_t index);
    void set_files(tools::Setup files);

    tools::Simulation& simulation_;
    inspector::Inspector& inspector_;
    std::shared_ptr<const tools::Setup> files_; ///< The files that the world has now.
    Checkpoints checkpoints_;
    std::optional<Replay> replay_;
    std::size_t checkpoint_size_ = 0; ///< The bytes of the last checkpoint before they were compressed.
    double work_ = 0;                 ///< The seconds that a replay from the last checkpoint would take.
    Clock::time_point began_;         ///< When the last step or skip began.
    bool stepped_ = false;            ///< The last advance was a step, so someone is watching the world move.
};

} // namespace populace::viewer
