// Gathers the visible people and buildings, lifts roofs, and paints the layers in order.
#include "viewer/scene.hpp"

#include "common/wrapper.hpp"

namespace populace::viewer {
namespace {

using tools::require;

constexpr std::array<std::uint32_t, 10> clothes{0xC8503C, 0x3C74B4, 0xE0A838, 0x4C9468, 0x8C5CA8,
                                                0xE8E0D0, 0x38A0A8, 0xD8788C, 0x50586C, 0xE07C38};

/// Returns standing spots for at least `people`, if the building has room, in rows along its first wall.
std::vector<Vec> standing_room(const Shape& shape, std::size_t people) {
    const Vec along = unit(shape.after(0) - shape.points[0]);
    std::vector<Vec> spots;
    for (const float apart : {2.4F, 1.7F, 1.2F, 0.8F}) {
        spots.clear();
        each_square(Box::round({}, length(shape.box.size()) / 2), apart, [&](std::int64_t column, std::int64_t row) {
            const Vec off = corner_of(column, row, apart) + Vec{apart / 2, apart / 2};
            const Vec at = shape.box.middle() + along * off.x + right_of(along) * off.y;
            if (std::ranges::all_of(Box::round(at, 0.75F).corners(), [&](Vec each) { return shape.holds(each); })) {
                spots.push_back(at + Vec{0, 0.4F});
            }
        });
        if (spots.size() >= people) {
            break;
        }
    }
    return spots.empty() ? std::vector{shape.box.middle()} : spots;
}

} // namespace

bool shows_bodies(const Camera& camera) { return length(camera.view().size()) < 900; }

Scene::Scene(const tools::Simulation& simulation, const std::string& area, std::shared_ptr<const MapArt> art)
    : simulation_(simulation), chart_(simulation, area, std::move(art)), density_(simulation) {}

Figure Scene::dress(populace_person person) {
    const populace_person_info info = simulation_.person(person);
    const auto [role, fresh] = roles_.try_emplace(info.role);
    if (fresh) {
        role->second = style_of(simulation_, "roles", simulation_.name(POPULACE_ROLES, info.role));
    }
    Figure figure{person};
    figure.clothes =
        role->second.colour.value_or(viewer::pick(clothes, chance(static_cast<std::int64_t>(person.value))));
    figure.size = std::clamp(role->second.size.value_or(1), 0.3F, 3.0F);
    figure.build = role->second.build;
    figure.dead = info.died_of != nullptr;
    figure.sheltered = info.sheltered;
    return figure;
}

/// Returns figures for the people in a building who have no body. The world gives them no position indoors, so each
/// gets a spot from a hash of their id.
std::vector<Figure> Scene::look_inside(const Building& building) {
    std::vector<Figure> inside;
    const float reach = (length(building.shape.box.size()) / 2) + 1;
    for (const populace_person person :
         require(simulation_->get_people_near(chart_.to_world(building.shape.box.middle()), reach))) {
        const populace_person_info info = simulation_.person(person);
        const auto is_there = [&](std::size_t row) { return chart_.sites.items[row].place.value == info.place.value; };
        if (!info.walking && !info.has_body && std::ranges::any_of(building.sites, is_there)) {
            Figure& figure = inside.emplace_back(dress(person));
            if (const std::vector<populace_frame> stack = simulation_.stack(person); !stack.empty()) {
                figure.animation = stack.back().animation;
                figure.held = stack.back().held != nullptr ? stack.back().held : "";
            }
        }
    }
    const std::vector<Vec> spots = standing_room(building.shape, inside.size());
    std::vector<bool> taken(spots.size());
    inside.resize(std::min(inside.size(), spots.size()));
    for (Figure& figure : inside) {
        const auto id = static_cast<std::int64_t>(figure.person.value);
        auto spot = static_cast<std::size_t>(chance(id, 1) * static_cast<float>(spots.size())) % spots.size();
        while (taken[spot]) {
            spot = (spot + 1) % spots.size();
        }
        taken[spot] = true;
        figure.at = spots[spot] + Vec{chance(id, 2) - 0.5F, chance(id, 3) - 0.5F} * 0.3F;
        figure.facing = toward((chance(id, 4) * 4) - 0.4F);
    }
    return inside;
}

void Scene::lift_roofs(const Easel& easel, std::span<const Building* const> buildings, const ViewOptions& options,
                       const Focus& focus, float seconds) {
    populace_place sought = focus.selected.place;
    if (const auto info = simulation_->get_person(focus.selected.person); info && !info->walking) {
        sought = info->place;
    }
    const Building* pointed = focus.pointer ? chart_.building_at(*focus.pointer) : nullptr;
    const Box middle = Box::round(easel.view.middle(), easel.view.size().y / 6);
    std::map<const Building*, Roof> roofs;
    for (const Building* building : easel.scale > 4 ? buildings : std::span<const Building* const>{}) {
        const bool central = options.lift_roofs && easel.scale > 14 && middle.meets(building->shape.box);
        const bool wanted = std::ranges::any_of(building->sites, [&](std::size_t row) {
            const populace_place place = chart_.sites.items[row].place;
            return building == pointed || place.value == sought.value ||
                   (central && simulation_.place(place).taken > 0);
        });
        if (!wanted && !roofs_.contains(building)) {
            continue;
        }
        Roof roof = std::move(roofs_[building]);
        roof.lift = std::min(roof.lift + (seconds * (wanted ? 5.0F : -5.0F)), 1.0F);
        if (roof.age += seconds; roof.age > 0.25F) {
            roof = {roof.lift, 0, look_inside(*building)};
        }
        if (roof.lift > 0) {
            roofs[building] = std::move(roof);
        }
    }
    roofs_ = std::move(roofs);
}

float Scene::lift_of(const Building* building) const {
    const auto roof = roofs_.find(building);
    return roof == roofs_.end() ? 0 : roof->second.lift;
}

void Scene::gather_figures(const Easel& easel) {
    figures_.clear();
    for (const populace_body& body : simulation_.bodies()) {
        const Vec at = chart_.from_world(body.position);
        if (!easel.view.holds(at) || !chart_.shows(body.area, body.position, easel.floor) ||
            chart_.is_underground(body.position)) {
            continue;
        }
        // Hide people under a roof. The door lies on the outline, so a person on the doorstep counts as outside.
        const Building* roofed = chart_.building_at(at);
        if (roofed != nullptr && lift_of(roofed) < 0.5F && (!roofed->door || length(*roofed->door - at) > 0.6F)) {
            continue;
        }
        Figure& figure = figures_.emplace_back(dress(body.person));
        const Vec facing = toward(body.facing * pi / 180);
        figure.at = at;
        figure.facing = unit(chart_.axes.to_chart(facing));
        figure.speed = length({body.velocity.x, body.velocity.y});
        figure.animation = body.animation != nullptr ? body.animation : "";
        figure.held = body.held != nullptr ? body.held : "";
        figure.gesture = body.gesture != nullptr ? body.gesture : "";
    }
    for (const auto& [building, roof] : roofs_) {
        std::ranges::copy_if(roof.inside, std::back_inserter(figures_), [this, lift = roof.lift](const Figure& each) {
            if (lift < 0.5F) {
                return false;
            }
            const auto info = simulation_->get_person(each.person);
            return info && !info->has_body;
        });
    }
    std::ranges::stable_sort(figures_, {}, [](const Figure& figure) { return figure.at.y; });
}

void Scene::paint_props(Easel& easel) const {
    std::vector<const Site*> sites = easel.scale > 1 ? chart_.sites.within(easel.view) : std::vector<const Site*>{};
    std::erase_if(sites, [&](const Site* site) {
        return (!site->unbuilt && site->prop < (easel.scale < 4 ? Prop::tree : Prop::bench)) ||
               !chart_.level.shows(site->at, site->z, easel.floor);
    });
    std::ranges::stable_sort(sites, {}, [](const Site* site) { return site->at.y; });
    for (const Site* site : sites) {
        if (site->unbuilt || site->prop >= Prop::tree) {
            (site->unbuilt ? paint_building_site : paint_country_prop)(easel, *site);
            continue;
        }
        // Only an indoor place can be hidden by a roof, since an outdoor prop may touch a building's front.
        const Building* roofed = simulation_.place(site->place).indoors ? chart_.building_at(site->at) : nullptr;
        if (roofed == nullptr || lift_of(roofed) >= 0.5F) {
            paint_prop(easel, *site);
        }
    }
    if (easel.scale >= 4) {
        paint_things(easel);
    }
}

/// Draws rings for recent stimuli, and the selected person's field of view and last stimulus.
void Scene::paint_senses(Easel& easel, const Focus& focus) const {
    const float point = 1 / easel.scale;
    for (const Ripple& ripple : focus.ripples) {
        const auto share =
            static_cast<float>(1 - ((ripple.until - simulation_.environment().play_time) / Ripple::lasts));
        easel.over.ring(chart_.from_world(ripple.position), ripple.range * std::sqrt(std::max(share, 0.0F)), 2 * point,
                        white.faded(0.5F * (1 - share)));
    }
    if (figure_of(focus.selected.person) == nullptr || focus.played || simulation_.names(POPULACE_STIMULI).empty()) {
        return;
    }
    const auto senses = simulation_->get_perception(focus.selected.person);
    if (!senses) {
        return;
    }
    std::vector<Vec> outline;
    for (const populace_point corner : tools::items_of<populace_point>(senses->view)) {
        outline.push_back(chart_.from_world(corner));
    }
    for (std::size_t i = 2; i < outline.size(); ++i) {
        easel.over.triangle(outline.front(), outline[i - 1], outline[i], rgb(0xFFE060).faded(0.12F));
    }
    easel.over.outline(outline, point, rgb(0xFFE060).faded(0.5F));
    if (senses->stimulus != nullptr) {
        easel.over.ring(chart_.from_world(senses->position), 6 * point, 2 * point,
                        rgb(senses->reaction >= 0 ? 0xFF7050 : 0xC0C8D0));
    }
}

/// Draws people and trees from back to front.
void Scene::paint_standing(Easel& easel) {
    std::vector<Tree> trees = easel.scale > 1 ? chart_.trees_within(easel.view) : std::vector<Tree>{};
    std::ranges::sort(trees, {}, [](const Tree& tree) { return tree.at.y; });
    for (const Tree& tree : easel.scale > 2.5F && easel.sky.shade.a > 0 ? std::span(trees) : std::span<Tree>{}) {
        easel.scene.disc(tree.at + easel.sky.shadow * (tree.size * 0.7F), tree.size, easel.sky.shade, 0.6F);
    }
    auto tree = trees.begin();
    for (const Figure& figure : figures_) {
        // Trees up to 5 m in front of a person are drawn first, so that their crowns do not hide the person.
        for (; tree != trees.end() && tree->at.y < figure.at.y + 5; ++tree) {
            paint_tree(easel, *tree);
        }
        paint_figure(easel, figure);
    }
    std::for_each(tree, trees.end(), [&easel](const Tree& each) { paint_tree(easel, each); });
}

void Scene::paint_selection(Easel& easel, populace_holder selected) const {
    const float point = 1 / easel.scale;
    const Colour gold = rgb(0xFFE060);
    const populace_route walk = *simulation_->get_walk(selected.person);
    const View<populace_point> points(walk.points);
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Vec to = chart_.from_world(points[i]);
        if (chart_.spans(View<const char*>(walk.areas)[i])) {
            easel.over.line(chart_.from_world(points[i - 1]), to, 2 * point, gold.faded(0.7F));
            easel.over.disc(to, (i + 1 == points.size() ? 5.0F : 1.0F) * point, gold);
        }
    }
    if (const auto at = simulation_->get_position(selected.person); at && chart_.spans(at->area)) {
        const Figure* figure = figure_of(selected.person);
        easel.over.ring(figure != nullptr ? figure->at : chart_.from_world(at->position), std::max(0.6F, 9 * point),
                        2 * point, gold, 0.6F);
    }
    if (const Site* site = selected.place.value != 0 ? chart_.site_of(selected.place) : nullptr) {
        easel.over.ring(site->at, std::max(0.9F, 12 * point), 2 * point, gold);
    }
}

