#include "tool/nvcc/BuildFlags.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

using llvm::StringRef;

namespace cudatidy {
namespace {

enum class Effect : uint8_t {
  /// Takes a value that does not bear on parsing.
  Ignore,
  /// Takes a list, and gives the host compiler each item after Text.
  ForwardList,
  /// The same for a list of paths, whose quotes a shell removes.
  ForwardPaths,
  HostOptions,
  HostCompiler,
  OptionsFile,
  Architecture,
  Relocatable,
  DefaultStream,
  // These take no value.
  DefineForCuda,
  CompileRelocatable,
  IgnoreAlone,
};

struct Option {
  StringRef Short;
  StringRef Long;
  Effect Does = Effect::Ignore;
  StringRef Text;

  bool takesValue() const { return Does < Effect::DefineForCuda; }
};

/// An option that is not here goes to the host compiler's reader, which drops
/// what it does not know. So an ignored one is listed only if that reader could
/// mistake it or its value for something else, or if CMake always passes it:
/// that reader is slow to find that it does not know an option.
constexpr Option Options[] = {
    {"-D", "--define-macro", Effect::ForwardList, "-D"},
    {"-U", "--undefine-macro", Effect::ForwardList, "-U"},
    {"-I", "--include-path", Effect::ForwardPaths, "-I"},
    {"-isystem", "--system-include", Effect::ForwardPaths, "-isystem"},
    {"-include", "--pre-include", Effect::ForwardPaths, "-include"},
    {"-std", "--std", Effect::ForwardList, "-std="},
    {"-x", "--x", Effect::ForwardList, "-x"},
    {"-O", "--optimize", Effect::ForwardList, "-O"},
    {"-ftemplate-depth", "--ftemplate-depth", Effect::ForwardList,
     "-ftemplate-depth="},
    {"-Xcompiler", "--compiler-options", Effect::HostOptions},
    {"-ccbin", "--compiler-bindir", Effect::HostCompiler},
    {"-optf", "--options-file", Effect::OptionsFile},
    {"-arch", "--gpu-architecture", Effect::Architecture},
    {"-gencode", "--generate-code", Effect::Architecture},
    {"-rdc", "--relocatable-device-code", Effect::Relocatable},
    {"-default-stream", "--default-stream", Effect::DefaultStream},
    {"-dc", "--device-c", Effect::CompileRelocatable},
    {"-extended-lambda", "--extended-lambda", Effect::DefineForCuda,
     "__CUDACC_EXTENDED_LAMBDA__"},
    {"-expt-extended-lambda", "--expt-extended-lambda", Effect::DefineForCuda,
     "__CUDACC_EXTENDED_LAMBDA__"},
    {"-expt-relaxed-constexpr", "--expt-relaxed-constexpr",
     Effect::DefineForCuda, "__CUDACC_RELAXED_CONSTEXPR__"},
    {"-G", "--device-debug", Effect::DefineForCuda, "__CUDACC_DEBUG__"},
    {"-ewp", "--extensible-whole-program", Effect::DefineForCuda,
     "__CUDACC_EWP__"},
    {"-forward-unknown-to-host-compiler", "--forward-unknown-to-host-compiler",
     Effect::IgnoreAlone},
    {"-Xptxas", "--ptxas-options"},
    {"-Xlinker", "--linker-options"},
    {"-Xnvlink", "--nvlink-options"},
    {"-Xarchive", "--archive-options"},
    {"-Xcudafe", "--cudafe-options"},
    {"-Xcicc", "--cicc-options"},
    {"-Xfatbin", "--fatbin-options"},
    {"-Ofc", "--Ofast-compile"},
    {"-m", "--machine"},
    {"-run-args", "--run-args"},
};

class NvccReader {
public:
  NvccReader(StringRef Folder, BuildFlags &Flags)
      : Folder(Folder), Flags(Flags) {}

  llvm::Error read(llvm::ArrayRef<std::string> Arguments);

  std::vector<std::string> ForHost;

private:
  llvm::Error apply(const Option &Known, StringRef Value);
  llvm::Error readOptionsFile(StringRef Name);

