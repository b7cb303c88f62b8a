// What the readers of the world files share. `read_content` makes one `Reading` and passes it to the reader of each
// section, in the order declared here, and to the hooks of the features. A reader reports a bad value and goes on with
// a fallback. An archetype is the compiled form of one entry of `[people]`, and a variant is an activity with some keys
// overridden.

#pragma once

#include "model/facts.hpp"
#include "toml/field.hpp"
#include "toml/inheritance.hpp"

namespace populace::load {

/// An entry of a schedule, or an appointment, as it was read and before it is given an option.
struct WrittenEngagement {
    schedules::Engagement engagement;
    ActivityId activity;
    toml::Value overrides; ///< The keys of the activity that this entry changes.
};

/// The variants of each entry of a schedule, by the entry's key.
using WrittenSchedule = std::map<std::string, std::vector<WrittenEngagement>>;

/// The state of one load: the input, the output, and the names that have been declared so far.
struct Reading {
    toml::Fields root; ///< The top-level table of the merged files.
    Report& report;
    Content& out;
    Map& map;
    Calendar calendar{};
    Vocabulary vocabulary{}; ///< The names that expressions may read.
    /// In each list of names, a name's position is the row of the thing that it names.
    std::vector<std::string> needs{};
    std::vector<std::string> kinds{};
    std::vector<std::string> activities{};
    std::map<std::string, PlaceId, std::less<>> places{};
    std::vector<std::string> items{};
    std::vector<std::string> vars{};
    std::vector<std::string> stimuli{};
    std::vector<std::string> skills{};
    /// The archetypes that each name stands for. An entry of `[people]` is listed under its own name, its role's and
    /// its family's.
    std::map<std::string, std::vector<ArchetypeId>, std::less<>> members{};
    std::vector<std::pair<PlaceId, ArchetypeId>> owners{}; ///< Each place with each archetype in its `owner`.
    /// The variants so far, by their base activity and the fingerprint of their overrides.
    std::map<std::pair<ActivityId, std::uint64_t>, ActivityId> variants{};
    /// For each post, its activity and the keys of that activity which the post overrides.
    std::vector<std::pair<ActivityId, toml::Value>> post_activities{};
    /// For each smart object, the `at` override that it gives the activities that it offers.
    std::vector<toml::Value> object_places{};
    /// Every `forces` key, with the activity that has it, or with none if a rule has it.
    std::vector<std::pair<schedules::Force, ActivityId>> forces{};
    std::vector<WrittenSchedule> day_plans{};   ///< The schedule of each of `Content::day_plans`.
    std::map<Schedule, ScheduleId> schedules{}; ///< The id of each distinct schedule, for `intern`.
    std::size_t ranges = 0;                     ///< The total number of time ranges in `schedules`.

    /// Returns the id of the schedule in `Content::schedules`, and adds it unless an equal one is there.
    ScheduleId intern(const Schedule& schedule, Where where);
    /// Reads hours such as "09:00-17:00", and interns them.
    ScheduleId hours(const toml::Field& field, ScheduleId fallback);
    /// Reads a change in a need per game hour. It may be an expression that follows the environment.
    Expression rate(const toml::Field& field) const;
    /// Reads a table of `{ need = rate }`.
    std::vector<Effect> effects(const toml::Field& table) const;
    /// Reads a destination: "home", "work", "shelter", a kind of place, a place, or a list of those. It marks a kind as
    /// `sought`, so that the navigator will list the nearest places of that kind.
    Target target(const toml::Field& field);
    /// Reads where something such as a post is: one place, or a kind to mean each place of it.
    Target site(const toml::Field& field);
    /// Reads names of people, roles and families. Returns their archetypes in the order written, each once.
    std::vector<ArchetypeId> archetypes(const toml::Field& field);
    /// Like `archetypes`, but sorted. Returns nothing, which means everyone, if the field is absent or is "everyone".
    std::optional<std::vector<ArchetypeId>> audience(const toml::Field& field);
    /// Returns the position of a `go` value among `words`, to which a verb gives a meaning of its own, as in
    /// `go = "away"`. Returns nothing if it is not among them, or if a place or a kind has that name.
    std::optional<std::size_t> go_word(const toml::Field& go, std::span<const std::string> words) const;
    /// Makes room on each person's stack for at least one paused activity.
    void allow_pausing() const { out.paused_depth = std::max<std::size_t>(out.paused_depth, 1); }
    /// Reads the name of one entry of `[people]`. Returns none if the field is absent or the name is unknown.
    ArchetypeId entry_of_people(const toml::Field& field);
    std::optional<std::size_t> stimulus(const toml::Field& field) const { return field.choice(stimuli, "stimulus"); }
    std::optional<ActivityId> activity(const toml::Field& field) const;
    /// Reads a condition that may read any of the `person_sources`. A `fallback` of 1 means true.
    Expression condition(const toml::Field& field, double fallback = 1) const;

