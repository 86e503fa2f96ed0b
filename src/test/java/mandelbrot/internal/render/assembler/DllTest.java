package mandelbrot.internal.render.assembler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import mandelbrot.ChildJvm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What Wine would forgive, checked by tools that are not ours. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64", disabledReason = "needs GCC and binutils")
class DllTest {
  private static final byte[] RET = {(byte) 0xc3};
  private static final Class<?>[] MIXED = {long.class, double.class, long.class, double.class};

  /**
   * Calls a function as Windows does, and prints each preserved register that has changed. Its
   * {@code wreck} is a function for Linux that prints its arguments and overwrites all that it may.
   */
  private static final String CALLER =
      """
      #include <dlfcn.h>
      #include <stdio.h>
      #include <string.h>
      void *function;
      long before[28], after[28], ints[4], arguments[6];
      double doubles[4];
      __asm__(
        ".pushsection .text; .macro each move, to; n = 0\\n"
        ".irp r, rbx,rbp,rsi,rdi,r12,r13,r14,r15; \\\\move mov, \\\\r, \\\\to; n = n + 8; .endr\\n"
        ".irp r, 6,7,8,9,10,11,12,13,14,15; \\\\move movups, xmm\\\\r, \\\\to; n = n + 16; .endr; .endm\\n"
        ".macro load op, r, at; \\\\op \\\\at+n, %\\\\r; .endm\\n"
        ".macro store op, r, at; \\\\op %\\\\r, \\\\at+n; .endm\\n"
        "call_it: .irp r, rbx,rbp,r12,r13,r14,r15; push %\\\\r; .endr; sub $72, %rsp\\n"
        "  .irp i, 2,3,4,5; mov arguments+8*\\\\i, %rax; mov %rax, 16+8*\\\\i(%rsp); .endr\\n"
        "  mov in_register, %r8; mov in_register+8, %r9; movsd in_xmm, %xmm2; movsd in_xmm+8, %xmm3\\n"
        "  each load, before; call *function; each store, after\\n"
        "  add $72, %rsp; .irp r, r15,r14,r13,r12,rbp,rbx; pop %\\\\r; .endr; ret\\n"
        "wreck: mov %rdx, ints; mov %rcx, ints+8; mov %r8, ints+16; mov %r9, ints+24\\n"
        "  .irp i, 0,1,2,3; movsd %xmm\\\\i, doubles+8*\\\\i; .endr\\n"
        "  .irp r, rcx,rdx,rsi,rdi,r8,r9,r10,r11; mov $-1, %\\\\r; .endr\\n"
        "  .irp i, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15; pcmpeqd %xmm\\\\i, %xmm\\\\i; .endr\\n"
        "  mov $42, %eax; ret; .popsection");
      long call_it(void), wreck(void), in_register[2];
      double in_xmm[2];
      int main(int argc, char **argv) {
        *(void **) 0x10000000 = wreck;
        char *kinds = argv[1];
        function = dlsym(dlopen("./code.so", RTLD_LAZY), "f");
        for (int i = 0; i < 28; i++) before[i] = 1000 + i;
        for (int i = 0; kinds[i]; i++) {
          double d = i + 1.5;
          long j = i + 1;
          void *to = i >= 2 ? arguments + i : kinds[i] == 'D' ? (void *) (in_xmm + i) : in_register + i;
          memcpy(to, kinds[i] == 'D' ? (void *) &d : &j, 8);
        }
        printf("%ld;", call_it());
        for (int i = 0, d = 0, j = 0; kinds[i]; i++)
          kinds[i] == 'D' ? printf(" %g", doubles[d++]) : printf(" %ld", ints[j++]);
        for (int i = 0; i < 28; i++) if (after[i] != before[i]) printf(" lost%d", i);
      }
      __attribute__((section(".slot"))) void *slot;
      """;

  /** jmp [0x10000000], where the caller keeps the address of its {@code wreck}. */
  private static final byte[] WRECK = HexFormat.of().parseHex("ff242500000010");

  @TempDir Path dir;

  private String shell(String script) throws Exception {
    return ChildJvm.output(List.of("sh", "-c", "cd \"$0\" && " + script, dir.toString()));
  }

  private String call(byte[] function, String kinds) throws Exception {
    assumeTrue(ChildJvm.isInstalled("gcc"), "GCC is not installed");
    Files.write(dir.resolve("code.so"), Elf.of(Map.of("f", function), false));
    if (Files.notExists(dir.resolve("a.out"))) {
      Files.writeString(dir.resolve("call.c"), CALLER);
      shell("gcc -w -fno-pie -no-pie -Wl,--section-start=.slot=0x10000000 call.c -ldl");
    }
    return shell("./a.out '" + kinds + "'");
  }

