// Writes options as a comment that reads like a command line, and reads them back.
#include "import/shared/kept_options.hpp"

#include "import/shared/words.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <iomanip>
#include <sstream>

namespace populace::tools {
namespace {

constexpr std::string_view options_mark = "# Imported with";
/// The head of a level that 0.2.0 imported.
constexpr std::string_view baked_mark = "# Baked with";

std::string command_line(const std::vector<KeptOptions::Option>& options) {
    std::ostringstream line;
    for (const auto& [name, value] : options) {
        line << ' ' << name;
        if (value) {
            std::string text = *value;
            std::ranges::replace_if(
                text, [](char c) { return static_cast<unsigned char>(c) < 0x20 || c == 0x7F; }, ' ');
            line << ' ';
            if (number_in(text) && trimmed(text) == text) {
                line << text;
            } else {
                line << std::quoted(text);
            }
        }
    }
    return line.str();
}

} // namespace

KeptOptions::KeptOptions(std::string_view earlier_text) {
    for (const std::string& line : split(earlier_text.substr(0, earlier_text.find("\nformat = ")), "\r\n")) {
        if (!line.starts_with(options_mark) && !line.starts_with(baked_mark)) {
            continue;
        }
        std::istringstream words(line);
        for (std::string word; words >> std::ws, !words.eof();) {
            const bool is_quoted = words.peek() == '"';
            words >> std::quoted(word);
            if (!is_quoted && word.starts_with("--")) {
                earlier_.push_back({word});
            } else if (!earlier_.empty()) {
                earlier_.back().value = word;
            }
        }
    }
}

std::vector<KeptOptions::Option> KeptOptions::settle(const std::vector<std::string_view>& names,
                                                     std::vector<Option> given) {
    if (given.empty()) {
        std::ranges::copy_if(earlier_, std::back_inserter(given),
                             [&names](const Option& each) { return std::ranges::count(names, each.name) > 0; });
        kept_.insert(kept_.end(), given.begin(), given.end());
    }
    settled_.insert(settled_.end(), given.begin(), given.end());
    return given;
}

std::optional<double> KeptOptions::settle(std::string_view name, std::optional<double> given, double least,
                                          double most) {
    std::erase_if(earlier_, [&](const Option& each) {
        const std::optional<double> number = number_in(each.value.value_or(""));
        return each.name == name && (!number || *number < least || *number > most);
    });
    std::vector<Option> options;
    if (given) {
        options.push_back({std::string(name), fmt::format("{}", *given)});
    }
    options = settle({name}, std::move(options));
    return options.empty() ? std::nullopt : number_in(options.back().value.value_or(""));
}

std::string KeptOptions::remark() const {
    return settled_.empty() ? "" : fmt::format("{}{}\n", options_mark, command_line(settled_));
}

std::string KeptOptions::notice() const {
    return kept_.empty() ? ""
                         : fmt::format("Kept from the last import:{}. To drop what is kept, give --forget-options.\n",
                                       command_line(kept_));
}

} // namespace populace::tools
