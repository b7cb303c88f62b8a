// The system that delivers stimuli (events at a point, such as a shout) to the people in their range. Nobody polls for
// stimuli. In each play tick the system takes the oldest from the queue, gathers the people near them, tests each
// person's senses, and calls `respond` for those who sense one. A budget spreads a large crowd or a long queue over
// several ticks.

#include "core/timer_wheel.hpp"
#include "features/bodies/queries.hpp"
#include "features/buildings/paths.hpp"
#include "features/buildings/queries.hpp"
#include "features/buildings/spots.hpp"
#include "features/senses/emit.hpp"
#include "features/senses/field_of_view.hpp"
#include "features/senses/module.hpp"
#include "features/senses/reactions.hpp"
#include "sim/system.hpp"

#include <iterator>

namespace populace::senses {
namespace {

/// However large the crowd, the budget lets one stimulus get through it within this many play ticks.
constexpr std::size_t ticks_for_a_crowd = 15;
/// The usual budget of a tick. Each person who is tested counts as one, and so does each stimulus.
constexpr std::size_t fewest_a_tick = 256;
/// If more stimuli than this are waiting, they are coming faster than the budget allows. Each tick then delivers one in
/// `ticks_for_the_excess` of the excess on top of its budget.
constexpr std::size_t long_queue = 1024;
constexpr std::size_t ticks_for_the_excess = 200;
class Perception final : public System {
public:
    explicit Perception(Simulation& sim)
        : sim_(sim), state_(sim.state), stimuli_(sim.state.stimuli), walls_(sim.view.navigator.walls()) {
        for (const Archetype& archetype : sim.content.archetypes) {
            keenest_ = std::max(keenest_, archetype.senses.hearing);
            widest_ = std::max(widest_, static_cast<float>(archetype.radius));
        }
        const std::size_t few = 4 * std::min<std::size_t>(state_.people.size(), 1024);
        for (Array<std::uint32_t>* list : {&people_, &found_, &spare_}) {
            list->reserve(few);
        }
        reached_.reserve(few);
        origins_.reserve(8);
    }

    PlayTime next_play_tick() const override {
        return stimuli_.waiting.empty() ? PlayTime::never() : state_.clock.play + 1;
    }

    void play_tick() override {
        // Any stimulus that this tick's reactions raise waits for the next tick.
        const std::size_t waiting = stimuli_.waiting.size();
        const std::size_t excess = std::max(waiting, long_queue) - long_queue;
        const std::size_t overdue = (excess + ticks_for_the_excess - 1) / ticks_for_the_excess;
        std::size_t through = 0;
        for (std::size_t done = 0; through < waiting && done < fewest_a_tick;) {
            const bool finished = spread(Stimulus(stimuli_.waiting[through]), done);
            through += finished ? 1 : 0;
            if (through < overdue) {
                done = 0;
            } else if (!finished) {
                break;
            }
        }
        stimuli_.waiting.erase(stimuli_.waiting.begin(),
                               stimuli_.waiting.begin() + static_cast<std::ptrdiff_t>(through));
    }

private:
    /// Where a stimulus seems to come from in one area: its own point, or the door that it has come through.
    struct Origin {
        AreaId area;
        Point point;
        float spent = 0; ///< The metres of its range that it has used up to get here.
        Vector onward{}; ///< For a door: from it to the stimulus.
    };
    /// A person in range of a stimulus. `origin` is the one that reaches them.
    struct Reached {
        PersonId person;
        Pose pose;
        const Origin* origin;
        bool is_muffled = false; ///< A wall has kept the sound or the touch from them.
    };

    /// Returns how many metres the stimulus carries, for a person with that factor of hearing and that body radius.
    float reach_of(const Stimulus& stimulus, float hearing, float radius) const {
        switch (sim_.content.stimuli[stimulus.kind].sense) {
        case Sense::hearing: return stimulus.range * hearing;
        case Sense::touch: return stimulus.range + radius;
        default: return stimulus.range;
        }
    }

    bool share_space(AreaId a, AreaId b) const { return a == b || (walls_.is_tiled(a) && walls_.is_tiled(b)); }

