#include "malloc/bins.h"

#include <pthread.h>

#include <array>
#include <cstdlib>

#include "malloc/fault.h"
#include "malloc/relaxed.h"

namespace ivarfit::nano {
namespace {

constexpr std::size_t largest_request_in(std::size_t bin) {
  if (bin <= last_fine_bin) return bin * quantum;
  if (bin <= last_medium_bin) return fine_max + (bin - last_fine_bin) * medium_step;
  return medium_max + (bin - last_medium_bin) * coarse_step;
}

struct RuleTable {
  sizing::SizeRule rule;
  std::array<SizeClass, bin_count> classes;
};

constexpr RuleTable table_for(sizing::Allocator allocator) {
  RuleTable table{.rule = {.allocator = allocator}};
  for (std::size_t bin = 0; bin < bin_count; ++bin) {
    const std::size_t size = sizing::good_size(largest_request_in(bin), table.rule);
    const bool continues = bin > 0 && table.classes[bin - 1].slot_size == size;
    table.classes[bin] = {
        .slot_size = static_cast<std::uint32_t>(size),
        .first_bin = continues ? table.classes[bin - 1].first_bin : static_cast<std::uint8_t>(bin),
        .last_bin = static_cast<std::uint8_t>(bin_of(size))};
  }
  return table;
}

constexpr std::array rule_tables{table_for(sizing::Allocator::nano), table_for(sizing::Allocator::xzone),
                                 table_for(sizing::Allocator::nano_on_xzone)};

constexpr bool splits_no_bin(const RuleTable& table) {
  for (std::size_t bin = 1; bin < bin_count; ++bin) {
    const std::size_t smallest = largest_request_in(bin - 1) + 1;
    if (sizing::good_size(smallest, table.rule) != table.classes[bin].slot_size) return false;
  }
  return true;
}
static_assert(std::ranges::all_of(rule_tables, splits_no_bin));

constinit Relaxed<const RuleTable*> active_table;

void choose_table() {
  const char* const name = std::getenv("IVARFIT_ALLOCATOR");
  const RuleTable* chosen = rule_tables.data();
  if (name != nullptr && *name != '\0') {
    const auto* const named = std::ranges::find_if(
        rule_tables, [name](const RuleTable& table) { return name_of(table.rule.allocator) == name; });
    if (named != rule_tables.end()) {
      chosen = named;
    } else {
      complain("IVARFIT_ALLOCATOR is '%.40s', not nano, xzone or nano-on-xzone; using nano", name);
    }
  }
  active_table = chosen;
}

const RuleTable& rule_table() {
  if (active_table == nullptr) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, choose_table);
  }
  return *active_table;
}

}  // namespace

const sizing::SizeRule& size_rule() { return rule_table().rule; }

const SizeClass& class_of_bin(std::size_t bin) { return rule_table().classes[bin]; }

}  // namespace ivarfit::nano
