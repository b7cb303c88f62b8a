// Parses a map in JSON one item at a time, so that the whole document is never held as a tree.
#include "common/encoding.hpp"
#include "import/osm/json_objects.hpp"
#include "import/osm/readers.hpp"
#include "import/shared/sheet_text.hpp"
#include "import/shared/words.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

namespace populace::tools {
namespace {

using nlohmann::json;

/// What may stand between the features of a GeoJSON sequence.
constexpr std::string_view between_records = " \t\r\n\x1e";

/// Builds a tree from SAX events, but hands over and forgets each item of "elements" or "features" as it ends.
class OsmJsonReader {
public:
    OsmJsonReader(File file, OsmCollector& collector)
        : path_(std::move(file.name)), stream_(std::move(file.bytes)), collector_(&collector), features_(collector) {}

    void read() {
        try {
            while (stream_.peek() != EOF) {
                if (between_records.find(static_cast<char>(stream_.peek())) != std::string_view::npos) {
                    stream_.get();
                } else {
                    read_record();
                }
            }
        } catch (const BadOsmObject& fault) {
            fail(item_start_, fault.what());
        } catch (const json::exception& error) {
            const std::string_view cause = error.what();
            fail(item_start_,
                 fmt::format("this item is malformed ({}); export the map again", cause.substr(cause.find("] ") + 2)));
        }
    }

    [[noreturn]] void fail(std::size_t offset, std::string_view message) const {
        Position where;
        for (const char c : stream_.view().substr(0, offset)) {
            if (const auto byte = static_cast<unsigned char>(c); (byte & 0xC0U) != 0x80U) {
                where.pass(byte);
            }
        }
        refuse(path_, where, message);
    }

    bool null() { return put(nullptr); }
    bool boolean(bool value) { return put(value); }
    bool number_integer(std::int64_t value) { return put(value); }
    bool number_unsigned(std::uint64_t value) { return put(value); }
    bool number_float(double value, const std::string& /*text*/) { return put(value); }
    bool string(std::string& text) { return put(std::move(text)); }
    static bool binary(json::binary_t& /*bytes*/) { return true; }
    bool key(std::string& text) {
        open_.back().key = std::move(text);
        return true;
    }
    bool start_object(std::size_t /*size*/) { return open(json::object()); }
    bool start_array(std::size_t /*size*/) { return open(json::array()); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }
    bool parse_error(std::size_t count, const std::string& token, const json::exception& /*error*/) const {
        constexpr std::size_t last_shown = 20;
        const std::size_t offset = record_start_ + count - 1;
        const std::string_view last = std::string_view(token).substr(token.size() - std::min(token.size(), last_shown));
        fail(offset, offset >= stream_.view().size()
                         ? "the map is cut off; download or export it again"
                         : fmt::format("the JSON is damaged at {}; mend it, or export the map again as UTF-8",
                                       shown(to_utf8(from_utf8(last)))));
    }

private:
    struct Container {
        json value;
        std::string key{}; ///< In an object, the key of the member being read.
    };

    std::size_t offset() {
        return static_cast<std::size_t>(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
    }

    bool in_list() const {
        return open_.size() == 2 && open_.back().value.is_array() &&
               (open_.front().key == "elements" || open_.front().key == "features");
    }

    void read_record() {
        item_start_ = record_start_ = offset();
        values_ = 0;
        json::sax_parse(stream_, this, json::input_format_t::json, false);
        item_start_ = record_start_;
        if (const json& remark = member_of(record_, "remark"); remark.is_string()) {
            collector_->add_remark(remark.get<std::string>());
        }
        if (record_.contains("geometry")) {
            features_.add(record_);
        } else if (!member_of(record_, "elements").is_array() && !member_of(record_, "features").is_array()) {
            throw BadOsmObject(R"(this JSON has no list of "elements" or "features"; export the map again)");
        }
    }

    bool put(json value) {
        constexpr std::size_t most_values = 5'000'000;
        if (++values_ > most_values) {
            throw BadOsmObject(fmt::format("this item has more than {} values; cut out a town first", most_values));
        }
        if (open_.empty()) {
            record_ = std::move(value);
        } else if (in_list()) {
            hand_over(value);
        } else if (Container& parent = open_.back(); parent.value.is_array()) {
            parent.value.push_back(std::move(value));
        } else {
            parent.value[parent.key] = std::move(value);
        }
        return true;
    }

    void hand_over(const json& item) {
        values_ = 0;
        if (open_.front().key == "elements") {
            add_element(item, *collector_);
        } else {
            features_.add(item);
        }
    }

    bool open(json empty) {
        constexpr std::size_t deepest = 32;
        if (in_list()) {
            item_start_ = offset() - 1;
        }
        if (open_.size() >= deepest) {
            fail(offset() - 1, "this is nested too deep for a map; export it again");
        }
        open_.push_back({std::move(empty)});
        return true;
    }

    bool close() {
        json done = std::move(open_.back().value);
        open_.pop_back();
        return put(std::move(done));
    }

    std::string path_;
    std::istringstream stream_;
    OsmCollector* collector_;
    GeoJsonFeatures features_;
    std::vector<Container> open_;
    json record_;
    std::size_t record_start_ = 0;
    std::size_t item_start_ = 0;
    std::size_t values_ = 0; ///< In the item being read.
};

} // namespace

void read_osm_json(File file, OsmCollector& collector) {
    DecodedText decoded = decode_text(std::exchange(file.bytes, {}));
    const std::size_t size = decoded.text.size();
    OsmJsonReader reader({std::move(file.name), std::move(decoded.text)}, collector);
    if (!decoded.complete) {
        reader.fail(size, fmt::format("this is cut off, or is not text in {}; save it as UTF-8", decoded.encoding));
    }
    reader.read();
}

bool starts_like_osm_json(std::string_view text) {
    bool found = false;
    const auto look = [&found](int depth, json::parse_event_t event, const json& value) {
        found = found || (depth == 1 && event == json::parse_event_t::key &&
                          (value == "elements" || value == "osm3s" || value == "features" || value == "geometry"));
        return true;
    };
    text.remove_prefix(std::min(text.find_first_not_of(between_records), text.size()));
    [[maybe_unused]] const json start = json::parse(text, look, false);
    return found;
}

} // namespace populace::tools
