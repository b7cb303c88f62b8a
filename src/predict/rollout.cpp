// Runs the stages, the diary and the interrupts of a rollout. It follows the kernel's rules for how long a stay lasts,
// but takes a stay in slices, and times a walk by the straight line.

#include "predict/rollout.hpp"

#include "features/households/queries.hpp"
#include "features/schedules/queries.hpp"
#include "sim/need_curves.hpp"
#include "sim/whereabouts.hpp"

namespace populace::predict {
namespace {

/// Needs and interrupts are looked at this often during a stay.
constexpr Seconds slice = 20 * minute;
/// How much longer a walk is taken to be than the straight line.
constexpr double detour = 1.3;

/// Returns when to begin playing. At most two days are played, so that a far target costs no more than a near one.
Seconds start_for(Seconds now, Seconds target) {
    return now + (std::max<Seconds>(((target - now) / day) - 1, 0) * day);
}

PersonId carer_of(const State& state, PersonId id) {
    return households::minder_of(state, id) ? state.households.rows[households::household_of(state, id)].carer
                                            : PersonId{};
}

/// Returns a bit for each item of which the person has any.
std::uint64_t items_carried(const State& state, PersonId id) {
    const std::span<const goods::Count> carried = state.goods.held.people[id];
    std::uint64_t items = 0;
    for (std::size_t item = 0; item < std::min(carried.size(), limits::planned_items); ++item) {
        items |= carried[item] > 0 ? bit(item) : 0;
    }
    return items;
}

} // namespace

Rollout::Rollout(const View& view, PersonId id, Seconds time)
    : view_(view), id_(id), real_(view.state.people[id]), archetype_(view.content.archetypes[real_.archetype]),
      target_(time), start_(start_for(view.state.now().count, time)), carer_(carer_of(view.state, id)),
      diary_(diary_of(view, id, start_, time + (2 * hour))), future_(view, id, start_, time), person_(future_.person()),
      levels_(future_.levels()), random_(0, Purpose::choice, 0) {
    std::ranges::copy(view.state.needs[id], first_levels_.begin());
    NeedCurves(view.content, view.state, id).advance(first_levels_);
    windows_.fill({INT64_MAX, {}});
}

Whereabouts Rollout::play(std::uint32_t number) {
    // The stream is not the person's own, so a forecast tells nothing of their real draws.
    random_ = Random(~view_.content.seed, Purpose::choice, id_.index, number);
    take_up_present();
    while (now_ <= target_) {
        if (keep_diary() || interrupt()) {
            continue;
        }
        if (stack_.empty()) {
            choose();
        }
        advance();
    }
    Whereabouts result{person_.at.place, {}, Basis::free_choice, !is_lost_};
    if (!stack_.empty()) {
        result.activity = stack_.back().activity;
        result.basis = stack_.back().basis;
        result.companion = stack_.back().entry != nullptr ? stack_.back().entry->leader : PersonId{};
    }
    if (carer_ && result.basis < Basis::summons && result.place != real_.work) {
        result.companion = carer_;
    }
    return result;
}

/// Resets the imagined person to the real one.
void Rollout::take_up_present() {
    const Seconds present = view_.state.now().count;
    now_ = start_;
    future_.set_time(now_);
    person_ = real_;
    person_.flags.clear(PersonFlag::walking);
    person_.day = day_number(view_.content, archetype_, now_);
    levels_ = first_levels_;
    is_lost_ = false;
    sated_ = 0;
    stocked_ = items_carried(view_.state, id_);
    for (std::size_t i = 0; i < archetype_.options.size(); ++i) {
        started_.at(i) = count_today(view_, id_, archetype_.options[i]).started;
    }
    is_pending_.clear();
    for (const Entry& entry : diary_) {
        const bool is_begun = entry.once && (entry.is_under_way || entry.from + hour < start_);
        is_pending_.push_back(!is_begun && random_.unit() < entry.chance ? 1 : 0);
    }
    stack_.clear();
    const auto take_up = [&](const Frame& frame) {
        Task task{frame.activity, Basis::under_way, frame.option, frame.place, {}, frame.stage};
        const bool is_ordered = frame.flags.has(FrameFlag::ordered);
        const auto entry = std::ranges::find_if(
            diary_, [&](const Entry& each) { return each.is_under_way && (each.basis == Basis::order) == is_ordered; });
        if ((is_ordered || frame.flags.has(FrameFlag::committed)) && entry != diary_.end()) {
            task.entry = &*entry;
            task.basis = entry->basis;
        }
        task.is_interrupt = frame.flags.has(FrameFlag::interrupt);
        task.left = frame.left > 0 && !frame.flags.has(FrameFlag::running) ? Seconds{frame.left} : -1;
        task.chosen = view_.content.activities[frame.activity].stages[frame.stage].goes() ? frame.place : PlaceId{};
        stack_.push_back(task);
    };
    std::ranges::for_each(view_.state.paused_of(id_), take_up);
    const Seconds ends = std::min(stage_end_ns(view_.state, id_) / Clock::ns_per_second, Entry::endless);
    const bool is_walking = real_.flags.has(PersonFlag::walking);
    if (real_.top.activity) {
        take_up(real_.top);
        stack_.back().place = real_.at.place;
        // A walk under way has its goal already.
        if (is_walking && !real_.top.flags.has(FrameFlag::returning) &&
            view_.content.activities[real_.top.activity].stages[real_.top.stage].walks()) {
            stack_.back().chosen = {};
            ++stack_.back().stage;
        }
        if (real_.top.flags.has(FrameFlag::running) && ends < Entry::endless) {
            stack_.back().left = ends - (ends > start_ ? start_ : present);
        }
    }
    if (is_walking) {
        pass(std::min(ends - present, day), nullptr);
        person_.exposure = exposure_at(person_.at.place);
    }
}

/// Moves the clock and the needs on. `stage` is the stay that the time is spent in, or null.
void Rollout::pass(Seconds length, const Stage* stage) {
    const Content& content = view_.content;
    const Future::Rates& surroundings = future_.rates(person_.exposure);
    const std::size_t situation = situation_of(archetype_.trait_set, person_.exposure);
    for (std::size_t need = 0; need < content.needs.size(); ++need) {
        std::int64_t rate = to_rate(surroundings.at(need));
        if (stage != nullptr && !stage->rates.empty()) {
            rate += stage->rates[need];
        }
        if (stage != nullptr && stage->channel != 0) {
            rate += present_rate(content, view_.state.history, situation, stage->channel, need);
        }
        levels_.at(need) =
            static_cast<Level>(std::clamp<std::int64_t>(levels_.at(need) + (rate * length), -full_level, full_level));
    }
    now_ += std::max<Seconds>(length, 0);
    future_.set_time(now_);
    if (const std::uint16_t today = day_number(content, archetype_, now_); today != person_.day) {
        person_.day = today;
        started_.fill(0);
    }
}

Seconds Rollout::walk_time(PlaceId place) const {
    if (!place || place == person_.at.place) {
        return 0;
    }
    const Point from = person_.at.place ? view_.map.places[person_.at.place].position
                                        : point_of(view_.navigator, view_.state, id_, real_.at);
    const double seconds = detour * distance(from, view_.map.places[place].position) *
                           view_.state.clock.game_per_play() / archetype_.speed;
    return static_cast<Seconds>(std::min<double>(seconds, 30 * day));
}

Exposure Rollout::exposure_at(PlaceId place) const {
    return place && view_.map.admissions[place].shelters ? Exposure::sheltered : Exposure::outside;
}

void Rollout::walk_to(PlaceId place) {
    const Seconds length = walk_time(place);
    person_.at.place = place;
    is_lost_ = false;
    person_.exposure = Exposure::walking;
    pass(length, nullptr);
    person_.exposure = exposure_at(place);
}

/// Starts the highest entry of the diary for which it is time to set out, and returns whether there was one.
bool Rollout::keep_diary() {
    const Entry* kept = stack_.empty() ? nullptr : stack_.front().entry;
    const auto holds = [this](const Expression& when) { return future_.value(when, person_.at.place) != 0; };
    const auto applies = [&](const Entry& entry) {
        const GameTime date = schedules::date_for(GameTime::at(entry.from), GameTime::at(now_));
        return (entry.when == nullptr || holds(*entry.when)) &&
               (entry.engagement == nullptr ||
                schedules::applies(view_.content, view_.state, id_, *entry.engagement, date, holds));
    };
    if (kept != nullptr &&
        (kept->until <= now_ || (kept->engagement != nullptr && !kept->engagement->finishes && !applies(*kept)))) {
        stack_.clear();
        kept = nullptr;
    }
    next_departure_ = Entry::endless;
    std::optional<Task> best;
    for (std::size_t i = 0; i < diary_.size(); ++i) {
        const Entry& entry = diary_[i];
        const bool is_missed = entry.once && entry.basis != Basis::order && entry.from + hour < now_;
        if (is_pending_[i] == 0 || entry.until <= now_ || is_missed || (kept != nullptr && entry.rank <= kept->rank)) {
            continue;
        }
        const PlaceId place = entry.place || !entry.activity
                                  ? entry.place
                                  : find_place(view_.content.activities[entry.activity].target, nullptr);
        if (const Seconds departure = entry.from - walk_time(place); departure > now_) {
            next_departure_ = std::min(next_departure_, departure);
        } else if (applies(entry)) {
            kept = &entry;
            best =
                Task{entry.activity, entry.basis, entry.option, place, entry.basis == Basis::order ? PlaceId{} : place};
            best->entry = &entry;
        }
    }
    if (best) {
        is_pending_[static_cast<std::size_t>(kept - diary_.data())] = kept->once ? 0 : 1;
        stack_.clear();
        start(*best);
    }
    return best.has_value();
}

/// Starts an interrupt whose trigger holds, and returns whether there was one.
bool Rollout::interrupt() {
    if (stack_.empty() || stack_.back().is_interrupt || stack_.back().left <= 0 || !stack_.back().activity ||
        stack_.front().basis == Basis::order) {
        return false;
    }
    const Activity& present = view_.content.activities[stack_.back().activity];
    const int least_priority = present.priority + (stack_.back().entry != nullptr ? 1 : 0);
    for (const Archetype::InterruptOption& each : archetype_.interrupt_options) {
        const Interrupt& trigger = view_.content.interrupts[each.interrupt];
        if (activity_of(each.option).priority < least_priority || activity_of(each.option).base == present.base ||
            (!trigger.below.empty() && !any_crossed(trigger.below, levels_)) ||
            future_.value(trigger.when, person_.at.place) == 0) {
            continue;
        }
        if (const std::optional<Prospect> prospect = assess(each.option)) {
            start({archetype_.options[each.option].activity, Basis::free_choice, each.option, {}, prospect->place});
            stack_.back().is_interrupt = true;
            return true;
        }
    }
    return false;
}

void Rollout::start(Task task) {
    task.began = now_;
    if (task.option != Option::none && started_.at(task.option) < UINT8_MAX) {
        ++started_.at(task.option);
    }
    person_.top.activity = task.activity;
    stack_.push_back(task);
}

void Rollout::finish() {
    // Each activity takes a few minutes at least, which bounds the length of a rollout.
    if (const Seconds shortfall = stack_.back().began + (5 * minute) - now_; shortfall > 0) {
        pass(shortfall, nullptr);
        if (now_ > target_) {
            return;
        }
    }
    const Task task = stack_.back();
    stack_.pop_back();
    const Activity& activity = view_.content.activities[task.activity];
    person_.last = activity.base;
    // Goods are not counted. Using an item takes the last of it, and an errand that a lack of goods calls for is taken
    // to make up that lack.
    stocked_ = (stocked_ & ~goods_used_by(activity)) | activity.yields;
    const bool reads_goods = std::ranges::any_of(activity.when.steps, [](const Expression::Step& step) {
        return step.op == Op::read && static_cast<Aspect>(step.fact.aspect) == Aspect::item;
    });
    if (reads_goods && task.option != Option::none && activity.typical < hour) {
        sated_ |= bit(task.option);
    }
    // A paused activity goes on only if it still may.
    if (!stack_.empty() && stack_.back().entry == nullptr && stack_.back().activity &&
        future_.value(view_.content.activities[stack_.back().activity].when, stack_.back().place) == 0) {
        stack_.pop_back();
    }
}

/// Takes the top task one step further: a walk, a slice of a stay, or the change to the next stage.
void Rollout::advance() {
    Task& task = stack_.back();
    if (task.place && (task.place != person_.at.place || is_lost_)) {
        walk_to(task.place);
        return;
    }
    if (!task.activity) {
        const Seconds until = task.entry != nullptr ? task.entry->until : now_ + slice;
        pass(std::max<Seconds>(std::min({until, next_departure_, now_ + hour}) - now_, 1), nullptr);
        if (task.entry == nullptr) {
            stack_.pop_back();
        }
        return;
    }
    const std::vector<Stage>& stages = view_.content.activities[task.activity].stages;
    if (task.stage >= stages.size()) {
        finish();
        return;
    }
    const Stage& stage = stages[task.stage];
    if (stage.goes()) {
        task.place = task.chosen ? std::exchange(task.chosen, {}) : find_place(stage.target, nullptr);
        task.stage = task.place ? task.stage + 1 : stages.size();
        task.left = -1;
    } else if (stage.roams()) {
        is_lost_ = true;
        task.place = {};
        task.left = -1;
        ++task.stage;
        pass(std::max(static_cast<Seconds>(stage.typical), 10 * minute), nullptr);
    } else {
        stay(task, stage);
    }
}

void Rollout::stay(Task& task, const Stage& stage) {
    if (task.left < 0) {
        task.left = std::max<Seconds>(std::min(draw_length(task, stage), limit_of(task, stage) - now_), 0);
    }
    const bool is_stopped = task.option != Option::none && task.entry == nullptr &&
                            any_crossed(archetype_.options[task.option].stops, levels_);
    if (task.left == 0 || is_stopped) {
        for (const deeds::Amount& change : stage.deeds.changes) {
            const double level = level_value(levels_.at(change.of)) + future_.value(change.value, person_.at.place);
            levels_.at(change.of) = static_cast<Level>(std::clamp(level, -1.0, 1.0) * full_level);
        }
        task.left = -1;
        ++task.stage;
        return;
    }
    const Seconds until = std::min(next_departure_, task.entry != nullptr ? task.entry->until : Entry::endless);
    const Seconds length = std::max<Seconds>(std::min({task.left, slice, until - now_}), 1);
    task.left -= length;
    pass(length, &stage);
}

Seconds Rollout::draw_length(const Task& task, const Stage& stage) {
    const Seconds early = task.entry != nullptr ? std::max<Seconds>(task.entry->from - now_, 0) : 0;
    if (task.entry != nullptr && !task.entry->once && stage.stretches) {
        return task.entry->until - now_;
    }
    if (!stage.stays()) {
        return static_cast<Seconds>(stage.typical);
    }
    double seconds = future_.value(stage.lasts, person_.at.place) + random_.between(-stage.vary, stage.vary);
    if (stage.play_time) {
        seconds *= view_.state.clock.game_per_play();
    }
    const auto length = static_cast<Seconds>(std::clamp(seconds, 0.0, limits::duration_days * double{day})) + early;
    if (!stage.until) {
        return length;
    }
    const Seconds own_time = now_ - archetype_.shift;
    const auto next = view_.content.schedules[stage.until].stretch_from(own_time - Stage::just_passed);
    return next ? std::min(length, next->begin - own_time + random_.around(static_cast<Seconds>(stage.vary))) : 0;
}

/// Returns when closing time or a duty ends the stay.
Seconds Rollout::limit_of(const Task& task, const Stage& stage) {
    const Activity& activity = view_.content.activities[task.activity];
    const GameTime now = GameTime::at(now_);
    Seconds limit = Entry::endless;
    if (task.place && task.entry == nullptr && keeps_hours(real_, activity.target, task.place)) {
        const Schedule::Status hours = view_.content.schedules[view_.map.admissions[task.place].hours].at(now);
        limit = hours.open ? hours.until.count : now_;
    }
    if (task.entry != nullptr) {
        return limit;
    }
    Seconds duty = Entry::endless;
    if (activity.duty && task.option != Option::none) {
        const Schedule::Status period = view_.content.schedules[archetype_.options[task.option].period].at(now);
        if (!period.open) {
            return now_;
        }
        duty = period.until.count;
    } else if (archetype_.chooser == Chooser::lowest_need && !task.is_interrupt) {
        for (const Option& option : archetype_.options) {
            const Activity& other = view_.content.activities[option.activity];
            if (other.duty && other.priority >= activity.priority) {
                const Schedule::Status window = window_of(view_.content, view_.map, option).at(now);
                duty = std::min(duty, window.open ? Entry::endless : window.until.count);
            }
        }
    }
    return std::min(limit, duty + static_cast<Seconds>(random_.unit() * stage.vary));
}

} // namespace populace::predict
