#include "support/process.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Program.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "support/error.h"

namespace ivarfit::test {

Scratch::Scratch() {
  llvm::SmallString<128> path;
  if (const auto error = llvm::sys::fs::createUniqueDirectory("ivarfit-test", path))
    throw Error("{}", error.message());
  root_ = std::filesystem::canonical(path.str().str());
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(root_, ignored);
}

std::string Scratch::path(std::string_view name) const { return name.empty() ? root_ : root_ / name; }

std::string Scratch::write(std::string_view name, std::string_view contents) const {
  std::filesystem::create_directories((root_ / name).parent_path());
  std::ofstream(root_ / name, std::ios::binary) << contents;
  return path(name);
}

std::string read_file(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw Error("cannot read {}", path);
  std::ostringstream contents;
  contents << file.rdbuf();
  return contents.str();
}

Outcome run(const std::vector<std::string>& command, std::string_view input) {
  // No test or benchmark uses the cache of the person who runs it.
  ::setenv("IVARFIT_CACHE_DIR", "", 1);
  const auto program = llvm::sys::findProgramByName(command.front());
  if (!program) throw Error("{} is not installed", command.front());
  const Scratch streams;
  const std::string in = streams.write("in", input);
  const std::string out = streams.write("out", "");
  const std::string err = streams.write("err", "");
  const std::vector<llvm::StringRef> words(command.begin(), command.end());
  const int status = llvm::sys::ExecuteAndWait(*program, words, std::nullopt, {in, out, err});
  return {status, read_file(out), read_file(err)};
}

std::string output_of(const std::vector<std::string>& command, std::string_view input) {
  Outcome outcome = run(command, input);
  if (outcome.status != 0)
    throw Error("{} ended with status {}: {}", command.front(), outcome.status, outcome.err);
  return std::move(outcome.out);
}

std::string ivarfit_program() { return IVARFIT_PROGRAM; }

Outcome run_ivarfit(std::vector<std::string> arguments, std::string_view input) {
  arguments.insert(arguments.begin(), ivarfit_program());
  return run(arguments, input);
}

std::string llvm_tool(std::string_view name) {
  // Homebrew keeps lld apart from the rest, and scripts/test puts it on PATH.
  const std::string beside_clang = fmt::format("{}/{}", IVARFIT_LLVM_TOOLS, name);
  return llvm::sys::fs::exists(beside_clang) ? beside_clang : std::string(name);
}

Json Json::parse(std::string_view text) {
  llvm::Expected<llvm::json::Value> value = llvm::json::parse(text);
  if (!value) throw Error("not JSON ({}): {}", llvm::toString(value.takeError()), text.substr(0, 200));
  return Json(std::make_shared<const llvm::json::Value>(std::move(*value)));
}

bool Json::has(std::string_view key) const {
  return value_->getAsObject() != nullptr && value_->getAsObject()->get(key) != nullptr;
}

Json Json::operator[](std::string_view key) const {
  if (!has(key)) throw Error("no key \"{}\" in {}", key, dump());
  return Json({value_, value_->getAsObject()->get(key)});
}

std::vector<std::string> Json::keys() const {
  if (value_->getAsObject() == nullptr) throw Error("not an object: {}", dump());
  std::vector<std::string> keys;
  for (const auto& member : *value_->getAsObject()) keys.push_back(member.first.str());
  std::ranges::sort(keys);
  return keys;
}

std::vector<Json> Json::items() const {
  if (value_->getAsArray() == nullptr) throw Error("not an array: {}", dump());
  std::vector<Json> items;
  for (const llvm::json::Value& item : *value_->getAsArray()) items.push_back(Json({value_, &item}));
  return items;
}

Json Json::named(std::string_view name) const {
  for (const Json& item : items()) {
    if (item["name"].text() == name) return item;
  }
  throw Error("nothing is named {} in {}", name, dump());
}

std::int64_t Json::number() const {
  if (const auto number = value_->getAsInteger()) return *number;
  throw Error("not a whole number: {}", dump());
}

std::string Json::text() const {
  if (const auto text = value_->getAsString()) return text->str();
  throw Error("not a string: {}", dump());
}

std::string Json::dump() const { return llvm::formatv("{0}", *value_); }

Json ivarfit_json(std::vector<std::string> arguments, std::string_view input) {
  arguments.insert(arguments.begin(), ivarfit_program());
  arguments.insert(arguments.end(), {"--format", "json"});
  return Json::parse(output_of(arguments, input));
}

}  // namespace ivarfit::test
