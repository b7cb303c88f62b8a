#include "calls/calls.hpp"
#include "state/census.hpp"

#include <utility>

namespace populace {
namespace {

constexpr std::size_t reviews_per_tick = 256;
/// How often someone on duty is looked at if their post's `when` reads what changes unannounced, such as a need.
constexpr Seconds recheck = minute;

/// The shift that holds the time, or else the next.
Shift shift_from(const Definitions& definitions, const Post& post, GameTime time, std::uint32_t turn) {
    const auto stretch = definitions.schedules[post.hours].stretch_from(time.count);
    if (!stretch || time >= endless) {
        return {};
    }
    const Seconds from = std::max<Seconds>(stretch->begin, time.count);
    const auto handover = post.handovers ? definitions.schedules[post.handovers].stretch_from(from + 1) : std::nullopt;
    const Seconds until = handover ? std::min(handover->begin, stretch->end) : stretch->end;
    return {GameTime::at(from), std::min(GameTime::at(until), endless), turn};
}

class Stations final : public Feature {
public:
    explicit Stations(Executor& run) : run_(run), reviews_(run.state.posts.stations.size()) {
        for (const Site& site : post_sites(run.definitions)) {
            const auto row = static_cast<std::uint32_t>(sites_.size());
            sites_.push_back({site.row, site.place, {}});
            GameTime& review = run.state.posts.stations[row].review;
            review = std::max(review, run.state.now() + run.state.begun);
            if (review != GameTime::never()) {
                reviews_.add(review.count, row);
            }
        }
        list_staff();
        due_.reserve(8 * sites_.size());
        spare_.reserve(8 * sites_.size());
    }

    GameTime attend(PersonId id) override {
        const Person& person = run_.state.people[id];
        Calls& calls = run_.state.calls[id];
        if (!is_on_duty(id)) {
            if (calls.active.present != 0) {
                note_presence(id, false);
            }
        } else if (!post_of(sites_[calls.active.source]).when.holds(WorldFacts(run_.definitions, run_.state, id))) {
            run_.clear_stack(id);
        } else if (calls.active.present == 0 && !person.flags.has(PersonFlag::walking) &&
                   run_.stage_of(person.top).verb != Verb::force) {
            calls.last_shift_ended = calls.active.shift_ends;
            note_presence(id, true);
        }
        // Someone who has finished a round waits for the post to call them again, rather than make a false start.
        const GameTime soon = run_.state.now() + 1;
        if (calls.for_post.time == soon && !person.flags.has(PersonFlag::in_stage)) {
            run_.hold(id, soon + 1);
        }
        return is_on_duty(id) ? next_check_of(post_of(sites_[calls.active.source])) : GameTime::never();
    }

    void activity_ending(PersonId id, Outcome /*outcome*/) override {
        if (!run_.state.people[id].top.flags.has(FrameFlag::posted)) {
            return;
        }
        const Call& call = run_.state.calls[id].active;
        *std::ranges::find(run_.state.posts.stations[call.source].holders, id) = {};
        if (call.present != 0) {
            note_presence(id, false);
        }
        review_by(call.source, run_.state.now() + 1);
        if (call.shift_ends > run_.state.now()) {
            run_.state.calls[id].for_post = {run_.state.now() + 1, call.place};
        }
    }

    void reconsider() override {
        for (std::uint32_t row = 0; row < sites_.size(); ++row) {
            review_by(row, run_.state.now() + 1);
        }
    }

    void person_listed(PersonId id) override {
        each_post_of(id, [this](std::uint32_t row, const Member& member) {
            std::vector<Member>& staff = sites_[row].staff;
            staff.insert(std::upper_bound(staff.begin(), staff.end(), member), member);
            review_by(row, run_.state.now() + 1);
        });
    }

    void person_unlisted(PersonId id) override {
        each_post_of(id, [this](std::uint32_t row, const Member& member) {
            std::vector<Member>& staff = sites_[row].staff;
            staff.erase(std::lower_bound(staff.begin(), staff.end(), member));
            review_by(row, run_.state.now() + 1);
        });
    }

    GameTime next_tick() const override { return {reviews_.next(run_.state.now().count + 1)}; }

