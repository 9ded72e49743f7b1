#include "project/compile_database.h"

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/StringSaver.h>
#include <llvm/Support/YAMLParser.h>

#include <algorithm>
#include <filesystem>
#include <ranges>
#include <utility>

#include "project/source_files.h"
#include "support/error.h"
#include "support/files.h"

namespace ivarfit {
namespace {

using CommandsByFile = std::multimap<std::string, CompileCommand>;

constexpr std::size_t largest_database = std::size_t{512} << 20;

std::string text_of_scalar(llvm::yaml::Node* node) {
  llvm::SmallString<256> storage;
  const auto* scalar = llvm::dyn_cast_or_null<llvm::yaml::ScalarNode>(node);
  return scalar != nullptr ? scalar->getValue(storage).str() : "";
}

std::vector<std::string> words_of_command(llvm::StringRef command) {
  llvm::BumpPtrAllocator strings;
  llvm::StringSaver saver(strings);
  llvm::SmallVector<const char*> words;
  llvm::cl::TokenizeGNUCommandLine(command, saver, words);
  return {words.begin(), words.end()};
}

/// An entry with no file, as xcode-build-server writes for a Swift module, is passed over.
void read_entry(llvm::yaml::MappingNode& entry, const std::filesystem::path& home, CommandsByFile& commands) {
  std::map<std::string, std::string> texts;
  std::vector<std::string> words;
  for (llvm::yaml::KeyValueNode& member : entry) {
    const std::string key = text_of_scalar(member.getKey());
    auto* list = llvm::dyn_cast_or_null<llvm::yaml::SequenceNode>(member.getValue());
    if (list == nullptr) texts[key] = text_of_scalar(member.getValue());
    if (list == nullptr || key != "arguments") continue;
    for (llvm::yaml::Node& word : *list) words.push_back(text_of_scalar(&word));
  }
  if (words.empty()) words = words_of_command(texts["command"]);
  if (words.empty() || !is_source(texts["file"])) return;
  const std::filesystem::path folder = home / texts["directory"];
  commands.emplace(real_path((folder / texts["file"]).lexically_normal()),
                   CompileCommand{folder, std::move(words)});
}

/// As YAML, like Clang's own tools, since a database joined from fragments often ends in a comma.
CommandsByFile read_entries(const std::string& path) {
  const std::string text = read_text(path, largest_database, "a compilation database");
  llvm::SourceMgr sources;
  std::string error;
  sources.setDiagHandler(
      [](const llvm::SMDiagnostic& diagnostic, void* first) {
        std::string& message = *static_cast<std::string*>(first);
        if (message.empty())
          message = fmt::format("{}: {}", diagnostic.getLineNo(), diagnostic.getMessage().str());
      },
      &error);
  llvm::yaml::Stream stream(text, sources);
  auto* entries = llvm::dyn_cast_or_null<llvm::yaml::SequenceNode>(stream.begin()->getRoot());
  if (entries == nullptr) throw Error("{}: a compilation database is a JSON array, and this is none", path);
  CommandsByFile commands;
  const std::filesystem::path home = std::filesystem::path(real_path(path)).parent_path();
  for (llvm::yaml::Node& entry : *entries) {
    if (auto* members = llvm::dyn_cast<llvm::yaml::MappingNode>(&entry)) read_entry(*members, home, commands);
  }
  if (!error.empty()) throw Error("{}:{}", path, error);
  return commands;
}

/// What is left of two paths without the names that they end in alike.
MovedFolder without_common_end(llvm::StringRef there, llvm::StringRef here) {
  namespace path = llvm::sys::path;
  do {
    there = path::parent_path(there);
    here = path::parent_path(here);
  } while (path::filename(there) == path::filename(here) && there.count('/') > 1 && here.count('/') > 1);
  return {there.str(), here.str()};
}

/// The move that finds the most of the build's files here. A namesake in some other project finds few.
MovedFolder find_move(const CommandsByFile& commands, const std::set<std::string>& files) {
  constexpr std::size_t most_moves = 16;
  std::multimap<llvm::StringRef, llvm::StringRef> by_name;
  for (const std::string& file : files) by_name.emplace(llvm::sys::path::filename(file), file);
  std::set<std::pair<std::string, std::string>> moves;
  for (const auto& [there, command] : commands) {
    if (moves.size() >= most_moves || llvm::sys::fs::exists(there)) continue;
    for (const auto& [name, here] : llvm::make_range(by_name.equal_range(llvm::sys::path::filename(there)))) {
      const MovedFolder move = without_common_end(there, here);
      if (moves.size() < most_moves) moves.emplace(move.from, move.to);
    }
  }
  MovedFolder best;
  std::ptrdiff_t most_found = 0;
  for (const auto& [from, to] : moves) {
    const MovedFolder move{from, to};
    const std::ptrdiff_t found = std::ranges::count_if(commands, [&move](const auto& entry) {
      const std::string here = move.applied_to(entry.first);
      return here != entry.first && llvm::sys::fs::exists(here);
    });
    if (found == most_found) best = {};
    if (found > most_found) best = move;
    most_found = std::max(most_found, found);
  }
  const bool is_chance = most_found == 1 && commands.size() > 2;
  return is_chance ? MovedFolder() : best;
}

}  // namespace

std::string MovedFolder::applied_to(std::string word) const {
  const std::size_t start = word.find('/');
  if (from.empty() || start == std::string::npos || !(word.substr(start) + "/").starts_with(from + "/"))
    return word;
  return word.replace(start, from.size(), to);
}

CompileDatabase load_compile_database(const std::string& path, const std::set<std::string>& files) {
  CompileDatabase database{
      read_entries(llvm::sys::fs::is_directory(path) ? path + "/compile_commands.json" : path)};
  if (std::ranges::any_of(files, [&](const std::string& file) { return database.commands.contains(file); }))
    return database;
  database.moved = find_move(database.commands, files);
  for (auto& [file, command] : std::exchange(database.commands, {}))
    database.commands.emplace(real_path(database.moved.applied_to(file)), std::move(command));
  return database;
}

}  // namespace ivarfit
