#include "source/audit/class_audit.h"

#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>

#include <algorithm>

#include "source/sdk/sdk_headers.h"
#include "source/trace/trace_index.h"

namespace ivarfit::source {
namespace {

/// "name" for a getter and "setName:" for a setter.
std::string accessor_key(std::string_view selector, bool takes_arguments) {
  return std::string(selector) + (takes_arguments ? ":" : "");
}

std::set<std::string> methods_in_text(std::string_view text) {
  const std::vector<Word> words = split_words(text);
  std::set<std::string> keys;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (words.end() - word < 3 || word[1] != "(") continue;
    // A macro that is given a property's name may write its getter.
    if (word->is_name && looks_like_macro(word->text) && (word->starts_line || word == words.begin()))
      keys.emplace(word[2].text);
    if (*word != "-") continue;
    int depth = 0;
    auto name = word + 1;
    do {
      depth += static_cast<int>(*name == "(") - static_cast<int>(*name == ")");
    } while (++name != words.end() && depth > 0);
    if (name != words.end()) keys.insert(accessor_key(name->text, name + 1 != words.end() && name[1] == ":"));
  }
  return keys;
}

class ClassAuditor {
 public:
  ClassAuditor(const ClassDeclarations& facts, const ContainersByName& containers, const Trace& trace,
               const Unit& unit, Findings& findings)
      : facts_(facts), containers_(containers), trace_(trace), audit_(trace, unit), findings_(findings) {}

  void run() {
    // They are in one array, so this is the file's order.
    std::set<const Container*> parts;
    const auto add_parts_of = [&](std::string_view name) {
      for (const auto& [key, container] : llvm::make_range(containers_.equal_range(name))) {
        const bool declares =
            container->kind == Container::Kind::interface || container->kind == Container::Kind::extension;
        const std::size_t position = container->tokens.begin;
        if (position == facts_.implementation || (declares && position < facts_.implementation))
          parts.insert(container);
      }
    };
    add_parts_of(facts_.name);
    std::ranges::for_each(facts_.ancestors, add_parts_of);
    for (const Container* part : parts) part->name == facts_.name ? check_own(*part) : check_ancestor(*part);
  }

 private:
  [[nodiscard]] bool was_parsed(TokenRange range) const {
    const auto next = facts_.parsed.lower_bound(range.begin);
    return next != facts_.parsed.end() && *next < range.end;
  }

  void report_lost(TokenRange range, std::string_view what, Findings& findings) const {
    Findings cause;
    audit_.check_faults(range, cause);
    findings.take_doubts(cause);
    if (cause.doubts.empty())
      findings.doubt(Certainty::unknown, codes::lost_declaration,
                     fmt::format("{} was lost to an error before it", what));
  }

  /// Without its main @interface nothing would compile, so a conditional around all of that is no doubt.
  void check_part(TokenRange part, const Container& container, Findings& findings) const {
    audit_.check_enclosing(part, facts_.implementation,
                           container.kind == Container::Kind::interface ? container.tokens : TokenRange{},
                           findings);
  }

  void check_frame(const Container& container, Findings& findings) const {
    if (!container.has_end)
      findings.doubt(Certainty::unknown, codes::compile_error,
                     fmt::format("an @end of {} is missing", container.name));
    if (!facts_.parsed.contains(container.tokens.begin)) {
      report_lost({container.tokens.begin, container.ivars.end},
                  fmt::format("a declaration of {}", container.name), findings);
    }
    audit_.check({container.head.begin + 1, container.head.end}, findings);
    if (container.ivars.begin == container.ivars.end) return;

    audit_.check(container.ivars, findings);
    for (const TokenRange statement :
         split_statements(trace_, {container.ivars.begin + 1, container.ivars.end - 1})) {
      check_part(statement, container, findings);
      const bool declares_no_ivar =
          trace_.text_at(statement.begin).ends_with("_assert") || trace_.text_at(statement.end - 2) == "}";
      if (!was_parsed(statement) && !declares_no_ivar)
        report_lost(statement, fmt::format("an ivar of {}", container.name), findings);
    }
  }

