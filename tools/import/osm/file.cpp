// Tells the formats of maps apart, and calls the reader for each or says why there is none.
#include "import/osm/file.hpp"

#include "common/encoding.hpp"
#include "import/osm/readers.hpp"
#include "import/osm/size.hpp"
#include "import/osm/unpack.hpp"
#include "import/shared/sheet_text.hpp"
#include "import/shared/words.hpp"

#include <fmt/core.h>

namespace populace::tools {
namespace {

using namespace std::string_view_literals;

bool holds(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

bool is_pbf(std::string_view bytes) { return holds(bytes.substr(0, 32), "OSMHeader"); }

std::string start_of(std::string_view bytes) { return std::string(trimmed(decode_text(bytes.substr(0, 8192)).text)); }

bool is_web_page(const std::string& start) {
    const std::string text = small_letters(start.substr(0, 512));
    return text.starts_with('<') && (holds(text, "<html") || holds(text, "<!doctype html"));
}

/// Returns the first error on a page from Overpass, or empty text.
std::string_view error_on(std::string_view page) {
    constexpr std::string_view label = "Error</strong>:";
    const std::size_t at = page.find(label);
    page = at == std::string_view::npos ? "" : page.substr(at + label.size());
    return trimmed(page.substr(0, std::min<std::size_t>(page.find_first_of("<\n"), 300)));
}

/// Returns what a file is and what to do with it, if it is mistaken for a readable map often. Otherwise returns
/// nothing.
std::optional<std::string> advice_for(const File& file, const std::string& start) {
    const std::string name = small_letters(file.name);
    const std::string_view bytes = file.bytes;
    if (bytes.starts_with("\xff\xe0\x04o5") || name.ends_with(".opl")) {
        return fmt::format(
            "this is a map in {}, which cannot be imported; convert it with `osmium cat FILE -o map.osm.pbf`",
            name.ends_with(".opl") ? "OPL" : "o5m");
    }
    // Workbooks are zip archives too, and the reader of tables has the advice for those.
    if (bytes.starts_with("PK\x03\x04") &&
        (name.ends_with(".zip") || holds(name, ".osm") || holds(bytes.substr(0, 256), ".osm"))) {
        return "this is a zip archive; unpack it and import the file in it. For a shapefile, download the .osm.pbf "
               "instead";
    }
    if (bytes.starts_with("\xfd\x37zXZ") || bytes.starts_with("\x28\xb5\x2f\xfd") || bytes.starts_with("7z\xbc\xaf")) {
        return "this is packed by xz, zstd or 7-Zip; unpack it first";
    }
    if (bytes.starts_with("\0\0\x27\x0a"sv)) {
        return "this is a shapefile; download the map as .osm.pbf instead";
    }
    if (is_web_page(start) && holds(start, "OSM3S")) {
        return fmt::format("this is an error page from Overpass, not a map: \"{}\"; mend the query or try again later",
                           error_on(start));
    }
    if (start.starts_with("You requested too many nodes") || start.starts_with("The maximum bbox size")) {
        return "this is OpenStreetMap's refusal of too large an area, not a map; export less, or use Overpass";
    }
    return std::nullopt;
}

} // namespace

bool looks_like_osm(const File& file) {
    const std::string start = start_of(file.bytes);
    return is_pbf(file.bytes) || is_packed(file.bytes) || (start.starts_with('<') && holds(start, "<osm")) ||
           starts_like_osm_json(start) || advice_for(file, start);
}

OsmData read_osm(File file) {
    if (is_packed(file.bytes)) {
        std::string whole;
        whole.reserve(check_text_size(file));
        unpack(file, [&whole](std::string_view piece) { whole += piece; });
        file.bytes = std::move(whole);
    } else if (!is_pbf(file.bytes)) {
        check_text_size(file);
    }
    OsmCollector collector(file.name);
    const std::string start = start_of(file.bytes);
    const std::size_t first = file.bytes.find_first_not_of(" \t\r\n\0\x1e\xEF\xBB\xBF\xFF\xFE"sv);
    const char opening = first == std::string::npos ? '\0' : file.bytes[first];
    if (is_pbf(file.bytes)) {
        read_osm_pbf(file, collector);
    } else if (const std::optional<std::string> advice = advice_for(file, start)) {
        refuse(file.name, {}, *advice);
    } else if (is_web_page(start)) {
        refuse(file.name, {}, "this is a web page, not a map; download the map again");
    } else if (opening == '<') {
        read_osm_xml(file, collector);
    } else if (opening == '{') {
        read_osm_json(std::move(file), collector);
    } else {
        refuse(file.name, {},
               fmt::format("this is {}; give an OpenStreetMap file, as XML, PBF, JSON or GeoJSON",
                           file.bytes.empty() ? "empty" : "not a map that can be imported"));
    }
    return std::move(collector).finish();
}

} // namespace populace::tools
