// Draws the streets from the bottom up: lanes, then the roads with their markings, then rails, fences and bridges.
#include "viewer/painting.hpp"

namespace populace::viewer {
namespace {

/// Metres of height above which a way is drawn over the rest.
constexpr float overhead = 1.5F;
constexpr Colour road_paint = rgb(0xF0EEE6);

void paint_walkways(Easel& easel, std::vector<const Walkway*> walkways) {
    const bool paved = easel.chart.ground == Look::town;
    const Colour surface = easel.sky.colour_of(paved ? Look::paving : Look::earth);
    // Thin ones are culled only when very many are in view. Otherwise each gets at least a hairline.
    const float thinnest = walkways.size() > 20'000 ? std::min(1 / easel.scale, 6.0F) : 0;
    std::erase_if(walkways, [&](const Walkway* each) {
        return each->width < thinnest || (each->path && easel.scale < 2) || each->on_paving || each->is_tunnel();
    });
    const Colour verge = mix(surface, easel.sky.colour_of(easel.chart.ground), 0.5F);
    for (const Walkway* each : !paved && easel.scale > 2 ? walkways : std::vector<const Walkway*>{}) {
        easel.scene.stroke(each->from, each->to, each->width + 0.6F, verge);
    }
    for (const Walkway* each : walkways) {
        easel.scene.stroke(each->from, each->to, each->width + (paved ? 0.6F : 0), surface);
    }
    for (const Walkway* each : !paved && easel.scale > 4 ? walkways : std::vector<const Walkway*>{}) {
        if (each->width >= 3) {
            easel.scene.stroke(each->from, each->to, each->width * 0.55F, surface * 1.04F);
        }
    }
}

/// Draws the dashes between a road's lanes, except at junctions and crossings.
void paint_dashes(Easel& easel, const Carriageway& road) {
    constexpr float pitch = 5;
    const Carriageways& all = easel.chart.carriageways;
    const std::uint32_t lanes = road.lanes[0] + road.lanes[1];
    const Vec along = unit(road.to - road.from);
    const float metres = length(road.to - road.from);
    for (auto dash = static_cast<int>(std::ceil(road.along / pitch));
         static_cast<float>(dash) * pitch < road.along + metres; ++dash) {
        const Vec at = road.from + along * ((static_cast<float>(dash) * pitch) - road.along);
        const auto is_across = [&](const Carriageway* other) {
            return !other->shared && std::abs(other->z - road.z) < 2 && other->holds(at, 1.5F) &&
                   std::abs(dot(unit(other->to - other->from), along)) < 0.9F;
        };
        if (!easel.view.holds(at) || !all.stripes.within(Box::round(at, 1.2F)).empty() ||
            std::ranges::any_of(all.pieces.within({at, at}), is_across)) {
            continue;
        }
        for (std::uint32_t lane = 1; lane < lanes; ++lane) {
            const Vec on =
                at + right_of(along) * (road.width * ((static_cast<float>(lane) / static_cast<float>(lanes)) - 0.5F));
            easel.scene.line(on - along, on + along, 0.12F, road_paint.faded(0.8F));
        }
    }
}

void paint_carriageways(Easel& easel, const std::vector<const Carriageway*>& roads) {
    const Colour asphalt = easel.sky.colour_of(Look::road);
    for (const Carriageway* road : easel.scale > 2 ? roads : std::vector<const Carriageway*>{}) {
        easel.scene.stroke(road->from, road->to, road->width + 0.4F, easel.sky.colour_of(Look::paving) * 0.78F);
    }
    for (const Carriageway* road : roads) {
        easel.scene.stroke(road->from, road->to, road->width, asphalt);
    }
    for (const Carriageway* road : easel.scale > 2.5F ? roads : std::vector<const Carriageway*>{}) {
        paint_dashes(easel, *road);
    }
}

void paint_fence(Easel& easel, const Patch& patch) {
    const std::vector<Vec>& points = patch.shape.points;
    const Colour colour = easel.sky.colour_of(patch.look);
    for (std::size_t i = 1; i < points.size() && easel.scale > 1.5F; ++i) {
        easel.scene.line(points[i - 1] + Vec{0, 0.25F}, points[i] + Vec{0, 0.25F}, patch.width, colour.faded(0.35F));
        easel.scene.stroke(points[i - 1], points[i], patch.width, colour);
    }
}

void paint_rails(Easel& easel, const Patch& patch) {
    const std::vector<Vec>& points = patch.shape.points;
    const float gauge = std::min(patch.width, 1.5F);
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Vec side = right_of(unit(points[i] - points[i - 1])) * (gauge / 2);
        for (const float sign : {-1.0F, 1.0F}) {
            easel.scene.line(points[i - 1] + side * sign, points[i] + side * sign, 0.1F,
                             rgb(0x55585E).faded(std::min(easel.scale / 4, 1.0F)));
        }
    }
}

} // namespace