    void tick() override {
        const GameTime now = run_.state.now();
        due_.clear();
        reviews_.take(now.count, due_);
        sort_distinct(due_, spare_);
        std::erase_if(due_, [&](std::uint32_t row) {
            const GameTime time = run_.state.posts.stations[row].review;
            if (time > now && time != GameTime::never() && reviews_.same_bucket(time.count, now.count)) {
                reviews_.add(time.count, row);
            }
            return time != now;
        });
        // When there are too many for one tick, a different one goes first each time, so that none is always put off.
        const std::size_t first = due_.size() > reviews_per_tick ? now.count % due_.size() * reviews_per_tick : 0;
        for (std::size_t i = 0; i < due_.size(); ++i) {
            const std::uint32_t row = due_[(first + i) % due_.size()];
            run_.state.posts.stations[row].review = GameTime::never();
            schedule(row, i < reviews_per_tick ? review(row) : now + 1);
        }
    }

private:
    struct Member {
        std::uint32_t entry; ///< The position of their cohort among the post's staff.
        std::uint32_t rank;  ///< Within that cohort.
        PersonId id;
        std::uint8_t option;
        auto operator<=>(const Member&) const = default;
    };
    /// A post that a cohort may hold.
    struct Opening {
        std::size_t post;
        std::uint32_t entry;
        std::uint8_t option;
    };
    struct Staffing {
        std::size_t post;
        PlaceId place;
        std::vector<Member> staff; ///< In order.
    };
    /// Those who should hold one shift.
    struct Crew {
        std::array<PersonId, limits::post_people> people;
        std::size_t size = 0;
        GameTime look_again = GameTime::never();

        std::span<const PersonId> list() const { return {people.data(), size}; }
        bool has(PersonId id) const { return std::ranges::count(list(), id) > 0; }
    };

    const Post& post_of(const Staffing& site) const { return run_.definitions.posts[site.post]; }

    /// False for a holder whom an interrupt has taken away.
    bool is_on_duty(PersonId id) const { return run_.state.people[id].top.flags.has(FrameFlag::posted); }

    /// A change in a variable, or in their own goods, wakes them by itself.
    GameTime next_check_of(const Post& post) const {
        constexpr std::uint32_t announced = sources(Source::world_vars, Source::self, Source::traits, Source::exposure);
        if ((post.when.reads & ~(announced | environment_sources)) != 0) {
            return run_.state.now() + recheck;
        }
        return (post.when.reads & environment_sources) != 0 ? run_.state.environment.next_tick : GameTime::never();
    }

    /// Calls `visit` with the row of each station that has the person on its staff, and their place in its list.
    void each_post_of(PersonId id, const auto& visit) const {
        const Person& person = run_.state.people[id];
        if (person.flags.has(PersonFlag::gone) || person.flags.has(PersonFlag::extra)) {
            return;
        }
        for (const Opening& opening : openings_[person.cohort.index]) {
            const Post& post = run_.definitions.posts[opening.post];
            const std::span<const PlaceId> places = run_.definitions.map.places_of(post.at);
            const bool anywhere = post.listed && places.size() == 1;
            const std::pair wanted(opening.post, anywhere ? places.front() : person.work);
            const auto key = [](const Staffing& site) { return std::pair(site.post, site.place); };
            if (const auto site = std::ranges::lower_bound(sites_, wanted, {}, key);
                site != sites_.end() && key(*site) == wanted) {
                const std::uint32_t rank = anywhere ? rank_in(run_.definitions.cohorts[person.cohort], id) : id.index;
                visit(static_cast<std::uint32_t>(site - sites_.begin()),
                      Member{opening.entry, rank, id, opening.option});
            }
        }
    }

    void list_staff() {
        const Definitions& definitions = run_.definitions;
        openings_.resize(definitions.cohorts.size());
        for (std::size_t post = 0; post < definitions.posts.size(); ++post) {
            for (std::uint32_t entry = 0; const CohortId id : definitions.posts[post].staff) {
                const auto& own = definitions.cohorts[id].posts;
                const auto held = std::ranges::find(own, post, &std::pair<std::size_t, std::uint8_t>::first);
                openings_[id.index].push_back({post, entry++, held->second});
            }
        }
        for (const PersonId id : run_.state.people.ids()) {
            each_post_of(id, [this](std::uint32_t row, const Member& member) { sites_[row].staff.push_back(member); });
        }
        for (Staffing& site : sites_) {
            std::sort(site.staff.begin(), site.staff.end());
        }
    }

    /// Something has changed. A review that is under way may have gone past it, so another must follow that one.
    void review_by(std::uint32_t row, GameTime time) {
        if (Muster& muster = run_.state.posts.stations[row].muster; muster.asked > 0) {
            muster.look_again = std::min(muster.look_again, time);
        }
        schedule(row, time);
    }

