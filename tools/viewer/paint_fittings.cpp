// Draws street furniture and trees: signposts, stalls, lamps, crossings and doors.
#include "common/wrapper.hpp"
#include "viewer/painting.hpp"

namespace populace::viewer {
namespace {

void paint_post(Easel& easel, Vec at, float height, Colour colour) {
    if (const Vec tip = at + easel.sky.shadow * height; easel.chart.building_at(tip) == nullptr) {
        easel.scene.line(at, tip, 0.1F, easel.sky.shade);
    }
    easel.scene.line(at, at - Vec{0, height}, 0.13F, colour);
}

/// Draws a market counter in front of a slot.
void paint_counter(Easel& easel, Vec at, Vec facing, float luck) {
    const Vec side = right_of(facing) * 1.3F;
    const Vec front = at + facing * 1.2F;
    easel.scene.line(front - side + Vec{0, 0.3F}, front + side + Vec{0, 0.3F}, 0.9F, timber);
    for (int i = 0; i < 6; ++i) {
        const auto part = [&](int stripe) { return mix(front - side, front + side, static_cast<float>(stripe) / 6); };
        easel.scene.line(part(i), part(i + 1), 0.9F,
                         i % 2 == 0 ? rgb(luck < 0.5F ? 0xC8483C : 0x3C74B0) : rgb(0xF2EAD8));
    }
}

void paint_site(Easel& easel, const Site& site) {
    if (site.is_door) {
        easel.scene.disc(site.at, 0.45F, rgb(0x8C8478), 0.7F);
        easel.scene.disc(site.at, 0.34F, rgb(0xA8483C), 0.7F);
    }
    if (site.marked && easel.chart.building_at(site.at) == nullptr &&
        easel.chart.level.shows(site.at, site.position.z, easel.floor)) {
        const Vec at = site.at + Vec{0.8F, -0.3F};
        paint_post(easel, at, 1.2F, timber);
        easel.scene.line(at + Vec{-0.4F, -1}, at + Vec{0.4F, -1}, 0.36F, rgb(0xD2B280));
    }
    const Chart& chart = easel.chart;
    const bool market = std::ranges::count(chart.patches.within({site.at, site.at}), Look::market, &Patch::look) > 0;
    for (const populace_slot& slot : tools::require(easel.simulation->get_slots(site.place))) {
        const Vec at = chart.from_world(slot.position);
        const Vec facing = toward(slot.facing * pi / 180);
        if (!chart.level.shows(at, slot.position.z, easel.floor)) {
            continue;
        }
        if (market && slot.has_facing) {
            paint_counter(easel, at, chart.from_world({facing.x, facing.y, 0}), chance(std::llround(at.x)));
        } else if (at != site.at && slot.pose == nullptr && chart.building_at(at) == nullptr) {
            easel.scene.disc(at, 0.45F, easel.sky.colour_of(Look::paving), 0.7F);
        }
    }
}

/// Draws lamps on alternate sides of a street, which begins `along` metres before `from`.
void paint_lamps(Easel& easel, Vec from, Vec to, float width, float along) {
    constexpr float pitch = 28;
    const Vec way = unit(to - from);
    for (auto i = static_cast<int>(std::ceil(along / pitch)); static_cast<float>(i) * pitch < along + length(to - from);
         ++i) {
        const Vec at = from + way * ((static_cast<float>(i) * pitch) - along) +
                       right_of(way) * (width * (i % 2 == 0 ? 0.5F : -0.5F));
        if (easel.chart.building_at(at) != nullptr || easel.chart.carriageways.hold(at)) {
            continue;
        }
        if (easel.scale > 5) {
            paint_post(easel, at, 2.4F, rgb(0x40464E));
            easel.scene.disc(at - Vec{0, 2.4F}, 0.22F, easel.sky.dark > 0.3F ? rgb(0xFFF0C0) : rgb(0xD8DCE0));
        }
        if (easel.sky.dark > 0.3F) {
            easel.spill.glow(at - Vec{0, 0.8F}, 12, rgb(0xFFD070).faded(0.7F * easel.sky.dark));
        }
    }
}

void paint_crossing(Easel& easel, const populace_light_info& light) {
    const Vec centre = easel.chart.from_world(light.position);
    const Colour signal = rgb(light.red ? 0xFF4A3C : 0x46E070);
    for (const Walkway* walkway : easel.chart.walkways.within({centre, centre})) {
        if (walkway->path || (walkway->from != centre && walkway->to != centre)) {
            continue;
        }
        const Vec along = unit((walkway->from == centre ? walkway->to : walkway->from) - centre);
        const Vec kerb = centre + along * light.radius;
        // A road has its own painted crossings.
        const int stripes =
            easel.chart.carriageways.hold(centre) ? 0 : static_cast<int>(std::max(walkway->width, 2.0F) / 0.9F);
        for (int i = 0; i < stripes; ++i) {
            const Vec at =
                kerb + right_of(along) * (0.9F * (static_cast<float>(i) - (static_cast<float>(stripes - 1) / 2)));
            easel.scene.line(at - along * 1.8F, at, 0.45F, rgb(0xF0EEE6));
        }
        const Vec post = kerb + along * 0.3F + right_of(along) * ((walkway->width / 2) + 0.2F);
        paint_post(easel, post, 2, rgb(0x30343A));
        easel.scene.disc(post - Vec{0, 2}, 0.34F, rgb(0x30343A));
        easel.over.disc(post - Vec{0, 2}, 0.22F, signal);
        easel.lights.glow(post - Vec{0, 1.5F}, 3, signal.faded(0.6F * easel.sky.dark));
    }
}

void paint_door(Easel& easel, const populace_door_info& door) {
    const Chart& chart = easel.chart;
    const Vec from = chart.from_world(door.position);
    const Vec to = chart.from_world(door.other_side);
    const bool shows_first = easel.view.holds(from) && chart.shows(door.from, door.position, easel.floor);
    if (!shows_first && !(easel.view.holds(to) && chart.shows(door.to, door.other_side, easel.floor))) {
        return;
    }
    // Where both sides are on the chart, the way between them is drawn as a threshold or a ladder.
    const bool is_whole = chart.spans(door.from) && chart.spans(door.to);
    const Vec at = is_whole ? mix(from, to, 0.5F) : chart.from_world(shows_first ? door.position : door.other_side);
    if (is_whole) {
        easel.scene.stroke(from, to, door.link ? 0.45F : 0.7F, timber * 1.25F);
    } else {
        easel.scene.box(Box::round(at, 0.55F), timber * 0.7F);
        easel.scene.box(Box::round(at, 0.42F), timber * 1.25F);
    }
    easel.scene.disc(at, 0.1F, door.locked ? rgb(0xD04838) : flame);
}

} // namespace

void paint_fittings(Easel& easel) {
    const Chart& chart = easel.chart;
    World& world = *easel.simulation;
    if (easel.scale < 1.6F) {
        return;
    }
    for (const Walkway* walkway : chart.walkways.within(easel.view.grown(10))) {
        if (chart.ground == Look::town && walkway->width >= 4 && walkway->frontage && !walkway->on_paving) {
            paint_lamps(easel, walkway->from, walkway->to, walkway->width, 14);
        }
    }
    for (const Carriageway* road : chart.carriageways.pieces.within(easel.view.grown(10))) {
        if (chart.ground == Look::town && !road->shared && road->z > -1) {
            paint_lamps(easel, road->from, road->to, road->width + 0.8F, road->along + 14);
        }
    }
    for (const populace_light_info& light : tools::require(world.get_lights())) {
        if (light.area == chart.area && easel.view.grown(light.radius).holds(chart.from_world(light.position))) {
            paint_crossing(easel, light);
        }
    }
    for (const Site* site : easel.scale > 4 ? chart.sites.within(easel.view) : std::vector<const Site*>{}) {
        if (site->prop == Prop::none) {
            paint_site(easel, *site);
        }
    }
    for (const populace_door_info& door : tools::require(world.get_doors())) {
        paint_door(easel, door);
    }
}

void paint_tree(Easel& easel, const Tree& tree) {
    const float luck = chance(std::llround(tree.at.x * 8), std::llround(tree.at.y * 8));
    const float size = tree.size;
    const Vec crown = tree.at + Vec{0.04F * std::sin(easel.time + (luck * 20)), -size * 1.15F};
    const Colour leaves = tree.conifer ? mix(rgb(0x2E6444), rgb(0x3E7A4A), luck) : easel.sky.foliage(luck);
    if (easel.scale < 2.5F) {
        easel.scene.disc(crown, size * 1.1F, easel.sky.dusted(leaves, 0.3F));
        return;
    }
    easel.scene.line(tree.at, crown, size * 0.2F, timber);
    for (int tier = 0; tier < 3; ++tier) {
        const auto up = static_cast<float>(tier);
        const Colour lit = easel.sky.dusted(leaves * (0.84F + (0.13F * up)), 0.35F * up);
        if (tree.conifer) {
            const Vec foot = crown + Vec{0, size * (0.75F - (0.55F * up))};
            const Vec half{size * (0.85F - (0.2F * up)), 0};
            easel.scene.triangle(foot - half, foot - Vec{0, size * (1.2F - (0.12F * up))}, foot + half, lit);
            continue;
        }
        for (int lobe = 0; lobe < 5 - (2 * tier); ++lobe) {
            const Vec out = toward((luck * 9) + up + (static_cast<float>(lobe) * 2 * pi / (5 - (2 * up))));
            easel.scene.disc(crown + Vec{out.x, out.y * 0.8F} * (size * (0.45F - (0.18F * up))) -
                                 Vec{0.1F, 0.16F} * (size * up),
                             size * (0.58F - (0.11F * up)), lit);
        }
    }
}

} // namespace populace::viewer
