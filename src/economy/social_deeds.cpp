#include "economy/social_deeds.hpp"

#include "economy/deeds.hpp"
#include "economy/work.hpp"
#include "people/memory.hpp"
#include "people/ties.hpp"

namespace populace {
namespace {

void tell_news(Executor& run, PersonId teller, PersonId listener, std::size_t most) {
    for (const News& news : run.state.society.news[teller]) {
        if (most > 0 && is_fresh(run.definitions, run.state, news) &&
            hear(run.definitions, run.state, run.events, listener,
                 {news.culprit, known_as(run.state, teller), news.kind, news.time})) {
            --most;
            run.nudge(listener);
        }
    }
}

void converse(Executor& run, const SocialDeeds& deeds, const WorldFacts& facts, PersonId other) {
    WorldFacts pair = facts;
    pair.partner = other;
    const double theirs = deeds.impresses ? deeds.impresses->value(pair) : 0;
    if (deeds.bonds) {
        change_opinion(run.state, facts.self, other, deeds.bonds->value(pair));
    }
    if (deeds.impresses) {
        change_opinion(run.state, other, facts.self, theirs);
    }
    if (deeds.tells_places > 0) {
        tell_of_places(run.definitions, run.state, facts.self, other, deeds.tells_places);
    }
    tell_news(run, facts.self, other, deeds.tells_news);
    if (deeds.settles) {
        settle_news(run.state, facts.self, *deeds.settles, other, true);
    }
}

/// At a meeting, whoever of two finishes first does it for both, since they may have gone when the other does.
void converse_with_all(Executor& run, const SocialDeeds& deeds, const WorldFacts& facts) {
    State& state = run.state;
    const Frame& own = state.people[facts.self].top;
    if (!own.activity || !run.stage_of(own).together || run.stage_of(own).deeds.social.get() != &deeds) {
        if (facts.partner && facts.partner != facts.self) {
            converse(run, deeds, facts, facts.partner);
        }
        return;
    }
    for (const PersonId other : run.in_scene(facts.self)
                                    ? state.scenes.rows[state.scenes.company[facts.self].scene].people()
                                    : std::span<const PersonId>{}) {
        if (other != facts.self && state.people[other].top.stage == own.stage &&
            batch_of(state, other).status == Batch::Status::open) {
            run.catch_up(other);
            converse(run, deeds, facts, other);
            converse(run, deeds, {run.definitions, state, other}, facts.self);
        }
    }
}

void move_if_there_is_room(Executor& run, PersonId id, PlaceId home, bool householder) {
    if (id && (run.state.people[id].home == home || spare_beds(run.definitions, run.state, home) >= 1)) {
        run.presence_changed(run.state.people[id].home);
        run.presence_changed(home);
        run.residents.remove(run.state.people[id].home, id);
        move_in(run.definitions, run.state, id, home, householder);
        run.residents.add(home, id);
    }
}

/// Their spouse comes too, and so do the children who lived with them.
void claim(Executor& run, PersonId id, PlaceId home) {
    State& state = run.state;
    const PlaceId before = state.people[id].home;
    move_if_there_is_room(run, id, home, true);
    if (state.people[id].home != home) {
        return;
    }
    move_if_there_is_room(run, living(state, state.society.lives[id].spouse), home, true);
    for (const Tie& tie : state.society.ties[id]) {
        const PersonId other = living(state, tie.who);
        if (other && is_parent(state, id, other) && state.people[other].home == before &&
            state.society.lives[other].householder == 0) {
            move_if_there_is_room(run, other, home, false);
        }
    }
}

void wed(Executor& run, PersonId id, PersonId other) {
    State& state = run.state;
    Table<PersonId, Life>& lives = state.society.lives;
    if (!other || living(state, lives[id].spouse) || living(state, lives[other].spouse)) {
        return;
    }
    marry(state, id, other);
    run.raise(EventKind::wed, id, 0, other);
    run.nudge(other);
    const auto housing = [&](PersonId who) {
        return lives[who].householder != 0 && state.people[who].home
                   ? progress_at(run.definitions, state, state.people[who].home)
                   : -1;
    };
    if (const bool theirs = housing(other) > housing(id); housing(theirs ? other : id) >= 0) {
        claim(run, theirs ? id : other, state.people[theirs ? other : id].home);
    }
}

void build(Executor& run, const WorldFacts& facts, double amount) {
    const double before = progress_at(run.definitions, run.state, facts.place);
    // Three thirds make a whole.
    const double after = before + amount > 0.999 ? 1 : std::max(before + amount, 0.0);
    set_var(run, *run.definitions.society.built, {{}, facts.place}, after, facts.self);
    if (before < 1 && after >= 1) {
        const ActivityId activity = facts.self ? run.state.people[facts.self].top.activity : ActivityId{};
        run.events.raise({EventKind::built, run.state.now(), facts.self, activity, facts.place});
    }
}

} // namespace

void add_passage(State& state, const Passage& passage) {
    Array<Passage>& all = state.society.passages;
    all.insert(std::ranges::upper_bound(all, passage.time, {}, &Passage::time), passage);
}

void land_social_deeds(Executor& run, const SocialDeeds& deeds, const WorldFacts& facts, bool follows) {
    State& state = run.state;
    if (deeds.builds && facts.place && run.definitions.map.admissions[facts.place].plot) {
        build(run, facts, deeds.builds->value(facts));
    }
    if (!facts.self) {
        return;
    }
    for (const std::size_t row : deeds.trains) {
        const Skill& skill = run.definitions.society.skills[row];
        double& level = state.vars.own.people[facts.self][skill.column];
        level += std::floor((skill.gain * std::max(1 - (level / 100), 0.0) * 16) + 0.5) / 16;
    }
    converse_with_all(run, deeds, facts);
    if (follows) {
        return;
    }
    if (deeds.weds) {
        wed(run, facts.self, facts.partner);
    }
    if (deeds.claims && facts.place && state.society.households[facts.place].householders == 0) {
        claim(run, facts.self, facts.place);
    }
    if (deeds.bears) {
        const Known other = facts.partner ? known_as(state, facts.partner) : state.society.lives[facts.self].spouse;
        add_passage(state, {Passage::Kind::birth, state.now(), known_as(state, facts.self), other, deeds.bears});
    }
}

} // namespace populace
