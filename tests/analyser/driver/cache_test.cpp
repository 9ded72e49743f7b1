#include <llvm/Support/FileSystem.h>

#include <filesystem>
#include <fstream>
#include <future>
#include <map>
#include <random>

#include "driver/cache/store.h"
#include "driver/driver.h"
#include "driver/workers/wire.h"
#include "support/helpers.h"

namespace ivarfit::test {
namespace {

/// Each with its identity on disk, which changes when it is written again.
std::map<std::string, std::uint64_t> cache_entries(const std::string& folder) {
  std::map<std::string, std::uint64_t> entries;
  std::error_code absent;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, absent)) {
    llvm::sys::fs::UniqueID id{};
    if (entry.is_regular_file() && !llvm::sys::fs::getUniqueID(entry.path().native(), id))
      entries[entry.path()] = id.getFile();
  }
  return entries;
}

class Cache : public testing::Test {
 protected:
  Cache() {
    scratch_.write("app/.git/HEAD", "");
    scratch_.write("app/src/A.m",
                   with_foundation("#import \"Cell.h\"\n" + class_with("A", "Cell a; char b;")));
    scratch_.write("app/src/B.m", with_foundation(class_with("B", "int b;")));
    scratch_.write("app/far/Cell.h", "typedef int Cell;");
  }

  /// All that the report says, as bytes.
  [[nodiscard]] std::string read(bool cached, const std::string& root = "app") const {
    const driver::Host host{ivarfit_program(), scratch_.path(root), {cached ? scratch_.path("cache") : ""}};
    return driver::to_wire(driver::read_inputs({"src"}, options_, host));
  }

  /// How many files a run had to parse, each of which it writes an entry for.
  [[nodiscard]] int files_parsed(const std::string& root = "app") const {
    const auto before = cache_entries(scratch_.path("cache"));
    EXPECT_EQ(read(true, root), read(false, root));
    int written = 0;
    for (const auto& [path, id] : cache_entries(scratch_.path("cache")))
      written += !before.contains(path) || before.at(path) != id ? 1 : 0;
    return written;
  }

  Scratch scratch_;
  InputOptions options_{.jobs = 1};
};

TEST_F(Cache, ParsesOnlyWhatAChangeReaches) {
  EXPECT_EQ(files_parsed(), 2);
  EXPECT_EQ(files_parsed(), 0);
  scratch_.write("app/far/Other.h", "struct Other;");
  EXPECT_EQ(files_parsed(), 0);
  scratch_.write("app/far/Cell.h", "typedef long Cell;");
  EXPECT_EQ(files_parsed(), 1);
  scratch_.write("app/far/Cell.h", "typedef int Cell;");
  EXPECT_EQ(files_parsed(), 0);
  std::filesystem::copy(scratch_.path("app"), scratch_.path("twin"),
                        std::filesystem::copy_options::recursive);
  EXPECT_EQ(files_parsed("twin"), 0);
  options_.source.defines = {"X"};
  EXPECT_EQ(files_parsed(), 2);
}

