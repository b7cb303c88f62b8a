// The C API's account of a person's day plans, and of the calls that compete for their time. A call is a commitment of
// any kind. Nothing is logged for it: plans and calls are tested again and again as people live, so they are explained
// as they stand at present.

#include "api/handle.hpp"
#include "api/reason_text.hpp"
#include "features/schedules/commitments.hpp"
#include "features/schedules/queries.hpp"
#include "sim/turns.hpp"

using namespace populace;
using namespace populace::api;

namespace {

using schedules::Commitment;
using schedules::CommitmentKind;

populace_array clauses_for(const world::World& world, const Expression& when, const WorldFacts& facts,
                           ClauseLists& lists) {
    return lists.add(world, std::array{TestedCondition{{when, facts}}});
}

void explain_day_plans(const world::World& world, PersonId id, std::vector<populace_day_plan_info>& plans,
                       ClauseLists& lists) {
    const Content& content = world.content;
    const WorldFacts facts(content, world.map, world.state, id);
    const schedules::DayPlan* chosen = nullptr;
    for (const std::size_t row : content.archetypes[world.state.people[id].archetype].day_plans) {
        const schedules::DayPlan& plan = content.day_plans[row];
        populace_day_plan_info& out = plans.emplace_back();
        out.name = plan.name.c_str();
        if (!schedules::is_for_day(content, world.state, id, plan, world.state.now())) {
            out.reason = lists.keep(cat("Today is not among its days: ", plan.days_text, "."));
            continue;
        }
        out.clauses = clauses_for(world, plan.when, facts, lists);
        if (!plan.when.holds(facts)) {
            out.reason = "Its condition is false.";
        } else if (chosen != nullptr) {
            out.reason = lists.keep(cat("It fits, but ", chosen->name, " is tried first."));
        } else {
            chosen = &plan;
            out.chosen = true;
            out.reason = "It is the first that fits.";
        }
    }
}

/// Explains the calls on one person that are running, or that begin within the next half day.
class CallExplainer {
public:
    CallExplainer(world::World& world, PersonId id, ClauseLists& lists)
        : world_(world), sim_(world.simulation()), id_(id), lists_(lists),
          archetype_(world.content.archetypes[world.state.people[id].archetype]), own_(world.state.commitments[id]),
          now_(world.state.now()) {}

    void explain(std::vector<populace_call_info>& calls) {
        gather();
        for (const Commitment& each : all_) {
            calls.push_back(describe(each));
        }
        std::ranges::stable_sort(calls, {}, [](const populace_call_info& each) {
            return std::pair(each.state != POPULACE_CALL_KEPT, each.from);
        });
    }

private:
    const Activity& activity_of(const Commitment& call) const {
        return world_.content.activities[archetype_.options[call.option].activity];
    }
    bool is_kept(const Commitment& call) const {
        return own_.active.kind != CommitmentKind::none && &call == all_.data();
    }

    void gather() {
        for (const Commitment& each : {own_.active, own_.forced}) {
            if (each.kind != CommitmentKind::none) {
                all_.push_back(each);
            }
        }
        for (std::size_t row = 0; row < archetype_.engagements.size(); ++row) {
            gather_engagement(row);
        }
        for (const auto& [row, option] : archetype_.posts) {
            const posts::Post& post = world_.content.posts[row];
            const std::span<const PlaceId> places = world_.map.places_of(post.at);
            const PlaceId place = post.listed && places.size() == 1 ? places.front() : world_.state.people[id_].work;
            const auto hours = world_.content.schedules[post.hours].stretch_from(now_.count);
            const bool is_held = own_.active.kind == CommitmentKind::post && own_.active.option == option;
            if (hours && hours->begin <= now_.count && !is_held && std::ranges::count(places, place) > 0) {
                all_.push_back({CommitmentKind::post, option, 0, 0, place, GameTime::at(hours->begin),
                                std::min(GameTime::at(hours->end), schedules::endless)});
            }
        }
    }