    void schedule(std::uint32_t row, GameTime time) {
        GameTime& review = run_.state.posts.stations[row].review;
        time = std::max(time, run_.state.now() + 1);
        if (time < review && time < endless) {
            review = time;
            reviews_.add(time.count, row);
        }
    }

    void note_presence(PersonId id, bool present) {
        Call& call = run_.state.calls[id].active;
        call.present = present ? 1 : 0;
        const std::uint32_t row = call.source;
        const Staffing& site = sites_[row];
        if (post_of(site).opens) {
            std::uint32_t& staff = run_.state.posts.staff[site.place];
            staff = present ? staff + 1 : staff - 1;
            run_.state.place_changes.note(site.place);
            run_.presence_changed(site.place);
        }
        run_.events.raise({present ? EventKind::post_taken : EventKind::post_left,
                           run_.state.now(),
                           id,
                           run_.definitions.cohorts[run_.state.people[id].cohort].options[call.option].activity,
                           site.place,
                           {},
                           static_cast<std::uint32_t>(site.post)});
        review_by(row, run_.state.now() + 1);
    }

    /// Calls those who should be on their way, and sends off those who are relieved. Gives the time to look again.
    GameTime review(std::uint32_t row) {
        const Post& post = post_of(sites_[row]);
        const GameTime now = run_.state.now();
        Station& station = run_.state.posts.stations[row];
        Shift& shift = station.shift;
        if (shift.from == GameTime::never()) {
            shift = shift_from(run_.definitions, post, now, shift.turn);
        }
        while (shift.until <= now) {
            shift = shift_from(run_.definitions, post, shift.until, shift.turn + 1);
            // The next shift has become the present one, so its review goes on as that.
            station.muster = station.muster.of_next != 0 ? std::move(station.muster) : Muster{};
            station.muster.of_next = 0;
        }
        if (shift.from == GameTime::never() || run_.definitions.map.admissions[sites_[row].place].gone) {
            station.muster = {};
            return GameTime::never();
        }
        const Shift next = shift_from(run_.definitions, post, shift.until, shift.turn + 1);
        GameTime again = shift.from > now ? shift.from : shift.until;
        if (station.muster.of_next == 0) {
            const std::optional<Crew> crew = muster(row, shift, next.from == shift.until, again);
            if (!crew) {
                return now + 1;
            }
            relieve(row, *crew);
            again = crew->look_again;
        }
        if (next.from == GameTime::never() || shift.from > now) {
            station.muster = {};
            return again;
        }
        const bool followed = shift_from(run_.definitions, post, next.until, 0).from == next.until;
        const std::optional<Crew> crew = muster(row, next, followed, again);
        station.muster.of_next = crew ? 0 : 1;
        return crew ? crew->look_again : now + 1;
    }

    /// Goes down the staff until the shift is full, and calls each whose time to set out has come. If that takes more
    /// than a tick's budget, it gives nothing, and goes on from there when it is called again.
    std::optional<Crew> muster(std::uint32_t row, const Shift& shift, bool followed, GameTime look_again) {
        const Staffing& site = sites_[row];
        const Post& post = post_of(site);
        const GameTime now = run_.state.now();
        const std::size_t first = post.rota ? std::size_t{shift.turn} * post.count : 0;
        Muster& progress = run_.state.posts.stations[row].muster;
        Crew crew;
        crew.size = progress.crew.size();
        crew.look_again = look_again;
        std::ranges::copy(progress.crew, crew.people.begin());
        const std::size_t end = progress.asked + limits::per_tick(site.staff.size());
        for (std::size_t i = progress.asked; i < site.staff.size() && crew.size < post.count; ++i) {
            if (i == end) {
                progress.asked = static_cast<std::uint32_t>(i);
                progress.look_again = std::min(progress.look_again, crew.look_again);
                progress.crew.assign(crew.list().begin(), crew.list().end());
                return std::nullopt;
            }
            const Member& member = site.staff[(first + i) % site.staff.size()];
            const Calls& calls = run_.state.calls[member.id];
            const bool posted = calls.active.kind == CallKind::post;
            const Call call{CallKind::post,
                            member.option,
                            0,
                            row,
                            site.place,
                            shift.from,
                            std::min(shift.until + (followed ? post.overtime : 0), endless),
                            shift.until};
            // Nobody works two shifts on end.
            if ((posted ? calls.active.shift_ends : calls.last_shift_ended) == shift.from || crew.has(member.id)) {
                continue;
            }
            if ((is_on_duty(member.id) && calls.active.source == row && calls.active.shift_ends == shift.until) ||
                (!posted && ask(member.id, call, crew))) {
                crew.people[crew.size++] = member.id;
            } else {
                crew.look_again = std::min(crew.look_again, now + std::max((shift.from - now) / 2, ask_again));
            }
        }
        crew.look_again = std::min(crew.look_again, std::exchange(progress, {}).look_again);
        return crew;
    }

