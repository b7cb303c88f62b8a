// Parses and prints the lines of an input script, which lists the game's API calls so that a run can be replayed. A
// line is a time, a call and its arguments, as in `2.5 teleport person=duck position=50,9`. The time is in seconds of
// play, or is a game time after `@`. `parse_input` splits a line into an `Input`. `Codec` then converts each argument
// between text and its C type: each `operator()` either writes or reads, and numbers are written so as to read back
// exactly. A line that passes an array has one part for each item, with `and` between the parts.

#include "api/input_text.hpp"

#include "api/handle.hpp"
#include "core/number_text.hpp"
#include "core/time_text.hpp"
#include "model/census.hpp"

namespace populace::api {
namespace {

constexpr std::string_view blanks = " \t\r";

/// Splits a line into words. Blanks between quotes stay in the word, as in name="Old Tom".
class Words {
public:
    explicit Words(std::string_view line) : line_(line) {}

    /// Reads the next word into `word` and `column`. Returns false at the end of the line or at a comment.
    bool next() {
        at_ = std::min(line_.find_first_not_of(blanks, at_), line_.size());
        column = static_cast<std::uint32_t>(at_ + 1);
        word.clear();
        if (at_ == line_.size() || line_[at_] == '#') {
            return false;
        }
        bool quoted = false;
        for (; at_ < line_.size() && (quoted || blanks.find(line_[at_]) == std::string_view::npos); ++at_) {
            if (line_[at_] == '"') {
                quoted = !quoted;
            } else if (quoted && line_[at_] == '\\' && at_ + 1 < line_.size()) {
                word += line_[++at_] == 'n' ? '\n' : line_[at_];
            } else {
                word += line_[at_];
            }
        }
        if (quoted) {
            throw InputError{column, "a quote is not closed; add a \""};
        }
        return true;
    }

