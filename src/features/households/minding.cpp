// Sees that no ward (a child too young to be left) is ever alone. A ward chooses only among activities where they
// stand, and the `Minding` system moves them: whenever their minder sets off, they go too. It also has the carer take
// them to school and fetch them, hands them to the staff there, and keeps the last of the staff from leaving them.

#include "features/households/membership.hpp"
#include "features/households/module.hpp"
#include "features/households/queries.hpp"
#include "sim/activity_stack.hpp"
#include "sim/movement.hpp"
#include "sim/option_evaluator.hpp"
#include "sim/scheduler.hpp"
#include "sim/stage_runner.hpp"
#include "sim/system.hpp"
#include "sim/turns.hpp"
#include "sim/whereabouts.hpp"

namespace populace::households {
namespace {

/// How long someone waits before looking again for a carer or for staff.
constexpr Seconds patience = 5 * minute;
/// Households set out for school up to this long after its hours begin.
constexpr Seconds school_run_spread = 25 * minute;
/// Two people at no place are together within this many metres.
constexpr double side_by_side = 3;
/// A ward does not set off after a minder who starts more than this many metres away.
constexpr double within_call = 40;
/// A ward whose way is this many metres longer than their minder's has to go round a lock.
constexpr double detour = 15;

class Minding final : public PersonSystem {
public:
    explicit Minding(Simulation& sim) : sim_(sim), content_(sim.content), state_(sim.state) {
        // People are born and grow up in the middle of a step, which must not allocate.
        staff_.reserve(content_.has_births ? state_.people.capacity() : 0);
        for (const PersonId id : state_.people.ids()) {
            if (is_staff(id)) {
                staff_.emplace_back(state_.people[id].work, id);
            }
        }
        std::ranges::sort(staff_);
    }

    /// It must see each walk that another system starts, even that of orders, which is made when the first is given.
    Position position() const override { return Position::last; }

    GameTime update(PersonId id) override {
        if (!is_involved(state_, id)) {
            return GameTime::never();
        }
        if (!minder_of(state_, id)) {
            lead(id);
            return GameTime::never();
        }
        hand_over(id);
        keep_up(id);
        const GameTime again = call_carer(id);
        keep_up(id);
        return again;
    }

    /// Something other than the minder's own turn may set them walking, such as an order or a partner.
    void stepping_away(PersonId id) override {
        if (is_involved(state_, id)) {
            each_ward(state_, id, [this](PersonId ward) { sim_.scheduler.wake_next_tick(ward); });
        }
    }

    void person_listed(PersonId id) override {
        if (const Post post(state_.people[id].work, id); is_staff(id)) {
            staff_.insert(std::ranges::lower_bound(staff_, post), post);
        }
    }
    void person_unlisted(PersonId id) override {
        if (profile_of(id).is_staff) {
            std::erase(staff_, Post(state_.people[id].work, id));
        }
    }

    bool allows_speculation() const override { return true; }
    bool allows_speculation_for(PersonId id) const override { return !is_involved(state_, id); }

private:
    using Post = std::pair<PlaceId, PersonId>;

    const Profile& profile_of(PersonId id) const { return content_.archetypes[state_.people[id].archetype].profile; }
    bool has(PersonId id, PersonFlag flag) const { return state_.people[id].flags.has(flag); }
    bool is_staff(PersonId id) const {
        return profile_of(id).is_staff && state_.people[id].work && !has(id, PersonFlag::extra);
    }
    bool stands_at(PersonId id, PlaceId place) const {
        return place && state_.people[id].at.place == place && !has(id, PersonFlag::walking) &&
               !has(id, PersonFlag::dead);
    }
    PersonId carer_of(PersonId ward) const { return state_.households.rows[household_of(state_, ward)].carer; }
    std::span<const Post> staff_of(PlaceId school) const {
        const auto found = std::ranges::equal_range(staff_, school, {}, &Post::first);
        return {found.begin(), found.end()};
    }

