package mandelbrot.internal.render.assembler;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * Lets Windows call a function that was written for Linux. The thunk stands before the function. It
 * saves the registers that only Windows wants preserved, moves the arguments, and calls it.
 *
 * <p>It follows Microsoft's "x64 calling convention", "x64 prolog and epilog" and "x64 exception
 * handling". It uses no AVX, since it also calls the function that asks whether there is any.
 */
final class WindowsThunk {
  /** Every thunk is padded to this many bytes, so the function after it starts a cache line. */
  static final int LENGTH = 320;

  /** rsi and rdi; and rbx, which cpuid overwrites for a moment. */
  private static final int[] PUSHED = {6, 7, 3};

  private static final int FIRST_SAVED_XMM = 6, LAST_SAVED_XMM = 15;

  /** What every caller leaves for its callee, at the bottom of its frame. */
  private static final int SHADOW_BYTES = 32;

  /** With the pushes and the return address, it keeps the stack a multiple of 16. */
  private static final int FRAME = SHADOW_BYTES + 16 * (LAST_SAVED_XMM - FIRST_SAVED_XMM + 1);

  /** Where a Java method's first argument belongs: past the return address, JNIEnv and this. */
  private static final int ARGUMENTS = FRAME + 8 * (PUSHED.length + 3);

  private static final int MOVAPS_LOAD = 0x28, MOVAPS_STORE = 0x29, MOVSD_LOAD = 0x10;
  private static final int MOVSD_STORE = 0x11, MOV_LOAD = 0x8b, MOV_STORE = 0x89, INT3 = 0xcc;
  private static final int UWOP_PUSH_NONVOL = 0, UWOP_ALLOC_LARGE = 1, UWOP_SAVE_XMM128 = 8;

  private final ByteBuffer code = ByteBuffer.allocate(LENGTH).order(ByteOrder.LITTLE_ENDIAN);

  /** How to undo the prolog, its last instruction first. */
  private final Deque<Integer> unwindCodes = new ArrayDeque<>();

  /** One that has its prolog, which is the same for all. */
  private WindowsThunk() {
    for (int register : PUSHED) {
      bytes(0x50 + register); // push
      undo(UWOP_PUSH_NONVOL, register);
    }
    bytes(0x48, 0x81, 0xec).putInt(FRAME); // sub rsp
    unwindCodes.push(FRAME / 8);
    undo(UWOP_ALLOC_LARGE, 0);
    for (int xmm = FIRST_SAVED_XMM; xmm <= LAST_SAVED_XMM; xmm++) {
      movaps(MOVAPS_STORE, xmm);
      unwindCodes.push(placeOf(xmm) / 16);
      undo(UWOP_SAVE_XMM128, xmm);
    }
  }

  /** The thunk and the function together, for that native method. */
  static byte[] before(byte[] function, Class<?> owner, String name) {
    for (Method method : owner.getDeclaredMethods()) {
      if (method.getName().equals(name) && Modifier.isNative(method.getModifiers())) {
        return before(function, method.getParameterTypes());
      }
    }
    throw new IllegalArgumentException(owner + " has no native method " + name);
  }

  static byte[] before(byte[] function, Class<?>[] parameters) {
    WindowsThunk thunk = new WindowsThunk();
    if (Arrays.equals(parameters, new Class<?>[] {ByteBuffer.class})) {
      thunk.askForBufferAddress();
    } else {
      thunk.moveArguments(parameters);
      thunk.bytes(0xe8).putInt(LENGTH - thunk.code.position() - Integer.BYTES); // call
    }
    thunk.epilog();
    return ByteBuffer.allocate(LENGTH + function.length)
        .put(thunk.code.array())
        .put(function)
        .array();
  }

  /** The UNWIND_INFO of every thunk. The function after it is a leaf, and needs none. */
  static byte[] unwindInfo() {
    WindowsThunk prolog = new WindowsThunk();
    int count = prolog.unwindCodes.size();
    // There is always room for an even number of codes.
    ByteBuffer info = ByteBuffer.allocate(4 + 2 * (count + count % 2));
    // Version 1, with no handler; the prolog's length; the codes' number; no frame pointer.
    info.put((byte) 1).put((byte) prolog.code.position()).put((byte) count).put((byte) 0);
    for (int unwindCode : prolog.unwindCodes) {
      info.order(ByteOrder.LITTLE_ENDIAN).putShort((short) unwindCode);
    }
    return info.array();
  }

  /** Linux's form of this function would call JNI as Linux does, so it is not used. */
  private void askForBufferAddress() {
    bytes(0x4c, 0x89, 0xc2); // mov rdx, r8: the buffer becomes the second argument
    bytes(0x48, 0x8b, 0x01); // mov rax, [rcx]: JNI's table of functions
    bytes(0xff, 0x90).putInt(8 * NativeBuffer.GET_DIRECT_BUFFER_ADDRESS); // call [rax + ...]
  }

  /**
   * Windows passes the first two in r8 and r9, or xmm2 and xmm3, and the rest on the stack. Those
   * two have room there as well, so all can be loaded alike.
   */
  private void moveArguments(Class<?>[] parameters) {
    for (int i = 0; i < Math.min(2, parameters.length); i++) {
      if (parameters[i] == double.class) {
        movsd(MOVSD_STORE, 2 + i, i);
      } else {
        mov(MOV_STORE, 8 + i, i);
      }
    }
    int doubles = 0, wholeNumbers = 0;
    for (int i = 0; i < parameters.length; i++) {
      if (parameters[i] == double.class) {
        movsd(MOVSD_LOAD, doubles++, i);
      } else {
        mov(MOV_LOAD, X86Assembler.number(new Assembler.Register(wholeNumbers++)), i);
      }
    }
  }

  /** Windows recognises an epilog only in this form: add, pops and ret, with nothing between. */
  private void epilog() {
    for (int xmm = FIRST_SAVED_XMM; xmm <= LAST_SAVED_XMM; xmm++) {
      movaps(MOVAPS_LOAD, xmm);
    }
    bytes(0x48, 0x81, 0xc4).putInt(FRAME); // add rsp
    for (int i = PUSHED.length - 1; i >= 0; i--) {
      bytes(0x58 + PUSHED[i]); // pop
    }
    bytes(0xc3); // ret
    Arrays.fill(code.array(), code.position(), LENGTH, (byte) INT3);
  }

  /** Notes how to undo the instruction that has just been written. */
  private void undo(int operation, int register) {
    unwindCodes.push(code.position() | operation << 8 | register << 12);
  }

  private static int placeOf(int xmm) {
    return SHADOW_BYTES + 16 * (xmm - FIRST_SAVED_XMM);
  }

  private void movaps(int opcode, int xmm) {
    bytes(0x40 | xmm >> 3 << 2, 0x0f, opcode);
    onStack(xmm, placeOf(xmm));
  }

  private void movsd(int opcode, int xmm, int argument) {
    bytes(0xf2, 0x0f, opcode);
    onStack(xmm, ARGUMENTS + 8 * argument);
  }

  private void mov(int opcode, int register, int argument) {
    bytes(0x48 | register >> 3 << 2, opcode);
    onStack(register, ARGUMENTS + 8 * argument);
  }

  /** An instruction's operands: the register, and [rsp + offset]. */
  private void onStack(int register, int offset) {
    bytes(0x84 | (register & 7) << 3, 0x24).putInt(offset);
  }

  private ByteBuffer bytes(int... values) {
    for (int value : values) {
      code.put((byte) value);
    }
    return code;
  }
}
