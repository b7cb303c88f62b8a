// Activities and their stages, as the world files define them. An activity, such as having a drink, is a list of
// stages, such as walking to a tavern and then staying there. A "stay" is a stage that spends time in one location, and
// "deeds" are what a stay does to goods and variables, such as `buys`. The loader fills these records in, along with
// the summaries that choosers weigh, and they do not change during play.

#pragma once

#include "core/time_text.hpp"
#include "features/buildings/data.hpp"
#include "features/households/data.hpp"
#include "features/schedules/data.hpp"
#include "features/senses/data.hpp"
#include "features/society/data.hpp"
#include "features/speech/data.hpp"
#include "map/places.hpp"
#include "model/needs.hpp"

namespace populace::inline model {

/// When the game is asked to play a stage out itself: never, only while the person has a body, or always.
enum class Hosting : std::uint8_t { never, seen, always };

/// What the person faces during a stay: nothing in particular, the place, the stimulus that they are reacting to, or
/// whoever caused it.
enum class Facing : std::uint8_t { anywhere, place, stimulus, source };

/// One step of an activity.
struct Stage {
    static constexpr std::uint8_t none = 255;
    /// An `until` that passed less than this long ago counts as over. At 18:10, "until 18:00" does not mean tomorrow.
    static constexpr Seconds just_passed = 3 * hour;

    const Verb* verb = nullptr; ///< What the stage does, such as `go` or `do`.
    bool together = false;      ///< The stage runs within the scene that an earlier `pick` formed.
    bool play_time = false;     ///< `lasts` and `vary` are in play time.
    Hosting host = Hosting::never;
    bool needs_answer = false; ///< The stage fails if the game is asked and does not answer in time.
    Target target;             ///< For `go`: where to.
    Expression lasts;          ///< In seconds. For `pick`, it is the longest wait.
    double vary = 0;           ///< The most seconds by which the length differs from `lasts`, either way.
    double typical = 0;        ///< Game seconds that choosers expect the stage to take.
    std::vector<Rate> rates;   ///< The constant effects, by need. Empty if there are none.
    std::size_t channel = 0;   ///< The `Influence` channel that carries the effects that vary, or 0 for none.

    std::string name;

    SlotName slot = ordinary;    ///< The name of the slot that the person holds during the stage.
    std::uint8_t demands = none; ///< For `go`: the later stage whose deeds must be possible at the place.
    bool stretches = false;      ///< Under a commitment, such as a shift, the stage lasts until that ends.
    ScheduleId until;            ///< The times at which the stay ends, or none.
    Seconds every = 0;           ///< The deeds take effect this often during the stay, or once if this is 0.
    bool optional = false;       ///< The stay goes on without its deeds if they cannot begin.
    bool detains = false;        ///< The partner stops and attends to the person for as long as the stay lasts.
    speech::Prompt speech;
    deeds::Deeds deeds;
    std::shared_ptr<const void> settings; ///< Data that only the verb reads. The verb's comment gives the type.
    bool looks_around = false;            ///< The stage needs a list of who else is at the place.
    float pace = 1;                       ///< For a walk: a factor on the person's speed.
    Facing faces = Facing::anywhere;
    std::optional<Focus> focus; ///< What the person faces, if `faces` in the world file is a point or a name.
    Duration moves;             ///< About how often a body goes to another spot during the stay; 0 for never.
    std::vector<buildings::FurnitureId> furniture; ///< What a stay uses in a building that has it.
    std::string animation;
    std::string held;                 ///< What the person is shown holding, or empty.
    std::string exit;                 ///< The animation to play if the stay is broken off.
    std::int16_t animation_look = -1; ///< This and the next two index `Content::looks`, or are -1.
    std::int16_t held_look = -1;
    std::int16_t exit_look = -1;
    std::int64_t exit_ticks = 0; ///< The length of the `exit` animation, in play ticks.

