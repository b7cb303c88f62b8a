// Reads OpenStreetMap XML with Expat, as libosmium refuses what Overpass adds and ignores what JOSM deletes.
#include "import/osm/readers.hpp"
#include "import/shared/sheet_text.hpp"
#include "import/shared/words.hpp"

#include <charconv>
#include <expat.h>
#include <fmt/core.h>

namespace populace::tools {
namespace {

class XmlElement {
public:
    XmlElement(const char* name, const char** attributes) : name_(name), attributes_(attributes) {}

    std::string_view name() const { return name_; }

    std::optional<std::string_view> text(std::string_view key) const {
        for (const char** pair = attributes_; *pair != nullptr; pair += 2) {
            if (key == pair[0]) {
                return pair[1];
            }
        }
        return std::nullopt;
    }

    std::optional<std::int64_t> whole(std::string_view key) const {
        const std::optional<std::string_view> found = text(key);
        if (!found) {
            return std::nullopt;
        }
        const std::string_view digits = trimmed(*found);
        const char* const end = std::to_address(digits.end());
        std::int64_t value = 0;
        const auto read = std::from_chars(std::to_address(digits.begin()), end, value);
        if (read.ec != std::errc{} || read.ptr != end) {
            throw BadOsmObject(
                fmt::format("the {} of this <{}> is {}; give a whole number", key, name_, shown(*found)));
        }
        return value;
    }

    std::optional<OsmData::Location> location(std::string_view lon = "lon", std::string_view lat = "lat") const {
        if (!text(lon) && !text(lat)) {
            return std::nullopt;
        }
        return osm_location(degrees(lon), degrees(lat));
    }

private:
    double degrees(std::string_view key) const {
        const std::string_view found = text(key).value_or("");
        if (const std::optional<double> value = number_in(found)) {
            return *value;
        }
        throw BadOsmObject(fmt::format("the {} of this <{}> is {}; give degrees like 52.5", key, name_, shown(found)));
    }

    std::string_view name_;
    const char** attributes_;
};

const char* mend_for(XML_Error error) {
    switch (error) {
    case XML_ERROR_NO_ELEMENTS:
    case XML_ERROR_UNCLOSED_TOKEN:
    case XML_ERROR_PARTIAL_CHAR: return "the map is cut off; download or export it again";
    case XML_ERROR_INVALID_TOKEN:
    case XML_ERROR_UNKNOWN_ENCODING:
    case XML_ERROR_INCORRECT_ENCODING:
        return "the file is damaged or not in the encoding that it declares; save it as UTF-8";
    default: return "mend the XML there, or export the map again";
    }
}

class OsmXmlReader {
public:
    OsmXmlReader(const File& file, OsmCollector& collector) : file_(&file), collector_(&collector) {}

    void read() {
        if (!parser_) {
            throw std::bad_alloc();
        }
        XML_SetUserData(parser_.get(), this);
        XML_SetElementHandler(
            parser_.get(),
            [](void* self, const char* name, const char** attributes) {
                guarded(self, [&](OsmXmlReader& reader) { reader.open({name, attributes}); });
            },
            [](void* self, const char* /*name*/) { guarded(self, [](OsmXmlReader& reader) { reader.close(); }); });
        XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* text, int size) {
            guarded(self, [&](OsmXmlReader& reader) {
                if (reader.remark_) {
                    reader.remark_->append(text, static_cast<std::size_t>(size));
                }
            });
        });
        XML_SetEntityDeclHandler(parser_.get(), [](void* self, auto... /*declaration*/) {
            guarded(self, [](OsmXmlReader& /*reader*/) {
                throw BadOsmObject("a map may not declare XML entities; export it again");
            });
        });
        // Expat copies what it is given, so it gets the file in pieces.
        constexpr std::size_t piece = std::size_t{1} << 24U;
        std::string_view rest = file_->bytes;
        for (bool last = false; !last; rest.remove_prefix(std::min(piece, rest.size()))) {
            last = rest.size() <= piece;
            parse(rest.substr(0, piece), last);
        }
    }

private:
    /// Keeps an exception from unwinding through Expat, which is written in C.
    template <typename Work> static void guarded(void* self, const Work& work) {
        OsmXmlReader& reader = *static_cast<OsmXmlReader*>(self);
        if (reader.thrown_) {
            return;
        }
        try {
            work(reader);
        } catch (...) {
            reader.thrown_ = std::current_exception();
            reader.thrown_at_ = reader.here();
            XML_StopParser(reader.parser_.get(), XML_FALSE);
        }
    }

