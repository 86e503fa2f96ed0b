package mandelbrot.internal.render.assembler;

import static mandelbrot.internal.render.assembler.Assembler.Condition.EQUAL;
import static mandelbrot.internal.render.assembler.Assembler.Condition.LESS;
import static mandelbrot.internal.render.assembler.Assembler.Condition.UNEQUAL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import mandelbrot.ChildJvm;
import mandelbrot.internal.render.assembler.Assembler.Label;
import mandelbrot.internal.render.assembler.Assembler.Memory;
import mandelbrot.internal.render.assembler.Assembler.Register;
import mandelbrot.internal.render.assembler.Assembler.Vector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every instruction form, with every register in every place, as GNU objdump reads it back. */
class AssemblerTest {
  private static final List<String> X86 =
      List.of("rdx", "rcx", "r8", "r9", "r10", "r11", "rsi", "rdi");

  @TempDir Path dir;

  @ParameterizedTest
  @EnumSource
  void integerInstructions(Processor processor) throws Exception {
    for (int n = 0; n < 8; n++) {
      Assembler a = processor.assembler();
      Register r = new Register(n), s = new Register((n + 3) % 8);
      Label start = new Label(), end = new Label();
      a.place(start);
      a.set(r, 255);
      a.move(r, s);
      a.add(r, 16);
      a.add(r, -1);
      a.and(r, s);
      a.xor(r, s);
      a.or(r, s);
      a.shiftLeft(r, 16);
      a.load(r, new Memory(s, 264));
      a.store(new Memory(s, 264), r);
      a.jumpIf(r, EQUAL, 50, start);
      a.jumpIf(r, UNEQUAL, s, end);
      a.jumpIf(r, LESS, s, start);
      a.jump(end);
      a.place(end);
      a.ret(s);
      String listing =
          processor == Processor.NEON
              ? """
              mov R,#0xff; mov R,S; add R,R,#0x10; sub R,R,#0x1; and R,R,S; eor R,R,S
              orr R,R,S; orr R,xzr,R,lsl #16
              ldr R,[S,#264]; str R,[S,#264]; cmp R,#0x32; b.eq 0x0; cmp R,S; b.ne END; cmp R,S
              b.lt 0x0; b.al END; mov x0,S; ret\
              """
              : """
              mov R,0xff; mov R,S; add R,0x10; add R,0xffffffffffffffff; and R,S; xor R,S
              or R,S; shl R,0x10
              mov R,[S+0x108]; mov [S+0x108],R; cmp R,0x32; je 0x0; cmp R,S; jne END; cmp R,S
              jl 0x0; jmp END; mov rax,S; vzeroupper; ret\
              """;
      String last =
          "0x" + Integer.toHexString(a.code().length - (processor == Processor.NEON ? 8 : 7));
      assertDecodes(
          processor,
          a,
          listing
              .replace("END", last)
              .replace("R", name(processor, r))
              .replace("S", name(processor, s)));
    }
  }

  @ParameterizedTest
  @EnumSource
  void vectorInstructions(Processor processor) throws Exception {
    int count = processor.assembler().vectorRegisters;
    for (int n = 0; n < count; n++) {
      Assembler a = processor.assembler();
      Vector x = new Vector(n), y = new Vector((n + 5) % count), z = new Vector((n + 9) % count);
      Register r = new Register(n % 8);
      Memory m = new Memory(r, 320);
      a.load(x, m);
      a.store(m, x);
      a.broadcast(x, m);
      a.sqrt(x, y);
      a.add(x, y, z);
      a.sub(x, y, z);
      a.mul(x, y, z);
      a.min(x, y, z);
      a.and(x, y, z);
      a.add(x, y, m);
      a.mulAdd(x, x, y, z);
      a.mulSub(x, y, z, m);
      a.markIfAtMost(r, 8, x, y);
      a.markIfAtMost(r, 0, x, m);
      String listing = vectorListing(processor).replace("R", name(processor, r));
      assertDecodes(
          processor,
          a,
          listing
              .replace("X", number(processor, x))
              .replace("Y", number(processor, y))
              .replace("Z", number(processor, z)));
    }
  }

