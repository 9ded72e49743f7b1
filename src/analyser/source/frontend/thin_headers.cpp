#include "source/frontend/thin_headers.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <vector>

#include "project/source_files.h"

namespace ivarfit::source {

void thin_headers(Unit& unit, const Outline& outline, const std::set<std::string>& headers) {
  llvm::DenseSet<llvm::StringRef> mentioned(outline.names.begin(), outline.names.end());
  llvm::DenseSet<llvm::StringRef> macros(outline.macros.begin(), outline.macros.end());
  for (const MacroSetting& macro : unit.build.macros) {
    macros.insert(macro.name());
    for (const std::string_view name : outline_of(macro.text).names) mentioned.insert(name);
  }
  std::vector<const SourceText*> sources;
  for (const std::string& path : headers) {
    const SourceText* source = path != unit.path ? unit.project->header_text(path) : nullptr;
    if (source == nullptr) continue;
    mentioned.insert(source->spare_text().other_names.begin(), source->spare_text().other_names.end());
    macros.insert(source->outline.macros.begin(), source->outline.macros.end());
    // Any other file may be included in the middle of a declaration.
    if (is_header(path)) sources.push_back(source);
  }

  const auto is_macro = [&macros](std::string_view name) { return macros.contains(name); };
  for (const SourceText* source : sources) {
    if (source->spare_text().functions.empty()) continue;
    std::string& text = unit.header_texts.try_emplace(source, source->text).first->second;
    for (const SpareFunction& function : source->spare_text().functions) {
      const bool is_needed =
          !function.name.empty() && (mentioned.contains(function.name) || is_macro(function.name));
      if (!is_needed && std::ranges::none_of(function.specifiers, is_macro))
        blank_out(function.text, source->text, text);
    }
  }
}

}  // namespace ivarfit::source
