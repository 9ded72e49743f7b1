#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "source/audit/audit.h"
#include "source/audit/unseen_text.h"

// Holds a class's tokens against what the AST made of them.
namespace ivarfit::source {

struct PropertyFacts {
  std::string_view name;
  /// Of its `@`.
  std::size_t position = 0;
  bool has_ivar = false;
  /// The accessors that, all written by hand, leave it without an ivar; empty if nothing would.
  std::vector<std::string> accessors;
};

/// What the AST says of a class, in terms of token positions.
struct ClassDeclarations {
  std::string_view name;
  /// Of the `@` of its @implementation.
  std::size_t implementation = 0;
  /// Where each container, property, @synthesize and method of it and its ancestors starts, and their ivars'
  /// names.
  std::set<std::size_t> parsed;
  std::vector<PropertyFacts> properties;
  /// The properties that got an ivar without @synthesize, which they would not if an ancestor declared them.
  std::vector<std::string_view> automatic_properties;
  /// Nearest first, as far as the project declares them.
  std::vector<std::string_view> ancestors;
};

using ContainersByName = std::multimap<std::string_view, const Container*>;

/// Made once for a file, so that each of its classes costs only its own size.
class ClassAudit {
 public:
  ClassAudit(const std::vector<Container>& containers, const Trace& trace, const Unit& unit);

  void check(const ClassDeclarations& facts, Findings& findings) const;

 private:
  const Trace& trace_;
  const Unit& unit_;
  ContainersByName containers_;
  UnseenText unseen_;
};

}  // namespace ivarfit::source
