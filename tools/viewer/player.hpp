// Lets the user take over a person.
#pragma once

#include "common/wrapper.hpp"
#include "viewer/scene.hpp"
#include "viewer/session.hpp"

namespace populace::viewer {

/// Controls a person from the keyboard, through orders and poses as a game would. Who is controlled is stored in the
/// world, so a save keeps it.
class Player {
public:
    explicit Player(Session& session) : session_(session), world_(*session.simulation) {}

    /// Returns the controlled person, or an id of 0 if there is none.
    populace_person person() const;
    void take_over(populace_person id);
    void let_go();

    /// Returns the controlled person's style from the world files.
    Style style() const;
    /// Returns whether one of the person's own interrupts is running, during which the keys do nothing.
    bool is_wilful() const;
    /// Returns each activity that is bound to a key, with that key.
    std::vector<std::pair<std::string, std::int32_t>> buttons() const;
    /// Performs the first allowed activity that is bound to the key. Returns false if no activity is bound to it.
    bool press(std::string_view key);

    /// Moves the person for `seconds` of play. With no direction, the person stands still or continues an errand.
    void steer(Vec direction, bool running, float seconds, const Chart& chart);
    /// Orders the person to do an activity or, if `activity` is -1, to go to the place.
    void send(std::int32_t activity, populace_place place);
    /// Sends the person to do the best activity that is allowed at the place, or else just to go there.
    void use(populace_place place);
    /// Uses the door that the person stands at, or else the nearest place.
    void use_nearest(const Chart& chart);
    /// Talks to the nearest visible person, if anyone is close enough.
    void talk(const Scene& scene);

private:
    /// Returns whether the person can run. Running regularly performs the activity bound to Shift, which may be
    /// refused.
    bool may_run(float seconds);
    bool use_door(const Chart& chart);
    void give(populace_order_def def);
    /// Releases the person's orders. Unless `all` is set, the order that holds the person is kept.
    void release_orders(bool all);

    Session& session_;
    World& world_;
    bool moving_ = false;
    float stride_left_ = 0; ///< Seconds until the running activity is next performed.
    bool winded_ = false;
};

} // namespace populace::viewer