    /// Whether they will come.
    bool ask(PersonId id, const Call& call, Crew& crew) {
        const GameTime now = run_.state.now();
        run_.catch_up(id);
        if (!post_of(sites_[call.source]).when.holds(WorldFacts(run_.definitions, run_.state, id))) {
            return false;
        }
        const Readiness ready = readiness_for(run_, id, call);
        // An errand that will be over by then is no hindrance.
        const bool free_by_then = run_.state.calls[id].active.until <= ready.leaves && ready.leaves > now;
        if (!ready.able || !(outranks_active(run_, id, call) || free_by_then)) {
            return false;
        }
        std::vector<PersonId>& holders = run_.state.posts.stations[call.source].holders;
        const auto gap = std::ranges::find(holders, PersonId{});
        if (ready.leaves > now + minute || gap == holders.end()) {
            // They may walk away meanwhile, which uses up their spare time twice as fast.
            crew.look_again = std::min(crew.look_again, now + std::max((ready.leaves - now) / 2, minute / 2));
            run_.state.calls[id].for_post = {ready.leaves, call.place};
        } else {
            run_.state.calls[id].for_post = {};
            run_.clear_stack(id);
            *gap = id;
            run_.answer(id, call, ready.candidate);
            run_.nudge(id);
        }
        return true;
    }

    /// Someone who is not of the crew stays only while the post would otherwise be short.
    void relieve(std::uint32_t row, const Crew& crew) {
        const Station& station = run_.state.posts.stations[row];
        const GameTime now = run_.state.now();
        const auto serving = [&](PersonId id) {
            return id && run_.state.calls[id].active.present != 0 && run_.state.calls[id].active.from <= now;
        };
        const auto relieved = [&] {
            return std::cmp_greater(std::ranges::count_if(station.holders, serving), post_of(sites_[row]).count);
        };
        for (const bool outgoing : {true, false}) {
            for (const PersonId id : station.holders) {
                if (!id || crew.has(id) || !is_on_duty(id)) {
                    continue;
                }
                const GameTime ends = run_.state.calls[id].active.shift_ends;
                if ((outgoing ? ends <= now : ends == station.shift.until) && (!serving(id) || relieved())) {
                    run_.catch_up(id);
                    run_.clear_stack(id);
                    run_.nudge(id);
                }
            }
        }
        for (const PersonId id : station.holders) {
            if (serving(id)) {
                run_.reseat(id);
            }
        }
    }

    Executor& run_;
    Array<Staffing> sites_;                      ///< As the state's stations.
    std::vector<std::vector<Opening>> openings_; ///< By cohort.
    TimerWheel reviews_;
    Array<std::uint32_t> due_;
    Array<std::uint32_t> spare_;
};

} // namespace

void size_posts(const Definitions& definitions, std::span<const Site> before, State& state) {
    const std::vector<Site> sites = post_sites(definitions);
    Array<Station> stations(sites.size());
    for (std::size_t row = 0; row < sites.size(); ++row) {
        stations[row].holders.resize(4 * std::size_t{definitions.posts[sites[row].row].count});
    }
    const auto row_now = [&](std::size_t was) {
        return static_cast<std::uint32_t>(std::ranges::lower_bound(sites, before[was]) - sites.begin());
    };
    for (std::size_t was = 0; was < before.size(); ++was) {
        for (const PersonId holder : state.posts.stations[was].holders) {
            if (holder) {
                state.calls[holder].active.source = row_now(was);
            }
        }
        stations[row_now(was)] = std::move(state.posts.stations[was]);
    }
    state.posts.stations = std::move(stations);
    if (std::ranges::any_of(definitions.posts, &Post::opens)) {
        state.posts.staff.resize(definitions.map.places.size());
    }
}

std::unique_ptr<Feature> make_posts(Executor& run) { return std::make_unique<Stations>(run); }

} // namespace populace
