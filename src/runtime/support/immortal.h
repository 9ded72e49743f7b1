#pragma once

namespace ivarfit::runtime {

/// Static storage that is never destroyed. Objects are still released, and messages sent, while other
/// libraries' destructors run.
template <typename Value>
class Immortal {
 public:
  Immortal() : value_() {}
  ~Immortal() {}  // NOLINT(modernize-use-equals-default): a default would destroy the member.

  Value& operator*() { return value_; }
  Value* operator->() { return &value_; }

 private:
  union {
    Value value_;
  };
};

}  // namespace ivarfit::runtime
