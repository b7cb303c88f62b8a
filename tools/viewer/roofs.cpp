// Lifts roofs, chooses the floor of each building, and swings its doors.
#include "viewer/roofs.hpp"

#include "common/wrapper.hpp"

namespace populace::viewer {
namespace {

/// Who is on the floors of one building.
struct Headcount {
    std::map<int, int> by_floor;
    std::optional<int> selected; ///< The floor of the selected person.
};

/// Returns the building whose upper floors reach over the point, which is on the ground floor of `own`; or null.
const Building* building_over(const Chart& chart, const Building& own, Vec point) {
    const std::vector<const Building*> near = chart.buildings.within({point, point});
    const auto found = std::ranges::find_if(
        near, [&](const Building* each) { return each != &own && each->overhangs && each->shape.holds(point); });
    return found != near.end() ? *found : nullptr;
}

/// Someone under a neighbour's upper floors also counts for that neighbour's ground floor, since its others hide them.
std::map<const Building*, Headcount> count_heads(const Chart& chart, std::span<const populace_body> bodies,
                                                 populace_person selected) {
    std::map<const Building*, Headcount> counts;
    for (const populace_body& body : bodies) {
        const auto [own, interior] = chart.spans(body.area) ? chart.interior_at(body.position) : Chart::Within{};
        if (interior == nullptr) {
            continue;
        }
        const int floor = interior->floor_at(body.position.z);
        for (const Building* building :
             {own, floor == 0 ? building_over(chart, *own, chart.from_world(body.position)) : nullptr}) {
            Headcount& count = counts[building];
            ++count.by_floor[floor];
            if (body.person.value == selected.value) {
                count.selected = floor;
            }
        }
    }
    return counts;
}

/// Returns the lowest floor that the place has in the building, if any.
std::optional<int> floor_of_place(const Building& building, populace_place place) {
    for (const Interior& interior : building.interiors) {
        for (const populace_tenant& tenant : interior.tenants) {
            if (tenant.place.value == place.value) {
                return static_cast<int>(tenant.first_floor);
            }
        }
    }
    return std::nullopt;
}

/// `shown` is the floor so far, or -1. It stays until another is clearly busier, so that the picture does not flicker.
int choose_floor(const Building& building, const Headcount& count, const RoofWishes& wishes, int shown) {
    if (wishes.floor) {
        return std::min(*wishes.floor, building.floors() - 1);
    }
    if (const std::optional<int> own =
            count.selected ? count.selected : floor_of_place(building, wishes.selected.place)) {
        return *own;
    }
    const auto busiest = std::ranges::max_element(count.by_floor, {}, [](const auto& each) { return each.second; });
    if (busiest == count.by_floor.end()) {
        return std::max(shown, 0);
    }
    const auto present = count.by_floor.find(shown);
    return present != count.by_floor.end() && busiest->second <= (present->second * 3 / 2) + 1 ? shown : busiest->first;
}

/// Reads the opening's floor afresh. Each door turns from where it was toward where it now is.
void cut_away(const Easel& easel, const Building& building, Roofs::Opening& opening, float seconds) {
    const std::vector<Cutaway> before = std::exchange(opening.cutaways, {});
    for (const Interior& interior : building.interiors) {
        // An imported outline may be a whole block, of which little is in view.
        std::optional<Cutaway> floor = interior.upper.box.meets(easel.view)
                                           ? Cutaway::of(easel.simulation, easel.chart, interior, opening.floor)
                                           : std::nullopt;
        if (!floor) {
            continue;
        }
        const auto was = std::ranges::find_if(before, [&floor](const Cutaway& each) {
            return each.floor == floor->floor && each.shape.centre == floor->shape.centre &&
                   each.doors.size() == floor->doors.size();
        });
        for (std::size_t i = 0; was != before.end() && i < floor->doors.size(); ++i) {
            const float from = was->doors[i].swing;
            floor->doors[i].swing = std::clamp(floor->doors[i].swing, from - (3 * seconds), from + (4 * seconds));
        }
        opening.cutaways.push_back(std::move(*floor));
    }
}

} // namespace

float indoor_reach(const Camera& camera, const tools::Simulation& simulation) {
    // In a large world, those indoors further off would use up the bodies that the streets need.
    const float most = simulation.info().people > 500 ? 50 : 200;
    return camera.scale() > 4 ? std::min(length(camera.view().size()) / 2, most) : 0;
}

void Roofs::update(const Easel& easel, std::span<const Building* const> buildings,
                   std::span<const populace_body> bodies, const RoofWishes& wishes, float seconds) {
    const Chart& chart = easel.chart;
    populace_place sought = wishes.selected.place;
    if (const auto info = easel.simulation->get_person(wishes.selected.person); info && !info->walking) {
        sought = info->place;
    }
    const Building* pointed = wishes.pointer ? chart.building_at(*wishes.pointer) : nullptr;
    std::map<const Building*, Headcount> counts = count_heads(chart, bodies, wishes.selected.person);
    const auto is_sought = [&](std::size_t row) { return chart.sites.items[row].place.value == sought.value; };
    std::map<const Building*, Opening> open;
    for (const Building* building : wishes.reach > 0 ? buildings : std::span<const Building* const>{}) {
        const Vec middle = easel.view.middle();
        const Box& box = building->shape.box;
        const Vec nearest{std::clamp(middle.x, box.low.x, box.high.x), std::clamp(middle.y, box.low.y, box.high.y)};
        const bool has_inside =
            building->is_one_room || (!building->interiors.empty() && length(nearest - middle) < wishes.reach);
        const Headcount& count = counts[building];
        const bool wanted = has_inside && (wishes.all || building == pointed || count.selected ||
                                           std::ranges::any_of(building->sites, is_sought));
        if (!wanted && !open_.contains(building)) {
            continue;
        }
        Opening opening = std::move(open_[building]);
        opening.lift = std::min(opening.lift + (seconds * (wanted ? 5.0F : -5.0F)), 1.0F);
        if (opening.lift > 0) {
            opening.floor = choose_floor(*building, count, wishes, opening.floor);
            cut_away(easel, *building, opening, seconds);
            open[building] = std::move(opening);
        }
    }
    open_ = std::move(open);
}

const Roofs::Opening* Roofs::opening_of(const Building* building) const {
    const auto found = open_.find(building);
    return found == open_.end() ? nullptr : &found->second;
}

float Roofs::lift_of(const Building* building) const {
    const Opening* opening = opening_of(building);
    return opening != nullptr ? opening->lift : 0;
}

bool Roofs::shows(const Chart& chart, populace_point position) const {
    const auto [building, interior] = chart.interior_at(position);
    const auto shows_floor = [this](const Building* each, int floor) {
        const Opening* opening = opening_of(each);
        return opening != nullptr && opening->lift >= 0.5F && opening->floor == floor;
    };
    if (interior == nullptr || !shows_floor(building, interior->floor_at(position.z))) {
        return false;
    }
    const Building* over =
        interior->floor_at(position.z) == 0 ? building_over(chart, *building, chart.from_world(position)) : nullptr;
    return over == nullptr || shows_floor(over, 0);
}

} // namespace populace::viewer
