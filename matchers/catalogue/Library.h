// What cuda-tidy knows of a library. Values of statuses are not here: they are
// read from the headers in use.

#ifndef CUDA_TIDY_MATCHERS_CATALOGUE_LIBRARY_H
#define CUDA_TIDY_MATCHERS_CATALOGUE_LIBRARY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/BitmaskEnum.h"
#include "llvm/ADT/StringRef.h"
#include <array>
#include <vector>

namespace cudatidy {

LLVM_ENABLE_BITMASK_ENUMS_IN_NAMESPACE();

/// What a function does, as far as errors go.
enum class Trait : uint64_t {
  None = 0,
  /// Does work in the runtime, the driver or a library.
  Operates = 1 << 0,
  /// Its failure becomes the runtime's last error.
  Records = 1 << 1,
  /// Returns the last error.
  ReadsLastError = 1 << 2,
  /// Resets the last error.
  ResetsLastError = 1 << 3,
  /// Only turns a status into text.
  Describes = 1 << 4,
  /// Asks whether work has finished, and may say "not ready".
  Queries = 1 << 5,
  /// A status other than success may be an answer that the program expects.
  Answers = 1 << 6,
  /// Gives a resource back.
  Releases = 1 << 7,
  /// Waits for the whole device.
  WaitsForDevice = 1 << 8,
  /// Waits for the stream or event that is its first argument.
  WaitsForArgument = 1 << 9,
  BeginsCapture = 1 << 10,
  EndsCapture = 1 << 11,
  /// Has a host function called from a stream, where CUDA calls are forbidden.
  /// Also given to the type of a field that holds such a function.
  TakesHostCallback = 1 << 12,
  /// Has a function called when the program ends.
  TakesExitHandler = 1 << 13,
  /// Calls the functions that it is given, on this thread, before it returns.
  CallsArguments = 1 << 14,
  /// Writes output.
  Prints = 1 << 15,
  /// Ends the program with its first argument as the exit status.
  Exits = 1 << 16,
  /// The other traits hold only if it is given device memory or a device
  /// policy.
  IfOnDevice = 1 << 17,
  /// Its failure is an answer if a call that Answers comes after it.
  PreparesProbe = 1 << 18,
  /// May make another device the current one.
  ChangesDevice = 1 << 19,
  /// Fails only if there is no usable device, so every later call fails too.
  FailsForGood = 1 << 20,
  /// Is what `assert` calls.
  FailsAssertion = 1 << 21,
  /// Stores the current device through its first argument.
  TellsDevice = 1 << 22,
  /// Unless its first argument is zero, resets the last error and throws.
  ThrowsOnFailure = 1 << 23,
  /// Ends the call from an interpreter with an error, and does not return.
  RaisesError = 1 << 24,
  /// May say that what it is asked for has been done already.
  MayBeDone = 1 << 25,
  /// Waits for the work that the default stream waits for.
  Blocks = 1 << 26,
  /// The program computes the same if it fails, or it fails only where the
  /// work around it does too.
  IsMinor = 1 << 27,
  /// Resets the last error, and returns it if its first argument is success.
  HandsOnLastError = 1 << 28,
  /// Makes an object of its first template argument, or else of its class's,
  /// from its arguments.
  Constructs = 1 << 29,
  /// Keeps a function, and calls it where nothing may be thrown.
  TakesDeleter = 1 << 30,
  /// Drops what the functions that it is given return.
  DropsResults = uint64_t{1} << 31,
  /// Is refused during any capture that is not relaxed.
  NeedsRelaxedCapture = uint64_t{1} << 32,
  /// May make the thread's captures relaxed.
  RelaxesCapture = uint64_t{1} << 33,
  /// Ends the life of every handle.
  DestroysAll = uint64_t{1} << 34,
  /// Puts work on a stream, and waits neither for that nor for earlier work.
  Enqueues = uint64_t{1} << 35,
  /// That work is a kernel of the program's.
  Launches = uint64_t{1} << 36,
  /// Lets the device reach the host's own memory.
  RegistersMemory = uint64_t{1} << 37,
  /// Waits for another thread or process, or for some time.
  WaitsForOthers = uint64_t{1} << 38,
  LLVM_MARK_AS_BITMASK_ENUM(WaitsForOthers)
};

/// Whether Set has any of Wanted.
inline bool hasAny(Trait Set, Trait Wanted) {
  return (Set & Wanted) != Trait::None;
}

struct CallRule {
  /// Globs, separated by spaces, for qualified names without template
  /// arguments, inline namespaces or suffixes such as _v2 and _ptsz.
  llvm::StringRef Names;
  Trait Traits;
};

/// Once a function has made one of the first calls, it owes one of the second.
struct PairRule {
  /// As in CallRule.
  llvm::StringRef Opens;
  llvm::StringRef Closes;
};
llvm::ArrayRef<PairRule> pairRules();

/// A file that calls Measures, and not Orders, uses these Calls as a stopwatch.
struct TimingRule {
  llvm::StringRef Calls;
  llvm::StringRef Measures;
  llvm::StringRef Orders;
};
llvm::ArrayRef<TimingRule> timingRules();

/// Globs for functions without effects that are not declared so.
llvm::StringRef pureFunctions();

/// A unit that has a macro or function of such a name is written for an
/// interpreter to load.
llvm::ArrayRef<llvm::StringRef> moduleNames();
/// The build of a unit that defines this translates CUDA's names for HIP.
inline constexpr llvm::StringRef HipifyMacro = "TORCH_EXTENSION_NAME";
/// Globs for the functions by which an interpreter enters a module.
llvm::StringRef moduleEntries();

/// Types whose values a call Creates and Destroys.
struct HandleRule {
  /// Globs for the types as the library's declarations spell them.
  llvm::StringRef Types;
  /// Whether it works only on the device that was current at its creation.
  bool IsOnDevice = false;
  /// Whether some call takes null for "none" or for "the defaults".
  bool MayBeNull = false;
  /// Globs for the calls that take it null, or on any device, all the same.
  llvm::StringRef Except;
  /// For streams and events: one costs little, nearly all code has some, and
  /// another library keeps those that it is given.
  bool IsCommon = false;
};

/// What a call does with one of its arguments, or asks of it.
enum class Effect : uint8_t {
  /// Needs a handle that works. Any call does, unless a rule says otherwise.
  Uses,
  /// Stores a new handle through it.
  Creates,
  /// Ends the life of the handle that it is or points to.
  Destroys,
  /// May change the type that the handle describes, or its pointer mode.
  Retypes,
  /// Stores something through it. Any call does, if the pointer's type allows.
  Writes,
  /// Stores there the size of the workspace that its namesakes need: the
  /// functions whose names are the same up to the first underscore.
  SizesWorkspace,
  /// Makes it the current device.
  SelectsDevice,
  /// Keeps the handle, and may give it out again.
  Keeps,
  /// Begins to capture that stream, in the mode that the partner is.
  Captures,
  /// Makes that event stand for the work on the stream that the partner is.
  Marks,
  /// Waits for that stream or event.
  WaitsFor,
  /// It is a stream or event that is not being captured.
  NeedsNoCapture,
  /// It is not null.
  NeedsScalar,
  /// It is not null unless its size is zero. The size is the partner or, for a
  /// rule without partners, what a function that SizesWorkspace has stored.
  NeedsWorkspace,
  /// It points to elements of the type that the partner names.
  NeedsType,
  /// It is memory that the host can read, while the handle that is its partner
  /// is as it was created.
  NeedsHostScalar,
  /// It is memory that the device can reach.
  NeedsDeviceMemory,
  /// It has room for one element more than the partner says.
  NeedsOffsets,
  /// Receives the call's numerical verdict, which the status does not tell.
  GivesVerdict,
  /// It is a type or a flag that the handle which the call creates remembers.
  Describes,
};

struct EffectRule {
  /// As in CallRule.
  llvm::StringRef Calls;
  Effect Does;
  enum Position : uint8_t { First, Last, PointerToHandle, Named } On = First;
  /// The name of the parameter that is Named, or else of the partner.
  llvm::StringRef Parameter;
};

/// Applies to each function that returns the library's status and declares
/// such parameters, unless it SizesWorkspace.
struct ArgumentRule {
  Effect Asks;
  /// Globs for the names of pointer parameters.
  llvm::StringRef Parameters;
  /// Names of parameters, of which the first that exists counts. Case is
  /// ignored, and % stands for the pointer's name. `a.b` is the argument b of
  /// the call that created the handle a.
  llvm::StringRef Partners;
  /// Globs for the calls that are exempt, and for those that it is for.
  llvm::StringRef Except;
  llvm::StringRef Calls = "*";
};

/// How a number, or each half of a complex number, is stored.
struct NumberFormat {
  enum Encoding : uint8_t { Integer, Float, BrainFloat };

