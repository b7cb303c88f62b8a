// Text over the picture: speech bubbles, names and the map's credit.
#include "common/wrapper.hpp"
#include "inspector/reading.hpp"
#include "viewer/imgui_versions.hpp"
#include "viewer/phrases.hpp"
#include "viewer/viewer.hpp"

namespace populace::viewer {
namespace {

constexpr std::size_t most_captions = 45;
constexpr std::size_t most_lines_shown = 6;

/// Draws labels on the picture, skipping any that would overlap an earlier one.
class Captions {
public:
    /// Draws the text centred above the point. A bubble rises a little if something is in its way.
    void write(Vec at, const std::string& text, bool bubble) {
        ImFont* font = ImGui::GetIO().Fonts->Fonts[bubble ? 0 : 1];
        const float height = height_of(*font);
        const ImVec2 size = font->CalcTextSizeA(height, FLT_MAX, 240, text.c_str());
        Vec low{std::round(at.x - (size.x / 2)), std::round(at.y - size.y - (bubble ? 10.0F : 0.0F))};
        const auto box_at = [&] { return Box{low, low + Vec{size.x, size.y}}.grown(bubble ? 4 : 2); };
        const auto is_taken = [&] {
            return std::ranges::any_of(taken_, [&](const Box& each) { return each.meets(box_at()); });
        };
        for (int rises = 0; bubble && text.size() > 1 && rises < 8 && is_taken(); ++rises) {
            low.y -= 7;
        }
        if (taken_.size() >= most_captions || is_taken()) {
            return;
        }
        const Box box = box_at();
        taken_.push_back(box.grown(bubble ? 0 : 5));
        ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
        const ImU32 paper = bubble ? IM_COL32(252, 250, 242, 255) : IM_COL32(20, 24, 30, 130);
        canvas.AddRectFilled({box.low.x - 2, box.low.y + 1}, {box.high.x + 2, box.high.y}, paper, 5);
        if (bubble) {
            canvas.AddTriangleFilled({at.x - 4, box.high.y - 1}, {at.x + 4, box.high.y - 1}, {at.x, at.y}, paper);
        }
        canvas.AddText(font, height, {low.x, low.y}, bubble ? IM_COL32(30, 32, 40, 255) : IM_COL32(250, 248, 240, 255),
                       text.c_str(), nullptr, 240);
    }

