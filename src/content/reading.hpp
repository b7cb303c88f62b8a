#pragma once

#include "content/field.hpp"
#include "state/facts.hpp"

#include <map>

/// What the readers of the world's sections share. `read_definitions` calls them in the order declared here.
namespace populace {

struct Reading {
    Fields root;
    Report& report;
    Definitions& out;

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
    std::map<std::string, std::vector<CohortId>, std::less<>> members{};
    std::vector<std::pair<PlaceId, CohortId>> owners{};
    std::map<std::pair<ActivityId, std::uint64_t>, ActivityId> variants{}; ///< By base and fingerprint of overrides.
    std::vector<std::pair<ActivityId, Value>> post_activities{}; ///< By post: its activity, and what it changes in it.
    std::vector<Value> object_places{};                          ///< By object: the `at` that it gives its offers.
    std::map<Schedule, ScheduleId> schedules{};
    std::size_t ranges = 0; ///< In all of `schedules`.

    /// Equal schedules share one row.
    ScheduleId intern(const Schedule& schedule, Where where);
    ScheduleId hours(const Field& field, ScheduleId fallback);
    /// A change per game hour, which may follow the environment.
    Expression rate(const Field& field) const;
    /// `{ need = rate }`.
    std::vector<Effect> effects(const Field& table) const;
    /// "home", "work", "shelter", a kind of place or a place.
    Target target(const Field& field);
    /// A kind of place or a place.
    Target site(const Field& field);
    /// Names of people, roles and families: their entries of `[people]`, in order and each once.
    std::vector<CohortId> cohorts(const Field& field);
    /// Likewise but sorted, and nothing if it is absent or "everyone".
    std::optional<std::vector<CohortId>> audience(const Field& field);
    /// None if it is absent.
    CohortId entry_of_people(const Field& field);
    std::optional<std::size_t> stimulus(const Field& field) const { return field.choice(stimuli, "stimulus"); }
    std::optional<ActivityId> activity(const Field& field) const;
    Expression condition(const Field& field, double fallback = 1) const;

    /// A condition that must never be polled.
    Expression standing_rule(const Field& field) const;
};

constexpr Span any_number{-1e6, 1e6};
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

/// Takes `tags`, `user` and `renamed_from` out of every definition.
void take_labels(Value& document, Report& report, Definitions& out);
/// Defines the activity of appointments that name none.
void add_implied_activity(Value& document);

/// Only the names, so that the vocabulary can be made before any expression is read.
void name_climate(Reading& reading);
void name_needs(Reading& reading);
void name_goods(Reading& reading);
void name_society(Reading& reading);
void name_people(Reading& reading);
void name_stimuli(Reading& reading);
void name_parts(Reading& reading);

void read_climate(Reading& reading);
void read_needs(Reading& reading);
void read_prices(Reading& reading);
/// `[x0, y0, x1, y1]`, with its corners in either order.
std::optional<Bounds> read_bounds(const Field& field);
void read_map(Reading& reading);
void read_wilds(Reading& reading);
void read_goals(Reading& reading);
void read_activities(Reading& reading);
void read_posts(Reading& reading);
void read_rules(Reading& reading);
void read_objects(Reading& reading);
void read_scenes(Reading& reading);
void read_people(Reading& reading);
void read_stimuli(Reading& reading);
void read_host(Reading& reading);
void finish_society(Reading& reading);

// Parts that several sections have.

/// For what can only run on play time, whether or not it says so.
std::int64_t play_ticks(const Field& field, std::int64_t fallback);

/// Gives a definition the labels of the one beneath it, such as its role, and gives the positions of all its tags.
std::vector<std::uint16_t> inherit_labels(Definitions& out, const std::string& key, const std::string& beneath);
/// `items`, `room`, `prices` and `vars`, over what `into` has already. Tells if any of them is given.
bool read_belongings(Reading& reading, Fields& keys, Owner owner, Belongings& into);
/// `doer` is whom they are done for, and `readable` what their expressions may read.
Deeds read_deeds(Reading& reading, Fields& keys, Owner doer, std::uint32_t readable);
/// Null if there are none. `key` gives those that need a person.
std::shared_ptr<const SocialDeeds> read_social_deeds(Reading& reading, const std::function<Field(const char*)>& key,
                                                     const Field& builds, const Usage& usage);
void read_grade(Reading& reading, Fields& keys, Grade& grade);
void read_character(Reading& reading, Fields& keys, Character& character);
/// For a field that speaks of them all, and is wrong if there are none.
std::vector<std::size_t> items_in_hand(const Reading& reading, const Field& field);
/// `{ need = amount }`.
std::vector<Amount> read_changes(Reading& reading, const Field& table, std::uint32_t readable);
/// `slots`, for a kind or for a place, which has a position. Tells if it changed the fitting.
bool read_slots(Reading& reading, const Field& field, std::optional<Point> position, Admission& admission,
                Fitting& fitting);
SlotName slot_called(Reading& reading, const Field& field);
/// `when`, `below` and `again_after`, for a person.
void read_trigger(Reading& reading, Fields& keys, Trigger& trigger);
std::optional<Force> read_force(Reading& reading, const Field& field, bool has_caller);
/// An entry's `at` or, without one, its own name.
Value site_or_name(const Field& entry, Fields& keys);
std::vector<KindId> read_kinds(const Reading& reading, const Field& field);
void read_senses(const Field& table, Senses& senses);
std::optional<Reaction> read_reaction(Reading& reading, const Field& table, float& odds);
/// A stage that goes to no place, if the keys make one.
std::optional<Stage> read_seeking(Reading& reading, Fields& keys, bool reacts);
void read_stages(Reading& reading, Fields& keys, Activity& activity);
/// The activity with these keys changed. Equal overrides share one variant.
ActivityId variant_of(Reading& reading, ActivityId base, const Value& overrides);

} // namespace populace
