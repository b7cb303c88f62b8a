// Escapes text, formats numbers, and writes the report's legends, figures and tables.
#include "report/markup.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

namespace populace::tools::report {
namespace {

bool begins_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }

} // namespace

std::string escaped(std::string_view text) {
    std::string html;
    for (const char c : text) {
        switch (c) {
        case '&': html += "&amp;"; break;
        case '<': html += "&lt;"; break;
        case '>': html += "&gt;"; break;
        case '"': html += "&quot;"; break;
        default: html += c;
        }
    }
    return html;
}

std::size_t characters_in(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::count_if(text, begins_character));
}

std::string shortened(std::string_view text, std::size_t most) {
    if (characters_in(text) <= most) {
        return std::string(text);
    }
    std::size_t size = 0;
    for (std::size_t begun = 0; !begins_character(text[size]) || ++begun < most;) {
        ++size;
    }
    return fmt::format("{}…", text.substr(0, size));
}

std::string whole_text(double number) {
    std::string digits = std::to_string(std::llround(std::abs(number)));
    for (std::size_t at = digits.size(); at > 3; at -= 3) {
        digits.insert(at - 3, 1, ',');
    }
    return number <= -0.5 ? fmt::format("-{}", digits) : digits;
}

std::string percent_text(double share) {
    if (share > 0 && share < 0.001) {
        return "<0.1%";
    }
    return fmt::format("{:.{}f}%", share * 100, share > 0 && share < 0.0995 ? 1 : 0);
}

std::string colour_at(std::size_t index) { return fmt::format("c{}", index % palette_size); }

std::string legend(const std::vector<Key>& keys) {
    std::string html = R"(<p class="legend">)";
    for (const Key& key : keys) {
        html += fmt::format(R"(<span><i class="{}"></i>{}</span> )", key.colour, escaped(key.name));
    }
    return html + "</p>\n";
}

std::string note(std::string_view text) { return fmt::format("<p class=\"note\">{}</p>\n", escaped(text)); }

std::string figure(std::string_view title, std::string_view aside, std::string_view html) {
    return fmt::format("<figure><figcaption>{} <small>{}</small></figcaption>{}</figure>\n", escaped(title),
                       escaped(aside), html);
}

std::string figures(int columns, std::string_view html) {
    return html.empty() ? "" : fmt::format("<div class=\"by{}\">{}</div>\n", columns, html);
}

std::string table(const std::vector<std::string>& headings, const std::vector<std::vector<std::string>>& rows) {
    std::string html = R"(<div class="wide"><table><tr>)";
    for (const std::string& heading : headings) {
        html += fmt::format("<th>{}</th>", escaped(heading));
    }
    for (const std::vector<std::string>& row : rows) {
        html += "</tr>\n<tr>";
        for (const std::string& cell : row) {
            html += fmt::format("<td>{}</td>", escaped(cell));
        }
    }
    return html + "</tr></table></div>\n";
}

} // namespace populace::tools::report
