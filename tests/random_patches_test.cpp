// Whatever a patch does to a world, each fact of a save is either kept or named in a repair.
#include "common/failure.hpp"
#include "facts.hpp"
#include "soundness.hpp"
#include "targets.hpp"
#include "unruly_game.hpp"

#include <fmt/format.h>
#include <regex>

namespace populace::testing {
namespace {

/// Changes a world of `draw_lively_world`, and what is expected of it.
class Patcher {
public:
    Patcher(tools::Setup& setup, FactList& facts, std::uint64_t seed)
        : setup_(setup), facts_(facts), random_(seed, Purpose::choice, 11) {}

    void change() {
        switch (random_.below(4)) {
        case 0: rename(true); break;
        case 1: rename(false); break;
        default: setup_.settings.emplace_back(one_of(settings)); break;
        }
    }

private:
    static constexpr std::array definitions{
        std::pair{"items", "ore"},       std::pair{"items", "ball"},       std::pair{"items", "coin"},
        std::pair{"needs", "food"},      std::pair{"vars", "ill"},         std::pair{"vars", "mood"},
        std::pair{"activities", "dig"},  std::pair{"activities", "deal"},  std::pair{"activities", "startle"},
        std::pair{"activities", "wash"}, std::pair{"activities", "wager"}, std::pair{"places", "hut"},
        std::pair{"places", "inn"},      std::pair{"places", "mine"},      std::pair{"areas", "vault"},
        std::pair{"doors", "hatch"},     std::pair{"stimuli", "shout"},    std::pair{"stimuli", "bounce"},
        std::pair{"people", "miners"},   std::pair{"people", "rogues"},    std::pair{"people", "ann"},
        std::pair{"extras", "crowd"}};
    static constexpr std::array settings{"credit=changed",
                                         "people.miners.count=1",
                                         "people.rogues.count=2",
                                         "people.smiths.count=0",
                                         "people.smiths.count=9",
                                         "people.aaron={ role = 'miner', count = 3, home = 'hut' }",
                                         "items.adze={}",
                                         "needs.awe.start=0.5",
                                         "vars.age={ of = 'person', start = 3 }",
                                         "areas.attic.z=3",
                                         "stimuli.bang.range=9",
                                         "activities.amble={ at = 'hut' }",
                                         "places.arch.position=[3, 30]",
                                         "places.hut.position=[-8, -4]",
                                         "places.stall.slots.apron={ offset = [3, 3] }",
                                         "places.stall.slots.any=[{ offset = [0.6, -1.5] }]",
                                         "places.inn.slots.any=1",
                                         "activities.rest.lasts=41min",
                                         "activities.wager.lasts=11min",
                                         "activities.eat.vote=2",
                                         "scenes.stall.every=2s play",
                                         "memory.people=1",
                                         "memory.news=1",
                                         "memory.places=1",
                                         "memory.cell=7",
                                         "spawning.cell=25",
                                         "clock.scale=5",
                                         "lanes.avenue.points=[[-40, 5], [0, 0], [60, 20]]"};

    template <class List> typename List::value_type one_of(const List& list) {
        return list.at(random_.below(list.size()));
    }

    /// Without `renamed_from`, one definition has gone and another is new.
    void rename(bool says_so) {
        const auto [section, name] = one_of(definitions);
        const std::regex word(fmt::format("\\b{}\\b", name));
        const std::string fresh = fmt::format("{}_{}", random_.below(2) == 0 ? "a" : "z", name);
        if (!renamed_.insert(name).second) {
            return;
        }
        for (tools::File& file : setup_.files) {
            file.bytes = std::regex_replace(file.bytes, word, fresh);
        }
        for (std::string& setting : setup_.settings) {
            setting = std::regex_replace(setting, word, fresh);
        }
        if (!says_so) {
            return;
        }
        setup_.settings.push_back(fmt::format("{}.{}.renamed_from={}", section, fresh, name));
        FactList expected;
        for (auto [key, fact] : facts_) {
            fact.value = std::regex_replace(fact.value, word, fresh);
            if (fact.names.contains(name)) {
                fact.names.insert(fresh);
            }
            expected[std::regex_replace(key, word, fresh)] = fact;
        }
        facts_ = expected;
    }

