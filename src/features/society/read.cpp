// Reads society's keys from the world files: graded traits, `[skills]`, `[memory]`, the `built` key of places, a role's
// `life`, `wants` and `priorities`, and social deeds such as `bonds` and `weds`. The loader calls these functions
// through the module's hooks. Grades, skills, goals and `place.built` become built-in variables. Any use of the feature
// sets `SocietySettings::used`, without which its tables of people stay empty.

#include "features/society/read.hpp"

#include "features/contests/queries.hpp"
#include "features/society/module.hpp"
#include "model/names.hpp"

namespace populace::society {
namespace {

constexpr toml::Span percent{0, 100};

/// Adds a built-in variable, and returns its index in `Content::vars`. A place's starts at 1, and a person's at 0.
std::size_t add_var(Content& out, std::string name, goods::Owner owner, Vocabulary::Words words = {}) {
    const Type type = words ? Type::word : Type::number;
    const std::size_t column = out.var_columns.at(static_cast<std::size_t>(owner))++;
    out.vars.push_back(
        {std::move(name), owner, column, type, std::move(words), owner == goods::Owner::place ? 1.0 : 0.0, true});
    out.society.used = true;
    return out.vars.size() - 1;
}

/// Returns true if any entry of the section has the key.
bool any_has(const toml::Field& section, std::string_view key) {
    return section.is(toml::Value::Type::table) &&
           std::ranges::any_of(section.raw()->items, [key](const toml::Value& entry) {
               return entry.is_table() && entry.find(key) != nullptr;
           });
}

void read_memory(load::Reading& reading) {
    SocietySettings& out = reading.out.society;
    toml::Fields keys(reading.root["memory"]);
    const auto count = [&keys](const char* key, std::size_t& into, toml::Span range) {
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

/// Reads one duration or a pair, as a range from shortest to longest. Returns `fallback` if the key is missing.
std::array<Seconds, 2> read_ages(const toml::Field& field, std::array<Seconds, 2> fallback) {
    const std::vector<toml::Field> ends = field.list(2);
    const std::array ages = ends.empty() ? fallback : std::array{ends.front().seconds(0), ends.back().seconds(0)};
    if (ages[0] > ages[1]) {
        field.fail(R"(give the shorter first, like ["60d", "80d"])");
    }
    return ages;
}

void read_life(load::Reading& reading, const toml::Field& table, Character& character) {
    toml::Fields keys(table);
    character.span = read_ages(keys["span"], character.span);
    character.age = read_ages(keys["age"], character.age);
    character.remains = keys["remains"].seconds(character.remains);
    if (const auto sex = keys["sex"].choice(std::array<std::string, 2>{"female", "male"}, "sex called")) {
        character.female = *sex == 0;
    }
    character.grows_up = keys["grows_up"].seconds(character.grows_up);
    if (const toml::Field becomes = keys["becomes"]) {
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
        for (const toml::Field& name : keys[key].list(limits::content)) {
            names.push_back(name.text());
        }
    }
    if (keys["surnames"]) {
        character.surnames.clear();
    }
    for (const toml::Field& name : keys["surnames"].list(limits::content)) {
        character.surnames.push_back(name.text());
    }
    character.grudges = keys["grudges"].number(character.grudges, {0, 1});
    keys.finish();
    reading.out.has_deaths = reading.out.has_deaths || character.span[1] > 0;
}

/// Reads a role's `grades` or `skills`: the starting range of each. `prefix` begins the names of their variables, and
/// `noun` is for error messages.
void read_starts(load::Reading& reading, const toml::Field& table, std::string_view prefix, const char* noun,
                 Character& character) {
    std::vector<std::string> names;
    std::vector<std::size_t> columns;
    for (const goods::Var& var : reading.out.vars) {
        if (var.built_in && var.name.starts_with(prefix)) {
            names.push_back(var.name.substr(prefix.size()));
            columns.push_back(var.column);
        }
    }
    for (const toml::Field& entry : table.entries(limits::traits)) {
        if (const auto row = entry.key_choice(names, noun)) {
            character.starts.emplace_back(columns[*row], entry.interval({0, 0}, percent));
        }
    }
}

void read_wants(load::Reading& reading, const toml::Field& table, Character& character) {
    toml::Fields keys(table);
    const auto number = [&reading](const toml::Field& field, double fallback) {
        return field.expression(fallback, reading.vocabulary, {Type::number, load::person_sources, load::no_partner},
                                load::any_number);
    };
    for (const toml::Field& entry : keys["items"].entries(limits::items)) {
        const bool detailed = entry.is(toml::Value::Type::table);
        toml::Fields parts(detailed ? entry : toml::Field(nullptr, reading.report));
        if (const auto item = entry.key_choice(reading.items, "item")) {
            std::erase_if(character.wants, [&](const Want& want) { return want.item == *item; });
            character.wants.push_back(
                {*item, number(detailed ? parts["worth"] : entry, 1), number(parts["plenty"], 10)});
            parts.finish();
        }
    }
    for (const toml::Field& entry : keys["needs"].entries(limits::needs)) {
        if (const auto need = entry.key_choice(reading.needs, "need")) {
            character.need_weights.emplace_back(*need, entry.number(1, {0, 1000}));
        }
    }
    if (const toml::Field margin = keys["margin"]) {
        character.margin =
            margin.expression(0, reading.vocabulary, {Type::number, load::pair_sources, load::no_partner}, {-0.9, 100});
    }
    character.others_worth = keys["others"].number(character.others_worth, {0, 100});
    character.hour_worth = keys["hour"].number(character.hour_worth, {0, 1000});
    keys.finish();
}

/// Reads the keys for the choosers that look ahead: `priorities`, `wants` and `plan`.
void read_ways_of_choosing(load::Reading& reading, toml::Fields& keys, Character& character) {
    if (keys["priorities"]) {
        character.priorities.clear();
    }
    for (const toml::Field& tier : keys["priorities"].list(limits::options)) {
        std::vector<ActivityId> equals;
        for (const toml::Field& name : tier.list(limits::options)) {
            if (const std::optional<ActivityId> activity = reading.activity(name)) {
                equals.push_back(*activity);
            }
        }
        if (!equals.empty()) {
            character.priorities.push_back(std::move(equals));
        }
    }
    read_wants(reading, keys["wants"], character);
    toml::Fields plan(keys["plan"]);
    character.plan_steps = static_cast<std::size_t>(
        plan["steps"].whole(static_cast<std::int64_t>(character.plan_steps), {1, limits::plan_steps}));
    character.plan_budget =
        static_cast<std::size_t>(plan["budget"].whole(static_cast<std::int64_t>(character.plan_budget), {1, 100'000}));
    plan.finish();
}

/// Returns true if the expression reads the person's needs or items, which the earlier steps of a plan may change.
bool reads_means(const Expression& expression) {
    return reads(expression, Source::needs) || std::ranges::any_of(expression.steps, [](const Expression::Step& step) {
               return step.op == Op::read && step.fact.source == static_cast<std::uint8_t>(Source::self) &&
                      step.fact.aspect == static_cast<std::uint8_t>(Aspect::item);
           });
}

/// Records, for the choosers that look ahead, whether the activity's `when` depends on needs or items, and which items
/// the activity may bring the person.
void note_means(const Content& out, Activity& activity) {
    activity.minds_means = reads_means(activity.when);
    for (const Stage& stage : activity.stages) {
        const deeds::Deeds& deeds = contests::deeds_on_success(stage);
        for (const std::vector<deeds::Amount>* amounts :
             {&deeds.takes, &deeds.buys, &deeds.seeks, &deeds.makes, &deeds.earns}) {
            for (const deeds::Amount& amount : *amounts) {
                activity.yields |= amount.of < limits::planned_items ? bit(amount.of) : 0;
            }
        }
        activity.yields |= !deeds.sells.empty() && out.money < limits::planned_items && out.money ? bit(*out.money) : 0;
    }
}

/// Notes whether the archetype uses this feature or explores. Reports a chooser that has too many items to plan with,
/// and warns of activities that suit only explorers if these people are not.
void check_archetype(load::Reading& reading, const Archetype& archetype) {
    Content& out = reading.out;
    const bool looks_ahead = archetype.chooser == Chooser::priorities || archetype.chooser == Chooser::planner;
    if (looks_ahead && out.items.size() > limits::planned_items) {
        reading.report.error(archetype.where, cat("the choosers priorities and planner work with at most ",
                                                  limits::planned_items, " items; have fewer, or use voters"));
    }
    out.society.used = out.society.used || looks_ahead;
    out.society.has_explorers = out.society.has_explorers || archetype.character.explores;
    for (const Option& option : archetype.character.explores ? std::span<const Option>{} : archetype.options) {
        const Activity& activity = out.activities[option.activity];
        if (activity.explores || (activity.prefer && !activity.choosing)) {
            reading.report.warn(activity.where,
                                cat(in_quotes(activity.name), " goes by what people have seen, but ",
                                    in_quotes(archetype.name), " know every place; add explores = true to their role"));
        }
    }
}

void read_grade(load::Reading& reading, toml::Fields& keys, Grade& grade) {
    grade.range = keys["grade"].interval(grade.range, percent);
    grade.varies = keys["varies"].number(grade.varies, percent);
    grade.sight = keys["sight"].number(0, {-1, 10});
    for (const toml::Field& entry : keys["drains"].entries(limits::needs)) {
        if (const auto need = entry.key_choice(reading.needs, "need")) {
            grade.drains.emplace_back(*need, entry.number(0, {-10, 10}));
            reading.out.society.has_drains = true;
        }
    }
}

/// Reads the kinds that `stakes` names. `usage` tells whether there is a person for their sites to read.
std::vector<std::size_t> read_stakes(const load::Reading& reading, const toml::Field& field, const Usage& usage) {
    const std::vector<sites::Siting>& all = reading.out.sitings;
    std::vector<std::string> names;
    names.reserve(all.size());
    for (const sites::Siting& siting : all) {
        names.push_back(reading.kinds[siting.kind.index]);
    }
    std::vector<std::size_t> rows;
    for (const toml::Field& name : field.list(limits::options)) {
        if (const std::optional<std::size_t> row = name.choice(names, "entry in [sites] called")) {
            rows.push_back(*row);
            const sites::Siting& own = all[*row];
            if (((own.wanted.reads | own.when.reads | own.prefer.reads) & ~(usage.sources | sources(Source::site))) !=
                0) {
                name.fail(
                    cat("[sites.", names[*row], "] reads a person, and this rule has none; stake it in an activity"));
            }
        }
    }
    return rows;
}

std::vector<deeds::Amount> read_spreads(const load::Reading& reading, const toml::Field& table, const Usage& usage) {
    std::vector<deeds::Amount> spreads;
    for (const toml::Field& entry : table.entries(limits::deed_entries)) {
        const std::optional<std::size_t> var = entry.key_choice(reading.vars, "variable");
        if (var && reading.out.vars[*var].owner != goods::Owner::place) {
            entry.fail_at_key(cat(in_quotes(entry.key()), R"( spreads from place to place; give it of = "place")"));
        } else if (var) {
            spreads.push_back({*var, entry.expression(0, reading.vocabulary, usage, {0, 1})});
        }
    }
    return spreads;
}

} // namespace

void name_society(load::Reading& reading) {
    Content& out = reading.out;
    for (const toml::Field& entry : reading.root["traits"].entries(limits::traits)) {
        if (load::is_graded(entry)) {
            Grade& grade = out.society.grades.emplace_back();
            grade.name = entry.key();
            grade.column = out.vars[add_var(out, "traits." + entry.key(), goods::Owner::person)].column;
        }
    }
    for (const toml::Field& entry : reading.root["skills"].entries(limits::traits)) {
        toml::Fields keys(entry);
        const std::size_t column = out.vars[add_var(out, "skills." + entry.key(), goods::Owner::person)].column;
        out.society.skills.push_back({column, keys["gain"].number(5, percent), keys["fades"].number(1, percent)});
        reading.skills.push_back(entry.key());
        keys.finish();
    }
    const auto words =
        std::make_shared<const std::vector<std::string>>(std::vector<std::string>{"none", "held", "reached"});
    for (const toml::Field& entry : reading.root["goals"].entries(limits::goals)) {
        Ambition& goal = out.society.goals.emplace_back();
        goal.name = entry.key();
        goal.var = add_var(out, "goals." + entry.key(), goods::Owner::person, words);
    }
    if (any_has(reading.root["kinds"], "built") || any_has(reading.root["places"], "built")) {
        out.society.built = add_var(out, "place.built", goods::Owner::place);
        out.society.built_column = out.vars.back().column;
    }
    read_memory(reading);
}

void read_role_keys(load::Reading& reading, toml::Fields& keys, Archetype& archetype, load::ArchetypeSpec& /*habits*/) {
    Character& character = archetype.character;
    character.explores = keys["explores"].flag(character.explores);
    read_life(reading, keys["life"], character);
    reading.out.society.used = reading.out.society.used || keys["life"] || character.explores;
    read_starts(reading, keys["grades"], "traits.", "graded trait", character);
    read_starts(reading, keys["skills"], "skills.", "skill", character);
    const std::vector<std::string> goals = names_of(reading.out.society.goals);
    for (const toml::Field& name : keys["goals"].list(limits::goals)) {
        if (const auto row = name.choice(goals, "goal"); row && std::ranges::count(character.goals, *row) == 0) {
            character.goals.push_back(*row);
        }
    }
    read_ways_of_choosing(reading, keys, character);
}

std::shared_ptr<const SocialDeeds> read_social_deeds(load::Reading& reading, const KeyFinder& for_people,
                                                     const KeyFinder& for_holders, const Usage& usage) {
    bool any = false;
    const auto noted = [&any](const toml::Field& field) {
        any = any || field;
        return field;
    };
    const auto given = [&](const char* name) { return noted(for_people(name)); };
    const toml::Field builds = noted(for_holders("builds"));
    const auto amount = [&](const toml::Field& field, toml::Span range) {
        return field ? std::optional(field.expression(0, reading.vocabulary, usage, range)) : std::nullopt;
    };
    SocialDeeds deeds;
    deeds.builds = amount(builds, {-1, 1});
    if (builds && !reading.out.society.built) {
        builds.fail_at_key("nothing here can be built; add built = 0 to a kind or a place");
    }
    for (const toml::Field& name : given("trains").list(limits::traits)) {
        if (const auto skill = name.choice(reading.skills, "skill")) {
            deeds.trains.push_back(*skill);
        }
    }
    deeds.bonds = amount(given("bonds"), {-200, 200});
    deeds.impresses = amount(given("impresses"), {-200, 200});
    const toml::Field told = given("tells");
    const bool is_misshapen = told && !told.is(toml::Value::Type::table);
    if (is_misshapen) {
        told.fail(R"("tells" says how much is passed on, whatever it is about; write tells.news = 2)");
    }
    toml::Fields tells(is_misshapen ? toml::Field(nullptr, reading.report) : told);
    deeds.tells_places = static_cast<std::size_t>(tells["places"].whole(0, {0, 1000}));
    deeds.tells_news = static_cast<std::size_t>(tells["news"].whole(0, {0, 1000}));
    tells.finish();
    deeds.settles = reading.stimulus(given("settles"));
    deeds.weds = given("weds").flag(false);
    const auto claimed = given("claims").choice(std::array<std::string, 2>{"home", "village"}, "thing to claim called");
    deeds.claims = claimed == 0U;
    deeds.joins = claimed == 1U;
    deeds.bears = reading.entry_of_people(noted(for_holders("bears")));
    deeds.stakes = read_stakes(reading, noted(for_holders("stakes")), usage);
    deeds.clears = for_holders("clears").flag(false);
    any = any || deeds.clears;
    deeds.spreads = read_spreads(reading, noted(for_holders("spreads")), usage);
    reading.out.society.used = reading.out.society.used || any;
    reading.out.has_births = reading.out.has_births || deeds.bears;
    return any ? std::make_shared<const SocialDeeds>(std::move(deeds)) : nullptr;
}

void finish_society(load::Reading& reading) {
    Content& out = reading.out;
    SocietySettings& society = out.society;
    society.used = society.used || was_read(reading.vocabulary, Aspect::life) ||
                   was_read(reading.vocabulary, Aspect::household) || was_read(reading.vocabulary, Aspect::progress);
    for (const Archetype& archetype : out.archetypes) {
        check_archetype(reading, archetype);
    }
    for (Activity& activity : society.used ? std::span(out.activities) : std::span<Activity>{}) {
        note_means(out, activity);
        activity.plain = activity.plain && !society.has_explorers && !society.built;
    }
    for (const KindId kind : reading.map.kinds.ids()) {
        const bool remembered = society.has_explorers && reading.map.kinds[kind].sought;
        society.kind_columns.add(remembered ? static_cast<std::uint16_t>(society.kinds.size())
                                            : std::uint16_t{UINT16_MAX});
        if (remembered) {
            society.kinds.push_back(kind);
        }
    }
    reading.map.has_landmarks = society.used;
}

bool read_place_keys(load::Reading& reading, toml::Fields& keys, Admission& admission, Fitting& fitting) {
    const toml::Field built = keys["built"];
    if (built) {
        admission.plot = true;
        fitting.belongings.vars.emplace_back(*reading.out.society.built, built.number(0, {0, 1}));
    }
    return static_cast<bool>(built);
}

void read_grades(load::Reading& reading) {
    add_kind_names(reading.map, reading.vocabulary);
    std::size_t row = 0;
    for (const toml::Field& entry : reading.root["traits"].entries(limits::traits)) {
        if (load::is_graded(entry)) {
            toml::Fields keys(entry);
            load::declare(reading, "traits", entry, keys["for_game"]);
            read_grade(reading, keys, reading.out.society.grades[row++]);
            keys.finish();
        }
    }
}

} // namespace populace::society
