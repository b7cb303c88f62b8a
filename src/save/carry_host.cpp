#include "core/text.hpp"
#include "save/carry_over.hpp"

/// The part of `CarryOver` that keeps what the game is looking at, has put down, has been asked or has stored.
namespace populace {

void CarryOver::carry_observers() {
    Sight& sight = state_.sight;
    sight.used |= old_.sight.used;
    sight.observers = old_.sight.observers;
    sight.skip_ends_ns = old_.sight.skip_ends_ns;
    for (std::size_t i = 0; i < sight.observers.size(); ++i) {
        Observer& observer = sight.observers.at(i);
        if (observer.area && !match_.area(observer.area)) {
            report_.repair(cat("observer ", i, " has gone with its area"));
        }
        observer.area = match_.area(observer.area);
    }
    sight.count_observers();
    for (Obstacle obstacle : old_.sight.obstacles) {
        if (obstacle.area = match_.area(obstacle.area); obstacle.area) {
            sight.obstacles.push_back(obstacle);
        } else {
            report_.repair(cat("obstacle ", obstacle.key, " has gone with its area"));
        }
    }
    for (const AreaId was : old_.sight.unstreamed) {
        if (const AreaId area = match_.area(was)) {
            sight.unstreamed.insert(std::ranges::upper_bound(sight.unstreamed, area), area);
        }
    }
}

/// Each stands until its person is back in their stage.
void CarryOver::carry_bodies() {
    Sight& sight = state_.sight;
    sight.astir = old_.sight.astir;
    for (Body body : old_.sight.bodies) {
        const bool lent = body.status == Body::Status::lent;
        body.person = match_.people[body.person];
        body.area = match_.area(body.area);
        if (!body.person || body.status == Body::Status::vacant || (lent && !body.area)) {
            note("people in sight have gone, or have lost their body with their area", lent ? 1 : 0);
            continue;
        }
        body.course = Body::no_course;
        body.leader = {};
        body.posture = body.posture == Body::Posture::absent ? body.posture : Body::Posture::standing;
        const auto look = static_cast<std::size_t>(body.aside.look);
        const std::optional<std::size_t> row =
            look < manifest_.looks.size() ? position_of(manifest_.looks[look], definitions_.looks) : std::nullopt;
        body.aside.look = row ? static_cast<std::int16_t>(*row) : Aside{}.look;
        sight.bodies.push_back(body);
        state_.people[body.person].flags.set(PersonFlag::embodied, lent);
    }
    std::ranges::sort(sight.bodies, {}, &Body::person);
}

void CarryOver::carry_things() {
    Things& things = state_.things;
    things.last_id = old_.things.last_id;
    things.next_landing = old_.things.next_landing;
    things.next_expiry = old_.things.next_expiry;
    for (Thing thing : old_.things.rows) {
        const std::optional<std::size_t> item = match_.items[thing.item];
        thing.area = match_.area(thing.area);
        if (item && thing.area) {
            thing.item = static_cast<std::uint16_t>(*item);
            thing.thrower = match_.person(thing.thrower);
            things.rows.push_back(thing);
        } else if (item) {
            state_.goods.accounts[*item].set_aside -= thing.count;
            lose_goods(*item, thing.count);
        }
    }
    if (definitions_.items.empty()) {
        things.next_landing = PlayTime::never();
        things.next_expiry = GameTime::never();
    }
}

/// Nothing if someone or something that it is about has gone.
std::optional<Request> CarryOver::request_for(Request request) const {
    request.person = match_.people[request.person];
    request.place = match_.place(request.place);
    bool whole = static_cast<bool>(request.person);
    if (Transfer& transfer = request.transfer; request.kind == Request::Kind::transfer) {
        const std::optional<std::size_t> item = match_.items[transfer.item];
        transfer.item = static_cast<std::uint32_t>(item.value_or(0));
        transfer.from = holder_for(transfer.from);
        transfer.to = holder_for(transfer.to);
        whole = whole && item && transfer.from && transfer.to &&
                (transfer.kind != Transfer::Kind::sale || definitions_.money);
    }
    return whole ? std::optional(request) : std::nullopt;
}

/// One that a stage waits for goes with that stage.
void CarryOver::carry_requests() {
    state_.requests.last_id = old_.requests.last_id;
    state_.requests.owned = old_.requests.owned;
    for (const Request& was : old_.requests.rows) {
        const std::optional<Request> request = request_for(was);
        if (!request) {
            note("requests are withdrawn, as someone or something that they name has gone");
        } else if (was.task == 0) {
            insert_row(state_.requests.rows, *request);
        }
    }
}

void CarryOver::carry_keepsakes() {
    for (Keepsake keepsake : old_.keepsakes) {
        auto& [person, place, slot] = keepsake.key;
        const PersonId who = old_.person_serials.row_of(person - std::uint64_t{1}, old_.people.size());
        const PlaceId where = old_.place_serials.row_of(place - std::uint64_t{1}, manifest_.places.size());
        const std::optional<std::size_t> position = where && slot > 0 ? match_.slot(where, slot - 1) : std::nullopt;
        if ((person > 0 && !match_.person(who)) || (place > 0 && !match_.place(where)) || (slot > 0 && !position)) {
            note("game's values have gone with their person, place or slot");
            continue;
        }
        if (position && manifest_.slot_names.empty()) {
            note("game's values are matched to slots by their order, as a save of format 1 does not name slots");
        }
        slot = position ? static_cast<std::uint32_t>(*position + 1) : 0;
        state_.keepsakes.push_back(keepsake);
    }
    std::ranges::sort(state_.keepsakes, {}, &Keepsake::key);
}

} // namespace populace