    /// Fills `origins_` with the stimulus's own point, and the far side of each unlocked door of its area that is in
    /// reach. So sight and sound pass through one door, and touch through none. Areas whose ground comes from tiles
    /// need no doors for that.
    void find_origins(const Stimulus& stimulus, float reach) {
        origins_.assign(1, {stimulus.area, stimulus.point});
        if (sim_.content.stimuli[stimulus.kind].sense == Sense::touch) {
            return;
        }
        for (const Door& door : sim_.map.doors) {
            const std::size_t side = door.areas[0] == stimulus.area ? 0 : 1;
            const auto away = static_cast<float>(distance(door.sides.at(side), stimulus.point));
            if (!door.gone && door.areas.at(side) == stimulus.area && away < reach &&
                !share_space(door.areas[0], door.areas[1]) && !nav::is_locked(sim_.content, door, state_.now())) {
                origins_.push_back(
                    {door.areas.at(1 - side), door.sides.at(1 - side), away, stimulus.point - door.sides.at(side)});
            }
        }
        // The doors' rows depend on the order of edits, so the nearest comes first.
        std::ranges::sort(origins_.begin() + 1, origins_.end(), {}, [](const Origin& each) {
            return std::tuple(each.spent, each.area, each.point.x, each.point.y);
        });
    }

    /// Adds the people behind a place's door, if the stimulus is within their building or someone there caused it. The
    /// door keeps out what happens in the street.
    void gather_housemates(const Stimulus& stimulus) {
        const Map& map = sim_.map;
        found_.clear();
        building_ = stimulus.area == outdoors ? map.buildings.at(stimulus.point) : BuildingId{};
        const Point door = building_ ? map.buildings.rows[building_].door : stimulus.point;
        if (stimulus.source || building_) {
            sim_.body_lod->gather_bound_for(door, 0, found_);
        }
        std::ranges::copy_if(found_, std::back_inserter(people_), [&](std::uint32_t row) {
            const Person& person = state_.people[PersonId(row)];
            return person.at.place && !person.flags.has(PersonFlag::walking) && map.is_only_a_door(person.at.place) &&
                   map.places[person.at.place].position == door;
        });
    }

    /// Fills `people_` with the sorted indexes of everyone who may be in range, going by the keenest senses of anyone.
    void gather_people(const Stimulus& stimulus) {
        const float reach = reach_of(stimulus, keenest_, widest_);
        find_origins(stimulus, reach);
        people_.clear();
        for (const Origin& origin : origins_) {
            found_.clear();
            sim_.body_lod->gather(origin.point, reach - origin.spent, found_, false);
            people_.insert(people_.end(), found_.begin(), found_.end());
            for (const bodies::Body& body : state_.sight.bodies) {
                if (body.status == bodies::Body::Status::lent && body.is_inside == 0 &&
                    norm(body.position - origin.point) <= reach - origin.spent) {
                    people_.push_back(body.person.index);
                }
            }
        }
        gather_housemates(stimulus);
        for (const bodies::Inside& inside : building_ ? std::span(state_.sight.insides) : std::span<bodies::Inside>{}) {
            if (inside.building == building_) {
                people_.push_back(inside.person.index);
            }
        }
        sort_distinct(people_, spare_);
    }

    /// Does as `reaches` for someone in the building that the stimulus is in, going by their spot there.
    std::optional<Reached> reaches_indoors(const Stimulus& stimulus, PersonId id, float reach) const {
        const Building& building = sim_.map.buildings.rows[building_];
        const bodies::Body* body = bodies::body_of(state_, id);
        const Pose pose = body != nullptr ? Pose{body->position, outdoors, body->heading}
                                          : buildings::pose_indoors(sim_.view, id, building_);
        const double away = distance(pose.point, stimulus.point);
        if (away > reach) {
            return std::nullopt;
        }
        const StimulusKind& kind = sim_.content.stimuli[stimulus.kind];
        const int floor = building.floor_at(pose.point);
        const bool is_open =
            (kind.sense == Sense::hearing && away <= reach * kind.through_walls) ||
            (floor == building.floor_at(stimulus.point) && floor < buildings::floors_of(sim_.map, state_, building_) &&
             buildings::is_clear_view(buildings::floor_of(sim_.map, state_, building_, floor),
                                      building.to_cells(pose.point), building.to_cells(stimulus.point)));
        return Reached{id, pose, origins_.data(), !is_open};
    }

