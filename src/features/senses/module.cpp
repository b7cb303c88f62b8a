// Defines the `Module` of the senses feature, which covers stimuli (such as a shout), who notices them, and how they
// react. The loader, the world and the save code call its hooks. Those here add the `stimulus.` names to expressions,
// reserve memory, and forget a removed person; the rest are declared in module.hpp.

#include "features/senses/module.hpp"

#include "features/crime/queries.hpp"
#include "generate/tables.hpp"
#include "model/names.hpp"

namespace populace::senses {
namespace {

constexpr std::array<std::string_view, 1> sections{"stimuli"};

constexpr std::array<std::string_view, 1> verb_keys{"follow"};

enum class StimulusFact : std::uint8_t { kind, item, distance, repeats, victim };

/// Returns the value of one `stimulus.` name. While a person is deciding whether to react, that is about the stimulus
/// in `facts`. Otherwise it is about the cause of their reaction, with the distance from where they were when that
/// began.
double stimulus_fact(const WorldFacts& facts, std::size_t fact) {
    const Notice* notice = row_of(facts.state->stimuli.notices, facts.self);
    if (notice == nullptr ||
        (facts.stimulus == nullptr && !facts.state->people[facts.self].top.flags.has(FrameFlag::reacting))) {
        return static_cast<StimulusFact>(fact) <= StimulusFact::item ? Stimulus::none : 0;
    }
    const Stimulus& stimulus = facts.stimulus != nullptr ? *facts.stimulus : notice->cause;
    switch (static_cast<StimulusFact>(fact)) {
    case StimulusFact::kind: return stimulus.kind;
    case StimulusFact::item: return stimulus.item;
    case StimulusFact::victim:
        return truth(stimulus.target ? stimulus.target == facts.self
                                     : crime::belongs_at(*facts.content, *facts.state, facts.self, stimulus.place));
    case StimulusFact::repeats: return facts.state->stimuli.repeats(*notice, stimulus.kind, facts.state->clock.play);
    default: return facts.stimulus != nullptr ? metres(facts.way) : norm(stimulus.point - notice->origin_point);
    }
}

void add_names(const Content& content, Vocabulary& vocabulary) {
    const auto add = [&](const char* name, StimulusFact fact, const Vocabulary::Words& words = {}) {
        add_name(vocabulary, name, Source::stimulus,
                 {read_fact<stimulus_fact>, words ? Type::word : Type::number, Aspect::other,
                  static_cast<std::size_t>(fact), words});
    };
    add("stimulus.kind", StimulusFact::kind, words_of(names_of(content.stimuli)));
    add("stimulus.item", StimulusFact::item, words_of(names_of(content.items)));
    add("stimulus.distance", StimulusFact::distance);
    add("stimulus.repeats", StimulusFact::repeats);
    add_name(
        vocabulary, "stimulus.victim", Source::stimulus,
        {read_fact<stimulus_fact>, Type::condition, Aspect::other, static_cast<std::size_t>(StimulusFact::victim)});
}

void prepare_state(const Content& content, const Map& /*map*/, State& state) {
    if (!content.stimuli.empty()) {
        state.stimuli.notices.reserve(generate::room_for_a_few(content, state));
        state.stimuli.waiting.reserve(1024);
        state.stimuli.parties.reserve(256);
    }
}

void person_removed(Simulation& sim, PersonId id) {
    State& state = sim.state;
    const auto forget = [id](Stimulus& stimulus) {
        for (PersonId* named : {&stimulus.source, &stimulus.target, &stimulus.crier}) {
            *named = *named == id ? PersonId{} : *named;
        }
    };
    if (const Notice* own = row_of(state.stimuli.notices, id)) {
        erase_row(state.stimuli.notices, *own);
    }
    for (Notice& notice : state.stimuli.notices) {
        forget(notice.last);
        forget(notice.cause);
    }
    std::ranges::for_each(state.stimuli.waiting, forget);
    std::erase_if(state.stimuli.parties, [id](const Stimuli::Party& each) { return each.person == id; });

    std::erase_if(state.stimuli.more_weariness, [id](const Stimuli::MoreWeariness& each) { return each.person == id; });
}

} // namespace

constexpr Module module{
    .sections = sections,
    .declare = name_stimuli,
    .add_names = add_names,
    .read_activity_keys = read_activity_keys,
    .verb_keys = verb_keys,
    .read_stage = read_stage,
    .read_role_keys = read_role_keys,
    .read_after_people = read_stimuli,
    .size_people_tables = nullptr,
    .size_place_tables = nullptr,
    .prepare_state = prepare_state,
    .add_systems = add_systems,
    .person_added = nullptr,
    .person_removed = person_removed,
    .place_removed = nullptr,
    .map_changed = nullptr,
    .audit = audit,
    .audit_with_content = audit_with_content,
    .carry_over = carry_over,
    .can_carry_frame = can_carry_frame,
};

} // namespace populace::senses