    /// Returns true if the two stand at, or are bound for, the same place or point.
    bool are_together(PersonId ward, PersonId adult) const {
        const Location own = state_.people[ward].at;
        const Location theirs = state_.people[adult].at;
        // Someone in the street is not with a ward who is indoors, however near the door they are.
        return theirs.place || (own.place && sim_.map.is_only_a_door(own.place))
                   ? own.place == theirs.place
                   : distance(point_of(sim_.view.navigator, state_, ward, own),
                              point_of(sim_.view.navigator, state_, adult, theirs)) < side_by_side;
    }

    bool is_taught(PersonId ward) const {
        return state_.households.members[ward].care != Care::waiting && is_in_lessons(content_, state_, ward);
    }

    /// Returns true if the option failed a moment ago, as when its goal is out of reach.
    bool has_just_failed(PersonId id, std::uint8_t option) const {
        const Backoff& backoff = state_.backoff_of(id);
        return backoff.until > state_.now() && (backoff.options & bit(option)) != 0;
    }

    /// Returns whether the hours of the ward's school activity are open, as their household keeps them.
    Schedule::Status school_hours(PersonId ward) const {
        const Person& person = state_.people[ward];
        const Archetype& archetype = content_.archetypes[person.archetype];
        if (archetype.profile.school == no_option || !person.work) {
            return {false, GameTime::never()};
        }
        const auto drawn = Random(content_.seed, Purpose::habit, household_of(state_, ward)).below(school_run_spread);
        const Seconds late = std::min<Seconds>(static_cast<Seconds>(drawn), state_.now().count);
        const Schedule::Status hours = content_.schedules[archetype.options[archetype.profile.school].window].at(
            GameTime::at(state_.now().count - late));
        return {hours.open, hours.until == GameTime::never() ? hours.until : hours.until + late};
    }

    /// Returns true if it is time for school, the ward has not been today, and the school has any staff.
    bool is_due(PersonId ward) {
        if (!school_hours(ward).open || staff_of(state_.people[ward].work).empty()) {
            return false;
        }
        sim_.turns.catch_up(ward);
        const Archetype& archetype = content_.archetypes[state_.people[ward].archetype];
        return state_.counts[ward][archetype.options[archetype.profile.school].counter].started == 0;
    }

    /// Returns someone other than the present minder who stands where the ward does and may take them over: one of the
    /// staff, or an adult of the household. Returns none if there is nobody.
    PersonId relief_for(PersonId ward, bool of_staff) const {
        const PlaceId here = has(ward, PersonFlag::walking) ? PlaceId{} : state_.people[ward].at.place;
        PersonId found;
        const auto consider = [&](PersonId other) {
            if (!found && stands_at(other, here) && !has(other, PersonFlag::ordered) &&
                is_adult(content_, state_, other)) {
                found = other;
            }
        };
        if (of_staff) {
            std::ranges::for_each(staff_of(here), consider, &Post::second);
        } else {
            each_member(state_, ward, consider);
        }
        return found;
    }

    /// Gives the ward back to the carer if the two have met, and to the staff if the ward has come to school.
    void hand_over(PersonId ward) {
        const Member& member = state_.households.members[ward];
        const PersonId carer = carer_of(ward);
        if (has(ward, PersonFlag::ordered)) {
            set_minder(state_, ward, carer, Care::waiting);
            return;
        }
        // A ward whose teacher has been lost passes to another.
        if (const PersonId other = member.care == Care::waiting && is_in_lessons(content_, state_, ward)
                                       ? relief_for(ward, true)
                                       : PersonId{}) {
            set_minder(state_, ward, other, Care::at_school);
        }
        if ((member.minder != carer || member.care != Care::together) && !has(carer, PersonFlag::walking) &&
            !has(carer, PersonFlag::ordered) && are_together(ward, carer) && !is_taught(ward)) {
            set_minder(state_, ward, carer, Care::together);
        }
        const PlaceId school = state_.people[ward].work;
        const PersonId teacher = member.care != Care::at_school && stands_at(ward, school) && is_due(ward)
                                     ? relief_for(ward, true)
                                     : PersonId{};
        if (teacher) {
            set_minder(state_, ward, teacher, Care::at_school);
            start_lessons(ward, teacher);
        }
    }

