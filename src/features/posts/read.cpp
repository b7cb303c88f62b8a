// Reads `[posts]` from the world files, and works out who staffs them. A post is a job that is manned in shifts, such
// as a gate. `read_posts` runs before the people are read. The last two functions run as each archetype is compiled,
// and give those on a post's staff an option (their own version of an activity) for it.

#include "features/schedules/read.hpp"

#include "features/posts/module.hpp"

namespace populace::posts {
namespace {

/// Marks each place or kind that a post `opens` as `staffed`, and limits its opening hours to the hours of such posts.
void open_by_staff(load::Reading& reading) {
    Map& map = reading.map;
    std::map<Admission*, Schedule> manned;
    for (const Post& post : reading.out.posts) {
        const auto add = [&](Admission& admission) {
            const Schedule& hours = reading.out.schedules[post.hours];
            Schedule& all = manned.emplace(&admission, hours).first->second;
            all = all.either(hours);
        };
        for (const PlaceId place : post.opens ? map.places_of(post.at) : std::span<const PlaceId>{}) {
            add(map.admissions[place]);
        }
        if (post.opens && post.at.goal == Goal::kind) {
            add(map.kinds[post.at.kind].admission);
        }
    }
    // Go in the order of the map. `manned` is ordered by pointer, which would number the schedules differently from run
    // to run.
    const auto restrict = [&](Admission& admission) {
        if (const auto found = manned.find(&admission); found != manned.end()) {
            admission.staffed = true;
            admission.hours = reading.intern(reading.out.schedules[admission.hours].both(found->second), {});
        }
    };
    std::ranges::for_each(map.admissions, restrict);
    std::ranges::for_each(map.kinds, restrict, &Kind::admission);
}

void read_post(load::Reading& reading, const toml::Field& entry) {
    toml::Fields keys(entry);
    Post post;
    post.name = entry.key();
    post.where = entry.key_where();
    post.fingerprint = toml::fingerprint(*entry.raw());
    post.at = reading.site(keys.required("at", R"("PLACE")"));
    // Without `do`, the post's activity is the one that has the post's name.
    const auto same_name = find_name(post.name, reading.activities);
    const toml::Field act = same_name ? keys["do"] : keys.required("do", R"("ACTIVITY")");
    const std::optional<ActivityId> activity = act || !same_name ? reading.activity(act) : ActivityId(*same_name);
    toml::Value overrides = schedules::activity_overrides(keys, post.where);
    if (!keys["slot"]) {
        // Staff never take a visitor's slot, so by default they take one named after the post. Where a place has no
        // slot of that name, they stand by without one.
        if (!find_name(post.name, reading.map.slot_names)) {
            reading.map.slot_names.push_back(post.name);
        }
        toml::Value name;
        name.type = toml::Value::Type::text;
        name.text = post.name;
        overrides.put("slot", std::move(name));
    }
    if (lower_case(overrides.find("slot")->text) == reading.map.slot_names[ordinary]) {
        keys["slot"].otherwise(entry).fail(
            R"(staff never take a visitor's slot; give the post or its "slot" another name)");
    }
    post.hours = reading.hours(keys["hours"], any_time);
    const toml::Field shifts = keys["shifts"];
    if (const std::optional<Schedule> times = shifts.schedule(reading.calendar, parse_times)) {
        post.handovers = reading.intern(*times, shifts.where());
    }
    post.count = static_cast<std::uint32_t>(keys["count"].whole(1, {1, limits::post_people}));
    post.staff = reading.archetypes(keys["staff"]);
    post.listed = static_cast<bool>(keys["staff"]);
    post.rota = keys["rota"].flag(false);
    post.opens = keys["opens"].flag(false);
    post.overtime = keys["overtime"].seconds(post.overtime);
    post.when = reading.condition(keys["when"]);
    keys.finish();
    if (activity && post.at.goal != Goal::here) {
        reading.post_activities.emplace_back(*activity, std::move(overrides));
        reading.out.posts.push_back(std::move(post));
    }
}

} // namespace

void read_posts(load::Reading& reading) {
    for (const toml::Field& entry : reading.root["posts"].entries(limits::content)) {
        read_post(reading, entry);
        reading.out.has_commitments = true;
    }
    open_by_staff(reading);
}

void list_started_activities(const load::Reading& reading, const load::ArchetypeSpec& /*habits*/,
                             const Archetype& /*archetype*/, std::set<ActivityId>& started) {
    for (const auto& [activity, overrides] : reading.post_activities) {
        started.insert(activity);
    }
}

void add_place_options(load::Reading& reading, load::ArchetypeCompiler& compiler, const load::ArchetypeSpec& spec,
                       Archetype& archetype) {
    // The archetype is not in the table yet, so its id is the table's size.
    const ArchetypeId id(reading.out.archetypes.size());
    for (std::size_t i = 0; i < reading.out.posts.size(); ++i) {
        Post& post = reading.out.posts[i];
        const auto works_at = [&](PlaceId place) {
            const auto has_it = [&](KindId kind) {
                return std::ranges::binary_search(reading.map.kinds[kind].places, place);
            };
            return place == archetype.work.place || std::ranges::any_of(archetype.work.kinds, has_it);
        };
        if (!post.listed && (std::ranges::count(archetype.work.kinds, post.at.kind) > 0 ||
                             std::ranges::any_of(reading.map.places_of(post.at), works_at))) {
            post.staff.push_back(id);
        }
        if (std::ranges::count(post.staff, id) > 0) {
            const auto& [activity, overrides] = reading.post_activities[i];
            archetype.posts.emplace_back(
                i, compiler.option_for_commitment(compiler.variant_for(spec, activity, overrides), archetype));
        }
    }
}

} // namespace populace::posts