  private static String vectorListing(Processor processor) {
    if (processor == Processor.NEON) {
      String bits =
          "ushr vX.2d,vX.2d,#63; mov x16,vX.d[0]; orr R,R,x16%s; mov x16,vX.d[1]; orr R,R,x16,lsl"
              + " #%d";
      return """
      ldr qX,[R,#320]; str qX,[R,#320]; ldr dX,[R,#320]; dup vX.2d,vX.d[0]; fsqrt vX.2d,vY.2d
      fadd vX.2d,vY.2d,vZ.2d; fsub vX.2d,vY.2d,vZ.2d; fmul vX.2d,vY.2d,vZ.2d
      fmin vX.2d,vY.2d,vZ.2d; and vX.16b,vY.16b,vZ.16b; ldr q31,[R,#320]; fadd vX.2d,vY.2d,v31.2d
      fmul vX.2d,vX.2d,vY.2d; fadd vX.2d,vX.2d,vZ.2d
      fmul vX.2d,vY.2d,vZ.2d; ldr q31,[R,#320]; fsub vX.2d,vX.2d,v31.2d
      fcmge vX.2d,vY.2d,vX.2d; %s; ldr q31,[R,#320]; fcmge vX.2d,v31.2d,vX.2d; %s\
      """
          .formatted(bits.formatted(",lsl #8", 9), bits.formatted("", 1));
    }
    String mask =
        processor == Processor.AVX512
            ? "vcmple_oqpd k1,@X,%s; kmovw eax,k1"
            : "vcmple_oqpd @X,@X,%s; vmovmskpd eax,@X";
    return """
    vmovupd @X,[R+0x140]; vmovupd [R+0x140],@X; vbroadcastsd @X,[R+0x140]; vsqrtpd @X,@Y
    vaddpd @X,@Y,@Z; vsubpd @X,@Y,@Z; vmulpd @X,@Y,@Z; vminpd @X,@Y,@Z; vandpd @X,@Y,@Z
    vaddpd @X,@Y,[R+0x140]; %s; %s; shl rax,0x8; or R,rax; %s; shl rax,0x0; or R,rax\
    """
        .formatted(
            processor == Processor.AVX
                ? "vmulpd @X,@X,@Y; vaddpd @X,@X,@Z; vmulpd @X,@Y,@Z; vsubpd @X,@X,[R+0x140]"
                : "vfmadd213pd @X,@Y,@Z; vmovupd @X,@Y; vfmsub213pd @X,@Z,[R+0x140]",
            mask.formatted("@Y"),
            mask.formatted("[R+0x140]"))
        .replace("@", processor == Processor.AVX512 ? "zmm" : "ymm");
  }

  @Test
  void theX86FunctionsThatAskTheSystem() throws Exception {
    X86Assembler a = new X86Assembler(false, false);
    a.returnBufferAddress();
    a.returnCpuid();
    a.returnXgetbv();
    assertDecodes(
        Processor.AVX,
        a,
        """
        mov rsi,rdx; mov rax,[rdi]; jmp [rax+0x730]
        mov r8,rbx; mov eax,edx; xor ecx,ecx; cpuid; shl rbx,0x20; lea rax,[rbx+rcx*1]; mov rbx,r8; ret
        xor ecx,ecx; xgetbv; ret\
        """);
  }

  @Test
  void theArmFunctionThatAsksJava() throws Exception {
    Assembler a = new ArmAssembler();
    a.returnBufferAddress();
    assertDecodes(Processor.NEON, a, "mov x1,x2; ldr x16,[x0]; ldr x16,[x16,#1840]; br x16");
  }

  private static String name(Processor processor, Register register) {
    return processor == Processor.NEON ? "x" + (2 + register.number()) : X86.get(register.number());
  }

  private static String number(Processor processor, Vector vector) {
    return "" + (vector.number() + (processor == Processor.NEON && vector.number() >= 8 ? 8 : 0));
  }

  private void assertDecodes(Processor processor, Assembler assembler, String listing)
      throws Exception {
    boolean arm = processor == Processor.NEON;
    String objdump = (arm ? "aarch64" : "x86_64") + "-linux-gnu-objdump";
    assumeTrue(ChildJvm.isInstalled(objdump), objdump + " is not installed");
    Path file = Files.write(dir.resolve("code"), assembler.code());
    String dump =
        ChildJvm.output(
            List.of(
                objdump,
                "-D",
                "--no-show-raw-insn",
                "-bbinary",
                arm ? "-maarch64" : "-mi386:x86-64:intel",
                file.toString()));
    List<String> decoded =
        dump.lines()
            .filter(line -> line.matches(" *\\p{XDigit}+:\t.*"))
            .map(
                line ->
                    line.replaceAll("^.*?:\t|//.*|\\w+ PTR ", "")
                        .replaceAll("\\s+", " ")
                        .replace(", ", ",")
                        .strip())
            .toList();
    assertThat(decoded).containsExactly(listing.split("; |\n"));
  }
}
