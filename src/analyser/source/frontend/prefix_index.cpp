#include "source/frontend/prefix_index.h"

#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>

#include <utility>

#include "source/text/thinning.h"

namespace ivarfit::source {
namespace {

/// Below these, a prefix header costs little, and a header's imports are all taken to be needed.
constexpr std::size_t fewest_headers_to_prune = 48;
constexpr std::size_t fewest_imports_of_an_umbrella = 8;

}  // namespace

/// The headers that one file needs.
class PrefixIndex::Selection {
 public:
  Selection(const PrefixIndex& index, Unit& unit) : index_(index), unit_(unit) {}

  std::set<std::string> run(const Outline& outline) && {
    for (const std::size_t header : index_.always_needed_) need_header(header);
    for (const MacroSetting& macro : unit_.build.macros)
      llvm::for_each(outline_of(macro.text).names, [this](std::string_view name) { need_declarers(name); });
    need_all_of(outline, unit_.path);
    // Only imports lead to the file itself, and it may be a header of the index.
    if (const auto own = index_.by_path_.find(unit_.path); own != index_.by_path_.end())
      need_header(own->second);
    while (!waiting_.empty()) follow(index_.headers_[waiting_.pop_back_val()]);

    for (const std::size_t header : needed_) blank_other_imports(index_.headers_[header]);
    for (const llvm::StringRef name : forward_classes_)
      unit_.forward_classes += fmt::format("@class {};\n", name.str());
    return std::move(reached_);
  }

 private:
  void need_header(std::size_t header) {
    if (needed_.insert(header).second) waiting_.push_back(header);
  }

  void need_declarers(std::string_view name) {
    const auto declarers = index_.declarers_.find(name);
    if (declarers == index_.declarers_.end() || !names_.insert(declarers->first).second) return;
    for (const std::size_t header : declarers->second) need_header(header);
  }

  /// For the file, and the headers of its own that the prefix header does not reach.
  void need_all_of(const Outline& outline, std::string_view file) {
    for (const std::string_view name : outline.names) need_declarers(name);
    for (const Include& include : outline.includes) {
      const std::optional<std::string> path = unit_.locate(include, file);
      if (!path) continue;
      if (const auto indexed = index_.by_path_.find(*path); indexed != index_.by_path_.end()) {
        need_header(indexed->second);
      } else if (const SourceText* text = unit_.project->header_text(*path);
                 text != nullptr && reached_.insert(*path).second) {
        need_all_of(text->outline, *path);
      }
    }
  }

  void follow(const Header& header) {
    reached_.insert(header.path);
    for (const std::size_t importer : header.importers) need_header(importer);
    for (const std::string_view name : header.names.used) need_declarers(name);
    for (const std::string_view name : header.names.pointed_at) {
      // A name that is declared twice may be a class in one build, and a macro in another.
      const auto declarers = index_.declarers_.find(name);
      if (index_.classes_.contains(name) && declarers != index_.declarers_.end() &&
          declarers->second.size() == 1) {
        forward_classes_.insert(name);
      } else {
        need_declarers(name);
      }
    }
    if (header.imports.size() >= fewest_imports_of_an_umbrella) return;
    for (const Import& import : header.imports) need_header(import.header);
  }

  void blank_other_imports(const Header& header) {
    if (header.imports.size() < fewest_imports_of_an_umbrella) return;
    std::string& text = unit_.header_texts[header.source] = header.source->text;
    for (const Import& import : header.imports) {
      if (!needed_.contains(import.header)) blank_out(import.line, header.source->text, text);
    }
  }

  const PrefixIndex& index_;
  Unit& unit_;
  llvm::DenseSet<std::size_t> needed_;
  llvm::SmallVector<std::size_t> waiting_;
  llvm::DenseSet<llvm::StringRef> names_;
  std::set<llvm::StringRef> forward_classes_;
  std::set<std::string> reached_;
};

PrefixIndex::PrefixIndex(Unit unit) {
  for (const std::string& path : unit.build.forced_includes) {
    unit.path = path;
    always_needed_.push_back(add(path, true, unit));
  }
  if (!is_worth_using()) return;
  for (std::size_t index = 0; index < headers_.size(); ++index) {
    Header& header = headers_[index];
    const Outline& outline = header.source->outline;
    header.names = names_in_header(header.source->text);
    for (const std::string_view name : header.names.declared) declarers_[name].push_back(index);
    classes_.insert(outline.interfaces.begin(), outline.interfaces.end());
    const bool may_pack =
        (outline.mentions("pack") || outline.mentions("align") || outline.mentions("ms_struct")) &&
        outline.mentions("pragma");
    if (outline.has_cxx || may_pack || outline.mentions("_Pragma") || !header.source->problem.empty())
      always_needed_.push_back(index);
  }
}

bool PrefixIndex::is_worth_using() const { return headers_.size() >= fewest_headers_to_prune; }

std::size_t PrefixIndex::add(const std::string& path, bool is_sure, const Unit& unit) {
  const std::size_t index = by_path_.try_emplace(path, headers_.size()).first->second;
  if (index < headers_.size()) return index;
  const SourceText* source = unit.project->header_text(path);
  headers_.push_back({.path = path, .source = source, .is_surely_imported = is_sure});
  for (const Include& include : source->outline.includes) {
    const std::optional<std::string> found = unit.locate(include, path);
    if (!found || unit.project->header_text(*found) == nullptr) {
      if (unit.classify(include.name) == SdkHeader::foreign && missing_.insert(include.name).second)
        always_needed_.push_back(index);
      continue;
    }
    const bool is_new = !by_path_.contains(*found);
    const bool is_sure_import = is_sure && !include.is_conditional;
    const std::size_t imported = add(*found, is_sure_import, unit);
    Header& header = headers_[imported];
    if (is_new || !header.is_surely_imported) header.importers.push_back(index);
    header.is_surely_imported = header.is_surely_imported || is_sure_import;
    headers_[index].imports.push_back({imported, include.line});
    // Which of several namesakes is meant depends on the file that is being read.
    if (!unit.locate_by_path(include, path) && unit.project->has_namesakes(*found))
      always_needed_.push_back(imported);
  }
  return index;
}

std::set<std::string> PrefixIndex::prune(Unit& unit, const Outline& outline) const {
  return Selection(*this, unit).run(outline);
}

}  // namespace ivarfit::source
