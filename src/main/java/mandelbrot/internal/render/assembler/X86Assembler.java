package mandelbrot.internal.render.assembler;

import com.sun.jna.Memory;

/**
 * x86-64 with AVX or AVX-512, as Linux calls it. The encodings are those of Intel's manual, volume
 * 2.
 */
final class X86Assembler extends Assembler {
  /** rdx, rcx, r8 to r11, rsi and rdi, which a function may overwrite. rax is our own scratch. */
  private static final int[] REGISTERS = {2, 1, 8, 9, 10, 11, 6, 7};

  private static final int RAX = 0, K1 = 1, UNUSED = 0;

  private final boolean avx512;
  private final boolean fma;

  X86Assembler(boolean avx512, boolean fma) {
    super(avx512 ? 8 : 4, 16);
    this.avx512 = avx512;
    this.fma = fma;
  }

  @Override
  public void set(Register to, int value) {
    integer(0xc7, 0, number(to));
    word(value);
  }

  @Override
  public void move(Register to, Register from) {
    integer(0x8b, number(to), number(from));
  }

  @Override
  public void add(Register to, int value) {
    integer(0x81, 0, number(to));
    word(value);
  }

  @Override
  public void and(Register to, Register other) {
    integer(0x23, number(to), number(other));
  }

  @Override
  public void xor(Register to, Register other) {
    integer(0x33, number(to), number(other));
  }

  @Override
  public void or(Register to, Register other) {
    integer(0x0b, number(to), number(other));
  }

  @Override
  public void shiftLeft(Register to, int bits) {
    integer(0xc1, 4, number(to));
    bytes(bits);
  }

  @Override
  public void load(Register to, Memory from) {
    integer(0x8b, number(to), from);
  }

  @Override
  public void store(Memory to, Register from) {
    integer(0x89, number(from), to);
  }

  @Override
  public void jumpIf(Register left, Condition condition, int right, Label target) {
    integer(0x81, 7, number(left)); // cmp
    word(right);
    branch(condition, target);
  }

  @Override
  public void jumpIf(Register left, Condition condition, Register right, Label target) {
    integer(0x3b, number(left), number(right)); // cmp
    branch(condition, target);
  }

  @Override
  public void jump(Label target) {
    bytes(0xe9);
    word(0, target);
  }

  @Override
  public void ret(Register result) {
    integer(0x8b, RAX, number(result));
    bytes(0xc5, 0xf8, 0x77); // vzeroupper, without which later SSE code would be slow
    bytes(0xc3);
  }

  @Override
  public void load(Vector to, Memory from) {
    vector(0x0f10, to.number(), UNUSED, from);
  }

  @Override
  public void store(Memory to, Vector from) {
    vector(0x0f11, from.number(), UNUSED, to);
  }

  @Override
  public void broadcast(Vector to, Memory from) {
    vector(0x3819, to.number(), UNUSED, from);
  }

  @Override
  public void sqrt(Vector to, Vector from) {
    vector(0x0f51, to.number(), UNUSED, from);
  }

  @Override
  void mulThen(Arithmetic addOrSub, Vector to, Vector left, Vector right, Operand last) {
    if (!fma) {
      super.mulThen(addOrSub, to, left, right, last);
      return;
    }
    if (to.number() != left.number()) {
      vector(0x0f10, to.number(), UNUSED, left); // A fused one overwrites its first factor.
    }
    vector(addOrSub == Arithmetic.ADD ? 0x38a8 : 0x38aa, to.number(), right.number(), last);
  }

  @Override
  public void markIfAtMost(Register bits, int first, Vector left, Operand right) {
    vector(0x0fc2, avx512 ? K1 : left.number(), left.number(), right); // vcmppd
    bytes(0x12); // "less or equal", which is false for NaN
    if (avx512) {
      bytes(0xc5, 0xf8, 0x93, 0xc1); // kmovw eax, k1
    } else {
      vector(0x0f50, RAX, UNUSED, left); // vmovmskpd
    }
    bytes(0x48, 0xc1, 0xe0, first); // shl rax, first
    integer(0x0b, number(bits), RAX); // or
  }

