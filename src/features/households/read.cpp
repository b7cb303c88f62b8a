// Reads `[households]`, the keys `age` and `sex` of people, and the keys and `go` words by which an activity involves a
// household. It also gives people the options that the feature starts for them.

#include "features/households/module.hpp"
#include "load/archetype_compiler.hpp"

namespace populace::households {
namespace {

/// The most people of one sort in a household, and the most names in a list.
constexpr double largest_household = 30;
constexpr std::size_t most_names = 10'000;

/// The `go` words, in the order of `Errand`.
std::array<std::string, 5> errand_words() { return {"minder", "childs_school", "child", "kin", "friends"}; }

std::vector<std::string> read_names(const toml::Field& field) {
    std::vector<std::string> names;
    for (const toml::Field& item : field.list(most_names)) {
        names.push_back(item.text());
    }
    return names;
}

MakeUp read_make_up(const toml::Field& entry) {
    toml::Fields keys(entry);
    MakeUp row;
    row.share = keys.required("share", "25").number(0, {0, 1e9});
    row.adults = static_cast<std::uint32_t>(keys["adults"].whole(1, {1, largest_household}));
    row.children = static_cast<std::uint32_t>(keys["children"].whole(0, {0, largest_household}));
    row.couple = keys["couple"].flag(false);
    if (row.couple && row.adults < 2) {
        keys["couple"].fail("a couple is two adults; add adults = 2");
    }
    if (const toml::Field age = keys["age"]) {
        row.age = age.interval({0, 0}, {0, oldest});
        if (row.children > 0) {
            age.fail_at_key(R"(the age of parents follows from their children's; remove "age")");
        }
    }
    keys.finish();
    return row;
}

/// Returns the first activity of the files that goes on that errand, or none.
ActivityId activity_for(const Content& content, Errand errand) {
    for (std::size_t i = 0; i < content.named_activities; ++i) {
        if (content.activities[ActivityId(i)].sharing.errand == errand) {
            return ActivityId(i);
        }
    }
    return {};
}

/// Gives people who have none of the activities in a `household_joins` the first that they are not `without`.
void add_joined_options(load::Reading& reading, load::ArchetypeCompiler& compiler, const load::ArchetypeSpec& spec,
                        Archetype& archetype) {
    const Content& out = reading.out;
    for (std::size_t i = 0; i < out.named_activities; ++i) {
        const std::vector<ActivityId> joins = out.activities[ActivityId(i)].sharing.joins;
        const auto is_among = [&](const Option& option) {
            return std::ranges::count(joins, out.activities[option.activity].base) > 0;
        };
        const auto first =
            std::ranges::find_if(joins, [&spec](ActivityId each) { return !spec.without.contains(each); });
        if (first != joins.end() && std::ranges::none_of(archetype.options, is_among)) {
            compiler.option_for_commitment(compiler.variant_for(spec, *first), archetype);
        }
    }
}

/// Reports an entry whose people cannot be put into households or looked after.
void check_entry(load::Reading& reading, const Archetype& archetype, const Archetype*& first_dealt) {
    const auto fail = [&](const std::string& text) {
        reading.report.error(archetype.where, cat(in_quotes(archetype.name), text));
    };
    const auto lacks = [&](Errand errand, std::string_view purpose) {
        if (!activity_for(reading.out, errand)) {
            fail(cat(" may be under ", int{reading.out.households.minded_under},
                     " and so never left alone, but there is no activity ", purpose, "; add one with stages = [{ go = ",
                     in_quotes(errand_words().at(static_cast<std::size_t>(errand))), " }]"));
        }
    };
    if (archetype.profile.has_wards) {
        lacks(Errand::minder, "has them go along with an adult");
        lacks(Errand::child, "fetches them");
    }
    if (archetype.profile.school != no_option) {
        lacks(Errand::childs_school, "takes them to school");
    }
    if (!is_dealt(archetype) || reading.out.households.make_up.empty()) {
        return;
    }
    if (first_dealt == nullptr) {
        first_dealt = &archetype;
    } else if (first_dealt->home.kinds != archetype.home.kinds) {
        fail(cat(" may share a household with ", in_quotes(first_dealt->name), R"(; give both the same "home")"));
    }
}

} // namespace

void declare(load::Reading& reading) { reading.out.households.used = static_cast<bool>(reading.root["households"]); }

void read_activity_keys(load::Reading& reading, toml::Fields& keys, Activity& activity) {
    Content& out = reading.out;
    for (const char* key : {"household_joins", "one_per_household"}) {
        if (keys[key] && !out.households.used) {
            keys[key].fail_at_key("this world has no households; add [households]");
        }
    }
    for (const toml::Field& item : keys["household_joins"].list(limits::stages)) {
        if (const std::optional<ActivityId> joined = reading.activity(item)) {
            activity.sharing.joins.push_back(*joined);
        }
    }
    activity.sharing.rest = keys["one_per_household"].seconds(0);
    if (activity.sharing.rest > 0) {
        // A variant shares the column of its base.
        const bool inherits =
            activity.base.index < out.activities.size() && out.activities[activity.base].sharing.rest > 0;
        activity.sharing.chore = inherits ? out.activities[activity.base].sharing.chore : out.households.chores++;
    }
}

std::optional<Stage> read_stage(load::Reading& reading, toml::Fields& keys, const load::StageContext& /*context*/,
                                Activity& activity) {
    const std::optional<std::size_t> word =
        reading.out.households.used ? reading.go_word(keys["go"], errand_words()) : std::nullopt;
    if (!word) {
        return std::nullopt;
    }
    if (activity.sharing.errand) {
        keys["go"].fail("an activity goes on one errand for the household; move this stage into another");
    }
    activity.sharing.errand = static_cast<Errand>(*word);
    Stage stage;
    stage.verb = &errand_verb;
    stage.name = "go";
    return stage;
}

void read_role_keys(load::Reading& reading, toml::Fields& keys, Archetype& archetype, load::ArchetypeSpec& /*spec*/) {
    Profile& profile = archetype.profile;
    if (const toml::Field age = keys["age"]) {
        const std::array<double, 2> years = age.interval({0, 0}, {0, oldest});
        profile.age = {static_cast<std::uint8_t>(years[0]), static_cast<std::uint8_t>(years[1])};
        if (!reading.out.households.used) {
            // One line mends every such entry, so only the first is told.
            const auto has_age = [](const Archetype& other) { return other.profile.age.has_value(); };
            if (std::ranges::none_of(reading.out.archetypes, has_age)) {
                age.fail_at_key(R"("age" is for a world with households; add [households], or write life.age)");
            }
        } else if (years[0] != std::floor(years[0]) || years[1] != std::floor(years[1])) {
            age.fail(R"("age" takes whole years, like [20, 64])");
        }
    }
    if (const auto sex = keys["sex"].choice(std::array<std::string, 2>{"female", "male"}, "sex called")) {
        profile.female = *sex == 0;
    }
}

void list_started_activities(const load::Reading& reading, const load::ArchetypeSpec& /*spec*/,
                             const Archetype& /*archetype*/, std::set<ActivityId>& started) {
    for (const Activity& activity : reading.out.activities) {
        if (activity.sharing.errand && !activity.sharing.visits()) {
            started.insert(activity.base);
        } else if (activity.sharing.visits()) {
            started.insert(activity.sharing.joins.begin(), activity.sharing.joins.end());
        }
    }
}

void add_personal_options(load::Reading& reading, load::ArchetypeCompiler& compiler, const load::ArchetypeSpec& spec,
                          Archetype& archetype) {
    Content& out = reading.out;
    Profile& profile = archetype.profile;
    const auto option_for = [&](Errand errand) {
        const ActivityId activity = activity_for(out, errand);
        return activity ? compiler.option_for_commitment(compiler.variant_for(spec, activity), archetype) : no_option;
    };
    if (!profile.age) {
        // They may come to have a ward of their own.
        profile.fetch = out.has_births ? option_for(Errand::child) : no_option;
        return;
    }
    const auto [least, most] = *profile.age;
    if (least < out.households.minded_under) {
        profile.has_wards = out.households.has_wards = true;
        // School is the first activity at work that has a daily count, by which they go only once.
        const auto school = std::ranges::find_if(archetype.options, [&out](const Option& option) {
            const Activity& activity = out.activities[option.activity];
            return activity.target.goal == Goal::work && activity.at_most != unlimited && !option.only_committed;
        });
        if (school != archetype.options.end()) {
            profile.school = static_cast<std::uint8_t>(school - archetype.options.begin());
        }
        profile.follow = option_for(Errand::minder);
    }
    if (most >= out.households.adult_at) {
        profile.take = option_for(Errand::childs_school);
        profile.fetch = option_for(Errand::child);
    }
    add_joined_options(reading, compiler, spec, archetype);
}

void read_settings(load::Reading& reading) {
    Settings& out = reading.out.households;
    toml::Fields keys(reading.root["households"]);
    out.adult_at = static_cast<std::uint8_t>(keys["adult_at"].whole(out.adult_at, {0, oldest}));
    out.minded_under = static_cast<std::uint8_t>(keys["minded_under"].whole(out.minded_under, {0, oldest}));
    if (out.minded_under > out.adult_at && keys["minded_under"]) {
        keys["minded_under"].fail(R"("minded_under" is at most "adult_at")");
    }
    out.minded_under = std::min(out.minded_under, out.adult_at);
    for (const toml::Field& entry : keys["make_up"].entries(limits::options)) {
        out.make_up.push_back(read_make_up(entry));
    }
    out.names = {read_names(keys["female_names"]), read_names(keys["male_names"])};
    out.surnames = read_names(keys["surnames"]);
    // These are read once the people are known.
    for (const char* key : {"parents", "carers", "staff"}) {
        keys[key];
    }
    keys.finish();
}

void read_after_people(load::Reading& reading) {
    Content& out = reading.out;
    if (!reading.root["households"].is(toml::Value::Type::table)) {
        return;
    }
    toml::Fields keys(reading.root["households"]);
    for (const auto& [key, calling] :
         {std::pair{"parents", Profile::Calling::parent}, {"carers", Profile::Calling::carer}}) {
        for (const ArchetypeId id : reading.archetypes(keys[key])) {
            out.archetypes[id].profile.calling = calling;
        }
    }
    const std::optional<std::vector<ArchetypeId>> staff = reading.audience(keys["staff"]);
    const Archetype* first_dealt = nullptr;
    for (const ArchetypeId id : out.archetypes.ids()) {
        Archetype& archetype = out.archetypes[id];
        archetype.profile.is_staff = staff ? std::ranges::binary_search(*staff, id) : !archetype.profile.has_wards;
        check_entry(reading, archetype, first_dealt);
    }
}

} // namespace populace::households
