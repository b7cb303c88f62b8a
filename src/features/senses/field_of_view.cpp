// The geometry of sight, which perception uses to decide who sees a stimulus. A field of view is a cone from the eye,
// or a triangle whose tip lies behind the person, so that they also notice what is right beside them. Its range shrinks
// with the light unless the person is sheltered. Only the walls of the outdoor grid block a line of sight.

#include "features/senses/field_of_view.hpp"

#include "features/society/queries.hpp"

namespace populace::senses {

FieldOfView::FieldOfView(const View& view, PersonId id, const Pose& pose, bool lit)
    : eye_(pose.point), facing_(pose.facing) {
    const Person& person = view.state.people[id];
    const Senses& senses = view.content.archetypes[person.archetype].senses;
    const auto light =
        static_cast<float>(lit || person.exposure == Exposure::sheltered ? 1 : view.state.environment.light);
    reach_ = society::sight_of(view.content, view.state, id) * (senses.in_dark + ((1 - senses.in_dark) * light));
    angle_ = senses.angle;
    back_ = senses.back;
}

bool FieldOfView::holds(Point point) const {
    const Vector edge = toward_degrees(angle_ / 2);
    const Vector way = point - eye_;
    if (!back_) {
        return norm(way) <= reach_ && (angle_ >= 360 || dot(way, facing_) >= edge.x * norm(way));
    }
    const float ahead = dot(way, facing_);
    return ahead <= reach_ && std::abs(dot(way, right_of(facing_))) * edge.x <= (ahead + *back_) * edge.y;
}

void FieldOfView::outline(std::vector<Point>& points) const {
    // Converts metres ahead and metres to the right into a point of the world.
    const auto at = [this](Vector own) { return eye_ + facing_ * own.x + right_of(facing_) * own.y; };
    if (back_) {
        const Vector edge = toward_degrees(angle_ / 2);
        const float half = (reach_ + *back_) * edge.y / edge.x;
        points.assign({at({-*back_, 0}), at({reach_, half}), at({reach_, -half})});
        return;
    }
    points.assign(angle_ < 360 ? 1 : 0, eye_);
    const int steps = static_cast<int>(angle_ / 10) + 1;
    for (int step = 0; step <= steps; ++step) {
        points.push_back(at(toward_degrees((angle_ * (static_cast<double>(step) / steps)) - (angle_ / 2)) * reach_));
    }
}

std::optional<Verdict> blindness_to(const View& view, PersonId id, const Pose& pose, Point point) {
    if (!FieldOfView(view, id, pose).holds(point)) {
        return FieldOfView(view, id, pose, true).holds(point) ? Verdict::too_dark : Verdict::out_of_view;
    }
    const bool walled = pose.area == outdoors && view.map.grid.columns > 0;
    return walled && !nav::is_in_line_of_sight(view.map.grid, pose.point, point) ? std::optional(Verdict::behind_wall)
                                                                                 : std::nullopt;
}

} // namespace populace::senses
