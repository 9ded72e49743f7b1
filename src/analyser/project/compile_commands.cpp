#include "project/compile_commands.h"

#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <algorithm>
#include <filesystem>
#include <tuple>

#include "model/codes.h"
#include "project/source_files.h"
#include "support/wording.h"

namespace ivarfit {
namespace {

/// The compiler may come after a launcher, such as ccache.
bool runs_cxx_compiler(std::span<const std::string> words) {
  for (const llvm::StringRef word : words) {
    if (word.starts_with("-") || is_source(word)) break;
    if (llvm::sys::path::filename(word).contains("++")) return true;
  }
  return false;
}

auto closeness(const CommandTarget& built, Target wanted) {
  return std::tuple(
      built.platform && without_simulator(*built.platform) == without_simulator(wanted.platform),
      llvm::is_contained(built.archs, wanted.arch), built.platform == wanted.platform);
}

/// Of a universal build's, the one that most users run.
TargetRequest request_for(const CommandTarget& built) {
  if (built.archs.empty()) return {.platform = built.platform};
  return {std::ranges::min(built.archs), built.platform};
}

/// Empty if it is built for `target`, as far as its command says.
std::string other_target_of(const CommandTarget& built, Target target) {
  if (!built.platform) return built.foreign;
  const bool has_arch = built.archs.empty() || llvm::is_contained(built.archs, target.arch);
  if (has_arch && built.platform == target.platform) return {};
  return Target{has_arch ? target.arch : built.archs.front(), *built.platform}.description();
}

}  // namespace

CompileCommands::CompileCommands(const std::string& path, const std::set<std::string>& files)
    : database_(load_compile_database(path, files)) {}

std::string CompileCommands::Invocation::sdk() const {
  return target->platform && !target->sdk.empty() ? (std::filesystem::path(folder) / target->sdk).string()
                                                  : "";
}

CompileCommands::Invocation CompileCommands::invocation_of(const CompileCommand& command) {
  Invocation invocation{database_.moved.applied_to(command.folder),
                        {command.words.begin() + 1, command.words.end()}};
  if (runs_cxx_compiler(command.words)) invocation.flags.emplace_back("--driver-mode=g++");
  for (std::string& word : invocation.flags) {
    if (word.starts_with('@')) word = database_.moved.applied_to(word);
  }
  expand_response_files(invocation.flags, invocation.folder);
  for (std::string& word : invocation.flags) {
    if (!word.starts_with('@')) word = database_.moved.applied_to(word);
  }
  const auto [entry, is_new] = targets_.try_emplace(target_flags_among(invocation.flags));
  if (is_new) entry->second = target_of_command(entry->first);
  invocation.target = &entry->second;
  return invocation;
}

std::optional<CompileCommands::Invocation> CompileCommands::invocation_for(const std::string& file,
                                                                           Target target) {
  std::optional<Invocation> best;
  for (const auto& [name, command] : llvm::make_range(database_.commands.equal_range(file))) {
    Invocation invocation = invocation_of(command);
    if (!best || closeness(*invocation.target, target) > closeness(*best->target, target))
      best = std::move(invocation);
  }
  return best;
}

std::string CompileCommands::source_nearest_to(const std::string& header) const {
  // In the order of paths, View.m comes just after View.h, and View.cpp just before.
  const auto after = database_.commands.lower_bound(header);
  if (after == database_.commands.begin()) return after == database_.commands.end() ? "" : after->first;
  const std::string& before = std::prev(after)->first;
  const auto common = [&header](const std::string& file) { return std::ranges::mismatch(header, file).in1; };
  return after != database_.commands.end() && common(after->first) >= common(before) ? after->first : before;
}

std::optional<BuildSettings> CompileCommands::settings_for(const std::string& file, Target target,
                                                           std::optional<Language> language) {
  const std::string source = is_header(file) ? source_nearest_to(file) : file;
  std::optional<Invocation> invocation = invocation_for(source, target);
  if (!invocation) return std::nullopt;
  const CommandTarget& built = *invocation->target;
  const bool is_for_target =
      !built.platform || without_simulator(*built.platform) == without_simulator(target.platform);
  // A header far from any source may belong to some other build.
  const bool is_beside = llvm::sys::path::parent_path(source) == llvm::sys::path::parent_path(file);
  BuildSettings settings{.lists_every_macro = is_for_target && is_beside,
                         .lists_every_forced_include = is_beside,
                         .arc = false,
                         .modules = false};
  if (is_for_target) {
    settings.deployment_target = built.deployment_target;
    settings.sdk = invocation->sdk();
    settings.sdk_version = version_in_sdk_name(built.sdk);
  }
  if (language) invocation->flags.insert(invocation->flags.end(), {"-x", std::string(name_of(*language))});
  add_flags(settings, invocation->flags, invocation->folder, language_of(source).value_or(Language::objc),
            target, driver_answers_);
  return settings;
}

TargetRequest CompileCommands::complete(TargetRequest request, const std::set<std::string>& files) {
  std::map<std::pair<Platform, std::optional<Arch>>, std::size_t> votes;
  for (const auto& [file, command] : database_.commands) {
    if (!files.contains(file)) continue;
    const TargetRequest built = request_for(*invocation_of(command).target);
    // A 32-bit architecture that the user chose has platforms of its own.
    const bool fits_arch =
        !request.arch || request.arch == built.arch || Target{*request.arch}.word_size() == 8;
    if (built.platform && request.platform.value_or(*built.platform) == built.platform && fits_arch)
      ++votes[{*built.platform, built.arch}];
  }
  const auto winner = std::ranges::max_element(votes, {}, [](const auto& entry) { return entry.second; });
  if (winner == votes.end()) return request;
  request.platform = winner->first.first;
  if (!request.arch) request.arch = winner->first.second;
  return request;
}

std::vector<Remark> CompileCommands::notes_on(const std::set<std::string>& files, Target target) {
  // Each sentence, with the files that it is true of.
  std::map<std::string, std::vector<std::string>> findings;
  for (const std::string& file : files) {
    if (is_header(file)) continue;
    const auto note = [&](const std::string& text) { findings[text].push_back(display_path(file)); };
    const std::optional<Invocation> invocation = invocation_for(file, target);
    if (!invocation) {
      note("compile_commands.json has no entry, so the build's flags are not known");
      continue;
    }
    if (const std::string other = other_target_of(*invocation->target, target); !other.empty())
      note(fmt::format("compile_commands.json builds for {}, and this report is for {}", other,
                       target.description()));
    if (const std::string sdk = invocation->sdk(); !sdk.empty() && !llvm::sys::fs::is_directory(sdk))
      note(fmt::format("compile_commands.json names an SDK that is not here, {}", sdk));
  }
  std::vector<Remark> notes;
  if (!database_.moved.from.empty()) {
    notes.push_back({codes::build_database,
                     fmt::format("compile_commands.json was written in {}, which was taken to be {}",
                                 database_.moved.from, database_.moved.to)});
  }
  for (const auto& [text, concerned] : findings)
    notes.push_back({codes::build_database,
                     fmt::format("for {}, {}", first_of_many(concerned.front(), concerned.size()), text)});
  return notes;
}

}  // namespace ivarfit
