// Draws rural props, building sites and the fog of war.
#include "common/wrapper.hpp"
#include "viewer/painting.hpp"

#include <numeric>

namespace populace::viewer {
namespace {

constexpr Colour boulder = rgb(0x9A9C98);

/// Draws a clump of trees, which get fewer and smaller as the place's stock falls.
void paint_grove(Easel& easel, const Site& site, std::int64_t stock) {
    const auto id = static_cast<std::int64_t>(site.place.value);
    constexpr std::array<Vec, 3> spots{{{1.2F, -2.6F}, {-2.0F, -1.4F}, {2.0F, -0.3F}}};
    for (std::int64_t i = 0; const Vec spot : spots) {
        const Vec at = site.at + spot + Vec{chance(id, i) - 0.5F, chance(id, i + 5) - 0.5F} * 1.4F;
        const float share = std::clamp(static_cast<float>(stock - (5 * i++)) / 5, 0.0F, 1.0F);
        if (share > 0) {
            paint_tree(easel, {at, 0.7F + (1.3F * share), chance(id, i + 9) < 0.4F});
        } else {
            easel.scene.disc(at, 0.28F, timber * 0.7F, 0.7F);
            easel.scene.disc(at - Vec{0, 0.12F}, 0.24F, timber * 1.7F, 0.7F);
        }
    }
}

void paint_heap(Easel& easel, const Site& site, std::int64_t count, Colour colour, float size) {
    for (std::int64_t i = 0; i < count; ++i) {
        const Vec at =
            site.at + toward(static_cast<float>(i) * 2.4F) * (0.28F * std::sqrt(static_cast<float>(i))) - Vec{0, 0.7F};
        easel.scene.disc(at, size * 1.2F, colour * 0.6F, 0.8F);
        easel.scene.disc(at - Vec{0, 0.03F}, size, colour, 0.8F);
    }
}

void paint_windmill(Easel& easel, Vec at) {
    const Vec hub = at - Vec{0, 5.2F};
    easel.scene.quad(at + Vec{-1.3F, -0.9F}, at + Vec{1.3F, -0.9F}, hub + Vec{0.8F, 0}, hub - Vec{0.8F, 0},
                     rgb(0xE4DCC8));
    easel.scene.triangle(hub - Vec{1, 0}, hub + Vec{1, 0}, hub - Vec{0, 1.2F}, rgb(0xB5583C));
    for (const float quarter : {0.0F, 1.0F, 2.0F, 3.0F}) {
        const Vec arm = toward((easel.time * 0.7F) + (quarter * pi / 2));
        easel.scene.line(hub, hub + arm * 3, 0.12F, timber);
        easel.scene.line(hub + arm * 0.9F + right_of(arm) * 0.3F, hub + arm * 3 + right_of(arm) * 0.3F, 0.5F,
                         rgb(0xF4EEDC));
    }
}

void paint_fire(Easel& easel, Vec at) {
    const float flicker = 0.08F * std::sin(easel.time * 11);
    easel.scene.ring(at, 0.55F, 0.2F, boulder * 0.8F, 0.7F);
    easel.scene.triangle(at - Vec{0.35F, 0}, at + Vec{0.35F, 0}, at - Vec{flicker, 0.9F + flicker}, rgb(0xE87828));
    easel.scene.triangle(at - Vec{0.18F, 0}, at + Vec{0.18F, 0}, at - Vec{-flicker, 0.5F}, rgb(0xF8D858));
    easel.lights.glow(at, 9, rgb(0xFFB060));
}

} // namespace

void paint_country_prop(Easel& easel, const Site& site) {
    // From afar only the woods show.
    if (easel.scale <= 1) {
        if (site.prop == Prop::tree) {
            const float luck = chance(static_cast<std::int64_t>(site.place.value));
            easel.scene.disc(site.at, std::max(3.5F, 1.2F / easel.scale), easel.sky.foliage(luck) * 0.8F);
        }
        return;
    }
    const std::vector<std::int32_t> items = easel.simulation.items({{}, site.place});
    const std::int64_t stock = std::accumulate(items.begin(), items.end(), std::int64_t{0});
    switch (site.prop) {
    case Prop::tree: paint_grove(easel, site, stock); break;
    case Prop::bush:
        paint_heap(easel, site, 7, rgb(0x3C7040), 0.42F);
        paint_heap(easel, site, std::min<std::int64_t>(stock, 10), rgb(0xD03858), 0.09F);
        break;
    case Prop::stones: paint_heap(easel, site, std::min<std::int64_t>((stock + 7) / 8, 10), boulder, 0.3F); break;
    case Prop::nuggets:
        paint_heap(easel, site, std::min<std::int64_t>((stock + 19) / 20, 10), rgb(0xF0C838), 0.16F);
        break;
    case Prop::fire: paint_fire(easel, site.at); break;
    case Prop::windmill: paint_windmill(easel, site.at); break;
    default:
        easel.scene.disc(site.at - Vec{0, 1.7F}, 1, boulder * 0.7F, 0.75F);
        easel.scene.disc(site.at - Vec{0, 2.1F}, 1, boulder, 0.75F);
        easel.scene.disc(site.at - Vec{0, 2.1F}, 0.7F, rgb(0x2C5878), 0.75F);
        break;
    }
}

/// Draws pegs for an unstarted plot, and then a frame whose boards rise as the work goes on.
void paint_building_site(Easel& easel, const Site& site) {
    const populace_place_info info = easel.simulation.place(site.place);
    const bool barred = info.footprint_low.x < info.footprint_high.x;
    Box box = Box::of(std::array{easel.chart.from_world(barred ? info.footprint_low : info.low),
                                 easel.chart.from_world(barred ? info.footprint_high : info.high)});
    box = box.size().x > 0 ? box : box.grown(1.5F);
    if (info.built > 0) {
        easel.scene.box(box, rgb(0x9C8058));
    }
    const std::vector<Vec> corners = box.corners();
    easel.scene.outline(corners, 0.06F, white.faded(0.6F));
    const float height = barred ? 2.4F * info.built : 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        for (int board = 0; static_cast<float>(board) * 0.4F < height; ++board) {
            const Vec up{0, static_cast<float>(board) * -0.3F};
            easel.scene.line(corners[i] + up, corners[(i + 1) % corners.size()] + up, 0.24F,
                             timber * (board % 2 == 0 ? 1.5F : 1.25F));
        }
        easel.scene.line(corners[i], corners[i] - Vec{0, info.built > 0 && barred ? 2.2F : 0.35F}, 0.14F,
                         info.built > 0 ? timber : timber.faded(0.55F));
    }
    // The flag marks where a builder stands.
    easel.scene.line(site.at, site.at - Vec{0, 1.1F}, 0.07F, timber);
    easel.scene.triangle(site.at - Vec{0, 1.1F}, site.at - Vec{0, 0.7F}, site.at + Vec{0.55F, -0.9F}, rgb(0xD84838));
}

