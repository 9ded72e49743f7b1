#include "project/clang_driver.h"

#include <clang/Driver/Compilation.h>
#include <clang/Driver/Driver.h>
#include <clang/Driver/Options.h>
#include <clang/Frontend/TextDiagnosticBuffer.h>
#include <llvm/Option/OptTable.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <memory>

namespace ivarfit {
namespace {

void add_pointers(std::span<const std::string> words, std::vector<const char*>& pointers) {
  for (const std::string& word : words) pointers.push_back(word.c_str());
}

}  // namespace

llvm::opt::InputArgList parse_driver_flags(std::span<const std::string> words) {
  std::vector<const char*> pointers;
  add_pointers(words, pointers);
  unsigned missing_index = 0;
  unsigned missing_count = 0;
  return clang::driver::getDriverOptTable().ParseArgs(
      pointers, missing_index, missing_count, llvm::opt::Visibility(clang::driver::options::ClangOption));
}

void spell_flag(const llvm::opt::Arg& flag, const llvm::opt::ArgList& flags,
                std::vector<std::string>& words) {
  llvm::opt::ArgStringList spelled;
  flag.render(flags, spelled);
  words.insert(words.end(), spelled.begin(), spelled.end());
}

DriverPlan plan_compilation(std::span<const std::string> words, const std::string& language) {
  // With no SDK named, the driver would take this process's SDKROOT.
  std::vector<const char*> command{"clang", "-fsyntax-only", "-nostdinc", "--no-default-config", "-isysroot",
                                   "/"};
  add_pointers(words, command);
  command.insert(command.end(), {"-x", language.c_str(), "-"});

  clang::TextDiagnosticBuffer messages;
  clang::DiagnosticsEngine diagnostics(llvm::makeIntrusiveRefCnt<clang::DiagnosticIDs>(),
                                       llvm::makeIntrusiveRefCnt<clang::DiagnosticOptions>(), &messages,
                                       false);
  clang::driver::Driver driver("/clang", "arm64-apple-darwin", diagnostics, "",
                               llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>());
  const std::unique_ptr<clang::driver::Compilation> compilation(driver.BuildCompilation(command));

  DriverPlan plan;
  for (const clang::driver::Command& job : compilation->getJobs()) {
    const llvm::ArrayRef<const char*> arguments = job.getArguments();
    if (arguments.empty() || llvm::StringRef(arguments.front()) != "-cc1") continue;
    clang::CompilerInvocation::CreateFromArgs(plan.compilations.emplace_back(), arguments.drop_front(),
                                              diagnostics);
  }
  for (auto error = messages.err_begin(); error != messages.err_end(); ++error)
    plan.errors.push_back(error->second);
  return plan;
}

}  // namespace ivarfit
