// Registers the speech feature. The hooks here keep its cooldowns and turns sound as people go, and through saves. The
// state knows lines and topics by the hashes of their names, so a change of content needs only the people translated.

#include "features/speech/module.hpp"

#include "generate/tables.hpp"
#include "save/audit.hpp"
#include "save/carry_over.hpp"

namespace populace::speech {
namespace {

constexpr std::array<std::string_view, 1> sections{"lines"};

void rebuild_indexes(const Content& content, State& state) {
    const std::size_t few = content.speech.lines.empty() ? 0 : generate::room_for_a_few(content, state);
    state.speech.spoken.reserve(std::min<std::size_t>(32 * few, 16'384));
    state.speech.echoes.reserve(content.speech.wordings.size());
    state.speech.turns.reserve(few);
    state.speech.nearby.reserve(4 * few);
}

void person_removed(Simulation& sim, PersonId id) {
    Speech& speech = sim.state.speech;
    std::erase_if(speech.spoken, [id](const Spoken& each) { return each.person == id; });
    std::erase_if(speech.turns,
                  [id](const Turn& each) { return each.person == id || each.to == id || each.subject == id; });
}

void audit(const save::Manifest& /*manifest*/, const State& state) {
    const Speech& speech = state.speech;
    insist(save::is_by_person(speech.spoken, false) && save::is_by_person(speech.turns, true) &&
               save::ascends(speech.echoes, &Echo::wording),
           "order of rows");
}

void carry_over(save::CarryOver& carry) {
    Speech& speech = carry.state.speech;
    speech.echoes = carry.old.speech.echoes;
    for (Spoken each : carry.old.speech.spoken) {
        each.person = carry.match.person(each.person);
        if (each.person) {
            insert_row(speech.spoken, each);
        }
    }
    for (Turn each : carry.old.speech.turns) {
        for (PersonId* id : {&each.person, &each.to, &each.subject}) {
            *id = carry.match.person(*id);
        }
        if (each.person) {
            insert_row(speech.turns, each);
        }
    }
}

} // namespace

constexpr Module module{
    .sections = sections,
    .read_activity_keys = read_activity_keys,
    .read_stage_keys = read_stage_keys,
    .read_after_people = read_after_people,
    .finish_reading = finish_reading,
    .warn = warn,
    .size_people_tables = nullptr,
    .size_place_tables = nullptr,
    .rebuild_indexes = rebuild_indexes,
    .add_systems = add_systems,
    .person_added = nullptr,
    .person_removed = person_removed,
    .place_removed = nullptr,
    .map_changed = nullptr,
    .audit = audit,
    .carry_over = carry_over,
};

} // namespace populace::speech