void paint_fog(Easel& easel, populace_person person) {
    const auto memory = easel.simulation->get_memory(person);
    if (!memory) {
        return;
    }
    const std::int64_t side = memory->columns;
    const auto is_unseen = [&](std::int64_t x, std::int64_t y) {
        return x < 0 || y < 0 || x >= side || y >= side ||
               View<std::uint8_t>(memory->seen)[static_cast<std::size_t>((y * side) + x)] == 0;
    };
    // The vertices lie at the cells' centres, which softens the fog's edge. The outermost ones lie beyond any view.
    const auto metres = [&](std::int64_t line) {
        const float far = line < -1 ? -1e5F : 1e5F;
        return line < -1 || line > side ? far : (static_cast<float>(line) + 0.5F) * memory->cell;
    };
    const auto point = [&](std::int64_t x, std::int64_t y) {
        const Vec at = easel.chart.from_world({memory->corner.x + metres(x), memory->corner.y + metres(y), 0});
        const Box view = easel.view.grown(2 * memory->cell);
        return Vec{std::clamp(at.x, view.low.x, view.high.x), std::clamp(at.y, view.low.y, view.high.y)};
    };
    const auto shade = [&](std::int64_t x, std::int64_t y) { return ink.faded(is_unseen(x, y) ? 0.72F : 0); };
    const Box seen = easel.chart.axes.under(easel.view);
    const auto line_at = [&](float offset) {
        return std::clamp<std::int64_t>(std::llround(std::floor((offset / memory->cell) - 0.5F)), -2, side);
    };
    for (std::int64_t y = line_at(seen.low.y - memory->corner.y); y <= line_at(seen.high.y - memory->corner.y); ++y) {
        for (std::int64_t x = line_at(seen.low.x - memory->corner.x); x <= line_at(seen.high.x - memory->corner.x);
             ++x) {
            const bool down = point(x, y).y <= point(x, y + 1).y;
            const std::int64_t top = down ? y : y + 1;
            const std::int64_t foot = down ? y + 1 : y;
            easel.over.box({point(x, top), point(x + 1, foot)},
                           {shade(x, top), shade(x + 1, top), shade(x + 1, foot), shade(x, foot)});
        }
    }
    for (const populace_recollection& known : tools::items_of<populace_recollection>(memory->places)) {
        if (const Site* site = easel.chart.site_of(known.place)) {
            easel.over.disc(site->at, 2.5F / easel.scale, rgb(known.told ? 0x90D0FF : 0xFFFFFF).faded(0.8F));
        }
    }
}

} // namespace populace::viewer
