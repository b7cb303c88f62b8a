// The SIMD arithmetic of crowd avoidance, written once in Highway and compiled for each instruction set. `Crowd::step`
// calls `steer` and then `separate` for each block of up to eight agents. Each lane of a vector holds one agent, and
// the neighbours are visited one at a time for all lanes together. `steer` adds to an agent's "wish" (its desired
// velocity) the sideways dodges that avoid collisions, and slows it in a dense crowd. `separate` pushes apart the
// agents that still overlap.

#include "features/bodies/crowd_kernel.hpp"

#include "features/bodies/processor.hpp"

#include <algorithm>
#include <numbers>
#include <span>

// Only Highway's headers are used. Its own dispatch keeps a global and needs a library, so the choice is made below.
#define HWY_IS_DEBUG_BUILD 0
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_AVX3_DL)
#if !defined(__x86_64__) && (!defined(_M_X64) || defined(_M_ARM64EC))
#define HWY_COMPILE_ONLY_STATIC
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "features/bodies/crowd_kernel.cpp"
#include <hwy/foreach_target.h>
// This must come after foreach_target.h, which includes this file again once for each instruction set.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace populace::bodies::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, Block::size>;
using Floats = hn::Vec<Tag>;

// A neighbour that does not affect a lane adds exactly zero to it, and the others always come in the same order. So no
// sum depends on how many lanes a vector has, and every instruction set gives the same result.

/// A collision matters once it is fewer than this many seconds ahead.
constexpr float horizon = 2;
/// A dodge grows in inverse proportion to the time to the collision, but only down to this many seconds.
constexpr float imminent = 0.4F;
/// The gap in metres that people like to leave as they pass.
constexpr float berth = 0.15F;
/// A neighbour within this many metres of dead ahead is passed on the right, which breaks exact symmetry.
constexpr float keep_right = 0.12F;
/// The share of a dodge that a walker makes. It trusts the neighbour to do the rest.
constexpr float dodge_share = 0.8F;
/// Agents whose edges are within this many metres push each other away, with the strength `elbow_push`.
constexpr float elbow_room = 0.4F;
constexpr float elbow_push = 0.7F;
/// How strongly walkers drift toward lower density, so that a crowd spreads before it jams.
constexpr float spread_push = 0.15F;
/// Density is measured in a disc of `felt_radius` metres, centred `felt_ahead` metres in front. Speed falls as the
/// density rises from `roomy` to `packed` people a square metre, but never below the share `shuffle`.
constexpr float felt_ahead = 0.6F;
constexpr float felt_radius = 1.3F;
constexpr float roomy = 0.6F;
constexpr float packed = 3.5F;
constexpr float shuffle = 0.3F;
/// Neighbours who go the same way add more to the density, and oncoming ones less. So a queue stays loose enough for a
/// stream to cross it.
constexpr float fellow_weight = 0.42F;
/// How strongly a walker who is held up bears right, which turns a knot of people into a roundabout.
constexpr float swirl = 0.55F;
/// Metres a second. An agent is capped at its desired speed or at this, whichever is more, so one that stands can still
/// give way.
constexpr float slowest_limit = 0.5F;
/// The most metres that one pass of `separate` moves an agent.
constexpr float largest_shove = 0.12F;

/// Returns a vector with the value in every lane.
HWY_INLINE Floats all(float value) { return hn::Set(Tag(), value); }

/// A 2D vector for each lane.
struct Pair {
    Floats x;
    Floats y;
};

HWY_INLINE Pair load(const float* x, const float* y, std::size_t at) {
    return {hn::LoadU(Tag(), x + at), hn::LoadU(Tag(), y + at)};
}
/// Returns a + b * factor.
HWY_INLINE Pair plus(Pair a, Pair b, Floats factor) { return {a.x + (b.x * factor), a.y + (b.y * factor)}; }
/// Returns agent `other`'s entry in the columns `x` and `y`, minus each lane of `from`.
HWY_INLINE Pair toward(const float* x, const float* y, std::size_t other, Pair from) {
    return {all(x[other]) - from.x, all(y[other]) - from.y};
}
/// Returns the offset, or one far out of range in each lane whose agent is on another floor than `other`. The lanes
/// hold the agents from `at` on.
HWY_INLINE Pair on_same_floor(Pair offset, const Agents& agents, std::size_t at, std::size_t other) {
    if (agents.z == nullptr) {
        return offset;
    }
    const auto apart = hn::Gt(hn::Abs(hn::LoadU(Tag(), agents.z + at) - all(agents.z[other])), all(storey));
    return {hn::IfThenElse(apart, all(8 * notice_range), offset.x), offset.y};
}
HWY_INLINE Floats dot(Pair a, Pair b) { return (a.x * b.x) + (a.y * b.y); }
HWY_INLINE Pair scaled(Pair a, Floats factor) { return {a.x * factor, a.y * factor}; }
HWY_INLINE Pair right_of(Pair a) { return {a.y, hn::Neg(a.x)}; }
HWY_INLINE Floats positive(Floats value) { return hn::Max(value, all(0)); }
/// Shortens each vector that is longer than `length` to that length.
HWY_INLINE Pair at_most(Pair a, Floats length) {
    return scaled(a, hn::Min(all(1), length / hn::Max(hn::Sqrt(dot(a, a)), all(1e-4F))));
}

