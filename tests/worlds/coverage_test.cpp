// Nothing in a built-in world is dead content: each activity, rule, cue, stimulus, scene and rule of a scene occurs.

#include "common/script.hpp"
#include "common/worlds.hpp"
#include "common/wrapper.hpp"
#include "editor/world_files.hpp"
#include "support.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <set>

namespace populace::testing {
namespace {

/// A run for each of the seeds from 1 to `seeds`.
struct Trial {
    double days = 0;
    std::uint64_t seeds = 1;
    std::string play{}; ///< A script in tests/plays/, of what a player does and where an observer stands.
};

struct CoveredWorld {
    std::string name;
    std::uint32_t people = 0; ///< As `--people`; 0 leaves the population as written.
    std::vector<Trial> trials{};
};

std::vector<CoveredWorld> covered_worlds() {
    return {
        {"starter", 0, {{2}}},
        {"harbour", 0, {{1, 1, "harbour-gift.inputs"}, {56, 3}}},
        {"pond", 0, {{1, 1, "pond-won.inputs"}, {1, 1, "pond-mischief.inputs"}, {3, 3}}},
        {"city", 2000, {{0.5, 2, "city-visit.inputs"}, {7}}},
        {"village",
         0,
         {{1, 1, "village-feud.inputs"},
          {2, 1, "village-theft-seen.inputs"},
          {3, 1, "village-villain.inputs"},
          {224, 4}}},
        {"frontier", 0, {{0.25, 1, "frontier-newcomer.inputs"}, {600, 4}}},
    };
}

/// The scripted player talks to whoever asks.
void accept_offers(const tools::Simulation& world) {
    for (const populace_request_info& request : tools::requests_of(world)) {
        if (request.kind == POPULACE_ASK_OFFER) {
            tools::require(world->answer(request.request, POPULACE_DONE));
        }
    }
}

/// The parts of a world that have not occurred yet, each named by its path in the world's files.
class Checklist {
public:
    explicit Checklist(const tools::Setup& setup) {
        const editor::WorldFiles files(setup, "");
        for (const char* section : {"activities", "rules", "cues", "stimuli", "scenes"}) {
            for (const std::string& key : files.keys(section)) {
                if (files.text({section, key, "template"}) != "true") {
                    missing_.insert(fmt::format("{}.{}", section, key));
                }
            }
        }
        for (const std::string& rule : files.keys("rules")) {
            if (files.text({"rules", rule, "clears"}) == "true") {
                clearers_[files.text({"rules", rule, "at"})] = "rules." + rule;
            }
        }
        for (const std::string& scene : files.keys("scenes")) {
            const editor::Value rules = files.inherited({"scenes", scene}, "rules").value_or(editor::Value{});
            for (const editor::Value& rule :
                 missing_.contains("scenes." + scene) ? std::span(rules.items) : std::span<const editor::Value>{}) {
                missing_.insert(fmt::format("scenes.{}.rules.{}", scene, rule.key));
            }
        }
    }

    const std::set<std::string>& missing() const { return missing_; }

