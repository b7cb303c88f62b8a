// Makes the choices of a rollout. The scores are short forms of those of `voters` and `lowest_need`, which
// docs/choosers.md gives. People with any other chooser are taken to vote. A change to a chooser that makes forecasts
// dishonest fails the calibration in tests/queries_test.cpp.

#include "features/households/queries.hpp"
#include "features/society/queries.hpp"
#include "predict/rollout.hpp"

#include <numeric>

namespace populace::predict {
namespace {

/// The index of each voter's weight, in the order of `voter_names`.
enum Weight : std::uint8_t { count, flow, time, sequence, location, needs, remoteness, appointment, vote };

double time_vote(const Activity& activity, Seconds own_time) {
    double nearest = day;
    for (const Seconds best : activity.best) {
        constexpr Seconds half_a_day = day / 2;
        const auto late = static_cast<double>(wrap(own_time - best + half_a_day, day) - half_a_day);
        nearest = std::min(nearest, late < 0 ? -late : late / 3);
    }
    const auto spread = static_cast<double>(std::max<Seconds>(activity.spread, 1));
    return activity.best.empty() ? 0 : std::max(6 * (1 - (nearest / spread)), -6.0);
}

double needs_vote(const Activity& activity, const Future::Levels& levels) {
    double sum = 0;
    for (const Activity::Gain& gain : activity.gains) {
        const double lack = 1 - level_value(levels.at(gain.need));
        const double after = std::clamp(lack - gain.total, 0.0, 2.0);
        sum += ((lack * lack) - (after * after)) * (gain.total > 0 ? 1 : 0.25);
    }
    return sum;
}

Basis basis_for(const Activity& activity) {
    if (activity.duty) {
        return Basis::duty;
    }
    if (!activity.best.empty()) {
        return Basis::best_time;
    }
    return activity.at_least > 0 ? Basis::minimum : Basis::free_choice;
}

} // namespace

void Rollout::choose() {
    prospects_.clear();
    for (std::size_t i = 0; i < archetype_.options.size(); ++i) {
        const auto option = static_cast<std::uint8_t>(i);
        if (const std::optional<Prospect> prospect =
                activity_of(option).only_interrupts ? std::nullopt : assess(option)) {
            prospects_.push_back(*prospect);
        }
    }
    if (archetype_.chooser == Chooser::lowest_need) {
        score_by_lowest_need();
    } else {
        score_by_votes();
    }
    if (prospects_.empty()) {
        start({});
        return;
    }
    std::array<double, limits::options> scores{};
    std::ranges::transform(prospects_, scores.begin(), &Prospect::score);
    const int drawn = weighted_index(std::span(scores).first(prospects_.size()), random_.unit());
    const Prospect& chosen = drawn >= 0 ? prospects_[static_cast<std::size_t>(drawn)]
                                        : *std::ranges::max_element(prospects_, {}, &Prospect::score);
    start({archetype_.options[chosen.option].activity,
           basis_for(activity_of(chosen.option)),
           chosen.option,
           {},
           chosen.place});
}

/// Returns a bit for each item that the activity cannot do without. Only people whose chooser looks ahead are taken to
/// run out, since they are the ones who fetch what they lack.
std::uint64_t Rollout::goods_used_by(const Activity& activity) const {
    std::uint64_t items = 0;
    if (archetype_.chooser != Chooser::priorities && archetype_.chooser != Chooser::planner) {
        return items;
    }
    for (const Stage& stage : activity.stages) {
        for (const deeds::Amount& used : stage.deeds.uses) {
            items |= stage.optional ? 0 : bit(used.of);
        }
    }
    return items;
}

std::optional<Rollout::Prospect> Rollout::assess(std::uint8_t option) {
    auto& [asked, window] = windows_.at(option);
    if (now_ < asked || now_ >= window.until.count) {
        asked = now_;
        window = window_of(view_.content, view_.map, archetype_.options[option]).at(GameTime::at(now_));
    }
    const Activity& activity = activity_of(option);
    if (!window.open || started_.at(option) >= activity.at_most || (sated_ & bit(option)) != 0) {
        return std::nullopt;
    }
    if ((goods_used_by(activity) & ~(stocked_ | activity.yields)) != 0) {
        return std::nullopt;
    }
    const bool goes = activity.target.goal != Goal::here;
    const bool per_place = goes && reads(activity.when, Source::place);
    if ((!per_place && future_.value(activity.when, person_.at.place) == 0) ||
        (activity.sharing.rest > now_ - start_ && households::is_seen_to(view_.content, view_.state, id_, activity))) {
        return std::nullopt;
    }
    // What `prefer` reads, such as stocks and luck, cannot be foreseen.
    const bool is_any = activity.prefer && archetype_.character.explores;
    const PlaceId place = find_place(activity.target, per_place ? &activity.when : nullptr, is_any);
    const Seconds walk = walk_time(place);
    const bool is_out = goes && !is_own(real_, place);
    if ((goes && !place) || (is_out && (carer_ || (archetype_.max_walk > 0 && walk > archetype_.max_walk)))) {
        return std::nullopt;
    }
    return Prospect{option, place, walk};
}

/// Returns the places of a kind that the person would try from where they are, the nearest first.
std::span<const PlaceId> Rollout::places_near(KindId kind) {
    const PlaceId from = person_.at.place ? person_.at.place : real_.home;
    const auto [row, is_new] = nearby_.try_emplace({from, kind});
    std::vector<PlaceId>& places = row->second;
    if (!is_new) {
        return places;
    }
    for (const auto& [its_kind, place] : archetype_.owns) {
        if (its_kind == kind) {
            places.push_back(place);
        }
    }
    for (const PlaceId own : {real_.home, real_.work}) {
        if (own && (kind == view_.map.shelter ? view_.map.admissions[own].shelters
                                              : std::ranges::binary_search(view_.map.kinds[kind].places, own))) {
            places.push_back(own);
        }
    }
    std::ranges::stable_sort(places, {}, [this](PlaceId place) { return walk_time(place); });
    const std::size_t own = places.size();
    if (archetype_.character.explores) {
        for (const society::Recollection& memory : society::recollections_of(view_.content, view_.state, id_, kind)) {
            places.push_back(memory.place);
        }
    } else if (from && !view_.map.admissions[from].gone && view_.map.kinds[kind].sought) {
        for (std::size_t i = 0; i < nav::Nearby::count; ++i) {
            places.push_back(view_.navigator.nearest(from, kind, i, view_.query).place);
        }
    }
    std::erase(places, PlaceId{});
    // The navigator's places are in order of their true walks, which the straight line should not upset.
    const auto strangers = places.begin() + static_cast<std::ptrdiff_t>(own);
    if (archetype_.character.explores) {
        std::ranges::stable_sort(places, {}, [this](PlaceId place) { return walk_time(place); });
    } else if (strangers != places.end()) {
        const Seconds nearest = walk_time(*strangers);
        std::rotate(std::find_if(places.begin(), strangers, [&](PlaceId place) { return walk_time(place) > nearest; }),
                    strangers, places.end());
    }
    return places;
}

/// Returns the nearest place of the target that is open and meets `wanted`, which may be null; or none. With `is_any`
/// it returns any such place, at random.
PlaceId Rollout::find_place(const Target& target, const Expression* wanted, bool is_any) {
    const auto will_do = [&](PlaceId place) {
        if (!place || view_.map.admissions[place].gone) {
            return false;
        }
        const ScheduleId hours = view_.map.admissions[place].hours;
        if (hours != any_time && keeps_hours(real_, target, place) &&
            !view_.content.schedules[hours].at(GameTime::at(now_ + walk_time(place) + (5 * minute))).open) {
            return false;
        }
        return wanted == nullptr || future_.value(*wanted, place) != 0;
    };
    std::span<const PlaceId> places;
    switch (target.goal) {
    case Goal::here: return {};
    case Goal::home: places = {&real_.home, 1}; break;
    case Goal::work: places = {&real_.work, 1}; break;
    case Goal::place: places = {&target.place, 1}; break;
    case Goal::shelter: places = places_near(view_.map.shelter); break;
    case Goal::kind: places = places_near(target.kind); break;
    case Goal::first_of: {
        PlaceId found;
        view_.map.any_of(target, [&](const Target& each) {
            found = find_place(each, wanted, is_any);
            return static_cast<bool>(found);
        });
        return found;
    }
    }
    const std::size_t first = is_any ? random_.below(places.size()) : 0;
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (const PlaceId place = places[(first + i) % places.size()]; will_do(place)) {
            return place;
        }
    }
    return {};
}

