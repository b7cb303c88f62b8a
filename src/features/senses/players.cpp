// Raises the stimuli that players cause just by where they go: a bump, an approach and a trespass.

#include "features/crime/queries.hpp"
#include "features/pursuit/queries.hpp"
#include "features/senses/emit.hpp"
#include "features/senses/module.hpp"
#include "sim/system.hpp"

namespace populace::senses {
namespace {

/// Play ticks from one check for bumps to the next, and from one sign of a player's presence to the next.
constexpr std::uint32_t bumps_every = 3;
constexpr std::uint32_t presence_every = 3 * bumps_every;
/// A presence counts as one deed for this long, to those who remember it or hold it against the player.
constexpr Seconds one_visit = 30 * minute;

class PlayerSigns final : public System {
public:
    explicit PlayerSigns(Simulation& sim) : sim_(sim), state_(sim.state) {
        for (std::size_t kind = 0; kind < sim.content.stimuli.size(); ++kind) {
            const Raiser raiser = sim.content.stimuli[kind].raiser;
            if (raiser == Raiser::bump && !bump_) {
                bump_ = kind;
            } else if (raiser == Raiser::approach || raiser == Raiser::trespass) {
                presences_.push_back(kind);
            }
        }
        list_grounds();
    }

    bool follow_places(std::span<const PlaceId> /*places*/) override {
        list_grounds();
        return true;
    }

    PlayTime next_play_tick() const override {
        const PlayTime now = state_.clock.play;
        const bool may_bump = bump_ && !state_.sight.bodies.empty();
        const std::uint32_t every = may_bump ? bumps_every : presence_every;
        return !state_.orders.rows.empty() && (may_bump || !presences_.empty()) ? now + (every - (now.count % every))
                                                                                : PlayTime::never();
    }

    void play_tick() override {
        const std::uint32_t now = state_.clock.play.count;
        for (const orders::Order& order :
             now % bumps_every == 0 ? std::span(state_.orders.rows) : std::span<orders::Order>{}) {
            if (bump_ && order.in_charge != 0) {
                check_bump(order.person);
            }
            if (now % presence_every == 0 && order.kind == orders::Order::Kind::play && order.in_charge != 0) {
                show_presence(order.person);
            }
        }
    }

private:
    /// Lists the private places that can be stood in without being in a building.
    void list_grounds() {
        const Map& map = sim_.map;
        grounds_.clear();
        const auto is_trespass = [](const StimulusKind& kind) { return kind.raiser == Raiser::trespass; };
        for (std::size_t row = 0;
             row < map.places.size() && (row > 0 || std::ranges::any_of(sim_.content.stimuli, is_trespass)); ++row) {
            if (const PlaceId place(row); crime::is_private(map, place) && !map.is_only_a_door(place)) {
                grounds_.push_back(place);
            }
        }
    }

    /// Anyone who is under an order and whose body the game moves can bump, other than on a walk that the library has
    /// asked for.
    void check_bump(PersonId id) {
        const bodies::Body* own = bodies::find_body(state_.sight.bodies, id);
        if (own == nullptr || own->mover != bodies::Mover::game || norm(own->velocity) < 0.3F ||
            state_.people[id].flags.has(PersonFlag::walking)) {
            return;
        }
        const auto touches = [own](const bodies::Body& other) {
            return &other != own && other.status == bodies::Body::Status::lent && other.area == own->area &&
                   std::abs(other.position.z - own->position.z) < 1.5F &&
                   norm(other.position - own->position) < own->radius + other.radius + 0.05F &&
                   dot(other.position - own->position, own->velocity) > 0;
        };
        if (const auto other = std::ranges::find_if(state_.sight.bodies, touches); other != state_.sight.bodies.end()) {
            Stimulus stimulus = stimulus_from(sim_, *bump_, {id});
            stimulus.target = other->person;
            emit(sim_, stimulus);
        }
    }

    PlaceId trespassed_by(PersonId id) const {
        const pursuit::Standpoint at = pursuit::standpoint_of(sim_.view, id);
        const auto found =
            std::ranges::find_if(grounds_, [&](PlaceId place) { return pursuit::covers(sim_.map, place, at); });
        const PlaceId ground = found != grounds_.end() ? *found : PlaceId{};
        const PlaceId place = at.building ? pursuit::tenant_at(sim_.view, at) : ground;
        return place && crime::is_private(sim_.map, place) && !crime::belongs_at(sim_.content, state_, id, place)
                   ? place
                   : PlaceId{};
    }

    void show_presence(PersonId id) {
        for (const std::size_t kind : presences_) {
            const bool is_trespass = sim_.content.stimuli[kind].raiser == Raiser::trespass;
            if (const PlaceId place = is_trespass ? trespassed_by(id) : PlaceId{}; place || !is_trespass) {
                Stimulus stimulus = stimulus_from(sim_, kind, {id});
                stimulus.place = place;
                stimulus.time = state_.now() + -(state_.now().count % one_visit);
                renew(sim_, stimulus);
            }
        }
    }

    Simulation& sim_;
    State& state_;
    std::optional<std::size_t> bump_;    ///< The first kind of stimulus that has `bump`.
    std::vector<std::size_t> presences_; ///< The kinds that have `approach` or `trespass`.
    std::vector<PlaceId> grounds_;
};

} // namespace

void add_player_signs(Simulation& sim) { sim.systems.make<PlayerSigns>(sim); }

} // namespace populace::senses
