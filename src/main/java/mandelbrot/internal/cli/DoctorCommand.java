package mandelbrot.internal.cli;

import java.io.IOException;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.OptionalDouble;
import mandelbrot.internal.cli.options.MachineOptions;
import mandelbrot.internal.compare.programs.VariantProgram;
import mandelbrot.internal.machine.Build;
import mandelbrot.internal.machine.Cpus;
import mandelbrot.internal.machine.Host;
import mandelbrot.internal.machine.Machine;
import mandelbrot.internal.render.Log;
import mandelbrot.internal.render.Settings;
import mandelbrot.internal.render.Source;
import mandelbrot.internal.render.UnavailableException;
import mandelbrot.internal.render.assembler.Processor;
import mandelbrot.internal.render.variant.Variant;
import mandelbrot.internal.render.variant.cuda.Cuda;
import mandelbrot.internal.render.variant.simd.VectorGate;
import mandelbrot.internal.verify.Check;
import mandelbrot.internal.verify.Digests;
import mandelbrot.internal.verify.Verifier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "doctor",
    description = "Describe this machine and check every variant, for a bug report.",
    footer = {"  ${ROOT-COMMAND-NAME} doctor", "  ${ROOT-COMMAND-NAME} doctor --device 1"})
final class DoctorCommand extends Subcommand {
  /** Quick, with several bands and a padded last byte. */
  private static final int SIZE = 1001;

  @Mixin MachineOptions machine = new MachineOptions();

  @Override
  public Integer call() throws IOException {
    Settings settings = machine.settings(Log.SILENT);
    Machine host = Host.describe();
    row("suite", Build.version() + ", build " + host.build());
    row("JDK", host.jdk() + " in " + System.getProperty("java.home"));
    row("JIT", jit());
    row("start-up cache", cache(settings));
    row("OS", host.os());
    row("CPU", host.cpu());
    row("usable cores", "" + host.cores());
    OptionalDouble quota = Cpus.HERE.quota();
    if (quota.isPresent()) {
      row("CPU quota", quota.getAsDouble() + " cores' worth of time");
    }
    row("vector width", settings.allows(Source.SIMD) ? vectorWidth() : "turned off");
    row("machine code", settings.allows(Source.MACHINE_CODE) ? instructions() : "turned off");
    for (String line :
        settings.allows(Source.CUDA) ? Cuda.HERE.describe() : List.of("turned off")) {
      row("GPU", line);
    }
    println("");

    Verifier verifier = new Verifier(Digests.bundled(), settings.sources());
    boolean healthy = true;
    for (Variant variant : root.variants.all()) {
      try {
        variant.requireSources(settings);
        Check check = verifier.variant(variant, SIZE, settings);
        healthy &= check.passed();
        row(variant.label(), terminal().passedOrFailed(check.passed()) + " at N=" + SIZE);
        for (String sentence : check.sentences()) {
          row("", sentence);
        }
      } catch (UnavailableException e) {
        row(variant.label(), "unavailable: " + e.summary());
      }
    }
    return healthy ? ExitCode.OK : ExitCode.FAILED;
  }

  /** The launcher knows whether a cache is sound, but only Java knows whether it took it. */
  private static String cache(Settings settings) throws IOException {
    String directory = System.getProperty("mandelbrot.cache", "");
    if (directory.isEmpty()) {
      return "none: " + System.getProperty("mandelbrot.uncached", "only the launcher makes one");
    }
    return VariantProgram.launcherUsesCache(settings)
        ? "sound, in " + directory
        : "not used: it does not suit Java's options. It is in " + directory;
  }

  private static String jit() {
    CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
    String name = compiler == null ? "none" : compiler.getName();
    return name + " (" + System.getProperty("java.vm.info") + ")";
  }

  private static String vectorWidth() {
    try {
      return VectorGate.bits()
          + " bits"
          + (VectorGate.opensQuickly()
              ? ""
              : "; vector starts sooner with the start-up cache of JDK 25");
    } catch (UnavailableException e) {
      return "unknown; see vector below";
    }
  }

  private static String instructions() {
    try {
      return Processor.current().label();
    } catch (UnavailableException e) {
      return "none; see machine-code below";
    }
  }

  private void row(String name, String value) throws IOException {
    println("%-17s %s".formatted(name, value));
  }
}
