#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace ivarfit::runtime {

/// Owns metadata made at run time. Callers keep pointers into it, so nothing moves or goes until all does.
class Keepsakes {
 public:
  template <typename Value>
  Value* keep(Value value) {
    auto kept = std::make_shared<Value>(std::move(value));
    items_.push_back(kept);
    return kept.get();
  }

  const char* keep_text(std::string_view text) { return keep(std::string(text))->c_str(); }

 private:
  std::vector<std::shared_ptr<void>> items_;
};

}  // namespace ivarfit::runtime
