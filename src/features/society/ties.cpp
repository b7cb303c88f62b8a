// Changes what people are to each other: opinions, news, circles, marriages and homes. Deeds, senses, ageing and the C
// API call it. A tie is one person's opinion of another, from -100 to 100. News is the knowledge that someone caused a
// stimulus, such as a theft. Each person has a fixed number of rows for both, and the weakest tie or the stalest news
// gives way to the latest. Circles are clusters of similar acquaintances, which each person works out once a day.

#include "features/society/ties.hpp"

#include "features/society/queries.hpp"
#include "model/census.hpp"

namespace populace::society {
namespace {

/// From first to last forgotten. An unused tie counts as `dead`.
enum class Closeness : std::uint8_t { dead, acquainted, kin, married };

Closeness closeness_of(const State& state, PersonId id, Known who) {
    const PersonId other = living(state, who);
    if (!other) {
        return Closeness::dead;
    }
    if (state.society.lives[id].spouse.is(who)) {
        return Closeness::married;
    }
    return are_kin(state, id, other) ? Closeness::kin : Closeness::acquainted;
}

/// Returns the key by which ties are forgotten, lowest first. Closeness decides. Among the equally close, it is the
/// strength of the opinion, good or bad, less 10 for each day since the tie was last renewed.
std::pair<Closeness, double> strength_of(const State& state, PersonId id, const Tie& tie) {
    const Closeness closeness = closeness_of(state, id, tie.who);
    const double days = static_cast<double>(state.now() - tie.met) / day;
    return {closeness, closeness == Closeness::dead ? 0 : std::abs(tie.opinion) - (10 * days)};
}

/// Sorts the living people whom one person knows into circles, by k-means on their graded traits and on the person's
/// opinion of them. The constructor seeds each circle with one of them at random.
class Clustering {
public:
    Clustering(const Content& content, State& state, PersonId id) : grades_(content.society.grades), state_(state) {
        for (Tie& tie : state.society.ties[id]) {
            tie.circle = Life::no_circle;
            if (living(state, tie.who)) {
                ties_[count_++] = &tie;
            }
        }
        circles_ = std::min(content.society.circles, count_);
        Random random(content.seed, Purpose::circles, state.person_serials.number_of(id));
        for (std::size_t circle = 0; circle < circles_; ++circle) {
            std::swap(ties_[circle], ties_[circle + random.below(count_ - circle)]);
            ties_[circle]->circle = static_cast<std::uint8_t>(circle);
        }
    }

    /// Sets the circle of each tie. Returns the circle with the highest mean opinion, or `Life::no_circle`.
    std::uint8_t run() {
        constexpr int most_rounds = 8;
        find_middles();
        for (int round = 0; round < most_rounds && circles_ > 0 && regroup(); ++round) {
            find_middles();
        }
        const auto best = std::ranges::max_element(std::span(middles_).first(circles_), {},
                                                   [this](const Middle& each) { return each[grades_.size()]; });
        return circles_ == 0 ? Life::no_circle : static_cast<std::uint8_t>(&*best - middles_.data());
    }

private:
    /// The centroid of a circle: one axis for each graded trait, and then one for opinion.
    using Middle = std::array<double, limits::traits + 1>;

    double feature(const Tie& tie, std::size_t axis) const {
        return axis == grades_.size() ? tie.opinion : state_.vars.own.people[tie.who.row][grades_[axis].column];
    }

    void find_middles() {
        for (std::size_t circle = 0; circle < circles_; ++circle) {
            for (std::size_t axis = 0; axis <= grades_.size(); ++axis) {
                double sum = 0;
                double members = 0;
                for (const Tie* tie : std::span(ties_).first(count_)) {
                    sum += tie->circle == circle ? feature(*tie, axis) : 0;
                    members += tie->circle == circle ? 1 : 0;
                }
                // An empty circle is put far from everyone, where it is also the least liked.
                middles_[circle][axis] = members > 0 ? sum / members : -1e6;
            }
        }
    }

    /// Moves each tie to the circle with the nearest centroid. Returns true if any tie moved.
    bool regroup() {
        bool moved = false;
        for (Tie* tie : std::span(ties_).first(count_)) {
            const auto away = [&](const Middle& middle) {
                double sum = 0;
                for (std::size_t axis = 0; axis <= grades_.size(); ++axis) {
                    sum += (feature(*tie, axis) - middle[axis]) * (feature(*tie, axis) - middle[axis]);
                }
                return sum;
            };
            const auto nearest = static_cast<std::uint8_t>(
                &*std::ranges::min_element(std::span(middles_).first(circles_), {}, away) - middles_.data());
            moved = std::exchange(tie->circle, nearest) != nearest || moved;
        }
        return moved;
    }

