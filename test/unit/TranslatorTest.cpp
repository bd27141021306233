#include "tool/nvcc/Translator.h"
#include "tool/nvcc/BuildFlags.h"
#include "gtest/gtest.h"

namespace cudatidy {
namespace {

using Strings = std::vector<std::string>;

llvm::Expected<BuildFlags> tryToRead(llvm::StringRef Line,
                                     llvm::StringRef File = "a.cu") {
  return readBuildFlags(
      {"/no-such-folder/build", File, splitCommand(Line), ""});
}

BuildFlags flagsOf(llvm::StringRef Line, llvm::StringRef File = "a.cu") {
  return llvm::cantFail(tryToRead(Line, File));
}

TEST(TranslatorTest, SplitsACommandAsAShellDoes) {
  EXPECT_EQ(splitCommand(R"(a\ b "c\,d\"" 'e\f' g"h i")"),
            (Strings{"a b", R"(c\,d")", R"(e\f)", "gh i"}));
}

TEST(TranslatorTest, ReadsEverySpellingOfAList) {
  EXPECT_EQ(
      flagsOf(R"(nvcc -DA,B -D C --define-macro=D -U=E '-DF=1\,2')").Options,
      (Strings{"-DA", "-DB", "-DC", "-DD", "-UE", "-DF=1,2"}));
}

TEST(TranslatorTest, ResolvesFoldersWhereTheCommandRuns) {
  const BuildFlags Flags = flagsOf("nvcc -Ia,../b -isystem=c");
  EXPECT_EQ(Flags.IncludeFolders,
            (Strings{"/no-such-folder/build/a", "/no-such-folder/b"}));
  EXPECT_EQ(Flags.SystemFolders, Strings{"/no-such-folder/build/c"});
}

TEST(TranslatorTest, TakesSeveralSlashesForOne) {
  EXPECT_EQ(
      flagsOf("nvcc -I//no-such-folder -I///no-such-folder//a").IncludeFolders,
      (Strings{"/no-such-folder", "/no-such-folder/a"}));
}

TEST(TranslatorTest, OpensHostOptionsAndNoOthers) {
  const BuildFlags Flags = flagsOf(
      "nvcc -Xcompiler '-DA -fopenmp,-Wp\\,-DB' -Xptxas -DC -Xlinker=-DD");
  EXPECT_EQ(Flags.Options, (Strings{"-DA", "-DB"}));
  EXPECT_TRUE(Flags.OpenMP);
}

TEST(TranslatorTest, CollectsArchitectures) {
  EXPECT_EQ(
      flagsOf(
          "nvcc -arch=sm_90a -gencode arch=compute_80,code=sm_86 -arch native")
          .Architectures,
      (std::set<unsigned>{800, 900}));
}

TEST(TranslatorTest, FindsTheCompilerAndTheLanguage) {
  EXPECT_TRUE(flagsOf("env A=1 ccache nvcc", "a.cpp").IsNvcc);
  EXPECT_FALSE(flagsOf("ccache clang++").IsNvcc);
  EXPECT_EQ(flagsOf("nvcc -x cu", "a.cpp").Lang, Language::Cuda);
  EXPECT_EQ(flagsOf("g++", "a.c").Lang, Language::Cxx);
  EXPECT_EQ(flagsOf("gfortran", "a.f90").Lang, std::nullopt);
}

TEST(TranslatorTest, NamesAnOptionsFileThatIsMissing) {
  for (const char *Line : {"nvcc -optf lost.rsp", "clang++ @lost.rsp"})
    EXPECT_NE(llvm::toString(tryToRead(Line).takeError())
                  .find("/no-such-folder/build/lost.rsp"),
              std::string::npos)
        << Line;
}

TEST(TranslatorTest, KeepsNothingThatLoadsOrWritesAFile) {
  const Strings Flags = llvm::cantFail(Translator("").translate(
      flagsOf("g++ -std=c11 -DKEPT -o risky -MF risky -fplugin=risky -Xclang "
              "-load -Xclang risky",
              "a.cpp")));
  EXPECT_TRUE(llvm::is_contained(Flags, "-DKEPT"));
  for (const llvm::StringRef Flag : Flags)
    EXPECT_FALSE(Flag.contains("risky") || Flag.starts_with("-std"))
        << Flag.str();
}

} // namespace
} // namespace cudatidy
