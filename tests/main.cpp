#include "mesh/importer_process.hpp"
#include "platform/progress.hpp"

#include <gtest/gtest.h>

#include <csignal>
#include <cstdlib>

int main(int count, char** words) {
    if (framelab::serve_importer({words + 1, words + count})) {
        return 0;
    }
    // Properties see the same cases every time, unless the caller asks for others.
    setenv("RC_PARAMS", "seed=1 max_success=60", 0);
    std::signal(SIGPIPE, SIG_IGN);
    testing::InitGoogleTest(&count, words);
    return RUN_ALL_TESTS();
}