    /// Returns true if the stage walks to a place.
    bool goes() const { return verb->kind == Verb::Kind::go; }
    /// Returns true if the stage walks to somewhere that need not be a place, such as a noise.
    bool roams() const { return verb->kind == Verb::Kind::roam; }
    /// Returns true for any kind of walk.
    bool walks() const { return verb->kind <= Verb::Kind::roam; }
    bool stays() const { return verb->kind == Verb::Kind::stay; }
    /// Returns true for a stay that does nothing but pass the time and act on needs.
    bool is_plain_stay() const { return stays() && verb->is_self_contained; }
    /// Returns `settings`, which must be of the given type.
    template <class Settings> const Settings& settings_as() const {
        return *static_cast<const Settings*>(settings.get());
    }
};

/// An activity that starts by itself when its trigger holds, and pauses what the person was doing.
struct Interrupt : Trigger {
    ActivityId activity;
};

/// An entry of `[activities]`, or a variant of one that has some keys overridden.
struct Activity {
    /// What the activity does to one need, for choosers to weigh.
    struct Gain {
        std::size_t need;
        float total; ///< The change in the need over a typical run.
    };

    std::vector<Stage> stages;
    Target target;   ///< Where the activity goes first.
    ActivityId base; ///< The activity that this is a variant of, or else itself. The game sees only bases.
    std::uint8_t demands = Stage::none; ///< The stage whose deeds must be possible at `target`.
    bool gathers = false;               ///< The first stage forces others to come, before the walk to `target`.
    bool plain = true;            ///< It asks nothing of a place but a free slot, so the nearest with one will do.
    std::uint8_t addresses = 0;   ///< The `address_bit` of home and of work, if it goes there besides `target`.
    bool social = false;          ///< Some stage looks for company.
    bool duty = false;            ///< The activity ends with its period, and `lowest_need` does it first.
    bool only_interrupts = false; ///< Choosers never pick it. It starts as an interrupt or a reaction.
    bool for_orders = false;      ///< It is for the game's orders, and only roles that list it have it.
    bool for_players = false;     ///< It is a player's button, which only `populace_perform` does.
    bool serves = false;          ///< Its stays at the person's workplace keep that place open, if it is `staffed`.
    bool may_lose = false;        ///< A lost contest or chase ends it as done, and not as failed.
    bool paced = false;           ///< Some stage has a `pace` other than 1.
    /// If true, a stimulus only turns the person's head. If unset, that is so only while they are at a post.
    std::optional<bool> glances;
    float odds = 0; ///< Its weight in a draw among interrupts or reactions, or 0 to take no part.
    std::uint8_t priority = 0;
    std::uint32_t at_least = 0; ///< This and `at_most` bound how often a person does it each day.
    std::uint32_t at_most = unlimited;
    Seconds typical = 0;             ///< The usual time that its stays take.
    Seconds longest = 0;             ///< The longest time that its stages are expected to take, without walking.
    Seconds spread = hour;           ///< How far from a `best` time is still good.
    Expression when{1};              ///< It may start or resume only if this holds.
    Expression vote;                 ///< Added to its score.
    std::vector<Seconds> best;       ///< The best times to start, in seconds since midnight.
    std::vector<ActivityId> follows; ///< It is favoured after these activities.
    std::vector<Gain> gains;
    households::Sharing sharing;
    speech::Prompt speech;            ///< What an activity that has `stages` gives to them.
    std::vector<std::size_t> varying; ///< The stages that have effects that vary, which `gains` leaves out.

    std::string name;
    std::string category; ///< Groups activities in reports, and changes no behaviour. May be empty.
    Where where;
    ScheduleId hours = any_time;                        ///< When it may start.
    std::vector<std::pair<std::string, Where>> periods; ///< The names of the periods in which it may start.
    std::optional<double> threshold;                    ///< Overrides the role's level of need at which a duty stops.
    /// A hash of the activity's values. After a change of content, a run that is under way carries on only if this is
    /// the same.
    std::uint64_t fingerprint = 0;
    std::optional<std::size_t> interrupt;           ///< An index into `Content::interrupts`.
    std::optional<schedules::Force> force;          ///< Whom the activity draws in.
    std::optional<senses::Reaction> reaction;       ///< Set if a stimulus starts the activity.
    std::optional<society::VisitSettings> choosing; ///< Set if it goes to someone whom the person knows.
    std::optional<Expression> prefer;               ///< Ranks the places or the people that the person knows.
    bool explores = false;                          ///< Some stage walks to land that the person has not seen.
    bool minds_means = false;                       ///< `when` reads the person's goods or needs.
    std::uint64_t yields = 0;                       ///< One bit for each item that the activity may bring the person.
};

} // namespace populace::inline model
