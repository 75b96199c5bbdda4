#include "engine/core/packing.hpp"
#include "engine/core/text.hpp"
#include "support.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <future>

namespace framelab {

using Files = InFolder;

TEST_F(Files, AnUncommittedFileLeavesWhatWasThere) {
    write_file("a", "old");
    OutputFile("a").write("new");
    EXPECT_EQ(read_file("a"), "old");
    EXPECT_EQ(files_in(), 1);
}

TEST_F(Files, ADraftThatAKilledRunLeftGoesAndALiveOneStays) {
    for (const char* left : {".a.0.framelab-draft", ".a.2.framelab-draft"}) {
        write_file(left, "half");
    }
    OutputFile slow("a");
    slow.write("slow");
    write_file("a", "quick");
    slow.commit();
    EXPECT_EQ(read_file("a"), "slow");
    EXPECT_EQ(files_in(), 1);
}

TEST_F(Files, WhatWasReadOutlivesAChangeToItsFile) {
    write_file("a", std::string(100'000, 'x'));
    const InputFile file("a");
    std::filesystem::resize_file("a", 0);
    EXPECT_EQ(file.text(), std::string(100'000, 'x'));
    std::filesystem::resize_file("a", (std::uintmax_t{2} << 30) + 1);
    EXPECT_THAT(refusal([] { return InputFile("a"); }), HasSubstr("limit is 2 GiB"));
}

TEST_F(Files, AMissingFolderForTemporaryFilesIsNamed) {
    setenv("TMPDIR", "/nowhere", 1);
    EXPECT_THAT(refusal([] { return scratch_folder(); }), testing::AllOf(HasSubstr("/nowhere"), HasSubstr("TMPDIR")));
    unsetenv("TMPDIR");
}

TEST_F(Files, ALinkIsWrittenThrough) {
    std::filesystem::create_symlink("target", "link");
    write_file("link", "new");
    EXPECT_TRUE(std::filesystem::is_symlink("link"));
    EXPECT_EQ(read_file("target"), "new");
}

TEST_F(Files, APipeIsWrittenThrough) {
    ASSERT_EQ(mkfifo("pipe", 0600), 0);
    const Descriptor reader(open("pipe", O_RDONLY | O_NONBLOCK));
    write_file("pipe", "new");
    std::array<std::byte, 8> buffer{};
    EXPECT_EQ(reader.read(buffer), 3);
}

TEST_F(Files, FailuresNameTheirCause) {
    EXPECT_THAT(refusal([] { write_file("none/a", ""); }), HasSubstr("folder does not exist"));
    EXPECT_THAT(refusal([] { write_file("/dev/full", "x"); }), HasSubstr("No space left"));
    EXPECT_THAT(refusal([] { return InputFile("."); }), HasSubstr("is a folder"));
}

TEST(Text, NumbersAreWholeWordsAndFinite) {
    EXPECT_EQ(parse_number(" +1.5e2 "), 150);
    for (const char* text : {"", "nan", "inf", "1x", "1,5", "1e999", "+-1"}) {
        EXPECT_FALSE(parse_number(text)) << text;
    }
}

TEST(Text, AnyWordsComeBackFromTheirQuotes) {
    EXPECT_TRUE(rc::check([](const std::string& first, const std::string& second) {
        RC_ASSERT(shell_words(shell_quoted(first) + "  " + shell_quoted(second)) == (std::vector{first, second}));
    }));
    EXPECT_THAT(refusal([] { return shell_words("a 'b"); }), HasSubstr("not closed"));
}

TEST(Text, AnyTextComesBackFromItsPackedWord) {
    EXPECT_TRUE(rc::check([](const std::string& text) {
        const std::string word = packed(text);
        RC_ASSERT(shell_quoted(word) == word);
        RC_ASSERT(unpacked(word, 1000) == text);
    }));
    EXPECT_EQ(packed(""), "eJwDAAAAAAE");
    const std::string word = packed(std::string(2000, 'x'));
    EXPECT_THAT(refusal([&] { return unpacked(word, 1999); }), HasSubstr("damaged"));
    EXPECT_THAT(refusal([&] { return unpacked(word.substr(0, word.size() - 2), 2000); }), HasSubstr("cut off"));
}

TEST(Text, QuotesForAShell) {
    EXPECT_EQ(shell_quoted("a.png@0.5"), "a.png@0.5");
    EXPECT_EQ(shell_quoted("it's $x"), "'it'\\''s $x'");
}

TEST(TempFiles, RunsThatStartTogetherEachGetAFolderOfTheirOwn) {
    const auto make_many = [] {
        for (int round = 0; round < 3000; ++round) {
            const TempFile folder = scratch_folder();
            EXPECT_TRUE(create_directory(folder.path() / "mine"));
        }
    };
    std::future<void> other = std::async(std::launch::async, make_many);
    make_many();
    other.get();
}

TEST(Text, QuotingForWindowsDoublesBackslashesOnlyBeforeAQuote) {
    EXPECT_EQ(windows_quoted(R"(C:\logs\a.csv)"), R"(C:\logs\a.csv)");
    EXPECT_EQ(windows_quoted(""), R"("")");
    EXPECT_EQ(windows_quoted(R"(C:\my logs\)"), R"("C:\my logs\\")");
    EXPECT_EQ(windows_quoted(R"(say \"hi" & 1,2)"), R"("say \\\"hi\" & 1,2")");
}

} // namespace framelab
