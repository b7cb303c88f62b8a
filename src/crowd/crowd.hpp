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
    };

    explicit Crowd(const Kernel& kernel = kernels().front()) : kernel_(kernel) {}

    /// Moves each agent on by `step_seconds`, and sets their velocities. `walls`, if any, are outdoors.
    void step(std::span<Agent> agents, float acceleration, const Grid* walls, const Tasks& tasks);
    /// Likewise for one who passes through everyone else.
    static void step_alone(Agent& agent, float acceleration, const Grid* walls);

private:
    /// Agents are sorted by area, by strips as wide as they notice, and along each strip.
    void sort(std::span<const Agent> agents);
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
};

} // namespace populace
