// Parses the cells of a time-use survey, whichever way round the table is.
#pragma once

#include "import/sheet.hpp"

namespace populace::tools::report {

/// A time of day, or a range of times.
struct TimeSpan {
    double start = 0;  ///< Seconds since midnight.
    double length = 0; ///< 0 for a single time.
};

/// Reads "7", "07:00" and "7 am", and ranges such as "06:00-07:00", "6 to 7 am" and "06:00-06:59".
std::optional<TimeSpan> time_in(const std::string& text);
/// Returns whether a cell can only be a time. "07:00" can only be a time, but "7" could be a share.
bool is_plainly_a_time(const Cell& cell);
/// Reads "12.5" and "12.5%".
std::optional<Number> share_in(std::string_view text);
/// Returns whether the text is empty, or the dash that published tables print for zero.
bool is_blank(std::string_view text);

/// The kind of column or row that a heading announces.
enum class Heading : std::uint8_t { none, time, end_time, total, aside, category };
Heading heading_in(std::string_view text);

/// Returns the index of the first cell that is not empty.
std::size_t first_filled(const Row& row);
/// Returns whether any cell after the first filled one is a number. Titles, headings and footnotes have none.
bool has_figures(const Row& row);

} // namespace populace::tools::report