    const std::vector<Grade>& grades_;
    const State& state_;
    std::array<Tie*, limits::ties> ties_{};
    std::size_t count_ = 0;
    std::size_t circles_ = 0;
    std::array<Middle, limits::circles> middles_{};
};

} // namespace

Tie* meet(State& state, PersonId id, PersonId other) {
    const std::span<Tie> ties = state.society.ties[id];
    const Known who = known_as(state, other);
    auto tie = std::ranges::find_if(ties, [who](const Tie& each) { return each.who.is(who); });
    if (tie == ties.end()) {
        tie = std::ranges::min_element(ties, {}, [&](const Tie& each) { return strength_of(state, id, each); });
        if (closeness_of(state, id, tie->who) > std::max(closeness_of(state, id, who), Closeness::acquainted)) {
            return nullptr;
        }
        *tie = {who, 0, {}};
    }
    tie->met = state.now();
    return &*tie;
}

void change_opinion(State& state, PersonId id, PersonId other, double change) {
    if (Tie* tie = meet(state, id, other)) {
        // Adding zero turns -0 into 0, so that equal opinions have the same bits.
        tie->opinion = static_cast<float>(std::clamp(tie->opinion + change, -100.0, 100.0)) + 0.0F;
    }
}

bool hear(const Content& content, State& state, Events& events, PersonId id, const News& news) {
    const std::span<News> own = state.society.news[id];
    // A person keeps one piece of news of each kind about each culprit. News of a later deed replaces it.
    auto row = std::ranges::find_if(
        own, [&](const News& each) { return each.kind == news.kind && each.culprit.is(news.culprit); });
    if (news.culprit.row == id || (row != own.end() && row->time >= news.time)) {
        return false;
    }
    if (row == own.end()) {
        row = std::ranges::min_element(
            own, {}, [&](const News& each) { return std::pair(is_fresh(content, state, each), each.time); });
    }
    *row = news;
    change_opinion(state, id, news.culprit.row, content.stimuli[news.kind].opinion * (news.teller ? 0.5 : 1));
    Event event{EventKind::learned, state.now(), id, {}, {}, news.teller.row, news.kind};
    event.from = {news.culprit.row};
    events.raise(event);
    return true;
}

void settle_news(State& state, PersonId id, std::size_t kind, PersonId culprit, bool settled) {
    for (News& news : state.society.news[id]) {
        if (news.kind == kind && news.culprit.is(known_as(state, culprit))) {
            news.settled = settled ? 1 : 0;
        }
    }
}

void find_circles(const Content& content, State& state, PersonId id) {
    state.society.lives[id].circle = Clustering(content, state, id).run();
}

void hand_down_grudges(const Content& content, State& state, PersonId parent, PersonId only) {
    const double share = content.archetypes[state.people[parent].archetype].character.grudges;
    const auto turn_against = [&state, share](PersonId who, PersonId other, float grudge) {
        if (grudge <= -friendship) {
            const Tie* own = tie_to(state, who, other);
            change_opinion(state, who, other, std::min((share * grudge) - (own != nullptr ? own->opinion : 0), 0.0));
        }
    };
    const std::span<const Tie> ties = state.society.ties[parent];
    for (const Tie& grudge : share > 0 ? ties : ties.first(0)) {
        const PersonId enemy = grudge.opinion <= -friendship ? living(state, grudge.who) : PersonId{};
        // This is read first, since the enemy may forget a dead parent to make room for the child.
        const Tie* back = enemy ? tie_to(state, enemy, parent) : nullptr;
        const float returned = back != nullptr ? back->opinion : 0;
        for (const Tie& tie : enemy ? ties : ties.first(0)) {
            const PersonId child = living(state, tie.who);
            if (child && (!only || child == only) && child != enemy && is_parent(state, parent, child) &&
                !are_kin(state, child, enemy)) {
                turn_against(child, enemy, grudge.opinion);
                turn_against(enemy, child, returned);
            }
        }
    }
}

void count_in_household(State& state, PersonId id, int change) {
    if (state.society.households.empty() || !is_alive(state, id)) {
        return;
    }
    if (const PlaceId village = state.society.lives[id].village) {
        state.society.households[village].villagers += static_cast<std::uint32_t>(change);
    }
    if (const PlaceId home = state.people[id].home) {
        Household& household = state.society.households[home];
        household.residents += static_cast<std::uint32_t>(change);
        household.householders += static_cast<std::uint32_t>(change * state.society.lives[id].householder);
    }
}

void count_households(State& state) {
    std::ranges::fill(state.society.households, Household{});
    for (const PersonId id : state.society.lives.ids()) {
        count_in_household(state, id, 1);
    }
}

bool is_villager(const Content& content, const State& state, PersonId id) {
    const std::optional<std::size_t> faction = content.archetypes[state.people[id].archetype].faction;
    return state.society.lives[id].village || (faction && content.factions[*faction].is_villages);
}

void move_in(const Content& content, State& state, PersonId id, PlaceId home, bool householder, PlaceId village) {
    count_in_household(state, id, -1);
    state.people[id].home = home;
    state.society.lives[id].householder = householder ? 1 : 0;
    if (village && is_villager(content, state, id)) {
        state.society.lives[id].village = village;
    }
    ensure_individual(content, state, id).own_home = 1;
    count_in_household(state, id, 1);
}

void marry(State& state, PersonId id, PersonId other) {
    for (const auto& [one, spouse] : {std::pair{id, other}, {other, id}}) {
        if (!one) {
            continue;
        }
        const PersonId former = present(state, std::exchange(state.society.lives[one].spouse, known_as(state, spouse)));
        if (former && former != spouse && state.society.lives[former].spouse.row == one) {
            state.society.lives[former].spouse = {};
        }
        if (spouse) {
            meet(state, one, spouse);
        }
    }
}

} // namespace populace::society
