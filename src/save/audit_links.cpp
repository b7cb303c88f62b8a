#include "save/audit.hpp"
#include "state/census.hpp"

namespace populace {
namespace {

/// Far more than any game gives out, and far from wrapping round.
constexpr std::uint32_t most_numbers = 4'000'000'000;

bool has_any(auto flags, auto... each) { return flags.has_any(decltype(flags)::of(each...)); }

bool ascends(const auto& rows, auto key) {
    return std::ranges::adjacent_find(rows, std::greater_equal{}, key) == rows.end();
}

/// Whether each row has a person, and they come in order.
template <class Rows> bool is_by_person(const Rows& rows, bool once) {
    constexpr auto person = &Rows::value_type::person;
    return rows.empty() ||
           (rows.back().person && (once ? ascends(rows, person) : std::ranges::is_sorted(rows, {}, person)));
}

void audit_order_of_rows(const State& state) {
    insist(is_by_person(state.orders.rows, false) && is_by_person(state.orders.shelved, false) &&
               is_by_person(state.requests.rows, false) && is_by_person(state.census.individuals, true) &&
               is_by_person(state.sight.bodies, true) && is_by_person(state.extras.rows, true) &&
               is_by_person(state.stimuli.more_weariness, false) && is_by_person(state.aims, true) &&
               is_by_person(state.stimuli.notices, true) && ascends(state.things.rows, &Thing::id) &&
               ascends(state.keepsakes, &Keepsake::key) && ascends(state.sight.obstacles, &Obstacle::key) &&
               ascends(state.sight.unstreamed, std::identity{}),
           "order of rows");
}

template <class Key> void audit_serials(const Serials<Key>& serials, std::size_t count) {
    insist((serials.numbers.empty() || serials.numbers.size() == count) && serials.next < most_numbers, "ids");
    std::size_t moved = 0;
    for (const Key row : serials.numbers.ids()) {
        insist(serials.numbers[row] < serials.next, "ids");
        moved += serials.numbers[row] != row.index ? 1U : 0U;
    }
    insist(moved == serials.rows.size(), "ids");
    for (const Key row : serials.rows) {
        insist(row && (serials.numbers[row] >= count ||
                       serials.numbers[Key(serials.numbers[row])] != serials.numbers[row]),
               "ids");
    }
    insist(ascends(serials.rows, [&serials](Key row) { return serials.numbers[row]; }), "ids");
}

void audit_census(const Manifest& manifest, const State& state) {
    const Census& census = state.census;
    std::size_t founders = 0;
    for (const Manifest::SavedCohort& cohort : manifest.cohorts) {
        founders += cohort.count;
    }
    insist(founders + state.edits.added_rows == state.people.size() &&
               census.absent == count_flagged(state, PersonFlag::dead) &&
               (census.issued.empty() || census.issued.size() == manifest.cohorts.size()),
           "people");
    std::vector<PersonId> vacant;
    std::size_t extras = 0;
    for (const PersonId id : state.people.ids()) {
        const auto flags = state.people[id].flags;
        const bool added = id.index >= founders;
        const bool gone = flags.has(PersonFlag::gone);
        const bool dead = flags.has(PersonFlag::dead);
        const Individual* own = added || dead ? row_of(census.individuals, id) : nullptr;
        insist((dead || !gone) && (added || !flags.has(PersonFlag::extra)) && (!added || gone == (own == nullptr)) &&
                   (!dead || gone || (own != nullptr && own->cause < census.causes.size())),
               "people");
        if (added && gone) {
            vacant.push_back(id);
        } else if (flags.has(PersonFlag::extra)) {
            insist(extras < state.extras.rows.size() && state.extras.rows[extras].person == id, "extras");
            ++extras;
        }
    }
    std::vector<PersonId> listed = census.vacant;
    std::ranges::sort(listed);
    insist(listed == vacant, "people");
    insist(extras == state.extras.rows.size(), "extras");
}

/// Each row but the blank one is spare, or is one person's.
void audit_annexes(const State& state) {
    const Annexes& annexes = state.annexes;
    const std::size_t count = annexes.strays.size();
    insist(count > 0 && count <= state.people.size() + 1 && annexes.rows.size() == state.people.size() &&
               annexes.backoffs.size() == count,
           "sizes of tables");
    std::vector<std::uint32_t> rows(annexes.spare.begin(), annexes.spare.end());
    rows.push_back(Annexes::blank.index);
    for (const std::uint32_t row : rows) {
        const auto is_blank = [](const Batch& batch) { return batch.status == Batch::Status::none; };
        insist(row < count && std::ranges::all_of(saved_row(annexes.batches, row, count), is_blank) &&
                   !annexes.strays[AnnexId(row)].spot.edge,
               "activities");
    }
    for (const PersonId id : state.people.ids()) {
        if (state.people[id].flags.has(PersonFlag::annexed)) {
            insist(rows.emplace_back(annexes.rows[id]) < count, "activities");
        }
    }
    insist(rows.size() == count && are_distinct(rows), "activities");
}

/// Each row is in one list: that of a batch, or that of the spare rows.
void audit_hauls(const Manifest& manifest, const State& state) {
    const Array<Haul>& hauls = state.goods.hauls;
    std::vector<bool> listed(hauls.size());
    const auto follow = [&](std::uint32_t row, bool spare) {
        for (; row != Haul::none; row = hauls[row].next) {
            insist(row < hauls.size() && !listed[row], "goods");
            listed[row] = true;
            const Haul& haul = hauls[row];
            insist(spare ? haul.count == 0 : haul.count == 0 || (haul.count > 0 && haul.item < manifest.items.size()),
                   "goods");
        }
    };
    follow(state.goods.spare_haul, true);
    for (const Batch& batch : state.annexes.batches.values) {
        insist(batch.haul == Haul::none || batch.status != Batch::Status::none, "goods");
        follow(batch.haul, false);
    }
    for (const Shelved& each : state.orders.shelved) {
        follow(each.batch.haul, false);
    }
    insist(std::ranges::count(listed, false) == 0, "goods");
}

/// The frames of one person, on their stack and on the shelf.
class Frames {
public:
    explicit Frames(const Manifest::SavedCohort& cohort) : options_(cohort.options) {}

