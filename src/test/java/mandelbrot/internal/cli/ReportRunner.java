package mandelbrot.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import mandelbrot.internal.cli.console.Terminal;
import mandelbrot.internal.compare.files.ResultsFile;
import mandelbrot.internal.compare.report.Samples;
import mandelbrot.internal.compare.results.Race;
import mandelbrot.internal.compare.results.Results;
import mandelbrot.internal.compare.results.Row;
import mandelbrot.internal.output.StreamSink;
import mandelbrot.internal.render.variant.Variants;
import org.apache.commons.lang3.StringUtils;

/** Runs {@code report} in this JVM. A word with a dot in it is a file in the directory. */
record ReportRunner(Path directory, ByteArrayOutputStream output, AtomicInteger days) {
  ReportRunner(Path directory) {
    this(directory, new ByteArrayOutputStream(), new AtomicInteger());
  }

  int run(String line) throws Exception {
    output.reset();
    Terminal terminal =
        new Terminal(
            InputStream.nullInputStream(),
            new StreamSink(output),
            new PrintStream(output, true, UTF_8),
            any -> false);
    String[] args =
        Stream.of(("report " + line).split(" +"))
            .map(word -> word.contains(".") ? directory.resolve(word).toString() : word)
            .toArray(String[]::new);
    return Commands.run(args, terminal, Variants.BUILT_IN);
  }

  /** What the last run printed, on either stream. */
  String printed() {
    return output.toString(UTF_8);
  }

  /** Saves a race of its own, which is accepted and has a control. */
  void save(String file, Row... rows) throws IOException {
    save(
        file,
        Samples.on(days.incrementAndGet(), 1, Samples.Standing.ACCEPTED, Samples.results(rows)));
  }

  void save(String file, Results results) throws IOException {
    Files.deleteIfExists(directory.resolve(file));
    Samples.save(directory.resolve(file), Samples.report(results));
  }

  List<Race> races(String file) {
    return ResultsFile.read("results", directory.resolve(file)).history().races();
  }

  /** Changes the first match in a file. */
  void edit(String file, String old, String edited, Charset charset) throws IOException {
    Path path = directory.resolve(file);
    Files.writeString(path, StringUtils.replaceOnce(Files.readString(path), old, edited), charset);
  }

  JsonObject json(String file) throws IOException {
    return JsonParser.parseString(Files.readString(directory.resolve(file))).getAsJsonObject();
  }
}
