// Checks the scenes of a loaded save, so that a damaged file is refused instead of crashing a later step. Each `insist`
// refuses the save if its condition is false. The checks cover the list of who is present at each place, the members of
// meetings, groups and casts, and each play (the running state of a script at one place).

#include "save/audit.hpp"

#include "features/scenes/module.hpp"
#include "features/scenes/tuples.hpp"

namespace populace::scenes {
namespace {

/// Checks that each place's list of those present is well linked, and holds exactly the people flagged as listed there.
void audit_gatherings(const State& state) {
    const Scenes& scenes = state.scenes;
    std::size_t listed = 0;
    for (const PlaceId place : scenes.gatherings.ids()) {
        // The back links also catch a list that loops, since it would reach someone from a second predecessor.
        PersonId previous;
        for (PersonId id = scenes.gatherings[place].first; id; id = scenes.company[id].next) {
            const Person& person = state.people[id];
            insist(scenes.company[id].previous == std::exchange(previous, id) && person.at.place == place &&
                       person.flags.has(PersonFlag::listed) && !person.flags.has(PersonFlag::walking),
                   "company");
            ++listed;
        }
    }
    insist(listed == save::count_flagged(state, PersonFlag::listed), "company");
    for (const PersonId id : scenes.company.ids()) {
        insist(state.people[id].flags.has(PersonFlag::listed) ||
                   !(scenes.company[id].next || scenes.company[id].previous),
               "company");
    }
}

/// Checks that each scene row is free, or is a meeting, a group or a cast of exactly the people whose own rows say that
/// they are in it.
void audit_members(const State& state) {
    struct Found {
        PersonFlag as = PersonFlag::in_stage;
        std::size_t members = 0;
    };
    const Scenes& scenes = state.scenes;
    Table<SceneId, Found> found(scenes.rows.size());
    for (const PersonId id : state.people.ids()) {
        const Person& person = state.people[id];
        const auto enrol = [&](PersonFlag as, const auto& row_for) {
            if (person.flags.has(as)) {
                const SceneId row =
                    scenes.company.empty() || person.flags.has(PersonFlag::dead) ? SceneId{} : row_for();
                insist(row && scenes.rows[row].position_of(id) < scenes.rows[row].size &&
                           (found[row].members == 0 || found[row].as == as),
                       "scenes");
                found[row] = {as, found[row].members + 1};
            }
        };
        enrol(PersonFlag::in_scene, [&] { return scenes.company[id].scene; });
        enrol(PersonFlag::grouped, [&] { return scenes.company[id].group; });
        enrol(PersonFlag::cast,
              [&] { return person.at.place ? scenes.gatherings[person.at.place].staged : SceneId{}; });
    }
    for (const SceneId row : scenes.rows.ids()) {
        const Scene& scene = scenes.rows[row];
        const auto [as, members] = found[row];
        insist(scene.size == members && (members != 1 || as == PersonFlag::cast) &&
                   (members <= limits::group_members || as != PersonFlag::grouped) &&
                   std::cmp_equal(std::ranges::count(scene.members, PersonId{}), scene.members.size() - members),
               "scenes");
    }
    for (const Gathering& gathering : scenes.gatherings) {
        insist(!gathering.staged || found[gathering.staged].as == PersonFlag::cast, "scenes");
    }
    for (SceneId row = scenes.first_free; row; row = scenes.rows[row].next_free) {
        insist(found[row].members++ == 0, "scenes");
    }
}

/// Checks that every part, rule and term of one play exists in its script or in its cast of `size` actors.
void audit_play(const Script& script, const Play& play, std::size_t size) {
    const auto is_word = [&script](std::size_t term) {
        return term >= first_word && term - first_word < script.words.size();
    };
    const auto is_term = [&](Term term) { return term == no_term || term < size || is_word(term); };
    const auto is_tuple = [&](const Tuple& tuple) { return is_word(tuple[0]) && std::ranges::all_of(tuple, is_term); };
    const auto is_rule = [&script](std::uint8_t rule) { return rule == Actor::no_rule || rule < script.rules.size(); };
    insist(is_rule(play.fired) && std::ranges::all_of(std::span(play.tuples).first(play.tuple_count), is_tuple) &&
               std::ranges::all_of(play.more_tuples, is_tuple),
           "scenes");
    for (const Actor& actor : std::span(play.actors).first(size)) {
        insist(actor.part < script.parts.size() && (actor.prop == no_term || is_word(actor.prop)) &&
                   is_rule(actor.rule),
               "scenes");
        if (actor.rule == Actor::no_rule) {
            insist(actor.until == PlayTime::never(), "scenes");
            continue;
        }
        const auto is_bound = [&](const Tuple& pattern) { return is_tuple(filled_in(pattern, actor.bindings)); };
        insist(std::ranges::all_of(actor.bindings, is_term) &&
                   std::ranges::all_of(script.rules[actor.rule].during, is_bound) &&
                   std::ranges::all_of(script.rules[actor.rule].adds, is_bound),
               "scenes");
    }
}

/// Checks that each play is either spare and empty, or is used by exactly one place and has that place's script.
void audit_plays(const Content& content, const Map& map, const State& state) {
    const Scenes& scenes = state.scenes;
    insist(scenes.dues.size() == scenes.plays.size() && scenes.next_due > state.clock.play &&
               (scenes.next_due == PlayTime::never() || !scenes.plays.empty()),
           "scenes");
    std::vector<std::uint32_t> rows(scenes.spare_plays.begin(), scenes.spare_plays.end());
    for (const std::uint32_t row : rows) {
        insist(row < scenes.plays.size() && scenes.dues[row] == PlayTime::never() &&
                   scenes.plays[row].tuple_count == 0 && scenes.plays[row].more_tuples.empty() &&
                   scenes.plays[row].fired == Actor::no_rule,
               "scenes");
    }
    for (const PlaceId place : scenes.gatherings.ids()) {
        if (const SceneId staged = scenes.gatherings[place].staged) {
            const Scene& scene = scenes.rows[staged];
            const auto script =
                std::ranges::find_if(content.scripts, [&](const Script& each) { return map.is_among(each.at, place); });
            insist(scene.play < scenes.plays.size() && scenes.plays[scene.play].place == place &&
                       script != content.scripts.end() &&
                       scenes.plays[scene.play].script == script - content.scripts.begin(),
                   "scenes");
            audit_play(*script, scenes.plays[scene.play], scene.size);
            rows.push_back(scene.play);
        }
    }
    insist(rows.size() == scenes.plays.size() && save::are_distinct(rows), "scenes");
}

/// Checks that a guest or a member of a meeting is in a stage that has partners. A guest may also be walking, because a
/// follower in a group is a guest of the leader's walk.
void audit_company(const Content& content, const Person& person) {
    const Frame& top = person.top;
    const Stage& stage = content.activities[top.activity].stages[top.stage];
    const bool in_company = stage.together || stage.verb->finds_company;
    insist(!top.flags.has(FrameFlag::guest) || in_company ||
               (person.flags.has(PersonFlag::walking) && !top.flags.has(FrameFlag::returning)),
           "activities");
    insist(!person.flags.has(PersonFlag::in_scene) || (in_company && person.at.place), "scenes");
}

} // namespace

void audit_with_content(const Content& content, const nav::Navigator& navigator, const State& state) {
    for (const Person& person : state.people) {
        if (person.top.activity) {
            audit_company(content, person);
        }
    }
    audit_scenes(content, navigator.map(), state);
}

void audit_scenes(const Content& content, const Map& map, const State& state) {
    audit_gatherings(state);
    audit_members(state);
    audit_plays(content, map, state);
}

} // namespace populace::scenes
