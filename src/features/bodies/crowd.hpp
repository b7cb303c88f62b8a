#pragma once

#include "core/tasks.hpp"
#include "features/bodies/crowd_kernel.hpp"
#include "map/ground.hpp"

#include <span>

namespace populace::bodies {

/// One step of avoidance among discs. It keeps only working room from one step to the next.
class Crowd {
public:
    /// Larger ones would reach past those whom they notice.
    static constexpr float largest_radius = 0.75F;

    struct Agent {
        Point position;
        Vector velocity;
        Vector wish;
        float radius = 0;
        AreaId area;
        bool yields = true;
        bool walks = true;
        bool avoids = true; ///< If not, the step leaves them out.
    };
    struct Motion {
        Vector position;
        Vector velocity;
    };
    /// Passes over the agents are divided among threads only if each gets this many.
    static constexpr std::size_t worth_a_task = 400;

    explicit Crowd(const CrowdKernel& kernel = kernels().front()) : kernel_(kernel) {}

    /// Works out where those who avoid each other will be in `step_seconds`. `walls`, if any, are outdoors.
    void step(std::span<const Agent> agents, float acceleration, const Grid* walls, const Tasks& tasks);
    /// After that, for the agent at that position. One who does not avoid passes through everyone else.
    Motion motion_of(std::size_t position, const Agent& agent) const {
        if (!agent.avoids) {
            return moved_alone(agent);
        }
        // Instruction sets differ in the sign of a zero, which adding zero removes.
        const Vector to{ends_[0][ranks_[position]] + 0.0F, ends_[1][ranks_[position]] + 0.0F};
        const Vector velocity = Vector{to.x - agent.position.x, to.y - agent.position.y} * (1 / step_seconds);
        return dot(velocity, velocity) > briskest * briskest ? held_back(agent, {to, velocity}) : Motion{to, velocity};
    }

private:
    static constexpr float briskest = 2.2F; // metres a second

    struct alignas(cache_line) Extent {
        Bounds box{HUGE_VALF, HUGE_VALF, -HUGE_VALF, -HUGE_VALF};
        std::uint32_t last_area = 0;
        std::size_t count = 0;
    };

    Motion moved_alone(const Agent& agent) const;
    Motion held_back(const Agent& agent, Motion motion) const;
    /// Agents are sorted by area, by strips as wide as they notice, and along each strip. Gives the highest cell.
    std::uint64_t find_cells(std::span<const Agent> agents, const Tasks& tasks);
    void sort(std::uint64_t last);
    void make_blocks();
    /// Empty runs that lie no further on than any of that block's.
    Block runs_before(std::size_t position) const;
    /// `block` holds the runs of an earlier one, or those.
    void find_runs(std::size_t position, Block& block) const;

    struct Entry {
        std::uint64_t cell;
        std::uint32_t agent;
    };

    CrowdKernel kernel_;
    Array<Entry> order_;
    Array<Entry> spare_;
    std::uint64_t columns_ = 0;                  ///< Cells to a strip, with empty ones at both ends.
    Array<std::array<std::uint32_t, 2>> blocks_; ///< The first agent of each, and their number.
    Array<Block> runs_;                          ///< By block.
    Array<BlockContacts> contacts_;
    Array<float> values_;
    Array<Extent> extents_;      ///< By share.
    Array<std::uint32_t> ranks_; ///< By agent: their position in `order_`.
    std::array<const float*, 2> ends_{};
    float acceleration_ = 0;
    const Grid* walls_ = nullptr;
};

} // namespace populace::bodies
