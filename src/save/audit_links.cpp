// The part of a save's audit that checks that the tables agree with each other: ids, the census, cold rows, stacks and
// requests. It needs only the manifest (the names and sizes that the state refers to), so it also serves a save of
// other content. `audit_values` must have passed, so that ids are safe as indices. A failed `insist` throws TextError.
// A frame is one activity on a person's stack, and its batch is its work in progress, such as goods being made.

#include "model/census.hpp"
#include "save/audit.hpp"

namespace populace::save {
namespace {

bool has_any(auto flags, auto... each) { return flags.has_any(decltype(flags)::of(each...)); }

/// Checks the numbers by which the game knows the `count` rows of a table. `Serials::rows` must list, in order of
/// number, exactly the rows whose number is not their index, and no number may be used twice.
template <class Key> void audit_serials(const Serials<Key>& serials, std::size_t count) {
    insist((serials.numbers.empty() || serials.numbers.size() == count) && serials.next < max_serial, "ids");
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

/// Checks the record of who has been added, has died or has been removed against each person's flags. The founders are
/// the people of the files, who have the first rows.
void audit_census(const Manifest& manifest, const State& state) {
    const Census& census = state.census;
    std::size_t founders = 0;
    for (const Manifest::SavedArchetype& archetype : manifest.archetypes) {
        founders += archetype.count;
    }
    insist(founders + state.edits.added_rows == state.people.size() &&
               census.absent == count_flagged(state, PersonFlag::dead) &&
               (census.issued.empty() || census.issued.size() == manifest.archetypes.size()),
           "people");
    std::vector<PersonId> vacant;

    for (const PersonId id : state.people.ids()) {
        const auto flags = state.people[id].flags;
        const bool added = id.index >= founders;
        const bool gone = flags.has(PersonFlag::gone);
        const bool dead = flags.has(PersonFlag::dead);
        const Individual* own = added || dead ? row_of(census.individuals, id) : nullptr;
        insist((dead || !gone) && (added || !flags.has(PersonFlag::extra)) && (!added || gone == (own == nullptr)) &&
                   (!dead || gone || (own != nullptr && (own->away != 0 || own->cause < census.causes.size()))),
               "people");
        if (added && gone) {
            vacant.push_back(id);
        }
    }
    std::vector<PersonId> listed = census.vacant;
    std::ranges::sort(listed);
    insist(listed == vacant, "people");
}

/// Checks the cold rows, which are lent to people for data that few need at once, such as paused frames. Each but the
/// blank one must be either spare or one person's, and the blank and spare ones must be empty.
void audit_cold_rows(const State& state) {
    const ColdRows& cold_rows = state.cold_rows;
    const std::size_t count = cold_rows.free_positions.size();
    insist(count > 0 && count <= state.people.size() + 1 && cold_rows.rows.size() == state.people.size() &&
               cold_rows.backoffs.size() == count,
           "sizes of tables");
    std::vector<std::uint32_t> rows(cold_rows.spare.begin(), cold_rows.spare.end());
    rows.push_back(ColdRows::blank.index);
    for (const std::uint32_t row : rows) {
        const auto is_blank = [](const deeds::Batch& batch) { return batch.status == deeds::Batch::Status::none; };
        insist(row < count && std::ranges::all_of(saved_row(cold_rows.batches, row, count), is_blank) &&
                   !cold_rows.free_positions[ColdRowId(row)].nav_point.has_lane(),
               "activities");
    }
    for (const PersonId id : state.people.ids()) {
        if (state.people[id].flags.has(PersonFlag::has_cold_row)) {
            insist(rows.emplace_back(cold_rows.rows[id]) < count, "activities");
        }
    }
    insist(rows.size() == count && are_distinct(rows), "activities");
}

/// Checks a frame that has an activity. Its option must be the archetype's for that activity, except that a frame from
/// an order or from someone else's scene has no option. Unless it is `on_top`, it must be one that can be paused.
void audit_present_frame(const Manifest::SavedArchetype& archetype, const Frame& frame, bool on_top) {
    insist(frame.activity &&
               (has_any(frame.flags, FrameFlag::guest, FrameFlag::ordered)
                    ? frame.option == Option::none
                    : frame.option < archetype.options.size() && archetype.options[frame.option] == frame.activity),
           "activities");
    insist(on_top || !frame.flags.has_any(never_paused), "activities");
}

/// Checks that the person's depth, frames, batches and flags agree, including frames that an order has suspended.
void audit_stack(const Manifest& manifest, const State& state, PersonId id) {
    using enum PersonFlag;
    const Person& person = state.people[id];
    const std::span<const deeds::Batch> batches = saved_cold_row(state, state.cold_rows.batches, id);
    insist(person.depth <= saved_cold_row(state, state.cold_rows.paused, id).size() &&
               (person.depth == 0 || person.flags.has(has_cold_row)) &&
               (batches.empty() || person.depth < batches.size()),
           "activities");
    for (std::size_t depth = person.depth + (person.top.activity ? 1U : 0U); depth < batches.size(); ++depth) {
        insist(batches[depth].status == deeds::Batch::Status::none, "activities");
    }
    const Manifest::SavedArchetype& archetype = manifest.archetypes[person.archetype.index];
    if (person.top.activity) {
        insist(person.flags.has(in_stage), "activities");
        std::size_t depth = 0;
        each_frame(state, id, [&](const Frame& frame, const deeds::Batch& /*batch*/) {
            audit_present_frame(archetype, frame, depth++ == person.depth);
        });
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
    for (const SuspendedFrame& each :
         person.flags.has(ordered) ? rows_of(state.orders.suspended, id) : std::span<const SuspendedFrame>{}) {
        audit_present_frame(archetype, each.frame, false);
    }
}

/// Returns true if the request's person is in a state in which the game could have been asked that.
bool fits_its_person(const State& state, const Request& request) {
    const Person& person = state.people[request.person];
    const bodies::Body* body = bodies::find_body(state.sight.bodies, request.person);
    const bool walking = person.flags.has(PersonFlag::walking);
    switch (request.kind) {
    case Request::Kind::choice: return !person.top.activity && !walking;
    case Request::Kind::offer:
    case Request::Kind::stage: return person.top.activity && !walking;
    case Request::Kind::walk: return walking && person.flags.has(PersonFlag::embodied);
    case Request::Kind::transfer: return request.task == 0 || (person.top.activity && !walking);
    case Request::Kind::death: return is_alive(state, request.person);
    case Request::Kind::body: return body != nullptr && body->status == bodies::Body::Status::offered;
    }
    return false;
}

/// Checks the open requests to the game. A person waits on at most one, and has at most one offer of a body.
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

/// Checks the sizes of a snapshot's tables. For a save of the same content the reader does that, but a snapshot is read
/// without content to compare with.
void audit_sizes(const Snapshot& snapshot) {
    const auto& [state, manifest, derived] = snapshot;
    const std::size_t people = state.people.size();
    insist(state.trips.size() == people && is_for_all_or_none(state.seating.seats, state) &&
               derived.needs.size() == people * manifest.needs.size() &&
               state.tallies.size() <= manifest.activities.size() && manifest.ground.size() == manifest.places.size(),
           "sizes of tables");
    for (const Manifest::SavedArchetype& archetype : manifest.archetypes) {
        insist(archetype.counted.size() * people <= state.counts.values.size(), "sizes of tables");
    }
    const auto all_under = [](const auto& rows, std::size_t count, auto row) {
        return std::ranges::all_of(
            rows, [count](std::uint32_t each) { return each < count; }, row);
    };
    insist(all_under(manifest.personal_rules, manifest.rules.size(), std::identity{}) &&
               all_under(manifest.watched, manifest.rules.size(), &Site::row) &&
               all_under(manifest.post_instances, manifest.posts.size(), &Site::row),
           "lists of rules and posts");
}

} // namespace

void audit_links(Modules modules, const Manifest& manifest, const State& state) {
    insist(is_by_person(state.orders.suspended, false) && is_by_person(state.requests.rows, false) &&
               is_by_person(state.census.individuals, true) && is_by_person(state.move_targets, true),
           "order of rows");
    audit_serials(state.person_serials, state.people.size());
    audit_serials(state.place_serials, manifest.places.size());
    audit_census(manifest, state);
    audit_cold_rows(state);
    for (const PersonId id : state.people.ids()) {
        audit_stack(manifest, state, id);
    }
    audit_requests(state);
    call_modules(modules, &Module::audit, manifest, state);
}

void audit_snapshot(Modules modules, const Snapshot& snapshot) {
    audit_sizes(snapshot);
    audit_values(snapshot.manifest, snapshot.state, snapshot.derived);
    audit_links(modules, snapshot.manifest, snapshot.state);
}

} // namespace populace::save
