// Picking, snapping and the grips of the selection.
#include "viewer/edit_survey.hpp"

#include "common/wrapper.hpp"
#include "viewer/viewer.hpp"

namespace populace::viewer {

using editor::Path;
using editor::Value;

namespace {

constexpr float grip_reach = 8; ///< In points of the screen.

Vec vec_in(const Value& numbers, std::size_t first = 0) {
    return {static_cast<float>(numbers.number_at(first)), static_cast<float>(numbers.number_at(first + 1))};
}

} // namespace

void MapSurvey::update() {
    const tools::Simulation& simulation = state_.viewer.session.simulation;
    const Chart& chart = state_.viewer.scene().chart();
    lanes_.clear();
    doors_.clear();
    for (const populace_lane_info& lane : tools::require(simulation->get_lanes())) {
        if (lane.area == chart.area) {
            std::vector<Vec>& points = lanes_.emplace_back(SurveyedLane{lane.key, {}, lane.width}).points;
            std::ranges::transform(tools::items_of<populace_point>(lane.points), std::back_inserter(points),
                                   [](populace_point point) {
                                       return Vec{point.x, point.y};
                                   });
        }
    }
    for (const populace_door_info& door : tools::require(simulation->get_doors())) {
        if (!door.link && (chart.spans(door.from) || chart.spans(door.to))) {
            const populace_point at = chart.spans(door.from) ? door.position : door.other_side;
            doors_.emplace_back(door.key, Vec{at.x, at.y});
        }
    }
}

Vec MapSurvey::to_screen(Vec at) const {
    return state_.viewer.camera.to_screen(state_.viewer.scene().chart().axes.to_chart(at));
}

Vec MapSurvey::from_screen(Vec point) const {
    return state_.viewer.scene().chart().axes.from_chart(state_.viewer.camera.to_chart(point));
}

float MapSurvey::metres(float points) const { return points / state_.viewer.camera.scale(); }

Vec MapSurvey::snapped(Vec at) const {
    const float step = state_.options.snap;
    return Vec{std::round(at.x / step), std::round(at.y / step)} * step;
}

LanePoint MapSurvey::lane_point(Vec at, const std::string& except) const {
    LanePoint found{snapped(at)};
    float least = metres(grip_reach);
    for (const SurveyedLane& lane : lanes_) {
        for (std::size_t i = 0; i < lane.points.size() && lane.key != except; ++i) {
            const Vec point = lane.points[i];
            const Vec before = lane.points[i > 0 ? i - 1 : 0];
            const float to_point = length(point - at);
            if (to_point < (found.is_shared ? least : metres(grip_reach))) {
                found = {point, lane.key, true};
                least = to_point;
            } else if (const float to_line = length(nearest_on(at, before, point) - at);
                       i > 0 && !found.is_shared && to_line < least) {
                found = {nearest_on(snapped(at), before, point), lane.key, false};
                least = to_line;
            }
        }
    }
    // Snapping may have slid a point on the line to one of its ends.
    for (const SurveyedLane& lane : lanes_) {
        if (lane.key != except && std::ranges::count(lane.points, found.at) > 0) {
            return {found.at, lane.key, true};
        }
    }
    return found;
}

editor::Point MapSurvey::on_ground(Vec at) const {
    const Chart& chart = state_.viewer.scene().chart();
    const Vec on_chart = chart.axes.to_chart(at);
    editor::Point point = point_at(at);
    for (const Slab* slab : chart.level.slabs.within({on_chart, on_chart})) {
        if (slab->walkable && slab->floor <= state_.viewer.options.floor && slab->shape.holds(on_chart)) {
            point.z = slab->height_at(on_chart);
        }
    }
    return point;
}

editor::Cell MapSurvey::cell_at(Vec at) const {
    const Chart& chart = state_.viewer.scene().chart();
    const Vec cell = chart.cells.axes.from_chart(chart.axes.to_chart(at) - chart.cells.origin);
    return {std::llround(std::floor(cell.x)), std::llround(std::floor(cell.y))};
}

EntryOutline MapSurvey::outline_of(const Path& entry) const {
    EntryOutline outline;
    if (entry.empty()) {
        return outline;
    }
    const editor::WorldFiles& files = state_.files();
    if (entry[0] == "places") {
        for (const editor::Slot& slot : editor::slots_of(files, entry[1])) {
            outline.grips.push_back({Grip::Kind::slot,
                                     Vec{static_cast<float>(slot.at.x), static_cast<float>(slot.at.y)}, slot.path,
                                     slot.facing ? toward(static_cast<float>(*slot.facing) * pi / 180) : Vec{}});
        }
    }
    if (const std::optional<Value> bounds = files.inherited(entry, "bounds")) {
        outline.bounds = Box{vec_in(*bounds), vec_in(*bounds, 2)};
        const std::vector<Vec> corners = outline.bounds->corners();
        for (std::size_t i = 0; i < corners.size(); ++i) {
            outline.grips.push_back({Grip::Kind::corner, corners[i], entry / "bounds", corners[(i + 2) % 4]});
        }
    }
    for (const char* key : {"position", "other_side"}) {
        if (const std::optional<Value> position = files.inherited(entry, key)) {
            outline.grips.push_back({Grip::Kind::position, vec_in(*position), entry / key});
        }
    }
    const Value points = files.inherited(entry, "points").value_or(Value{});
    for (std::size_t i = 0; i < points.items.size(); ++i) {
        const Vec at = vec_in(points.items[i]);
        const Path path = entry / "points" / std::to_string(i);
        if (i > 0 && length(at - outline.line.back()) > metres(4 * grip_reach)) {
            outline.grips.push_back({Grip::Kind::lane_middle, mix(at, outline.line.back(), 0.5F), path});
        }
        outline.grips.push_back({Grip::Kind::lane_point, at, path});
        outline.line.push_back(at);
    }
    return outline;
}

std::optional<Grip> MapSurvey::grip_at(Vec at) const {
    const EntryOutline outline = outline_of(state_.selected_entry());
    const auto away = [at](const Grip& grip) { return length(grip.at - at); };
    const auto nearest = std::ranges::min_element(outline.grips, {}, away);
    return nearest != outline.grips.end() && away(*nearest) < metres(grip_reach) ? std::optional(*nearest)
                                                                                 : std::nullopt;
}

Path MapSurvey::entry_of(populace_holder holder) const {
    const tools::Simulation& simulation = state_.viewer.session.simulation;
    if (const auto person = simulation->get_person(holder.person); person && !person->extra) {
        return {"people", person->entry};
    }
    const auto place = simulation->get_place(holder.place);
    return place ? Path{"places", place->key} : Path{};
}

std::string MapSurvey::place_at(Vec at) const {
    const Chart& chart = state_.viewer.scene().chart();
    const Path entry = entry_of({{}, chart.place_at(chart.axes.to_chart(at), metres(10), state_.viewer.options.floor)});
    return entry.empty() ? "" : entry[1];
}

Path MapSurvey::entry_at(Vec at) const {
    for (const auto& [key, door] : doors_) {
        if (length(door - at) < metres(grip_reach)) {
            return {"doors", key};
        }
    }
    const Scene& scene = state_.viewer.scene();
    const Vec on_chart = scene.chart().axes.to_chart(at);
    const populace_holder picked = scene.pick(on_chart, state_.viewer.camera.scale(), state_.viewer.options.floor);
    if (Path person = entry_of({picked.person, {}}); !person.empty()) {
        return person;
    }
    // Where a lane runs over a place, only its middle line picks it.
    const std::string place = place_at(at);
    for (const SurveyedLane& lane : lanes_) {
        const float reach = std::max(place.empty() ? lane.width / 2 : 0, metres(4));
        for (std::size_t i = 1; i < lane.points.size(); ++i) {
            if (length(nearest_on(at, lane.points[i - 1], lane.points[i]) - at) < reach) {
                return {"lanes", lane.key};
            }
        }
    }
    return place.empty() ? Path{} : Path{"places", place};
}

} // namespace populace::viewer
