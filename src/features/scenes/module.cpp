// Defines the `Module` of scenes (meetings, walking groups, and scripts that are played at places): the table of hooks
// through which the loader, the simulation and saves call this feature. The small hooks are here. They add names to
// expressions, size the tables, and mark the places that list who is present. module.hpp declares the others.

#include "features/scenes/module.hpp"

#include "features/scenes/groups.hpp"
#include "model/names.hpp"

namespace populace::scenes {
namespace {

constexpr std::array<std::string_view, 1> sections{"scenes"};

constexpr std::array<std::string_view, 1> verb_keys{"pick"};

/// Reads `place.parts.NAME`: how many people hold that part at the place. `column` is an index into `Content::parts`.
double cast_as(const WorldFacts& facts, Holder subject, std::size_t column) {
    const Content& content = *facts.content;
    const Scenes& scenes = facts.state->scenes;
    const SceneId row = scenes.gatherings[subject.place].staged;
    if (!row) {
        return 0;
    }
    const Play& play = scenes.plays[scenes.rows[row].play];
    return static_cast<double>(
        std::ranges::count_if(std::span(play.actors).first(scenes.rows[row].size), [&](const Actor& actor) {
            return content.scripts[play.script].parts[actor.part].column == column;
        }));
}

double has_flag(const WorldFacts& facts, Holder subject, std::size_t flag) {
    return truth(facts.state->people[subject.person].flags.has(static_cast<PersonFlag>(flag)));
}

void add_names(const Content& content, Vocabulary& vocabulary) {
    for (const auto& [name, flag] :
         {std::pair{"in_company", PersonFlag::in_scene}, {"in_group", PersonFlag::grouped}}) {
        add_name(vocabulary, person_scopes, name,
                 {read_fact_of<has_flag>, Type::condition, Aspect::other, static_cast<std::size_t>(flag)});
    }
    for (std::size_t i = 0; i < content.parts.size(); ++i) {
        add_name(vocabulary, "place.parts." + content.parts[i], Source::place,
                 {read_fact_of<cast_as>, Type::number, Aspect::part, i});
    }
}

void each_look(Content& content, const LookVisitor& visit) {
    for (Script& script : content.scripts) {
        for (SceneRule& rule : script.rules) {
            visit(rule.gesture, rule.look);
        }
    }
    visit(content.has_groups ? "talk" : "", content.groups.talk_look);
    visit(content.has_groups ? "listen" : "", content.groups.listen_look);
}

void size_people_tables(const Content& content, State& state, std::size_t people) {
    state.scenes.company.resize(content.has_scenes ? people : 0);
}

void size_place_tables(const Content& content, const Map& map, State& state, std::size_t /*known*/) {
    state.scenes.gatherings.resize(content.has_scenes ? map.places.size() : 0);
}

void prepare_state(const Content& content, const Map& map, State& state) {
    const std::size_t people = content.has_births ? state.people.capacity() : state.people.size();
    std::size_t sites = 0;
    for (const Script& script : content.scripts) {
        sites += map.places_of(script.at).size();
    }
    reserve_for_play(state.scenes.rows, content.has_scenes ? (people / 2) + sites : 0);
    state.scenes.plays.reserve(sites);
    state.scenes.dues.reserve(sites);
    state.scenes.spare_plays.reserve(sites);
}

/// Marks as `social` the places at which some activity looks for a partner, allies or foes, or at which a script is
/// played. Only those keep a list of who is present. If an activity looks round at a place that differs from person to
/// person, such as home, every place is marked. Places with a script are also marked as `staged`.
void mark_places(const Content& content, Map& map) {
    bool anywhere = false;
    for (const Activity& activity : content.activities) {
        Target where;
        for (const Stage& stage : activity.stages) {
            if (stage.goes()) {
                where = stage.target;
            }
            if (!stage.looks_around || !content.has_scenes) {
                continue;
            }
            anywhere = anywhere || (where.goal != Goal::kind && where.goal != Goal::place);
            for (const PlaceId place : map.places_of(where)) {
                map.admissions[place].social = true;
            }
        }
    }
    for (const Script& script : content.scripts) {
        for (const PlaceId place : map.places_of(script.at)) {
            map.admissions[place].staged = true;
        }
    }
    for (Admission& admission : map.admissions) {
        admission.social = admission.social || admission.staged || anywhere;
    }
}

void person_reset(Simulation& sim, PersonId id) { leave_group(sim, id); }

} // namespace

constexpr Module module{
    .sections = sections,
    .declare = name_parts,
    .add_names = add_names,
    .verb_keys = verb_keys,
    .read_stage = read_stage,
    .read_before_people = read_scenes,
    .finish_reading = finish_reading,
    .each_look = each_look,
    .warn = warn,
    .size_people_tables = size_people_tables,
    .size_place_tables = size_place_tables,
    .prepare_state = prepare_state,
    .mark_places = mark_places,
    .add_systems = add_systems,
    .person_added = nullptr,
    .person_reset = person_reset,
    .person_removed = nullptr,
    .place_removed = nullptr,
    .map_changed = nullptr,
    .audit = audit,
    .audit_with_content = audit_with_content,
    .carry_over = nullptr,
    .carry_links = carry_links,
};

} // namespace populace::scenes
