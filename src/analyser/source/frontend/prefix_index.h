#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringMap.h>

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "source/frontend/unit.h"
#include "source/text/header_names.h"

// Some apps import every header of theirs from the prefix header. Xcode compiles that once; parsed anew with
// each file, ten times the files would cost a hundred times as much. So the headers that a large prefix
// header reaches are indexed once, by what they declare, and each file gets only those that it needs, in
// their order.
//
// A header that was left out by mistake would nearly always cause an error, and the reader then parses the
// file again with all of them. What could be missed without an error is indexed exactly (macros, extensions
// and protocols), or keeps its header in every parse (packing, C++, and the import of a missing header).
namespace ivarfit::source {

class PrefixIndex {
 public:
  /// Of the forced includes of `unit`.
  explicit PrefixIndex(Unit unit);

  [[nodiscard]] bool is_worth_using() const;

  /// Takes the imports that `unit` can do without out of its headers. Returns the headers that it still
  /// reaches.
  std::set<std::string> prune(Unit& unit, const Outline& outline) const;

 private:
  class Selection;

  struct Import {
    std::size_t header = 0;
    std::string_view line;
  };

  struct Header {
    std::string path;
    const SourceText* source = nullptr;
    HeaderNames names;
    std::vector<Import> imports;
    /// The headers that may be the first to import it.
    std::vector<std::size_t> importers;
    /// One of those imports it whatever the conditionals say.
    bool is_surely_imported = false;
  };

  std::size_t add(const std::string& path, bool is_sure, const Unit& unit);

  std::vector<Header> headers_;
  llvm::StringMap<std::size_t> by_path_;
  llvm::DenseMap<llvm::StringRef, std::vector<std::size_t>> declarers_;
  llvm::DenseSet<llvm::StringRef> classes_;
  std::set<std::string> missing_;
  std::vector<std::size_t> always_needed_;
};

}  // namespace ivarfit::source