    tools::Setup& setup_;
    FactList& facts_;
    Random random_;
    std::set<std::string> renamed_;
};

/// Holds the facts that a load has not kept against its repairs.
class Accounting {
public:
    Accounting(const FactList& before, const FactList& after, const std::vector<std::string>& repairs)
        : before_(before), after_(after), repairs_(repairs) {}

    bool is_kept(const std::string& key) const {
        return after_.contains(key) && after_.at(key).value == before_.at(key).value;
    }

    bool is_named(const std::string& key) {
        const std::string kind = key.substr(0, key.find(' '));
        const ShownFact& fact = before_.at(key);
        if (std::ranges::any_of(fact.names, [this](const std::string& name) { return has_gone(name); })) {
            return true;
        }
        // The hours and the key of a door are content. Only a lock or a position that the game gave it is saved.
        const bool is_another_door = after_.contains("door a_hatch") || after_.contains("door z_hatch");
        const auto is_locked_alike = [&](const char* other) {
            return after_.contains(other) && after_.at(other).value == fact.value;
        };
        if (key == "door hatch" && is_another_door &&
            (after_.contains(key) || fact.value.ends_with("false") || is_locked_alike("door a_hatch") ||
             is_locked_alike("door z_hatch"))) {
            return true;
        }
        // A place that opened on to a door's way settles on other ground without it, and so may change its height.
        const auto from_above = [](const std::string& point) { return point.substr(0, point.rfind(',')); };
        if (kind == "position" && is_told("the door") && after_.contains(key) &&
            from_above(after_.at(key).value) == from_above(fact.value)) {
            return true;
        }
        // Someone who is back in an entry that does not explore has no memory of places to show.
        const auto has_changed_entry = [this](const std::string& name) {
            return before_.contains("who " + name) && !is_kept("who " + name);
        };
        if (kind == "memory" && is_told("are back in the one") && std::ranges::any_of(fact.names, has_changed_entry)) {
            return true;
        }
        // Whoever has gone puts back what their work had set aside.
        if (kind == "goods" && is_told("has gone") && after_.contains(key) &&
            std::stol(after_.at(key).value) > std::stol(fact.value)) {
            return true;
        }
        // A repair that counts what it has lost stands for no more than that many facts.
        static const std::multimap<std::string, const char*> counted{{"doing", "could not go on"},
                                                                     {"tie", "ties are cut"},
                                                                     {"news", "pieces of news"},
                                                                     {"memory", "memories of"},
                                                                     {"slot", "game's values"},
                                                                     {"request", "requests are withdrawn"},
                                                                     {"address", "home or workplace"},
                                                                     {"who", "are back in the one"},
                                                                     {"position", "are back at their start"},
                                                                     {"request", "are back at their start"}};
        for (const auto& [its_kind, phrase] : counted) {
            if (kind == its_kind && spent_[kind + phrase]++ < count_of(phrase)) {
                return true;
            }
        }
        static const std::multimap<std::string, const char*> general{
            {"site", "places have moved"}, {"position", "places have moved"},
            {"scene", "scenes have"},      {"scene", "meetings have lost"},
            {"group", "groups have lost"}, {"account", "are lost"},
            {"key", "whom the game"},      {"order", "has failed"},
            {"scene", "whom the game"},    {"stimulus", "the area \"vault\" has gone"}};
        return std::ranges::any_of(general,
                                   [&](const auto& each) { return kind == each.first && is_told(each.second); }) ||
               follows_from_a_stop(kind, fact);
    }

private:
    bool is_told(const std::string& text) const {
        return std::ranges::any_of(repairs_,
                                   [&](const std::string& each) { return each.find(text) != std::string::npos; });
    }

