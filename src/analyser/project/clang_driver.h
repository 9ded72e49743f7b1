#pragma once

#include <clang/Frontend/CompilerInvocation.h>
#include <llvm/Option/ArgList.h>

#include <span>
#include <string>
#include <vector>

// Clang's driver, asked what a command line means. It runs nothing, and sees no file.
namespace ivarfit {

/// The result points into `words`.
llvm::opt::InputArgList parse_driver_flags(std::span<const std::string> words);

/// Adds the words that spell `flag`.
void spell_flag(const llvm::opt::Arg& flag, const llvm::opt::ArgList& flags, std::vector<std::string>& words);

struct DriverPlan {
  /// One for each architecture.
  std::vector<clang::CompilerInvocation> compilations;
  std::vector<std::string> errors;
};

/// What `clang WORDS -x LANGUAGE FILE` would ask of the front end.
DriverPlan plan_compilation(std::span<const std::string> words, const std::string& language);

}  // namespace ivarfit
