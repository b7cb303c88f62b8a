// The "Why" section of a person's panel: each option with its score and votes, their failures and their rules.
#include "panels.hpp"
#include "widgets.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace populace::inspector {
namespace {

void draw_clauses(const populace_array& clauses) {
    ImGui::Indent();
    for (const populace_clause& clause : View<populace_clause>(clauses)) {
        note((clause.about != nullptr ? std::string("for ") + clause.about + ", " : "") + clause.text +
             (clause.holds ? ": true" : ": false") +
             (clause.values != nullptr ? std::string(" (") + clause.values + ")" : ""));
    }
    ImGui::Unindent();
}

void draw_failures(World& world, populace_person person) {
    const auto failures = world.get_failures(person);
    if (!failures || failures->empty() || !ImGui::TreeNode("failures", "%zu went wrong lately", failures->size())) {
        return;
    }
    for (const populace_failure& failure : *failures) {
        const auto place = world.get_place(failure.place);
        const std::string stage = ", stage " + std::to_string(failure.stage_number) + " (" + failure.stage +
                                  (place ? std::string(", ") + place->key : "") + "): ";
        text(clock_text(failure.time) + "  " + name_in(world, POPULACE_ACTIVITIES, failure.activity) +
             (failure.stage_number > 0 ? stage : ", missed: ") + failure.reason +
             (failure.count > 1 ? "; " + std::to_string(failure.count) + " times" : ""));
        draw_clauses(failure.clauses);
    }
    ImGui::TreePop();
}

void draw_rules(World& world, const char* title, populace_holder holder) {
    const auto rules = world.explain_rules(nullptr, holder);
    if (!rules || rules->empty() || !ImGui::TreeNode(title)) {
        return;
    }
    for (const populace_rule_info& rule : *rules) {
        text(std::string(rule.name) + ": " + rule.reason);
        draw_clauses(rule.clauses);
    }
    ImGui::TreePop();
}

void draw_day_plans(World& world, populace_person person) {
    const auto plans = world.explain_day_plans(person);
    if (!plans || plans->empty() || !ImGui::TreeNodeEx("Their day plans", ImGuiTreeNodeFlags_DefaultOpen)) {
        return;
    }
    for (const populace_day_plan_info& plan : *plans) {
        (plan.chosen ? text : note)(std::string(plan.name) + ": " + plan.reason);
        draw_clauses(plan.clauses);
    }
    ImGui::TreePop();
}

void draw_calls(World& world, populace_person person) {
    const auto calls = world.explain_calls(person);
    if (!calls || calls->empty() || !ImGui::TreeNode("Calls on them")) {
        return;
    }
    for (const populace_call_info& call : *calls) {
        text(name_in(world, POPULACE_ACTIVITIES, call.activity) + ", from " + call.source + ": " + call.reason);
        draw_clauses(call.clauses);
    }
    ImGui::TreePop();
}

void draw_option(World& world, const populace_explanation& why, const populace_option& option, bool chosen) {
    const double share = why.chosen >= 0 ? option.chance : std::max(option.share, 0.0);
    bar(0, static_cast<float>(share), chosen ? good : plain,
        (chosen ? "> " : "") + name_in(world, POPULACE_ACTIVITIES, option.activity),
        signed_text(option.total) + "   " + std::to_string(std::lround(share * 100)) + "%");
    const View<const char*> voters(why.voters);
    std::vector<std::string> votes;
    for (std::size_t i = 0; i < voters.size(); ++i) {
        if (std::abs(option.votes[i]) >= 0.005) {
            votes.push_back(words(voters[i]) + " " + signed_text(option.votes[i]));
        }
    }
    notes(votes);
}

void draw_options(World& world, const populace_explanation& why) {
    const View<populace_option> options(why.options);
    std::vector<std::size_t> allowed;
    for (std::size_t i = 0; i < options.size(); ++i) {
        if (options[i].ruled_out == nullptr) {
            allowed.push_back(i);
        }
    }
    std::stable_sort(allowed.begin(), allowed.end(),
                     [&options](std::size_t a, std::size_t b) { return options[a].total > options[b].total; });
    // What a call or an interrupt starts is the only option, and no chooser has weighed it.
    if (options.size() == 1 && why.chosen == 0 && options[0].total == 0) {
        return;
    }
    for (const std::size_t i : allowed) {
        draw_option(world, why, options[i], static_cast<std::int32_t>(i) == why.chosen);
    }
    if (allowed.size() < options.size() &&
        ImGui::TreeNode("ruled out", "%zu ruled out", options.size() - allowed.size())) {
        for (const populace_option& option : options) {
            if (option.ruled_out != nullptr) {
                text(name_in(world, POPULACE_ACTIVITIES, option.activity) + ": " + option.ruled_out);
                draw_clauses(option.clauses);
            }
        }
        ImGui::TreePop();
    }
}

} // namespace

void draw_reasons(World& world, populace_person person) {
    const View<populace_frame> stack = *world.get_stack(person);
    for (auto depth = static_cast<std::uint32_t>(std::max<std::size_t>(stack.size(), 1)); depth-- > 0;) {
        auto why = world.explain(person, depth);
        if (why && why->cause == POPULACE_UNRECORDED) {
            note("Their last choice was not recorded. The next will show here.");
            if (depth + 1 < stack.size()) {
                continue;
            }
            why = world.get_options(person);
        }
        if (!why) {
            continue;
        }
        const bool paused = depth + 1 < stack.size();
        ImGui::PushID(static_cast<int>(depth));
        text((paused ? "Paused, " + name_in(world, POPULACE_ACTIVITIES, stack[depth].activity) + ", from " : "") +
             clock_text(why->time) + "  " + why->reason);
        draw_options(world, *why);
        ImGui::PopID();
    }
    draw_day_plans(world, person);
    draw_calls(world, person);
    draw_failures(world, person);
    draw_rules(world, "Their rules", {person, {}});
    draw_rules(world, "The world's rules", {});
}

} // namespace populace::inspector
