// Draws and animates birds, dogs and deer.
#include "viewer/painting.hpp"

namespace populace::viewer {
namespace {

/// An animal's proportions, in metres at size 1, and its colours.
struct Frame {
    float body;
    float neck;
    float legs;
    std::uint32_t head;
    std::uint32_t beak;
};

Frame frame_of(Build build) {
    switch (build) {
    case Build::duck: return {0.36F, 0.3F, 0.16F, 0x1E7A4C, 0xF4B020};
    case Build::goose: return {0.42F, 0.62F, 0.2F, 0xF6F4EE, 0xF08428};
    case Build::pigeon: return {0.2F, 0.15F, 0.09F, 0x58647C, 0xC8A890};
    case Build::deer: return {0.5F, 0.5F, 0.62F, 0x986838, 0x30241C};
    default: return {0.4F, 0.22F, 0.3F, 0x8C5E34, 0x30241C};
    }
}

/// `at(ahead, right, up)` converts an offset in the animal's own frame to a point on the chart.
void paint_legs(Brush& scene, const Figure& figure, const auto& at, float back, float stride, float size) {
    const Frame frame = frame_of(figure.build);
    const bool has_four = figure.build >= Build::dog;
    const std::array pairs{has_four ? frame.body * 0.6F : 0, -frame.body * 0.6F};
    for (const float along : std::span(pairs).first(has_four ? 2 : 1)) {
        for (const float side : {-1.0F, 1.0F}) {
            scene.stroke(at(along, side * 0.07F, back), at(along + (side * stride * 0.12F), side * 0.08F, 0.02F),
                         0.07F * size, has_four ? figure.clothes * 0.8F : rgb(frame.beak));
        }
    }
}

} // namespace

void paint_animal(Easel& easel, const Figure& figure) {
    const Frame frame = frame_of(figure.build);
    Brush& scene = easel.scene;
    const float size = figure.size * std::max(1.0F, 14 / easel.scale);
    const float phase = chance(static_cast<std::int64_t>(figure.person.value)) * 7;
    const float stride = figure.speed > 0.15F ? std::sin((easel.time * (9 + (2 * figure.speed))) + phase) : 0;
    const auto does = [&figure](std::string_view word) { return figure.animation == word || figure.gesture == word; };
    const bool afloat = easel.chart.is_wet(figure.at);
    const bool down = afloat || figure.dead || does("sleep") || does("lie");
    const auto at = [&](float ahead, float right, float up) {
        // A waddle rolls the body from side to side.
        const Vec level = figure.facing * ahead + right_of(figure.facing) * (right + (stride * up * 0.12F));
        return figure.at + Vec{level.x, (level.y * 0.6F) - up} * size;
    };
    const float back = (down ? 0 : frame.legs) + (frame.body * 0.4F);
    if (afloat) {
        scene.ring(figure.at, (frame.body + 0.15F + (0.06F * std::sin(easel.time * 3))) * size, 0.05F,
                   white.faded(0.5F), 0.55F);
    } else {
        scene.disc(figure.at, frame.body * size, ink.faded(0.22F), 0.5F);
    }
    const bool hound = figure.build >= Build::dog;
    if (!down) {
        paint_legs(scene, figure, at, back, stride, size);
    }
    const bool pecks = does("peck") || does("eat") || does("sniff");
    const float lift = pecks ? 0.05F * std::sin((easel.time * 9) + phase) : frame.neck * (does("sleep") ? 0.3F : 1);
    const Vec head = at(frame.body * (pecks ? 1.1F : 0.7F), 0, back + lift);
    const auto paint_head = [&] {
        scene.stroke(at(frame.body * 0.5F, 0, back), head, frame.body * 0.36F * size, rgb(frame.head));
        const Vec snout = head + Vec{figure.facing.x, (figure.facing.y * 0.6F) + 0.15F} * (frame.body * 0.62F * size);
        const float gape = does("quack") || does("honk") ? 0.07F * size : 0;
        for (const float jaw : {-gape, gape}) {
            scene.stroke(head, snout + Vec{0, jaw}, frame.body * 0.22F * size, rgb(frame.beak));
        }
        scene.disc(head, frame.body * 0.36F * size, rgb(frame.head));
        scene.disc(head + Vec{figure.facing.x * 0.05F, -0.03F} * size, does("sleep") ? 0 : 0.028F * size, ink);
        if (!figure.held.empty()) {
            paint_item(easel, figure.held, snout, size * 0.9F);
        }
    };
    if (figure.facing.y < -0.2F) {
        paint_head();
    }
    scene.stroke(at(-frame.body * 0.6F, 0, back),
                 at(-frame.body * 1.15F, hound ? 0.1F * std::sin(easel.time * 9) : 0, back + 0.14F),
                 frame.body * 0.28F * size, figure.clothes * 0.75F);
    for (const auto& [width, light] : {std::pair{0.98F, 0.6F}, {0.86F, 1.0F}}) {
        scene.stroke(at(-frame.body * 0.4F, 0, back), at(frame.body * 0.35F, 0, back), frame.body * width * size,
                     figure.clothes * light);
    }
    scene.stroke(at(-frame.body * 0.4F, 0, back + 0.04F), at(0, 0, back + 0.04F), frame.body * 0.42F * size,
                 figure.clothes * 0.85F);
    if (figure.facing.y >= -0.2F) {
        paint_head();
    }
}

} // namespace populace::viewer
