// The saves and inputs from which any earlier moment can be reached, within a fixed memory.
#pragma once

#include "common/simulation.hpp"

#include <deque>
#include <functional>
#include <future>

namespace populace::viewer {

/// Bytes that are kept compressed. Large ones are compressed on a thread of their own. Copies share the memory.
class Packed {
public:
    Packed() = default;
    explicit Packed(std::string bytes);

    bool empty() const { return full_size_ == 0; }
    std::size_t full_size() const { return full_size_; }
    /// Returns the memory that is in use, which is the full size until the compression is done.
    std::size_t size() const;
    std::string unpack() const;

private:
    std::size_t full_size_ = 0;
    std::shared_future<std::string> packed_;
};

/// The world at one moment, and the inputs that it was given from then until the next checkpoint.
struct Checkpoint {
    double time = 0;
    /// The world's files. A checkpoint that does not share them with the one before it marks an edit.
    std::shared_ptr<const tools::Setup> files;
    Packed save;    ///< It is empty once the checkpoint has been thinned.
    Packed history; ///< The inspector's log and days.
    Packed inputs;

    /// Returns what loads this checkpoint.
    tools::Setup setup() const;
};

/// A run of checkpoints under the same files, of which the first has its save.
struct Excerpt {
    std::vector<Checkpoint> checkpoints;
    double ends = 0; ///< The time up to which their inputs go.
};

/// Checkpoints in order of time. The first always has its save, unless the world is too large to keep one.
class Checkpoints {
public:
    explicit Checkpoints(std::size_t budget) : budget_(budget) {}

    /// Adds the newest checkpoint, and then thins or drops older ones until all fit in the budget.
    void add(Checkpoint checkpoint);
    /// Removes the checkpoints after the one at `index`, and gives that one its final inputs.
    void end_at(std::size_t index, std::string inputs);
    /// Removes every checkpoint, as if each had been dropped to make room.
    void clear();

    const std::deque<Checkpoint>& all() const { return all_; }
    std::size_t budget() const { return budget_; }
    /// Returns the memory that the checkpoints use.
    std::size_t bytes() const;
    /// Returns the index of the last checkpoint at or before a time, or 0 if there is none.
    std::size_t last_at(double time) const;
    /// As `last_at`, but passes over checkpoints that have been thinned.
    std::size_t last_save_at(double time) const;
    bool is_edit(std::size_t index) const { return index > 0 && all_[index].files != all_[index - 1].files; }
    /// Returns the checkpoints from `first` until the next edit, or else until the newest.
    Excerpt excerpt(std::size_t first) const;

    /// Is given the inputs of each checkpoint that is dropped, oldest first.
    std::function<void(const Packed& inputs)> on_drop;

private:
    /// Removes the save that is missed least, and returns false if the oldest checkpoint should be dropped instead.
    bool thin();
    void drop_oldest();

    std::size_t budget_;
    std::deque<Checkpoint> all_;
};

} // namespace populace::viewer
