#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/Support/raw_ostream.h>

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "layout/cost.h"

// What the HTML page shows. Every figure and sentence is made here; the script in page/ only draws them.
namespace ivarfit::report {

class Page {
 public:
  /// A class of the style sheet, which adds a symbol as well as a colour.
  using Tone = std::string_view;

  struct Figure {
    std::string value;
    std::string label;
    Tone tone;
  };

  struct Column {
    std::string_view title;
    /// "name", "number", "change" (a signed number), "badge" or "bar" (the row's `cost`).
    std::string_view kind;
  };

  struct Panel {
    std::string title;
    std::string caption;
    std::size_t layout = 0;
    /// The names of the fields to point out.
    std::vector<Atom> marked;
  };

  struct Note {
    std::string title;
    Tone tone;
    std::vector<std::string> lines;
  };

  struct Entry {
    std::vector<std::variant<std::monostate, double, std::string>> cells;
    Tone tone;
    std::string heading;
    std::string place;
    std::optional<Cost> cost;
    /// Stands where the bar would, without a cost: "UIView + 24".
    std::string partial_size;
    std::vector<Panel> panels;
    std::vector<Note> notes;
  };

  struct Bar {
    std::string label;
    std::string value;
    Cost cost;
    /// The entry that it stands for, if any.
    std::optional<std::size_t> entry;
  };

  struct Chart {
    std::string title;
    std::vector<Bar> bars;
  };

  std::string title;
  std::string subtitle;
  std::vector<Figure> figures;
  /// The whole, then its most notable types.
  Chart whole;
  Chart notable;
  std::vector<Column> columns;
  std::vector<Entry> entries;
  std::vector<std::string> footnotes;

  /// Returns the number for Panel::layout. `type` must outlive the page, and may be an advised one.
  std::size_t add_layout(const Type& type, const Report& report);

  void write(llvm::raw_ostream& out) const;

 private:
  struct Layout {
    const Type* type;
    const Report* report;
    /// Inherited spans are stored once, with the class that owns them.
    std::optional<std::size_t> superclass;
  };

  std::vector<Layout> layouts_;
  llvm::DenseMap<const Type*, std::size_t> layout_numbers_;

  friend class PageData;
};

/// "840 bytes", "12.3 KiB".
std::string short_bytes(std::uint64_t count);

}  // namespace ivarfit::report
