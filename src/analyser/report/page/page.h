#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/Support/raw_ostream.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "layout/cost.h"

// What the HTML page shows. Every figure and sentence is made here; the scripts in assets/ only draw them.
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

  /// One that no entry has anything in is not drawn.
  struct Column {
    std::string_view title;
    /// "name", "number", "badge" or "bar" (the row's `cost`).
    std::string_view kind;
    std::string_view meaning;
  };

  struct Cell {
    std::string text;
    /// What a number or a bar sorts by.
    std::optional<double> value;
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
    /// Things to do, which stand before the lines.
    std::vector<std::string> steps;
    /// The entry that the title leads to.
    std::optional<std::size_t> entry;
  };

  struct Entry {
    /// In parts that give way from the first, where room is short: "Shop.", "Cart.", "Line".
    std::vector<std::string> name;
    /// What stands for it in the address. No other entry has the same.
    std::string link;
    /// One for each column.
    std::vector<Cell> cells;
    /// Its value for each filter.
    std::vector<std::string> traits;
    Tone tone;
    std::string heading;
    std::string place;
    std::optional<Cost> cost;
    std::vector<Panel> panels;
    std::vector<Note> notes;
  };

  struct Bar {
    std::string label;
    std::string value;
    Cost cost;
    /// Bytes beyond `cost`, of which only the sum is known.
    std::uint64_t unsplit = 0;
    /// The entry that it stands for, if any.
    std::optional<std::size_t> entry;
  };

  struct Chart {
    std::string title;
    std::vector<Bar> bars;
  };

  /// A rectangle of the treemap: a module with its types, or one of those.
  struct Tile {
    std::string label;
    std::string value;
    std::uint64_t bytes = 0;
    std::optional<std::size_t> entry;
    /// The largest first.
    std::vector<Tile> tiles;
  };

  struct HeapMap {
    std::string caption;
    /// The largest first.
    std::vector<Tile> modules;
    /// What the input's types do not explain. It has no bytes if the counts give none.
    Tile rest;
    /// False where the rest would leave the modules too small to read.
    bool starts_with_rest = true;
    /// The rest as a table, with its header.
    std::vector<std::vector<std::string>> rest_rows;
  };

  std::string title;
  std::string subtitle;
  std::vector<Figure> figures;
  /// The whole, then its most notable types.
  Chart whole;
  Chart notable;
  std::optional<HeapMap> heap;
  /// What the figures leave out.
  std::vector<Note> notices;
  std::vector<std::string_view> filters;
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

/// The page as the JSON that its scripts read.
std::string data_of(const Page& page);

}  // namespace ivarfit::report
