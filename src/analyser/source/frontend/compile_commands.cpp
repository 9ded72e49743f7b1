#include "source/frontend/compile_commands.h"

#include <clang/Driver/Options.h>
#include <clang/Tooling/JSONCompilationDatabase.h>
#include <llvm/Option/ArgList.h>
#include <llvm/Option/OptTable.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <filesystem>

#include "support/error.h"

namespace ivarfit::source {
namespace {

void take_flag(const llvm::opt::Arg& flag, const std::filesystem::path& folder, SourceOptions& options,
               Unit& unit) {
  using namespace clang::driver::options;
  const std::string value = flag.getNumValues() > 0 ? flag.getValue() : "";
  const std::string path = folder / value;
  switch (flag.getOption().getID()) {
    case OPT_I:
    case OPT_iquote:
    case OPT_isystem: options.include_folders.push_back(path); break;
    case OPT_D: options.defines.push_back(value); break;
    case OPT_U: options.undefines.push_back(value); break;
    case OPT_include: options.forced_includes.push_back(llvm::sys::fs::exists(path) ? path : value); break;
    case OPT_F: unit.flags.push_back("-F" + path); break;
    case OPT_x: unit.language = unit.options.language.value_or(parse_language(value)); break;
    case OPT_fpack_struct: unit.flags.emplace_back("-fpack-struct=1"); break;
    case OPT_fshort_wchar:
      unit.flags.insert(unit.flags.end(), {"-fwchar-type=short", "-fno-signed-wchar"});
      break;
    case OPT_std_EQ:
    case OPT_fpack_struct_EQ:
    case OPT_fshort_enums:
    case OPT_mms_bitfields: unit.flags.push_back(flag.getSpelling().str() + value); break;
    default: break;
  }
}

}  // namespace

CompileCommands::CompileCommands(const std::string& path) {
  const std::string file = llvm::sys::fs::is_directory(path) ? path + "/compile_commands.json" : path;
  std::string problem;
  auto database = clang::tooling::JSONCompilationDatabase::loadFromFile(
      file, problem, clang::tooling::JSONCommandLineSyntax::Gnu);
  if (!database) throw Error("{}: {}", file, problem);
  database_ = clang::tooling::expandResponseFiles(std::move(database), llvm::vfs::getRealFileSystem());
}

void CompileCommands::apply_to(Unit& unit) const {
  const std::vector<clang::tooling::CompileCommand> commands = database_->getCompileCommands(unit.path);
  if (commands.empty() || commands.front().CommandLine.empty()) return;
  std::vector<const char*> words;
  words.reserve(commands.front().CommandLine.size());
  for (const std::string& word : commands.front().CommandLine) words.push_back(word.c_str());

  unsigned missing_index = 0;
  unsigned missing_count = 0;
  const llvm::opt::InputArgList flags = clang::driver::getDriverOptTable().ParseArgs(
      llvm::ArrayRef(words).drop_front(), missing_index, missing_count,
      llvm::opt::Visibility(clang::driver::options::ClangOption));
  SourceOptions build;
  for (const llvm::opt::Arg* flag : flags) take_flag(*flag, commands.front().Directory, build, unit);

  // The user's own folders are searched first, and their macros have the last word.
  SourceOptions& options = unit.options;
  options.include_folders.insert(options.include_folders.end(), build.include_folders.begin(),
                                 build.include_folders.end());
  for (const auto list :
       {&SourceOptions::defines, &SourceOptions::undefines, &SourceOptions::forced_includes}) {
    (options.*list).insert((options.*list).begin(), (build.*list).begin(), (build.*list).end());
  }
  unit.flags_are_complete = true;
}

}  // namespace ivarfit::source
