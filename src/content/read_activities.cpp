#include "content/reading.hpp"
#include "core/text.hpp"

namespace populace {
namespace {

constexpr std::string_view no_partner = "partner. belongs in the \"with\" of a pick, and cycle. in a cycle";

void read_length(const Reading& reading, const Field& lasts, Fields& keys, double fallback, Stage& stage) {
    const Field vary = keys["vary"];
    // Plain durations get the duration grammar's own messages; anything with a name or an operator is an expression.
    const std::string text = lasts.is(Value::Type::text) ? lasts.text() : "";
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
    const Field usually = keys["usually"];
    stage.typical = usually || !stage.lasts.constant() ? static_cast<double>(usually.seconds(hour)) : as_written;
    const Duration deviation = vary.duration();
    stage.vary = deviation.seconds;
    if (vary && deviation.play != stage.play_time) {
        vary.fail(R"("lasts" and "vary" must both be in game time or both in play time)");
    } else if (stage.lasts.constant() && stage.lasts.fixed > 0 && stage.vary > stage.lasts.fixed) {
        vary.fail(R"("vary" is more than "lasts", which would allow a negative duration; make it smaller)");
    }
}

/// Constant effects become the stage's rates. The others go through a channel, like the environment's.
void add_effects(Reading& reading, const std::string& activity, const std::vector<Effect>& effects, Stage& stage) {
    Definitions& out = reading.out;
    std::vector<Effect> varying;
    for (const Effect& effect : effects) {
        if (effect.rate.constant()) {
            stage.rates.resize(out.needs.size());
            stage.rates[effect.need] = to_rate(effect.rate.fixed);
        } else {
            varying.push_back(effect);
        }
    }
    if (!varying.empty()) {
        stage.channel = out.channels++;
        out.influences.push_back({activity, Expression(1), std::move(varying), stage.channel});
    }
}

Stage go_stage(Reading& reading, const Field& field) {
    Stage stage;
    stage.verb = Verb::go;
    stage.name = "go";
    stage.target = reading.target(field);
    return stage;
}

Stage read_pick(Reading& reading, const Field& pick, Fields& keys) {
    Stage stage;
    stage.verb = Verb::pick;
    stage.name = "pick";
    pick.choice(std::array{std::string("partner")}, "thing to pick called");
    stage.lasts = Expression(static_cast<double>(keys["wait"].seconds(45 * minute)));
    stage.typical = stage.lasts.fixed;
    stage.most = static_cast<std::size_t>(keys["most"].whole(3, {2, limits::scene_members}));
    const Usage usage{Type::condition, person_sources | sources(Source::partner, Source::partner_traits),
                      "cycle. belongs in a cycle"};
    stage.with = keys["with"].expression(1, reading.vocabulary, usage, any_number);
    return stage;
}

void read_stage(Reading& reading, const Field& item, const std::vector<Effect>& effects, Activity& activity) {
    const bool in_scene =
        !activity.stages.empty() && (activity.stages.back().together || activity.stages.back().verb == Verb::pick);
    Fields keys(item);
    const Field go = keys["go"];
    const Field pick = keys["pick"];
    const Field act = keys["do"];
    Stage stage;
    if ((go ? 1 : 0) + (pick ? 1 : 0) + (act ? 1 : 0) != 1) {
        if (item.is(Value::Type::table)) {
            item.fail(R"(a stage has exactly one of go, pick and do, like { do = "rest", lasts = "1h" })");
        }
        return;
    }
    if (go.is(Value::Type::text) && lower_case(go.text()) == "partner") {
        stage.verb = Verb::approach;
        stage.name = "go";
        if (!in_scene) {
            go.fail(R"(there is no partner yet; put { pick = "partner" } before this stage)");
        }
    } else if (go) {
        stage = go_stage(reading, go);
    } else if (pick) {
        stage = read_pick(reading, pick, keys);
        if (in_scene) {
            pick.fail("there is a partner already; go to another place before picking again");
        }
    } else {
        stage.name = act.text();
        read_length(reading, keys.required("lasts", R"("1h")"), keys, 0, stage);
        const Field own = keys["effects"];
        add_effects(reading, activity.name, own ? reading.effects(own) : effects, stage);
    }
    stage.together = in_scene && stage.verb != Verb::go;
    keys.finish();
    activity.stages.push_back(std::move(stage));
}

void read_stages(Reading& reading, Fields& keys, Activity& activity) {
    const std::vector<Effect> effects = reading.effects(keys["effects"]);
    const Field at = keys["at"];
    const Field lasts = keys["lasts"];
    const Field stages = keys["stages"];
    if (at) {
        activity.stages.push_back(go_stage(reading, at));
    }
    if (!stages) {
        Stage stay;
        stay.name = activity.name;
        read_length(reading, lasts, keys, hour, stay);
        add_effects(reading, activity.name, effects, stay);
        activity.stages.push_back(std::move(stay));
        return;
    }
    if (const Field misplaced = lasts.otherwise(keys["vary"])) {
        misplaced.fail_at_key(
            cat("with \"stages\", each stage has its own length; move ", misplaced.key(), " into one"));
    }
    const std::vector<Field> items = stages.list(limits::stages);
    for (const Field& item : items) {
        read_stage(reading, item, effects, activity);
    }
    if (items.empty()) {
        stages.fail(R"(an activity needs at least one stage, like { do = "rest", lasts = "1h" })");
    }
}

/// The figures that choosers weigh an activity by.
void summarise(const Definitions& definitions, Activity& activity) {
    std::vector<double> totals(definitions.needs.size());
    double staying = 0;
    for (std::size_t i = 0; i < activity.stages.size(); ++i) {
        const Stage& stage = activity.stages[i];
        const double scale = stage.play_time ? definitions.scale : 1;
        const double seconds = stage.typical;
        activity.longest += static_cast<Seconds>(seconds + (stage.vary * scale));
        activity.social = activity.social || stage.verb == Verb::pick;
        if (stage.verb != Verb::stay) {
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
    if (!activity.stages.empty() && activity.stages.front().verb == Verb::go) {
        activity.target = activity.stages.front().target;
    }
}

void read_counts(const Field& field, Activity& activity) {
    if (field) {
        const std::array<double, 2> counts = field.interval({0, 0}, {0, limits::per_day});
        activity.at_least = static_cast<std::uint32_t>(counts[0]);
        activity.at_most = static_cast<std::uint32_t>(counts[1]);
        if (activity.at_least != counts[0] || activity.at_most != counts[1]) {
            field.fail("\"per_day\" takes whole numbers, like [1, 3]");
        }
    }
}

void read_interrupt(Reading& reading, const Field& table, ActivityId id, Activity& activity) {
    if (!table) {
        return;
    }
    Fields keys(table);
    Interrupt interrupt;
    interrupt.activity = id;
    const Field when = keys["when"];
    interrupt.when = reading.standing_rule(when);
    std::string crossings;
    for (const Field& entry : keys["below"].entries(limits::needs)) {
        if (const auto need = entry.key_choice(reading.needs, "need")) {
            const double level = entry.number(0, {-1, 1});
            interrupt.below.push_back({*need, to_level(level)});
            crossings += cat(crossings.empty() ? "" : " or ", entry.key(), " is under ", level);
        }
    }
    interrupt.text = cat(interrupt.when.text, when && !crossings.empty() ? ", and " : "", crossings);
    interrupt.again_after = keys["again_after"].seconds(interrupt.again_after, 1);
    activity.only_interrupts = keys["only"].flag(false);
    keys.finish();
    if (table.is(Value::Type::table) && !when && !keys["below"]) {
        table.fail(R"(an interrupt needs a cause; add when = "..." or below = { NEED = -0.5 })");
    }
    if (reading.out.interrupts.size() == limits::interrupts) {
        table.fail(cat("at most ", limits::interrupts, " activities can interrupt; remove some"));
        return;
    }
    reading.out.interrupts.push_back(std::move(interrupt));
}

Activity read_activity(Reading& reading, const Field& entry, ActivityId id) {
    Activity activity;
    activity.name = entry.key();
    activity.where = entry.key_where();
    Fields keys(entry);
    read_stages(reading, keys, activity);
    summarise(reading.out, activity);

    read_counts(keys["per_day"], activity);
    activity.hours = reading.hours(keys["hours"], any_time);
    for (const Field& item : keys["best"].list(limits::stages)) {
        activity.best.push_back(item.time_of_day(0));
    }
    activity.spread = keys["spread"].seconds(activity.spread, 1);
    activity.when =
        keys["when"].expression(1, reading.vocabulary, {Type::condition, person_sources, no_partner}, any_number);
    activity.vote =
        keys["vote"].expression(0, reading.vocabulary, {Type::number, person_sources, no_partner}, any_number);
    for (const Field& item : keys["follows"].list(limits::options)) {
        if (const auto other = item.choice(reading.activities, "activity")) {
            activity.follows.emplace_back(*other);
        }
    }
    for (const Field& item : keys["periods"].list(limits::options)) {
        activity.periods.emplace_back(item.text(), item.where());
    }
    activity.duty = keys["duty"].flag(false);
    if (const Field threshold = keys["threshold"]) {
        activity.threshold = threshold.number(0, {-1, 1});
    }
    activity.priority = static_cast<std::uint8_t>(keys["priority"].whole(0, {0, limits::priority}));
    read_interrupt(reading, keys["interrupt"], id, activity);
    keys.finish();
    return activity;
}

} // namespace

void read_activities(Reading& reading) {
    Definitions& out = reading.out;
    for (const Field& entry : reading.root["activities"].entries(limits::definitions)) {
        out.activities.add(read_activity(reading, entry, ActivityId(out.activities.size())));
    }
}

} // namespace populace
