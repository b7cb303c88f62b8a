// Gathers a person's diary from the orders, the commitments and the hours of their engagements and posts. A post picks
// its team only shortly before each shift, so later shifts are worked out from the order of its staff.

#include "predict/diary.hpp"

#include "features/schedules/queries.hpp"
#include "model/facts.hpp"

namespace populace::predict {
namespace {

using schedules::CommitmentKind;

/// Keeps the diary short where hours repeat every few seconds.
constexpr int most_repeats = 256;

/// The low bits of a commitment's rank settle a tie between equal priorities and kinds.
constexpr unsigned tie_bits = 22;

Basis basis_of(CommitmentKind kind) {
    switch (kind) {
    case CommitmentKind::forced: return Basis::summons;
    case CommitmentKind::post: return Basis::post;
    case CommitmentKind::appointment: return Basis::appointment;
    default: return Basis::schedule;
    }
}

/// Returns the one place that the target can mean for the person, or none if it depends on where they are then.
PlaceId fixed_place(const Map& map, const Person& person, const Target& target) {
    if (target.goal == Goal::home || target.goal == Goal::work) {
        return target.goal == Goal::home ? person.home : person.work;
    }
    const std::span<const PlaceId> places = map.places_of(target);
    return places.size() == 1 ? places.front() : PlaceId{};
}

class DiaryWriter {
public:
    DiaryWriter(const View& view, PersonId id, Seconds from, Seconds to)
        : view_(view), id_(id), person_(view.state.people[id]), archetype_(view.content.archetypes[person_.archetype]),
          from_(from), to_(to) {}

    std::vector<Entry> write() {
        add_orders();
        if (!view_.state.commitments.empty()) {
            const schedules::Commitments& commitments = view_.state.commitments[id_];
            add_commitment(commitments.active, true);
            add_commitment(commitments.forced, false);
            for (const schedules::Engagement& engagement : archetype_.engagements) {
                add_engagement(engagement, commitments.served.count);
            }
            for (const auto& [post, option] : archetype_.posts) {
                add_shifts(post, option, commitments);
            }
        }
        return std::move(entries_);
    }

private:
    Entry& add(Basis basis, std::uint8_t option, PlaceId place, Seconds from, Seconds until) {
        const ActivityId activity = archetype_.options[option].activity;
        const std::int64_t rank =
            std::int64_t{(view_.content.activities[activity].priority * 16) + static_cast<int>(basis)} << tie_bits;
        return entries_.emplace_back(Entry{basis, activity, place, from, until, until == Entry::endless, rank, option});
    }

    void add_orders() {
        using orders::Order;
        // Rows are in the order in which they were given, and of equal priorities the latest is in charge.
        std::int64_t sequence = 0;
        for (const Order& order : rows_of(view_.state.orders.rows, id_)) {
            const Seconds from = order.by == GameTime::never() ? view_.state.now().count : order.by.count;
            const std::int64_t rank = ((std::int64_t{order.priority} - INT32_MIN + 1) << (tie_bits + 8U)) + sequence++;
            Entry entry{Basis::order, order.activity, order.place, from, order.until.count, false, rank};
            entry.once = order.kind == Order::Kind::act;
            entry.leader = order.leader;
            entry.is_under_way = order.in_charge != 0 && order.status == Order::Status::acting;
            if (order.in_charge != 0) {
                entry.from = std::min<Seconds>(from, view_.state.now().count);
            }
            entries_.push_back(entry);
        }
    }

    void add_commitment(const schedules::Commitment& commitment, bool is_active) {
        if (commitment.kind != CommitmentKind::none) {
            Entry& entry = add(basis_of(commitment.kind), commitment.option, commitment.place, commitment.from.count,
                               commitment.hours_end().count);
            entry.is_under_way = is_active;
            if (commitment.kind == CommitmentKind::schedule || commitment.kind == CommitmentKind::appointment) {
                entry.engagement = &archetype_.engagements[commitment.source];
                entry.rank += tie_break(entry.from, entry.engagement->order);
            }
        }
    }

    /// Returns the low bits of a rank: the later start wins, to the minute, and then the earlier engagement.
    std::int64_t tie_break(Seconds from, std::uint32_t order) const {
        const std::int64_t minutes = std::clamp<Seconds>((from - from_ + day) / minute, 0, (1 << 14) - 1);
        return (minutes * 256) + (255 - std::min<std::int64_t>(order, 255));
    }

