#pragma once

#include "features/schedules/data.hpp"
#include "features/senses/data.hpp"
#include "features/society/data.hpp"
#include "map/places.hpp"
#include "model/needs.hpp"

/// Activities and their stages, as the world files define them.
namespace populace::inline model {

/// When the game plays a stage out.
enum class Hosting : std::uint8_t { never, seen, always };

enum class Facing : std::uint8_t { anywhere, place, stimulus, source };

struct Stage {
    static constexpr std::uint8_t none = 255;
    /// A time that passed less than this ago is over, rather than nearly a day away.
    static constexpr Seconds just_passed = 3 * hour;

    const Verb* verb = nullptr;
    bool together = false;  ///< It runs within the scene that an earlier `pick` formed.
    bool play_time = false; ///< `lasts` and `vary` are in play time.
    Hosting host = Hosting::never;
    bool needs_answer = false; ///< It fails if the game was asked and its time runs out.
    Target target;
    Expression lasts; ///< Seconds; for `pick`, the longest wait.
    double vary = 0;
    double typical = 0;      ///< Game seconds that choosers expect it to take.
    std::vector<Rate> rates; ///< By need; empty if it has no constant effects.
    std::size_t channel = 0; ///< Carries the effects that vary; 0 if there are none.

    std::string name;

    SlotName slot = ordinary;    ///< What they hold during it.
    std::uint8_t demands = none; ///< For `go`: the stage whose deeds must be possible at the place.
    bool stretches = false;      ///< It fills the hours of a call.
    ScheduleId until;
    Seconds every = 0;     ///< Its deeds land this often; 0 for once.
    bool optional = false; ///< It goes on without its deeds if they cannot begin.
    deeds::Deeds deeds;
    std::shared_ptr<const void> settings; ///< What only its verb reads. The verb's comment gives the type.
    bool looks_around = false;            ///< It needs a list of who else is at the place.
    float pace = 1;                       ///< Of a walk, as a factor on their speed.
    Facing faces = Facing::anywhere;
    std::string animation;
    std::string held;
    std::string exit;                 ///< The animation of being torn away from it.
    std::int16_t animation_look = -1; ///< These three are positions among `Content::looks`.
    std::int16_t held_look = -1;
    std::int16_t exit_look = -1;
    std::int64_t exit_ticks = 0;

    /// Whether it walks to a place.
    bool goes() const { return verb->kind == Verb::Kind::go; }
    bool roams() const { return verb->kind == Verb::Kind::roam; }
    bool walks() const { return verb->kind <= Verb::Kind::roam; }
    bool stays() const { return verb->kind == Verb::Kind::stay; }
    /// Whether it is a stay that does nothing but pass the time and act on needs.
    bool is_plain_stay() const { return stays() && verb->is_self_contained; }
    /// Its settings, which must be of that type.
    template <class Settings> const Settings& settings_as() const {
        return *static_cast<const Settings*>(settings.get());
    }
};

/// An activity that starts by itself when its trigger holds, and pauses what the person was doing.
struct Interrupt : Trigger {
    ActivityId activity;
};

struct Activity {
    /// What the activity does to one need, for choosers to weigh.
    struct Gain {
        std::size_t need;
        float total; ///< Over a typical run.
    };

    std::vector<Stage> stages;
    Target target;   ///< Where it goes first.
    ActivityId base; ///< Itself, unless it is another activity with overrides. The outside sees only bases.
    std::uint8_t demands = Stage::none; ///< The stage whose deeds must be possible at `target`.
    bool gathers = false;               ///< Its first stage forces others, before it goes to `target`.
    bool plain = true;                  ///< It asks nothing of a place but room, so the nearest that has any will do.
    std::uint8_t addresses = 0;         ///< Which of home and work it goes to, other than as its `target`.
    bool social = false;
    bool duty = false;
    bool only_interrupts = false;
    bool for_orders = false;     ///< It is nobody's unless it is listed.
    bool paced = false;          ///< Some stage of it has a pace.
    std::optional<bool> glances; ///< Whether a stimulus only turns their head. Without it, so at a post.
    float odds = 0;              ///< Its weight in a draw among interrupts or reactions; 0 if it takes no part.
    std::uint8_t priority = 0;
    std::uint32_t at_least = 0;
    std::uint32_t at_most = unlimited;
    Seconds typical = 0; ///< The usual and the longest time of its stages, without walking.
    Seconds longest = 0;
    Seconds spread = hour;
    Expression when{1};
    Expression vote;
    std::vector<Seconds> best;
    std::vector<ActivityId> follows;
    std::vector<Gain> gains;
    std::vector<std::size_t> varying; ///< Its stages whose effects vary, and so are not in `gains`.

    std::string name;
    std::string category; ///< For reports alone; empty for none.
    Where where;
    ScheduleId hours = any_time;
    std::vector<std::pair<std::string, Where>> periods;
    std::optional<double> threshold;
    std::uint64_t fingerprint = 0; ///< Of its values. A run of it outlasts a change to the world only if this does.
    std::optional<std::size_t> interrupt;
    std::optional<schedules::Force> force;
    std::optional<senses::Reaction> reaction;
    std::optional<society::Choosing> choosing;
    std::optional<Expression> prefer; ///< Among the places or the people that they know.
    bool explores = false;
    bool minds_means = false; ///< Its `when` reads their goods or needs.
    std::uint64_t yields = 0; ///< One bit for each item that it may bring them.
};

} // namespace populace::inline model
