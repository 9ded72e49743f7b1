#include "source/trace/preprocessor_trace.h"

#include <clang/Lex/MacroInfo.h>
#include <clang/Lex/PPCallbacks.h>
#include <clang/Lex/Preprocessor.h>

#include "source/frontend/locator.h"
#include "source/sdk/sdk_headers.h"
#include "source/trace/conditional_trace.h"
#include "source/trace/trace_index.h"

namespace ivarfit::source {
namespace {

using clang::SourceLocation;

bool is_setting(llvm::ArrayRef<clang::Token> body) {
  using namespace clang::tok;
  if (llvm::any_of(body, [](const clang::Token& token) { return token.is(numeric_constant); })) return true;
  return !body.empty() &&
         (body.back().isOneOf(kw_char, kw_short, kw_int, kw_long, kw_unsigned, kw_float, kw_double) ||
          (body.back().is(identifier) && body.back().getIdentifierInfo()->getName().ends_with("_t")));
}

/// `__attribute__((visibility("default")))`, which every build defines in some way that takes no room.
bool is_export_macro(llvm::ArrayRef<clang::Token> body) {
  return body.size() == 9 && body[3].is(clang::tok::identifier) &&
         body[3].getIdentifierInfo()->getName().contains("visibility");
}

class PreprocessorTracer : public clang::PPCallbacks {
 public:
  PreprocessorTracer(clang::Preprocessor& preprocessor, Locator& locator, const Unit& unit, Trace& trace)
      : preprocessor_(preprocessor), locator_(locator), unit_(unit), trace_(trace) {}

  bool FileNotFound(llvm::StringRef /*name*/) override { return true; }

  void InclusionDirective(SourceLocation hash, const clang::Token& /*directive*/, llvm::StringRef name,
                          bool angled, clang::CharSourceRange /*range*/, clang::OptionalFileEntryRef file,
                          llvm::StringRef /*search_path*/, llvm::StringRef /*relative_path*/,
                          const clang::Module* /*module*/, bool /*imported*/,
                          clang::SrcMgr::CharacteristicKind /*kind*/) override {
    if (file) {
      if (name.contains('/')) trace_.found_libraries.insert(name.split('/').first.str());
    } else if (!locator_.file_of(hash).starts_with(virtual_folder) &&
               unit_.classify(name) == SdkHeader::foreign) {
      trace_.missing_headers.push_back({{name.str(), !angled}, position()});
    }
  }

  void FileChanged(SourceLocation location, FileChangeReason reason,
                   clang::SrcMgr::CharacteristicKind /*kind*/, clang::FileID /*previous*/) override {
    if (reason == EnterFile && !locator_.is_virtual(location))
      trace_.files.insert(locator_.file_of(location).str());
  }

  void MacroExpands(const clang::Token& name, const clang::MacroDefinition& definition,
                    clang::SourceRange range, const clang::MacroArgs* /*arguments*/) override {
    if (preprocessor_.isParsingIfOrElifDirective()) return;
    const clang::MacroInfo& macro = *definition.getMacroInfo();
    const llvm::StringRef text = name.getIdentifierInfo()->getName();
    const Atom file = locator_.file_of(macro.getDefinitionLoc());
    const auto influences = trace_.influences.find(text);
    if (file != guesses_path && influences == trace_.influences.end() &&
        !unit_.ambiguous_headers.contains(file))
      return;
    if (is_export_macro(macro.tokens())) return;
    trace_.macro_uses.push_back(
        {.name = text,
         .tokens = {position(), position()},
         .where = locator_.locate(name.getLocation()),
         .invocation = clang::Lexer::getSourceText(locator_.sources().getExpansionRange(range),
                                                   locator_.sources(), preprocessor_.getLangOpts()),
         .guessed = file == guesses_path,
         .is_setting = is_setting(macro.tokens()),
         .defined_in = file,
         .branches =
             influences == trace_.influences.end() ? std::vector<std::size_t>() : influences->second});
  }

 private:
  [[nodiscard]] std::size_t position() const { return trace_.tokens.size(); }

  clang::Preprocessor& preprocessor_;
  Locator& locator_;
  const Unit& unit_;
  Trace& trace_;
};

Token token_of(const clang::Token& token) {
  std::string_view text = "0";
  if (const clang::IdentifierInfo* identifier = token.getIdentifierInfo()) {
    text = identifier->getName();
  } else if (const char* punctuator = clang::tok::getPunctuatorSpelling(token.getKind())) {
    text = punctuator;
  }
  return {text, token.getLocation().getRawEncoding(), token.is(clang::tok::identifier)};
}

}  // namespace

void trace_preprocessor(clang::Preprocessor& preprocessor, Locator& locator, const Unit& unit, Trace& trace) {
  trace_conditionals(preprocessor, locator, unit, trace);
  preprocessor.addPPCallbacks(std::make_unique<PreprocessorTracer>(preprocessor, locator, unit, trace));
  preprocessor.setTokenWatcher([&trace](const clang::Token& token) {
    trace.reached_end = trace.reached_end || token.is(clang::tok::eof);
    if (!token.isAnnotation() && !token.isOneOf(clang::tok::eof, clang::tok::eod))
      trace.tokens.push_back(token_of(token));
  });
}

void complete_trace(clang::Preprocessor& preprocessor, Trace& trace, const Locator& locator) {
  for (clang::Token token; !trace.reached_end;) preprocessor.Lex(token);
  trace.positions.reserve(static_cast<unsigned>(trace.tokens.size()));
  for (std::uint32_t position = 0; position < trace.tokens.size(); ++position) {
    trace.positions.try_emplace(trace.tokens[position].location, position);
  }
  const clang::SourceManager& sources = locator.sources();
  for (MacroUse& use : trace.macro_uses) {
    const auto came_from_it = [&](const Token& token) {
      const auto location = SourceLocation::getFromRawEncoding(token.location);
      return location.isMacroID() &&
             sources.getCharacterData(sources.getExpansionLoc(location)) == use.invocation.data();
    };
    while (!use.guessed && use.tokens.end < trace.tokens.size() && came_from_it(trace.tokens[use.tokens.end]))
      ++use.tokens.end;
  }
  index_trace(trace);
}

}  // namespace ivarfit::source
