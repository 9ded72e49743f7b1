#include "source/frontend/compiler.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclObjC.h>
#include <clang/AST/RecordLayout.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>

#include "source/frontend/compiler_flags.h"
#include "source/frontend/file_system.h"
#include "source/frontend/locator.h"
#include "source/trace/fault_collector.h"
#include "source/trace/preprocessor_trace.h"
#include "support/error.h"

namespace ivarfit::source {
namespace {

/// Clang's layout code takes these for granted, since it never runs after an error.
bool can_lay_out(const clang::ObjCInterfaceDecl* interface) {
  for (; interface != nullptr; interface = interface->getSuperClass()) {
    if (!interface->hasDefinition() || interface->getDefinition()->isInvalidDecl()) return false;
    auto* definition = const_cast<clang::ObjCInterfaceDecl*>(interface->getDefinition());
    for (const clang::ObjCIvarDecl* ivar = definition->all_declared_ivar_begin(); ivar != nullptr;
         ivar = ivar->getNextIvar()) {
      const clang::Type* element = ivar->getType()->getBaseElementTypeUnsafe();
      if (element->isIncompleteType() || ivar->getType()->isDependentType() ||
          ivar->getType()->isVariablyModifiedType())
        return false;
    }
  }
  return true;
}

class DefinitionCollector : public clang::ASTConsumer {
 public:
  DefinitionCollector(Parse& parse, std::function<void()> finish)
      : parse_(parse), finish_(std::move(finish)) {}

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    for (const clang::Decl* declaration : group) {
      if (const auto* implementation = llvm::dyn_cast<clang::ObjCImplementationDecl>(declaration))
        add_class(*implementation);
    }
    return true;
  }

  bool shouldSkipFunctionBody(clang::Decl* function) override {
    if (parse_.unit.parse_all_bodies) return false;
    return !parse_.unit.parse_bodies || parse_.locator.file_of(function->getLocation()) != parse_.unit.path;
  }

  void HandleTranslationUnit(clang::ASTContext& /*context*/) override { finish_(); }

 private:
  void add_class(const clang::ObjCImplementationDecl& implementation) {
    ParsedClass& parsed = parse_.classes.emplace_back(ParsedClass{&implementation});
    const clang::ObjCInterfaceDecl* interface = implementation.getClassInterface();
    if (interface == nullptr || implementation.isInvalidDecl() || !can_lay_out(interface)) return;
    parsed.layout = &parse_.context.getASTObjCImplementationLayout(&implementation);
    layouts_.try_emplace(interface, parsed.layout);
    parsed.implemented_base = layouts_.lookup(interface->getSuperClass());
    if (const clang::ObjCInterfaceDecl* superclass = interface->getSuperClass()) {
      parsed.visible_base = static_cast<std::uint64_t>(
          parse_.context.getASTObjCInterfaceLayout(superclass).getDataSize().getQuantity());
    }
  }

  Parse& parse_;
  std::function<void()> finish_;
  llvm::DenseMap<const clang::ObjCInterfaceDecl*, const clang::ASTRecordLayout*> layouts_;
};

class TracedParse : public clang::ASTFrontendAction {
 public:
  TracedParse(const Unit& unit, FaultCollector& faults, const std::function<void(const Parse&)>& inspect)
      : unit_(unit), faults_(faults), inspect_(inspect) {}

  [[nodiscard]] bool finished() const { return finished_; }

 private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef /*file*/) override {
    Locator& locator = locator_.emplace(compiler.getSourceManager(), *unit_.project);
    faults_.start(locator, trace_);
    trace_preprocessor(compiler.getPreprocessor(), locator, unit_, trace_);
    parse_.emplace(Parse{compiler.getASTContext(), locator, trace_, unit_});
    return std::make_unique<DefinitionCollector>(*parse_, [this] {
      complete_trace(getCompilerInstance().getPreprocessor(), trace_, *locator_);
      faults_.place_faults();
      inspect_(*parse_);
      finished_ = true;
    });
  }

  const Unit& unit_;
  FaultCollector& faults_;
  const std::function<void(const Parse&)>& inspect_;
  Trace trace_;
  std::optional<Locator> locator_;
  std::optional<Parse> parse_;
  bool finished_ = false;
};

}  // namespace

void parse(Unit& unit, const std::function<void(const Parse&)>& inspect) {
  const std::vector<std::string> flags = front_end_flags(unit);
  std::vector<const char*> words;
  words.reserve(flags.size());
  for (const std::string& flag : flags) words.push_back(flag.c_str());

  FaultCollector faults;
  TracedParse action(unit, faults, inspect);
  clang::CompilerInstance compiler;
  compiler.createDiagnostics(&faults, false);
  if (clang::CompilerInvocation::CreateFromArgs(compiler.getInvocation(), words, compiler.getDiagnostics())) {
    // Anew, now that the warning flags are known.
    compiler.createDiagnostics(&faults, false);
    // After a fatal error Clang reports no more, and the audit needs them all.
    compiler.getDiagnostics().setFatalsAsError(true);
    compiler.getFrontendOpts().SkipFunctionBodies = true;
    compiler.createFileManager(make_file_system(unit));
    compiler.ExecuteAction(action);
  }
  if (!action.finished())
    throw Error("{}: Clang could not start: {}", display_path(unit.path), faults.setup_error());
}

}  // namespace ivarfit::source
