// The sections for a scene or a group: its members, its last rule and its tuples.
#include "panels.hpp"
#include "widgets.hpp"

#include <cmath>

namespace populace::inspector {
namespace {

void draw_members(World& world, const populace_scene& scene, populace_holder& clicked) {
    for (const populace_member& member : View<populace_member>(scene.members)) {
        const char* doing = member.rule != nullptr ? member.rule : member.gesture;
        std::string prefix = member.part != nullptr ? words(member.part) : "";
        prefix += doing != nullptr ? ", " + words(doing) : "";
        link(world, prefix + (prefix.empty() ? "" : ": "), {member.person, {}}, clicked);
    }
}

void draw_script(World& world, const populace_scene& scene) {
    const auto now = world.get_environment();
    if (!scene.playing) {
        note("Its rules wait for someone to come near.");
    }
    if (scene.fired != nullptr && now) {
        text("Last rule: " + words(scene.fired) + ", " + std::to_string(std::lround(now->play_time - scene.fired_at)) +
             " s ago");
    }
    if (ImGui::TreeNodeEx("tuples", ImGuiTreeNodeFlags_DefaultOpen, "%zu tuples", scene.tuples.count)) {
        // Draw in reverse, since the tuples that rules added come last and are the most telling.
        const View<const char*> tuples(scene.tuples);
        for (std::size_t i = tuples.size(); i-- > 0;) {
            note(tuples[i]);
        }
        ImGui::TreePop();
    }
}

} // namespace

void draw_company(World& world, populace_holder holder, populace_holder& clicked) {
    if (const auto scene = world.get_scene(holder); scene && section("Scene")) {
        ImGui::PushID("scene");
        draw_members(world, *scene, clicked);
        if (scene->name != nullptr) {
            draw_script(world, *scene);
        }
        ImGui::PopID();
    }
    if (const auto group = world.get_group(holder.person); group && section("Group")) {
        ImGui::PushID("group");
        draw_members(world, *group, clicked);
        ImGui::PopID();
    }
}

} // namespace populace::inspector
