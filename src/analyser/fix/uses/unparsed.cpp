// Text that Clang's tree leaves out: an inactive branch of an #if, or a statement that was dropped for an
// error. Every name that leads to a subject is looked for in the text. One that the tree does not know at
// that place is a use that nothing vouches for, unless it plainly reads or writes one field.
#include <clang/AST/DeclObjC.h>
#include <clang/Basic/SourceManager.h>

#include <algorithm>

#include "fix/rewrite/brackets.h"
#include "fix/uses/inspection.h"
#include "source/frontend/locator.h"
#include "source/text/words.h"

namespace ivarfit::fix {
namespace {

using source::Words;

/// What a name may stand for.
struct Meaning {
  enum class Kind : std::uint8_t { type_or_function, value, ivar_of_subject };

  Kind kind = Kind::type_or_function;
  SubjectSet subjects;
  /// For a local name, the text of its function.
  std::string_view scope;
};

struct FileText {
  clang::SourceLocation start;
  std::string_view text;
  std::vector<source::Word> words;
};

/// Whether `&` stands before the path that ends in the name at `index`, as in `&(*all)[2].item`.
bool has_address_taken(Words words, std::size_t index) {
  while (index > 1) {
    const source::Word& before = words[--index];
    if (before == "&") return !words[index - 1].is_name || words[index - 1] == "return";
    if (is_closing(before) && is_one_of(words[index + 1], {".", "->", "["})) {
      index = enclosing_bracket(words, index);
      if (index == SIZE_MAX) return true;
    } else if (!is_one_of(before, {".", "->", "(", "*"}) &&
               !(before.is_name && is_one_of(words[index + 1], {".", "->", "["}))) {
      break;
    }
  }
  return false;
}

/// `p->x`, `all[i].x`, `!p` or `p == NULL`.
bool is_plain_access(Words words, std::size_t index) {
  std::size_t next = index + 1;
  while (next < words.size() && words[next] == "[") next = step_over(words, next);
  if (next + 2 >= words.size() || has_address_taken(words, index)) return false;
  if (is_one_of(words[next], {".", "->"})) return words[next + 2] != "(";
  return is_one_of(words[next], {"==", "!="}) || (index > 0 && words[index - 1] == "!" && words[next] != "(");
}

std::size_t end_of_directive(Words words, std::size_t index) {
  for (++index; index < words.size() && !words[index].starts_line;) ++index;
  return index;
}

/// Whether a brace list follows in the same statement.
bool leads_to_list(Words words, std::size_t index) {
  for (; index + 1 < words.size() && !is_one_of(words[index], {";", "{", "}"}); ++index) {
    if (words[index] == "=" && words[index + 1] == "{") return true;
  }
  return false;
}

/// For the name in a variable's declaration.
bool is_given_a_value(Words words, std::size_t index) {
  for (++index; index < words.size() && words[index] == "[";) index = step_over(words, index);
  return index < words.size() && is_one_of(words[index], {"=", "{", "("});
}

class TextCheck {
 public:
  explicit TextCheck(Inspection& inspection)
      : inspection_(inspection), sources_(inspection.parse.locator.sources()) {
    for (const clang::Decl* declaration : inspection.syntax.declarations) {
      if (const auto* named = llvm::dyn_cast<clang::NamedDecl>(declaration)) add_name(*named);
    }
  }

  void run() {
    if (meanings_.empty()) return;
    const std::vector<FileText> files = project_files();
    // A macro can use one that is defined after it.
    for (bool found_more = true; std::exchange(found_more, false);) {
      for (const FileText& file : files) found_more = add_macros(file.words) || found_more;
    }
    for (const FileText& file : files) check_names(file);
    for (const clang::Stmt* statement : inspection_.syntax.statements) {
      if (const auto* list = llvm::dyn_cast<clang::InitListExpr>(statement))
        check_whole(inspection_.held_in(list->getType()), list->getSourceRange());
    }
    for (const clang::Decl* declaration : inspection_.syntax.declarations) check_returns(*declaration);
  }

