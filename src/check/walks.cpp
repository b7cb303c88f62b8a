// Warns of a commute that takes over two game hours, and of an activity whose places are beyond everyone's `max_walk`.
// It runs after every load, as part of `warn_of_likely_mistakes`. People walk in play time, so a higher `clock.scale`
// makes the same walk cost more game time. An archetype is one entry of `[people]`, and its options are its activities.

#include "check/review.hpp"
#include "core/text.hpp"

namespace populace::check {
namespace {

constexpr Seconds longest_commute = 2 * hour;

/// Measures walks, within a fixed budget of work for the whole world. It never gives more than the true length, so
/// running out of budget can only lose a warning.
class WalkMeasurer {
public:
    WalkMeasurer(const Map& map, const nav::Navigator& navigator, nav::Query& query)
        : map_(map), navigator_(navigator), query_(query) {}

    /// Returns the distance in metres: by route while the budget of searches lasts, and then by the straight line.
    /// Returns nothing if a search finds no route.
    std::optional<double> between(PlaceId from, PlaceId to) {
        if (searches_left_ == 0) {
            return distance(map_.places[from].position, map_.places[to].position);
        }
        --searches_left_;
        const Length length = navigator_.length(navigator_.nav_point(from), navigator_.nav_point(to), query_);
        return length < unreachable ? std::optional(metres(length)) : std::nullopt;
    }

