// Turns the plainest forms of a schedule's hours into blocks, and blocks back into hours.
#include "editor/week.hpp"

#include "common/failure.hpp"
#include "editor/edits.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace populace::editor {
namespace {

/// Returns the minutes of a time such as "9:30".
std::optional<int> minutes_of(const std::string& time) {
    const std::vector<std::string> parts = split(time, ':');
    if (parts.size() != 2 || time.size() > 5 || time.find_first_not_of("0123456789:") != std::string::npos) {
        return std::nullopt;
    }
    return (std::stoi(parts[0]) * 60) + std::stoi(parts[1]);
}

/// Returns the block, on no days, of a word such as "09:00-17:00".
std::optional<Block> range_of(const std::string& word) {
    const std::vector<std::string> ends = split(word, '-');
    const std::optional<int> from = ends.size() == 2 ? minutes_of(ends[0]) : std::nullopt;
    const std::optional<int> to = ends.size() == 2 ? minutes_of(ends[1]) : std::nullopt;
    if (!from || !to || *from >= minutes_a_day) {
        return std::nullopt;
    }
    return Block{{}, *from, *to > *from ? *to : *to + minutes_a_day};
}

std::string text_in(const Value& table, std::string_view key) {
    const Value* member = table.find(key);
    return member != nullptr ? member->text : "";
}

} // namespace

std::string time_text(int minutes) {
    const int within = minutes > minutes_a_day ? minutes - minutes_a_day : minutes;
    return fmt::format("{:02}:{:02}", within / 60, within % 60);
}

Week::Week(const WorldFiles& files, Path schedule)
    : path_(std::move(schedule)), weekdays_(split(in_lower_case(files.text({"calendar", "weekdays"})), ',')) {
    if (weekdays_.empty()) {
        weekdays_ = {"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"};
    }
    const Value table = files.get(path_).value_or(Value{});
    for (const Value& entry : table.items) {
        if (entry.type != Value::Type::boolean && !entry.each().empty()) {
            const Value& first = entry.each().front();
            entries_.push_back({entry.key, first.is_table() ? text_in(first, "do") : first.text, text_in(first, "at"),
                                entry.each().size(), blocks_of(entry.key)});
        }
    }
}

bool Week::mark_days(const std::string& word, std::vector<bool>& days) const {
    if (word == "weekdays" || word == "weekends") {
        for (std::size_t day = 0; day < days.size(); ++day) {
            days[day] = days[day] || (day + 2 >= days.size()) == (word == "weekends");
        }
        return true;
    }
    std::vector<std::size_t> ends;
    for (const std::string& name : split(word, '-')) {
        auto found = std::ranges::find(weekdays_, name);
        if (found == weekdays_.end()) {
            found = std::ranges::find_if(weekdays_, [&name](const std::string& day) { return day.starts_with(name); });
        }
        if (found == weekdays_.end()) {
            return false;
        }
        ends.push_back(static_cast<std::size_t>(found - weekdays_.begin()));
    }
    if (ends.empty() || ends.size() > 2) {
        return false;
    }
    for (std::size_t day = ends.front(); day != ends.back(); day = (day + 1) % days.size()) {
        days[day] = true;
    }
    days[ends.back()] = true;
    return true;
}

std::vector<Block> Week::blocks_of(const std::string& hours) const {
    std::vector<Block> blocks;
    for (std::string part : split(in_lower_case(hours), ';')) {
        std::ranges::replace(part, ',', ' ');
        const std::size_t before = blocks.size();
        std::vector<bool> days(weekdays_.size());
        for (const std::string& word : split(part, ' ')) {
            if (std::optional<Block> block = range_of(word)) {
                block->days = std::ranges::count(days, true) > 0 ? days : std::vector(days.size(), true);
                blocks.push_back(std::move(*block));
            } else if (blocks.size() > before || !mark_days(word, days)) {
                return {};
            }
        }
        if (blocks.size() == before) {
            return {};
        }
    }
    return blocks;
}

std::string Week::short_name(std::size_t day) const {
    const std::string start = weekdays_[day].substr(0, 3);
    const auto alike = std::ranges::count_if(weekdays_, [&start](const auto& each) { return each.starts_with(start); });
    const bool is_ascii = std::ranges::all_of(start, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
    return alike == 1 && is_ascii ? start : weekdays_[day];
}

std::string Week::days_text(const std::vector<bool>& days) const {
    std::vector<std::string> runs;
    for (std::size_t first = 0; first < days.size(); ++first) {
        if (!days[first] || (first > 0 && days[first - 1])) {
            continue;
        }
        std::size_t last = first;
        while (last + 1 < days.size() && days[last + 1]) {
            ++last;
        }
        runs.push_back(last == first ? short_name(first) : short_name(first) + '-' + short_name(last));
    }
    return std::ranges::count(days, false) == 0 ? "" : fmt::format("{} ", fmt::join(runs, ", "));
}

std::string Week::hours_of(const std::vector<Block>& blocks) const {
    std::string hours;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        if (i > 0 && blocks[i].days == blocks[i - 1].days) {
            hours += ", ";
        } else {
            hours += (i > 0 ? "; " : "") + days_text(blocks[i].days);
        }
        hours += fmt::format("{}-{}", time_text(blocks[i].from), time_text(blocks[i].to));
    }
    return hours;
}

void Week::add(WorldFiles& files, const Block& block, const std::string& activity, const std::string& place) const {
    require_entry(files, path_);
    const std::string hours = hours_of({block});
    if (files.get(path_ / hours)) {
        throw tools::Failure(fmt::format(R"(The schedule has "{}" already; change that block instead.)", hours));
    }
    set_activity(files, hours, activity, place);
}

void Week::set_blocks(WorldFiles& files, const std::string& hours, const std::vector<Block>& blocks) const {
    if (blocks.empty()) {
        files.erase(path_ / hours);
    } else if (blocks != blocks_of(hours)) {
        files.rename(path_ / hours, hours_of(blocks));
    }
}

void Week::set_activity(WorldFiles& files, const std::string& hours, const std::string& activity,
                        const std::string& place) const {
    require_entry(files, path_);
    Path path = path_ / hours;
    if (files.get(path).value_or(Value{}).is_list()) {
        path.emplace_back("0");
    }
    const std::optional<Value> old = files.get(path);
    if (place.empty() && (!old || !old->is_table())) {
        files.set(path, Value::of(activity));
        return;
    }
    Value entry = old && old->is_table() ? *old : Value::table();
    entry.put("do", Value::of(activity));
    entry.put("at", Value::of(place));
    std::erase_if(entry.items, [](const Value& member) { return member.key == "at" && member.text.empty(); });
    files.set(path, entry);
}

} // namespace populace::editor