    /// Reads a condition that is never polled, and so may read only the `announced_sources`.
    Expression announced_condition(const toml::Field& field) const;
};

constexpr toml::Span any_number{-1e6, 1e6};
/// Each `_sources` is a set of `Source` bits, which says what an expression may read. The announced ones are those
/// whose every change the simulation is told of, unlike the hour or a need.
constexpr std::uint32_t announced_sources =
    environment_sources | sources(Source::world_vars, Source::exposure, Source::traits);
constexpr std::uint32_t world_sources =
    environment_sources | sources(Source::world_vars, Source::clock, Source::named, Source::dropped_items);
constexpr std::uint32_t person_sources =
    announced_sources | world_sources |
    sources(Source::self, Source::needs, Source::place, Source::home, Source::work, Source::village);
constexpr std::uint32_t pair_sources = person_sources | sources(Source::partner);
constexpr std::uint32_t reaction_sources = pair_sources | sources(Source::stimulus);
/// The explanation in the error for an expression that reads a source that it may not.
constexpr std::string_view no_partner =
    "partner. belongs where there is one, as in a pick or after it, stimulus. in a reaction, cycle. in a cycle, "
    "and site. in a site's when and prefer";

/// What the reader of one stage knows about the activity that the stage belongs to.
struct StageContext {
    /// These four are the activity's own keys, which serve as defaults for its stages.
    std::vector<Effect> effects;
    std::string animation;
    std::string held;
    toml::Field exit;
    bool reacts = false;     ///< The activity is a reaction.
    bool seeks = false;      ///< The activity has `with`, or is a player's button, and so may have a partner.
    bool in_company = false; ///< An earlier stage has found partners, and none since has left them.

    bool has_partner() const { return in_company || seeks; }
    /// Returns the sources that the stage's expressions may read.
    std::uint32_t readable() const {
        const std::uint32_t usual = has_partner() ? pair_sources : person_sources;
        return reacts ? reaction_sources : usual;
    }
};

/// Moves `tags`, `user` and `renamed_from` out of every definition in the document, and into `out`.
void take_labels(toml::Value& document, toml::Sections sections, Report& report, Content& out);

/// The `name_` functions are the first pass. They collect names, so that the vocabulary can be made before any
/// expression is read.
void name_climate(Reading& reading);
void name_needs(Reading& reading);
void name_people(Reading& reading);

void read_climate(Reading& reading);
void read_needs(Reading& reading);
/// Reads `[x0, y0, x1, y1]`, with its corners in either order. Returns nothing if it is absent or not such a list.
std::optional<Bounds> read_bounds(const toml::Field& field);
void read_map(Reading& reading);
void read_wilds(Reading& reading);
void read_activities(Reading& reading);
void read_people(Reading& reading);
/// Numbers the animations and held items, for the records that carry no text.
void list_looks(Reading& reading);

// Parts that several sections have.

/// Returns hours, or a list of them, as one text for messages.
std::string hours_as_written(const toml::Field& hours);

/// Reads a duration that can only be in play time, whether or not it says "play". The result and `fallback` are in play
/// ticks, which are tenths of a second.
std::int64_t play_ticks(const toml::Field& field, std::int64_t fallback);

/// Gives the definition `key` the tags and user values of `beneath`, as "people.ann" has those of "roles.smith".
/// Returns the positions in `Content::tags` of all its tags.
std::vector<std::uint16_t> inherit_labels(Content& out, const std::string& key, const std::string& beneath);
/// Reads the `slots` of a place, or those of a kind, which has no `position`. Returns true if the fitting may have
/// changed.
bool read_slots(Reading& reading, const toml::Field& field, std::optional<Point> position, Admission& admission,
                Fitting& fitting);
/// Reads a `faces` that is a point or a name. The name has to be looked up by `resolve_focus`.
Focus read_focus(const toml::Field& field);
/// Finds the place that the focus names, or checks that some scenery has that look. The map must have been read.
/// `words` are the key's other values, for the message.
void resolve_focus(Reading& reading, Focus& focus, std::span<const std::string> words);
/// Reads the name of a slot that some place or kind has. Returns `ordinary` if the field is absent.
SlotName slot_named(Reading& reading, const toml::Field& field);
/// Reads `when`, `below` and `again_after`, which set off an interrupt or a rule for a person.
void read_trigger(Reading& reading, toml::Fields& keys, Trigger& trigger);
/// Returns an entry's `at` or, if it has none, its own name as the value of an `at`.
toml::Value site_or_name(const toml::Field& entry, toml::Fields& keys);
/// Reads the name of a kind of place, or a list of them.
std::vector<KindId> read_kinds(const Reading& reading, const toml::Field& field);
/// Reads an activity's `at` and `stages`, or its one stay, and works out what choosers need to know of them.
void read_stages(Reading& reading, toml::Fields& keys, Activity& activity);
/// Returns the activity `base` with these keys overridden, or `base` itself if there are none. Equal overrides share
/// one variant.
ActivityId variant_of(Reading& reading, ActivityId base, const toml::Value& overrides);

/// Reads `for_game` of a need, a trait or a variable. Without it, `check` expects the files to read the entry.
void declare(Reading& reading, std::string_view section, const toml::Field& entry, const toml::Field& for_game);

/// Returns true if an entry of `[traits]` is one that everyone has to some degree, instead of having or lacking it.
inline bool is_graded(const toml::Field& trait) {
    return trait.is(toml::Value::Type::table) && trait.raw()->find("grade") != nullptr;
}

} // namespace populace::load
