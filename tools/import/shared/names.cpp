// Parses names.txt, and matches the words of a name against it.
#include "import/shared/names.hpp"

#include "import/shared/sheet_text.hpp"
#include "import/shared/words.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace populace::tools {

std::vector<std::string> words_in(std::string_view name) { return split(key_of(name), "_0123456789"); }

bool mentions(std::string_view name, const std::vector<std::string>& words) {
    const std::vector<std::string> own = words_in(name);
    for (std::size_t i = 0; i < own.size(); ++i) {
        if (among(own[i], words) || (i > 0 && among(fmt::format("{}_{}", own[i - 1], own[i]), words))) {
            return true;
        }
    }
    return false;
}

bool among(const std::string& word, const std::vector<std::string>& words) {
    return std::ranges::any_of(words, [&word](const std::string& each) {
        return word.starts_with(each) && (word.size() == each.size() || word.substr(each.size()) == "s");
    });
}

Names::Names(std::string_view text) {
    const std::map<std::string, std::vector<std::string>*> lists{{"collision", &tiled.collision},
                                                                 {"walkable", &tiled.walkable},
                                                                 {"wall", &tiled.wall},
                                                                 {"water", &tiled.water},
                                                                 {"obstacle", &tiled.obstacle},
                                                                 {"sensor", &tiled.sensor},
                                                                 {"negation", &tiled.negation},
                                                                 {"collision_property", &tiled.collision_property},
                                                                 {"water_property", &tiled.water_property},
                                                                 {"class_property", &tiled.class_property},
                                                                 {"movement_property", &tiled.movement_property},
                                                                 {"not_for_feet", &tiled.not_for_feet},
                                                                 {"side", &tiled.side},
                                                                 {"floor", &tiled.floor},
                                                                 {"bridge", &tiled.bridge},
                                                                 {"overhead", &tiled.overhead},
                                                                 {"decoration", &tiled.decoration},
                                                                 {"trigger", &tiled.trigger},
                                                                 {"trigger_alone", &tiled.trigger_alone},
                                                                 {"trigger_property", &tiled.trigger_property},
                                                                 {"spawn", &tiled.spawn},
                                                                 {"way_in", &tiled.way_in},
                                                                 {"gate", &tiled.gate},
                                                                 {"townsfolk", &tiled.townsfolk},
                                                                 {"guard", &tiled.guard},
                                                                 {"patrol", &tiled.patrol},
                                                                 {"not_furniture", &tiled.not_furniture},
                                                                 {"player", &tiled.player},
                                                                 {"walker_property", &tiled.walker_property},
                                                                 {"credit_property", &tiled.credit_property},
                                                                 {"ignore", &ignored_words},
                                                                 {"not_solid", &not_solid},
                                                                 {"part", &parts},
                                                                 {"door", &doors},
                                                                 {"ladder", &ladders},
                                                                 {"slot", &slots},
                                                                 {"furniture", &furniture},
                                                                 {"person", &people}};
    for (const std::string& line : split(text, "\r\n")) {
        const std::vector<std::string> words = split(line, " :");
        const std::string& key = words.at(0);
        if (key == "kind") {
            uses.push_back({words.at(1), {words.at(1)}});
        } else if (key == "stand_in") {
            uses.back().indoors = words.at(1) == "by_a_wall";
            uses.back().cells_each = number_in(words.at(2)).value();
        } else if (key == "look") {
            tiled.looks[words.at(1)].assign(words.begin() + 1, words.end());
        } else if (key == "residents") {
            uses.back().residents = number_in(words.at(1)).value();
        } else if (!key.starts_with('#')) {
            std::vector<std::string>& list = key == "words" ? uses.back().words : *lists.at(key);
            list.insert(list.end(), words.begin() + 1, words.end());
        }
    }
}

const Names::Use* Names::use_for(std::string_view name) const {
    std::vector<std::string> words = words_in(name);
    std::ranges::reverse(words);
    for (const std::string& word : words) {
        const auto use = std::ranges::find_if(uses, [&word](const Use& each) { return among(word, each.words); });
        if (use != uses.end()) {
            return is_ignored(name) ? nullptr : &*use;
        }
    }
    return nullptr;
}

bool Names::is_ignored(std::string_view name) const { return mentions(name, ignored_words); }

std::string stem_of(std::string_view name) {
    const std::string key = key_of(name);
    return key.substr(0, key.find_last_not_of("_0123456789") + 1);
}

} // namespace populace::tools
