// Reads `schedule`, `appointments` and `[day_plans]`, and turns them into each archetype's engagements. An engagement
// is one entry of a schedule, or one appointment. A day plan is a named schedule that holds only while it is the first
// of a person's plans that fits.

#include "features/schedules/module.hpp"
#include "features/schedules/read.hpp"

namespace populace::schedules {
namespace {

using load::WrittenEngagement;

/// Returns the items of a list, or else the one value.
std::span<const toml::Value> one_or_more(const toml::Value* value) {
    if (value == nullptr) {
        return {};
    }
    return value->type == toml::Value::Type::list ? std::span(value->items) : std::span(value, 1);
}

/// Calls `visit` with each entry of a schedule and each appointment, of every day plan, role and person.
void each_engagement(const toml::Value& document, const auto& visit) {
    for (const char* section : {"day_plans", "roles", "people"}) {
        const toml::Value* table = document.find(section);
        for (const toml::Value& entry : table != nullptr ? std::span(table->items) : std::span<const toml::Value>{}) {
            if (const toml::Value* schedule = entry.find("schedule")) {
                for (const toml::Value& variants : schedule->items) {
                    std::ranges::for_each(one_or_more(&variants), visit);
                }
            }
            std::ranges::for_each(one_or_more(entry.find("appointments")), visit);
        }
    }
}

/// Takes the word "birthday" off the front of some hours or days, and returns true if it was there. What is left
/// stands for every day. A weekday or a season of that name keeps its meaning.
bool take_birthday(const load::Reading& reading, toml::Value& hours) {
    constexpr std::string_view word = "birthday";
    const std::string_view text = trim(hours.text);
    if (hours.type != toml::Value::Type::text || lower_case(text.substr(0, word.size())) != word ||
        (text.size() > word.size() && is_word(text[word.size()])) || find_name(word, reading.calendar.weekdays) ||
        find_name(word, names_of(reading.calendar.seasons))) {
        return false;
    }
    hours.text = text.size() == word.size() ? "daily" : std::string(trim(text.substr(word.size())));
    return true;
}

/// Reads the hours of an engagement: an appointment's `hours` or `by`, or else the key of a schedule's entry.
std::optional<Schedule> read_hours_of(load::Reading& reading, const toml::Field& item, toml::Fields& keys,
                                      Engagement& engagement) {
    toml::Value hours;
    hours.type = toml::Value::Type::text;
    hours.text = hours.key = item.key();
    hours.where = item.key_where();
    if (engagement.kind == CommitmentKind::appointment) {
        engagement.once = static_cast<bool>(keys["by"]);
        const toml::Field given =
            engagement.once ? keys["by"] : keys.required("hours", R"("18:00-19:00", or by = "18:00")");
        if (engagement.once && keys["hours"]) {
            given.fail_at_key(R"(an appointment has "hours" or "by"; remove one)");
        }
        if (!given) {
            return std::nullopt;
        }
        hours = *given.raw();
    }
    const toml::Field field(&hours, reading.report);
    engagement.text = load::hours_as_written(field);
    engagement.on_birthday = take_birthday(reading, hours);
    if (engagement.kind == CommitmentKind::schedule) {
        engagement.once = is_times(hours.text, reading.calendar);
    }
    return field.schedule(reading.calendar, engagement.once ? parse_times : parse_schedule);
}

/// Reads an activity's name or a table, as an entry of a schedule or as an appointment. Returns nothing if its activity
/// or its hours are wrong.
std::optional<WrittenEngagement> read_engagement(load::Reading& reading, const toml::Field& item, CommitmentKind kind) {
    WrittenEngagement own;
    Engagement& engagement = own.engagement;
    engagement.kind = kind;
    engagement.where = item.where();
    const bool detailed = item.is(toml::Value::Type::table) || kind == CommitmentKind::appointment;
    toml::Fields keys(detailed ? item : toml::Field(nullptr, reading.report));
    const toml::Field act = detailed ? keys["do"] : item;
    if (!act) {
        keys.required("at", R"("tavern")");
    }
    const auto implied = position_of(load::implied_activity, reading.activities);
    const std::optional<ActivityId> activity = act || !implied ? reading.activity(act) : ActivityId(*implied);
    own.overrides = activity_overrides(keys, item.where());
    engagement.when = reading.condition(keys["when"]);
    const std::optional<Schedule> hours = read_hours_of(reading, item, keys, engagement);
    engagement.finishes = keys["finishes"].flag(engagement.once);
    keys.finish();
    if (!activity || !hours) {
        return std::nullopt;
    }
    own.activity = *activity;
    engagement.hours = reading.intern(*hours, item.key_where());
    return own;
}

/// Reads a `schedule` on top of what `into` has already. An entry replaces an inherited one that has the same key, and
/// `false` only removes that one. A list gives variants of one entry.
void read_schedule(load::Reading& reading, const toml::Field& table, load::WrittenSchedule& into) {
    for (const toml::Field& entry : table.entries(limits::options)) {
        into.erase(entry.key());
        if (entry.is(toml::Value::Type::boolean) && !entry.flag(true)) {
            continue;
        }
        for (const toml::Field& variant : entry.list(limits::options)) {
            if (std::optional<WrittenEngagement> written =
                    read_engagement(reading, variant, CommitmentKind::schedule)) {
                into[entry.key()].push_back(std::move(*written));
            }
        }
    }
}

DayPlan read_day_plan(load::Reading& reading, const toml::Field& entry, load::WrittenSchedule& schedule) {
    toml::Fields keys(entry);
    DayPlan plan;
    plan.name = entry.key();
    plan.where = entry.key_where();
    plan.when = reading.condition(keys["when"]);
    plan.priority = static_cast<int>(keys["priority"].whole(0, {-100, 100}));
    if (const toml::Field written = keys["days"]) {
        plan.days_text = load::hours_as_written(written);
        toml::Value days = *written.raw();
        plan.on_birthday = take_birthday(reading, days);
        plan.days =
            reading.intern(*toml::Field(&days, reading.report).schedule(reading.calendar, parse_days), written.where());
    }
    const Schedule days = reading.out.schedules[plan.days];
    reading.calendar.only_on = &days;
    read_schedule(reading, keys["schedule"], schedule);
    reading.calendar.only_on = nullptr;
    keys.finish();
    return plan;
}

/// Calls `visit` with each engagement that these people have, and the row of its day plan if it has one.
void each_written(const load::Reading& reading, const load::ArchetypeSpec& spec, const Archetype& archetype,
                  const auto& visit) {
    const auto each_entry = [&visit](const load::WrittenSchedule& schedule, std::optional<std::size_t> plan) {
        for (const auto& [hours, variants] : schedule) {
            for (const WrittenEngagement& written : variants) {
                visit(written, plan);
            }
        }
    };
    each_entry(spec.schedule, std::nullopt);
    for (const WrittenEngagement& written : spec.appointments) {
        visit(written, std::nullopt);
    }
    for (const std::size_t plan : archetype.day_plans) {
        each_entry(reading.day_plans[plan], plan);
    }
}

/// Numbers the engagements in the order in which they win a tie. A plan's entries come before those of the plain
/// schedule, and within either the rarer hours come first. The rest keep the order in which they are listed.
void settle_ties(const Content& content, std::vector<Engagement>& engagements) {
    std::vector<std::tuple<bool, bool, double, std::size_t>> order;
    order.reserve(engagements.size());
    for (const Engagement& each : engagements) {
        const bool is_scheduled = each.kind == CommitmentKind::schedule;
        order.emplace_back(!each.plan, !is_scheduled || !each.on_birthday,
                           is_scheduled ? content.schedules[each.hours].share() : 0, order.size());
    }
    std::ranges::sort(order);
    for (std::size_t i = 0; i < order.size(); ++i) {
        engagements[std::get<3>(order[i])].order = static_cast<std::uint32_t>(i);
    }
}

} // namespace

void add_implied_activity(toml::Value& document) {
    const toml::Value* first = nullptr;
    each_engagement(document, [&first](const toml::Value& each) {
        if (first == nullptr && each.is_table() && each.find("do") == nullptr) {
            first = &each;
        }
    });
    if (first == nullptr) {
        return;
    }
    toml::Value activity;
    activity.where = activity.key_where = first->where;
    if (document.find("activities") == nullptr) {
        document.put("activities", activity);
    }
    if (toml::Value& all = *document.find("activities");
        all.is_table() && all.find(load::implied_activity) == nullptr) {
        toml::Value lasts = activity;
        lasts.type = toml::Value::Type::text;
        lasts.text = "15min";
        activity.put("lasts", std::move(lasts));
        all.put(load::implied_activity, std::move(activity));
    }
}

void read_day_plans(load::Reading& reading) {
    for (const toml::Field& entry : reading.root["day_plans"].entries(limits::content)) {
        reading.out.day_plans.push_back(read_day_plan(reading, entry, reading.day_plans.emplace_back()));
    }
}

void read_role_keys(load::Reading& reading, toml::Fields& keys, Archetype& archetype, load::ArchetypeSpec& spec) {
    read_schedule(reading, keys["schedule"], spec.schedule);
    for (const toml::Field& item : keys["appointments"].list(limits::options)) {
        if (std::optional<WrittenEngagement> written = read_engagement(reading, item, CommitmentKind::appointment)) {
            spec.appointments.push_back(std::move(*written));
        }
    }
    // A person's own plans are tried before their role's.
    const std::vector<std::size_t> inherited = std::exchange(archetype.day_plans, {});
    const auto add = [&archetype](std::size_t plan) {
        if (std::ranges::count(archetype.day_plans, plan) == 0) {
            archetype.day_plans.push_back(plan);
        }
    };
    for (const toml::Field& name : keys["day_plans"].list(limits::options)) {
        if (const auto plan = name.choice(names_of(reading.out.day_plans), "day plan")) {
            add(*plan);
        }
    }
    std::ranges::for_each(inherited, add);
    std::ranges::stable_sort(archetype.day_plans, std::greater{},
                             [&reading](std::size_t plan) { return reading.out.day_plans[plan].priority; });
}

void list_engaged_activities(const load::Reading& reading, const load::ArchetypeSpec& spec, const Archetype& archetype,
                             std::set<ActivityId>& started) {
    each_written(reading, spec, archetype,
                 [&started](const WrittenEngagement& written, auto /*plan*/) { started.insert(written.activity); });
}

void add_engagements(load::Reading& reading, load::ArchetypeCompiler& compiler, const load::ArchetypeSpec& spec,
                     Archetype& archetype) {
    each_written(reading, spec, archetype, [&](const WrittenEngagement& written, std::optional<std::size_t> plan) {
        Engagement& engagement = archetype.engagements.emplace_back(written.engagement);
        engagement.plan = plan;
        engagement.option =
            compiler.option_for_commitment(compiler.variant_for(spec, written.activity, written.overrides), archetype);
        reading.out.has_commitments = true;
    });
    settle_ties(reading.out, archetype.engagements);
}

} // namespace populace::schedules
