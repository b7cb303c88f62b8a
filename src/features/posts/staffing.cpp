// Keeps posts manned. A post is a job that is done in shifts, such as a gate. A post instance is one post at one place,
// and `row` is always its row in `Posts::post_instances`. Each instance has a timer for its next "review". A review
// goes down the staff in order until it has a team for the present shift, and again for the next. It commits each
// member when their time to set out comes, and sends off those who are relieved. The people who are committed to an
// instance are its holders. A holder is "present" after reaching the post, unless an interrupt has taken them away.

#include "features/posts/module.hpp"
#include "features/posts/queries.hpp"
#include "features/schedules/commitments.hpp"
#include "model/census.hpp"
#include "sim/activity_stack.hpp"
#include "sim/changes.hpp"
#include "sim/scheduler.hpp"
#include "sim/stage_runner.hpp"
#include "sim/system.hpp"
#include "sim/turns.hpp"

namespace populace::posts {
namespace {

constexpr std::size_t reviews_per_tick = 256;
/// How often a person on duty is woken to test their post's `when`, if that reads something whose changes wake nobody,
/// such as a need.
constexpr Seconds recheck = minute;

/// Returns the shift that runs from `time`, or from when the post's hours next begin, to the next handover or the end
/// of the hours. Its times are never if the hours do not come again.
Shift shift_from(const Content& content, const Post& post, GameTime time, std::uint32_t turn) {
    const auto stretch = content.schedules[post.hours].stretch_from(time.count);
    if (!stretch || time >= schedules::endless) {
        return {};
    }
    const Seconds from = std::max<Seconds>(stretch->begin, time.count);
    const auto handover = post.handovers ? content.schedules[post.handovers].stretch_from(from + 1) : std::nullopt;
    const Seconds until = handover ? std::min(handover->begin, stretch->end) : stretch->end;
    return {GameTime::at(from), std::min(GameTime::at(until), schedules::endless), turn};
}

/// Runs the reviews as ticks end, and notes in each person's turn whether they have reached or left their post.
class PostSystem final : public PersonSystem {
public:
    explicit PostSystem(Simulation& sim) : sim_(sim), reviews_(sim.state.posts.post_instances.size()) {
        for (const Site& site : post_sites(sim.content, sim.map)) {
            const auto row = static_cast<std::uint32_t>(sites_.size());
            sites_.push_back({site.row, site.place, {}});
            GameTime& review = sim.state.posts.post_instances[row].review;
            review = std::max(review, sim.state.now() + sim.state.begun);
            if (review != GameTime::never()) {
                reviews_.add(review.count, row);
            }
        }
        list_staff();
        due_.reserve(8 * sites_.size());
        spare_.reserve(8 * sites_.size());
    }

    /// Notes that the person has reached or left their post, and ends the duty of one who fails the post's `when`.
    GameTime update(PersonId id) override {
        const Person& person = sim_.state.people[id];
        schedules::Commitments& commitments = sim_.state.commitments[id];
        if (!is_on_duty(id)) {
            if (commitments.active.present != 0) {
                note_presence(id, false);
            }
        } else if (!post_of(sites_[commitments.active.source])
                        .when.holds(WorldFacts(sim_.content, sim_.map, sim_.state, id))) {
            leave_as_unfit(id);
        } else if (commitments.active.present == 0 && !person.flags.has(PersonFlag::walking) &&
                   sim_.stage_of(person.top).verb != &schedules::gather_verb) {
            commitments.last_shift_ended = commitments.active.shift_ends;
            note_presence(id, true);
        }
        // Someone whose post's activity has ended during the shift waits for the review that will commit them again,
        // rather than make a false start on something else.
        const GameTime soon = sim_.state.now() + 1;
        if (commitments.for_post.time == soon && !person.flags.has(PersonFlag::in_stage)) {
            sim_.stages.hold(id, soon + 1);
        }
        return is_on_duty(id) ? next_check_of(post_of(sites_[commitments.active.source])) : GameTime::never();
    }