  Encoding Kind;
  unsigned Bits;

  bool operator==(const NumberFormat &) const = default;
};

struct FormatRule {
  /// Globs for the enumerators that name the format and the classes that hold
  /// it.
  llvm::StringRef Names;
  NumberFormat Stored;
};

/// How a status says that its call has failed.
struct FailureTest {
  /// Whether only codes below success do, and those above it are warnings.
  bool IsBelowSuccess = false;
  /// If the status is a struct, the member that holds its code.
  llvm::StringRef Member;
};

struct CodeName {
  int Code;
  llvm::StringRef Name;
};

/// What cuda_check.h needs to check a library.
struct HeaderEntry {
  /// The start of its macros' names. Empty if the header has none for it.
  llvm::StringRef MacroPrefix;
  /// Whether one of those macros can run on the device.
  bool HasDeviceForm = false;
  /// The library's function from a status to its name. Without one, the header
  /// gets a table of Codes. With neither, its template has the library's check.
  llvm::StringRef Describer;
  std::vector<CodeName> Codes;
  /// The statuses after which the runtime's last error tells more, separated
  /// by spaces.
  llvm::StringRef KernelFailures;
  /// A further test for those, in C, and the comment that explains it.
  llvm::StringRef KernelFailureTest;
  llvm::StringRef Comment;
  /// Whether its check lets NotReady pass.
  bool AcceptsNotReady = false;
  /// Whether its counterpart for HIP has the same names.
  bool IsSameForHip = false;
};

struct Library {
  /// The key in .cuda-tidy.
  llvm::StringRef Id;
  /// The name in messages.
  llvm::StringRef Name;
  /// The header that declares its statuses.
  llvm::StringRef Header;
  /// How the names of its statuses start, separated by spaces.
  llvm::StringRef CodePrefixes;
  /// Globs for the functions that return one, in text that is not parsed.
  llvm::StringRef Calls;
  /// The status type as users write it. It may be an enumeration, scoped or
  /// not, a struct, or a typedef of an integer.
  llvm::StringRef StatusType;
  llvm::StringRef Success;
  FailureTest FailsIf;
  /// The status that means "not finished yet", if there is one.
  llvm::StringRef NotReady;
  /// The status of a call that MayBeDone.
  llvm::StringRef AlreadyDone;
  HeaderEntry InHeader;
  /// Every rule that matches a function adds its traits.
  std::vector<CallRule> Rules;
  /// The first rule that matches a type counts.
  std::vector<HandleRule> Handles;

