// What each tool does with a click or a drag on the map.
#include "viewer/edit_map.hpp"

#include "viewer/imgui_versions.hpp"
#include "viewer/viewer.hpp"

namespace populace::viewer {

using editor::Path;
using editor::Point;
using editor::Value;
using editor::WorldFiles;

namespace {

/// Returns the position to write for a lane's point, and gives the lane that it meets the same point.
Point joined(WorldFiles& files, const LanePoint& point, Point position) {
    if (point.lane.empty() || !files.get({"lanes", point.lane})) {
        return position;
    }
    if (!point.is_shared) {
        return editor::join_lane(files, point.lane, position);
    }
    const Value points = files.inherited({"lanes", point.lane}, "points").value_or(Value{});
    for (const Value& each : points.items) {
        if (const Point theirs = editor::point_of(each);
            std::hypot(theirs.x - position.x, theirs.y - position.y) < 0.01) {
            return theirs;
        }
    }
    return position;
}

} // namespace

bool MapTools::read_pointer(std::optional<Vec> pointer) {
    const ImGuiIO& io = ImGui::GetIO();
    const float threshold = io.MouseDragThreshold * io.MouseDragThreshold;
    if (std::exchange(tool_, state_.options.tool) != tool_) {
        cancel();
    }
    hover_ = pointer ? std::optional(survey.from_screen(*pointer)) : std::nullopt;
    // A click that leaves a text field or closes a list does nothing else.
    if (hover_ && ImGui::IsMouseClicked(0) && !io.WantTextInput) {
        press(*hover_);
    }
    if (hover_ && ImGui::IsMouseReleased(1) && io.MouseDragMaxDistanceSqr[1] < threshold) {
        finish_lane();
    }
    if (!drag_) {
        return false;
    }
    const Vec to = ImGui::IsMousePosValid() ? survey.from_screen({io.MousePos.x, io.MousePos.y}) : drag_->to;
    if (tool_ == EditTool::paint) {
        paint_along(drag_->to, to);
    }
    drag_->to = to;
    drag_->has_moved = drag_->has_moved || io.MouseDragMaxDistanceSqr[0] >= threshold;
    if (!ImGui::IsMouseDown(0)) {
        release(*std::exchange(drag_, std::nullopt));
        return false;
    }
    return (tool_ == EditTool::select || tool_ == EditTool::day_plan) && !drag_->grip && drag_->entry.empty();
}

bool MapTools::cancel() {
    const bool was_busy = drag_ || !lane_.empty();
    drag_.reset();
    lane_.clear();
    return was_busy;
}

void MapTools::press(Vec at) {
    drag_ = Drag{at, at};
    if (tool_ != EditTool::select) {
        return;
    }
    drag_->grip = survey.grip_at(at);
    if (drag_->grip) {
        const bool is_part = drag_->grip->kind == Grip::Kind::slot || drag_->grip->kind == Grip::Kind::lane_point;
        state_.selected = is_part ? drag_->grip->path : state_.selected_entry();
        // A place that is only a point moves whole, with its slots.
        if (drag_->grip->kind != Grip::Kind::position || state_.selected[0] != "places" ||
            state_.files().inherited(state_.selected, "bounds")) {
            return;
        }
        drag_->grip.reset();
        drag_->entry = state_.selected;
    } else if (drag_->entry = survey.entry_at(at); !drag_->entry.empty()) {
        state_.selected = drag_->entry;
    }
    const Chart& chart = state_.viewer.scene().chart();
    if (const Building* building = chart.building_at(chart.axes.to_chart(at))) {
        std::ranges::transform(building->shape.points, std::back_inserter(drag_->roof),
                               [&chart](Vec point) { return chart.axes.from_chart(point); });
    }
}

void MapTools::release(const Drag& drag) {
    switch (tool_) {
    case EditTool::place:
    case EditTool::building: add_place(drag); break;
    case EditTool::slot: add_slot(drag); break;
    case EditTool::door: add_door(drag.to); break;
    case EditTool::lane: extend_lane(drag.to); break;
    case EditTool::person: add_person(drag.to); break;
    case EditTool::paint:
        state_.edit("Paint cells",
                    [cells = std::vector(drag.cells.begin(), drag.cells.end()),
                     paint = state_.options.paint](WorldFiles& files) { editor::paint_cells(files, cells, paint); });
        break;
    default:
        if (!drag.has_moved && !drag.grip && drag.entry.empty()) {
            state_.selected = tool_ == EditTool::day_plan ? survey.entry_at(drag.to) : Path{};
        } else if (drag.has_moved && drag.grip) {
            drop_grip(drag);
        } else if (drag.has_moved && !drag.entry.empty()) {
            drop_entry(drag);
        }
    }
}

std::vector<editor::Cell> MapTools::cells_under_brush(Vec at) const {
    const editor::Cell middle = survey.cell_at(at);
    const int reach = state_.options.brush / 2;
    std::vector<editor::Cell> cells;
    for (std::int64_t row = middle.row - reach; row <= middle.row + reach; ++row) {
        for (std::int64_t column = middle.column - reach; column <= middle.column + reach; ++column) {
            if (state_.viewer.scene().chart().cells.has(column, row)) {
                cells.push_back({column, row});
            }
        }
    }
    return cells;
}

void MapTools::paint_along(Vec from, Vec to) {
    const float cells = length(to - from) / state_.viewer.scene().chart().cells.side;
    const int steps = 1 + static_cast<int>(std::min(4 * cells, 20'000.0F));
    for (int step = 0; step <= steps; ++step) {
        const Vec at = mix(from, to, static_cast<float>(step) / static_cast<float>(steps));
        std::ranges::copy(cells_under_brush(at), std::inserter(drag_->cells, drag_->cells.end()));
    }
}

Vec MapTools::shift_of(const Drag& drag) const {
    const std::vector<Grip> grips = survey.outline_of(drag.entry).grips;
    const auto first = std::ranges::find_if(grips, [](const Grip& grip) { return grip.kind != Grip::Kind::slot; });
    const Vec anchor = first != grips.end() ? first->at : drag.from;
    return survey.snapped(anchor + drag.to - drag.from) - anchor;
}

LanePoint MapTools::landing_of(const Drag& drag) const {
    const Grip& grip = *drag.grip;
    if (grip.kind != Grip::Kind::lane_point && grip.kind != Grip::Kind::lane_middle) {
        return {survey.snapped(drag.to)};
    }
    // The lanes that share the point move with it, so it does not snap to them.
    const LanePoint to = survey.lane_point(drag.to, grip.path[1]);
    const auto lane = std::ranges::find(survey.lanes(), to.lane, &SurveyedLane::key);
    const bool moves_too = lane != survey.lanes().end() && std::ranges::count(lane->points, grip.at) > 0;
    return moves_too ? LanePoint{survey.snapped(drag.to)} : to;
}

void MapTools::drop_entry(const Drag& drag) {
    const Path& entry = drag.entry;
    if (entry[0] != "people") {
        state_.edit("Move " + entry[1], [entry, by = point_at(shift_of(drag))](WorldFiles& files) {
            editor::move_entry(files, entry, by);
        });
    } else if (const std::string place = survey.place_at(drag.to); !place.empty()) {
        state_.put({entry[0], entry[1], ImGui::GetIO().KeyShift ? "work" : "home"}, Value::of(place));
    } else {
        state_.viewer.session.tell(
            "Drop a person on the place where they will live, or with Shift where they will work.");
    }
}

void MapTools::drop_grip(const Drag& drag) {
    const Grip& grip = *drag.grip;
    const LanePoint to = landing_of(drag);
    const std::string& key = grip.path[1];
    if (grip.kind == Grip::Kind::corner) {
        state_.edit("Resize " + key, [grip, to](WorldFiles& files) {
            editor::resize_place(files, grip.path[1], point_at(grip.opposite), point_at(to.at));
        });
    } else if (grip.kind == Grip::Kind::position) {
        state_.edit("Move " + key,
                    [grip, to](WorldFiles& files) { editor::set_position(files, grip.path, point_at(to.at)); });
    } else if (grip.kind == Grip::Kind::slot) {
        state_.edit("Move a slot of " + key,
                    [grip, to](WorldFiles& files) { editor::move_slot(files, grip.path, point_at(to.at - grip.at)); });
    } else {
        drop_lane_point(grip, to);
    }
}

void MapTools::drop_lane_point(const Grip& grip, const LanePoint& to) {
    if (grip.kind == Grip::Kind::lane_middle) {
        state_.edit("Bend " + grip.path[1], [grip, to, at = survey.on_ground(to.at)](WorldFiles& files) {
            editor::add_lane_point(files, grip.path[1], std::stoul(grip.path.back()), joined(files, to, at));
        });
        return;
    }
    // A junction moves as one, so that its lanes stay joined.
    std::vector<Path> points;
    for (const SurveyedLane& lane : survey.lanes()) {
        for (std::size_t i = 0; i < lane.points.size(); ++i) {
            if (length(lane.points[i] - grip.at) < 0.01F && state_.files().get({"lanes", lane.key})) {
                points.push_back({"lanes", lane.key, "points", std::to_string(i)});
            }
        }
    }
    state_.edit("Move a point of " + grip.path[1], [points, to](WorldFiles& files) {
        const Point at = joined(files, to, point_at(to.at));
        for (const Path& path : points) {
            editor::set_position(files, path, at);
        }
    });
}

Value MapTools::in_shown_area(Value entry) const {
    if (const Chart& chart = state_.viewer.scene().chart(); chart.indoors) {
        entry.put("area", Value::of(chart.area));
    }
    return entry;
}

std::optional<Box> MapTools::box_of(const Drag& drag) const {
    const Box box = Box::of(std::array{survey.snapped(drag.from), survey.snapped(drag.to)});
    if (drag.has_moved && box.size().x > 0 && box.size().y > 0) {
        return box;
    }
    const Vec middle = survey.snapped(drag.to);
    return tool_ == EditTool::building ? std::optional(Box{middle - Vec{4, 3}, middle + Vec{4, 3}}) : std::nullopt;
}

void MapTools::add_place(const Drag& drag) {
    const EditOptions& options = state_.options;
    const bool is_building = tool_ == EditTool::building;
    const std::string& kind = is_building ? options.building_kind : options.place_kind;
    Value place;
    if (!kind.empty()) {
        place.put("kind", Value::of(kind));
    }
    const std::optional<Box> box = box_of(drag);
    if (box) {
        place.put("bounds", editor::bounds_of(point_at(box->low), point_at(box->high)));
    }
    if (const Point at = survey.on_ground(box ? box->middle() : survey.snapped(drag.to)); !box || at.z) {
        place.put("position", editor::value_of(at));
    }
    if (is_building && !options.plan.empty()) {
        place.put("plan", Value::of(options.plan));
    } else if (is_building && !state_.files().inherited({"kinds", kind}, "plan")) {
        place.put("indoors", Value::flag(true));
    }
    const std::string noun = is_building ? "building" : "place";
    state_.edit_and_select("Add a " + noun,
                           [stem = kind.empty() ? noun : kind, entry = in_shown_area(place)](WorldFiles& files) {
                               return editor::add_entry(files, "places", stem, entry);
                           });
}

std::string MapTools::place_for_slot(Vec at) const {
    // A seat or a stall may stand just outside its place, and so within another.
    constexpr float margin = 4;
    const Path entry = state_.selected_entry();
    std::string place = survey.place_at(at);
    if (entry.empty() || entry[0] != "places") {
        return place;
    }
    Box reach;
    for (const Grip& grip : survey.outline_of(entry).grips) {
        if (grip.kind != Grip::Kind::slot) {
            reach.add(grip.at);
        }
    }
    return place.empty() || reach.grown(margin).holds(at) ? entry[1] : place;
}

void MapTools::add_slot(const Drag& drag) {
    const std::string place = place_for_slot(drag.from);
    if (place.empty()) {
        state_.viewer.session.tell("Click in a place, or select the place first.");
        return;
    }
    const Vec way = drag.to - drag.from;
    const double facing = std::fmod((std::round(std::atan2(way.y, way.x) * 12 / pi) * 15) + 360, 360);
    state_.edit_and_select("Add a slot to " + place,
                           [place, facing, faces = drag.has_moved, name = state_.options.slot_name,
                            at = survey.on_ground(survey.snapped(drag.from))](WorldFiles& files) {
                               Path slot = editor::add_slot(files, place, name, at);
                               if (faces) {
                                   files.set(slot / "facing", Value::of(facing));
                               }
                               return slot;
                           });
}

std::optional<std::pair<std::string, Vec>> MapTools::wall_at(Vec at) const {
    const float reach = survey.metres(10);
    for (const Vec off : {Vec{}, Vec{reach, 0}, Vec{-reach, 0}, Vec{0, reach}, Vec{0, -reach}}) {
        const Path place{"places", survey.place_at(at + off)};
        const std::optional<Box> bounds = survey.outline_of(place).bounds;
        if (bounds && state_.files().inherited(place, "plan").value_or(Value::of("none")).text != "none") {
            const std::vector<Vec> corners = bounds->corners();
            std::vector<Vec> nearest(corners.size());
            for (std::size_t i = 0; i < corners.size(); ++i) {
                nearest[i] = nearest_on(survey.snapped(at), corners[i], corners[(i + 1) % corners.size()]);
            }
            return std::pair(place[1], std::ranges::min(nearest, {}, [at](Vec point) { return length(point - at); }));
        }
    }
    return std::nullopt;
}

void MapTools::add_door(Vec at) {
    if (const auto wall = state_.options.door_to.empty() ? wall_at(at) : std::nullopt) {
        state_.edit_and_select("Move the door of " + wall->first, [wall](WorldFiles& files) {
            editor::set_position(files, {"places", wall->first, "position"}, point_at(wall->second));
            return Path{"places", wall->first};
        });
        return;
    }
    state_.edit_and_select("Add a door", [from = state_.viewer.scene().chart().area, to = state_.options.door_to,
                                          position = survey.on_ground(survey.snapped(at))](WorldFiles& files) {
        return editor::add_door(files, from, to, position);
    });
}

void MapTools::add_person(Vec at) {
    const std::string home = survey.place_at(at);
    if (home.empty()) {
        state_.viewer.session.tell("Click the place where they will live.");
        return;
    }
    state_.edit_and_select("Add a person", [home, role = state_.options.role](WorldFiles& files) {
        return editor::add_person(files, role, home);
    });
}

void MapTools::extend_lane(Vec at) {
    const LanePoint point = survey.lane_point(at);
    if (!lane_.empty() && (point.at == lane_.back().at || length(at - lane_.back().at) < survey.metres(8))) {
        finish_lane();
    } else {
        lane_.push_back(point);
    }
}

void MapTools::finish_lane() {
    std::vector<std::pair<LanePoint, Point>> points;
    std::ranges::transform(std::exchange(lane_, {}), std::back_inserter(points),
                           [this](const LanePoint& point) { return std::pair(point, survey.on_ground(point.at)); });
    if (points.size() < 2) {
        return;
    }
    Value lane = in_shown_area(Value::table());
    if (state_.options.lane_width != 2) {
        lane.put("width", Value::of(state_.options.lane_width));
    }
    state_.edit_and_select("Add a lane", [points, lane](WorldFiles& files) {
        Value line = Value::list({});
        for (const auto& [point, position] : points) {
            line.items.push_back(editor::value_of(joined(files, point, position)));
        }
        Value entry = lane;
        entry.put("points", line);
        return editor::add_entry(files, "lanes", "lane", entry);
    });
}

} // namespace populace::viewer