    /// Starts the ward's school activity. If it is refused, the day counts as missed, so that they are taken home.
    void start_lessons(PersonId ward, PersonId teacher) {
        const Archetype& archetype = content_.archetypes[state_.people[ward].archetype];
        Candidate candidate;
        candidate.option = archetype.profile.school;
        OptionEvaluator(sim_.view, ward).assess(candidate);
        if (candidate.refusal == Refusal::none) {
            start_instead(sim_, ward, candidate.option, candidate.goal.place, Reason::left_at_school, teacher);
        } else {
            state_.counts[ward][archetype.options[candidate.option].counter].started = 1;
        }
    }

    /// Has the carer fetch the ward, or take them to school, if either is due. Returns when to look again.
    GameTime call_carer(PersonId ward) {
        const Member& member = state_.households.members[ward];
        const PersonId carer = carer_of(ward);
        if (has(ward, PersonFlag::ordered) || is_taught(ward)) {
            return GameTime::never();
        }
        if (member.minder != carer || member.care != Care::together) {
            send(carer, profile_of(carer).fetch, Reason::fetches, ward);
        } else if (!is_due(ward)) {
            return school_hours(ward).until;
        } else if (state_.people[ward].at.place != state_.people[ward].work) {
            send(carer, profile_of(carer).take, Reason::takes, ward);
        }
        return state_.now() + patience;
    }

    /// Starts the carer on an errand for the ward, unless they are on one already or cannot be called away.
    void send(PersonId carer, std::uint8_t option, Reason reason, PersonId ward) {
        const Person& person = state_.people[carer];
        const auto is_errand = [&](const Frame& frame) {
            return frame.option == profile_of(carer).take || frame.option == profile_of(carer).fetch;
        };
        if (option == no_option || !has(carer, PersonFlag::in_stage) || has(carer, PersonFlag::ordered) ||
            person.top.flags.has(FrameFlag::reacting) || has_just_failed(carer, option) ||
            (person.top.option != Option::none && is_errand(person.top)) ||
            std::ranges::any_of(state_.paused_of(carer), is_errand)) {
            return;
        }
        start_instead(sim_, carer, option, {}, reason, ward);
        lead(carer);
    }

    /// Sees to the children of a minder or a carer who has just had a turn. One who is about to choose an activity is
    /// left alone, and is seen to as they start it.
    void lead(PersonId adult) {
        each_member(state_, adult, [&](PersonId ward) {
            if (minder_of(state_, ward) && carer_of(ward) == adult && has(ward, PersonFlag::in_stage)) {
                hand_over(ward);
            }
        });
        each_ward(state_, adult, [&](PersonId ward) {
            if (has(ward, PersonFlag::in_stage)) {
                keep_up(ward);
            }
        });
    }

    /// Stops a minder who has only just set out, and has them wait. Returns false if they cannot be stopped.
    bool hold_back(PersonId minder, PlaceId place) {
        const Trip& trip = state_.trips[minder];
        if (!has(minder, PersonFlag::walking) || trip.from.place != place || trip.departed < state_.clock.play ||
            has(minder, PersonFlag::ordered) || state_.people[minder].top.flags.has(FrameFlag::reacting)) {
            return false;
        }
        sim_.turns.catch_up(minder);
        sim_.stack.abort_stack(minder);
        sim_.stages.hold(minder, state_.now() + patience);
        sim_.scheduler.wake_next_tick(minder);
        return true;
    }

    /// Returns true if the minder is out of the ward's reach, as when the game has teleported either of them.
    bool are_parted(PersonId ward, PersonId minder) const {
        const Location theirs = has(minder, PersonFlag::walking) ? state_.trips[minder].from : state_.people[minder].at;
        const Location own = state_.people[ward].at;
        return !has(ward, PersonFlag::walking) && !(own.place && own.place == theirs.place) &&
               distance(point_of(sim_.view.navigator, state_, ward, own),
                        point_of(sim_.view.navigator, state_, minder, theirs)) > within_call;
    }