    /// Removes a holder whose post's activity ends, and asks for a review. If the shift is not over, the person expects
    /// to be committed again at once.
    void activity_ending(PersonId id, Outcome /*outcome*/) override {
        if (!sim_.state.people[id].top.flags.has(FrameFlag::posted)) {
            return;
        }
        const schedules::Commitment& commitment = sim_.state.commitments[id].active;
        *std::ranges::find(sim_.state.posts.post_instances[commitment.source].holders, id) = {};
        if (commitment.present != 0) {
            note_presence(id, false);
        }
        review_by(commitment.source, sim_.state.now() + 1);
        if (commitment.shift_ends > sim_.state.now()) {
            sim_.state.commitments[id].for_post = {sim_.state.now() + 1, commitment.place};
        }
    }

    bool follow_places(std::span<const PlaceId> /*places*/) override {
        return sites_.size() == sim_.state.posts.post_instances.size();
    }

    void reconsider() override {
        for (std::uint32_t row = 0; row < sites_.size(); ++row) {
            review_by(row, sim_.state.now() + 1);
        }
    }

    void person_listed(PersonId id) override {
        each_post_of(id, [this](std::uint32_t row, const Member& member) {
            std::vector<Member>& staff = sites_[row].staff;
            staff.insert(std::upper_bound(staff.begin(), staff.end(), member), member);
            review_by(row, sim_.state.now() + 1);
        });
    }

    void person_unlisted(PersonId id) override {
        each_post_of(id, [this](std::uint32_t row, const Member& member) {
            std::vector<Member>& staff = sites_[row].staff;
            staff.erase(std::lower_bound(staff.begin(), staff.end(), member));
            review_by(row, sim_.state.now() + 1);
        });
    }

    GameTime next_tick() const override { return {reviews_.next(sim_.state.now().count + 1)}; }

    void tick() override {
        const GameTime now = sim_.state.now();
        due_.clear();
        reviews_.take(now.count, due_);
        sort_distinct(due_, spare_);
        // Keep only the reviews that are due. One that is due on a later lap of the timer wheel goes back into its
        // bucket.
        std::erase_if(due_, [&](std::uint32_t row) {
            const GameTime time = sim_.state.posts.post_instances[row].review;
            if (time > now && time != GameTime::never() && reviews_.same_bucket(time.count, now.count)) {
                reviews_.add(time.count, row);
            }
            return time != now;
        });
        // When too many reviews are due for one tick, a different one goes first each time, so that none is always put
        // off.
        const std::size_t first = due_.size() > reviews_per_tick ? now.count % due_.size() * reviews_per_tick : 0;
        for (std::size_t i = 0; i < due_.size(); ++i) {
            const std::uint32_t row = due_[(first + i) % due_.size()];
            sim_.state.posts.post_instances[row].review = GameTime::never();
            schedule(row, i < reviews_per_tick ? review(row) : now + 1);
        }
    }

private:
    /// Takes a person off their post because its `when` has turned false for them.
    void leave_as_unfit(PersonId id) {
        DecisionLog::Records* records = sim_.decision_log.records_of(id);
        if (records != nullptr) {
            records->failing_condition = {{post_of(sites_[sim_.state.commitments[id].active.source]).when,
                                           WorldFacts(sim_.content, sim_.map, sim_.state, id)}};
        }
        sim_.stack.clear_stack(id, {FailureCause::condition});
        // A shift that counts as done is no failure, and so has not used the condition.
        if (records != nullptr) {
            records->failing_condition.reset();
        }
    }

    /// One person on the staff of an instance. Members sort into the order in which they are asked.
    struct Member {
        std::uint32_t entry; ///< The position of the person's archetype in `Post::staff`.
        std::uint32_t rank;  ///< The person's order within that archetype.
        PersonId id;
        std::uint8_t option; ///< The archetype's option for the post's activity.
        auto operator<=>(const Member&) const = default;
    };
    /// A post that an archetype may hold. `entry` and `option` are as in `Member`.
    struct EligiblePost {
        std::size_t post;
        std::uint32_t entry;
        std::uint8_t option;
    };
    /// The staff of one instance. It is rebuilt from the people, and not saved.
    struct Staffing {
        std::size_t post;
        PlaceId place;
        std::vector<Member> staff; ///< Sorted.
    };
    /// The people who should hold one shift, and when that choice must be reviewed.
    struct ShiftTeam {
        std::array<PersonId, limits::post_people> people;
        std::size_t size = 0;
        GameTime look_again = GameTime::never();