  @Override
  void returnBufferAddress() {
    bytes(0x48, 0x89, 0xd6); // mov rsi, rdx: the buffer becomes the second argument
    bytes(0x48, 0x8b, 0x07); // mov rax, [rdi]: JNI's table of functions
    bytes(0xff, 0xa0); // jmp [rax + ...]
    word(8 * NativeBuffer.GET_DIRECT_BUFFER_ADDRESS);
  }

  /** A whole function for {@code static native long cpuid(int leaf)}: ebx above ecx. */
  void returnCpuid() {
    // No function touches the stack, so Windows can unwind each as a leaf.
    bytes(0x49, 0x89, 0xd8, 0x89, 0xd0, 0x31, 0xc9); // mov r8, rbx; mov eax, edx; xor ecx, ecx
    bytes(0x0f, 0xa2); // cpuid
    bytes(0x48, 0xc1, 0xe3, 32, 0x48, 0x8d, 0x04, 0x0b); // shl rbx, 32; lea rax, [rbx + rcx]
    bytes(0x4c, 0x89, 0xc3, 0xc3); // mov rbx, r8; ret
  }

  /** A whole function for {@code static native int xgetbv()}. */
  void returnXgetbv() {
    bytes(0x31, 0xc9, 0x0f, 0x01, 0xd0, 0xc3); // xor ecx, ecx; xgetbv; ret
  }

  @Override
  void arithmetic(Arithmetic operation, Vector to, Vector left, Operand right) {
    int opcode =
        switch (operation) {
          case ADD -> 0x0f58;
          case SUB -> 0x0f5c;
          case MUL -> 0x0f59;
          case MIN -> 0x0f5d;
          case AND -> 0x0f54;
        };
    vector(opcode, to.number(), left.number(), right);
  }

  @Override
  int withDistance(int instruction, int distance) {
    return distance - Integer.BYTES;
  }

  private void branch(Condition condition, Label target) {
    bytes(
        0x0f,
        switch (condition) {
          case EQUAL -> 0x84;
          case UNEQUAL -> 0x85;
          case LESS -> 0x8c;
        });
    word(0, target);
  }

  /** The prefix makes it 64 bits wide, and holds the fourth bit of each register's number. */
  private void integer(int opcode, int first, int second) {
    bytes(0x48 | first >> 3 << 2 | second >> 3, opcode, 0xc0 | (first & 7) << 3 | (second & 7));
  }

  private void integer(int opcode, int first, Memory second) {
    bytes(0x48 | first >> 3 << 2 | number(second.base()) >> 3, opcode);
    address(first, second);
  }

  /**
   * The opcode's high byte names its table, 0F or 0F38. The prefix, VEX or for AVX-512 EVEX, holds
   * the second operand and the fourth bits of the other two, all inverted.
   */
  private void vector(int opcode, int first, int second, Operand third) {
    int last = third instanceof Memory memory ? number(memory.base()) : ((Vector) third).number();
    int table = (~first & 8) << 4 | (~last & 8) << 2 | (opcode >> 8 == 0x0f ? 1 : 2);
    int source = (~second & 15) << 3 | 0b101;
    if (avx512) {
      bytes(0x62, 0x50 | table, 0x80 | source, 0x48, opcode);
    } else {
      // Only the fused instructions tell doubles from floats by the highest bit.
      bytes(0xc4, 0x40 | table, (opcode >= 0x38a8 ? 0x80 : 0) | source, opcode);
    }
    if (third instanceof Memory memory) {
      address(first, memory);
    } else {
      bytes(0xc0 | (first & 7) << 3 | (last & 7));
    }
  }

  private void address(int first, Memory memory) {
    bytes(0x80 | (first & 7) << 3 | (number(memory.base()) & 7));
    word(memory.offset());
  }

  static int number(Register register) {
    return REGISTERS[register.number()];
  }
}