  StringRef Folder;
  BuildFlags &Flags;
  std::vector<std::string> OpenFiles;
};

} // namespace

/// Splits at the commas that are neither escaped nor in double quotes.
static std::vector<std::string> splitList(StringRef Value, bool KeepQuotes) {
  std::vector<std::string> Items(1);
  bool InQuotes = false;
  for (size_t At = 0; At != Value.size(); ++At) {
    if (Value[At] == '\\' && At + 1 != Value.size() &&
        StringRef(",\"\\").contains(Value[At + 1])) {
      Items.back() += Value[++At];
    } else if (Value[At] == ',' && !InQuotes) {
      Items.emplace_back();
    } else {
      InQuotes ^= Value[At] == '"';
      if (KeepQuotes || Value[At] != '"')
        Items.back() += Value[At];
    }
  }
  llvm::erase(Items, "");
  return Items;
}

/// From `sm_90a` or `arch=compute_90,code=sm_90`. Zero for `native` and `all`.
static unsigned architectureOf(StringRef Value) {
  if (Value.contains("arch="))
    Value = Value.split("arch=").second;
  unsigned Number = 0;
  Value.split('_').second.consumeInteger(10, Number);
  return Number * 10;
}

/// The option that Word names, and its value if that is in the same word.
static std::pair<const Option *, std::optional<StringRef>>
lookUp(StringRef Word) {
  const auto [Name, Value] = Word.split('=');
  for (const Option &Known : Options)
    if (Name == Known.Short || Name == Known.Long)
      return {&Known, Name == Word ? std::nullopt : std::optional(Value)};
  for (const Option &Known : Options)
    if (Known.Short.size() == 2 && !Known.Text.empty() && Known.takesValue() &&
        Word.consume_front(Known.Short))
      return {&Known, Word};
  return {};
}

llvm::Error NvccReader::read(llvm::ArrayRef<std::string> Arguments) {
  while (!Arguments.empty()) {
    const std::string &Word = Arguments.consume_front();
    auto [Known, Value] = lookUp(Word);
    if (!Known) {
      ForHost.push_back(Word);
      continue;
    }
    // GCC's -O stands alone, and nvcc forwards it.
    if (!Value && Known->takesValue() && Word != "-O" && !Arguments.empty())
      Value = Arguments.consume_front();
    if (llvm::Error Failed = apply(*Known, Value.value_or("")))
      return Failed;
  }
  return llvm::Error::success();
}

llvm::Error NvccReader::apply(const Option &Known, StringRef Value) {
  switch (Known.Does) {
  case Effect::Ignore:
  case Effect::IgnoreAlone:
    break;
  case Effect::ForwardList:
  case Effect::ForwardPaths:
    for (const std::string &Item :
         splitList(Value, Known.Does == Effect::ForwardList))
      ForHost.push_back(Known.Text.str() + Item);
    break;
  case Effect::HostOptions:
    for (const std::string &Item : splitList(Value, /*KeepQuotes=*/true)) {
      // Makefiles leave quotes around a whole list, for nvcc to remove.
      StringRef Words = Item;
      if (Words.starts_with("\"") && Words.count('"') == 2)
        Words = Words.trim('"');
      llvm::append_range(ForHost, splitCommand(Words));
    }
    break;
  case Effect::HostCompiler:
    Flags.HostCompiler =
        Value.contains('/') ? resolveFolderOf(Value, Folder) : Value.str();
    break;
  case Effect::OptionsFile:
    for (const std::string &Name : splitList(Value, /*KeepQuotes=*/false))
      if (llvm::Error Failed = readOptionsFile(Name))
        return Failed;
    break;
  case Effect::Architecture:
    if (const unsigned Architecture = architectureOf(Value))
      Flags.Architectures.insert(Architecture);
    break;
  case Effect::Relocatable:
    Flags.RelocatableDeviceCode = Value == "true";
    break;
  case Effect::DefaultStream:
    if (Value == "per-thread")
      ForHost.emplace_back("-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1");
    break;
  case Effect::DefineForCuda:
    Flags.CudaMacros.insert(Known.Text.str());
    break;
  case Effect::CompileRelocatable:
    Flags.RelocatableDeviceCode = true;
    break;
  }
  return llvm::Error::success();
}

llvm::Error NvccReader::readOptionsFile(StringRef Name) {
  const std::string Path = resolvePath(Name, Folder);
  if (llvm::is_contained(OpenFiles, Path))
    return llvm::createStringError("options file '" + Path + "' names itself");
  const auto File = llvm::MemoryBuffer::getFile(Path);
  if (!File)
    return llvm::createStringError("cannot read options file '" + Path +
                                   "': " + File.getError().message());
  StringRef Text = (*File)->getBuffer();
  Text.consume_front("\xEF\xBB\xBF");
  OpenFiles.push_back(Path);
  Flags.OptionsFiles.push_back(Path);
  llvm::Error Result = read(splitCommand(Text));
  OpenFiles.pop_back();
  return Result;
}

llvm::Expected<std::vector<std::string>>
readNvccFlags(llvm::ArrayRef<std::string> Arguments, StringRef Folder,
              BuildFlags &Flags) {
  NvccReader Reader(Folder, Flags);
  if (llvm::Error Failed = Reader.read(Arguments))
    return Failed;
  return std::move(Reader.ForHost);
}

} // namespace cudatidy
