// Runs a `do` stage that has deeds (`makes`, `buys`, `set` and the like). The stage runner calls `work_verb` as the
// stage begins, whenever the person wakes in it, and as it is paused. The stage is a stay: it passes time. A batch is
// one run of its deeds. Opening a batch makes the transfers and sets aside what the deeds use. Closing it either
// "lands" the deeds, so that they take effect, or puts the goods back. A stay has one batch, or with `every` a series.

#include "features/deeds/work.hpp"

#include "features/deeds/deal.hpp"
#include "features/deeds/hauls.hpp"
#include "features/deeds/module.hpp"
#include "features/scenes/queries.hpp"
#include "sim/basic_verbs.hpp"
#include "sim/changes.hpp"
#include "sim/need_curves.hpp"
#include "sim/stage_runner.hpp"
#include "sim/system.hpp"
#include "sim/traveller.hpp"

namespace populace::deeds {
namespace {

Deal deal_for(Simulation& sim, PersonId id, const Stage& stage, const Batch& batch) {
    Deal deal(sim, stage.deeds, id, batch.place, batch.partner);
    deal.follows = batch.follows != 0;
    return deal;
}

/// Returns true if the person is in a scene and does not lead it. The leader is the first member who is not a guest.
bool follows_in_scene(const State& state, PersonId id) {
    if (!state.people[id].flags.has(PersonFlag::in_scene)) {
        return false;
    }
    const scenes::Scene& scene = state.scenes.rows[state.scenes.company[id].scene];
    const std::span<const PersonId> members(scene.members.data(), scene.size);
    const auto leader = std::ranges::find_if(
        members, [&state](PersonId each) { return !state.people[each].top.flags.has(FrameFlag::guest); });
    return leader == members.end() || *leader != id;
}

/// Opens a batch of `length` game seconds. If the deeds cannot begin, it returns why, and the batch only passes
/// the time.
StageFailure open_batch(Simulation& sim, PersonId id, const Stage& stage, Seconds length) {
    const Person& person = sim.state.people[id];
    const auto seconds = static_cast<std::uint32_t>(length);
    Batch& batch = batch_of(sim.state, id);
    const Batch::Status answer = batch.status;
    batch = {Batch::Status::waiting,
             static_cast<std::uint8_t>(follows_in_scene(sim.state, id)),
             scenes::partner_of(sim.state, id),
             person.at.place,
             0,
             seconds,
             seconds,
             sim.state.now() + length,
             batch.haul};
    // A trade has two sides already, so a guest does not make it a second time. Transfers that the game has answered
    // are not made again either.
    const bool transfers = !person.top.flags.has(FrameFlag::guest) && answer == Batch::Status::none;
    Deal deal = deal_for(sim, id, stage, batch);
    if (answer == Batch::Status::refused) {
        return {FailureCause::refused_by_game};
    }
    if (const Shortage shortage = deal.shortage(transfers)) {
        return {FailureCause::shortage, {}, shortage};
    }
    std::optional<std::uint32_t> from_place;
    sim.changes.change([&] {
        if (transfers) {
            deal.transfer(length > 0 ? &batch : nullptr);
        }
        from_place = deal.set_aside();
    });
    batch.status = from_place ? Batch::Status::open : Batch::Status::waiting;
    batch.from_place = from_place.value_or(0);
    return from_place ? StageFailure{} : StageFailure{FailureCause::shortage, {}, deal.shortage(false)};
}

/// Ends the person's batch, and lands its deeds if `lands` is true. Otherwise what it uses goes back, and the person
/// keeps only a share of what it takes, by the time that they have worked.
void close_batch(Simulation& sim, PersonId id, const Stage& stage, bool lands) {
    const Batch batch = std::exchange(batch_of(sim.state, id), {});
    if (batch.status != Batch::Status::open && batch.haul == goods::Haul::none) {
        return;
    }
    Deal deal = deal_for(sim, id, stage, batch);
    const Seconds length = std::max<Seconds>(batch.length, 1);
    const bool paused = sim.state.people[id].top.flags.has(FrameFlag::returning);
    sim.changes.change([&] {
        deal.settle_hauls(batch.haul, lands && has_begun(batch) ? length : time_worked(batch, paused, sim.state.now()),
                          length);
        if (batch.status == Batch::Status::open && lands) {
            deal.land(batch.from_place);
        } else if (batch.status == Batch::Status::open) {
            deal.put_back(batch.from_place);
        }
    });
}

/// Closes the batch as the stay ends, early or not. The batch lands if at least half of its time has passed.
void finish(Simulation& sim, PersonId id, const Stage& stage) {
    const Batch& batch = batch_of(sim.state, id);
    close_batch(sim, id, stage, 2 * (batch.lands - sim.state.now()) <= batch.length);
}

/// If the game owns transfers, asks it about the stage's next one, since the stage cannot begin until all are answered.
/// Returns true if there is an answer to wait for.
bool ask_for_transfers(Simulation& sim, PersonId id, const Stage& stage) {
    const Person& person = sim.state.people[id];
    const Batch& batch = batch_of(sim.state, id);
    const bool first = batch.status == Batch::Status::none && sim.state.requests.owns(Owned::transfers);
    if ((!first && batch.status != Batch::Status::allowed) || person.top.flags.has(FrameFlag::guest) ||
        closing_time(sim.view, id) <= sim.state.now()) {
        return false;
    }
    Deal deal(sim, stage.deeds, id, person.at.place, scenes::partner_of(sim.state, id));
    if (!first || !deal.shortage(true)) {
        deal.ask_from(batch.from_place);
    }
    return person.flags.has(PersonFlag::asking);
}

Progress begin_work(Simulation& sim, PersonId id, const Stage& stage) {
    // The stage fails if the person who was sought out for it has died or gone.
    if (sim.state.people[id].top.flags.has(FrameFlag::sought) && !scenes::partner_of(sim.state, id)) {
        return sim.stages.fail({FailureCause::partner_left});
    }
    if (ask_for_transfers(sim, id, stage)) {
        sim.state.people[id].top.flags.set(FrameFlag::returning);
        return sim.stages.hold(id, GameTime::never());
    }
    const GameTime now = sim.state.now();
    const Stay stay = plan_stay(sim, id, stage);
    Batch& batch = batch_of(sim.state, id);
    if (has_begun(batch)) {
        // The stay is resuming after a pause.
        batch.lands = now + batch.left;
    } else if (!stay.shut && (stay.limit > now || stay.ticks == 0)) {
        const Seconds own =
            stage.play_time ? stay.ticks * sim.state.clock.scale / (1000 * play_ticks_per_second) : stay.ticks;
        // A stay that fills a commitment's hours has a batch as long as all of those hours, however late it begins.
        const Seconds whole = stay.whole > 0 ? stay.whole : own;
        const StageFailure failure = open_batch(sim, id, stage, stage.every > 0 ? stage.every : whole);
        if (failure.cause != FailureCause::none && !stage.optional) {
            close_batch(sim, id, stage, false);
            return sim.stages.fail(failure);
        }
    }
    const Progress progress = begin_planned_stay(sim, id, stage, stay);
    if (progress != Progress::running) {
        finish(sim, id, stage);
    }
    return progress;
}

Progress check_work(Simulation& sim, PersonId id, const Stage& stage) {
    if (check_stay(sim, id, stage) != Progress::running) {
        finish(sim, id, stage);
        return Progress::finished;
    }
    const Batch& batch = batch_of(sim.state, id);
    if (stage.every > 0 && batch.status != Batch::Status::none && batch.lands <= sim.state.now()) {
        close_batch(sim, id, stage, true);
        // Another batch opens only if at least half of it fits into the rest of the stay.
        if (2 * (sim.state.people[id].ends - sim.state.now()) >= stage.every) {
            open_batch(sim, id, stage, stage.every);
        }
    }
    return Progress::running;
}

void pause_work(Simulation& sim, PersonId id) {
    Batch& batch = batch_of(sim.state, id);
    if (batch.status != Batch::Status::none) {
        batch.left = static_cast<std::uint32_t>(std::max<Seconds>(batch.lands - sim.state.now(), 0));
    }
}

/// Wakes a person when a batch of a stage with `every` is due, and closes the batch of an activity that ends early.
class Batches final : public PersonSystem {
public:
    explicit Batches(Simulation& sim) : sim_(sim) {}

