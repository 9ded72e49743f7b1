#pragma once

#include "model/diagnostic.h"

// Every kind of doubt, note and problem. The names appear in JSON, so none is ever renamed.
namespace ivarfit::codes {

// Doubts about C and Objective-C source.
inline constexpr Code ambiguous_header{"ambiguous_header"};
inline constexpr Code build_setting{"build_setting"};
inline constexpr Code compile_error{"compile_error"};
inline constexpr Code compiler_version{"compiler_version"};
inline constexpr Code interface_only{"interface_only"};
inline constexpr Code library_stand_in{"library_stand_in"};
inline constexpr Code lost_declaration{"lost_declaration"};
inline constexpr Code missing_header{"missing_header"};
inline constexpr Code prelude_conflict{"prelude_conflict"};
inline constexpr Code size_limit{"size_limit"};
inline constexpr Code undeclared_name{"undeclared_name"};
inline constexpr Code undefined_macro{"undefined_macro"};

// Doubts about Swift source, which shares build_setting, compile_error and undeclared_name with C.
inline constexpr Code ambiguous_name{"ambiguous_name"};
inline constexpr Code swift_guessed_type{"swift_guessed_type"};
inline constexpr Code swift_macro{"swift_macro"};

// Doubts about binaries.
inline constexpr Code declared_only{"declared_only"};
inline constexpr Code laid_out_at_run_time{"laid_out_at_run_time"};
inline constexpr Code other_slice{"other_slice"};

// Doubts about the layout of Swift types.
inline constexpr Code swift_estimated_type{"swift_estimated_type"};
inline constexpr Code swift_generic{"swift_generic"};
inline constexpr Code swift_hidden_members{"swift_hidden_members"};
inline constexpr Code swift_limit{"swift_limit"};
inline constexpr Code swift_resilient_type{"swift_resilient_type"};
inline constexpr Code swift_spare_bits{"swift_spare_bits"};
inline constexpr Code swift_undeclared_type{"swift_undeclared_type"};
inline constexpr Code swift_unlisted_system_type{"swift_unlisted_system_type"};
inline constexpr Code swift_unresolved_type{"swift_unresolved_type"};

// Doubts about superclasses.
inline constexpr Code ambiguous_superclass{"ambiguous_superclass"};
inline constexpr Code superclass_cycle{"superclass_cycle"};
inline constexpr Code system_class_size{"system_class_size"};
inline constexpr Code uncertain_superclass{"uncertain_superclass"};

// Notes on a type.
inline constexpr Code differing_definitions{"differing_definitions"};
inline constexpr Code incomplete_debug_info{"incomplete_debug_info"};
inline constexpr Code platform_condition{"platform_condition"};
inline constexpr Code snippet_reading{"snippet_reading"};
inline constexpr Code source_differs{"source_differs"};

// Notes on a run.
inline constexpr Code allocator_choice{"allocator_choice"};
inline constexpr Code build_database{"build_database"};
inline constexpr Code input_skipped{"input_skipped"};
inline constexpr Code missing_submodule{"missing_submodule"};
inline constexpr Code no_types{"no_types"};
inline constexpr Code saved_without{"saved_without"};
inline constexpr Code slice_choice{"slice_choice"};
inline constexpr Code types_not_listed{"types_not_listed"};

// Notes on project files.
inline constexpr Code project_incomplete{"project_incomplete"};
inline constexpr Code project_not_followed{"project_not_followed"};
inline constexpr Code project_platform{"project_platform"};

// Problems.
inline constexpr Code damaged_type{"damaged_type"};
inline constexpr Code unreadable_input{"unreadable_input"};

}  // namespace ivarfit::codes
