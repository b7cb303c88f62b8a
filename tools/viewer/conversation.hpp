// The player's side of a talk or an offer, as a list of things to say.
#pragma once

#include "viewer/haggle.hpp"
#include "viewer/session.hpp"

namespace populace::viewer {

/// Keeps one person attending to the player, for as long as the player stays near.
class Conversation {
public:
    static constexpr float reach = 4;

    explicit Conversation(Session& session) : session_(session) {}

    /// Returns the other person, or an id of 0 if there is no talk.
    populace_person partner() const { return partner_; }
    /// Returns the activity that has `user.talk`, or -1.
    std::int32_t pastime() const;
    /// Starts a talk. With an activity, the other does that in place of just attending, and the talk ends with it.
    void begin(populace_person other, std::int32_t activity = -1);
    void end();
    /// Ends the talk if the player has walked off or the other has been called away.
    void update();
    /// Takes up the talk that a loaded world has, if any.
    void after_reload();

    /// Returns the offer that waits for the player's answer, if there is one.
    std::optional<populace_request_info> offer() const;
    /// Returns what the player is replying to: an offer, the other's last line, or a description of the other.
    std::string prompt() const;
    std::vector<Reply> replies();

    /// Called when the player chooses to do the `pastime` with the other.
    std::function<void(std::int32_t activity)> on_pastime;

private:
    bool is_near(populace_person other) const;
    bool needs_subject(const Question& question) const;
    std::vector<populace_person> subjects() const;
    void ask(const std::string& topic, populace_person subject);
    std::vector<Reply> subject_replies();

    Session& session_;
    populace_person partner_{};
    populace_order order_{};
    std::string answer_;
    std::optional<Haggle> haggle_;
    std::optional<Question> pending_; ///< The question for which the player is picking a subject.
};

} // namespace populace::viewer
