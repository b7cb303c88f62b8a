#include "economy/work.hpp"

#include "activity/basic_verbs.hpp"
#include "activity/requests.hpp"
#include "economy/deeds.hpp"
#include "economy/hauls.hpp"
#include "people/needs.hpp"
#include "scenes/scenes.hpp"

#include <utility>

namespace populace {
namespace {

Deal deal_for(Executor& run, PersonId id, const Stage& stage, const Batch& batch) {
    Deal deal(run, stage.deeds, id, batch.place, batch.partner);
    deal.follows = batch.follows != 0;
    return deal;
}

/// A scene is led by its first member who chose it.
bool follows_in_scene(const State& state, PersonId id) {
    if (!state.people[id].flags.has(PersonFlag::in_scene)) {
        return false;
    }
    const Scene& scene = state.scenes.rows[state.scenes.company[id].scene];
    const std::span<const PersonId> members(scene.members.data(), scene.size);
    const auto leader = std::ranges::find_if(
        members, [&state](PersonId each) { return !state.people[each].top.flags.has(FrameFlag::guest); });
    return leader == members.end() || *leader != id;
}

/// False if the deeds cannot begin, in which case the batch only passes the time.
bool open_batch(Executor& run, PersonId id, const Stage& stage, Seconds length) {
    const Person& person = run.state.people[id];
    const auto seconds = static_cast<std::uint32_t>(length);
    Batch& batch = batch_of(run.state, id);
    const Batch::Status answer = batch.status;
    batch = {Batch::Status::waiting,
             static_cast<std::uint8_t>(follows_in_scene(run.state, id)),
             partner_of(run.state, id),
             person.at.place,
             0,
             seconds,
             seconds,
             run.state.now() + length,
             batch.haul};
    // A trade has two sides already, so a guest does not make it a second time.
    const bool transfers = !person.top.flags.has(FrameFlag::guest) && answer == Batch::Status::none;
    Deal deal = deal_for(run, id, stage, batch);
    if (answer == Batch::Status::refused || deal.shortage(transfers)) {
        return false;
    }
    std::optional<std::uint32_t> from_place;
    run.change([&] {
        if (transfers) {
            deal.transfer(length > 0 ? &batch : nullptr);
        }
        from_place = deal.set_aside();
    });
    batch.status = from_place ? Batch::Status::open : Batch::Status::waiting;
    batch.from_place = from_place.value_or(0);
    return from_place.has_value();
}

/// If it does not land, they still keep a share of what it takes, by the time that they have worked.
void close_batch(Executor& run, PersonId id, const Stage& stage, bool lands) {
    const Batch batch = std::exchange(batch_of(run.state, id), {});
    if (batch.status != Batch::Status::open && batch.haul == Haul::none) {
        return;
    }
    Deal deal = deal_for(run, id, stage, batch);
    const Seconds length = std::max<Seconds>(batch.length, 1);
    const bool paused = run.state.people[id].top.flags.has(FrameFlag::returning);
    run.change([&] {
        deal.settle_hauls(batch.haul, lands && has_begun(batch) ? length : time_worked(batch, paused, run.state.now()),
                          length);
        if (batch.status == Batch::Status::open && lands) {
            deal.land(batch.from_place);
        } else if (batch.status == Batch::Status::open) {
            deal.put_back(batch.from_place);
        }
    });
}

/// As a stay ends, early or not: a batch lands if at least half of it is done.
void finish(Executor& run, PersonId id, const Stage& stage) {
    const Batch& batch = batch_of(run.state, id);
    close_batch(run, id, stage, 2 * (batch.lands - run.state.now()) <= batch.length);
}

/// Where transfers are the game's, a stage does not begin until it has answered. Tells if there is anything to wait
/// for.
bool ask_for_transfers(Executor& run, PersonId id, const Stage& stage) {
    const Person& person = run.state.people[id];
    const Batch& batch = batch_of(run.state, id);
    const bool first = batch.status == Batch::Status::none && run.state.requests.owns(Owned::transfers);
    if ((!first && batch.status != Batch::Status::allowed) || person.top.flags.has(FrameFlag::guest) ||
        closing_time(run.view, id) <= run.state.now()) {
        return false;
    }
    Deal deal(run, stage.deeds, id, person.at.place, partner_of(run.state, id));
    if (!first || !deal.shortage(true)) {
        deal.ask_from(batch.from_place);
    }
    return person.flags.has(PersonFlag::asking);
}

Progress begin_work(Executor& run, PersonId id, const Stage& stage) {
    if (run.state.people[id].top.flags.has(FrameFlag::sought) && !partner_of(run.state, id)) {
        return Progress::failed;
    }
    if (ask_for_transfers(run, id, stage)) {
        run.state.people[id].top.flags.set(FrameFlag::returning);
        return run.hold(id, GameTime::never());
    }
    const GameTime now = run.state.now();
    const Stay stay = plan_stay(run, id, stage);
    Batch& batch = batch_of(run.state, id);
    if (has_begun(batch)) {
        batch.lands = now + batch.left;
    } else if (!stay.shut && (stay.limit > now || stay.ticks == 0)) {
        const Seconds own =
            stage.play_time ? stay.ticks * run.state.clock.scale / (1000 * play_ticks_per_second) : stay.ticks;
        const Seconds whole = stay.whole > 0 ? stay.whole : own;
        if (!open_batch(run, id, stage, stage.every > 0 ? stage.every : whole) && !stage.optional) {
            close_batch(run, id, stage, false);
            return Progress::failed;
        }
    }
    const Progress progress = begin_planned_stay(run, id, stage, stay);
    if (progress != Progress::running) {
        finish(run, id, stage);
    }
    return progress;
}

Progress check_work(Executor& run, PersonId id, const Stage& stage) {
    if (check_stay(run, id, stage) != Progress::running) {
        finish(run, id, stage);
        return Progress::finished;
    }
    const Batch& batch = batch_of(run.state, id);
    if (stage.every > 0 && batch.status != Batch::Status::none && batch.lands <= run.state.now()) {
        close_batch(run, id, stage, true);
        if (2 * (run.state.people[id].ends - run.state.now()) >= stage.every) {
            open_batch(run, id, stage, stage.every);
        }
    }
    return Progress::running;
}

void pause_work(Executor& run, PersonId id) {
    Batch& batch = batch_of(run.state, id);
    if (batch.status != Batch::Status::none) {
        batch.left = static_cast<std::uint32_t>(std::max<Seconds>(batch.lands - run.state.now(), 0));
    }
}

class Batches final : public Feature {
public:
    explicit Batches(Executor& run) : run_(run) {}

