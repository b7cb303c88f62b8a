// The `planner` chooser, which looks several activities ahead and draws nothing at random. `choose` calls `follow_plan`
// while the person has a plan whose next step is allowed, and otherwise `make_plan`. That runs a beam search over
// sequences of the candidates (the person's possible activities), with `Forecast` predicting the needs and goods after
// each step. A plan's value is its gain, its votes and the good that it does others, less the cost of its time; see
// docs/choosers.md.

#include "choosers/choosers.hpp"
#include "choosers/forecast.hpp"
#include "sim/decision.hpp"

namespace populace::choosers {
namespace {

constexpr std::size_t widest_beam = 16;
/// A plan is not extended past this many game hours, as too much will have changed by then.
constexpr double horizon_hours = 8;
/// Each activity that lacks a known place adds this much to the vote for exploring.
constexpr float curiosity = 0.5F;

/// The beam search for one decision.
class Planner {
public:
    Planner(OptionEvaluator& evaluator, Decision& decision)
        : evaluator_(evaluator), decision_(decision), character_(evaluator.archetype.character), forecast_(evaluator) {
        float unknown = 0;
        for (const Candidate& candidate : decision.candidates()) {
            unknown += needs_exploring(candidate, activity_of(evaluator, candidate.option)) ? curiosity : 0;
        }
        for (Candidate& candidate : decision.candidates()) {
            add_move(candidate, unknown);
        }
    }

    /// Gives each allowed candidate the value of the best plan found that begins with it, and chooses the best plan.
    void search() {
        // The beam is as wide as the role's budget of steps allows.
        const std::size_t later =
            std::max<std::size_t>(character_.plan_steps - 1, 1) * std::max<std::size_t>(count_, 1);
        const std::size_t width = std::clamp<std::size_t>(character_.plan_budget / later, 1, widest_beam);
        std::array<Beam, 2> beams;
        beams[0].nodes[beams[0].size++] = {forecast_.present()};
        for (std::size_t depth = 0; depth < character_.plan_steps; ++depth) {
            const Beam& from = beams.at(depth % 2);
            Beam& into = beams.at(1 - (depth % 2));
            into.size = 0;
            for (const Node& node : std::span(from.nodes).first(from.size)) {
                for (const Move& move : std::span(moves_).first(count_)) {
                    extend(node, move, into, width);
                }
            }
        }
    }

private:
    /// An activity that a plan may use as a step.
    struct Move {
        Candidate* listed; ///< Its entry in the decision, which may be ruled out at present.
        Candidate hoped;   ///< The candidate as it would be once the person has the means.
        float vote;
    };
    /// A plan so far, and the state that it is expected to lead to.
    struct Node {
        ExpectedState expected;
        society::Plan plan{};
        Candidate* first = nullptr; ///< The decision's entry for the plan's first step.
        double votes = 0;
        double costs = 0;
    };
    struct Beam {
        std::array<Node, widest_beam> nodes;
        std::size_t size = 0;
    };

    /// Makes the candidate a move if it is allowed, or if earlier steps could supply the goods or needs that it lacks.
    /// `unknown` is the extra vote for exploring.
    void add_move(Candidate& candidate, float unknown) {
        const Activity& activity = activity_of(evaluator_, candidate.option);
        const bool curable =
            (candidate.refusal == Refusal::condition && activity.minds_means) ||
            (candidate.refusal == Refusal::shortage && deeds::Shortage{candidate.shortage}.is_their_own());
        const Candidate hoped = curable ? evaluator_.assess_hopefully(candidate.option) : candidate;
        if (hoped.refusal == Refusal::none) {
            moves_[count_++] = {&candidate, hoped,
                                evaluator_.vote_for(hoped, activity) + (activity.explores ? unknown : 0)};
        }
    }

    /// Tries the move as the next step of a plan, and offers the longer plan to the beam.
    void extend(const Node& from, const Move& move, Beam& beam, std::size_t width) {
        const std::uint8_t option = move.hoped.option;
        const Activity& activity = activity_of(evaluator_, option);
        const auto repeats = static_cast<std::uint32_t>(std::ranges::count(from.plan.list(), option));
        if ((from.plan.size == 0 && move.listed->refusal != Refusal::none) || from.expected.hours > horizon_hours ||
            evaluator_.count_of(evaluator_.archetype.options[option]).started + repeats >= activity.at_most) {
            return;
        }
        Node node = from;
        if (!forecast_.advance(node.expected, move.hoped) && from.plan.size > 0) {
            return;
        }
        node.first = from.first != nullptr ? from.first : move.listed;
        node.plan.steps[node.plan.size++] = option;
        // A positive vote counts once in a plan, and for more the sooner it comes. A negative vote counts each time.
        node.votes += move.vote < 0 ? move.vote : move.vote * (repeats == 0 ? 1 / (1 + (from.expected.hours / 8)) : 0);
        // Every step costs some time, or a plan would be padded with steps that change nothing.
        const double hours = std::max(node.expected.hours - from.expected.hours, 0.1);
        node.costs += hours * (character_.hour_worth + (forecast_.discomfort(node.expected) / 50));
        const double gain = forecast_.gain(node.expected);
        node.plan.value = static_cast<float>(gain + node.votes - node.costs + others_of(node));
        note(node, gain);
        keep(node, beam, width);
    }

    double others_of(const Node& node) const { return character_.others_worth * node.expected.others; }

    /// Records the plan in the decision if it is the best so far, either for its first step or overall.
    void note(const Node& node, double gain) {
        if (node.plan.size == 1 || node.plan.value > node.first->total) {
            node.first->total = node.plan.value;
            node.first->votes = {static_cast<float>(gain), static_cast<float>(node.votes),
                                 static_cast<float>(-node.costs), static_cast<float>(others_of(node))};
        }
        if (decision_.plan.size == 0 || node.plan.value > decision_.plan.value) {
            decision_.plan = node.plan;
            decision_.chosen = static_cast<std::size_t>(node.first - decision_.all.data());
        }
    }

    /// Adds the node to the beam. If the beam is full, the node replaces the worst one, provided that it is better.
    static void keep(const Node& node, Beam& beam, std::size_t width) {
        if (beam.size < width) {
            beam.nodes[beam.size++] = node;
        } else if (Node& worst = *std::ranges::min_element(std::span(beam.nodes).first(width), {},
                                                           [](const Node& each) { return each.plan.value; });
                   node.plan.value > worst.plan.value) {
            worst = node;
        }
    }

    OptionEvaluator& evaluator_;
    Decision& decision_;
    const society::Character& character_;
    Forecast forecast_;
    std::array<Move, limits::options> moves_;
    std::size_t count_ = 0;
};

} // namespace

bool follow_plan(OptionEvaluator& evaluator, Decision& decision) {
    const society::Plan& plan = evaluator.view.state.society.plans[evaluator.id];
    if (plan.size == 0 || (evaluator.outlook.open & bit(plan.steps[0])) == 0) {
        return false;
    }
    Candidate& next = decision.add(plan.steps[0]);
    evaluator.assess(next);
    if (next.refusal != Refusal::none) {
        decision.count = 0;
        return false;
    }
    decision.cause = Cause::kept_to_plan;
    decision.plan = plan;
    return true;
}

void make_plan(OptionEvaluator& evaluator, Decision& decision) {
    Planner(evaluator, decision).search();
    decision.cause = decision.plan.size > 0 ? Cause::planned : Cause::nothing_allowed;
}

} // namespace populace::choosers
