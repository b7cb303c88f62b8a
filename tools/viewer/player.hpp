#pragma once

#include "common/wrapper.hpp"
#include "viewer/scene.hpp"
#include "viewer/session.hpp"

namespace populace::viewer {

/// The person whom the keyboard has taken over, through orders and poses as a game would. All that it knows is in the
/// world, so a save keeps it.
class Player {
public:
    explicit Player(Session& session) : session_(session), world_(*session.simulation) {}

    /// None while nobody is taken over.
    populace_person person() const;
    void take_over(populace_person id);
    void let_go();

    /// What the files say of their role.
    Style style() const;
    /// Whether something of their own has broken in, so that the keys do nothing.
    bool is_wilful() const;
    /// The activities of theirs that have a key, with that key.
    std::vector<std::pair<std::string, std::int32_t>> buttons() const;
    /// Performs the first that has that key and can be done. False if none has it.
    bool press(std::string_view key);

    /// Moves them for that much play time. With no direction they stand, or go on with an errand.
    void steer(Vec direction, bool running, float seconds, const Chart& chart);
    /// Sends them to do an activity or, with -1, to a place.
    void send(std::int32_t activity, populace_place place);
    /// They do the best thing that is allowed there, or else just go there.
    void use(populace_place place);
    /// The door that they stand at, or else the place.
    void use_nearest(const Chart& chart);
    /// With the nearest person in the picture, if anyone is near enough.
    void talk(const Scene& scene);

private:
    /// Whether they have the breath for it.
    bool may_run(float seconds);
    bool use_door(const Chart& chart);
    void give(populace_order_def def);
    /// All of theirs, or all but the one that holds them.
    void release_orders(bool all);

    Session& session_;
    World& world_;
    bool moving_ = false;
    float stride_left_ = 0; ///< Seconds until running next has to be paid for.
    bool winded_ = false;
};

} // namespace populace::viewer
