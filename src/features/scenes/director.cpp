// Runs the rules of scripted scenes. On each play tick, the `Director` system checks the scenes that are due. A check
// finishes the actions whose time is up, and then has each free actor choose a rule whose conditions match the scene's
// tuples (small facts such as `ordered(ann, soup)`). An action with `lasts` runs for that long. One without goes on
// while its conditions hold, and its actor still counts as free. A scene that is only for show sleeps unless one of its
// actors has a body nearer than the far tier.

#include "features/deeds/deal.hpp"
#include "features/scenes/casting.hpp"
#include "features/scenes/module.hpp"
#include "features/scenes/tuples.hpp"
#include "features/speech/speaking.hpp"
#include "sim/scheduler.hpp"
#include "sim/stage_runner.hpp"
#include "sim/system.hpp"
#include "sim/turns.hpp"
#include "sim/whereabouts.hpp"

namespace populace::scenes {
namespace {

/// The speed, in metres a second, at which an actor is taken to walk over to a rule's `go`.
constexpr float crossing_speed = 1;

/// One check of the rules of one scene. `row` is the scene's index in `Scenes::plays`.
class RuleCheck {
public:
    RuleCheck(Simulation& sim, std::uint32_t row)
        : sim_(sim), now_(sim.state.clock.play), play_(sim.state.scenes.plays[row]),
          scene_(sim.state.scenes.rows[sim.state.scenes.gatherings[play_.place].staged]),
          script_(sim.content.scripts[play_.script]),
          random_(sim.content.seed, Purpose::action, scene_.draw, bit(32) + now_.count) {}

    /// Does the check. Returns the time of the next one, or never if the scene is to sleep until it is seen.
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

    /// Returns true if every part has at least its fewest holders.
    bool has_its_cast() const {
        for (std::size_t part = 0; part < script_.parts.size(); ++part) {
            if (count_in_part(scene_, play_, part) < script_.parts[part].fewest) {
                return false;
            }
        }
        return true;
    }

    /// Returns the person whom the rule's `with` stands for, or none.
    PersonId partner_in(const SceneRule& rule, const Bindings& bindings) const {
        const Term with = is_variable(rule.with) ? bindings.at(rule.with - first_variable) : no_term;
        return is_member(with) ? scene_.members.at(with) : PersonId{};
    }

    /// Ends an actor's timed action, and applies its deeds, `remove`, `add` and `leaves`. If the deeds are short of
    /// goods, the other three are skipped.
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

    /// Has each free actor choose an action. `finished` has a bit for each actor who has just finished one. Those
    /// choose last, so that the others get a word in. Returns true if anyone's action has changed.
    bool direct(std::uint32_t finished) {
        const bool running = has_its_cast();
        const std::size_t first = random_.below(scene_.size);
        std::optional<TupleSpace> tuple_space;
        bool changed = false;
        for (std::size_t turn = 0; turn < 2 * std::size_t{scene_.size}; ++turn) {
            const std::size_t i = (first + turn) % scene_.size;
            Actor& actor = play_.actors.at(i);
            if (actor.until != PlayTime::never() || ((finished & (1U << i)) != 0) != (turn >= scene_.size)) {
                continue;
            }
            // The actor's action is set aside while they choose, so that its own `during` tuples cannot rule it out.
            const Actor was = std::exchange(actor, {actor.part, actor.prop});
            const bool held = was.rule != Actor::no_rule && !script_.rules[was.rule].during.empty();
            if (!tuple_space || held) {
                tuple_space.emplace(script_, play_, scene_.size);
            }
            const bool leaving = sim_.state.people[scene_.members.at(i)].ends <= sim_.state.now();
            const std::optional<Choice> choice = running && !leaving ? choose(*tuple_space, i, was) : std::nullopt;
            const bool same =
                choice ? choice->rule == was.rule && choice->bindings == was.bindings : was.rule == Actor::no_rule;
            if (same) {
                actor = was;
            } else if (choice) {
                begin(i, *choice);
            }
            if (held || !same) {
                tuple_space.reset();
            }
            changed = changed || !same;
        }
        return changed;
    }

    /// Returns true if the rule's `if` matches, its `when` is true and its deeds can be done. Fills in `bindings`.
    bool holds(const TupleSpace& tuple_space, std::size_t position, const SceneRule& rule, Bindings& bindings) {
        if (!tuple_space.query(rule.conditions, bindings, random_.below(tuple_space.tuples().size()))) {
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

    /// Draws by weight among the rules of the highest priority that hold for the actor. Returns nothing if no rule
    /// holds. While the actor's present action, `was`, still holds, only a rule of higher priority replaces it.
    std::optional<Choice> choose(const TupleSpace& tuple_space, std::size_t position, const Actor& was) {
        Bindings old = was.bindings;
        const bool goes_on = was.rule != Actor::no_rule && holds(tuple_space, position, script_.rules[was.rule], old);
        std::optional<Choice> choice = goes_on ? std::optional(Choice{was.rule, was.bindings}) : std::nullopt;
        int least = goes_on ? script_.rules[was.rule].priority + 1 : 0;
        double total = 0;
        for (std::size_t i = 0; i < script_.rules.size() && script_.rules[i].priority >= least; ++i) {
            const SceneRule& rule = script_.rules[i];
            Bindings bindings = bindings_for(position);
            if ((rule.parts & (1U << was.part)) == 0 || !is_lucky(position, i) ||
                !holds(tuple_space, position, rule, bindings)) {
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

    /// Returns true if the rule's `chance` comes up for the actor. The result is the same throughout one `every` of the
    /// script, however often the rules are checked.
    bool is_lucky(std::size_t position, std::size_t rule) const {
        const double chance = script_.rules[rule].chance;
        const std::uint64_t subject = (std::uint64_t{scene_.members.at(position).index} << 8U) | rule;
        return chance >= 1 || Random(sim_.content.seed, Purpose::action, bit(48) + subject,
                                     static_cast<std::uint64_t>(now_.count / script_.every))
                                      .unit() < chance;
    }

    /// Starts the action and tells the game. The time to walk over to the rule's `go` is added to its `lasts`.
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
        const std::uint32_t wording = speech::speak(sim_, {id, partner_in(rule, choice.bindings)}, rule.speech);
        sim_.events.raise({EventKind::action_started, sim_.state.now(), id, sim_.state.people[id].top.activity,
                           play_.place, partner_in(rule, choice.bindings), in_script(play_.script, choice.rule),
                           static_cast<double>(wording)});
    }

    Simulation& sim_;
    PlayTime now_;
    Play& play_;
    const Scene& scene_;
    const Script& script_;
    Random random_;
};

/// Checks the scenes that are due. One tick checks at most 256 or a tenth of all plays, whichever is more.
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
        // The starting row moves on with each tick, so that the budget does not always put off the same scenes.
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

void add_director(Simulation& sim) { sim.systems.make<Director>(sim); }

} // namespace populace::scenes