    GameTime update(PersonId id) override {
        const Person& person = sim_.state.people[id];
        const bool repeats = person.flags.has(PersonFlag::has_cold_row) &&
                             batch_of(sim_.state, id).status != Batch::Status::none &&
                             effective_stage(sim_.content, person) != nullptr && sim_.stage_of(person.top).every > 0;
        return repeats ? batch_of(sim_.state, id).lands : GameTime::never();
    }

    void activity_ending(PersonId id, Outcome /*outcome*/) override {
        if (const Person& person = sim_.state.people[id]; person.flags.has(PersonFlag::has_cold_row)) {
            close_batch(sim_, id, sim_.stage_of(person.top), false);
        }
    }

    bool allows_speculation() const override { return true; }

private:
    Simulation& sim_;
};

} // namespace

bool allow_transfer(Simulation& sim, const Request& request) {
    const PersonId id = request.person;
    const goods::Transfer& transfer = request.transfer;
    const PersonId partner = transfer.from.person == id ? transfer.to.person : transfer.from.person;
    const Frame& top = sim.state.people[id].top;
    const Stage* stage = top.activity ? &sim.stage_of(top) : nullptr;
    const bool later_round = stage != nullptr && stage->verb == &work_verb && stage->every > 0 &&
                             batch_of(sim.state, id).status == Batch::Status::open;
    // A transfer that no stay waits for, such as a wage or a rule's, completes at once. A repeating stay does not wait
    // before its later batches, but their transfers still belong to the open batch.
    if (stage == nullptr || (request.task == 0 && !later_round)) {
        const Deeds none;
        return Deal(sim, none, id, request.place, partner).complete(transfer);
    }
    return Deal(sim, stage->deeds, id, request.place, partner).begin(transfer, batch_of(sim.state, id));
}

constexpr Verb work_verb{
    .kind = Verb::Kind::stay, .begin = begin_work, .check = check_work, .pause = pause_work, .can_be_cut_short = true};

void add_systems(Simulation& sim) {
    if (sim.content.has_deeds) {
        sim.systems.make<Batches>(sim);
    }
}

} // namespace populace::deeds