TEST_F(Cache, NeverChangesAnAnswerUnderRandomEdits) {
  std::string large_prefix = "#import \"Deep.h\"\n";
  for (int index = 0; index < 50; ++index) {
    scratch_.write(fmt::format("app/many/H{}.h", index), fmt::format("typedef int Unused{};", index));
    large_prefix += fmt::format("#import \"H{}.h\"\n", index);
  }
  const std::string cell = "typedef char Cell[#];\n";
  // Each is removed, or written with a digit for its #.
  const std::vector<std::pair<std::string, std::string>> files{
      {"far/Cell.h", cell},
      {"other/Cell.h", cell},
      {"src/Cell.h", "typedef struct Cell { char bytes[#]; } Cell;\n"},
      {".first/Cell.h", cell},
      {"far/Deep.h", "#define Late char __attribute__((aligned(1 << #)))\n"},
      {"src/sub/Maybe.h", "#define MAYBE #\n"},
      {"src/Prefix.pch", "typedef short Late[#];\n"},
      {"src/Prefix.pch", large_prefix},
      {"src/C.h", with_foundation("@interface C : NSObject { char c[#]; } @end\n")},
      {"src/C.m", "#import \"C.h\"\n@implementation C { char d[#]; } @end\n"},
      {"src/D.m", with_foundation("#if __has_include(\"sub/Maybe.h\")\n#import \"sub/Maybe.h\"\n#else\n"
                                  "#define MAYBE 9\n#endif\n" +
                                  class_with("D", "char d[MAYBE + #]; Late e;"))},
      {"src/E.m", with_foundation(class_with("E", "char d[#]; Late e;"))}};
  options_.source.include_folders = {".first"};
  std::mt19937 random(15);
  for (int step = 0; step < 60; ++step) {
    auto [name, text] = files[random() % files.size()];
    for (std::size_t at = text.find('#'); at != std::string::npos; at = text.find('#', at + 1)) {
      if (text[at + 1] < 'a') text[at] = static_cast<char>('1' + random() % 3);
    }
    const std::string path = scratch_.write("app/" + name, text);
    if (random() % 4 == 0) std::filesystem::remove(path);
    ASSERT_TRUE(read(true) == read(false)) << "step " << step << ", " << name;
  }
}

TEST_F(Cache, SurvivesDamageAndRunsAtOnce) {
  const std::string expected = read(false);
  std::mt19937 random(4);
  for (int damage = 0; damage < 8; ++damage) {
    std::future<std::string> other = std::async(std::launch::async, [this] { return read(true); });
    EXPECT_EQ(read(true), expected);
    EXPECT_EQ(other.get(), expected);
    std::string neighbour;
    for (const auto& [path, id] : cache_entries(scratch_.path("cache"))) {
      const std::string whole = read_file(path);
      std::string bytes = whole;
      if (damage % 4 == 0) bytes[random() % bytes.size()] ^= 1;
      if (damage % 4 == 1) bytes.resize(random() % bytes.size());
      if (damage % 4 == 2) bytes = std::exchange(neighbour, whole);
      if (damage % 4 == 3) bytes.assign(bytes.size(), '\0');
      std::ofstream(path) << bytes;
    }
  }
  std::filesystem::remove_all(scratch_.path("cache"));
  scratch_.write("cache", "a file is in the way");
  EXPECT_EQ(read(true), expected);
}

TEST_F(Cache, IsSharedByRevisionsAndSkippedOnRequest) {
  std::filesystem::remove_all(scratch_.path("app/.git"));
  output_of({"sh", "-c", R"(cd "$0" && export GIT_CONFIG_GLOBAL=/dev/null && git init -q && git add . &&
                            git -c user.name=A -c user.email=a@example.com commit -qm one)",
             scratch_.path("app")});
  const auto entries_after = [&](std::vector<std::string> words) {
    words.insert(words.begin(),
                 {"env", "-C", scratch_.path("app"), "IVARFIT_CACHE_DIR=../cache", ivarfit_program()});
    output_of(words);
    return cache_entries(scratch_.path("cache"));
  };
  EXPECT_THAT(entries_after({"diff", "HEAD", "--no-cache"}), IsEmpty());
  const auto listed = entries_after({"list", "."});
  EXPECT_EQ(listed.size(), 3);
  EXPECT_EQ(entries_after({"diff", "HEAD"}), listed);
}

TEST(Store, StaysUnderItsLimitAndRemovesOnlyItsOwn) {
  const Scratch scratch;
  constexpr std::uint64_t limit = 1 << 20;
  const std::string stranger = scratch.write("00/notes.txt", "");
  driver::Store store(scratch.path(), limit);
  for (int index = 0; index < 1000; ++index) store.put(std::to_string(index), "value");
  EXPECT_LE(cache_entries(scratch.path()).size() - 1, limit / 4096);
  EXPECT_EQ(store.get("999"), "value");
  EXPECT_EQ(store.get("0"), std::nullopt);
  EXPECT_TRUE(std::filesystem::exists(stranger));
}

}  // namespace
}  // namespace ivarfit::test
