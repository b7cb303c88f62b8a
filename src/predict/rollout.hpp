// Plays one person's life forward by a light model of the kernel and the choosers, without touching the world. One such
// run is a rollout. It has the person's stack, needs, daily counts and diary, but no goods, slots or other people.

#pragma once

#include "predict/diary.hpp"
#include "predict/future.hpp"

#include <map>

namespace populace::predict {

/// Where one rollout leaves the person.
struct Whereabouts {
    PlaceId place;
    ActivityId activity;
    Basis basis = Basis::free_choice;
    bool is_known = true; ///< False if they have gone where the model cannot follow, as on a visit or a hunt.
    PersonId companion{}; ///< Whom they are with, if that person's whereabouts decide theirs.
};

class Rollout {
public:
    /// Prepares to play the person forward to `time`.
    Rollout(const View& view, PersonId id, Seconds time);

    /// Plays from the present. The same `number` gives the same run.
    Whereabouts play(std::uint32_t number);

private:
    /// One activity on the imagined stack.
    struct Task {
        ActivityId activity; ///< None while they wait under an order, or idle.
        Basis basis = Basis::free_choice;
        std::uint8_t option = Option::none;
        PlaceId place{};  ///< Where the present stage is to be. None for wherever they are.
        PlaceId chosen{}; ///< The place for the next `go`, if that has been picked.
        std::size_t stage = 0;
        Seconds left = -1; ///< Of the present stay, or -1 if it has not begun.
        Seconds began = 0;
        const Entry* entry = nullptr;
        bool is_interrupt = false;
    };
    /// An option that could be started, and where.
    struct Prospect {
        std::uint8_t option;
        PlaceId place;
        Seconds walk;
        double score = 0;
    };

    const Activity& activity_of(std::uint8_t option) const {
        return view_.content.activities[archetype_.options[option].activity];
    }

    // These are in rollout.cpp.
    void take_up_present();
    void pass(Seconds length, const Stage* stage);
    void walk_to(PlaceId place);
    Seconds walk_time(PlaceId place) const;
    Exposure exposure_at(PlaceId place) const;
    bool keep_diary();
    bool interrupt();
    void start(Task task);
    void finish();
    void advance();
    void stay(Task& task, const Stage& stage);
    Seconds draw_length(const Task& task, const Stage& stage);
    Seconds limit_of(const Task& task, const Stage& stage);

    // These are in choice.cpp.
    void choose();
    std::uint64_t goods_used_by(const Activity& activity) const;
    std::optional<Prospect> assess(std::uint8_t option);
    PlaceId find_place(const Target& target, const Expression* wanted, bool is_any = false);
    std::span<const PlaceId> places_near(KindId kind);
    void score_by_votes();
    double votes_for(const Prospect& prospect);
    double count_vote(std::uint8_t option) const;
    Seconds time_left_for(std::uint8_t option) const;
    void score_by_lowest_need();
    bool keep_duties();
    bool keep_remedies();
    double hourly_gain(const Prospect& prospect, std::size_t need) const;

    const View& view_;
    PersonId id_;
    const Person& real_;
    const Archetype& archetype_;
    Seconds target_;
    Seconds start_;  ///< The present or, for a far target, a whole number of days later.
    PersonId carer_; ///< For a small child: whom they go about with.
    std::vector<Entry> diary_;
    Future future_;
    Person& person_; ///< The imagined one.
    Future::Levels& levels_;
    Future::Levels first_levels_{};
    std::map<std::pair<PlaceId, KindId>, std::vector<PlaceId>> nearby_;
    std::array<std::pair<Seconds, Schedule::Status>, limits::options>
        windows_{}; ///< When each was asked, and the answer.

    Random random_;
    Seconds now_ = 0;
    bool is_lost_ = false;       ///< They are somewhere that the model cannot name.
    Seconds next_departure_ = 0; ///< When they next set out for an entry of the diary.
    std::uint64_t sated_ = 0;    ///< One bit for each option that has been done, and whose `when` reads goods.
    std::uint64_t stocked_ = 0;  ///< One bit for each item that the person is taken to have.
    std::array<std::uint8_t, limits::options> started_{}; ///< Today, by option.
    std::vector<std::uint8_t> is_pending_;                ///< By entry of the diary.
    std::vector<Task> stack_;
    std::vector<Prospect> prospects_;
};

} // namespace populace::predict
