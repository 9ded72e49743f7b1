#pragma once

#include <clang/Basic/Diagnostic.h>

#include <vector>

#include "source/trace/trace.h"

namespace ivarfit::source {

class Locator;

/// Takes Clang's errors, which are never printed, as the faults of a trace.
class FaultCollector : public clang::DiagnosticConsumer {
 public:
  void start(Locator& locator, Trace& trace) {
    locator_ = &locator;
    trace_ = &trace;
  }

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic) override;

  /// Gives each fault the position of its token. Call it after complete_trace().
  void place_faults();

  /// The first error that came before start(), such as a bad flag.
  [[nodiscard]] const std::string& setup_error() const { return setup_error_; }

 private:
  [[nodiscard]] bool past_prelude() const;
  void note_clash(clang::SourceLocation earlier);
  void note_macro_clash(const Fault& fault);
  void add_clash(clang::SourceLocation name);

  Locator* locator_ = nullptr;
  Trace* trace_ = nullptr;
  std::vector<clang::SourceLocation> locations_;
  std::string setup_error_;
};

}  // namespace ivarfit::source
