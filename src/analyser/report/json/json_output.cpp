#include "report/json/json_output.h"

#include "report/findings/findings.h"
#include "report/json/json_writer.h"
#include "saved/schema.h"

namespace ivarfit::report {

void put_sentences(llvm::json::OStream& json, llvm::StringRef key,
                   const std::vector<std::string>& sentences) {
  json.attributeArray(key, [&] {
    for (const std::string& sentence : sentences) json.value(json_text(sentence));
  });
}

void put_sentences(llvm::json::OStream& json, llvm::StringRef key, const std::vector<Remark>& remarks) {
  json.attributeArray(key, [&] {
    for (const Remark& remark : remarks) json.value(json_text(remark.text));
  });
}

void put_heading(llvm::json::OStream& json, const Report& report) {
  json.attribute("schema", saved::json_schema);
  json.attribute("arch", json_text(name_of(report.target.arch)));
  json.attribute("platform", json_text(name_of(report.target.platform)));
  json.attribute("allocator", json_text(name_of(report.allocator)));
  if (report.target.os_version) json.attribute("os_version", *report.target.os_version);
}

void put_identity(llvm::json::OStream& json, const Type& type) {
  const Location location = location_of(type);
  json.attribute("name", json_text(type.name));
  json.attribute("kind", json_text(name_of(type.kind)));
  json.attribute("certainty", json_text(name_of(type.certainty())));
  json.attribute("file", json_text_or_null(location.file));
  json.attribute("line", location.line == 0 ? std::nullopt : std::optional(location.line));
}

}  // namespace ivarfit::report
