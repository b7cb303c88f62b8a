// The panel for a selected person: identity, activity stack, timeline and needs.
#include "panels.hpp"
#include "widgets.hpp"

#include <cmath>

namespace populace::inspector {
namespace {

void draw_identity(World& world, const populace_person_info& info, populace_holder& clicked) {
    text(info.name);
    std::string line = name_in(world, POPULACE_ROLES, info.role);
    line += info.age >= 0 ? ", " + std::to_string(info.age) : "";
    for (const char* trait : View<const char*>(info.traits)) {
        line += ", " + words(trait);
    }
    line += info.extra ? ", an extra" : "";
    line += std::string(info.key) != info.name ? " (" + std::string(info.key) + ")" : "";
    ImGui::SameLine();
    note(line);
    if (info.faction >= 0) {
        text("Faction: " + name_in(world, POPULACE_FACTIONS, info.faction));
    }
    if (info.wanted || info.jailed) {
        ImGui::PushStyleColor(ImGuiCol_Text, IM_COL32(255, 140, 120, 255));
        text(info.jailed ? "In jail" : "Wanted");
        ImGui::PopStyleColor();
    }
    link(world, "Lives at ", {{}, info.home}, clicked);
    link(world, "Works at ", {{}, info.work}, clicked);
}

void draw_household(World& world, populace_person person, populace_holder& clicked) {
    constexpr std::size_t most_listed = 12;
    const auto household = world.get_household(person);
    if (!household) {
        return;
    }
    const View<populace_person> view(household->members);
    const std::vector<populace_person> members(view.begin(), view.end());
    link(world, "Looked after by ", {household->minder, {}}, clicked);
    link(world, "A guest of ", {household->host, {}}, clicked);
    if (members.size() < 2 || members.size() > most_listed || !section("Household")) {
        return;
    }
    for (const populace_person member : members) {
        if (const auto info = world.get_person(member); info && member.value != person.value) {
            const std::string age = info->age >= 0 ? std::to_string(info->age) + ", " : "";
            link(world, age + name_in(world, POPULACE_ACTIVITIES, info->activity, "no activity") + ": ", {member, {}},
                 clicked);
        }
    }
}

void draw_place_in_queue(World& world, populace_person person, populace_place place) {
    std::size_t position = 0;
    const View<populace_person> queue = *world.get_queue(place);
    for (const populace_person each : queue) {
        if (++position; each.value == person.value) {
            text("Number " + std::to_string(position) + " in a queue of " + std::to_string(queue.size()));
        }
    }
}

void draw_stack(World& world, populace_person person, const populace_person_info& info, populace_holder& clicked) {
    const View<populace_frame> stack = *world.get_stack(person);
    if (stack.empty()) {
        const std::string dead = info.buried ? "Dead and buried: " : "Dead: ";
        const char* idle = info.away ? "Away until their next visit" : "No activity";
        text(info.died_of != nullptr ? dead + words(info.died_of) : idle);
    }
    for (std::size_t depth = stack.size(); depth-- > 0;) {
        const populace_frame& frame = stack[depth];
        const std::string activity = name_in(world, POPULACE_ACTIVITIES, frame.activity);
        std::string line = activity;
        line += words(frame.stage_name) != activity ? ": " + words(frame.stage_name) : "";
        line += frame.held != nullptr ? ", holding " + words(frame.held) : "";
        const std::string until = frame.ends < UINT32_MAX ? "until " + clock_text(frame.ends) : "";
        bar(0, static_cast<float>(frame.progress), colour_of(activity), line,
            depth + 1 < stack.size() ? "paused" : until);
    }
    const auto walk = world.get_walk(person);
    link(world, walk ? std::to_string(std::lround(walk->length)) + " m to walk to " : "At ", {{}, info.place}, clicked);
    draw_place_in_queue(world, person, info.place);
}

void draw_needs(World& world, populace_person person) {
    const View<populace_influence> influences = *world.get_influences(person);
    std::int32_t index = 0;
    for (const populace_need& need : *world.get_needs(person)) {
        bar(0.5F, static_cast<float>(need.level + 1) / 2, need.level < 0 ? bad : good,
            name_in(world, POPULACE_NEEDS, index) + " " + signed_text(need.level), signed_text(need.rate) + " an hour");
        std::vector<std::string> sources;
        for (const populace_influence& influence : influences) {
            if (influence.need == index && std::abs(influence.rate) >= 0.005) {
                sources.push_back(words(influence.source) + " " + signed_text(influence.rate));
            }
        }
        notes(sources);
        ++index;
    }
}

std::string stretch_text(World& world, const History::Stretch& stretch) {
    const std::string place = name_of(world, {{}, stretch.place});
    const char* joint = stretch.walking ? ", walking to " : " at ";
    return clock_text(stretch.from) + " " + (stretch.activity.empty() ? "no activity" : stretch.activity) +
           (place.empty() ? "" : joint + place);
}

/// Draws the stretches since midnight as rows, and returns the one that was clicked, or null.
const History::Stretch* draw_day_list(World& world, const std::deque<History::Stretch>& day, double midnight,
                                      bool is_clickable) {
    const History::Stretch* clicked = nullptr;
    for (std::size_t i = 0; i < day.size(); ++i) {
        if (i + 1 < day.size() && day[i + 1].from <= midnight) {
            continue;
        }
        if (!is_clickable) {
            text(stretch_text(world, day[i]));
        } else if (choice(stretch_text(world, day[i]), i)) {
            clicked = &day[i];
        }
    }
    return clicked;
}

/// Draws the day as a strip and as a list, and returns the stretch that was clicked, or null.
const History::Stretch* draw_day(World& world, const std::deque<History::Stretch>& day, bool is_clickable) {
    const double now = time_of(world);
    const DayStrip strip(now);
    const History::Stretch* hovered = nullptr;
    for (std::size_t i = 0; i < day.size(); ++i) {
        const ImU32 colour = colour_of_activity(day[i].activity);
        if (strip.fill(day[i].from, i + 1 < day.size() ? day[i + 1].from : now, colour, day[i].walking ? 0.4F : 1)) {
            hovered = &day[i];
        }
    }
    const History::Stretch* clicked = strip.finish() && is_clickable ? hovered : nullptr;
    if (hovered != nullptr && ImGui::IsItemHovered()) {
        ImGui::SetTooltip("%s%s", stretch_text(world, *hovered).c_str(),
                          is_clickable ? "\nClick to go back and see why" : "");
    }
    if (ImGui::TreeNode("As a list")) {
        if (const History::Stretch* row = draw_day_list(world, day, strip.midnight(), is_clickable)) {
            clicked = row;
        }
        ImGui::TreePop();
    }
    return clicked;
}

/// Draws the person's day and, just under it, the reasons, so that a click on the day shows them.
void draw_day_and_reasons(World& world, populace_person person, const History& history, const Past& past) {
    const float top = ImGui::GetCursorPosY();
    if (const auto* day = history.day_of(person); day != nullptr && section("Today")) {
        if (const History::Stretch* clicked = draw_day(world, *day, static_cast<bool>(past.go_to))) {
            past.go_to(end_of_second(clicked->chosen.value_or(clicked->from)));
            ImGui::SetNextItemOpen(true);
            if (top > ImGui::GetWindowHeight() * 0.6F) {
                ImGui::SetScrollY(top - (ImGui::GetWindowHeight() * 0.3F));
            }
        }
    }
    if (!section("Why")) {
        return;
    }
    if (past.witness != nullptr) {
        BorrowedWorld witness(past.witness);
        draw_reasons(witness, person);
    } else {
        draw_reasons(world, person);
    }
}

} // namespace

populace_holder draw_person(World& world, populace_person person, const History& history, const Past& past) {
    populace_holder clicked{};
    const auto info = world.get_person(person);
    if (!info) {
        note("They have gone.");
        return clicked;
    }
    draw_identity(world, *info, clicked);
    draw_belongings(world, {person, {}});
    if (section("Doing")) {
        draw_stack(world, person, *info, clicked);
    }
    if (const std::string line = history.last_line_of(person); !line.empty() && section("Last said")) {
        text(line);
    }
    if (const auto last = world.get_perception(person); last && last->stimulus != nullptr && section("Last stimulus")) {
        const std::string source = name_of(world, {last->source, {}});
        text(clock_text(last->time) + "  " + words(last->stimulus) + (source.empty() ? "" : " from " + source));
        note(last->reason);
    }
    draw_company(world, {person, {}}, clicked);
    draw_household(world, person, clicked);
    draw_day_and_reasons(world, person, history, past);
    if (section("Needs")) {
        draw_needs(world, person);
    }
    draw_life(world, person, clicked);
    return clicked;
}

} // namespace populace::inspector
