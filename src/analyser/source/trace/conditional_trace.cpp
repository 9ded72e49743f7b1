#include "source/trace/conditional_trace.h"

#include <clang/Lex/MacroInfo.h>
#include <clang/Lex/PPCallbacks.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

#include "source/frontend/locator.h"
#include "source/trace/conditions.h"

namespace ivarfit::source {
namespace {

using clang::SourceLocation;

bool is_declaring_word(std::string_view word) {
  return is_one_of(word, {"interface", "property", "synthesize", "dynamic"});
}

/// `#ifndef NAME` and then `#define NAME`, with no value that a build would want to set.
bool is_include_guard(Words directive, std::string_view following) {
  const auto name = std::ranges::find_if(directive.subspan(1),
                                         [](const Word& word) { return word.is_name && word != "defined"; });
  const bool negated = directive[0] == "ifndef" || (directive.size() > 2 && directive.size() <= 6 &&
                                                    directive[1] == "!" && directive[2] == "defined");
  if (!negated || name == directive.end()) return false;
  const std::vector<Word> next = split_first_line(following);
  if (next.size() < 3 || next[1] != "define" || next[2].text != name->text) return false;
  return next.size() == 3 || llvm::StringRef(name->text).rtrim('_').ends_with_insensitive("_h");
}

class ConditionalTracer : public clang::PPCallbacks {
 public:
  ConditionalTracer(clang::Preprocessor& preprocessor, Locator& locator, const Unit& unit, Trace& trace)
      : locator_(locator), unit_(unit), trace_(trace), macros_(preprocessor, locator, unit, trace) {}

  void MacroDefined(const clang::Token& name, const clang::MacroDirective* directive) override {
    const llvm::StringRef macro = name.getIdentifierInfo()->getName();
    note_definition(macro);
    for (const clang::Token& token : directive->getMacroInfo()->tokens()) {
      const llvm::StringRef word =
          token.getIdentifierInfo() != nullptr ? token.getIdentifierInfo()->getName() : "";
      if (is_declaring_word(word) || trace_.declaring_macros.contains(word))
        trace_.declaring_macros.insert(macro);
    }
  }

  void MacroUndefined(const clang::Token& name, const clang::MacroDefinition& /*definition*/,
                      const clang::MacroDirective* /*directive*/) override {
    note_definition(name.getIdentifierInfo()->getName());
  }

  void PragmaDirective(SourceLocation at, clang::PragmaIntroducerKind introducer) override {
    if (introducer != clang::PIK_HashPragma) return;
    const std::vector<Word> line = split_first_line(text_from(at));
    if (line.size() < 3 || line[2] != "pack") return;
    std::vector<Flag> flags;
    for (const Word& word : line) {
      const MacroState macro = macros_.state_of(word.text);
      // An undefined name may be a label.
      if (macro.defined || looks_like_macro(word.text)) merge_flags(flags, macro.flags);
    }
    if (flags.empty()) return;
    trace_.branches.push_back({.condition = std::string(text_of(line)),
                               .where = locator_.locate(at),
                               .group = trace_.branches.size(),
                               .parent = innermost_arm(),
                               .taken = true,
                               .tokens = {position(), position()},
                               .text = text_of(Words(line).subspan(1)),
                               .flags = flags});
  }

  void If(SourceLocation at, clang::SourceRange /*condition*/, ConditionValueKind value) override {
    open(at, value == CVK_True);
  }
  void Ifdef(SourceLocation at, const clang::Token& /*name*/, const clang::MacroDefinition& macro) override {
    open(at, static_cast<bool>(macro));
  }
  void Ifndef(SourceLocation at, const clang::Token& /*name*/, const clang::MacroDefinition& macro) override {
    open(at, !macro);
  }
  void Elif(SourceLocation at, clang::SourceRange /*condition*/, ConditionValueKind value,
            SourceLocation /*first*/) override {
    next_arm(at, value == CVK_True);
  }
  void Elifdef(SourceLocation at, const clang::Token& /*name*/,
               const clang::MacroDefinition& macro) override {
    next_arm(at, static_cast<bool>(macro));
  }
  void Elifdef(SourceLocation at, clang::SourceRange /*condition*/, SourceLocation /*first*/) override {
    next_arm(at, false);
  }
  void Elifndef(SourceLocation at, const clang::Token& /*name*/,
                const clang::MacroDefinition& macro) override {
    next_arm(at, !macro);
  }
  void Elifndef(SourceLocation at, clang::SourceRange /*condition*/, SourceLocation /*first*/) override {
    next_arm(at, false);
  }
  void Else(SourceLocation at, SourceLocation /*first*/) override { next_arm(at, true); }

