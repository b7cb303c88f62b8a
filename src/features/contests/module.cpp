// Registers the contests feature, and reads a `contest` stage from the world files. A contest, such as a fight or a
// hunt, is won or lost by the strengths of two sides. The feature has no tables of its own, so its other hooks are
// null.

#include "features/contests/module.hpp"

#include "features/contests/data.hpp"
#include "features/deeds/read.hpp"

namespace populace::contests {
namespace {

constexpr std::array<std::string_view, 1> verb_keys{"contest"};

/// Returns the stage if the keys have `contest`, and otherwise nothing.
std::optional<Stage> read_stage(load::Reading& reading, toml::Fields& keys, const load::StageContext& context,
                                Activity& /*activity*/) {
    if (!keys["contest"]) {
        return std::nullopt;
    }
    Contest contest;
    const auto amount = [&](const char* key, double fallback) {
        return keys[key].expression(fallback, reading.vocabulary,
                                    {Type::number, load::person_sources, load::no_partner}, {0, 1e6});
    };
    const auto people = [&](const char* key) {
        return keys[key].expression(0, reading.vocabulary, {Type::condition, load::pair_sources, load::no_partner},
                                    load::any_number);
    };
    contest.strength = amount("strength", 1);
    contest.against = amount("against", keys["foes"] || context.has_partner() ? 0 : 1);
    contest.allies = people("allies");
    contest.foes = people("foes");
    contest.harm = deeds::read_changes(reading, keys["harm"], load::person_sources);
    for (const auto& [key, deeds] : {std::pair{"won", &contest.won}, {"lost", &contest.lost}}) {
        toml::Fields outcome(keys[key]);
        *deeds = deeds::read_deeds(reading, outcome, goods::Owner::person, context.readable());
        outcome.finish();
    }
    const auto may_hold = [](const Expression& condition) { return !condition.constant() || condition.fixed != 0; };
    Stage stage;
    stage.verb = &contest_verb;
    stage.name = keys["contest"].text();
    stage.looks_around = may_hold(contest.allies) || may_hold(contest.foes);
    stage.settings = std::make_shared<const Contest>(std::move(contest));
    // A contest keeps its result in a `deeds::Batch`, and only a world with `has_deeds` has those.
    reading.out.has_deeds = true;
    return stage;
}

} // namespace

constexpr Module module{
    .verb_keys = verb_keys,
    .read_stage = read_stage,
    .size_people_tables = nullptr,
    .size_place_tables = nullptr,
    .person_added = nullptr,
    .person_removed = nullptr,
    .place_removed = nullptr,
    .map_changed = nullptr,
    .audit = nullptr,
    .carry_over = nullptr,
};

} // namespace populace::contests
