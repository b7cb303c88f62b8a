#include "content/menus.hpp"
#include "core/text.hpp"

namespace populace {
namespace {

/// Calls `visit` with each entry of a schedule and each appointment, of every role and person.
void each_engagement(const Value& document, const auto& visit) {
    for (const char* section : {"roles", "people"}) {
        const Value* table = document.find(section);
        for (const Value& entry : table != nullptr ? std::span(table->items) : std::span<const Value>{}) {
            const Value* schedule = entry.find("schedule");
            const Value* appointments = entry.find("appointments");
            if (schedule != nullptr) {
                std::ranges::for_each(schedule->items, visit);
            }
            if (appointments != nullptr) {
                std::ranges::for_each(appointments->is_table() ? std::span(appointments, 1) : appointments->items,
                                      visit);
            }
        }
    }
}

/// What a call changes in its activity: where it is done.
Value place_overrides(Fields& keys, Where where) {
    Value overrides;
    overrides.where = overrides.key_where = where;
    for (const char* key : {"at", "slot", "priority"}) {
        if (const Field field = keys[key]) {
            overrides.put(key, *field.raw());
        }
    }
    return overrides;
}

/// A place that a post opens is open no longer than the post's hours.
void open_by_staff(Reading& reading) {
    Map& map = reading.out.map;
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
    // In the order of the map, since that of addresses would number the schedules differently from run to run.
    const auto restrict = [&](Admission& admission) {
        if (const auto found = manned.find(&admission); found != manned.end()) {
            admission.staffed = true;
            admission.hours = reading.intern(reading.out.schedules[admission.hours].both(found->second), {});
        }
    };
    std::ranges::for_each(map.admissions, restrict);
    std::ranges::for_each(map.kinds, restrict, &Kind::admission);
}

void read_post(Reading& reading, const Field& entry) {
    Fields keys(entry);
    Post post;
    post.name = entry.key();
    post.where = entry.key_where();
    post.fingerprint = fingerprint(*entry.raw());
    post.at = reading.site(keys.required("at", R"("PLACE")"));
    const auto same_name = find_name(post.name, reading.activities);
    const Field act = same_name ? keys["do"] : keys.required("do", R"("ACTIVITY")");
    const std::optional<ActivityId> activity = act || !same_name ? reading.activity(act) : ActivityId(*same_name);
    Value overrides = place_overrides(keys, post.where);
    if (!keys["slot"]) {
        // Staff never take a visitor's slot. Where no slot has this name, they just stand by.
        if (!find_name(post.name, reading.out.map.slot_names)) {
            reading.out.map.slot_names.push_back(post.name);
        }
        Value name;
        name.type = Value::Type::text;
        name.text = post.name;
        overrides.put("slot", std::move(name));
    }
    if (lower_case(overrides.find("slot")->text) == reading.out.map.slot_names[ordinary]) {
        keys["slot"].otherwise(entry).fail(
            R"(staff never take a visitor's slot; give the post or its "slot" another name)");
    }
    post.hours = reading.hours(keys["hours"], any_time);
    const Field shifts = keys["shifts"];
    if (const std::optional<Schedule> times = shifts.schedule(reading.calendar, parse_times)) {
        post.handovers = reading.intern(*times, shifts.where());
    }
    post.count = static_cast<std::uint32_t>(keys["count"].whole(1, {1, limits::post_people}));
    post.staff = reading.cohorts(keys["staff"]);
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

void add_implied_activity(Value& document) {
    const Value* first = nullptr;
    each_engagement(document, [&first](const Value& each) {
        first = first == nullptr && each.is_table() && each.find("do") == nullptr ? &each : first;
    });
    if (first == nullptr) {
        return;
    }
    Value activity;
    activity.where = activity.key_where = first->where;
    if (document.find("activities") == nullptr) {
        document.put("activities", activity);
    }
    if (Value& all = *document.find("activities"); all.is_table() && all.find(implied_activity) == nullptr) {
        Value lasts = activity;
        lasts.type = Value::Type::text;
        lasts.text = "15min";
        activity.put("lasts", std::move(lasts));
        all.put(implied_activity, std::move(activity));
    }
}

std::optional<Commitment> read_commitment(Reading& reading, const Field& item, CallKind kind) {
    Commitment own;
    own.engagement.kind = kind;
    const bool detailed = item.is(Value::Type::table) || kind == CallKind::appointment;
    Fields keys(detailed ? item : Field(nullptr, reading.report));
    const Field act = detailed ? keys["do"] : item;
    if (!act) {
        keys.required("at", R"("tavern")");
    }
    const auto implied = position_of(implied_activity, reading.activities);
    const std::optional<ActivityId> activity = act || !implied ? reading.activity(act) : ActivityId(*implied);
    own.overrides = place_overrides(keys, item.where());
    own.engagement.when = reading.condition(keys["when"]);

    // An entry of a schedule has its hours as its key.
    Value key;
    key.type = Value::Type::text;
    key.text = key.key = item.key();
    key.where = item.key_where();
    Field hours(&key, reading.report);
    own.engagement.once = is_times(key.text, reading.calendar);
    if (kind == CallKind::appointment) {
        own.engagement.once = static_cast<bool>(keys["by"]);
        hours = own.engagement.once ? keys["by"] : keys.required("hours", R"("18:00-19:00", or by = "18:00")");
        if (own.engagement.once && keys["hours"]) {
            hours.fail_at_key(R"(an appointment has "hours" or "by"; remove one)");
        }
    }
    const std::optional<Schedule> schedule =
        hours.schedule(reading.calendar, own.engagement.once ? parse_times : parse_schedule);
    for (const Field& part : hours.list(limits::options)) {
        own.engagement.text +=
            cat(own.engagement.text.empty() ? "" : "; ", part.is(Value::Type::text) ? part.text() : "");
    }
    keys.finish();
    if (!activity || !schedule) {
        return std::nullopt;
    }
    own.activity = *activity;
    own.engagement.hours = reading.intern(*schedule, hours.where());
    return own;
}

std::optional<Force> read_force(Reading& reading, const Field& field, bool has_caller) {
    if (!field) {
        return std::nullopt;
    }
    Fields keys(field);
    Force force;
    const std::optional<ActivityId> activity = reading.activity(keys.required("do", R"("ACTIVITY")"));
    const Field on = keys.required("on", R"("family", "household", "colleagues" or some names)");
    const std::array<std::string, 3> circles{"family", "household", "colleagues"};
    const auto circle = on.is(Value::Type::text) ? find_name(on.text(), circles) : std::nullopt;
    force.circle = circle ? static_cast<Force::Circle>(*circle + 1) : Force::Circle::listed;
    if (!circle) {
        force.listed = reading.cohorts(on);
    } else if (!has_caller) {
        on.fail(cat("this rule has no person whose ", on.text(), " it could be; name people, roles or families"));
    }
    const Usage usage{Type::condition, has_caller ? pair_sources : world_sources | sources(Source::partner),
                      "this may read the world, partner. and the person who forces it, if there is one"};
    force.with = keys["with"].expression(1, reading.vocabulary, usage, any_number);
    keys.finish();
    reading.out.has_calls = true;
    force.activity = activity.value_or(ActivityId{});
    return activity ? std::optional(force) : std::nullopt;
}

void read_posts(Reading& reading) {
    for (const Field& entry : reading.root["posts"].entries(limits::definitions)) {
        read_post(reading, entry);
        reading.out.has_calls = true;
    }
    open_by_staff(reading);
}

} // namespace populace
