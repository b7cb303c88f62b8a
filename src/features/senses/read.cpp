// Reads the world files' keys for the senses feature: the `[stimuli]` section, a role's `senses`, an activity's
// `reacts` and `glances`, and the stages in which a reaction walks toward or away from its cause. A stimulus is an
// event at a point, such as a shout, and a reaction is an activity that one starts. The loader calls these functions
// through the feature's `Module`.

#include "features/senses/module.hpp"
#include "features/society/queries.hpp"

namespace populace::senses {
namespace {

constexpr toml::Span sensed_metres{0, 10'000};

float metres_of(const toml::Field& field, float fallback) {
    return static_cast<float>(field.number(fallback, sensed_metres));
}

/// Reads a condition that may use the `stimulus.` names, and `partner.` for the source. A missing one is true.
Expression about_stimulus(const load::Reading& reading, const toml::Field& field) {
    return field.expression(1, reading.vocabulary, {Type::condition, load::reaction_sources, load::no_partner},
                            load::any_number);
}

/// By `Raiser`.
constexpr std::array usual_senses{Sense::hearing, Sense::touch, Sense::hearing, Sense::sight, Sense::sight};

Raiser read_raiser(toml::Fields& keys) {
    Raiser raiser = Raiser::none;
    for (std::uint8_t i = 1; const char* key : {"bump", "approach", "trespass", "corpse"}) {
        if (keys[key].flag(false) && std::exchange(raiser, static_cast<Raiser>(i)) != Raiser::none) {
            keys[key].fail_at_key("a stimulus has one of bump, approach, trespass and corpse; make it two");
        }
        ++i;
    }
    return raiser;
}

/// Reads what it costs the source to be found out.
void read_consequences(load::Reading& reading, toml::Fields& keys, StimulusKind& kind) {
    kind.standing = keys["standing"].number(0, {-200, 200});
    if (keys["standing"] && reading.out.factions.empty()) {
        keys["standing"].fail_at_key(R"(a standing is with a faction; add [factions.NAME] with members = "everyone")");
    }
    kind.wanted = keys["wanted"].seconds(0);
    kind.accuses = reading.stimulus(keys["accuses"]);
    const toml::Field secret = keys["secret"];
    if (secret.is(toml::Value::Type::number)) {
        kind.secret = secret.number(0, {-100, 100});
    } else if (secret.flag(false)) {
        kind.secret = society::friendship;
    }
    if (secret && !keys["remembered"]) {
        secret.fail_at_key(R"(only what is remembered can be a secret; add remembered = "3d")");
    }
}

void read_stimulus(load::Reading& reading, const toml::Field& entry, StimulusKind& kind) {
    toml::Fields keys(entry);
    kind.where = entry.key_where();
    kind.raiser = read_raiser(keys);
    const auto sense = keys["sense"].choice(std::array<std::string, 3>{"hearing", "sight", "touch"}, "sense");
    const Sense usual = usual_senses.at(static_cast<std::size_t>(kind.raiser));
    kind.sense = sense ? static_cast<Sense>(*sense) : usual;
    const float usual_range = kind.raiser == Raiser::approach ? 3 : kind.range;
    kind.range = metres_of(keys["range"], kind.sense == Sense::touch ? 0.5F : usual_range);
    kind.through_walls = static_cast<float>(keys["through_walls"].number(kind.through_walls, {0, 1}));
    kind.source_seen = keys["source_seen"].flag(false);
    kind.noticed_by = reading.audience(keys["noticed_by"]);
    for (const toml::Field& item : keys["unless"].list(limits::options)) {
        kind.unless.push_back(about_stimulus(reading, item));
    }
    // Someone reacts to a presence once, until it has been gone for a while.
    kind.wears_off = static_cast<std::uint8_t>(keys["wears_off"].whole(kind.lasts() ? 1 : 0, {0, limits::per_day}));
    kind.forgotten_after = load::play_ticks(
        keys["forgotten_after"], kind.raiser == Raiser::trespass ? 10 * play_ticks_per_second : kind.forgotten_after);
    kind.remembered = keys["remembered"].seconds(0);
    kind.opinion = keys["opinion"].number(0, {-200, 200});
    if (keys["opinion"] && !keys["remembered"]) {
        keys["opinion"].fail_at_key(R"(only what is remembered moves an opinion; add remembered = "3d")");
    }
    reading.out.society.used = reading.out.society.used || kind.remembered > 0;
    read_consequences(reading, keys, kind);
    // The names come straight from the document, so this does not depend on `[extras]` having been read.
    const toml::Field all = reading.root["extras"];
    const std::vector<std::string> extras =
        all.is(toml::Value::Type::table) ? all.raw()->keys() : std::vector<std::string>{};
    for (const toml::Field& item : keys["calls"].entries(limits::options)) {
        if (const auto extra = item.key_choice(extras, "entry in [extras] called")) {
            kind.calls.emplace_back(*extra, item.whole(1, {1, 64}));
        }
    }
    keys.finish();
}

/// Reads a `senses` table on top of the values that `senses` holds already.
void read_senses(const toml::Field& table, Senses& senses) {
    toml::Fields keys(table);
    if (const toml::Field sight = keys["sight"]) {
        senses.sight = metres_of(sight, senses.sight);
        senses.back.reset();
    }
    if (const toml::Field triangle = keys["triangle"]) {
        toml::Fields points(triangle);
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

/// Reads a `reacts` table, and sets `odds` to its `weight`. Returns nothing if the activity has no such table.
std::optional<Reaction> read_reaction(load::Reading& reading, const toml::Field& table, float& odds) {
    if (!table) {
        return std::nullopt;
    }
    toml::Fields keys(table);
    Reaction reaction;
    for (const toml::Field& name : keys.required("to", R"("STIMULUS")").list(limits::content)) {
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

} // namespace

void name_stimuli(load::Reading& reading) {
    for (const toml::Field& entry : reading.root["stimuli"].entries(limits::content)) {
        reading.stimuli.push_back(reading.out.stimuli.emplace_back().name = entry.key());
    }
}

void read_stimuli(load::Reading& reading) {
    const std::vector<toml::Field> entries = reading.root["stimuli"].entries(limits::content);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        read_stimulus(reading, entries[i], reading.out.stimuli[i]);
        reading.allow_pausing();
    }
}

void read_role_keys(load::Reading& /*reading*/, toml::Fields& keys, Archetype& archetype,
                    load::ArchetypeSpec& /*habits*/) {
    read_senses(keys["senses"], archetype.senses);
}

void read_activity_keys(load::Reading& reading, toml::Fields& keys, Activity& activity) {
    activity.reaction = read_reaction(reading, keys["reacts"], activity.odds);
    activity.only_interrupts = activity.reaction.has_value();
    if (const toml::Field glances = keys["glances"]) {
        activity.glances = glances.flag(false);
    }
}

/// Reads `{ follow = "source" }`, or a `go` to "stimulus", "source", "away" or "back". Returns nothing for other
/// stages.
std::optional<Stage> read_stage(load::Reading& reading, toml::Fields& keys, const load::StageContext& context,
                                Activity& /*activity*/) {
    const toml::Field follow = keys["follow"];
    const std::optional<std::size_t> word =
        reading.go_word(keys["go"], std::array<std::string, 4>{"stimulus", "source", "away", "back"});
    if (!word && !follow) {
        return std::nullopt;
    }
    Seeking seeking;
    seeking.goal = word ? static_cast<Seeking::Goal>(*word) : Seeking::Goal::follow;
    if (!context.reacts) {
        follow.otherwise(keys["go"]).fail(R"(only a reaction can do this; add reacts = { to = "STIMULUS" })");
    }
    follow.choice(std::array<std::string, 1>{"source"}, "thing to follow called");
    if (seeking.goal == Seeking::Goal::away) {
        seeking.scatter = metres_of(keys["distance"], 15);
    } else if (seeking.goal != Seeking::Goal::back) {
        seeking.within = metres_of(keys["within"], 1.5F);
    }
    if (seeking.goal == Seeking::Goal::stimulus) {
        seeking.scatter = metres_of(keys["scatter"], 0);
    } else if (seeking.goal == Seeking::Goal::source || seeking.goal == Seeking::Goal::follow) {
        seeking.lasts = load::play_ticks(keys["lasts"], 10 * play_ticks_per_second);
    }
    if (seeking.goal == Seeking::Goal::source) {
        seeking.searches = load::play_ticks(keys["searches"], 8 * play_ticks_per_second);
    }
    Stage stage;
    stage.verb = &seek_verb;
    stage.name = word ? "go" : "follow";
    stage.settings = std::make_shared<const Seeking>(seeking);
    return stage;
}

} // namespace populace::senses
