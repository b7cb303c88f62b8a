// Gathers the visible people and buildings, lifts roofs, and paints the layers in order.
#include "viewer/scene.hpp"

#include "common/wrapper.hpp"
#include "viewer/stand_ins.hpp"

namespace populace::viewer {
namespace {

using tools::require;

constexpr std::array<std::uint32_t, 10> clothes{0xC8503C, 0x3C74B4, 0xE0A838, 0x4C9468, 0x8C5CA8,
                                                0xE8E0D0, 0x38A0A8, 0xD8788C, 0x50586C, 0xE07C38};

/// Returns a child's height as a share of an adult's.
float growth_at(int age) { return std::min(0.45F + (0.034F * static_cast<float>(age)), 1.0F); }

/// Returns how far the body is into the pose of its slot, from 0 to 1.
float settled_share(const populace_body& body) {
    switch (body.phase) {
    case POPULACE_ENTERING: return body.phase_progress;
    case POPULACE_USING: return 1;
    case POPULACE_LEAVING: return 1 - body.phase_progress;
    default: return 0;
    }
}

} // namespace

bool shows_bodies(const Camera& camera) { return length(camera.view().size()) < 900; }

Scene::Scene(const tools::Simulation& simulation, const std::string& area, std::shared_ptr<const MapArt> art)
    : simulation_(simulation), chart_(simulation, area, std::move(art)), density_(simulation) {}

Figure Scene::dress(populace_person person) {
    const populace_person_info info = simulation_.person(person);
    const auto [known, fresh] = styles_.try_emplace(info.entry);
    Style& style = known->second;
    if (fresh) {
        style = style_of(simulation_, "people", info.entry);
    }
    Figure figure{person};
    figure.seed = static_cast<std::int64_t>(info.seed >> 16U);
    figure.age = info.age;
    figure.female = info.female;
    figure.clothes = style.colour.value_or(viewer::pick(clothes, chance(figure.seed)));
    // Only the ages of `[households]` are in human years. In a world of generations, adults may be two years old.
    const bool grows = info.age >= 0 && info.age < 16 && require(simulation_->get_household(person)).number >= 0;
    figure.size = grows ? growth_at(info.age) : std::clamp(style.size.value_or(1), 0.3F, 3.0F);
    figure.size *= 0.95F + (0.1F * chance(figure.seed, 1));
    figure.build = style.build;
    figure.skin = style.skin;
    figure.hair = style.hair;
    figure.feature = style.feature;
    figure.dead = info.died_of != nullptr;
    figure.sheltered = info.sheltered;
    return figure;
}

void Scene::gather_figures(const Easel& easel, std::span<const populace_body> bodies) {
    figures_.clear();
    for (const populace_body& body : bodies) {
        const Vec at = chart_.from_world(body.position);
        if (!easel.view.holds(at) || !chart_.shows(body.area, body.position, easel.floor) ||
            chart_.is_underground(body.position)) {
            continue;
        }
        // Hide people under a roof. The door lies on the outline, so a person on the doorstep counts as outside.
        const bool is_indoors = chart_.interior_at(body.position).interior != nullptr;
        const Building* roofed = is_indoors ? nullptr : chart_.building_at(at);
        const bool is_roofed =
            roofed != nullptr && roofs_.lift_of(roofed) < 0.5F && (!roofed->door || length(*roofed->door - at) > 0.6F);
        if (is_indoors ? !roofs_.shows(chart_, body.position) : is_roofed) {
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
        figure.is_indoors = is_indoors;
        figure.pose = body.pose != nullptr ? body.pose : "";
        figure.settled = settled_share(body);
        figure.showers =
            body.phase == POPULACE_USING && body.anchor != nullptr && body.anchor == std::string_view("shower");
    }
    lift_infants();
    // Those who lie are drawn first, since whoever stands beside them is taller.
    std::ranges::stable_sort(figures_, {},
                             [](const Figure& figure) { return figure.at.y - (is_lying(figure) ? 2.0F : 0.0F); });
}

void Scene::lift_infants() {
    for (Figure& infant : figures_) {
        const Figure* minder = infant.animation == "carried"
                                   ? figure_of(require(simulation_->get_household(infant.person)).minder)
                                   : nullptr;
        if (minder != nullptr && !is_lying(*minder)) {
            // The infant is a little nearer, and so is drawn after the minder.
            infant.at = minder->at + Vec{0, 0.01F};
            infant.facing = minder->facing;
            infant.is_carried = true;
        }
    }
}

void Scene::paint_buildings(Easel& easel, std::span<const Building* const> buildings) const {
    for (const Building* building : easel.scale > 1.6F ? buildings : std::span<const Building* const>{}) {
        paint_shadow(easel, *building, roofs_.lift_of(building));
    }
    // These come first, so that they hide no neighbour's floor. An outline of the scenery has its solid part instead.
    for (const Building* building : buildings) {
        const Roofs::Opening* opening = roofs_.opening_of(building);
        for (const Cutaway& floor :
             opening != nullptr && building->door ? std::span(opening->cutaways) : std::span<const Cutaway>{}) {
            paint_back_walls(easel, floor);
        }
    }
    for (const Building* building : buildings) {
        if (const Roofs::Opening* opening = roofs_.opening_of(building)) {
            paint_shell(easel, *building, opening->lift);
            for (const Cutaway& floor : opening->cutaways) {
                paint_cutaway(easel, floor, figures_);
            }
        }
        paint_building(easel, *building, roofs_.lift_of(building));
    }
}

void Scene::paint_props(Easel& easel) const {
    std::vector<const Site*> sites =
        easel.scale > 1 || chart_.cells.is_wide() ? chart_.sites.within(easel.view) : std::vector<const Site*>{};
    std::erase_if(sites, [&](const Site* site) {
        return (!site->unbuilt && site->prop < (easel.scale < 4 ? Prop::tree : Prop::bench)) ||
               !chart_.level.shows(site->at, site->position.z, easel.floor);
    });
    std::ranges::stable_sort(sites, {}, [](const Site* site) { return site->at.y; });
    for (const Site* site : sites) {
        if (site->unbuilt || site->prop >= Prop::tree) {
            (site->unbuilt ? paint_building_site : paint_country_prop)(easel, *site);
            continue;
        }
        // Only an indoor place can be hidden by a roof, since an outdoor prop may touch a building's front.
        const Building* roofed = simulation_.place(site->place).indoors ? chart_.building_at(site->at) : nullptr;
        if (roofed == nullptr || roofs_.lift_of(roofed) >= 0.5F) {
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
    // Indoors, the field of view would be drawn through the walls.
    if (const Figure* own = figure_of(focus.selected.person);
        own == nullptr || own->is_indoors || focus.played || simulation_.names(POPULACE_STIMULI).empty()) {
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

void Scene::renew_chart() {
    roofs_.clear();
    chart_ = Chart(simulation_, chart_.area, chart_.art);
}

Picture Scene::paint(const Camera& camera, const ViewOptions& options, const Focus& focus, float seconds) {
    if (chart_.is_stale(simulation_, camera.scale() > 1 ? std::optional(camera.view().grown(7)) : std::nullopt)) {
        renew_chart();
    }
    Picture picture;
    populace_environment now = simulation_.environment();
    if (options.steady_light) {
        now = in_steady_light(now);
    }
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
    std::vector<populace_body> bodies = simulation_.bodies();
    if (options.stand_ins && shows_bodies(camera)) {
        add_stand_ins(easel, bodies);
    }
    roofs_.update(easel, buildings, bodies,
                  {options.lift_roofs && easel.scale > 14, indoor_reach(camera, simulation_), options.storey,
                   focus.selected, focus.pointer},
                  seconds);
    gather_figures(easel, bodies);
    // Upper floors and roofs lie on top of the neighbours that they reach over, once either is cut away.
    std::ranges::stable_partition(buildings, [this](const Building* each) {
        const Roofs::Opening* opening = roofs_.opening_of(each);
        const auto is_under = [each](const auto& open) { return each->shape.holds(open.first->shape.box.middle()); };
        return !each->overhangs ||
               (opening != nullptr ? opening->floor == 0 : std::ranges::none_of(roofs_.all(), is_under));
    });

    if (chart_.art) {
        paint_sprites(easel, camera, picture);
    }
    paint_ground(easel);
    paint_streets(easel);
    paint_level(easel);
    paint_buildings(easel, buildings);
    paint_courtyards(easel, roofs_.all().empty());
    paint_fittings(easel);
    paint_props(easel);
    paint_standing(easel);
    paint_fires(easel);
    if (const bool far = !shows_bodies(camera); std::exchange(was_far_, far) && far) {
        density_.paint(easel, seconds >= 1);
    } else if (far) {
        density_.paint(easel, true);
    }
    std::vector<const Shape*> rooms;
    rooms.reserve(roofs_.all().size());
    for (const auto& [building, opening] : roofs_.all()) {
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
