#include "save/carry_over.hpp"

#include "core/text.hpp"

namespace populace {
namespace {

template <class Key>
Serials<Key> renumber(const Serials<Key>& old, std::size_t old_count, std::size_t count, const auto& row_for) {
    Serials<Key> serials;
    serials.next = std::max(old.next, static_cast<std::uint32_t>(old_count));
    serials.numbers.assign(count, UINT32_MAX);
    for (std::size_t was = 0; was < old_count; ++was) {
        if (const Key row = row_for(Key(was))) {
            serials.numbers[row] = old.number_of(Key(was));
        }
    }
    for (const Key row : serials.numbers.ids()) {
        serials.numbers[row] = serials.numbers[row] == UINT32_MAX ? serials.next++ : serials.numbers[row];
        if (serials.numbers[row] != row.index) {
            serials.rows.push_back(row);
        }
    }
    std::ranges::sort(serials.rows, {}, [&serials](Key row) { return serials.numbers[row]; });
    return serials.rows.empty() && serials.next == count ? Serials<Key>{} : serials;
}

} // namespace

CarryOver::CarryOver(Snapshot saved, const Definitions& definitions, const Space& space, State& state, Report& report)
    : old_(std::move(saved.state)), manifest_(std::move(saved.manifest)), reckoning_(std::move(saved.reckoning)),
      match_(manifest_, definitions, report), definitions_(definitions), space_(space), state_(state), report_(report) {
    const auto lasts = [this](const Individual& each) {
        return match_.cohort(each.origin) || match_.cohort(old_.people[each.person].cohort);
    };
    const auto has_entry = [](const std::optional<std::size_t>& row) { return row.has_value(); };
    const bool has_changed = !old_.census.changed.empty() && std::ranges::any_of(match_.cohorts, has_entry);
    if (!old_.people.empty() && std::ranges::count(match_.people, PersonId{}) == std::ssize(match_.people) &&
        std::ranges::none_of(old_.census.individuals, lasts) && !has_changed) {
        throw TextError{
            "nobody in this save is in this world; name the world that it is of, or give its people \"renamed_from\""};
    }
}

void CarryOver::note(std::string_view repair, std::size_t count) {
    if (const auto known = notes_.find(repair); known != notes_.end()) {
        known->second += count;
    } else if (count > 0) {
        notes_.emplace(repair, count);
    }
}

void CarryOver::clock() {
    state_.clock = old_.clock;
    if (manifest_.scale != definitions_.scale) {
        state_.clock.set_scale(definitions_.scale);
    }
    state_.begun = old_.begun;
    const Environment& was = old_.environment;
    if (const std::optional<std::size_t> weather = match_.weathers[was.weather]) {
        state_.environment.weather = static_cast<std::uint32_t>(*weather);
        state_.environment.weather_ends = was.weather_ends;
    }
    if (was.weather_set < match_.weathers.size()) {
        state_.environment.weather_set =
            static_cast<std::uint32_t>(match_.weathers[was.weather_set].value_or(UINT32_MAX));
    }
}

void CarryOver::belongings() {
    carry_census();
    state_.person_serials = renumber(old_.person_serials, old_.people.size(), state_.people.size(),
                                     [this](PersonId was) { return match_.people[was]; });
    state_.place_serials = renumber(old_.place_serials, manifest_.places.size(), definitions_.map.places.size(),
                                    [this](PlaceId was) { return match_.place(was); });
    for (std::size_t item = 0; item < match_.items.size(); ++item) {
        if (match_.items[item]) {
            state_.goods.accounts[*match_.items[item]] = old_.goods.accounts[item];
        }
    }
    carry_hauls();
    carry_vars(Owner::world, old_.vars.world, state_.vars.world);
    for (const PersonId was : old_.people.ids()) {
        carry_holder({was}, {match_.people[was]});
        if (match_.people[was]) {
            carry_person(was, match_.people[was]);
        }
    }
    for (std::size_t was = 0; was < manifest_.places.size(); ++was) {
        const PlaceId place = match_.place(PlaceId(was));
        carry_holder({{}, PlaceId(was)}, {{}, place});
        if (place && definitions_.map.places[place].position != manifest_.ground[was].point) {
            note("places have moved, and whoever was in them has too");
        }
    }
    carry_rules();
    carry_orders();
    carry_shifts();
    carry_observers();
    carry_bodies();
    carry_extras();
    carry_things();
    carry_stimuli();
    carry_society();
    carry_requests();
    carry_keepsakes();
}

void CarryOver::carry_vars(Owner owner, std::span<const double> was, std::span<double> now) {
    for (std::size_t i = 0; i < manifest_.vars.size(); ++i) {
        const Manifest::SavedVar& saved = manifest_.vars[i];
        if (saved.owner != owner || !match_.vars[i]) {
            continue;
        }
        const Var& var = definitions_.vars[*match_.vars[i]];
        const double value = was[saved.column];
        const std::string* word = var.words ? &saved.words[static_cast<std::size_t>(value)] : nullptr;
        if (const auto position = word != nullptr ? position_of(*word, *var.words) : std::nullopt;
            position || word == nullptr) {
            now[var.column] = position ? static_cast<double>(*position) : value;
        } else {
            report_.repair(cat("the variable ", in_quotes(var.name), " can no longer be ", in_quotes(*word),
                               ", and starts afresh where it was"));
        }
    }
}

/// `item` is of the present content.
void CarryOver::lose_goods(std::size_t item, Count count) {
    if (count > 0) {
        state_.goods.accounts[item].lost += count;
        note(cat("goods of kind ", in_quotes(definitions_.items[item].name), " are lost, as their holder has gone"),
             static_cast<std::size_t>(count));
    }
}

void CarryOver::carry_holder(Holder was, Holder holder) {
    const std::span<const Count> counts = row(old_.goods.held, was);
    if (holder.person ? old_.people[was.person].flags.has(PersonFlag::gone)
                      : holder.place && definitions_.map.admissions[holder.place].gone) {
        // One that the game has removed gets no stock of a new item.
        std::ranges::fill(state_.goods.held[holder], 0);
    }
    for (std::size_t item = 0; item < counts.size(); ++item) {
        if (const std::optional<std::size_t> now = match_.items[item]; now && holder) {
            state_.goods.held[holder][*now] = counts[item];
        } else if (now) {
            lose_goods(*now, counts[item]);
        }
    }
    if (holder) {
        carry_vars(was.person ? Owner::person : Owner::place, row(old_.vars.own, was), state_.vars.own[holder]);
    }
}

/// For a stance at a place. Nothing if that has gone.
std::optional<Stance> CarryOver::stance_for(Stance stance) const {
    const PlaceId place = match_.place(stance.place);
    if (!place || stance.y != Stance::on_slot) {
        return place ? std::optional(Stance{place, stance.x, stance.y}) : std::nullopt;
    }
    const std::optional<std::size_t> slot = match_.slot(stance.place, stance.x);
    return slot && definitions_.map.fitting_of(place).slots[*slot].offset
               ? Stance{place, static_cast<std::uint16_t>(*slot), Stance::on_slot}
               : Stance{place, INT16_MAX, INT16_MAX};
}

/// For someone who stood, or set out, outside any place. False if that area has gone.
bool CarryOver::carry_stray(PersonId was, PersonId id) {
    const Stray& stray = old_.stray_of(was);
    const AreaId area = match_.area(stray.spot.area);
    if (!area) {
        return false;
    }
    Stray& own = state_.annex(id).stray = {space_.graph().attach(stray.spot.point, area),
                                           {match_.place(stray.near[0]), match_.place(stray.near[1])}};
    // Between a place and its lane, the way out is that place's, which need not be the nearest.
    for (const PlaceId place : own.near) {
        if (const Spot& by = place ? space_.spot(place) : own.spot;
            by.edge && by.edge == stray.spot.edge && by.along == stray.spot.along && by.area == own.spot.area &&
            length_between(stray.spot.point, space_.graph().lane_point(by)) <= stray.spot.spur + 1) {
            own.spot = {stray.spot.point, by.edge, by.along, stray.spot.spur, by.area};
        }
    }
    return true;
}

const CarryOver::Pairing& CarryOver::pairing_for(CohortId was, CohortId id) const {
    const auto [known, fresh] = pairings_.try_emplace({was, id});
    Pairing& pairing = known->second;
    if (!fresh) {
        return pairing;
    }
    const Manifest::SavedCohort& saved = manifest_.cohorts[was.index];
    const std::vector<Option>& options = definitions_.cohorts[id].options;
    for (const ActivityId activity : saved.options) {
        const auto found = std::ranges::find_if(options, [&](const Option& each) {
            return is_unchanged(activity, definitions_.activities[each.activity]);
        });
        pairing.options.push_back(found == options.end() ? Option::none
                                                         : static_cast<std::uint8_t>(found - options.begin()));
    }
    for (std::size_t column = 0; column < saved.counted.size(); ++column) {
        for (const Option& option : options) {
            if (option.counter != Option::none &&
                definitions_.activities[option.activity].base == match_.base(saved.counted[column])) {
                pairing.counters.emplace_back(column, option.counter);
            }
        }
    }
    return pairing;
}

void CarryOver::carry_addresses(PersonId was, PersonId id) {
    const Person& before = old_.people[was];
    Person& person = state_.people[id];
    const Cohort& cohort = definitions_.cohorts[person.cohort];
    // A place that the game gave them stays theirs, and so does one that was dealt while it is still of their kind.
    const auto keep = [this](PlaceId saved, const Cohort::Address& address, bool given, PlaceId& own) {
        const PlaceId place = match_.place(saved);
        const auto has_it = [&](KindId kind) {
            return std::ranges::binary_search(definitions_.map.kinds[kind].places, place);
        };
        const bool kept = place ? given || place == own || std::ranges::any_of(address.kinds, has_it) : given && !saved;
        own = kept ? place : own;
        return own == place && static_cast<bool>(own) == static_cast<bool>(saved);
    };
    const Individual* individual = row_of(state_.census.individuals, id);
    const bool gone = before.flags.has(PersonFlag::gone);
    const auto given = [&](std::uint8_t Individual::*which) {
        return gone || (individual != nullptr && individual->*which != 0);
    };
    const bool same_home = keep(before.home, cohort.home, given(&Individual::own_home), person.home);
    if (!keep(before.work, cohort.work, given(&Individual::own_work), person.work) || !same_home) {
        const bool lacks = (before.home && !person.home) || (before.work && !person.work);
        note(lacks ? "people have lost their home or workplace, and there is no other"
                   : "people have another home or workplace");
    }
}

/// A walker is put where they set out or, failing that, at their goal.
void CarryOver::carry_position(PersonId was, PersonId id) {
    const Person& before = old_.people[was];
    Person& person = state_.people[id];
    const Stance start = before.flags.has(PersonFlag::walking) ? old_.trips[was].from : before.at;
    if (const std::optional<Stance> stance = stance_for(start)) {
        person.at = *stance;
        if (start.y == Stance::on_slot && stance->y != Stance::on_slot && !has_lost_slot(was)) {
            note("people stood at a slot that has gone, and are in the middle of its place");
        }
    } else if (!start.place && carry_stray(was, id)) {
        person.at = {};
    } else if (const AreaId area = start.place ? match_.area(manifest_.ground[start.place.index].area) : AreaId{}) {
        // The place has gone from under them, but the ground is still there.
        state_.annex(id).stray = {space_.graph().attach(manifest_.ground[start.place.index].point, area), {}};
        person.at = {};
    } else if (const std::optional<Stance> goal = stance_for(before.at)) {
        person.at = *goal;
    } else {
        note("people were in an area that has gone, and are back at their start");
    }
    person.exposure = standing_exposure(definitions_, state_, id);
}

void CarryOver::carry_person(PersonId was, PersonId id) {
    const Person& before = old_.people[was];
    Person& person = state_.people[id];
    const Cohort& cohort = definitions_.cohorts[person.cohort];
    carry_addresses(was, id);
    carry_position(was, id);
    for (const PersonFlag flag :
         {PersonFlag::ordered, PersonFlag::dead, PersonFlag::gone, PersonFlag::idled, PersonFlag::unanswered}) {
        person.flags.set(flag, before.flags.has(flag));
    }
    state_.census.absent += before.flags.has(PersonFlag::dead) ? 1U : 0U;
    person.draws = before.draws;
    person.day = before.day;
    person.habit =
        static_cast<std::int16_t>(std::clamp<Seconds>(before.habit, -cohort.habit / minute, cohort.habit / minute));
    person.last = match_.base(before.last);

    for (std::size_t need = 0; need < match_.needs.size(); ++need) {
        if (match_.needs[need]) {
            state_.needs[id][*match_.needs[need]] = reckoning_.needs[(was.index * match_.needs.size()) + need];
        }
    }
    const std::span<const DailyCount> counts = row(old_.counts, was);
    for (const auto& [saved, column] : pairing_for(before.cohort, person.cohort).counters) {
        state_.counts[id][column] = counts[saved];
    }
    for (std::size_t column = 0; column < manifest_.personal_rules.size(); ++column) {
        const std::optional<std::size_t> rule = match_.rules[manifest_.personal_rules[column]];
        if (rule && definitions_.rules[*rule].owner == Owner::person) {
            state_.rules.people[id][definitions_.rules[*rule].column] = row(old_.rules.people, was)[column];
        } else {
            note_forgotten(manifest_.personal_rules[column], row(old_.rules.people, was)[column]);
        }
    }
}

/// It comes last, so that putting people back into their stages counts as no new stay or trip.
void CarryOver::carry_totals() {
    const auto carry = [now = state_.now()](const Tally& was, Tally& tally) {
        const Tally restored = std::exchange(tally, was);
        tally.staying = {0, was.staying.total(now)};
        tally.walking = {0, was.walking.total(now)};
        tally.staying.change(restored.staying.people, 0, now);
        tally.walking.change(restored.walking.people, 0, now);
    };
    for (const ActivityId was : old_.tallies.ids()) {
        if (const ActivityId activity = match_.base(was)) {
            carry(old_.tallies[was], state_.tallies[activity]);
        }
    }
    carry(old_.idling, state_.idling);
    carry(old_.extras.tally, state_.extras.tally);
}

void CarryOver::carry_orders() {
    state_.orders.last_id = old_.orders.last_id;
    for (const Order& was : old_.orders.rows) {
        Order order = was;
        order.person = match_.people[was.person];
        order.leader = match_.person(was.leader);
        order.place = match_.place(was.place);
        order.activity = match_.base(was.activity);
        if (!order.person || (was.leader && !order.leader) || (was.place && !order.place) ||
            (was.activity && !order.activity)) {
            report_.repair(cat("order ", was.id, " has failed, as someone or something that it names has gone"));
            // It ends at the next tick, when the game can be listening.
            order.status = Order::Status::waiting;
            order.until = state_.now();
        }
        if (order.person) {
            state_.orders.rows.push_back(order);
        }
    }
    std::ranges::stable_sort(state_.orders.rows, {}, &Order::person);
}

/// For a memory of a rule that has no place now. `Matching` has reported a rule that has gone.
void CarryOver::note_forgotten(std::size_t rule, const RuleMemory& memory) {
    if (match_.rules[rule] && memory.fired != GameTime::never()) {
        report_.repair(cat("the rule ", in_quotes(definitions_.rules[*match_.rules[rule]].name),
                           " no longer applies to someone or somewhere for which it had fired"));
    }
}

void CarryOver::carry_rules() {
    if (!old_.rules.past_readings.empty()) {
        report_.repair("a condition that had only just come and gone does not reach those who had yet to see it");
    }
    const Matching::Rows rows = match_.sites(manifest_.watched, match_.rules, rule_sites(definitions_));
    for (std::size_t was = 0; was < rows.size(); ++was) {
        if (rows[was]) {
            state_.rules.others[*rows[was]] = old_.rules.others[was];
        } else {
            note_forgotten(manifest_.watched[was].row, old_.rules.others[was]);
        }
    }
}

} // namespace populace
