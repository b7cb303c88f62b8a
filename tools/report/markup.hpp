#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Pieces of HTML. Each takes plain text unless its parameter is called `html`.
namespace populace::tools::report {

std::string escaped(std::string_view text);
/// At most so many characters, with an ellipsis if it had more.
std::string shortened(std::string_view text, std::size_t most);
std::size_t characters_in(std::string_view text);
/// "12,500".
std::string whole_text(double number);
/// "12%", "0.4%".
std::string percent_text(double share);

/// The page's style has the classes c0 to c19, and `walk`, `idle`, `rest` and `ink`.
constexpr std::size_t palette_size = 20;
std::string colour_at(std::size_t index);

struct Key {
    std::string name;
    std::string colour;
};

std::string legend(const std::vector<Key>& keys);
std::string note(std::string_view text);
std::string figure(std::string_view title, std::string_view aside, std::string_view html);
/// So many figures to a row.
std::string figures(int columns, std::string_view html);
std::string table(const std::vector<std::string>& headings, const std::vector<std::vector<std::string>>& rows);

} // namespace populace::tools::report
