#include "features/deeds/deal.hpp"
#include "features/scenes/casting.hpp"
#include "features/scenes/module.hpp"
#include "features/scenes/tuples.hpp"
#include "sim/scheduler.hpp"
#include "sim/stage_runner.hpp"
#include "sim/system.hpp"
#include "sim/turns.hpp"
#include "sim/whereabouts.hpp"

namespace populace::scenes {
namespace {

/// Metres a second at which an actor crosses the scene.
constexpr float crossing_speed = 1;

/// One look at the rules of one scene.
class RuleCheck {
public:
    RuleCheck(Simulation& sim, std::uint32_t row)
        : sim_(sim), now_(sim.state.clock.play), play_(sim.state.scenes.plays[row]),
          scene_(sim.state.scenes.rows[sim.state.scenes.gatherings[play_.place].staged]),
          script_(sim.content.scripts[play_.script]),
          random_(sim.content.seed, Purpose::action, scene_.draw, bit(32) + now_.count) {}

    /// Gives the time for the next.
    PlayTime run() {
        if (!script_.matters && !is_watched()) {
            return PlayTime::never();
        }
        std::uint32_t finished = 0;
        for (std::size_t i = 0; i < scene_.size; ++i) {
            if (play_.actors.at(i).until <= now_) {
                finish(i);
                finished |= 1U << i;
            }
        }
        const bool changed = direct(finished);
        PlayTime next = PlayTime::never();
        for (const Actor& actor : std::span(play_.actors).first(scene_.size)) {
            next =
                std::min(next, actor.until == PlayTime::never() ? now_ + (changed ? 1 : script_.every) : actor.until);
        }
        return next;
    }

private:
    struct Choice {
        std::size_t rule;
        Bindings bindings;
    };

    bool is_watched() const {
        return std::ranges::any_of(scene_.people(), [this](PersonId id) {
            return sim_.state.people[id].flags.has(PersonFlag::embodied) &&
                   bodies::find_body(sim_.state.sight.bodies, id)->tier != bodies::Tier::far;
        });
    }

    bool has_its_cast() const {
        for (std::size_t part = 0; part < script_.parts.size(); ++part) {
            if (count_in_part(scene_, play_, part) < script_.parts[part].fewest) {
                return false;
            }
        }
        return true;
    }

    PersonId partner_in(const SceneRule& rule, const Bindings& bindings) const {
        const Term with = is_variable(rule.with) ? bindings.at(rule.with - first_variable) : no_term;
        return is_member(with) ? scene_.members.at(with) : PersonId{};
    }

    void finish(std::size_t position) {
        Actor& actor = play_.actors.at(position);
        const Actor was = std::exchange(actor, {actor.part, actor.prop});
        const SceneRule& rule = script_.rules[was.rule];
        const PersonId id = scene_.members.at(position);
        if (rule.deeds.any) {
            sim_.turns.catch_up(id);
            sim_.scheduler.wake_next_tick(id);
            if (!deeds::Deal(sim_, rule.deeds, id, play_.place, partner_in(rule, was.bindings)).perform()) {
                return;
            }
        }
        for (const Tuple& pattern : rule.removes) {
            remove_tuples(play_, pattern, was.bindings);
        }
        for (const Tuple& pattern : rule.adds) {
            insert_tuple(play_, filled_in(pattern, was.bindings));
        }
        if (rule.leaves) {
            sim_.stages.hurry(id);
        }
    }

    /// Those who have just acted come last, so that others get a word in. Tells if anyone does something else now.
    bool direct(std::uint32_t finished) {
        const bool running = has_its_cast();
        const std::size_t first = random_.below(scene_.size);
        std::optional<TupleSpace> space;
        bool changed = false;
        for (std::size_t turn = 0; turn < 2 * std::size_t{scene_.size}; ++turn) {
            const std::size_t i = (first + turn) % scene_.size;
            Actor& actor = play_.actors.at(i);
            if (actor.until != PlayTime::never() || ((finished & (1U << i)) != 0) != (turn >= scene_.size)) {
                continue;
            }
            // What their own action holds must not stand in the way of that very action.
            const Actor was = std::exchange(actor, {actor.part, actor.prop});
            const bool held = was.rule != Actor::no_rule && !script_.rules[was.rule].during.empty();
            if (!space || held) {
                space.emplace(script_, play_, scene_.size);
            }
            const bool leaving = sim_.state.people[scene_.members.at(i)].ends <= sim_.state.now();
            const std::optional<Choice> choice = running && !leaving ? choose(*space, i, was) : std::nullopt;
            const bool same =
                choice ? choice->rule == was.rule && choice->bindings == was.bindings : was.rule == Actor::no_rule;
            if (same) {
                actor = was;
            } else if (choice) {
                begin(i, *choice);
            }
            if (held || !same) {
                space.reset();
            }
            changed = changed || !same;
        }
        return changed;
    }

