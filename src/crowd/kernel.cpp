#include "crowd/kernel.hpp"

#include <algorithm>
#include <numbers>

// Only Highway's headers are used. Its own dispatch keeps a global and needs a library, so the choice is made below.
#define HWY_IS_DEBUG_BUILD 0
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_AVX3_DL)
#if !defined(__x86_64__) || !defined(__GNUC__)
#define HWY_COMPILE_ONLY_STATIC
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/kernel.cpp"
#include <hwy/foreach_target.h>
// After the line above, which includes this file once for each instruction set.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace populace::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, Block::size>;
using Floats = hn::Vec<Tag>;

// A neighbour who does not count adds exactly zero, and the others come in one order, so no sum depends on the width.

/// Seconds ahead at which a collision begins to matter, and under which it is no more urgent.
constexpr float horizon = 2;
constexpr float imminent = 0.4F;
/// Metres of daylight that people like to pass with.
constexpr float berth = 0.15F;
/// Someone this near to dead ahead is passed on the right, which settles exact symmetry.
constexpr float keep_right = 0.12F;
constexpr float dodge_share = 0.8F;
/// Metres past touching at which elbows meet, and how hard they push.
constexpr float elbow_room = 0.4F;
constexpr float elbow_push = 0.7F;
/// Walkers drift down the slope of density, so a crowd spreads before it jams.
constexpr float spread_push = 0.15F;
/// Density is felt in a disc ahead. Speed falls from `roomy` to `packed` people a square metre, but never to nothing.
constexpr float felt_ahead = 0.6F;
constexpr float felt_radius = 1.3F;
constexpr float roomy = 0.6F;
constexpr float packed = 3.5F;
constexpr float shuffle = 0.3F;
/// Those going the same way count for more, and those coming the other way for less. So a queue stays loose enough
/// for a stream to cross it.
constexpr float fellow_weight = 0.42F;
/// The more they are held up, the more they bear right, which turns a knot into a roundabout.
constexpr float swirl = 0.55F;
/// Metres a second.
constexpr float slowest_limit = 0.5F;
constexpr float largest_shove = 0.12F;

HWY_INLINE Floats all(float value) { return hn::Set(Tag(), value); }

struct Pair {
    Floats x;
    Floats y;
};

HWY_INLINE Pair load(const float* x, const float* y, std::size_t at) {
    return {hn::LoadU(Tag(), x + at), hn::LoadU(Tag(), y + at)};
}
HWY_INLINE Pair plus(Pair a, Pair b, Floats factor) { return {a.x + (b.x * factor), a.y + (b.y * factor)}; }
HWY_INLINE Pair toward(const float* x, const float* y, std::size_t other, Pair from) {
    return {all(x[other]) - from.x, all(y[other]) - from.y};
}
HWY_INLINE Floats dot(Pair a, Pair b) { return (a.x * b.x) + (a.y * b.y); }
HWY_INLINE Pair scaled(Pair a, Floats factor) { return {a.x * factor, a.y * factor}; }
HWY_INLINE Pair right_of(Pair a) { return {a.y, hn::Neg(a.x)}; }
HWY_INLINE Floats positive(Floats value) { return hn::Max(value, all(0)); }
HWY_INLINE Pair at_most(Pair a, Floats length) {
    return scaled(a, hn::Min(all(1), length / hn::Max(hn::Sqrt(dot(a, a)), all(1e-4F))));
}

/// What the neighbours of some agents add up to.
struct Felt {
    Pair dodge;
    Pair elbows;
    Pair spread;
    Floats density;
};

HWY_INLINE Felt feel(const Agents& agents, const Block& block, std::size_t at, Pair wish, Pair heading) {
    const Pair position = load(agents.x, agents.y, at);
    const Floats radius = hn::LoadU(Tag(), agents.radius + at);
    const Pair expected = scaled(plus(wish, load(agents.velocity_x, agents.velocity_y, at), all(1)), all(0.5F));
    Felt felt{{all(0), all(0)}, {all(0), all(0)}, {all(0), all(0)}, all(0)};
    for (const std::array<std::uint32_t, 2>& run : block.near) {
        for (std::size_t other = run[0]; other < run[1]; ++other) {
            const Pair offset = toward(agents.x, agents.y, other, position);
            const Floats squared = dot(offset, offset);
            const auto near = hn::And(squared<all(notice_range * notice_range), squared> all(0));
            if (hn::AllFalse(Tag(), near)) {
                continue;
            }
            const Floats both = radius + all(agents.radius[other]);
            const Floats closeness =
                hn::IfThenElseZero(near, all(1) - (squared * all(1 / (notice_range * notice_range))));

            // The change of velocity that leaves the other's velocity obstacle by its nearer side.
            const Pair closing = scaled(toward(agents.velocity_x, agents.velocity_y, other, expected), all(-1));
            const Floats slowness = all(1) / hn::Sqrt(dot(closing, closing) + all(1e-4F));
            const Pair line = scaled(closing, slowness);
            const Floats time = dot(offset, line) * slowness;
            const Floats rightward = dot(offset, right_of(line));
            const Floats lack = positive(both + all(berth) - hn::Abs(rightward));
            const Floats urgency = positive(all(1) - (time * all(1 / horizon))) * hn::Min(closeness * all(3), all(1)) /
                                   hn::Max(time, all(imminent));
            const Floats dodge = hn::IfThenElseZero(time > all(0), lack * urgency * all(2 - agents.give[other]));
            felt.dodge =
                plus(felt.dodge, right_of(line), hn::IfThenElse(rightward < all(keep_right), dodge, hn::Neg(dodge)));

            const Floats reach = both + all(elbow_room);
            const Floats pressed = hn::IfThenElseZero(near, positive(all(1) - (squared / (reach * reach))));
            felt.elbows = plus(felt.elbows, offset, pressed * pressed);
            felt.spread = plus(felt.spread, offset, closeness * closeness * all(agents.walks[other]));

            const Pair from_focus = plus(offset, heading, all(-felt_ahead));
            const Floats share =
                positive(all(1) - (dot(from_focus, from_focus) * all(1 / (felt_radius * felt_radius))));
            const Floats fellow = dot(heading, {all(agents.wish_x[other]), all(agents.wish_y[other])});
            felt.density = felt.density + hn::IfThenElseZero(near, share * (all(1) + (fellow * all(fellow_weight))));
        }
    }
    felt.density = felt.density * all(2 / (std::numbers::pi_v<float> * felt_radius * felt_radius));
    return felt;
}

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

