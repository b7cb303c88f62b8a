// Draws wide country: its regions and crags, and the paths that people have worn into it.
#include "common/wrapper.hpp"
#include "viewer/painting.hpp"

namespace populace::viewer {
namespace {

/// Returns the shape, shrunk toward its middle to a share of its size.
Shape shrunk(Shape shape, float share) {
    for (Vec& point : shape.points) {
        point = mix(shape.box.middle(), point, share);
    }
    return shape;
}

void paint_hummocks(Easel& easel, const Shape& shape, Colour colour) {
    scatter(shape.box.within(easel.view.grown(30)), 42, 60, [&](Vec at, float luck) {
        if (const float radius = 16 + (12 * luck); shape.holds(at)) {
            easel.scene.glow(at + Vec{0.3F, 0.35F} * radius, radius, (colour * 0.62F).faded(0.5F));
            easel.scene.glow(at - Vec{0.2F, 0.25F} * radius, radius, (colour * 1.2F).faded(0.7F));
        }
    });
}

/// Draws the heather of a heath, or the ferns of a woodland.
void paint_undergrowth(Easel& easel, const Patch& patch, Colour colour) {
    const Colour plant = patch.look == Look::heath ? easel.sky.dusted(rgb(0x94709C)) : colour * 1.2F;
    scatter(patch.shape.box.within(easel.view), 5, 70, [&](Vec at, float luck) {
        if (luck < noise(at * (1.0F / 22), 7) && patch.shape.holds(at)) {
            for (const Vec frond : {Vec{-0.6F, -0.35F}, Vec{-0.22F, -0.7F}, Vec{0.25F, -0.65F}, Vec{0.6F, -0.3F}}) {
                easel.scene.line(at, at + frond * (0.6F + luck), 0.16F, plant);
            }
        }
    });
}

} // namespace

void paint_region(Easel& easel, const Patch& patch) {
    const Colour colour = easel.sky.colour_of(patch.look);
    const Shape core = shrunk(patch.shape, 0.82F);
    easel.scene.fill(core, colour.faded(0.85F));
    for (std::size_t i = 0; i < core.points.size(); ++i) {
        easel.scene.fringe(core.points[i], core.after(i), patch.shape.after(i), patch.shape.points[i],
                           colour.faded(0.85F));
    }
    if (patch.look == Look::hills) {
        paint_hummocks(easel, core, colour);
    } else if (easel.scale > 2) {
        paint_undergrowth(easel, patch, colour);
    }
}

void paint_crag(Easel& easel, const Patch& patch) {
    const Colour rock = easel.sky.colour_of(Look::rock);
    const float step = patch.shape.box.size().y / 22;
    for (const float ledge : {0.0F, 1.0F, 2.0F}) {
        const Shape top = shrunk(patch.shape, 0.94F - (0.27F * ledge));
        easel.scene.fill(top, rock * 0.72F, {0, step * (1 - (1.6F * ledge))});
        easel.scene.fill(top, rock * (1.04F + (0.09F * ledge)), {0, step * -1.6F * ledge});
    }
}

void paint_worn_paths(Easel& easel) {
    const Box view = easel.chart.axes.under(easel.view);
    const Colour earth = easel.sky.colour_of(Look::earth);
    const float radius = std::max(view.size().x, view.size().y) / 2;
    for (const populace_worn_cell& cell :
         tools::require(easel.simulation->get_paths({view.middle().x, view.middle().y, 0}, radius, 0.25F))) {
        const Vec at = easel.chart.from_world(cell.middle);
        if (easel.scale > 2) {
            easel.scene.glow(at, 2.4F, earth.faded(cell.wear * cell.wear));
        } else if (cell.wear > 0.4F) {
            easel.scene.box(Box::round(at, std::max(1.0F, 0.5F / easel.scale)), earth.faded(0.8F * cell.wear));
        }
    }
}

void paint_beyond(Easel& easel) {
    const Box land = easel.chart.cells.box();
    const Box view = easel.view;
    if (!easel.chart.cells.is_wide()) {
        return;
    }
    for (const Box side : {Box{view.low, {land.low.x, view.high.y}}, Box{{land.high.x, view.low.y}, view.high},
                           Box{view.low, {view.high.x, land.low.y}}, Box{{view.low.x, land.high.y}, view.high}}) {
        if (const Box seen = side.within(view); seen.size().x > 0 && seen.size().y > 0) {
            easel.scene.box(seen, rgb(0x2C343C));
        }
    }
}

} // namespace populace::viewer