    bool holds(const TupleSpace& space, std::size_t position, const SceneRule& rule, Bindings& bindings) {
        if (!space.query(rule.conditions, bindings, random_.below(space.tuples().size()))) {
            return false;
        }
        if (rule.when.constant() && !rule.deeds.any) {
            return rule.when.fixed != 0;
        }
        const PersonId id = scene_.members.at(position);
        sim_.turns.catch_up(id);
        WorldFacts facts(sim_.content, sim_.map, sim_.state, id);
        facts.partner = partner_in(rule, bindings);
        return rule.when.holds(facts) && !deeds::Dealing(facts, rule.deeds).shortage(true);
    }

    /// Among the rules of the highest priority that hold. What they are doing already wins over its equals.
    std::optional<Choice> choose(const TupleSpace& space, std::size_t position, const Actor& was) {
        Bindings old = was.bindings;
        const bool goes_on = was.rule != Actor::no_rule && holds(space, position, script_.rules[was.rule], old);
        std::optional<Choice> choice = goes_on ? std::optional(Choice{was.rule, was.bindings}) : std::nullopt;
        int least = goes_on ? script_.rules[was.rule].priority + 1 : 0;
        double total = 0;
        for (std::size_t i = 0; i < script_.rules.size() && script_.rules[i].priority >= least; ++i) {
            const SceneRule& rule = script_.rules[i];
            Bindings bindings = bindings_for(position);
            if ((rule.parts & (1U << was.part)) == 0 || !is_lucky(position, i) ||
                !holds(space, position, rule, bindings)) {
                continue;
            }
            least = rule.priority;
            total += rule.weight;
            if (random_.unit() * total < rule.weight) {
                choice = {i, bindings};
            }
        }
        return choice;
    }

    /// A chance is drawn once in each of the script's intervals, however often the rules are looked at.
    bool is_lucky(std::size_t position, std::size_t rule) const {
        const double chance = script_.rules[rule].chance;
        const std::uint64_t subject = (std::uint64_t{scene_.members.at(position).index} << 8U) | rule;
        return chance >= 1 || Random(sim_.content.seed, Purpose::action, bit(48) + subject,
                                     static_cast<std::uint64_t>(now_.count / script_.every))
                                      .unit() < chance;
    }

    void begin(std::size_t position, const Choice& choice) {
        const SceneRule& rule = script_.rules[choice.rule];
        Actor& actor = play_.actors.at(position);
        actor.rule = static_cast<std::uint8_t>(choice.rule);
        actor.bindings = choice.bindings;
        const PersonId id = scene_.members.at(position);
        if (rule.lasts > 0) {
            const Term go = is_variable(rule.go) ? choice.bindings.at(rule.go - first_variable) : rule.go;
            const std::optional<Mark> mark = go == no_term ? std::nullopt : mark_for(sim_.view, scene_, position, go);
            const float way = mark ? norm(mark->stands - goal_of(sim_.view.navigator, sim_.state, id).point) : 0;
            actor.until = now_ + (std::max<std::int64_t>(rule.lasts + random_.around(rule.vary), 1) +
                                  static_cast<std::int64_t>(way / crossing_speed * play_ticks_per_second));
        }
        if (rule.lasts > 0 || play_.fired == Actor::no_rule) {
            play_.fired = actor.rule;
            play_.fired_at = now_;
        }
        sim_.events.raise({EventKind::action_started, sim_.state.now(), id, sim_.state.people[id].top.activity,
                           play_.place, partner_in(rule, choice.bindings), in_script(play_.script, choice.rule),
                           static_cast<double>(random_.below(rule.lines.size()))});
    }

    Simulation& sim_;
    PlayTime now_;
    Play& play_;
    const Scene& scene_;
    const Script& script_;
    Random random_;
};

class Director final : public System {
public:
    explicit Director(Simulation& sim) : sim_(sim), scenes_(sim.state.scenes) {}

    PlayTime next_play_tick() const override { return scenes_.next_due; }

    void play_tick() override {
        const PlayTime now = sim_.state.clock.play;
        if (scenes_.next_due > now) {
            return;
        }
        std::size_t budget = std::max<std::size_t>(256, scenes_.dues.size() / 10);
        scenes_.next_due = PlayTime::never();
        // A different one goes first each time, so that none is always put off.
        for (std::size_t i = 0, count = scenes_.dues.size(), row = std::size_t{now.count} * budget % count; i < count;
             ++i, row = row + 1 == count ? 0 : row + 1) {
            if (scenes_.dues[row] <= now && budget > 0) {
                --budget;
                scenes_.dues[row] = RuleCheck(sim_, static_cast<std::uint32_t>(row)).run();
            }
            scenes_.next_due = std::min(scenes_.next_due, std::max(scenes_.dues[row], now + 1));
        }
    }

private:
    Simulation& sim_;
    Scenes& scenes_;
};

} // namespace

std::unique_ptr<System> make_director(Simulation& sim) { return std::make_unique<Director>(sim); }

} // namespace populace::scenes