    /// Runs the world until the time is up or nothing is missing.
    void follow(const tools::Simulation& world, const Trial& trial) {
        for (const populace_event_kind kind :
             {POPULACE_ACTIVITY_ENDED, POPULACE_STIMULUS_RAISED, POPULACE_NOTICED, POPULACE_SCENE_JOINED,
              POPULACE_SCENE_LEFT, POPULACE_ACTION_STARTED, POPULACE_CUE, POPULACE_CLEARED, POPULACE_DIED}) {
            tools::require(world->listen(kind, tools::everyone));
        }
        std::optional<tools::Script> script;
        if (!trial.play.empty()) {
            script.emplace(world, POPULACE_SOURCE "/tests/plays/" + trial.play);
        }
        double next_look = 0;
        for (const double end = world.time() + (trial.days * day); world.time() < end && !missing_.empty();) {
            // People keep their bodies only through short skips, and an offer to the player soon lapses.
            const bool playing = script && script->status().left > 0;
            tools::require(world->skip(playing ? minute : hour));
            for (const populace_event& event : world.events()) {
                if (event.kind == POPULACE_DIED) {
                    // The dead soon take their memory of the rules with them.
                    next_look = 0;
                } else {
                    read(world, event);
                }
            }
            accept_offers(world);
            // Asking is slow where a rule has a thousand places.
            if (world.time() >= next_look) {
                check_rules(world);
                next_look = world.time() + (trial.days * day / 200);
            }
        }
        check_rules(world);
        if (script) {
            EXPECT_THAT(script->take_warnings(), ::testing::IsEmpty());
        }
    }

private:
    void read(const tools::Simulation& world, const populace_event& event) {
        const auto scene = scene_of_.find(event.person.value);
        const auto activity = [&] {
            return fmt::format("activities.{}", world.name(POPULACE_ACTIVITIES, event.activity));
        };
        if (event.kind == POPULACE_ACTIVITY_ENDED) {
            // An activity that never gets to its end is as good as missing.
            if (event.outcome == POPULACE_DONE) {
                missing_.erase(activity());
            }
        } else if (event.kind == POPULACE_SCENE_JOINED) {
            // Company that comes of a `pick` has no scene's name.
            if (event.text != nullptr) {
                missing_.erase(scene_of_[event.person.value] = fmt::format("scenes.{}", event.text));
            }
        } else if (event.kind == POPULACE_CLEARED) {
            // The place has taken its memory of the rule with it.
            missing_.erase(clearers_[event.name]);
        } else if (event.kind == POPULACE_SCENE_LEFT) {
            scene_of_.erase(event.person.value);
        } else if (event.kind == POPULACE_ACTION_STARTED) {
            // Outside a scene, an action is a button that the player pressed.
            missing_.erase(scene == scene_of_.end() ? activity()
                                                    : fmt::format("{}.rules.{}", scene->second, event.name));
        } else {
            missing_.erase(fmt::format("{}.{}", event.kind == POPULACE_CUE ? "cues" : "stimuli", event.name));
        }
    }

    void check_rules(const tools::Simulation& world) {
        constexpr std::string_view section = "rules.";
        std::erase_if(missing_, [&](const std::string& path) {
            if (!path.starts_with(section)) {
                return false;
            }
            const auto holders = tools::require(world->explain_rules(&path[section.size()]));
            return std::ranges::any_of(holders, [](const populace_rule_info& rule) { return rule.fired >= 0; });
        });
    }

    std::set<std::string> missing_;
    std::map<std::string, std::string> clearers_;   ///< The path of the rule that clears each kind of place.
    std::map<std::uint64_t, std::string> scene_of_; ///< The path of the scene that each person is in.
};

class Coverage : public ::testing::TestWithParam<std::string> {};

TEST_P(Coverage, EverythingInTheWorldOccurs) {
    const std::vector<CoveredWorld> worlds = covered_worlds();
    const auto row = std::ranges::find(worlds, GetParam(), &CoveredWorld::name);
    ASSERT_NE(row, worlds.end()) << "give the world a row in covered_worlds";
    tools::Setup setup{tools::built_in_world(row->name)};
    setup.people = row->people;
    Checklist checklist(setup);
    ASSERT_FALSE(checklist.missing().empty());
    for (const Trial& trial : row->trials) {
        for (std::uint64_t seed = 1; seed <= trial.seeds && !checklist.missing().empty(); ++seed) {
            SCOPED_TRACE(fmt::format("{} seed {}", trial.play, seed));
            setup.seed = seed;
            checklist.follow(tools::Simulation(setup), trial);
        }
    }
    EXPECT_TRUE(checklist.missing().empty()) << fmt::format("{}", fmt::join(checklist.missing(), "\n"));
}

INSTANTIATE_TEST_SUITE_P(BuiltIn, Coverage, ::testing::ValuesIn(tools::built_in_names()),
                         [](const ::testing::TestParamInfo<std::string>& world) { return world.param; });

} // namespace
} // namespace populace::testing
