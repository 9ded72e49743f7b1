#include <llvm/ADT/StringMap.h>

#include <type_traits>

#include "report/json/json_output.h"
#include "report/page/drawing.h"
#include "report/page/page.h"

namespace ivarfit::report {

/// Text is stored once, in "texts", and elsewhere by its number.
class PageData {
 public:
  PageData(const Page& page, llvm::raw_ostream& out) : json_(out) {
    json_.object([&] {
      put("title", page.title);
      put("subtitle", page.subtitle);
      put("figures", page.figures);
      put("whole", page.whole);
      put("notable", page.notable);
      put("heap", page.heap);
      put("notices", page.notices);
      put("filters", page.filters);
      put("columns", page.columns);
      put("entries", page.entries);
      put("layouts", page.layouts_);
      put("footnotes", page.footnotes);
      json_.attributeArray("texts", [&] {
        for (const llvm::StringRef stored : texts_) json_.value(json_text(stored));
      });
    });
  }

 private:
  template <typename Item>
  void put(llvm::StringRef key, const Item& item) {
    json_.attributeBegin(key);
    put(item);
    json_.attributeEnd();
  }

  template <typename... Items>
  void put_tuple(const Items&... items) {
    json_.array([&] { (put(items), ...); });
  }

  template <typename Item>
  void put(const std::vector<Item>& items) {
    json_.array([&] {
      for (const Item& item : items) put(item);
    });
  }

  template <typename Item>
  void put(const std::optional<Item>& item) {
    if (item) return put(*item);
    json_.value(nullptr);
  }

  template <typename Number>
    requires std::is_arithmetic_v<Number>
  void put(Number number) {
    json_.value(number);
  }

  void put(std::string_view words) {
    const auto [entry, is_new] = numbers_.try_emplace(words, texts_.size());
    if (is_new) texts_.push_back(entry->first());
    put(entry->second);
  }

  void put(const Cost& cost) {
    put_tuple(cost.inherited, cost.fields, cost.holes, cost.tail_padding, cost.slack);
  }

  void put(const Page::Figure& figure) { put_tuple(figure.value, figure.label, figure.tone); }
  void put(const Page::Column& column) { put_tuple(column.title, column.kind, column.meaning); }
  void put(const Page::Cell& cell) { put_tuple(cell.text, cell.value); }
  void put(const Page::Bar& bar) { put_tuple(bar.label, bar.value, bar.cost, bar.unsplit, bar.entry); }
  void put(const Page::Chart& chart) { put_tuple(chart.title, chart.bars); }
  void put(const Page::Tile& tile) { put_tuple(tile.label, tile.value, tile.bytes, tile.entry, tile.tiles); }
  void put(const Page::Panel& panel) { put_tuple(panel.title, panel.caption, panel.layout, panel.marked); }
  void put(const Page::Note& note) { put_tuple(note.title, note.tone, note.steps, note.lines, note.entry); }
  void put(const Drawing::Edge& edge) { put_tuple(edge.offset, edge.label); }
  void put(const Drawing::Base& base) { put_tuple(base.look, base.name, base.size); }
  void put(const Drawing::Stretch& stretch) { put_tuple(stretch.look, stretch.bytes, stretch.label); }
  void put(const Drawing::Case& each) { put_tuple(each.declaration, each.remark, each.stretches); }

  void put(const Drawing::Piece& piece) {
    const SpanLabel& label = piece.label;
    put_tuple(piece.look, piece.first_bit, piece.bits, piece.field, label.name, label.type, label.remark,
              label.offset, label.size);
  }

  void put(const Page::HeapMap& heap) {
    json_.object([&] {
      put("caption", heap.caption);
      put("modules", heap.modules);
      put("rest", heap.rest);
      put("startsWithRest", heap.starts_with_rest);
      put("restRows", heap.rest_rows);
    });
  }

  void put(const Page::Entry& entry) {
    json_.object([&] {
      put("name", entry.name);
      put("link", entry.link);
      put("cells", entry.cells);
      put("traits", entry.traits);
      put("tone", entry.tone);
      put("heading", entry.heading);
      put("place", entry.place);
      put("parts", entry.cost);
      put("panels", entry.panels);
      put("notes", entry.notes);
    });
  }

  void put(const Page::Layout& layout) {
    const Drawing drawing = drawing_of(*layout.type, *layout.report, !layout.superclass);
    json_.object([&] {
      put("owner", layout.type->name);
      put("superclass", layout.superclass);
      put("spans", drawing.pieces);
      put("edges", drawing.edges);
      if (!drawing.bases.empty()) put("bases", drawing.bases);
      if (!drawing.cases.empty()) put("cases", drawing.cases);
    });
  }

  llvm::json::OStream json_;
  llvm::StringMap<std::size_t> numbers_;
  std::vector<llvm::StringRef> texts_;
};

std::string data_of(const Page& page) {
  std::string data;
  llvm::raw_string_ostream stream(data);
  const PageData written(page, stream);
  return data;
}

}  // namespace ivarfit::report
