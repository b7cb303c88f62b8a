// Draws the editor's marks, grips and previews over the picture.
#include "viewer/edit_map.hpp"
#include "viewer/imgui_versions.hpp"
#include "viewer/viewer.hpp"

#include <fmt/core.h>

namespace populace::viewer {
namespace {

constexpr ImU32 selection_ink = IM_COL32(255, 214, 92, 255);
constexpr ImU32 preview_ink = IM_COL32(126, 214, 255, 255);
constexpr ImU32 mark_ink = IM_COL32(255, 255, 255, 150);
constexpr ImU32 shadow_ink = IM_COL32(20, 22, 28, 200);

/// Draws on the picture, at points of the world.
class OverlayPen {
public:
    OverlayPen(const MapSurvey& survey, ImU32 ink) : survey_(survey), ink_(ink) {}

    void line(const std::vector<Vec>& points, bool closed = false, float width = 2) const {
        const std::vector<ImVec2> path = on_screen(points);
        const ImDrawFlags flags = closed ? ImDrawFlags_Closed : ImDrawFlags_None;
        if (width > 1) {
            canvas_.AddPolyline(path.data(), static_cast<int>(path.size()), shadow_ink, flags, width + 2);
        }
        canvas_.AddPolyline(path.data(), static_cast<int>(path.size()), ink_, flags, width);
    }
    /// Tints a convex outline.
    void fill(const std::vector<Vec>& points, ImU32 alpha = 50) const {
        const std::vector<ImVec2> path = on_screen(points);
        canvas_.AddConvexPolyFilled(path.data(), static_cast<int>(path.size()),
                                    (ink_ & ~IM_COL32_A_MASK) | (alpha << IM_COL32_A_SHIFT));
    }
    void dot(Vec at, float radius) const {
        canvas_.AddCircleFilled(on_screen(at), radius + 1.5F, shadow_ink);
        canvas_.AddCircleFilled(on_screen(at), radius, ink_);
    }
    void ring(Vec at, float radius) const {
        canvas_.AddCircle(on_screen(at), radius, shadow_ink, 0, 4);
        canvas_.AddCircle(on_screen(at), radius, ink_, 0, 2);
    }
    void square(Vec at, float half) const {
        const ImVec2 middle = on_screen(at);
        for (const auto& [reach, ink] : {std::pair{half + 1.5F, shadow_ink}, {half, ink_}}) {
            canvas_.AddRectFilled({middle.x - reach, middle.y - reach}, {middle.x + reach, middle.y + reach}, ink);
        }
    }
    /// Writes below and to the right of a point, clear of the mouse's arrow.
    void label(Vec at, const std::string& text) const {
        const ImVec2 low{on_screen(at).x + 16, on_screen(at).y + 16};
        const ImVec2 size = ImGui::CalcTextSize(text.c_str());
        canvas_.AddRectFilled({low.x - 4, low.y - 2}, {low.x + size.x + 4, low.y + size.y + 2}, shadow_ink, 3);
        canvas_.AddText(low, ink_, text.c_str());
    }

    void outline(const EntryOutline& shape, Vec by) const {
        const auto moved = [by](std::vector<Vec> points) {
            std::ranges::for_each(points, [by](Vec& point) { point = point + by; });
            return points;
        };
        line(moved(shape.line));
        if (shape.bounds) {
            line(moved(shape.bounds->corners()), true);
        }
        for (const Grip& grip : shape.grips) {
            const Vec at = grip.at + by;
            switch (grip.kind) {
            case Grip::Kind::position: dot(at, 5); break;
            case Grip::Kind::lane_middle: dot(at, 2.5F); break;
            case Grip::Kind::slot: slot(at, grip.opposite); break;
            default: square(at, 4);
            }
        }
    }
    void slot(Vec at, Vec facing) const {
        if (facing != Vec{}) {
            line({at + facing * survey_.metres(5), at + facing * survey_.metres(16)});
        }
        ring(at, 5);
    }

private:
    ImVec2 on_screen(Vec at) const { return {survey_.to_screen(at).x, survey_.to_screen(at).y}; }
    std::vector<ImVec2> on_screen(const std::vector<Vec>& points) const {
        std::vector<ImVec2> path;
        std::ranges::transform(points, std::back_inserter(path), [this](Vec at) { return on_screen(at); });
        return path;
    }