    void keep_clear(const Box& box) { taken_.push_back(box); }

private:
    std::vector<Box> taken_;
};

Vec point_above(const Camera& camera, const Figure& figure) {
    return camera.to_screen(figure.at - Vec{0, 1.08F * height_of(figure, camera.scale())});
}

/// Draws the bubbles that are nearest to the middle of the screen, where the player is.
void draw_bubbles(const Viewer& viewer, Captions& captions) {
    std::vector<std::pair<const Bubble*, const Figure*>> shown;
    for (const Bubble& bubble : viewer.session.bubbles) {
        const Figure* figure = viewer.scene().figure_of(bubble.person);
        if (figure != nullptr && viewer.camera.view().holds(figure->at)) {
            shown.emplace_back(&bubble, figure);
        }
    }
    std::ranges::stable_sort(shown, {}, [&viewer](const auto& each) {
        return std::pair(each.first->kind, length(each.second->at - viewer.camera.centre()));
    });
    std::size_t lines = 0;
    for (const auto& [bubble, figure] : shown) {
        if (bubble->kind == Bubble::Kind::mark || ++lines <= most_lines_shown) {
            captions.write(point_above(viewer.camera, *figure), bubble->text, bubble->kind != Bubble::Kind::caption);
        }
    }
}

/// Names each village with its head count, at any zoom.
void name_villages(const Viewer& viewer, Captions& captions) {
    const tools::Simulation& simulation = viewer.session.simulation;
    const std::vector<populace_village> villages = tools::require(simulation->get_villages());
    for (const populace_village& village : villages) {
        const Site* site = viewer.scene().chart().site_of(village.place);
        if (site != nullptr && viewer.camera.view().holds(site->label)) {
            const std::string people = village.people > 0 ? std::to_string(village.people) : "deserted";
            // From afar the name stands clear of the village, which it would otherwise hide.
            const Vec above = viewer.camera.scale() < 2 ? Vec{0, -70} : eaves;
            captions.write(viewer.camera.to_screen(site->label + above) - Vec{0, 4},
                           capitalised(title_of(simulation, {{}, village.place})) + " \u00b7 " + people, false);
        }
    }
}

void name_places(const Viewer& viewer, Captions& captions) {
    const Camera& camera = viewer.camera;
    const Chart& chart = viewer.scene().chart();
    const bool few = chart.sites.items.size() < 100;
    if (camera.scale() < (few ? 2.0F : 12.0F)) {
        return;
    }
    std::vector<const Site*> sites = chart.sites.within(camera.view());
    std::ranges::stable_partition(sites, [](const Site* site) { return site->notable; });
    for (const Site* site : sites) {
        const populace_place_info info = viewer.session.simulation.place(site->place);
        const bool numbered = std::string_view(info.key).find_first_of("0123456789") != std::string_view::npos;
        const bool titled = std::string_view(info.name) != info.key;
        if ((site->notable || (titled && camera.scale() > 12)) &&
            chart.level.shows(site->at, site->position.z, viewer.options.floor)) {
            captions.write(camera.to_screen(site->label + eaves) + Vec{0, camera.scale() < 12 ? 2.0F : -4.0F},
                           titled ? info.name : inspector::words(numbered ? info.kind : info.key), false);
        }
    }
}

/// Says which floor is shown in each building that is cut away above its ground floor.
void name_floors(const Viewer& viewer, Captions& captions) {
    for (const Building* building : viewer.scene().chart().buildings.within(viewer.camera.view())) {
        const Roofs::Opening* opening = viewer.scene().roofs().opening_of(building);
        if (opening != nullptr && opening->floor > 0 && !opening->cutaways.empty()) {
            captions.write(viewer.camera.to_screen(opening->cutaways.front().stairs.centre) + Vec{0, 8},
                           "floor " + std::to_string(opening->floor), false);
        }
    }
}

} // namespace

void draw_captions(const Viewer& viewer) {
    const Camera& camera = viewer.camera;
    const Scene& scene = viewer.scene();
    const auto above = [&camera](const Figure& figure) { return point_above(camera, figure); };
    Captions captions;
    if (const Figure* own = scene.figure_of(viewer.player.person())) {
        captions.keep_clear({above(*own) - Vec{6, 0}, camera.to_screen(own->at) + Vec{6, 0}});
    }
    draw_bubbles(viewer, captions);
    if (const Figure* figure = scene.figure_of(viewer.session.inspector.selected().person)) {
        World& world = *viewer.session.simulation;
        std::string label = title_of(viewer.session.simulation, {figure->person, {}});
        // With the panels hidden, nothing else says what they are doing.
        if (const auto info = world.get_person(figure->person); info && info->activity >= 0 && !viewer.panels) {
            label += ": " + inspector::name_in(world, POPULACE_ACTIVITIES, info->activity);
        }
        if (figure->person.value != viewer.player.person().value) {
            captions.write(above(*figure) - Vec{0, 3}, label, false);
        }
        captions.keep_clear({above(*figure) - Vec{10, 0}, camera.to_screen(figure->at) + Vec{10, 0}});
    }
    if (viewer.options.names) {
        name_villages(viewer, captions);
        name_places(viewer, captions);
        name_floors(viewer, captions);
    }
    // A map's licence asks for its credit even with the panels hidden.
    if (const char* credit = viewer.session.simulation.info().credit; *credit != 0) {
        const ImVec2 size = ImGui::CalcTextSize(credit);
        const ImVec2 low{camera.size.x - size.x - 4, camera.size.y - size.y - (viewer.panels ? 46.0F : 2.0F)};
        ImGui::GetBackgroundDrawList()->AddRectFilled({low.x - 4, low.y}, {camera.size.x, low.y + size.y + 2},
                                                      IM_COL32(20, 24, 30, 150));
        ImGui::GetBackgroundDrawList()->AddText(low, IM_COL32(236, 234, 226, 255), credit);
    }
}

} // namespace populace::viewer
