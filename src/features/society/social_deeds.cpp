// Applies social deeds: the results of an activity, a rule or a goal that move no goods. They build a place, train
// skills, change opinions, pass on news and places, marry people, claim a home and queue a birth. The deeds feature
// calls `land_social_deeds` as the other results land. `facts.self` is the person who does the deeds, and is none in a
// rule for a place.

#include "features/society/social_deeds.hpp"

#include "features/factions/standing.hpp"
#include "features/goods/changes.hpp"
#include "features/scenes/queries.hpp"
#include "features/sites/queries.hpp"
#include "features/society/homes.hpp"
#include "features/society/memory.hpp"
#include "features/society/ties.hpp"
#include "sim/scheduler.hpp"
#include "sim/turns.hpp"

namespace populace::society {
namespace {

/// Passes on up to `most` pieces of the teller's fresh news that the listener has not heard.
void tell_news(Simulation& sim, PersonId teller, PersonId listener, std::size_t most) {
    for (const News& news : sim.state.society.news[teller]) {
        if (most > 0 && is_fresh(sim.content, sim.state, news) &&
            may_tell(sim.content, sim.state, teller, listener, news) &&
            pass_on(sim, listener, {news.culprit, known_as(sim.state, teller), news.kind, news.time})) {
            --most;
        }
    }
}

/// Applies `bonds`, `impresses`, `tells` and `settles` from `facts.self` to `other`.
void converse(Simulation& sim, const SocialDeeds& deeds, const WorldFacts& facts, PersonId other) {
    WorldFacts pair = facts;
    pair.partner = other;
    // `impresses` is evaluated first, so that it does not see the opinion that `bonds` changes.
    const double theirs = deeds.impresses ? deeds.impresses->value(pair) : 0;
    if (deeds.bonds) {
        change_opinion(sim.state, facts.self, other, deeds.bonds->value(pair));
    }
    if (deeds.impresses) {
        change_opinion(sim.state, other, facts.self, theirs);
    }
    if (deeds.tells_places > 0) {
        tell_of_places(sim.content, sim.map, sim.state, facts.self, other, deeds.tells_places);
    }
    tell_news(sim, facts.self, other, deeds.tells_news);
    if (deeds.settles) {
        settle_news(sim.state, facts.self, *deeds.settles, other, true);
    }
}

/// Has the person converse with each other member of their meeting or, outside a shared stage, with their partner. Of
/// two members, whoever finishes first converses in both directions, since that one may have gone by the time the other
/// finishes. A member whose batch (the deeds of their present stay) is still open has not finished yet.
void converse_with_all(Simulation& sim, const SocialDeeds& deeds, const WorldFacts& facts) {
    State& state = sim.state;
    const Frame& own = state.people[facts.self].top;
    if (!own.activity || !sim.stage_of(own).together || sim.stage_of(own).deeds.social.get() != &deeds ||
        state.orders.is_player(facts.partner)) {
        if (facts.partner && facts.partner != facts.self) {
            converse(sim, deeds, facts, facts.partner);
        }
        return;
    }
    for (const PersonId other : scenes::is_in_scene(sim.state, facts.self)
                                    ? state.scenes.rows[state.scenes.company[facts.self].scene].people()
                                    : std::span<const PersonId>{}) {
        if (other != facts.self && state.people[other].top.stage == own.stage &&
            batch_of(state, other).status == deeds::Batch::Status::open) {
            sim.turns.catch_up(other);
            converse(sim, deeds, facts, other);
            converse(sim, deeds, {sim.content, sim.map, state, other}, facts.self);
        }
    }
}

/// Marries the two, unless either has a living spouse. If either holds a home, the other moves into it. If both do, the
/// home that is further built wins, and that of `id` on a tie.
void wed(Simulation& sim, PersonId id, PersonId other) {
    State& state = sim.state;
    Table<PersonId, Life>& lives = state.society.lives;
    if (!other || living(state, lives[id].spouse) || living(state, lives[other].spouse)) {
        return;
    }
    marry(state, id, other);
    sim.raise(EventKind::wed, id, 0, other);
    sim.scheduler.wake_next_tick(other);
    const auto housing = [&](PersonId who) {
        return lives[who].householder != 0 && state.people[who].home
                   ? progress_at(sim.content, state, state.people[who].home)
                   : -1;
    };
    if (const bool theirs = housing(other) > housing(id); housing(theirs ? other : id) >= 0) {
        claim_home(sim, theirs ? id : other, state.people[theirs ? other : id].home);
    }
}

/// Adds `amount` to the `built` of the place of `facts`, and tells the game if that completes the place.
void build(Simulation& sim, const WorldFacts& facts, double amount) {
    const double before = progress_at(sim.content, sim.state, facts.place);
    // A sum just under 1 is rounded up, so that three thirds make a whole.
    const double after = before + amount > 0.999 ? 1 : std::max(before + amount, 0.0);
    goods::set_var(sim, *sim.content.society.built, {{}, facts.place}, after, facts.self);
    if (before < 1 && after >= 1) {
        const ActivityId activity = facts.self ? sim.state.people[facts.self].top.activity : ActivityId{};
        sim.events.raise({EventKind::built, sim.state.now(), facts.self, activity, facts.place});
        if (facts.self) {
            spread_word(sim.content, sim.map, sim.state, facts.self, facts.place, false);
        }
    }
}

/// Gives the place's value of a variable, by chance, to each neighbour that lists the variable in its `vars`.
void spread(Simulation& sim, const WorldFacts& facts, const deeds::Amount& entry) {
    const Point middle = sim.map.places[facts.place].position;
    const double value = sim.state.vars.own.places[facts.place][sim.content.vars[entry.of].column];
    const double chance = entry.value.value(facts);
    sim.map.each_landmark(middle, middle, sim.map.near, [&](const Landmark& other) {
        const auto& listed = sim.map.fitting_of(other.place).belongings.vars;
        const std::uint64_t pair = (std::uint64_t{facts.place.index} << 32U) | other.place.index;
        if (std::ranges::count(listed, entry.of, &std::pair<std::size_t, double>::first) > 0 &&
            Random(sim.content.seed, Purpose::site, pair, sim.state.now().count).unit() < chance) {
            goods::set_var(sim, entry.of, {{}, other.place}, value, facts.self);
        }
    });
}

/// Does the deeds that change the map or a place's neighbours, and a birth at a place.
void change_land(Simulation& sim, const SocialDeeds& deeds, const WorldFacts& facts) {
    State& state = sim.state;
    const Known doer = known_as(state, facts.self);
    if (const sites::Choice site = sites::choose_site(facts, deeds.stakes, &sim.view.navigator);
        site.siting != nullptr) {
        state.sites.orders.push_back({sim.map.kinds[site.siting->kind].name,
                                      site.position,
                                      {},
                                      doer,
                                      static_cast<std::uint8_t>(deeds.claims),
                                      static_cast<std::uint8_t>(deeds.joins)});
        // A player is watching for their plot, so it does not wait for its turn among the edits.
        if (facts.self && state.orders.is_player(facts.self)) {
            state.sites.next_edit = state.now();
        }
    }
    if (!facts.place) {
        return;
    }
    for (const deeds::Amount& entry : deeds.spreads) {
        spread(sim, facts, entry);
    }
    if (deeds.clears) {
        state.sites.orders.push_back({{}, {}, facts.place, doer});
    }
    if (deeds.bears && !facts.self) {
        add_life_event(state, {LifeEvent::Kind::birth, state.now(), {}, {}, deeds.bears, facts.place});
    }
}

} // namespace

bool pass_on(Simulation& sim, PersonId listener, const News& news) {
    if (!hear(sim.content, sim.state, sim.events, listener, news)) {
        return false;
    }
    factions::note_hearsay(sim, listener, news.kind, news.culprit.row);
    sim.scheduler.wake_next_tick(listener);
    return true;
}

void add_life_event(State& state, const LifeEvent& life_event) {
    Array<LifeEvent>& all = state.society.life_events;
    all.insert(std::ranges::upper_bound(all, life_event.time, {}, &LifeEvent::time), life_event);
}

void land_social_deeds(Simulation& sim, const SocialDeeds& deeds, const WorldFacts& facts, bool follows) {
    State& state = sim.state;
    if (deeds.builds && facts.place && sim.map.admissions[facts.place].plot) {
        build(sim, facts, deeds.builds->value(facts));
    }
    if (!follows) {
        change_land(sim, deeds, facts);
    }
    if (!facts.self) {
        return;
    }
    for (const std::size_t row : deeds.trains) {
        const Skill& skill = sim.content.society.skills[row];
        double& level = state.vars.own.people[facts.self][skill.column];
        // The gain shrinks to nothing at level 100, and is rounded to a sixteenth.
        level += std::floor((skill.gain * std::max(1 - (level / 100), 0.0) * 16) + 0.5) / 16;
    }
    converse_with_all(sim, deeds, facts);
    if (follows) {
        return;
    }
    if (deeds.weds) {
        wed(sim, facts.self, facts.partner);
    }
    // What is claimed along with `stakes` is the plot, once it is there.
    if (deeds.joins && deeds.stakes.empty()) {
        join_village(sim, facts.self, sim.map.villages.of(facts.place));
    }
    if (deeds.claims && deeds.stakes.empty() && facts.place &&
        state.society.households[facts.place].householders == 0) {
        claim_home(sim, facts.self, facts.place);
    }
    if (deeds.bears) {
        const Known other = facts.partner ? known_as(state, facts.partner) : state.society.lives[facts.self].spouse;
        add_life_event(state, {LifeEvent::Kind::birth, state.now(), known_as(state, facts.self), other, deeds.bears});
    }
}

} // namespace populace::society
