// One run of Clang over one unit. It can stop between the steps of a prefix,
// before it knows which unit that will be.

#ifndef CUDA_TIDY_TOOL_PARSE_PARSER_H
#define CUDA_TIDY_TOOL_PARSE_PARSER_H

#include "tool/cache/Preambles.h"
#include "tool/parse/Prefix.h"
#include "tool/parse/SourceFiles.h"

namespace cudatidy {

struct ParseMode {
  bool SkipBodies = true;
  /// Leaves __NVCC__ undefined, and __GNUC__ as Clang has it. Some code takes
  /// those as leave to use what only the real compiler can parse.
  bool HideNvcc = false;
  /// See SpaceMerger.
  bool MergeSpaces = false;

  /// Has C++23's rules for constant expressions, as nvcc partly does before
  /// that.
  bool RelaxConstexpr = false;

  /// Where `this->` is read as blanks. nvcc lets a constant expression reach a
  /// static member through it.
  std::vector<Location> WithoutThis;

  void fields(auto &Visit) {
    Visit(SkipBodies, HideNvcc, MergeSpaces, RelaxConstexpr, WithoutThis);
  }
};

/// Lives as long as its process, which ends without freeing it.
class Parser {
public:
  class Client {
  public:
    /// Must call either takeStep() or takeSource().
    virtual void paused() = 0;
    /// The unit is parsed, or could not be begun. Must not return.
    virtual void ended() = 0;

  protected:
    ~Client() = default;
  };

  Parser(Client &Listener, SourceFiles &Files, ParseMode Mode);
  ~Parser();

  /// Parses Source. With none, it pauses after the forced includes or, if the
  /// files have a preamble of which this is the Record, after that.
  void run(llvm::ArrayRef<std::string> Arguments, llvm::StringRef Source,
           const PreambleRecord *Record);

  /// Parses Directive, and pauses again.
  void takeStep(llvm::StringRef Directive);
  /// Takes a step that ends the last declaration, as savePreamble() needs.
  void closeDeclaration();
  /// Gives Store all that has been parsed, unless that has errors. The parser
  /// is of no use afterwards.
  void savePreamble(
      const Config &Settings,
      llvm::function_ref<void(const PreambleRecord &, llvm::StringRef)> Store);
  /// Parses Source to its end. False if it cannot be read, or if the steps so
  /// far did not mean what they mean in it.
  bool takeSource(llvm::StringRef Source, llvm::ArrayRef<Enclosure> Enclosures);

  /// Once it has ended. Paths below Root are saved relative to it.
  SavedOutcome analyse(const Config &Settings, llvm::StringRef Root);

  /// Of the syntax tree so far.
  size_t bytesInUse() const;
  /// Whether an error that matters has come up outside the source itself.
  bool hasErrorInHeader() const;
  /// For a unit with errors: another mode that may be rid of them.
  std::optional<ParseMode> modeToTry() const;

private:
  class Action;
  std::unique_ptr<Action> Self;
};

} // namespace cudatidy

#endif // CUDA_TIDY_TOOL_PARSE_PARSER_H
