// The sections of a person's panel for goals, skills, relations, family and traits.
#include "panels.hpp"
#include "widgets.hpp"

#include <algorithm>
#include <cmath>

namespace populace::inspector {
namespace {

std::string rounded(double number) { return std::to_string(std::lround(number)); }

/// Returns the person's variables whose names begin with `prefix`, with the prefix removed.
std::vector<std::pair<std::string, populace_var>> vars_under(World& world, populace_person person,
                                                             const std::string& prefix) {
    std::vector<std::pair<std::string, populace_var>> found;
    for (const std::string name : *world.get_names(POPULACE_VARS)) {
        const auto var = world.get_var({person, {}}, name.c_str());
        if (var && name.compare(0, prefix.size(), prefix) == 0) {
            found.emplace_back(words(name.substr(prefix.size())), *var);
        }
    }
    return found;
}

void draw_levels(World& world, populace_person person, const char* title, const std::string& prefix) {
    const auto levels = vars_under(world, person, prefix);
    if (!levels.empty() && section(title)) {
        for (const auto& [name, var] : levels) {
            bar(0, static_cast<float>(var.number / 100), plain, name, rounded(var.number));
        }
    }
}

void draw_goals(World& world, populace_person person) {
    std::vector<std::string> held;
    std::vector<std::string> reached;
    for (const auto& [name, var] : vars_under(world, person, "goals.")) {
        if (const std::string status = var.word != nullptr ? var.word : "none"; status != "none") {
            (status == "held" ? held : reached).push_back(status == "held" ? name : name + " (reached)");
        }
    }
    if (held.size() + reached.size() > 0 && section("Goals")) {
        std::for_each(held.begin(), held.end(), text);
        std::for_each(reached.begin(), reached.end(), note);
    }
}

/// Draws ancestors up to `depth` generations back. A removed parent still has a name, but no known parents.
void draw_parents(World& world, const populace_life& life, int depth, populace_holder& clicked) {
    struct Parent {
        const char* word;
        populace_person id;
        std::string name;
    };
    for (const Parent& parent : {Parent{"Mother ", life.mother, life.mother_name != nullptr ? life.mother_name : ""},
                                 Parent{"Father ", life.father, life.father_name != nullptr ? life.father_name : ""}}) {
        const auto theirs = world.get_life(parent.id);
        if (theirs) {
            link(world, parent.word, {parent.id, {}}, clicked);
        } else if (parent.id.value != 0) {
            note(parent.word + parent.name + " (gone)");
        }
        if (theirs && depth > 1) {
            ImGui::Indent();
            draw_parents(world, *theirs, depth - 1, clicked);
            ImGui::Unindent();
        }
    }
}

void draw_children(World& world, populace_person person, int depth, populace_holder& clicked) {
    const auto life = world.get_life(person);
    const View<populace_person> listed = life ? View<populace_person>(life->children) : View<populace_person>();
    // Copy the list, because get_life for a child overwrites it.
    for (const populace_person child : std::vector<populace_person>(listed.begin(), listed.end())) {
        link(world, "Child ", {child, {}}, clicked);
        if (depth > 1) {
            ImGui::Indent();
            draw_children(world, child, depth - 1, clicked);
            ImGui::Unindent();
        }
    }
}

void draw_relations(World& world, const populace_life& life) {
    for (const bool own_circle : {true, false}) {
        const char* heading = own_circle ? "Their circle" : "Others";
        for (const populace_tie& tie : View<populace_tie>(life.ties)) {
            if ((tie.circle == life.circle && tie.circle >= 0) != own_circle) {
                continue;
            }
            if (heading != nullptr) {
                note(heading);
                heading = nullptr;
            }
            bar(0.5F, (tie.opinion + 100) / 200, tie.opinion < 0 ? bad : good,
                name_of(world, {tie.person, {}}) + (tie.kin ? ", kin" : ""),
                rounded(tie.opinion) + ", and back " + rounded(tie.regard));
        }
    }
    for (const populace_news& heard : View<populace_news>(life.news)) {
        text(words(heard.stimulus) + " by " + name_of(world, {heard.culprit, {}}) +
             (heard.teller.value != 0 ? ", told by " + name_of(world, {heard.teller, {}}) : ", at first hand"));
    }
}

} // namespace

void draw_life(World& world, populace_person person, populace_holder& clicked) {
    const auto life = world.get_life(person);
    if (!life) {
        return;
    }
    link(world, "Of the village ", {{}, life->village}, clicked);
    draw_goals(world, person);
    draw_levels(world, person, "Skills", "skills.");
    if (life->ties.count > 0 && section("Relations")) {
        draw_relations(world, *life);
    }
    if ((life->generation > 0 || life->born < 0 || life->spouse.value != 0) && section("Family")) {
        note("Aged " + rounded(std::floor(life->age)) + ", of generation " + std::to_string(life->generation));
        if (life->surname != nullptr) {
            note(std::string("Surname ") + life->surname);
        }
        draw_parents(world, *life, 2, clicked);
        link(world, "Married to ", {life->spouse, {}}, clicked);
        draw_children(world, person, 2, clicked);
    }
    draw_levels(world, person, "Traits", "traits.");
}

} // namespace populace::inspector