/// Returns the time until the last chance to meet the option's daily minimum, or 0 if it is met or has no chance left.
Seconds Rollout::time_left_for(std::uint8_t option) const {
    if (started_.at(option) >= activity_of(option).at_least) {
        return 0;
    }
    const Seconds day_ends = now_ + day - wrap(now_ - view_.content.day_starts - archetype_.shift, day);
    const std::optional<GameTime> last = window_of(view_.content, view_.map, archetype_.options[option])
                                             .last_closing(GameTime::at(now_), GameTime::at(day_ends));
    return last ? last->count - now_ : 0;
}

double Rollout::count_vote(std::uint8_t option) const {
    const Activity& activity = activity_of(option);
    if (activity.at_most == unlimited) {
        return 0.5;
    }
    const Seconds left = time_left_for(option);
    if (left == 0) {
        const std::uint32_t runs = activity.at_most - started_.at(option);
        return 0.5 * runs / std::max({runs, activity.at_most - activity.at_least, 1U});
    }
    const Seconds needed =
        ((activity.at_least - started_.at(option) - 1) * activity.longest) + std::min(activity.longest, hour);
    const double pressure = std::min(static_cast<double>(needed) / static_cast<double>(left), 2.0);
    return 1 + (3 * pressure * pressure * pressure);
}

