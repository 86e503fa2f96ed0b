package mandelbrot.internal.render.assembler;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * Turns calls into the machine code of one function. It has only the instructions that our kernels
 * use, in a form that x86 and Arm can both follow: the destination comes first, and a vector is as
 * many doubles as the processor takes at once.
 */
public abstract class Assembler {
  /** One of eight 64-bit registers. The first four get a native method's whole numbers. */
  public record Register(int number) {}

  /** A vector's worth of doubles. */
  public sealed interface Operand permits Vector, Memory {}

  /** One of {@link #vectorRegisters}. The first ones get a native method's doubles, in lane 0. */
  public record Vector(int number) implements Operand {}

  /** The bytes at an address in a register, plus an offset that is a multiple of their size. */
  public record Memory(Register base, int offset) implements Operand {}

  /** A place to jump to. */
  public static final class Label {
    private int position = -1;
  }

  /** How two signed integers compare. */
  public enum Condition {
    EQUAL,
    UNEQUAL,
    LESS
  }

  enum Arithmetic {
    ADD,
    SUB,
    MUL,
    MIN,
    AND
  }

  /** The doubles in a vector, and the vectors that a function may use. */
  public final int lanes, vectorRegisters;

  private final ByteBuffer code = ByteBuffer.allocate(4096).order(ByteOrder.LITTLE_ENDIAN);
  private final DoubleBuffer data = DoubleBuffer.allocate(512);

  /** The label of each jump, by the position of the jump's last four bytes. */
  private final Map<Integer, Label> jumps = new HashMap<>();

  Assembler(int lanes, int vectorRegisters) {
    this.lanes = lanes;
    this.vectorRegisters = vectorRegisters;
  }

  public abstract void set(Register to, int value);

  public abstract void move(Register to, Register from);

  public abstract void add(Register to, int value);

  public abstract void and(Register to, Register other);

  public abstract void xor(Register to, Register other);

  public abstract void or(Register to, Register other);

  public abstract void shiftLeft(Register to, int bits);

  public abstract void load(Register to, Memory from);

  public abstract void store(Memory to, Register from);

  public abstract void jumpIf(Register left, Condition condition, int right, Label target);

  public abstract void jumpIf(Register left, Condition condition, Register right, Label target);

  public abstract void jump(Label target);

  public abstract void ret(Register result);

  public abstract void load(Vector to, Memory from);

  public abstract void store(Memory to, Vector from);

  /** Fills every lane with one double. */
  public abstract void broadcast(Vector to, Memory from);

  public abstract void sqrt(Vector to, Vector from);

  /** Sets bit {@code first + k} if, in lane k, {@code left <= right}. Overwrites {@code left}. */
  public abstract void markIfAtMost(Register bits, int first, Vector left, Operand right);

  /** A whole function for {@code static native long address(ByteBuffer direct)}. */
  abstract void returnBufferAddress();

  abstract void arithmetic(Arithmetic operation, Vector to, Vector left, Operand right);

  /** A jump's last four bytes, given how far its target lies from their start. */
  abstract int withDistance(int instruction, int distance);

  public final void add(Vector to, Vector left, Operand right) {
    arithmetic(Arithmetic.ADD, to, left, right);
  }

  public final void sub(Vector to, Vector left, Operand right) {
    arithmetic(Arithmetic.SUB, to, left, right);
  }

  public final void mul(Vector to, Vector left, Operand right) {
    arithmetic(Arithmetic.MUL, to, left, right);
  }

  public final void min(Vector to, Vector left, Operand right) {
    arithmetic(Arithmetic.MIN, to, left, right);
  }

  /** Bit by bit. */
  public final void and(Vector to, Vector left, Operand right) {
    arithmetic(Arithmetic.AND, to, left, right);
  }

  /** {@code to = left * right + last}, rounded once or twice. Only left may be the same as to. */
  public final void mulAdd(Vector to, Vector left, Vector right, Operand last) {
    mulThen(Arithmetic.ADD, to, left, right, last);
  }

  /** {@code to = left * right - last}, likewise. */
  public final void mulSub(Vector to, Vector left, Vector right, Operand last) {
    mulThen(Arithmetic.SUB, to, left, right, last);
  }

  void mulThen(Arithmetic addOrSub, Vector to, Vector left, Vector right, Operand last) {
    mul(to, left, right);
    arithmetic(addOrSub, to, to, last);
  }

  /**
   * A vector in memory that starts out with these values, repeated to fill it. The function's first
   * argument must be the address of {@link #newData}.
   */
  public final Memory data(double... values) {
    Memory place = new Memory(new Register(0), Double.BYTES * data.position());
    for (int lane = 0; lane < lanes; lane++) {
      data.put(values[lane % values.length]);
    }
    return place;
  }

  /** A copy of all {@link #data}, for one thread. */
  public final NativeBuffer newData() {
    return new NativeBuffer(Arrays.copyOf(data.array(), data.position()));
  }

  /** Stores the vector in a place of its own. */
  public final Memory keep(Vector vector) {
    Memory place = data(0);
    store(place, vector);
    return place;
  }

  /** Fills every lane with lane 0. */
  public final void spread(Vector vector) {
    broadcast(vector, keep(vector));
  }

  /** Puts the label before the next instruction. */
  public final void place(Label label) {
    label.position = code.position();
  }

  /** The finished function. */
  public final byte[] code() {
    for (Map.Entry<Integer, Label> jump : jumps.entrySet()) {
      int at = jump.getKey();
      code.putInt(
          at,
          withDistance(
              code.getInt(at), Objects.checkIndex(jump.getValue().position, code.position()) - at));
    }
    jumps.clear();
    return Arrays.copyOf(code.array(), code.position());
  }

  final void bytes(int... values) {
    for (int value : values) {
      code.put((byte) value);
    }
  }

  final void word(int value) {
    code.putInt(value);
  }

  /** The last four bytes of a jump, whose distance is filled in at the end. */
  final void word(int value, Label target) {
    jumps.put(code.position(), target);
    word(value);
  }
}
