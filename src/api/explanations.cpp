// The C API's functions that tell why a person is doing something, and what they could do instead. The simulation logs
// the decisions of people whom the game watches, one for each frame (an activity on the person's stack). This file
// turns such a `Decision` into sentences and a list of options, which are the activities that the person's archetype
// may choose, each with its score or the reason that it was ruled out. A hot reload keeps the finished text, because
// the content that a decision refers to may have gone.

#include "api/handle.hpp"
#include "api/reason_text.hpp"
#include "choosers/choosers.hpp"
#include "features/queues/queries.hpp"
#include "features/scenes/queries.hpp"
#include "model/census.hpp"

using namespace populace;
using namespace populace::api;

namespace {

/// Returns a sentence that says what committed the person: someone else, a rule, a post, a schedule or an appointment.
std::string commitment_text(const world::World& world, const Archetype& archetype,
                            const schedules::Commitment& commitment) {
    if (commitment.kind == schedules::CommitmentKind::forced) {
        return cat(PersonId(commitment.source) ? title_of(world, PersonId(commitment.source)) : "A rule",
                   " called them to it, to arrive with the others at ", clock_text(commitment.from), ".");
    }
    if (commitment.kind == schedules::CommitmentKind::post) {
        const auto post =
            std::ranges::find(archetype.posts, commitment.option, &std::pair<std::size_t, std::uint8_t>::second);
        const posts::Post& own = world.content.posts[post->first];
        return cat("They hold the post ", own.name, own.rota ? " by its rota" : " as the first of its staff who can",
                   commitment.shift_ends.count > limits::clock_days * day
                       ? ""
                       : ", until " + clock_text(commitment.shift_ends),
                   ".");
    }
    if (const schedules::Engagement& entry = archetype.engagements[commitment.source]; entry.plan) {
        return cat("Their day plan ", world.content.day_plans[*entry.plan].name, " has it at ", entry.text, ".");
    }
    return cat(commitment.kind == schedules::CommitmentKind::schedule ? "Their schedule has it at "
                                                                      : "They have an appointment at ",
               archetype.engagements[commitment.source].text, ".");
}

std::string reaction_text(const world::World& world, const Archetype& archetype, const Decision& decision) {
    const Content& content = world.content;
    const Expression& when = content.activities[archetype.options[decision.all[0].option].activity].reaction->when;
    return cat("A reaction to ", content.stimuli[decision.row].name,
               decision.host ? " from " + title_of(world, decision.host) : "", when.constant() ? "" : ": " + when.text,
               ".");
}

/// Returns why the person's household had them start an activity. `other` names whom it is for or with.
std::string household_text(const std::string& other, const Decision& decision) {
    switch (static_cast<households::Reason>(decision.row)) {
    case households::Reason::follows: return cat("They are too young to be left, so they go along with ", other, ".");
    case households::Reason::takes: return cat("It is time to take ", other, " to school.");
    case households::Reason::fetches: return cat(other, " is waiting to be fetched.");
    case households::Reason::left_at_school: return cat("They have been brought to school, and left with ", other, ".");
    default: return cat("They were at home, and have joined ", other, ".");
    }
}

/// Returns the names of the plan's activities, joined by `between`.
std::string plan_text(const Content& content, const Archetype& archetype, const society::Plan& plan,
                      const char* between) {
    std::string text;
    for (const std::uint8_t option : plan.list()) {
        text += cat(text.empty() ? "" : between, content.activities[archetype.options[option].activity].name);
    }
    return text;
}

/// Returns the sentence that sums up why the decision came out as it did.
std::string cause_text(const world::World& world, const Archetype& archetype, const Decision& decision) {
    const Content& content = world.content;
    switch (decision.cause) {
    case Cause::before_reload:
    case Cause::unrecorded: return "They decided before they were watched.";
    case Cause::asked: return "The game has been asked to choose, and they wait for its answer.";
    case Cause::hosted: return "The game chose it.";
    case Cause::planned:
    case Cause::kept_to_plan:
        return cat(decision.cause == Cause::planned ? "The best plan that they found" : "The rest of their plan",
                   ", worth ", std::floor((double{decision.plan.value} * 100) + 0.5) / 100,
                   decision.cause == Cause::planned ? ": " : " when they made it: ",
                   plan_text(content, archetype, decision.plan, ", then "), ".");
    case Cause::drawn:
        if (archetype.chooser == Chooser::priorities) {
            return cat("Drawn among what serves the first of their priorities that anything can: ",
                       plan_text(content, archetype, decision.plan, ", so as to "), ".");
        }
        if (archetype.chooser == Chooser::host) {
            return "The game left it to the voters: drawn among the allowed options, by share of the positive totals.";
        }
        return decision.need ? cat("Drawn among what raises ", content.needs[*decision.need].name,
                                   ", the lowest need that they can do something about.")
                             : "Drawn among the allowed options, by share of the positive totals.";
    case Cause::least_bad: return "No total was positive, so they took the least bad.";
    case Cause::nothing_allowed: return "Everything was ruled out, so they idle for a few minutes.";
    case Cause::interrupt: return cat("An interrupt: ", content.interrupts[decision.row].text, ".");
    case Cause::invited: return cat(title_of(world, decision.host), " picked them as a partner.");
    case Cause::accompanies: return cat("They walk with the group that ", title_of(world, decision.host), " leads.");
    case Cause::household: return household_text(title_of(world, decision.host), decision);
    case Cause::attracted:
        return cat("The object ", content.objects[decision.row].name, " drew them in as they passed.");
    case Cause::reacted: return reaction_text(world, archetype, decision);
    case Cause::committed: return commitment_text(world, archetype, decision.commitment);
    }
    return {};
}

std::string order_text(const world::World& world, const orders::Order& order) {
    using enum orders::Order::Kind;
    const std::string other = order.leader ? title_of(world, order.leader) : "a point";
    const std::string place = order.place ? world.map.places[order.place].name : "a place that has gone";
    if (order.kind == play) {
        return "They are a player, whom the game moves.";
    }
    if (order.kind == jail) {
        return cat("They are in jail at ", place, " until ", clock_text(order.until), ".");
    }
    if (order.is_quiet != 0) {
        return cat("They are being detained by ", other, ".");
    }
    std::string what = "stay where they are";
    if (order.kind == escort) {
        what = cat("lead ", other, " to ", place);
    } else if (order.kind >= follow) {
        constexpr std::array verbs{"follow ", "", "chase ", "flee from ", "talk to "};
        what = verbs.at(static_cast<std::size_t>(order.kind) - static_cast<std::size_t>(follow)) + other;
    } else if (order.activity) {
        what = "do " + world.content.activities[order.activity].name;
    } else if (order.place) {
        what = "go to " + place;
    }
    return cat("The game's order ", order.id, " is to ", what,
               order.by == GameTime::never() ? "" : " by " + clock_text(order.by), ".");
}

/// Returns a sentence about the line that the person waits in, with a space before it, or nothing if they are in none.
std::string queue_text(const world::World& world, PersonId id) {
    const std::optional<std::uint32_t> rank = queues::rank_of(world.state, id);
    const Person& person = world.state.people[id];
    return rank ? cat(" They are number ", *rank + 1, " in the queue at ", world.map.places[person.top.place].name,
                      ", and will give up at ", clock_text(person.ends), ".")
                : "";
}

std::string roaming_text(const world::World& world, PersonId id) {
    return scenes::is_follower(world.state, id)
               ? cat("They are an extra in the group that ",
                     title_of(world, scenes::group_of(world.state, id)->members.front()), " leads.")
               : "They are an extra with nothing else to do, so they roam.";
}

/// Returns the game's order that accounts for the frame at `depth` of the person's stack, or null if none does.
const orders::Order* order_behind(const State& state, PersonId id, std::size_t depth) {
    const Person& person = state.people[id];
    const Frame& frame = depth < person.depth ? state.paused_of(id)[depth] : person.top;
    return !frame.activity || frame.flags.has(FrameFlag::ordered) ? state.orders.in_charge_of(id) : nullptr;
}

/// Fills `handle.options` with the decision's candidates. `handle.reasons` must hold just the decision's own reason,
/// and gets one more for each candidate. A candidate's share is its part of all the totals of the same sign.
void list_options(populace_world& handle, const Archetype& archetype, const Decision& decision) {
    const Content& content = handle.world->content;
    const Map& map = handle.world->map;
    double positive = 0;
    double negative = 0;
    for (Candidate candidate : decision.candidates()) {
        (candidate.total > 0 ? positive : negative) += std::abs(candidate.total);
        const Option& option = archetype.options[candidate.option];
        const bool waits = option.only_committed && !option.only_offered;
        // A small child who is called, as to go along with their minder, does not go by themselves.
        if (waits && candidate.refusal == Refusal::too_young) {
            candidate.refusal = Refusal::only_committed;
        }
        const bool hindered =
            waits && candidate.refusal != Refusal::none && candidate.refusal != Refusal::only_committed;
        handle.reasons.push_back(
            (hindered ? "it waits for a call, which they could not answer now: " : "") +
            refusal_text(content, map, candidate, option, decision.time, decision.need.value_or(0)));
    }
    for (std::size_t i = 0; i < decision.count; ++i) {
        const Candidate& candidate = decision.all[i];
        const bool allowed = candidate.refusal == Refusal::none;
        const double share = candidate.total == 0 ? 0 : candidate.total / (candidate.total > 0 ? positive : negative);
        const double certain = allowed && i == decision.chosen && decision.cause != Cause::asked ? 1 : 0;
        std::vector<TestedCondition> conditions;
        for (const auto& [option, condition] : decision.conditions) {
            if (option == candidate.option) {
                conditions.push_back(condition);
            }
        }
        handle.options.push_back(
            {outer(content, archetype.options[candidate.option].activity), outer(*handle.world, candidate.goal.place),
             metres(candidate.goal.way), allowed ? nullptr : handle.reasons[i + 1].c_str(), candidate.votes.data(),
             candidate.total, share, decision.cause == Cause::drawn ? std::max(share, 0.0) : certain,
             handle.option_clauses.add(*handle.world, conditions)});
    }
}

populace_cause cause_of(const Decision& decision) {
    switch (decision.cause) {
    case Cause::committed: return POPULACE_INVITED + static_cast<populace_cause>(decision.commitment.kind);
    case Cause::asked:
    case Cause::hosted: return POPULACE_HOSTED;
    case Cause::attracted: return POPULACE_ATTRACTED;
    case Cause::reacted: return POPULACE_REACTED;
    case Cause::planned:
    case Cause::kept_to_plan: return POPULACE_PLANNED;
    case Cause::household: return POPULACE_FORCED;
    case Cause::accompanies: return POPULACE_INVITED;
    default: return static_cast<populace_cause>(decision.cause);
    }
}

/// Returns the public form of a decision. It points into the handle's buffers, and so lasts until the next one is made.
populace_explanation describe(populace_world& handle, PersonId id, const Decision& decision, std::string reason) {
    const Archetype& archetype = handle.world->content.archetypes[handle.world->state.people[id].archetype];
    handle.options.clear();
    handle.reasons.clear();
    handle.option_clauses.clear();
    handle.reasons.push_back(std::move(reason));
    list_options(handle, archetype, decision);
    populace_explanation out{};
    out.cause = cause_of(decision);
    out.time = decision.time.count;
    out.chooser = chooser_names[static_cast<std::size_t>(archetype.chooser)];
    out.reason = handle.reasons.front().c_str();
    out.voters = array_of(choosers::vote_names(archetype.chooser));
    out.options = array_of(handle.options);
    out.roll = decision.roll;
    handle.plan.clear();
    for (const std::uint8_t option : decision.plan.list()) {
        handle.plan.push_back(outer(handle.world->content, archetype.options[option].activity));
    }
    out.plan = array_of(handle.plan);
    out.plan_value = decision.plan.value;
    const bool chose = decision.count > 0 && decision.cause != Cause::nothing_allowed && decision.cause != Cause::asked;
    out.chosen = chose ? static_cast<std::int32_t>(decision.chosen) : -1;
    return out;
}

/// Returns an explanation without options, for a state that no decision led to, such as being dead or under an order.
populace_explanation describe(populace_world& handle, PersonId id, populace_cause cause, std::string reason) {
    populace_explanation out = describe(handle, id, Decision{}, std::move(reason));
    out.cause = cause;
    out.time = handle.world->state.now().count;
    return out;
}

/// Explains the logged decision behind a frame of the person's stack. If none was logged, the reason says so.
populace_explanation describe_record(populace_world& handle, PersonId id, std::uint32_t frame) {
    world::World& world = *handle.world;
    const Decision* record = world.decision_log.record(id, frame);
    if (record != nullptr && record->cause == Cause::before_reload) {
        return handle.kept_explanations.at({outer(world, id).value, frame}).head;
    }
    const Decision unwatched{};
    const Decision& decision = record != nullptr ? *record : unwatched;
    const Archetype& archetype = world.content.archetypes[world.state.people[id].archetype];
    const bool is_top = frame == world.state.people[id].depth;
    return describe(handle, id, decision,
                    cause_text(world, archetype, decision) + (is_top ? queue_text(world, id) : ""));
}

/// Copies an explanation from the world `from` into `kept`, with the indices and ids of `to`, which replaces that
/// world. An option or a step of the plan whose activity has gone is left out.
void keep(const populace_explanation& told, const world::World& from, const world::World& to, KeptExplanation& kept) {
    const auto own_text = [&kept](const char* text) {
        return text != nullptr ? kept.texts.emplace_back(text).c_str() : nullptr;
    };
    kept.head = told;
    kept.head.reason = own_text(told.reason);
    kept.head.chosen = -1;
    for (std::size_t i = 0; i < told.options.count; ++i) {
        populace_option option = POPULACE_AT(populace_option, told.options, i);
        option.activity = activity_after_reload(from, to, option.activity);
        if (option.activity < 0) {
            continue;
        }
        option.place = outer(to, inner(to, option.place));
        option.ruled_out = own_text(option.ruled_out);
        option.clauses = kept.clauses.add_copy(option.clauses);
        option.votes = kept.votes.emplace_back(option.votes, option.votes + told.voters.count).data();
        if (std::cmp_equal(i, told.chosen)) {
            kept.head.chosen = static_cast<std::int32_t>(kept.options.size());
        }
        kept.options.push_back(option);
    }
    for (std::size_t i = 0; i < told.plan.count; ++i) {
        if (const std::int32_t step = activity_after_reload(from, to, POPULACE_AT(std::int32_t, told.plan, i));
            step >= 0) {
            kept.plan.push_back(step);
        }
    }
    kept.head.options = array_of(kept.options);
    kept.head.plan = array_of(kept.plan);
}

} // namespace

