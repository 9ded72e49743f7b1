// <row category="Teacher" persistent-bytes="13440" count-persistent="70" total-bytes="19200" …/>
#include <expat.h>

#include <map>
#include <memory>

#include "counts/numbers.h"
#include "support/error.h"

namespace ivarfit::counts {
namespace {

struct XmlRow {
  std::uint64_t line = 0;
  std::map<std::string, std::string> attributes;
};

std::vector<XmlRow> read_xml_rows(std::string_view text, std::string_view file) {
  struct State {
    std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser{XML_ParserCreate("UTF-8"),
                                                                        XML_ParserFree};
    std::vector<XmlRow> rows;
  } state;
  XML_Parser parser = state.parser.get();
  XML_SetUserData(parser, &state);
  XML_SetStartElementHandler(parser, [](void* data, const char* element, const char** attributes) {
    if (std::string_view(element) != "row") return;
    State& own = *static_cast<State*>(data);
    XmlRow& row = own.rows.emplace_back(XmlRow{XML_GetCurrentLineNumber(own.parser.get())});
    for (; *attributes != nullptr; attributes += 2) row.attributes[attributes[0]] = attributes[1];
  });
  if (XML_Parse(parser, text.data(), static_cast<int>(text.size()), XML_TRUE) != XML_STATUS_OK) {
    throw Error("{}:{}: not XML that can be read: {}", file, XML_GetCurrentLineNumber(parser),
                XML_ErrorString(XML_GetErrorCode(parser)));
  }
  return std::move(state.rows);
}

}  // namespace

std::vector<CountRow> parse_xctrace(std::string_view text, std::string_view file) {
  std::vector<CountRow> rows;
  for (auto& [line, attributes] : read_xml_rows(text, file)) {
    if (!attributes.contains("count-persistent")) continue;
    const std::optional<std::uint64_t> count = parse_count(attributes["count-persistent"]);
    const std::optional<PrintedSize> bytes = parse_printed_size(attributes["persistent-bytes"]);
    if (!count || !bytes || attributes["category"].empty())
      throw Error("{}:{}: expected a category, and count-persistent and persistent-bytes as numbers", file,
                  line);
    set_total(rows.emplace_back(CountRow{attributes["category"], *count}), *bytes);
  }
  if (rows.empty()) {
    throw Error(
        "{}:1: it has no statistics of allocations; export them with `xctrace export --input FILE.trace "
        "--xpath "
        "'/trace-toc/run[1]/tracks/track[@name=\"Allocations\"]/details/detail[@name=\"Statistics\"]'`",
        file);
  }
  return rows;
}

}  // namespace ivarfit::counts
