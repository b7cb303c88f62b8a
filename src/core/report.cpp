// Collects the errors, warnings and repairs that come up while a world or a save is loaded. A message that repeats is
// kept once, and errors and warnings are each cut off after `limits::messages`.

#include "core/report.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"

#include <tuple>

namespace populace::inline core {

std::uint32_t Report::add_file(std::string name) {
    files_.push_back(std::move(name));
    return static_cast<std::uint32_t>(files_.size() - 1);
}

const char* Report::file_name(Where where) const {
    return where.file < files_.size() ? files_[where.file].c_str() : "";
}

std::string Report::describe(Where where) const {
    return where.line == 0 ? file_name(where) : cat(file_name(where), ":", where.line, ":", where.column);
}

void Report::error(Where where, std::string text) { add({Severity::error, where, std::move(text)}, errors_); }

void Report::warn(Where where, std::string text) { add({Severity::warning, where, std::move(text)}, warnings_); }

void Report::repair(std::string text) {
    if (repairs_.insert(text).second) {
        messages_.push_back({Severity::repair, {}, std::move(text)});
    }
}

bool Report::full() const { return errors_ > limits::messages; }

/// Adds an error or a warning unless it is a repeat. `count` is the number of messages of that severity. The first
/// message past the limit is replaced by a notice that there are more, and later ones are dropped.
void Report::add(Message message, std::size_t& count) {
    const auto same = [&](const Message& other) {
        return other.where.file == message.where.file && other.where.line == message.where.line &&
               other.where.column == message.where.column && other.text == message.text;
    };
    if (count > limits::messages || std::any_of(messages_.begin(), messages_.end(), same)) {
        return;
    }
    if (++count > limits::messages) {
        message.where = {};
        message.text = cat("there are more than ", limits::messages, " of these; mend the ones above first");
    }
    messages_.push_back(std::move(message));
}

std::vector<Message> Report::messages() const {
    std::vector<Message> sorted = messages_;
    std::stable_sort(sorted.begin(), sorted.end(), [](const Message& a, const Message& b) {
        return std::tie(a.where.file, a.where.line, a.where.column) <
               std::tie(b.where.file, b.where.line, b.where.column);
    });
    return sorted;
}

} // namespace populace::inline core