void steer(const Agents& agents, const Block& block, float* x, float* y) {
    for (std::size_t at = block.first; at < block.first + block.count; at += hn::Lanes(Tag())) {
        const Pair wish = load(agents.wish_x, agents.wish_y, at);
        const Floats speed = hn::Sqrt(dot(wish, wish));
        const Pair heading = scaled(wish, all(1) / hn::Max(speed, all(1e-3F)));
        const Felt felt = feel(agents, block, at, wish, heading);

        const Floats give = hn::LoadU(Tag(), agents.give + at);
        const Floats walks = hn::LoadU(Tag(), agents.walks + at) * give;
        const Floats hindrance =
            walks * hn::Min(positive((felt.density - all(roomy)) * all(1 / (packed - roomy))), all(1 - shuffle));
        Pair wanted = scaled(at_most(plus(wish, felt.dodge, walks * all(dodge_share)), speed), all(1) - hindrance);
        wanted = plus(wanted, felt.elbows, give * all(-elbow_push));
        wanted = plus(wanted, felt.spread, walks * all(-spread_push));
        wanted = at_most(plus(wanted, right_of(heading), hindrance * all(swirl)), hn::Max(speed, all(slowest_limit)));

        const Pair velocity = load(agents.velocity_x, agents.velocity_y, at);
        const Pair change = at_most(plus(wanted, velocity, all(-1)), all(agents.acceleration * step_seconds));
        store(plus(load(agents.x, agents.y, at), plus(velocity, change, all(1)), all(step_seconds)), block, at, x, y);
    }
}

void separate(const Agents& agents, const Block& block, float* x, float* y) {
    for (std::size_t at = block.first; at < block.first + block.count; at += hn::Lanes(Tag())) {
        const Pair position = load(agents.x, agents.y, at);
        const Floats radius = hn::LoadU(Tag(), agents.radius + at);
        const Floats give = hn::LoadU(Tag(), agents.give + at);
        Pair shove{all(0), all(0)};
        for (const std::array<std::uint32_t, 2>& run : block.touching) {
            for (std::size_t other = run[0]; other < run[1]; ++other) {
                const Pair offset = toward(agents.x, agents.y, other, position);
                const Floats squared = dot(offset, offset);
                const Floats both = radius + all(agents.radius[other]);
                const auto overlaps = hn::And(squared<both * both, squared> all(0));
                if (!hn::AllFalse(Tag(), overlaps)) {
                    const Floats apart = hn::Sqrt(squared);
                    const Floats share = give / hn::Max(apart * (give + all(agents.give[other])), all(1e-6F));
                    shove = plus(shove, offset, hn::IfThenElseZero(overlaps, (apart - both) * share));
                }
            }
        }
        store(plus(position, at_most(shove, all(largest_shove)), all(1)), block, at, x, y);
    }
}

} // namespace
} // namespace populace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace populace {

std::array<Kernel, 4> kernels() {
    std::array<Kernel, 4> usable{};
    std::size_t count = 0;
#if !defined(HWY_COMPILE_ONLY_STATIC)
    const bool sse4 =
        __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("aes") && __builtin_cpu_supports("pclmul");
    const bool avx2 =
        sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2");
    const bool avx512 = avx2 && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                        __builtin_cpu_supports("avx512bw");
    const auto add = [&](bool supported, Kernel kernel) {
        if (supported && kernel.steer != nullptr) {
            usable.at(count++) = kernel;
        }
    };
    add(avx512, {"AVX-512", HWY_CHOOSE_AVX3(steer), HWY_CHOOSE_AVX3(separate)});
    add(avx2, {"AVX2", HWY_CHOOSE_AVX2(steer), HWY_CHOOSE_AVX2(separate)});
    add(sse4, {"SSE4", HWY_CHOOSE_SSE4(steer), HWY_CHOOSE_SSE4(separate)});
#endif
    usable.at(count) = {"baseline", &HWY_STATIC_DISPATCH(steer), &HWY_STATIC_DISPATCH(separate)};
    return usable;
}

} // namespace populace
#endif
