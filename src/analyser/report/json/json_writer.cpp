#include "report/json/json_writer.h"

#include <llvm/Support/JSON.h>

#include <algorithm>

#include "layout/estimate.h"
#include "layout/spans.h"
#include "report/json/heap_json.h"
#include "report/json/json_line.h"
#include "report/json/json_output.h"
#include "report/json/modules_json.h"
#include "report/json/swift_json.h"
#include "report/summary.h"
#include "report/words/type_words.h"

namespace ivarfit::report {
namespace {

using Json = llvm::json::OStream;

/// What a program needs to know of a doubt, a note or a problem.
void put_details(JsonLine& json, const auto& statement) {
  put_text(json, "code", statement.code.name);
  put_location(json, statement.location);
  put_if_set(json, "cause", statement.cause);
}

void put_remarks(Json& json, llvm::StringRef key, llvm::StringRef details_key,
                 const std::vector<Remark>& remarks) {
  put_sentences(json, key, remarks);
  if (remarks.empty()) return;
  json.attributeArray(details_key, [&] {
    for (const Remark& remark : remarks) put_line(json, [&](JsonLine& line) { put_details(line, remark); });
  });
}

void put_breakdown(JsonLine& json, const Cost& cost) {
  json.attribute("inherited", cost.inherited);
  json.attribute("fields", cost.fields);
  json.attribute("holes", cost.holes);
  json.attribute("tail_padding", cost.tail_padding);
  json.attribute("slack", cost.slack);
}

void put_declaration(Json& json, const Type& type) {
  put_if_set(json, "packed", type.packing.packed);
  put_if_set(json, "pragma_pack", type.packing.max_alignment);
  put_if_set(json, "requested_alignment", type.packing.requested_alignment);
  put_location(json, type.location);
  put_if_set(json, "image", type.image);
  put_text(json, "read_from", name_of(type.provenance));
}

void put_fields(Json& json, const Type& type);
void put_certainty(Json& json, const Type& type);

void put_nested_record(Json& json, const Type& record) {
  put_text(json, "name", record.name);
  put_text(json, "kind", name_of(record.kind));
  json.attribute("size", record.compiled.instance_size);
  json.attribute("alignment", record.as_value.alignment);
  if (!record.doubts.empty() || !record.notes.empty()) put_certainty(json, record);
  put_declaration(json, record);
  put_fields(json, record);
}

void put_field(JsonLine& json, const Field& field, std::uint64_t offset) {
  put_text(json, "name", field.name);
  put_text(json, "type", field.type);
  json.attribute("offset", offset);
  json.attribute("size", field.size);
  json.attribute("alignment", field.alignment);
  if (field.bits) {
    json.attribute("bit_offset", offset * 8 + field.bits->first);
    json.attribute("bit_width", field.bits->width);
  }
  if (field.shape.form != Form::other) put_text(json, "form", name_of(field.shape.form));
  if (field.shape.is_array) json.attribute("elements", field.shape.elements);
  put_if_set(json, "natural_alignment", field.natural_alignment);
  put_if_set(json, "requested_alignment", field.requested_alignment);
  put_if_set(json, "stored_alignment", field.stored_alignment);
  if (field.origin != Origin::member) put_text(json, "origin", name_of(field.origin));
  if (field.value != Value::other) put_text(json, "holds", name_of(field.value));
  put_if_set(json, "narrowest_size", unsigned{field.narrowest_size});
  put_if_set(json, "packed", field.packed);
  put_if_set(json, "atomic", field.atomic);
  put_if_set(json, "unsized", field.unsized);
  put_swift_field(json, field.swift);
  put_location(json, field.location);
  if (!field.record) return;
  Json nested(json.start("record"));
  nested.object([&] { put_nested_record(nested, *field.record); });
}

void put_fields(Json& json, const Type& type) {
  json.attributeArray("fields", [&] {
    for (const Field& field : type.fields) {
      if (!field.is_spacer())
        put_line(json, [&](JsonLine& line) { put_field(line, field, type.offset_of(field)); });
    }
  });
  if (std::ranges::none_of(type.fields, &Field::is_spacer)) return;
  json.attributeArray("unnamed_bit_fields", [&] {
    for (const Field& field : type.fields) {
      if (!field.is_spacer()) continue;
      put_line(json, [&](JsonLine& line) {
        line.attribute("index", &field - type.fields.data());
        put_field(line, field, type.offset_of(field));
      });
    }
  });
}

void put_certainty(Json& json, const Type& type) {
  put_text(json, "certainty", name_of(type.certainty()));
  json.attributeArray("reasons", [&] {
    for (const Doubt& doubt : type.all_doubts()) json.value(sentence_of(doubt));
  });
  if (type.certainty() != Certainty::exact) {
    json.attributeArray("own_doubts", [&] {
      for (const Doubt& doubt : type.doubts) {
        put_line(json, [&](JsonLine& line) {
          put_text(line, "certainty", name_of(doubt.level));
          put_text(line, "reason", doubt.reason);
          put_text(line, "remedy", doubt.remedy);
          put_details(line, doubt);
        });
      }
    });
  }
  if (!type.notes.empty()) put_remarks(json, "notes", "note_details", type.notes);
}

void put_range(JsonLine& json, const Estimate& estimate) {
  json.attribute("plus_or_minus", estimate.plus_or_minus);
  json.attribute("least_malloc_size", estimate.least_malloc_size);
  json.attribute("most_malloc_size", estimate.most_malloc_size);
}

void put_estimate(Json& json, const Type& type, const Report& report) {
  const std::optional<Estimate> estimate = estimate_of(type, report);
  if (!estimate) return;
  if (type.resolved.unaligned_size)
    return put_line(json, "range", [&](JsonLine& line) { put_range(line, *estimate); });
  put_line(json, "estimate", [&](JsonLine& line) {
    line.attribute("os_version", estimate->os_version);
    put_text(line, "allocator", name_of(estimate->allocator));
    line.attribute("size", estimate->size);
    line.attribute("malloc_size", estimate->malloc_size);
    put_range(line, *estimate);
  });
}

void put_sizes(Json& json, const Type& type, const Report& report) {
  json.attribute("unknown_base", json_text_or_null(type.resolved.unknown_base));
  const std::optional<Cost> cost = cost_of(type, report);
  if (!cost) {
    json.attribute("size", nullptr);
    json.attribute("malloc_size", nullptr);
    if (!type.is_class()) {
      json.attribute("compiled_size", type.compiled.instance_size);
    } else if (type.certainty() != Certainty::unknown) {
      json.attribute("bytes_over_base", type.resolved.bytes_over_base);
    }
    return;
  }
  json.attribute("size", cost->size);
  json.attribute("malloc_size", type.is_swift_value() ? std::nullopt : std::optional(cost->malloc_size));
  put_if_set(json, "xzone_malloc_size", other_size_under_xzone(*cost, report).value_or(0));
  put_line(json, "breakdown", [&](JsonLine& line) { put_breakdown(line, *cost); });
}

void put_class_facts(Json& json, const Type& type, const Report& report) {
  put_line(json, "compiled", [&](JsonLine& line) {
    line.attribute("instance_start", type.compiled.instance_start);
    line.attribute("instance_size", type.compiled.instance_size);
  });
  if (type.compiled.visible_base) json.attribute("visible_base", *type.compiled.visible_base);
  if (type.resolved.unaligned_size) {
    json.attribute("unaligned_size", *type.resolved.unaligned_size);
    json.attribute("slide", type.resolved.slide);
    put_if_set(json, "slide_cost", bytes_lost_to_slide(type, report.target));
  }
  put_if_set(json, "interface_only", type.as_class.interface_only);
  put_if_set(json, "superclass_file", type.as_class.superclass_file);
}

void put_type(Json& json, const Type& type, const Report& report, const counts::Census* census) {
  json.object([&] {
    put_text(json, "name", type.name);
    put_if_set(json, "runtime_name", type.as_class.runtime_name);
    put_text(json, "kind", name_of(type.kind));
    json.attribute("superclass", json_text_or_null(type.as_class.superclass));
    put_certainty(json, type);
    put_sizes(json, type, report);
    put_estimate(json, type, report);
    if (census != nullptr) put_counts(json, type, *census);
    if (type.is_class()) put_class_facts(json, type, report);
    if (!type.is_class() || type.as_value.alignment != 1)
      json.attribute("alignment", type.as_value.alignment);
    put_swift_type(json, type, report);
    put_if_set(json, "unlisted", !type.listed);
    put_declaration(json, type);
    put_owner(json, type.owner);
    put_fields(json, type);
  });
}

Selection unselected_superclasses(const Selection& types, const Report& report) {
  std::vector<bool> written(report.types.size());
  for (const Type* type : types) written[static_cast<std::size_t>(type - report.types.data())] = true;
  Selection superclasses;
  for (const Type* type : types) {
    for (auto next = type->resolved.superclass; next && !written[*next];
         next = report.types[*next].resolved.superclass) {
      written[*next] = true;
      superclasses.push_back(&report.types[*next]);
    }
  }
  return superclasses;
}

void put_types(Json& json, llvm::StringRef key, const Selection& types, const Report& report,
               const counts::Census* census = nullptr) {
  json.attributeArray(key, [&] {
    for (const Type* type : types) put_type(json, *type, report, census);
  });
}

void put_summary(Json& json, const Selection& types, const Report& report) {
  const Totals totals = totals_of(types, report);
  json.attributeObject("totals", [&] {
    json.attribute("classes", totals.classes);
    json.attribute("records", totals.records);
    json.attribute("swift_values", totals.swift_values);
    json.attribute("exact", totals.exact);
    json.attribute("assumed", totals.assumed);
    json.attribute("unknown", totals.unknown);
    json.attribute("sized", totals.sized);
    json.attribute("estimated", totals.estimated);
    json.attribute("malloc_size", totals.cost.malloc_size);
    put_line(json, "breakdown", [&](JsonLine& line) { put_breakdown(line, totals.cost); });
  });
  json.attributeArray("remedies", [&] {
    for (const Remedy& remedy : best_remedies(types)) {
      put_line(json, [&](JsonLine& line) {
        put_text(line, "action", remedy.action);
        line.attribute("types", remedy.types);
      });
    }
  });
  json.attributeArray("inactive", [&] {
    for (const InactiveClass& inactive : report.inactive) {
      put_line(json, [&](JsonLine& line) {
        put_text(line, "name", inactive.name);
        put_text(line, "condition", inactive.condition);
        put_location(line, inactive.location);
      });
    }
  });
  put_remarks(json, "notes", "note_details", report.notes);
  put_remarks(json, "problems", "problem_details", report.problems);
}

}  // namespace

void write_json(llvm::raw_ostream& out, const Selection& types, const Report& report,
                const counts::Census* census, bool by_module) {
  Json json(out, 1);
  json.object([&] {
    put_heading(json, report);
    put_types(json, "types", types, report, census);
    // The rest does not depend on the order, and the model's own order is far kinder to the cache.
    Selection as_stored = types;
    std::ranges::sort(as_stored);
    put_types(json, "superclasses", unselected_superclasses(as_stored, report), report);
    json.attributeObject("bases", [&] {
      for (const auto& [name, size] : report.bases) json.attribute(name, size);
    });
    put_summary(json, as_stored, report);
    if (census != nullptr) put_heap(json, *census);
    put_builds(json, report);
    if (by_module) put_modules(json, totals_by_module(as_stored, report, census), census != nullptr);
  });
  out << '\n';
}

}  // namespace ivarfit::report