    void add_engagement(const schedules::Engagement& engagement, Seconds served) {
        Seconds time = engagement.once ? std::max(from_, served + 1) : from_;
        for (int i = 0; i < most_repeats; ++i) {
            const auto stretch = view_.content.schedules[engagement.hours].stretch_from(time);
            if (!stretch || stretch->begin > to_ || time >= Entry::endless) {
                return;
            }
            const Seconds until = engagement.once ? Entry::endless : std::min(stretch->end, Entry::endless - 1);
            Entry& entry = add(basis_of(engagement.kind), engagement.option, {}, stretch->begin, until);
            entry.engagement = &engagement;
            entry.rank += tie_break(entry.from, engagement.order);
            time = stretch->end;
        }
    }

    /// Returns the chance that a shift of the post falls to the person, if it has not been given to them yet.
    double chance_of_shift(const posts::Post& post, std::uint32_t turn, Seconds until, GameTime last_ended) const {
        std::size_t staff = 0;
        std::optional<std::size_t> own;
        for (const ArchetypeId id : post.staff) {
            const Archetype& entry = view_.content.archetypes[id];
            if (id == person_.archetype && id_.index - entry.first < entry.count) {
                own = staff + (id_.index - entry.first);
            }
            staff += entry.count;
        }
        // With only one place, the order in which the staff are asked is known.
        if (own && post.listed && view_.map.places_of(post.at).size() == 1 && (post.rota || !post.handovers)) {
            const std::size_t first = post.rota ? std::size_t{turn} * post.count % staff : 0;
            return (*own + staff - first) % staff < post.count ? 0.95 : 0.03;
        }
        // Otherwise people tend to keep the shift that they last had.
        if (last_ended == GameTime::never()) {
            return std::min(post.count / static_cast<double>(std::max<std::size_t>(staff, 1)), 0.5);
        }
        return (until - last_ended.count) % day == 0 ? 0.85 : 0.1;
    }

    /// Returns the row of `Posts::post_instances` at which the person would serve, and its place.
    std::optional<std::pair<std::size_t, PlaceId>> site_of(std::size_t row) const {
        const std::vector<posts::Post>& posts = view_.content.posts;
        const std::span<const PlaceId> places = view_.map.places_of(posts[row].at);
        const PlaceId place = posts[row].listed && places.size() == 1 ? places.front() : person_.work;
        const auto found = std::ranges::lower_bound(places, place);
        auto instance = static_cast<std::size_t>(found - places.begin());
        for (std::size_t earlier = 0; earlier < row; ++earlier) {
            instance += view_.map.places_of(posts[earlier].at).size();
        }
        if (found == places.end() || *found != place || instance >= view_.state.posts.post_instances.size()) {
            return std::nullopt;
        }
        return std::pair(instance, place);
    }

    void add_shifts(std::size_t row, std::uint8_t option, const schedules::Commitments& commitments) {
        const auto site = site_of(row);
        if (!site) {
            return;
        }
        const posts::Post& post = view_.content.posts[row];
        const posts::Shift& present = view_.state.posts.post_instances[site->first].shift;
        const bool is_posted = commitments.active.kind == CommitmentKind::post;
        const GameTime last_ended = is_posted ? commitments.active.shift_ends : commitments.last_shift_ended;
        const Seconds leaves = commitments.for_post.time.count;
        bool is_expected = commitments.for_post.place == site->second && leaves >= view_.state.now().count;
        Schedule::Range shift{present.from.count, present.until.count};
        for (std::uint32_t i = 0; i < most_repeats && shift.begin <= to_; ++i) {
            // The shift that is running has its team already.
            double chance = shift.begin > view_.state.now().count
                                ? chance_of_shift(post, present.turn + i, shift.end, last_ended)
                                : 0;
            if (is_expected && leaves < shift.end &&
                leaves <= std::max<Seconds>(shift.begin, view_.state.now().count + minute)) {
                chance = 1;
                is_expected = false;
            }
            if (chance > 0 && shift.end > from_ && shift.begin != last_ended.count) {
                Entry& entry =
                    add(Basis::post, option, site->second, shift.begin, std::min(shift.end, Entry::endless - 1));
                entry.chance = chance;
                entry.when = &post.when;
            }
            shift = shift_after(post, shift.end);
        }
    }