    /// Returns true if the ward has just begun to walk back to a minder who is far off, as after a teleport.
    bool sets_out_alone(PersonId ward, PersonId minder) const {
        const Trip& trip = state_.trips[ward];
        return has(ward, PersonFlag::walking) && !trip.from.place && trip.departed >= state_.clock.play &&
               distance(point_of(sim_.view.navigator, state_, ward, trip.from), locate(sim_.view, minder).point) >
                   within_call &&
               !has(minder, PersonFlag::walking);
    }

    /// Finds another minder for a ward whose own is leaving, or keeps the minder there, or sends the ward along.
    void part_or_follow(PersonId ward, PersonId minder, Care care) {
        const bool at_school = care == Care::at_school;
        const bool is_parted = are_parted(ward, minder);
        // The carer takes the ward along unless the game has called them away, and a stand-in only if they must.
        const bool would_leave = at_school || is_parted || has(minder, PersonFlag::ordered) || minder != carer_of(ward);
        if (const PersonId relief = would_leave ? relief_for(ward, at_school) : PersonId{}) {
            set_minder(state_, ward, relief, care);
            return;
        }
        if (const PlaceId school = state_.people[ward].work;
            stands_at(ward, school) && (at_school || is_due(ward)) && hold_back(minder, school)) {
            return;
        }
        if (!is_parted) {
            set_minder(state_, ward, minder, Care::together);
            start_instead(sim_, ward, profile_of(ward).follow, {}, Reason::follows, minder);
        }
        // If there is no way after the minder, the ward waits to be fetched.
        if (!are_together(ward, minder)) {
            set_minder(state_, ward, carer_of(ward), Care::waiting);
        }
    }

    /// Keeps the ward with a minder.
    void keep_up(PersonId ward) {
        const Member& member = state_.households.members[ward];
        if (member.care == Care::waiting || has(ward, PersonFlag::ordered)) {
            return;
        }
        if (sets_out_alone(ward, member.minder)) {
            sim_.turns.catch_up(ward);
            sim_.stack.abort_stack(ward);
            sim_.scheduler.wake_next_tick(ward);
            set_minder(state_, ward, carer_of(ward), Care::waiting);
            return;
        }
        if (!are_together(ward, member.minder)) {
            part_or_follow(ward, member.minder, member.care);
        }
        share_trip(ward, member.minder);
    }

    Point start_of_trip(PersonId id) const { return point_of(sim_.view.navigator, state_, id, state_.trips[id].from); }

    /// Returns where a walker is. It finds no route for one who has only just set out.
    Point point_reached(PersonId id) const {
        return state_.trips[id].departed + 1 >= state_.clock.play ? start_of_trip(id) : locate(sim_.view, id).point;
    }

    /// Gives an unseen ward their minder's trip, whatever their own speed. Two routes that begin a step apart may go
    /// opposite ways round a block.
    void share_trip(PersonId ward, PersonId minder) {
        if (!has(ward, PersonFlag::walking) || !has(minder, PersonFlag::walking) || has(ward, PersonFlag::embodied) ||
            !are_together(ward, minder)) {
            return;
        }
        const Trip& own = state_.trips[ward];
        const Trip& theirs = state_.trips[minder];
        const PlayTime arrives = state_.people[minder].play_wake;
        const bool is_shared = arrives == state_.people[ward].play_wake && own.departed == theirs.departed &&
                               start_of_trip(ward) == start_of_trip(minder);
        if (is_shared || arrives <= state_.clock.play) {
            return;
        }
        // A lock may open to one of them and not to the other.
        const double gap = distance(point_reached(ward), point_reached(minder));
        const bool is_same_way = !sim_.view.has_own_routes(ward) || metres(own.way) < metres(theirs.way) + gap + detour;
        if (gap <= within_call && is_same_way) {
            sim_.movement.share_trip(ward, minder);
        }
    }

    Simulation& sim_;
    const Content& content_;
    State& state_;
    std::vector<Post> staff_; ///< Those with whom a ward may be left, sorted by workplace.
};

} // namespace

void add_minding(Simulation& sim) { sim.systems.make<Minding>(sim); }

} // namespace populace::households
