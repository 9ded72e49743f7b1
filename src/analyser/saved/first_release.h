#pragma once

#include <string_view>
#include <unordered_map>

#include "model/model.h"

// The first release saved neither where a type came from nor the shapes of its fields. This works them out.
namespace ivarfit::saved {

class FirstRelease {
 public:
  void add_missing_facts(Type& type);

 private:
  /// By spelling, since matching one is slow.
  std::unordered_map<std::string_view, Shape> shapes_;
};

}  // namespace ivarfit::saved
