// Copies the history to bytes and back, so that a tool that rewinds can keep it beside each save.
#include "history.hpp"
#include "reading.hpp"

#include <cstring>
#include <string_view>

namespace populace::inspector {
namespace {

struct SnapshotWriter {
    std::string bytes;

    template <class Number> void put(Number number) {
        bytes.append(static_cast<const char*>(static_cast<const void*>(&number)), sizeof(number));
    }
    void put_count(std::size_t count) { put(static_cast<std::uint32_t>(count)); }
    void put_text(const std::string& text) {
        put_count(text.size());
        bytes += text;
    }
};

struct SnapshotReader {
    std::string_view bytes;

    std::string_view take(std::size_t size) {
        const std::string_view taken = bytes.substr(0, size);
        bytes.remove_prefix(taken.size());
        return taken;
    }
    template <class Number> Number get() {
        Number number{};
        const std::string_view taken = take(sizeof(number));
        std::memcpy(&number, taken.data(), taken.size());
        return number;
    }
    std::uint32_t get_count() { return get<std::uint32_t>(); }
    std::string get_text() { return std::string(take(get_count())); }
};

} // namespace

std::string History::snapshot() const {
    SnapshotWriter out;
    out.put_count(days_.size());
    for (const auto& [person, day] : days_) {
        out.put(person);
        out.put_count(day.size());
        for (const Stretch& stretch : day) {
            out.put(stretch.from);
            out.put_text(stretch.activity);
            out.put(stretch.place.value);
            out.put(stretch.walking);
            out.put(stretch.chosen.value_or(-1));
        }
    }
    out.put_count(last_lines_.size());
    for (const auto& [person, line] : last_lines_) {
        out.put(person);
        out.put_text(line);
    }
    out.put_count(lines_.size());
    for (const Line& line : lines_) {
        out.put(line.about.person.value);
        out.put(line.about.place.value);
        out.put_text(line.text);
    }
    return std::move(out.bytes);
}

void History::restore(const std::string& snapshot) {
    SnapshotReader in{snapshot};
    days_.clear();
    for (std::uint32_t people = in.get_count(); people > 0; --people) {
        const auto person = in.get<std::uint64_t>();
        std::deque<Stretch>& day = days_[person];
        day.resize(in.get_count());
        for (Stretch& stretch : day) {
            stretch.from = in.get<double>();
            stretch.activity = in.get_text();
            stretch.place.value = in.get<std::uint64_t>();
            stretch.walking = in.get<bool>();
            if (const auto chosen = in.get<double>(); chosen >= 0) {
                stretch.chosen = chosen;
            }
        }
    }
    last_lines_.clear();
    for (std::uint32_t people = in.get_count(); people > 0; --people) {
        const auto person = in.get<std::uint64_t>();
        last_lines_[person] = in.get_text();
    }
    lines_.resize(in.get_count());
    for (Line& line : lines_) {
        line.about.person.value = in.get<std::uint64_t>();
        line.about.place.value = in.get<std::uint64_t>();
        line.text = in.get_text();
    }
    time_ = time_of(world_);
    restart();
    // A load keeps watching only those who were in both worlds, and the snapshot may have people who have since gone.
    for (const auto& each : days_) {
        listen_to({each.first});
    }
}

} // namespace populace::inspector