    void gather_engagement(std::size_t row) {
        const schedules::Engagement& engagement = archetype_.engagements[row];
        const schedules::Engagement* kept = schedules::engagement_of(sim_, id_, own_.active);
        std::optional<Commitment> call = schedules::next_commitment(sim_, id_, row);
        // A single time is used up by whichever entry won it.
        if (kept != nullptr && kept->once && engagement.once &&
            world_.content.schedules[engagement.hours].at(own_.active.from).open) {
            call = {engagement.kind, engagement.option, 0, static_cast<std::uint32_t>(row), {}, own_.active.from};
        }
        if (!call || call->from > now_ + schedules::planning_horizon ||
            (kept == &engagement && call->from == own_.active.from)) {
            return;
        }
        // The entries of other plans are left out, since the plans have an explanation of their own.
        const WorldFacts facts = schedules::facts_for(sim_, id_, *call);
        const auto holds = [&facts](const Expression& when) { return when.holds(facts); };
        if ((!engagement.on_birthday || relations::is_birthday(world_.content, world_.state, id_, facts.as_of)) &&
            (!engagement.plan ||
             engagement.plan == schedules::plan_that_fits(world_.content, world_.state, id_, facts.as_of, holds))) {
            all_.push_back(*call);
        }
    }

    const posts::Post& post_of(const Commitment& call) const {
        const auto post =
            std::ranges::find(archetype_.posts, call.option, &std::pair<std::size_t, std::uint8_t>::second);
        return world_.content.posts[post->first];
    }

    std::string source_of(const Commitment& call) const {
        if (call.kind == CommitmentKind::forced) {
            return PersonId(call.source) ? "a call from " + title_of(world_, PersonId(call.source)) : "a rule's call";
        }
        if (call.kind == CommitmentKind::post) {
            return "the post " + post_of(call).name;
        }
        const schedules::Engagement& engagement = archetype_.engagements[call.source];
        if (engagement.plan) {
            return cat("the day plan ", world_.content.day_plans[*engagement.plan].name, " at ", engagement.text);
        }
        return cat(call.kind == CommitmentKind::schedule ? "their schedule at " : "an appointment at ",
                   engagement.text);
    }

    /// Returns the call that takes the person away from this one before it begins, or null.
    const Commitment* victor_over(const Commitment& call) const {
        const Commitment* best = nullptr;
        for (const Commitment& other : all_) {
            const GameTime begins = std::max(call.from, now_);
            const bool is_running =
                other.until == GameTime::never() ? other.from == call.from || begins == now_ : other.until > begins;
            const bool is_live =
                is_kept(other) || (other.kind != CommitmentKind::post && schedules::applies_to(sim_, id_, other) &&
                                   schedules::readiness_for(sim_, id_, other).able);
            const bool has_begun = other.from <= begins || (is_kept(other) && begins == now_);
            if (is_live && is_running && has_begun &&
                schedules::outranks(sim_, id_, other, best != nullptr ? *best : call)) {
                best = &other;
            }
        }
        return best;
    }

    /// Says which step of the ranking puts `winner` above `loser`.
    std::string advantage_of(const Commitment& winner, const Commitment& loser) const {
        const int own = activity_of(winner).priority;
        const int other = activity_of(loser).priority;
        if (own != other) {
            return cat("the winner's priority is ", own, " against ", other);
        }
        if (winner.kind != loser.kind) {
            constexpr std::array kinds{"", "forcing", "a schedule", "a post", "an appointment"};
            return cat(kinds.at(static_cast<std::size_t>(winner.kind)), " outranks ",
                       kinds.at(static_cast<std::size_t>(loser.kind)));
        }
        if (winner.from != loser.from || winner.kind == CommitmentKind::post) {
            return "the winner starts later";
        }
        const schedules::Engagement& first = archetype_.engagements[winner.source];
        const schedules::Engagement& second = archetype_.engagements[loser.source];
        if (first.plan != second.plan) {
            return "a day plan comes before the plain schedule";
        }
        return first.kind == CommitmentKind::schedule && first.text != second.text ? "the winner's hours are rarer"
                                                                                   : "the winner is listed first";
    }

