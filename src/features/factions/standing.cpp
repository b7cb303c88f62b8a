// Changes people's reputations with factions. A reputation is stored with the time of its last change, and fades from
// then on without being touched.

#include "features/factions/standing.hpp"

#include "features/factions/queries.hpp"
#include "sim/changes.hpp"
#include "sim/scheduler.hpp"

namespace populace::factions {
namespace {

constexpr double hearsay_share = 0.1;

/// Returns the person's row for the faction. Before it adds one, it drops those that have faded away.
Reputation& reputation_with(Simulation& sim, std::size_t faction, PersonId id) {
    Array<Reputation>& all = sim.state.reputations;
    const std::span<Reputation> own = rows_of(all, id);
    if (const auto found = std::ranges::find(own, faction, &Reputation::faction); found != own.end()) {
        return *found;
    }
    const GameTime now = sim.state.now();
    std::erase_if(all, [&](const Reputation& each) {
        return now - each.since > hour && faded(sim.content.factions[each.faction], each, now) == 0;
    });
    return insert_row(all, {id, static_cast<std::uint16_t>(faction), 0, now});
}

/// Changes what the judge's village and the person's think of each other. Returns false unless they are two villages.
bool change_relation(Simulation& sim, std::size_t faction, Holder judge, PersonId id, double change) {
    const Faction& own = sim.content.factions[faction];
    const PlaceId theirs = village_of(sim.map, sim.state, judge);
    const PlaceId village = society::village_of(sim.state, id);
    if (!own.is_villages || !theirs || !village || theirs == village) {
        return false;
    }
    const GameTime now = sim.state.now();
    const double value = std::clamp(relation_between(own, sim.state, theirs, village) + change, -100.0, 100.0);
    const Relation relation{
        {std::min(theirs, village), std::max(theirs, village)}, static_cast<float>(value) + 0.0F, now};
    Array<Relation>& all = sim.state.relations;
    std::erase_if(
        all, [&](const Relation& each) { return each.villages == relation.villages || faded(own, each, now) == 0; });
    all.insert(std::ranges::lower_bound(all, relation.villages, {}, &Relation::villages), relation);
    Event event{EventKind::standing_changed, now, id, {}, theirs, {}, static_cast<std::uint32_t>(faction), value};
    event.from = {{}, village};
    sim.events.raise(event);
    return true;
}

} // namespace

void change_standing_by_deed(Simulation& sim, std::size_t faction, Holder other, PersonId id, double change) {
    if (change != 0 && !change_relation(sim, faction, other, id, change)) {
        change_standing(sim, faction, id, change);
    }
}

void change_standing(Simulation& sim, std::size_t faction, PersonId id, double change) {
    if (change == 0) {
        return;
    }
    sim.changes.change([&] {
        sim.changes.touch({id});
        Reputation& own = reputation_with(sim, faction, id);
        const double before = faded(sim.content.factions[faction], own, sim.state.now());
        own.value = static_cast<float>(std::clamp(before + change, -200.0, 200.0)) + 0.0F;
        own.since = sim.state.now();
    });
    sim.scheduler.wake_next_tick(id);
    sim.events.raise({EventKind::standing_changed,
                      sim.state.now(),
                      id,
                      {},
                      {},
                      {},
                      static_cast<std::uint32_t>(faction),
                      standing_of(sim.content, sim.state, faction, id)});
}

void note_witness(Simulation& sim, PersonId witness, const senses::Stimulus& stimulus) {
    const auto change = static_cast<float>(sim.content.stimuli[stimulus.kind].standing);
    const std::optional<std::size_t> faction = faction_of(sim.content, sim.map, sim.state, {witness});
    if (!faction || change == 0) {
        return;
    }
    Reputation& own = reputation_with(sim, *faction, stimulus.source);
    const bool is_counted =
        own.witnessed != GameTime::never() &&
        (own.witnessed > stimulus.time || (own.witnessed == stimulus.time && own.witnessed_change == change));
    if (!is_counted) {
        own.witnessed = stimulus.time;
        own.witnessed_change = change;
        change_standing_by_deed(sim, *faction, {witness}, stimulus.source, change);
    }
}

void note_hearsay(Simulation& sim, PersonId listener, std::size_t kind, PersonId culprit) {
    if (const std::optional<std::size_t> faction = faction_of(sim.content, sim.map, sim.state, {listener})) {
        change_standing_by_deed(sim, *faction, {listener}, culprit, sim.content.stimuli[kind].standing * hearsay_share);
    }
}

} // namespace populace::factions
