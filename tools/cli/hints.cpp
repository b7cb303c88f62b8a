// Rebuilds command lines from the arguments, with quoting for a POSIX shell.
#include "cli/hints.hpp"

#include "common/wording.hpp"

#include <fmt/core.h>

namespace populace::tools {
namespace {

std::string shell_word(const std::string& word) {
    constexpr std::string_view safe = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@";
    if (!word.empty() && word.front() != '=' && word.find_first_not_of(safe) == std::string::npos) {
        return word;
    }
    std::string quoted = "'";
    for (const char c : word) {
        quoted += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
    }
    return quoted + "'";
}

/// Returns text such as " --seed 3", or nothing if the value is empty.
std::string option_text(std::string_view option, const std::string& value) {
    return value.empty() ? "" : fmt::format(" {} {}", option, shell_word(value));
}

std::string world_word(const Arguments& arguments) {
    return shell_word(arguments.world.starts_with('-') ? "./" + arguments.world : arguments.world);
}

/// Returns the options that shape the world, each after a space.
std::string world_options(const Arguments& arguments) {
    std::string text =
        option_text("--seed", arguments.seed.value_or("")) + option_text("--people", arguments.people.value_or(""));
    for (const std::string& pack : arguments.packs) {
        text += option_text("--pack", pack);
    }
    for (const std::string& setting : arguments.settings) {
        text += option_text("--set", setting);
    }
    return text;
}

} // namespace

std::string check_line(const Arguments& arguments) {
    return "populace check " + world_word(arguments) + world_options(arguments);
}

std::string why_line(const Arguments& arguments, const std::string& who, double time) {
    // A recording is preferred to the script of inputs, since it has the observers too.
    return fmt::format("populace why {} {} --at '{}'{}{}{}", world_word(arguments), shell_word(who), moment_text(time),
                       world_options(arguments), option_text("--load", arguments.load),
                       option_text("--inputs", arguments.record.empty() ? arguments.inputs : arguments.record));
}

} // namespace populace::tools
