// Lowers one function's syntax tree to a Routine. A glvalue becomes its
// address, and what is not understood becomes Unknown.

#ifndef CUDA_TIDY_MATCHERS_KERNEL_LOWERING_ROUTINEBUILDER_H
#define CUDA_TIDY_MATCHERS_KERNEL_LOWERING_ROUTINEBUILDER_H

#include "matchers/kernel/lowering/CodeBuilder.h"
#include "clang/AST/ExprCXX.h"

namespace cudatidy::kernel {

/// Whether the user marked it, or the function around it, for the device.
bool isWrittenForDevice(const clang::FunctionDecl &Function);

/// Nothing unless it is `__shared__`.
std::optional<StaticVariable::Space>
sharedSpaceOf(const clang::VarDecl &Variable);

class RoutineBuilder {
public:
  RoutineBuilder(CodeBuilder &Unit, const clang::FunctionDecl &Function);

  /// The routine has no body if the function cannot be followed.
  std::pair<Routine, std::vector<RoutineName>> build();

private:
  using Id = InstructionId;
  using Ids = llvm::SmallVector<Id, 8>;

  // Instructions.cpp
  Id emit(Opcode Does, ValueType Type, llvm::ArrayRef<Id> Operands = {},
          int64_t Number = 0);
  Id emitBinary(Operator Op, ValueType Type, Id Left, Id Right);
  Id emitCall(Intrinsic Is, ValueType Type, llvm::ArrayRef<Id> Operands);
  Id emitConstant(int64_t Number, ValueType Type = Wide);
  Id emitUnknown(ValueType Type = {}) { return emit(Opcode::Unknown, Type); }
  Id emitNothing() { return emit(Opcode::Sequence, {}); }
  Id emitSequence(llvm::ArrayRef<Id> Steps);
  Id emitOffset(Id Base, int64_t Bytes);
  Id emitConvert(Id Operand, ValueType To);
  /// Place is the expression whose address it is, or null for none of the
  /// user's.
  Id emitLoad(Id From, ValueType Type, const clang::Expr *Place = nullptr);
  Id emitStore(Id To, Id Stored, ValueType Type,
               const clang::Expr *Place = nullptr);
  Id emitLocal(unsigned Local) {
    return emit(Opcode::Local, Address, {}, Local);
  }
  /// The address of a new local that holds Initial.
  Id emitTemporary(Id Initial);
  /// A record that Fill writes. It is given a way to get the address.
  Id emitRecord(ValueType Type,
                llvm::function_ref<void(unsigned Local, Ids &Steps)> Fill);
  Id withSite(Id Made, clang::SourceLocation Loc, Symbol Text = {});
  Id withAccessSite(Id Made, const clang::Expr *Place);
  unsigned addLocal(ValueType Type, llvm::StringRef Name = {});
  ValueType typeOf(clang::QualType Type) const;
  /// Of what lower() makes of it.
  ValueType resultOf(const clang::Expr *E) const {
    return E->isGLValue() ? Address : typeOf(E->getType());
  }

  // Statements.cpp
  Id lower(const clang::Stmt *S);
  Id lowerBlock(const clang::CompoundStmt &Block);
  Id lowerIf(const clang::IfStmt &If);
  Id lowerLoop(llvm::ArrayRef<const clang::Stmt *> Before,
               const clang::Stmt *Variable, const clang::Expr *Condition,
               llvm::ArrayRef<const clang::Stmt *> Body,
               const clang::Stmt *Step, bool BodyComesFirst = false);
  Id lowerSwitch(const clang::SwitchStmt &Switch);
  Id lowerAssembly(const clang::GCCAsmStmt &Assembly);
  void lowerDeclaration(const clang::VarDecl &Variable, Ids &Steps);
  void lowerInitialisers(const clang::CXXConstructorDecl &Constructor,
                         Ids &Steps);
  Id markStatement(Id Made, const clang::Stmt &S,
                   clang::SourceLocation Previous);
  std::optional<Id> hiddenEffectOf(const clang::Stmt &S);
  void findHiddenBranches();

