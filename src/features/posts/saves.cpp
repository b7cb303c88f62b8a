// The posts feature's part of a save: the audit that refuses a damaged one, and the carrying of shifts into changed
// content. A post instance is one post at one place, and its holders are the people who are committed to it. The
// holders are not copied. `frame_carried` adds each one as their activity is put back. `was` is a row of the save.

#include "features/posts/module.hpp"
#include "features/posts/queries.hpp"
#include "save/audit.hpp"

namespace populace::posts {

void audit(const save::Manifest& manifest, const State& state) {
    insist(state.posts.post_instances.size() == manifest.post_instances.size(), "sizes of tables");
    // Each holder of a post must be committed to it, and each person who is committed to a post must be one of its
    // holders.
    std::vector<PersonId> holders;
    for (std::size_t row = 0; row < state.posts.post_instances.size(); ++row) {
        insist(state.posts.post_instances[row].muster.team.size() <= limits::post_people, "posts");
        for (const PersonId id : state.posts.post_instances[row].holders) {
            if (id) {
                insist(id.index < state.commitments.size() &&
                           state.commitments[id].active.kind == schedules::CommitmentKind::post &&
                           state.commitments[id].active.source == row,
                       "posts");
                holders.push_back(id);
            }
        }
    }
    const auto posted = [](const schedules::Commitments& commitments) {
        return commitments.active.kind == schedules::CommitmentKind::post;
    };
    insist(std::ssize(holders) == std::ranges::count_if(state.commitments, posted) && save::are_distinct(holders),
           "posts");
    // Each person who counts among a place's staff must be in a stay, and the place's count must include them.
    insist(save::is_for_all_or_none(state.posts.serving, state), "sizes of tables");
    Table<PlaceId, std::uint32_t> serving(state.posts.serving.empty() ? 0 : state.posts.staff.size());
    for (const PersonId id : state.posts.serving.ids()) {
        if (const PlaceId place = state.posts.serving[id]) {
            insist(place.index < serving.size() && ++serving[place] <= state.posts.staff[place] &&
                       state.people[id].top.activity && !state.people[id].flags.has(PersonFlag::walking),
                   "posts");
        }
    }
}

void carry_over(save::CarryOver& carry) {
    const save::Matching::Rows rows =
        carry.match.sites(carry.manifest.post_instances, carry.match.posts, post_sites(carry.content, carry.map));
    for (std::size_t was = 0; was < rows.size(); ++was) {
        if (rows[was]) {
            const Shift& saved = carry.old.posts.post_instances[was].shift;
            carry.state.posts.post_instances[*rows[was]].shift =
                carry.match.post_instances[was] ? saved : Shift{GameTime::never(), GameTime::never(), saved.turn};
        }
    }
}

void frame_carried(save::CarryOver& carry, PersonId was, PersonId id, const Frame& saved, bool kept) {
    if (!saved.flags.has(FrameFlag::posted)) {
        return;
    }
    const schedules::Commitment& before = carry.old.commitments[was].active;
    std::vector<PersonId>& holders =
        carry.state.posts.post_instances[*carry.match.post_instances[before.source]].holders;
    const auto seat = std::ranges::find(holders, kept ? PersonId{} : id);
    insist(seat != holders.end(), "posts");
    *seat = kept ? id : PersonId{};
    if (before.present != 0 &&
        carry.content.posts[*carry.match.posts[carry.manifest.post_instances[before.source].row]].opens) {
        std::uint32_t& staff = carry.state.posts.staff[carry.match.place(before.place)];
        staff = kept ? staff + 1 : staff - 1;
    }
}

} // namespace populace::posts
