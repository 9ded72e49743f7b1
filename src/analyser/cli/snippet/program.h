#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "cli/snippet/pieces.h"

// What the files of a program declare and mention, read without a compiler.
namespace ivarfit::cli::snippet {

struct File {
  File(std::string file_name, std::string file_text);
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  /// The path, or "<stdin>".
  std::string name;
  std::string text;
  std::vector<source::Word> words;
  std::vector<Piece> pieces;

  [[nodiscard]] std::filesystem::path folder() const;
  [[nodiscard]] bool has(Role role) const;
  [[nodiscard]] bool has(Role role, std::string_view piece_name) const;
  /// Whether it has one of a list of names, as source::is_among reads it.
  [[nodiscard]] bool mentions(llvm::StringRef names) const;
};

class Program {
 public:
  explicit Program(std::vector<std::filesystem::path> include_folders)
      : include_folders_(std::move(include_folders)) {}

  /// Also reads the headers that it imports in quotes.
  void add_source(std::string name, std::string text);

  [[nodiscard]] const std::deque<File>& sources() const { return sources_; }

  /// Empty if the header is nowhere to be found. `quoted` is an import's name.
  [[nodiscard]] std::filesystem::path find_header(const File& importer, std::string_view quoted) const;

  // These look in the headers too.
  [[nodiscard]] bool any_file(const std::function<bool(const File&)>& test) const;
  [[nodiscard]] bool has(Role role, std::string_view name) const;
  [[nodiscard]] bool mentions(llvm::StringRef names) const;

 private:
  void read_headers_of(const File& importer);

  std::vector<std::filesystem::path> include_folders_;
  std::deque<File> sources_;
  std::deque<File> headers_;
  std::set<std::string> header_paths_;
};

}  // namespace ivarfit::cli::snippet
