// Reads this feature's keys from the world files: each `[scenes.NAME]` (a script, with its parts and rules),
// `[groups]`, and the stages `pick = "partner"` and `go = "partner"`. The loader calls these functions through the
// module's hooks. Rules read and write tuples, which are small facts such as `ordered(?me, soup)`. A prop is the slots
// of a place that share an anchor, such as a table. Mistakes go into the loader's report, and reading carries on.

#include "features/deeds/read.hpp"

#include "features/scenes/meetings.hpp"
#include "features/scenes/module.hpp"
#include "features/scenes/tuple_text.hpp"
#include "features/speech/read.hpp"

#include <iterator>

namespace populace::scenes {
namespace {

Part read_part(load::Reading& reading, const toml::Field& entry, Script& script) {
    toml::Fields keys(entry);
    Part part;
    part.name = entry.key();
    part.word = TupleReader(script).word(part.name, entry);
    if (part.word <= Script::free_word) {
        entry.fail_at_key(cat("every scene has the tuple ", in_quotes(part.name), "; give the part another name"));
    }
    part.column = position_of(part.name, reading.out.parts).value_or(0);
    const toml::Field count = keys["count"];
    const auto [fewest, most] = count.interval({0, limits::scene_members}, {0, limits::scene_members});
    part.fewest = count.is(toml::Value::Type::list) ? static_cast<std::size_t>(fewest) : 0;
    part.most = static_cast<std::size_t>(most);
    for (const toml::Field& name : keys["doing"].list(limits::options)) {
        if (const std::optional<ActivityId> activity = reading.activity(name)) {
            part.doing.push_back(*activity);
        }
    }
    part.who = reading.audience(keys["who"]);
    part.when = reading.condition(keys["when"]);
    part.groups = keys["group"].flag(false);
    reading.out.has_groups = reading.out.has_groups || part.groups;
    // This only declares the key. `read_parts` reads it once all the parts are known.
    keys["needs"];
    keys.finish();
    return part;
}

void read_parts(load::Reading& reading, const toml::Field& table, Script& script) {
    std::vector<toml::Field> entries = table.entries(limits::scene_members);
    // Parts with conditions are cast first, so that a part open to anyone does not use up the people who suit them.
    std::ranges::stable_partition(entries, [](const toml::Field& entry) {
        return std::ranges::any_of(std::array{"doing", "who", "when"},
                                   [&entry](const char* key) { return entry.raw()->find(key) != nullptr; });
    });
    for (const toml::Field& entry : entries) {
        script.parts.push_back(read_part(reading, entry, script));
    }
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const toml::Field needs(entries[i].raw()->find("needs"), reading.report);
        script.parts[i].needs = needs.choice(names_of(script.parts), "part");
        if (script.parts[i].needs == i) {
            needs.fail("a part that needs itself is never cast; name another");
        }
    }
}

/// Returns the anchors of all the slots at the places that `at` names, sorted and without repeats.
std::vector<std::string> props_of(const Map& map, const Target& at) {
    std::set<FittingId> fittings{at.kind ? map.kinds[at.kind].fitting : bare};
    for (const PlaceId place : map.places_of(at)) {
        fittings.insert(map.places[place].fitting);
    }
    std::set<std::string> anchors;
    for (const FittingId fitting : fittings) {
        for (const Slot& slot : map.fittings[fitting].slots) {
            anchors.insert(slot.anchor);
        }
    }
    anchors.erase("");
    return {anchors.begin(), anchors.end()};
}

/// Reads a rule's `with` or `go`, which is a bound variable or one of `props`. Returns `no_term` if it is missing.
Term read_target(TupleReader& reader, const toml::Field& field, const std::vector<std::string>& props) {
    const bool constant = field.is(toml::Value::Type::text) && !trim(field.text()).starts_with('?');
    return constant && !field.choice(props, "slot there with the anchor") ? no_term : reader.term(field);
}

SceneRule read_scene_rule(load::Reading& reading, const toml::Field& entry, Script& script,
                          const std::vector<std::string>& props) {
    toml::Fields keys(entry);
    SceneRule rule;
    rule.name = entry.key();
    rule.parts = keys["part"] ? 0 : UINT32_MAX;
    for (const toml::Field& name : keys["part"].list(limits::scene_members)) {
        rule.parts |= 1U << name.choice(names_of(script.parts), "part").value_or(0);
    }
    TupleReader reader(script);
    rule.conditions = reader.conditions(keys["if"]);
    rule.when = keys["when"].expression(1, reading.vocabulary, {Type::condition, load::pair_sources, load::no_partner},
                                        load::any_number);
    rule.priority = static_cast<std::uint8_t>(keys["priority"].whole(0, {0, limits::priority}));
    rule.weight = keys["weight"].number(1, {0.001, 1e6});
    rule.chance = keys["chance"].number(1, {0, 1});
    rule.lasts = keys["lasts"] ? std::max<std::int64_t>(load::play_ticks(keys["lasts"], 1), 1) : 0;
    rule.vary = load::play_ticks(keys["vary"], 0);
    if (rule.vary > rule.lasts) {
        keys["vary"].fail(R"("vary" is more than "lasts", which would allow a negative duration; make it smaller)");
    }
    rule.gesture = keys["do"].text(rule.name);
    rule.with = read_target(reader, keys["with"], props);
    rule.go = read_target(reader, keys["go"], props);
    rule.during = reader.tuples(keys["during"]);
    rule.adds = reader.tuples(keys["add"]);
    rule.removes = reader.tuples(keys["remove"], true);
    rule.speech = speech::read_prompt(reading, keys, cat("scenes.", script.name, ".", rule.name));
    // A scene's plain line is said to the room, if to nobody in particular.
    if (rule.speech.line != speech::none && !keys["say"].is(toml::Value::Type::table)) {
        reading.out.speech.lines[rule.speech.line].mutter = true;
    }
    rule.deeds = deeds::read_deeds(reading, keys, goods::Owner::person, load::pair_sources);
    rule.leaves = keys["leaves"].flag(false);
    if (rule.lasts == 0 && (rule.deeds.any || rule.leaves || !rule.adds.empty() || !rule.removes.empty())) {
        entry.fail_at_key(cat(in_quotes(rule.name), R"( does something as it ends; add lasts = "3s play")"));
    }
    script.matters = script.matters || rule.deeds.any || rule.leaves;
    keys.finish();
    return rule;
}

/// Reports each tuple in an `if` or a `remove` whose name nothing in the script makes, since that must be a typo.
void check_tuple_names(load::Reading& reading, const std::vector<toml::Field>& rules, const Script& script) {
    std::vector<std::string> made = names_of(script.parts);
    made.insert(made.end(), {"at", "free"});
    const auto add = [&](const std::vector<Tuple>& tuples) {
        for (const Tuple& tuple : tuples) {
            made.push_back(script.words[tuple[0] - first_word]);
        }
    };
    add(script.tuples);
    for (const SceneRule& rule : script.rules) {
        add(rule.during);
        add(rule.adds);
    }
    for (const toml::Field& rule : reading.report.failed() ? std::vector<toml::Field>{} : rules) {
        for (const char* key : {"if", "remove"}) {
            for (const toml::Field& item : toml::Field(rule.raw()->find(key), reading.report).list(limits::tuples)) {
                if (const std::string name(tuple_name(item.text())); !find_name(name, made)) {
                    item.fail(cat("nothing in this scene makes a tuple ", in_quotes(name), suggest(name, made)));
                }
            }
        }
    }
}

Script read_script(load::Reading& reading, const toml::Field& entry) {
    toml::Fields keys(entry);
    Script script;
    script.name = entry.key();
    script.where = entry.key_where();
    script.fingerprint = toml::fingerprint(*entry.raw());
    const toml::Value at = load::site_or_name(entry, keys);
    script.at = reading.site(toml::Field(&at, reading.report));
    read_parts(reading, keys.required("parts", "{ guest = { count = 4 } }"), script);
    const std::vector<std::string> props = props_of(reading.map, script.at);
    for (const std::string& prop : props) {
        TupleReader(script).word(prop, entry);
    }
    script.tuples = TupleReader(script).tuples(keys["tuples"]);
    if (std::ranges::any_of(script.tuples,
                            [](const Tuple& tuple) { return std::ranges::any_of(tuple, is_variable); })) {
        keys["tuples"].fail("nobody is in a scene at its start; remove ?me");
    }
    script.every = std::max<std::int64_t>(load::play_ticks(keys["every"], script.every), 1);
    const std::vector<toml::Field> rules = keys["rules"].entries(limits::scene_rules);
    for (const toml::Field& rule : rules) {
        script.rules.push_back(read_scene_rule(reading, rule, script, props));
    }
    std::ranges::stable_sort(script.rules, std::greater{}, &SceneRule::priority);
    check_tuple_names(reading, rules, script);
    keys.finish();
    return script;
}

Stage read_pick(load::Reading& reading, const toml::Field& pick, toml::Fields& keys) {
    Stage stage;
    stage.verb = &pick_verb;
    stage.looks_around = true;
    stage.name = "pick";
    pick.choice(std::array{std::string("partner")}, "thing to pick called");
    stage.lasts = Expression(static_cast<double>(keys["wait"].seconds(45 * minute)));
    stage.typical = stage.lasts.fixed;
    Pick settings;
    settings.most = static_cast<std::size_t>(keys["most"].whole(3, {2, limits::scene_members}));
    settings.with = keys["with"].expression(1, reading.vocabulary,
                                            {Type::condition, load::pair_sources, load::no_partner}, load::any_number);
    stage.settings = std::make_shared<const Pick>(std::move(settings));
    return stage;
}

void read_groups(load::Reading& reading) {
    GroupSettings& out = reading.out.groups;
    toml::Fields keys(reading.root["groups"]);
    out.widest = static_cast<float>(keys["widest"].number(out.widest, {0, 10}));
    out.turn = std::max<std::int64_t>(load::play_ticks(keys["turn"], out.turn), 1);
    keys.finish();
}

} // namespace

