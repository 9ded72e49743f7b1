#pragma once

#include <string>
#include <string_view>

// Text on its way in from a user's file, and on its way out to a terminal or a report.
namespace ivarfit {

/// UTF-8 with no byte-order mark, from UTF-8, or from UTF-16 with a mark, as Excel and PowerShell write it.
/// Throws, with the cause but no file name, for what is not plain text.
std::string decode_text(std::string_view bytes);

/// The same without a copy: the result lies in `bytes`, or in `storage` if they had to be converted.
std::string_view decode_text(std::string_view bytes, std::string& storage);

/// Web pages and chat programs turn the spaces of what is pasted through them into no-break ones.
std::string with_plain_spaces(std::string_view text);

/// With each control character but those in `kept` spelled as JSON would, such as \u001b, so that a name
/// cannot command a terminal.
std::string escape_controls(std::string_view text, std::string_view kept = {});

}  // namespace ivarfit
