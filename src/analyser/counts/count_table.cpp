// Counts as a spreadsheet saves them: any of three delimiters, with a header or none.
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

#include <algorithm>
#include <span>

#include "counts/numbers.h"
#include "support/error.h"

namespace ivarfit::counts {
namespace {

struct Record {
  std::size_t line = 0;
  /// Trimmed, and without the empty ones at the end.
  std::vector<std::string> cells;
  bool unclosed_quote = false;
};

/// Takes one cell from `text`, and leaves what ended it.
std::string take_cell(llvm::StringRef& text, char delimiter, Record& record) {
  std::string cell;
  text = text.ltrim(' ');
  while (text.consume_front("\"")) {
    const std::size_t close = text.find('"');
    record.unclosed_quote = close == llvm::StringRef::npos;
    cell += text.take_front(close);
    text = record.unclosed_quote ? "" : text.drop_front(close + 1);
    if (text.starts_with("\"")) cell += '"';
  }
  const llvm::StringRef bare =
      text.take_until([=](char c) { return c == delimiter || c == '\n' || c == '\r'; });
  text = text.drop_front(bare.size());
  cell += bare;
  return llvm::StringRef(cell).trim().str();
}

/// Without blank lines and comments.
std::vector<Record> split_records(llvm::StringRef text, char delimiter) {
  std::vector<Record> records;
  for (std::size_t line = 1; !text.empty();) {
    Record record{.line = line};
    const llvm::StringRef start = text;
    do {
      record.cells.push_back(take_cell(text, delimiter, record));
    } while (text.consume_front({&delimiter, 1}));
    line += start.drop_back(text.size()).count('\n') + 1;
    text.consume_front("\r");
    text.consume_front("\n");
    while (!record.cells.empty() && record.cells.back().empty()) record.cells.pop_back();
    const bool comment = start.starts_with("#") && !record.unclosed_quote;
    if (!record.cells.empty() && !comment) records.push_back(std::move(record));
  }
  return records;
}

struct Columns {
  std::size_t name = 0;
  std::size_t count = 0;
  std::optional<std::size_t> bytes;
  /// How many cells a row may have.
  std::size_t width = 0;
  /// The index of the first record that holds counts.
  std::size_t first_row = 0;
  std::optional<std::size_t> instance_size;
};

std::optional<std::size_t> find_heading(const Record& record,
                                        std::initializer_list<std::string_view> headings) {
  for (const std::string_view heading : headings) {
    for (std::size_t column = 0; column < record.cells.size(); ++column) {
      std::string letters = llvm::StringRef(record.cells[column]).lower();
      std::erase_if(letters, [](char character) { return !llvm::isAlpha(character) && character != '#'; });
      if (letters == heading || llvm::StringRef(letters).ltrim('#').str() == heading) return column;
    }
  }
  return std::nullopt;
}

std::optional<Columns> columns_by_header(const Record& record) {
  const auto name = find_heading(record, {"classname", "class", "name", "typename", "category", "type"});
  if (!name) return std::nullopt;
  // Instruments' "Total Bytes" includes what was freed, and its bare "Persistent" is bytes too.
  if (const auto count = find_heading(record, {"#persistent", "#living"})) {
    const auto bytes = find_heading(record, {"persistentbytes", "livebytes", "persistent"});
    return Columns{*name, *count, bytes == count ? std::nullopt : bytes, record.cells.size()};
  }
  const auto count =
      find_heading(record, {"count", "instances", "instancecount", "livecount", "live", "persistent"});
  if (!count) return std::nullopt;
  return Columns{*name,
                 *count,
                 find_heading(record, {"bytes", "totalbytes"}),
                 record.cells.size(),
                 0,
                 find_heading(record, {"instancesize"})};
}

/// A row of two cells, of which one starts with a digit, needs no header.
std::optional<Columns> columns_by_contents(const Record& record) {
  const std::size_t left = std::ranges::find_if_not(record.cells, &std::string::empty) - record.cells.begin();
  if (record.cells.size() != left + 2) return std::nullopt;
  const bool count_first = llvm::isDigit(record.cells[left].front());
  const llvm::StringRef count = record.cells[count_first ? left : left + 1];
  const llvm::StringRef name = record.cells[count_first ? left + 1 : left];
  if (!(parse_count(count) || parse_count(count, true)) || llvm::isDigit(name.front())) return std::nullopt;
  return Columns{count_first ? left + 1 : left, count_first ? left : left + 1, {}, left + 2};
}

/// Whether a heading says that its numbers are something other than instances.
bool heads_a_measure(llvm::StringRef heading) {
  return llvm::Regex("byte|size|memory|weight|percent|%|average|(^|[^a-z])(avg|[kmg]i?b)([^a-z]|$)")
      .match(heading.lower());
}

/// Titles may stand above the table, but no row with a number in it is passed over.
std::optional<Columns> find_columns(const std::vector<Record>& records, std::string_view file) {
  for (std::size_t index = 0; index < records.size(); ++index) {
    if (std::optional<Columns> columns = columns_by_header(records[index])) {
      columns->first_row = index + 1;
      return columns;
    }
  }
  const auto is_number = [](const std::string& cell) { return parse_count(cell) || parse_count(cell, true); };
  const auto first = std::ranges::find_if(
      records, [&](const Record& record) { return llvm::any_of(record.cells, is_number); });
  std::optional<Columns> columns = first == records.end() ? std::nullopt : columns_by_contents(*first);
  if (!columns) return std::nullopt;
  columns->first_row = static_cast<std::size_t>(first - records.begin());
  // Only one row of two cells can be a header in words that are not known; any other is a faulty row.
  const auto is_full = [&](const Record& record) { return record.cells.size() >= columns->width; };
  const auto header = std::find_if(records.begin(), first, is_full);
  if (header != first) {
    const std::string& heading = header->cells.at(columns->count);
    const bool has_digits = llvm::any_of(heading, llvm::isDigit);
    if (!has_digits && heads_a_measure(heading)) {
      throw Error("{}:{}: the column '{}' is not a count of instances; add one headed `count`", file,
                  header->line, heading);
    }
    columns->first_row = static_cast<std::size_t>(header - records.begin()) + (has_digits ? 0 : 1);
  }
  return columns;
}

CountRow read_count_row(const Record& record, const Columns& columns, char delimiter, std::string_view file) {
  if (record.unclosed_quote) throw Error("{}:{}: a quotation mark is never closed", file, record.line);
  if (record.cells.size() > columns.width) {
    throw Error(
        "{}:{}: {} cells where {} were expected; put quotes around a name or a number that holds '{}'", file,
        record.line, record.cells.size(), columns.width, delimiter);
  }
  const auto cell = [&](std::size_t column) {
    return column < record.cells.size() ? record.cells[column] : "";
  };
  const auto number = [&](std::size_t column) {
    // Spreadsheets use semicolons where the comma is the decimal mark.
    const std::optional<std::uint64_t> value = parse_count(cell(column));
    return value || delimiter != ';' ? value : parse_count(cell(column), true);
  };
  CountRow row{.name = cell(columns.name)};
  if (row.name.empty()) throw Error("{}:{}: the row has no class name", file, record.line);
  if (cell(columns.count).empty()) throw Error("{}:{}: {} has no count", file, record.line, row.name);
  const std::optional<std::uint64_t> count = number(columns.count);
  if (!count) {
    throw Error("{}:{}: the count of {} is '{}'; write a whole number up to a trillion, such as 1200", file,
                record.line, row.name, cell(columns.count));
  }
  row.count = *count;
  if (columns.instance_size) row.instance_size = number(*columns.instance_size);
  if (!columns.bytes) return row;
  const std::optional<std::uint64_t> bytes = number(*columns.bytes);
  const auto total =
      bytes ? PrintedSize{static_cast<double>(*bytes)} : parse_printed_size(cell(*columns.bytes));
  if (total) set_total(row, *total);
  return row;
}

}  // namespace

std::vector<CountRow> parse_count_table(std::string_view text, std::string_view file) {
  // A name or a number may hold a comma, so that is the last to be tried.
  for (const char delimiter : {'\t', ';', ','}) {
    const std::vector<Record> records = split_records(text, delimiter);
    const std::optional<Columns> columns = find_columns(records, file);
    if (!columns) continue;
    std::vector<CountRow> rows;
    for (const Record& record : std::span(records).subspan(columns->first_row)) {
      if (!columns_by_header(record)) rows.push_back(read_count_row(record, *columns, delimiter, file));
    }
    return rows;
  }
  const std::vector<Record> records = split_records(text, ',');
  if (records.empty()) return {};
  throw Error(
      "{}:{}: expected the output of `heap`, or rows of a class and a count, such as Teacher,1200 (with more "
      "columns, head two of them `class` and `count`)",
      file, records.front().line);
}

}  // namespace ivarfit::counts
