// Parses names.txt, and matches the words of a name against it.
#include "import/shared/names.hpp"

#include "import/shared/sheet_text.hpp"
#include "import/shared/words.hpp"

#include <algorithm>
#include <map>

namespace populace::tools {
namespace {

std::vector<std::string> words_in(std::string_view name) { return split(key_of(name), "_0123456789"); }

} // namespace

bool among(const std::string& word, const std::vector<std::string>& words) {
    return std::ranges::any_of(words, [&word](const std::string& each) {
        return word.starts_with(each) && (word.size() == each.size() || word.substr(each.size()) == "s");
    });
}

Names::Names(std::string_view text) {
    const std::map<std::string, std::vector<std::string>*> lists{{"collision", &collision},
                                                                 {"likely_collision", &likely_collision},
                                                                 {"collision_property", &collision_properties},
                                                                 {"credit_property", &credit_properties},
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

bool Names::is_ignored(std::string_view name) const {
    return std::ranges::any_of(words_in(name), [this](const std::string& word) { return among(word, ignored_words); });
}

std::string stem_of(std::string_view name) {
    const std::string key = key_of(name);
    return key.substr(0, key.find_last_not_of("_0123456789") + 1);
}

} // namespace populace::tools
