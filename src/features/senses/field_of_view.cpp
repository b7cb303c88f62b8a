// The geometry of sight, which perception uses to decide who sees a stimulus. A field of view is a cone from the eye,
// or a triangle whose tip lies behind the person, so that they also notice what is right beside them. Its range shrinks
// with the light unless the person is sheltered.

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
        return distance(point, eye_) <= reach_ && (angle_ >= 360 || dot(way, facing_) >= edge.x * norm(way));
    }
    const float ahead = dot(way, facing_);
    return norm({std::max(ahead, 0.0F), point.z - eye_.z}) <= reach_ &&
           std::abs(dot(way, right_of(facing_))) * edge.x <= (ahead + *back_) * edge.y;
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

std::optional<Verdict> blindness_to(const Simulation& sim, PersonId id, const Pose& pose, Point point) {
    const View& view = sim.view;
    if (!FieldOfView(view, id, pose).holds(point)) {
        return FieldOfView(view, id, pose, true).holds(point) ? Verdict::too_dark : Verdict::out_of_view;
    }
    const std::optional<bool> answer =
        sim.sight_hook ? sim.sight_hook(id, {pose.point.x, pose.point.y, pose.point.z + nav::eye_height},
                                        view.navigator.walls().target_for(point, pose.area))
                       : std::nullopt;
    const bool sees = answer ? *answer : view.navigator.walls().is_in_sight(pose.point, point, pose.area);
    return sees ? std::nullopt : std::optional(Verdict::behind_wall);
}

} // namespace populace::senses
