// The interface to the SIMD arithmetic of crowd avoidance, which `Crowd::step` calls for one block of agents at a time.
// Each lane of a vector holds one agent. The kernel is compiled for several instruction sets, and all of them give
// bit-identical results. Agents are named by their index in the order into which `Crowd` has sorted them.

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace populace::bodies {

/// Metres within which agents take notice of each other.
constexpr float notice_range = 2;
/// Agents who are more than this many metres above one another take no notice.
constexpr float storey = 1.5F;
/// The length of one step, which is one play tick.
constexpr float step_seconds = 0.1F;

/// Up to `size` consecutive agents of one strip of the map. They share one list of possible neighbours.
struct Block {
    static constexpr std::uint32_t size = 8;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    /// The possible neighbours, as a run [begin, end) from each of the previous, the same and the next strip.
    std::array<std::array<std::uint32_t, 2>, 3> near{};
};

/// The agents that start a step close to any agent of one vector, and so may come to overlap it.
struct Contacts {
    std::uint32_t count = 0; ///< If this is more than `others` holds, `Block::near` is searched instead.
    std::array<std::uint32_t, 31> others;
};
/// One list for each vector that a block takes up: one with 8 lanes, and two with 4.
using BlockContacts = std::array<Contacts, 2>;

/// The agents as a structure of arrays. Each array must be readable for `Block::size` entries past its end.
struct Agents {
    const float* x;
    const float* y;
    const float* start_x; ///< The position before the first pass.
    const float* start_y;
    const float* velocity_x;
    const float* velocity_y;
    const float* wish_x; ///< The desired velocity.
    const float* wish_y;
    const float* radius;
    const float* give;  ///< 1 for an agent that yields to others, and 0 for one that cannot be pushed.
    const float* walks; ///< 1 for a walker, and 0 for an agent that stands.
    const float* z;     ///< Null if all are within a `storey` of each other.
    float acceleration; ///< The limit, in metres a second each second.
};

/// The two passes, compiled for one instruction set. Each writes the positions of the block's agents to `x` and `y`.
struct CrowdKernel {
    using Pass = void (*)(const Agents& agents, const Block& block, BlockContacts& contacts, float* x, float* y);
    const char* name;
    /// Picks each agent's velocity, moves the agent by one step, and fills `contacts`.
    Pass steer;
    /// Pushes overlapping agents apart.
    Pass separate;
};

/// Returns the kernels that this processor can run, fastest first. Unused entries at the end have a null `name`.
std::array<CrowdKernel, 4> kernels();

} // namespace populace::bodies
