// Plays a world as a game would: with a player who walks about, or from a recording, with or without saves on the way.

#pragma once

#include "support.hpp"

#include <memory>

namespace populace::testing {

/// The entry "player" of a town, made a player and moved by the test.
class Hero {
public:
    /// `arguments` are those of `add_player` in a script.
    explicit Hero(Town& town, const std::string& arguments = "radius=80");

    populace_person id() const { return id_; }
    populace_order_def as_aim_of(populace_order_kind kind) const {
        populace_order_def def{};
        def.kind = kind;
        def.leader = id_;
        return def;
    }
    /// Walks the shortest way, calling `each_step` after each tenth of a second.
    void walk_to(populace_point goal, const char* area = nullptr, float speed = 1.4F,
                 const std::function<void()>& each_step = {});
    /// Goes straight there in a tenth of a second.
    void step_to(populace_point point);
    void stand(double seconds);
    populace_status press(const char* button, const std::string& partner = {});

private:
    void report(populace_point velocity);

    Town& town_;
    populace_person id_{};
    populace_point position_{};
    std::string area_ = "outdoors";
};

populace_body body_of(const Town& town, const std::string& who);
/// The texts of what has been said so far.
std::vector<std::string> said_in(const Town& town);
double standing_of(const Town& town, const std::string& who, const char* faction);
populace_price price_for(const Town& town, const std::string& who, const std::string& trader, const std::string& item);

/// How often a play is saved, and from which game time on.
struct Cuts {
    int count = 0;
    double from = 0;
};

/// Plays a script until so many seconds of play after its last line. It is cut at uneven instants: the world is saved,
/// and a new one that is loaded from the save goes on. The town that is returned has the whole log.
std::unique_ptr<Town> replay(const tools::Setup& setup, const std::string& script, double afterwards, Cuts cuts = {});

/// Expects the same events and hash with the saves as without, and returns the town that had none.
std::unique_ptr<Town> replay_across_saves(const tools::Setup& setup, const std::string& script, double afterwards,
                                          Cuts cuts);

} // namespace populace::testing
