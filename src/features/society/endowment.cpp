// Sets up a person's life. `endow` runs for everyone when the world starts, and for each person who is added or born.
// It draws their sex, age, life span, name, grades (traits from 0 to 100) and skills from their role. For a birth,
// `descend_from` then sets the age to zero, has the child take after its parents, and ties the family together. The
// draws are keyed by the person's serial number, so a reused row gets a different life.

#include "features/society/endowment.hpp"

#include "features/society/fog.hpp"
#include "features/society/memory.hpp"
#include "features/society/queries.hpp"
#include "features/society/ties.hpp"
#include "model/census.hpp"
#include "sim/whereabouts.hpp"

namespace populace::society {
namespace {

Seconds draw_between(Random& random, const std::array<Seconds, 2>& range) {
    return static_cast<Seconds>(random.between(static_cast<double>(range[0]), static_cast<double>(range[1])));
}

/// Names the person from their role's lists, unless their entry gives a name. Names are dealt in turn by serial number
/// rather than drawn, so that they come round again as late as possible.
void give_name(const Content& content, State& state, PersonId id) {
    const Archetype& archetype = content.archetypes[state.people[id].archetype];
    const std::vector<std::string>& names = archetype.character.names.at(state.society.lives[id].female != 0 ? 0 : 1);
    if (!names.empty() && archetype.title.empty()) {
        const std::uint64_t turn = state.person_serials.number_of(id) + (content.seed % names.size());
        std::string& name = ensure_individual(content, state, id).name;
        name = names[static_cast<std::size_t>(turn % names.size())];
        if (const std::string& surname = state.society.lives[id].surname; !surname.empty()) {
            name.append(" ").append(surname);
        }
    }
}

/// Clears what the person knows and plans, since the row may have been someone else's.
void clear_mind(Society& society, PersonId id) {
    std::ranges::fill(society.ties[id], Tie{});
    std::ranges::fill(society.news[id], News{});
    std::ranges::fill(society.recollections[id], Recollection{});
    std::ranges::fill(society.stocks[id], 0);
    society.quarries[id] = {};
    society.plans[id] = {};
}

} // namespace

void endow(const Content& content, const nav::Navigator& navigator, State& state, PersonId id) {
    const Map& map = navigator.map();
    const Person& person = state.people[id];
    const Archetype& archetype = content.archetypes[person.archetype];
    const Character& character = archetype.character;
    Random random(content.seed, Purpose::life, state.person_serials.number_of(id));
    clear_mind(state.society, id);
    Life& life = state.society.lives[id] = {};
    // The starting people of one `[people]` entry alternate in sex, so that a few of them are never all of one sex.
    const bool founder = id.index < content.population && archetype.count > 1;
    life.female = (founder ? id.index - archetype.first : random.below(2)) % 2 == 0 ? 1 : 0;
    if (const std::optional<bool> female = character.female ? character.female : archetype.profile.female) {
        life.female = static_cast<std::uint8_t>(*female);
    }
    life.born = state.now().count - draw_between(random, character.age);
    if (character.span[1] > 0) {
        life.dies = GameTime::at(life.born + draw_between(random, character.span));
    }
    life.review = state.now();
    life.origin = person.at.place;
    if (const std::vector<std::string>& all = character.surnames; !all.empty()) {
        life.surname = all[static_cast<std::size_t>((state.person_serials.number_of(id) + (content.seed % all.size())) %
                                                    all.size())];
    }
    if (is_villager(content, state, id)) {
        life.village = map.villages.at(map, goal_of(navigator, state, id).point);
    }
    give_name(content, state, id);
    const std::span<double> vars = state.vars.own.people[id];
    for (const Grade& grade : content.society.grades) {
        vars[grade.column] = std::floor(random.between(grade.range[0], grade.range[1]) + 0.5);
    }
    for (const auto& [column, range] : character.starts) {
        vars[column] = std::floor(random.between(range[0], range[1]) + 0.5);
    }
    if (content.society.has_explorers) {
        const Point here = goal_of(navigator, state, id).point;
        start_fog(content, map, state, id, here);
        look_around(content, map, state, id, here, here);
    }
}

void descend_from(const Content& content, State& state, PersonId child, std::array<PersonId, 2> parents) {
    Table<PersonId, Life>& lives = state.society.lives;
    Life& life = lives[child];
    // The child starts at age zero, and keeps the life span that was drawn for it.
    if (life.dies != GameTime::never()) {
        life.dies = life.dies + (state.now().count - life.born);
    }
    life.born = state.now().count;
    // A lone parent stands in for the missing one.
    const std::array<PersonId, 2> both{parents[0] ? parents[0] : parents[1], parents[1] ? parents[1] : parents[0]};
    life.origin = lives[both[0]].origin;
    count_in_household(state, child, -1);
    life.village = lives[both[0]].village;
    count_in_household(state, child, 1);
    if (!lives[both[1]].surname.empty()) {
        life.surname = lives[both[1]].surname;
        give_name(content, state, child);
    }
    life.generation = static_cast<std::uint16_t>(std::max(lives[both[0]].generation, lives[both[1]].generation) + 1);
    Random random(content.seed, Purpose::life, state.person_serials.number_of(child), 1);
    const Columns<double>& vars = state.vars.own.people;
    for (const Grade& grade : content.society.grades) {
        const double mean = (vars[both[0]][grade.column] + vars[both[1]][grade.column]) / 2;
        // A grade that the child's role sets is not inherited.
        const auto& fixed = content.archetypes[state.people[child].archetype].character.starts;
        if (std::ranges::none_of(fixed, [&](const auto& start) { return start.first == grade.column; })) {
            state.vars.own.people[child][grade.column] = std::floor(
                std::clamp(mean + random.between(-grade.varies, grade.varies), grade.range[0], grade.range[1]) + 0.5);
        }
    }
    for (std::size_t i = 0; i < parents.size(); ++i) {
        if (const PersonId parent = parents.at(i)) {
            life.parents.at(i) = known_as(state, parent);
            life.parent_names.at(i) = name_of(content, state, parent);
            ++lives[parent].children;
            change_opinion(state, parent, child, love_of_family);
            change_opinion(state, child, parent, love_of_family);
        }
    }
}

} // namespace populace::society
