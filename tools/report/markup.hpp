// Builds pieces of HTML. Each function takes plain text, unless the parameter is called `html`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace populace::tools::report {

std::string escaped(std::string_view text);
/// Cuts the text to at most `most` characters, ending it with an ellipsis if it was longer.
std::string shortened(std::string_view text, std::size_t most);
std::size_t characters_in(std::string_view text);
/// Returns text such as "12,500".
std::string whole_text(double number);
/// Returns text such as "12%" or "0.4%".
std::string percent_text(double share);

/// A colour is a CSS class of the page: c0 to c19 from the palette, or `walk`, `idle`, `rest` or `ink`.
constexpr std::size_t palette_size = 20;
std::string colour_at(std::size_t index);

struct Key {
    std::string name;
    std::string colour;
};

std::string legend(const std::vector<Key>& keys);
std::string note(std::string_view text);
std::string figure(std::string_view title, std::string_view aside, std::string_view html);
/// Lays figures out in a grid with `columns` to a row.
std::string figures(int columns, std::string_view html);
std::string table(const std::vector<std::string>& headings, const std::vector<std::vector<std::string>>& rows);

} // namespace populace::tools::report
