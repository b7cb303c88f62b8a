#pragma once

#include "import/sheet.hpp"

/// What the cells of a time-use survey may hold, whichever way round the table is.
namespace populace::tools::report {

/// A time of day, or a range of times.
struct TimeSpan {
    double start = 0;  ///< Seconds since midnight.
    double length = 0; ///< 0 for a single time.
};

/// Reads "7", "07:00" and "7 am", and ranges such as "06:00-07:00", "6 to 7 am" and "06:00-06:59".
std::optional<TimeSpan> time_in(const std::string& text);
/// Whether a cell can only be a time, as "07:00" can and "7" cannot.
bool is_plainly_a_time(const Cell& cell);
/// Reads "12.5" and "12.5%".
std::optional<Number> share_in(std::string_view text);
/// Empty, or the dash that published tables print for nobody.
bool is_blank(std::string_view text);

/// What a heading says of its column or row.
enum class Heading : std::uint8_t { none, time, end_time, total, aside, category };
Heading heading_in(std::string_view text);

/// The position of the first cell with something in it.
std::size_t first_filled(const Row& row);
/// Titles, headings and footnotes have no figures after their first cell.
bool has_figures(const Row& row);

} // namespace populace::tools::report
