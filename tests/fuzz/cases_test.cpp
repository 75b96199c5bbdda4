#include "fuzz/targets.hpp"
#include "support.hpp"

namespace framelab {

// Each folder holds a fuzzer's seeds, and the inputs that once broke its parser. A name says what must happen.
TEST(FuzzCases, AreAcceptedOrRefusedAsTheirNamesSay) {
    int cases = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(SOURCE_FOLDER "/tests/fuzz/cases")) {
        if (entry.is_regular_file()) {
            const bool accepted = fuzz::try_input(entry.path().parent_path().filename(), InputFile(entry).bytes());
            EXPECT_EQ(accepted, !entry.path().filename().string().starts_with("refused")) << entry;
            ++cases;
        }
    }
    EXPECT_GE(cases, 10);
}

} // namespace framelab