/// The summed effect of the neighbours on each lane's agent.
struct Felt {
    Pair dodge;     ///< The change of velocity that avoids collisions.
    Pair elbows;    ///< Points toward the neighbours who are within elbow room.
    Pair spread;    ///< Points toward where walkers are densest.
    Floats density; ///< People a square metre, just ahead.
};

/// A short list of agents, in order. Listing the agents that matter before working on them spares a branch for each,
/// which the processor could not predict.
struct List {
    static constexpr std::uint32_t most = 64;
    std::uint32_t count = 0;
    std::array<std::uint32_t, most + 1> others; // filled as far as it is read

    /// Adds `other` if any lane of the mask is set.
    HWY_INLINE void add_if_any(hn::Mask<Tag> lanes, std::uint32_t other) {
        others[count] = other;
        count += hn::AllFalse(Tag(), lanes) ? 0U : 1U;
    }
    std::span<const std::uint32_t> all() const { return {others.data(), count}; }
};

/// Tests a squared distance against a range. A distance of zero fails, which keeps an agent from counting itself.
HWY_INLINE hn::Mask<Tag> is_within(Floats squared, Floats range) {
    return hn::And(hn::Lt(squared, range * range), hn::Gt(squared, all(0)));
}

/// Returns a weight that falls from 1, for a neighbour at almost no distance, to 0 at `notice_range`.
HWY_INLINE Floats closeness_of(Floats squared) {
    return hn::IfThenElseZero(is_within(squared, all(notice_range)),
                              all(1) - (squared * all(1 / (notice_range * notice_range))));
}

/// The agents that are being steered, one in each lane.
struct Selves {
    std::size_t at; ///< The first of them.
    Pair position;
    Floats radius;
    Pair heading;
    Pair expected; ///< The velocity used to predict collisions: the mean of the present and the desired one.
};

/// Returns the distance between centres within which an agent and `other` push each other away.
HWY_INLINE Floats elbow_reach(const Agents& agents, Floats radius, std::uint32_t other) {
    return hn::Min(radius + all(agents.radius[other] + elbow_room), all(notice_range));
}

/// Whether each lane's agent is closing on `other`, and would pass it with a gap of less than `berth`.
HWY_INLINE hn::Mask<Tag> may_collide(const Agents& agents, const Selves& self, std::uint32_t other, Pair offset) {
    const Pair parting = toward(agents.velocity_x, agents.velocity_y, other, self.expected);
    const Floats across = dot(offset, right_of(parting));
    const Floats room = self.radius + all(agents.radius[other] + berth);
    return hn::And(hn::Lt(dot(offset, parting), all(0)),
                   hn::Lt(across * across, room * room * (dot(parting, parting) + all(1e-4F))));
}

/// Adds to `sum` the change of velocity that leaves `other`'s velocity obstacle by its nearer side. The dodge is
/// doubled if `other` never yields.
HWY_INLINE Pair add_dodge(const Agents& agents, const Selves& self, std::uint32_t other, Pair sum) {
    const Pair offset = on_same_floor(toward(agents.x, agents.y, other, self.position), agents, self.at, other);
    const Pair closing = scaled(toward(agents.velocity_x, agents.velocity_y, other, self.expected), all(-1));
    const Floats slowness = all(1) / hn::Sqrt(dot(closing, closing) + all(1e-4F));
    const Pair line = scaled(closing, slowness);
    const Floats time = dot(offset, line) * slowness;
    const Floats rightward = dot(offset, right_of(line));
    const Floats lack = positive(self.radius + all(agents.radius[other] + berth) - hn::Abs(rightward));
    const Floats urgency = positive(all(1) - (time * all(1 / horizon))) *
                           hn::Min(closeness_of(dot(offset, offset)) * all(3), all(1)) / hn::Max(time, all(imminent));
    const Floats dodge =
        hn::IfThenElseZero(may_collide(agents, self, other, offset), lack * urgency * all(2 - agents.give[other]));
    return plus(sum, right_of(line), hn::IfThenElse(rightward < all(keep_right), dodge, hn::Neg(dodge)));
}

