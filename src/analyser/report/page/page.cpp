#include "report/page/page.h"

#include <llvm/ADT/StringMap.h>

#include <algorithm>
#include <array>

#include "report/json/json_output.h"
#include "report/words/span_labels.h"
#include "support/wording.h"

namespace ivarfit::report {
namespace {

using namespace std::string_view_literals;

std::string_view page_file(std::string_view name) {
  static const std::initializer_list<std::pair<std::string_view, std::string_view>> files{
#include "page_files.inc"
  };
  return std::ranges::find(files, name, &std::pair<std::string_view, std::string_view>::first)->second;
}

/// The style sheet's class for a span.
std::string_view look_of(const Span& span) {
  constexpr std::array<std::string_view, 6> looks{"value", "inherited", "inherited",
                                                  "hole",  "padding",   "slack"};
  if (span.field != nullptr && span.field->is_base_or_vtable()) return "inherited";
  if (span.field != nullptr && (span.field->bits || span.field->value == Value::boolean)) return "flag";
  if (span.field != nullptr) {
    const Atom type = span.field->type;
    if (type.ends_with('*') || type == "id" || type.starts_with("id<") || type == "Class" ||
        llvm::StringRef(type).ends_with_insensitive("block") || llvm::StringRef(type).contains("(^"))
      return "pointer";
  }
  return looks.at(static_cast<std::size_t>(span.role));
}

}  // namespace

/// The page as JSON. Text is stored once, in "texts", and elsewhere by its number.
class PageData {
 public:
  PageData(const Page& page, llvm::raw_ostream& out) : json_(out) {
    json_.object([&] {
      json_.attribute("title", text(page.title));
      json_.attribute("subtitle", text(page.subtitle));
      put_all("figures", page.figures);
      put_all("charts", std::array{page.whole, page.notable});
      put_all("columns", page.columns);
      put_all("entries", page.entries);
      put_all("layouts", page.layouts_);
      put_all("footnotes", page.footnotes);
      json_.attributeArray("texts", [&] {
        for (const llvm::StringRef stored : texts_) json_.value(json_text(stored));
      });
    });
  }

 private:
  std::size_t text(std::string_view words) {
    const auto [entry, is_new] = numbers_.try_emplace(words, texts_.size());
    if (is_new) texts_.push_back(entry->first());
    return entry->second;
  }

  template <typename Items>
  void put_all(llvm::StringRef key, const Items& items) {
    json_.attributeArray(key, [&] {
      for (const auto& item : items) put(item);
    });
  }

  void put(std::string_view words) { json_.value(text(words)); }

  void put(const std::variant<std::monostate, double, std::string>& cell) {
    if (const auto* words = std::get_if<std::string>(&cell)) return put(std::string_view(*words));
    const auto* number = std::get_if<double>(&cell);
    json_.value(number != nullptr ? llvm::json::Value(*number) : nullptr);
  }

  void put(const std::string& words) { put(std::string_view(words)); }

  void put_parts(const Cost& cost) {
    json_.attributeArray("parts", [&] {
      for (const std::uint64_t part :
           {cost.inherited, cost.fields, cost.holes, cost.tail_padding, cost.slack})
        json_.value(part);
    });
  }

  void put(const Page::Figure& figure) {
    json_.value(llvm::json::Object{
        {"value", text(figure.value)}, {"label", text(figure.label)}, {"tone", text(figure.tone)}});
  }

  void put(const Page::Column& column) {
    json_.value(llvm::json::Object{{"title", text(column.title)}, {"kind", text(column.kind)}});
  }

  void put(const Page::Bar& bar) {
    json_.object([&] {
      json_.attribute("label", text(bar.label));
      json_.attribute("value", text(bar.value));
      json_.attribute("entry", bar.entry);
      put_parts(bar.cost);
    });
  }

  void put(const Page::Chart& chart) {
    json_.object([&] {
      json_.attribute("title", text(chart.title));
      put_all("bars", chart.bars);
    });
  }

  void put(const Page::Panel& panel) {
    json_.object([&] {
      json_.attribute("title", text(panel.title));
      json_.attribute("caption", text(panel.caption));
      json_.attribute("layout", panel.layout);
      put_all("marked", panel.marked);
    });
  }

  void put(const Page::Note& note) {
    json_.object([&] {
      json_.attribute("title", text(note.title));
      json_.attribute("tone", text(note.tone));
      put_all("lines", note.lines);
    });
  }

  void put(const Page::Entry& entry) {
    json_.object([&] {
      put_all("cells", entry.cells);
      json_.attribute("tone", text(entry.tone));
      json_.attribute("heading", text(entry.heading));
      json_.attribute("place", text(entry.place));
      if (entry.cost) put_parts(*entry.cost);
      if (!entry.partial_size.empty()) json_.attribute("partialSize", text(entry.partial_size));
      put_all("panels", entry.panels);
      put_all("notes", entry.notes);
    });
  }

  /// [look, first bit, bits, name, type, remark]
  void put(const Span& span, Target target) {
    const SpanLabel label = label_of(span, target);
    const std::optional<Bits> bits = span.field != nullptr ? span.field->bits : std::nullopt;
    json_.array([&] {
      put(look_of(span));
      json_.value(span.offset * 8 + (bits ? bits->first : 0));
      json_.value(bits ? bits->width : span.size * 8);
      for (const std::string* words : {&label.name, &label.type, &label.remark}) put(*words);
    });
  }

  void put(const Page::Layout& layout) {
    const std::optional<Cost> cost = cost_of(*layout.type, *layout.report);
    json_.object([&] {
      json_.attribute("owner", text(layout.type->name));
      json_.attribute("superclass", layout.superclass);
      if (cost) {
        json_.attribute("bucket", cost->malloc_size);
        json_.attribute("bucketBelow", sizing::previous_bucket(cost->request, layout.report->size_rule()));
      }
      json_.attributeArray("spans", [&] {
        for (const Span& span : spans_of(*layout.type, *layout.report)) {
          if (!layout.superclass || span.inherited_from.empty()) put(span, layout.report->target);
        }
      });
    });
  }

  llvm::json::OStream json_;
  llvm::StringMap<std::size_t> numbers_;
  std::vector<llvm::StringRef> texts_;
};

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
  std::string data;
  llvm::raw_string_ostream stream(data);
  const PageData written(*this, stream);

  // Each {{name}} of the page is one of its files, or the data.
  for (llvm::StringRef rest = page_file("page.html"); !rest.empty();) {
    const auto [before, after] = rest.split("{{");
    const auto [name, remainder] = after.split("}}");
    out << before;
    rest = remainder;
    if (name == "data") {
      // With no `<` in it, no name can end the element that holds the data.
      for (const char character : data) character == '<' ? out << "\\u003c" : out << character;
    } else if (!name.empty()) {
      out << page_file(name);
    }
  }
}

std::string short_bytes(std::uint64_t count) {
  if (count < 10'000) return bytes(count);
  auto amount = static_cast<double>(count) / 1024;
  for (const std::string_view unit : {"KiB", "MiB"}) {
    if (amount < 1000) return fmt::format("{:.1f} {}", amount, unit);
    amount /= 1024;
  }
  return fmt::format("{:.1f} GiB", amount);
}

}  // namespace ivarfit::report
