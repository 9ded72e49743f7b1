#pragma once

#include "swift/source/name_resolver.h"
#include "swift/source/storage.h"

namespace ivarfit::swift::source {

/// Fills the declaration of each type of the source from its syntax.
class Lowering {
 public:
  Lowering(NameResolver& resolver, const Sources& sources)
      : resolver_(resolver), storage_(resolver, sources) {}

  void lower(Symbol& symbol);

 private:
  void lower_parameters(const Symbol& symbol);
  void lower_member_types(Symbol& symbol);
  void lower_protocol(Symbol& symbol);
  void lower_superclass(const Symbol& symbol);
  void lower_cases(const Symbol& symbol);
  void add_doubts_of_text(const Symbol& symbol);

  NameResolver& resolver_;
  Storage storage_;
};

}  // namespace ivarfit::swift::source