        std::span<const PersonId> list() const { return {people.data(), size}; }
        bool has(PersonId id) const { return std::ranges::count(list(), id) > 0; }
    };

    const Post& post_of(const Staffing& site) const { return sim_.content.posts[site.post]; }

    /// Returns true if the person's running activity is for a post, even if they are still on their way. Returns false
    /// for a holder whom an interrupt has taken away.
    bool is_on_duty(PersonId id) const { return sim_.state.people[id].top.flags.has(FrameFlag::posted); }

    /// Returns when to wake a person on duty to test the post's `when` again. A change in a variable or in their own
    /// goods wakes them by itself, and so needs no timer.
    GameTime next_check_of(const Post& post) const {
        constexpr std::uint32_t announced = sources(Source::world_vars, Source::self, Source::traits, Source::exposure);
        if ((post.when.reads & ~(announced | environment_sources)) != 0) {
            return sim_.state.now() + recheck;
        }
        return (post.when.reads & environment_sources) != 0 ? sim_.state.environment.next_tick : GameTime::never();
    }

    /// Calls `visit` with the row of each instance that has the person on its staff, and their `Member` entry for it.
    void each_post_of(PersonId id, const auto& visit) const {
        const Person& person = sim_.state.people[id];
        if (person.flags.has(PersonFlag::gone) || person.flags.has(PersonFlag::extra)) {
            return;
        }
        for (const EligiblePost& opening : openings_[person.archetype.index]) {
            const Post& post = sim_.content.posts[opening.post];
            const std::span<const PlaceId> places = sim_.map.places_of(post.at);
            // Listed staff serve at a post's only place wherever they work. Otherwise people serve at their own
            // workplace.
            const bool anywhere = post.listed && places.size() == 1;
            const std::pair wanted(opening.post, anywhere ? places.front() : person.work);
            const auto key = [](const Staffing& site) { return std::pair(site.post, site.place); };
            if (const auto site = std::ranges::lower_bound(sites_, wanted, {}, key);
                site != sites_.end() && key(*site) == wanted) {
                const std::uint32_t rank = anywhere ? rank_in(sim_.content.archetypes[person.archetype], id) : id.index;
                visit(static_cast<std::uint32_t>(site - sites_.begin()),
                      Member{opening.entry, rank, id, opening.option});
            }
        }
    }

    /// Fills `openings_`, and the staff of every instance.
    void list_staff() {
        const Content& content = sim_.content;
        openings_.resize(content.archetypes.size());
        for (std::size_t post = 0; post < content.posts.size(); ++post) {
            for (std::uint32_t entry = 0; const ArchetypeId id : content.posts[post].staff) {
                const auto& own = content.archetypes[id].posts;
                const auto held = std::ranges::find(own, post, &std::pair<std::size_t, std::uint8_t>::first);
                openings_[id.index].push_back({post, entry++, held->second});
            }
        }
        for (const PersonId id : sim_.state.people.ids()) {
            each_post_of(id, [this](std::uint32_t row, const Member& member) { sites_[row].staff.push_back(member); });
        }
        for (Staffing& site : sites_) {
            std::sort(site.staff.begin(), site.staff.end());
        }
    }

    /// Asks for a review by `time`, because something has changed. A review that is spread over several ticks may have
    /// gone past the change already, so another must follow that one.
    void review_by(std::uint32_t row, GameTime time) {
        if (Muster& muster = sim_.state.posts.post_instances[row].muster; muster.asked > 0) {
            muster.look_again = std::min(muster.look_again, time);
        }
        schedule(row, time);
    }

    /// Brings the instance's next review forward to `time`, but to no sooner than the next tick.
    void schedule(std::uint32_t row, GameTime time) {
        GameTime& review = sim_.state.posts.post_instances[row].review;
        time = std::max(time, sim_.state.now() + 1);
        if (time < review && time < schedules::endless) {
            review = time;
            reviews_.add(time.count, row);
        }
    }