  void check_property(const Member& member, const Container& container, Findings& findings) const {
    if (!facts_.parsed.contains(member.tokens.begin))
      report_lost(member.tokens, fmt::format("a property of {}", container.name), findings);
    const bool has_ivar = std::ranges::any_of(facts_.properties, [&](const PropertyFacts& property) {
      return property.position == member.tokens.begin && property.has_ivar;
    });
    // An error may be just why it has no ivar.
    audit_.check_faults(member.tokens, findings);
    // A macro between the name and the `;` is an attribute of the property, which its ivar does not get.
    audit_.check_context({member.tokens.begin, member.tokens.end - 1}, findings);
    if (has_ivar || container.name != facts_.name) check_part(member.tokens, container, findings);
  }

  [[nodiscard]] bool has_syntax_fault(TokenRange range) const {
    return std::ranges::count(audit_.faults_in(range), Fault::Kind::syntax, &Fault::kind) != 0;
  }

  /// The accessors whose presence decides, in this build or another, whether a property gets an ivar.
  [[nodiscard]] std::set<std::string> decisive_accessors(const Container& implementation) const {
    std::set<std::string> written;
    for (const Member& member : implementation.members)
      written.insert(accessor_key(member.selector, member.takes_arguments));
    for (const Branch* branch : branches_near(trace_, implementation.tokens)) {
      if (!branch->taken && implementation.tokens.contains(branch->tokens.begin))
        written.merge(methods_in_text(branch->text));
    }
    for (const MacroUse& use : macro_uses_near(trace_, implementation.tokens)) {
      if (implementation.tokens.contains(use.tokens.begin)) written.merge(methods_in_text(use.invocation));
    }
    std::set<std::string> decisive;
    for (const PropertyFacts& property : facts_.properties) {
      if (std::ranges::all_of(property.accessors,
                              [&](const std::string& key) { return written.contains(key); })) {
        decisive.insert(property.accessors.begin(), property.accessors.end());
      }
    }
    return decisive;
  }

  void check_member(const Member& member, const Container& container, const std::set<std::string>& decisive) {
    switch (member.kind) {
      case Member::Kind::property: check_property(member, container, findings_); return;
      case Member::Kind::synthesize:
        // @dynamic of a property that is not in sight changes nothing.
        if (trace_.text_at(member.tokens.begin + 1) == "synthesize" || has_syntax_fault(member.tokens)) {
          audit_.check_faults(member.tokens, findings_);
          if (!facts_.parsed.contains(member.tokens.begin))
            report_lost(member.tokens, "a @synthesize", findings_);
        }
        audit_.check_context(member.tokens, findings_);
        check_part(member.tokens, container, findings_);
        return;
      case Member::Kind::method:
        if (!decisive.contains(accessor_key(member.selector, member.takes_arguments))) return;
        if (!facts_.parsed.contains(member.tokens.begin))
          report_lost(member.tokens, fmt::format("the accessor {}", member.selector), findings_);
        audit_.check_context({member.tokens.begin, member.tokens.begin + 1}, findings_);
        check_part({member.tokens.begin, member.body}, container, findings_);
        return;
      case Member::Kind::other:
        // The parser may have read it differently, and it may be a macro that declares anything.
        if (has_syntax_fault({member.tokens.begin, std::min(member.tokens.end, member.tokens.begin + 3)}))
          audit_.check_faults(member.tokens, findings_);
        return;
    }
  }

  /// `matters` judges text that was skipped, or that was given to a macro which another build defines
  /// otherwise.
  void check_between_members(const Container& container, const std::function<bool(std::string_view)>& matters,
                             Findings& findings) const {
    std::vector<TokenRange> members;
    members.reserve(container.members.size());
    for (const Member& member : container.members) members.push_back(member.tokens);
    audit_.check_gaps(
        {container.ivars.end - 1, container.tokens.end - 1}, members,
        [&](const Branch& skipped) { return matters(skipped.text); },
        [&](const MacroUse& use) {
          return trace_.declaring_macros.contains(use.name) || matters(use.invocation);
        },
        findings);
  }

