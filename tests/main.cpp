#include "engine/platform/progress.hpp"
#include "engine/platform/temp_file.hpp"
#include "modules/terrain/mesh/desktop/importer_process.hpp"

#include <gtest/gtest.h>

#include <csignal>
#include <cstdlib>

int main(int count, char** words) {
    if (framelab::terrain::serve_importer({words + 1, words + count})) {
        return 0;
    }
    // Properties see the same cases every time, unless the caller asks for others.
    setenv("RC_PARAMS", "seed=1 max_success=60", 0);
    std::signal(SIGPIPE, SIG_IGN);
    // No test, and no program that a test starts, may touch the user's own files.
    const framelab::TempFile home = framelab::scratch_folder();
    for (const char* variable : {"XDG_STATE_HOME", "XDG_CACHE_HOME"}) {
        setenv(variable, std::filesystem::absolute(home.path() / variable).c_str(), 1);
    }
    // Mesa's compiled shaders would go there too, and each test would compile them again.
    setenv("MESA_SHADER_CACHE_DIR", (framelab::Path(PROGRAM).parent_path() / "shader-cache").c_str(), 0);
    testing::InitGoogleTest(&count, words);
    return RUN_ALL_TESTS();
}