double Rollout::votes_for(const Prospect& prospect) {
    const Activity& activity = activity_of(prospect.option);
    const Votes& weights = archetype_.weights;
    double total = (weights[count] * count_vote(prospect.option)) +
                   (weights[time] * time_vote(activity, now_ - archetype_.shift - (real_.habit * minute))) +
                   (weights[needs] * needs_vote(activity, levels_)) -
                   (weights[remoteness] * 2 * static_cast<double>(prospect.walk) / hour) +
                   (weights[vote] * future_.value(activity.vote, prospect.place ? prospect.place : person_.at.place));
    if (std::ranges::find(activity.follows, person_.last) != activity.follows.end()) {
        total += 3 * weights[sequence];
    } else if (person_.last == activity.base) {
        total -= weights[sequence];
    }
    if (prospect.place && prospect.place == person_.at.place) {
        total += 0.25 * weights[location];
    }
    if (activity.target.goal == Goal::kind && !is_own(real_, prospect.place)) {
        total += 0.15 * weights[flow];
    }
    if (const Seconds overrun = now_ + prospect.walk + activity.typical - next_departure_; overrun > 0) {
        total -= 2 * weights[appointment] *
                 std::min(static_cast<double>(overrun) / static_cast<double>(activity.typical + 1), 1.0);
    }
    return total;
}

void Rollout::score_by_votes() {
    // Whatever would run past the last chance for a daily minimum is ruled out, unless it is a minimum itself.
    Seconds spare = Entry::endless;
    for (const std::uint8_t option : archetype_.minimums) {
        const Activity& activity = activity_of(option);
        if (const Seconds left = time_left_for(option);
            left > 0 && (reads(activity.when, Source::place) || future_.value(activity.when, person_.at.place) != 0)) {
            spare = std::min(spare, left - ((activity.at_least - started_.at(option) - 1) * activity.longest));
        }
    }
    std::erase_if(prospects_, [&](const Prospect& each) {
        const Activity& activity = activity_of(each.option);
        return started_.at(each.option) >= activity.at_least && each.walk + activity.longest + (10 * minute) >= spare;
    });
    for (Prospect& prospect : prospects_) {
        prospect.score = votes_for(prospect);
    }
}

double Rollout::hourly_gain(const Prospect& prospect, std::size_t need) const {
    const Activity& activity = activity_of(prospect.option);
    const auto gain = std::ranges::find(activity.gains, need, &Activity::Gain::need);
    return gain == activity.gains.end()
               ? 0
               : double{gain->total} * hour / static_cast<double>(std::max<Seconds>(activity.typical, 1));
}

/// Drops the duties that would stop almost at once. If any duty is left, drops all else and returns true.
bool Rollout::keep_duties() {
    constexpr Seconds stint = 30 * minute;
    std::erase_if(prospects_, [&](const Prospect& each) {
        const Option& option = archetype_.options[each.option];
        const auto stops = [&](const Threshold& stop) {
            const double rate = hourly_gain(each, stop.need) + future_.rates(exposure_at(each.place)).at(stop.need);
            return std::max(level_value(levels_.at(stop.need)) + std::min(rate * stint / hour, 0.0), -1.0) <
                   level_value(stop.level);
        };
        return activity_of(each.option).duty &&
               (std::ranges::any_of(option.stops, stops) ||
                view_.content.schedules[option.period].at(GameTime::at(now_)).until.count - now_ <
                    each.walk + std::min(stint, activity_of(each.option).typical / 2));
    });
    const auto is_pastime = [this](const Prospect& each) { return !activity_of(each.option).duty; };
    if (std::ranges::all_of(prospects_, is_pastime)) {
        return false;
    }
    std::erase_if(prospects_, is_pastime);
    return true;
}

/// Keeps, with their gains as scores, what raises the lowest need that anything raises. Returns false if nothing does.
bool Rollout::keep_remedies() {
    std::array<std::size_t, limits::needs> all{};
    const std::span<std::size_t> order = std::span(all).first(view_.content.needs.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [this](std::size_t need) { return std::pair(levels_.at(need), need); });
    const auto is_useless = [](const Prospect& each) { return each.score <= 0; };
    for (const std::size_t need : order) {
        for (Prospect& each : prospects_) {
            const double own = hourly_gain(each, need);
            const Exposure exposure = exposure_at(each.place ? each.place : person_.at.place);
            each.score = own > 0 ? own + future_.rates(exposure).at(need) : 0;
        }
        if (!std::ranges::all_of(prospects_, is_useless)) {
            std::erase_if(prospects_, is_useless);
            return true;
        }
    }
    return false;
}

void Rollout::score_by_lowest_need() {
    if (const bool has_duty = keep_duties(); has_duty || !keep_remedies()) {
        for (Prospect& each : prospects_) {
            each.score = has_duty ? 1 : 0.1;
        }
    }
    double harshness = 0;
    for (std::size_t need = 0; need < view_.content.needs.size(); ++need) {
        harshness +=
            std::max(future_.rates(Exposure::sheltered).at(need) - future_.rates(Exposure::outside).at(need), 0.0);
    }
    for (Prospect& each : prospects_) {
        const PlaceId place = each.place ? each.place : person_.at.place;
        each.score += future_.value(activity_of(each.option).vote, place);
        if (each.score > 0 && exposure_at(place) != Exposure::sheltered) {
            each.score /= 1 + (10 * harshness);
        }
    }
}

} // namespace populace::predict
