// Whether a program can tell in what order a type's fields stand.
//
// Code that names a field (`p->x`), or that copies, returns or points to the whole value, cannot tell. So
// the rules here list what is known to be blind to the order, and report everything else that touches the
// type. There are five ways to look at it, each with its file:
//
//   initialisers.cpp  values matched to fields by position: `{1, 2}`, `auto [a, b]`;
//   bytes.cpp         the value as bytes: casts, unions, sizeof, offsetof;
//   addresses.cpp     a pointer that starts at one field and reaches the next;
//   boundaries.cpp    code that is not in the project: a library would keep the old order;
//   unparsed.cpp      text that is missing from the tree, such as an inactive #if.
//
// The last makes the others sound without an SDK. Clang drops a statement that it cannot make sense of, so
// each mention of the type, or of anything that holds it, has to be found again in the tree.
#include "fix/uses/uses.h"

#include "fix/uses/inspection.h"
#include "source/reader.h"

namespace ivarfit::fix {

FileUses find_uses(source::Reader& reader, const std::string& path, const BuildSettings& build,
                   const std::vector<Subject>& subjects) {
  FileUses result;
  reader.inspect(path, build, [&](const source::Parse& parse) {
    result = {.files = parse.trace.files};
    result.files.insert(path);
    for (const source::Fault& fault : parse.trace.faults) result.errors.push_back(fault.message);
    if (subjects.empty()) return;
    Inspection inspection(parse, subjects);
    excuse_whole_value_calls(inspection);
    check_initialisers(inspection);
    check_bytes(inspection);
    check_addresses(inspection);
    check_boundaries(inspection);
    check_unparsed_text(inspection);
    result.subjects = inspection.take_results();
  });
  return result;
}

}  // namespace ivarfit::fix