  std::vector<EffectRule> Effects;
  std::vector<ArgumentRule> Arguments;
  std::vector<FormatRule> Formats;
  /// Globs for the enumerators that name a pair of numbers.
  llvm::StringRef ComplexFormats;
  /// Its functions that wait, if it has any.
  llvm::StringRef WaitForDevice;
  llvm::StringRef WaitForStream;
  /// Globs for the parameters of a creation that any handle remembers.
  llvm::StringRef CreationFlags;
  /// Globs for the enumerators with which a call that Retypes does so.
  llvm::StringRef TypeAttributes;
};

/// Codes that only some calls can leave behind as the last error.
struct RareCodes {
  /// Separated by spaces.
  llvm::StringRef Names;
  /// As in CallRule.
  llvm::StringRef Calls;
};

/// A library that launches kernels and keeps a last error.
struct Runtime {
  /// Its Library::Id.
  llvm::StringRef Id;
  /// The functions that read the last error with and without resetting it, and
  /// that wait for the device.
  llvm::StringRef GetLastError;
  llvm::StringRef PeekLastError;
  llvm::StringRef Synchronise;
  std::array<RareCodes, 4> Rare;
  /// The values of the legacy stream, and of the mode of a relaxed capture.
  int64_t LegacyStream;
  int64_t RelaxedCapture;
  /// The last of the values that stand for a default stream.
  int64_t PerThreadStream;
  /// The flag of a stream that the default stream does not wait for.
  int64_t NonBlocking;
};

const Runtime &runtime();

/// The key in .cuda-tidy for the check after a launch, beside each Library::Id.
inline constexpr llvm::StringRef LaunchKey = "launch";

/// The runtime comes first.
const std::vector<Library> &builtinLibraries();

/// Functions that keep a callback, and those that later call all that were
/// kept, on the caller's thread. Both are globs.
struct CallbackRule {
  llvm::StringRef Register;
  llvm::StringRef Run;
};

const std::vector<CallbackRule> &callbackRules();

/// Globs for the classes that make a call with the trait IfOnDevice run there.
llvm::StringRef deviceClasses();
/// For those that do so unless another argument is on the host, and for what is
/// there beside plain pointers.
llvm::StringRef placelessClasses();
llvm::StringRef hostClasses();

/// Rules for the functions of C, C++, Thrust and CUB, which have no status of
/// their own.
const std::vector<CallRule> &hostRules();

} // namespace cudatidy

#endif // CUDA_TIDY_MATCHERS_CATALOGUE_LIBRARY_H
