#include "content/reading.hpp"
#include "core/text.hpp"

namespace populace {
namespace {

constexpr Span percent{0, 100};

/// Gives its position.
std::size_t add_var(Definitions& out, std::string name, Owner owner, Vocabulary::Words words = {}) {
    const Type type = words ? Type::word : Type::number;
    const std::size_t column = out.var_columns.at(static_cast<std::size_t>(owner))++;
    out.vars.push_back(
        {std::move(name), owner, column, type, std::move(words), owner == Owner::place ? 1.0 : 0.0, true});
    out.society.used = true;
    return out.vars.size() - 1;
}

bool any_has(const Field& section, std::string_view key) {
    return section.is(Value::Type::table) && std::ranges::any_of(section.raw()->items, [key](const Value& entry) {
               return entry.is_table() && entry.find(key) != nullptr;
           });
}

void read_memory(Reading& reading) {
    SocietySettings& out = reading.out.society;
    Fields keys(reading.root["memory"]);
    const auto count = [&keys](const char* key, std::size_t& into, Span range) {
        into = static_cast<std::size_t>(keys[key].whole(static_cast<std::int64_t>(into), range));
    };
    count("places", out.places, {1, 32});
    count("people", out.people, {1, limits::ties});
    count("news", out.news, {1, 32});
    count("circles", out.circles, {0, limits::circles});
    out.cell = static_cast<float>(keys["cell"].number(out.cell, {1, 1000}));
    out.stale = keys["stale"].seconds(out.stale);
    keys.finish();
    out.used = out.used || reading.root["memory"];
}

void read_goal(Reading& reading, const Field& entry, Ambition& goal) {
    Fields keys(entry);
    goal.wanted = reading.condition(keys["wanted"]);
    goal.reached = reading.condition(keys["reached"]);
    for (const Field& item : keys["has"].entries(limits::deed_entries)) {
        if (const auto row = item.key_choice(reading.items, "item")) {
            goal.has.emplace_back(*row, static_cast<Count>(item.whole(1, {1, limits::amount})));
        }
    }
    if (entry.is(Value::Type::table) && !keys["reached"] && !keys["has"]) {
        entry.fail_at_key(R"(a goal needs an end; add reached = "CONDITION" or has = { ITEM = 1 })");
    }
    goal.chance = keys["chance"].number(1, {0, 1});
    goal.worth = keys["worth"].number(goal.worth, {0, 1e6});
    goal.lifelong = keys["lifelong"].flag(false);
    goal.deeds = read_deeds(reading, keys, Owner::person, person_sources);
    keys.finish();
}

std::array<Seconds, 2> read_ages(const Field& field, std::array<Seconds, 2> fallback) {
    const std::vector<Field> ends = field.list(2);
    const std::array ages = ends.empty() ? fallback : std::array{ends.front().seconds(0), ends.back().seconds(0)};
    if (ages[0] > ages[1]) {
        field.fail(R"(give the shorter first, like ["60d", "80d"])");
    }
    return ages;
}

void read_life(Reading& reading, const Field& table, Character& character) {
    Fields keys(table);
    character.span = read_ages(keys["span"], character.span);
    character.age = read_ages(keys["age"], character.age);
    character.remains = keys["remains"].seconds(character.remains);
    if (const auto sex = keys["sex"].choice(std::array<std::string, 2>{"female", "male"}, "sex called")) {
        character.female = *sex == 0;
    }
    character.grows_up = keys["grows_up"].seconds(character.grows_up);
    if (const Field becomes = keys["becomes"]) {
        character.becomes = reading.entry_of_people(becomes);
    }
    if (keys["grows_up"] && !character.becomes) {
        keys["grows_up"].fail_at_key(R"(they grow up into another entry of [people]; add becomes = "NAME")");
    }
    for (std::size_t i = 0; const char* key : {"female_names", "male_names"}) {
        std::vector<std::string>& names = character.names.at(i++);
        if (keys[key]) {
            names.clear();
        }
        for (const Field& name : keys[key].list(limits::definitions)) {
            names.push_back(name.text());
        }
    }
    keys.finish();
    reading.out.has_deaths = reading.out.has_deaths || character.span[1] > 0;
}

/// `grades` or `skills`, whose variables begin with the prefix.
void read_starts(Reading& reading, const Field& table, std::string_view prefix, const char* noun,
                 Character& character) {
    std::vector<std::string> names;
    std::vector<std::size_t> columns;
    for (const Var& var : reading.out.vars) {
        if (var.built_in && var.name.starts_with(prefix)) {
            names.push_back(var.name.substr(prefix.size()));
            columns.push_back(var.column);
        }
    }
    for (const Field& entry : table.entries(limits::traits)) {
        if (const auto row = entry.key_choice(names, noun)) {
            character.starts.emplace_back(columns[*row], entry.interval({0, 0}, percent));
        }
    }
}

void read_wants(Reading& reading, const Field& table, Character& character) {
    Fields keys(table);
    const auto number = [&reading](const Field& field, double fallback) {
        return field.expression(fallback, reading.vocabulary, {Type::number, person_sources, no_partner}, any_number);
    };
    for (const Field& entry : keys["items"].entries(limits::items)) {
        const bool detailed = entry.is(Value::Type::table);
        Fields parts(detailed ? entry : Field(nullptr, reading.report));
        if (const auto item = entry.key_choice(reading.items, "item")) {
            std::erase_if(character.wants, [&](const Want& want) { return want.item == *item; });
            character.wants.push_back(
                {*item, number(detailed ? parts["worth"] : entry, 1), number(parts["plenty"], 10)});
            parts.finish();
        }
    }
    for (const Field& entry : keys["needs"].entries(limits::needs)) {
        if (const auto need = entry.key_choice(reading.needs, "need")) {
            character.need_weights.emplace_back(*need, entry.number(1, {0, 1000}));
        }
    }
    character.hour_worth = keys["hour"].number(character.hour_worth, {0, 1000});
    keys.finish();
}

void read_ways_of_choosing(Reading& reading, Fields& keys, Character& character) {
    if (keys["priorities"]) {
        character.priorities.clear();
    }
    for (const Field& tier : keys["priorities"].list(limits::options)) {
        std::vector<ActivityId> equals;
        for (const Field& name : tier.list(limits::options)) {
            if (const std::optional<ActivityId> activity = reading.activity(name)) {
                equals.push_back(*activity);
            }
        }
        if (!equals.empty()) {
            character.priorities.push_back(std::move(equals));
        }
    }
    read_wants(reading, keys["wants"], character);
    Fields plan(keys["plan"]);
    character.plan_steps = static_cast<std::size_t>(
        plan["steps"].whole(static_cast<std::int64_t>(character.plan_steps), {1, limits::plan_steps}));
    character.plan_budget =
        static_cast<std::size_t>(plan["budget"].whole(static_cast<std::int64_t>(character.plan_budget), {1, 100'000}));
    plan.finish();
}

/// Whether it reads what a plan's earlier steps may change.
bool reads_means(const Expression& expression) {
    return reads(expression, Source::needs) || std::ranges::any_of(expression.steps, [](const Expression::Step& step) {
               return step.op == Op::read && step.fact.source == static_cast<std::uint8_t>(Source::self) &&
                      step.fact.aspect == static_cast<std::uint8_t>(Aspect::item);
           });
}

void note_means(const Definitions& out, Activity& activity) {
    activity.minds_means = reads_means(activity.when);
    for (const Stage& stage : activity.stages) {
        const Deeds& deeds = stage.contest ? stage.contest->won : stage.deeds;
        for (const std::vector<Amount>* amounts : {&deeds.takes, &deeds.buys, &deeds.makes, &deeds.earns}) {
            for (const Amount& amount : *amounts) {
                activity.yields |= amount.of < limits::planned_items ? bit(amount.of) : 0;
            }
        }
        activity.yields |= !deeds.sells.empty() && out.money < limits::planned_items && out.money ? bit(*out.money) : 0;
    }
}

void check_cohort(Reading& reading, const Cohort& cohort) {
    Definitions& out = reading.out;
    const bool looks_ahead = cohort.chooser == Chooser::priorities || cohort.chooser == Chooser::planner;
    if (looks_ahead && out.items.size() > limits::planned_items) {
        reading.report.error(cohort.where, cat("the choosers priorities and planner work with at most ",
                                               limits::planned_items, " items; have fewer, or use voters"));
    }
    out.society.used = out.society.used || looks_ahead;
    out.society.has_explorers = out.society.has_explorers || cohort.character.explores;
    for (const Option& option : cohort.character.explores ? std::span<const Option>{} : cohort.options) {
        const Activity& activity = out.activities[option.activity];
        if (activity.explores || (activity.prefer && !activity.choosing)) {
            reading.report.warn(activity.where,
                                cat(in_quotes(activity.name), " goes by what people have seen, but ",
                                    in_quotes(cohort.name), " know every place; add explores = true to their role"));
        }
    }
}

} // namespace

void name_society(Reading& reading) {
    Definitions& out = reading.out;
    for (const Field& entry : reading.root["traits"].entries(limits::traits)) {
        if (entry.is(Value::Type::table) && entry.raw()->find("grade") != nullptr) {
            Grade& grade = out.society.grades.emplace_back();
            grade.name = entry.key();
            grade.column = out.vars[add_var(out, "traits." + entry.key(), Owner::person)].column;
        }
    }
    for (const Field& entry : reading.root["skills"].entries(limits::traits)) {
        Fields keys(entry);
        const std::size_t column = out.vars[add_var(out, "skills." + entry.key(), Owner::person)].column;
        out.society.skills.push_back({column, keys["gain"].number(5, percent), keys["fades"].number(1, percent)});
        reading.skills.push_back(entry.key());
        keys.finish();
    }
    const auto words =
        std::make_shared<const std::vector<std::string>>(std::vector<std::string>{"none", "held", "reached"});
    for (const Field& entry : reading.root["goals"].entries(limits::goals)) {
        Ambition& goal = out.society.goals.emplace_back();
        goal.name = entry.key();
        goal.var = add_var(out, "goals." + entry.key(), Owner::person, words);
    }
    if (any_has(reading.root["kinds"], "built") || any_has(reading.root["places"], "built")) {
        out.society.built = add_var(out, "place.built", Owner::place);
        out.society.built_column = out.vars.back().column;
    }
    read_memory(reading);
}

void read_grade(Reading& reading, Fields& keys, Grade& grade) {
    grade.range = keys["grade"].interval(grade.range, percent);
    grade.varies = keys["varies"].number(grade.varies, percent);
    grade.sight = keys["sight"].number(0, {-1, 10});
    for (const Field& entry : keys["drains"].entries(limits::needs)) {
        if (const auto need = entry.key_choice(reading.needs, "need")) {
            grade.drains.emplace_back(*need, entry.number(0, {-10, 10}));
            reading.out.society.has_drains = true;
        }
    }
}

void read_goals(Reading& reading) {
    const std::vector<Field> entries = reading.root["goals"].entries(limits::goals);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        read_goal(reading, entries[i], reading.out.society.goals[i]);
    }
}

void read_character(Reading& reading, Fields& keys, Character& character) {
    character.explores = keys["explores"].flag(character.explores);
    read_life(reading, keys["life"], character);
    reading.out.society.used = reading.out.society.used || keys["life"] || character.explores;
    read_starts(reading, keys["grades"], "traits.", "graded trait", character);
    read_starts(reading, keys["skills"], "skills.", "skill", character);
    const std::vector<std::string> goals = names_of(reading.out.society.goals);
    for (const Field& name : keys["goals"].list(limits::goals)) {
        if (const auto row = name.choice(goals, "goal"); row && std::ranges::count(character.goals, *row) == 0) {
            character.goals.push_back(*row);
        }
    }
    read_ways_of_choosing(reading, keys, character);
}

std::shared_ptr<const SocialDeeds> read_social_deeds(Reading& reading, const std::function<Field(const char*)>& key,
                                                     const Field& builds, const Usage& usage) {
    bool any = static_cast<bool>(builds);
    const auto given = [&](const char* name) {
        const Field field = key(name);
        any = any || field;
        return field;
    };
    const auto amount = [&](const Field& field, Span range) {
        return field ? std::optional(field.expression(0, reading.vocabulary, usage, range)) : std::nullopt;
    };
    SocialDeeds deeds;
    deeds.builds = amount(builds, {-1, 1});
    if (builds && !reading.out.society.built) {
        builds.fail_at_key("nothing here can be built; add built = 0 to a kind or a place");
    }
    for (const Field& name : given("trains").list(limits::traits)) {
        if (const auto skill = name.choice(reading.skills, "skill")) {
            deeds.trains.push_back(*skill);
        }
    }
    deeds.bonds = amount(given("bonds"), {-200, 200});
    deeds.impresses = amount(given("impresses"), {-200, 200});
    Fields tells(given("tells"));
    deeds.tells_places = static_cast<std::size_t>(tells["places"].whole(0, {0, 1000}));
    deeds.tells_news = static_cast<std::size_t>(tells["news"].whole(0, {0, 1000}));
    tells.finish();
    deeds.settles = reading.stimulus(given("settles"));
    deeds.weds = given("weds").flag(false);
    deeds.claims = given("claims").choice(std::array<std::string, 1>{"home"}, "thing to claim called").has_value();
    deeds.bears = reading.entry_of_people(given("bears"));
    reading.out.society.used = reading.out.society.used || any;
    reading.out.has_births = reading.out.has_births || deeds.bears;
    return any ? std::make_shared<const SocialDeeds>(std::move(deeds)) : nullptr;
}

void finish_society(Reading& reading) {
    Definitions& out = reading.out;
    SocietySettings& society = out.society;
    society.used = society.used || reads_society(reading.vocabulary);
    for (const Cohort& cohort : out.cohorts) {
        check_cohort(reading, cohort);
    }
    for (Activity& activity : society.used ? std::span(out.activities) : std::span<Activity>{}) {
        note_means(out, activity);
        activity.plain = activity.plain && !society.has_explorers && !society.built;
    }
    for (const KindId kind : out.map.kinds.ids()) {
        const bool remembered = society.has_explorers && out.map.kinds[kind].sought;
        society.shelves.add(remembered ? static_cast<std::uint16_t>(society.kinds.size()) : std::uint16_t{UINT16_MAX});
        if (remembered) {
            society.kinds.push_back(kind);
        }
    }
    out.map.has_landmarks = society.used;
}

} // namespace populace