 private:
  /// Empty unless it lies in one file.
  [[nodiscard]] std::string_view text_in(clang::SourceRange range) const {
    if (range.isInvalid()) return {};
    const clang::SourceLocation begin = sources_.getExpansionLoc(range.getBegin());
    const clang::SourceLocation end = sources_.getExpansionRange(range.getEnd()).getEnd();
    if (!sources_.isWrittenInSameFile(begin, end) || end < begin) return {};
    return {sources_.getCharacterData(begin), sources_.getCharacterData(end) + 1};
  }

  void add_name(const clang::NamedDecl& declaration) {
    const auto* method = llvm::dyn_cast<clang::ObjCMethodDecl>(&declaration);
    if (inspection_.is_system(declaration.getLocation()) ||
        (method == nullptr && declaration.getIdentifier() == nullptr))
      return;
    const llvm::StringRef name =
        method != nullptr ? method->getSelector().getNameForSlot(0) : declaration.getName();
    if (const auto* ivar = llvm::dyn_cast<clang::ObjCIvarDecl>(&declaration);
        ivar && !ivar->isInvalidDecl()) {
      if (SubjectSet owners = inspection_.named_by(ivar->getContainingInterface()); !owners.empty())
        meanings_[name].push_back(
            {Meaning::Kind::ivar_of_subject, std::move(owners), implementation_of(*ivar)});
    }
    Meaning meaning{.subjects = inspection_.carried_by(declaration)};
    if (meaning.subjects.empty()) return;
    if (llvm::isa<clang::VarDecl, clang::FieldDecl, clang::ObjCPropertyDecl>(declaration) ||
        (method != nullptr && method->isPropertyAccessor()))
      meaning.kind = Meaning::Kind::value;
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration);
    if (variable != nullptr && !variable->hasInit() && !llvm::isa<clang::ParmVarDecl>(variable))
      uninitialised_[sources_.getCharacterData(sources_.getSpellingLoc(variable->getLocation()))] =
          meaning.subjects;
    if (const clang::DeclContext* function = declaration.getParentFunctionOrMethod()) {
      meaning.scope = text_in(llvm::cast<clang::Decl>(function)->getSourceRange());
    } else if (llvm::isa<clang::ParmVarDecl>(declaration)) {
      return;
    } else if (llvm::isa<clang::TypeDecl>(declaration)) {
      for (const std::size_t subject : meaning.subjects)
        inspection_.results_for(subject).type_names.insert(name.str());
    }
    meanings_[name].push_back(std::move(meaning));
  }

  /// The only text that can name an ivar which its @implementation declares.
  [[nodiscard]] std::string_view implementation_of(const clang::ObjCIvarDecl& ivar) const {
    const auto* implementation = llvm::dyn_cast<clang::ObjCImplementationDecl>(ivar.getDeclContext());
    const bool is_alone = implementation != nullptr &&
                          ivar.getAccessControl() == clang::ObjCIvarDecl::Private &&
                          ivar.getContainingInterface()->known_categories_empty();
    return is_alone ? text_in(implementation->getSourceRange()) : std::string_view();
  }

  [[nodiscard]] std::vector<FileText> project_files() const {
    std::vector<FileText> files;
    llvm::DenseSet<const char*> seen;
    for (unsigned index = 1; index < sources_.local_sloc_entry_size(); ++index) {
      const clang::SrcMgr::SLocEntry& entry = sources_.getLocalSLocEntry(index);
      if (!entry.isFile()) continue;
      const auto start = clang::SourceLocation::getFromRawEncoding(entry.getOffset());
      if (inspection_.is_system(start)) continue;
      const std::string_view text = sources_.getBufferData(sources_.getFileID(start));
      if (seen.insert(text.data()).second) files.push_back({start, text, source::split_words(text)});
    }
    return files;
  }

  /// The subjects that the name at `index` leads to, in a way that could matter.
  [[nodiscard]] SubjectSet concerned_at(Words words, std::size_t index) const {
    SubjectSet concerned;
    const auto entry = words[index].is_name ? meanings_.find(words[index].text) : meanings_.end();
    if (entry == meanings_.end()) return concerned;
    const char* const place = words[index].text.data();
    if (inspection_.syntax.resolved_names.contains(place))
      return is_given_a_value(words, index) ? uninitialised_.lookup(place) : concerned;
    const bool takes_address = has_address_taken(words, index);
    const bool is_plain = is_plain_access(words, index);
    for (const Meaning& meaning : entry->second) {
      const bool is_in_scope =
          meaning.scope.empty() || (std::less_equal()(meaning.scope.data(), place) &&
                                    std::less()(place, meaning.scope.data() + meaning.scope.size()));
      const bool matters = meaning.kind == Meaning::Kind::ivar_of_subject
                               ? takes_address
                               : meaning.kind != Meaning::Kind::value || !is_plain;
      if (is_in_scope && matters) concerned.insert(meaning.subjects.begin(), meaning.subjects.end());
    }
    return concerned;
  }

