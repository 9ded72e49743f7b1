#include "driver/driver.h"

#include <filesystem>
#include <future>

#include "driver/workers/wire.h"
#include "support/helpers.h"

namespace ivarfit::test {
namespace {

using ::testing::Pair;
using ::testing::ThrowsMessage;

TEST(Driver, ReadsEachRootByItsOwnRelativePathsAtOnce) {
  const Scratch scratch;
  scratch.write("one/Sources/A.m", with_foundation(class_with("A", "int a;")));
  scratch.write("two/Sources/A.m", with_foundation(class_with("A", "double a, b;")));
  const std::filesystem::path working_folder = std::filesystem::current_path();
  const auto read = [&](const std::string& root) {
    return driver::read_inputs({"Sources"}, {}, {ivarfit_program(), scratch.path(root)}).types.at(0);
  };
  std::future<Type> first = std::async(std::launch::async, read, "one");
  const Type second = read("two");
  EXPECT_EQ(first.get().resolved.unaligned_size, 12);
  EXPECT_EQ(second.resolved.unaligned_size, 24);
  EXPECT_EQ(second.location.file, "Sources/A.m");
  EXPECT_EQ(std::filesystem::current_path(), working_folder);
}

TEST(Driver, TellsItsHostAndPrintsNothing) {
  const Scratch scratch;
  scratch.write("A.m", with_foundation(class_with("A", "int a;")));
  scratch.write("B.h", "struct B { int b; };");
  for (const std::string& root : {std::string(), scratch.path()}) {
    std::vector<std::string> warnings;
    std::vector<std::pair<std::size_t, std::size_t>> steps;
    const driver::Host host{
        .program = ivarfit_program(),
        .root = root,
        .warn = [&](std::string_view text) { warnings.emplace_back(text); },
        .progress = [&](std::size_t done, std::size_t all) { steps.emplace_back(done, all); }};
    testing::internal::CaptureStderr();
    const Report report =
        driver::read_inputs({scratch.path(), "lost.m"}, {.source = {.include_folders = {"nowhere"}}}, host);
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
    EXPECT_EQ(report.types.size(), 2);
    EXPECT_THAT(report.problems, ElementsAre(testing::Field(&Remark::text, HasSubstr("lost.m"))));
    EXPECT_THAT(warnings, ElementsAre("-I nowhere: no such folder"));
    EXPECT_THAT(steps, ElementsAre(Pair(1, 2), Pair(2, 2)));
  }
}

TEST(Driver, ThrowsForWhatStopsTheWholeRun) {
  const Scratch scratch;
  const std::string file = scratch.write("A.h", "struct A { int a; };");
  const auto fails = [&](const InputOptions& options, const driver::Host& host, const std::string& cause) {
    EXPECT_THAT([&] { driver::read_inputs({file}, options, host); }, ThrowsMessage<Error>(HasSubstr(cause)));
  };
  fails({.source = {.sdk = "nowhere"}}, {ivarfit_program()}, "--sdk nowhere");
  fails({.source = {.sdk = "nowhere"}}, {ivarfit_program(), scratch.path()}, "--sdk nowhere");
  fails({}, {ivarfit_program(), scratch.path("absent")}, "absent: No such file");
  fails({}, {scratch.path("no-program")}, "cannot start");
}

TEST(Driver, LosesOnlyTheFileOfAWorkerThatDies) {
  const Scratch scratch;
  scratch.write("src/a.c", "struct a { int a; };");
  scratch.write("src/b.c", "struct b { int b; };");
  // The first worker dies at once, and the next is a real one.
  const std::string program = scratch.write(
      "worker",
      fmt::format("#!/bin/sh\nmkdir \"$0.started\" && exit\nexec '{}' \"$@\"\n", ivarfit_program()));
  std::filesystem::permissions(program, std::filesystem::perms::owner_all);
  const Report report = driver::read_inputs({scratch.path("src")}, {.jobs = 1}, {program});
  EXPECT_THAT(report.types, ElementsAre(testing::Field(&Type::name, "b")));
  EXPECT_THAT(report.problems, ElementsAre(testing::Field(&Remark::text, HasSubstr("a.c: Clang crashed"))));
}

TEST(Wire, KeepsWhatIsSharedAndRefusesWhatIsCutShort) {
  const auto inner = std::make_shared<const Type>(Type{.name = "Inner"});
  const Report sent{.types = {{.name = "Outer", .fields = {{.record = inner}, {}, {.record = inner}}}},
                    .bases = {{"UIView", 480}}};
  const std::string bytes = driver::to_wire(sent);
  const auto received = driver::from_wire<Report>(bytes);
  const std::vector<Field>& fields = received.types.at(0).fields;
  EXPECT_EQ(fields.at(0).record->name, "Inner");
  EXPECT_EQ(fields.at(1).record, nullptr);
  EXPECT_EQ(fields.at(2).record, fields.at(0).record);
  EXPECT_EQ(received.bases, sent.bases);
  for (std::size_t size = 0; size < bytes.size(); size += 7)
    EXPECT_THROW(driver::from_wire<Report>(bytes.substr(0, size)), Error);
}

}  // namespace
}  // namespace ivarfit::test
