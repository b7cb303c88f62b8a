// Reads the stages of an activity, for `read_activities`. A stage is one step with one verb: `go` walks to a place,
// `do` is a stay (time spent in one place), and features add others such as `pick`. An activity's `at` becomes a first
// `go`, and one without `stages` gets a single stay from its own keys. Deeds are what a stay does besides moving needs,
// such as making or buying goods. Once the stages are read, this file works out what choosers need to know of them.

#include "features/contests/queries.hpp"
#include "load/reading.hpp"
#include "model/module.hpp"
#include "sim/basic_verbs.hpp"

namespace populace::load {
namespace {

/// Reads `faces`, which is what the person turns toward.
void read_facing(Reading& reading, const toml::Field& faces, const StageContext& context, Stage& stage) {
    const std::array<std::string, 3> words{"place", "stimulus", "source"};
    if (const auto word = position_of(faces.is(toml::Value::Type::text) ? faces.text() : "", words)) {
        stage.faces = static_cast<Facing>(*word + 1);
    } else if (faces) {
        resolve_focus(reading, stage.focus.emplace(read_focus(faces)), words);
    }
    if (stage.faces > Facing::place && !context.reacts) {
        faces.fail_at_key(R"(only a reaction has that to face; add reacts = { to = "STIMULUS" })");
    }
}

/// Reads how a stay looks: `faces`, `moves`, and `exit`, which is the animation of being torn away from it.
void read_exit_and_facing(Reading& reading, toml::Fields& keys, const StageContext& context, Stage& stage) {
    const toml::Field exit = keys["exit"].otherwise(context.exit);
    toml::Fields parts(exit.is(toml::Value::Type::table) ? exit : toml::Field(nullptr, reading.report));
    stage.exit = (exit.is(toml::Value::Type::table) ? parts.required("do", R"("stand_up")") : exit).text();
    stage.exit_ticks = play_ticks(parts["lasts"], play_ticks_per_second);
    parts.finish();
    reading.out.has_exits = reading.out.has_exits || !stage.exit.empty();

    read_facing(reading, keys["faces"], context, stage);
    stage.moves = keys["moves"].duration();
    reading.out.bodies.has_strolls = reading.out.bodies.has_strolls || stage.moves.seconds > 0;
}

/// Reads the length of a stay: `lasts`, `vary`, `until` and `usually`. `fallback` is the length in game seconds if
/// there is neither `lasts` nor `until`.
void read_length(Reading& reading, const toml::Field& lasts, toml::Fields& keys, double fallback, Stage& stage) {
    const toml::Field vary = keys["vary"];
    // Anything with a name or an operator is an expression. The rest goes to the parser of durations, for its messages.
    const std::string text = lasts.is(toml::Value::Type::text) ? lasts.text() : "";
    const auto scope_ends = [](char a, char b) { return is_letter(a) && b == '.'; };
    const bool names_something = std::adjacent_find(text.begin(), text.end(), scope_ends) != text.end();
    if (names_something || text.find_first_of("(*/+-", 1) != std::string::npos || text.starts_with('(')) {
        stage.lasts = lasts.expression(fallback, reading.vocabulary, {Type::duration, person_sources, no_partner},
                                       {0, limits::duration_days * day});
    } else {
        const Duration duration = lasts.duration();
        stage.lasts = Expression(lasts ? duration.seconds : fallback);
        stage.play_time = duration.play;
    }
    const double as_written = stage.lasts.fixed * (stage.play_time ? reading.out.scale : 1);
    const toml::Field until = keys["until"];
    if (const std::optional<Schedule> times = until.schedule(reading.calendar, parse_times)) {
        stage.until = reading.intern(*times, until.where());
        if (!lasts) {
            stage.lasts = Expression(limits::duration_days * day);
        }
        if (stage.play_time) {
            until.fail(R"("until" is a game time, so "lasts" cannot be in play time; remove one of them)");
        }
    }
    const toml::Field usually = keys["usually"];
    stage.typical = usually || !stage.lasts.constant() || (until && !lasts) ? static_cast<double>(usually.seconds(hour))
                                                                            : as_written;
    const Duration deviation = vary.duration();
    stage.vary = deviation.seconds;
    if (vary && deviation.play != stage.play_time) {
        vary.fail(R"("lasts" and "vary" must both be in game time or both in play time)");
    } else if (stage.lasts.constant() && stage.lasts.fixed > 0 && stage.vary > stage.lasts.fixed) {
        vary.fail(R"("vary" is more than "lasts", which would allow a negative duration; make it smaller)");
    }
}

/// Stores a stage's effects on needs. Constant ones become the stage's `rates`. Those that vary become an influence
/// with a channel of its own, so that they are worked out when the environment changes, as the weather's are.
void add_effects(Reading& reading, const std::string& activity, const std::vector<Effect>& effects, Stage& stage) {
    Content& out = reading.out;
    std::vector<Effect> varying;
    for (const Effect& effect : effects) {
        if (effect.rate.constant()) {
            stage.rates.resize(out.needs.size());
            stage.rates[effect.need] = to_rate(effect.rate.fixed);
        } else {
            varying.push_back(effect);
        }
    }
    if (varying.empty()) {
        return;
    }
    // Share a channel where possible. Variants of an activity mostly have the same effects, and each channel adds to
    // the history of rates from which everyone's needs are worked out.
    const auto same = [&](const Influence& other) {
        return other.channel > out.regions.size() && other.name == activity &&
               std::ranges::equal(other.effects, varying, [](const Effect& a, const Effect& b) {
                   return a.need == b.need && a.rate.text == b.rate.text;
               });
    };
    if (const auto known = std::ranges::find_if(out.influences, same); known != out.influences.end()) {
        stage.channel = known->channel;
        return;
    }
    stage.channel = out.channels++;
    out.influences.push_back({activity, Expression(1), std::move(varying), stage.channel});
}

Stage go_stage(Reading& reading, const toml::Field& field, toml::Fields& keys) {
    Stage stage;
    stage.verb = &go_verb;
    stage.name = "go";
    stage.animation = "walk";
    stage.target = reading.target(field);
    stage.target.slot = slot_named(reading, keys["slot"]);
    stage.target.even_if_shut = keys["even_if_shut"].flag(false);
    return stage;
}

/// Reads `host`, which has the game play the stage out, and `unanswered`, the outcome if the game does not answer.
void read_hosting(toml::Fields& keys, Stage& stage) {
    const toml::Field host = keys["host"];
    if (host.is(toml::Value::Type::text)) {
        const auto when = host.choice(std::array<std::string, 2>{"seen", "always"}, "time to ask the game called");
        stage.host = when ? static_cast<Hosting>(*when + 1) : Hosting::never;
    } else if (host.flag(false)) {
        stage.host = Hosting::always;
    }
    const toml::Field unanswered = keys["unanswered"];
    stage.needs_answer = unanswered.choice(std::array<std::string, 2>{"done", "failed"}, "outcome called") == 1U;
    if (unanswered && !host) {
        unanswered.fail_at_key(R"("unanswered" is for a stage that the game plays out; add host = true)");
    }
    if (stage.needs_answer && stage.together) {
        unanswered.fail(R"(a stage with a partner goes on without an answer; remove "unanswered")");
    }
    if (stage.host != Hosting::never && stage.lasts.constant() && stage.lasts.fixed == 0) {
        host.fail_at_key(R"(the game needs time to answer; add "lasts", after which the stage goes on without it)");
    }
}

/// Reads the keys of a `do`, or of an activity that is one stay, other than its length and its looks.
void read_do(Reading& reading, toml::Fields& keys, const StageContext& context, Stage& stage) {
    call_modules(reading.out.modules, &Module::read_stay_keys, reading, keys, context, stage);
    read_hosting(keys, stage);
    reading.out.has_host_stages = reading.out.has_host_stages || stage.host != Hosting::never;
}

/// Returns `go`, `do` and the verb keys of the modules. A stage has exactly one of them.
std::vector<std::string_view> all_verb_keys(Modules modules) {
    std::vector<std::string_view> keys{"go", "do"};
    for (const Module* each : modules) {
        keys.insert(keys.end(), each->verb_keys.begin(), each->verb_keys.end());
    }
    return keys;
}

/// Returns true if the stage has exactly one verb key, and otherwise reports that.
bool has_one_verb(const Reading& reading, const toml::Field& item, toml::Fields& keys) {
    const std::vector<std::string_view> verbs = all_verb_keys(reading.out.modules);
    if (std::ranges::count_if(verbs, [&keys](std::string_view verb) { return static_cast<bool>(keys[verb]); }) == 1) {
        return true;
    }
    if (item.is(toml::Value::Type::table)) {
        std::string list(verbs.front());
        for (std::size_t i = 1; i < verbs.size(); ++i) {
            list += cat(i + 1 < verbs.size() ? ", " : " and ", verbs[i]);
        }
        item.fail(cat("a stage has exactly one of ", list, R"(, like { do = "rest", lasts = "1h" })"));
    }
    return false;
}

/// Returns a stage with its verb, its name and the verb's own keys. The modules are asked first, since some of them
/// give a `go` such as "away" a meaning of their own.
Stage read_verb(Reading& reading, toml::Fields& keys, const StageContext& context, Activity& activity) {
    for (const Module* each : reading.out.modules) {
        if (std::optional<Stage> stage =
                each->read_stage != nullptr ? each->read_stage(reading, keys, context, activity) : std::nullopt) {
            return std::move(*stage);
        }
    }
    if (const toml::Field go = keys["go"]) {
        return go_stage(reading, go, keys);
    }
    Stage stay;
    stay.verb = &stay_verb;
    stay.name = keys["do"].text();
    return stay;
}

/// Reads one item of `stages`, and adds it to the activity.
void read_stage(Reading& reading, const toml::Field& item, StageContext& context, Activity& activity) {
    context.in_company =
        !activity.stages.empty() && (activity.stages.back().together || activity.stages.back().verb->finds_company);
    toml::Fields keys(item);
    if (!has_one_verb(reading, item, keys)) {
        return;
    }
    Stage stage = read_verb(reading, keys, context, activity);
    stage.together = context.in_company && !stage.goes() && !stage.roams();
    stage.animation = stage.walks() ? "walk" : "wait";
    if (stage.stays()) {
        stage.animation = context.animation.empty() ? stage.name : context.animation;
        read_length(reading, keys["lasts"], keys, 0, stage);
        if (keys["do"]) {
            read_do(reading, keys, context, stage);
        }
        read_exit_and_facing(reading, keys, context, stage);
        if (stage.is_plain_stay() && !stage.until && !keys["lasts"]) {
            item.fail(cat("the stage ", in_quotes(stage.name), R"( needs "lasts"; add lasts = "1h")"));
        }
        const toml::Field own = keys["effects"];
        add_effects(reading, activity.name, own ? reading.effects(own) : context.effects, stage);
    } else if (stage.walks()) {
        stage.pace = static_cast<float>(keys["pace"].number(1, {0.1, 10}));
        activity.paced = activity.paced || stage.pace != 1;
    }
    stage.animation = keys["animation"].text(stage.animation);
    stage.held = keys["holds"].text(context.held);
    call_modules(reading.out.modules, &Module::read_stage_keys, reading, keys, context, activity, stage);
    keys.finish();
    activity.stages.push_back(std::move(stage));
}

void read_listed_stages(Reading& reading, toml::Fields& keys, StageContext context, Activity& activity) {
    std::vector<std::string_view> stay_keys{"lasts", "vary", "until", "host", "unanswered", "faces", "moves"};
    for (const Module* each : reading.out.modules) {
        stay_keys.insert(stay_keys.end(), each->stay_keys.begin(), each->stay_keys.end());
    }
    for (const std::string_view key : stay_keys) {
        if (const toml::Field misplaced = keys[key]) {
            misplaced.fail_at_key(
                cat("with \"stages\", each stage has its own length and deeds; move ", key, " into one"));
        }
    }
    const toml::Field stages = keys["stages"];
    const std::vector<toml::Field> items = stages.list(limits::stages);
    for (const toml::Field& item : items) {
        if (const Stage* last = activity.stages.empty() ? nullptr : &activity.stages.back();
            last != nullptr && !contests::deeds_on_success(*last).death.empty()) {
            item.fail(R"(no stage can follow one that "dies"; remove this, or move it before that)");
        }
        read_stage(reading, item, context, activity);
    }
    if (items.empty()) {
        stages.fail(R"(an activity needs at least one stage, like { do = "rest", lasts = "1h" })");
    }
}

/// Marks each `go` that leads to a stay that builds or claims, so that it may pick a plot that is not built yet.
void mark_building_sites(std::vector<Stage>& stages) {
    Stage* go = nullptr;
    for (Stage& stage : stages) {
        if (stage.goes()) {
            go = &stage;
        }
        if (go != nullptr && stage.deeds.social &&
            (stage.deeds.social->builds || stage.deeds.social->claims || stage.deeds.social->clears)) {
            go->target.to_build = true;
        }
    }
}

/// Fills in the fields of the stages and of the activity that depend on several stages.
void link_stages(Activity& activity) {
    std::vector<Stage>& stages = activity.stages;
    mark_building_sites(stages);
    // Going backwards, give each `go` the stage whose deeds must be possible at its place, so that nobody walks to a
    // shop that has nothing to sell.
    std::uint8_t demands = Stage::none;
    for (std::size_t i = stages.size(); i-- > 0;) {
        if (stages[i].goes()) {
            stages[i].demands = std::exchange(demands, Stage::none);
        } else if (stages[i].deeds.any || stages[i].verb->is_unpredictable) {
            // Later deeds may depend on what this stage does, so only the first can be tested in advance.
            demands = stages[i].deeds.any && !stages[i].optional ? static_cast<std::uint8_t>(i) : Stage::none;
        }
    }
    // An activity that `gathers` forces others in its first stage, so its first `go` is the second.
    const std::size_t first = activity.gathers ? 1 : 0;
    const bool goes = first < stages.size() && stages[first].goes();
    activity.target = goes ? stages[first].target : Target{};
    activity.demands = goes ? stages[first].demands : demands;
    SlotName slot = activity.target.slot;
    for (Stage& stage : stages) {
        activity.addresses |= address_bit(stage.target.goal);
        stage.slot = slot = stage.goes() ? stage.target.slot : slot;
    }
    activity.addresses &= static_cast<std::uint8_t>(~address_bit(activity.target.goal));
    // In an activity with at most one `go`, the last stage may stretch to fill the hours of a commitment such as a
    // shift.
    if (!stages.empty() && std::ranges::count_if(stages, &Stage::goes) <= 1) {
        stages.back().stretches =
            stages.back().verb->can_be_cut_short && !stages.back().play_time && !stages.back().together;
    }
    // A plain activity asks nothing of a place but room, so the nearest place that has any will do.
    activity.plain = activity.demands == Stage::none && (stages.empty() || !stages.front().roams()) &&
                     activity.target.slot == ordinary && activity.target.goal < Goal::place &&
                     !activity.target.even_if_shut && !(goes && reads(activity.when, Source::place));
}

/// Works out the figures that choosers weigh an activity by: its typical and longest time, and its gain to each need.
void summarise(const Content& content, Activity& activity) {
    std::vector<double> totals(content.needs.size());
    double staying = 0;
    for (std::size_t i = 0; i < activity.stages.size(); ++i) {
        const Stage& stage = activity.stages[i];
        const double scale = stage.play_time ? content.scale : 1;
        const double seconds = stage.typical;
        activity.longest += static_cast<Seconds>(seconds + (stage.vary * scale));
        activity.social = activity.social || stage.verb->finds_company;
        if (!stage.stays()) {
            continue;
        }
        staying += seconds;
        for (std::size_t need = 0; need < stage.rates.size(); ++need) {
            totals[need] += hourly(stage.rates[need]) * seconds / hour;
        }
        if (stage.channel != 0) {
            activity.varying.push_back(i);
        }
    }
    activity.typical = static_cast<Seconds>(staying);
    for (std::size_t need = 0; need < totals.size(); ++need) {
        if (totals[need] != 0) {
            activity.gains.push_back({need, static_cast<float>(totals[need])});
        }
    }
}

} // namespace

void read_stages(Reading& reading, toml::Fields& keys, Activity& activity) {
    const StageContext context{reading.effects(keys["effects"]),
                               keys["animation"].text(),
                               keys["holds"].text(),
                               keys["exit"],
                               activity.reaction.has_value(),
                               activity.choosing.has_value() || activity.for_players};
    const toml::Field slot = keys["slot"];
    if (const toml::Field at = keys["at"]) {
        activity.stages.push_back(go_stage(reading, at, keys));
        activity.stages.back().held = context.held;
        activity.stages.back().pace = static_cast<float>(keys["pace"].number(1, {0.1, 10}));
        activity.paced = activity.stages.back().pace != 1;
    } else if (slot) {
        slot.fail_at_key(R"(a slot is at a place; add "at", or move "slot" into a go stage)");
    }
    if (keys["stages"]) {
        read_listed_stages(reading, keys, context, activity);
    } else {
        for (const std::string_view verb : all_verb_keys(reading.out.modules)) {
            keys.refuse(verb, cat(" makes a stage; write stages = [{ ", verb, " = ... }]"));
        }
        Stage stay;
        stay.verb = &stay_verb;
        stay.name = activity.name;
        stay.animation = context.animation.empty() ? stay.name : context.animation;
        stay.held = context.held;
        read_length(reading, keys["lasts"], keys, hour, stay);
        read_do(reading, keys, context, stay);
        read_exit_and_facing(reading, keys, context, stay);
        add_effects(reading, activity.name, context.effects, stay);
        call_modules(reading.out.modules, &Module::read_stage_keys, reading, keys, context, activity, stay);
        activity.stages.push_back(std::move(stay));
    }
    link_stages(activity);
    summarise(reading.out, activity);
}

} // namespace populace::load
