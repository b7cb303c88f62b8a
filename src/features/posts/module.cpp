// Registers the posts feature. A post is a job that is manned in shifts, such as a gate, and a post instance is one
// post at one of its places. The hooks here size the table of instances, and warn of a post that has too few staff.
// module.hpp declares the hooks that other files define.

#include "features/posts/module.hpp"

#include "check/review.hpp"
#include "features/posts/queries.hpp"
#include "generate/openings.hpp"

namespace populace::posts {
namespace {

constexpr std::array<std::string_view, 1> sections{"posts"};

std::uint64_t count_cells(const Content& content, const Map& map, std::size_t /*places*/) {
    std::uint64_t cells = 0;
    for (const Post& post : content.posts) {
        cells += std::uint64_t{map.places_of(post.at).size()} * (post.count + 10);
    }
    return cells;
}

/// Warns if the post has fewer staff than its `count`. It needs twice as many if a handover falls within its hours,
/// since nobody works two shifts running.
void check_post(const Content& content, const Post& post, Report& report) {
    std::size_t staff = 0;
    for (const ArchetypeId archetype : post.staff) {
        staff += content.archetypes[archetype].count;
    }
    const Schedule& hours = content.schedules[post.hours];
    const bool relieved =
        post.handovers && !hours.both(hours.later_by(1)).both(content.schedules[post.handovers]).never_open();
    const std::size_t needed = std::size_t{post.count} * (relieved ? 2 : 1);
    if (staff < needed) {
        report.warn(post.where, cat(in_quotes(post.name), " needs ", needed, needed == 1 ? " person" : " people",
                                    relieved ? " to hand over" : "", " but has ", staff,
                                    R"(; list more in "staff", or give them work = "PLACE" there)"));
    }
}

/// Warns of a `staffed` place that can never open, since nobody who serves may work there and no post opens it. Of a
/// kind, it warns only if that holds for all its places. A business that is shut for want of people is no mistake.
void check_servers(const check::Review& review) {
    const Content& content = review.content;
    const Map& map = review.map;
    check::PlaceSet opens(map);
    for (const Archetype& archetype : content.archetypes) {
        if (generate::serves(content, archetype)) {
            opens.add(archetype.work);
        }
    }
    for (const Site& site : post_sites(content, map)) {
        if (content.posts[site.row].opens) {
            opens.add(site.place);
        }
    }
    std::set<KindId> seen;
    for (const PlaceId id : map.places.ids()) {
        const Place& place = map.places[id];
        if (map.admissions[id].staffed && !opens.has(id) &&
            (!place.kind ||
             (seen.insert(place.kind).second &&
              std::ranges::none_of(map.kinds[place.kind].places, [&](PlaceId other) { return opens.has(other); })))) {
            review.report.warn(place.where, cat(in_quotes(place.name), " is staffed but never opens; ",
                                                R"(give someone "work" there, and an activity with serves = true)"));
        }
    }
}

void warn(const check::Review& review) {
    if (review.content.has_servers) {
        check_servers(review);
    }
    for (const Post& post : review.content.posts) {
        check_post(review.content, post, review.report);
    }
}

/// Makes an instance for each post at each of its places. Those at the first `known` places keep their state. Their
/// rows may move, so their holders' commitments are pointed at the right row again.
void size_place_tables(const Content& content, const Map& map, State& state, std::size_t known) {
    const std::vector<Site> sites = post_sites(content, map);
    Array<PostInstance> post_instances(sites.size());
    for (std::size_t row = 0, was = 0; row < sites.size(); ++row) {
        if (sites[row].place.index >= known) {
            post_instances[row].holders.resize(4 * std::size_t{content.posts[sites[row].row].count});
            continue;
        }
        post_instances[row] = std::move(state.posts.post_instances[was++]);
        for (const PersonId holder : post_instances[row].holders) {
            if (holder) {
                state.commitments[holder].active.source = static_cast<std::uint32_t>(row);
            }
        }
    }
    state.posts.post_instances = std::move(post_instances);
    if (content.has_servers || std::ranges::any_of(content.posts, &Post::opens)) {
        state.posts.staff.resize(map.places.size());
    }
    state.posts.closing_up.resize(content.has_servers ? map.places.size() : 0, GameTime::never());
}

void size_people_tables(const Content& content, State& state, std::size_t people) {
    state.posts.serving.resize(content.has_servers ? people : 0);
}

bool read_place_keys(load::Reading& reading, toml::Fields& keys, Admission& admission, Fitting& /*fitting*/) {
    admission.staffed = keys["staffed"].flag(admission.staffed);
    reading.out.has_servers = reading.out.has_servers || admission.staffed;
    return false;
}

void read_activity_keys(load::Reading& /*reading*/, toml::Fields& keys, Activity& activity) {
    activity.serves = keys["serves"].flag(false);
}

void add_systems(Simulation& sim) {
    add_staffing(sim);
    add_servers(sim);
}

} // namespace

constexpr Module module{
    .sections = sections,
    .read_place_keys = read_place_keys,
    .read_activity_keys = read_activity_keys,
    .read_before_people = read_posts,
    .list_started_activities = list_started_activities,
    .add_place_options = add_place_options,
    .count_cells = count_cells,
    .warn = warn,
    .size_people_tables = size_people_tables,
    .size_place_tables = size_place_tables,
    .add_systems = add_systems,
    .person_added = nullptr,
    .person_removed = nullptr,
    .place_removed = nullptr,
    .map_changed = nullptr,
    .audit = audit,
    .carry_over = carry_over,
    .frame_carried = frame_carried,
};

} // namespace populace::posts
