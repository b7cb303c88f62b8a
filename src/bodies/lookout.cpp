#include "activity/requests.hpp"
#include "bodies/bodies.hpp"
#include "bodies/tracker.hpp"

namespace populace {
namespace {

/// Play ticks from one look round to the next.
constexpr std::uint32_t look_every = 5;

class Watch final : public Lookout {
public:
    explicit Watch(Executor& run) : run_(run), sight_(run.state.sight), tracker_(run.view) {}

    void moved(PersonId id) override {
        tracker_.file(id);
        const Person& person = run_.state.people[id];
        if (row_of(sight_.bodies, id) == nullptr) {
            // Someone who steps out of a door in sight is shown from their first step.
            const Spot start = spot_of(run_.view.space, run_.state, id, run_.state.trips[id].from);
            if (person.flags.has(PersonFlag::walking) && sighting(sight_, start.point, start.area) && room() > 0) {
                offer_body(run_, id);
            }
        } else if (is_hidden(person)) {
            recall_body(run_, id);
        } else {
            ask_for_walk(run_, id);
        }
    }

    void overdue(PersonId id) override {
        const Request& walk = *task_of(run_.state, id);
        const PlayTime now = run_.state.clock.play;
        if (!is_in_sight(id)) {
            recall_body(run_, id);
        } else if (now < walk.limit) {
            run_.set_play_timer(id, std::min(now + play_ticks_per_second, walk.limit));
        } else {
            bring_to_goal(run_, id);
            withdraw(run_, walk, EventKind::request_expired, row_of(sight_.bodies, id)->position);
        }
    }

    PlayTime next_tick() const override {
        const PlayTime now = run_.state.clock.play;
        const auto is_set = [](const Observer& observer) { return static_cast<bool>(observer.area); };
        return sight_.bodies.empty() && std::ranges::none_of(sight_.observers, is_set)
                   ? PlayTime::never()
                   : now + (look_every - (now.count % look_every));
    }

    void tick() override {
        if (run_.state.clock.play.count % look_every == 0) {
            recall_unseen();
            offer_to_nearest();
        }
    }

private:
    bool is_hidden(const Person& person) const {
        return person.flags.has(PersonFlag::gone) || (!person.flags.has(PersonFlag::walking) && person.at.place &&
                                                      run_.definitions.map.is_only_a_door(person.at.place));
    }

    bool is_in_sight(PersonId id) const {
        const Spot spot = shown_at(run_.view, id);
        return sighting(sight_, spot.point, spot.area, run_.definitions.host.margin).has_value();
    }

    std::size_t room() const {
        const auto refused = std::ranges::count(sight_.bodies, Body::Status::refused, &Body::status);
        const std::size_t most = run_.definitions.host.most_bodies;
        return most - std::min(most, sight_.bodies.size() - static_cast<std::size_t>(refused));
    }

    void recall_unseen() {
        const PlayTime now = run_.state.clock.play;
        for (std::size_t i = sight_.bodies.size(); i-- > 0;) {
            Body& body = sight_.bodies[i];
            if (body.status != Body::Status::refused && is_in_sight(body.person)) {
                body.until = now + run_.definitions.host.linger;
            } else if (body.until <= now || body.status == Body::Status::offered) {
                recall_body(run_, body.person);
            }
        }
    }

    void offer_to_nearest() {
        const std::size_t free = room();
        candidates_.clear();
        for (const Observer& observer : sight_.observers) {
            if (observer.area && free > 0) {
                const auto first = static_cast<std::ptrdiff_t>(candidates_.size());
                tracker_.gather(observer.position, observer.radius, candidates_);
                const auto is_far = [&](std::uint32_t id) {
                    return is_hidden(run_.state.people[PersonId(id)]) ||
                           !tracker_.may_be_within(PersonId(id), observer.position, observer.radius);
                };
                candidates_.erase(std::remove_if(candidates_.begin() + first, candidates_.end(), is_far),
                                  candidates_.end());
            }
        }
        sort_distinct(candidates_, spare_);
        seen_.clear();
        for (const std::uint32_t row : candidates_) {
            if (const PersonId id(row); row_of(sight_.bodies, id) == nullptr) {
                const Spot spot = shown_at(run_.view, id);
                if (const std::optional<double> away = sighting(sight_, spot.point, spot.area)) {
                    seen_.emplace_back(*away, id);
                }
            }
        }
        std::ranges::sort(seen_);
        for (const auto& [away, id] : std::span(seen_).first(std::min(free, seen_.size()))) {
            offer_body(run_, id);
        }
    }

    Executor& run_;
    Sight& sight_;
    Tracker tracker_;
    Array<std::uint32_t> candidates_;
    Array<std::uint32_t> spare_;
    Array<std::pair<double, PersonId>> seen_;
};

} // namespace

std::unique_ptr<Lookout> make_lookout(Executor& run) { return std::make_unique<Watch>(run); }

} // namespace populace
