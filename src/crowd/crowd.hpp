#pragma once

#include "core/tasks.hpp"
#include "crowd/kernel.hpp"
#include "state/map_definitions.hpp"

namespace populace {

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
    /// Passes over the agents are divided among threads only if each gets this many.
    static constexpr std::size_t worth_a_task = 400;

    explicit Crowd(const Kernel& kernel = kernels().front()) : kernel_(kernel) {}

    /// Works out where those who avoid each other will be in `step_seconds`. `walls`, if any, are outdoors.
    void step(std::span<const Agent> agents, float acceleration, const Grid* walls, const Tasks& tasks);
    /// After that: the agent at that position, moved on and with their new velocity. One who does not avoid passes
    /// through everyone else.
    Agent moved(std::size_t position, Agent agent) const {
        if (!agent.avoids) {
            return moved_alone(agent);
        }
        // Instruction sets differ in the sign of a zero, which adding zero removes.
        const Point to{ends_[0][ranks_[position]] + 0.0F, ends_[1][ranks_[position]] + 0.0F, agent.position.z};
        agent.velocity = (to - agent.position) * (1 / step_seconds);
        if (dot(agent.velocity, agent.velocity) > briskest * briskest) {
            return held_back(agent, to);
        }
        agent.position = to;
        return agent;
    }

private:
    static constexpr float briskest = 2.2F; // metres a second

    struct alignas(cache_line) Extent {
        Bounds box{HUGE_VALF, HUGE_VALF, -HUGE_VALF, -HUGE_VALF};
        float widest = 0;
        std::uint32_t last_area = 0;
        std::size_t count = 0;
    };

    Agent moved_alone(Agent agent) const;
    Agent held_back(Agent agent, Point to) const;
    /// Agents are sorted by area, by strips as wide as they notice, and along each strip. Gives the highest cell.
    std::uint64_t find_cells(std::span<const Agent> agents, const Tasks& tasks);
    void sort(std::uint64_t last);
    void make_blocks();

    struct Entry {
        std::uint64_t cell;
        std::uint32_t agent;
    };

    Kernel kernel_;
    Array<Entry> order_;
    Array<Entry> spare_;
    std::uint64_t columns_ = 0;     ///< Cells to a strip, with empty ones at both ends.
    std::uint64_t touch_cells_ = 0; ///< How far along a strip two agents may be and still meet within a step.
    Array<Block> blocks_;
    Array<float> values_;
    Array<Extent> extents_;      ///< By share.
    Array<std::uint32_t> ranks_; ///< By agent: their position in `order_`.
    std::array<const float*, 2> ends_{};
    float acceleration_ = 0;
    const Grid* walls_ = nullptr;
};

} // namespace populace