  // Expressions.cpp
  Id lowerExpression(const clang::Expr *E);
  /// The value, also of a glvalue.
  Id lowerValue(const clang::Expr *E);
  Id lowerUnknown(const clang::Expr &E);
  std::optional<Id> fold(const clang::Expr &E);
  Id lowerName(const clang::ValueDecl &Named, const clang::Expr &E);
  Id lowerStatic(const clang::VarDecl &Variable);
  Id lowerThis();
  Id lowerField(Id Object, const clang::FieldDecl &Field);
  Id lowerMember(const clang::MemberExpr &Member);
  Id lowerCast(const clang::CastExpr &Cast);
  Id lowerList(const clang::Expr &List,
               llvm::ArrayRef<const clang::Expr *> Parts);
  Id lowerLambda(const clang::LambdaExpr &Lambda);
  Id lowerChoice(const clang::ConditionalOperator &Choice, bool AsValue);
  int64_t offsetOfBase(const clang::CXXRecordDecl *Class,
                       const clang::CXXRecordDecl *Base) const;

  // Operators.cpp
  Id lowerUnary(const clang::UnaryOperator &Unary);
  Id lowerBinary(const clang::BinaryOperator &Binary);
  Id lowerUpdate(const clang::Expr &Target, bool YieldsOld,
                 llvm::function_ref<Id(Id Old)> Update);
  Id lowerArithmetic(clang::BinaryOperatorKind Kind, clang::QualType Result,
                     Id Left, Id Right);
  Id lowerDivision(const clang::BinaryOperator &Division, Id Made);
  /// Gives sites to the products of which E, a narrow value, is the sum.
  void markProducts(const clang::Expr *E, clang::QualType WideType);
  void markWidening(const clang::Expr *E, clang::QualType WideType);

  // Calls.cpp
  Id lowerCall(const clang::CallExpr &Call);
  Id lowerLaunch(const clang::CUDAKernelCallExpr &Launch);
  Id lowerConstruction(const clang::CXXConstructExpr &Construct,
                       llvm::function_ref<Id()> Object);
  Id lowerFunction(const clang::FunctionDecl &Callee);
  Id lowerArgument(const clang::Expr *E, bool MayBeWritten);
  Ids lowerArguments(const clang::FunctionDecl *Callee,
                     llvm::ArrayRef<const clang::Expr *> Arguments,
                     bool MayWrite);
  std::optional<Id> lowerCoordinate(const clang::FunctionDecl &Callee);
  std::optional<Id> lowerArithmeticCall(Intrinsic Is,
                                        const clang::CallExpr &Call);
  std::optional<Id> lowerGroupCall(Intrinsic Is, const clang::CallExpr &Call,
                                   const clang::Expr *Group);
  std::optional<Id> lowerNumberCall(const clang::CallExpr &Call,
                                    const clang::Expr *Object);
  Id emitCoordinate(Coordinate Of, unsigned Axis);
  Id emitTriple(ValueType Type, llvm::ArrayRef<Id> Parts);

  static constexpr ValueType Address = {ValueType::Pointer, 8};
  static constexpr ValueType Wide = {ValueType::Signed, 8};
  static constexpr ValueType Word = {ValueType::Unsigned, 4};
  static constexpr ValueType Truth = {ValueType::Boolean, 1};

  CodeBuilder &Unit;
  ParsedUnit &U;
  const clang::FunctionDecl &Function;
  const bool OnDevice;
  Routine Code;
  std::vector<RoutineName> Callees;
  llvm::DenseMap<const clang::Decl *, unsigned> Locals;
  llvm::DenseMap<const clang::Decl *, unsigned> Statics;
  llvm::DenseMap<const clang::ValueDecl *, clang::FieldDecl *> Captures;
  clang::FieldDecl *CapturedThis = nullptr;
  /// The wide type of each product that is widened afterwards.
  llvm::DenseMap<const clang::Expr *, clang::QualType> Widened;
  /// The device's side of the function differs from here on, if it is valid.
  clang::SourceLocation Hidden;
  unsigned Depth = 0;
  bool IsUnreadable = false;
};

} // namespace cudatidy::kernel

#endif // CUDA_TIDY_MATCHERS_KERNEL_LOWERING_ROUTINEBUILDER_H
