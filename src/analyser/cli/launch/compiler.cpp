#include "cli/launch/compiler.h"

#include <llvm/Support/FileSystem.h>

#include <filesystem>

#include "cli/inputs.h"
#include "support/error.h"

namespace ivarfit::cli {
namespace {

/// It names the runtime's headers and libraries relative to itself, so a tree works wherever it is put.
std::filesystem::path runtime_configuration() {
  const std::filesystem::path program = own_program();
  std::filesystem::path configuration = program.parent_path().parent_path() / "lib/ivarfit/clang.cfg";
  if (!exists(configuration)) {
    throw Error(
        "this ivarfit has no object runtime, which `run` and `cc` need and which builds only on Linux "
        "({} is missing)",
        configuration.string());
  }
  return configuration;
}

}  // namespace

std::filesystem::path runtime_folder() { return runtime_configuration().parent_path(); }

std::vector<std::string> compiler_command(const std::vector<std::string>& arguments) {
  std::vector<std::string> command{IVARFIT_CLANG, "--config=" + runtime_configuration().string()};
  if (!llvm::sys::fs::can_execute(command.front())) {
    throw Error("{} is missing; install Clang 19 and its linker, lld", command.front());
  }
  // A command line written for a Mac names Apple's libraries, which the runtime replaces.
  for (auto argument = arguments.begin(); argument != arguments.end(); ++argument) {
    if (*argument == "-framework" && argument + 1 != arguments.end()) {
      if (*++argument == "Foundation") continue;
      throw Error("there is no {} framework here; the runtime has only a small part of Foundation",
                  *argument);
    }
    if (*argument != "-lobjc") command.push_back(*argument);
  }
  return command;
}

}  // namespace ivarfit::cli
