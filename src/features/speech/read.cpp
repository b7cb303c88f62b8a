// Reads speech from the world files: `[speech]`, `[lines]`, and the keys `say` and `topic` wherever they stand.

#include "features/speech/read.hpp"

#include "check/review.hpp"
#include "features/speech/module.hpp"
#include "features/speech/queries.hpp"

#include <bit>

namespace populace::speech {
namespace {

constexpr Seconds usual_cooldown = 2 * hour;

/// Returns a hash of the text, which is never 0.
std::uint64_t key_for_name(const std::string& name) {
    toml::Value value;
    value.type = toml::Value::Type::text;
    value.text = name;
    return std::max<std::uint64_t>(toml::fingerprint(value), 1);
}

std::uint32_t topic_named(load::Reading& reading, const toml::Field& field) {
    std::vector<Topic>& topics = reading.out.speech.topics;
    const std::string name = field.text();
    if (name.empty()) {
        return none;
    }
    const auto position = static_cast<std::size_t>(std::ranges::find(topics, name, &Topic::name) - topics.begin());
    if (position == topics.size()) {
        topics.push_back({name, key_for_name(name), field.where()});
    }
    return static_cast<std::uint32_t>(position);
}

/// Returns the text's blanks. With `is_strict`, braces round anything else are an error.
std::uint32_t blanks_in(Report& report, const toml::Field& field, bool is_strict) {
    std::uint32_t found = 0;
    fill_blanks(field.text(), [&](std::string_view name) {
        if (const std::optional<Blank> blank = blank_named(name)) {
            found |= blanks(*blank);
            return std::optional<std::string>{};
        }
        const std::string advice = suggest(name, std::vector<std::string>(blank_names.begin(), blank_names.end()));
        if (is_strict) {
            field.fail(cat("no blank ", in_quotes(name), advice));
        } else if (advice.find("did you mean") != std::string::npos) {
            report.warn(field.where(), cat(in_quotes(name), " is no blank, and so is said as it stands", advice));
        }
        return std::optional<std::string>{};
    });
    return found;
}

/// Adds the line, with a wording for each text of `say`. The first has the line's name as its id, so that adding more
/// changes no id.
std::uint32_t add_line(load::Reading& reading, Line line, const toml::Field& say, bool is_strict) {
    Settings& out = reading.out.speech;
    const auto row = static_cast<std::uint32_t>(out.lines.size());
    line.key = key_for_name(line.name);
    line.first = static_cast<std::uint32_t>(out.wordings.size());
    for (const toml::Field& text : say.list(limits::content)) {
        const std::string id = ++line.count == 1 ? line.name : cat(line.name, "#", line.count);
        line.blanks |= blanks_in(reading.report, text, is_strict);
        out.wordings.push_back({id, text.text(), key_for_name(id), row});
    }
    if (line.count == 0) {
        return none;
    }
    if (line.topic != none) {
        out.topics[line.topic].lines.push_back(row);
    }
    out.lines.push_back(std::move(line));
    return row;
}

void read_subject(load::Reading& reading, const toml::Field& about, Line& line) {
    std::vector<std::string> words = reading.stimuli;
    words.insert(words.end(), {"kin", "friend", "enemy"});
    if (const std::optional<std::size_t> word = about.choice(words, "stimulus or tie to talk about called")) {
        const bool is_news = *word < reading.stimuli.size();
        line.about = is_news ? Line::About::news : static_cast<Line::About>(*word - reading.stimuli.size() + 2);
        line.stimulus = is_news ? *word : 0;
        reading.out.society.used = reading.out.society.used || !reading.out.households.used;
    }
}

/// Reads the keys that a line has beside `say` and `topic`.
void read_line_keys(load::Reading& reading, toml::Fields& keys, Line& line) {
    line.when = keys["when"].expression(1, reading.vocabulary,
                                        {Type::condition, load::reaction_sources, load::no_partner}, load::any_number);
    line.who = reading.audience(keys["who"]);
    const std::array<std::string, 3> listeners{"partner", "victim", "bystander"};
    line.to = static_cast<Line::To>(keys["to"].choice(listeners, "listener called").value_or(0));
    read_subject(reading, keys["about"], line);
    line.reply = topic_named(reading, keys["reply"]);
    line.again_after = keys["again_after"].seconds(line.again_after);
    line.once = keys["once"].flag(false);
    line.mutter = keys["mutter"].flag(false);
    line.range = static_cast<float>(keys["range"].number(0, {0.1, 200}));
    const auto terms =
        std::ranges::count(line.when.steps, Op::both, &Expression::Step::op) + (line.when.constant() ? 0 : 1);
    line.specificity = static_cast<int>(terms) + int{line.who.has_value()} + int{line.about != Line::About::asked} +
                       int{line.once} + static_cast<int>(keys["priority"].whole(0, {-100, 100}));
}

void read_line(load::Reading& reading, const toml::Field& entry) {
    toml::Fields keys(entry);
    Line line;
    line.name = entry.key();
    line.where = entry.key_where();
    line.again_after = usual_cooldown;
    line.topic = topic_named(reading, keys.required("topic", R"("greeting")"));
    read_line_keys(reading, keys, line);
    const toml::Field say = keys.required("say", R"("Good morning.")");
    if (add_line(reading, std::move(line), say, true) == none && say) {
        say.fail(R"(a line needs something to say, like "Good morning.")");
    }
    keys.finish();
}

/// Reads `[translations]`, which gives other texts by id.
void read_translations(load::Reading& reading) {
    Settings& out = reading.out.speech;
    const toml::Field table = reading.root["translations"];
    if (!table.is(toml::Value::Type::table)) {
        toml::Fields(table).finish();
        return;
    }
    std::vector<std::string> ids;
    std::ranges::transform(out.wordings, std::back_inserter(ids), &Wording::id);
    for (const toml::Value& value : table.raw()->items) {
        const toml::Field entry(&value, reading.report);
        if (const std::optional<std::size_t> row = position_of(entry.key(), ids)) {
            Wording& wording = out.wordings[*row];
            wording.text = entry.text();
            const std::uint32_t always = blanks(Blank::self, Blank::self_first);
            std::uint32_t allowed = out.lines[wording.line].blanks | always;
            for (const std::uint32_t pair :
                 {blanks(Blank::partner, Blank::partner_first), blanks(Blank::subject, Blank::subject_first),
                  blanks(Blank::teller, Blank::teller_first)}) {
                allowed |= (allowed & pair) != 0 ? pair : 0;
            }
            if (const std::uint32_t added = blanks_in(reading.report, entry, true) & ~allowed; added != 0) {
                entry.fail(cat("its line has no {", blank_names.at(static_cast<std::size_t>(std::countr_zero(added))),
                               "}, and so may have nothing to fill that with; remove it"));
            }
        } else {
            reading.report.warn(entry.key_where(),
                                cat("no line has the id ", in_quotes(entry.key()), suggest(entry.key(), ids)));
        }
    }
}

} // namespace

std::uint32_t read_say(load::Reading& reading, const toml::Field& field, const std::string& name) {
    if (!field) {
        return none;
    }
    // A variant of an activity has the ids of the original, unless it says something else.
    const std::vector<Line>& lines = reading.out.speech.lines;
    const auto is_it = [&field](const Line& line) { return line.where == field.where(); };
    const auto is_namesake = [&name](const Line& line) {
        return line.name == name || line.name.starts_with(name + "~");
    };
    const auto known = std::ranges::find_if(lines, [&](const Line& line) { return is_it(line) && is_namesake(line); });
    if (known != lines.end()) {
        return static_cast<std::uint32_t>(known - lines.begin());
    }
    Line line;
    const auto namesakes = std::ranges::count_if(lines, is_namesake);
    line.name = namesakes == 0 ? name : cat(name, "~", namesakes + 1);
    line.where = field.where();
    if (!field.is(toml::Value::Type::table)) {
        return add_line(reading, std::move(line), field, false);
    }
    toml::Fields keys(field);
    read_line_keys(reading, keys, line);
    const std::uint32_t row = add_line(reading, std::move(line), keys.required("say", R"("Good morning.")"), true);
    keys.finish();
    return row;
}

Prompt read_prompt(load::Reading& reading, toml::Fields& keys, const std::string& name) {
    return {read_say(reading, keys["say"], name), topic_named(reading, keys["topic"])};
}

void read_activity_keys(load::Reading& reading, toml::Fields& keys, Activity& activity) {
    if (keys["stages"]) {
        activity.speech = read_prompt(reading, keys, "activities." + activity.name);
    }
}

void read_stage_keys(load::Reading& reading, toml::Fields& keys, const load::StageContext& /*context*/,
                     const Activity& activity, Stage& stage) {
    const std::string stem = "activities." + activity.name;
    stage.speech = read_prompt(reading, keys, stage.name == activity.name ? stem : cat(stem, ".", stage.name));
    if (!stage.stays()) {
        if (stage.speech.line != none) {
            keys["say"].fail_at_key(R"("say" belongs to a stay; put it in a short "do" before this, or use "topic")");
        }
        return;
    }
    if (stage.speech.line == none && std::ranges::none_of(activity.stages, &Stage::stays)) {
        stage.speech.line = activity.speech.line;
    }
    if (stage.speech.topic == none) {
        stage.speech.topic = activity.speech.topic;
    }
    // Finding a listener takes knowing who is where. That is so anyway for a reaction, and once there is a player.
    reading.out.emits = reading.out.emits || (stage.speech.line != none && !activity.reaction && !activity.for_players);
}

void read_after_people(load::Reading& reading) {
    Settings& out = reading.out.speech;
    toml::Fields keys(reading.root["speech"]);
    out.usual_topic = topic_named(reading, keys["topic"]);
    out.unless = reading.condition(keys["unless"], 0);
    out.earshot = static_cast<float>(keys["earshot"].number(out.earshot, {0.1, 200}));
    out.every = std::max<std::int64_t>(load::play_ticks(keys["every"], out.every), play_ticks_per_second);
    out.repeats = load::play_ticks(keys["repeats_after"], out.repeats);
    keys.finish();
    for (const toml::Field& entry : reading.root["lines"].entries(limits::lines)) {
        read_line(reading, entry);
    }
}

void finish_reading(load::Reading& reading) {
    Settings& out = reading.out.speech;
    std::vector<std::string> spoken;
    for (Topic& topic : out.topics) {
        std::ranges::stable_sort(topic.lines, std::greater{},
                                 [&out](std::uint32_t row) { return out.lines[row].specificity; });
        if (!topic.lines.empty()) {
            spoken.push_back(topic.name);
        }
    }
    for (const Topic& topic : out.topics) {
        if (topic.lines.empty()) {
            reading.report.error(topic.where, cat("no entry of [lines] has the topic ", in_quotes(topic.name),
                                                  spoken.empty() ? "; add one" : suggest(topic.name, spoken)));
        }
    }
    read_translations(reading);
}

void warn(const check::Review& review) {
    constexpr std::uint32_t of_news = blanks(Blank::teller, Blank::teller_first);
    for (const Line& line : review.content.speech.lines) {
        const auto tell = [&](std::string_view why) {
            review.report.warn(line.where, cat("the line ", in_quotes(line.name), " can never be said: ", why));
        };
        if (review.estimator.never_holds(line.when)) {
            tell(R"(its "when" is never true; change it)");
        } else if (line.who && line.who->empty()) {
            tell(R"(nobody is of its "who"; name the roles that people have, and not one that those extend)");
        } else if (line.about == Line::About::news && review.content.stimuli[line.stimulus].remembered == 0) {
            tell(R"(what it is "about" is no news; give that stimulus remembered = "3d")");
        } else if ((line.blanks & of_news) != 0 && line.about != Line::About::news) {
            tell(R"(only news has a {teller}; add about = "STIMULUS")");
        }
    }
}

} // namespace populace::speech