    /// Returns false only if it is certain that no place of the target is within `most` metres of anywhere in `from`.
    bool may_reach(PlaceId from, const Target& target, double most) {
        if (looks_left_ == 0) {
            return true;
        }
        --looks_left_;
        if (const Bounds& box = map_.places[from].bounds; map_.admissions[from].bounded) {
            most += distance({box.x0, box.y0}, {box.x1, box.y1});
        }
        if (target.goal == Goal::place) {
            return distance(map_.places[from].position, map_.places[target.place].position) <= most &&
                   between(from, target.place).value_or(0) <= most;
        }
        const nav::Nearby& nearby = navigator_.nearby();
        // The navigator's lists of the nearest places do not settle these cases, so assume that one is in reach.
        if (!map_.kinds[target.kind].sought || nearby.has_owned(target.kind)) {
            return true;
        }
        // On cells and polygons, finding the nearest takes searches.
        if (navigator_.ground().has_surface) {
            if (searches_left_ == 0) {
                return true;
            }
            --searches_left_;
        }
        // Having no place, or no route to one, has a warning of its own.
        const nav::Reach nearest = navigator_.nearest(from, target.kind, 0, query_);
        return !nearest.place || metres(nearest.way) <= most;
    }

private:
    const Map& map_;
    const nav::Navigator& navigator_;
    nav::Query& query_;
    std::size_t searches_left_ = 256;
    std::size_t looks_left_ = 2'000'000;
};

/// Returns how far these people walk in that many game seconds.
double metres_in(Seconds time, const Content& content, const Archetype& archetype) {
    return static_cast<double>(time) * archetype.speed / content.scale;
}

/// Returns the median walk from home to work in a sample of the archetype's people, in metres. Returns 0 if their
/// activities do not take them to both.
double usual_commute(const Review& review, const Archetype& archetype, WalkMeasurer& measurer) {
    constexpr std::uint64_t most_sampled = 15;
    std::uint8_t visited = 0;
    for (const Option& option : archetype.options) {
        const Activity& activity = review.activity_of(option);
        visited |= activity.addresses;
        visited |= address_bit(activity.target.goal);
    }
    const bool commutes = visited == (address_bit(Goal::home) | address_bit(Goal::work));
    const std::uint64_t sampled = commutes ? std::min<std::uint64_t>(archetype.count, most_sampled) : 0;
    std::vector<double> walks;
    for (std::uint64_t i = 0; i < sampled; ++i) {
        const Person& person =
            review.state.people[PersonId(archetype.first + static_cast<std::size_t>(i * archetype.count / sampled))];
        walks.push_back(person.home && person.work ? measurer.between(person.home, person.work).value_or(0) : 0);
    }
    std::ranges::sort(walks);
    return walks.empty() ? 0 : walks[(walks.size() - 1) / 2];
}

void check_commute(const Review& review, const Archetype& archetype, WalkMeasurer& measurer) {
    const Content& content = review.content;
    const double hours = usual_commute(review, archetype, measurer) / metres_in(hour, content, archetype);
    if (hours * hour > longest_commute) {
        review.report.warn(archetype.where, cat("the walk to work takes ", in_quotes(archetype.name), " about ",
                                                as_duration(static_cast<Seconds>(hours * hour)), " each way, as it is ",
                                                std::floor((hours * metres_in(hour, content, archetype)) + 0.5),
                                                " m and clock.scale is ", content.scale,
                                                "; lower the scale, or bring home and work closer"));
    }
}

/// Returns true if these people may be found away from every place that their entry and their activities name.
bool may_wander(const Review& review, const Archetype& archetype) {
    const auto seeks = [&](const Option& option) {
        const Activity& activity = review.activity_of(option);
        const auto has_list = [](const Stage& stage) { return stage.target.goal == Goal::first_of; };
        return (std::ranges::any_of(activity.stages, &Stage::roams) && !activity.reaction) ||
               std::ranges::any_of(activity.stages, has_list);
    };
    const auto has = [](const Archetype::Address& address) { return address.place || !address.kinds.empty(); };
    return review.gives_homes || archetype.count == 0 || archetype.character.explores ||
           std::ranges::any_of(archetype.options, seeks) ||
           !(has(archetype.home) || has(archetype.work) || has(archetype.start));
}

/// Returns the options with a place that `max_walk` keeps these people from, even by way of their other places.
std::set<const Option*> out_of_range(const Review& review, const Archetype& archetype, WalkMeasurer& measurer) {
    if (archetype.max_walk == 0 || may_wander(review, archetype)) {
        return {};
    }
    PlaceSet reached(review.map);
    for (const Archetype::Address* address : {&archetype.home, &archetype.work, &archetype.start}) {
        reached.add(*address);
    }
    const auto arrive = [&reached](const Target& target) {
        reached.add({target.place, target.kind ? std::vector{target.kind} : std::vector<KindId>{}, {}});
    };
    const double most = metres_in(archetype.max_walk, review.content, archetype);
    const auto gets_through = [&](const Option* option) {
        return std::ranges::all_of(review.activity_of(*option).stages, [&](const Stage& stage) {
            // `max_walk` does not limit a stay on the present point, or a walk home or to work.
            const bool near = stage.target.goal < Goal::kind || may_be_committed(review, {&archetype, option}) ||
                              reached.any([&](PlaceId from) { return measurer.may_reach(from, stage.target, most); });
            if (near) {
                arrive(stage.target);
            }
            return near;
        });
    };
    std::set<const Option*> left;
    for (const Option& option : archetype.options) {
        left.insert(&option);
    }
    // Each option that gets through adds its places to `reached`, which may bring others within range.
    while (std::erase_if(left, gets_through) > 0) {
    }
    return left;
}

} // namespace

void check_walks(const Review& review, const nav::Navigator& navigator, nav::Query& query) {
    const Content& content = review.content;
    const Map& map = review.map;
    WalkMeasurer measurer(map, navigator, query);
    std::set<const Option*> too_far;
    for (const Archetype& archetype : content.archetypes) {
        too_far.merge(out_of_range(review, archetype, measurer));
        check_commute(review, archetype, measurer);
    }
    const auto is_kept_away = [&](const Doer& doer) { return too_far.contains(doer.option); };
    for (const std::vector<Doer>& doers : review.doers) {
        if (!doers.empty() && std::ranges::all_of(doers, is_kept_away)) {
            const Archetype& archetype = *doers.front().archetype;
            const Activity& activity = review.activity_of(*doers.front().option);
            review.report.warn(activity.where, cat("nobody can do ", in_quotes(activity.name),
                                                   R"(: its place is beyond everyone's "max_walk", which for )",
                                                   in_quotes(archetype.name), " comes to ",
                                                   std::floor(metres_in(archetype.max_walk, content, archetype)),
                                                   " m; raise that, lower clock.scale, or add a place nearer"));
        }
    }
}

} // namespace populace::check
