#include "crowd/crowd.hpp"

#include "space/walls.hpp"

#include <numeric>

namespace populace {
namespace {

constexpr float cells_per_metre = 2;
constexpr auto notice_cells = static_cast<std::uint64_t>(notice_range * cells_per_metre);
constexpr int separations = 2;
constexpr float briskest = 2.2F; // metres a second
constexpr std::size_t blocks_worth_a_task = 24;

void settle(Crowd::Agent& agent, Point moved, const Grid* walls) {
    agent.velocity = (moved - agent.position) * (1 / step_seconds);
    // Those who start on one spot part at a brisk walk.
    const float squared = dot(agent.velocity, agent.velocity);
    if (const float most = std::max(briskest * briskest, 2 * dot(agent.wish, agent.wish)); squared > most) {
        agent.velocity = agent.velocity * std::sqrt(most / squared);
        moved = agent.position + agent.velocity * step_seconds;
        moved =
            walls != nullptr && agent.area == outdoors ? push_out(*walls, agent.position, moved, agent.radius) : moved;
    }
    agent.position = moved;
}

} // namespace

void Crowd::sort(std::span<const Agent> agents) {
    Bounds box{agents.front().position.x, agents.front().position.y, agents.front().position.x,
               agents.front().position.y};
    float widest = 0;
    for (const Agent& agent : agents) {
        box = {std::min(box.x0, agent.position.x), std::min(box.y0, agent.position.y),
               std::max(box.x1, agent.position.x), std::max(box.y1, agent.position.y)};
        widest = std::max(widest, agent.radius);
    }
    touch_cells_ = std::min(static_cast<std::uint64_t>(((2 * widest) + 0.4F) * cells_per_metre) + 1, notice_cells);
    const auto column_of = [&box](float x) {
        return static_cast<std::uint32_t>((x - box.x0) * cells_per_metre) + notice_cells;
    };
    const auto strip_of = [&box](float y) {
        return static_cast<std::uint32_t>((y - box.y0) / notice_range) + std::uint64_t{1};
    };
    columns_ = column_of(box.x1) + notice_cells + 1;
    // An empty strip lies between one area and the next.
    const std::uint64_t strips = strip_of(box.y1) + 1;
    order_.resize(agents.size());
    spare_.resize(agents.size());
    std::uint64_t last = 0;
    for (std::uint32_t i = 0; i < agents.size(); ++i) {
        const Agent& agent = agents[i];
        order_[i] = {
            (((agent.area.index * strips) + strip_of(agent.position.y)) * columns_) + column_of(agent.position.x), i};
        last = std::max(last, order_[i].cell);
    }
    if (agents.size() < 64) {
        std::ranges::sort(order_, {}, [](const Entry& entry) { return std::pair(entry.cell, entry.agent); });
        return;
    }
    constexpr std::uint32_t digit_bits = 8;
    for (std::uint32_t shift = 0; (last >> shift) != 0; shift += digit_bits) {
        std::array<std::uint32_t, bit(digit_bits) + 1> starts{};
        for (const Entry& entry : order_) {
            ++starts[((entry.cell >> shift) % bit(digit_bits)) + 1];
        }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (const Entry& entry : order_) {
            spare_[starts[(entry.cell >> shift) % bit(digit_bits)]++] = entry;
        }
        order_.swap(spare_);
    }
}

void Crowd::make_blocks() {
    blocks_.clear();
    const auto count = static_cast<std::uint32_t>(order_.size());
    // Each end of each run only moves on, from one block to the next.
    Block block;
    const auto advance = [&](std::uint32_t& position, std::uint64_t cell) {
        while (position < count && order_[position].cell < cell) {
            ++position;
        }
    };
    for (; block.first < count; block.first += block.count) {
        const std::uint64_t from = order_[block.first].cell;
        const std::uint64_t strip_ends = ((from / columns_) + 1) * columns_;
        block.count = 1;
        while (block.count < Block::size && block.first + block.count < count &&
               order_[block.first + block.count].cell < strip_ends) {
            ++block.count;
        }
        const std::uint64_t to = order_[block.first + block.count - 1].cell + 1;
        for (std::size_t side = 0; side < block.near.size(); ++side) {
            const std::uint64_t shift = (side * columns_) - columns_;
            advance(block.near[side][0], from + shift - notice_cells);
            advance(block.near[side][1], to + shift + notice_cells);
            advance(block.touching[side][0], from + shift - touch_cells_);
            advance(block.touching[side][1], to + shift + touch_cells_);
        }
        blocks_.push_back(block);
    }
}

void Crowd::step_alone(Agent& agent, float acceleration, const Grid* walls) {
    const Vector change = agent.wish + agent.velocity * -1;
    const float share = std::min(acceleration * step_seconds / std::max(norm(change), 1e-4F), 1.0F);
    Point moved = agent.position + (agent.velocity + change * share) * step_seconds;
    moved = walls != nullptr && agent.area == outdoors ? push_out(*walls, agent.position, moved, agent.radius) : moved;
    agent.velocity = (moved - agent.position) * (1 / step_seconds);
    agent.position = moved;
}

void Crowd::step(std::span<Agent> agents, float acceleration, const Grid* walls, const Tasks& tasks) {
    if (agents.empty()) {
        return;
    }
    sort(agents);
    make_blocks();
    constexpr std::size_t inputs = 9;
    const std::size_t stride = agents.size() + Block::size;
    values_.resize((inputs + 4) * stride);
    const auto column = [&](std::size_t which) { return values_.data() + (which * stride); };
    for (std::size_t i = 0; i < agents.size(); ++i) {
        const Agent& agent = agents[order_[i].agent];
        const std::array<float, inputs> row{
            agent.position.x, agent.position.y, agent.velocity.x,           agent.velocity.y,         agent.wish.x,
            agent.wish.y,     agent.radius,     agent.yields ? 1.0F : 0.0F, agent.walks ? 1.0F : 0.0F};
        for (std::size_t which = 0; which < inputs; ++which) {
            column(which)[i] = row[which];
        }
    }
    Agents in{column(0), column(1), column(2), column(3), column(4),
              column(5), column(6), column(7), column(8), acceleration};
    for (int pass = 0; pass <= separations; ++pass) {
        float* x = column(inputs + (pass % 2 == 0 ? 0 : 2));
        float* y = x + stride;
        tasks.share_out(blocks_.size(), blocks_worth_a_task, [&](std::uint32_t share, std::uint32_t shares) {
            for (std::size_t b = blocks_.size() * share / shares; b < blocks_.size() * (share + 1) / shares; ++b) {
                const Block& block = blocks_[b];
                (pass == 0 ? kernel_.steer : kernel_.separate)(in, block, x, y);
                const bool walled = walls != nullptr && agents[order_[block.first].agent].area == outdoors;
                for (std::size_t i = block.first; walled && i < block.first + block.count; ++i) {
                    const Point free = push_out(*walls, {column(0)[i], column(1)[i]}, {x[i], y[i]}, in.radius[i]);
                    x[i] = free.x;
                    y[i] = free.y;
                }
            }
        });
        in.x = x;
        in.y = y;
    }
    for (std::size_t i = 0; i < agents.size(); ++i) {
        Agent& agent = agents[order_[i].agent];
        // Instruction sets differ in the sign of a zero, which adding zero removes.
        settle(agent, {in.x[i] + 0.0F, in.y[i] + 0.0F, agent.position.z}, walls);
    }
}

} // namespace populace