    Position here() const {
        return {XML_GetCurrentLineNumber(parser_.get()), XML_GetCurrentColumnNumber(parser_.get()) + 1};
    }

    void parse(std::string_view text, bool last) {
        const XML_Status status = XML_Parse(parser_.get(), text.data(), static_cast<int>(text.size()), last ? 1 : 0);
        if (thrown_) {
            try {
                std::rethrow_exception(thrown_);
            } catch (const BadOsmObject& fault) {
                refuse(file_->name, thrown_at_, fault.what());
            }
        }
        if (status != XML_STATUS_OK) {
            const XML_Error error = XML_GetErrorCode(parser_.get());
            refuse(file_->name, here(), fmt::format("{}; {}", XML_ErrorString(error), mend_for(error)));
        }
    }

    void open(const XmlElement& element) {
        constexpr int deepest = 32;
        ++depth_;
        if (depth_ > deepest) {
            throw BadOsmObject("this is nested too deep for a map; export it again");
        }
        if (element.name() == "osmChange" || element.name() == "osmAugmentedDiff" ||
            (depth_ == 2 && element.name() == "action")) {
            throw BadOsmObject("this is a list of changes, not a map; download the map itself");
        }
        if (depth_ == 1 && element.name() != "osm") {
            throw BadOsmObject(fmt::format("this XML starts with <{}>, and an OpenStreetMap file with <osm>; export "
                                           "the map as .osm or .osm.pbf",
                                           element.name()));
        }
        if (depth_ == 2) {
            open_object(element);
        } else if (depth_ == 3 && object_) {
            open_part(element);
        } else if (depth_ == 4 && in_way_member_ && element.name() == "nd") {
            object_->members.back().points.push_back({element.whole("ref"), element.location()});
        }
    }

    void open_object(const XmlElement& element) {
        if (const std::optional<OsmObject::Type> type = osm_type_of(element.name())) {
            object_ = OsmObject{.type = *type,
                                .id = element.whole("id"),
                                .version = element.whole("version").value_or(0),
                                .deleted = element.text("action") == "delete" || element.text("visible") == "false",
                                .location = element.location()};
        } else if (element.name() == "remark") {
            remark_ = "";
        } else if (element.name() == "error") {
            remark_ = "error: ";
        }
    }

    void open_part(const XmlElement& element) {
        if (element.name() == "tag") {
            object_->tags.all[std::string(element.text("k").value_or(""))] = element.text("v").value_or("");
        } else if (element.name() == "nd") {
            object_->points.push_back({element.whole("ref"), element.location()});
        } else if (element.name() == "member" && element.text("type") == "way") {
            object_->members.push_back({element.whole("ref"), element.text("role") == "inner"});
            in_way_member_ = true;
        } else if (element.name() == "center" && !object_->box) {
            if (const std::optional<OsmData::Location> centre = element.location()) {
                object_->box = {*centre, *centre};
            }
        } else if (element.name() == "bounds") {
            if (const std::optional<OsmData::Location> low = element.location("minlon", "minlat")) {
                object_->box = {*low, element.location("maxlon", "maxlat").value_or(*low)};
            }
        } else if (osm_type_of(element.name())) {
            throw BadOsmObject(fmt::format("this <{}> is inside another object; close that one first", element.name()));
        }
    }

    void close() {
        --depth_;
        if (depth_ == 2) {
            in_way_member_ = false;
        } else if (depth_ == 1 && object_) {
            collector_->add(std::move(*object_));
            object_.reset();
        } else if (depth_ == 1 && remark_) {
            collector_->add_remark(*remark_);
            remark_.reset();
        }
    }

    const File* file_;
    OsmCollector* collector_;
    std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_{XML_ParserCreate(nullptr), &XML_ParserFree};
    int depth_ = 0;
    std::optional<OsmObject> object_;
    bool in_way_member_ = false;
    std::optional<std::string> remark_;
    std::exception_ptr thrown_;
    Position thrown_at_;
};

} // namespace

void read_osm_xml(const File& file, OsmCollector& collector) { OsmXmlReader(file, collector).read(); }

} // namespace populace::tools
