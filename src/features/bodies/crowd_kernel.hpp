#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

/// The arithmetic of avoidance, with one agent in each lane of a vector. Every instruction set gives the same bits.
namespace populace::bodies {

/// Metres within which agents take notice of each other.
constexpr float notice_range = 2;
constexpr float step_seconds = 0.1F;

/// Up to `size` agents that lie side by side, and the runs of agents among which their neighbours are.
struct Block {
    static constexpr std::uint32_t size = 8;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    std::array<std::array<std::uint32_t, 2>, 3> near{};
};

/// Those whom some agents of a block start close to, and so may come to overlap.
struct Contacts {
    std::uint32_t count = 0; ///< If there is no room for that many, they are among the block's `near`.
    std::array<std::uint32_t, 31> others;
};
/// One for each vector's worth of the block.
using BlockContacts = std::array<Contacts, 2>;

/// Columns by agent, each readable for a block's size past its end.
struct Agents {
    const float* x;
    const float* y;
    const float* start_x; ///< Where they were before the first pass.
    const float* start_y;
    const float* velocity_x;
    const float* velocity_y;
    const float* wish_x; ///< The velocity that they would like.
    const float* wish_y;
    const float* radius;
    const float* give;  ///< How readily they yield: 1 for most, 0 for not at all.
    const float* walks; ///< 1, or 0 for someone who stands.
    float acceleration;
};

/// Each pass writes the block's new positions.
struct CrowdKernel {
    using Pass = void (*)(const Agents& agents, const Block& block, BlockContacts& contacts, float* x, float* y);
    const char* name;
    /// Picks each one's velocity, takes a step with it, and lists the contacts.
    Pass steer;
    /// Moves apart those who overlap.
    Pass separate;
};

/// Those that this processor can run, the fastest first. The rest have no name.
std::array<CrowdKernel, 4> kernels();

} // namespace populace::bodies