  /// A macro is judged where it is used. It leads to whatever its body does. Returns whether that is news.
  bool add_macros(Words words) {
    bool found_more = false;
    for (std::size_t index = 0; index + 2 < words.size(); ++index) {
      if (words[index] != "#" || !words[index].starts_line || words[index + 1] != "define") continue;
      SubjectSet concerned;
      for (std::size_t body = index + 3, end = end_of_directive(words, index); body < end; ++body) {
        const auto entry = meanings_.find(words[body].text);
        if (entry == meanings_.end()) continue;
        for (const Meaning& meaning : entry->second) {
          const bool matters =
              meaning.kind == Meaning::Kind::type_or_function || !concerned_at(words, body).empty();
          if (matters && meaning.scope.empty())
            concerned.insert(meaning.subjects.begin(), meaning.subjects.end());
        }
      }
      if (concerned.empty()) continue;
      std::vector<Meaning>& meanings = meanings_[words[index + 2].text];
      if (meanings.empty()) meanings.emplace_back();
      for (const std::size_t subject : concerned)
        found_more = meanings.back().subjects.insert(subject).second || found_more;
    }
    return found_more;
  }

  void check_names(const FileText& file) {
    const Words words = file.words;
    for (std::size_t index = 0; index < words.size(); ++index) {
      if (words[index] == "#" && words[index].starts_line) {
        index = end_of_directive(words, index) - 1;
        continue;
      }
      const SubjectSet concerned = concerned_at(words, index);
      if (concerned.empty()) continue;
      const auto location =
          file.start.getLocWithOffset(static_cast<int>(words[index].text.data() - file.text.data()));
      leads_to_list(words, index) ? inspection_.report(concerned, "the initialiser", location)
                                  : inspection_.report_unparsed(concerned, location);
    }
  }

  /// Another branch of an #if could hold other values.
  void check_whole(const SubjectSet& concerned, clang::SourceRange list) {
    if (concerned.empty() || !llvm::StringRef(text_in(list)).contains('#')) return;
    const auto is_directive = [](const source::Word& word) { return word == "#" && word.starts_line; };
    if (std::ranges::any_of(source::split_words(text_in(list)), is_directive))
      inspection_.report(concerned, "the initialiser", list.getBegin());
  }

  /// In C++, `return {1, 2};` makes a struct without naming it.
  void check_returns(const clang::Decl& declaration) {
    if (!inspection_.parse.context.getLangOpts().CPlusPlus || declaration.getBody() == nullptr) return;
    SubjectSet concerned;
    if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration))
      concerned = inspection_.held_in(function->getReturnType());
    if (const auto* method = llvm::dyn_cast<clang::ObjCMethodDecl>(&declaration))
      concerned = inspection_.held_in(method->getReturnType());
    if (concerned.empty()) return;
    const std::vector<source::Word> words =
        source::split_words(text_in(declaration.getBody()->getSourceRange()));
    for (std::size_t index = 0; index + 2 < words.size(); ++index) {
      if (words[index] == "return" && words[index + 1] == "{" && !is_one_of(words[index + 2], {"}", "."}))
        inspection_.report(concerned, "the brace list", declaration.getLocation());
    }
  }

  Inspection& inspection_;
  const clang::SourceManager& sources_;
  llvm::StringMap<std::vector<Meaning>> meanings_;
  /// By their names' place, variables that have no initial value in the tree. The text may give them one.
  llvm::DenseMap<const char*, SubjectSet> uninitialised_;
};

}  // namespace

void check_unparsed_text(Inspection& inspection) { TextCheck(inspection).run(); }

}  // namespace ivarfit::fix