/// Adds the effect of the `noticed` neighbours to `felt`, and lists in `contacts` those within elbow room.
HWY_INLINE void feel_some(const Agents& agents, const Selves& self, const List& noticed, Felt& felt,
                          Contacts& contacts) {
    List in_the_way;
    List close;
    for (const std::uint32_t other : noticed.all()) {
        const Pair offset = on_same_floor(toward(agents.x, agents.y, other, self.position), agents, self.at, other);
        const Floats squared = dot(offset, offset);
        const auto near = is_within(squared, all(notice_range));
        const Floats closeness = closeness_of(squared);
        felt.spread = plus(felt.spread, offset, closeness * closeness * all(agents.walks[other]));

        const Pair from_focus = plus(offset, self.heading, all(-felt_ahead));
        const Floats share = positive(all(1) - (dot(from_focus, from_focus) * all(1 / (felt_radius * felt_radius))));
        const Floats fellow = dot(self.heading, {all(agents.wish_x[other]), all(agents.wish_y[other])});
        felt.density = felt.density + hn::IfThenElseZero(near, share * (all(1) + (fellow * all(fellow_weight))));

        in_the_way.add_if_any(hn::And(near, may_collide(agents, self, other, offset)), other);
        close.add_if_any(is_within(squared, elbow_reach(agents, self.radius, other)), other);
    }
    for (const std::uint32_t other : in_the_way.all()) {
        felt.dodge = add_dodge(agents, self, other, felt.dodge);
    }
    for (const std::uint32_t other : close.all()) {
        const Pair offset = on_same_floor(toward(agents.x, agents.y, other, self.position), agents, self.at, other);
        const Floats squared = dot(offset, offset);
        const Floats reach = elbow_reach(agents, self.radius, other);
        const Floats pressed = hn::IfThenElseZero(is_within(squared, reach), all(1) - (squared / (reach * reach)));
        felt.elbows = plus(felt.elbows, offset, pressed * pressed);
        contacts.others[std::min<std::size_t>(contacts.count++, contacts.others.size() - 1)] = other;
    }
}

/// Sums the effect of all the block's neighbours that are within `notice_range`, one list's worth at a time.
HWY_INLINE Felt feel(const Agents& agents, const Block& block, const Selves& self, Contacts& contacts) {
    Felt felt{{all(0), all(0)}, {all(0), all(0)}, {all(0), all(0)}, all(0)};
    contacts.count = 0;
    std::size_t side = 0;
    std::uint32_t next = block.near[0][0];
    while (side < block.near.size()) {
        List noticed;
        while (side < block.near.size() && noticed.count < List::most) {
            const std::uint32_t end = std::min(block.near[side][1], next + List::most - noticed.count);
            for (; next < end; ++next) {
                const Pair offset = toward(agents.x, agents.y, next, self.position);
                noticed.add_if_any(hn::Lt(dot(offset, offset), all(notice_range * notice_range)), next);
            }
            if (next == block.near[side][1]) {
                ++side;
                next = side < block.near.size() ? block.near[side][0] : next;
            }
        }
        feel_some(agents, self, noticed, felt, contacts);
    }
    felt.density = felt.density * all(2 / (std::numbers::pi_v<float> * felt_radius * felt_radius));
    return felt;
}

/// Writes positions from agent `at` on, but not past the block's end, since another thread may own what follows.
HWY_INLINE void store(Pair value, const Block& block, std::size_t at, float* x, float* y) {
    const std::size_t count = block.first + block.count - at;
    if (count >= hn::Lanes(Tag())) {
        hn::StoreU(value.x, Tag(), x + at);
        hn::StoreU(value.y, Tag(), y + at);
        return;
    }
    std::array<float, Block::size> lanes{};
    hn::StoreU(value.x, Tag(), lanes.data());
    std::copy_n(lanes.begin(), count, x + at);
    hn::StoreU(value.y, Tag(), lanes.data());
    std::copy_n(lanes.begin(), count, y + at);
}

/// Whether `separate` can rely on the lists of contacts. A block has two lists, which is too few if its agents take up
/// more than two vectors.
HWY_INLINE bool keeps_contacts() { return 2 * hn::Lanes(Tag()) >= Block::size; }
HWY_INLINE Contacts& contacts_at(BlockContacts& contacts, const Block& block, std::size_t at) {
    return contacts[at == block.first ? 0 : 1];
}

