#pragma once

#include "model/facts.hpp"
#include "toml/field.hpp"
#include "toml/inheritance.hpp"

/// What the readers of the world's sections share. `read_content` calls them in the order declared here.
namespace populace::load {

struct Reading {
    toml::Fields root;
    Report& report;
    Content& out;
    Map& map;
    Calendar calendar{};
    Vocabulary vocabulary{};
    std::vector<std::string> needs{};
    std::vector<std::string> kinds{};
    std::vector<std::string> activities{};
    std::map<std::string, PlaceId, std::less<>> places{};
    std::vector<std::string> items{};
    std::vector<std::string> vars{};
    std::vector<std::string> stimuli{};
    std::vector<std::string> skills{};
    /// The entries of `[people]` under their own name, their role's and their family's.
    std::map<std::string, std::vector<ArchetypeId>, std::less<>> members{};
    std::vector<std::pair<PlaceId, ArchetypeId>> owners{};
    std::map<std::pair<ActivityId, std::uint64_t>, ActivityId> variants{}; ///< By base and fingerprint of overrides.
    std::vector<std::pair<ActivityId, toml::Value>>
        post_activities{};                    ///< By post: its activity, and what it changes in it.
    std::vector<toml::Value> object_places{}; ///< By object: the `at` that it gives its offers.
    std::vector<std::pair<schedules::Force, ActivityId>>
        forces{}; ///< Each with the activity that has it, or none for a rule's.
    std::map<Schedule, ScheduleId> schedules{};
    std::size_t ranges = 0; ///< In all of `schedules`.

    /// Equal schedules share one row.
    ScheduleId intern(const Schedule& schedule, Where where);
    ScheduleId hours(const toml::Field& field, ScheduleId fallback);
    /// A change per game hour, which may follow the environment.
    Expression rate(const toml::Field& field) const;
    /// `{ need = rate }`.
    std::vector<Effect> effects(const toml::Field& table) const;
    /// "home", "work", "shelter", a kind of place or a place.
    Target target(const toml::Field& field);
    /// A kind of place or a place.
    Target site(const toml::Field& field);
    /// Names of people, roles and families: their entries of `[people]`, in order and each once.
    std::vector<ArchetypeId> archetypes(const toml::Field& field);
    /// Likewise but sorted, and nothing if it is absent or "everyone".
    std::optional<std::vector<ArchetypeId>> audience(const toml::Field& field);
    /// The position of a `go` among some words that a verb gives a meaning of its own, such as "away". A place or a
    /// kind of that name comes first.
    std::optional<std::size_t> go_word(const toml::Field& go, std::span<const std::string> words) const;
    /// Makes room on each person's stack for at least one paused activity.
    void allow_pausing() const { out.paused_depth = std::max<std::size_t>(out.paused_depth, 1); }
    /// None if it is absent.
    ArchetypeId entry_of_people(const toml::Field& field);
    std::optional<std::size_t> stimulus(const toml::Field& field) const { return field.choice(stimuli, "stimulus"); }
    std::optional<ActivityId> activity(const toml::Field& field) const;
    Expression condition(const toml::Field& field, double fallback = 1) const;

    /// A condition that must never be polled.
    Expression standing_rule(const toml::Field& field) const;
};

constexpr toml::Span any_number{-1e6, 1e6};
constexpr std::uint32_t announced_sources =
    environment_sources | sources(Source::world_vars, Source::exposure, Source::traits);
constexpr std::uint32_t world_sources =
    environment_sources | sources(Source::world_vars, Source::clock, Source::named, Source::ground);
constexpr std::uint32_t person_sources =
    announced_sources | world_sources | sources(Source::self, Source::needs, Source::place, Source::home, Source::work);
constexpr std::uint32_t pair_sources = person_sources | sources(Source::partner);
constexpr std::uint32_t reaction_sources = pair_sources | sources(Source::stimulus);
constexpr std::string_view no_partner =
    "partner. belongs where there is one, as in a pick or after it, stimulus. in a reaction, and cycle. in a cycle";

/// What the reader of one stage knows of the activity round it.
struct StageContext {
    /// These four are the activity's own, for a stage that gives none.
    std::vector<Effect> effects;
    std::string animation;
    std::string held;
    toml::Field exit;
    bool reacts = false;     ///< The activity is a reaction.
    bool seeks = false;      ///< It has `with`, and so begins by going to someone.
    bool in_company = false; ///< An earlier stage has found partners, and none since has left them.

    bool has_partner() const { return in_company || seeks; }
    /// The sources that the stage's expressions may read.
    std::uint32_t readable() const {
        const std::uint32_t usual = has_partner() ? pair_sources : person_sources;
        return reacts ? reaction_sources : usual;
    }
};

/// Takes `tags`, `user` and `renamed_from` out of every definition.
void take_labels(toml::Value& document, toml::Sections sections, Report& report, Content& out);

/// Only the names, so that the vocabulary can be made before any expression is read.
void name_climate(Reading& reading);
void name_needs(Reading& reading);
void name_people(Reading& reading);

void read_climate(Reading& reading);
void read_needs(Reading& reading);
/// `[x0, y0, x1, y1]`, with its corners in either order.
std::optional<Bounds> read_bounds(const toml::Field& field);
void read_map(Reading& reading);
void read_wilds(Reading& reading);
void read_activities(Reading& reading);
void read_people(Reading& reading);
/// Numbers the animations and held items, for the records that carry no text.
void list_looks(Reading& reading);

// Parts that several sections have.

/// For what can only run on play time, whether or not it says so.
std::int64_t play_ticks(const toml::Field& field, std::int64_t fallback);

/// Gives a definition the labels of the one beneath it, such as its role, and gives the positions of all its tags.
std::vector<std::uint16_t> inherit_labels(Content& out, const std::string& key, const std::string& beneath);
/// `slots`, for a kind or for a place, which has a position. Tells if it changed the fitting.
bool read_slots(Reading& reading, const toml::Field& field, std::optional<Point> position, Admission& admission,
                Fitting& fitting);
SlotName slot_named(Reading& reading, const toml::Field& field);
/// `when`, `below` and `again_after`, for a person.
void read_trigger(Reading& reading, toml::Fields& keys, Trigger& trigger);
/// An entry's `at` or, without one, its own name.
toml::Value site_or_name(const toml::Field& entry, toml::Fields& keys);
std::vector<KindId> read_kinds(const Reading& reading, const toml::Field& field);
void read_stages(Reading& reading, toml::Fields& keys, Activity& activity);
/// The activity with these keys changed. Equal overrides share one variant.
ActivityId variant_of(Reading& reading, ActivityId base, const toml::Value& overrides);

/// Whether an entry of `[traits]` is one that everyone has to some degree.
inline bool is_graded(const toml::Field& trait) {
    return trait.is(toml::Value::Type::table) && trait.raw()->find("grade") != nullptr;
}

} // namespace populace::load