    std::size_t count_of(const std::string& phrase) const {
        std::size_t count = 0;
        for (const std::string& repair : repairs_) {
            count += repair.find(phrase) != std::string::npos ? std::stoul(repair) : 0;
        }
        return count;
    }

    /// A person has gone if their entry has, or has shrunk, and a repair says so.
    bool has_gone(const std::string& name) const {
        const auto person = before_.find("who " + name);
        if (person == before_.end()) {
            return is_told(fmt::format("\"{}\" has gone", name));
        }
        const std::string& text = person->second.value;
        const std::string entry = text.substr(1, text.find(' ', 1) - 1);
        return !after_.contains(person->first) &&
               (is_told(fmt::format("{}\" has gone", entry)) || is_told(fmt::format("{}\" have gone", entry)) ||
                is_told(fmt::format("gone with the entry \"{}\"", entry)));
    }

    /// Work that stops puts back what it had set aside, and a body stops with its person.
    bool follows_from_a_stop(const std::string& kind, const ShownFact& fact) const {
        const auto has_stopped = [this](const std::string& name) {
            return before_.contains("doing " + name) && !is_kept("doing " + name);
        };
        return (kind == "goods" && is_told("could not go on")) ||
               (kind == "body" &&
                (is_told("could not finish their walk") || std::ranges::any_of(fact.names, has_stopped))) ||
               (kind == "position" && (is_told("a slot that has gone") || is_told("lost their body with their area")));
    }

    const FactList& before_;
    const FactList& after_;
    const std::vector<std::string>& repairs_;
    std::map<std::string, std::size_t> spent_;
};

struct PatchTotals {
    std::size_t loads = 0;
    std::size_t kept = 0;
    std::size_t named = 0;
};

bool is_valid_content(tools::Setup setup) {
    setup.save.reset();
    try {
        const tools::Simulation sound(setup);
    } catch (const tools::Failure&) {
        return false;
    }
    return true;
}

void load_patched(tools::Setup setup, const FactList& before, std::uint64_t seed, PatchTotals& totals) {
    Town town(setup);
    SCOPED_TRACE(fmt::format("{}", fmt::join(town.repairs(), "\n")));
    const FactList after = facts_of(town);
    Accounting accounting(before, after, town.repairs());
    for (const auto& [key, fact] : before) {
        const bool is_kept = accounting.is_kept(key);
        ++(is_kept ? totals.kept : totals.named);
        EXPECT_TRUE(is_kept || accounting.is_named(key))
            << key << " was" << fact.value << ", and is" << (after.contains(key) ? after.at(key).value : " gone");
    }
    ++totals.loads;
    UnrulyGame game(town, seed);
    for (const double seconds : {0.5, 3.0, 60.0, 1800.0}) {
        ASSERT_EQ(town.leaks(), "");
        town.run_for(seconds);
        game.act();
    }
    setup.save = {"again", town.save()};
    ASSERT_EQ(Town(setup).hash(), town.hash());
}

TEST(RandomPatches, KeepEachFactOfASaveOrNameItInARepair) {
    // Set POPULACE_SEEDS for a longer hunt.
    const char* more = std::getenv("POPULACE_SEEDS"); // NOLINT(concurrency-mt-unsafe)
    const std::uint64_t seeds = more != nullptr ? std::stoull(more) : 200;
    PatchTotals totals;
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        tools::Setup setup = played_world(seed);
        FactList before = facts_of(tools::Simulation(setup));
        Patcher patcher(setup, before, seed);
        for (std::uint64_t changes = 0; changes <= seed % 3; ++changes) {
            patcher.change();
        }
        SCOPED_TRACE(fmt::format("seed {}: {}", seed, fmt::join(setup.settings, "; ")));
        // The changes may contradict each other.
        if (is_valid_content(setup)) {
            EXPECT_NO_THROW(load_patched(setup, before, seed, totals));
        }
    }
    EXPECT_GT(totals.loads, seeds * 3 / 4);
    EXPECT_GT(totals.named, seeds);
    EXPECT_GT(totals.kept, 10 * totals.named);
}

} // namespace
} // namespace populace::testing
