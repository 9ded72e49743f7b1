#include "swift/demangle/demangle.h"

#include <cstdint>
#include <string_view>

#include "support/error.h"
#include "swift/types/spelling.h"

namespace {

using namespace ivarfit;

class AnyReferent : public swift::NameSurroundings {
 public:
  explicit AnyReferent(swift::TypePool& types) : types_(types) {}

  swift::TypeRef follow(swift::Symbolic kind, std::size_t offset) override {
    if (kind == swift::Symbolic::descriptor && offset % 4 == 0) return nullptr;
    return types_.nominal({"Module.Outer.Referent", swift::DeclKind::structure});
  }

 private:
  swift::TypePool& types_;
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  swift::TypePool types;
  std::ignore = failure_of([&] {
    const swift::TypeRef symbol = swift::demangle_symbol(text, types);
    swift::spelling_of(symbol != nullptr ? symbol : swift::demangle_type(text, types, AnyReferent(types)));
  });
  return 0;
}