std::int32_t populace::api::activity_after_reload(const world::World& from, const world::World& to,
                                                  std::int32_t activity) {
    if (activity < 0) {
        return -1;
    }
    std::string name = from.content.activities[ActivityId(static_cast<std::size_t>(activity))].name;
    // A renaming that the old content also had has been applied already.
    const auto renamed = to.content.renamed.find("activities." + name);
    if (renamed != to.content.renamed.end() && std::ranges::count(from.content.renamed, *renamed) == 0) {
        name = renamed->second;
    }
    const auto found = std::ranges::find(to.content.activities, name, &Activity::name);
    return found == to.content.activities.end() ? -1 : found->base.index;
}

void populace::api::carry_explanations(populace_world& from, populace_world& to) {
    world::World& old = *from.world;
    const std::size_t frames = std::min(old.content.paused_depth, to.world->content.paused_depth) + 1;
    old.decision_log.each_watched([&](PersonId was) {
        const populace_person person = outer(old, was);
        const PersonId id = inner(*to.world, person);
        for (std::uint32_t frame = 0; id && frame < frames; ++frame) {
            if (const Decision& decision = *old.decision_log.record(was, frame); decision.cause != Cause::unrecorded) {
                keep(describe_record(from, was, frame), old, *to.world, to.kept_explanations[{person.value, frame}]);
                to.world->decision_log.record(id, frame)->begin(decision.time, Cause::before_reload);
            }
        }
    });
}