void Scene::paint_overlays(Easel& easel, std::uint32_t layers) const {
    const Box view = chart_.axes.under(easel.view);
    auto def = sized<populace_overlay_def>();
    def.layers = layers;
    def.area = chart_.area.c_str();
    def.low = {view.low.x, view.low.y, 0};
    def.high = {view.high.x, view.high.y, 0};
    for (const populace_stroke& stroke : require(simulation_->get_overlay(def))) {
        const Vec from = chart_.from_world(stroke.from);
        for (const auto& [width, colour] : {std::pair{4.0F, ink.faded(0.55F)}, {2.0F, rgb(stroke.colour >> 8U)}}) {
            if (stroke.radius > 0) {
                easel.over.ring(from, stroke.radius, width / easel.scale, colour);
            } else {
                easel.over.line(from, chart_.from_world(stroke.to), width / easel.scale, colour);
            }
        }
    }
}

Picture Scene::paint(const Camera& camera, const ViewOptions& options, const Focus& focus, float seconds) {
    if (chart_.is_stale(simulation_)) {
        roofs_.clear();
        chart_ = Chart(simulation_, chart_.area, chart_.art);
    }
    Picture picture;
    populace_environment now = simulation_.environment();
    if (chart_.indoors) {
        now.weather = now.season = "";
        now.light = 0.8;
    }
    Easel easel{simulation_,
                chart_,
                Sky(now),
                camera.view().grown(7),
                camera.scale(),
                static_cast<float>(std::fmod(now.play_time, 3600)),
                options.floor,
                {picture.scene, camera},
                {picture.spill, camera},
                {picture.roofs, camera},
                {picture.lights, camera},
                {picture.over, camera},
                {picture.base, camera}};
    picture.ambient = easel.sky.ambient;
    std::vector<const Building*> buildings;
    if (easel.scale > 0.3F || chart_.buildings.items.size() < 20'000) {
        buildings = chart_.buildings.within(easel.view);
        std::ranges::stable_sort(buildings, {}, [](const Building* each) { return each->shape.box.high.y; });
    }
    lift_roofs(easel, buildings, options, focus, seconds);
    gather_figures(easel);

    if (chart_.art) {
        paint_sprites(easel, camera, picture);
    }
    paint_ground(easel);
    paint_streets(easel);
    paint_level(easel);
    for (const Building* building : easel.scale > 1.6F ? std::span(buildings) : std::span<const Building*>{}) {
        paint_shadow(easel, *building);
    }
    for (const Building* building : buildings) {
        paint_building(easel, *building, lift_of(building));
    }
    paint_courtyards(easel);
    paint_fittings(easel);
    paint_props(easel);
    paint_standing(easel);
    if (const bool far = !shows_bodies(camera); std::exchange(was_far_, far) && far) {
        density_.paint(easel, seconds >= 1);
    } else if (far) {
        density_.paint(easel, true);
    }
    std::vector<const Shape*> rooms;
    rooms.reserve(roofs_.size());
    for (const auto& [building, roof] : roofs_) {
        rooms.push_back(&building->shape);
    }
    paint_air(easel, rooms);
    if (options.fog) {
        paint_fog(easel, focus.selected.person);
    }
    paint_overlays(easel, options.overlays);
    paint_senses(easel, focus);
    paint_selection(easel, focus.selected);
    return picture;
}

const Figure* Scene::figure_of(populace_person person) const {
    const auto found = std::ranges::find(figures_, person.value, [](const Figure& each) { return each.person.value; });
    return found == figures_.end() ? nullptr : &*found;
}

populace_holder Scene::pick(Vec point, float scale, int floor) const {
    const auto away = [&](const Figure& figure) {
        return length(nearest_on(point, figure.at, figure.at - Vec{0, 0.8F * height_of(figure, scale)}) - point);
    };
    const auto nearest = std::ranges::min_element(figures_, {}, away);
    if (nearest != figures_.end() && away(*nearest) < std::max(0.45F, 8 / scale)) {
        return {nearest->person, {}};
    }
    return {{}, chart_.place_at(point, 10 / scale, floor)};
}

} // namespace populace::viewer
