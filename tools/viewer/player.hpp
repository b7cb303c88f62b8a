// Lets the user play a person.
#pragma once

#include "common/wrapper.hpp"
#include "viewer/conversation.hpp"
#include "viewer/scene.hpp"

namespace populace::viewer {

/// Controls the world's player from the keyboard, with the calls that a game would make.
class Player {
public:
    explicit Player(Session& session);

    /// Returns the controlled person, or an id of 0 if there is none.
    populace_person person() const { return played_person(session_.simulation); }
    /// Makes someone the player, in place of any other. With nobody, it is one of the entry `player`.
    void take_over(populace_person id);
    void let_go();

    /// Returns whether one of the person's own interrupts is running, during which the keys do nothing.
    bool is_wilful() const;
    /// Returns each activity that is bound to a key, with that key.
    std::vector<std::pair<std::string, std::int32_t>> buttons() const;
    /// Performs the first allowed activity that is bound to the key. If there is none, E uses what is nearest,
    /// and another key tells the player why not.
    void press(std::string_view key, const Chart& chart);

    /// Moves the person for `seconds` of play. With no direction, the person stands still or continues an errand.
    void steer(Vec direction, bool running, float seconds, const Chart& chart);
    /// Orders the person to do an activity or, if `activity` is -1, to go to the place.
    void send(std::int32_t activity, populace_place place);
    /// Sends the person to do the best activity that is allowed at the place, or else just to go there.
    void use(populace_place place);
    /// Talks to the nearest visible person, if anyone is close enough, or ends the talk that there is.
    void talk(const Scene& scene);
    /// Returns a sentence on what the place where the person stands sells, or empty text.
    std::string prices_here(const Chart& chart) const;
    /// Returns a sentence on how far the person's home is built, or empty text if it is finished or they have none.
    std::string progress_of_home() const;

    Conversation conversation;

private:
    /// Returns whether the person can run. Running regularly performs the activity bound to Shift, which may be
    /// refused.
    bool may_run(float seconds);
    bool use_door(const Chart& chart);
    populace_place place_within(float reach, const Chart& chart) const;
    /// Why a button did nothing. Of the buttons on one key, the player is told of the one that came nearest to working.
    struct Refusal {
        int nearness = -1;
        std::string text;
    };
    /// Returns why the last call refused the activity, in words for the player.
    Refusal refusal_of(std::int32_t activity) const;
    /// Releases the person's orders, other than a sentence.
    void release_orders();
    void stand_facing(populace_point target);

    Session& session_;
    World& world_;
    bool moving_ = false;
    float stride_left_ = 0; ///< Seconds until the running activity is next performed.
    bool winded_ = false;
};

} // namespace populace::viewer
