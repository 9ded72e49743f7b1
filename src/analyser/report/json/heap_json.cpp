#include "report/json/heap_json.h"

#include "report/json/json_output.h"

namespace ivarfit::report {

void put_counts(llvm::json::OStream& json, const Type& type, const counts::Census& census) {
  const counts::Live live = census.of(type);
  const counts::Total total = census.total_of(type);
  json.attribute("count", live.count);
  json.attribute("total_bytes", total.bytes);
  json.attribute("total_basis", json_text(name_of(total.basis)));
  json.attribute("measured_malloc_size", live.measured);
  json.attribute("mismatch", census.is_mismatch(type));
  if (live.instance_size) json.attribute("measured_size", *live.instance_size);
  if (live.storage_bytes != 0) json.attribute("storage_bytes", live.storage_bytes);
}

void put_heap(llvm::json::OStream& json, const counts::Census& census) {
  const std::optional<counts::HeapShare> share = census.share();
  json.attributeObject("heap", [&] {
    json.attribute("bytes", share ? std::optional(share->heap_bytes) : std::nullopt);
    json.attribute("explained_bytes", share ? std::optional(share->explained_bytes) : std::nullopt);
    json.attributeArray("rest", [&] {
      for (const counts::CountRow& row : census.strangers()) {
        json.object([&] {
          json.attribute("name", json_text(row.name));
          json.attribute("kind", json_text_or_null(name_of(row.kind)));
          json.attribute("binary", json_text_or_null(row.binary));
          json.attribute("count", row.count);
          json.attribute("bytes", row.bytes);
        });
      }
    });
  });
}

}  // namespace ivarfit::report