  [[nodiscard]] bool may_declare(std::string_view text) const {
    const std::vector<Word> words = split_words(text);
    const auto declares = [](const Word& first, const Word& second) {
      return (first == "@" && (second == "property" || second == "synthesize" || second == "dynamic")) ||
             (first == "#" && (second == "include" || second == "import"));
    };
    const auto is_declaring_macro = [this](const Word& word) {
      return trace_.declaring_macros.contains(word.text);
    };
    return std::ranges::adjacent_find(words, declares) != words.end() ||
           (!words.empty() && words.front() == "{") || std::ranges::any_of(words, is_declaring_macro);
  }

  void check_own(const Container& container) {
    check_frame(container, findings_);
    const bool implements = container.kind == Container::Kind::implementation;
    const std::set<std::string> decisive =
        implements ? decisive_accessors(container) : std::set<std::string>();
    for (const Member& member : container.members) check_member(member, container, decisive);
    const auto matters = [&](std::string_view text) {
      return may_declare(text) || std::ranges::any_of(methods_in_text(text), [&](const std::string& key) {
               return decisive.contains(key);
             });
    };
    check_between_members(container, matters, findings_);
  }

  /// An ancestor's visible ivars move this class's, and its properties take the place of this class's own.
  void check_ancestor(const Container& container) {
    Findings inherited;
    if (container.kind != Container::Kind::protocol) check_frame(container, inherited);
    const auto is_shared = [this](std::string_view word) {
      return std::ranges::count(facts_.properties, word, &PropertyFacts::name) != 0;
    };
    for (const Member& member : container.members) {
      if (member.kind != Member::Kind::property) continue;
      for (std::size_t position = member.tokens.begin; position < member.tokens.end; ++position) {
        if (trace_.is_name_at(position) && is_shared(trace_.text_at(position)))
          check_property(member, container, inherited);
      }
    }
    if (!facts_.automatic_properties.empty()) {
      const auto matters = [&](std::string_view text) {
        return may_declare(text) && std::ranges::any_of(split_words(text), is_shared, &Word::text);
      };
      check_between_members(container, matters, inherited);
      for (const std::string_view protocol : container.protocols)
        check_inherited_protocol(protocol, container);
    }
    findings_.take_doubts(inherited);
  }

  void check_inherited_protocol(std::string_view name, const Container& adopter) {
    if (!protocols_seen_.insert(name).second) return;
    for (const auto& [key, container] : llvm::make_range(containers_.equal_range(name))) {
      if (container->kind == Container::Kind::protocol) return check_ancestor(*container);
    }
    // With the few exceptions that the prelude declares, Apple's delegate protocols have only methods.
    if (has_apple_prefix(name) && (name.ends_with("Delegate") || name.ends_with("DataSource"))) return;
    findings_.doubt(
        Certainty::assumed, codes::undeclared_name,
        fmt::format("{} adopts {}, which was not seen; a property that it declares would get no ivar here",
                    adopter.name, name),
        audit_.remedy_for_name(name));
  }

  const ClassDeclarations& facts_;
  const ContainersByName& containers_;
  const Trace& trace_;
  const Audit audit_;
  Findings& findings_;
  std::set<std::string_view> protocols_seen_;
};

}  // namespace

ClassAudit::ClassAudit(const std::vector<Container>& containers, const Trace& trace, const Unit& unit)
    : trace_(trace), unit_(unit), unseen_(trace, unit) {
  for (const Container& container : containers) containers_.emplace(container.name, &container);
}

void ClassAudit::check(const ClassDeclarations& facts, Findings& findings) const {
  ClassAuditor(facts, containers_, trace_, unit_, findings).run();
  unseen_.check(facts, findings);
}

}  // namespace ivarfit::source
