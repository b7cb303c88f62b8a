// Hands a script to the library, and formats its problems as `file:line:column` messages. It also cuts
// recordings by time, for rewinding.
#include "common/script.hpp"

#include "common/failure.hpp"
#include "common/wrapper.hpp"

#include <algorithm>
#include <cstdlib>
#include <fmt/format.h>
#include <set>

namespace populace::tools {
namespace {

std::string placed(const std::string& path, const populace_message& message) {
    return fmt::format("{}:{}:{}: {}{}", path, message.line, message.column,
                       message.severity == POPULACE_WARNING ? "warning: " : "", message.text);
}

/// Returns the lines of a text, each with its newline.
std::vector<std::string_view> script_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
        text.remove_prefix(lines.back().size());
    }
    return lines;
}

/// Returns a line's word at an index from 0, where the first is its time and the second its call.
std::string_view script_word(std::string_view line, int index) {
    constexpr std::string_view spaces = " \t\r\n";
    for (;; --index) {
        line.remove_prefix(std::min(line.find_first_not_of(spaces), line.size()));
        const std::string_view word = line.substr(0, line.find_first_of(spaces));
        if (index == 0) {
            return word;
        }
        line.remove_prefix(word.size());
    }
}

/// Returns the game time of a recorded line, such as "@21600.5 begin". It is worked out as the library works out the
/// time that it reports, so the two are equal at the same instant.
double recorded_time(std::string_view line) {
    const std::string_view stamp = script_word(line, 0).substr(1);
    const std::size_t point = std::min(stamp.find('.'), stamp.size());
    std::string fraction(stamp.substr(std::min(point + 1, stamp.size())));
    fraction.resize(9, '0');
    const auto number = [](const std::string& digits) { return std::strtod(digits.c_str(), nullptr); };
    return number(std::string(stamp.substr(0, point))) + (number(fraction) / 1e9);
}

/// Returns a line whose time, if it is in seconds of play, is counted from `elapsed` seconds later.
std::string counted_from(std::string_view line, double elapsed) {
    const std::string time(script_word(line, 0));
    if (time.starts_with('@')) {
        return std::string(line);
    }
    return fmt::format("{:.6f}{}", std::max(std::strtod(time.c_str(), nullptr) - elapsed, 0.0),
                       line.substr(line.find(time) + time.size()));
}

} // namespace

Script::Script(const Simulation& simulation, std::string path) : simulation_(simulation), file_{std::move(path), {}} {
    file_.bytes = read_file(file_.name, 1024, "give a script of inputs");
    play();
}

Script::Script(const Simulation& simulation, File file) : simulation_(simulation), file_(std::move(file)) { play(); }

void Script::play() {
    struct Errors {
        const std::string& path;
        std::vector<std::string> lines;
    } errors{file_.name, {}};
    const auto add = [](void* context, const populace_message* message) {
        auto& own = *static_cast<Errors*>(context);
        own.lines.push_back(placed(own.path, *message));
    };
    const Status status = simulation_->play_inputs(file_.bytes.data(), file_.bytes.size(), add, &errors);
    if (!errors.lines.empty()) {
        throw Failure(fmt::format("{}", fmt::join(errors.lines, "\n")));
    }
    require(status);
    began_ = simulation_.environment().play_time;
    told_ = 0;
}

void Script::suspend() { left_ = status().left; }

void Script::resume() {
    const populace_environment now = simulation_.environment();
    const std::vector<std::string_view> lines = script_lines(file_.bytes);
    // Lines that have been played are left blank, so that messages still give the right line of the file.
    std::vector<std::string> rest(lines.size(), "\n");
    std::uint32_t left = left_;
    for (std::size_t i = lines.size(); i-- > 0;) {
        const std::string_view time = script_word(lines[i], 0);
        if (time.empty() || time.starts_with('#')) {
            continue;
        }
        // The library does not count answers about sight among the calls that are left.
        const bool is_call = script_word(lines[i], 1) != "sight";
        if (is_call ? left > 0 : recorded_time(lines[i]) > now.time) {
            rest[i] = counted_from(lines[i], now.play_time - began_);
            left -= is_call ? 1 : 0;
        }
    }
    file_.bytes = fmt::format("{}", fmt::join(rest, ""));
    play();
}

populace_replay Script::status() const { return require(simulation_->get_replay()); }

std::vector<std::string> Script::take_warnings() {
    std::vector<std::string> warnings;
    for (const View<populace_message> problems(status().problems); told_ < problems.size();) {
        const populace_message& problem = problems[told_++];
        if (problem.severity == POPULACE_ERROR) {
            throw Failure(placed(file_.name, problem));
        }
        warnings.push_back(placed(file_.name, problem));
    }
    return warnings;
}

std::string recorded_inputs(const Simulation& simulation) { return require(simulation->get_inputs()); }

std::string recorded_calls(const Simulation& simulation) {
    const std::string script = recorded_inputs(simulation);
    return script.substr(script.find('\n', script.find("\n@") + 1) + 1);
}

std::size_t length_until(std::string_view recording, double time) {
    const std::vector<std::string_view> lines = script_lines(recording);
    const auto later = std::ranges::upper_bound(lines, time, {}, recorded_time);
    return later == lines.end() ? recording.size() : static_cast<std::size_t>(later->data() - recording.data());
}

std::string without_checks(std::string_view recording) {
    std::string calls;
    for (const std::string_view line : script_lines(recording)) {
        if (script_word(line, 1) != "check") {
            calls += line;
        }
    }
    return calls;
}

std::string play_what_fits(const Simulation& simulation, std::string recording) {
    const auto add = [](void* context, const populace_message* message) {
        static_cast<std::set<std::size_t>*>(context)->insert(message->line);
    };
    // The library tells of only so many mistakes at a time.
    for (;;) {
        std::set<std::size_t> unfit;
        const Status status = simulation->play_inputs(recording.data(), recording.size(), add, &unfit);
        if (status) {
            return recording;
        }
        std::string rest;
        std::size_t number = 0;
        for (const std::string_view line : script_lines(recording)) {
            if (!unfit.contains(++number)) {
                rest += line;
            }
        }
        if (rest.size() == recording.size()) {
            require(status);
        }
        recording = std::move(rest);
    }
}

} // namespace populace::tools
