#include "core/text.hpp"
#include "generate/population.hpp"
#include "save/carry_over.hpp"

/// The part of `CarryOver` that keeps what the game has added, is looking at or has been asked.
namespace populace {

void CarryOver::carry_census() {
    const auto cohort_for = [this](CohortId was) {
        return CohortId(match_.cohorts[was.index].value_or(CohortId::none));
    };
    const std::size_t founders = match_.people.size();
    match_.people.resize(old_.people.size());
    Census& census = state_.census;
    census.causes = std::move(old_.census.causes);
    std::vector<std::uint32_t> issued(definitions_.cohorts.size());
    for (std::size_t was = 0; was < old_.census.issued.size(); ++was) {
        if (const CohortId cohort = cohort_for(CohortId(was))) {
            issued[cohort.index] = old_.census.issued[was];
        }
    }
    Array<Individual> individuals;
    std::size_t lost = 0;
    for (Individual own : old_.census.individuals) {
        const PersonId was = own.person;
        if (old_.people[was].flags.has(PersonFlag::extra)) {
            continue;
        }
        own.origin = cohort_for(own.origin);
        if (was.index >= founders && own.origin) {
            match_.people[was] = generate_newcomer(definitions_, space_, state_, {own.origin});
            if (const Cohort& cohort = definitions_.cohorts[own.origin]; own.number <= cohort.count) {
                const std::uint32_t number = issued[own.origin.index] =
                    std::max(issued[own.origin.index], cohort.count) + 1;
                report_.repair(cat(cohort.name, "#", std::exchange(own.number, number),
                                   ", whom the game added, is now ", cohort.name, "#", number));
            }
        }
        own.person = match_.people[was];
        lost += was.index >= founders && !own.person ? 1U : 0U;
        if (own.person) {
            const CohortId cohort = cohort_for(old_.people[was].cohort);
            state_.people[own.person].cohort = cohort ? cohort : own.origin;
            individuals.push_back(std::move(own));
        }
    }
    std::ranges::sort(individuals, {}, &Individual::person);
    census.individuals = std::move(individuals);
    census.issued = std::move(issued);
    if (lost > 0) {
        report_.repair(cat(lost, " of the people whom the game added have gone with their entry"));
    }
}

/// Offers and refusals are forgotten.
void CarryOver::carry_sight() {
    const auto area_for = [this](AreaId was) {
        return AreaId(was ? match_.areas[was.index].value_or(AreaId::none) : AreaId::none);
    };
    Sight& sight = state_.sight;
    sight.used |= old_.sight.used;
    sight.observers = old_.sight.observers;
    for (Observer& observer : sight.observers) {
        observer.area = area_for(observer.area);
    }
    sight.count_observers();
    for (Obstacle obstacle : old_.sight.obstacles) {
        if (obstacle.area = area_for(obstacle.area); obstacle.area) {
            sight.obstacles.push_back(obstacle);
        }
    }
    sight.astir = old_.sight.astir;
    for (const AreaId was : old_.sight.unstreamed) {
        if (const AreaId area = area_for(was)) {
            sight.unstreamed.insert(std::ranges::upper_bound(sight.unstreamed, area), area);
        }
    }
    for (Body body : old_.sight.bodies) {
        body.person = match_.people[body.person];
        body.area = area_for(body.area);
        body.course = Body::no_course;
        body.leader = {};
        body.aside = {};
        body.posture = body.posture == Body::Posture::absent ? body.posture : Body::Posture::standing;
        if (body.status == Body::Status::lent && body.person && body.area) {
            insert_row(sight.bodies, body);
            state_.people[body.person].flags.set(PersonFlag::embodied);
        }
    }
}

/// What is in the air is on the ground at once.
void CarryOver::carry_things() {
    Things& things = state_.things;
    things.last_id = old_.things.last_id;
    for (Thing thing : old_.things.rows) {
        const std::optional<std::size_t> item = match_.items[thing.item];
        const std::optional<std::size_t> area = match_.areas[thing.area.index];
        if (item && area) {
            thing.item = static_cast<std::uint16_t>(*item);
            thing.area = AreaId(*area);
            thing.thrower = {};
            thing.lands = PlayTime::never();
            things.next_expiry = std::min(things.next_expiry, thing.expires);
            things.rows.push_back(thing);
        } else if (item) {
            state_.goods.accounts[*item].set_aside -= thing.count;
            state_.goods.accounts[*item].lost += thing.count;
        }
    }
}

/// A stage or a walk that goes on asks again.
void CarryOver::carry_requests() {
    state_.requests.last_id = old_.requests.last_id;
    state_.requests.owned = old_.requests.owned;
    for (Request request : old_.requests.rows) {
        request.person = match_.people[request.person];
        bool whole = request.task == 0 && request.kind != Request::Kind::body && request.person;
        request.place = match_.place(request.place);
        if (Transfer& transfer = request.transfer; request.kind == Request::Kind::transfer) {
            const std::optional<std::size_t> item = match_.items[transfer.item];
            transfer.item = static_cast<std::uint32_t>(item.value_or(0));
            transfer.from = holder_for(transfer.from);
            transfer.to = holder_for(transfer.to);
            whole = whole && item && transfer.from && transfer.to &&
                    (transfer.kind != Transfer::Kind::sale || definitions_.money);
        }
        if (whole) {
            insert_row(state_.requests.rows, request);
        }
    }
}

} // namespace populace