    /// Returns how the call stands, and a sentence that says why. It sets the place and the clauses in `out`.
    std::pair<populace_call_state, std::string> judge(const Commitment& call, populace_call_info& out) const {
        if (is_kept(call)) {
            const std::span<const Frame> paused = world_.state.paused_of(id_);
            out.place = outer(world_, paused.empty() ? world_.state.people[id_].top.place : paused.front().place);
            return {POPULACE_CALL_KEPT, "They are keeping it."};
        }
        const schedules::Readiness ready = schedules::readiness_for(sim_, id_, call);
        out.place = outer(world_, ready.candidate.goal.place);
        const schedules::Engagement* engagement = schedules::engagement_of(sim_, id_, call);
        const WorldFacts facts = schedules::facts_for(sim_, id_, call);
        const Expression* when = engagement != nullptr ? &engagement->when : nullptr;
        if (call.kind == CommitmentKind::post) {
            when = &post_of(call).when;
        }
        if (when != nullptr && !when->holds(facts)) {
            out.clauses = clauses_for(world_, *when, facts, lists_);
            return {POPULACE_CALL_UNMET, "Its condition is false."};
        }
        if (const Commitment* victor = victor_over(call)) {
            const Target& target = activity_of(*victor).target;
            const std::string place = target.goal == Goal::here ? "" : " at " + places_for(world_.map, target);
            return {POPULACE_CALL_OUTRANKED, cat("It loses to ", activity_of(*victor).name, place, " (",
                                                 source_of(*victor), "), as ", advantage_of(*victor, call), ".")};
        }
        if (ready.candidate.refusal != Refusal::none) {
            if (ready.candidate.refusal == Refusal::condition && !reads(activity_of(call).when, Source::place)) {
                out.clauses = clauses_for(world_, activity_of(call).when,
                                          {world_.content, world_.map, world_.state, id_}, lists_);
            }
            const std::string refusal =
                refusal_text(world_.content, world_.map, ready.candidate, archetype_.options[call.option], now_, 0);
            return {POPULACE_CALL_BLOCKED, cat("They cannot do it, as ", refusal, ".")};
        }
        if (!schedules::may_commit(sim_, id_, call)) {
            return {POPULACE_CALL_BLOCKED, "An order, a talk or something of higher priority holds them."};
        }
        if (!ready.able) {
            return {POPULACE_CALL_BLOCKED, "It would be over before they got there."};
        }
        if (call.kind == CommitmentKind::post) {
            return {POPULACE_CALL_OUTRANKED, "The shift has gone to others of its staff."};
        }
        return {POPULACE_CALL_AHEAD, cat("They set out for it at ", clock_text(std::max(ready.leaves, now_)), ".")};
    }

    populace_call_info describe(const Commitment& call) const {
        populace_call_info out{};
        out.activity = outer(world_.content, archetype_.options[call.option].activity);
        out.source = lists_.keep(source_of(call));
        out.from = call.from.count;
        auto [state, reason] = judge(call, out);
        out.state = state;
        out.reason = lists_.keep(std::move(reason));
        return out;
    }

    const world::World& world_;
    Simulation& sim_;
    PersonId id_;
    ClauseLists& lists_;
    const Archetype& archetype_;
    const schedules::Commitments& own_;
    GameTime now_;
    std::vector<Commitment> all_; ///< The one that the person is keeping comes first.
};

} // namespace

populace_status populace_explain_day_plans(populace_world* world, populace_person person, populace_array* plans) {
    return about_person(world, person, plans != nullptr, [&](world::World& in, PersonId id) {
        world->day_plans.clear();
        world->day_plan_clauses.clear();
        if (is_alive(in.state, id)) {
            in.simulation().turns.peek(id,
                                       [&] { explain_day_plans(in, id, world->day_plans, world->day_plan_clauses); });
        }
        *plans = array_of(world->day_plans);
        return POPULACE_OK;
    });
}

populace_status populace_explain_calls(populace_world* world, populace_person person, populace_array* calls) {
    return about_person(world, person, calls != nullptr, [&](world::World& in, PersonId id) {
        world->calls.clear();
        world->call_clauses.clear();
        if (is_alive(in.state, id) && !in.state.commitments.empty()) {
            in.simulation().turns.peek(id, [&] { CallExplainer(in, id, world->call_clauses).explain(world->calls); });
        }
        *calls = array_of(world->calls);
        return POPULACE_OK;
    });
}
