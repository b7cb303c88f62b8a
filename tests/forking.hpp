#pragma once

/// These let a test try many endings of one long run. Each ending runs in a copy of the process, so the run up to that
/// point is not repeated. The process must have only one thread.
namespace populace::testing {

/// Copies the process. In the copy it returns true, and the caller must then reach `end_copy`. In the original it waits
/// for the copy to end, fails the test if the copy failed or crashed, and returns false.
bool continue_in_copy();
/// Ends a copy, and tells the original whether an expectation has failed.
[[noreturn]] void end_copy();

} // namespace populace::testing
