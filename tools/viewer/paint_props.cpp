// Draws props such as benches, tables and stages, and items on the ground.
#include "common/wrapper.hpp"
#include "viewer/painting.hpp"

#include <map>

namespace populace::viewer {
namespace {

constexpr Colour slate = rgb(0x4A525C);
constexpr Colour marble = rgb(0xC9C6BA);

struct Perch {
    Vec at;
    Vec facing;
    std::string_view anchor;
    bool named;
};

/// Draws a horizontal board at a height, with its legs and shadow.
void paint_board(Easel& easel, Vec from, Vec to, float depth, float height, Colour colour) {
    const Vec up{0, -height};
    easel.scene.line(from + Vec{0, 0.05F}, to + Vec{0, 0.05F}, depth, ink.faded(0.18F));
    for (const Vec end : {mix(from, to, 0.06F), mix(from, to, 0.94F)}) {
        easel.scene.line(end, end + up, 0.1F, colour * 0.55F);
    }
    easel.scene.line(from + up, to + up, depth, colour);
}

void paint_bench(Easel& easel, std::span<const Perch> seats) {
    const Vec across = right_of(seats.front().facing) * 0.4F;
    const float side = dot(seats.back().at - seats.front().at, across) < 0 ? -1 : 1;
    const Vec from = seats.front().at - across * side;
    const Vec to = seats.back().at + across * side;
    const Vec back = seats.front().facing * -0.22F;
    paint_board(easel, from, to, 0.42F, 0.25F, timber * 1.45F);
    paint_board(easel, from + back, to + back, 0.22F, 0.62F, timber * 1.2F);
}

/// Draws a seat at each unnamed slot, and a round table for the slots that share an anchor.
void paint_tables(Easel& easel, std::span<const Perch> perches) {
    std::map<std::string_view, std::vector<Vec>> tables;
    for (const Perch& perch : perches) {
        if (!perch.named) {
            tables[perch.anchor].push_back(perch.at);
            easel.scene.line(perch.at, perch.at - Vec{0, 0.25F}, 0.2F, timber * 0.7F);
            easel.scene.disc(perch.at - Vec{0, 0.25F}, 0.25F, timber * 1.1F, 0.7F);
        }
    }
    for (const auto& [anchor, seats] : tables) {
        Vec middle;
        for (const Vec seat : seats) {
            middle = middle + seat * (1 / static_cast<float>(seats.size()));
        }
        const float radius = std::max(length(seats.front() - middle) - 0.25F, 0.3F);
        easel.scene.disc(middle + Vec{0, 0.1F}, radius, ink.faded(0.18F), 0.6F);
        easel.scene.line(middle, middle - Vec{0, 0.35F}, 0.14F, slate);
        easel.scene.disc(middle - Vec{0, 0.32F}, radius, timber, 0.7F);
        easel.scene.disc(middle - Vec{0, 0.38F}, radius,
                         easel.chart.ground == Look::town ? rgb(0xF2EAD8) : timber * 1.5F, 0.7F);
    }
}

/// Draws a roof of striped canvas on four poles. It is thin, so that those under it show.
void paint_awning(Easel& easel, Vec at) {
    constexpr int stripes = 8;
    const Vec half{1.9F, 1.3F};
    const Vec up{0, -1.2F};
    for (const Vec corner : Box{at - half, at + half}.corners()) {
        easel.scene.line(corner, corner + up, 0.1F, timber * 0.7F);
    }
    for (int stripe = 0; stripe < stripes; ++stripe) {
        const Vec low = at - half + up + Vec{2 * half.x * static_cast<float>(stripe) / stripes, 0};
        easel.scene.box({low, low + Vec{2 * half.x / stripes, 2 * half.y}},
                        rgb(stripe % 2 == 0 ? 0xB84840 : 0xF0E8D4).faded(0.4F));
    }
}

void paint_monument(Easel& easel, Vec at) {
    easel.scene.line(at, at + easel.sky.shadow * 2, 0.7F, easel.sky.shade);
    easel.scene.box({at + Vec{-0.7F, -0.5F}, at + Vec{0.7F, 0.3F}}, marble * 0.8F);
    easel.scene.box({at + Vec{-0.45F, -1.2F}, at + Vec{0.45F, -0.1F}}, marble);
    const Colour bronze = rgb(0x58887A);
    easel.scene.stroke(at - Vec{0, 1.3F}, at - Vec{0, 2.1F}, 0.42F, bronze);
    easel.scene.stroke(at - Vec{0, 2.1F}, at + Vec{0.55F, -2.65F}, 0.14F, bronze);
    easel.scene.disc(at - Vec{0, 2.52F}, 0.2F, bronze * 1.15F);
}

/// Draws a stage or a rug under the named slots, which belong to the performers.
void paint_boards(Easel& easel, std::span<const Perch> perches, bool raised) {
    Box box;
    for (const Perch& perch : perches) {
        if (perch.named) {
            box.add(perch.at);
        } else if (raised) {
            easel.scene.disc(perch.at - Vec{0, 0.12F}, 0.26F, timber * 1.2F, 0.7F);
        }
    }
    if (box.empty()) {
        return;
    }
    box = box.grown(raised ? 1.2F : 0.65F);
    easel.scene.box({box.low, box.high + Vec{0, raised ? 0.35F : 0}}, raised ? timber * 0.8F : rgb(0xD8B050));
    easel.scene.box(raised ? box : box.grown(-0.1F), raised ? timber * 1.6F : rgb(0xA8443C));
    for (int fold = 0; raised && fold < 10; ++fold) {
        const float width = box.size().x / 10;
        const Vec low = box.low + Vec{width * static_cast<float>(fold), -1.5F};
        easel.scene.box({low, low + Vec{width, 1.6F}}, rgb(fold % 2 == 0 ? 0xA83838 : 0x8C2C30));
    }
}

} // namespace

void paint_prop(Easel& easel, const Site& site) {
    std::vector<Perch> perches;
    for (const populace_slot& slot : tools::require(easel.simulation->get_slots(site.place))) {
        const Vec facing = toward(slot.facing * pi / 180);
        perches.push_back({easel.chart.from_world(slot.position), easel.chart.from_world({facing.x, facing.y, 0}),
                           slot.anchor != nullptr ? slot.anchor : "", slot.name != nullptr});
    }
    if (perches.empty()) {
        perches.push_back({site.at + Vec{0, site.prop == Prop::bench ? 0 : 0.7F},
                           {0, site.prop == Prop::bench ? 1.0F : -1.0F},
                           "",
                           false});
    }
    const Vec across = right_of(perches.front().facing);
    switch (site.prop) {
    case Prop::bench: paint_bench(easel, perches); break;
    case Prop::machine:
        easel.scene.box({site.at + Vec{-0.38F, -1.35F}, site.at + Vec{0.38F, 0.1F}}, slate);
        easel.scene.box({site.at + Vec{-0.38F, -1.35F}, site.at + Vec{0.38F, -1.15F}}, rgb(0xE0B040));
        easel.over.box({site.at + Vec{-0.24F, -1.05F}, site.at + Vec{0.24F, -0.72F}}, rgb(0x78C8E8));
        break;
    case Prop::window:
        easel.scene.line(site.at - across * 1.3F - Vec{0, 0.5F}, site.at + across * 1.3F - Vec{0, 0.5F}, 1, slate);
        easel.scene.line(site.at - across * 1.2F - Vec{0, 0.5F}, site.at + across * 1.2F - Vec{0, 0.5F}, 0.8F,
                         rgb(0xBCE0EC));
        for (const auto& [along, colour] : {std::pair{-0.7F, 0xD8506CU}, {0.0F, 0xE0A838U}, {0.7F, 0x3C74B4U}}) {
            easel.scene.stroke(site.at + across * along - Vec{0, 0.32F}, site.at + across * along - Vec{0, 0.62F},
                               0.26F, rgb(colour));
        }
        break;
    case Prop::monument: paint_monument(easel, site.at); break;
    case Prop::tables: paint_tables(easel, perches); break;
    default: paint_boards(easel, perches, site.prop == Prop::stage); break;
    }
    if (site.prop == Prop::tables && easel.simulation.place(site.place).indoors) {
        paint_awning(easel, site.at);
    }
}

void paint_item(Easel& easel, std::string_view name, Vec at, float size) {
    const auto has = [name](std::string_view word) { return name.find(word) != std::string_view::npos; };
    Brush& scene = easel.scene;
    if (has("bread")) {
        scene.disc(at, 0.2F * size, rgb(0x7A4E22), 0.7F);
        scene.disc(at - Vec{0, 0.02F}, 0.16F * size, rgb(has("mould") ? 0x7C9C78 : 0xE8C484), 0.65F);
    } else if (has("seed")) {
        for (int i = 0; i < 7; ++i) {
            scene.disc(at + toward(static_cast<float>(i) * 2.4F) * (0.03F * static_cast<float>(i) * size), 0.04F * size,
                       rgb(0xF4DC78));
        }
    } else if (has("sandwich")) {
        scene.triangle(at + Vec{-0.26F, 0.16F} * size, at + Vec{0.26F, 0.16F} * size, at - Vec{0, 0.2F} * size,
                       rgb(0x58A040));
        scene.triangle(at + Vec{-0.24F, 0.08F} * size, at + Vec{0.24F, 0.08F} * size, at - Vec{0, 0.26F} * size,
                       rgb(0xFAF0D8));
    } else if (has("hat")) {
        scene.disc(at, 0.3F * size, rgb(0xE4C868), 0.55F);
        scene.disc(at - Vec{0, 0.04F} * size, 0.17F * size, rgb(0xB83C3C), 0.7F);
        scene.disc(at - Vec{0, 0.1F} * size, 0.15F * size, rgb(0xF0D880), 0.7F);
    } else {
        scene.disc(at, 0.17F * size, has("stone") ? slate : timber, 0.8F);
        scene.disc(at - Vec{0.02F, 0.03F} * size, 0.13F * size, has("stone") ? rgb(0xA8ACB0) : rgb(0xB98E54), 0.75F);
    }
}

void paint_things(Easel& easel) {
    for (const populace_thing_info& thing : tools::require(easel.simulation->get_things())) {
        if (const Vec at = easel.chart.from_world(thing.position);
            easel.view.holds(at) && easel.chart.shows(thing.area, thing.position, easel.floor)) {
            easel.scene.disc(at + Vec{0, 0.06F}, 0.2F, ink.faded(0.2F), 0.5F);
            paint_item(easel, easel.simulation.name(POPULACE_ITEMS, thing.item),
                       at - Vec{0, thing.flying ? std::clamp(thing.position.z, 0.0F, 4.0F) : 0}, 1.2F);
        }
    }
}

} // namespace populace::viewer