std::string populace::api::shortage_text(const Content& content, deeds::Shortage shortage, const std::string& places) {
    const std::string item = content.items.empty() ? "" : content.items[shortage.item].name;
    switch (shortage.kind) {
    case deeds::Shortage::Kind::built_already: return cat(places, " is built already");
    case deeds::Shortage::Kind::claimed: return cat(places, " has a householder already, or no room");
    case deeds::Shortage::Kind::refused: return cat(places, " will not trade with them");
    case deeds::Shortage::Kind::not_wanted: return cat(places, " is not wanted for a crime");
    case deeds::Shortage::Kind::no_body: return "there is no dead body at hand";
    case deeds::Shortage::Kind::no_offer: return "nothing that they could bargain for is worth what they can pay";
    case deeds::Shortage::Kind::no_site: return "they know no open ground that will do as a site";
    case deeds::Shortage::Kind::unwanted_site: return "no such site is wanted";
    case deeds::Shortage::Kind::married: return "one of them is married already";
    case deeds::Shortage::Kind::no_bed: return "they have no home with room for a child";
    case deeds::Shortage::Kind::lacking: return cat("they have not enough ", item);
    case deeds::Shortage::Kind::no_room: return cat("there is no room for more ", item);
    case deeds::Shortage::Kind::cannot_pay: return cat("they cannot pay for ", item);
    case deeds::Shortage::Kind::no_buyer: return cat(places, " has no money or no room for ", item);
    case deeds::Shortage::Kind::nothing_to_drop: return "they have nothing to let go of";
    default: return cat(places, " has no ", item, " for them");
    }
}