    /// Records that the person has taken up or left their post, which may open or shut the place, and tells the game.
    void note_presence(PersonId id, bool present) {
        schedules::Commitment& commitment = sim_.state.commitments[id].active;
        commitment.present = present ? 1 : 0;
        const std::uint32_t row = commitment.source;
        const Staffing& site = sites_[row];
        if (post_of(site).opens) {
            std::uint32_t& staff = sim_.state.posts.staff[site.place];
            staff = present ? staff + 1 : staff - 1;
            if (present && sim_.content.has_servers) {
                sim_.state.posts.closing_up[site.place] = GameTime::never();
            }
            sim_.state.place_changes.note(site.place);
            sim_.state.queues.stir(site.place);
            sim_.changes.presence_changed(site.place);
        }
        sim_.events.raise({present ? EventKind::post_taken : EventKind::post_left,
                           sim_.state.now(),
                           id,
                           sim_.content.archetypes[sim_.state.people[id].archetype].options[commitment.option].activity,
                           site.place,
                           {},
                           static_cast<std::uint32_t>(site.post)});
        review_by(row, sim_.state.now() + 1);
    }

    /// Commits those who should be on their way, and sends off those who are relieved. Returns the time of the next
    /// review.
    GameTime review(std::uint32_t row) {
        const Post& post = post_of(sites_[row]);
        const GameTime now = sim_.state.now();
        PostInstance& instance = sim_.state.posts.post_instances[row];
        Shift& shift = instance.shift;
        if (shift.from == GameTime::never()) {
            shift = shift_from(sim_.content, post, now, shift.turn);
        }
        while (shift.until <= now) {
            shift = shift_from(sim_.content, post, shift.until, shift.turn + 1);
            // The next shift has become the present one, so an unfinished muster for it carries on as the present
            // shift's.
            instance.muster = instance.muster.of_next != 0 ? std::move(instance.muster) : Muster{};
            instance.muster.of_next = 0;
        }
        if (shift.from == GameTime::never() || sim_.map.admissions[sites_[row].place].gone) {
            instance.muster = {};
            return GameTime::never();
        }
        const Shift next = shift_from(sim_.content, post, shift.until, shift.turn + 1);
        GameTime again = shift.from > now ? shift.from : shift.until;
        if (instance.muster.of_next == 0) {
            const std::optional<ShiftTeam> team = muster(row, shift, next.from == shift.until, again);
            if (!team) {
                return now + 1;
            }
            relieve(row, *team);
            again = team->look_again;
        }
        if (next.from == GameTime::never() || shift.from > now) {
            instance.muster = {};
            return again;
        }
        const bool followed = shift_from(sim_.content, post, next.until, 0).from == next.until;
        const std::optional<ShiftTeam> team = muster(row, next, followed, again);
        instance.muster.of_next = team ? 0 : 1;
        return team ? team->look_again : now + 1;
    }

    /// Goes down the staff until the shift is full, and commits each person whose time to set out has come. Returns the
    /// team, or nothing if the tick's budget runs out first. The next call then resumes from there. `followed` says
    /// that another shift begins as this one ends, so that overtime applies.
    std::optional<ShiftTeam> muster(std::uint32_t row, const Shift& shift, bool followed, GameTime look_again) {
        const Staffing& site = sites_[row];
        const Post& post = post_of(site);
        const GameTime now = sim_.state.now();
        const std::size_t first = post.rota ? std::size_t{shift.turn} * post.count : 0;
        Muster& progress = sim_.state.posts.post_instances[row].muster;
        ShiftTeam team;
        team.size = progress.team.size();
        team.look_again = look_again;
        std::ranges::copy(progress.team, team.people.begin());
        const std::size_t end = progress.asked + limits::per_tick(site.staff.size());
        for (std::size_t i = progress.asked; i < site.staff.size() && team.size < post.count; ++i) {
            if (i == end) {
                progress.asked = static_cast<std::uint32_t>(i);
                progress.look_again = std::min(progress.look_again, team.look_again);
                progress.team.assign(team.list().begin(), team.list().end());
                return std::nullopt;
            }
            const Member& member = site.staff[(first + i) % site.staff.size()];
            const schedules::Commitments& commitments = sim_.state.commitments[member.id];
            const bool posted = commitments.active.kind == schedules::CommitmentKind::post;
            const schedules::Commitment commitment{
                schedules::CommitmentKind::post,
                member.option,
                0,
                row,
                site.place,
                shift.from,
                std::min(shift.until + (followed ? post.overtime : 0), schedules::endless),
                shift.until};
            // Nobody works two shifts running.
            if ((posted ? commitments.active.shift_ends : commitments.last_shift_ended) == shift.from ||
                team.has(member.id)) {
                continue;
            }
            if ((is_on_duty(member.id) && commitments.active.source == row &&
                 commitments.active.shift_ends == shift.until) ||
                (!posted && ask(member.id, commitment, team))) {
                team.people[team.size++] = member.id;
            } else {
                team.look_again =
                    std::min(team.look_again, now + std::max((shift.from - now) / 2, schedules::ask_again));
            }
        }
        team.look_again = std::min(team.look_again, std::exchange(progress, {}).look_again);
        return team;
    }

