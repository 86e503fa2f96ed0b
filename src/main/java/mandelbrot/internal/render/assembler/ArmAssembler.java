package mandelbrot.internal.render.assembler;

import java.util.Objects;

/**
 * AArch64 with NEON. Every instruction is one word: a pattern from Arm's manual, with the
 * destination in its lowest five bits and the operands at bits 5 and 16.
 */
final class ArmAssembler extends Assembler {
  /** Our own scratch registers, x16 and v31; and the register that reads as zero. */
  private static final int SCRATCH = 16, SCRATCH_VECTOR = 31, ZERO = 31;

  ArmAssembler() {
    super(2, 23);
  }

  @Override
  public void set(Register to, int value) {
    word(0xd2800000 | small(value) << 5 | number(to));
  }

  @Override
  public void move(Register to, Register from) {
    three(0xaa000000, number(to), ZERO, number(from));
  }

  @Override
  public void add(Register to, int value) {
    three(
        (value < 0 ? 0xd1000000 : 0x91000000) | small(Math.abs(value)) << 10,
        number(to),
        number(to),
        0);
  }

  @Override
  public void and(Register to, Register other) {
    three(0x8a000000, number(to), number(to), number(other));
  }

  @Override
  public void xor(Register to, Register other) {
    three(0xca000000, number(to), number(to), number(other));
  }

  @Override
  public void or(Register to, Register other) {
    three(0xaa000000, number(to), number(to), number(other));
  }

  @Override
  public void shiftLeft(Register to, int bits) {
    three(0xaa000000 | bits << 10, number(to), ZERO, number(to)); // orr, shifted
  }

  @Override
  public void load(Register to, Memory from) {
    transfer(0xf9400000, number(to), from, 8);
  }

  @Override
  public void store(Memory to, Register from) {
    transfer(0xf9000000, number(from), to, 8);
  }

  @Override
  public void jumpIf(Register left, Condition condition, int right, Label target) {
    three(0xf1000000 | small(right) << 10, ZERO, number(left), 0); // cmp
    branch(condition, target);
  }

  @Override
  public void jumpIf(Register left, Condition condition, Register right, Label target) {
    three(0xeb000000, ZERO, number(left), number(right)); // cmp
    branch(condition, target);
  }

  @Override
  public void jump(Label target) {
    word(0x5400000e, target); // The condition is "always".
  }

  @Override
  public void ret(Register result) {
    three(0xaa000000, 0, ZERO, number(result)); // mov x0
    word(0xd65f03c0);
  }

  @Override
  public void load(Vector to, Memory from) {
    transfer(0x3dc00000, number(to), from, 16);
  }

  @Override
  public void store(Memory to, Vector from) {
    transfer(0x3d800000, number(from), to, 16);
  }

  @Override
  public void broadcast(Vector to, Memory from) {
    transfer(0xfd400000, number(to), from, 8); // ldr
    three(0x4e080400, number(to), number(to), 0); // dup
  }

  @Override
  public void sqrt(Vector to, Vector from) {
    three(0x6ee1f800, number(to), number(from), 0);
  }

  @Override
  public void markIfAtMost(Register bits, int first, Vector left, Operand right) {
    three(0x6e60e400, number(left), inRegister(right), number(left)); // fcmge
    three(0x6f410400, number(left), number(left), 0); // ushr by 63, which leaves 1 or 0
    for (int lane = 0; lane < 2; lane++) {
      three(0x4e083c00 | lane << 20, SCRATCH, number(left), 0); // umov
      three(0xaa000000 | (first + lane) << 10, number(bits), number(bits), SCRATCH); // orr, shifted
    }
  }

  @Override
  void returnBufferAddress() {
    three(0xaa000000, 1, ZERO, 2); // mov x1, x2: the buffer becomes the second argument
    three(0xf9400000, SCRATCH, 0, 0); // ldr x16, [x0]: JNI's table of functions
    three(0xf9400000 | NativeBuffer.GET_DIRECT_BUFFER_ADDRESS << 10, SCRATCH, SCRATCH, 0); // ldr
    three(0xd61f0000, 0, SCRATCH, 0); // br
  }

  @Override
  void arithmetic(Arithmetic operation, Vector to, Vector left, Operand right) {
    int pattern =
        switch (operation) {
          case ADD -> 0x4e60d400;
          case SUB -> 0x4ee0d400;
          case MUL -> 0x6e60dc00;
          case MIN -> 0x4ee0f400;
          case AND -> 0x4e201c00;
        };
    three(pattern, number(to), number(left), inRegister(right));
  }

  @Override
  int withDistance(int instruction, int distance) {
    return instruction | (distance / 4 & 0x7ffff) << 5;
  }

  private void branch(Condition condition, Label target) {
    word(
        switch (condition) {
          case EQUAL -> 0x54000000;
          case UNEQUAL -> 0x54000001;
          case LESS -> 0x5400000b;
        },
        target);
  }

  /** Unlike x86, Arm computes only with registers. */
  private int inRegister(Operand operand) {
    if (operand instanceof Memory memory) {
      transfer(0x3dc00000, SCRATCH_VECTOR, memory, 16); // ldr
      return SCRATCH_VECTOR;
    }
    return number((Vector) operand);
  }

  private void transfer(int pattern, int register, Memory memory, int bytes) {
    three(pattern | small(memory.offset() / bytes) << 10, register, number(memory.base()), 0);
  }

  private void three(int pattern, int to, int left, int right) {
    word(pattern | right << 16 | left << 5 | to);
  }

  /** An instruction has twelve bits for a constant. */
  private static int small(int value) {
    return Objects.checkIndex(value, 1 << 12);
  }

  /** x2 to x9. JNI's own two arguments come before a method's. */
  private static int number(Register register) {
    return 2 + register.number();
  }

  /** A function must preserve v8 to v15, so we leave those out. */
  private static int number(Vector vector) {
    return vector.number() < 8 ? vector.number() : vector.number() + 8;
  }
}
