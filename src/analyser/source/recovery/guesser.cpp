#include "source/recovery/guesser.h"

#include "source/recovery/declared_names.h"
#include "source/recovery/unknown_macros.h"
#include "source/recovery/unknown_types.h"

namespace ivarfit::source {
namespace {

class Guesser {
 public:
  Guesser(const Parse& parse, Guesses& guesses)
      : trace_(parse.trace),
        language_(parse.unit.language),
        declared_(declared_names(parse)),
        guesses_(guesses) {}

  NewGuesses run(const std::vector<Container>& containers) {
    for (const Fault& fault : trace_.faults) {
      if (fault.kind == Fault::Kind::unknown_protocol) add_protocols(fault.position);
      if (!fault.is_harmless()) explain(fault);
    }
    for (const Container& container : containers) {
      for (const Member& member : container.members) add_if_undeclared(macro_among_methods(trace_, member));
    }
    return added_;
  }

 private:
  /// These return whether there was a guess, new or not.
  bool add(const std::optional<Guess>& guess) {
    if (guess && guesses_.add(*guess)) (guess->is_macro() ? added_.macros : added_.types) = true;
    return guess.has_value();
  }
  bool add_if_undeclared(const std::optional<Guess>& guess) {
    return guess && !declared_.entities.contains(guess->name) && add(guess);
  }

  void add_type(std::size_t position) { add(guess_type(trace_, position, declared_, language_)); }

  /// Clang names only the first unknown one of a list. Declaring a known one again does no harm.
  void add_protocols(std::size_t position) {
    for (; trace_.is_name_at(position) && is_one_of(trace_.text_at(position + 1), {",", ">", ">>"});
         position += 2) {
      if (guesses_.add_protocol(trace_.text_at(position))) added_.types = true;
      if (trace_.text_at(position + 1) != ",") return;
    }
  }

  /// Blames a macro near the error if there is one, and otherwise the name that the error points at.
  void explain(const Fault& fault) {
    if (add(macro_beside_record(trace_, fault))) return;
    const std::size_t error = fault.position;
    for (const std::size_t near :
         {start_of_statement(trace_, error), error - 1, error, error + 1, error - 2}) {
      if (is_result_of_pointer(trace_, near)) add_type(near);
      if (add_if_undeclared(macro_behind(trace_, fault, near))) return;
    }
    const bool is_incomplete = fault.kind == Fault::Kind::incomplete_name;
    if ((is_incomplete || fault.kind == Fault::Kind::unknown_name) && trace_.is_name_at(error))
      add_type(error);
    // "cannot be statically allocated" points at the declarator, which follows the type.
    if (is_incomplete && guesses_.has(trace_.text_at(error - 1))) add_type(error - 1);
  }

  const Trace& trace_;
  Language language_;
  DeclaredNames declared_;
  Guesses& guesses_;
  NewGuesses added_;
};

}  // namespace

NewGuesses guess_from_errors(const Parse& parse, const std::vector<Container>& containers, Guesses& guesses) {
  return Guesser(parse, guesses).run(containers);
}

}  // namespace ivarfit::source