    bool took_part(const Stimulus& stimulus, PersonId id) const {
        return std::ranges::any_of(stimuli_.parties, [&](const Stimuli::Party& each) {
            return each.person == id && each.kind == stimulus.kind &&
                   std::abs(each.time - stimulus.time) <= Stimuli::Party::leeway;
        });
    }

    /// Whether the stimulus is a sight behind a place's door, and the person is not behind it too.
    bool is_shut_out(const Stimulus& stimulus, PersonId id) const {
        const Person& person = state_.people[id];
        const bool is_behind_door = stimulus.source && stimulus.place && sim_.map.is_only_a_door(stimulus.place) &&
                                    stimulus.point == sim_.map.places[stimulus.place].position;
        return is_behind_door && sim_.content.stimuli[stimulus.kind].sense == Sense::sight &&
               (person.at.place != stimulus.place || person.flags.has(PersonFlag::walking));
    }

    /// Returns the person's pose and where the stimulus seems to be, or nothing if they are out of range or cannot
    /// notice it. The source and the dead never do.
    std::optional<Reached> reaches(const Stimulus& stimulus, PersonId id) const {
        const Person& person = state_.people[id];
        const Archetype& archetype = sim_.content.archetypes[person.archetype];
        const std::optional<std::vector<ArchetypeId>>& noticed_by = sim_.content.stimuli[stimulus.kind].noticed_by;
        if (id == stimulus.source || id == stimulus.crier || person.flags.has(PersonFlag::dead) ||
            took_part(stimulus, id) || (noticed_by && !std::ranges::binary_search(*noticed_by, person.archetype))) {
            return std::nullopt;
        }
        const float reach = reach_of(stimulus, archetype.senses.hearing, static_cast<float>(archetype.radius));
        const bodies::Inside* inside = building_ ? row_of(state_.sight.insides, id) : nullptr;
        if (building_ &&
            (inside != nullptr ? inside->building : buildings::building_around(sim_.content, sim_.map, state_, id)) ==
                building_) {
            return reaches_indoors(stimulus, id, reach);
        }
        const Pose pose = pose_of(sim_.view, id);
        if (is_shut_out(stimulus, id)) {
            return distance(pose.point, stimulus.point) <= reach
                       ? std::optional(Reached{id, pose, origins_.data(), true})
                       : std::nullopt;
        }
        const StimulusKind& kind = sim_.content.stimuli[stimulus.kind];
        std::optional<Reached> reached;
        for (const Origin& origin : origins_) {
            const double away = origin.spent + distance(origin.point, pose.point);
            if (!share_space(origin.area, pose.area) || away > reach) {
                continue;
            }
            if (kind.sense == Sense::sight) {
                // Of several doors, one that they can see the stimulus through is preferred.
                if (!reached || (!is_in_line(*reached->origin, pose.point) && is_in_line(origin, pose.point))) {
                    reached = Reached{id, pose, &origin};
                }
            } else if ((kind.sense == Sense::hearing && away <= reach * kind.through_walls) ||
                       walls_.is_in_earshot(pose.point, origin.point, pose.area)) {
                return Reached{id, pose, &origin};
            } else {
                reached = Reached{id, pose, &origin, true};
            }
        }
        return reached;
    }

    /// Returns whether the line from the eye to the stimulus passes through the origin's door, if it is one.
    static bool is_in_line(const Origin& origin, Point eye) {
        constexpr float half_a_doorway = 1;
        return is_within(origin.point, eye, origin.point + origin.onward, half_a_doorway);
    }