void paint_aprons(Easel& easel) {
    constexpr float apron = 2.8F; // metres of paving along a kerb, a tram line or a wall
    constexpr float widest_pavement = 8;
    const Chart& chart = easel.chart;
    if (chart.ground != Look::town) {
        return;
    }
    const Colour paving = easel.sky.colour_of(Look::paving);
    for (const Carriageway* road : chart.carriageways.pieces.within(easel.view)) {
        if (!road->shared && road->z > -1) {
            easel.scene.stroke(road->from, road->to, road->width + (2 * apron), paving);
        }
    }
    for (const Patch* patch : chart.patches.within(easel.view)) {
        for (std::size_t i = 1; patch->look == Look::rails && patch->width <= 2 && i < patch->shape.points.size();
             ++i) {
            easel.scene.stroke(patch->shape.points[i - 1], patch->shape.points[i], 3 * apron, paving);
        }
    }
    // The ground is paved from a wall to a pavement that passes close by. A building with a door of its own has a path.
    for (const Building* building :
         easel.scale > 1.2F ? chart.buildings.within(easel.view) : std::vector<const Building*>{}) {
        for (std::size_t i = 0; !building->door && i < building->shape.points.size(); ++i) {
            const Vec from = building->shape.points[i];
            const Vec middle = mix(from, building->shape.after(i), 0.5F);
            const auto is_close = [&](const Walkway* each) {
                const Vec way = nearest_on(middle, each->from, each->to) - middle;
                return each->frontage && each->width >= 2 && length(way) < (each->width / 2) + widest_pavement &&
                       dot(unit(way), right_of(unit(building->shape.after(i) - from))) < -0.5F;
            };
            if (std::ranges::any_of(chart.walkways.within(Box::round(middle, widest_pavement)), is_close)) {
                easel.scene.line(from, building->shape.after(i), 3 * apron, paving);
            }
        }
    }
}

void paint_streets(Easel& easel) {
    const Chart& chart = easel.chart;
    std::array<std::vector<const Walkway*>, 2> walkways;
    std::array<std::vector<const Carriageway*>, 2> roads;
    for (const Walkway* each : chart.walkways.within(easel.view)) {
        walkways.at(!each->frontage && each->z > overhead ? 1 : 0).push_back(each);
    }
    for (const Carriageway* each : chart.carriageways.pieces.within(easel.view)) {
        if (each->z > -1 && each->shared) {
            easel.scene.stroke(each->from, each->to, each->width, easel.sky.colour_of(Look::paving) * 0.92F);
        } else if (each->z > -1) {
            roads.at(each->z > overhead ? 1 : 0).push_back(each);
        }
    }
    paint_walkways(easel, walkways[0]);
    paint_carriageways(easel, roads[0]);
    for (const Patch* patch : chart.patches.within(easel.view)) {
        if (patch->look == Look::road && patch->width > 0) {
            paint_line(easel, *patch);
        } else if (patch->look == Look::rails && patch->width > 0) {
            paint_rails(easel, *patch);
        } else if (patch->look >= Look::wall && patch->look <= Look::fence && patch->width > 0) {
            paint_fence(easel, *patch);
        }
    }
    paint_walkways(easel, walkways[1]);
    paint_carriageways(easel, roads[1]);
    for (const Stripe* stripe :
         easel.scale > 1.2F ? chart.carriageways.stripes.within(easel.view) : std::vector<const Stripe*>{}) {
        easel.scene.line(stripe->from, stripe->to, 0.5F, road_paint);
    }
}

} // namespace populace::viewer
