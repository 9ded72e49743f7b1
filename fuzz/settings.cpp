#include "project/settings.h"

#include <cstdint>
#include <cstdlib>
#include <tuple>

#include "support/error.h"
#include "support/exclusions.h"
#include "support/text.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace ivarfit;
  std::string text;
  if (failure_of([&] { text = decode_text({reinterpret_cast<const char*>(data), size}); })) return 0;
  Settings settings;
  if (const auto failure = failure_of([&] { settings = parse_settings(text, "input", {}); })) {
    // Every refusal names its place.
    if (!failure->starts_with("input:")) std::abort();
    return 0;
  }
  const Type type{.name = "FeedCell"};
  std::ignore = settings.policy.ignores(type);
  for (const Budget& budget : settings.policy.budgets) std::ignore = budget.pattern.matches(type);
  std::ignore = failure_of([&] { std::ignore = Exclusions(settings.input.excluded).cover("/app/Pods"); });
  return 0;
}
