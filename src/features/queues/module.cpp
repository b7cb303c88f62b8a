// Registers the queues feature. The hooks here read the `queue` key, work out whether a world can have lines at all,
// and audit and carry over the lines of a save.

#include "features/queues/module.hpp"

#include "check/review.hpp"
#include "features/queues/queries.hpp"
#include "load/reading.hpp"
#include "save/audit.hpp"
#include "save/carry_over.hpp"

namespace populace::queues {
namespace {

bool read_place_keys(load::Reading& reading, toml::Fields& keys, Admission& admission, Fitting& fitting) {
    const toml::Field queue = keys["queue"];
    const bool is_table = queue.is(toml::Value::Type::table);
    admission.queue = is_table || queue.flag(admission.queue);
    reading.out.has_queues = reading.out.has_queues || admission.queue;
    if (!is_table) {
        return false;
    }
    toml::Fields own(queue);
    Settings& settings = fitting.queue;
    settings.patience = own["patience"].seconds(settings.patience, 1);
    settings.longest = static_cast<std::uint32_t>(own["longest"].whole(settings.longest, {1, 1000}));
    if (const toml::Field direction = own["direction"]) {
        settings.direction = static_cast<float>(direction.number(0, {-360, 360}));
    }
    own.finish();
    return true;
}

/// Returns true if some place that the stage may go to has only so many of the slots that it asks for.
bool meets_a_limit(const Map& map, const Target& target) {
    const auto is_limited = [](const Admission& admission) {
        return admission.slots != unlimited || (admission.visitors != unlimited && admission.visitors > 0);
    };
    return map.any_of(target, [&](const Target& each) {
        return each.slot != ordinary || (each.goal == Goal::kind && is_limited(map.kinds[each.kind].admission)) ||
               std::ranges::any_of(map.places_of(each),
                                   [&](PlaceId place) { return is_limited(map.admissions[place]); });
    });
}

/// A short use of a limited slot may lead to a line, even where the files ask for none.
void finish_reading(load::Reading& reading) {
    Content& out = reading.out;
    for (const Activity& activity : out.activities) {
        for (std::size_t i = 0; i < activity.stages.size() && !out.has_queues; ++i) {
            out.has_queues = activity.stages[i].goes() && short_use(activity, i + 1) &&
                             meets_a_limit(reading.map, activity.stages[i].target);
        }
    }
}

/// Warns of a queue at which nobody can ever have to wait, once for each kind.
void warn(const check::Review& review) {
    const Map& map = review.map;
    std::set<KindId> seen;
    for (const PlaceId id : map.places.ids()) {
        const Place& place = map.places[id];
        const Admission& admission = map.admissions[id];
        if (admission.queue && admission.slots == unlimited && admission.visitors == unlimited &&
            std::ranges::all_of(map.fitting_of(id).slots, [](const Slot& slot) { return slot.name == ordinary; }) &&
            (!place.kind || seen.insert(place.kind).second)) {
            review.report.warn(place.where, cat(in_quotes(place.name), R"( has a "queue" but room for all, )",
                                                R"(so nobody waits; give it "slots" or "visitors")"));
        }
    }
}

/// Sets room aside so that a step need not allocate. An older save may lack the table of seats that lines rely on.
void rebuild_indexes(const Content& content, State& state) {
    if (content.has_queues) {
        state.seating.seats.resize(state.people.size());
        reserve_for_play(state.queues.waiters, state.people.capacity());
        reserve_for_play(state.queues.stirred,
                         std::min(2 * state.people.capacity(), 2048 + (state.people.capacity() / 8)));
    }
}

void audit(const save::Manifest& /*manifest*/, const State& state) {
    insist(save::is_for_all_or_none(state.seating.seats, state), "sizes of tables");
    std::vector<PersonId> people;
    for (const Waiter& waiter : state.queues.waiters) {
        insist(waiter.person && waiter.place && is_slotless(state, waiter.person), "queues");
        const Person& person = state.people[people.emplace_back(waiter.person)];
        insist(person.top.place == waiter.place && person.top.flags.has(FrameFlag::returning) &&
                   !person.flags.has(PersonFlag::walking),
               "queues");
    }
    insist(save::are_distinct(people) && std::ranges::is_sorted(state.queues.waiters, {}, &Waiter::place) &&
               std::ranges::count(state.queues.stirred, PlaceId{}) == 0,
           "queues");
}

/// Checks that everyone who stands without the slot that they need is in line.
void audit_with_content(const Content& content, const nav::Navigator& navigator, const State& state) {
    insist(!navigator.map().has_named_slots() || state.seating.seats.size() == state.people.size(), "sizes of tables");
    std::size_t waiting = 0;
    for (const PersonId id : state.seating.seats.ids()) {
        insist(content.has_queues || !is_slotless(state, id), "queues");
        insist(state.people[id].top.activity || !is_slotless(state, id), "queues");
        waiting += awaits_slot(content, state, id) && !state.people[id].flags.has(PersonFlag::walking) ? 1U : 0U;
    }
    insist(waiting == state.queues.waiters.size(), "queues");
}

/// Puts those who still wait back in line, in the order that they had.
void carry_links(save::CarryOver& carry, Simulation& /*sim*/) {
    Queues& queues = carry.state.queues;
    for (const Waiter& was : carry.old.queues.waiters) {
        if (const PersonId id = carry.match.person(was.person); id && is_slotless(carry.state, id)) {
            const PlaceId place = carry.state.people[id].top.place;
            queues.waiters.insert(std::ranges::upper_bound(queues.waiters, place, {}, &Waiter::place),
                                  {place, id, was.since});
            queues.stir(place);
        }
    }
}

} // namespace

// A person leaves their line as they leave their stage, which every removal of a person or a place has them do.
constexpr Module module{
    .read_place_keys = read_place_keys,
    .finish_reading = finish_reading,
    .warn = warn,
    .size_people_tables = nullptr,
    .size_place_tables = nullptr,
    .rebuild_indexes = rebuild_indexes,
    .add_systems = add_systems,
    .person_added = nullptr,
    .person_removed = nullptr,
    .place_removed = nullptr,
    .map_changed = nullptr,
    .audit = audit,
    .audit_with_content = audit_with_content,
    .carry_over = nullptr,
    .carry_links = carry_links,
};

} // namespace populace::queues
