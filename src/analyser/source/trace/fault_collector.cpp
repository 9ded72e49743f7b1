#include "source/trace/fault_collector.h"

#include <clang/Basic/DiagnosticLex.h>
#include <clang/Basic/DiagnosticParse.h>
#include <clang/Basic/DiagnosticSema.h>

#include <algorithm>

#include "source/frontend/locator.h"

namespace ivarfit::source {
namespace {

Fault::Kind kind_of_error(unsigned id) {
  using namespace clang::diag;
  switch (id) {
    case err_unknown_typename:
    case err_undeclared_var_use:
    case err_undef_superclass:
    case err_no_template:
    case err_no_member:
    case err_no_member_template:
    case err_typename_nested_not_found:
    case err_expected_namespace_name:
    case err_expected_class_name:
    case err_unknown_template_name:
    case err_missing_type_specifier:
    case ext_missing_type_specifier:
    case err_ident_list_in_fn_declaration: return Fault::Kind::unknown_name;
    case err_forward_superclass:
    case err_statically_allocated_object: return Fault::Kind::incomplete_name;
    case err_undeclared_protocol:
    case err_objc_type_arg_missing: return Fault::Kind::unknown_protocol;
    case err_objc_type_args_and_protocols:
    case err_objc_type_arg_does_not_match_bound:
    case err_objc_type_args_non_parameterized_class:
    case err_objc_type_args_wrong_arity:
    case err_objc_type_arg_not_id_compatible:
    case err_cocoa_naming_owned_rule:
    case err_pp_hash_error: return Fault::Kind::harmless;
    default: break;
  }
  const llvm::StringRef category =
      clang::DiagnosticIDs::getCategoryNameFromID(clang::DiagnosticIDs::getCategoryNumberForDiag(id));
  if (category == "Semantic Issue") return Fault::Kind::other;
  // A file that is built without ARC breaks its rules, and has the same layouts.
  if (category.starts_with("ARC") || category == "Nullability Issue") return Fault::Kind::harmless;
  return Fault::Kind::syntax;
}

bool points_at_earlier_declaration(unsigned id) {
  using namespace clang::diag;
  return id == note_previous_definition || id == note_previous_declaration || id == note_previous_use ||
         id == note_declared_at || id == note_ambiguous_candidate || id == note_template_prev_declaration;
}

}  // namespace

void FaultCollector::HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                                      const clang::Diagnostic& diagnostic) {
  if (level == clang::DiagnosticsEngine::Note && trace_ != nullptr &&
      points_at_earlier_declaration(diagnostic.getID())) {
    note_clash(diagnostic.getLocation());
  }
  if (level < clang::DiagnosticsEngine::Error) return;
  llvm::SmallString<128> message;
  diagnostic.FormatDiagnostic(message);
  if (trace_ == nullptr) {
    if (setup_error_.empty()) setup_error_ = message.str();
    return;
  }
  // Until it is placed, a fault is at the last token that was read.
  const std::size_t position = std::max<std::size_t>(trace_->tokens.size(), 1) - 1;
  trace_->faults.push_back({kind_of_error(diagnostic.getID()), position, message.str().str(),
                            locator_->locate(diagnostic.getLocation())});
  locations_.push_back(diagnostic.getLocation());
  // An error in one of its templates comes later, and concerns only that use.
  const bool in_prelude = !trace_->tokens.empty() &&
                          locator_->file_of(diagnostic.getLocation()) == prelude_path && !past_prelude();
  if (in_prelude && trace_->prelude_error.empty()) trace_->prelude_error = message.str();
}

bool FaultCollector::past_prelude() const {
  // The parser is a token or two ahead of what it complains about.
  const Token& recent =
      trace_->tokens[trace_->tokens.size() - std::min<std::size_t>(trace_->tokens.size(), 3)];
  return locator_->file_of(clang::SourceLocation::getFromRawEncoding(recent.location)) != prelude_path;
}

void FaultCollector::note_clash(clang::SourceLocation earlier) {
  if (locations_.empty() || locator_->is_virtual(locations_.back())) return;
  if (const Atom file = locator_->file_of(earlier);
      file == prelude_path || file == guesses_path || file == swift_header_path)
    add_clash(earlier);
}

void FaultCollector::add_clash(clang::SourceLocation name) {
  const std::vector<Word> words = split_first_line(locator_->sources().getCharacterData(name));
  if (!words.empty() && words.front().is_name) trace_->clashes.emplace_back(words.front().text);
}

/// `typedef int bool;` and `enum { TRUE }` declare what the prelude has as a macro.
void FaultCollector::note_macro_clash(const Fault& fault) {
  for (const std::size_t position : {fault.position, fault.position + 1}) {
    const std::string_view text = trace_->text_at(position);
    const bool is_constant =
        (text == "0" || text == "(") && position == fault.position && fault.kind == Fault::Kind::syntax;
    if (!is_constant && (text != "_Bool" || trace_->text_at(position + 1) != ";")) continue;
    const clang::SourceManager& sources = locator_->sources();
    const auto location = clang::SourceLocation::getFromRawEncoding(trace_->tokens[position].location);
    if (locator_->file_of(sources.getSpellingLoc(location)) == prelude_path &&
        !locator_->is_virtual(location))
      add_clash(sources.getExpansionLoc(location));
  }
}

void FaultCollector::place_faults() {
  const clang::SourceManager& sources = locator_->sources();
  for (std::size_t index = 0; index < locations_.size(); ++index) {
    std::size_t& position = trace_->faults[index].position;
    if (const auto exact = trace_->position_of(locations_[index].getRawEncoding())) {
      position = *exact;
      continue;
    }
    // It points between tokens, as "expected ';'" does: take the one before.
    const auto is_later = [&](const Token& token) {
      return sources.isBeforeInTranslationUnit(locations_[index],
                                               clang::SourceLocation::getFromRawEncoding(token.location));
    };
    while (locations_[index].isValid() && position > 0 && is_later(trace_->tokens[position])) --position;
  }
  std::ranges::stable_sort(trace_->faults, {}, &Fault::position);
  for (const Fault& fault : trace_->faults) note_macro_clash(fault);
}

}  // namespace ivarfit::source