    Schedule::Range shift_after(const posts::Post& post, Seconds time) const {
        const auto hours =
            time < Entry::endless ? view_.content.schedules[post.hours].stretch_from(time) : std::nullopt;
        if (!hours) {
            return {INT64_MAX, INT64_MAX};
        }
        const Seconds from = std::max(hours->begin, time);
        const auto handover =
            post.handovers ? view_.content.schedules[post.handovers].stretch_from(from + 1) : std::nullopt;
        return {from, handover ? std::min(handover->begin, hours->end) : hours->end};
    }

    const View& view_;
    PersonId id_;
    const Person& person_;
    const Archetype& archetype_;
    Seconds from_;
    Seconds to_;
    std::vector<Entry> entries_;
};

/// Returns when the person is next due to begin a duty, or a daily minimum that has hours or a best time.
std::optional<Seconds> next_start(const View& view, PersonId id, const Option& option) {
    const Person& person = view.state.people[id];
    const Archetype& archetype = view.content.archetypes[person.archetype];
    const Activity& activity = view.content.activities[option.activity];
    if ((!activity.duty && activity.at_least == 0) || activity.only_interrupts) {
        return std::nullopt;
    }
    const Seconds now = view.state.now().count;
    const Schedule& window = window_of(view.content, view.map, option);
    std::optional<Schedule::Range> open = window.stretch_from(now);
    const bool is_owed = count_today(view, id, option).started < activity.at_least;
    if (open && open->begin <= now && (!is_owed || person.top.activity == option.activity)) {
        open = open->end < Entry::endless ? window.stretch_from(open->end) : std::nullopt;
    }
    if (!open) {
        return std::nullopt;
    }
    const Seconds opens = std::max(open->begin, now);
    Seconds start = INT64_MAX;
    for (const Seconds best : activity.best) {
        start = std::min(start, opens + wrap(best + archetype.shift + (person.habit * minute) - opens, day));
    }
    if (start < open->end) {
        return start;
    }
    // A minimum that may be met at any hour is not due at any one of them.
    return open->end < Entry::endless ? std::optional(opens) : std::nullopt;
}

} // namespace

std::vector<Entry> diary_of(const View& view, PersonId id, Seconds from, Seconds to) {
    return DiaryWriter(view, id, from, to).write();
}

std::uint16_t day_number(const Content& content, const Archetype& archetype, Seconds time) {
    return static_cast<std::uint16_t>((time + day - wrap(content.day_starts + archetype.shift, day)) / day);
}

DailyCount count_today(const View& view, PersonId id, const Option& option) {
    const Person& person = view.state.people[id];
    const std::uint16_t today =
        day_number(view.content, view.content.archetypes[person.archetype], view.state.now().count);
    return option.counter != Option::none && person.day == today ? view.state.counts[id][option.counter] : DailyCount{};
}

std::optional<Entry> next_due(const View& view, PersonId id) {
    const Person& person = view.state.people[id];
    const Seconds now = view.state.now().count;
    std::optional<Entry> first;
    const auto consider = [&](const Entry& entry) {
        if (entry.from <= now + day && (!first || entry.from < first->from)) {
            first = entry;
        }
    };
    for (const Entry& entry : diary_of(view, id, now, now + day)) {
        WorldFacts facts(view.content, view.map, view.state, id);
        facts.as_of = GameTime::at(entry.from);
        const auto holds = [&facts](const Expression& when) { return when.holds(facts); };
        if (entry.engagement != nullptr &&
            !schedules::applies(view.content, view.state, id, *entry.engagement, facts.as_of, holds)) {
            continue;
        }
        if (entry.from > now && !entry.is_under_way && entry.chance > 0.5 && (entry.activity || entry.place)) {
            consider(entry);
        }
    }
    for (const Option& option : view.content.archetypes[person.archetype].options) {
        const Activity& activity = view.content.activities[option.activity];
        // A duty that depends on goods or needs, such as fetching tools, may well not come up.
        constexpr std::uint32_t unforeseeable =
            sources(Source::self, Source::needs, Source::home, Source::work, Source::village);
        const std::optional<Seconds> start =
            (activity.when.reads & unforeseeable) == 0 ? next_start(view, id, option) : std::nullopt;
        if (start) {
            consider({activity.duty ? Basis::duty : Basis::minimum, option.activity, {}, *start});
        }
    }
    if (first && !first->place && first->activity) {
        first->place = fixed_place(view.map, person, view.content.activities[first->activity].target);
    }
    return first;
}

} // namespace populace::predict