  private String callThroughThunk(String kinds) throws Exception {
    Class<?>[] parameters =
        kinds.chars().mapToObj(c -> c == 'D' ? double.class : long.class).toArray(Class<?>[]::new);
    return call(WindowsThunk.before(WRECK, parameters), kinds);
  }

  @Test
  void theThunkMovesEveryArgumentAndPreservesEveryRegister() throws Exception {
    assertThat(callThroughThunk("")).isEqualTo("42;");
    assertThat(callThroughThunk("JJJJ")).isEqualTo("42; 1 2 3 4");
    assertThat(callThroughThunk("JDDDD")).isEqualTo("42; 1 2.5 3.5 4.5 5.5");
    assertThat(callThroughThunk("JJDDD")).isEqualTo("42; 1 2 3.5 4.5 5.5");
    assertThat(callThroughThunk("DJDJJD")).isEqualTo("42; 1.5 2 3.5 4 5 6.5");
    // Without it, rsi, rdi and both halves of ten vectors are lost.
    assertThat(call(WRECK, "").split(" ")).filteredOn(word -> word.startsWith("lost")).hasSize(22);
  }

  @Test
  void cpuidPreservesRbxOnBothSystems() throws Exception {
    X86Assembler cpuid = new X86Assembler(false, false);
    cpuid.returnCpuid();
    assertThat(call(cpuid.code(), "")).matches("-?\\d+;");
    assertThat(call(WindowsThunk.before(cpuid.code(), new Class<?>[] {int.class}), "J"))
        .matches("-?\\d+; 0");
  }

  private String objdump(String option) throws Exception {
    assumeTrue(ChildJvm.isInstalled("objdump"), "binutils are not installed");
    Map<String, byte[]> functions =
        Map.of(
            "zebra", WindowsThunk.before(RET, MIXED),
            "Yak", WindowsThunk.before(RET, new Class<?>[] {ByteBuffer.class}),
            "ant", WindowsThunk.before(new byte[5000], MIXED));
    Files.write(dir.resolve("code.dll"), Dll.of(functions));
    return shell("LC_ALL=C objdump " + option + " code.dll 2>&1");
  }

  private static List<MatchResult> all(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().toList();
  }

  @Test
  void binutilsFindTheSortedExportsAndEachInTheFunctionTable() throws Exception {
    String read = objdump("-p");
    assertThat(read).contains("pei-x86-64", "DLL", "DYNAMIC_BASE", "NX_COMPAT");
    assertThat(read).doesNotContainIgnoringCase("warning").doesNotContain("corrupt", "Forwarder");
    assertThat(read).containsPattern("\\] +(\\d+ )?Yak\\s+\\[.*ant\\s+\\[.*zebra");
    assertThat(all("\\] (\\w+) Export RVA", read).stream().map(one -> one.group(1)))
        .hasSize(3)
        .isEqualTo(
            all("\\w{16}:\\s+0+18000(\\w{4}) \\w{16} \\w{16}", read).stream()
                .map(one -> one.group(1))
                .toList());
    assertThat(objdump("-h")).containsPattern("\\.text.*\\s+CONTENTS, ALLOC, LOAD, READONLY, CODE");
  }

  @Test
  void theUnwindDataUndoesExactlyWhatThePrologDoes() throws Exception {
    List<MatchResult> listing = all("18000(\\w{4}):\\t(.*)", objdump("-d --no-show-raw-insn"));
    List<String> expected = new ArrayList<>();
    for (int i = 0; listing.get(i).group(2).matches("(push|sub|(rex )?movaps +%).*"); i++) {
      String undo =
          listing
              .get(i)
              .group(2)
              .replaceFirst("push +%(.*)", "push $1")
              .replaceFirst("sub +.(\\w+),%rsp", "alloc large area: rsp = rsp - $1")
              .replaceFirst(".*movaps +%(\\w+),(\\w+).*", "save $1 at rsp + $2");
      expected.add("pc+0x" + listing.get(i + 1).group(1).substring(2) + ": " + undo);
    }
    Collections.reverse(expected);
    String read = objdump("-p");
    assertThat(all("pc\\+.*", read).stream().map(MatchResult::group).distinct())
        .hasSize(14)
        .isEqualTo(expected);
    assertThat(read).contains("Prologue size: " + expected.get(0).substring(3, 7));
    assertThat(listing.stream().map(line -> line.group(2).replaceAll(" +", " ").strip()))
        .containsSequence("add $0xc0,%rsp", "pop %rbx", "pop %rdi", "pop %rsi", "ret");
  }
}