std::string populace::api::title_of(const world::World& world, PersonId id) {
    if (world.state.people[id].flags.has(PersonFlag::gone)) {
        return "Someone who has gone";
    }
    const std::string title = name_of(world.content, world.state, id);
    return title.empty() ? key_of(world.content, world.state, id) : title;
}

populace_status populace_watch(populace_world* world, populace_person person, bool watched) {
    return about_person(world, person, true, [watched](world::World& in, PersonId id) {
        if (watched) {
            in.decision_log.watch(id, in.content.paused_depth + 1);
        } else {
            in.decision_log.forget(id);
        }
        return POPULACE_OK;
    });
}

populace_status populace_explain(populace_world* world, populace_person person, uint32_t frame,
                                 populace_explanation* explanation) {
    return about_person(world, person, has_size(explanation), [&](world::World& in, PersonId id) -> populace_status {
        if (frame > in.state.people[id].depth) {
            return POPULACE_NOT_FOUND;
        }
        if (is_away(in.state, id)) {
            const auto& visits = in.content.archetypes[in.state.people[id].archetype].visits;
            return deliver(explanation,
                           describe(*world, id, POPULACE_NOTHING_ALLOWED,
                                    cat("They are away", visits ? "; they visit " + visits->text : "",
                                        visits && !visits->when.constant() ? " if " + visits->when.text : "", ".")));
        }
        if (!is_alive(in.state, id)) {
            const Individual own = individual_of(in.content, in.state, id);
            populace_explanation out = describe(*world, id, POPULACE_DEAD,
                                                cat("They are dead: ", in.state.census.causes[own.cause].text, "."));
            out.time = own.died.count;
            return deliver(explanation, out);
        }
        if (const orders::Order* order = order_behind(in.state, id, frame)) {
            return deliver(explanation, describe(*world, id, POPULACE_ORDERED, order_text(in, *order)));
        }
        if (const Person& own = in.state.people[id]; own.flags.has(PersonFlag::extra) && !own.top.activity) {
            return deliver(explanation, describe(*world, id, POPULACE_NOTHING_ALLOWED, roaming_text(in, id)));
        }
        return deliver(explanation, describe_record(*world, id, frame));
    });
}

populace_status populace_get_options(populace_world* world, populace_person person, populace_explanation* options) {
    return about_person(world, person, has_size(options), [&](world::World& in, PersonId id) -> populace_status {
        if (!is_alive(in.state, id)) {
            return POPULACE_REFUSED;
        }
        choosers::preview_choice(in.simulation(), id, world->preview);
        populace_explanation out = describe(*world, id, world->preview, "This is what they could start now.");
        out.chosen = -1;
        return deliver(options, out);
    });
}
