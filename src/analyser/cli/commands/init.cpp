#include <llvm/Support/FileSystem.h>

#include <CLI/App.hpp>

#include "cli/output.h"
#include "layout/system/releases.h"
#include "project/first_settings.h"
#include "support/error.h"

namespace ivarfit::cli {
namespace {

constexpr std::string_view placeholder_action = "OWNER/ivarfit@REF";

struct InitCall {
  std::string folder = ".";
  bool github = false;
  std::string action{placeholder_action};
};

void create_file(const std::filesystem::path& path, std::string_view text) {
  std::error_code error;
  if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path(), error);
  llvm::raw_fd_ostream file(path.string(), error, llvm::sys::fs::CD_CreateNew);
  if (!error) {
    file << text;
    file.close();
    error = file.error();
    file.clear_error();
  }
  if (error) throw Error("cannot write {}: {}", path.string(), error.message());
}

int run_init(const InitCall& call) {
  const std::filesystem::path root = call.folder;
  const FoldersToSkip folders = find_folders_to_skip(root);
  const std::string workflow = first_workflow(call.action);
  if (!folders.has_own_source) tell(fmt::format("{} holds no Swift, Objective-C or C source", call.folder));

  write_output({}, [&](llvm::raw_ostream&, report::Writer& text) {
    const auto offer = [&](std::string_view stem, std::string_view contents) {
      for (const char* extension : {".yml", ".yaml"}) {
        const std::filesystem::path existing = (root / stem).lexically_normal() += extension;
        if (!llvm::sys::fs::exists(existing.string())) continue;
        text.line(fmt::format("Kept {}, which exists.", existing.string()));
        return false;
      }
      const std::filesystem::path path = (root / stem).lexically_normal() += ".yml";
      create_file(path, contents);
      text.line(fmt::format("Wrote {}.", path.string()));
      return true;
    };
    offer(".ivarfit", first_settings(folders, newest_os_version));
    if (call.github && offer(".github/workflows/ivarfit", workflow) && call.action == placeholder_action)
      text.line(fmt::format("In it, replace {} with the repository and commit of your copy of ivarfit.",
                            call.action));
    text.line(
        "Next: `ivarfit list .` shows what each type costs, and `ivarfit diff HEAD~1` what the last commit "
        "changed.");
  });
  return exit_success;
}

}  // namespace

Command add_init(CLI::App& app) {
  const auto call = std::make_shared<InitCall>();
  CLI::App* command = app.add_subcommand("init", "Write a first .ivarfit.yml, and overwrite nothing");
  command->add_option("FOLDER", call->folder, "The project's root (default: the working folder)")
      ->type_name("");
  CLI::Option* github =
      command->add_flag("--github", call->github, "Also write a workflow that comments on pull requests");
  command->add_option("--action", call->action, "The copy of ivarfit that the workflow uses")
      ->type_name("OWNER/REPO@REF")
      ->needs(github);
  command->footer("Example:\n  ivarfit init --github");
  return {command, [call] { return run_init(*call); }};
}

}  // namespace ivarfit::cli
