#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "project/targets/node.h"

namespace ivarfit::project {

/// A spec or subspec, as a whole or for one platform: Ruby's `s` or `s.ios`.
struct SpecPart {
  std::size_t spec = 0;
  std::string platform;
};

/// Gathers what a podspec's Ruby does to its specs.
class SpecBuilder {
 public:
  [[nodiscard]] bool empty() const { return specs_.empty(); }

  SpecPart add_root();
  /// `list` is "subspecs", "testspecs" or "appspecs".
  SpecPart add_child(const SpecPart& parent, std::string list, std::string name);

  /// `surely` is false under a condition, or in a loop.
  void set(const SpecPart& part, const std::string& attribute, Node value, bool surely);
  Node get(const SpecPart& part, const std::string& attribute);
  void add_dependency(const SpecPart& part, std::string name);
  /// The spec was handed to code that may set anything.
  void leave_open(const SpecPart& part) { specs_[part.spec].is_open = true; }

  /// The first spec with all below it, as JSON would have it.
  Node take() && { return take(0); }

 private:
  struct Spec {
    /// By platform, then by attribute.
    std::map<std::string, std::map<std::string, Node>> attributes;
    std::map<std::string, std::vector<std::size_t>> children;
    unsigned depth = 0;
    bool is_open = false;
  };

  Node take(std::size_t index);

  std::vector<Spec> specs_;
};

}  // namespace ivarfit::project
