#pragma once

#include <llvm/Support/JSON.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// Files and programs for tests that use the product as a user would.
namespace ivarfit::test {

/// A temporary folder, removed with all that it holds.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  [[nodiscard]] std::string path(std::string_view name = {}) const;
  /// Makes any folders in `name`, and returns the full path.
  std::string write(std::string_view name, std::string_view contents) const;

 private:
  std::filesystem::path root_;
};

std::string read_file(const std::string& path);

struct Outcome {
  /// Negative if the program could not run, or died of a signal.
  int status = 0;
  std::string out;
  std::string err;
};

/// The first word is the program, looked up in PATH.
Outcome run(const std::vector<std::string>& command, std::string_view input = {});

/// Throws, with the program's messages, unless it succeeds. Returns its output.
std::string output_of(const std::vector<std::string>& command, std::string_view input = {});

std::string ivarfit_program();
Outcome run_ivarfit(std::vector<std::string> arguments, std::string_view input = {});

/// The path of one of LLVM's programs, such as "clang" or "llvm-lipo".
std::string llvm_tool(std::string_view name);

/// Parsed JSON that throws, naming the key, when it is not as a test expects.
class Json {
 public:
  static Json parse(std::string_view text);

  Json operator[](std::string_view key) const;
  [[nodiscard]] bool has(std::string_view key) const;
  [[nodiscard]] std::vector<std::string> keys() const;
  [[nodiscard]] std::vector<Json> items() const;
  /// The element of this array whose "name" is `name`.
  [[nodiscard]] Json named(std::string_view name) const;
  [[nodiscard]] bool is_null() const { return value_->kind() == llvm::json::Value::Null; }
  [[nodiscard]] std::int64_t number() const;
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::string dump() const;

 private:
  explicit Json(std::shared_ptr<const llvm::json::Value> value) : value_(std::move(value)) {}

  std::shared_ptr<const llvm::json::Value> value_;
};

/// Runs ivarfit with `--format json`, and throws unless it succeeds.
Json ivarfit_json(std::vector<std::string> arguments, std::string_view input = {});

}  // namespace ivarfit::test