void name_parts(load::Reading& reading) {
    std::set<std::string> names;
    for (const toml::Field& entry : reading.root["scenes"].entries(limits::content)) {
        if (const toml::Value* parts = entry.raw()->find("parts"); parts != nullptr && parts->is_table()) {
            std::ranges::copy(parts->keys(), std::inserter(names, names.end()));
        }
    }
    reading.out.parts.assign(names.begin(), names.end());
}

void read_scenes(load::Reading& reading) {
    const Map& map = reading.map;
    for (const toml::Field& entry : reading.root["scenes"].entries(limits::content)) {
        Script script = read_script(reading, entry);
        const auto overlaps = [&](const Script& other) {
            return (script.at.kind && other.at.kind == script.at.kind) ||
                   std::ranges::any_of(map.places_of(script.at),
                                       [&](PlaceId place) { return map.is_among(other.at, place); });
        };
        if (const auto other = std::ranges::find_if(reading.out.scripts, overlaps);
            other != reading.out.scripts.end()) {
            entry.fail_at_key(cat("a place has one scene, and ", in_quotes(other->name),
                                  " is played there already; join the two, or add a place"));
        }
        reading.out.scripts.push_back(std::move(script));
    }
}

std::optional<Stage> read_stage(load::Reading& reading, toml::Fields& keys, const load::StageContext& context,
                                Activity& /*activity*/) {
    if (const toml::Field pick = keys["pick"]) {
        if (context.in_company) {
            pick.fail("there is a partner already; go to another place before picking again");
        }
        return read_pick(reading, pick, keys);
    }
    const toml::Field go = keys["go"];
    if (!go.is(toml::Value::Type::text) || lower_case(go.text()) != "partner") {
        return std::nullopt;
    }
    if (!context.in_company) {
        go.fail(R"(there is no partner yet; put { pick = "partner" } before this stage)");
    }
    Stage stage;
    stage.verb = &approach_verb;
    stage.name = "go";
    return stage;
}

void finish_reading(load::Reading& reading) {
    Content& out = reading.out;
    read_groups(reading);
    // Every activity counts, even one that no role lists, because the game may order anyone to do it.
    const auto looks_around = [](const Activity& activity) {
        return std::ranges::any_of(activity.stages, &Stage::looks_around);
    };
    const bool has_meetings = !out.scripts.empty() || std::ranges::any_of(out.activities, looks_around);
    if (has_meetings) {
        reading.allow_pausing();
    }
    out.has_scenes = has_meetings || out.has_groups;
}

} // namespace populace::scenes
