// Registers the pursuit feature. The hooks here keep its rows sound as people and places go, and through saves. A row
// that is dropped does no harm, since whatever began the pursuit begins it again when the present leg ends.

#include "features/pursuit/module.hpp"

#include "generate/tables.hpp"
#include "save/audit.hpp"
#include "save/carry_over.hpp"

namespace populace::pursuit {
namespace {

void rebuild_indexes(const Content& content, State& state) {
    state.pursuits.reserve(content.stimuli.empty() ? 0 : generate::room_for_a_few(content, state));
}

void person_removed(Simulation& sim, PersonId id) {
    std::erase_if(sim.state.pursuits, [id](const Pursuit& each) { return each.person == id || each.aim.quarry == id; });
}

void place_removed(Simulation& sim, PlaceId place) {
    std::erase_if(sim.state.pursuits, [place](const Pursuit& each) { return each.aim.place == place; });
}

void audit(const save::Manifest& /*manifest*/, const State& state) {
    insist(save::is_by_person(state.pursuits, true), "order of rows");
    for (const Pursuit& each : state.pursuits) {
        insist(each.aim.area && each.seen_area && (each.aim.kind != Aim::Kind::lead || each.aim.place) &&
                   save::within(each.pace, 0.1F, 10.0F) && save::within(each.aim.pace, 0.1F, 10.0F),
               "pursuits");
    }
}

void carry_over(save::CarryOver& carry) {
    for (const Pursuit& was : carry.old.pursuits) {
        Pursuit own = was;
        own.person = carry.match.person(was.person);
        own.aim.quarry = carry.match.person(was.aim.quarry);
        own.aim.place = carry.match.place(was.aim.place);
        own.aim.area = carry.match.area(was.aim.area);
        own.seen_area = carry.match.area(was.seen_area);
        if (own.person && own.aim.area && own.seen_area && (own.aim.quarry || !was.aim.quarry) &&
            (own.aim.place || !was.aim.place)) {
            insert_row(carry.state.pursuits, own);
        }
    }
}

} // namespace

constexpr Module module{
    .size_people_tables = nullptr,
    .size_place_tables = nullptr,
    .rebuild_indexes = rebuild_indexes,
    .add_systems = add_systems,
    .person_added = nullptr,
    .person_removed = person_removed,
    .place_removed = place_removed,
    .map_changed = nullptr,
    .audit = audit,
    .carry_over = carry_over,
};

} // namespace populace::pursuit