    GameTime attend(PersonId id) override {
        const Person& person = run_.state.people[id];
        const bool repeats =
            person.flags.has(PersonFlag::annexed) && batch_of(run_.state, id).status != Batch::Status::none &&
            effective_stage(run_.definitions, person) != nullptr && run_.stage_of(person.top).every > 0;
        return repeats ? batch_of(run_.state, id).lands : GameTime::never();
    }

    void activity_ending(PersonId id, Outcome /*outcome*/) override {
        if (const Person& person = run_.state.people[id]; person.flags.has(PersonFlag::annexed)) {
            close_batch(run_, id, run_.stage_of(person.top), false);
        }
    }

private:
    Executor& run_;
};

} // namespace

bool allow_transfer(Executor& run, const Request& request) {
    const PersonId id = request.person;
    const Transfer& transfer = request.transfer;
    const PersonId partner = transfer.from.person == id ? transfer.to.person : transfer.from.person;
    const Frame& top = run.state.people[id].top;
    const Stage* stage = top.activity ? &run.stage_of(top) : nullptr;
    const bool later_round = stage != nullptr && stage->verb == Verb::work && stage->every > 0 &&
                             batch_of(run.state, id).status == Batch::Status::open;
    if (stage == nullptr || (request.task == 0 && !later_round)) {
        const Deeds none;
        return Deal(run, none, id, request.place, partner).complete(transfer);
    }
    return Deal(run, stage->deeds, id, request.place, partner).begin(transfer, batch_of(run.state, id));
}

void add_work(Verbs& verbs) { verbs[Verb::work] = {begin_work, check_work, pause_work}; }

std::unique_ptr<Feature> make_batches(Executor& run) { return std::make_unique<Batches>(run); }

} // namespace populace