void steer(const Agents& agents, const Block& block, BlockContacts& contacts, float* x, float* y) {
    for (std::size_t at = block.first; at < block.first + block.count; at += hn::Lanes(Tag())) {
        const Pair wish = load(agents.wish_x, agents.wish_y, at);
        const Floats speed = hn::Sqrt(dot(wish, wish));
        const Pair heading = scaled(wish, all(1) / hn::Max(speed, all(1e-3F)));
        const Pair velocity = load(agents.velocity_x, agents.velocity_y, at);
        const Selves self{at, load(agents.x, agents.y, at), hn::LoadU(Tag(), agents.radius + at), heading,
                          scaled(plus(wish, velocity, all(1)), all(0.5F))};
        const Felt felt = feel(agents, block, self, contacts_at(contacts, block, at));

        const Floats give = hn::LoadU(Tag(), agents.give + at);
        const Floats walks = hn::LoadU(Tag(), agents.walks + at) * give;
        const Floats hindrance =
            walks * hn::Min(positive((felt.density - all(roomy)) * all(1 / (packed - roomy))), all(1 - shuffle));
        Pair wanted = scaled(at_most(plus(wish, felt.dodge, walks * all(dodge_share)), speed), all(1) - hindrance);
        wanted = plus(wanted, felt.elbows, give * all(-elbow_push));
        wanted = plus(wanted, felt.spread, walks * all(-spread_push));
        wanted = at_most(plus(wanted, right_of(heading), hindrance * all(swirl)), hn::Max(speed, all(slowest_limit)));

        const Pair change = at_most(plus(wanted, velocity, all(-1)), all(agents.acceleration * step_seconds));
        store(plus(self.position, plus(velocity, change, all(1)), all(step_seconds)), block, at, x, y);
    }
}

/// Adds to `sum` each lane's share of the move that ends its overlap with `other`. Only pairs that began the step
/// within elbow room count, so that the result does not depend on who else is in the list of contacts.
HWY_INLINE Pair add_shove(const Agents& agents, std::size_t at, std::uint32_t other, Pair sum) {
    const Floats radius = hn::LoadU(Tag(), agents.radius + at);
    const Pair offset =
        on_same_floor(toward(agents.x, agents.y, other, load(agents.x, agents.y, at)), agents, at, other);
    const Floats squared = dot(offset, offset);
    const Floats both = radius + all(agents.radius[other]);
    if (hn::AllFalse(Tag(), is_within(squared, both))) {
        return sum;
    }
    const Pair before = toward(agents.start_x, agents.start_y, other, load(agents.start_x, agents.start_y, at));
    const auto overlaps =
        hn::And(is_within(squared, both), is_within(dot(before, before), elbow_reach(agents, radius, other)));
    const Floats give = hn::LoadU(Tag(), agents.give + at);
    const Floats apart = hn::Sqrt(squared);
    const Floats share = give / hn::Max(apart * (give + all(agents.give[other])), all(1e-6F));
    return plus(sum, offset, hn::IfThenElseZero(overlaps, (apart - both) * share));
}

void separate(const Agents& agents, const Block& block, BlockContacts& contacts, float* x, float* y) {
    for (std::size_t at = block.first; at < block.first + block.count; at += hn::Lanes(Tag())) {
        Pair shove{all(0), all(0)};
        if (const Contacts& own = contacts_at(contacts, block, at);
            keeps_contacts() && own.count <= own.others.size()) {
            for (const std::uint32_t other : std::span(own.others).first(own.count)) {
                shove = add_shove(agents, at, other, shove);
            }
        } else {
            for (const std::array<std::uint32_t, 2>& run : block.near) {
                for (std::uint32_t other = run[0]; other < run[1]; ++other) {
                    shove = add_shove(agents, at, other, shove);
                }
            }
        }
        store(plus(load(agents.x, agents.y, at), at_most(shove, all(largest_shove)), all(1)), block, at, x, y);
    }
}

} // namespace
} // namespace populace::bodies::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace populace::bodies {

std::array<CrowdKernel, 4> kernels() {
    std::array<CrowdKernel, 4> usable{};
    std::size_t count = 0;
#if !defined(HWY_COMPILE_ONLY_STATIC)
    const VectorSupport support = find_vector_support();
    const auto add = [&](VectorSupport needed, CrowdKernel kernel) {
        if (support >= needed && kernel.steer != nullptr) {
            usable.at(count++) = kernel;
        }
    };
    add(VectorSupport::avx512, {"AVX-512", HWY_CHOOSE_AVX3(steer), HWY_CHOOSE_AVX3(separate)});
    add(VectorSupport::avx2, {"AVX2", HWY_CHOOSE_AVX2(steer), HWY_CHOOSE_AVX2(separate)});
    add(VectorSupport::sse4, {"SSE4", HWY_CHOOSE_SSE4(steer), HWY_CHOOSE_SSE4(separate)});
#endif
    usable.at(count) = {"baseline", &HWY_STATIC_DISPATCH(steer), &HWY_STATIC_DISPATCH(separate)};
    return usable;
}

} // namespace populace::bodies
#endif
