// The `why` command, which explains what one person is doing at a given time, or how a rule stands, as text or JSON.
#include "cli/arguments.hpp"
#include "cli/json.hpp"
#include "cli/life_story.hpp"
#include "cli/whereabouts.hpp"
#include "cli/why_causes.hpp"
#include "common/failure.hpp"
#include "common/watching.hpp"
#include "common/wording.hpp"
#include "common/wrapper.hpp"

#include <fmt/core.h>

namespace populace::tools {
namespace {

std::string doing_text(const Simulation& simulation, populace_person person) {
    const populace_person_info info = simulation.person(person);
    const std::vector<populace_frame> stack = simulation.stack(person);
    const std::string where =
        info.place.value == 0 ? "a spot between places" : place_text(simulation, info.place, person);
    if (info.away) {
        return "nothing: they are away, and will come in by " + where;
    }
    if (stack.empty()) {
        return fmt::format("nothing, {} {}", info.walking ? "walking to" : "at", where);
    }
    const populace_frame& top = stack.back();
    const std::string_view activity = simulation.name(POPULACE_ACTIVITIES, top.activity);
    if (info.walking) {
        return fmt::format("{}: walking to {}, due at {}", activity, where, clock_text(top.ends));
    }
    return fmt::format("{}{} at {}{}", activity, activity == top.stage_name ? "" : fmt::format(" ({})", top.stage_name),
                       where, top.ends < UINT32_MAX ? fmt::format(", due to end by {}", clock_text(top.ends)) : "");
}

void print_needs(const Simulation& simulation, populace_person person) {
    const std::vector<populace_need> needs = simulation.needs(person);
    const std::vector<populace_influence> influences = influences_on(simulation, person);
    if (!needs.empty()) {
        fmt::print("\n{:<16} {:>6} {:>8}  what acts on it\n", "Needs", "level", "an hour");
    }
    for (std::int32_t i = 0; i < std::ssize(needs); ++i) {
        std::string sources;
        for (const populace_influence& influence : influences) {
            if (influence.need == i) {
                sources += fmt::format("{}{} {:+.3f}", sources.empty() ? "  " : ", ", influence.source, influence.rate);
            }
        }
        const populace_need& need = needs[static_cast<std::size_t>(i)];
        fmt::print("  {:<14} {:>+6.2f} {:>+8.3f}{}\n", simulation.name(POPULACE_NEEDS, i), need.level, need.rate,
                   sources);
    }
}

Json items_json(const Simulation& simulation, populace_holder holder) {
    Json items = Json::object();
    std::int32_t index = 0;
    for (const std::int32_t count : simulation.items(holder)) {
        if (const char* name = simulation.name(POPULACE_ITEMS, index++); count > 0) {
            items[name] = count;
        }
    }
    return items;
}

Json vars_json(const Simulation& simulation, populace_holder holder) {
    Json vars = Json::object();
    for (const char* name : simulation.names(POPULACE_VARS)) {
        if (const std::optional<populace_var> var = simulation.var(holder, name)) {
            vars[name] = var_json(*var);
        }
    }
    return vars;
}

/// Prints the goods and variables of the person, of their home, workplace and current place, and of the world.
void print_belongings(const Simulation& simulation, populace_person person) {
    const char* gap = "\n";
    const auto print = [&](const std::string& title, populace_holder holder) {
        const bool holds = holder.person.value != 0 || holder.place.value != 0;
        std::string line;
        for (const Json& values :
             {holds ? items_json(simulation, holder) : Json::object(), vars_json(simulation, holder)}) {
            for (const auto& [name, value] : values.items()) {
                line += fmt::format("{}{} {}", line.empty() ? "" : ", ", name, json_text(value));
            }
        }
        if (!line.empty()) {
            fmt::print("{}{}: {}\n", std::exchange(gap, ""), title, line);
        }
    };
    const populace_person_info info = simulation.person(person);
    print("They have", {person, {}});
    std::vector<std::uint64_t> shown{0};
    for (const populace_place place : {info.home, info.work, info.place}) {
        if (std::ranges::count(shown, place.value) == 0) {
            print("At " + place_text(simulation, place, person), {{}, place});
            shown.push_back(place.value);
        }
    }
    print("The world", {});
}

Json or_null(const char* text) { return text == nullptr ? Json() : Json(text); }

/// Returns null if the person is in no scene or group.
Json scene_json(const Simulation& simulation, const Result<populace_scene>& scene) {
    if (!scene) {
        return {};
    }
    Json members = Json::array();
    for (const populace_member& member : items_of<populace_member>(scene->members)) {
        members.push_back({{"key", holder_key(simulation, {member.person, {}})},
                           {"part", or_null(member.part)},
                           {"rule", or_null(member.rule)}});
    }
    return {{"name", or_null(scene->name)},
            {"members", members},
            {"tuples", items_of<const char*>(scene->tuples)},
            {"fired", or_null(scene->fired)}};
}

void print_company(const Simulation& simulation, const char* title, const Result<populace_scene>& scene) {
    if (!scene) {
        return;
    }
    fmt::print("\n{}{}{}\n", title, scene->name != nullptr ? fmt::format(" {}", scene->name) : "",
               scene->playing ? "" : " (its rules wait for someone to see it)");
    for (const populace_member& member : items_of<populace_member>(scene->members)) {
        fmt::print("  {}{}{}\n", holder_name(simulation, {member.person, {}}),
                   member.part != nullptr ? fmt::format(", {}", member.part) : "",
                   member.rule != nullptr ? fmt::format(": {}", member.rule) : "");
    }
}

void print_perception(const Simulation& simulation, populace_person person) {
    const auto last = require(simulation->get_perception(person));
    if (last.stimulus != nullptr) {
        fmt::print("\nThe last stimulus: {}{} at {:.1f},{:.1f}, {}\n  {}\n", last.stimulus,
                   last.source.value != 0 ? " from " + holder_name(simulation, {last.source, {}}) : "", last.position.x,
                   last.position.y, moment_text(last.time), last.reason);
        print_clauses(last.clauses, 4);
    }
}

Json perception_json(const Simulation& simulation, populace_person person) {
    const auto last = require(simulation->get_perception(person));
    return last.stimulus == nullptr ? Json()
                                    : Json{{"kind", last.stimulus},
                                           {"time", last.time},
                                           {"reacted", last.reaction >= 0},
                                           {"reason", last.reason},
                                           {"clauses", clauses_json(last.clauses)}};
}

void print_votes(const Simulation& simulation, populace_person person, const populace_explanation& why,
                 std::size_t width) {
    const std::vector<const char*> voters = items_of<const char*>(why.voters);
    const std::vector<populace_option> options = items_of<populace_option>(why.options);
    const auto column_width = [&voters](std::size_t voter) {
        return std::max<std::size_t>(std::strlen(voters[voter]), 6);
    };
    fmt::print("    {:<{}} {:>7} {:>7} {:>7} ", "", width, "chance", "share", "total");
    for (std::size_t voter = 0; voter < voters.size(); ++voter) {
        fmt::print(" {:>{}}", voters[voter], column_width(voter));
    }
    fmt::print("\n");
    for (std::size_t i = 0; i < options.size(); ++i) {
        const populace_option& option = options[i];
        if (option.ruled_out != nullptr) {
            continue;
        }
        fmt::print("  {} {:<{}} {:>6.1f}% {:>+6.1f}% {:>+7.2f} ", std::cmp_equal(i, why.chosen) ? '>' : ' ',
                   simulation.name(POPULACE_ACTIVITIES, option.activity), width, option.chance * 100,
                   option.share * 100, option.total);
        for (std::size_t voter = 0; voter < voters.size(); ++voter) {
            const float vote = option.votes[voter];
            fmt::print(" {:>{}}", vote == 0 ? "." : fmt::format("{:+.2f}", vote), column_width(voter));
        }
        fmt::print("{}\n",
                   option.place.value == 0
                       ? ""
                       : fmt::format("  {}, {:.0f} m", place_text(simulation, option.place, person), option.distance));
    }
}

void print_decision(const Simulation& simulation, populace_person person, std::size_t frame, const std::string& title) {
    const populace_explanation why = simulation.explain(person, frame);
    if (why.cause == POPULACE_UNRECORDED) {
        fmt::print(
            "\n{}\n  They have made no choice since this run began; ask about a later time, or leave out --load.\n",
            title);
        return;
    }
    const bool voted = why.cause == POPULACE_DRAWN || why.cause == POPULACE_LEAST_BAD || why.cause == POPULACE_PLANNED;
    fmt::print("\n{}, since {}{}\n  {}{}\n", title, moment_text(why.time),
               voted ? fmt::format(" (chooser: {})", why.chooser) : "", why.reason,
               why.cause == POPULACE_DRAWN ? fmt::format(" The roll was {:.1f} of 100.", why.roll * 100) : "");
    const std::vector<populace_option> options = items_of<populace_option>(why.options);
    std::size_t width = 0;
    for (const populace_option& option : options) {
        width = std::max(width, std::strlen(simulation.name(POPULACE_ACTIVITIES, option.activity)));
    }
    // A person who merely continues a plan scores no options, so there are no votes to print.
    if (voted && (why.cause != POPULACE_PLANNED ||
                  std::ranges::any_of(options, [](const auto& each) { return each.total != 0; }))) {
        print_votes(simulation, person, why, width);
    }
    const char* heading = "  Ruled out\n";
    for (const populace_option& option : options) {
        if (option.ruled_out != nullptr) {
            fmt::print("{}    {:<{}}  {}\n", std::exchange(heading, ""),
                       simulation.name(POPULACE_ACTIVITIES, option.activity), width, option.ruled_out);
            print_clauses(option.clauses, width + 8);
        }
    }
}

void print_text(const Simulation& simulation, populace_person person) {
    const populace_environment now = simulation.environment();
    const populace_point at = simulation.position(person);
    fmt::print("{} at {}\n", person_text(simulation, person), moment_text(now.time));
    fmt::print("A {} in {}: {}, {}, {:.0f} C, the moon is {}\n", now.weekday, now.season, now.phase, now.weather,
               now.temperature, now.moon);
    fmt::print("Doing {}\nAt {:.1f},{:.1f}, {}\n", doing_text(simulation, person), at.x, at.y,
               simulation.person(person).sheltered ? "sheltered" : "in the open");
    print_indoors(simulation, person);
    for (const populace_request_info& request : requests_of(simulation)) {
        constexpr std::array asked{"choose",
                                   "play out ",
                                   "walk them",
                                   "allow a transfer of ",
                                   "allow their death of ",
                                   "show them",
                                   "answer their offer to "};
        if (request.person.value == person.value) {
            fmt::print("Waiting until {} for the game to {}{}\n", clock_text(request.expires),
                       asked.at(static_cast<std::size_t>(request.kind)), request.name != nullptr ? request.name : "");
        }
    }
    fmt::print("{}\n", require(simulation->get_profile(person)).text);
    print_needs(simulation, person);
    print_belongings(simulation, person);
    print_household(simulation, person);
    print_life(simulation, person);
    print_standing(simulation, person);
    print_company(simulation, "In the scene", simulation->get_scene({person, {}}));
    print_company(simulation, "In a group", simulation->get_group(person));
    print_perception(simulation, person);
    print_rules(simulation, nullptr, {person, {}});
    print_failures(simulation, person);
    print_plans_and_calls(simulation, person);
    const std::vector<populace_frame> stack = simulation.stack(person);
    if (stack.empty()) {
        print_decision(simulation, person, 0, "Why nothing");
    }
    for (std::size_t frame = stack.size(); frame-- > 0;) {
        print_decision(simulation, person, frame,
                       fmt::format("{} {}", frame + 1 == stack.size() ? "Why" : "Paused beneath it:",
                                   simulation.name(POPULACE_ACTIVITIES, stack[frame].activity)));
    }
}

Json place_json(const Simulation& simulation, populace_place place) {
    return place.value == 0 ? Json() : Json(simulation.place(place).key);
}

Json activity_json(const Simulation& simulation, std::int32_t activity) {
    return activity < 0 ? Json() : Json(simulation.name(POPULACE_ACTIVITIES, activity));
}

Json decision_json(const Simulation& simulation, populace_person person, std::size_t frame, std::int32_t activity) {
    constexpr std::array causes{"unrecorded", "drawn",     "least_bad", "nothing_allowed", "interrupt", "invited",
                                "forced",     "scheduled", "posted",    "appointed",       "ordered",   "hosted",
                                "dead",       "attracted", "reacted",   "planned"};
    const populace_explanation why = simulation.explain(person, frame);
    const std::vector<const char*> voters = items_of<const char*>(why.voters);
    Json options = Json::array();
    for (const populace_option& option : items_of<populace_option>(why.options)) {
        Json votes = Json::object();
        for (std::size_t voter = 0; voter < voters.size() && option.ruled_out == nullptr; ++voter) {
            votes[voters[voter]] = option.votes[voter];
        }
        options.push_back({{"activity", activity_json(simulation, option.activity)},
                           {"place", place_json(simulation, option.place)},
                           {"ruled_out", option.ruled_out == nullptr ? Json() : Json(option.ruled_out)},
                           {"clauses", clauses_json(option.clauses)},
                           {"chance", option.chance},
                           {"share", option.share},
                           {"total", option.total},
                           {"votes", votes}});
    }
    Json plan = Json::array();
    for (const std::int32_t step : items_of<std::int32_t>(why.plan)) {
        plan.push_back(activity_json(simulation, step));
    }
    return {{"activity", activity_json(simulation, activity)},
            {"cause", causes.at(static_cast<std::size_t>(why.cause))},
            {"reason", why.reason},
            {"time", why.time},
            {"chooser", why.chooser},
            {"roll", why.roll},
            {"plan", plan},
            {"plan_value", why.plan_value},
            {"options", options}};
}

Json why_json(const Simulation& simulation, populace_person person) {
    Json needs = Json::object();
    std::int32_t index = 0;
    for (const populace_need& need : simulation.needs(person)) {
        needs[simulation.name(POPULACE_NEEDS, index++)] = {
            {"level", need.level}, {"rate", need.rate}, {"influences", Json::object()}};
    }
    for (const populace_influence& influence : influences_on(simulation, person)) {
        Json& sources = needs[simulation.name(POPULACE_NEEDS, influence.need)]["influences"];
        sources[influence.source] = sources.value(influence.source, 0.0) + influence.rate;
    }
    const std::vector<populace_frame> stack = simulation.stack(person);
    Json decisions = Json::array();
    for (std::size_t frame = std::max<std::size_t>(stack.size(), 1); frame-- > 0;) {
        decisions.push_back(decision_json(simulation, person, frame, stack.empty() ? -1 : stack[frame].activity));
    }
    const populace_point at = simulation.position(person);
    const populace_person_info info = simulation.person(person);
    return {{"person", person.value},
            {"key", info.key},
            {"time", simulation.time()},
            {"activity", activity_json(simulation, info.activity)},
            {"place", place_json(simulation, info.place)},
            {"walking", info.walking},
            {"position", {to_millimetres(at.x), to_millimetres(at.y), to_millimetres(at.z)}},
            {"indoors", indoors_json(simulation, person)},
            {"needs", needs},
            {"items", items_json(simulation, {person, {}})},
            {"vars", vars_json(simulation, {person, {}})},
            {"scene", scene_json(simulation, simulation->get_scene({person, {}}))},
            {"group", scene_json(simulation, simulation->get_group(person))},
            {"stimulus", perception_json(simulation, person)},
            {"household", household_json(simulation, person)},
            {"life", life_json(simulation, person)},
            {"wanted", info.wanted},
            {"jailed", info.jailed},
            {"standing", standing_json(simulation, person)},
            {"rules", rules_json(simulation, nullptr, {person, {}})},
            {"failures", failures_json(simulation, person)},
            {"day_plans", day_plans_json(simulation, person)},
            {"calls", calls_json(simulation, person)},
            {"away", info.away},
            {"decisions", decisions}};
}

/// Finds a person, who may not be born yet. The world runs until the person exists, but no further than `until`.
populace_person wait_for(const Simulation& simulation, const std::string& name, double until) {
    const bool has_lives = simulation.has_lives();
    while (true) {
        try {
            return simulation.find_person(name);
        } catch (const Failure&) {
            if (!has_lives || simulation.time() >= until) {
                throw;
            }
        }
        require(simulation->skip_to(std::min(simulation.time() + longest_watched_skip, until)));
    }
}

/// Returns the place or else the person that has the name, or for no name the world.
populace_holder wait_for_holder(const Simulation& simulation, const std::string& name, double until) {
    if (name.empty()) {
        return {};
    }
    const auto place = simulation->find_place(name.c_str());
    return place ? populace_holder{{}, *place} : populace_holder{wait_for(simulation, name, until), {}};
}

void explain_rule(const Simulation& simulation, const Arguments& arguments, double moment) {
    const char* rule = arguments.rule.c_str();
    const populace_holder holder = wait_for_holder(simulation, arguments.person, moment);
    // Asking once before the run reports a misspelt name without the wait.
    rules_json(simulation, rule, holder);
    watch_until(simulation, moment);
    if (arguments.json) {
        fmt::print("{}\n", json_text({{"time", simulation.time()}, {"rules", rules_json(simulation, rule, holder)}}));
    } else {
        print_rules(simulation, rule, holder);
    }
}

} // namespace

void why_command(const Arguments& arguments) {
    if (arguments.person.empty() && arguments.rule.empty()) {
        throw WrongUsage("PERSON is required, unless you ask about a rule with --rule NAME");
    }
    const Simulation simulation(setup_of(arguments));
    print_repairs(simulation, arguments.load);
    std::optional<Script> script;
    if (!arguments.inputs.empty()) {
        script.emplace(simulation, arguments.inputs);
    }
    const double moment = moment_of(arguments, simulation);
    if (!arguments.rule.empty()) {
        explain_rule(simulation, arguments, moment);
        print_warnings(script);
        return;
    }
    const populace_person person = wait_for(simulation, arguments.person, moment);
    require(simulation->watch(person, true));
    watch_until(simulation, moment);
    if (!simulation->get_person(person)) {
        throw Failure(fmt::format("{} has gone by then; ask about an earlier time", arguments.person));
    }
    print_warnings(script);
    if (arguments.json) {
        fmt::print("{}\n", json_text(why_json(simulation, person)));
    } else {
        print_text(simulation, person);
    }
}

} // namespace populace::tools
