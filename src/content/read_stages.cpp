#include "content/reading.hpp"
#include "core/text.hpp"

#include <utility>

namespace populace {
namespace {

/// The activity's own values, for stages that give none.
struct Shared {
    std::vector<Effect> effects;
    std::string animation;
    std::string held;
    Field exit;
    bool reacts;
    bool seeks;

    std::uint32_t readable(const Stage& stage) const {
        const std::uint32_t usual = stage.together || seeks ? pair_sources : person_sources;
        return reacts ? reaction_sources : usual;
    }
};

/// How a stay looks, besides its animation and what is held.
void read_bearing(Reading& reading, Fields& keys, const Shared& shared, Stage& stage) {
    const Field exit = keys["exit"].otherwise(shared.exit);
    Fields parts(exit.is(Value::Type::table) ? exit : Field(nullptr, reading.report));
    stage.exit = (exit.is(Value::Type::table) ? parts.required("do", R"("stand_up")") : exit).text();
    stage.exit_ticks = play_ticks(parts["lasts"], play_ticks_per_second);
    parts.finish();
    reading.out.has_exits = reading.out.has_exits || !stage.exit.empty();

    const Field faces = keys["faces"];
    const auto facing = faces.choice(std::array<std::string, 3>{"place", "stimulus", "source"}, "thing to face called");
    stage.faces = facing ? static_cast<Facing>(*facing + 1) : Facing::anywhere;
    if (stage.faces > Facing::place && !shared.reacts) {
        faces.fail_at_key(R"(only a reaction has that to face; add reacts = { to = "STIMULUS" })");
    }
}

void read_length(Reading& reading, const Field& lasts, Fields& keys, double fallback, Stage& stage) {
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
    const Field until = keys["until"];
    if (const std::optional<Schedule> times = until.schedule(reading.calendar, parse_times)) {
        stage.until = reading.intern(*times, until.where());
        stage.lasts = lasts ? stage.lasts : Expression(limits::duration_days * day);
        if (stage.play_time) {
            until.fail(R"("until" is a game time, so "lasts" cannot be in play time; remove one of them)");
        }
    }
    const Field usually = keys["usually"];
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
    if (varying.empty()) {
        return;
    }
    // Variants of an activity mostly have the same effects, and each channel costs every person's history.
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

Stage go_stage(Reading& reading, const Field& field, const Field& slot) {
    Stage stage;
    stage.verb = Verb::go;
    stage.name = "go";
    stage.animation = "walk";
    stage.target = reading.target(field);
    stage.target.slot = slot_called(reading, slot);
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
    stage.with =
        keys["with"].expression(1, reading.vocabulary, {Type::condition, pair_sources, no_partner}, any_number);
    return stage;
}

void read_hosting(Fields& keys, Stage& stage) {
    const Field host = keys["host"];
    if (host.is(Value::Type::text)) {
        const auto when = host.choice(std::array<std::string, 2>{"seen", "always"}, "time to ask the game called");
        stage.host = when ? static_cast<Hosting>(*when + 1) : Hosting::never;
    } else if (host.flag(false)) {
        stage.host = Hosting::always;
    }
    const Field unanswered = keys["unanswered"];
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

void read_work(Reading& reading, Fields& keys, const Shared& shared, Stage& stage) {
    stage.deeds = read_deeds(reading, keys, Owner::person, shared.readable(stage));
    stage.verb = stage.deeds.any ? Verb::work : Verb::stay;
    const Field every = keys["every"];
    stage.every = every.seconds(0, minute);
    stage.optional = keys["optional"].flag(stage.every > 0);
    if (every && (!stage.deeds.any || stage.play_time)) {
        every.fail_at_key(
            R"("every" repeats deeds such as "makes" through a stay in game time; add one, or remove it)");
    }
    read_hosting(keys, stage);
    reading.out.has_host_stages = reading.out.has_host_stages || stage.host != Hosting::never;
}

void read_contest(Reading& reading, Fields& keys, const Shared& shared, Stage& stage) {
    Contest contest;
    const auto amount = [&](const char* key, double fallback) {
        return keys[key].expression(fallback, reading.vocabulary, {Type::number, person_sources, no_partner}, {0, 1e6});
    };
    const auto people = [&](const char* key) {
        return keys[key].expression(0, reading.vocabulary, {Type::condition, pair_sources, no_partner}, any_number);
    };
    contest.strength = amount("strength", 1);
    contest.against = amount("against", keys["foes"] || stage.together || shared.seeks ? 0 : 1);
    contest.allies = people("allies");
    contest.foes = people("foes");
    contest.harm = read_changes(reading, keys["harm"], person_sources);
    for (const auto& [key, deeds] : {std::pair{"won", &contest.won}, {"lost", &contest.lost}}) {
        Fields outcome(keys[key]);
        *deeds = read_deeds(reading, outcome, Owner::person, shared.readable(stage));
        outcome.finish();
    }
    stage.verb = Verb::contest;
    stage.contest = std::make_shared<const Contest>(std::move(contest));
}

void read_stage(Reading& reading, const Field& item, const Shared& shared, Activity& activity) {
    const bool in_scene =
        !activity.stages.empty() && (activity.stages.back().together || activity.stages.back().verb == Verb::pick);
    Fields keys(item);
    const Field go = keys["go"];
    const Field pick = keys["pick"];
    const Field act = keys["do"];
    const Field contest = keys["contest"];
    Stage stage;
    const std::array verbs{go, pick, act, contest, keys["follow"], keys["fetch"]};
    if (std::ranges::count_if(verbs, [](const Field& verb) { return static_cast<bool>(verb); }) != 1) {
        if (item.is(Value::Type::table)) {
            item.fail(
                R"(a stage has exactly one of go, pick, do, contest, follow and fetch, like { do = "rest", lasts = "1h" })");
        }
        return;
    }
    if (std::optional<Stage> seek = read_seeking(reading, keys, shared.reacts)) {
        stage = std::move(*seek);
    } else if (go.is(Value::Type::text) && lower_case(go.text()) == "partner") {
        stage.verb = Verb::approach;
        stage.name = "go";
        stage.animation = "walk";
        if (!in_scene) {
            go.fail(R"(there is no partner yet; put { pick = "partner" } before this stage)");
        }
    } else if (go) {
        stage = go_stage(reading, go, keys["slot"]);
    } else if (pick) {
        stage = read_pick(reading, pick, keys);
        stage.animation = "wait";
        if (in_scene) {
            pick.fail("there is a partner already; go to another place before picking again");
        }
    } else {
        stage.name = act.otherwise(contest).text();
        stage.animation = shared.animation.empty() ? stage.name : shared.animation;
        stage.together = in_scene;
        read_length(reading, keys["lasts"], keys, 0, stage);
        (act ? read_work : read_contest)(reading, keys, shared, stage);
        read_bearing(reading, keys, shared, stage);
        if (stage.verb == Verb::stay && !stage.until && !keys["lasts"]) {
            item.fail(cat("the stage ", in_quotes(stage.name), R"( needs "lasts"; add lasts = "1h")"));
        }
        const Field own = keys["effects"];
        add_effects(reading, activity.name, own ? reading.effects(own) : shared.effects, stage);
    }
    stage.together = in_scene && stage.verb != Verb::go && stage.verb != Verb::seek;
    if (stage.walks()) {
        stage.pace = static_cast<float>(keys["pace"].number(1, {0.1, 10}));
        activity.paced = activity.paced || stage.pace != 1;
    }
    stage.animation = keys["animation"].text(stage.animation);
    stage.held = keys["holds"].text(shared.held);
    keys.finish();
    activity.stages.push_back(std::move(stage));
}

void read_listed_stages(Reading& reading, Fields& keys, const Shared& shared, Activity& activity) {
    for (const char* key :
         {"lasts", "vary",       "until", "every",   "optional", "stock",   "takes", "sells",  "buys",
          "gives", "uses",       "makes", "loses",   "earns",    "changes", "set",   "raise",  "dies",
          "host",  "unanswered", "drops", "throws",  "distance", "emits",   "faces", "trains", "builds",
          "bonds", "impresses",  "tells", "settles", "weds",     "claims",  "bears"}) {
        if (const Field misplaced = keys[key]) {
            misplaced.fail_at_key(
                cat("with \"stages\", each stage has its own length and deeds; move ", key, " into one"));
        }
    }
    const Field stages = keys["stages"];
    const std::vector<Field> items = stages.list(limits::stages);
    for (const Field& item : items) {
        if (const Stage* last = activity.stages.empty() ? nullptr : &activity.stages.back();
            last != nullptr && !(last->contest ? last->contest->won : last->deeds).death.empty()) {
            item.fail(R"(no stage can follow one that "dies"; remove this, or move it before that)");
        }
        read_stage(reading, item, shared, activity);
    }
    if (items.empty()) {
        stages.fail(R"(an activity needs at least one stage, like { do = "rest", lasts = "1h" })");
    }
}

void mark_building_sites(std::vector<Stage>& stages) {
    Stage* go = nullptr;
    for (Stage& stage : stages) {
        go = stage.verb == Verb::go ? &stage : go;
        if (go != nullptr && stage.deeds.social && (stage.deeds.social->builds || stage.deeds.social->claims)) {
            go->target.to_build = true;
        }
    }
}

/// Tells each stage what it needs to know of those around it.
void link_stages(const Reading& reading, Activity& activity) {
    std::vector<Stage>& stages = activity.stages;
    mark_building_sites(stages);
    std::uint8_t demands = Stage::none;
    for (std::size_t i = stages.size(); i-- > 0;) {
        if (stages[i].verb == Verb::go) {
            stages[i].demands = std::exchange(demands, Stage::none);
        } else if (stages[i].verb == Verb::seek) {
            demands = stages[i].seeking->aim == Seeking::Aim::person ? demands : Stage::none;
            activity.explores = activity.explores || stages[i].seeking->aim == Seeking::Aim::unknown;
        } else if (stages[i].verb == Verb::work || stages[i].verb == Verb::contest) {
            // What comes after other deeds may depend on them.
            demands = stages[i].verb == Verb::work && !stages[i].optional ? static_cast<std::uint8_t>(i) : Stage::none;
        }
    }
    const std::size_t first = activity.gathers ? 1 : 0;
    const bool goes = first < stages.size() && stages[first].verb == Verb::go;
    activity.target = goes ? stages[first].target : Target{};
    activity.demands = goes ? stages[first].demands : demands;
    SlotName slot = activity.target.slot;
    for (Stage& stage : stages) {
        activity.addresses |= address_bit(stage.target.goal);
        stage.slot = slot = stage.verb == Verb::go ? stage.target.slot : slot;
    }
    activity.addresses &= static_cast<std::uint8_t>(~address_bit(activity.target.goal));
    if (!stages.empty() && std::ranges::count(stages, Verb::go, &Stage::verb) <= 1) {
        stages.back().stretches =
            stages.back().stays() && !stages.back().play_time && !stages.back().together && !stages.back().contest;
    }
    activity.plain = activity.demands == Stage::none && (stages.empty() || !stages.front().seeking) &&
                     activity.target.slot == ordinary && activity.target.goal != Goal::place &&
                     reading.out.map.locked_doors.empty() && !(goes && reads(activity.when, Source::place));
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

void read_stages(Reading& reading, Fields& keys, Activity& activity) {
    const Shared shared{
        reading.effects(keys["effects"]), keys["animation"].text(),     keys["holds"].text(), keys["exit"],
        activity.reaction.has_value(),    activity.choosing.has_value()};
    activity.gathers = activity.force.has_value();
    if (activity.gathers) {
        Stage& gather = activity.stages.emplace_back();
        gather.verb = Verb::force;
        gather.name = "gather";
        gather.animation = "wait";
    }
    if (activity.choosing) {
        Stage& seek = activity.stages.emplace_back();
        seek.verb = Verb::seek;
        seek.name = "go";
        seek.animation = "walk";
        seek.held = shared.held;
        Seeking person;
        person.aim = Seeking::Aim::person;
        seek.seeking = std::make_shared<const Seeking>(std::move(person));
    }
    const Field slot = keys["slot"];
    if (const Field at = keys["at"]) {
        activity.stages.push_back(go_stage(reading, at, slot));
        activity.stages.back().held = shared.held;
        activity.stages.back().pace = static_cast<float>(keys["pace"].number(1, {0.1, 10}));
        activity.paced = activity.stages.back().pace != 1;
    } else if (slot) {
        slot.fail_at_key(R"(a slot is at a place; add "at", or move "slot" into a go stage)");
    }
    if (keys["stages"]) {
        read_listed_stages(reading, keys, shared, activity);
    } else {
        for (const char* verb : {"go", "do", "pick", "contest", "follow", "fetch"}) {
            keys.refuse(verb, cat(" makes a stage; write stages = [{ ", verb, " = ... }]"));
        }
        Stage stay;
        stay.name = activity.name;
        stay.animation = shared.animation.empty() ? stay.name : shared.animation;
        stay.held = shared.held;
        read_length(reading, keys["lasts"], keys, hour, stay);
        read_work(reading, keys, shared, stay);
        read_bearing(reading, keys, shared, stay);
        add_effects(reading, activity.name, shared.effects, stay);
        activity.stages.push_back(std::move(stay));
    }
    link_stages(reading, activity);
    summarise(reading.out, activity);
}

} // namespace populace