  void Endif(SourceLocation at, SourceLocation /*first*/) override {
    if (groups_.empty()) return;
    close_arm(at);
    groups_.pop_back();
  }

 private:
  struct Group {
    /// The arm that is open, unless this is an include guard or one of the prelude's.
    std::optional<std::size_t> arm;
    bool decided = false;
  };

  [[nodiscard]] std::size_t position() const { return trace_.tokens.size(); }

  /// From `location` to the end of its file.
  [[nodiscard]] std::string_view text_from(SourceLocation location) const {
    const auto [file, offset] = locator_.sources().getDecomposedLoc(location);
    return locator_.sources().getBufferData(file).substr(offset);
  }

  [[nodiscard]] std::optional<std::size_t> innermost_arm() const {
    const auto group = std::find_if(groups_.rbegin(), groups_.rend(),
                                    [](const Group& open) { return open.arm.has_value(); });
    return group == groups_.rend() ? std::nullopt : group->arm;
  }

  void note_definition(llvm::StringRef name) {
    macros_.note_definition(name);
    for (const Group& group : groups_) {
      if (group.arm && !trace_.branches[*group.arm].flags.empty())
        trace_.influences[name].push_back(*group.arm);
    }
  }

  [[nodiscard]] std::vector<Flag> flags_of(Words directive, SourceLocation at) const {
    if (directive.size() < 2) return {};
    if (directive[0].text.ends_with("def")) return flags_of_definedness(directive[1].text, macros_);
    return flags_of_condition(directive.subspan(1), macros_, locator_.file_of(at));
  }

  static std::string_view text_after(Words directive, std::string_view rest) {
    return rest.substr(text_of(directive).size());
  }

  void open(SourceLocation at, bool taken) {
    groups_.push_back({.decided = taken});
    // Clang takes the headers that were found by name for system headers too, so go by the path.
    const bool in_sdk = !unit_.build.sdk.empty() && locator_.file_of(at).starts_with(unit_.build.sdk);
    if (locator_.is_virtual(at) || in_sdk) return;
    const std::vector<Word> directive = split_first_line(text_from(at));
    const std::string_view following = text_after(directive, text_from(at));
    if (is_include_guard(directive, following)) return;
    std::string condition = "#";
    for (const Word& word : directive) {
      const bool spaced = &word != directive.data() && llvm::isSpace(*(word.text.data() - 1));
      condition.append(spaced ? " " : "").append(word.text);
    }
    trace_.branches.push_back({.condition = condition,
                               .where = locator_.locate(at),
                               .group = trace_.branches.size(),
                               .parent = innermost_arm(),
                               .taken = taken,
                               .is_open = true,
                               .tokens = {position(), position()},
                               .text = following,
                               .flags = flags_of(directive, at)});
    groups_.back().arm = trace_.branches.size() - 1;
  }

  void next_arm(SourceLocation at, bool holds) {
    if (groups_.empty() || !groups_.back().arm) return;
    close_arm(at);
    Group& group = groups_.back();
    const std::vector<Word> directive = split_first_line(text_from(at));
    Branch arm = trace_.branches[*group.arm];
    arm.taken = holds && !group.decided;
    arm.tokens = {position(), position()};
    arm.text = text_after(directive, text_from(at));
    arm.outline = {};
    group.arm.reset();
    // Once an arm is taken, later conditions matter only if that one is in doubt, and then it is cause
    // enough.
    if (!group.decided) merge_flags(arm.flags, flags_of(directive, at));
    group.decided = group.decided || holds;
    group.arm = trace_.branches.size();
    arm.is_open = true;
    trace_.branches.push_back(std::move(arm));
  }

  void close_arm(SourceLocation at) {
    const std::optional<std::size_t> index = groups_.back().arm;
    if (!index) return;
    Branch& arm = trace_.branches[*index];
    arm.is_open = false;
    arm.tokens.end = position();
    arm.text.remove_suffix(std::min(arm.text.size(), text_from(at).size()));
    arm.text = arm.text.substr(0, arm.text.rfind('#'));
    if (arm.taken) return;
    arm.outline = outline_of(arm.text);
    const bool declares = std::ranges::any_of(arm.outline.names, is_declaring_word);
    for (const std::string_view name : arm.outline.macros) {
      note_definition(name);
      if (declares) trace_.declaring_macros.insert(name);
    }
  }

  Locator& locator_;
  const Unit& unit_;
  Trace& trace_;
  std::vector<Group> groups_;
  MacroTable macros_;
};

}  // namespace

void trace_conditionals(clang::Preprocessor& preprocessor, Locator& locator, const Unit& unit, Trace& trace) {
  preprocessor.addPPCallbacks(std::make_unique<ConditionalTracer>(preprocessor, locator, unit, trace));
}

}  // namespace ivarfit::source
