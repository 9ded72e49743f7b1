// Times `ivarfit list` on a generated project: against Clang file by file, and against itself as cores and
// files grow.
#include <fmt/core.h>
#include <llvm/Support/Program.h>

#include <algorithm>
#include <array>
#include <chrono>

#include "source/sdk/prelude.h"
#include "source/text/outline.h"
#include "support/error.h"
#include "support/process.h"

namespace ivarfit {
namespace {

/// A class like an app's: a dozen properties, a few neighbours' headers, and 200 lines of methods.
void write_class(const test::Scratch& scratch, const std::string& folder, unsigned index) {
  constexpr std::array types{
      "BOOL",           "NSInteger",    "NSString *", "CGRect", "NSArray<NSString *> *",
      "NSTimeInterval", "UIEdgeInsets", "id"};
  std::string header = "#import <UIKit/UIKit.h>\n";
  const std::string superclass = index % 4 == 0 ? "NSObject" : fmt::format("Model{}", index - 1);
  if (index % 4 != 0) header += fmt::format("#import \"{}.h\"\n", superclass);
  header +=
      fmt::format("typedef NS_ENUM(NSInteger, State{0}) {{ Idle{0}, Busy{0} }};\n@interface Model{0} : {1}\n",
                  index, superclass);
  for (unsigned property = 0; property < 12; ++property) {
    header += fmt::format("@property(nonatomic) {} value{}x{};\n",
                          types[(index + property * 3) % types.size()], index, property);
  }
  scratch.write(fmt::format("{}/group{}/Model{}.h", folder, index / 50, index),
                header + "- (instancetype)init NS_UNAVAILABLE;\n@end\n");

  std::string source;
  for (const unsigned other : {index, index / 2, index / 3, index / 5})
    source += fmt::format("#import \"Model{}.h\"\n", other);
  source += fmt::format("@implementation Model{0} {{ State{0} _state; NSInteger _count; }}\n", index);
  for (unsigned method = 0; method < 25; ++method) {
    source += fmt::format(
        "- (CGFloat)step{}:(CGRect)frame {{\n  CGFloat sum = 0;\n  for (NSInteger i = 0; i < _count; i++) "
        "{{\n"
        "    sum += frame.size.width * i + frame.origin.y;\n    if (sum > 100) _state = Busy{};\n  }}\n  "
        "return sum;\n}}\n",
        method, index);
  }
  scratch.write(fmt::format("{}/group{}/Model{}.m", folder, index / 50, index), source + "@end\n");
}

struct Timing {
  std::vector<double> milliseconds;
  std::uint64_t peak_kibibytes = 0;

  void add(const std::vector<std::string>& command) {
    const std::vector<llvm::StringRef> words(command.begin(), command.end());
    std::optional<llvm::sys::ProcessStatistics> statistics;
    const auto start = std::chrono::steady_clock::now();
    const int status = llvm::sys::ExecuteAndWait(command.front(), words, std::nullopt, {"", "", std::nullopt},
                                                 0, 0, nullptr, nullptr, &statistics);
    milliseconds.push_back(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    if (status != 0) throw Error("{} ended with status {}", command.front(), status);
    peak_kibibytes = std::max(peak_kibibytes, statistics->PeakMemory);
  }

  [[nodiscard]] double shortest() const { return std::ranges::min(milliseconds); }
};

void print_row(std::string_view name, const Timing& one, const Timing& other) {
  fmt::print("| {} | {:.1f} ms | {:.1f} ms | {:.2f} |\n", name, one.shortest(), other.shortest(),
             one.shortest() / other.shortest());
}

void run_benchmark() {
  const test::Scratch scratch;
  for (unsigned index = 0; index < 3000; ++index) {
    write_class(scratch, "large", index);
    if (index < 300) write_class(scratch, "small", index);
  }
  const std::string ivarfit = test::ivarfit_program();
  // As text, to keep this process small: a child's peak memory counts its parent's.
  if (test::output_of({ivarfit, "list", scratch.path("large")}).find(": 3000 exact") == std::string::npos)
    throw Error("not every class was exact");

  // Clang gets the same declarations, and empty SDK headers.
  const std::string sample = test::read_file(scratch.path("small/group0/Model0.h"));
  const source::Outline outline = source::outline_of(sample);
  scratch.write("sdk/UIKit/UIKit.h", "");
  const std::string prelude = scratch.write(
      "sdk/prelude.h",
      source::Prelude(Language::objc, Target{}).text_for({outline.names.begin(), outline.names.end()}));

  Timing ours;
  Timing clang;
  Timing start;
  for (unsigned index = 0; index < 50; ++index) {
    const std::string file = scratch.path(fmt::format("small/group0/Model{}.m", index));
    ours.add({ivarfit, "list", file});
    clang.add({test::llvm_tool("clang"), "-target", Target().triple(), "-fsyntax-only", "-fobjc-arc", "-w",
               "-I", scratch.path("sdk"), "-include", prelude, file});
    start.add({ivarfit, "--version"});
  }
  Timing one_core;
  Timing two_cores;
  Timing few_files;
  for (unsigned round = 0; round < 5; ++round) {
    // With -j alone, the process that gathers the results would have the second core to itself.
    one_core.add({"/usr/bin/taskset", "-c", "0", ivarfit, "list", scratch.path("large"), "-j", "1"});
    two_cores.add({ivarfit, "list", scratch.path("large"), "-j", "2"});
    for (unsigned turn = 0; turn < 5; ++turn)
      few_files.add({ivarfit, "list", scratch.path("small"), "-j", "2"});
  }

  fmt::print("| A against B | A | B | Ratio |\n|---|--:|--:|--:|\n");
  print_row("One file: ivarfit against `clang -fsyntax-only`", ours, clang);
  print_row("3,000 files: one core against two", one_core, two_cores);
  print_row("Two cores: 3,000 files against 300", two_cores, few_files);
  fmt::print(
      "\nStart-up (`--version`): {:.1f} ms. For 3,000 files, the largest of the three processes peaks at {} "
      "MiB.\n",
      start.shortest(), two_cores.peak_kibibytes / 1024);
}

}  // namespace
}  // namespace ivarfit

int main() {  // NOLINT(bugprone-exception-escape): anything but an Error is a fault, and may end the program.
  const std::optional<std::string> failure = ivarfit::failure_of(ivarfit::run_benchmark);
  if (failure) fmt::print(stderr, "{}\n", *failure);
  return failure ? 1 : 0;
}
