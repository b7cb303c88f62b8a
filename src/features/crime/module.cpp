// Registers the crime feature. The hooks here add the names that expressions read, keep offences and loot sound as
// people and places go, and carry them through saves. It also reads the deeds that punish.

#include "features/crime/module.hpp"

#include "check/review.hpp"
#include "features/crime/queries.hpp"
#include "features/crime/read.hpp"
#include "features/society/queries.hpp"
#include "model/names.hpp"
#include "save/audit.hpp"
#include "save/carry_over.hpp"
#include "sim/simulation.hpp"

namespace populace::crime {
namespace {

double wanted_now(const WorldFacts& facts, Holder subject, std::size_t /*index*/) {
    return truth(is_wanted(*facts.content, *facts.state, subject.person));
}

/// Reads `self.suspects`: how many pieces of news the person has of a crime for which its culprit is still wanted.
double suspects(const WorldFacts& facts, Holder subject, std::size_t /*index*/) {
    return static_cast<double>(
        std::ranges::count_if(facts.state->society.news[subject.person], [&facts](const society::News& news) {
            return society::is_fresh(*facts.content, *facts.state, news) &&
                   is_wanted(*facts.content, *facts.state, news.culprit.row, news.kind);
        }));
}

double is_jailed(const WorldFacts& facts, Holder subject, std::size_t /*index*/) {
    return truth(facts.state->orders.find(subject.person, orders::Order::Kind::jail) != nullptr);
}

double is_theirs(const WorldFacts& facts, Holder subject, std::size_t /*index*/) {
    return truth(facts.self && belongs_at(*facts.content, *facts.state, facts.self, subject.place));
}

double is_closed_to_visitors(const WorldFacts& facts, Holder subject, std::size_t /*index*/) {
    return truth(is_private(*facts.map, subject.place));
}

void add_names(const Content& /*content*/, Vocabulary& vocabulary) {
    add_name(vocabulary, person_scopes, "wanted", {read_fact_of<wanted_now>, Type::condition});
    add_name(vocabulary, person_scopes, "jailed", {read_fact_of<is_jailed>, Type::condition});
    add_name(vocabulary, person_scopes, "suspects", {read_fact_of<suspects>, Type::number, Aspect::life});
    add_name(vocabulary, "place.theirs", Source::place, {read_fact_of<is_theirs>, Type::condition});
    add_name(vocabulary, "place.private", Source::place, {read_fact_of<is_closed_to_visitors>, Type::condition});
}

void rebuild_indexes(const Content& content, State& state) {
    if (std::ranges::any_of(content.stimuli, [](const senses::StimulusKind& kind) { return kind.wanted > 0; })) {
        state.crimes.offences.reserve(256);
        state.crimes.loot.reserve(256);
    }
}

void person_removed(Simulation& sim, PersonId id) {
    std::erase_if(sim.state.crimes.offences, [id](const Offence& each) { return each.person == id; });
    std::erase_if(sim.state.crimes.loot,
                  [id](const Loot& each) { return each.person == id || each.from.person == id; });
}

void place_removed(Simulation& sim, PlaceId place) {
    std::erase_if(sim.state.crimes.loot, [place](const Loot& each) { return each.from.place == place; });
}

void audit(const save::Manifest& manifest, const State& state) {
    const Crimes& crimes = state.crimes;
    insist(save::is_by_person(crimes.offences, false) && save::is_by_person(crimes.loot, false), "order of rows");
    for (const Offence& each : crimes.offences) {
        insist(each.kind < manifest.stimuli.size(), "crimes");
    }
    for (const Loot& each : crimes.loot) {
        insist(each.item < manifest.items.size() && save::within(each.count, 0, goods::most_count) && each.from,
               "crimes");
    }
}

void carry_over(save::CarryOver& carry) {
    for (Offence each : carry.old.crimes.offences) {
        const std::optional<std::size_t> kind = carry.match.stimuli[each.kind];
        each.person = carry.match.person(each.person);
        if (kind && each.person) {
            each.kind = static_cast<std::uint16_t>(*kind);
            insert_row(carry.state.crimes.offences, each);
        }
    }
    for (Loot each : carry.old.crimes.loot) {
        const std::optional<std::size_t> item = carry.match.items[each.item];
        each.person = carry.match.person(each.person);
        each.from = carry.holder_for(each.from);
        if (item && each.person && each.from) {
            each.item = static_cast<std::uint32_t>(*item);
            insert_row(carry.state.crimes.loot, each);
        }
    }
}

} // namespace

std::shared_ptr<const Penalty> read_penalty(load::Reading& reading, const std::function<toml::Field(const char*)>& key,
                                            Usage usage) {
    Penalty penalty;
    const toml::Field fines = key("fines");
    const toml::Field jails = key("jails");
    penalty.restores = key("restores").flag(false);
    if (fines) {
        penalty.fine = fines.expression(0, reading.vocabulary, usage, {0, limits::amount});
        if (!reading.out.money) {
            fines.fail_at_key("a fine is paid in money; add money = true to one of [items]");
        }
    }
    if (jails) {
        toml::Fields keys(jails);
        const toml::Field at = keys.required("at", R"("PLACE")");
        const Target target = reading.site(at);
        const std::span<const PlaceId> places = reading.map.places_of(target);
        if (places.size() == 1) {
            penalty.jail = places.front();
        } else if (target.goal == Goal::kind) {
            at.fail("a jail is one place; name it");
        }
        usage.type = Type::duration;
        penalty.sentence = keys.required("lasts", R"("2h")")
                               .expression(0, reading.vocabulary, usage, {0, limits::duration_days * day});
        keys.finish();
    }
    return fines || jails || penalty.restores ? std::make_shared<const Penalty>(std::move(penalty)) : nullptr;
}

namespace {

void warn(const check::Review& review) {
    if (std::ranges::any_of(review.content.stimuli, [](const auto& kind) { return kind.wanted > 0; })) {
        return;
    }
    for (const Activity& activity : std::span(review.content.activities).first(review.content.named_activities)) {
        if (std::ranges::any_of(activity.stages, [](const Stage& stage) { return stage.deeds.penalty != nullptr; })) {
            review.report.warn(
                activity.where,
                cat(in_quotes(activity.name),
                    R"( can punish nobody, since nobody is ever wanted; give a stimulus wanted = "1d")"));
        }
    }
}

} // namespace

constexpr Module module{
    .add_names = add_names,
    .warn = warn,
    .size_people_tables = nullptr,
    .size_place_tables = nullptr,
    .rebuild_indexes = rebuild_indexes,
    .person_added = nullptr,
    .person_removed = person_removed,
    .place_removed = place_removed,
    .map_changed = nullptr,
    .audit = audit,
    .carry_over = carry_over,
};

} // namespace populace::crime
