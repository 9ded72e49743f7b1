#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "fix/replace_files.h"
#include "model/diagnostic.h"
#include "source/text/words.h"

namespace ivarfit::fix {

/// One stretch of a file's text, and what replaces it.
struct Splice {
  /// A real path.
  std::string path;
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string text;
};

/// A file's text, taken apart once for all the types in it.
class IndexedText {
 public:
  IndexedText(std::string path, std::string text);
  IndexedText(const IndexedText&) = delete;
  IndexedText& operator=(const IndexedText&) = delete;

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] source::Words words() const { return words_; }
  [[nodiscard]] std::size_t offset_of(const Location& location) const;
  [[nodiscard]] std::size_t offset_of(const source::Word& word) const {
    return static_cast<std::size_t>(word.text.data() - text_.data());
  }
  /// The splice that turns `before`, which stands at `begin`, into `after`, and touches nothing that they
  /// share.
  [[nodiscard]] Splice difference(std::size_t begin, std::string_view before, std::string_view after) const;

 private:
  std::string path_;
  std::string text_;
  std::vector<source::Word> words_;
  std::vector<std::size_t> line_starts_;
};

/// The files as the fixes so far have left them. Nothing is written.
class Texts {
 public:
  /// `file` is as a Location has it. Throws if it cannot be read, or could not be written back as it is.
  const IndexedText& of(Atom file);

  /// All the edits so far, with these made too. They must not overlap.
  [[nodiscard]] FileEdits with(std::vector<Splice> splices) const;
  void keep(FileEdits edits);
  [[nodiscard]] const FileEdits& edits() const { return edits_; }

 private:
  FileEdits edits_;
  /// By the name in a Location.
  std::map<std::string_view, IndexedText> indexed_;
};

}  // namespace ivarfit::fix
