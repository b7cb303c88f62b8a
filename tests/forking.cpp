#include "forking.hpp"

#include <cstdio>
#include <cstdlib>
#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

namespace populace::testing {

bool continue_in_copy() {
    // Otherwise both processes would print what is still buffered.
    EXPECT_EQ(std::fflush(nullptr), 0);
    const pid_t copy = fork();
    if (copy == 0) {
        return true;
    }
    int status = 0;
    EXPECT_TRUE(copy > 0 && waitpid(copy, &status, 0) == copy) << "cannot copy the process";
    EXPECT_EQ(status, 0) << "a copy of the process failed or crashed";
    return false;
}

void end_copy() {
    // The exit handlers run, so that a sanitizer still looks for leaks.
    std::exit(::testing::Test::HasFailure() ? 1 : 0); // NOLINT(concurrency-mt-unsafe): a copy has one thread
}

} // namespace populace::testing
