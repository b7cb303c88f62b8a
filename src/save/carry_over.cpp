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
    const auto lasts = [this](const Individual& each) { return match_.cohorts[each.origin.index].has_value(); };
    if (!old_.people.empty() && std::ranges::count(match_.people, PersonId{}) == std::ssize(match_.people) &&
        std::ranges::none_of(old_.census.individuals, lasts)) {
        throw TextError{
            "nobody in this save is in this world; name the world that it is of, or give its people \"renamed_from\""};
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
    carry_vars(Owner::world, old_.vars.world, state_.vars.world);
    for (const PersonId was : old_.people.ids()) {
        carry_holder({was}, {match_.people[was]});
        if (match_.people[was]) {
            carry_person(was, match_.people[was]);
        }
    }
    std::size_t shifted = 0;
    for (std::size_t was = 0; was < manifest_.places.size(); ++was) {
        const PlaceId place = match_.place(PlaceId(was));
        carry_holder({{}, PlaceId(was)}, {{}, place});
        shifted += place && definitions_.map.places[place].position != manifest_.ground[was].point ? 1U : 0U;
    }
    if (shifted > 0) {
        report_.repair(cat(shifted, " of the places have moved, and whoever was in them has too"));
    }
    carry_totals();
    carry_rules();
    carry_orders();
    carry_shifts();
    carry_sight();
    carry_things();
    carry_society();
    carry_requests();
    state_.keepsakes = std::move(old_.keepsakes);
    if (moved_ > 0) {
        report_.repair(cat(moved_, " of the people have another home or workplace"));
    }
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

/// What someone or somewhere that has gone held is lost.
void CarryOver::carry_holder(Holder was, Holder holder) {
    const std::span<const Count> counts = row(old_.goods.held, was);
    for (std::size_t item = 0; item < counts.size(); ++item) {
        if (const std::optional<std::size_t> now = match_.items[item]; now && holder) {
            state_.goods.held[holder][*now] = counts[item];
        } else if (now) {
            state_.goods.accounts[*now].lost += counts[item];
        }
    }
    if (holder) {
        carry_vars(was.person ? Owner::person : Owner::place, row(old_.vars.own, was), state_.vars.own[holder]);
    }
}

/// Nothing if the ground that they stood on has gone.
std::optional<Stance> CarryOver::stance_for(PersonId was, PersonId id, Stance stance) {
    if (stance.place) {
        stance.place = match_.place(stance.place);
        if (!stance.place) {
            return std::nullopt;
        }
        const std::vector<Slot>& slots = definitions_.map.fitting_of(stance.place).slots;
        const bool slot_gone = stance.y == Stance::on_slot && (stance.x >= slots.size() || !slots[stance.x].offset);
        return slot_gone ? Stance{stance.place, INT16_MAX, INT16_MAX} : stance;
    }
    const Stray& stray = old_.stray_of(was);
    const std::optional<std::size_t> area = match_.areas[stray.spot.area.index];
    if (!area) {
        return std::nullopt;
    }
    Stray& own = state_.annex(id).stray = {space_.graph().attach(stray.spot.point, AreaId(*area)),
                                           {match_.place(stray.near[0]), match_.place(stray.near[1])}};
    // Between a place and its lane, the way out is that place's, which need not be the nearest.
    for (const PlaceId place : own.near) {
        if (const Spot& by = place ? space_.spot(place) : own.spot;
            by.edge && by.edge == stray.spot.edge && by.along == stray.spot.along && by.area == own.spot.area &&
            length_between(stray.spot.point, space_.graph().lane_point(by)) <= stray.spot.spur + 1) {
            own.spot = {stray.spot.point, by.edge, by.along, stray.spot.spur, by.area};
        }
    }
    return Stance{};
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

void CarryOver::carry_person(PersonId was, PersonId id) {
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
    moved_ += keep(before.work, cohort.work, given(&Individual::own_work), person.work) && same_home ? 0U : 1U;

    const bool walking = before.flags.has(PersonFlag::walking);
    std::optional<Stance> stance = walking ? stance_for(was, id, old_.trips[was].from) : std::nullopt;
    stance = stance ? stance : stance_for(was, id, before.at);
    if (!stance && before.at.place) {
        // The place has gone from under them, but the ground is still there.
        const auto& [point, area] = manifest_.ground[before.at.place.index];
        if (const std::optional<std::size_t> now = match_.areas[area.index]) {
            state_.annex(id).stray = {space_.graph().attach(point, AreaId(*now)), {}};
            stance = Stance{};
        }
    }
    displaced_ += stance ? 0U : 1U;
    person.at = stance.value_or(person.at);
    person.exposure = standing_exposure(definitions_, state_, id);
    for (const PersonFlag flag : {PersonFlag::ordered, PersonFlag::dead, PersonFlag::gone}) {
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
        }
    }
}

void CarryOver::carry_totals() {
    const auto carry = [now = state_.now()](const Tally& was, Tally& tally) {
        tally = was;
        tally.staying = {0, was.staying.total(now)};
        tally.walking = {0, was.walking.total(now)};
    };
    for (const ActivityId was : old_.tallies.ids()) {
        if (const ActivityId activity = match_.base(was)) {
            carry(old_.tallies[was], state_.tallies[activity]);
        }
    }
    carry(old_.idling, state_.idling);
}

void CarryOver::carry_orders() {
    state_.orders.last_id = old_.orders.last_id;
    for (const Order& was : old_.orders.rows) {
        Order order = was;
        order.person = match_.people[was.person];
        order.leader = was.leader ? match_.people[was.leader] : PersonId{};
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

void CarryOver::carry_rules() {
    const Matching::Rows rows = match_.sites(manifest_.watched, match_.rules, rule_sites(definitions_));
    for (std::size_t was = 0; was < rows.size(); ++was) {
        if (rows[was]) {
            state_.rules.others[*rows[was]] = old_.rules.others[was];
        }
    }
}

} // namespace populace