    const MapSurvey& survey_;
    ImU32 ink_;
    ImDrawList& canvas_ = *ImGui::GetBackgroundDrawList();
};

std::string size_label(const Box& box) { return fmt::format("{:g} \u00d7 {:g} m", box.size().x, box.size().y); }

std::string position_label(Vec at) { return fmt::format("{:g}, {:g}", at.x + 0.0F, at.y + 0.0F); }

} // namespace

void MapTools::draw() const {
    draw_marks();
    draw_selection();
    if (drag_ || hover_) {
        draw_preview(drag_ ? drag_->to : *hover_);
    }
    const OverlayPen pen(survey, preview_ink);
    std::vector<Vec> line;
    std::ranges::transform(lane_, std::back_inserter(line), &LanePoint::at);
    if (hover_ && !line.empty()) {
        line.push_back(survey.lane_point(*hover_).at);
    }
    pen.line(line);
    std::ranges::for_each(lane_, [&pen](const LanePoint& point) { pen.square(point.at, 4); });
}

void MapTools::draw_marks() const {
    const Chart& chart = state_.viewer.scene().chart();
    const Camera& camera = state_.viewer.camera;
    if (camera.scale() < 2) {
        return;
    }
    const OverlayPen pen(survey, mark_ink);
    const Box view = chart.axes.under(camera.view());
    for (const SurveyedLane& lane : survey.lanes()) {
        if (Box::of(lane.points).meets(view)) {
            pen.line(lane.points, false, 1);
        }
    }
    for (const Site* site : chart.sites.within(camera.view())) {
        pen.dot(chart.axes.from_chart(site->at), 2);
    }
    for (const auto& [key, at] : survey.doors()) {
        OverlayPen(survey, IM_COL32(232, 168, 112, 255)).square(at, 4);
    }
}

void MapTools::draw_selection() const {
    const editor::Path entry = state_.selected_entry();
    const OverlayPen pen(survey, selection_ink);
    const EntryOutline outline = survey.outline_of(entry);
    pen.outline(outline, {});
    for (const Grip& grip : outline.grips) {
        if (grip.path == state_.selected && grip.kind != Grip::Kind::lane_middle) {
            pen.ring(grip.at, 10);
        }
    }
    if (entry.empty() || entry[0] != "people") {
        return;
    }
    const Scene& scene = state_.viewer.scene();
    for (const Figure& figure : scene.figures()) {
        if (survey.entry_of({figure.person, {}}) == entry) {
            pen.ring(scene.chart().axes.from_chart(figure.at), 13);
        }
    }
}

void MapTools::draw_brush(Vec at) const {
    const Chart& chart = state_.viewer.scene().chart();
    constexpr std::array inks{IM_COL32(60, 56, 54, 255), IM_COL32(70, 140, 210, 255), IM_COL32(226, 232, 190, 255)};
    const OverlayPen paint(survey, inks.at(static_cast<std::size_t>(state_.options.paint)));
    const auto corners = [&chart](editor::Cell cell) {
        const Vec low = chart.axes.from_chart(chart.cells.corner(cell.column, cell.row));
        return Box{low, low + Vec{chart.cells.side, chart.cells.side}}.corners();
    };
    if (drag_) {
        std::ranges::for_each(drag_->cells, [&](editor::Cell cell) { paint.fill(corners(cell), 190); });
    }
    if (const std::vector<editor::Cell> cells = cells_under_brush(at); !cells.empty()) {
        OverlayPen(survey, preview_ink).line(Box{corners(cells.front())[0], corners(cells.back())[2]}.corners(), true);
    }
}

void MapTools::draw_preview(Vec at) const {
    const OverlayPen pen(survey, preview_ink);
    const Drag drag = drag_ && tool_ != EditTool::paint ? *drag_ : Drag{at, at};
    const bool is_person =
        tool_ == EditTool::person || (drag.has_moved && !drag.entry.empty() && drag.entry[0] == "people");
    if (tool_ == EditTool::paint) {
        draw_brush(at);
    } else if (is_person) {
        const std::string place = survey.place_at(at);
        const bool works = tool_ != EditTool::person && ImGui::GetIO().KeyShift;
        pen.ring(at, 9);
        pen.label(at, place.empty() ? "Point at a place" : fmt::format("{} at {}", works ? "Works" : "Lives", place));
    } else if (tool_ == EditTool::place || tool_ == EditTool::building) {
        draw_new_place(drag);
    } else if (tool_ == EditTool::slot) {
        pen.slot(survey.snapped(drag.from), drag.has_moved ? unit(drag.to - drag.from) : Vec{});
        const std::string place = place_for_slot(drag.from);
        pen.label(at, place.empty() ? "Point at a place" : "A slot of " + place);
    } else if (tool_ == EditTool::door) {
        const auto wall = state_.options.door_to.empty() ? wall_at(at) : std::nullopt;
        pen.square(wall ? wall->second : survey.snapped(at), 5);
        pen.label(at, wall ? "Front door of " + wall->first : position_label(survey.snapped(at)));
    } else if (tool_ == EditTool::lane) {
        const LanePoint point = survey.lane_point(at);
        pen.ring(point.at, 6);
        pen.label(at, point.lane.empty() ? position_label(point.at) : "Joins " + point.lane);
    } else if (drag.has_moved) {
        draw_moving(drag);
    }
}

void MapTools::draw_new_place(const Drag& drag) const {
    const OverlayPen pen(survey, preview_ink);
    const std::optional<Box> box = box_of(drag);
    if (box) {
        pen.fill(box->corners());
        pen.line(box->corners(), true);
    } else {
        pen.dot(survey.snapped(drag.to), 5);
    }
    pen.label(drag.to, box ? size_label(*box) : position_label(survey.snapped(drag.to)));
}

void MapTools::draw_moving(const Drag& drag) const {
    const OverlayPen pen(survey, preview_ink);
    if (!drag.entry.empty()) {
        const Vec by = shift_of(drag);
        std::vector<Vec> roof = drag.entry[0] == "places" ? drag.roof : std::vector<Vec>{};
        std::ranges::for_each(roof, [by](Vec& point) { point = point + by; });
        pen.line(roof, true, 1);
        pen.outline(survey.outline_of(drag.entry), by);
        pen.label(drag.to, "by " + position_label(by));
    }
    if (!drag.grip) {
        return;
    }
    const Grip& grip = *drag.grip;
    const Vec to = landing_of(drag).at;
    std::vector<Vec> line = survey.outline_of(state_.selected_entry()).line;
    const Box box = Box::of(std::array{grip.opposite, to});
    if (grip.kind == Grip::Kind::corner) {
        pen.line(box.corners(), true);
    } else if (grip.kind == Grip::Kind::lane_point) {
        std::ranges::replace(line, grip.at, to);
    } else if (grip.kind == Grip::Kind::lane_middle) {
        line.insert(line.begin() + std::min<std::ptrdiff_t>(std::stol(grip.path.back()), std::ssize(line)), to);
    }
    pen.line(line);
    pen.dot(to, 5);
    pen.label(drag.to, grip.kind == Grip::Kind::corner ? size_label(box) : position_label(to));
}

} // namespace populace::viewer
