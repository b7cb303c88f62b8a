// Local avoidance for a crowd of discs. `Walking` calls `step` once a play tick with an agent for each body and each
// obstacle, and then reads each result with `motion_of`. This class finds the neighbours, and a `CrowdKernel` does the
// SIMD arithmetic. Lengths are in metres, and velocities in metres a second of play.

#pragma once

#include "core/maths.hpp"
#include "core/tasks.hpp"
#include "features/bodies/crowd_kernel.hpp"

#include <functional>
#include <span>

namespace populace::bodies {

/// Runs one step of avoidance. It keeps only scratch buffers between steps, so nothing here is saved.
class Crowd {
public:
    /// The largest radius of an agent. Larger discs would need to react to each other from beyond `notice_range`.
    static constexpr float largest_radius = 0.75F;

    struct Agent {
        Point position;
        Vector velocity;
        Vector wish; ///< The desired velocity, before avoidance.
        float radius = 0;
        std::uint32_t space = 0; ///< Agents in different spaces never meet, whatever their positions.

        bool yields = true; ///< False for an agent that others cannot push, such as an obstacle or a seated person.
        bool walks = true;  ///< False for an agent that is standing.
        bool avoids = true; ///< False for an agent that ignores the others, and is ignored by them.
    };
    /// An agent's position after a step, and its velocity during that step.
    struct Motion {
        Vector position;
        Vector velocity;
    };
    /// Returns how far the agent with that index gets if it tries to take the step.
    using Fence = std::function<Vector(std::size_t agent, Vector step)>;
    /// A pass is split between threads only if each thread gets at least this many agents.
    static constexpr std::size_t worth_a_task = 400;

    explicit Crowd(const CrowdKernel& kernel = kernels().front()) : kernel_(kernel) {}

    /// Works out where the avoiding agents will be after `step_seconds`. `acceleration` limits changes of velocity, in
    /// metres a second each second. `fence` is null if there are no walls. It is applied after each pass,
    /// but not to what `motion_of` works out by itself.
    void step(std::span<const Agent> agents, float acceleration, const Fence* fence, const Tasks& tasks);
    /// Calls `visit` with the index of each agent that began the last step near the one at `position`, which must
    /// avoid.
    void each_near(std::size_t position, const auto& visit) const {
        const auto block = std::ranges::upper_bound(runs_, ranks_[position], {}, &Block::first) - 1;
        for (const std::array<std::uint32_t, 2>& run : block->near) {
            for (std::uint32_t rank = run[0]; rank < run[1]; ++rank) {
                visit(order_[rank].agent);
            }
        }
    }
    /// Returns the last step's result for `agent`, whose index in that step's list is `position`. An agent that does
    /// not avoid is moved here, and passes through everyone else.
    Motion motion_of(std::size_t position, const Agent& agent) const {
        if (!agent.avoids) {
            return moved_alone(agent);
        }
        // Instruction sets differ in the sign of a zero result. Adding zero turns -0 into +0, so that all agree.
        const Vector to{ends_[0][ranks_[position]] + 0.0F, ends_[1][ranks_[position]] + 0.0F};
        const Vector velocity = Vector{to.x - agent.position.x, to.y - agent.position.y} * (1 / step_seconds);
        return dot(velocity, velocity) > briskest * briskest ? held_back(agent, {to, velocity}) : Motion{to, velocity};
    }

private:
    /// Metres a second. An agent that would move faster than this goes through `held_back`.
    static constexpr float briskest = 2.2F;

    /// The bounding box, highest space and number of the avoiding agents in one thread's share.
    struct alignas(cache_line) Extent {
        Bounds box{HUGE_VALF, HUGE_VALF, -HUGE_VALF, -HUGE_VALF};
        float low = HUGE_VALF;
        float high = -HUGE_VALF;
        std::uint32_t last_space = 0;
        std::size_t count = 0;
    };

    /// Accelerates an agent toward its desired velocity, and heeds nothing.
    Motion moved_alone(const Agent& agent) const;
    /// Caps the speed of an agent that has been pushed too hard.
    static Motion held_back(const Agent& agent, Motion motion);
    /// Fills `order_` with each avoiding agent's cell. Cell numbers rise by space, then by strip (a band along x that
    /// is `notice_range` wide), then along the strip. Returns an upper bound on the cell numbers.
    std::uint64_t find_cells(std::span<const Agent> agents, const Tasks& tasks);
    /// Sorts `order_` by cell. `last` is the bound from `find_cells`.
    void sort(std::uint64_t last);
    /// Cuts `order_` into blocks, none of which spans two strips.
    void make_blocks();
    /// Cuts short the steps of the block's agents that a pass has moved to `x` and `y`.
    void keep_within(const Fence& fence, const Agents& in, const Block& block, float* x, float* y) const;
    /// Returns a starting value for `find_runs`: empty runs that lie at or before all those of block `position`.
    Block runs_before(std::size_t position) const;
    /// Fills `block` for block number `position`, with the three runs of agents that may be its neighbours. On entry,
    /// `block` must hold the runs of an earlier block, or the result of `runs_before`.
    void find_runs(std::size_t position, Block& block) const;

    struct Entry {
        std::uint64_t cell;
        std::uint32_t agent;
    };

    CrowdKernel kernel_;
    Array<Entry> order_;                         ///< The avoiding agents, sorted by cell.
    Array<Entry> spare_;                         ///< Scratch buffer for the sort.
    std::uint64_t columns_ = 0;                  ///< Cells in a strip, with empty ones at both ends.
    Array<std::array<std::uint32_t, 2>> blocks_; ///< Each block's start in `order_`, and its size.
    Array<Block> runs_;                          ///< By block.
    Array<BlockContacts> contacts_;              ///< By block.
    Array<float> values_;                        ///< The columns that the kernel reads and writes.
    Array<Extent> extents_;                      ///< By thread's share.
    Array<std::uint32_t> ranks_;                 ///< By agent: its index in `order_`.
    std::array<const float*, 2> ends_{};         ///< The x and y columns of the final positions.
    float acceleration_ = 0;
    bool has_storeys_ = false; ///< Some agents are so far above others that they cannot meet.
};

} // namespace populace::bodies
