// A fix as far as one unit can work it out. Which check to use, and whether
// that is safe, is settled once the whole project is known.

#ifndef CUDA_TIDY_FIXITS_FIXPLAN_H
#define CUDA_TIDY_FIXITS_FIXPLAN_H

#include "fixits/Diagnostic.h"
#include "matchers/base/Config.h"
#include "matchers/summary/Graph.h"

namespace cudatidy {

/// A statement's place in its file, and how to put another beside it.
struct Layout {
  Symbol File;
  unsigned Begin = 0;
  /// Where a statement that follows is inserted.
  unsigned After = 0;
  /// What parts two statements there: a new line with its indentation, or a
  /// space.
  std::string Gap = " ";
  /// In a macro's definition, the column of the backslashes that end its lines.
  unsigned Backslash = 0;
  /// The two edits that make a block of it, if it is the lone body of a loop or
  /// branch.
  std::vector<Edit> Braces;

  void fields(auto &Visit) {
    Visit(File, Begin, After, Gap, Backslash, Braces);
  }
};

/// One of the project's wrappers that would compile at a place and suits it.
struct Offer {
  Symbol Name;
  /// Name, or its last part where that is enough.
  Symbol Spelling;
  /// The unit's graph of a use of it.
  unsigned UseGraph = 0;
  bool IsMacro = false;
  /// Whether a use is only its name.
  bool IsObjectLike = false;
  bool IsLoose = false;
  bool TakesMessage = false;
  /// Whether it fetches the last error itself.
  bool IsForLaunch = false;
  /// Whether .cuda-tidy names it or the same function uses it.
  bool IsAtHome = false;
  /// Whether .cuda-tidy names it.
  bool IsNamed = false;
  /// Whether it leaves by a `goto`, and so skips no clean-up.
  bool Jumps = false;
  /// For a function that returns a bool, which the fix must test: the value
  /// that means success.
  std::optional<bool> Success;
  /// If not empty, it will do only if some unit uses it for this key of
  /// Config::Checkers.
  Symbol NeedsUseFor;

  void fields(auto &Visit) {
    Visit(Name, Spelling, UseGraph, IsMacro, IsObjectLike, IsLoose,
          TakesMessage, IsForLaunch, IsAtHome, IsNamed, Jumps, Success,
          NeedsUseFor);
  }
};

/// How a file gets cuda_check.h's macros.
struct HeaderAccess {
  /// Why it cannot, or empty.
  std::string Obstacle;
  bool IsIncluded = false;
  /// The copy that the unit includes, if any.
  Symbol Copy;
  /// The folder that a quoted include is resolved from.
  Symbol Folder;
  unsigned Offset = 0;
  std::string Newline;
  bool BlankBefore = false;
  bool BlankAfter = false;
  /// Whether the short names would break a later use of one for something else.
  bool OptsOut = false;
  /// Whether NVRTC, which has no C library, compiles parts of the file.
  bool IsReadByNvrtc = false;
  /// Whether the file is also built for HIP.
  bool IsPorted = false;
  /// The short names that do not mean the header's macros.
  std::vector<Symbol> Taken;

  void fields(auto &Visit) {
    Visit(Obstacle, IsIncluded, Copy, Folder, Offset, Newline, BlankBefore,
          BlankAfter, OptsOut, IsReadByNvrtc, IsPorted, Taken);
  }
};

/// A use of a wrapper that is still to be chosen.
struct PlannedCheck {
  enum Position : uint8_t {
    /// Replaces [Where.Begin, End), and keeps [KeepBegin, KeepEnd) as the
    /// argument.
    Around,
    /// A statement after Where, with Argument.
    AfterStatement,
    AfterLaunch,
    /// At Where.After, after Lead: stops the program with Argument.
    InDefault,
    /// A statement with Argument, which is a new call that waits.
    WaitBefore,
    WaitAfter,
  };

  bool isWait() const { return How == WaitBefore || How == WaitAfter; }

  Position How = Around;
  Layout Where;
  unsigned KeepBegin = 0;
  unsigned KeepEnd = 0;
  unsigned End = 0;
  /// The continuation lines that are aligned with the call's parenthesis, or
  /// all
  /// those of a launch.
  std::vector<unsigned> Aligned;
  /// Whether a macro would take the argument for several.
  bool HasComma = false;
  /// After a launch, it is the call that fetches the last error.
  std::string Argument;
  std::string Lead;
  /// After a launch: the statement that resets the last error and the call that
  /// synchronises, or empty. All three work in every configuration.
  std::string Clear;
  std::string Synchronise;
  /// If not empty, the launch and its check run only under this condition.
  std::string Guard;
  /// Whether the launch runs all the same, and its error is then cleared.
  bool GuardsOnlyCheck = false;
  /// The statements that otherwise have the effects of its arguments.
  std::vector<std::string> Otherwise;
  /// How the file lays out the block for that.
  std::string Indent;
  bool BracesStandAlone = false;

  /// For a wrapper's message.
  Symbol Subject;
  /// See Library for both.
  Symbol MacroPrefix;
  bool HasDeviceForm = false;
  /// The best first.
  std::vector<Offer> Offers;
  /// The wrapper that .cuda-tidy names, and why it is not among the offers.
  Symbol Named;
  Symbol WhyNotNamed;
  HeaderAccess Header;

  /// Config::OnFailure.
  std::optional<FailureAction> Configured;
  /// False in C, and without exceptions.
  bool HasExceptions = true;
  /// Whether the unit is written for Python or MATLAB to load.
  bool IsInModule = false;
  /// Whether leaving the function here would skip something that it must do.
  bool OwesCleanUp = false;
  bool OnDevice = false;
  bool MayReturnStatus = false;
  bool MayThrow = false;

  /// Whether it must report and go on, wherever it stands.
  bool MustGoOn = false;
  /// The graph of the wrapper that this one replaces, and must act like.
  std::optional<unsigned> Imitates;

  void fields(auto &Visit) {
    Visit(How, Where, KeepBegin, KeepEnd, End, Aligned, HasComma, Argument,
          Lead, Clear, Synchronise, Guard, GuardsOnlyCheck, Otherwise, Indent,
          BracesStandAlone, Subject, MacroPrefix, HasDeviceForm, Offers, Named,
          WhyNotNamed, Header, Configured, HasExceptions, IsInModule,
          OwesCleanUp, OnDevice, MayReturnStatus, MayThrow, MustGoOn, Imitates);
  }
};

/// With neither edits nor a check there is no fix.
struct FixPlan {
  /// Why there is no fix, or why the fix is unsafe.
  std::string Reason;
  std::string Title;
  std::vector<Edit> Edits;
  std::optional<PlannedCheck> Check;
  /// If not empty, the first edit's text comes after the finding's Replacement,
  /// which has to be one of these.
  std::vector<Symbol> Names;

  static FixPlan withheld(std::string Reason) { return {std::move(Reason)}; }
  void fields(auto &Visit) { Visit(Reason, Title, Edits, Check, Names); }
};

} // namespace cudatidy

#endif // CUDA_TIDY_FIXITS_FIXPLAN_H