    void add(const Frame& frame, bool on_top) {
        using enum FrameFlag;
        const bool is_own = !has_any(frame.flags, guest, ordered);
        insist(frame.activity && (is_own ? frame.option < options_.size() && options_[frame.option] == frame.activity
                                         : frame.option == Option::none),
               "activities");
        insist(on_top || !has_any(frame.flags, guest, drawn, reacting, sought), "activities");
        insist(frame.flags.has(called) || !frame.flags.has(posted), "calls");
        called_ += int{frame.flags.has(called)};
        posted_ += int{frame.flags.has(posted)};
    }

    void match(const Calls& calls) const {
        const auto is_theirs = [this](const Call& call) {
            return call.kind == CallKind::none || call.option < options_.size();
        };
        insist(called_ == int{calls.active.kind != CallKind::none} &&
                   posted_ == int{calls.active.kind == CallKind::post} && calls.forced.kind <= CallKind::forced &&
                   is_theirs(calls.active) && is_theirs(calls.forced),
               "calls");
    }

private:
    std::span<const ActivityId> options_;
    int called_ = 0;
    int posted_ = 0;
};

void audit_stack(const Manifest& manifest, const State& state, PersonId id) {
    using enum PersonFlag;
    const Person& person = state.people[id];
    const std::span<const Batch> batches = saved_annex(state, state.annexes.batches, id);
    insist(person.depth <= saved_annex(state, state.annexes.paused, id).size() &&
               (person.depth == 0 || person.flags.has(annexed)) && (batches.empty() || person.depth < batches.size()),
           "activities");
    for (std::size_t depth = person.depth + (person.top.activity ? 1U : 0U); depth < batches.size(); ++depth) {
        insist(batches[depth].status == Batch::Status::none, "activities");
    }
    Frames frames(manifest.cohorts[person.cohort.index]);
    if (person.top.activity) {
        insist(person.flags.has(in_stage), "activities");
        std::size_t depth = 0;
        each_frame(state, id,
                   [&](const Frame& frame, const Batch& /*batch*/) { frames.add(frame, depth++ == person.depth); });
    } else {
        FrameFlags flags = person.top.flags;
        flags.clear(FrameFlag::took_time);
        insist(person.depth == 0 && flags.bits == 0 && person.top.stage == 0 && person.top.option == Option::none &&
                   !person.top.place && !has_any(person.flags, listed, in_scene, cast) &&
                   (!person.flags.has(walking) || person.ends == GameTime::never()),
               "activities");
    }
    insist(person.flags.has(in_stage) ? !person.flags.has(dead) : !has_any(person.flags, walking, asking),
           "activities");
    for (const Shelved& each :
         person.flags.has(ordered) ? rows_of(state.orders.shelved, id) : std::span<const Shelved>{}) {
        frames.add(each.frame, false);
    }
    frames.match(state.calls.empty() ? Calls{} : state.calls[id]);
}

/// Each holder of a post has a call to it, and the other way about.
void audit_posts(const State& state) {
    std::vector<PersonId> holders;
    for (std::size_t row = 0; row < state.posts.stations.size(); ++row) {
        for (const PersonId id : state.posts.stations[row].holders) {
            if (id) {
                insist(!state.calls.empty() && state.calls[id].active.kind == CallKind::post &&
                           state.calls[id].active.source == row,
                       "posts");
                holders.push_back(id);
            }
        }
    }
    const auto posted = [](const Calls& calls) { return calls.active.kind == CallKind::post; };
    insist(std::ssize(holders) == std::ranges::count_if(state.calls, posted) && are_distinct(holders), "posts");
}

void audit_orders(const State& state) {
    const Orders& orders = state.orders;
    std::vector<std::uint32_t> ids;
    for (const Order& order : orders.rows) {
        insist(is_alive(state, order.person) &&
                   (order.in_charge == 0 || (state.people[order.person].flags.has(PersonFlag::ordered) &&
                                             orders.in_charge_of(order.person) == &order)),
               "orders");
        ids.push_back(order.id);
    }
    insist(are_distinct(ids) && orders.last_id < most_numbers &&
               (orders.last_id > 0 || count_flagged(state, PersonFlag::ordered) == 0),
           "orders");
    std::map<std::pair<PersonId, std::uint32_t>, std::size_t> depths;
    for (const Shelved& each : orders.shelved) {
        const Order* in_charge = orders.in_charge_of(each.person);
        insist(state.people[each.person].flags.has(PersonFlag::ordered) && is_alive(state, each.person) &&
                   each.owner <= orders.last_id && (in_charge == nullptr || in_charge->id != each.owner) &&
                   depths[{each.person, each.owner}]++ <= saved_annex(state, state.annexes.paused, each.person).size(),
               "orders");
    }
}

bool fits_its_person(const State& state, const Request& request) {
    const Person& person = state.people[request.person];
    const Body* body = row_of(state.sight.bodies, request.person);
    const bool walking = person.flags.has(PersonFlag::walking);
    switch (request.kind) {
    case Request::Kind::choice: return !person.top.activity && !walking;
    case Request::Kind::stage: return person.top.activity && !walking;
    case Request::Kind::walk: return walking && person.flags.has(PersonFlag::embodied);
    case Request::Kind::transfer: return request.task == 0 || (person.top.activity && !walking);
    case Request::Kind::death: return is_alive(state, request.person);
    case Request::Kind::body: return body != nullptr && body->status == Body::Status::offered;
    }
    return false;
}

void audit_requests(const State& state) {
    std::vector<PersonId> waiting;
    std::vector<PersonId> offered;
    for (const Request& request : state.requests.rows) {
        const auto flags = state.people[request.person].flags;
        insist(fits_its_person(state, request) && !flags.has(PersonFlag::gone) &&
                   (request.task == 0 || flags.has(PersonFlag::asking)),
               "requests");
        if (request.task != 0 || request.kind == Request::Kind::body) {
            (request.task != 0 ? waiting : offered).push_back(request.person);
        }
    }
    insist(are_distinct(waiting) && are_distinct(offered), "requests");
}

void audit_sight(const State& state) {
    const Sight& sight = state.sight;
    std::vector<std::uint32_t> courses(sight.spare_courses.begin(), sight.spare_courses.end());
    std::size_t lent = 0;
    for (const Body& body : sight.bodies) {
        const auto flags = state.people[body.person].flags;
        insist(flags.has(PersonFlag::embodied) == (body.status == Body::Status::lent) &&
                   (!flags.has(PersonFlag::gone) || body.status == Body::Status::vacant),
               "bodies");
        lent += flags.has(PersonFlag::embodied) ? 1U : 0U;
        if (body.course != Body::no_course) {
            courses.push_back(body.course);
        }
    }
    insist(lent == count_flagged(state, PersonFlag::embodied) && (sight.used != 0 || sight.bodies.empty()) &&
               (courses.empty() || std::ranges::max(courses) < sight.courses.size()) && are_distinct(courses),
           "bodies");
    insist(sight.observers_used <= limits::observers &&
               std::ranges::none_of(std::span(sight.observers).subspan(sight.observers_used),
                                    [](const Observer& observer) { return static_cast<bool>(observer.area); }),
           "observers");
    insist(sight.obstacles.size() <= limits::obstacles, "obstacles");
}

void audit_vars(const Manifest& manifest, const State& state) {
    for (const Manifest::SavedVar& var : manifest.vars) {
        const std::array<std::span<const double>, 3> tables{state.vars.world, state.vars.own.people.values,
                                                            state.vars.own.places.values};
        const std::span<const double> table = tables.at(static_cast<std::size_t>(var.owner));
        const std::size_t rows = std::array{std::size_t{1}, state.people.size(), manifest.places.size()}.at(
            static_cast<std::size_t>(var.owner));
        insist(rows == 0 || var.column < table.size() / rows, "variables");
        for (std::size_t row = 0; var.type == Type::word && row < rows; ++row) {
            const double value = table[(row * (table.size() / rows)) + var.column];
            insist(value >= 0 && value < static_cast<double>(var.words.size()), "variables");
        }
    }
}

/// The reader holds a state to the sizes of its content, but has no content for a snapshot.
void audit_sizes(const Snapshot& snapshot) {
    const auto& [state, manifest, reckoning] = snapshot;
    const Society& society = state.society;
    const std::size_t people = state.people.size();
    const std::size_t items = manifest.items.size();
    const auto for_all_or_none = [people](const auto& table) { return table.empty() || table.size() == people; };
    insist(state.trips.size() == people && for_all_or_none(state.calls) && for_all_or_none(society.lives) &&
               for_all_or_none(society.fogs) && for_all_or_none(state.seating.seats) &&
               for_all_or_none(state.scenes.company) && reckoning.needs.size() == people * manifest.needs.size() &&
               state.goods.accounts.size() == items && state.goods.held.people.values.size() == people * items &&
               state.goods.held.places.values.size() == manifest.places.size() * items &&
               society.stocks.values.size() == society.recollections.values.size() * items &&
               state.rules.people.values.size() == people * manifest.personal_rules.size() &&
               state.rules.others.size() == manifest.watched.size() &&
               state.posts.stations.size() == manifest.stations.size() &&
               state.tallies.size() <= manifest.activities.size() && manifest.ground.size() == manifest.places.size(),
           "sizes of tables");
    for (const Manifest::SavedCohort& cohort : manifest.cohorts) {
        insist(cohort.counted.size() * people <= state.counts.values.size(), "sizes of tables");
    }
    const auto all_under = [](const auto& rows, std::size_t count, auto row) {
        return std::ranges::all_of(
            rows, [count](std::uint32_t each) { return each < count; }, row);
    };
    insist(all_under(manifest.personal_rules, manifest.rules.size(), std::identity{}) &&
               all_under(manifest.watched, manifest.rules.size(), &Site::row) &&
               all_under(manifest.stations, manifest.posts.size(), &Site::row),
           "lists of rules and posts");
}

} // namespace

void audit_links(const Manifest& manifest, const State& state) {
    audit_order_of_rows(state);
    audit_serials(state.person_serials, state.people.size());
    audit_serials(state.place_serials, manifest.places.size());
    audit_census(manifest, state);
    audit_annexes(state);
    for (const PersonId id : state.people.ids()) {
        audit_stack(manifest, state, id);
    }
    audit_hauls(manifest, state);
    insist(state.things.last_id < most_numbers, "things");
    audit_posts(state);
    audit_orders(state);
    audit_requests(state);
    audit_sight(state);
    audit_vars(manifest, state);
}

void audit_snapshot(const Snapshot& snapshot) {
    audit_sizes(snapshot);
    audit_values(snapshot.manifest, snapshot.state, snapshot.reckoning);
    audit_links(snapshot.manifest, snapshot.state);
}

} // namespace populace
