// Answers read-only questions about people's lives, ties (what one person thinks of another), news and memories of
// places. Expressions, choosers, deeds and the C API all ask them. Grades are traits from 0 to 100, and are stored
// among each person's variables.

#include "features/society/queries.hpp"

#include "features/scenes/queries.hpp"

namespace populace::society {

float sight_of(const Content& content, const State& state, PersonId id) {
    double factor = 1;
    for (const Grade& grade : content.society.grades) {
        factor += grade.sight * state.vars.own.people[id][grade.column] / 100;
    }
    return content.archetypes[state.people[id].archetype].senses.sight * static_cast<float>(std::max(factor, 0.0));
}

const Tie* tie_to(const State& state, PersonId id, PersonId other) {
    const Known wanted = known_as(state, other);
    const std::span<const Tie> ties = state.society.ties[id];
    const auto found = std::ranges::find_if(ties, [wanted](const Tie& tie) { return tie.who.is(wanted); });
    return found == ties.end() ? nullptr : &*found;
}

bool is_parent(const State& state, PersonId parent, PersonId child) {
    const auto& [mother, father] = state.society.lives[child].parents;
    return mother.is(known_as(state, parent)) || father.is(known_as(state, parent));
}

bool are_kin(const State& state, PersonId id, PersonId other) {
    const std::array<Known, 2>& own = state.society.lives[id].parents;
    const std::array<Known, 2>& theirs = state.society.lives[other].parents;
    return own[0].is(theirs[0]) || own[1].is(theirs[1]) || is_parent(state, id, other) || is_parent(state, other, id);
}

double likeness(const Content& content, const State& state, PersonId id, PersonId other) {
    const std::vector<Grade>& grades = content.society.grades;
    double apart = 0;
    for (const Grade& grade : grades) {
        apart += std::abs(state.vars.own.people[id][grade.column] - state.vars.own.people[other][grade.column]);
    }
    // Two uniform draws lie a third of their range apart on average, so the factor 3 puts a random pair at about 0.
    return grades.empty() ? 0 : std::max(1 - (3 * apart / (100 * static_cast<double>(grades.size()))), -1.0);
}

bool is_fresh(const Content& content, const State& state, const News& news) {
    return news.settled == 0 && news.culprit && present(state, news.culprit) &&
           static_cast<bool>(living(state, news.culprit)) !=
               (content.stimuli[news.kind].raiser == senses::Raiser::corpse) &&
           state.now() - news.time < content.stimuli[news.kind].remembered;
}

const News* news_about(const State& state, PersonId id, std::size_t kind, Known culprit) {
    const std::span<const News> own = state.society.news[id];
    const auto found =
        std::ranges::find_if(own, [&](const News& each) { return each.kind == kind && each.culprit.is(culprit); });
    return found == own.end() ? nullptr : &*found;
}

bool may_tell(const Content& content, const State& state, PersonId id, PersonId listener, const News& news) {
    const std::optional<double> trust = content.stimuli[news.kind].secret;
    const PersonId culprit = living(state, news.culprit);
    const bool is_overheard = culprit && culprit != id && scenes::is_in_scene(state, id) &&
                              scenes::is_in_scene(state, culprit) &&
                              state.scenes.company[culprit].scene == state.scenes.company[id].scene;
    if (is_overheard && (trust || content.stimuli[news.kind].opinion < 0)) {
        return false;
    }
    const Tie* tie = trust && listener ? tie_to(state, id, listener) : nullptr;
    return !trust || (tie != nullptr ? tie->opinion : 0) >= *trust;
}

double spare_beds(const Map& map, const State& state, PlaceId place) {
    return std::max(std::floor(double{map.places[place].residents}) - state.society.households[place].residents, 0.0);
}

goods::Count believed_stock(const Content& content, const Map& map, const State& state, const Recollection& memory,
                            std::size_t item) {
    const goods::Count seen = stock_of(content, state, memory)[item];
    if (seen == UINT8_MAX) {
        // A memory counts only up to 255, so a stock that large is judged by what the place really holds, if that is
        // more.
        return std::max(seen, state.goods.held.places[memory.place][item]);
    }
    if (seen > 0 || state.now() - memory.seen < content.society.stale) {
        return seen;
    }
    // The item had run out, but long ago. The person hopes that it is back to half of the place's `room` for it.
    const auto& room = map.fitting_of(memory.place).belongings.room;
    const auto listed = std::ranges::find(room, item, &std::pair<std::size_t, goods::Count>::first);
    return listed == room.end() ? 0 : listed->second / 2;
}

double count_near(const WorldFacts& facts, Point point, KindId kind, PlaceId except) {
    const Map& map = *facts.map;
    double count = 0;
    map.each_landmark(point, point, map.near, [&](const Landmark& other) {
        if (other.kind == kind && other.place != except &&
            progress_at(*facts.content, *facts.state, other.place) >= 1) {
            const std::span<const goods::Count> held = facts.state->goods.held.places[other.place];
            const bool spent =
                !map.fitting_of(other.place).belongings.room.empty() && std::ranges::count(held, 0) == std::ssize(held);
            count += spent ? 0 : 1;
        }
    });
    return count;
}

Valuation valuation_of(const WorldFacts& facts, std::size_t item) {
    const std::vector<Want>& wants =
        facts.content->archetypes[facts.state->people[facts.self].archetype].character.wants;
    const auto want = std::ranges::find(wants, item, &Want::item);
    return want == wants.end() ? Valuation{}
                               : Valuation{want->worth.value(facts), std::max(want->plenty.value(facts), 0.01)};
}

bool is_met(const Ambition& goal, const WorldFacts& facts) {
    const auto has = [&facts](const auto& entry) { return facts.count({facts.self}, entry.first) >= entry.second; };
    return std::ranges::all_of(goal.has, has) && goal.reached.holds(facts);
}

bool has_relations(const State& state) {
    const auto has_kin = [](const Life& life) { return life.spouse || life.parents[0] || life.parents[1]; };
    return std::ranges::any_of(state.society.lives, has_kin) ||
           std::ranges::any_of(state.society.ties.values, [](const Tie& tie) { return static_cast<bool>(tie.who); });
}

} // namespace populace::society
