#pragma once

#include <llvm/Support/raw_ostream.h>

#include "counts/census.h"
#include "report/tables/tables.h"
#include "report/text/writer.h"

// The table of what else is in the heap. Nothing is written if there is nothing else.
namespace ivarfit::report {

void write_rest_of_heap(Writer& out, const counts::Census& census);
void write_rest_of_heap_markdown(llvm::raw_ostream& out, const counts::Census& census);
/// Every such row, with the kind "other", in the columns of `header`.
void write_rest_of_heap_csv(llvm::raw_ostream& out, const Cells& header, const counts::Census& census);

}  // namespace ivarfit::report
