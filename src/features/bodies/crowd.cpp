// The neighbour search and the passes of crowd avoidance, which `Walking` runs once a play tick. Agents are sorted by
// space, then into strips 2 m wide, then along each strip. Up to eight consecutive agents of a strip form a block. All
// the neighbours of a block lie in three runs of the sorted order, one each from its own strip and the two beside it,
// so the SIMD kernel needs no gather. One pass steers and moves the agents, and two more push apart any that overlap.

#include "features/bodies/crowd.hpp"

#include "core/ids.hpp"

#include <numeric>
#include <utility>

namespace populace::bodies {
namespace {

/// The resolution of the sort along a strip.
constexpr float cells_per_metre = 2;
constexpr auto notice_cells = static_cast<std::uint64_t>(notice_range * cells_per_metre);
/// The number of passes that push overlapping agents apart.
constexpr int separations = 2;
/// The number of input columns. Four more columns hold two sets of positions, which the passes write by turns.
constexpr std::size_t inputs = 10;

/// Returns the agent's value for each input column, in the order of the fields of `Agents`.
std::array<float, inputs> inputs_of(const Crowd::Agent& agent) {
    return {
        agent.position.x, agent.position.y, agent.velocity.x,           agent.velocity.y,          agent.wish.x,
        agent.wish.y,     agent.radius,     agent.yields ? 1.0F : 0.0F, agent.walks ? 1.0F : 0.0F, agent.position.z};
}

} // namespace

std::uint64_t Crowd::find_cells(std::span<const Agent> agents, const Tasks& tasks) {
    extents_.assign(tasks.workers, {});
    tasks.divide(agents.size(), worth_a_task, [&](std::uint32_t share, std::size_t first, std::size_t end) {
        Extent own;
        for (const Agent& agent : agents.subspan(first, end - first)) {
            if (const Point at = agent.position; agent.avoids) {
                own = {{std::min(own.box.x0, at.x), std::min(own.box.y0, at.y), std::max(own.box.x1, at.x),
                        std::max(own.box.y1, at.y)},
                       std::min(own.low, at.z),
                       std::max(own.high, at.z),
                       std::max(own.last_space, agent.space),
                       own.count + 1};
            }
        }
        extents_[share] = own;
    });
    Extent all;
    for (Extent& part : extents_) {
        // From here on, a part's `count` is the number of agents in the parts before it, which is its offset in
        // `order_`.
        all = {{std::min(all.box.x0, part.box.x0), std::min(all.box.y0, part.box.y0), std::max(all.box.x1, part.box.x1),
                std::max(all.box.y1, part.box.y1)},
               std::min(all.low, part.low),
               std::max(all.high, part.high),
               std::max(all.last_space, part.last_space),
               all.count + std::exchange(part.count, all.count)};
    }
    has_storeys_ = all.high - all.low > storey;
    order_.resize(all.count);
    spare_.resize(all.count);
    if (all.count == 0) {
        return 0;
    }
    const auto column_of = [left = all.box.x0](float x) {
        return static_cast<std::uint32_t>((x - left) * cells_per_metre) + notice_cells;
    };
    const auto strip_of = [top = all.box.y0](float y) {
        return static_cast<std::uint32_t>((y - top) / notice_range) + std::uint64_t{1};
    };
    const std::uint64_t columns = columns_ = column_of(all.box.x1) + notice_cells + 1;
    // An empty strip lies between one space and the next, so agents of different spaces are never neighbours.
    const std::uint64_t strips = strip_of(all.box.y1) + 1;
    tasks.divide(agents.size(), worth_a_task, [&](std::uint32_t share, std::size_t first, std::size_t end) {
        Entry* entry = order_.data() + extents_[share].count;
        for (std::size_t i = first; i < end; ++i) {
            if (const Agent& agent = agents[i]; agent.avoids) {
                *entry++ = {(((agent.space * strips) + strip_of(agent.position.y)) * columns) +
                                column_of(agent.position.x),
                            static_cast<std::uint32_t>(i)};
            }
        }
    });
    return (all.last_space + std::uint64_t{1}) * strips * columns;
}

void Crowd::sort(std::uint64_t last) {
    if (order_.size() < 64) {
        std::ranges::sort(order_, {}, [](const Entry& entry) { return std::pair(entry.cell, entry.agent); });
        return;
    }
    // A radix sort, lowest digit first. It is stable, so agents in one cell keep their order, as they do above.
    constexpr unsigned most_bits = 10;
    const auto bits = static_cast<unsigned>(std::bit_width(last));
    const unsigned passes = std::max((bits + most_bits - 1) / most_bits, 1U);
    const unsigned digit_bits = (bits + passes - 1) / passes;
    const std::size_t mask = (std::size_t{1} << digit_bits) - 1;
    for (unsigned shift = 0; shift < bits; shift += digit_bits) {
        std::array<std::uint32_t, bit(most_bits) + 1> starts; // filled as far as it is read
        std::fill_n(starts.begin(), mask + 2, 0);
        const auto digit_of = [&](const Entry& entry) { return static_cast<std::size_t>(entry.cell >> shift) & mask; };
        for (const Entry& entry : order_) {
            ++starts[digit_of(entry) + 1];
        }
        std::partial_sum(starts.begin(), starts.begin() + static_cast<std::ptrdiff_t>(mask + 1), starts.begin());
        for (const Entry& entry : order_) {
            spare_[starts[digit_of(entry)]++] = entry;
        }
        order_.swap(spare_);
    }
}

void Crowd::make_blocks() {
    blocks_.clear();
    const auto count = static_cast<std::uint32_t>(order_.size());
    std::uint64_t strip_ends = 0;
    for (std::uint32_t first = 0; first < count; first += blocks_.back()[1]) {
        if (order_[first].cell >= strip_ends) {
            strip_ends = ((order_[first].cell / columns_) + 1) * columns_;
        }
        std::uint32_t size = std::min(Block::size, count - first);
        while (order_[first + size - 1].cell >= strip_ends) {
            --size;
        }
        blocks_.push_back({first, size});
    }
    runs_.resize(blocks_.size());
    contacts_.resize(blocks_.size());
}

Block Crowd::runs_before(std::size_t position) const {
    const std::uint64_t cell = order_[blocks_[position][0]].cell - columns_ - notice_cells;
    const auto start =
        static_cast<std::uint32_t>(std::ranges::lower_bound(order_, cell, {}, &Entry::cell) - order_.begin());
    Block block;
    block.near.fill({start, start});
    return block;
}

/// Blocks come in the order of their cells, so each end of each run only ever moves forward from one block to the next.
void Crowd::find_runs(std::size_t position, Block& block) const {
    constexpr std::uint32_t at_once = 16;
    const auto count = static_cast<std::uint32_t>(order_.size());
    const auto advance = [&](std::uint32_t& end, std::uint64_t cell) {
        while (end + at_once <= count && order_[end + at_once - 1].cell < cell) {
            end += at_once;
        }
        // Finish with a binary search that has no branch.
        for (std::uint32_t step = at_once / 2; step > 0; step /= 2) {
            end += step & (0U - static_cast<std::uint32_t>(order_[std::min(end + step, count) - 1].cell < cell));
        }
        end = std::min(end, count);
    };
    block.first = blocks_[position][0];
    block.count = blocks_[position][1];
    const std::uint64_t from = order_[block.first].cell;
    const std::uint64_t to = order_[block.first + block.count - 1].cell + 1;
    for (std::size_t side = 0; side < block.near.size(); ++side) {
        const std::uint64_t shift = (side * columns_) - columns_;
        advance(block.near[side][0], from + shift - notice_cells);
        advance(block.near[side][1], to + shift + notice_cells);
    }
}

Crowd::Motion Crowd::moved_alone(const Agent& agent) const {
    const Vector change = agent.wish + agent.velocity * -1;
    const float share = std::min(acceleration_ * step_seconds / std::max(norm(change), 1e-4F), 1.0F);
    const Point to = agent.position + (agent.velocity + change * share) * step_seconds;
    return {to - Point{}, (to - agent.position) * (1 / step_seconds)};
}

/// Caps an agent's speed at a brisk walk, or at about 1.4 times its desired speed if that is more. Agents who start on
/// top of each other would otherwise shoot apart.
Crowd::Motion Crowd::held_back(const Agent& agent, Motion motion) {
    const float squared = dot(motion.velocity, motion.velocity);
    if (const float most = std::max(briskest * briskest, 2 * dot(agent.wish, agent.wish)); squared > most) {
        motion.velocity = motion.velocity * std::sqrt(most / squared);
        motion.position = agent.position + motion.velocity * step_seconds - Point{};
    }
    return motion;
}

void Crowd::keep_within(const Fence& fence, const Agents& in, const Block& block, float* x, float* y) const {
    for (std::size_t i = block.first; i < block.first + block.count; ++i) {
        if (x[i] != in.x[i] || y[i] != in.y[i]) {
            const Vector step = fence(order_[i].agent, {x[i] - in.start_x[i], y[i] - in.start_y[i]});
            x[i] = in.start_x[i] + step.x;
            y[i] = in.start_y[i] + step.y;
        }
    }
}

void Crowd::step(std::span<const Agent> agents, float acceleration, const Fence* fence, const Tasks& tasks) {
    acceleration_ = acceleration;

    ranks_.resize(agents.size());
    sort(find_cells(agents, tasks));
    if (order_.empty()) {
        return;
    }
    for (std::uint32_t i = 0; i < order_.size(); ++i) {
        ranks_[order_[i].agent] = i;
    }
    make_blocks();
    const std::size_t stride = order_.size() + Block::size;
    values_.resize((inputs + 4) * stride);
    const auto column = [values = values_.data(), stride](std::size_t which) { return values + (which * stride); };
    // Every pass starts each thread's share on the same blocks, so that what it wrote last is still in its cache.
    const auto divide = [&](const auto& visit) { tasks.balance(blocks_.size(), worth_a_task / Block::size, visit); };
    // Find each block's neighbours, and copy its agents into the columns.
    divide([&](std::uint32_t /*share*/, std::size_t first, std::size_t end) {
        Block block = runs_before(first);
        for (std::size_t position = first; position < end; ++position) {
            find_runs(position, block);
            runs_[position] = block;
            for (std::size_t i = block.first; i < block.first + block.count; ++i) {
                prefetch(&agents[order_[std::min(i + 24, order_.size() - 1)].agent]);
                const std::array<float, inputs> row = inputs_of(agents[order_[i].agent]);
                for (std::size_t which = 0; which < inputs; ++which) {
                    column(which)[i] = row[which];
                }
            }
        }
    });
    Agents in{column(0),   column(1), column(0), column(1), column(2), column(3),
              column(4),   column(5), column(6), column(7), column(8), has_storeys_ ? column(9) : nullptr,
              acceleration};
    for (int pass = 0; pass <= separations; ++pass) {
        float* x = column(inputs + (pass % 2 == 0 ? 0 : 2));
        float* y = x + stride;
        divide([&](std::uint32_t /*share*/, std::size_t first, std::size_t end) {
            for (std::size_t position = first; position < end; ++position) {
                const Block& block = runs_[position];
                (pass == 0 ? kernel_.steer : kernel_.separate)(in, block, contacts_[position], x, y);
                if (fence != nullptr) {
                    keep_within(*fence, in, block, x, y);
                }
            }
        });
        in.x = x;
        in.y = y;
    }
    ends_ = {in.x, in.y};
}

} // namespace populace::bodies