    /// Returns true if the person will come. If they must set out within a minute and the holders have a free entry,
    /// this commits them. Otherwise it notes their departure, and brings `team.look_again` forward.
    bool ask(PersonId id, const schedules::Commitment& commitment, ShiftTeam& team) {
        const GameTime now = sim_.state.now();
        sim_.turns.catch_up(id);
        if (!post_of(sites_[commitment.source]).when.holds(WorldFacts(sim_.content, sim_.map, sim_.state, id))) {
            return false;
        }
        const schedules::Readiness ready = schedules::readiness_for(sim_, id, commitment);
        // Another commitment is no hindrance if it will be over by the time that the person must set out.
        const bool free_by_then = sim_.state.commitments[id].active.until <= ready.leaves && ready.leaves > now;
        if (!ready.able || !(schedules::outranks_active(sim_, id, commitment) || free_by_then)) {
            return false;
        }
        std::vector<PersonId>& holders = sim_.state.posts.post_instances[commitment.source].holders;
        const auto gap = std::ranges::find(holders, PersonId{});
        if (ready.leaves > now + minute || gap == holders.end()) {
            // The person may walk away from the post meanwhile, which uses up their spare time twice as fast.
            team.look_again = std::min(team.look_again, now + std::max((ready.leaves - now) / 2, minute / 2));
            sim_.state.commitments[id].for_post = {ready.leaves, commitment.place};
        } else {
            sim_.state.commitments[id].for_post = {};
            sim_.stack.clear_for(id, commitment.option);
            *gap = id;
            schedules::keep_commitment(sim_, id, commitment, ready.candidate);
            sim_.scheduler.wake_next_tick(id);
        }
        return true;
    }

    /// Sends off the holders who are not in the team, those of an earlier shift first. One who is serving stays as long
    /// as the post would otherwise be short. Those who remain then step into any of the post's slots that have come
    /// free.
    void relieve(std::uint32_t row, const ShiftTeam& team) {
        const PostInstance& instance = sim_.state.posts.post_instances[row];
        const GameTime now = sim_.state.now();
        const auto serving = [&](PersonId id) {
            return id && sim_.state.commitments[id].active.present != 0 &&
                   sim_.state.commitments[id].active.from <= now;
        };
        const auto relieved = [&] {
            return std::cmp_greater(std::ranges::count_if(instance.holders, serving), post_of(sites_[row]).count);
        };
        for (const bool outgoing : {true, false}) {
            for (const PersonId id : instance.holders) {
                if (!id || team.has(id) || !is_on_duty(id)) {
                    continue;
                }
                const GameTime ends = sim_.state.commitments[id].active.shift_ends;
                if ((outgoing ? ends <= now : ends == instance.shift.until) && (!serving(id) || relieved())) {
                    sim_.turns.catch_up(id);
                    sim_.stack.clear_stack(id);
                    sim_.scheduler.wake_next_tick(id);
                }
            }
        }
        for (const PersonId id : instance.holders) {
            if (serving(id)) {
                sim_.stages.reseat(id);
            }
        }
    }

    Simulation& sim_;
    Array<Staffing> sites_;                           ///< In the order of `Posts::post_instances`.
    std::vector<std::vector<EligiblePost>> openings_; ///< By archetype.
    TimerWheel reviews_;                              ///< Rows, by the time of their next review.
    Array<std::uint32_t> due_;                        ///< The rows that `tick` is working through.
    Array<std::uint32_t> spare_;                      ///< Scratch room for sorting `due_`.
};

} // namespace

void add_staffing(Simulation& sim) {
    if (!sim.content.posts.empty()) {
        sim.systems.make<PostSystem>(sim);
    }
}

} // namespace populace::posts
