#include "content/reading.hpp"
#include "core/text.hpp"

namespace populace {
namespace {

constexpr Span sensed_metres{0, 10'000};

float metres_of(const Field& field, float fallback) {
    return static_cast<float>(field.number(fallback, sensed_metres));
}

Expression about_stimulus(const Reading& reading, const Field& field) {
    return field.expression(1, reading.vocabulary, {Type::condition, reaction_sources, no_partner}, any_number);
}

void read_stimulus(Reading& reading, const Field& entry, StimulusKind& kind) {
    Fields keys(entry);
    kind.where = entry.key_where();
    kind.bump = keys["bump"].flag(false);
    const auto sense = keys["sense"].choice(std::array<std::string, 3>{"hearing", "sight", "touch"}, "sense");
    const Sense usual = kind.bump ? Sense::touch : Sense::hearing;
    kind.sense = sense ? static_cast<Sense>(*sense) : usual;
    kind.range = metres_of(keys["range"], kind.sense == Sense::touch ? 0.5F : kind.range);
    kind.source_seen = keys["source_seen"].flag(false);
    kind.noticed_by = reading.audience(keys["noticed_by"]);
    for (const Field& item : keys["unless"].list(limits::options)) {
        kind.unless.push_back(about_stimulus(reading, item));
    }
    kind.wears_off = static_cast<std::uint8_t>(keys["wears_off"].whole(0, {0, limits::per_day}));
    kind.forgotten_after = play_ticks(keys["forgotten_after"], kind.forgotten_after);
    kind.remembered = keys["remembered"].seconds(0);
    kind.opinion = keys["opinion"].number(0, {-200, 200});
    if (keys["opinion"] && !keys["remembered"]) {
        keys["opinion"].fail_at_key(R"(only what is remembered moves an opinion; add remembered = "3d")");
    }
    reading.out.society.used = reading.out.society.used || kind.remembered > 0;
    const Field all = reading.root["extras"];
    const std::vector<std::string> extras = all.is(Value::Type::table) ? all.raw()->keys() : std::vector<std::string>{};
    for (const Field& item : keys["calls"].entries(limits::options)) {
        if (const auto extra = item.key_choice(extras, "entry in [extras] called")) {
            kind.calls.emplace_back(*extra, item.whole(1, {1, 64}));
        }
    }
    keys.finish();
}

/// A place or a kind of that name comes first.
std::optional<Seeking::Aim> aim_called(const Reading& reading, const Field& go) {
    const std::string name = go.is(Value::Type::text) ? go.text() : "";
    const auto aim = find_name(name, std::array<std::string, 5>{"stimulus", "source", "away", "back", "unknown"});
    return aim && !find_name(name, reading.kinds) && !reading.places.contains(name)
               ? std::optional(static_cast<Seeking::Aim>(*aim))
               : std::nullopt;
}

std::vector<std::size_t> items_to_fetch(const Reading& reading, const Field& fetch) {
    if (fetch.is(Value::Type::text) && lower_case(fetch.text()) == "anything" &&
        !find_name("anything", reading.items)) {
        return items_in_hand(reading, fetch);
    }
    std::vector<std::size_t> items;
    for (const Field& name : fetch.list(limits::items)) {
        if (const auto item = name.choice(reading.items, "item")) {
            items.push_back(*item);
        }
    }
    return items;
}

} // namespace

void name_stimuli(Reading& reading) {
    for (const Field& entry : reading.root["stimuli"].entries(limits::definitions)) {
        reading.stimuli.push_back(reading.out.stimuli.emplace_back().name = entry.key());
    }
}

void read_stimuli(Reading& reading) {
    const std::vector<Field> entries = reading.root["stimuli"].entries(limits::definitions);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        read_stimulus(reading, entries[i], reading.out.stimuli[i]);
    }
}

void read_senses(const Field& table, Senses& senses) {
    Fields keys(table);
    if (const Field sight = keys["sight"]) {
        senses.sight = metres_of(sight, senses.sight);
        senses.back.reset();
    }
    if (const Field triangle = keys["triangle"]) {
        Fields points(triangle);
        senses.sight = metres_of(points.required("front", "10"), senses.sight);
        senses.back = metres_of(points["back"], 0);
        points.finish();
        if (keys["sight"]) {
            triangle.fail_at_key(R"(a field of view is a cone, by "sight", or a "triangle"; remove one)");
        }
    }
    senses.angle = static_cast<float>(keys["angle"].number(senses.angle, {1, 360}));
    if (senses.back && senses.angle > 170) {
        keys["angle"].otherwise(keys["triangle"]).fail("the angle of a triangle is at most 170; make it smaller");
    }
    senses.in_dark = static_cast<float>(keys["in_dark"].number(senses.in_dark, {0, 1}));
    senses.hearing = static_cast<float>(keys["hearing"].number(senses.hearing, {0, 4}));
    keys.finish();
}

std::optional<Reaction> read_reaction(Reading& reading, const Field& table, float& odds) {
    if (!table) {
        return std::nullopt;
    }
    Fields keys(table);
    Reaction reaction;
    for (const Field& name : keys.required("to", R"("STIMULUS")").list(limits::definitions)) {
        if (const std::optional<std::size_t> kind = reading.stimulus(name)) {
            reaction.to.push_back(*kind);
        }
    }
    reaction.when = about_stimulus(reading, keys["when"]);
    reaction.cuts_in = keys["cuts_in"].flag(false);
    reaction.abandons = keys["abandons"].flag(false);
    odds = static_cast<float>(keys["weight"].number(0, {0, 1e6}));
    keys.finish();
    return reaction;
}

std::optional<Stage> read_seeking(Reading& reading, Fields& keys, bool reacts) {
    const Field follow = keys["follow"];
    const Field fetch = keys["fetch"];
    const std::optional<Seeking::Aim> aim = aim_called(reading, keys["go"]);
    if (!aim && !follow && !fetch) {
        return std::nullopt;
    }
    Seeking seeking;
    seeking.aim = aim.value_or(follow ? Seeking::Aim::follow : Seeking::Aim::thing);
    if (!reacts && !fetch && aim != Seeking::Aim::unknown) {
        follow.otherwise(keys["go"]).fail(R"(only a reaction can do this; add reacts = { to = "STIMULUS" })");
    }
    follow.choice(std::array<std::string, 1>{"source"}, "thing to follow called");
    seeking.items = items_to_fetch(reading, fetch);
    if (seeking.aim == Seeking::Aim::away) {
        seeking.scatter = metres_of(keys["distance"], 15);
    } else if (seeking.aim != Seeking::Aim::back && seeking.aim != Seeking::Aim::unknown) {
        seeking.within = metres_of(keys["within"], fetch ? 10'000 : 1.5F);
    }
    if (seeking.aim == Seeking::Aim::stimulus) {
        seeking.scatter = metres_of(keys["scatter"], 0);
    } else if (seeking.aim == Seeking::Aim::source || seeking.aim == Seeking::Aim::follow) {
        seeking.lasts = play_ticks(keys["lasts"], 10 * play_ticks_per_second);
    }
    Stage stage;
    stage.verb = Verb::seek;
    stage.name = aim ? "go" : follow.otherwise(fetch).key();
    stage.animation = "walk";
    stage.seeking = std::make_shared<const Seeking>(std::move(seeking));
    return stage;
}

} // namespace populace