    std::string word;
    std::uint32_t column = 0;

private:
    std::string_view line_;
    std::size_t at_ = 0;
};

/// Returns the shortest text that reads back as the same number.
template <class Number> std::string number_text(Number value) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

/// Parses a decimal number without floating point, keeping `places` digits after the point: "2.5" with 6 places gives
/// 2500000. Returns nothing if the text is not such a number.
std::optional<std::int64_t> fixed_point(std::string_view text, std::size_t places) {
    const std::size_t dot = std::min(text.find('.'), text.size());
    std::string fraction(text.substr(std::min(dot + 1, text.size())));
    if (text.empty() || dot > 10 || !std::ranges::all_of(text.substr(0, dot), is_digit) ||
        !std::ranges::all_of(fraction, is_digit)) {
        return std::nullopt;
    }
    fraction.resize(places, '0');
    return number_in<std::int64_t>(cat(text.substr(0, dot), fraction));
}

/// Reads the present word as the line's time: seconds of play, like 2.5 or 2.5s, or a game time, like @21600 or @18:30.
void read_time(const Words& words, const Calendar& calendar, GameTime start, Input& input) {
    input.play_time = !words.word.starts_with('@');
    const std::string_view text = std::string_view(words.word).substr(input.play_time ? 0 : 1);
    const bool unit = input.play_time && text.ends_with('s');
    if (const std::optional<std::int64_t> exact =
            fixed_point(text.substr(0, text.size() - (unit ? 1 : 0)), input.play_time ? 6 : 9)) {
        input.time = *exact;
    } else if (input.play_time) {
        throw InputError{
            words.column,
            cat(in_quotes(text),
                " is not a time; begin a line with seconds of play, like 2.5, or a game time, like @18:30")};
    } else {
        try {
            input.time = parse_moment(text, calendar, start).count * Clock::ns_per_second;
        } catch (const TextError& error) {
            throw InputError{words.column, error.message};
        }
    }
    if (static_cast<double>(input.time) >
        (input.play_time ? limits::play_ticks * Clock::us_per_play_tick : limits::clock_days * day * 1e9)) {
        throw InputError{words.column, "no world lasts that long; give an earlier time"};
    }
}

/// Parses "x,y" or "x,y,z". `argument` gives the column for an error.
populace_point point_in(std::string_view text, const Input::Argument& argument) {
    std::array<float, 3> values{};
    std::size_t count = 0;
    bool sound = true;
    for (std::size_t from = 0; from <= text.size() && sound; ++count) {
        const std::size_t to = std::min(text.find(',', from), text.size());
        const std::optional<float> value = number_in<float>(trim(text.substr(from, to - from)));
        sound = value && count < values.size();
        values.at(count % values.size()) = value.value_or(0);
        from = to + 1;
    }
    if (!sound || count < 2) {
        throw InputError{argument.column, cat(in_quotes(text), " is not a point; write it like 12.5,-3 or 12.5,-3,2")};
    }
    return {values[0], values[1], values[2]};
}

std::string point_text(populace_point point) {
    return cat(number_text(point.x), ",", number_text(point.y), point.z != 0 ? cat(",", number_text(point.z)) : "");
}

/// Reads a person or a place, given as a public id or as a key for `find` to look up. A recording uses the id where
/// there is no key that a reader would know. In a `rehearsal`, which only checks the line, an unknown key is allowed.
template <class Id> Id id_in(const Input::Argument& argument, bool rehearsal, const char* noun, const auto& find) {
    const std::optional<std::uint64_t> number = number_in<std::uint64_t>(argument.value);
    const Id id = number ? Id{*number} : find(argument.value);
    if (id.value == 0 && !rehearsal) {
        throw InputError{argument.column, cat("there is no ", noun, " ", in_quotes(argument.value),
                                              "; give a key, or a number from the log")};
    }
    return id;
}

} // namespace

std::optional<Input> parse_input(std::string_view line, const Calendar& calendar, GameTime start) {
    Words words(line);
    if (!words.next()) {
        return std::nullopt;
    }
    Input input;
    read_time(words, calendar, start, input);
    const bool more = words.next();
    input.tried = more && lower_case(words.word) == "try";
    if (!more || (input.tried && !words.next())) {
        throw InputError{words.column, "a call must follow the time, like: 2.5 raise_stimulus kind=shout position=4,0"};
    }
    input.call = lower_case(words.word);
    input.column = words.column;
    while (words.next()) {
        const std::size_t equals = words.word.find('=');
        if (lower_case(words.word) == "and") {
            input.parts.emplace_back();
        } else if (equals == std::string::npos || equals == 0) {
            throw InputError{words.column, cat(in_quotes(words.word),
                                               " is not an argument; write it like person=ann, with no spaces")};
        } else {
            Input::Argument argument{lower_case(words.word.substr(0, equals)), words.word.substr(equals + 1),
                                     words.column};
            if (std::ranges::count(input.parts.back(), argument.name, &Input::Argument::name) > 0 ||
                input.parts.back().size() > 32) {
                throw InputError{words.column,
                                 cat(in_quotes(argument.name), " is given twice, or is one too many; remove it")};
            }
            input.parts.back().push_back(std::move(argument));
        }
    }
    return input;
}

std::string stamp_of(std::int64_t game_ns) {
    std::string fraction = std::to_string(Clock::ns_per_second + (game_ns % Clock::ns_per_second)).substr(1);
    fraction.erase(fraction.find_last_not_of('0') + 1);
    return cat("@", game_ns / Clock::ns_per_second, fraction.empty() ? "" : ".", fraction);
}

const Input::Argument* Codec::find(const char* name) {
    asked_.emplace_back(name);
    const std::vector<Input::Argument>& part = input_->parts[part_];
    const auto found = std::ranges::find(part, name, &Input::Argument::name);
    used_ += found != part.end() ? 1U : 0U;
    return found != part.end() ? &*found : nullptr;
}

void Codec::put(const char* name, std::string_view value) {
    const bool plain = !value.empty() && value.find_first_of(" \t\r\n\"") == std::string_view::npos;
    text_ += cat(" ", name, plain ? "=" : "=\"");
    for (const char c : value) {
        text_ += !plain && (c == '"' || c == '\\' || c == '\n') ? "\\" : "";
        text_ += c == '\n' ? 'n' : c;
    }
    text_ += plain ? "" : "\"";
}

void Codec::next_part() {
    if (!reads()) {
        text_ += " and";
        return;
    }
    for (const Input::Argument& argument : input_->parts[part_]) {
        if (!position_of(argument.name, asked_)) {
            throw InputError{argument.column,
                             cat(input_->call, " takes no ", in_quotes(argument.name), suggest(argument.name, asked_))};
        }
    }
    ++part_;
    used_ = 0;
    asked_.clear();
}

void Codec::finish() {
    next_part();
    if (part_ < parts()) {
        throw InputError{input_->column,
                         cat(input_->call, R"( takes no list; put what follows "and" on a line of its own)")};
    }
}

template <class Number> void Codec::number(const char* name, Number& value) {
    if (!reads()) {
        if (value != 0) {
            put(name, number_text(value));
        }
    } else if (const Input::Argument* argument = find(name)) {
        const std::optional<Number> read = number_in<Number>(argument->value);
        if (!read) {
            throw InputError{argument->column,
                             cat(in_quotes(argument->value), " is not a number that ", in_quotes(name), " can take")};
        }
        value = *read;
    }
}

void Codec::operator()(const char* name, float& value) { number(name, value); }
void Codec::operator()(const char* name, double& value) { number(name, value); }
void Codec::operator()(const char* name, std::uint32_t& value) { number(name, value); }
void Codec::operator()(const char* name, std::uint64_t& value) { number(name, value); }

void Codec::operator()(const char* name, bool& value) {
    if (!reads()) {
        if (value) {
            put(name, "true");
        }
    } else if (const Input::Argument* argument = find(name)) {
        const std::string word = lower_case(argument->value);
        if (word != "true" && word != "false") {
            throw InputError{argument->column, cat(in_quotes(name), " is true or false; write one of those")};
        }
        value = word == "true";
    }
}

std::vector<std::string> Codec::words_for(std::string_view name) const {
    const Content& content = world_.content;
    if (name == "activity") {
        return names_of(std::span(content.activities).first(content.named_activities));
    }
    if (name == "item" || name == "payment" || name == "need") {
        return name == "need" ? names_of(content.needs) : names_of(content.items);
    }
    for (const auto& [key, words] : std::initializer_list<std::pair<std::string_view, std::vector<std::string>>>{
             {"kind", {"hold", "go", "do", "follow", "escort", "chase", "flee", "talk"}},
             {"outcome", {"done", "failed", "aborted"}},
             {"mover", {"as_owned", "library_moves", "library_advises", "game_moves"}},
             {"lock", {"as_written", "locked", "unlocked"}}}) {
        if (name == key) {
            return words;
        }
    }
    return {};
}

void Codec::operator()(const char* name, std::int32_t& value) {
    const std::string_view key = name;
    if (key == "slot" || key == "priority" || key == "change" || key == "count" || key == "paid") {
        // These are plain numbers. A slot defaults to -1, which means none, so a slot of 0 has to be written out.
        std::int32_t written = reads() && key == "slot" ? -1 : value;
        reads() || key != "slot" ? number(name, written) : put(name, number_text(written));
        value = written;
        return;
    }
    const std::vector<std::string> words = words_for(key);
    if (!reads()) {
        if (value >= 0 && value < std::ssize(words)) {
            put(name, words[static_cast<std::size_t>(value)]);
        }
    } else if (const Input::Argument* argument = find(name)) {
        const std::optional<std::size_t> position = find_name(argument->value, words);
        if (!position) {
            throw InputError{argument->column,
                             cat("no ", name, " ", in_quotes(argument->value), suggest(argument->value, words))};
        }
        value = static_cast<std::int32_t>(*position);
    } else {
        value = -1;
    }
}

void Codec::operator()(const char* name, const char*& value) {
    if (!reads()) {
        if (value != nullptr) {
            put(name, value);
        }
    } else if (const Input::Argument* argument = find(name)) {
        value = argument->value.c_str();
    }
}

void Codec::operator()(const char* name, populace_person& value) {
    if (!reads()) {
        const PersonId id = inner(world_, value);
        const std::string key =
            id && id.index < world_.content.population ? key_of(world_.content, world_.state, id) : "";
        if (value.value != 0) {
            put(name, key.empty() || is_digit(key.front()) ? number_text(value.value) : key);
        }
    } else if (const Input::Argument* argument = find(name)) {
        value = id_in<populace_person>(*argument, rehearsal_, "person", [this](const std::string& key) {
            return outer(world_, find_person(world_.content, world_.state, key));
        });
    }
}

void Codec::operator()(const char* name, populace_place& value) {
    if (!reads()) {
        const PlaceId id = inner(world_, value);
        const std::string key = id ? world_.map.places[id].name : "";
        if (value.value != 0) {
            put(name, key.empty() || is_digit(key.front()) ? number_text(value.value) : key);
        }
    } else if (const Input::Argument* argument = find(name)) {
        value = id_in<populace_place>(*argument, rehearsal_, "place", [this](const std::string& key) {
            return outer(world_, world_.map.find_place(key));
        });
    }
}

void Codec::operator()(const char* name, populace_point& value) {
    if (!reads()) {
        if (value.x != 0 || value.y != 0 || value.z != 0) {
            put(name, point_text(value));
        }
    } else if (const Input::Argument* argument = find(name)) {
        value = point_in(argument->value, *argument);
    }
}

void Codec::operator()(const char* name, const populace_point*& points, std::size_t& count) {
    if (!reads()) {
        std::string all;
        for (const populace_point point : std::span(points, count)) {
            all += cat(all.empty() ? "" : ";", point_text(point));
        }
        if (count > 0) {
            put(name, all);
        }
    } else if (const Input::Argument* argument = find(name)) {
        std::vector<populace_point>& all = points_.emplace_back();
        const std::string_view text = argument->value;
        for (std::size_t from = 0; from <= text.size();) {
            const std::size_t to = std::min(text.find(';', from), text.size());
            all.push_back(point_in(text.substr(from, to - from), *argument));
            from = to + 1;
        }
        points = all.data();
        count = all.size();
    }
}

void Codec::operator()(const char* name, const std::uint32_t*& numbers, std::size_t& count) {
    if (!reads()) {
        std::string all;
        for (const std::uint32_t number : std::span(numbers, count)) {
            all += cat(all.empty() ? "" : ",", number);
        }
        if (count > 0) {
            put(name, all);
        }
    } else if (const Input::Argument* argument = find(name)) {
        std::vector<std::uint32_t>& all = numbers_.emplace_back();
        const std::string_view text = argument->value;
        for (std::size_t from = 0; from <= text.size();) {
            const std::size_t to = std::min(text.find(',', from), text.size());
            const std::optional<std::uint32_t> number = number_in<std::uint32_t>(text.substr(from, to - from));
            if (!number) {
                throw InputError{argument->column,
                                 cat(in_quotes(name), " takes whole numbers with commas between, like 0,1,2")};
            }
            all.push_back(*number);
            from = to + 1;
        }
        numbers = all.data();
        count = all.size();
    }
}

void Codec::operator()(const char* name, const populace_polygon*& polygons, std::size_t& count) {
    std::vector<std::uint32_t> flat;
    for (const populace_polygon& each : std::span(polygons, count)) {
        flat.insert(flat.end(), {each.corners, each.heights, static_cast<std::uint32_t>(each.area),
                                 static_cast<std::uint32_t>(each.terrain)});
    }
    const std::uint32_t* numbers = flat.data();
    std::size_t size = flat.size();
    (*this)(name, numbers, size);
    if (!reads()) {
        return;
    }
    if (size % 4 != 0) {
        throw InputError{
            input_->column,
            cat(in_quotes(name), " takes four numbers for each polygon: corners, heights, area and terrain")};
    }
    std::vector<populace_polygon>& all = polygons_.emplace_back();
    for (std::span rest(numbers, size); !rest.empty(); rest = rest.subspan(4)) {
        all.push_back({rest[0], rest[1], static_cast<std::int32_t>(rest[2]), static_cast<std::int32_t>(rest[3])});
    }
    polygons = all.data();
    count = all.size();
}

} // namespace populace::api