    /// Delivers the stimulus to more of the people in its range, from where the last call stopped. It adds its work to
    /// `done`, and stops when that passes the budget. Returns true once everyone has been dealt with.
    bool spread(const Stimulus& stimulus, std::size_t& done) {
        if (stimuli_.reached == 0) {
            sim_.systems.call(&System::stimulus_spreading, stimulus);
        }
        gather_people(stimulus);
        const std::size_t budget = std::max(fewest_a_tick, (people_.size() / ticks_for_a_crowd) + 1);
        auto next = std::ranges::lower_bound(people_, stimuli_.reached);
        reached_.clear();
        for (++done; next != people_.end() && done <= budget; ++next, ++done) {
            if (const std::optional<Reached> one = reaches(stimulus, PersonId(*next))) {
                reached_.push_back(*one);
            }
        }
        const bool through = next == people_.end();
        stimuli_.reached = through ? 0 : std::max(*next, 1U);
        make_notices();
        std::size_t reactions = 0;
        for (const Reached& one : reached_) {
            if (const std::optional<Verdict> blind = blindness(stimulus, one)) {
                note_verdict(sim_, one.person, stimulus, *blind);
            } else {
                respond(sim_, one.person, stimulus, one.pose, one.origin->point, &reactions);
            }
        }
        return through;
    }

    /// Returns why the person fails to sense the stimulus, or to see its source where its kind requires that. Returns
    /// nothing if they sense it.
    std::optional<Verdict> blindness(const Stimulus& stimulus, const Reached& one) const {
        if (one.is_muffled) {
            return Verdict::behind_wall;
        }
        const StimulusKind& kind = sim_.content.stimuli[stimulus.kind];
        const auto blindness_at = [&](Point point) {
            const std::optional<Verdict> blind = blindness_to(sim_, one.person, one.pose, point);
            return blind || is_in_line(*one.origin, one.pose.point) ? blind : std::optional(Verdict::behind_wall);
        };
        if (const std::optional<Verdict> blind =
                kind.sense == Sense::sight ? blindness_at(one.origin->point) : std::nullopt) {
            return blind;
        }
        return kind.source_seen &&
                       blindness_at(one.origin == origins_.data() ? stimulus.source_point : one.origin->point)
                   ? std::optional(Verdict::source_unseen)
                   : std::nullopt;
    }

    /// Gives everyone in `reached_` a `Notice`, in one pass over the table. If any has to be added, lapsed rows are
    /// dropped.
    void make_notices() {
        Array<Notice>& notices = stimuli_.notices;
        const auto lacks = [&notices](const Reached& one) { return row_of(notices, one.person) == nullptr; };
        if (std::ranges::none_of(reached_, lacks)) {
            return;
        }
        std::erase_if(notices, [this](const Notice& notice) {
            return notice.kept_until < state_.clock.play &&
                   !state_.people[notice.person].top.flags.has(FrameFlag::reacting);
        });
        std::erase_if(stimuli_.more_weariness,
                      [this](const Stimuli::MoreWeariness& each) { return each.weariness.until <= state_.clock.play; });
        // Both lists are sorted by person, so merge them in place, from the back.
        std::size_t from = notices.size();
        notices.resize(from + static_cast<std::size_t>(std::ranges::count_if(reached_, lacks)));
        for (std::size_t to = notices.size(), left = reached_.size(); to > from;) {
            const PersonId coming = reached_[left - 1].person;
            const bool older = from > 0 && notices[from - 1].person >= coming;
            left -= !older || notices[from - 1].person == coming ? 1U : 0U;
            notices[--to] = older ? notices[--from] : Notice{coming};
        }
    }

    Simulation& sim_;
    State& state_;
    Stimuli& stimuli_;
    nav::Walls walls_;

    float keenest_ = 0; ///< The highest `hearing` of any archetype.
    float widest_ = 0;  ///< The largest body radius of any archetype.

    BuildingId building_; ///< The one that the stimulus being spread is in, or none.
    Array<Origin> origins_;
    Array<std::uint32_t> people_;
    Array<std::uint32_t> found_;
    Array<std::uint32_t> spare_;
    Array<Reached> reached_;
};

} // namespace

void add_systems(Simulation& sim) {
    if (sim.state.sight.used != 0 && !sim.content.stimuli.empty()) {
        add_player_signs(sim);
        sim.systems.make<Perception>(sim);
    }
}

} // namespace populace::senses
