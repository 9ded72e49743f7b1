#include "report/page/page.h"

#include <algorithm>

namespace ivarfit::report {
namespace {

using namespace std::string_view_literals;

std::string_view page_file(std::string_view name) {
  static const std::initializer_list<std::pair<std::string_view, std::string_view>> files{
#include "page_files.inc"
  };
  return std::ranges::find(files, name, &std::pair<std::string_view, std::string_view>::first)->second;
}

}  // namespace

std::size_t Page::add_layout(const Type& type, const Report& report) {
  std::optional<std::size_t> subclass;
  for (const Type* link = &type;; link = report.superclass_of(*link)) {
    const auto [entry, is_new] = layout_numbers_.try_emplace(link, layouts_.size());
    if (subclass) layouts_[*subclass].superclass = entry->second;
    if (is_new) layouts_.push_back({link, &report});
    if (!is_new || !link->resolved.unaligned_size || !link->resolved.superclass) break;
    subclass = entry->second;
  }
  return layout_numbers_[&type];
}

void Page::write(llvm::raw_ostream& out) const {
  // Each {{name}} of the page is one of its files, or the data.
  for (llvm::StringRef rest = page_file("page.html"); !rest.empty();) {
    const auto [before, after] = rest.split("{{");
    const auto [name, remainder] = after.split("}}");
    out << before;
    rest = remainder;
    if (name == "data") {
      // With no `<` in it, no name can end the element that holds the data.
      for (const char character : data_of(*this)) character == '<' ? out << "\\u003c" : out << character;
    } else if (!name.empty()) {
      out << page_file(name);
    }
  }
}

}  // namespace ivarfit::report
